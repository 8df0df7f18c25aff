//! A painted map's passable cells as a small graph, so that reach is worked out without going cell by cell.

use super::flood::joined_runs;
use crate::grid::{Cell, CellSet, Span};
use crate::storage::{Progress, ReadError};
use crate::walk::Walking;
use crate::world::{Catalog, Code, Door, Map, Placement, Sort};

/// A step from one patch to another.
pub(super) struct Crossing {
    pub from: usize,
    pub to: usize,
    pub key: Option<Code>,
    /// Where it starts.
    pub cell: Cell,
}

/// Within a patch one can walk anywhere and back. A cell beside a barrier or a cliff is a patch of its own.
pub(super) struct Patches {
    /// Row by row.
    runs: Vec<Span>,
    patch_of_run: Vec<usize>,
    pub count: usize,
    pub crossings: Vec<Crossing>,
}

impl Patches {
    pub fn of(catalog: &Catalog, map: &Map) -> Result<Self, ReadError> {
        let (grid, rules, mut walking) =
            (map.grid(), Placement { catalog, map }, Walking::new(catalog, map));
        let passable = walking.passable_in(map.size().rect())?;
        let barred: CellSet =
            map.entities.all(Sort::Barriers).flat_map(|barrier| rules.cells_of(barrier)).collect();
        let barred = barred.union(&super::cliffs::beside_cliffs(catalog, map)?);
        let (open, barred) = (passable.difference(&barred), passable.intersection(&barred));

        let rows = open
            .spans()
            .chunk_by(|a, b| a.y == b.y)
            .flat_map(|row| joined_runs(grid, &open, row[0].y));
        let mut runs =
            Vec::from_iter(rows.chain(barred.cells().map(|Cell { x, y }| Span { y, x: x..x + 1 })));
        runs.sort_by_key(|run| (run.y, run.x.start));
        let mut patches = Self {
            patch_of_run: vec![usize::MAX; runs.len()],
            runs,
            count: 0,
            crossings: Vec::new(),
        };
        let is_open = |run: &Span| !barred.contains(Cell::new(run.x.start, run.y));
        let mut probes = Vec::new();
        for first in 0..patches.runs.len() {
            if patches.patch_of_run[first] != usize::MAX {
                continue;
            }
            Progress::check()?;
            patches.patch_of_run[first] = patches.count;
            let mut front = Vec::from_iter(is_open(&patches.runs[first]).then_some(first));
            while let Some(run) = front.pop() {
                let steps = patches.runs[run]
                    .neighbours(grid.projection, grid.projection.edge_directions());
                probes.extend(steps.flat_map(|step| grid.wrap_span(step)));
                for probe in probes.drain(..) {
                    for next in patches.runs_under(&probe) {
                        if patches.patch_of_run[next] == usize::MAX && is_open(&patches.runs[next])
                        {
                            patches.patch_of_run[next] = patches.count;
                            front.push(next);
                        }
                    }
                }
            }
            patches.count += 1;
        }

        // A step across a corner is allowed only where two across edges are, so edges settle it.
        for cell in barred.cells() {
            let beside = walking.beside(cell)?;
            for step in grid.projection.topology().edges().iter().flat_map(|&way| &beside[way]) {
                let Some((from, to)) = patches.at(cell).zip(patches.at(step.to)) else { continue };
                patches.crossings.push(Crossing {
                    from,
                    to,
                    key: step.door.and_then(Door::key),
                    cell,
                });
                if !barred.contains(step.to) {
                    patches.crossings.push(Crossing {
                        from: to,
                        to: from,
                        key: None,
                        cell: step.to,
                    });
                }
            }
        }
        Ok(patches)
    }

    fn runs_under(&self, probe: &Span) -> std::ops::Range<usize> {
        self.runs.partition_point(|run| (run.y, run.x.end) <= (probe.y, probe.x.start))
            ..self.runs.partition_point(|run| (run.y, run.x.start) < (probe.y, probe.x.end))
    }

    /// `None` for a cell that is not passable.
    pub fn at(&self, Cell { x, y }: Cell) -> Option<usize> {
        self.runs_under(&Span { y, x: x..x.saturating_add(1) })
            .next()
            .map(|run| self.patch_of_run[run])
    }
}

/// For each of `count` nodes, whether `steps` lead to it from any of `starts`.
pub(super) fn reached(
    count: usize,
    steps: impl Iterator<Item = (usize, usize)>,
    starts: impl IntoIterator<Item = usize>,
) -> Vec<bool> {
    let mut steps = Vec::from_iter(steps);
    steps.sort_unstable();
    let (mut reached, mut front) = (vec![false; count], Vec::from_iter(starts));
    while let Some(node) = front.pop() {
        if !std::mem::replace(&mut reached[node], true) {
            let onward = steps[steps.partition_point(|step| step.0 < node)..].iter();
            front.extend(onward.take_while(|step| step.0 == node).map(|step| step.1));
        }
    }
    reached
}
