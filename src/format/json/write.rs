//! Writing a `.json` world, laid out so that changes to different rows never share a line.

use std::collections::BTreeMap;
use std::io::{self, Write};
use strum::VariantArray;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::FORMAT_NAME;
use crate::format::records::{
    EntityRecords, ListWriter, MapSettings, WorldParts, name_within_role,
};
use crate::format::{Cause, VERSION};
use crate::grid::CellRect;
use crate::storage::{Blocking, Meter, Plane};
use crate::world::PlaneId;
use crate::world::{Catalog, Entity, LayerId, List, Map, PlaneCount, PlaneRole, Sort, World};

/// Rows are put into words on all cores, about this many cells at a time.
const CELLS_AT_ONCE: u32 = 1 << 20;
/// What a row's keys and brackets take for each plane, and what an entity takes.
const BYTES_FOR_A_LINE: u64 = 36;
const BYTES_FOR_AN_ENTITY: u64 = 110;

/// Roughly how large the file would be. Reads nothing.
pub fn estimated_bytes(world: &World) -> u64 {
    let of_plane = |plane: &Plane| {
        let (size, statistics) = (plane.size(), plane.statistics());
        let tried =
            Vec::from_iter((0..size.height()).step_by(size.height().div_ceil(256) as usize));
        let lists = tried.iter().filter(|&&y| {
            plane.uniform_over(&CellRect { x: 0..size.width(), y: y..y + 1 }).is_none()
        });
        let listed = size.cells() * lists.count() as u64 / tried.len() as u64;
        // Most values have fewer digits than the largest.
        let further_digits =
            statistics.nonzero.min(listed) * u64::from((statistics.max / 2).max(1).ilog10());
        2 * listed + further_digits + BYTES_FOR_A_LINE * u64::from(size.height())
    };
    let of_map = |map: &Map| {
        let entities = map.entities.total();
        map.planes(&world.catalog)
            .filter(|&id| !map.is_of_rooms() && (!id.is_optional() || !map.plane(id).is_blank()))
            .map(|id| of_plane(map.plane(id)))
            .sum::<u64>()
            + BYTES_FOR_AN_ENTITY * entities
    };
    world.maps().map(of_map).sum()
}

/// Writes a world as JSON. Paths in it are written as the world has them.
pub fn write(world: &World, out: &mut impl Write) -> Result<(), Cause> {
    let (catalog, parts) = (&world.catalog, WorldParts::of(world));
    let mut lines = Lines { out, depth: 0, empty: true };
    lines.open("{")?;
    lines.member("format", &FORMAT_NAME)?;
    lines.member("version", &VERSION)?;
    lines.key("catalog")?;
    lines.spread(&to_value(&parts.catalog)?, 2)?;
    lines.key("game_memory")?;
    lines.spread(&to_value(&parts.game_memory)?, 3)?;
    if !parts.tilesets.is_empty() {
        lines.key("tilesets")?;
        lines.open("[")?;
        for tileset in &parts.tilesets {
            lines.item()?;
            write_tileset(&to_value(tileset)?, &mut lines)?;
        }
        lines.close("]")?;
    }
    lines.list_if_any("conflicts", &parts.conflicts)?;
    lines.key("maps")?;
    lines.open("[")?;
    for map in world.maps() {
        lines.item()?;
        write_map(map, catalog, &mut lines)?;
    }
    lines.close("]")?;
    lines.close("}")?;
    Ok(writeln!(lines.out)?)
}

fn to_value(record: &impl Serialize) -> io::Result<Value> {
    Ok(serde_json::to_value(record)?)
}

/// Each key has a line, and so has each tile.
fn write_tileset(record: &Value, lines: &mut Lines<impl Write>) -> io::Result<()> {
    lines.open("{")?;
    for (key, value) in record.as_object().into_iter().flatten() {
        lines.key(key)?;
        lines.spread(value, matches!(key.as_str(), "tiles" | "auto_tile_sets").into())?;
    }
    lines.close("}")
}

fn write_map(map: &Map, catalog: &Catalog, lines: &mut Lines<impl Write>) -> Result<(), Cause> {
    let mut entities = BTreeMap::<u32, Vec<&Entity>>::new();
    for entity in map.entities.iter() {
        entities
            .entry(entity.position.cell.y.min(map.size().height() - 1))
            .or_default()
            .push(entity);
    }
    let columns: Vec<_> = (0..map.size().width()).map(Some).collect();
    let roles = PlaneRole::VARIANTS.iter().filter(|_| !map.is_of_rooms()).map(|&role| {
        let planes = map.planes(catalog).filter(|plane| plane.role().0 == role);
        let named = Vec::from_iter(planes.map(|id| (name_within_role(id, catalog), id)));
        (role.description().title.to_lowercase(), role.description().count, named)
    });
    let roles = Vec::from_iter(roles);
    lines.open("{")?;
    for (key, value) in to_value(&MapSettings::of(map, catalog))?.as_object().into_iter().flatten()
    {
        let levels = match key.as_str() {
            "tiling" => 2,
            "layers" | "layer_order" | "conflicts" => 1,
            _ => 0,
        };
        lines.key(key)?;
        lines.spread(value, levels)?;
    }
    lines.key("rows")?;
    lines.open("[")?;
    let depth = lines.depth;
    let row = |y| -> Result<Vec<u8>, Cause> {
        let mut row = Lines { out: Vec::new(), depth, empty: y == 0 };
        let lines = &mut row;
        lines.item()?;
        lines.open("{")?;
        lines.member("y", &y)?;
        for (key, count, planes) in &roles {
            match (count, &planes[..]) {
                (PlaneCount::One, &[(_, plane)]) => {
                    write_line(key, (map, plane), &columns, y, lines)?
                }
                (PlaneCount::ForEachLayer, []) => {}
                (PlaneCount::ForEachKind(List::Regions), _)
                    if is_clear(map, planes.iter().map(|(_, plane)| *plane), y)? => {}
                _ => {
                    lines.key(key)?;
                    lines.open("{")?;
                    for (name, plane) in planes {
                        write_line(
                            name.as_deref().unwrap_or_default(),
                            (map, *plane),
                            &columns,
                            y,
                            lines,
                        )?;
                    }
                    lines.close("}")?;
                }
            }
        }
        let records = EntityRecords::of(entities.get(&y).map_or(&[], Vec::as_slice), catalog);
        records.write_lists(&mut RowLists { map, lines })?;
        lines.close("}")?;
        Ok(row.out)
    };
    let (size, meter) = (map.size(), Meter::start(map.size().cells()));
    let at_once = CELLS_AT_ONCE / size.width();
    for first in (0..size.height()).step_by(at_once as usize) {
        for text in (first..size.height().min(first + at_once))
            .into_par_iter()
            .map(row)
            .collect::<Result<Vec<_>, _>>()?
        {
            lines.out.write_all(&text)?;
            meter.advance(size.width().into())?;
        }
    }
    lines.empty = false;
    lines.close("]")?;
    Ok(lines.close("}")?)
}

