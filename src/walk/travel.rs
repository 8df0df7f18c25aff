//! The cost of travelling from some cells to all others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::Walking;
use crate::grid::{Cell, CellSet, Grid, MAX_NEIGHBOURS};
use crate::storage::{Progress, ReadError};
use crate::world::Cost;

const BLOCK: u32 = 32;
/// A search gives up once it has been through so many squares: four million cells.
const MAX_BLOCKS: usize = 4096;

/// A value for each cell, held only for the squares in which one has been set.
struct SparseCells<T> {
    across: usize,
    blocks: Vec<Option<Box<[T]>>>,
    count: usize,
}

impl<T: Clone + Default> SparseCells<T> {
    fn new(Grid { size, .. }: Grid) -> Self {
        let [across, down] =
            [size.width(), size.height()].map(|side| side.div_ceil(BLOCK) as usize);
        Self { across, blocks: vec![None; across * down], count: 0 }
    }

    fn place(&self, Cell { x, y }: Cell) -> [usize; 2] {
        [
            (y / BLOCK) as usize * self.across + (x / BLOCK) as usize,
            (y % BLOCK * BLOCK + x % BLOCK) as usize,
        ]
    }

    fn get(&self, cell: Cell) -> Option<&T> {
        let [block, index] = self.place(cell);
        Some(&self.blocks.get(block)?.as_ref()?[index])
    }

    fn get_mut(&mut self, cell: Cell) -> &mut T {
        let [block, index] = self.place(cell);
        &mut self.blocks[block].get_or_insert_with(|| {
            self.count += 1;
            vec![T::default(); (BLOCK * BLOCK) as usize].into()
        })[index]
    }
}

/// The steps from one cell. Each set has a bit for each way.
#[derive(Clone, Copy, Default)]
struct Exits {
    costs: [u32; MAX_NEIGHBOURS],
    possible: u8,
    passable: u8,
}

/// How a search has come to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub cost: Cost,
    /// The index of the cell that the way there starts from.
    pub source: u32,
    /// Otherwise it is impassable, and has been reached for from beside it, as to mine or to fish.
    pub is_entered: bool,
    /// The way of the last step.
    way: Option<u8>,
}

/// What a search has found.
pub struct Reached {
    grid: Grid,
    arrivals: SparseCells<Option<Arrival>>,
    /// It gave up after four million cells.
    pub is_cut_short: bool,
}

impl Reached {
    /// `None` for a cell that it has not come to.
    pub fn at(&self, cell: Cell) -> Option<Arrival> {
        *self.arrivals.get(cell)?
    }

    /// Of these cells, the one that costs least.
    pub fn nearest(&self, cells: &CellSet) -> Option<(Cell, Cost)> {
        let pieces = cells.spans().iter().flat_map(|span| {
            let starts = (span.x.start / BLOCK * BLOCK..span.x.end).step_by(BLOCK as usize);
            let known = starts.filter(|&x| self.arrivals.get(Cell::new(x, span.y)).is_some());
            known
                .flat_map(|x| x.max(span.x.start)..span.x.end.min(x + BLOCK))
                .map(|x| Cell::new(x, span.y))
        });
        pieces.filter_map(|cell| Some((cell, self.at(cell)?.cost))).min_by_key(|(_, cost)| *cost)
    }

    /// The cheapest way to a cell, from that cell back to where it starts.
    pub fn way_back(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (grid, steps) = (self.grid, self.grid.projection.topology().steps());
        std::iter::successors(Some(cell), move |&cell| {
            grid.lattice_to_cell(
                grid.cell_to_lattice(cell) - steps[usize::from(self.at(cell)?.way?)],
            )
        })
    }
}

/// Searches of one unchanged map, which share what they learn of its steps. They pass any door.
pub struct Travel<'a> {
    walking: Walking<'a>,
    exits: SparseCells<Option<Exits>>,
}

impl<'a> Travel<'a> {
    /// With the rules and the costs of `walking`.
    pub fn new(walking: Walking<'a>) -> Self {
        Self { exits: SparseCells::new(walking.grid), walking }
    }

