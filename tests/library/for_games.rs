//! What a game finds in a Tiled export, and what an export does to the other files of its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use serde_json::Value;
use tilewright::document::{Export, MissingArt, PictureOptions};
use tilewright::format::{self, tiled};
use tilewright::grid::{CellRect, Projection, Wrap};
use tilewright::tools::Tool;
use tilewright::world::{LayerId, List, Property, Sort, World};

use crate::studio::{Studio, as_json, grid, sample};

fn json_of(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn exported(world: &World, folder: &Path) -> Value {
    tiled::export(world, 0, &folder.join("a.tmj")).unwrap();
    json_of(&folder.join("a.tmj"))
}

fn named<'a>(list: &'a Value, name: &str) -> Option<&'a Value> {
    list.as_array()?.iter().find(|own| own["name"] == name)
}

fn files(folder: &Path) -> BTreeMap<String, (Vec<u8>, SystemTime)> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    files
        .map(|file| {
            (
                file.file_name().display().to_string(),
                (fs::read(file.path()).unwrap(), file.metadata().unwrap().modified().unwrap()),
            )
        })
        .collect()
}

#[test]
fn a_sample_is_at_most_six_files_and_its_tile_layers_hold_no_tile_larger_than_a_cell() {
    for (name, projection) in [
        ("highland-pass.json", Projection::Overhead),
        ("serpent-delta.json", Projection::Layered),
        ("empire.twm", Projection::Angled),
    ] {
        let (folder, mut world) = (tempfile::tempdir().unwrap(), sample(name));
        world.map_mut(0).projection = projection;
        let map = exported(&world, folder.path());
        assert!(files(folder.path()).len() <= 6, "{name}: {:?}", files(folder.path()).keys());
        for tileset in map["tilesets"].as_array().unwrap() {
            assert!(
                ["imagewidth", "imageheight"]
                    .iter()
                    .all(|side| tileset[side].as_u64() <= Some(4096))
            );
            assert!(tileset["tileoffset"].is_null());
        }
        let ground = named(&map["tilesets"], "ground").unwrap();
        assert_eq!(
            [&ground["tilewidth"], &ground["tileheight"], &ground["margin"]],
            [&map["tilewidth"], &map["tileheight"], &1.into()]
        );
    }
}

#[test]
fn a_map_of_the_designers_tiles_gets_no_picture_of_ours_and_no_empty_layer() {
    let folder = tempfile::tempdir().unwrap();
    let village = sample("brookside.json");
    let bakery =
        World::new(village.catalog.clone(), (*village.game_memory).clone(), village.map(2).clone());
    let map = exported(&bakery, folder.path());
    assert!(files(folder.path()).keys().all(|name| !name.starts_with("a-")));
    for layer in map["layers"].as_array().unwrap() {
        let contents = layer["data"].as_array().or(layer["objects"].as_array()).unwrap();
        assert!(contents.iter().any(|own| *own != 0), "{}", layer["name"]);
    }
}

#[test]
fn what_stands_is_in_one_layer_in_the_order_of_its_y_and_a_stack_shows_once() {
    let mut studio = Studio::new(grid(8, 8, Projection::Overhead, Wrap::None));
    studio.choose(Tool::Rectangle, "Forest").drag([(0, 0), (7, 7)]);
    for (name, at) in [("Village", (3, 3)), ("Infantry", (5, 5)), ("Archers", (5, 5))] {
        studio.choose(Tool::Brush, name).click(at);
    }
    let folder = tempfile::tempdir().unwrap();
    let map = exported(studio.world(), folder.path());
    let objects = named(&map["layers"], "Entities").unwrap()["objects"].as_array().unwrap();
    let shown = Vec::from_iter(objects.iter().filter(|object| object["gid"].is_number()));
    assert!(shown.is_sorted_by_key(|object| object["y"].as_i64().unwrap()));
    let village = shown.iter().position(|object| object["type"] == "structure").unwrap();
    assert!(shown[village + 1..].iter().filter(|object| object["type"] == "scenery").count() >= 32);
    let units =
        |objects: &[&Value]| objects.iter().filter(|object| object["type"] == "unit").count();
    assert_eq!([units(&Vec::from_iter(objects)), units(&shown)], [2, 1]);
    assert_eq!(named(&shown[village]["properties"], "cell_x").unwrap()["value"], 3);
    assert!(
        ["id", "x", "y"].iter().all(|name| named(&shown[village]["properties"], name).is_none())
    );
}

#[test]
fn a_property_that_a_loader_has_its_own_use_for_is_kept_under_our_prefix_alone() {
    let (mut world, folder) = (Studio::plain().world().clone(), tempfile::tempdir().unwrap());
    for name in ["width", "weather"] {
        world.map_mut(0).properties.insert(name.into(), Property::Integer(7));
    }
    let map = exported(&world, folder.path());
    let has = |name| named(&map["properties"], name).is_some();
    assert_eq!(["width", "weather", "tilewright.properties.width"].map(has), [false, true, true]);
    assert!(as_json(&format::open(folder.path().join("a.tmj")).unwrap()) == as_json(&world));
}

