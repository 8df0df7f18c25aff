//! A level of the designer's own tiles, from a sheet on.

use eframe::egui::{Key, Modifiers, PointerButton, Pos2, vec2};
use tilewright::grid::Projection;
use tilewright::world::{Gid, Property, Shape, Sort, Tile};

use crate::commands::Folder;
use crate::desk::Desk;

/// With a sheet of four by two diamonds of 32×16 pixels.
fn with_a_sheet() -> Folder {
    let folder = Folder::new();
    let sheet = image::RgbaImage::from_fn(128, 32, |x, y| {
        let is_inside = (2 * (x % 32) + 1).abs_diff(32) + 2 * (2 * (y % 16) + 1).abs_diff(16) <= 32;
        [(x / 32 * 60) as u8, (y / 16 * 200) as u8, 99, if is_inside { 255 } else { 0 }].into()
    });
    sheet.save(folder.path("land.png")).unwrap();
    folder
}

fn level(folder: &Folder) -> Desk {
    let mut desk = Desk::new();
    desk.will_choose(folder.path("land.png"));
    desk.clicks(&["New map…", "Your own tiles", "Choose a sheet…"]);
    desk.key(Key::Enter);
    desk
}

fn on_the_sheet(desk: &Desk, sheet: &str, tile: u8) -> Pos2 {
    let rect = desk.rect_of(sheet);
    rect.min
        + rect.size() * vec2((f32::from(tile % 4) + 0.5) / 4.0, (f32::from(tile / 4) + 0.5) / 2.0)
}

fn choose(desk: &mut Desk, sheet: &str, from: u8, to: u8) {
    desk.drag_with(
        PointerButton::Primary,
        &[on_the_sheet(desk, sheet, from), on_the_sheet(desk, sheet, to)],
    );
}

fn row(desk: &Desk, y: u32) -> Vec<u32> {
    desk.map().plane(desk.map().tile_planes().next().unwrap()).rows(y..y + 1).unwrap()[..4].into()
}

#[test]
fn enter_makes_a_strategy_map() {
    let mut desk = Desk::new();
    desk.keys(Modifiers::COMMAND, Key::N);
    desk.key(Key::Enter);
    assert!(desk.shows("Materials") && desk.map().tiling.is_none());
}

#[test]
fn a_dropped_sheet_is_offered_as_a_tileset_and_a_painting_as_terrain() {
    let folder = with_a_sheet();
    let painting = image::RgbaImage::from_fn(90, 70, |x, y| {
        if x * x + y * y < 4000 { [60, 160, 60, 255] } else { [30, 80, 170, 255] }.into()
    });
    painting.save(folder.path("coast.png")).unwrap();
    for (name, answer, has_tiles) in
        [("land.png", None, true), ("coast.png", None, false), ("land.png", Some("Terrain"), false)]
    {
        let mut desk = Desk::new();
        desk.harness
            .input_mut()
            .dropped_files
            .push(std::sync::Arc::new(crate::files::Dropped(folder.path(name))));
        desk.settle();
        desk.clicks(answer.as_slice());
        desk.click("Create");
        assert_eq!(desk.map().tiling.is_some(), has_tiles, "{name}");
    }
}

#[test]
fn a_sheet_gives_a_bare_isometric_level_that_is_filled_and_searched() {
    let folder = with_a_sheet();
    let mut desk = level(&folder);
    assert_eq!(
        (desk.map().projection, desk.map().tiling.as_ref().unwrap().tile_size),
        (Projection::Angled, [32, 16])
    );
    assert!(desk.editor().session.catalog().units.is_empty() && !desk.shows("Materials"));
    desk.key(Key::F);
    choose(&mut desk, "Tiles to paint with", 1, 2);
    desk.paint(&[(9, 9)]);
    assert_eq!(row(&desk, 5), [2, 3, 2, 3]);

    desk.keys(Modifiers::COMMAND, Key::R);
    choose(&mut desk, "Tiles to find and replace", 7, 7);
    assert!(desk.shows("Found 512 times"));
    desk.click("Replace");
    assert_eq!(row(&desk, 5), [8, 3, 8, 3]);
}

