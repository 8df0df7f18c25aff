//! The commands that describe a world: `info`, `cell` and `check`.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::arguments::{self, Info};
use super::{Failure, reading, report};
use crate::analysis::{art_problems, problems, underlay_problem};
use crate::art::{self, ArtSet};
use crate::format::{Counts, Scope};
use crate::grid::{Cell, Direction};
use crate::ram::grouped;
use crate::world::{Catalog, Entity, Placement, PlaneId, Scale};

pub fn info(Info { file, json, map }: Info) -> Result<(), Failure> {
    let (world, index, Counts { structures, units }) = map.open_part(&file, Scope::NoEntities)?;
    let map = world.map(index);
    let names: Vec<_> = world.maps().map(|map| map.name.as_str()).collect();

    let result = json!({
        "width": map.size().width(),
        "height": map.size().height(),
        "projection": map.projection.to_string(),
        "wrap": map.wrap.to_string(),
        "maps": names,
        "chunk": map.chunk_edge().cells(),
        "structures": structures,
        "units": units,
        // No map of this format version can hold any of these.
        "rooms": 0,
        "objects": 0,
        "tile_layers": 0,
    });
    let lines = [
        ("size", map.size().to_string()),
        ("projection", map.projection.to_string()),
        ("wrap", map.wrap.to_string()),
        ("maps", names.join(", ")),
        ("structures", grouped(structures)),
        ("units", grouped(units)),
    ];
    report::print(json, &result, &lines)
}

pub fn cell(arguments::Cell { file, x, y, json, map }: arguments::Cell) -> Result<(), Failure> {
    let cell = u32::try_from(x).ok().zip(u32::try_from(y).ok()).map(|(x, y)| Cell::new(x, y));
    let (world, index, _) =
        map.open_part(&file, cell.map_or(Scope::NoEntities, Scope::EntitiesAt))?;
    let (catalog, map) = (&*world.catalog, world.map(index));

    let cell = cell.filter(|&cell| map.size().contains(cell)).ok_or_else(|| {
        format!("({x}, {y}) is not a cell of {}, which is {}", file.display(), map.size())
    })?;

    let rules = Placement { catalog, map };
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
    let structure = rules.structure_at(cell.into());
    let units: Vec<_> = rules.units_at(cell.into()).collect();
    let neighbours =
        Direction::VARIANTS.iter().map(|&way| (way.label(), map.grid().neighbour(cell, way)));

    let result = json!({
        "location": location,
        "terrain": terrain,
        "materials": materials,
        "routes": routes,
        "fields": fields,
        "structure": structure.map(|entity| entity_json(entity, catalog)),
        "units": units.iter().map(|entity| entity_json(entity, catalog)).collect::<Value>(),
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
    lines.extend(structure.map(|entity| ("structure", entity.describe(catalog))));
    lines.extend(units.iter().map(|entity| ("unit", entity.describe(catalog))));
    lines.extend(
        neighbours.map(|(way, cell)| (way, cell.map_or("-".into(), |cell| cell.to_string()))),
    );
    report::print(json, &result, &lines)
}

pub fn check(Info { file, json, map: choice }: Info) -> Result<(), Failure> {
    let (world, chosen) = choice.open(&file)?;
    world.check().map_err(reading(&file))?;
    let map = world.map(chosen);
    let mut found = art_problems(&world.catalog, &ArtSet::shared(&world.catalog).gallery);
    found.extend(
        map.underlay
            .as_ref()
            .and_then(|source| Some(underlay_problem(source, &art::sheet(source).err()?))),
    );
    found.extend(problems(&world.catalog, map)?);

    let listed = found.iter().map(|problem| {
        json!({
            "kind": problem.kind.to_string(),
            "message": problem.message,
            "map": map.name,
            "x": problem.cell.map(|cell| cell.x),
            "y": problem.cell.map(|cell| cell.y),
        })
    });
    let mut lines: Vec<_> =
        found.iter().map(|problem| (problem.kind.into(), problem.to_string())).collect();
    lines.extend(found.is_empty().then(|| ("problems", "none".into())));
    report::print(json, &json!({ "problems": listed.collect::<Value>() }), &lines)?;
    match found.len() as u64 {
        0 => Ok(()),
        1 => Err(format!("{} has 1 problem", file.display()).into()),
        many => Err(format!("{} has {} problems", file.display(), grouped(many)).into()),
    }
}

fn entity_json(entity: &Entity, catalog: &Catalog) -> Value {
    let mut fields = json!({
        "id": entity.id.to_string(),
        "kind": entity.kind_name(catalog),
        "name": entity.name,
        "owner": entity.owner.map(|owner| catalog.owners.name_of(owner)),
        "x": entity.position.cell.x,
        "y": entity.position.cell.y,
    });
    if let Some(unit) = entity.unit() {
        fields["count"] = unit.count.into();
        fields["morale"] = unit.morale.into();
        fields["training"] = unit.training.into();
        fields["experience"] = unit.experience.into();
        fields["fatigue"] = unit.fatigue.into();
    }
    fields
}
