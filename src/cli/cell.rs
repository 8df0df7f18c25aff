//! The `cell` command.

use serde_json::{Value, json};
use strum::VariantArray;

use super::{Failure, arguments, reading, report, require_floor};
use crate::format::{self, Opened, Scope};
use crate::grid::{Cell, CellSet, Direction};
use crate::walk;
use crate::world::{
    Entity, Gid, Placement, PlaneCount, PlaneId, PlaneRole, Position, Scale, Sort, Spot,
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
    let value_of = |plane| {
        Ok::<_, Failure>(
            match (catalog.scale(plane), map.plane(plane).get(cell).map_err(reading(&file))?) {
                (Scale::Flag, value) => json!(value > 0),
                (Scale::Amount | Scale::Height, value) => json!(value),
                (named, value) => json!(named.name_of(value)),
            },
        )
    };
    let mut result = json!({ "location": location, "terrain": terrain });
    let mut lines = vec![("location", location.to_string()), ("terrain", terrain.into())];
    for role in PlaneRole::VARIANTS.iter().filter(|&&role| role != PlaneRole::Terrain) {
        let key = role.description().title.to_lowercase();
        result[&key] = json!({});
        for plane in role.planes(catalog) {
            let (name, value) = (catalog.plane_name(plane), value_of(plane)?);
            if map.shows_values_of(plane) {
                lines.push((name, value.to_string()));
            }
            match role.description().count {
                PlaneCount::One => result[&key] = value,
                _ => result[&key][name] = value,
            }
        }
    }
    let tiles = map
        .tile_layers()
        .map(|(code, layer)| Ok((layer, Gid(map.plane(PlaneId::Tiles(code)).get(cell)?))))
        .collect::<Result<Vec<_>, _>>()
        .map_err(reading(&file))?;
    let neighbours =
        Direction::VARIANTS.iter().map(|&way| (way.label(), map.grid().neighbour(cell, way)));

    result["tiles"] =
        tiles.iter().map(|(layer, gid)| json!({ "layer": layer.name, "gid": gid.0 })).collect();
    for &sort in format::SORTS_IN_FILES {
        if sort == Sort::Structures || sort.description().is_one_to_a_cell {
            result[sort.noun()] = json!(all(sort).first());
        } else {
            result[sort.plural()] = all(sort).into();
        }
    }
    result["exits"] = exits.0.into();
    result["neighbours"] = neighbours
        .clone()
        .map(|(way, cell)| (way.to_lowercase(), json!(cell.map(|cell| [cell.x, cell.y]))))
        .collect();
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

fn entity_json(entity: &Entity, rules: Placement) -> Value {
    let catalog = rules.catalog;
    let mut fields = json!({
        "id": entity.id.to_string(),
        "kind": entity.kind_name(catalog),
        "name": entity.name,
        "owner": entity.owner.map(|owner| catalog.owners.name_of(owner)),
        "x": entity.position.cell.x,
        "y": entity.position.cell.y,
        "properties": format::resolved_properties(&rules.map.properties_of(entity, catalog)),
    });
    if let Value::Object(more) = format::entity_details(entity, rules) {
        for (key, value) in more {
            fields[key] = value;
        }
    }
    fields
}
