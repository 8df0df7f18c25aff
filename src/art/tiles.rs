//! The pictures of a map's tilesets and image layers, and which part of one each tile is.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{FileStates, Pixels, Rgba, Slicing, sheet};
use crate::grid::Projection;
use crate::world::{
    ArtSource, Code, Element, Gid, LayerSort, Tileset, Tiling, file_source, tiled_colour,
};

/// The picture that stands in for what is missing.
const PLACEHOLDER: usize = 0;
/// Tiles past this many in one picture are not told apart from far away.
const MAX_AVERAGED: u32 = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileSprite {
    /// An index into [`TileArt::pictures`].
    pub picture: usize,
    /// Left, top, width and height in it.
    pub part: [u32; 4],
    /// How large it is drawn and how far it is moved, in the map's pixels.
    pub size: [f64; 2],
    pub offset: [f64; 2],
}

#[derive(Debug)]
struct Set {
    first: u32,
    offset: [f64; 2],
    /// Its one picture with the columns and rows in that, unless it is a collection.
    sheet: Option<(usize, Slicing, [u32; 2])>,
    /// Of a collection.
    pictures: BTreeMap<u32, (usize, [u32; 4])>,
    /// An animated tile shows its first frame.
    first_frames: FxHashMap<u32, u32>,
    /// Its tiles are drawn as large as a cell and, if true, in their own proportions.
    fitted: Option<bool>,
    /// What each tile looks like from far away, by its number in the set.
    means: Vec<Rgba>,
}

#[derive(Debug)]
pub struct TileArt {
    pub pictures: Vec<Pixels>,
    /// What is missing or cannot be decoded, in words.
    pub faults: Vec<String>,
    pub files: FileStates,
    /// How far a tile can show from the centre of its cell, in the map's pixels.
    pub reach: f64,
    cell: [f64; 2],
    sets: Vec<Set>,
    images: FxHashMap<Code, usize>,
}

/// A picture's file, and the colour in it that is clear.
type Wanted = (ArtSource, Option<[u8; 3]>);

#[derive(Clone, PartialEq)]
pub struct TileBasis(Vec<Tileset>, Vec<(Code, Option<Wanted>)>, [u32; 2], Projection);

fn wanted(image: &Element) -> Option<Wanted> {
    let clear =
        image.get("trans").and_then(tiled_colour).map(|[red, green, blue, _]| [red, green, blue]);
    Some((file_source(image.get("source").filter(|path| !path.is_empty())?), clear))
}

fn images_of(tiling: &Tiling) -> impl Iterator<Item = &Element> {
    let of_sets = tiling
        .tilesets
        .iter()
        .flat_map(|set| std::iter::once(&*set.element).chain(set.element.all("tile")));
    of_sets
        .chain(tiling.layers_of(LayerSort::Image).map(|layer| &layer.element))
        .flat_map(|owner| owner.all("image"))
}

fn of_a_missing_set(tileset: &Tileset) -> Option<String> {
    let source = tileset.element.get("source").filter(|_| tileset.is_missing())?;
    Some(format!(
        "The tileset {source} was not found when the map was imported. Its tiles are kept."
    ))
}

/// The tilesets and pictures that are not there, in words.
pub fn missing_files(tiling: &Tiling) -> impl Iterator<Item = String> {
    let pictures = std::collections::BTreeSet::from_iter(
        images_of(tiling).filter_map(wanted).map(|(source, _)| source),
    );
    let pictures = pictures
        .into_iter()
        .filter(|source| matches!(source, ArtSource::File(path) if !path.is_file()));
    tiling
        .tilesets
        .iter()
        .filter_map(of_a_missing_set)
        .chain(pictures.map(|source| format!("There is no picture {source}")))
}

fn read((source, clear): &Wanted) -> Result<Pixels, String> {
    let picture = sheet(source)?;
    let data = picture.pixels().map(|pixel| match pixel.0 {
        [red, green, blue, 255] if Some([red, green, blue]) == *clear => Rgba::CLEAR,
        [red, green, blue, alpha] => {
            let share = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
            Rgba([share(red), share(green), share(blue), alpha])
        }
    });
    Ok(Pixels {
        width: picture.width() as usize,
        height: picture.height() as usize,
        data: data.collect(),
    })
}

