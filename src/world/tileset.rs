//! A set of tiles: one sheet that is cut up, or a collection of pictures.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use strum::{Display, EnumString, VariantArray};

use super::{
    ArtSource, AutoTileSet, EntityId, Extra, FileVisitor, Gid, Image, LooseObject, NamesFiles,
    Properties, Slicing, Transformations,
};

/// Tells a tileset from the others of its world. Written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TilesetId(pub u64);

impl fmt::Display for TilesetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        EntityId(self.0).fmt(f)
    }
}

impl FromStr for TilesetId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(|EntityId(id)| Self(id))
    }
}

/// The point of a tile object's box that its position is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// As shares of the width and the height.
    pub(crate) fn shares(self) -> [f64; 2] {
        [self as u8 % 3, self as u8 / 3].map(|halves| f64::from(halves) / 2.0)
    }
}

/// One sheet that is cut into tiles, or a collection of pictures.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    pub id: TilesetId,
    pub name: String,
    pub class: String,
    /// The file of its own that it was read from, if any.
    pub file: Option<ArtSource>,
    /// That file could not be read, so nothing else is known.
    pub is_missing: bool,
    /// `None` for a collection, whose tiles each have a picture.
    pub sheet: Option<Image>,
    pub slicing: Slicing,
    /// How many columns the sheet had when the tiles were painted, if Tiled has since numbered them by
    /// another width. The designer is asked which is meant.
    pub former_columns: Option<u32>,
    /// Moves each tile when it is drawn, in pixels.
    pub offset: [f64; 2],
    /// `None` is the usual one for the map's projection.
    pub anchor: Option<Anchor>,
    /// On a tile layer its tiles are drawn as large as a cell.
    pub fits_cell: bool,
    /// A tile that is drawn at another size keeps its proportions.
    pub keeps_proportions: bool,
    /// By number, and only those that have anything to be said.
    pub tiles: BTreeMap<u32, Tile>,
    pub auto_tile_sets: Vec<AutoTileSet>,
    pub transformations: Transformations,
    pub properties: Properties,
    pub extra: Extra,
}

/// What a tileset says about one of its tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    pub class: String,
    pub properties: Properties,
    /// Its chance in a random choice. `None` is 1.
    pub weight: Option<f64>,
    /// In a collection.
    pub image: Option<Image>,
    /// Left, top, width and height in that picture, if it is not all of it.
    pub part: Option<[u32; 4]>,
    pub animation: Vec<AnimationFrame>,
    pub collision: Vec<LooseObject>,
    pub extra: Extra,
}

/// One picture of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnimationFrame {
    /// A number in the same tileset.
    pub tile: u32,
    pub milliseconds: u32,
}

impl Tile {
    /// A tile with this flag among its properties blocks walking.
    pub const SOLID: &str = "solid";
    /// A step onto a tile with this number among its properties counts as so many steps.
    pub const COST: &str = "cost";
    /// This flag says whether a tile is a block, which is stacked down to the ground, where its outline would mislead.
    pub const BLOCK: &str = "block";
    /// A tile with this number is a ramp. It is the sum of its raised corners: 1 at the back, 2 at the right, 4 at
    /// the front and 8 at the left.
    pub const RAMP: &str = "ramp";
}

impl Tileset {
    /// Changes what is said about a tile, and forgets that if it is nothing.
    pub(crate) fn change_tile(&mut self, number: u32, change: impl FnOnce(&mut Tile)) {
        let mut tile = self.tiles.remove(&number).unwrap_or_default();
        change(&mut tile);
        if tile != Tile::default() {
            self.tiles.insert(number, tile);
        }
    }

    /// What to tell the designer if its sheet does not divide evenly.
    pub(crate) fn leftover_warning(&self) -> Option<String> {
        let (size, counts) = (self.sheet.as_ref()?.size?, self.columns_and_rows()?);
        let Slicing { tile, margin, spacing } = self.slicing;
        let sides =
            ["at the right", "at the bottom"].into_iter().enumerate().filter_map(|(axis, side)| {
                let left =
                    size[axis].saturating_sub(2 * margin + counts[axis] * (tile[axis] + spacing));
                (left > 0).then(|| {
                    format!("{left} {} {side}", if left == 1 { "pixel" } else { "pixels" })
                })
            });
        let sides = Vec::from_iter(sides).join(" and ");
        (!sides.is_empty())
            .then(|| format!("The sheet does not divide evenly: no tile has its last {sides}."))
    }

