//! Reading a `.json` world.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Deserialize;

use super::line::Line;
use super::{FORMAT_NAME, decode, parse_named};
use crate::format::error::At;
use crate::format::records::{
    BarrierRecord, CatalogRecord, EntityRecords, GameMemoryRecord, LayerRecord, LinkRecord,
    MapSettings, ObjectRecord, PropertyRecords, RoomRecord, StructureRecord, ThingRecord,
    TilingRecord, UnitRecord, add_entities, each, plane_called, value_check, world_of,
};
use crate::format::{Cause, VERSION};
use crate::grid::{CellRect, Size};
use crate::storage::{ChunkEdge, Plane, ReadError};
use crate::world::{Catalog, Map, PlaneId, World};

/// A Tilewright world.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "World")]
struct WorldRecord {
    #[serde(rename = "format")]
    #[schemars(extend("const" = FORMAT_NAME))]
    _format: String,
    #[serde(rename = "version")]
    #[schemars(extend("const" = VERSION))]
    _version: u32,
    catalog: CatalogRecord,
    game_memory: GameMemoryRecord,
    maps: Vec<MapRecord>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Map")]
struct MapRecord {
    name: String,
    /// A map of `rooms` has no terrain or other values. Absent for `painted`.
    #[serde(rename = "type")]
    #[schemars(extend("enum" = ["painted", "rooms", null]))]
    map_type: Option<String>,
    #[schemars(range(min = 1, max = 65_536))]
    width: u64,
    #[schemars(range(min = 1, max = 65_536))]
    height: u64,
    #[schemars(extend("enum" = ["overhead", "angled", "layered"]))]
    projection: String,
    /// Which rows or columns of a layered map are pushed. Absent for `y/odd`.
    #[schemars(extend("enum" = ["y/odd", "y/even", "x/odd", "x/even", null]))]
    stagger: Option<String>,
    #[schemars(extend("enum" = ["none", "horizontal", "vertical", "both"]))]
    wrap: String,
    #[schemars(extend("enum" = ["freely", "never", "garrison"]))]
    stacking: String,
    #[serde(default)]
    properties: PropertyRecords,
    /// A picture to trace, named as art is.
    underlay: Option<String>,
    /// How the editor shows each layer that is not as it starts.
    #[serde(default)]
    layers: BTreeMap<String, LayerRecord>,
    tiling: Option<TilingRecord>,
    /// One for each `y`. A map of rooms may leave out those that are empty.
    rows: Vec<RowRecord>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Row")]
struct RowRecord {
    y: u32,
    /// Codes from the catalog; 0 is no terrain. Every row of a painted map has this.
    terrain: Option<Line>,
    /// Amounts by material name. A material that is absent is 0 all along the row.
    #[serde(default)]
    materials: BTreeMap<String, Line>,
    /// 1 where each road or river runs, by name.
    #[serde(default)]
    routes: BTreeMap<String, Line>,
    /// By name: 0 or 1 for a flag, a number, or the code of a choice.
    #[serde(default)]
    fields: BTreeMap<String, Line>,
    /// By the id of each tile layer: Tiled's numbers, with flips in the top four bits. 0 is no tile.
    #[serde(default)]
    tiles: BTreeMap<String, Line>,
    #[serde(default)]
    structures: Vec<StructureRecord>,
    #[serde(default)]
    units: Vec<UnitRecord>,
    #[serde(default)]
    rooms: Vec<RoomRecord>,
    #[serde(default)]
    things: Vec<ThingRecord>,
    #[serde(default)]
    barriers: Vec<BarrierRecord>,
    #[serde(default)]
    links: Vec<LinkRecord>,
    #[serde(default)]
    objects: Vec<ObjectRecord>,
}

/// The JSON Schema of the format, as published in `docs/world.schema.json`.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(WorldRecord).as_value())
}

pub fn read(bytes: &[u8]) -> Result<World, Cause> {
    let text = decode(bytes)?;
    let WorldRecord { catalog, game_memory, maps, .. } = parse_named(&text, FORMAT_NAME)?;
    world_of(catalog, game_memory, maps, |map, catalog| map.into_model(catalog)).map_err(|cause| {
        match cause {
            Cause::Invalid { place, reason }
                if let Some(line) = super::leniency::line_of(&text, &place) =>
            {
                Cause::invalid(format!("line {line}, {place}"), reason)
            }
            other => other,
        }
    })
}

impl MapRecord {
    fn into_model(self, catalog: &Catalog) -> Result<Map, Cause> {
        let Self {
            name,
            map_type,
            width,
            height,
            projection,
            stagger,
            tiling,
            wrap,
            stacking,
            properties,
            underlay,
            layers,
            rows,
        } = self;
        let settings = MapSettings {
            name,
            map_type,
            width,
            height,
            projection,
            stagger,
            tiling,
            wrap,
            stacking,
            properties,
            underlay,
            layers,
        };
        let mut map = settings.into_blank_map(catalog, ChunkEdge::default())?;
        let size = map.size();
        let is_painted = !map.is_of_rooms();
        if is_painted && rows.len() as u64 != height {
            return Err(Cause::invalid(
                "rows",
                format!("there are {}, but the height is {height}", rows.len()),
            ));
        }

        let mut planes = BTreeMap::<PlaneId, BTreeMap<u32, Line>>::new();
        let tile_layers =
            FxHashSet::from_iter(map.tile_layers().map(|layer| PlaneId::Tiles(layer.id)));
        let mut entities = Vec::new();
        each(
            "rows",
            rows,
            |RowRecord {
                 y,
                 terrain,
                 materials,
                 routes,
                 fields,
                 tiles,
                 objects,
                 structures,
                 units,
                 rooms,
                 things,
                 barriers,
                 links,
             }| {
                if y >= size.height() {
                    return Err(Cause::invalid("y", format!("{y} is past the last row")));
                }
                let mut add = |id, line: Line, place: &str| {
                    is_painted
                        .then_some(())
                        .ok_or("a map of rooms has no values for its cells")
                        .at(place)?;
                    check_line(&line, id, size, catalog).at(place)?;
                    match planes.entry(id).or_default().insert(y, line) {
                        None => Ok(()),
                        Some(_) => {
                            Err(Cause::invalid(place, format!("it is given twice for row {y}")))
                        }
                    }
                };
                match terrain {
                    Some(terrain) => add(PlaneId::Terrain, terrain, "terrain")?,
                    None if is_painted => return Err(Cause::invalid("terrain", "it is missing")),
                    None => {}
                }
                for (group, lines) in
                    [("materials", materials), ("routes", routes), ("fields", fields)]
                {
                    for (name, line) in lines {
                        add(
                            plane_called(group.trim_end_matches('s'), &name, catalog).at(group)?,
                            line,
                            &format!("{group}.{name}"),
                        )?;
                    }
                }
                for (id, line) in tiles {
                    let plane = plane_called("tiles", &id, catalog).at("tiles")?;
                    if !tile_layers.contains(&plane) {
                        return Err(Cause::invalid(
                            "tiles",
                            format!("the map has no tile layer with the id {id}"),
                        ));
                    }
                    add(plane, line, &format!("tiles.{id}"))?;
                }
                entities.extend(
                    EntityRecords { objects, structures, units, rooms, things, barriers, links }
                        .into_model(catalog)?,
                );
                Ok(())
            },
        )?;

        for (id, lines) in planes {
            map.set_plane(id, plane_of(&lines, size)?);
        }
        add_entities(&mut map, entities)?;
        Ok(map)
    }
}

fn check_line(line: &Line, plane: PlaneId, size: Size, catalog: &Catalog) -> Result<(), String> {
    let check = value_check(catalog, plane);
    match line {
        Line::Each(packed) if packed.values().len() != size.width() as usize => Err(format!(
            "there are {} values, but the width is {}",
            packed.values().len(),
            size.width()
        )),
        Line::Each(packed) => packed.values().enumerate().try_for_each(|(x, value)| {
            check(value).map_err(|reason| format!("at x = {x}, {reason}"))
        }),
        Line::Same(value) => check(*value),
    }
}

fn plane_of(given: &BTreeMap<u32, Line>, size: Size) -> Result<Plane, ReadError> {
    let mut lines = vec![&Line::Same(0); size.height() as usize];
    given.iter().for_each(|(&y, line)| lines[y as usize] = line);
    let line = |y: u32| lines[y as usize];
    let uniform = |cells: &CellRect| {
        let first = line(cells.y.start).get(0);
        cells
            .y
            .clone()
            .all(|y| matches!(line(y), Line::Same(value) if *value == first))
            .then_some(first)
    };
    let chunk = |cells: &CellRect| Ok(cells.cells().map(|cell| line(cell.y).get(cell.x)).collect());
    Plane::build(size, ChunkEdge::default(), uniform, chunk)
}
