//! The pictures of a map's tilesets and image layers, and which part of one each tile is.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{FileStates, Pixels, Rgba, tile_picture};
use crate::world::{
    ArtSource, Gid, Image, ImageSource, LayerId, Map, MapTileset, Rgb, Slicing, Tileset, Tiling,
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
    /// How far it is moved, in its own pixels.
    pub offset: [f64; 2],
    /// On a tile layer it is drawn as large as a cell.
    pub fits_cell: bool,
    pub keeps_proportions: bool,
}

impl TileSprite {
    fn whole(picture: usize, [width, height]: [u32; 2]) -> Self {
        let part = [0, 0, width, height];
        Self { picture, part, offset: [0.0; 2], fits_cell: false, keeps_proportions: false }
    }

    pub fn size(&self) -> [f64; 2] {
        [self.part[2], self.part[3]].map(f64::from)
    }

    /// Its top left corner and its size when it is drawn in a box, from the corner of that. The
    /// offset is scaled with it.
    pub fn fitted(&self, room: [f64; 2]) -> ([f64; 2], [f64; 2]) {
        let own = self.size();
        let mut scale = [0, 1].map(|axis| room[axis] / own[axis]);
        if self.keeps_proportions {
            scale = [scale[0].min(scale[1]); 2];
        }
        let size = [0, 1].map(|axis| own[axis] * scale[axis]);
        ([0, 1].map(|axis| (room[axis] - size[axis]) / 2.0 + self.offset[axis] * scale[axis]), size)
    }
}

#[derive(Debug)]
struct Set {
    first: u32,
    tileset: Arc<Tileset>,
    /// Its one picture with the columns and rows that its tiles are numbered by, unless it is a collection.
    sheet: Option<(usize, [u32; 2])>,
    /// Of a collection.
    pictures: BTreeMap<u32, (usize, [u32; 4])>,
    /// An animated tile shows its first frame.
    first_frames: FxHashMap<u32, u32>,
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
    sets: Vec<Set>,
    images: FxHashMap<LayerId, usize>,
}

/// A picture, and the colour in it that is clear.
type Wanted = (ImageSource, Option<Rgb>);

/// What a [`TileArt`] depends on, for telling when it must be loaded again.
#[derive(Clone, PartialEq)]
pub struct TileBasis {
    tilesets: Vec<MapTileset>,
    images: Vec<(LayerId, Wanted)>,
    cell: [f64; 2],
}

fn wanted(image: &Image) -> Wanted {
    (image.source.clone(), image.transparent)
}

impl TileBasis {
    /// `None` if the map has no tiling.
    pub fn of(map: &Map) -> Option<Self> {
        let tiling: &Tiling = map.tiling.as_ref()?;
        let images =
            map.layers.iter().filter_map(|own| Some((own.id, wanted(own.image.as_ref()?))));
        Some(Self {
            tilesets: tiling.tilesets.clone(),
            images: images.collect(),
            cell: tiling.cell_pixels(tiling.made_for),
        })
    }

    fn pictures(&self) -> BTreeSet<Wanted> {
        let of_tiles = self.tilesets.iter().flat_map(|set| set.tileset.images()).map(wanted);
        of_tiles.chain(self.images.iter().map(|(_, picture)| picture.clone())).collect()
    }

    fn missing_tilesets(&self) -> impl Iterator<Item = String> {
        let missing = self.tilesets.iter().filter(|set| set.tileset.is_missing);
        missing.filter_map(|set| set.tileset.file.as_ref()).map(|file| {
            format!(
                "The tileset {file} was not found when the map was imported. Its tiles are kept."
            )
        })
    }
}

fn file_of((source, _): &Wanted) -> Option<&ArtSource> {
    if let ImageSource::File(file) = source { Some(file) } else { None }
}

