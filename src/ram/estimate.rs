//! Totals for a map held dense, sparse or paged.

use super::{CellSize, Contents};
use crate::grid::{MAX_SIDE, Size};
use crate::world::{FieldSource, GameMemory, PlaneId};

/// Sizes that designers often weigh up.
pub const COMMON_SIZES: [[u32; 2]; 5] =
    [[100, 100], [128, 128], [500, 250], [1000, 1000], [16_384, 16_384]];

/// Every location id fits 32 bits, even on the largest map.
const LOCATION_BYTES: u64 = 4;

/// Two 32-bit slots for each entry: an open-addressed table that is kept half full.
const HASH_BYTES: u64 = 8;

/// In the sparse form a room has a 16-bit mask of its exits, and the 32-bit place of its first one.
const SPARSE_ROOM_BYTES: u64 = 6;

/// How much a game must hold: the open map's figures, or what-if ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    pub size: Size,
    pub structures: u64,
    pub units: u64,
    pub rooms: u64,
    /// Of all the rooms together.
    pub exits: u64,
}

impl Load {
    /// 35,000 facilities, 1,000 cities and 10,000 troops on 800×400.
    pub fn empire() -> Self {
        Self {
            size: Size::clamped(800, 400),
            structures: 35_000 + 1_000,
            units: 10_000,
            rooms: 0,
            exits: 0,
        }
    }
}

/// All in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub cell: CellSize,
    pub cell_array: u64,
    pub structures: u64,
    pub units: u64,
    pub direction_table: u64,
    /// What replaces the direction table when only the exits that exist are listed.
    pub exit_lists: u64,
    /// What replaces the cell array when only terrain is an array, and all else is a list with a hash.
    sparse_cells: u64,
    /// What replaces the cell array when only some chunks are in memory.
    paged_cells: u64,
}

impl Estimate {
    pub fn new(game: &GameMemory, contents: &Contents, load: Load) -> Self {
        let layout = contents.layout(game, load);
        let cell = CellSize::of(&layout, game);
        let cells = if contents.has_cells { load.size.cells() } else { 0 };

        let fields = layout.fields.iter().map(|field| {
            let bits = u64::from(game.bits(field.width));
            match field.source {
                FieldSource::Plane(PlaneId::Terrain) => (cells * bits).div_ceil(8),
                FieldSource::Plane(plane) => {
                    contents.cells_with_value(plane, load.size)
                        * (LOCATION_BYTES + bits.div_ceil(8) + HASH_BYTES)
                }
                _ => 0,
            }
        });
        let sparse_cells =
            fields.sum::<u64>() + (load.structures + load.units) * (LOCATION_BYTES + HASH_BYTES);

        let edge = u32::from(game.chunk_edge.max(1));
        let chunks = u64::from(load.size.width().div_ceil(edge))
            * u64::from(load.size.height().div_ceil(edge));
        let cached = chunks.min(game.chunks_cached.into()).min(cells);
        Self {
            cell,
            cell_array: cell.array_bytes(cells),
            structures: load.structures * u64::from(game.structure_bytes),
            units: load.units * u64::from(game.unit_bytes),
            direction_table: direction_table_bytes(
                load.rooms,
                game.directions.into(),
                game.entry_bytes.into(),
            )
            .unwrap_or(u64::MAX),
            exit_lists: load.rooms * SPARSE_ROOM_BYTES + load.exits * u64::from(game.entry_bytes),
            sparse_cells,
            paged_cells: cell.array_bytes(cached * u64::from(edge).pow(2)),
        }
    }

    fn records(&self) -> u64 {
        (self.structures + self.units).saturating_add(self.direction_table)
    }

    pub fn dense(&self) -> u64 {
        self.cell_array.saturating_add(self.records())
    }

    pub fn sparse(&self) -> u64 {
        self.sparse_cells + self.structures + self.units + self.exit_lists
    }

    pub fn paged(&self) -> u64 {
        self.paged_cells.saturating_add(self.records())
    }

    /// The dense total for a map of `cells` with the same records.
    pub fn dense_at(&self, cells: u64) -> u64 {
        self.cell.array_bytes(cells).saturating_add(self.records())
    }

    /// The largest map with the proportions of `like` whose dense total is within `budget`.
    pub fn largest_within(&self, budget: u64, like: Size) -> Option<Size> {
        let longest = u64::from(like.width().max(like.height()));
        let scaled = |long_side: u32| {
            let side = |side: u32| (u64::from(side) * u64::from(long_side) / longest) as u32;
            Size::clamped(side(like.width()), side(like.height()))
        };
        // The total only grows with the side, so the side's bits can be settled from the top.
        let long_side = (0..=MAX_SIDE.ilog2()).rev().fold(0, |side, bit| {
            let tried = side | 1 << bit;
            if tried <= MAX_SIDE && self.dense_at(scaled(tried).cells()) <= budget {
                tried
            } else {
                side
            }
        });
        (long_side > 0).then(|| scaled(long_side))
    }
}

/// A table with a row for each room and a column for each direction; `None` if that overflows.
pub fn direction_table_bytes(rooms: u64, directions: u64, entry_bytes: u64) -> Option<u64> {
    rooms.checked_mul(directions)?.checked_mul(entry_bytes)
}
