//! Turns the layers that [`super::baked`] wrote back into terrain, values and entities. Whatever has been
//! changed in Tiled so that it cannot be turned back stays as tiles or objects, with a note.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::flattened::{self, AS_JSON};
use super::marks::{
    ANCHOR, BakedRole, CHECKSUM_OF_PROPERTIES, MARK, PREFIX, RENAMED_KEYS, SCENERY, anchor,
    checksum, checksum_of, is_reserved_on_a_map,
};
use crate::format::error::At;
use crate::format::records::{EntityRecords, MapSettings, add_entities, plane_with_key};
use crate::format::{Cause, VERSION, records, starter_catalog};
use crate::grid::{Cell, CellRect};
use crate::storage::{Paint, Plane};
use crate::world::{
    Catalog, Entity, GameMemory, Gid, IdSource, Instance, Layer, LayerId, Layers, LayoutChoice,
    Map, PlaneId, Properties, Property, Scale, Sort, Tileset, Tilesets, Tiling, World,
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

fn role(properties: &Properties) -> Option<BakedRole> {
    properties.get(MARK)?.as_text()?.parse().ok()
}

/// Whether a map that has just been imported is an export of ours, with our own layers in it.
pub fn is_an_export(imported: &Map) -> bool {
    imported.properties.contains_key(&format!("{PREFIX}version"))
}

/// How a plain Tiled map is taken to be held by its game.
pub fn usual_memory(catalog: &Catalog) -> GameMemory {
    GameMemory { layout: LayoutChoice::Fitted, ..GameMemory::classic(catalog) }
}

pub fn plain_world(imported: Map) -> World {
    let catalog = starter_catalog();
    World::new(catalog.clone(), usual_memory(&catalog), imported)
}

pub fn world_of(mut imported: Map) -> Result<World, Cause> {
    if !is_an_export(&imported) {
        return Ok(plain_world(imported));
    }
    imported.properties.remove(super::marks::EXPORTED_WITH);
    super::lifted::lower(&mut imported);
    let place = "the map's tilewright properties";
    let mut record = flattened::read(&imported.properties, PREFIX).at(place)?;
    let [version, sum] =
        ["version", CHECKSUM_OF_PROPERTIES].map(|key| record.shift_remove(key).unwrap_or_default());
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
            ("hexagon", json!(records::projection::hexagon_lengths(imported.projection))),
        ]
        .map(|(key, value)| (key.into(), value)),
    );
    let settings: MapSettings = serde_json::from_value(record.into()).at(place)?;
    let world = records::WorldParts {
        catalog: serde_json::from_value(catalog).at(place)?,
        game_memory: serde_json::from_value(game).at(place)?,
        tilesets: Vec::new(),
        conflicts: Vec::new(),
    };
    world.into_world(vec![settings], |settings, catalog, _| {
        let mut map =
            settings.into_blank_map(catalog, &mut Tilesets::default(), imported.chunk_edge())?;
        restore_properties(&mut map, &imported, sum.as_str());
        let mut map = restore(map, &imported, catalog)?;
        if version == 1 {
            crate::format::version_1::drop_unused_layers(&mut map);
        }
        Ok(map)
    })
}

/// An export has the map's properties twice: as Tiled can hold them, and exactly. `sum` is the checksum
/// of the first, which count if they have been changed since. Version 1 wrote each only once.
fn restore_properties(map: &mut Map, imported: &Map, sum: Option<&str>) {
    let mut plain = imported.properties.clone();
    plain.retain(|name, _| !name.starts_with(PREFIX));
    match sum {
        Some(sum) if sum == checksum_of(&plain) => {}
        Some(_) => {
            map.properties.retain(|name, _| is_reserved_on_a_map(name));
            map.properties.extend(plain);
        }
        None => crate::format::version_1::join_properties(&mut map.properties, plain),
    }
}

