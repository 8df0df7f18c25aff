//! Reading a `.json` world.

use std::collections::BTreeMap;
use strum::VariantArray;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::line::Line;
use super::row::RowRecord;
use super::{FORMAT_NAME, decode, parse_whole, version_of};
use crate::format::error::At;
use crate::format::records::{
    AnyTilingRecord, CatalogRecord, GameMemoryRecord, IntoEntity, MapSettings, ObjectRecord,
    TilesetRecord, TilingRecord, ValueConflictRecord, WorldParts, add_entities, each, plane_called,
    value_check,
};
use crate::format::{Cause, version_1};
use crate::grid::{CellRect, Size};
use crate::storage::{ChunkEdge, Plane, ReadError};
use crate::world::{Catalog, LayerId, Map, PlaneId, PlaneRole, Tilesets, World};

/// A Tilewright world.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "World"))]
struct WorldRecord<T, O> {
    /// For editors that check a file as it is typed. It is not kept.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[serde(rename = "format")]
    #[cfg_attr(feature = "schema", schemars(extend("const" = FORMAT_NAME)))]
    _format: String,
    #[serde(rename = "version")]
    #[cfg_attr(feature = "schema", schemars(extend("const" = crate::format::VERSION)))]
    _version: u32,
    catalog: CatalogRecord,
    game_memory: GameMemoryRecord,
    #[serde(default)]
    tilesets: Vec<TilesetRecord>,
    #[serde(default)]
    conflicts: Vec<ValueConflictRecord>,
    maps: Vec<MapRecord<T, O>>,
}

type MapRecord<T, O> = MapSettings<T, Vec<RowRecord<O>>>;

/// The JSON Schema of the format, as published in `docs/world.schema.json`.
#[cfg(feature = "schema")]
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(WorldRecord<TilingRecord, ObjectRecord>).as_value())
}

/// Paths in it are left as the text has them.
pub fn read(bytes: &[u8]) -> Result<World, Cause> {
    Ok(read_with_version(bytes)?.0)
}

pub(in crate::format) fn read_with_version(bytes: &[u8]) -> Result<(World, u32), Cause> {
    let text = decode(bytes)?;
    let version = version_of(&text, FORMAT_NAME)?;
    let world = match version {
        1 => read_as::<version_1::TilingRecord, version_1::ObjectRecord>(&text),
        _ => read_as::<TilingRecord, ObjectRecord>(&text),
    };
    Ok((world?, version))
}

fn read_as<T, O>(text: &str) -> Result<World, Cause>
where
    T: AnyTilingRecord + DeserializeOwned,
    O: IntoEntity + DeserializeOwned,
{
    let WorldRecord::<T, O> { catalog, game_memory, tilesets, conflicts, maps, .. } =
        parse_whole(text)?;
    let parts = WorldParts { catalog, game_memory, tilesets, conflicts };
    let world = parts.into_world(maps, |map, catalog, tilesets| read_map(map, catalog, tilesets));
    world.map_err(|cause| match cause {
        Cause::Invalid { place, reason }
            if let Some(line) = super::leniency::line_of(text, &place) =>
        {
            Cause::invalid(format!("line {line}, {place}"), reason)
        }
        other => other,
    })
}

fn read_map<T: AnyTilingRecord, O: IntoEntity>(
    mut record: MapRecord<T, O>,
    catalog: &Catalog,
    tilesets: &mut Tilesets,
) -> Result<Map, Cause> {
    let rows = record.rows.take().ok_or("it is missing").at("rows")?;
    let height = record.height;
    let mut map = record.into_blank_map(catalog, tilesets, ChunkEdge::default())?;
    let size = map.size();
    let is_painted = !map.is_of_rooms();
    if is_painted && rows.len() as u64 != height {
        return Err(Cause::invalid(
            "rows",
            format!("there are {}, but the height is {height}", rows.len()),
        ));
    }

    let mut planes = BTreeMap::<PlaneId, BTreeMap<u32, Line>>::new();
    let tile_layers = FxHashSet::from_iter(map.tile_planes());
    let mut entities = Vec::new();
    each("rows", rows, |mut row: RowRecord<O>| {
        let y = row.y;
        if y >= size.height() {
            return Err(Cause::invalid("y", format!("{y} is past the last row")));
        }
        if is_painted && row.terrain.is_none() {
            return Err(Cause::invalid("terrain", "it is missing"));
        }
        for &role in PlaneRole::VARIANTS {
            for (name, line) in row.take_lines(role) {
                let key = role.description().title.to_lowercase();
                let id = plane_called(role.description().noun, &name, catalog).at(&key)?;
                if LayerId::Plane(id).code().is_some() && !tile_layers.contains(&id) {
                    return Err(Cause::invalid(
                        key,
                        format!("the map has no tile layer with the id {name}"),
                    ));
                }
                let place = if name.is_empty() { key } else { format!("{key}.{name}") };
                is_painted
                    .then_some(())
                    .ok_or("a map of rooms has no values for its cells")
                    .at(&place)?;
                check_line(&line, id, size, catalog).at(&place)?;
                if planes.entry(id).or_default().insert(y, line).is_some() {
                    return Err(Cause::invalid(place, format!("it is given twice for row {y}")));
                }
            }
        }
        entities.extend(row.into_entities().into_model(catalog)?);
        Ok(())
    })?;
    for (id, lines) in planes {
        map.set_plane(id, plane_of(&lines, size)?);
    }
    add_entities(&mut map, entities)?;
    Ok(map)
}

fn check_line(line: &Line, plane: PlaneId, size: Size, catalog: &Catalog) -> Result<(), String> {
    let check = value_check(catalog, plane);
    match line {
        Line::Each(packed) if packed.values().len() != size.width() as usize => Err(format!(
            "the list is {} long, but the width is {}",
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
    let chunk = |cells: &CellRect| {
        let mut values = Vec::with_capacity(cells.area() as usize);
        for line in cells.y.clone().map(line) {
            values.extend(cells.x.clone().map(|x| line.get(x)));
        }
        Ok(values)
    };
    Plane::build(size, ChunkEdge::default(), uniform, chunk)
}
