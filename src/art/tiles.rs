//! The pictures of a map's tilesets and image layers, and which part of one each tile is.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::files::picture_without;
use super::{FileStates, Pixels, Rgba};
use crate::auto_tile::AutoTiler;
use crate::world::{
    AnimationFrame, ArtSource, Catalog, Gid, Image, ImageSource, LayerId, Map, MapTileset, Rgb,
    Slicing, Tileset, Tiling,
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
    /// For how many more milliseconds it shows, if it is a frame of an animation.
    pub lasts: Option<NonZeroU32>,
}

impl TileSprite {
    fn whole(picture: usize, [width, height]: [u32; 2]) -> Self {
        let part = [0, 0, width, height];
        Self {
            picture,
            part,
            offset: [0.0; 2],
            fits_cell: false,
            keeps_proportions: false,
            lasts: None,
        }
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

struct Set {
    first: u32,
    tileset: Arc<Tileset>,
    /// Its one picture with the columns and rows that its tiles are numbered by, unless it is a collection.
    sheet: Option<(usize, [u32; 2])>,
    /// Of a collection.
    pictures: BTreeMap<u32, (usize, [u32; 4])>,
    /// Of the tiles that have frames.
    animations: FxHashMap<u32, Vec<AnimationFrame>>,
    /// What each tile looks like from far away, by its number in the set.
    means: Vec<Rgba>,
}

pub struct TileArt {
    pub pictures: Vec<Arc<Pixels>>,
    /// The index of each that could be read.
    found: BTreeMap<Wanted, usize>,
    /// What is missing or cannot be decoded, in words.
    pub faults: Vec<String>,
    pub files: FileStates,
    /// How far a tile can show from the centre of its cell, in the map's pixels.
    pub reach: f64,
    sets: Vec<Set>,
    images: FxHashMap<LayerId, usize>,
    /// For the catalog that was last asked about.
    auto_tiler: Mutex<Option<(Arc<Catalog>, Arc<AutoTiler>)>>,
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
    if let ImageSource::File(file) | ImageSource::A2(file, _) = source { Some(file) } else { None }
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
    let picture = picture_without(source, *clear)?;
    let data = picture.pixels().map(|pixel| {
        let [red, green, blue, alpha] = pixel.0;
        let share = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
        Rgba([share(red), share(green), share(blue), alpha])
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
        TileBasis::of(map).as_ref().map(|basis| Self::load(basis, None))
    }

    /// What `older` has decoded is used again, unless its files have changed.
    pub fn load(basis: &TileBasis, older: Option<&Self>) -> Self {
        let older = older.filter(|older| !older.files.have_changed());
        let known = |wanted: &Wanted| Some(older?.pictures[*older?.found.get(wanted)?].clone());
        let wanted = basis.pictures();
        let checks = Pixels::from_fn(16, 16, |x, y| {
            Rgba(if (x / 8 + y / 8) % 2 == 0 { [150, 60, 120, 200] } else { [70, 50, 80, 200] })
        });
        let mut art = Self {
            pictures: vec![checks.into()],
            found: BTreeMap::new(),
            faults: Vec::new(),
            files: FileStates::of(wanted.iter().filter_map(file_of)),
            reach: 0.0,
            sets: Vec::new(),
            images: FxHashMap::default(),
            auto_tiler: Mutex::default(),
        };
        let mut found = BTreeMap::new();
        for (picture, wanted) in wanted
            .into_par_iter()
            .map(|own| (known(&own).map_or_else(|| read(&own).map(Arc::new), Ok), own))
            .collect::<Vec<_>>()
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
        Self { found, ..art }
    }

    /// `None` unless one of its tilesets is the look of something that is painted.
    pub fn auto_tiler(&self, catalog: &Arc<Catalog>) -> Option<Arc<AutoTiler>> {
        self.sets.iter().find(|set| set.tileset.draws_a_map())?;
        let mut known = self.auto_tiler.lock().unwrap_or_else(PoisonError::into_inner);
        if known.as_ref().is_none_or(|(own, _)| !Arc::ptr_eq(own, catalog)) {
            let listed = Vec::from_iter(self.sets.iter().map(|set| MapTileset {
                first: set.first,
                is_borrowed: false,
                tileset: set.tileset.clone(),
            }));
            *known = Some((catalog.clone(), AutoTiler::new(catalog, &listed)?.into()));
        }
        known.as_ref().map(|(_, tiler)| tiler.clone())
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
        let animated = tileset.tiles.iter().filter(|(_, tile)| !tile.animation.is_empty());
        let set = Set {
            first: listed.first,
            tileset: tileset.clone(),
            sheet,
            pictures: pictures.collect(),
            animations: animated.map(|(&number, tile)| (number, tile.animation.clone())).collect(),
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
                self.sprite_in(&set, set.frame(number, None).0)
                    .map_or(Rgba::CLEAR, |sprite| self.mean(sprite))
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
        Some(TileSprite { picture, part, offset, fits_cell, keeps_proportions, lasts: None })
    }

    fn set_of(&self, gid: Gid) -> Option<(&Set, u32)> {
        let set = &self.sets
            [self.sets.partition_point(|set| set.first <= gid.number()).checked_sub(1)?];
        Some((set, gid.number() - set.first))
    }

    pub fn has_animations(&self) -> bool {
        self.sets.iter().any(|set| !set.animations.is_empty())
    }

    /// A placeholder if the tile or its picture is missing. Of an animation, the first frame.
    pub fn sprite(&self, gid: Gid) -> TileSprite {
        self.sprite_at(gid, None)
    }

    /// A tile's own picture, whatever frames it has.
    pub fn still(&self, gid: Gid) -> TileSprite {
        self.set_of(gid)
            .and_then(|(set, number)| self.sprite_in(set, number))
            .unwrap_or(self.sprite(Gid::default()))
    }

    /// Like [`Self::sprite`], so many milliseconds into the animations.
    pub fn sprite_at(&self, gid: Gid, time: Option<u64>) -> TileSprite {
        let found = self.set_of(gid).and_then(|(set, number)| {
            let (frame, lasts) = set.frame(number, time);
            Some(TileSprite { lasts, ..self.sprite_in(set, frame)? })
        });
        found.unwrap_or(TileSprite { fits_cell: true, ..TileSprite::whole(PLACEHOLDER, [16; 2]) })
    }

    /// The picture of the tileset with this index, if it is one sheet.
    pub fn sheet_of(&self, set: usize) -> Option<TileSprite> {
        let (picture, _) = self.sets.get(set)?.sheet?;
        Some(TileSprite::whole(picture, self.size_of(picture)))
    }

    /// The tileset with this index, as it was when this was loaded.
    pub fn tileset(&self, set: usize) -> Option<&Arc<Tileset>> {
        Some(&self.sets.get(set)?.tileset)
    }

    /// The number on the map of tile 0 of the tileset with this index.
    pub fn first_of(&self, set: usize) -> u32 {
        self.sets.get(set).map_or(0, |set| set.first)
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
    /// The tile that shows for one at a time, and for how much longer. With no time it is the first frame.
    fn frame(&self, number: u32, time: Option<u64>) -> (u32, Option<NonZeroU32>) {
        let Some(frames) = self.animations.get(&number) else { return (number, None) };
        let length: u64 = frames.iter().map(|frame| u64::from(frame.milliseconds)).sum();
        let mut left = time.filter(|_| frames.len() > 1).and_then(|time| time.checked_rem(length));
        let shown = frames.iter().find_map(|frame| {
            let passed = left?;
            left = passed.checked_sub(frame.milliseconds.into());
            left.is_none()
                .then(|| (frame.tile, NonZeroU32::new(frame.milliseconds - passed as u32)))
        });
        shown.unwrap_or((frames[0].tile, None))
    }

    /// Of the tiles in its sheet.
    fn count(&self) -> u32 {
        self.sheet.map_or(0, |(_, [columns, rows])| columns.saturating_mul(rows))
    }
}
