//! CircleMUD's zone files, and the doors of the direction table.

use std::fs;

use serde_json::{Value, json};
use tilewright::document::{Export, MissingArt};
use tilewright::format::exits::TableFormat;
use tilewright::format::{self, FileError, FileType};
use tilewright::walk::DirectionTable;
use tilewright::world::{Bearing, Door, Entity, Lighting, Sort, World};

use crate::studio::{as_json, read, sample};

const ZONE: &str = "#100\nGate~\n   A gate.\nIt is tall.\n~\n1 ad 0\nD0\nA yard.\n~\ngate~\n2 107 101\nD2\n~\n~\n0 0 9000\nE\nsign post~\nKeep out.\n~\nS\nT 12\n\
    #101\nYard~\n~\n1 0 0 0 0 2\nD2\n~\ngate~\n2 107 100\nD4\n~\n~\n0 -1 102\nS\n#102\nLoft~\nHay.\n~\n1 8 0\nD5\n~\n~\n0 -1 101\nS\n$~\n";

fn opened(text: impl AsRef<[u8]>) -> Result<World, FileError> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("zone.WLD"), text).unwrap();
    format::open(folder.path().join("zone.WLD"))
}

/// With what the export says.
fn exported(world: &World) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let (path, export) =
        (folder.path().join("out.wld"), Export::File { file_type: FileType::Zone, map: 0 });
    let remarks = export.write(world, None, &path, MissingArt::Refuse).unwrap().remarks;
    (fs::read_to_string(path).unwrap(), remarks.join("\n"))
}

fn room<'a>(world: &'a World, name: &str) -> &'a Entity {
    world.map(0).entities.all(Sort::Rooms).find(|room| room.name == name).unwrap()
}

#[test]
fn a_zone_is_laid_out_by_its_exits_and_comes_back_whole_through_a_world() {
    let world = read(as_json(&opened(ZONE).unwrap())).unwrap();
    let [gate, yard, loft] = ["Gate", "Yard", "Loft"].map(|name| room(&world, name));
    assert_eq!(
        (yard.position.cell.x, yard.position.cell.y + 1),
        (gate.position.cell.x, gate.position.cell.y)
    );
    assert_eq!((loft.position.cell, loft.position.floor), (yard.position.cell, 1));
    let (inside, key) =
        (gate.room().unwrap(), world.catalog.things.by_name("Key 107").unwrap().code);
    assert_eq!(
        (inside.lighting, inside.outside, yard.room().unwrap().outside),
        (Lighting::Dark, false, true)
    );
    assert_eq!(inside.exit(Bearing::N).unwrap().door, Some(Door::Locked(key)));
    assert_eq!(exported(&world), (ZONE.into(), String::new()));
}

#[test]
fn a_zone_as_windows_saves_it_is_the_same() {
    let saved = format!("\u{feff}\r\n{}\r\n", ZONE.replace("S\n", "S\n\n").replace('\n', "\r\n"));
    for saved in [saved, ZONE.replace('\n', "\r"), ZONE.replace('\n', "\n\r")] {
        assert_eq!(exported(&opened(saved).unwrap()).0, ZONE);
    }
}

#[test]
fn a_damaged_zone_is_refused_with_its_line() {
    for (from, to, line, cause) in [
        ("Gate~", "Gate", 2, "name has no ~"),
        ("1 ad 0", "1 ad", 6, "flags and sector"),
        ("D0", "D12", 7, "no direction"),
        ("2 107 101", "2 107 yard", 11, "whole number"),
        ("#101", "#100", 22, "at line 1 already"),
        ("S\n$~\n", "", 43, "the file ends"),
        ("#100", "100", 1, "a # and a room's number"),
    ] {
        let message = opened(ZONE.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(
            message.contains(&format!("line {line}:"))
                && message.contains(cause)
                && message.contains("zone.WLD"),
            "{message}"
        );
    }
}

#[test]
fn edits_reach_the_flags_and_no_text_can_end_itself() {
    let mut world = opened(ZONE).unwrap();
    let gate = room(&world, "Gate").id;
    world.map_mut(0).entities.update(gate, |gate| {
        gate.name = "Gate~\n#5".into();
        let room = gate.room_mut().unwrap();
        (room.description, room.lighting) = ("One~\n1 0 0\nS\n$~".into(), Lighting::Lit);
    });
    let (text, remarks) = exported(&world);
    assert!(text.contains("\n1 d 0\n") && remarks.contains('~'), "{text}");
    let again = opened(text).unwrap();
    assert_eq!(room(&again, "Gate- #5").room().unwrap().description, "One-\n1 0 0\nS\n$-");
    assert_eq!(again.map(0).entities.total(), 3);
}

#[test]
fn what_a_zone_cannot_hold_is_listed() {
    let (text, remarks) = exported(&sample("manor.json"));
    assert!(
        ["diagonal exits", "painted maps", "keys of doors"]
            .iter()
            .all(|what| remarks.contains(what)),
        "{remarks}"
    );
    assert_eq!(opened(text).unwrap().map(0).entities.count(Sort::Rooms), 36);
}

#[test]
#[ignore = "needs ../shared"]
fn real_zones_come_back_byte_for_byte_and_most_exits_point_at_their_rooms() {
    for name in ["0", "30", "31"] {
        let text = fs::read_to_string(format!(
            "{}/../shared/data/mud/{name}.wld",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
        let world = read(as_json(&opened(&text).unwrap())).unwrap();
        assert!(exported(&world) == (text, String::new()), "{name}");
        let rooms = &world.map(0).entities;
        let exits = rooms.all(Sort::Rooms).flat_map(|from| {
            from.room().unwrap().exits().map(move |(side, exit)| {
                (from.position, side, rooms.get(exit.to).unwrap().position)
            })
        });
        let is_true = Vec::from_iter(exits.map(|(from, side, to)| match side {
            Bearing::N => to.cell.y < from.cell.y,
            Bearing::S => to.cell.y > from.cell.y,
            Bearing::W => to.cell.x < from.cell.x,
            Bearing::E => to.cell.x > from.cell.x,
            Bearing::Up => to.floor > from.floor,
            _ => to.floor < from.floor,
        }));
        let right = is_true.iter().filter(|&&is| is).count();
        assert!(right * 10 >= is_true.len() * 9, "{name}: {right} of {}", is_true.len());
    }
}

#[test]
fn the_direction_table_has_doors_keys_and_the_start() {
    let written = |world: &World, format: TableFormat| {
        let mut bytes = Vec::new();
        format.write(world, &DirectionTable::new(world), &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let world = opened(ZONE).unwrap();
    let table: Value = serde_json::from_str(&written(&world, TableFormat::Json)).unwrap();
    assert_eq!(
        [&table["rooms"][1], &table["doors"][1][0], &table["keys"][1][0]],
        ["Gate", "locked", "Key 107"]
    );
    assert_eq!([&table["doors"][1][4], &table["start"]], [&Value::Null, &json!(-1)]);
    assert!(written(&world, TableFormat::Csv).contains(",0,locked,,,,,,,,,,Key 107,,,,,,,,,\r\n"));

    let manor = sample("manor.json");
    let table: Value = serde_json::from_str(&written(&manor, TableFormat::Json)).unwrap();
    let start = manor
        .map(0)
        .entities
        .all(Sort::Things)
        .find(|thing| manor.catalog.things.name_of(thing.kind) == "Player start")
        .unwrap();
    let first = manor.map(0).entities.first_at(start.position, Sort::Rooms).unwrap();
    assert_eq!(table["rooms"][table["start"].as_u64().unwrap() as usize], first.name);
}
