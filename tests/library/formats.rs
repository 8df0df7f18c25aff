//! Worlds to and from files.

use std::fs;

use proptest::prelude::*;
use tilewright::analysis::problems;
use tilewright::document::Sample;
use tilewright::format::{self, Cause, Existing, json, write_atomically};
use tilewright::grid::{Cell, Projection, Wrap};
use tilewright::tools::Tool;
use tilewright::world::{Property, World};

use crate::cases::{grids, moves, seeded};
use crate::studio::{Studio, as_binary, as_json, grid, read};

pub fn small_world() -> World {
    let mut studio = Studio::new(grid(12, 8, Projection::Layered, Wrap::Horizontal));
    for name in ["Hills", "Ore", "Village", "Cavalry"] {
        studio.choose(Tool::Brush, name).click((4, 4));
    }
    studio.world().clone()
}

fn properties() -> impl Strategy<Value = Property> {
    prop_oneof![
        any::<bool>().prop_map(Property::Flag),
        any::<i64>().prop_map(Property::Integer),
        prop_oneof![prop::num::f64::NORMAL, Just(3.0)].prop_map(Property::Number),
        "(?s).{0,8}".prop_map(Property::Text),
    ]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn json_to_binary_to_json_is_the_identity(
        grid in grids(140),
        moves in prop::collection::vec(moves(80), 0..14),
        name in "(?s).{0,8}",
        properties in prop::collection::btree_map("(?s).{0,4}", properties(), 0..4),
    ) {
        let mut studio = Studio::new(grid);
        moves.iter().for_each(|gesture| gesture.make(&mut studio));
        studio.change(|map| {
            (map.name, map.properties) = (name.clone(), properties.clone().into_iter().collect());
            for mut entity in map.entities.iter().cloned().collect::<Vec<_>>() {
                (entity.name, entity.properties) = (name.clone(), properties.clone().into_iter().collect());
                map.entities.insert(entity);
            }
        });
        let text = as_json(studio.world());
        let binary = as_binary(&read(text.clone()).unwrap());
        let reread = read(binary.clone()).unwrap();
        prop_assert!(as_json(&reread) == text);
        prop_assert!(as_binary(studio.world()) == binary, "the bytes depend on the history");
        prop_assert!(reread.map(0).entities.iter().eq(studio.map().entities.iter()));
    }
}

#[test]
fn json_as_other_programs_save_it_gives_the_same_world() {
    let clean = as_json(&small_world());
    let utf16 = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes);
    let minified = serde_json::from_str::<serde_json::Value>(&clean).unwrap().to_string();
    let mut sorted: serde_json::Value = clean.parse().unwrap();
    sorted.sort_all_objects();
    let saved: [Vec<u8>; 8] = [
        format!("{sorted:#}").replace("  ", "\t").into(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        clean.replace('\n', "\r\n").into(),
        format!("\u{feff}{clean}").into(),
        format!("\n\n{}\n\n", clean.replace('\n', "\n\n")).into(),
        clean
            .replace("\"layered\"", "\"Layered\"")
            .replace(r#""kind":"Village""#, r#""kind":"VILLAGE""#)
            .into(),
        utf16.collect(),
        minified.into(),
    ];
    for (index, bytes) in saved.into_iter().enumerate() {
        assert_ne!(bytes, clean.as_bytes());
        assert_eq!(as_json(&read(bytes).unwrap()), clean, "variant {index}");
    }
}

#[test]
fn art_is_found_by_a_windows_path_in_any_script_but_never_on_another_machine() {
    let root = tempfile::tempdir().unwrap();
    let (path, picture) =
        (root.path().join("Мои карты/世界 1.JSON"), root.path().join("Εικόνες/a b.PNG"));
    [&path, &picture].iter().for_each(|file| fs::create_dir(file.parent().unwrap()).unwrap());
    fs::copy(crate::studio::fixture("version-1/art/tiles.png"), picture).unwrap();
    let text = as_json(&small_world())
        .replace("builtin:hills", r"..\\Εικόνες\\a b.PNG")
        .replace("builtin:snow", r"\\\\server\\share\\snow.png");
    fs::write(&path, text).unwrap();
    for _ in 0..2 {
        let world = format::load(&path).unwrap();
        let art = |name| &world.catalog.terrains.by_name(name).unwrap().art.square.source;
        assert_eq!(tilewright::art::sheet(art("Hills")).unwrap().dimensions(), (16, 16));
        assert_eq!(
            *art("Snow"),
            tilewright::world::ArtSource::Url("file://server/share/snow.png".into())
        );
        format::save(&world, &path, Existing::Replace).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().contains("\"../Εικόνες/a b.PNG\""));
}

#[test]
fn the_largest_blank_map_makes_a_small_file() {
    let mut studio = Studio::new(grid(65_536, 65_536, Projection::Angled, Wrap::Both));
    studio.choose(Tool::Brush, "Ore").click((65_535, 65_535));
    let bytes = as_binary(studio.world());
    assert!(bytes.len() < 10_000, "{}", bytes.len());
    assert_eq!(Studio::of(read(bytes).unwrap()).amount("Ore", 0, 65_535), 500);
}

#[test]
fn a_save_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.json");
    fs::write(&path, "old").unwrap();
    let failed = write_atomically(&path, Existing::Replace, |out| {
        std::io::Write::write_all(out, &[0; 100_000])?;
        Err(Cause::Io(std::io::ErrorKind::StorageFull.into()))
    });
    assert!(failed.unwrap_err().to_string().contains("world.json"));
    assert!(format::save(&small_world(), &path, Existing::Refuse).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_published_schema_is_the_readers_own() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/world.schema.json");
    let published = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(published == json::schema(), "run `cargo run --example schema > {path}`");
}

#[test]
fn the_samples_break_no_rule_and_cover_every_projection() {
    let mut scenarios = Vec::new();
    for sample in Sample::all() {
        let world = sample.load().unwrap();
        assert_eq!(problems(&world.catalog, world.map(0)), Ok(Vec::new()), "{sample:?}");
        if format::has_extension(sample.file_name(), "json") && world.maps().len() == 1 {
            scenarios.push(world.map(0).projection);
        }
    }
    for projection in Projection::FOUR_SIDED {
        assert!(scenarios.contains(&projection), "{projection}");
    }
}

#[test]
fn earth_has_its_oceans_and_its_credit() {
    let earth = Sample::all().find(|sample| sample.file_name().ends_with("earth.twm"));
    let earth = earth.unwrap().load().unwrap();
    let map = earth.map(0);
    assert_eq!(map.grid(), grid(800, 400, Projection::Overhead, Wrap::Horizontal));
    let named = |x, y| earth.catalog.terrains.name_of(map.terrain(Cell::new(x, y)).unwrap());
    assert_eq!(
        [named(60, 200), named(460, 142), named(400, 395)],
        ["Deep water", "Desert", "Snow"]
    );
    assert!(
        matches!(map.properties.get("credit").unwrap(), Property::Text(text) if text.contains("Natural Earth"))
    );
}
