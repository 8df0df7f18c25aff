//! The `cell` command.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::{Failure, arguments, reading, report, require_floor};
use crate::format::{self, Opened, Scope};
use crate::grid::{Cell, CellSet, Direction};
use crate::walk;
use crate::world::{
    Barrier, Body, Door, Entity, Gid, Placement, PlaneId, Position, Scale, Sort, Spot, Unit,
};

pub fn cell(
    arguments::Cell { file, x, y, floor, json, map }: arguments::Cell,
) -> Result<(), Failure> {
    let cell = u32::try_from(x).ok().zip(u32::try_from(y).ok()).map(|(x, y)| Cell::new(x, y));
    let (Opened { world, counts, .. }, index) =
        map.open_part(&file, cell.map_or(Scope::NoEntities, Scope::EntitiesAt))?;
    let (catalog, map) = (&*world.catalog, world.map(index));

    let cell = cell.filter(|&cell| map.size().contains(cell)).ok_or_else(|| {
        format!("({x}, {y}) is not a cell of {}, which is {}", file.display(), map.size())
    })?;

    require_floor(map, floor)?;
    let (rules, position) = (Placement { catalog, map }, Position { cell, floor });
    let standing = rules.standing_on(&CellSet::from_iter([cell]), floor);
    let all = |sort| {
        Vec::from_iter(
            standing
                .iter()
                .filter(|entity| entity.sort() == sort)
                .map(|entity| entity_json(entity, rules)),
        )
    };
    // Only exits and links lead beyond the part of the world that has been read.
    let leads_afar = counts.iter().any(|counts| counts[Sort::Rooms] > 0)
        || map.entities.first_at(position, Sort::Links).is_some();
    let spot = Spot { map: index, position };
    let exits = if leads_afar && world.source.is_some() {
        walk::exits(&*format::open_territory(&file)?, spot)
    } else {
        walk::exits(&world, spot)
    };
    let exits = exits.map_err(reading(&file))?;
    let location = map.size().location(cell);
    let terrain = catalog.terrains.name_of(map.terrain(cell).map_err(reading(&file))?);
    let values = |planes: Vec<PlaneId>| {
        let named = planes.into_iter().map(|plane| {
            let value = match (catalog.scale(plane), map.plane(plane).get(cell)?) {
                (Scale::Flag, value) => json!(value > 0),
                (Scale::Amount, value) => json!(value),
                (named, value) => json!(named.name_of(value)),
            };
            Ok((catalog.plane_name(plane).into(), value))
        });
        named.collect::<Result<Map<_, _>, _>>().map_err(reading(&file))
    };
    let materials = values(catalog.materials.codes().map(PlaneId::Material).collect())?;
    let routes = values(catalog.routes.codes().map(PlaneId::Route).collect())?;
    let fields = values(catalog.fields.codes().map(PlaneId::Field).collect())?;
    let tiles = map
        .tile_layers()
        .map(|(code, layer)| Ok((layer, Gid(map.plane(PlaneId::Tiles(code)).get(cell)?))))
        .collect::<Result<Vec<_>, _>>()
        .map_err(reading(&file))?;
    let neighbours =
        Direction::VARIANTS.iter().map(|&way| (way.label(), map.grid().neighbour(cell, way)));

    let result = json!({
        "location": location,
        "terrain": terrain,
        "materials": materials,
        "routes": routes,
        "fields": fields,
        "structure": all(Sort::Structures).first(),
        "units": all(Sort::Units),
        "room": all(Sort::Rooms).first(),
        "things": all(Sort::Things),
        "barriers": all(Sort::Barriers),
        "link": all(Sort::Links).first(),
        "tiles": Vec::from_iter(tiles.iter().map(|(layer, gid)| json!({ "layer": layer.name, "gid": gid.0 }))),
        "objects": all(Sort::Objects),
        "exits": exits.0,
        "neighbours": neighbours.clone()
            .map(|(way, cell)| (way.to_lowercase(), json!(cell.map(|cell| [cell.x, cell.y]))))
            .collect::<Map<_, _>>(),
    });
    let mut lines = vec![("location", location.to_string()), ("terrain", terrain.into())];
    lines.extend(
        materials
            .iter()
            .chain(&routes)
            .chain(&fields)
            .map(|(name, value)| (name.as_str(), value.to_string())),
    );
    lines.extend(map.tiling.iter().flat_map(|tiling| {
        tiles.iter().map(|&(layer, gid)| (layer.name.as_str(), tiling.describe(gid)))
    }));
    lines.extend(standing.iter().map(|entity| (entity.sort().noun(), entity.describe(catalog))));
    lines.push(("exits", exits.to_string()));
    lines.extend(
        neighbours.map(|(way, cell)| (way, cell.map_or("-".into(), |cell| cell.to_string()))),
    );
    report::print(json, &result, &lines)
}

fn entity_json(entity: &Entity, Placement { catalog, map }: Placement) -> Value {
    let mut fields = json!({
        "id": entity.id.to_string(),
        "kind": entity.kind_name(catalog),
        "name": entity.name,
        "owner": entity.owner.map(|owner| catalog.owners.name_of(owner)),
        "x": entity.position.cell.x,
        "y": entity.position.cell.y,
    });
    let more = match &entity.body {
        Body::Object(object) => {
            let class =
                map.tiling.as_ref().and_then(|tiling| Some(tiling.instance(entity)?.class()));
            json!({ "layer": object.layer.0, "type": class.filter(|class| !class.is_empty()) })
        }
        Body::Structure => json!({}),
        Body::Unit(Unit { count, morale, training, experience, fatigue, .. }) => {
            json!({ "count": count, "morale": morale, "training": training, "experience": experience, "fatigue": fatigue })
        }
        Body::Room(room) => json!({
            "description": room.description,
            "lighting": room.lighting.to_string(),
            "outside": room.outside,
            "interior": room.interior.as_ref().map(|interior| &interior.map),
        }),
        Body::Thing { height } => {
            json!({ "role": entity.thing(catalog).map(|kind| kind.role.to_string()), "height": height })
        }
        Body::Barrier(Barrier { to, kind }) => {
            let key = kind.door().and_then(Door::key).and_then(|key| catalog.things.by_code(key));
            json!({ "to": [to.x, to.y], "key": key.map(|key| &key.name) })
        }
        Body::Link(link) => {
            let Position { cell, floor } = link.to.position;
            json!({ "to": { "map": link.to.map, "x": cell.x, "y": cell.y, "floor": floor } })
        }
    };
    more.as_object().into_iter().flatten().for_each(|(key, value)| fields[key] = value.clone());
    fields
}
