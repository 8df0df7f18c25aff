//! Turns the layers that [`super::baked`] wrote back into terrain, values and entities. Whatever has been
//! changed in Tiled so that it cannot be turned back stays as tiles or objects, with a note.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::baked::{MARK, PREFIX, Purpose, anchor, checksum};
use super::flattened;
use crate::format::error::At;
use crate::format::records::{EntityRecords, MapSettings, add_entities, plane_with_key};
use crate::format::{Cause, VERSION, records, starter_catalog};
use crate::grid::{Cell, CellRect};
use crate::storage::{Paint, Plane};
use crate::world::{
    Catalog, Code, Element, Entity, GameMemory, Gid, IdSource, LayerSort, LayoutChoice, Map,
    Object, PlaneId, Scale, Sort, TileLayer, Tiling, World,
};

/// Those of the records of entities. Any other property was added in Tiled.
const KEYS: [&str; 24] = [
    "id",
    "kind",
    "x",
    "y",
    "floor",
    "owner",
    "name",
    "properties",
    "order",
    "count",
    "morale",
    "training",
    "experience",
    "fatigue",
    "height",
    "to",
    "key",
    "slope",
    "description",
    "lighting",
    "outside",
    "exits",
    "containers",
    "interior",
];

fn purpose(element: &Element) -> Option<Purpose> {
    element.property(MARK)?.parse().ok()
}

pub fn world_of(mut imported: Map) -> Result<World, Cause> {
    let place = "the map's tilewright properties";
    let mut record = flattened::read(&imported.tiling_mut().head, PREFIX).at(place)?;
    let Some(version) = record.shift_remove("version") else {
        let catalog = starter_catalog();
        let game = GameMemory { layout: LayoutChoice::Fitted, ..GameMemory::classic(&catalog) };
        return Ok(World::new(catalog, game, imported));
    };
    if let Some(newer) = version.as_u64().filter(|&version| version > VERSION.into()) {
        return Err(Cause::Newer(newer));
    }
    let [catalog, game] =
        ["catalog", "game_memory"].map(|key| record.shift_remove(key).unwrap_or_default());
    let (size, stagger) =
        (imported.size(), imported.projection.stagger().map(|stagger| stagger.to_string()));
    record.extend(
        [
            ("width", json!(size.width())),
            ("height", json!(size.height())),
            ("projection", json!(imported.projection.to_string())),
            ("stagger", json!(stagger)),
        ]
        .map(|(key, value)| (key.into(), value)),
    );
    let settings: MapSettings = serde_json::from_value(record.into()).at(place)?;
    records::world_of(
        serde_json::from_value(catalog).at(place)?,
        serde_json::from_value(game).at(place)?,
        vec![settings],
        |settings, catalog| {
            restore(settings.into_blank_map(catalog, imported.chunk_edge())?, &imported, catalog)
        },
    )
}