    /// Whether any of its sets is the look of something that is painted.
    pub fn draws_a_map(&self) -> bool {
        self.auto_tile_sets.iter().any(|set| set.usage.is_some())
    }

    pub(crate) fn name_of_regions(&self) -> String {
        format!("{} regions", self.title())
    }

    /// Its name or, if it has none, its file's.
    pub fn title(&self) -> String {
        match &self.file {
            Some(file) if self.name.is_empty() => file.file_name(),
            _ => self.name.clone(),
        }
    }

    /// The same for the same tileset in every file and on every machine, so that two branches which
    /// import it agree.
    pub(crate) fn derived_id(&self) -> TilesetId {
        let picture = self.images().find_map(Image::file).map(ArtSource::file_name);
        let halves = [self.title(), picture.unwrap_or_default()];
        let [high, low] = halves.map(|text| u64::from(crc32fast::hash(text.as_bytes())));
        TilesetId(high << 32 | (low ^ high))
    }

    /// Its sheet, or the pictures of its tiles.
    pub(crate) fn images(&self) -> impl Iterator<Item = &Image> {
        self.sheet.iter().chain(self.tiles.values().filter_map(|tile| tile.image.as_ref()))
    }

    /// Of its sheet, if the size of that is known.
    pub fn columns_and_rows(&self) -> Option<[u32; 2]> {
        Some(self.slicing.counts(self.sheet.as_ref()?.size?))
    }

    /// How many numbers it takes up, as far as that is known.
    pub(crate) fn span(&self) -> u32 {
        let listed = self.tiles.keys().last().map_or(0, |last| last.saturating_add(1));
        let cut = self.columns_and_rows().map_or(0, |[columns, rows]| columns.saturating_mul(rows));
        listed.max(cut).min(Gid::MAX_NUMBER)
    }

    /// The number of the tile that it starts with. A collection may have lost its first ones.
    pub(crate) fn lowest_tile(&self) -> u32 {
        self.tiles.keys().next().copied().filter(|_| self.sheet.is_none()).unwrap_or(0)
    }

    /// True too if that cannot be told.
    pub fn has_tile(&self, number: u32) -> bool {
        match (&self.sheet, self.columns_and_rows()) {
            (_, Some([columns, rows])) => number < columns.saturating_mul(rows),
            (Some(_), None) => true,
            (None, None) => self.is_missing || self.tiles.contains_key(&number),
        }
    }

    /// The same tiles from the same pictures, wherever either is embedded.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let sources = [self, other].map(|set| set.images().map(|image| &image.source));
        let [own, others] = sources;
        (self.title(), self.slicing) == (other.title(), other.slicing)
            && own.eq(others)
            && (!self.is_missing || self.file == other.file)
    }

    /// Gives its tiles other numbers, with all that is said about them.
    pub(super) fn renumber(&mut self, new: impl Fn(u32) -> u32) {
        let tiles = std::mem::take(&mut self.tiles).into_iter();
        self.tiles = tiles.map(|(number, tile)| (new(number), tile)).collect();
        for frame in self.tiles.values_mut().flat_map(|tile| &mut tile.animation) {
            frame.tile = new(frame.tile);
        }
        for set in &mut self.auto_tile_sets {
            set.labels = set.labels.iter().map(|(&tile, &label)| (new(tile), label)).collect();
            set.icon = set.icon.map(&new);
            for terrain in &mut set.terrains {
                terrain.icon = terrain.icon.map(&new);
                for tile in &mut terrain.lone_tiles {
                    *tile = new(*tile);
                }
            }
        }
    }
}

impl NamesFiles for Tileset {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        self.file.visit_files(visit);
        self.sheet.visit_files(visit);
        self.properties.visit_files(visit);
        self.extra.visit_files(visit);
        for tile in self.tiles.values_mut() {
            tile.image.visit_files(visit);
            tile.properties.visit_files(visit);
            tile.collision.visit_files(visit);
            tile.extra.visit_files(visit);
        }
        for set in &mut self.auto_tile_sets {
            set.properties.visit_files(visit);
            set.extra.visit_files(visit);
            for terrain in &mut set.terrains {
                terrain.properties.visit_files(visit);
                terrain.extra.visit_files(visit);
            }
        }
    }
}