impl TileArt {
    /// What it depends on, for telling when it must be loaded again.
    pub fn basis(tiling: &Tiling) -> TileBasis {
        let images = tiling
            .layers_of(LayerSort::Image)
            .map(|layer| (layer.id, layer.element.child("image").and_then(wanted)));
        TileBasis(
            tiling.tilesets.clone(),
            Vec::from_iter(images),
            tiling.tile_size,
            tiling.made_for,
        )
    }

    pub fn load(tiling: &Tiling) -> Self {
        let wanted = std::collections::BTreeSet::from_iter(images_of(tiling).filter_map(wanted));
        let files = FileStates::of(wanted.iter().map(|(source, _)| source));
        let checks = Pixels::from_fn(16, 16, |x, y| {
            if (x / 8 + y / 8) % 2 == 0 {
                Rgba([150, 60, 120, 200])
            } else {
                Rgba([70, 50, 80, 200])
            }
        });
        let cell = tiling.cell_pixels(tiling.made_for);
        let mut art = Self {
            pictures: vec![checks],
            faults: Vec::new(),
            files,
            reach: 0.0,
            cell,
            sets: Vec::new(),
            images: FxHashMap::default(),
        };
        let mut found = BTreeMap::new();
        for (picture, wanted) in
            wanted.into_par_iter().map(|wanted| (read(&wanted), wanted)).collect::<Vec<_>>()
        {
            match picture {
                Ok(picture) => {
                    found.insert(wanted, art.pictures.len());
                    art.pictures.push(picture);
                }
                Err(fault) => {
                    art.faults.push(format!("A picture cannot be shown: {}: {fault}", wanted.0))
                }
            }
        }
        if images_of(tiling).any(|image| image.child("data").is_some()) {
            art.faults.push(
                "A picture that is embedded in the file cannot be shown, though it is kept".into(),
            );
        }
        let picture_of =
            |owner: &Element| found.get(&self::wanted(owner.child("image")?)?).copied();
        art.images.extend(
            tiling
                .layers_of(LayerSort::Image)
                .filter_map(|layer| Some((layer.id, picture_of(&layer.element)?))),
        );
        tiling.tilesets.iter().for_each(|set| art.add_set(set, &picture_of));
        art
    }

    fn add_set(&mut self, tileset: &Tileset, picture_of: &impl Fn(&Element) -> Option<usize>) {
        let (element, side) = (&*tileset.element, |element: &Element, name| {
            element.length(name).clamp(0.0, 1e6) as u32
        });
        let size_of = |picture: usize| {
            [self.pictures[picture].width as u32, self.pictures[picture].height as u32]
        };
        let tile = ["tilewidth", "tileheight"].map(|name| side(element, name).max(1));
        let slicing =
            Slicing { tile, margin: side(element, "margin"), spacing: side(element, "spacing") };
        let tiles =
            || element.all("tile").filter_map(|tile| Some((tile.number::<u32>("id")?, tile)));
        let pictures = tiles().filter_map(|(id, tile)| {
            let (picture, [x, y]) = (picture_of(tile)?, ["x", "y"].map(|name| side(tile, name)));
            let room = [size_of(picture)[0].checked_sub(x)?, size_of(picture)[1].checked_sub(y)?];
            let [width, height] = [0, 1].map(|axis| {
                Some(side(tile, ["width", "height"][axis]))
                    .filter(|&side| side > 0)
                    .unwrap_or(room[axis])
                    .min(room[axis])
            });
            (width.min(height) > 0).then_some((id, (picture, [x, y, width, height])))
        });
        let set = Set {
            first: tileset.first,
            offset: ["x", "y"]
                .map(|name| element.child("tileoffset").map_or(0.0, |offset| offset.length(name))),
            sheet: picture_of(element)
                .map(|picture| (picture, slicing, slicing.counts(size_of(picture)))),
            pictures: pictures.collect(),
            first_frames: tiles()
                .filter_map(|(id, tile)| {
                    Some((id, tile.child("animation")?.child("frame")?.number("tileid")?))
                })
                .collect(),
            fitted: (element.get("tilerendersize") == Some("grid"))
                .then(|| element.get("fillmode") == Some("preserve-aspect-fit")),
            means: Vec::new(),
        };
        self.faults.extend(of_a_missing_set(tileset));
        let largest = set
            .pictures
            .values()
            .map(|(_, [.., width, height])| *width.max(height))
            .chain(tile)
            .max()
            .unwrap_or(0);
        self.reach = self.reach.max(
            f64::from(largest)
                + set.offset[0].abs().max(set.offset[1].abs())
                + self.cell[0].max(self.cell[1]),
        );
        let count = set.sheet.map_or(
            set.pictures.keys().last().map_or(0, |last| last.saturating_add(1)),
            |(.., [columns, rows])| columns * rows,
        );
        let means = (0..count.min(MAX_AVERAGED)).into_par_iter().map(|number| {
            self.sprite_in(&set, number).map_or(Rgba::CLEAR, |sprite| self.mean(sprite))
        });
        self.sets.push(Set { means: means.collect(), ..set });
    }

