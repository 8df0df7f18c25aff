//! We replace only what we wrote or were told to replace.

use std::fs;

use eframe::egui::{Key, Modifiers};

use crate::commands::{Folder, in_the_project};
use crate::desk::Desk;

fn level(tiles: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="Level" tilewidth="8" tileheight="8"><image source="level.png" width="16" height="16"/></tileset>
        <layer id="1" name="Ground" width="2" height="1"><data encoding="csv">{tiles}</data></layer></map>"#
    )
}

/// `level.tmx`, whose tileset is `level.png`.
fn with_a_level() -> Folder {
    let folder = Folder::new();
    fs::write(folder.path("level.tmx"), level("1,2")).unwrap();
    fs::copy(in_the_project("tests/fixtures/version-1/art/tiles.png"), folder.path("level.png"))
        .unwrap();
    folder
}

/// `a.json`, in which grass has this picture.
fn give_grass_a_picture(folder: &Folder, picture: &str) {
    folder.run("new a.json --size 4x4 --terrain grass --force");
    let world = String::from_utf8(folder.bytes("a.json")).unwrap();
    fs::write(folder.path("a.json"), world.replace("builtin:grass", picture)).unwrap();
}

#[test]
fn a_repeated_export_asks_before_it_replaces_what_another_program_changed() {
    for (command, name, changed) in [
        ("Export for Tiled (.tmx)…", "a.tmx", "a.tmx"),
        ("Export for Tiled (.tmx)…", "a.tmx", "a-ground.png"),
        ("Export a flat array for C…", "a.bin", "a.entities.bin"),
        ("Export JSON…", "a.json", "a.json"),
    ] {
        let (mut desk, folder) = (Desk::on_grass(), Folder::new());
        desk.will_choose(folder.path(name));
        desk.menu("File", command);
        desk.keys(Modifiers::COMMAND, Key::E);
        assert!(!desk.shows("Replace the changed file?"));
        let ours = folder.bytes(changed);

        fs::write(folder.path(changed), "theirs").unwrap();
        desk.keys(Modifiers::COMMAND, Key::E);
        assert!(desk.shows(&format!("{changed} since you exported it")));
        desk.key(Key::Enter);
        assert_eq!(folder.bytes(changed), b"theirs");
        desk.keys(Modifiers::COMMAND, Key::E);
        desk.click("Replace");
        assert!(folder.bytes(changed) == ours);
    }
}

#[test]
fn an_open_tiled_file_is_reloaded_or_asked_about_but_not_for_our_own_export() {
    let folder = with_a_level();
    let mut desk = Desk::with_file(&folder, "level.tmx");
    let first_tile = |desk: &Desk| {
        let plane = tilewright::world::PlaneId::Tiles(desk.map().tile_layers().next().unwrap().0);
        desk.map().plane(plane).get(Default::default()).unwrap()
    };
    fs::write(folder.path("level.tmx"), level("3, 3")).unwrap();
    desk.wait_until(|desk| first_tile(desk) == 3);

    desk.paint(&[(0, 0)]);
    desk.will_choose(folder.path("level.tmx"));
    desk.menu("File", "Export for Tiled (.tmx)…");
    assert_eq!(desk.editor().document().disk(), tilewright::document::Disk::AsItWas);

    desk.paint(&[(1, 0)]);
    fs::write(folder.path("level.tmx"), level("4,4")).unwrap();
    desk.wait_until(|desk| desk.shows("The file has changed on disk"));
    desk.click("Keep mine");
    desk.keys(Modifiers::COMMAND, Key::E);
    assert!(desk.shows("Replace the changed file?") && first_tile(&desk) == 1);
}

#[test]
fn no_command_replaces_a_file_that_the_world_uses() {
    let folder = with_a_level();
    let sheet = folder.bytes("level.png");
    fs::create_dir(folder.path("sub")).unwrap();
    give_grass_a_picture(&folder, "level.png");
    for line in [
        "render level.tmx level.png",
        "render level.tmx sub/../level.png --tile-layers-only",
        "render a.json level.png",
    ] {
        assert!(folder.fails(line, 1).contains("the world uses"), "{line}");
    }
    assert!(folder.bytes("level.png") == sheet);

    // An export's own sheets make way too.
    fs::write(folder.path("a-values.png"), &sheet).unwrap();
    give_grass_a_picture(&folder, "a-values.png");
    folder.run("convert a.json a.tmx");
    assert!(folder.bytes("a-values.png") == sheet);

    let property =
        r#"<properties><property name="script" type="file" value="b.csv"/></properties><tileset"#;
    fs::write(folder.path("level.tmx"), level("1,2").replace("<tileset", property)).unwrap();
    fs::write(folder.path("b.csv"), "mine").unwrap();
    assert!(folder.fails("exits level.tmx --out b.csv", 1).contains("the world uses"));
}

#[test]
fn export_png_neither_proposes_nor_replaces_the_tileset() {
    let folder = with_a_level();
    let (mut desk, sheet) = (Desk::with_file(&folder, "level.tmx"), folder.bytes("level.png"));
    desk.will_choose(folder.path("level.png"));
    desk.menu("File", "Export PNG…");
    desk.click("Export…");
    assert_eq!(desk.last_question().save_as.unwrap(), "level-map.png");
    assert!(desk.shows("the world uses") && folder.bytes("level.png") == sheet);
}

#[test]
fn a_catalog_does_not_replace_a_world() {
    let folder = Folder::new();
    folder.run("new a.json --size 4x4");
    let mut desk = Desk::with_file(&folder, "a.json");
    desk.will_choose(folder.path("a.json"));
    desk.command("Save the catalog");
    assert!(desk.shows("it holds a world") && folder.json("info a.json")["width"] == 4);
}

#[test]
fn placeholders_are_drawn_only_when_that_is_agreed_to() {
    let folder = with_a_level();
    fs::remove_file(folder.path("level.png")).unwrap();
    give_grass_a_picture(&folder, "level.png");
    for line in [
        "convert a.json b.tmx",
        "convert a.json b.tmj",
        "render a.json b.png",
        "render level.tmx c.png",
    ] {
        let written = folder.path(line.rsplit(' ').next().unwrap());
        assert!(folder.fails(line, 1).contains("level.png") && !written.exists(), "{line}");
        folder.run(&format!("{line} --allow-missing-art"));
        assert!(written.exists());
    }
    // These draw nothing.
    for line in ["convert a.json b.twm", "convert a.json b.bin", "convert level.tmx c.tmx"] {
        folder.run(line);
    }

    let mut desk = Desk::with_file(&folder, "a.json");
    desk.will_choose(folder.path("d.tmx"));
    desk.menu("File", "Export for Tiled (.tmx)…");
    assert!(desk.shows("level.png") && !folder.path("d.tmx").exists());
    desk.click("Export with placeholders");
    assert!(folder.path("d.tmx").exists() && !desk.shows("OK"));
}
