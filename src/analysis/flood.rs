//! The cells that are joined to one cell by edges.

use rustc_hash::FxHashMap;

use crate::grid::{Cell, CellSet, Direction, Grid, Span};
use crate::storage::{Meter, ReadError};

/// Spreads run by run, across wrap seams, through the cells that `open_row` gives for each row.
/// Returns `None` rather than go through more than `max_rows` rows.
pub fn flood(
    grid: Grid,
    start: Cell,
    max_rows: usize,
    open_row: impl Fn(u32) -> Result<CellSet, ReadError>,
) -> Result<Option<CellSet>, ReadError> {
    let mut open = FxHashMap::<u32, CellSet>::default();
    // A run is taken out of its row when it is reached, so none is visited twice.
    let mut unreached = FxHashMap::<u32, Vec<Span>>::default();
    let mut probes = vec![Span { y: start.y, x: start.x..start.x + 1 }];
    let (mut region, meter) = (Vec::new(), Meter::start(grid.size.cells()));
    while let Some(probe) = probes.pop() {
        if !unreached.contains_key(&probe.y) {
            if unreached.len() >= max_rows {
                return Ok(None);
            }
            meter.advance(grid.size.width().into())?;
            let mut near = CellSet::default();
            for y in (-1..=1).filter_map(|dy| grid.wrap_y(i64::from(probe.y) + dy)) {
                let row = open.remove(&y).map_or_else(|| open_row(y), Ok)?;
                near = near.union(&row);
                open.insert(y, row);
            }
            unreached.insert(probe.y, joined_runs(grid, &near, probe.y));
        }
        let row = unreached.entry(probe.y).or_default();
        let touched = row.partition_point(|run| run.x.end <= probe.x.start)
            ..row.partition_point(|run| run.x.start < probe.x.end);
        for run in row.drain(touched) {
            let beside = run.neighbours(grid.projection, grid.projection.edge_directions());
            probes.extend(beside.flat_map(|beside| grid.wrap_span(beside)));
            region.push(run);
        }
    }
    Ok(Some(region.into_iter().collect()))
}

/// The runs of row `y` that each hang together. Cells side by side on a layered map touch only at a
/// corner, and are joined only if a cell above or below lies between them.
pub(super) fn joined_runs(grid: Grid, open: &CellSet, y: u32) -> Vec<Span> {
    let runs = open.rows(y..y + 1);
    if grid.projection.period()[1] == 1 || grid.projection.hexagon().is_some() {
        return runs.into();
    }
    let mut joined = Vec::new();
    for run in runs {
        let [above, below] = [Direction::NE, Direction::SE].map(|way| {
            open.exposed(grid, run, way).into_iter().map(|x| Span { y, x }).collect::<CellSet>()
        });
        let mut start = run.x.start;
        for end in above.intersection(&below).cells().map(|cell| cell.x + 1).chain([run.x.end]) {
            joined.push(Span { y, x: std::mem::replace(&mut start, end)..end });
        }
    }
    joined.retain(|run| !run.x.is_empty());
    joined
}
