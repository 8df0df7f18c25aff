//! The tiles of a layer, to and from the text of a `data` or a `chunk`.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{Cursor, Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use flate2::write::{GzEncoder, ZlibEncoder};

use super::Dialect;
use super::element::Element;
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::{Cell, CellRect, Size, Unwrapped};
use crate::storage::{ChunkEdge, Meter, Plane};

/// The side of Tiled's own chunks.
pub const CHUNK: u32 = 16;
/// Tiles are unpacked and packed about this many at a time.
const AT_ONCE: usize = 1 << 14;
/// Above this, packing takes far longer for a file hardly smaller.
const ZLIB_LEVEL: u32 = 4;

const TOO_FEW: &str = "it has fewer tiles than its width and height call for";

/// Gives a layer's tiles in order, without ever holding them all.
pub enum Decoder<'a> {
    Csv(std::str::Split<'a, char>),
    Bytes(Box<dyn Read>),
}

impl<'a> Decoder<'a> {
    /// Refuses at once a text that is too short for a layer of this size, however well it is packed.
    pub fn new(data: &Element, text: &'a str, size: Size) -> Result<Self, String> {
        let word = |name| data.get(name).unwrap_or_default().trim().to_lowercase();
        match word("encoding").as_str() {
            "" | "csv" => return Ok(Self::Csv(text.split(','))),
            "base64" => {}
            other => return Err(format!("the encoding {other:?} is not known")),
        }
        let digits = String::from_iter(text.split_ascii_whitespace());
        let bytes = Cursor::new(
            BASE64_STANDARD
                .decode(digits)
                .map_err(|fault| format!("its base64 is damaged: {fault}"))?,
        );
        let len = bytes.get_ref().len() as u64;
        // With the most that each method can make of one byte.
        let (reader, ratio): (Box<dyn Read>, _) = match word("compression").as_str() {
            "" => (Box::new(bytes), 1),
            "zlib" => (Box::new(ZlibDecoder::new(bytes)), 1032),
            "gzip" => (Box::new(GzDecoder::new(bytes)), 1032),
            "zstd" => (
                Box::new(zstd::Decoder::with_buffer(bytes).map_err(|fault| fault.to_string())?),
                32_768,
            ),
            other => return Err(format!("the compression {other:?} is not known")),
        };
        if len * ratio < 4 * size.cells() { Err(TOO_FEW.into()) } else { Ok(Self::Bytes(reader)) }
    }

    pub fn fill(&mut self, gids: &mut [u32]) -> Result<(), String> {
        match self {
            Self::Csv(words) => gids.iter_mut().try_for_each(|gid| {
                let word = words
                    .next()
                    .map(str::trim_ascii)
                    .filter(|word| !word.is_empty())
                    .ok_or(TOO_FEW)?;
                *gid = word.parse().map_err(|_| format!("{word:.20?} is not a tile's number"))?;
                Ok(())
            }),
            Self::Bytes(reader) => {
                let mut words = vec![[0; 4]; gids.len().min(AT_ONCE)];
                gids.chunks_mut(AT_ONCE).try_for_each(|gids| {
                    reader.read_exact(words[..gids.len()].as_flattened_mut()).map_err(unpacking)?;
                    gids.iter_mut()
                        .zip(&words)
                        .for_each(|(gid, word)| *gid = u32::from_le_bytes(*word));
                    Ok(())
                })
            }
        }
    }

    /// This also checks the checksum.
    fn finish(self) -> Result<(), String> {
        let has_more = match self {
            Self::Csv(mut words) => words.any(|word| !word.trim().is_empty()),
            Self::Bytes(mut reader) => reader.read(&mut [0]).map_err(unpacking)? > 0,
        };
        if has_more {
            Err("it has more tiles than its width and height call for".into())
        } else {
            Ok(())
        }
    }
}

fn unpacking(fault: std::io::Error) -> String {
    if fault.kind() == std::io::ErrorKind::UnexpectedEof {
        TOO_FEW.into()
    } else {
        format!("its data is damaged: {fault}")
    }
}

