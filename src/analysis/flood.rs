//! The cells that are joined to one cell by edges and hold the same values.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, CellSet, Grid, Span};
use crate::storage::{Plane, ReadError};

/// The region round `start` in which every one of `planes` has the value that it has there.
///
/// Works run by run, across wrap seams. Returns `None` rather than read more than `max_rows` rows.
pub fn flood(
    grid: Grid,
    planes: &[&Plane],
    start: Cell,
    max_rows: usize,
) -> Result<Option<CellSet>, ReadError> {
    let values = planes.iter().map(|plane| plane.get(start)).collect::<Result<Vec<_>, _>>()?;
    let matching_runs = |y| {
        let mut row: CellSet = [Span { y, x: 0..grid.size.width() }].into_iter().collect();
        for (plane, &value) in planes.iter().zip(&values) {
            let runs = plane.runs(y, |held| held == value)?;
            row = row.intersection(&runs.into_iter().map(|x| Span { y, x }).collect());
        }
        Ok::<_, ReadError>(row.spans().to_vec())
    };

    // A run is taken out of its row when it is reached, so none is visited twice.
    let mut unreached = FxHashMap::<u32, Vec<Span>>::default();
    let mut probes = vec![Span { y: start.y, x: start.x..start.x + 1 }];
    let mut region = Vec::new();
    while let Some(probe) = probes.pop() {
        let rows_read = unreached.len();
        let row = match unreached.entry(probe.y) {
            Entry::Occupied(row) => row.into_mut(),
            Entry::Vacant(_) if rows_read >= max_rows => return Ok(None),
            Entry::Vacant(row) => row.insert(matching_runs(probe.y)?),
        };
        let touched = row.partition_point(|run| run.x.end <= probe.x.start)
            ..row.partition_point(|run| run.x.start < probe.x.end);
        for run in row.drain(touched) {
            for direction in grid.projection.edge_directions() {
                probes.extend(grid.wrap_span(run.stepped(grid.projection, direction)));
            }
            region.push(run);
        }
    }
    Ok(Some(region.into_iter().collect()))
}
