//! Auto-tiling and rules in the window and on the command line.

use std::sync::Arc;

use eframe::egui::{Key, PointerButton, Pos2, vec2};
use tilewright::art::auto_tile_template;
use tilewright::auto_tile::SheetLayout;
use tilewright::format;
use tilewright::grid::{CellShape, Projection};
use tilewright::world::{AutoTileSet, LayerId, RuleValue};

use crate::commands::Folder;
use crate::desk::Desk;
use crate::files::Dropped;

fn with_sheets() -> Folder {
    let folder = Folder::new();
    for (name, layout) in
        [("coast", SheetLayout::Corners), ("paths", SheetLayout::Edges), ("a2", SheetLayout::A2)]
    {
        auto_tile_template(layout, CellShape::Square, 32)
            .save(folder.path(&format!("{name}.png")))
            .unwrap();
    }
    let plain = image::RgbaImage::from_fn(128, 128, |x, y| {
        [(x / 32 * 60) as u8, (y / 32 * 60) as u8, 99, 255].into()
    });
    plain.save(folder.path("plain.png")).unwrap();
    folder
}

fn drop_on(desk: &mut Desk, folder: &Folder, name: &str) {
    desk.harness.input_mut().dropped_files.push(Arc::new(Dropped(folder.path(name))));
    desk.settle();
}

fn at_the_coast(folder: &Folder) -> Desk {
    let mut desk = Desk::new();
    drop_on(&mut desk, folder, "coast.png");
    desk.click("Create");
    desk
}

fn set(desk: &Desk) -> &AutoTileSet {
    &desk.map().tiling.as_ref().unwrap().tilesets[0].tileset.auto_tile_sets[0]
}

/// `at` is in shares of its sides.
fn click_in(desk: &mut Desk, name: &str, at: [f32; 2]) {
    let rect = desk.rect_of(name);
    let point: Pos2 = rect.min + rect.size() * vec2(at[0], at[1]);
    desk.drag_with(PointerButton::Primary, &[point]);
}

#[test]
fn a_coast_is_two_clicks_from_the_drop_and_a_path_two_more() {
    let folder = with_sheets();
    let mut desk = at_the_coast(&folder);
    desk.paint(&[(10, 10)]);
    assert_eq!([desk.terrain(10, 10), desk.terrain(20, 20)], ["Grass", "Water"]);
    assert_eq!(desk.map().projection, Projection::Overhead);

    drop_on(&mut desk, &folder, "paths.png");
    desk.click("Add");
    desk.paint(&[(10, 10), (14, 10)]);
    assert_eq!(layer_names(&desk), ["Terrain", "Path", "Tiles"]);
    assert!(!desk.shows("problem"));
}

fn layer_names(desk: &Desk) -> Vec<&str> {
    let catalog = &desk.editor().document().world().catalog;
    desk.map().layers.iter().map(|layer| layer.title(catalog)).collect()
}

#[test]
fn a_label_is_corrected_by_painting_on_its_tile_and_the_missing_shape_is_shown() {
    let folder = with_sheets();
    let mut desk = at_the_coast(&folder);
    desk.clicks(&["Auto-tiling…", "Label with Grass"]);
    assert!(desk.shows("It has a tile for every shape"));
    click_in(&mut desk, "Tiles to label", [0.03, 0.03]);
    assert_eq!(set(&desk).labels[&0], [0, 1, 0, 1, 0, 2, 0, 2]);
    assert!(desk.shows("No tile for 1 shape"));
    desk.enter("Name of terrain 2", "Meadow");
    assert_eq!(desk.editor().document().world().catalog.terrains.len(), 2);
    assert!(desk.shows("Label with Meadow"));
}

#[test]
fn a_sheet_that_fits_no_layout_says_so_and_opens_for_labelling() {
    let (folder, mut desk) = (with_sheets(), Desk::new());
    drop_on(&mut desk, &folder, "plain.png");
    assert!(desk.shows("It fits no auto-tile layout"));
    desk.clicks(&["Auto-tile layout", "16 corners", "Create"]);
    assert!(desk.shows("Label the tiles where two terrains meet"));
    click_in(&mut desk, "Tiles to label", [0.03, 0.03]);
    assert_eq!(set(&desk).labels[&0], [0, 0, 0, 0, 0, 0, 0, 2]);
}