#[test]
fn an_export_leaves_unchanged_pictures_alone_and_never_changes_how_another_map_draws() {
    let (mut studio, folder) = (Studio::plain(), tempfile::tempdir().unwrap());
    exported(studio.world(), folder.path());
    let pictures = || {
        BTreeMap::from_iter(
            files(folder.path()).into_iter().filter(|(name, _)| name.ends_with(".png")),
        )
    };
    let first = pictures();
    exported(studio.world(), folder.path());
    assert!(pictures() == first);

    studio.choose(Tool::Brush, "Desert").click((3, 3));
    exported(studio.world(), folder.path());
    let second = pictures();
    assert!(
        !second.contains_key("a-ground-2.png") && second["a-ground.png"] != first["a-ground.png"]
    );

    fs::copy(folder.path().join("a.tmj"), folder.path().join("copy.tmj")).unwrap();
    studio.choose(Tool::Brush, "Snow").click((9, 9));
    let map = exported(studio.world(), folder.path());
    assert!(pictures()["a-ground.png"] == second["a-ground.png"]);
    assert_eq!(named(&map["tilesets"], "ground").unwrap()["image"], "a-ground-2.png");
}

#[test]
fn all_the_maps_of_a_world_share_their_sheets_and_their_links_name_files() {
    let (world, folder) = (sample("roguelike-dungeon.json"), tempfile::tempdir().unwrap());
    let (first, second) =
        (folder.path().join("barrow.tmj"), folder.path().join("barrow-the-cistern.tmj"));
    fs::write(&second, "{}").unwrap();
    assert!(
        tiled::export_all(&world, &first)
            .unwrap_err()
            .to_string()
            .contains("barrow-the-cistern.tmj")
    );
    assert_eq!(files(folder.path()).len(), 1);
    fs::remove_file(&second).unwrap();
    for _ in 0..2 {
        tiled::export_all(&world, &first).unwrap();
    }
    fs::copy(&second, folder.path().join("other-the-cistern.tmj")).unwrap();
    assert!(tiled::export_all(&world, &folder.path().join("other.tmj")).is_err());
    let maps = [&first, &second].map(|path| json_of(path));
    assert!(
        maps.iter()
            .all(|map| named(&map["tilesets"], "ground").unwrap()["image"] == "barrow-ground.png")
    );
    let objects = named(&maps[0]["layers"], "Entities").unwrap()["objects"].as_array().unwrap();
    let link = objects.iter().find(|object| object["type"] == "link").unwrap();
    assert_eq!(named(&link["properties"], "to.file").unwrap()["value"], "barrow-the-cistern.tmj");
    let again = format::open(&second).unwrap();
    assert!(
        again.map(0).entities.iter().eq(world.map(1).entities.iter())
            && again.map(0).properties == world.map(1).properties
    );
}

#[test]
fn a_png_shows_what_its_options_ask_for() {
    let mut studio = Studio::new(grid(8, 8, Projection::Overhead, Wrap::None));
    studio.edit(|draft| draft.add_kind(List::Fields)).unwrap();
    for (name, at) in [("Player start", (1, 1)), ("Infantry", (5, 1)), ("New field", (3, 6))] {
        studio.choose(Tool::Brush, name).sized(1).click(at);
    }
    let folder = tempfile::tempdir().unwrap();
    let draw = |options| {
        let path = folder.path().join("a.png");
        Export::Picture(options).write(studio.world(), None, &path, MissingArt::Refuse).unwrap();
        image::open(path).unwrap().into_rgba8()
    };
    let (usual, options) = (draw(PictureOptions::default()), PictureOptions::default);
    let changed_cells = |options| {
        let other = draw(options);
        let changed =
            other.enumerate_pixels().filter(|(x, y, pixel)| usual.get_pixel(*x, *y) != *pixel);
        BTreeSet::from_iter(changed.map(|(x, y, _)| (x / 64, y / 64)))
    };
    assert_eq!(changed_cells(PictureOptions { has_fields: true, ..options() }), [(3, 6)].into());
    assert_eq!(changed_cells(PictureOptions { has_grid: true, ..options() }).len(), 64);
    let starts = changed_cells(PictureOptions { has_starts: false, ..options() });
    let units =
        changed_cells(PictureOptions { hidden: vec![LayerId::Entities(Sort::Units)], ..options() });
    assert!(starts.contains(&(1, 1)) && units.contains(&(5, 1)) && starts.is_disjoint(&units));

    let part = draw(PictureOptions { cells: Some(CellRect { x: 4..7, y: 1..3 }), ..options() });
    assert!(part == image::imageops::crop_imm(&usual, 256, 64, 192, 128).to_image());
    assert_eq!(draw(PictureOptions { percent: 200, ..options() }).dimensions(), (1024, 1024));
}
