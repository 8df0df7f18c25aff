//! Small Tiled maps that each need one thing done as Tiled does it.

use std::fs;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use tilewright::format;
use tilewright::world::{Gid, Instance, Property, ResolvedProperty, World};

use crate::studio::{Studio, as_json};
use crate::tiled::{Files, TILESET, tiles, tmx};

fn sheet(files: &Files, name: &str, [width, height]: [u32; 2]) {
    RgbaImage::from_pixel(width, height, Rgba([9, 9, 99, 255]))
        .save(files.0.path().join(name))
        .unwrap();
}

fn exported(files: &Files, world: &World) -> Value {
    files.export(world, 0, "out.tmj").parse().unwrap()
}

fn object(world: &World) -> Instance<'_> {
    let map = world.map(0);
    map.tiling.as_ref().unwrap().instance(map.entities.iter().next().unwrap()).unwrap()
}

const SECOND: &str = r#"<tileset firstgid="5" name="Sea" tilewidth="8" tileheight="8"><image source="sea.png" width="16" height="8"/></tileset>"#;

fn two_sheets(files: &Files) -> String {
    sheet(files, "sea.png", [16, 8]);
    tmx(&format!(
        r#"{SECOND}<layer id="1" name="Ground"><data encoding="csv">1,3,4,6</data></layer>"#
    ))
}

#[test]
fn a_sheet_that_has_grown_moves_the_next_one_on() {
    let files = Files::new();
    sheet(&files, "land.png", [16, 24]);
    let world = files.open("a.tmx", two_sheets(&files)).unwrap();
    assert_eq!(tiles(&world, 1), [1, 3, 4, 8]);
    assert!(world.map(0).tiling.as_ref().unwrap().has_tile(Gid(6)));
    assert_eq!(exported(&files, &world)["tilesets"][1]["firstgid"], 7);
}

#[test]
fn a_widened_sheet_is_asked_about_in_a_tiled_map_and_followed_in_a_world() {
    let files = Files::new();
    let world = files.open("a.tmx", two_sheets(&files)).unwrap();
    let own = files.0.path().join("a.json");
    format::save(&world, &own, format::Existing::Refuse).unwrap();
    sheet(&files, "land.png", [24, 16]);
    assert_eq!(tiles(&format::open(own).unwrap(), 1), [1, 4, 5, 8]);

    let mut studio = Studio::of(files.open("a.tmx", two_sheets(&files)).unwrap());
    assert!(matches!(&studio.problems()[..], [only] if only.starts_with("resized_sheet")));
    let id = studio.world().tilesets().iter().next().unwrap().id;
    studio.edit(|draft| draft.settle_sheet(id, true)).unwrap();
    assert_eq!((tiles(studio.world(), 1), studio.problems()), (vec![1, 4, 5, 8], vec![]));
    let set = &exported(&files, studio.world())["tilesets"][0];
    assert_eq!([&set["columns"], &set["tilecount"], &set["imagewidth"]], [3, 6, 24]);
}

