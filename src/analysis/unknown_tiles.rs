//! Tiles that no tileset has.

use super::{Problem, ProblemKind};
use crate::grid::CellSet;
use crate::storage::ReadError;
use crate::world::{Gid, Map, PlaneId, Sort};

/// One problem for each layer that has any, and one for each object. With `sound`, an older version of
/// the map that had none, it reads only what has changed.
pub(super) fn unknown_tiles(map: &Map, sound: Option<&Map>) -> Result<Vec<Problem>, ReadError> {
    let Some(tiling) = &map.tiling else { return Ok(Vec::new()) };
    let sound =
        sound.filter(|old| old.tiling.as_ref().is_some_and(|own| own.tilesets == tiling.tilesets));
    // Most maps have sheets that follow each other, so that one comparison settles nearly every cell.
    let sheets = tiling.tilesets.iter().take_while(|set| set.tileset.columns_and_rows().is_some());
    let known = sheets.fold(1, |end, set| {
        let [columns, rows] = set.tileset.columns_and_rows().unwrap_or_default();
        if set.first == end { end.saturating_add(columns.saturating_mul(rows)) } else { end }
    });
    let is_unknown = |gid: Gid| gid.number() >= known && !tiling.has_tile(gid);

    let mut found = Vec::new();
    for (code, layer) in map.tile_layers() {
        let plane = map.plane(PlaneId::Tiles(code));
        let suspects = sound.map_or_else(
            || map.all_cells(),
            |old| CellSet::from_iter(plane.changes_since(old.plane(PlaneId::Tiles(code)))),
        );
        if suspects.is_empty() || plane.statistics().max < known {
            continue;
        }
        let cells = plane.matching(&suspects, |gid| is_unknown(Gid(gid)))?;
        if let Some(first) = cells.cells().next() {
            let number = Gid(plane.get(first)?).number();
            let more = if cells.len() > 1 {
                format!(", and {} more,", cells.len() - 1)
            } else {
                String::new()
            };
            let message =
                format!("Tile {number} of the layer {}{more} is in no tileset", layer.name);
            found.push(Problem::at(ProblemKind::UnknownTile, first.into(), message));
        }
    }
    let objects: Vec<_> = match sound {
        Some(old) => map.entities.not_in(&old.entities).collect(),
        None => map.entities.all(Sort::Objects).collect(),
    };
    found.extend(objects.into_iter().filter_map(|entity| {
        let gid = entity.object()?.data.tile().filter(|&gid| is_unknown(gid))?;
        let message = format!("Tile {} of an object is in no tileset", gid.number());
        Some(Problem::at(ProblemKind::UnknownTile, entity.position, message))
    }));
    Ok(found)
}
