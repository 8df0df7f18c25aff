//! Tiles that are labelled with the terrains on their rims, and what they are used to draw.

use std::collections::BTreeMap;

use strum::{Display, EnumString, VariantArray};

use super::{Catalog, Code, Colour, Extra, List, Properties, Rgb, unused_name};
use crate::grid::CellShape;

/// The terrain at each edge and corner of a tile, clockwise from the top edge. 1 is the first terrain of its
/// set, and 0 none.
pub type RimLabel = [u8; 8];

/// Which parts of a tile must match its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Matching {
    /// On hexagons, a tile is a triangle and has nothing at the first or the last of its corners.
    Corner,
    Edge,
    #[default]
    Mixed,
    /// The six edges of a hexagon. Each has the place in a label of the same step on a square lattice.
    Hexagon,
}

impl Matching {
    /// Whether it minds this place of a [`RimLabel`].
    pub fn uses(self, slot: usize) -> bool {
        match self {
            Self::Corner => slot % 2 == 1,
            Self::Edge => slot.is_multiple_of(2),
            Self::Mixed => true,
            Self::Hexagon => slot % 4 != 3,
        }
    }

    /// Whether this place of a [`RimLabel`] is a corner, which more than two tiles share.
    pub fn is_a_corner(self, slot: usize) -> bool {
        self != Self::Hexagon && slot % 2 == 1
    }

    /// The places of a [`RimLabel`] that it minds.
    pub fn slots(self) -> impl Iterator<Item = usize> + Clone {
        (0..8).filter(move |&slot| self.uses(slot))
    }
}

/// Tiles that are labelled with the terrains on their rims: Tiled's Wang set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AutoTileSet {
    pub name: String,
    pub matching: Matching,
    /// The tile that stands for it.
    pub icon: Option<u32>,
    pub terrains: Vec<AutoTileTerrain>,
    /// By tile.
    pub labels: BTreeMap<u32, RimLabel>,
    /// `None` if it is only for the terrain brush.
    pub usage: Option<AutoTileUsage>,
    pub properties: Properties,
    pub extra: Extra,
}

/// One of the terrains that an [`AutoTileSet`] joins.
#[derive(Clone, Debug, PartialEq)]
pub struct AutoTileTerrain {
    pub name: String,
    pub colour: Colour,
    pub icon: Option<u32>,
    pub weight: f64,
    /// The tiles for a cell of it that joins no neighbour. Their rims do not show it, so no label can.
    pub lone_tiles: Vec<u32>,
    pub properties: Properties,
    pub extra: Extra,
}

impl AutoTileTerrain {
    /// With no tiles yet.
    pub fn new(name: String, colour: Colour) -> Self {
        Self {
            name,
            colour,
            icon: None,
            weight: 1.0,
            lone_tiles: Vec::new(),
            properties: Properties::new(),
            extra: Extra::default(),
        }
    }
}

/// What an [`AutoTileSet`] is the look of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum AutoTileTarget {
    /// Each of its terrains draws the catalog's terrain of the same name.
    #[default]
    Terrain,
    /// Each but the background draws the catalog's route of the same name.
    Routes,
    /// The first but the background draws the walls between cells.
    Walls,
}

impl AutoTileTarget {
    /// The list whose kinds it draws.
    pub fn list(self) -> Option<List> {
        match self {
            Self::Terrain => Some(List::Terrains),
            Self::Routes => Some(List::Routes),
            Self::Walls => None,
        }
    }
}

/// How an [`AutoTileSet`] draws what is painted on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AutoTileUsage {
    pub target: AutoTileTarget,
    /// Of the cells that its tiles were drawn for.
    pub shape: CellShape,
    /// The terrain that the others lie on, as in a [`RimLabel`]. A set of corners needs none to draw terrain.
    pub background: u8,
    /// Chooses among the tiles of one shape.
    pub seed: u32,
    /// The trees, tufts and peaks of the terrain's own art stand on its tiles.
    pub keeps_props: bool,
}