fn restore(mut map: Map, imported: &Map, catalog: &Catalog) -> Result<Map, Cause> {
    let Some(tiling) = imported.tiling.as_deref() else { return Ok(map) };
    let (mut kept, mut entities) = (tiling.clone(), entities(imported, tiling, (catalog, &map)));
    let objects =
        FxHashSet::from_iter(entities.iter().filter_map(|entity| Some(entity.object()?.layer)));
    kept.layers.clear();
    let of_values = restore_values(&mut map, imported, tiling, catalog)?;
    for layer in &tiling.layers {
        let tiles = imported.plane(PlaneId::Tiles(layer.id));
        let is_restored = match (purpose(&layer.element), layer.sort) {
            _ if of_values.contains(&layer.id) => true,
            (Some(Purpose::Picture), LayerSort::Tiles) => {
                let local = |gid| {
                    tiling
                        .find_tile(Gid(gid))
                        .map_or(0, |(_, local)| Gid(gid).renumbered(local).0.min(u32::MAX - 1))
                };
                layer.element.property("checksum") == Some(&checksum(tiles, local)?)
            }
            (Some(_), LayerSort::Objects) => !objects.contains(&layer.id),
            _ => false,
        };
        if !is_restored {
            let mut layer = layer.clone();
            if purpose(&layer.element).is_some() {
                kept.notes.push(format!("The layer {:?} was changed in Tiled in a way that has no meaning here, so it is kept as it is", layer.name()));
                layer.element.set_property(MARK, None);
            }
            if layer.sort == LayerSort::Tiles {
                map.set_plane(PlaneId::Tiles(layer.id), tiles.clone());
            }
            kept.layers.push(layer);
        }
    }

    let mut used = FxHashSet::from_iter(
        entities.iter().filter_map(|entity| entity.object()?.element.number("gid")),
    );
    for layer in kept.layers_of(LayerSort::Tiles) {
        used.extend(map.plane(PlaneId::Tiles(layer.id)).tally(&map.all_cells())?.into_keys());
    }
    let used = FxHashSet::from_iter(
        used.into_iter()
            .filter_map(|gid| Some(tiling.tilesets[tiling.find_tile(Gid(gid))?.0].first)),
    );
    kept.tilesets.retain(|set| purpose(&set.element).is_none() || used.contains(&set.first));
    kept.tilesets
        .iter_mut()
        .for_each(|set| Arc::make_mut(&mut set.element).set_property(MARK, None));
    kept.head.drop_properties(|property| {
        property.get("name").is_some_and(|name| name.starts_with(PREFIX))
    });
    let is_empty = kept.layers.is_empty()
        && kept.tilesets.is_empty()
        && kept.notes.is_empty()
        && kept.head.properties().next().is_none();
    map.tiling = (!is_empty).then(|| kept.into());

    // A copy made in Tiled has its original's id.
    let (mut seen, mut ids) = (FxHashSet::default(), IdSource::seeded(1));
    for entity in &mut entities {
        while !seen.insert(entity.id) {
            entity.id = ids.next_id();
        }
    }
    add_entities(&mut map, entities).map(|()| map)
}

/// Returns the layers of which every tile has become a value.
fn restore_values(
    map: &mut Map,
    imported: &Map,
    tiling: &Tiling,
    catalog: &Catalog,
) -> Result<FxHashSet<Code>, Cause> {
    let mut restored = Vec::new();
    for layer in tiling
        .layers_of(LayerSort::Tiles)
        .filter(|layer| matches!(purpose(&layer.element), Some(Purpose::Terrain | Purpose::Values)))
    {
        let plane =
            add_values(map, layer, imported.plane(PlaneId::Tiles(layer.id)), tiling, catalog)?;
        restored.extend(plane.map(|plane| (layer.id, plane)));
    }
    // A layer has one byte of each value, so only now can it be told whether the catalog allows them.
    for plane in catalog.planes() {
        let scale = catalog.scale(plane);
        if !map.plane(plane).is_blank() && scale != Scale::Amount {
            let meaningless =
                map.plane(plane).matching(&map.all_cells(), |value| !scale.allows(value))?;
            restored.retain(|&(_, own)| own != plane || meaningless.is_empty());
            map.paint(plane, &meaningless, Paint::Set(0))?;
        }
    }
    Ok(restored.into_iter().map(|(layer, _)| layer).collect())
}