    /// A tile that fills half of its box counts as opaque, as a diamond does.
    fn mean(
        &self,
        TileSprite { picture, part: [left, top, width, height], .. }: TileSprite,
    ) -> Rgba {
        let (mut sums, mut count) = ([0_u64; 4], 0);
        for y in (top..top + height).step_by(height.div_ceil(16) as usize) {
            for x in (left..left + width).step_by(width.div_ceil(16) as usize) {
                sums.iter_mut()
                    .zip(self.pictures[picture].get(x as usize, y as usize).0)
                    .for_each(|(sum, channel)| *sum += u64::from(channel));
                count += 1;
            }
        }
        Rgba(sums.map(|sum| (255 * sum / sums[3].max(115 * count)) as u8))
    }

    fn sprite_in(&self, set: &Set, number: u32) -> Option<TileSprite> {
        let number = set.first_frames.get(&number).copied().unwrap_or(number);
        let (picture, part) = match set.sheet {
            Some((picture, Slicing { tile, margin, spacing }, [columns, rows])) => {
                let (row, column) =
                    (number.checked_div(columns).filter(|&row| row < rows)?, number % columns);
                (
                    picture,
                    [
                        margin + column * (tile[0] + spacing),
                        margin + row * (tile[1] + spacing),
                        tile[0],
                        tile[1],
                    ],
                )
            }
            None => *set.pictures.get(&number)?,
        };
        let own = [f64::from(part[2]), f64::from(part[3])];
        let size = match set.fitted {
            None => own,
            Some(false) => self.cell,
            Some(true) => own.map(|side| side * (self.cell[0] / own[0]).min(self.cell[1] / own[1])),
        };
        // What is fitted is centred in its cell.
        let slack =
            [0, 1].map(|axis| set.fitted.map_or(0.0, |_| (self.cell[axis] - size[axis]) / 2.0));
        Some(TileSprite {
            picture,
            part,
            size,
            offset: [set.offset[0] + slack[0], set.offset[1] - slack[1]],
        })
    }

    fn set_of(&self, gid: Gid) -> Option<(&Set, u32)> {
        let set = &self.sets
            [self.sets.partition_point(|set| set.first <= gid.number()).checked_sub(1)?];
        Some((set, gid.number() - set.first))
    }

    /// A placeholder if the tile or its picture is missing.
    pub fn sprite(&self, gid: Gid) -> TileSprite {
        let found = self.set_of(gid).and_then(|(set, number)| self.sprite_in(set, number));
        found.unwrap_or(TileSprite {
            picture: PLACEHOLDER,
            part: [0, 0, 16, 16],
            size: self.cell,
            offset: [0.0; 2],
        })
    }

    #[inline]
    pub fn colour(&self, gid: Gid) -> Rgba {
        self.set_of(gid)
            .and_then(|(set, number)| set.means.get(number as usize).copied())
            .unwrap_or(self.pictures[PLACEHOLDER].data[0])
    }

    /// The picture of an image layer.
    pub fn image(&self, layer: Code) -> Option<TileSprite> {
        let picture = *self.images.get(&layer)?;
        let [width, height] =
            [self.pictures[picture].width as u32, self.pictures[picture].height as u32];
        Some(TileSprite {
            picture,
            part: [0, 0, width, height],
            size: [width, height].map(f64::from),
            offset: [0.0; 2],
        })
    }

    /// The tiles of the tileset with this index in their order, and its columns if it is one picture.
    pub fn tiles_of(&self, set: usize) -> (Vec<Gid>, Option<u32>) {
        let Some(set) = self.sets.get(set) else { return Default::default() };
        let gid = |number: u32| Gid(set.first.saturating_add(number));
        match set.sheet {
            Some((.., [columns, rows])) => {
                ((0..(columns * rows).min(MAX_AVERAGED)).map(gid).collect(), Some(columns))
            }
            None => (set.pictures.keys().copied().map(gid).collect(), None),
        }
    }
}