impl AutoTileUsage {
    /// For terrain, with no background.
    pub fn new(shape: CellShape) -> Self {
        Self { target: AutoTileTarget::Terrain, shape, background: 0, seed: 0, keeps_props: false }
    }
}

impl AutoTileSet {
    /// Each with the number that labels have for it.
    pub fn numbered_terrains(&self) -> impl Iterator<Item = (u8, &AutoTileTerrain)> {
        (1..=u8::MAX).zip(&self.terrains)
    }

    /// Those that draw something of the map's.
    pub fn drawn_terrains(&self) -> impl Iterator<Item = (u8, &AutoTileTerrain)> {
        self.numbered_terrains().filter(|(number, _)| {
            self.usage.is_some_and(|usage| {
                usage.target == AutoTileTarget::Terrain || *number != usage.background
            })
        })
    }

    /// Whether it is the look of one of a catalog's kinds.
    pub fn draws(&self, catalog: &Catalog, list: List, code: Code) -> bool {
        self.usage.is_some_and(|usage| usage.target.list() == Some(list))
            && self
                .drawn_terrains()
                .any(|(_, own)| catalog.list(list).code_of(&own.name, "") == Ok(code))
    }

    /// A tile that has nothing but this terrain on its rim, or else any that has some.
    pub fn plain_tile(&self, terrain: u8) -> Option<u32> {
        let share =
            |label: &RimLabel| self.matching.slots().filter(|&slot| label[slot] == terrain).count();
        let best = self.labels.iter().rev().max_by_key(|(_, label)| share(label));
        best.filter(|(_, label)| share(label) > 0).map(|(&tile, _)| tile)
    }

    /// Puts a terrain, or with 0 none, on some places of a tile's rim.
    pub fn label(&mut self, tile: u32, slots: impl IntoIterator<Item = usize>, terrain: u8) {
        self.set_lone(tile, 0);
        let label = self.labels.entry(tile).or_default();
        for slot in slots {
            label[slot] = terrain;
        }
        if *label == [0; 8] {
            self.labels.remove(&tile);
        }
    }

    /// Makes a tile the one for a cell of a terrain that joins no neighbour, or with 0 for none.
    pub fn set_lone(&mut self, tile: u32, terrain: u8) {
        for (number, own) in (1..=u8::MAX).zip(&mut self.terrains) {
            own.lone_tiles.retain(|&known| known != tile);
            if number == terrain {
                own.lone_tiles.push(tile);
                self.labels.remove(&tile);
            }
        }
    }

    /// Adds a terrain with no tiles, unless the set is full, and returns the number that labels have for the last.
    pub fn add_terrain(&mut self, name: &str, colour: Rgb) -> u8 {
        if self.terrains.len() < u8::MAX.into() {
            let name = unused_name(name, |name| self.terrains.iter().any(|own| own.name == name));
            let Rgb([red, green, blue]) = colour;
            self.terrains.push(AutoTileTerrain::new(name, Colour([red, green, blue, 255])));
        }
        self.terrains.len().min(u8::MAX.into()) as u8
    }

    /// Takes a terrain out of its list and its labels.
    pub fn remove_terrain(&mut self, terrain: u8) {
        if !(1..=self.terrains.len()).contains(&terrain.into()) {
            return;
        }
        self.terrains.remove(usize::from(terrain) - 1);
        let new = |old: u8| if old == terrain { 0 } else { old - u8::from(old > terrain) };
        self.labels.retain(|_, label| {
            *label = label.map(new);
            *label != [0; 8]
        });
        if let Some(usage) = &mut self.usage {
            usage.background = new(usage.background);
        }
    }
}

/// The ways in which a tileset's tiles may be turned, to stand in for shapes that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transformations {
    pub flips_across: bool,
    pub flips_down: bool,
    pub rotates: bool,
    /// A turned tile is used only for a shape that no tile has as it is.
    pub prefers_untransformed: bool,
}