/// Of a layer that covers its map exactly.
pub fn plane(data: &Element, size: Size, place: &str) -> Result<Plane, Cause> {
    let mut decoder = Decoder::new(data, &data.text, size).at(place)?;
    let plane = Plane::from_rows(size, ChunkEdge::default(), |rows| decoder.fill(rows).at(place))?;
    decoder.finish().at(place).map(|()| plane)
}

/// Tiles that may lie anywhere, in squares by their row and column.
#[derive(Default)]
pub struct Scattered(BTreeMap<(i64, i64), Box<[u32; (CHUNK * CHUNK) as usize]>>);

impl Scattered {
    /// `frame` has the `x`, `y`, `width` and `height` of the tiles in `text`.
    pub fn add(&mut self, data: &Element, frame: &Element, text: &str) -> Result<(), String> {
        let [left, top, width, height] =
            ["x", "y", "width", "height"].map(|name| i64::from(frame.length(name) as i32));
        let size = Size::new(width as u64, height as u64).map_err(|fault| fault.to_string())?;
        let (mut decoder, mut row, side) =
            (Decoder::new(data, text, size)?, vec![0; size.width() as usize], i64::from(CHUNK));
        for y in top..top + height {
            decoder.fill(&mut row)?;
            for (x, &gid) in (left..).zip(&row).filter(|(_, gid)| **gid != 0) {
                let square = self
                    .0
                    .entry((y.div_euclid(side), x.div_euclid(side)))
                    .or_insert_with(|| Box::new([0; _]));
                square[(y.rem_euclid(side) * side + x.rem_euclid(side)) as usize] = gid;
            }
        }
        decoder.finish()
    }

    /// Those that hold a tile.
    pub fn cells(&self) -> impl Iterator<Item = Unwrapped> {
        let side = i64::from(CHUNK);
        self.0.iter().flat_map(move |(&(row, column), square)| {
            (0..).zip(square.iter()).filter(|(_, gid)| **gid != 0).map(move |(at, _)| Unwrapped {
                x: column * side + at % side,
                y: row * side + at / side,
            })
        })
    }

    /// `origin` is a corner of a square.
    pub fn plane(&self, origin: [i32; 2], size: Size) -> Result<Plane, Cause> {
        let key = |Cell { x, y }| {
            (
                i64::from(y / CHUNK) + i64::from(origin[1] / CHUNK as i32),
                i64::from(x / CHUNK) + i64::from(origin[0] / CHUNK as i32),
            )
        };
        let blank = |cells: &CellRect| {
            let ((top, left), (bottom, right)) =
                (key(cells.origin()), key(Cell::new(cells.x.end - 1, cells.y.end - 1)));
            (top..=bottom)
                .all(|row| self.0.range((row, left)..=(row, right)).next().is_none())
                .then_some(0)
        };
        let gid = |cell: Cell| {
            self.0
                .get(&key(cell))
                .map_or(0, |square| square[(cell.y % CHUNK * CHUNK + cell.x % CHUNK) as usize])
        };
        Ok(Plane::build(size, ChunkEdge::default(), blank, |cells| {
            Ok(cells.cells().map(gid).collect())
        })?)
    }
}

/// Takes a layer's tiles in order, and gives their text.
pub enum Encoder {
    Csv(String),
    Plain(Vec<u8>),
    Zlib(ZlibEncoder<Vec<u8>>),
    Gzip(GzEncoder<Vec<u8>>),
    Zstd(zstd::Encoder<'static, Vec<u8>>),
}

impl Encoder {
    /// What most loaders take: zlib in XML, and plain numbers in JSON.
    fn new(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Xml => Self::Zlib(ZlibEncoder::new(Vec::new(), Compression::new(ZLIB_LEVEL))),
            Dialect::Json => Self::Csv(String::new()),
        }
    }