/// Whether these planes hold 0 all along a row.
fn is_clear(map: &Map, planes: impl Iterator<Item = PlaneId>, y: u32) -> Result<bool, Cause> {
    let row = CellRect { x: 0..map.size().width(), y: y..y + 1 }.into();
    for plane in planes {
        if map.plane(plane).sum(&row)? > 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

fn write_line(
    key: &str,
    (map, id): (&Map, PlaneId),
    columns: &[Option<u32>],
    y: u32,
    lines: &mut Lines<impl Write>,
) -> Result<(), Cause> {
    let plane = map.plane(id);
    let values = match plane.uniform_over(&CellRect { x: 0..plane.size().width(), y: y..y + 1 }) {
        Some(value) => vec![value],
        None => plane.sample::<Blocking>(columns, &[Some(y)], 1)?,
    };
    match values.as_slice() {
        // So raising a hill changes only its own rows.
        _ if id.is_optional() && values.iter().all(|&value| value == 0) => Ok(()),
        [first, rest @ ..] if rest.iter().all(|value| value == first) => {
            Ok(lines.member(key, first)?)
        }
        _ => Ok(lines.member(key, &values)?),
    }
}

struct RowLists<'a, W> {
    map: &'a Map,
    lines: &'a mut Lines<W>,
}

impl<W: Write> ListWriter<io::Error> for RowLists<'_, W> {
    fn write_list(&mut self, sort: Sort, key: &str, records: &[impl Serialize]) -> io::Result<()> {
        // One list is always there, so that the line of `y` never changes.
        if sort.description().is_in_a_new_map && self.map.allows(LayerId::Entities(sort)) {
            self.lines.list(key, records)
        } else {
            self.lines.list_if_any(key, records)
        }
    }
}

/// Indented JSON in which the caller chooses what gets a line of its own.
struct Lines<W> {
    out: W,
    depth: usize,
    /// Nothing has been written in the innermost open list or object.
    empty: bool,
}

impl<W: Write> Lines<W> {
    fn new_line(&mut self) -> io::Result<()> {
        write!(self.out, "\n{:1$}", "", 2 * self.depth)
    }

    fn open(&mut self, bracket: &str) -> io::Result<()> {
        (self.depth, self.empty) = (self.depth + 1, true);
        self.out.write_all(bracket.as_bytes())
    }

    fn close(&mut self, bracket: &str) -> io::Result<()> {
        self.depth -= 1;
        if !std::mem::take(&mut self.empty) {
            self.new_line()?;
        }
        self.out.write_all(bracket.as_bytes())
    }

    fn item(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.empty) {
            self.out.write_all(b",")?;
        }
        self.new_line()
    }

    fn compact(&mut self, value: &impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.out, value)?)
    }

    fn key(&mut self, key: &str) -> io::Result<()> {
        self.item()?;
        self.compact(&key)?;
        self.out.write_all(b": ")
    }

    fn member(&mut self, key: &str, value: &impl Serialize) -> io::Result<()> {
        self.key(key)?;
        self.compact(value)
    }

    fn list(&mut self, key: &str, items: &[impl Serialize]) -> io::Result<()> {
        self.key(key)?;
        self.open("[")?;
        for item in items {
            self.item()?;
            self.compact(item)?;
        }
        self.close("]")
    }

    fn list_if_any(&mut self, key: &str, items: &[impl Serialize]) -> io::Result<()> {
        if items.is_empty() { Ok(()) } else { self.list(key, items) }
    }

    /// Gives each member a line, down to `levels` deep.
    fn spread(&mut self, value: &Value, levels: usize) -> io::Result<()> {
        match value {
            Value::Object(members) if levels > 0 => {
                self.open("{")?;
                for (key, member) in members {
                    self.key(key)?;
                    self.spread(member, levels - 1)?;
                }
                self.close("}")
            }
            // A few numbers, such as a size, stay together.
            Value::Array(items) if levels > 0 && !items.iter().all(Value::is_number) => {
                self.open("[")?;
                for item in items {
                    self.item()?;
                    self.spread(item, levels - 1)?;
                }
                self.close("]")
            }
            _ => self.compact(value),
        }
    }
}
