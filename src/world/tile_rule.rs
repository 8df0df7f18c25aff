//! Rules that put tiles on a layer wherever a pattern of cells occurs.
//!
//! A rule names layers and kinds, and refers to tiles by their tileset. So it can be copied to any map, and one
//! that names something which has gone just stops matching.

use super::{BarrierKind, Code, Gid, TilesetId, Tiling};
use crate::grid::{Lattice, Projection};

/// The most rules that a layer has.
pub const MAX_RULES: usize = 500;
/// How many cells from its middle a rule can look, and put tiles.
pub const MAX_RULE_RADIUS: i8 = 4;

/// Lattice steps from the middle of a rule's pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleOffset(pub [i8; 2]);

impl RuleOffset {
    /// `None` if it is too far.
    pub fn of(Lattice { u, v }: Lattice) -> Option<Self> {
        (u.abs().max(v.abs()) <= MAX_RULE_RADIUS.into()).then_some(Self([u as i8, v as i8]))
    }

    /// As a step on the lattice.
    pub fn step(self) -> Lattice {
        Lattice::new(self.0[0].into(), self.0[1].into())
    }

    /// The longer of its two lengths.
    pub fn radius(self) -> u32 {
        self.0[0].unsigned_abs().max(self.0[1].unsigned_abs()).into()
    }
}

/// A tile, whatever number a map gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileRef {
    pub tileset: TilesetId,
    /// Its number in the tileset, with its flips.
    pub tile: Gid,
}

impl TileRef {
    /// `None` if no tileset of the map has it.
    pub fn of(gid: Gid, tiling: &Tiling) -> Option<Self> {
        let (set, number) = tiling.find_tile(gid)?;
        Some(Self { tileset: tiling.tilesets[set].tileset.id, tile: gid.renumbered(number) })
    }

    /// `None` if the map does not list its tileset, or that has no such tile.
    pub fn on(self, tiling: &Tiling) -> Option<Gid> {
        let set = &tiling.tilesets[tiling.position_of(self.tileset)?];
        let number = set.first.saturating_add(self.tile.number()).min(Gid::MAX_NUMBER);
        set.tileset.has_tile(self.tile.number()).then(|| self.tile.renumbered(number))
    }
}

/// What a rule looks for in a layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleValue {
    Anything,
    /// A terrain, a field's choice, or a kind of structure, unit or thing.
    Named(String),
    AtLeast(u32),
    /// However it is flipped.
    Tile(TileRef),
}

/// How a rule sees the barriers round a cell: as bits, with one for a wall on each side.
pub struct BarrierMark;

impl BarrierMark {
    const DOOR: u32 = 1 << 8;
    const ONE_WAY: u32 = 1 << 9;

    /// The walls come first, each with the bit of its direction.
    pub const NAMES: [(Code, &str); 10] = [
        (Code(1), "Wall to the north"),
        (Code(2), "Wall to the north-east"),
        (Code(4), "Wall to the east"),
        (Code(8), "Wall to the south-east"),
        (Code(16), "Wall to the south"),
        (Code(32), "Wall to the south-west"),
        (Code(64), "Wall to the west"),
        (Code(128), "Wall to the north-west"),
        (Code(Self::DOOR), "Door"),
        (Code(Self::ONE_WAY), "One-way passage"),
    ];

    /// The mark and the name of a wall on each edge. On a layered map they are an eighth of a turn further clockwise
    /// than their names say, so that a rule is the same on all cells with four sides.
    pub fn walls(projection: Projection) -> impl Iterator<Item = (Code, &'static str)> {
        projection
            .cell_shape()
            .projection()
            .edge_directions()
            .iter()
            .map(|&way| Self::NAMES[way as usize])
    }

    /// Of a barrier on one of a cell's edges.
    pub fn of(kind: BarrierKind, edge: usize, projection: Projection) -> u32 {
        match kind {
            BarrierKind::Wall => Self::walls(projection).nth(edge).map_or(0, |(mark, _)| mark.0),
            BarrierKind::Door(_) => Self::DOOR,
            BarrierKind::OneWay => Self::ONE_WAY,
        }
    }

    /// The edge that a mark has its wall on. `None` unless it is that of one wall.
    pub fn wall_edge(mark: u32, projection: Projection) -> Option<usize> {
        Self::walls(projection).position(|(own, _)| own.0 == mark)
    }

    /// Whether such cells can have it.
    pub fn can_occur(mark: Code, projection: Projection) -> bool {
        mark.0 >= Self::DOOR || Self::wall_edge(mark.0, projection).is_some()
    }
}

/// How a rule sees a cell's height beside that of the middle of its pattern.
pub struct HeightMark;

impl HeightMark {
    /// What a rule can look for.
    pub const NAMES: [(Code, &str); 3] =
        [(Code(1), "Lower"), (Code(2), "As high"), (Code(3), "Higher")];

    /// The code among [`Self::NAMES`].
    pub fn of(height: u32, middle: u32) -> u32 {
        (height.cmp(&middle) as i32 + 2) as u32
    }
}

/// What one cell of a rule's pattern must have, or must not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub at: RuleOffset,
    /// As the Layers panel names it.
    pub layer: String,
    pub value: RuleValue,
    pub is_negated: bool,
}

/// Keeps a rule to patches of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patches {
    /// About how many cells across each is.
    pub size: u8,
    /// The percentage of the map that they cover, roughly.
    pub cover: u8,
}

/// Puts tiles wherever its conditions hold. A later rule of a layer draws over an earlier one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileRule {
    pub name: String,
    pub is_on: bool,
    pub conditions: Vec<Condition>,
    /// Of those that have the same offset, one is chosen by their weights.
    pub tiles: Vec<(RuleOffset, TileRef)>,
    /// A percentage.
    pub chance: u8,
    pub patches: Option<Patches>,
    /// It applies on one in so many lines of the lattice, along `u` and along `v`.
    pub period: [u8; 2],
    /// Which of those lines.
    pub phase: [u8; 2],
    /// Whether it applies mirrored too: left to right, and top to bottom.
    pub mirrors: [bool; 2],
    pub seed: u32,
}

impl TileRule {
    /// It matches everywhere, and has no tiles.
    pub fn new(name: String, seed: u32) -> Self {
        Self {
            name,
            is_on: true,
            conditions: Vec::new(),
            tiles: Vec::new(),
            chance: 100,
            patches: None,
            period: [1; 2],
            phase: [0; 2],
            mirrors: [false; 2],
            seed,
        }
    }

    /// Those that it looks for, and those that it puts.
    pub(super) fn tiles_mut(&mut self) -> impl Iterator<Item = &mut TileRef> {
        let sought =
            self.conditions.iter_mut().filter_map(|condition| match &mut condition.value {
                RuleValue::Tile(tile) => Some(tile),
                _ => None,
            });
        sought.chain(self.tiles.iter_mut().map(|(_, tile)| tile))
    }
}
