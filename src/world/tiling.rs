//! What a map needs to hold tiles and objects: its size in pixels, and how it numbers its tiles.

use std::collections::BTreeMap;
use std::sync::Arc;

use strum::{Display, EnumString, VariantArray};

use super::Property;
use super::{
    ArtSource, Extra, FileVisitor, Gid, LooseObject, NamesFiles, Tile, Tileset, TilesetId,
};
use crate::grid::{CellShape, Hexagon, Projection};

/// In pixels.
pub const MAX_TILE_SIDE: u32 = 16_384;

/// In which order the tiles of an overhead map are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum RenderOrder {
    #[default]
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
}

/// One of the world's tilesets, as one map numbers it.
#[derive(Clone, Debug)]
pub struct MapTileset {
    /// The number of its first tile.
    pub first: u32,
    /// Only a template uses it, so a Tiled file does not list it.
    pub is_borrowed: bool,
    /// The world's own. [`super::World::set_tileset`] changes it for every map.
    pub tileset: Arc<Tileset>,
}

/// It is compared in every frame, and a tileset may have thousands of tiles.
impl PartialEq for MapTileset {
    fn eq(&self, other: &Self) -> bool {
        (self.first, self.is_borrowed) == (other.first, other.is_borrowed)
            && (Arc::ptr_eq(&self.tileset, &other.tileset) || self.tileset == other.tileset)
    }
}

/// What a map needs to hold tiles and objects: its cells' size in pixels, and how it numbers its tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiling {
    /// A cell's width and height in the map's pixels, in the projection that its tiles were made for.
    pub tile_size: [u32; 2],
    pub made_for: Projection,
    /// Tiled's coordinates of the first cell, which only an infinite map has. Both are even.
    pub origin: [i32; 2],
    /// If it is infinite in Tiled, the size that it declares there.
    pub infinite: Option<[u32; 2]>,
    pub render_order: RenderOrder,
    /// By their first numbers.
    pub tilesets: Vec<MapTileset>,
    /// Those that were found, with their tiles numbered as the map's are.
    pub templates: BTreeMap<ArtSource, LooseObject>,
    /// Tiled never gives a layer or an object the number of a deleted one.
    pub next_layer_number: u32,
    pub next_object_number: u32,
    /// How many pixels from the centre of its cell any object shows.
    pub object_reach: f64,
    /// What the import could not find or carry.
    pub notes: Vec<String>,
    /// Of the map.
    pub extra: Extra,
}

impl Tiling {
    /// With no tiles yet.
    pub fn new(made_for: Projection, tile_size: [u32; 2]) -> Self {
        Self {
            tile_size,
            made_for,
            origin: [0; 2],
            infinite: None,
            render_order: RenderOrder::default(),
            tilesets: Vec::new(),
            templates: BTreeMap::new(),
            next_layer_number: 1,
            next_object_number: 1,
            object_reach: 0.0,
            notes: Vec::new(),
            extra: Extra::default(),
        }
    }

    /// With cells as large as ours are at 100% zoom.
    pub(crate) fn usual(projection: Projection) -> Self {
        let of_ours = projection.cell_box().map(|side| side as u32);
        Self::new(projection, projection.hexagon().map_or(of_ours, Hexagon::size))
    }

    /// With cells as wide as a tile of this width.
    pub(crate) fn of_width(projection: Projection, width: u32) -> Self {
        let (width, [across, down]) =
            (width.clamp(1, MAX_TILE_SIDE), Self::usual(projection).tile_size);
        Self::new(projection, [width, (width * down).div_ceil(across).min(MAX_TILE_SIDE)])
    }

    /// With the cells that auto-tiles of this size were drawn for. One between hexagons has the box of the two
    /// triangles between four centres.
    pub(crate) fn for_auto_tiles(shape: CellShape, size: [u32; 2], is_on_corners: bool) -> Self {
        match shape {
            CellShape::Square | CellShape::Diamond => Self::of_width(shape.projection(), size[0]),
            CellShape::Hexagon(top) if is_on_corners => {
                let [along, between] = top.oriented(size);
                Self::new(
                    shape.projection(),
                    top.oriented([2 * along / 3, 4 * between / 3].map(|side| side.max(2))),
                )
            }
            CellShape::Hexagon(_) => Self::new(shape.projection(), size),
        }
    }

