//! The cells inside a loop drawn by hand.

use super::{CellSet, Grid, LatticePoint, Unwrapped, UnwrappedSpan};

/// The cells whose centres are inside the closed path through `points`.
pub fn enclosed(grid: Grid, points: &[LatticePoint]) -> CellSet {
    let projection = grid.projection;
    if projection.is_by_columns() {
        // The even cells of a row lie on one line, and the odd cells on another.
        let [even, odd] = [0, 1].map(|column| runs_inside(grid, points, column));
        let cells_of = |runs: CellSet, parity| {
            CellSet::from_iter(runs.cells().filter(|cell| cell.x % 2 == parity))
        };
        let lone = cells_of(even.difference(&odd), 0).union(&cells_of(odd.difference(&even), 1));
        return even.intersection(&odd).union(&lone);
    }
    runs_inside(grid, points, 0)
}

/// As if every cell's centre were as far down as that of its row's cell in `column`.
fn runs_inside(grid: Grid, points: &[LatticePoint], column: i64) -> CellSet {
    let projection = grid.projection;
    let smooth =
        |at: &LatticePoint| projection.world_to_smooth_array(projection.lattice_to_world(*at));
    let corners: Vec<_> = points.iter().map(smooth).collect();
    // The first whole number at or after a place, given where the cells' centres lie.
    let first_from = |at: f64, centre: f64| (at - centre).ceil() as i64;

    let [_, middle] = smooth(&projection.array_to_lattice(Unwrapped { x: column, y: 0 }).centre());
    let mut crossings = Vec::new();
    for (&[x0, y0], &[x1, y1]) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        for y in first_from(y0.min(y1), middle)..first_from(y0.max(y1), middle) {
            let [centre, _] = smooth(&projection.array_to_lattice(Unwrapped { x: 0, y }).centre());
            let x = x0 + (x1 - x0) * (y as f64 + middle - y0) / (y1 - y0);
            crossings.push((y, first_from(x, centre)));
        }
    }
    crossings.sort_unstable();
    let runs = crossings.as_chunks().0.iter();
    grid.cell_set(runs.map(|&[(y, start), (_, end)]| UnwrappedSpan { y, x: start..end }))
}
