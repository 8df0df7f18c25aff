//! Where one can walk, and the shortest way there.

use pathfinding::directed::astar::astar;
use rustc_hash::FxHashMap;

use super::flood;
use crate::grid::{Cell, CellRect, CellSet, Grid, LATTICE_STEPS};
use crate::storage::ReadError;
use crate::world::{Catalog, Code, Map, PlaneId};

/// Passability is worked out for squares of this side as a search comes to them.
const BLOCK: u32 = 64;

/// A search gives up once it has been through this many squares: two million cells.
const MAX_BLOCKS: usize = 512;

/// A step across a corner costs a trifle more, so that of the shortest paths the straightest wins.
const STEP_COST: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    /// Both ends included.
    Path(Vec<Cell>),
    Blocked,
    TooLong,
}

/// A cell is passable if its terrain is, or if it has a road.
pub struct Walking<'a> {
    catalog: &'a Catalog,
    map: &'a Map,
    grid: Grid,
    /// A bit for each cell.
    blocks: FxHashMap<Cell, [u64; BLOCK as usize]>,
}

impl<'a> Walking<'a> {
    pub fn new(catalog: &'a Catalog, map: &'a Map) -> Self {
        Self { catalog, map, grid: map.grid(), blocks: FxHashMap::default() }
    }

    fn passable_among(&self, cells: &CellSet) -> Result<CellSet, ReadError> {
        let open =
            |code| self.catalog.terrains.by_code(Code(code)).is_none_or(|kind| kind.passable);
        let mut passable = self.map.plane(PlaneId::Terrain).matching(cells, open)?;
        for road in self.catalog.routes.iter().filter(|route| !route.water) {
            passable = passable
                .union(&self.map.plane(PlaneId::Route(road.code)).matching(cells, |has| has > 0)?);
        }
        Ok(passable)
    }

    pub fn is_passable(&mut self, cell: Cell) -> Result<bool, ReadError> {
        let corner = Cell::new(cell.x - cell.x % BLOCK, cell.y - cell.y % BLOCK);
        if !self.blocks.contains_key(&corner) {
            let cells = CellRect { x: corner.x..corner.x + BLOCK, y: corner.y..corner.y + BLOCK };
            let mut bits = [0; BLOCK as usize];
            for open in self.passable_among(&cells.into())?.cells() {
                bits[(open.y % BLOCK) as usize] |= 1 << (open.x % BLOCK);
            }
            self.blocks.insert(corner, bits);
        }
        Ok(self.blocks[&corner][(cell.y % BLOCK) as usize] >> (cell.x % BLOCK) & 1 == 1)
    }

    /// The neighbours that can be reached, in the order of [`LATTICE_STEPS`], and whether each can be
    /// entered. No step squeezes between two impassable cells that touch at a corner.
    pub(super) fn beside(&mut self, cell: Cell) -> Result<[Option<(Cell, bool)>; 8], ReadError> {
        let (at, mut around) = (self.grid.cell_to_lattice(cell), [None; 8]);
        for (found, step) in around.iter_mut().zip(LATTICE_STEPS) {
            if let Some(next) = self.grid.lattice_to_cell(at + step) {
                *found = Some((next, self.is_passable(next)?));
            }
        }
        let open = |way: usize| around[way % 8].is_some_and(|(_, open)| open);
        Ok(std::array::from_fn(|way| {
            around[way].filter(|_| way % 2 == 0 || open(way - 1) || open(way + 1))
        }))
    }

    /// Everywhere that can be walked to from a cell.
    pub fn region(&self, start: Cell) -> Result<CellSet, ReadError> {
        let row =
            |y| self.passable_among(&CellRect { x: 0..self.grid.size.width(), y: y..y + 1 }.into());
        Ok(flood(self.grid, start, usize::MAX, row)?.unwrap_or_default())
    }

    pub fn shortest(&mut self, from: Cell, to: Cell) -> Result<Way, ReadError> {
        if !self.is_passable(from)? || !self.is_passable(to)? {
            return Ok(Way::Blocked);
        }
        let (grid, mut stopped) = (self.grid, None);
        let steps = |&cell: &Cell| {
            if self.blocks.len() > MAX_BLOCKS {
                stopped.get_or_insert(Ok(Way::TooLong));
            }
            let around = match stopped {
                None => self.beside(cell).map_err(|error| stopped = Some(Err(error))).ok(),
                Some(_) => None,
            };
            let ways = around.into_iter().flatten().zip(0..);
            ways.filter_map(|(next, way)| {
                next.filter(|(_, open)| *open).map(|(next, _)| (next, STEP_COST + way % 2))
            })
        };
        let found = astar(
            &from,
            steps,
            |&cell| grid.steps_between(cell, to) * STEP_COST,
            |&cell| cell == to,
        );
        stopped.unwrap_or(Ok(found.map_or(Way::Blocked, |(path, _)| Way::Path(path))))
    }
}