fn restore(mut map: Map, imported: &Map, catalog: &Catalog) -> Result<Map, Cause> {
    let Some(tiling) = imported.tiling.as_deref() else { return Ok(map) };
    let mut kept = tiling.clone();
    map.class.clone_from(&imported.class);
    let mut entities = entities(imported, tiling, (catalog, &map));
    let with_objects = FxHashSet::from_iter(entities.iter().map(LayerId::of));
    let of_values = restore_values(&mut map, imported, tiling, catalog)?;
    let mut layers = Vec::new();
    for layer in imported.layers.iter() {
        let is_restored = match (role(&layer.properties), layer.id) {
            _ if of_values.contains(&layer.id) => true,
            (Some(BakedRole::Picture | BakedRole::Cells), LayerId::Plane(plane)) => {
                let local = |gid| {
                    let found = tiling.find_tile(Gid(gid));
                    found.map_or(0, |(_, local)| Gid(gid).renumbered(local).0.min(u32::MAX - 1))
                };
                let written = layer.properties.get("checksum").and_then(|sum| sum.as_text());
                written == Some(&checksum(imported.plane(plane), local)?)
            }
            (Some(_), LayerId::Objects(_)) => !with_objects.contains(&layer.id),
            _ => false,
        };
        if is_restored {
            continue;
        }
        let mut layer = layer.clone();
        if role(&layer.properties).is_some() {
            kept.notes.push(format!(
                "The layer {:?} was changed in Tiled in a way that has no meaning here, so it is kept as it is",
                layer.name
            ));
            layer.properties.remove(MARK);
        }
        if let LayerId::Plane(plane) = layer.id {
            map.set_plane(plane, imported.plane(plane).clone());
        }
        layers.push(layer);
    }
    let has_layers = layers.iter().any(|layer| !layer.id.is_group());
    join_layers(&mut map, layers.into(), catalog);

    // A copy made in Tiled has its original's id.
    let (mut seen, mut ids) = (FxHashSet::default(), IdSource::seeded(1));
    for entity in &mut entities {
        while !seen.insert(entity.id) {
            entity.id = ids.next_id();
        }
    }
    map.tiling = Some(kept.into());
    add_entities(&mut map, entities)?;
    drop_baked_tilesets(&mut map)?;
    map.tiling.take_if(|kept| !has_layers && kept.tilesets.is_empty() && kept.notes.is_empty());
    Ok(map)
}

/// The map has our own layers, and empty stand-ins for Tiled's. Those keep their places among ours
/// unless they have been rearranged in Tiled.
fn join_layers(map: &mut Map, of_tiled: Layers, catalog: &Catalog) {
    let tree = |layers: &Layers| {
        let placed = layers.iter().map(|layer| layer.id).zip(layers.groups());
        Vec::from_iter(placed.filter(|(id, _)| id.code().is_some()))
    };
    if tree(&map.layers) == tree(&of_tiled) {
        return map.layers.edit(|layers| {
            for layer in layers {
                if let Some(whole) = of_tiled.find(layer.id) {
                    *layer =
                        Layer { depth: layer.depth, holds_pins: layer.holds_pins, ..whole.clone() };
                }
            }
        });
    }
    let own = std::mem::replace(&mut map.layers, of_tiled);
    for layer in own.iter().filter(|layer| layer.id.code().is_none()) {
        map.layers.add(layer.clone(), catalog);
    }
}

/// But for those that the designer has painted with.
fn drop_baked_tilesets(map: &mut Map) -> Result<(), Cause> {
    let used = map.used_tiles()?;
    let tiling = map.tiling_mut();
    let used = used.into_iter().filter_map(|gid| Some(tiling.tileset_of(Gid(gid))?.id));
    let used = FxHashSet::from_iter(used);
    tiling.tilesets.retain_mut(|set| {
        if role(&set.tileset.properties).is_none() {
            return true;
        }
        let mut plain = Tileset::clone(&set.tileset);
        plain.properties.remove(MARK);
        set.tileset = plain.into();
        used.contains(&set.tileset.id)
    });
    Ok(())
}

