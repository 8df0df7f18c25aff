//! Several tiles in hand, which paint as a pattern or as a random mix.

use crate::auto_tile::WeightedTiles;
use crate::grid::CellShape;
use crate::grid::{Cell, Lattice, Symmetry, Turn, scramble};
use crate::world::{Gid, Tiling};

/// Tiles in rows. A gap holds no tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileBlock {
    tiles: Vec<Gid>,
    columns: u32,
}

impl TileBlock {
    /// The last row is filled up with gaps. `None` unless there are several tiles.
    pub fn new(mut tiles: Vec<Gid>, columns: u32) -> Option<Self> {
        let is_several =
            columns > 0 && tiles.len() > 1 && tiles.iter().any(|gid| gid.number() != 0);
        tiles.resize(tiles.len().next_multiple_of(columns.max(1) as usize), Gid::default());
        is_several.then_some(Self { tiles, columns })
    }

    pub fn tiles(&self) -> &[Gid] {
        &self.tiles
    }

    pub fn columns(&self) -> u32 {
        self.columns
    }

    fn rows(&self) -> u32 {
        self.tiles.len() as u32 / self.columns
    }

    /// Each tile is turned, and so is their order, unless they are hexagons.
    pub fn turned(&self, turn: Turn, shape: CellShape) -> Self {
        if matches!(shape, CellShape::Hexagon(_)) {
            return Self {
                tiles: self.tiles.iter().map(|gid| gid.turned_on(turn, shape)).collect(),
                ..*self
            };
        }
        let far = turn.apply(Lattice::new(i64::from(self.columns) - 1, i64::from(self.rows()) - 1));
        let (mut tiles, columns) = (self.tiles.clone(), far.u.abs() + 1);
        for (index, gid) in (0..).zip(&self.tiles) {
            let at = turn.apply(Lattice::new(
                index % i64::from(self.columns),
                index / i64::from(self.columns),
            ));
            tiles[((at.v - far.v.min(0)) * columns + at.u - far.u.min(0)) as usize] =
                gid.turned(turn);
        }
        Self { tiles, columns: columns as u32 }
    }

    /// It repeats from the map's corner, so that one stroke meets another without a seam.
    pub(super) fn pattern_at(&self, cell: Cell) -> Gid {
        self.tiles[(cell.y % self.rows() * self.columns + cell.x % self.columns) as usize]
    }

    /// Gives each cell a tile by the weights in their tilesets. Partners under `symmetry` get the same.
    pub(super) fn mix<'a>(
        &self,
        tiling: Option<&Tiling>,
        seed: u64,
        symmetry: Option<&'a Symmetry>,
    ) -> impl Fn(Cell) -> Gid + Sync + use<'a> {
        let weight = |gid| tiling.and_then(|tiling| tiling.tile(gid)?.weight).unwrap_or(1.0);
        let tiles = WeightedTiles::from_iter(
            self.tiles.iter().filter(|gid| gid.number() != 0).map(|&gid| (gid, weight(gid))),
        );
        move |cell| {
            let Cell { x, y } = symmetry.map_or(cell, |symmetry| symmetry.leader(cell));
            tiles.pick(scramble(!seed, u64::from(y) << 32 | u64::from(x)))
        }
    }
}
