//! Changing the tiles in the text of a layer or a chunk, in the form that it has.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lists::{edited, span_of};
use crate::format::Cause;
use crate::format::error::At;
use crate::format::tiled::cells::{CHUNK, Decoder, Encoder};
use crate::format::tiled::element::Element;
use crate::grid::{CellRect, CellSet, Size, Span, UnwrappedRect};
use crate::storage::Plane;
use crate::world::{LayerId, Map};

/// How tiles are spelt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CellEncoding {
    /// Numbers between commas, as in a JSON array too.
    Csv,
    /// An element for each.
    Tags,
    /// With Tiled's word for the compression.
    Base64(String),
}

/// What a tile layer is to hold.
pub struct WantedTiles<'a> {
    name: &'a str,
    plane: &'a Plane,
    /// Tiled's coordinates of the plane's cells.
    bounds: UnwrappedRect,
    pub is_infinite: bool,
    /// It has just been added, or the map resized, so its text is of no use.
    pub is_new: bool,
}

/// One for each layer that a Tiled file can have, in the order of the file.
pub fn layers<'a>(old: &Map, new: &'a Map) -> Vec<Option<WantedTiles<'a>>> {
    let is_infinite = new.tiling.as_ref().is_some_and(|tiling| tiling.infinite.is_some());
    let [left, top] = new.tiling.as_ref().map_or([0; 2], |tiling| tiling.origin.map(i64::from));
    let size = new.size();
    let of_tiled = new.layers.iter().filter(|layer| layer.id.code().is_some());
    let each = of_tiled.map(|layer| {
        let LayerId::Plane(plane) = layer.id else { return None };
        Some(WantedTiles {
            name: &layer.name,
            plane: new.plane(plane),
            bounds: frame([left, top, size.width().into(), size.height().into()]),
            is_infinite,
            is_new: !old.layers.has(layer.id) || !is_infinite && old.size() != size,
        })
    });
    each.collect()
}

/// From its left, top, width and height.
pub fn frame([left, top, width, height]: [i64; 4]) -> UnwrappedRect {
    UnwrappedRect { x: left..left + width, y: top..top + height }
}

/// A tile's index in a frame, and what it becomes.
type TileChange = (usize, u32);