/// Returns the plane, unless some tile stands for no value. Those that do are taken all the same.
fn add_values(
    map: &mut Map,
    layer: &TileLayer,
    tiles: &Plane,
    tiling: &Tiling,
    catalog: &Catalog,
) -> Result<Option<PlaneId>, Cause> {
    let record = Value::from(flattened::read(&layer.element, "").unwrap_or_default());
    let (Some(plane), shift) = (
        plane_with_key(record["plane"].as_str().unwrap_or("terrain"), catalog)
            .ok()
            .filter(|plane| !matches!(plane, PlaneId::Tiles(_))),
        record["shift"].as_u64().unwrap_or(0).min(24),
    ) else {
        return Ok(None);
    };
    let value = |gid: u32| {
        let (set, local) = tiling.find_tile(Gid(gid))?;
        let set = &tiling.tilesets[set].element;
        if plane == PlaneId::Terrain {
            let tile = set.all("tile").find(|tile| tile.number("id") == Some(local))?;
            Some(catalog.terrains.by_name(tile.property("terrain")?)?.code.0)
        } else {
            (purpose(set) == Some(Purpose::Values) && local < 256).then_some(local << shift)
        }
    };
    let used = tiles.tally(&map.all_cells())?.into_keys().filter(|&gid| gid != 0);
    let values = FxHashMap::from_iter(used.map(|gid| (gid, value(gid))));
    let (before, of) =
        (map.plane(plane).clone(), |gid| values.get(&gid).copied().flatten().unwrap_or(0));
    let uniform =
        |cells: &CellRect| Some(before.uniform_over(cells)? | of(tiles.uniform_over(cells)?));
    let summed = Plane::build(map.size(), map.chunk_edge(), uniform, |cells| {
        Ok(before
            .values_in(cells)?
            .into_iter()
            .zip(tiles.values_in(cells)?)
            .map(|(old, gid)| old | of(gid))
            .collect())
    })?;
    map.set_plane(plane, summed);
    Ok(values.values().all(Option::is_some).then_some(plane))
}

/// Ours, and the objects that stand for none.
fn entities(imported: &Map, tiling: &Tiling, (catalog, map): (&Catalog, &Map)) -> Vec<Entity> {
    let purposes = FxHashMap::from_iter(
        tiling.layers.iter().filter_map(|layer| Some((layer.id, purpose(&layer.element)?))),
    );
    let mut objects = Vec::from_iter(
        imported.entities.all(Sort::Objects).filter_map(|entity| Some((entity, entity.object()?))),
    );
    objects.sort_by_key(|(_, object)| (object.element.number::<u32>("id"), object.order));
    let restored =
        objects.into_iter().filter_map(|(standing, object)| match purposes.get(&object.layer) {
            Some(Purpose::Picture) if object.order == 0 => None,
            Some(Purpose::Entities) => {
                let own = entity(standing, object, tiling, (catalog, map));
                Some(
                    own.filter(|own| map.has_layer(crate::world::LayerId::of(own)))
                        .unwrap_or_else(|| standing.clone()),
                )
            }
            _ => Some(standing.clone()),
        });
    restored.collect()
}

fn entity(
    standing: &Entity,
    object: &Object,
    tiling: &Tiling,
    (catalog, map): (&Catalog, &Map),
) -> Option<Entity> {
    let (mut record, mut added) = (json!({}), Vec::new());
    for (key, value) in flattened::read(&object.element, "").ok()? {
        if KEYS.contains(&key.as_str()) { record[key] = value } else { added.push((key, value)) }
    }
    if !standing.name.is_empty() {
        record["name"] = standing.name.as_str().into();
    }
    if !added.is_empty() {
        record
            .as_object_mut()?
            .entry("properties")
            .or_insert(json!({}))
            .as_object_mut()?
            .extend(added);
    }
    let list = format!("{}s", object.element.get("type")?);
    let entity = serde_json::from_value::<EntityRecords>(json!({ list: [record] }))
        .ok()?
        .into_model(catalog)
        .ok()?
        .pop()?;

    // It may have been moved in Tiled.
    let (at, anchor) = (
        tiling.coordinates(map.projection, standing.position.cell, object),
        anchor(tiling, map.projection),
    );
    let now = map
        .projection
        .array_to_lattice(tiling.cell_at(map.projection, [at[0] - anchor[0], at[1] - anchor[1]]));
    let by = now - map.grid().cell_to_lattice(entity.position.cell);
    if by == Default::default() {
        Some(entity)
    } else {
        entity.moved(|cell: Cell| map.grid().lattice_to_cell(map.grid().cell_to_lattice(cell) + by))
    }
}
