//! What waits for the designer's decision: the conflicts of a merge, and sheets whose width has changed.

use super::{Problem, ProblemKind};
use crate::world::{Catalog, CellConflict, Gid, LayerId, Map, PlaneId, Tileset, World};

/// What the cells are, with both values of the first.
pub fn describe_conflict(conflict: &CellConflict, catalog: &Catalog, map: &Map) -> String {
    let Some(&(_, values)) = conflict.cells.first() else { return String::new() };
    let [ours, theirs] = values.map(|value| match (conflict.plane, &map.tiling) {
        (PlaneId::Tiles(_), Some(tiling)) => tiling.describe(Gid(value)),
        (plane, _) => catalog.scale(plane).name_of(value).map_or(value.to_string(), Into::into),
    });
    let layer = map.layer_name(LayerId::Plane(conflict.plane), catalog);
    match conflict.cells.len() {
        1 => format!("{layer}: ours is {ours}, and theirs {theirs}"),
        many => format!("{layer}, {many} cells: in the first, ours is {ours}, and theirs {theirs}"),
    }
}

/// `None` unless its tiles were painted when it had another width.
pub fn describe_resized_sheet(tileset: &Tileset) -> Option<String> {
    let (former, [columns, _]) = (tileset.former_columns?, tileset.columns_and_rows()?);
    let name = tileset.title();
    Some(format!(
        "The sheet of {name} had {former} columns and now has {columns}, so its tiles show other pictures"
    ))
}

/// Each with the index of its map.
pub(super) fn undecided(world: &World) -> Vec<(usize, Problem)> {
    let values = world.conflicts.iter().map(|conflict| {
        (
            0,
            Problem::general(
                ProblemKind::Conflict,
                format!("Conflict at {}", conflict.description),
            ),
        )
    });
    let cells = world.maps().enumerate().flat_map(|(index, map)| {
        map.conflicts.iter().filter_map(move |conflict| {
            let message =
                format!("Conflict in {}", describe_conflict(conflict, &world.catalog, map));
            Some((
                index,
                Problem::at(ProblemKind::Conflict, conflict.cells.first()?.0.into(), message),
            ))
        })
    });
    let sheets = world.tilesets().iter().filter_map(|tileset| {
        let problem = Problem::general(ProblemKind::ResizedSheet, describe_resized_sheet(tileset)?);
        Some((*world.maps_listing(tileset.id).first()?, problem))
    });
    values.chain(cells).chain(sheets).collect()
}
