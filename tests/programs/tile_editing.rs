//! Tile layers, objects and exports for games, in the window.

use std::fs;

use eframe::egui::{Key, Modifiers, PointerButton, vec2};
use tilewright::world::{PlaneId, Sort};

use crate::commands::Folder;
use crate::desk::Desk;

const MAP: &str = r#"<map orientation="orthogonal" width="8" height="8" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="Land" tilewidth="8" tileheight="8"><image source="land.png"/></tileset><layer id="1" name="Ground"/>
    <objectgroup id="2" name="Things"><object id="1" name="Pond" x="40" y="40" width="16" height="16"/></objectgroup></map>"#;

fn with_a_picture() -> Folder {
    let folder = Folder::new();
    image::RgbaImage::from_pixel(16, 16, [9, 99, 9, 255].into())
        .save(folder.path("land.png"))
        .unwrap();
    folder
}

fn top_row(desk: &Desk) -> Vec<u32> {
    desk.map()
        .plane(PlaneId::Tiles(desk.map().tile_layers().next_back().unwrap().id))
        .rows(0..1)
        .unwrap()[..4]
        .into()
}

#[test]
fn a_tiled_map_is_painted_its_object_moved_and_the_export_repeated() {
    let (mut desk, folder) = (Desk::new(), with_a_picture());
    fs::write(folder.path("a.tmx"), MAP).unwrap();
    desk.will_choose(folder.path("a.tmx"));
    desk.keys(Modifiers::COMMAND, Key::O);
    let sheet = desk.rect_of("Tiles to paint with").shrink(8.0);
    desk.drag_with(PointerButton::Primary, &[sheet.right_top()]);
    desk.paint(&[(0, 0)]);
    desk.drag_with(PointerButton::Primary, &[sheet.left_bottom(), sheet.right_bottom()]);
    desk.paint(&[(3, 0)]);
    assert_eq!(top_row(&desk), [2, 0, 3, 4]);

    desk.key(Key::V);
    let (from, cell) = (desk.place(5, 5), desk.place(6, 5).x - desk.place(5, 5).x);
    desk.drag_with(PointerButton::Primary, &[from, from + vec2(-1.5 * cell, 0.0)]);
    desk.enter("Class of the object", "water");
    desk.will_choose(folder.path("b.tmx"));
    desk.command("export for tiled (.tmx)");
    let exported = || String::from_utf8(folder.bytes("b.tmx")).unwrap();
    assert!(exported().contains(r#"type="water" x="28" y="40" name="Pond""#), "{}", exported());

    desk.key(Key::Delete);
    desk.keys(Modifiers::COMMAND, Key::E);
    assert!(desk.map().entities.count(Sort::Objects) == 0 && !exported().contains("Pond"));
    desk.keys(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.bytes("a.tmx"), MAP.as_bytes());
}

#[test]
fn a_painted_map_gains_a_tileset_and_layers() {
    let (mut desk, folder) = (Desk::on_grass(), with_a_picture());
    desk.will_choose(folder.path("land.png"));
    desk.command("add a tileset");
    desk.click("Add");
    desk.command("add a tile layer");
    desk.paint(&[(1, 0)]);
    assert_eq!(top_row(&desk), [0, 1, 0, 0]);
    desk.clicks(&["Layers", "Lower the layer"]);
    assert_eq!(
        Vec::from_iter(desk.map().tile_layers().map(|layer| layer.name())),
        ["Tiles 2", "Tiles"]
    );
}
