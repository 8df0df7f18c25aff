//! What a tool does to the cells that it covers.

use crate::edit::Draft;
use crate::grid::{CellSet, UnwrappedRect};
use crate::storage::{Paint, ReadError};
use crate::world::{Entity, PlaneId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Plane(PlaneId, Paint),
    RemoveStructures,
    RemoveUnits,
}

impl Ink {
    pub fn apply(self, draft: &mut Draft, cells: &CellSet) -> Result<(), ReadError> {
        match self {
            Self::Plane(plane, paint) => draft.map_mut().paint(plane, cells, paint)?,
            Self::RemoveStructures => remove(draft, cells, Entity::is_structure),
            Self::RemoveUnits => remove(draft, cells, |entity| !entity.is_structure()),
        }
        Ok(())
    }
}

/// Removes each of the `wanted` entities that stands on any of `cells`.
fn remove(draft: &mut Draft, cells: &CellSet, wanted: impl Fn(&Entity) -> bool) {
    let Some(bounds) = cells.bounds() else { return };
    let (catalog, map) = (draft.catalog(), draft.map());
    let (grid, reach) = (map.grid(), 2 * i64::from(catalog.largest_footprint()));
    let widened =
        |range: std::ops::Range<u32>| i64::from(range.start) - reach..i64::from(range.end) + reach;
    let near = grid.copies(&UnwrappedRect { x: widened(bounds.x), y: widened(bounds.y) });
    let touched = |entity: &Entity| {
        let anchor = grid.cell_to_lattice(entity.position.cell);
        grid.footprint(anchor, entity.footprint(catalog)).flatten().any(|cell| cells.contains(cell))
    };
    let doomed: Vec<_> = near
        .flat_map(|(seen, _)| map.entities.within(seen))
        .filter(|entity| entity.position.floor == 0 && wanted(entity) && touched(entity))
        .map(|entity| entity.id)
        .collect();
    for id in doomed {
        draft.map_mut().entities.remove(id);
    }
}
