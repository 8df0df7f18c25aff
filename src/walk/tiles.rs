//! What tiles and collision layers do to walking.

use rustc_hash::FxHashMap;

use crate::grid::{Cell, CellRect, CellSet, UnwrappedRect};
use crate::storage::ReadError;
use crate::world::{Catalog, Gid, LayerId, Map, Property, Sort, Tile};

/// No tile costs more steps than this.
const MAX_COST: f64 = 1000.0;

/// By the number of each tile of a map that has such a property.
fn tiles_with<'a>(
    name: &'a str,
    catalog: &'a Catalog,
    map: &'a Map,
) -> impl Iterator<Item = (u32, &'a Property)> {
    let tilesets = map.tiling.iter().flat_map(|tiling| &tiling.tilesets);
    tilesets.flat_map(move |set| {
        set.tileset.tiles.iter().filter_map(move |(number, tile)| {
            Some((set.first.saturating_add(*number), catalog.types.property_of_tile(tile, name)?))
        })
    })
}

/// The cells of `area` that have a solid tile, or anything of a collision layer.
pub(super) fn blocked_in(
    area: &CellRect,
    catalog: &Catalog,
    map: &Map,
) -> Result<CellSet, ReadError> {
    let solid = FxHashMap::from_iter(
        tiles_with(Tile::SOLID, catalog, map).filter(|(_, value)| **value == Property::Flag(true)),
    );
    let mut blocked = CellSet::default();
    if solid.is_empty() && map.layers.iter().all(|layer| !layer.is_collision) {
        return Ok(blocked);
    }
    let (cells, is_solid) = (area.clone().into(), |gid: Gid| solid.contains_key(&gid.number()));
    for layer in map.layers.iter() {
        let LayerId::Plane(plane) = layer.id else { continue };
        if layer.is_collision {
            blocked = blocked.union(&map.plane(plane).matching(&cells, |value| value != 0)?);
        } else if layer.id.is_tiles() && !solid.is_empty() {
            blocked = blocked.union(&map.plane(plane).matching(&cells, |gid| is_solid(Gid(gid)))?);
        }
    }
    let Some(tiling) = map.tiling.as_ref().filter(|_| map.entities.count(Sort::Objects) > 0) else {
        return Ok(blocked);
    };
    let [width, height] = tiling.cell_pixels(tiling.made_for);
    let reach = (2.0 * tiling.object_reach / width.min(height)) as i64 + 1;
    let widened = |range: &std::ops::Range<u32>, side: u32| {
        let reach = reach.min(side.into());
        i64::from(range.start) - reach..i64::from(range.end) + reach
    };
    let near = UnwrappedRect {
        x: widened(&area.x, map.size().width()),
        y: widened(&area.y, map.size().height()),
    };
    let objects = map.grid().copies(&near).flat_map(|(seen, _)| map.entities.within(seen));
    let blocking = objects.filter_map(|entity| tiling.instance(entity)).filter(|instance| {
        instance.gid().is_some_and(is_solid)
            || map.layers.find(LayerId::of(instance.entity)).is_some_and(|layer| layer.is_collision)
    });
    Ok(blocked.union(
        &blocking.flat_map(|instance| instance.cells(map.grid()).spans().to_vec()).collect(),
    ))
}

/// How many steps it takes to enter each tile that has a cost.
pub(super) struct TileCosts(FxHashMap<u32, f64>);

impl TileCosts {
    pub fn of(catalog: &Catalog, map: &Map) -> Self {
        let costs = tiles_with(Tile::COST, catalog, map)
            .filter_map(|(number, cost)| Some((number, cost.as_number()?.clamp(1.0, MAX_COST))));
        Self(costs.collect())
    }

    /// That of the topmost tile which has one, so a bridge with a cost of 1 spares a swamp.
    pub fn at(&self, map: &Map, cell: Cell) -> Result<f64, ReadError> {
        if !self.0.is_empty() {
            for plane in map.tile_planes().rev() {
                if let Some(&cost) = self.0.get(&Gid(map.plane(plane).get(cell)?).number()) {
                    return Ok(cost);
                }
            }
        }
        Ok(1.0)
    }
}