#[test]
fn a_rule_is_made_in_its_window_named_under_the_pointer_and_baked() {
    let folder = with_sheets();
    let mut desk = at_the_coast(&folder);
    desk.command("Rules");
    desk.clicks(&["A blank rule", "What to look for", "Grass"]);
    desk.clicks(&["Pattern of the rule", "Result of the rule"]);
    let rule = &desk.map().tile_layers().next().unwrap().1.rules[0];
    assert_eq!(
        (&rule.conditions[0].value, rule.tiles.len()),
        (&RuleValue::Named("Grass".into()), 1)
    );
    assert!(desk.shows("It matches nowhere"));
    desk.command("Terrain");
    desk.paint(&[(2, 2)]);
    assert!(!desk.shows("It matches nowhere") && desk.shows("Tiles: rule “Rule”"));
    desk.click("Bake into the layer");
    let plane = desk.map().plane(desk.map().tile_planes().next().unwrap());
    assert_eq!(plane.rows(2..3).unwrap()[..6], [0, 1, 1, 1, 0, 0]);
}

#[test]
fn a_tile_is_pinned_from_the_terrain_palette() {
    let folder = with_sheets();
    let mut desk = at_the_coast(&folder);
    desk.click("Pin a tile");
    desk.paint(&[(5, 5)]);
    let pins = desk.map().layers.iter().find(|layer| layer.holds_pins).unwrap();
    let LayerId::Plane(plane) = pins.id else { panic!("pins are tiles") };
    assert_eq!(
        desk.map().plane(plane).rows(0..32).unwrap().into_iter().filter(|&gid| gid == 7).count(),
        1
    );
}

#[test]
fn the_terrain_brush_leaves_a_tiled_map_a_plain_one() {
    let folder = with_sheets();
    let map = r#"<map version="1.8" orientation="orthogonal" width="8" height="8" tilewidth="32" tileheight="32"><layer id="1" name="Ground" width="8" height="8"/></map>"#;
    std::fs::write(folder.path("a.tmx"), map).unwrap();
    let mut desk = Desk::with_file(&folder, "a.tmx");
    drop_on(&mut desk, &folder, "coast.png");
    desk.clicks(&["Add", "Water"]);
    desk.key(Key::F);
    desk.paint(&[(1, 1)]);
    desk.click("Grass");
    desk.key(Key::P);
    desk.paint(&[(3, 3), (4, 4)]);
    desk.menu("File", "Save");
    let theirs = tiled::Loader::new().load_tmx_map(folder.path("a.tmx")).unwrap();
    let layer = theirs.get_layer(0).unwrap().as_tile_layer().unwrap();
    assert_eq!(
        Vec::from_iter((1..7).map(|x| layer.get_tile(x, 3).unwrap().id())),
        [12, 1, 6, 6, 11, 12]
    );
    assert_eq!(
        (theirs.layers().len(), theirs.tilesets()[0].wang_sets[0].wang_tiles.len()),
        (1, 16)
    );
    assert!(!String::from_utf8(folder.bytes("a.tmx")).unwrap().contains("tilewright"));
}

#[test]
fn a_template_is_saved_from_the_file_menu() {
    let (folder, mut desk) = (Folder::new(), Desk::new());
    desk.will_choose(folder.path("mine.png"));
    desk.menu("File", "Save an auto-tile template…");
    desk.clicks(&["Layout", "Blob of 47", "Tiles", "Diamonds", "Save…"]);
    let opened = format::open_tileset(&folder.path("mine.png")).unwrap();
    assert_eq!((opened.layout, opened.projection), (Some(SheetLayout::Blob), Projection::Angled));
}

#[test]
fn new_takes_its_terrains_from_a_sheet_and_says_when_that_fits_no_layout() {
    let folder = with_sheets();
    for (options, terrain) in [
        ("coast.png", "Water"),
        ("coast.png --autotile CORNERS --tile-size 32x32", "Water"),
        ("a2.png --autotile a2", "Grass"),
    ] {
        folder.run(&format!("new a.twm --force --size 9x9 --tileset {options}"));
        assert_eq!(folder.json("cell a.twm 1 1")["terrain"], terrain, "{options}");
        folder.run("paint a.twm --layer Terrain --value Grass 4,4");
        folder.run("check a.twm");
        folder.run("convert a.twm a.tmx");
        tiled::Loader::new().load_tmx_map(folder.path("a.tmx")).unwrap();
    }
    folder.run("new b.json --size 9x9 --tileset a2.png --autotile none");
    assert!(format::load(&folder.path("b.json")).unwrap().catalog.terrains.is_empty());
    assert!(
        folder
            .fails("new c.twm --size 9x9 --tileset plain.png --autotile blob", 1)
            .contains("plain.png does not fit the layout blob")
    );
}
