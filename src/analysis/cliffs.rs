//! The cells from which a step across some edge is too steep.

use rayon::prelude::*;

use crate::grid::MAX_CORNERS;
use crate::grid::{CellRect, CellSet, CellWindow};
use crate::storage::Plane;
use crate::storage::{InPassing, Progress, ReadError};
use crate::world::{Catalog, Map, PlaneId};

/// The map is gone through in squares of this side.
const SQUARE: u32 = 256;

/// On both sides of each.
pub(super) fn beside_cliffs(catalog: &Catalog, map: &Map) -> Result<CellSet, ReadError> {
    if !map.has_relief() {
        return Ok(CellSet::default());
    }
    let (progress, topology) = (Progress::current(), map.projection.topology());
    let in_square = |square: CellRect| {
        progress.run(Progress::check)?;
        let window = CellWindow::new(map.grid(), square.unwrapped(), [1, 1]);
        let heights =
            map.plane(PlaneId::Height).sample::<InPassing>(&window.columns, &window.rows, 1)?;
        let (mut elevations, mut found) =
            (map.elevations_by(catalog, Plane::reader_in_passing), Vec::new());
        // A square has edges to spare, which lead to itself.
        let steps: [_; MAX_CORNERS] = std::array::from_fn(|edge| {
            topology.edges().get(edge).map_or(Default::default(), |&way| topology.steps()[way])
        });
        let mut suspects = Vec::new();
        window.for_each(&window.inner(), steps, |own, beside| {
            let is_steep = |&other: &usize| {
                heights[own.index].abs_diff(heights[other]) > map.relief.max_climb.into()
            };
            suspects.extend(beside.into_iter().filter(is_steep).map(|other| [own.index, other]));
        });
        let cell_at = |index: usize| {
            map.grid().cell(window.at(index % window.width(), index / window.width()))
        };
        for (own, other) in
            suspects.into_iter().filter_map(|[own, other]| cell_at(own).zip(cell_at(other)))
        {
            if !map.relief.can_climb(elevations.get(own)?, elevations.get(other)?) {
                found.push(own);
            }
        }
        Ok(CellSet::from_iter(found))
    };
    let found = Vec::from_iter(map.size().rect().squares(SQUARE)).into_par_iter().map(in_square);
    let found = found.collect::<Result<Vec<_>, ReadError>>()?;
    Ok(found.iter().flat_map(CellSet::spans).cloned().collect())
}
