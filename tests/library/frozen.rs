//! The files of format version 1 in `tests/fixtures`, which every later build must open whole. They are
//! never to be made again: a new version gets a folder of its own.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;
use tilewright::format::{self, Existing, json};
use tilewright::grid::Cell;
use tilewright::walk::Walker;
use tilewright::world::{ArtSource, Bearing, Code, PlaneId, Property, Sort, World};

use crate::studio::{as_json, fixture};

const FILES: [&str; 2] = ["version-1/world.json", "version-1/world.twm"];

fn worlds() -> [World; 2] {
    FILES.map(|name| format::load(&fixture(name)).unwrap())
}

#[test]
fn the_fixtures_are_as_they_were_frozen() {
    let checksums = FILES.map(|name| crc32fast::hash(&fs::read(fixture(name)).unwrap()));
    assert_eq!(checksums, [0xa6426abc, 0xc8e59c72]);
}

fn keys(value: &Value) -> BTreeSet<&str> {
    match value {
        Value::Object(members) => members
            .iter()
            .flat_map(|(key, value)| keys(value).into_iter().chain([key.as_str()]))
            .collect(),
        Value::Array(items) => items.iter().flat_map(keys).collect(),
        _ => BTreeSet::new(),
    }
}

/// Once this fails, the format has grown and needs a new version.
#[test]
fn the_fixture_has_every_key_of_the_schema() {
    let [schema, world]: [Value; 2] =
        [json::schema(), fs::read_to_string(fixture(FILES[0])).unwrap()]
            .map(|text| text.parse().unwrap());
    let (records, used) =
        (schema["$defs"].as_object().unwrap().values().chain([&schema]), keys(&world));
    let known = BTreeSet::from_iter(
        records
            .filter_map(|record| record["properties"].as_object())
            .flat_map(|members| members.keys().map(String::as_str)),
    );
    assert!(known.len() > 90);
    assert_eq!(&known - &used, BTreeSet::new());
}

#[test]
fn both_files_hold_all_that_the_text_says() {
    let folder = fixture("version-1");
    for mut world in worlds() {
        world.relocate_art(|source| {
            if let ArtSource::File(path) = source {
                *path = pathdiff::diff_paths(&path, dunce::canonicalize(&folder).unwrap()).unwrap();
            }
        });
        assert!(as_json(&world) == fs::read_to_string(fixture(FILES[0])).unwrap());
    }
}

/// A reader and a writer that went wrong in the same way would pass the test above.
#[test]
fn what_they_hold_means_what_it_meant() {
    for world in worlds() {
        let (catalog, island, shore) = (&world.catalog, world.map(0), world.map(4));
        let grids = world
            .maps()
            .map(|map| format!("{} {} {} {}", map.name, map.size(), map.projection, map.wrap));
        assert_eq!(
            Vec::from_iter(grids),
            [
                "Île 6×4 overhead horizontal",
                "Halls 3×2 overhead none",
                "Hall floor 3×3 angled both",
                "Yard 4×3 layered vertical",
                "Long shore 300×3 layered none"
            ]
        );
        assert_eq!(catalog.terrains.name_of(island.terrain(Cell::new(3, 3)).unwrap()), "Wall");
        assert_eq!(
            island.plane(PlaneId::Material(Code(4))).rows(3..4).unwrap(),
            [0, 1, 500, 70_000, u32::MAX, 0]
        );
        assert_eq!(island.properties["integer"], Property::Integer(-9_007_199_254_740_993));
        assert_eq!(island.properties["number"], Property::Number(2.0));
        let standing =
            island.entities.at(Cell::new(5, 0).into()).map(|entity| entity.describe(catalog));
        assert_eq!(Vec::from_iter(standing), ["Москва, Keep (Red)", "Barge", "Αργώ, Barge (Red)"]);
        assert_eq!(
            world.map(3).plane(PlaneId::Tiles(Code(5))).get(Cell::new(1, 1)),
            Ok(0x8000_0002)
        );
        assert_eq!(
            [Sort::Rooms, Sort::Barriers, Sort::Links, Sort::Objects, Sort::Things]
                .map(|sort| world.count(sort)),
            [3, 4, 3, 7, 516]
        );
        assert_eq!(
            [17, 81, 289].map(|x| shore.amount(Code(4), Cell::new(x, 1)).unwrap()),
            [3, u32::MAX, 65_535]
        );
    }
}

#[test]
fn a_walk_reads_the_binary_file_in_parts() {
    let territory = format::open_territory(fixture(FILES[1])).unwrap();
    let mut walker = Walker::new(territory.clone(), territory.start().unwrap()).unwrap().unwrap();
    for bearing in [Bearing::E, Bearing::Down] {
        walker.step(bearing).unwrap();
    }
    assert_eq!(walker.site().room_entity().unwrap().name, "Cellar");
}

#[test]
fn each_can_be_saved_as_the_other() {
    let folder = tempfile::tempdir().unwrap();
    for (world, name) in worlds().iter().zip(["a.twm", "a.json"]) {
        format::save(world, &folder.path().join(name), Existing::Refuse).unwrap();
        assert!(as_json(&format::load(&folder.path().join(name)).unwrap()) == as_json(world));
    }
}
