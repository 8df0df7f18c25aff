//! The direction table as JSON and as CSV.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::replacing::refuse_to_replace_a_world;
use super::{Existing, FileError, write_atomically};
use crate::walk::{DirectionTable, Territory};
use crate::world::{Bearing, Door, Entity, Spot, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    Json,
    Csv,
}

impl TableFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
        }
    }

    pub fn save(self, world: &World, table: &DirectionTable, path: &Path) -> Result<(), FileError> {
        refuse_to_replace_a_world(path)?;
        write_atomically(path, Existing::Replace, |out| Ok(self.write(world, table, out)?))
    }

    pub fn write(
        self,
        world: &World,
        table: &DirectionTable,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match self {
            Self::Json => write_json(world, table, out),
            Self::Csv => write_csv(world, table, out),
        }
    }
}

fn rooms<'a>(world: &'a World, table: &DirectionTable) -> impl Iterator<Item = &'a Entity> {
    table.rooms().iter().filter_map(|&(spot, id)| world.map(spot.map).entities.get(id))
}

fn description(room: &Entity) -> &str {
    room.room().map_or("", |room| &room.description)
}

/// For each of [`Bearing::OF_ROOMS`].
fn doors(room: &Entity) -> impl Iterator<Item = Option<Door>> {
    Bearing::OF_ROOMS.iter().map(|&side| room.room()?.exit(side)?.door)
}

fn door_word(door: Door) -> &'static str {
    match door {
        Door::Unlocked => "door",
        Door::Locked(_) => "locked",
    }
}

fn key_name(world: &World, door: Option<Door>) -> Option<&str> {
    Some(&world.catalog.things.by_code(door?.key()?)?.name)
}

/// The row of the room that has the player start, in itself or in its interior.
fn start(world: &World, table: &DirectionTable) -> Option<usize> {
    let start = world.start()?;
    let spot = world.room_around(start.map).map_or(start, Spot::of);
    table.rooms().iter().position(|(own, _)| *own == spot)
}

/// A line for each room in each list.
fn write_json(world: &World, table: &DirectionTable, out: &mut impl Write) -> io::Result<()> {
    let lists: [(_, Vec<Value>); 6] = [
        ("rooms", rooms(world, table).map(|room| json!(room.name)).collect()),
        ("ids", rooms(world, table).map(|room| json!(room.id.to_string())).collect()),
        ("descriptions", rooms(world, table).map(|room| json!(description(room))).collect()),
        ("table", table.rows().iter().map(|row| json!(row)).collect()),
        (
            "doors",
            rooms(world, table)
                .map(|room| doors(room).map(|door| door.map(door_word)).collect())
                .collect(),
        ),
        (
            "keys",
            rooms(world, table)
                .map(|room| doors(room).map(|door| key_name(world, door)).collect())
                .collect(),
        ),
    ];
    write!(
        out,
        "{{\n  \"directions\": {}",
        Value::from_iter(Bearing::OF_ROOMS.iter().map(Bearing::to_string))
    )?;
    for (key, items) in lists {
        let lines = Vec::from_iter(items.iter().map(|item| format!("\n    {item}")));
        write!(out, ",\n  \"{key}\": [{}\n  ]", lines.join(","))?;
    }
    writeln!(out, ",\n  \"start\": {}\n}}", start(world, table).map_or(-1, |row| row as i64))
}

/// A spreadsheet takes a cell that starts with one of these for a formula, and one that starts with an
/// apostrophe for text. A text's own apostrophe gets another, so that one can always be taken off.
fn as_text(text: &str) -> Cow<'_, str> {
    let is_risky = text.starts_with(['\'', '\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_risky { format!("'{text}").into() } else { text.into() }
}

fn write_csv(world: &World, table: &DirectionTable, out: &mut impl Write) -> io::Result<()> {
    // Without the mark, Excel reads every script but Latin wrongly.
    out.write_all("\u{feff}".as_bytes())?;
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    let directions = Bearing::OF_ROOMS.iter().map(Bearing::to_string);
    csv.write_record(
        ["room", "name"]
            .map(String::from)
            .into_iter()
            .chain(directions)
            .chain(["description", "start"].map(String::from))
            .chain(["door", "key"].into_iter().flat_map(|what| {
                Bearing::OF_ROOMS.iter().map(move |side| format!("{side}_{what}"))
            })),
    )?;
    let first = start(world, table);
    for (index, (room, row)) in rooms(world, table).zip(table.rows()).enumerate() {
        let start = [index.to_string(), as_text(&room.name).into()];
        csv.write_record(
            start
                .into_iter()
                .chain(row.map(|entry| entry.to_string()))
                .chain([
                    as_text(description(room)).into(),
                    u8::from(first == Some(index)).to_string(),
                ])
                .chain(doors(room).map(|door| door.map_or("", door_word).into()))
                .chain(
                    doors(room)
                        .map(|door| as_text(key_name(world, door).unwrap_or_default()).into()),
                ),
        )?;
    }
    csv.flush()
}
