//! Maps that are read as they are needed, in the window and on the command line.

use eframe::egui::{Key, Modifiers};
use tilewright::grid::Cell;

use crate::commands::Folder;
use crate::desk::Desk;

fn opened(folder: &Folder, name: &str) -> Desk {
    let mut desk = Desk::new();
    desk.will_choose(folder.path(name));
    desk.click("Open…");
    desk
}

#[test]
fn the_largest_map_is_picked_exactly_in_its_far_corner_filled_saved_and_undone() {
    let folder = Folder::new();
    folder.run("new a.twm --size 65536x65536 --projection layered");
    assert!(folder.bytes("a.twm").len() < 10_000);
    let mut desk = opened(&folder, "a.twm");
    desk.look_at(65_535, 65_535, 3.0);
    for (share, cell) in [(0.49, Cell::new(65_535, 65_535)), (0.51, Cell::new(65_535, 65_534))] {
        desk.hover(desk.place(65_535, 65_535).lerp(desk.place(65_535, 65_534), share));
        assert_eq!(desk.editor().canvas.hovered_cell(), Some(cell));
    }
    desk.click("Desert");
    desk.key(Key::F);
    desk.paint(&[(65_535, 65_535)]);
    desk.keys(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.json("cell a.twm 0 0")["terrain"], "Desert");
    desk.keys(Modifiers::COMMAND, Key::Z);
    assert_eq!(desk.terrain(0, 0), "Deep water");

    desk.will_choose(folder.path("a.json"));
    desk.menu("File", "Export JSON…");
    assert!(desk.shows("As JSON, these 4,294,967,296 cells take about"));
    desk.click("Cancel");
    assert!(!folder.path("a.json").exists());
}

#[test]
fn thousands_of_units_change_kind_in_one_step() {
    let folder = Folder::new();
    folder.run("generate a.twm --size 200x200 --seed 1 --land 100 --units 6000");
    let mut desk = opened(&folder, "a.twm");
    desk.keys(Modifiers::COMMAND, Key::A);
    desk.click("Inspector");
    let steps = desk.steps_done();
    desk.click("Kind of the unit");
    desk.click("Cavalry");
    let world = desk.editor().document().world();
    let cavalry = world.catalog.units.by_name("Cavalry").unwrap().code;
    let changed = world.map(0).entities.iter().filter(|unit| unit.kind == cavalry).count();
    assert_eq!((changed, desk.steps_done()), (6000, steps + 1));
}

#[test]
fn a_damaged_chunk_is_named_when_it_comes_into_view_and_the_rest_is_still_shown() {
    let folder = Folder::new();
    folder.run("generate a.twm --size 4200x1100 --seed 1 --land 100");
    let mut bytes = folder.bytes("a.twm");
    bytes[50] ^= 1;
    std::fs::write(folder.path("a.twm"), &bytes).unwrap();
    let mut desk = opened(&folder, "a.twm");
    assert!(desk.editor().canvas.trouble().is_none());
    desk.look_at(10, 10, 0.5);
    assert!(desk.shows("chunk at (0, 0) (at byte 40) is damaged") && !desk.shows("Try again"));
    desk.keys(Modifiers::COMMAND, Key::S);
    assert!(desk.shows("Cannot save") && folder.bytes("a.twm") == bytes);
}

#[test]
fn any_chunk_size_holds_the_same_world() {
    let folder = Folder::with_sample("earth.twm");
    for edge in [16, 256] {
        folder.run(&format!("convert earth.twm other.twm --chunk {edge}"));
        assert_eq!(folder.json("info other.twm")["chunk"], edge);
        folder.run("convert other.twm other.twm --chunk 64");
        assert!(folder.bytes("other.twm") == folder.bytes("earth.twm"));
    }
}

#[test]
fn the_size_that_is_foretold_for_json_is_near_the_truth() {
    let folder = Folder::with_sample("empire.twm");
    folder.run("convert empire.twm a.json");
    let foretold = tilewright::format::json::estimated_bytes(
        &tilewright::format::load(&folder.path("empire.twm")).unwrap(),
    );
    let ratio = foretold as f64 / folder.bytes("a.json").len() as f64;
    assert!((0.7..1.4).contains(&ratio), "{ratio}");
}