#[test]
fn an_export_has_the_sizes_and_ids_that_the_file_left_out() {
    let files = Files::new();
    let text = tmx(r#"<objectgroup><object name="a"/><object name="b"/></objectgroup><objectgroup><object name="c"/></objectgroup>"#)
        .replace(r#" tilecount="4" columns="2""#, "")
        .replace(r#" width="16" height="16""#, "");
    let map = exported(&files, &files.open("a.tmx", text).unwrap());
    let set = &map["tilesets"][0];
    assert_eq!(
        ["imagewidth", "imageheight", "tilecount", "columns"].map(|key| &set[key]),
        [16, 16, 4, 2]
    );
    assert_eq!(
        [(0, 0), (0, 1), (1, 0)].map(|(layer, at)| &map["layers"][layer]["objects"][at]["id"]),
        [1, 2, 3]
    );
}

#[test]
fn an_object_has_the_class_and_the_properties_of_its_tile() {
    let tile = r#"<tile id="1" type="Chest"><properties><property name="gold" type="int" value="5"/></properties></tile></tileset>"#;
    let text =
        tmx(r#"<objectgroup><object id="1" gid="2"/></objectgroup>"#).replace("</tileset>", tile);
    let world = Files::new().open("a.tmx", text).unwrap();
    let ResolvedProperty { name, value, .. } =
        world.map(0).properties_of(object(&world).entity, &world.catalog)[0];
    assert_eq!((object(&world).class(), name, value), ("Chest", "gold", &Property::Integer(5)));
}

#[test]
fn an_instance_writes_both_sides_and_can_lose_a_property_of_its_template() {
    let files = Files::new();
    let template = r#"<template><object name="Box" width="16" height="12"><properties><property name="wet" value="very"/></properties></object></template>"#;
    fs::write(files.0.path().join("box.tx"), template).unwrap();
    let text = tmx(r#"<objectgroup><object id="1" template="box.tx" x="1" y="1"/></objectgroup>"#);
    let mut studio = Studio::of(files.open("a.tmx", text).unwrap());
    let id = object(studio.world()).entity.id;
    studio
        .edit(|draft| draft.change_object(id, |object, _| object.data.size = Some([40.0, 12.0])))
        .unwrap();
    let written = &exported(&files, studio.world())["layers"][0]["objects"][0];
    assert_eq!([&written["width"], &written["height"]], [40, 12]);
    studio.edit(|draft| draft.remove_object_property(id, "wet")).unwrap();
    assert_eq!(
        (
            studio
                .map()
                .properties_of(object(studio.world()).entity, &studio.world().catalog)
                .len(),
            object(studio.world()).name()
        ),
        (0, "Box")
    );
}

#[test]
fn a_file_is_read_in_the_encoding_that_it_declares() {
    let text = format!(
        r#"<?xml version="1.0" encoding="ISO-8859-1"?>{}"#,
        tmx(r#"<layer name="Forêt"/>"#)
    );
    let world = Files::new()
        .open("a.tmx", Vec::from_iter(text.chars().map(|letter| letter as u8)))
        .unwrap();
    assert_eq!(world.map(0).layers[0].name, "Forêt");
}

#[test]
fn the_version_and_the_spelling_of_a_class_agree() {
    let files = Files::new();
    let text = tmx(r#"<objectgroup><object id="1" class="Door"/></objectgroup>"#)
        .replace("<map", r#"<map version="1.9""#);
    let written = files.export(&files.open("a.tmx", text).unwrap(), 0, "b.tmx");
    assert_eq!(
        written.contains(r#"version="1.9""#),
        written.contains(r#"class="Door""#),
        "{written}"
    );
}

#[test]
fn unknown_keys_keep_their_types_and_a_folder_stays_named() {
    let files = Files::new();
    let mut map = json!({ "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [] });
    (map["flag"], map["code"]) = (true.into(), "007".into());
    map["properties"] = json!([{ "name": "here", "type": "file", "value": "." }]);
    let written = exported(&files, &files.open("a.tmj", map.to_string()).unwrap());
    assert_eq!(
        ["flag", "code", "properties"].map(|key| &written[key]),
        ["flag", "code", "properties"].map(|key| &map[key])
    );
}

#[test]
fn an_infinite_layer_says_where_it_starts() {
    let files = Files::new();
    let chunks = r#"<chunk x="-16" y="-16" width="1" height="1">1</chunk><chunk x="0" y="0" width="1" height="1">1</chunk>"#;
    let text = tmx(&format!(r#"<layer><data encoding="csv">{chunks}</data></layer>"#))
        .replace("<map", r#"<map infinite="1""#);
    let layer = &exported(&files, &files.open("a.tmx", text).unwrap())["layers"][0];
    assert_eq!(["startx", "starty", "width", "height"].map(|key| &layer[key]), [-16, -16, 32, 32]);
}

#[test]
fn a_tile_of_no_tileset_is_a_problem() {
    let text = tmx(r#"<layer name="Ground"><data encoding="csv">1,9,0,0</data></layer>"#);
    let studio = Studio::of(Files::new().open("a.tmx", text).unwrap());
    assert_eq!(
        studio.problems(),
        ["unknown_tile: Tile 9 of the layer Ground is in no tileset at (1, 0)"]
    );
}

#[cfg(unix)]
#[test]
fn a_path_goes_up_before_a_link_is_followed() {
    let files = Files::new();
    let root = files.0.path();
    fs::create_dir_all(root.join("far/away")).unwrap();
    std::os::unix::fs::symlink(root.join("far/away"), root.join("maps")).unwrap();
    let world = files.open("maps/a.tmx", tmx("").replace("land.png", "../land.png")).unwrap();
    assert_eq!(tilewright::analysis::missing_files(world.map(0)).count(), 0);
}

#[test]
fn every_type_of_property_and_all_that_a_tileset_says_survive_each_format() {
    let properties = r##"<properties><property name="a" type="color" value="#80ff0000"/><property name="b" type="object" value="1"/>
        <property name="c" type="file" value="land.png"/><property name="d" propertytype="Mood" value="calm"/>
        <property name="e" type="class" propertytype="Stats"><properties><property name="hp" type="float" value="1.5"/></properties></property></properties>"##;
    let more = r##"<tile id="0" probability="0.5"><objectgroup><object id="1" x="1" y="2" width="3" height="4"/></objectgroup>
        <animation><frame tileid="1" duration="90"/></animation></tile>
        <wangsets><wangset name="Shore" type="corner" tile="-1"><wangcolor name="Sand" color="#ffff00" tile="-1" probability="1"/>
        <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>"##;
    let files = Files::new();
    let world = files
        .open("a.tmx", tmx(properties).replace(TILESET, &TILESET.replace("</tileset>", more)))
        .unwrap();
    let tileset = world.tilesets().iter().next().unwrap();
    let tile = &tileset.tiles[&0];
    assert_eq!(
        (tile.weight, tile.collision.len(), tile.animation[0].milliseconds),
        (Some(0.5), 1, 90)
    );
    assert_eq!(
        (tileset.auto_tile_sets[0].terrains[0].name.as_str(), world.map(0).properties.len()),
        ("Sand", 5)
    );
    for name in ["b.json", "b.twm"] {
        let path = files.0.path().join(name);
        format::save(&world, &path, format::Existing::Refuse).unwrap();
        assert_eq!(as_json(&format::open(path).unwrap()), as_json(&world));
    }
    for name in ["a.tmj", "a.tmx"] {
        let back = files.through(&world, 0, name);
        let own = back.tilesets().iter().next().unwrap();
        assert_eq!(
            (&back.map(0).properties, &own.auto_tile_sets),
            (&world.map(0).properties, &tileset.auto_tile_sets)
        );
        assert_eq!(
            (&own.tiles[&0].collision, &own.tiles[&0].animation),
            (&tile.collision, &tile.animation)
        );
    }
}
