//! The narrow places on a way between two players that there is no short way round.

use rustc_hash::FxHashSet;

use crate::grid::{Cell, Grid};
use crate::storage::ReadError;
use crate::walk::Travel;

/// A wider gap, in cells, is no chokepoint.
const MAX_WIDTH: u64 = 4;
/// To hold a gap is to hold the cells within so many steps of it.
const HELD: u64 = 3;
/// A way round that takes more steps than this is a long one.
const DETOUR: usize = 24;

fn is_narrow(travel: &mut Travel, grid: Grid, cell: Cell) -> Result<bool, ReadError> {
    let topology = grid.projection.topology();
    for axis in 0..topology.steps().len() / 2 {
        let mut width = 1;
        for way in [axis, topology.opposite(axis)] {
            let mut at = cell;
            while width <= MAX_WIDTH
                && let Some(next) = travel.step(at, way)?
            {
                (at, width) = (next, width + 1);
            }
        }
        if width <= MAX_WIDTH {
            return Ok(true);
        }
    }
    Ok(false)
}

fn has_a_way_round(
    travel: &mut Travel,
    grid: Grid,
    held: Cell,
    [from, to]: [Cell; 2],
) -> Result<bool, ReadError> {
    let (mut seen, mut front) = (FxHashSet::from_iter([from]), vec![from]);
    for _ in 0..DETOUR {
        for cell in std::mem::take(&mut front) {
            for way in 0..grid.projection.topology().steps().len() {
                let next =
                    travel.step(cell, way)?.filter(|&next| grid.steps_between(held, next) >= HELD);
                front.extend(next.filter(|&next| seen.insert(next)));
            }
        }
        if seen.contains(&to) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Adds the middle of each narrow stretch of `path`, unless one that is `known` is near it.
pub(super) fn add_chokepoints(
    travel: &mut Travel,
    grid: Grid,
    path: &[Cell],
    known: &mut Vec<Cell>,
) -> Result<(), ReadError> {
    let mut narrow = Vec::new();
    for (index, &cell) in path.iter().enumerate() {
        let is_clear = |other: &&Cell| grid.steps_between(cell, **other) >= HELD;
        if let Some((&before, &after)) =
            path[..index].iter().rfind(is_clear).zip(path[index..].iter().find(is_clear))
            && is_narrow(travel, grid, cell)?
            && !has_a_way_round(travel, grid, cell, [before, after])?
        {
            narrow.push(index);
        }
    }
    for stretch in narrow.chunk_by(|a, b| b - a <= HELD as usize) {
        let is_marked = |&index: &usize| {
            known.iter().any(|&other| grid.steps_between(path[index], other) <= HELD)
        };
        if !stretch.iter().any(is_marked) {
            known.push(path[stretch[stretch.len() / 2]]);
        }
    }
    Ok(())
}
