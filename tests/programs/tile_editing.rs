//! Tile layers, objects and exports for games, in the window.

use std::fs;

use eframe::egui::{Key, Modifiers, PointerButton, vec2};
use tilewright::world::Sort;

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
    desk.map().plane(desk.map().tile_planes().next_back().unwrap()).rows(0..1).unwrap()[..4].into()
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
    desk.click("Pixels");
    let (from, cell) = (desk.place(5, 5), desk.place(6, 5).x - desk.place(5, 5).x);
    desk.drag_with(PointerButton::Primary, &[from, from + vec2(-1.5 * cell, 0.0)]);
    desk.enter("Class of the object", "water");
    desk.will_choose(folder.path("b.tmx"));
    desk.command("export for tiled (.tmx)");
    let exported = || String::from_utf8(folder.bytes("b.tmx")).unwrap();
    assert!(exported().contains(r#"name="Pond" type="water" x="28" y="40""#), "{}", exported());

    desk.key(Key::Delete);
    desk.keys(Modifiers::COMMAND, Key::E);
    assert!(desk.map().entities.count(Sort::Objects) == 0 && !exported().contains("Pond"));
    assert_eq!(folder.bytes("a.tmx"), MAP.as_bytes());
    desk.keys(Modifiers::COMMAND, Key::S);
    assert_eq!(
        folder.json("info a.tmx"),
        serde_json::from_str::<serde_json::Value>(
            &folder.run("info b.tmx --json").replace("\"b\"", "\"a\"")
        )
        .unwrap()
    );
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
        Vec::from_iter(desk.map().tile_layers().map(|(_, layer)| &layer.name)),
        ["Tiles 2", "Tiles"]
    );
}

#[test]
fn save_writes_the_tiled_file_and_asks_once_when_the_map_holds_more() {
    let folder = with_a_picture();
    fs::write(folder.path("a.tmx"), MAP).unwrap();
    let mut desk = Desk::with_file(&folder, "a.tmx");
    desk.paint(&[(1, 0)]);
    desk.keys(Modifiers::COMMAND, Key::S);
    assert!(!desk.editor().document().has_unsaved_changes());
    assert_eq!(folder.json("cell a.tmx 1 0")["tiles"][0]["gid"], 1);

    desk.click("Units");
    for (x, is_asked) in [(2, true), (3, false)] {
        desk.paint(&[(x, 2)]);
        desk.keys(Modifiers::COMMAND, Key::S);
        assert_eq!(desk.shows("Save it as a world?"), is_asked);
        if is_asked {
            desk.click("Keep it a Tiled map");
        }
    }
    assert_eq!(folder.json("info a.tmx")["units"], 2);
}

#[test]
fn layers_are_dragged_grouped_and_locked_by_their_own_state() {
    let folder = with_a_picture();
    fs::write(folder.path("a.tmx"), MAP).unwrap();
    let mut desk = Desk::with_file(&folder, "a.tmx");
    let tree = |desk: &Desk| {
        Vec::from_iter(
            desk.map().layers.iter().map(|layer| format!("{}{}", layer.depth, layer.name)),
        )
    };
    desk.click("Layers");
    let (from, onto) =
        (desk.rect_of("Things objects").center(), desk.rect_of("Hide Ground").center_bottom());
    let onto = eframe::egui::pos2(from.x, onto.y - 3.0);
    desk.drag_with(PointerButton::Primary, &[from, from.lerp(onto, 0.5), onto, onto]);
    assert_eq!(tree(&desk), ["0Things", "0Ground"]);

    desk.clicks(&["Put the layer in a new group", "Hide Group", "Things objects"]);
    desk.keys(Modifiers::COMMAND, Key::L);
    desk.click("Show Group");
    assert_eq!(tree(&desk), ["0Group", "1Things", "0Ground"]);
    let state = desk.map().layer(desk.map().layers[1].id);
    assert!(state.locked && !state.hidden);
}

#[test]
fn a_sheet_that_is_widened_while_its_world_is_open_keeps_every_tile() {
    let folder = with_a_picture();
    fs::write(folder.path("a.tmx"), MAP).unwrap();
    folder.run("convert a.tmx a.json");
    folder.run("paint a.json --layer Ground --value 4 0,0");
    let mut desk = Desk::with_file(&folder, "a.json");
    image::RgbaImage::new(24, 16).save(folder.path("land.png")).unwrap();
    desk.wait_until(|desk| top_row(desk)[0] == 5);
}