    /// The index of a tile's set, and its number there.
    pub fn find_tile(&self, gid: Gid) -> Option<(usize, u32)> {
        let set = self.tilesets.partition_point(|set| set.first <= gid.number()).checked_sub(1)?;
        Some((set, gid.number() - self.tilesets[set].first))
    }

    /// The one that a tile's number falls in.
    pub fn tileset_of(&self, gid: Gid) -> Option<&Tileset> {
        self.find_tile(gid).map(|(set, _)| &*self.tilesets[set].tileset)
    }

    /// What its tileset says about a tile, if anything.
    pub fn tile(&self, gid: Gid) -> Option<&Tile> {
        let (set, number) = self.find_tile(gid)?;
        self.tilesets[set].tileset.tiles.get(&number)
    }

    /// In pixels, as its tileset states it, whether or not its picture is there.
    pub(crate) fn size_of_tile(&self, gid: Gid) -> Option<[f64; 2]> {
        let size = match self.tile(gid) {
            Some(&Tile { part: Some([.., width, height]), .. }) if width.min(height) > 0 => {
                [width, height]
            }
            Some(Tile { image: Some(image), .. }) => image.size?,
            _ => self.tileset_of(gid)?.slicing.tile,
        };
        Some(size.map(f64::from))
    }

    /// The ramp with these corners raised, as in [`Tile::RAMP`]: the first after a block in its tileset, or else the last before it.
    pub fn ramp_for(&self, block: Gid, corners: u8) -> Option<Gid> {
        let (set, number) = self.find_tile(block)?;
        let MapTileset { first, tileset, .. } = &self.tilesets[set];
        let mut tiles = tileset.tiles.range(number..).chain(tileset.tiles.range(..number).rev());
        let fits = |tile: &Tile| {
            tile.properties.get(Tile::RAMP).and_then(Property::as_number) == Some(corners.into())
        };
        tiles.find(|(_, tile)| fits(tile)).map(|(number, _)| Gid(first.saturating_add(*number)))
    }

    /// Whether one of its tilesets has this tile.
    pub fn has_tile(&self, gid: Gid) -> bool {
        self.find_tile(gid).is_some_and(|(set, number)| self.tilesets[set].tileset.has_tile(number))
    }

    /// The index of a tileset in its list.
    pub(crate) fn position_of(&self, id: TilesetId) -> Option<usize> {
        self.tilesets.iter().position(|set| set.tileset.id == id)
    }

    /// Such as "Desert 12, flipped".
    pub fn describe(&self, gid: Gid) -> String {
        let flipped = if gid.0 == gid.number() { "" } else { ", flipped" };
        match self.find_tile(gid) {
            _ if gid.number() == 0 => "none".into(),
            Some((set, number)) => {
                format!("{} {number}{flipped}", self.tilesets[set].tileset.title())
            }
            None => format!("{}{flipped}", gid.number()),
        }
    }

    /// Those that are not borrowed.
    pub(crate) fn own_tilesets(&self) -> impl Iterator<Item = &MapTileset> {
        self.tilesets.iter().filter(|set| !set.is_borrowed)
    }

    /// The first number after all its tilesets, and after `largest`, which may be of one that is missing.
    pub(crate) fn unused_gid(&self, largest: u32) -> u32 {
        let after = |last: &MapTileset| last.first.saturating_add(last.tileset.span().max(1));
        self.tilesets.last().map_or(1, after).max(largest.saturating_add(1))
    }
}

/// Its tilesets are the world's to visit.
impl NamesFiles for Tiling {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        self.extra.visit_files(visit);
        for (mut file, mut template) in std::mem::take(&mut self.templates) {
            file.visit_files(visit);
            template.visit_files(visit);
            self.templates.insert(file, template);
        }
    }
}

impl MapTileset {
    /// Its first tile, as the map numbers it.
    pub fn lowest_gid(&self) -> Gid {
        Gid(self.first.saturating_add(self.tileset.lowest_tile()))
    }
}
