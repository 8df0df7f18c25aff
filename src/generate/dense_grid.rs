//! A small map's cells as indices, with their neighbours and their partners under a symmetry.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::NewWorldError;
use crate::grid::{Cell, Grid, Lattice, MAX_NEIGHBOURS, Motion, Topology};

const MAX_CELLS: u64 = 1 << 20;
const NONE: u32 = u32::MAX;

pub(super) struct DenseGrid {
    pub grid: Grid,
    pub topology: Topology,
    neighbours: Vec<[u32; MAX_NEIGHBOURS]>,
    /// For each motion of the symmetry, where it takes each cell.
    partners: Vec<Vec<u32>>,
}

/// The cheapest ways from some cells.
pub(super) struct SearchTree {
    /// `u32::MAX` where it has not come.
    pub costs: Vec<u32>,
    parents: Vec<u32>,
    /// The cells that are settled, the cheapest first.
    pub order: Vec<usize>,
}

impl SearchTree {
    pub fn parent(&self, cell: usize) -> Option<usize> {
        Some(self.parents[cell] as usize).filter(|_| self.parents[cell] != NONE)
    }

    /// From a cell back to where its way starts.
    pub fn way_back(&self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), |&cell| self.parent(cell))
    }
}

impl DenseGrid {
    pub fn new(grid: Grid, motions: &[Motion]) -> Result<Self, NewWorldError> {
        if grid.size.cells() > MAX_CELLS {
            return Err(NewWorldError::BeyondFairMaps);
        }
        let topology = grid.projection.topology();
        let index = |at: Lattice| {
            grid.lattice_to_cell(at).map_or(NONE, |cell| grid.size.location(cell) as u32)
        };
        let places = || grid.size.rect().cells().map(|cell| grid.cell_to_lattice(cell));
        let beside = |at| {
            std::array::from_fn(|way| {
                topology.steps().get(way).map_or(NONE, |&step| index(at + step))
            })
        };
        let partners =
            motions.iter().map(|motion| places().map(|at| index(motion.apply(at))).collect());
        Ok(Self {
            grid,
            topology,
            neighbours: places().map(beside).collect(),
            partners: partners.collect(),
        })
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.neighbours.len()
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(index as u32 % self.grid.size.width(), index as u32 / self.grid.size.width())
    }

    pub fn index(&self, cell: Cell) -> usize {
        self.grid.size.location(cell) as usize
    }

    #[inline]
    pub fn neighbour(&self, cell: usize, way: usize) -> Option<usize> {
        Some(self.neighbours[cell][way]).filter(|&other| other != NONE).map(|other| other as usize)
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        (0..MAX_NEIGHBOURS).filter_map(move |way| self.neighbour(cell, way))
    }

    pub fn is_a_corner(&self, way: usize) -> bool {
        self.topology.edges_beside(way).is_some()
    }

    /// On the ground, in a straight line.
    pub fn distance(&self, from: usize, to: usize) -> f32 {
        self.grid.distance_between(self.cell(from), self.cell(to)) as f32
    }

    /// The cells that are at most `radius` from one, with their distances.
    pub fn disc(&self, middle: usize, radius: f32) -> impl Iterator<Item = (usize, f32)> {
        let (at, reach) = (self.grid.cell_to_lattice(self.cell(middle)), (1.16 * radius) as i64);
        let steps =
            (-reach..=reach).flat_map(move |v| (-reach..=reach).map(move |u| Lattice::new(u, v)));
        steps.filter_map(move |step| {
            let distance = Some((self.topology.dot(step, step) as f32 / 2.0).sqrt())
                .filter(|&own| own <= radius)?;
            Some((self.index(self.grid.lattice_to_cell(at + step)?), distance))
        })
    }

    /// How many copies the symmetry makes of a cell. It is 1 if there is none.
    pub fn copies(&self) -> usize {
        self.partners.len() + 1
    }

    /// A cell, and then those of its partners that are on the map.
    pub fn orbit(&self, cell: usize) -> impl Iterator<Item = usize> {
        let partners =
            self.partners.iter().map(move |own| own[cell]).filter(|&other| other != NONE);
        std::iter::once(cell).chain(partners.map(|other| other as usize))
    }

    pub fn is_partnered(&self, cell: usize) -> bool {
        self.orbit(cell).count() == self.copies()
    }

    /// Sets a cell's value, and its partners'.
    pub fn set<T: Copy>(&self, values: &mut [T], cell: usize, value: T) {
        self.orbit(cell).for_each(|own| values[own] = value);
    }

    /// A value for each cell. Partners get the very same, as it is worked out only for the first of them.
    pub fn symmetric<T: Copy>(&self, mut value: impl FnMut(usize) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.neighbours.len());
        for cell in self.all() {
            let known = self.orbit(cell).find(|&other| other < cell).map(|other| values[other]);
            values.push(known.unwrap_or_else(|| value(cell)));
        }
        values
    }

    /// The mean of each cell's partners, which is as smooth as `values` and so has no seam.
    pub fn averaged(&self, values: impl Fn(usize) -> f32) -> Vec<f32> {
        self.symmetric(|cell| {
            self.orbit(cell).map(&values).sum::<f32>() / self.orbit(cell).count() as f32
        })
    }

    /// Each cell that has fewer than two neighbours like itself takes the value that most of them have.
    pub fn without_specks<T: Copy + Ord>(&self, values: &[T]) -> Vec<T> {
        self.symmetric(|cell| {
            super::terrain_picture::unless_a_speck(
                values[cell],
                self.neighbours(cell).map(|other| values[other]),
            )
        })
    }

    /// `step` is given a cell, a way and the cell that it leads to. The search ends before the first cell for
    /// which `is_done`, which is given that cell's cost too.
    pub fn search(
        &self,
        sources: impl IntoIterator<Item = usize>,
        step: impl Fn(usize, usize, usize) -> Option<u32>,
        mut is_done: impl FnMut(usize, u32) -> bool,
    ) -> SearchTree {
        let count = self.neighbours.len();
        let mut tree = SearchTree {
            costs: vec![u32::MAX; count],
            parents: vec![NONE; count],
            order: Vec::new(),
        };
        let mut front = BinaryHeap::new();
        for source in sources {
            if std::mem::take(&mut tree.costs[source]) > 0 {
                front.push(Reverse(source as u64));
            }
        }
        while let Some(Reverse(next)) = front.pop() {
            let (cost, cell) = ((next >> 32) as u32, next as u32 as usize);
            if cost > tree.costs[cell] {
                continue;
            }
            if is_done(cell, cost) {
                break;
            }
            tree.order.push(cell);
            for way in 0..self.topology.steps().len() {
                if let Some(to) = self.neighbour(cell, way).filter(|&to| tree.costs[to] > cost)
                    && let Some(total) = step(cell, way, to)
                        .map(|own| cost.saturating_add(own))
                        .filter(|&total| total < tree.costs[to])
                {
                    (tree.costs[to], tree.parents[to]) = (total, cell as u32);
                    front.push(Reverse(u64::from(total) << 32 | to as u64));
                }
            }
        }
        tree
    }

    /// How many steps each cell is from the nearest of some. `u32::MAX` if there are none.
    pub fn steps_from(&self, is_a_source: impl Fn(usize) -> bool) -> Vec<u32> {
        self.search(self.all().filter(|&cell| is_a_source(cell)), |_, _, _| Some(1), |_, _| false)
            .costs
    }
}