    /// `compression` is Tiled's word for it.
    pub fn base64(compression: &str) -> Result<Self, Cause> {
        let level = Compression::default();
        Ok(match compression.trim().to_lowercase().as_str() {
            "zlib" => Self::Zlib(ZlibEncoder::new(Vec::new(), level)),
            "gzip" => Self::Gzip(GzEncoder::new(Vec::new(), level)),
            "zstd" => Self::Zstd(zstd::Encoder::new(Vec::new(), 0)?),
            _ => Self::Plain(Vec::new()),
        })
    }

    pub fn add(&mut self, gids: &[u32]) -> Result<(), Cause> {
        let bytes: &mut dyn Write = match self {
            Self::Csv(text) => {
                gids.iter().for_each(|gid| _ = write!(text, "{gid},"));
                return Ok(());
            }
            Self::Plain(bytes) => bytes,
            Self::Zlib(encoder) => encoder,
            Self::Gzip(encoder) => encoder,
            Self::Zstd(encoder) => encoder,
        };
        for gids in gids.chunks(AT_ONCE) {
            bytes.write_all(
                Vec::from_iter(gids.iter().map(|gid| gid.to_le_bytes())).as_flattened(),
            )?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<String, Cause> {
        let bytes = match self {
            Self::Csv(mut text) => {
                text.pop();
                return Ok(text);
            }
            Self::Plain(bytes) => bytes,
            Self::Zlib(encoder) => encoder.finish()?,
            Self::Gzip(encoder) => encoder.finish()?,
            Self::Zstd(encoder) => encoder.finish()?,
        };
        Ok(BASE64_STANDARD.encode(bytes))
    }
}

/// A layer's `data`, in chunks from `origin` if the map is infinite. `gid` turns a value into a tile.
pub fn data(
    plane: &Plane,
    gid: impl Fn(u32) -> u32,
    origin: Option<[i32; 2]>,
    dialect: Dialect,
    meter: &Meter,
) -> Result<Element, Cause> {
    let (size, edge, mut data) = (plane.size(), plane.edge().cells(), Element::new("data"));
    if dialect == Dialect::Xml {
        data = data.with("encoding", "base64").with("compression", "zlib");
    }
    let mut whole = Encoder::new(dialect);
    for top in (0..size.height()).step_by(edge as usize) {
        let band = CellRect { x: 0..size.width(), y: top..size.height().min(top + edge) };
        meter.advance(band.area())?;
        if origin.is_some() && plane.uniform_over(&band) == Some(0) {
            continue;
        }
        let mut gids = plane.values_in(&band)?;
        gids.iter_mut().for_each(|value| *value = gid(*value));
        match origin {
            Some(origin) => add_chunks(&mut data, &gids, &band, origin, dialect)?,
            None => whole.add(&gids)?,
        }
    }
    if origin.is_none() {
        data.text = whole.finish()?;
    }
    Ok(data)
}

fn add_chunks(
    data: &mut Element,
    gids: &[u32],
    band: &CellRect,
    origin: [i32; 2],
    dialect: Dialect,
) -> Result<(), Cause> {
    let starts = |range: &std::ops::Range<u32>| range.clone().step_by(CHUNK as usize);
    for (left, top) in starts(&band.y).flat_map(|top| starts(&band.x).map(move |left| (left, top)))
    {
        let square = CellRect { x: left..left + CHUNK, y: top..top + CHUNK };
        let gid = |cell: Cell| {
            if band.contains(cell) {
                gids[(cell.y - band.y.start) as usize * band.x.len() + cell.x as usize]
            } else {
                0
            }
        };
        let square = Vec::from_iter(square.cells().map(gid));
        if square.iter().any(|&gid| gid != 0) {
            let mut encoder = Encoder::new(dialect);
            encoder.add(&square)?;
            let chunk = Element::new("chunk")
                .with("x", i64::from(origin[0]) + i64::from(left))
                .with("y", i64::from(origin[1]) + i64::from(top));
            data.children.push(Element {
                text: encoder.finish()?,
                ..chunk.with("width", CHUNK).with("height", CHUNK)
            });
        }
    }
    Ok(())
}