#[test]
fn the_tileset_editor_sets_several_tiles_and_the_offset() {
    let folder = with_a_sheet();
    let mut desk = level(&folder);
    desk.keys(Modifiers::COMMAND, Key::T);
    choose(&mut desk, "Tiles to edit", 1, 3);
    desk.clicks(&["Solid", "Play these in turn", "Whole tile"]);
    desk.enter("Class of the tile", "Pond");
    let tile =
        |desk: &Desk, gid| desk.map().tiling.as_ref().unwrap().tile(Gid(gid)).unwrap().clone();
    assert_eq!(
        (tile(&desk, 4).properties.get(Tile::SOLID), tile(&desk, 4).class.as_str()),
        (Some(&Property::Flag(true)), "Pond")
    );
    assert_eq!(
        (
            Vec::from_iter(tile(&desk, 2).animation.iter().map(|frame| frame.tile)),
            tile(&desk, 3).collision.len()
        ),
        (vec![1, 2, 3], 1)
    );

    desk.click("Whole tileset");
    let middle = desk.rect_of("Tile over its cell").center();
    desk.drag_with(
        PointerButton::Primary,
        &[middle, middle + vec2(0.0, 20.0), middle + vec2(0.0, 20.0)],
    );
    assert!(desk.map().tiling.as_ref().unwrap().tilesets[0].tileset.offset[1] > 0.0);
    desk.enter("Tile width", "30");
    assert!(desk.shows("no tile has its last 8 pixels at the right"));

    desk.click("Tiles to paint with");
    desk.enter("Search the tiles to paint with", "pond");
    let found = desk.rect_of("Tiles to paint with");
    desk.drag_with(PointerButton::Primary, &[found.left_center() + vec2(5.0, 0.0)]);
    assert_eq!(desk.editor().toolbox.settings.tile, Gid(2));
}

#[test]
fn frames_are_drawn_only_while_an_animation_is_in_view() {
    let folder = with_a_sheet();
    let mut desk = level(&folder);
    desk.paint(&[(0, 0)]);
    desk.keys(Modifiers::COMMAND, Key::T);
    choose(&mut desk, "Tiles to edit", 0, 1);
    desk.clicks(&["Play these in turn", "Close window"]);
    let is_playing = |desk: &mut Desk| {
        desk.harness.run_steps(40);
        desk.harness.output().viewport_output.values().any(|own| own.repaint_delay.as_secs() < 1)
    };
    assert!(is_playing(&mut desk));
    desk.look_at(31, 31, 2.0);
    assert!(!is_playing(&mut desk));
    desk.look_at(0, 0, 2.0);
    desk.command("play animations");
    assert!(!is_playing(&mut desk));
}

#[test]
fn a_guard_gets_a_class_a_route_and_a_reset() {
    let folder = with_a_sheet();
    let mut desk = level(&folder);
    desk.command("classes and enums");
    desk.click("Add a class");
    desk.type_text("Guard");
    desk.key(Key::Enter);
    for (kind, name) in [("Whole number", "hp"), ("Object", "route")] {
        desk.clicks(&["Add a member", kind]);
        desk.type_text(name);
        desk.key(Key::Enter);
    }
    desk.enter("Default of “hp”", "30");
    desk.clicks(&["Close window", "Objects", "Polyline object"]);
    for cell in [(4, 4), (12, 4), (12, 12)] {
        desk.paint(&[cell]);
    }
    desk.key(Key::Enter);
    desk.clicks(&["Point object", "Choose a class for the new objects", "Guard"]);
    desk.paint(&[(20, 20)]);
    assert!(desk.shows("“hp” is from its class"));
    desk.click("“route” of the object");
    desk.paint(&[(8, 4)]);
    desk.enter("“hp” of the object", "45");
    let guard = |desk: &Desk| {
        desk.map().entities.get(desk.editor().toolbox.marks.objects[0]).unwrap().clone()
    };
    assert_eq!(
        Vec::from_iter(guard(&desk).properties.values()),
        [&Property::Integer(45), &Property::Reference(1)]
    );
    desk.click("Reset “hp” to its class's");
    desk.keys(Modifiers::SHIFT, Key::ArrowRight);
    desk.keys(Modifiers::COMMAND, Key::D);
    let copy = guard(&desk);
    assert_eq!(
        (copy.properties.len(), copy.position.cell.x, &copy.object().unwrap().data.shape),
        (1, 22, &Some(Shape::Point))
    );

    desk.will_choose(folder.path("a.json"));
    desk.keys(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.json("cell a.json 21 20")["objects"][0]["properties"]["hp"], 30);
    assert_eq!(desk.map().entities.count(Sort::Objects), 3);
}

