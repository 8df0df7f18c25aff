//! Finding a tile, and putting another in its place.

use super::{Draft, EditError};
use crate::grid::CellSet;
use crate::storage::ReadError;
use crate::world::{EntityId, Gid, LayerId, Map, PlaneId, Refusal, Shape, Sort, World};

/// Where a tile is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchScope {
    Selection,
    Layer(LayerId),
    Map,
    World,
}

/// Where one map has a tile, with any flips.
pub struct TileUses {
    pub map: usize,
    pub cells: Vec<(PlaneId, CellSet)>,
    pub objects: Vec<EntityId>,
}

impl TileUses {
    pub fn count(&self) -> u64 {
        self.cells.iter().map(|(_, cells)| cells.len()).sum::<u64>() + self.objects.len() as u64
    }
}

/// The number that a tile of the map `from` has on another, if that lists its tileset.
fn as_numbered_on(map: &Map, from: &Map, gid: Gid) -> Option<Gid> {
    let (own, other) = (from.tiling.as_ref()?, map.tiling.as_ref()?);
    let (set, number) = own.find_tile(gid)?;
    Some(gid.renumbered(
        other.tilesets[other.position_of(own.tilesets[set].tileset.id)?].first + number,
    ))
}

/// `gid` is numbered as on the map with the index `home`.
pub fn find_tile(
    world: &World,
    home: usize,
    selection: &CellSet,
    gid: Gid,
    scope: SearchScope,
) -> Result<Vec<TileUses>, ReadError> {
    let mut found = Vec::new();
    for (index, map) in
        world.maps().enumerate().filter(|(index, _)| *index == home || scope == SearchScope::World)
    {
        let Some(wanted) = as_numbered_on(map, world.map(home), gid).map(Gid::number) else {
            continue;
        };
        let area =
            if scope == SearchScope::Selection { selection.clone() } else { map.all_cells() };
        let is_searched = |layer| !matches!(scope, SearchScope::Layer(only) if only != layer);
        let planes = map.tile_planes().filter(|&plane| is_searched(LayerId::Plane(plane)));
        let cells = planes.map(|plane| {
            Ok((plane, map.plane(plane).matching(&area, |held| Gid(held).number() == wanted)?))
        });
        let objects = map.entities.all(Sort::Objects).filter(|entity| {
            let tile = entity.object().and_then(|object| object.data.tile());
            tile.is_some_and(|tile| tile.number() == wanted)
                && is_searched(LayerId::of(entity))
                && area.contains(entity.position.cell)
        });
        found.push(TileUses {
            map: index,
            cells: cells.collect::<Result<_, ReadError>>()?,
            objects: objects.map(|entity| entity.id).collect(),
        });
    }
    Ok(found)
}

impl Draft {
    /// Each cell and object keeps its flips. Returns how many there were. Fails if any is on a locked layer.
    pub fn replace_tile(
        &mut self,
        [old, new]: [Gid; 2],
        scope: SearchScope,
    ) -> Result<u64, EditError> {
        let home = self.map().clone();
        let found = find_tile(&self.world, self.focus.map, &self.selection, old, scope)?;
        for uses in found.iter().filter(|uses| uses.count() > 0) {
            let (map, catalog) = (self.world.map(uses.map), self.catalog());
            let planes = uses
                .cells
                .iter()
                .filter(|(_, cells)| !cells.is_empty())
                .map(|(plane, _)| LayerId::Plane(*plane));
            let mut layers = planes
                .chain(uses.objects.iter().filter_map(|&id| map.entities.get(id)).map(LayerId::of));
            if let Some(locked) = layers.find(|&layer| map.layer(layer).locked) {
                return Err(Refusal::Locked(map.layer_name(locked, catalog).into()).into());
            }
            let map = self.world.map_mut(uses.map);
            if as_numbered_on(map, &home, new).is_none()
                && let Some(tiling) = &home.tiling
                && let Some((set, _)) = tiling.find_tile(new)
            {
                map.list_tileset(tiling.tilesets[set].tileset.clone())??;
            }
            let Some(number) = as_numbered_on(map, &home, new).map(Gid::number) else { continue };
            for (id, cells) in &uses.cells {
                let before = map.plane(*id).clone();
                map.plane_mut(*id)
                    .paint_from(cells, &before, |_, _, held| Ok(Gid(held).renumbered(number).0))?;
            }
            for &id in &uses.objects {
                map.entities.update(id, |entity| {
                    if let Some(Shape::Tile(gid)) =
                        entity.object_mut().and_then(|own| own.data.shape.as_mut())
                    {
                        *gid = gid.renumbered(number);
                    }
                });
            }
        }
        Ok(found.iter().map(TileUses::count).sum())
    }
}
