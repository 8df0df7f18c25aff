//! The commands that describe a world: `info` and `cell`.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::arguments::{self, Info};
use super::{Failure, reading, report};
use crate::grid::{Cell, Direction};
use crate::ram::grouped;
use crate::world::{Catalog, Entity, Placement};

pub fn info(Info { file, json, map }: Info) -> Result<(), Failure> {
    let (world, index) = map.open(&file)?;
    let map = world.map(index);
    let names: Vec<_> = world.maps().map(|map| map.name.as_str()).collect();
    let (structures, units) = (map.entities.structure_count(), map.entities.unit_count());
    let result = json!({
        "width": map.size().width(),
        "height": map.size().height(),
        "projection": map.projection.to_string(),
        "wrap": map.wrap.to_string(),
        "maps": names,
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
    let (world, index) = map.open(&file)?;
    let (catalog, map) = (&*world.catalog, world.map(index));
    let cell = u32::try_from(x).ok().zip(u32::try_from(y).ok()).map(|(x, y)| Cell::new(x, y));
    let cell = cell.filter(|&cell| map.size().contains(cell)).ok_or_else(|| {
        format!("({x}, {y}) is not a cell of {}, which is {}", file.display(), map.size())
    })?;

    let rules = Placement { catalog, map };
    let location = map.size().location(cell);
    let terrain = catalog.terrains.name_of(map.terrain(cell).map_err(reading(&file))?);
    let amounts =
        catalog.materials.iter().map(|kind| Ok((kind.name.as_str(), map.amount(kind.code, cell)?)));
    let amounts: Vec<_> = amounts.collect::<Result<_, _>>().map_err(reading(&file))?;
    let structure = rules.structure_at(cell.into());
    let units: Vec<_> = rules.units_at(cell.into()).collect();
    let neighbours =
        Direction::VARIANTS.iter().map(|&way| (way.label(), map.grid().neighbour(cell, way)));

    let result = json!({
        "location": location,
        "terrain": terrain,
        "materials": amounts.iter().map(|&(name, amount)| (name.into(), amount.into())).collect::<Map<_, _>>(),
        "structure": structure.map(|entity| entity_json(entity, catalog)),
        "units": units.iter().map(|entity| entity_json(entity, catalog)).collect::<Value>(),
        "neighbours": neighbours.clone()
            .map(|(way, cell)| (way.to_lowercase(), json!(cell.map(|cell| [cell.x, cell.y]))))
            .collect::<Map<_, _>>(),
    });
    let mut lines = vec![("location", location.to_string()), ("terrain", terrain.into())];
    lines.extend(amounts.iter().map(|&(name, amount)| (name, amount.to_string())));
    lines.extend(structure.map(|entity| ("structure", entity.describe(catalog))));
    lines.extend(units.iter().map(|entity| ("unit", entity.describe(catalog))));
    lines.extend(
        neighbours.map(|(way, cell)| (way, cell.map_or("-".into(), |cell| cell.to_string()))),
    );
    report::print(json, &result, &lines)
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