#[test]
fn a_stamp_is_there_after_a_restart_and_is_shared_as_a_file() {
    let folder = with_a_sheet();
    let mut desk = level(&folder);
    desk.paint(&[(0, 0), (1, 0)]);
    desk.select((0, 0), (1, 0));
    desk.click("Keep as a stamp");
    desk.type_text("Hut");
    desk.key(Key::Enter);
    desk.will_choose(folder.path("huts.json"));
    desk.click("Share the stamps");
    desk.keys(Modifiers::COMMAND, Key::Num2);
    desk.will_choose(folder.path("a.twm"));
    desk.keys(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.json("info a.twm")["maps"], serde_json::json!(["Map"]));

    let mut desk = Desk::with_file(&folder, "a.twm");
    desk.key(Key::Num2);
    desk.paint(&[(2, 3)]);
    assert_eq!(row(&desk, 3), [0, 1, 1, 0]);

    let mut desk = level(&folder);
    desk.will_choose(folder.path("huts.json"));
    desk.clicks(&["Stamps", "Import stamps", "Stamp Hut"]);
    desk.paint(&[(2, 3)]);
    assert_eq!(row(&desk, 3), [0, 1, 1, 0]);
}

#[test]
fn the_palette_is_widened_and_a_panel_is_moved() {
    let folder = with_a_sheet();
    let mut desk = level(&folder);
    let edge = desk.editor().canvas.area().left_center() - vec2(1.0, 0.0);
    desk.drag_with(
        PointerButton::Primary,
        &[edge, edge + vec2(500.0, 0.0), edge + vec2(500.0, 0.0)],
    );
    assert!((630.0..=642.0).contains(&desk.editor().canvas.area().left()));
    let (from, to) = (
        desk.rect_of("Move the panel: Layers").center(),
        desk.editor().canvas.area().left_center() + vec2(20.0, 0.0),
    );
    desk.drag_with(PointerButton::Primary, &[from, from.lerp(to, 0.5), to, to]);
    assert!(desk.rect_of("Move the panel: Layers").right() < desk.editor().canvas.area().left());
    desk.command("palette on the right");
    assert!(desk.rect_of("Tiles to paint with").left() > desk.editor().canvas.area().right());
}

#[test]
fn new_makes_a_level_for_a_tileset() {
    let folder = with_a_sheet();
    folder.run("new a.json --size 9x9 --tileset land.png");
    let info = folder.json("info a.json");
    assert_eq!(
        (&info["projection"], &info["tile_layers"], &info["tilesets"]),
        (&"angled".into(), &1.into(), &1.into())
    );
    folder.run("paint a.json --layer Ground --value 8 0,0");
    let uneven =
        folder.exits("new b.json --size 9x9 --tileset land.png --tile-size 30x30", 0).stderr;
    assert!(String::from_utf8(uneven).unwrap().contains("does not divide evenly"));
    assert!(
        folder
            .fails("new c.json --size 9x9 --tileset land.png --tile-size 300x300", 1)
            .contains("no room for a whole tile")
    );
}