impl WantedTiles<'_> {
    /// That of a finite layer which says no more than `stated` of its left, top, width and height.
    pub fn frame(&self, stated: [Option<i64>; 4]) -> UnwrappedRect {
        let usual = [0, 0, self.bounds.x.end, self.bounds.y.end];
        frame([0, 1, 2, 3].map(|at| stated[at].unwrap_or(usual[at])))
    }

    /// The plane's cells that lie in a frame.
    fn cells_in(&self, frame: &UnwrappedRect) -> CellRect {
        let clipped = |range: &Range<i64>, own: &Range<i64>| {
            let [start, end] = [range.start, range.end].map(|at| at.clamp(own.start, own.end));
            (start - own.start) as u32..(end - own.start) as u32
        };
        CellRect { x: clipped(&frame.x, &self.bounds.x), y: clipped(&frame.y, &self.bounds.y) }
    }

    /// Calls `each` with every row of a frame, which `read` first fills with what the file has, and
    /// with what it is to be. A tile outside a finite map stays.
    fn for_each_row(
        &self,
        frame: &UnwrappedRect,
        mut read: impl FnMut(&mut [u32]) -> Result<(), String>,
        mut each: impl FnMut(&[u32], &[u32]) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        let (cells, edge) = (self.cells_in(frame), self.plane.edge().cells());
        let mut old = vec![0; (frame.x.end - frame.x.start) as usize];
        let mut new = old.clone();
        let (mut band, mut values) = (0..0, Vec::new());
        for y in frame.y.clone() {
            read(&mut old).at(format_args!("the layer {:?}", self.name))?;
            if self.is_infinite {
                new.fill(0)
            } else {
                new.clone_from(&old)
            }
            if self.bounds.y.contains(&y) && !cells.x.is_empty() {
                let row = (y - self.bounds.y.start) as u32;
                if !band.contains(&row) {
                    band = row..cells.y.end.min((row + 1).next_multiple_of(edge));
                    values =
                        self.plane.values_in(&CellRect { x: cells.x.clone(), y: band.clone() })?;
                }
                let left =
                    (i64::from(cells.x.start) + self.bounds.x.start - frame.x.start) as usize;
                let own = &values[(row - band.start) as usize * cells.x.len()..][..cells.x.len()];
                new[left..][..own.len()].copy_from_slice(own);
            }
            each(&old, &new)?;
        }
        Ok(())
    }

    fn changes(
        &self,
        frame: &UnwrappedRect,
        read: impl FnMut(&mut [u32]) -> Result<(), String>,
    ) -> Result<Vec<TileChange>, Cause> {
        let (mut changes, mut first) = (Vec::new(), 0);
        self.for_each_row(frame, read, |old, new| {
            let changed = (0..old.len()).filter(|&at| old[at] != new[at]);
            changes.extend(changed.map(|at| (first + at, new[at])));
            first += old.len();
            Ok(())
        })?;
        Ok(changes)
    }

    /// `None` if no tile in the frame has changed.
    pub fn patched(
        &self,
        form: &CellEncoding,
        frame: &UnwrappedRect,
        text: &str,
    ) -> Result<Option<String>, Cause> {
        let CellEncoding::Base64(compression) = form else {
            return self.patched_words(form, frame, text);
        };
        let place = format!("the layer {:?}", self.name);
        let data = Element::new("data").with("encoding", "base64").with("compression", compression);
        let [width, height] = [&frame.x, &frame.y].map(|range| (range.end - range.start) as u64);
        let size = Size::new(width, height).at(&place)?;
        let mut decoder = Decoder::new(&data, text, size).at(&place)?;
        if self.changes(frame, |row| decoder.fill(row))?.is_empty() {
            return Ok(None);
        }
        let mut decoder = Decoder::new(&data, text, size).at(&place)?;
        let mut encoder = Encoder::base64(compression)?;
        self.for_each_row(frame, |row| decoder.fill(row), |_, new| encoder.add(new))?;
        Ok(Some(laid_out_like(text, &encoder.finish()?)))
    }

    fn patched_words(
        &self,
        form: &CellEncoding,
        frame: &UnwrappedRect,
        text: &str,
    ) -> Result<Option<String>, Cause> {
        let mut gids = words(form, text).map(|word| gid_of(form, word));
        let read = |row: &mut [u32]| {
            row.iter_mut()
                .try_for_each(|gid| gids.next().flatten().map(|own| *gid = own))
                .ok_or_else(|| "its tiles cannot be read".to_owned())
        };
        let changes = self.changes(frame, read)?;
        let (mut words, mut passed) = (words(form, text), 0);
        let edits = changes.iter().filter_map(|&(index, gid)| {
            let word = words.nth(index - std::mem::replace(&mut passed, index + 1))?;
            Some((span_of(text, word.as_bytes()), word_for(form, gid)))
        });
        Ok((!changes.is_empty()).then(|| edited(text, edits.collect())))
    }

    /// A frame's tiles, written anew. `gaps` go between two in a row, and between two rows.
    pub fn written(
        &self,
        form: &CellEncoding,
        frame: &UnwrappedRect,
        gaps: [&str; 2],
    ) -> Result<String, Cause> {
        let mut rows = Vec::new();
        let mut encoder = match form {
            CellEncoding::Base64(compression) => Some(Encoder::base64(compression)?),
            CellEncoding::Csv | CellEncoding::Tags => None,
        };
        let each = |_: &[u32], new: &[u32]| match &mut encoder {
            Some(encoder) => encoder.add(new),
            None => {
                rows.push(Vec::from_iter(new.iter().map(|&gid| word_for(form, gid))).join(gaps[0]));
                Ok(())
            }
        };
        self.for_each_row(frame, |_| Ok(()), each)?;
        encoder.map_or_else(|| Ok(rows.join(gaps[1])), Encoder::finish)
    }

    pub fn is_blank(&self) -> bool {
        self.plane.is_blank()
    }

    /// The chunks that must be added for the tiles that lie in none of `frames`.
    pub fn missing_chunks(&self, frames: &[UnwrappedRect]) -> Result<Vec<UnwrappedRect>, Cause> {
        let rows = |CellRect { x, y }| y.map(move |y| Span { y, x: x.clone() });
        let framed =
            frames.iter().map(|frame| self.cells_in(frame)).filter(|own| !own.x.is_empty());
        let covered: CellSet = framed.flat_map(rows).collect();
        let outside = CellSet::from(self.plane.size().rect()).difference(&covered);
        let side = i64::from(CHUNK);
        let corners = self.plane.matching(&outside, |gid| gid != 0)?;
        let corners = BTreeSet::from_iter(corners.cells().map(|cell| {
            let (x, y) =
                (self.bounds.x.start + i64::from(cell.x), self.bounds.y.start + i64::from(cell.y));
            [y, x].map(|along| along.div_euclid(side) * side)
        }));
        if !self.is_infinite && !corners.is_empty() {
            return Err(Cause::CannotPatch);
        }
        Ok(corners.into_iter().map(|[top, left]| frame([left, top, side, side])).collect())
    }
}

/// The text of each tile.
fn words<'a>(form: &CellEncoding, text: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
    if *form == CellEncoding::Csv {
        return Box::new(text.split(',').map(str::trim_ascii));
    }
    Box::new(text.match_indices("<tile").filter_map(|(start, _)| {
        let end = start + text[start..].find('>')?;
        let length = if text[..end].ends_with('/') { 1 } else { text[end + 1..].find('>')? + 2 };
        Some(&text[start..end + length])
    }))
}

fn gid_of(form: &CellEncoding, word: &str) -> Option<u32> {
    let digits = match form {
        CellEncoding::Tags => word.split(['"', '\'']).nth(1).unwrap_or("0").trim(),
        _ => word,
    };
    // JSON may spell 4 as 4.0.
    digits.parse().ok().or_else(|| digits.parse::<f64>().ok().map(|gid| gid as u32))
}

fn word_for(form: &CellEncoding, gid: u32) -> String {
    match (form, gid) {
        (CellEncoding::Tags, 0) => "<tile/>".into(),
        (CellEncoding::Tags, _) => format!("<tile gid=\"{gid}\"/>"),
        _ => gid.to_string(),
    }
}

/// With the blanks round the old digits and, if there are as many digits, those among them too.
fn laid_out_like(old: &str, digits: &str) -> String {
    if old.bytes().filter(|byte| !byte.is_ascii_whitespace()).count() != digits.len() {
        return edited(old, vec![(span_of(old, old.trim().as_bytes()), digits.into())]);
    }
    let mut digits = digits.chars();
    let letter = |own: char| if own.is_ascii_whitespace() { Some(own) } else { digits.next() };
    old.chars().filter_map(letter).collect()
}