    fn exits(&mut self, cell: Cell) -> Result<Exits, ReadError> {
        if let Some(&Some(known)) = self.exits.get(cell) {
            return Ok(known);
        }
        let mut exits = Exits::default();
        for (way, step) in self.walking.costs_from(cell)?.into_iter().enumerate() {
            if let Some((step, cost)) = step {
                exits.costs[way] = if step.is_passable { cost.0 } else { Cost::STEP.0 };
                exits.possible |= 1 << way;
                exits.passable |= u8::from(step.is_passable) << way;
            }
        }
        Ok(*self.exits.get_mut(cell).insert(exits))
    }

    /// The cell that one way of the map's topology leads to, if that can be entered.
    pub fn step(&mut self, from: Cell, way: usize) -> Result<Option<Cell>, ReadError> {
        let grid = self.walking.grid;
        let to = grid
            .lattice_to_cell(grid.cell_to_lattice(from) + grid.projection.topology().steps()[way]);
        let is_open = self.exits(from)?.passable >> way & 1 == 1;
        Ok(to.filter(|_| is_open))
    }

    /// Shows `visit` each cell once, the cheapest first, until it breaks off.
    pub fn search(
        &mut self,
        sources: &[Cell],
        mut visit: impl FnMut(Cell, Arrival) -> ControlFlow<()>,
    ) -> Result<Reached, ReadError> {
        let (grid, mut front) = (self.walking.grid, BinaryHeap::new());
        let mut arrivals = SparseCells::<Option<Arrival>>::new(grid);
        let key =
            |cost: Cost, Cell { x, y }| Reverse(u64::from(cost.0) << 32 | u64::from(y << 16 | x));
        for (source, &cell) in (0..).zip(sources).filter(|(_, cell)| grid.size.contains(**cell)) {
            if arrivals
                .get_mut(cell)
                .replace(Arrival { cost: Cost(0), source, is_entered: true, way: None })
                .is_none()
            {
                front.push(key(Cost(0), cell));
            }
        }
        let most_blocks = arrivals.count + MAX_BLOCKS;
        while let Some(Reverse(next)) = front.pop().filter(|_| arrivals.count <= most_blocks) {
            let (cost, cell) =
                (Cost((next >> 32) as u32), Cell::new(next as u32 & 0xffff, next as u32 >> 16));
            let Some(arrival) = arrivals.get_mut(cell).filter(|own| own.cost == cost) else {
                continue;
            };
            if cell.x % BLOCK == 0 {
                Progress::check()?;
            }
            if visit(cell, arrival).is_break() {
                break;
            }
            let exits = if arrival.is_entered { self.exits(cell)? } else { continue };
            let at = grid.cell_to_lattice(cell);
            for (way, &step) in (0..).zip(grid.projection.topology().steps()) {
                let Some(to) =
                    grid.lattice_to_cell(at + step).filter(|_| exits.possible >> way & 1 == 1)
                else {
                    continue;
                };
                let (cost, known) =
                    (cost + Cost(exits.costs[usize::from(way)]), arrivals.get_mut(to));
                if known.is_none_or(|known| cost < known.cost) {
                    *known = Some(Arrival {
                        cost,
                        is_entered: exits.passable >> way & 1 == 1,
                        way: Some(way),
                        ..arrival
                    });
                    front.push(key(cost, to));
                }
            }
        }
        Ok(Reached { grid, is_cut_short: arrivals.count > most_blocks, arrivals })
    }

    /// The cells that can be moved to from one, for no more than `budget`.
    pub fn range(&mut self, from: Cell, budget: Cost) -> Result<CellSet, ReadError> {
        let mut cells = Vec::new();
        self.search(&[from], |cell, arrival| {
            if arrival.cost > budget {
                return ControlFlow::Break(());
            }
            cells.extend(arrival.is_entered.then_some(cell));
            ControlFlow::Continue(())
        })?;
        Ok(cells.into_iter().collect())
    }
}