/// The tilesets and pictures of a map that are not there, in words.
pub fn missing_files(map: &Map) -> Vec<String> {
    let Some(basis) = TileBasis::of(map) else { return Vec::new() };
    let pictures = basis.pictures();
    let files = BTreeSet::from_iter(pictures.iter().filter_map(file_of)).into_iter();
    let missing = files.filter(|file| matches!(file, ArtSource::File(path) if !path.is_file()));
    basis
        .missing_tilesets()
        .chain(missing.map(|file| format!("There is no picture {file}")))
        .collect()
}

fn read((source, clear): &Wanted) -> Result<Pixels, String> {
    let picture = tile_picture(source)?;
    let data = picture.pixels().map(|pixel| match pixel.0 {
        [red, green, blue, 255] if Some(Rgb([red, green, blue])) == *clear => Rgba::CLEAR,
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
    /// `None` if the map has no tiling.
    pub fn of(map: &Map) -> Option<Self> {
        TileBasis::of(map).as_ref().map(Self::load)
    }

    pub fn load(basis: &TileBasis) -> Self {
        let wanted = basis.pictures();
        let checks = Pixels::from_fn(16, 16, |x, y| {
            Rgba(if (x / 8 + y / 8) % 2 == 0 { [150, 60, 120, 200] } else { [70, 50, 80, 200] })
        });
        let mut art = Self {
            pictures: vec![checks],
            faults: Vec::new(),
            files: FileStates::of(wanted.iter().filter_map(file_of)),
            reach: 0.0,
            sets: Vec::new(),
            images: FxHashMap::default(),
        };
        let mut found = BTreeMap::new();
        for (picture, wanted) in
            wanted.into_par_iter().map(|own| (read(&own), own)).collect::<Vec<_>>()
        {
            match picture {
                Ok(picture) => {
                    found.insert(wanted, art.pictures.len());
                    art.pictures.push(picture);
                }
                Err(fault) => {
                    let name =
                        file_of(&wanted).map_or("it is embedded".into(), ArtSource::to_string);
                    art.faults.push(format!("A picture cannot be shown: {name}: {fault}"));
                }
            }
        }
        art.faults.extend(basis.missing_tilesets());
        art.images
            .extend(basis.images.iter().filter_map(|(id, own)| Some((*id, *found.get(own)?))));
        for set in &basis.tilesets {
            art.add_set(set, &found, basis.cell[0].max(basis.cell[1]));
        }
        art
    }

    fn size_of(&self, picture: usize) -> [u32; 2] {
        [self.pictures[picture].width as u32, self.pictures[picture].height as u32]
    }

    /// `cell` is the longer side of one.
    fn add_set(&mut self, listed: &MapTileset, found: &BTreeMap<Wanted, usize>, cell: f64) {
        let tileset = &listed.tileset;
        let picture_of = |image: &Option<Image>| found.get(&wanted(image.as_ref()?)).copied();
        let pictures = tileset.tiles.iter().filter_map(|(&number, tile)| {
            let (picture, [x, y, width, height]) =
                (picture_of(&tile.image)?, tile.part.unwrap_or_default());
            let room = [
                self.size_of(picture)[0].checked_sub(x)?,
                self.size_of(picture)[1].checked_sub(y)?,
            ];
            let side = |stated: u32, room: u32| if stated == 0 { room } else { stated.min(room) };
            let [width, height] = [side(width, room[0]), side(height, room[1])];
            (width.min(height) > 0).then_some((number, (picture, [x, y, width, height])))
        });
        // By the size that the tiles were numbered for, so each keeps its picture while the file changes.
        let sheet = picture_of(&tileset.sheet).filter(|_| !tileset.slicing.tile.contains(&0)).map(
            |picture| {
                (
                    picture,
                    tileset
                        .columns_and_rows()
                        .unwrap_or(tileset.slicing.counts(self.size_of(picture))),
                )
            },
        );
        let frames = tileset
            .tiles
            .iter()
            .filter_map(|(&own, tile)| Some((own, tile.animation.first()?.tile)));
        let set = Set {
            first: listed.first,
            tileset: tileset.clone(),
            sheet,
            pictures: pictures.collect(),
            first_frames: frames.collect(),
            means: Vec::new(),
        };
        let sides = set.pictures.values().flat_map(|(_, [.., width, height])| [*width, *height]);
        let (least, largest) = sides
            .chain(tileset.slicing.tile)
            .fold((u32::MAX, 0), |(least, most), side| (least.min(side.max(1)), most.max(side)));
        let scale = if tileset.fits_cell { (cell / f64::from(least)).max(1.0) } else { 1.0 };
        let moved = scale * tileset.offset[0].abs().max(tileset.offset[1].abs());
        self.reach = self.reach.max(f64::from(largest) + moved + cell);
        let means =
            (0..tileset.span().max(set.count()).min(MAX_AVERAGED)).into_par_iter().map(|number| {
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
                let pixel = self.pictures[picture].get(x as usize, y as usize);
                sums.iter_mut().zip(pixel.0).for_each(|(sum, channel)| *sum += u64::from(channel));
                count += 1;
            }
        }
        Rgba(sums.map(|sum| (255 * sum / sums[3].max(115 * count)) as u8))
    }

    fn sprite_in(&self, set: &Set, number: u32) -> Option<TileSprite> {
        let number = set.first_frames.get(&number).copied().unwrap_or(number);
        let Tileset { slicing, offset, fits_cell, keeps_proportions, .. } = *set.tileset;
        let (picture, part) = match set.sheet {
            Some((picture, [columns, rows])) => {
                let place = [
                    number.checked_rem(columns)?,
                    Some(number / columns).filter(|&row| row < rows)?,
                ];
                let Slicing { tile, margin, spacing } = slicing;
                let present = slicing.counts(self.size_of(picture));
                if place[0] >= present[0] || place[1] >= present[1] {
                    return None;
                }
                let [left, top] = [0, 1].map(|axis| margin + place[axis] * (tile[axis] + spacing));
                (picture, [left, top, tile[0], tile[1]])
            }
            None => *set.pictures.get(&number)?,
        };
        Some(TileSprite { picture, part, offset, fits_cell, keeps_proportions })
    }

    fn set_of(&self, gid: Gid) -> Option<(&Set, u32)> {
        let set = &self.sets
            [self.sets.partition_point(|set| set.first <= gid.number()).checked_sub(1)?];
        Some((set, gid.number() - set.first))
    }

    /// A placeholder if the tile or its picture is missing.
    pub fn sprite(&self, gid: Gid) -> TileSprite {
        let found = self.set_of(gid).and_then(|(set, number)| self.sprite_in(set, number));
        found.unwrap_or(TileSprite { fits_cell: true, ..TileSprite::whole(PLACEHOLDER, [16; 2]) })
    }

    #[inline]
    pub fn colour(&self, gid: Gid) -> Rgba {
        self.set_of(gid)
            .and_then(|(set, number)| set.means.get(number as usize).copied())
            .unwrap_or(self.pictures[PLACEHOLDER].data[0])
    }

    /// The picture of an image layer.
    pub fn image(&self, layer: LayerId) -> Option<TileSprite> {
        let picture = *self.images.get(&layer)?;
        Some(TileSprite::whole(picture, self.size_of(picture)))
    }

    /// The tiles of the tileset with this index in their order, and its columns if it is one picture.
    pub fn tiles_of(&self, set: usize) -> (Vec<Gid>, Option<u32>) {
        let Some(set) = self.sets.get(set) else { return Default::default() };
        let gid = |number: u32| Gid(set.first.saturating_add(number));
        match set.sheet {
            Some((_, [columns, _])) => {
                ((0..set.count().min(MAX_AVERAGED)).map(gid).collect(), Some(columns))
            }
            None => (set.pictures.keys().copied().map(gid).collect(), None),
        }
    }
}

impl Set {
    /// Of the tiles in its sheet.
    fn count(&self) -> u32 {
        self.sheet.map_or(0, |(_, [columns, rows])| columns.saturating_mul(rows))
    }
}
