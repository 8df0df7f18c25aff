//! The cells inside a loop drawn by hand.

use super::{CellSet, Grid, LatticePoint, Unwrapped, UnwrappedSpan};

/// The cells whose centres are inside the closed path through `points`.
pub fn enclosed(grid: Grid, points: &[LatticePoint]) -> CellSet {
    let projection = grid.projection;
    let smooth =
        |at: &LatticePoint| projection.world_to_smooth_array(projection.lattice_to_world(*at));
    let corners: Vec<_> = points.iter().map(smooth).collect();
    // The first whole number at or after a place, given where the cells' centres lie.
    let first_from = |at: f64, centre: f64| (at - centre).ceil() as i64;

    let mut crossings = Vec::new();
    for (&[x0, y0], &[x1, y1]) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        for y in first_from(y0.min(y1), 0.5)..first_from(y0.max(y1), 0.5) {
            let [centre, _] = smooth(&projection.array_to_lattice(Unwrapped { x: 0, y }).centre());
            let x = x0 + (x1 - x0) * (y as f64 + 0.5 - y0) / (y1 - y0);
            crossings.push((y, first_from(x, centre)));
        }
    }
    crossings.sort_unstable();
    let runs = crossings.as_chunks().0.iter();
    grid.cell_set(runs.map(|&[(y, start), (_, end)]| UnwrappedSpan { y, x: start..end }))
}