/// Returns the layers of which every tile has become a value.
fn restore_values(
    map: &mut Map,
    imported: &Map,
    tiling: &Tiling,
    catalog: &Catalog,
) -> Result<FxHashSet<LayerId>, Cause> {
    let mut restored = Vec::new();
    for (code, layer) in imported.tile_layers() {
        if matches!(role(&layer.properties), Some(BakedRole::Terrain | BakedRole::Values)) {
            let tiles = imported.plane(PlaneId::Tiles(code));
            let plane = add_values(map, layer, tiles, tiling, catalog)?;
            restored.extend(plane.map(|plane| (layer.id, plane)));
        }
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
    layer: &Layer,
    tiles: &Plane,
    tiling: &Tiling,
    catalog: &Catalog,
) -> Result<Option<PlaneId>, Cause> {
    let mut marks = layer.properties.clone();
    marks.retain(|name, _| name == "plane" || name == "shift");
    let record = Value::from(flattened::read(&marks, "").unwrap_or_default());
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
        let set = &tiling.tilesets[set].tileset;
        if plane == PlaneId::Terrain {
            let name = set.tiles.get(&local)?.properties.get("terrain")?.as_text()?;
            Some(catalog.terrains.by_name(name)?.code.0)
        } else {
            (role(&set.properties) == Some(BakedRole::Values) && local < 256)
                .then_some(local << shift)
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
    let objects = imported.entities.all(Sort::Objects).filter_map(|entity| tiling.instance(entity));
    let mut objects = Vec::from_iter(objects);
    objects.sort_by_key(|Instance { object, .. }| (object.data.number, object.order));
    let restored = objects.into_iter().filter_map(|instance| {
        let layer = imported.layers.find(LayerId::of(instance.entity));
        let own = match layer.and_then(|layer| role(&layer.properties)) {
            Some(BakedRole::Picture) if instance.object.order == 0 => return None,
            Some(BakedRole::Entities) if is_scenery(instance, tiling) => return None,
            Some(BakedRole::Entities) => entity(instance, tiling, (catalog, map)),
            _ => None,
        };
        let own = own.filter(|own| map.allows(LayerId::of(own)));
        Some(own.unwrap_or_else(|| instance.entity.clone()))
    });
    restored.collect()
}

/// It is drawn afresh from the terrain.
fn is_scenery(instance: Instance, tiling: &Tiling) -> bool {
    let tileset = instance.gid().and_then(|gid| tiling.tileset_of(gid));
    instance.object.data.class.as_deref() == Some(SCENERY)
        && instance.entity.properties.is_empty()
        && tileset.is_some_and(|own| role(&own.properties).is_some())
}

/// From the centre of an entity's cell to its object.
fn anchor_of(instance: Instance, tiling: &Tiling, map: &Map) -> [f64; 2] {
    let Some(gid) = instance.gid() else { return [0.0; 2] };
    let stated = || {
        let (set, local) = tiling.find_tile(gid)?;
        let properties = &tiling.tilesets[set].tileset.tiles.get(&local)?.properties;
        let [x, y] = ANCHOR.map(|name| match properties.get(name)? {
            Property::Number(number) => Some(*number),
            Property::Integer(whole) => Some(*whole as f64),
            _ => None,
        });
        Some([x?, y?])
    };
    stated().unwrap_or_else(|| anchor(tiling, map.projection))
}

fn entity(instance: Instance, tiling: &Tiling, (catalog, map): (&Catalog, &Map)) -> Option<Entity> {
    let Instance { entity: standing, object, .. } = instance;
    let is_ours =
        |name: &str| name == AS_JSON || KEYS.contains(&name.split('.').next().unwrap_or_default());
    // Version 1 wrote the keys as they are.
    let is_renamed = standing.properties.contains_key(RENAMED_KEYS[0].1);
    let (mut own, mut added) = (Properties::new(), Properties::new());
    for (name, value) in standing.properties.clone() {
        match RENAMED_KEYS
            .iter()
            .find(|(key, exported)| is_renamed && [key, exported].contains(&&&*name))
        {
            Some((key, exported)) if *exported == name => own.insert((*key).into(), value),
            None if matches!(&*name, "to.file" | "interior.file") => None,
            None if is_ours(&name) => own.insert(name, value),
            _ => added.insert(name, value),
        };
    }
    let mut record = flattened::read(&own, "").ok()?;
    if !standing.name.is_empty() {
        record.insert("name".into(), standing.name.as_str().into());
    }
    let list = format!("{}s", object.data.class.as_ref()?);
    let records = serde_json::from_value::<EntityRecords>(json!({ list: [record] })).ok()?;
    let mut entity = records.into_model(catalog).ok()?.pop()?;
    entity.properties.extend(added);

    // It may have been moved in Tiled.
    let (at, anchor) = (
        tiling.coordinates(map.projection, standing.position.cell, object),
        anchor_of(instance, tiling, map),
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
