//! Pulling the ground round a change along with it, until no two cells that touch differ by more than a level.

use rustc_hash::FxHashMap;

use crate::grid::{Cell, CellSet, Grid};
use crate::storage::{Plane, Progress, ReadError};
use crate::world::MAX_HEIGHT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pull {
    Up,
    Down,
}

impl Pull {
    /// Turns heights upside down for a pull downward, and back again.
    fn oriented(self, height: u32) -> u32 {
        match self {
            Self::Up => height.min(MAX_HEIGHT.into()),
            Self::Down => u32::from(MAX_HEIGHT).saturating_sub(height),
        }
    }
}

/// Spreads from `starts`, but not out of `within` unless that is empty. Returns the cells that have moved.
pub(super) fn pull_neighbours(
    heights: &mut Plane,
    grid: Grid,
    starts: &CellSet,
    pull: Pull,
    within: &CellSet,
) -> Result<CellSet, ReadError> {
    let before = heights.clone();
    let (mut reader, mut pulled) = (before.reader(), FxHashMap::<Cell, u32>::default());
    let mut by_level = vec![Vec::new(); usize::from(MAX_HEIGHT) + 1];
    // Most starts pull nothing, so only those that do are listed.
    for span in starts.spans() {
        Progress::check()?;
        for cell in span.x.clone().map(|x| Cell::new(x, span.y)) {
            let level = pull.oriented(reader.get(cell)?);
            for beside in grid.touching(cell) {
                if pull.oriented(reader.get(beside)?) + 1 < level {
                    by_level[level as usize].push(cell);
                    break;
                }
            }
        }
    }
    // From the highest, so that each cell is pulled once.
    for level in (2..by_level.len()).rev() {
        Progress::check()?;
        let least = level as u32 - 1;
        for beside in
            std::mem::take(&mut by_level[level]).into_iter().flat_map(|cell| grid.touching(cell))
        {
            if !pulled.contains_key(&beside)
                && pull.oriented(reader.get(beside)?) < least
                && (within.is_empty() || within.contains(beside))
            {
                pulled.insert(beside, least);
                by_level[level - 1].push(beside);
            }
        }
    }
    let cells = CellSet::from_iter(pulled.keys().copied());
    heights.paint_from(&cells, &before, |_, cell, _| Ok(pull.oriented(pulled[&cell])))?;
    Ok(cells)
}
