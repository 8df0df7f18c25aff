//! What a new user meets first.

use eframe::App;
use eframe::egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, vec2};
use tilewright::tools::{PaletteTab, Tool};
use tilewright::world::{Bearing, Door, Sort};

use crate::commands::{Folder, in_the_project};
use crate::desk::{Desk, Remembered};

/// Returns by how much that zoomed, and whether it moved the cell under the pointer.
fn scroll(desk: &mut Desk, lines: f32) -> (f64, bool) {
    let (at, zoom) = (desk.place(16, 16), desk.editor().canvas.camera().zoom);
    desk.hover(at);
    let (unit, phase, source) = (MouseWheelUnit::Line, TouchPhase::Move, MouseWheelSource::Unknown);
    desk.harness.event(Event::MouseWheel {
        unit,
        delta: vec2(0.0, lines),
        phase,
        modifiers: Modifiers::NONE,
        source,
    });
    desk.harness.run_steps(40);
    (desk.editor().canvas.camera().zoom / zoom, desk.place(16, 16).distance(at) > 2.0)
}

#[test]
fn a_wheel_zooms_and_a_trackpad_pans_unless_the_preferences_differ() {
    let mut desk = Desk::on_grass();
    assert!(matches!(scroll(&mut desk, 4.0), (1.9..2.1, false)));
    assert_eq!(scroll(&mut desk, 0.7), (1.0, true));
    desk.command("preferences");
    desk.clicks(&["Both pan", "Done"]);
    assert_eq!(scroll(&mut desk, 1.0), (1.0, true));
}

#[test]
fn a_changed_key_is_taken_from_its_command_and_remembered() {
    let mut desk = Desk::new();
    desk.command("preferences");
    desk.fill("Command whose key to change", "eraser");
    desk.click("Eraser");
    desk.key(Key::F);
    assert!(desk.shows("That key is taken from “Fill”"));
    let mut storage = Remembered::default();
    desk.harness.state_mut().save(&mut storage);
    let mut desk = Desk::remembering(Some(&storage));
    desk.clicks(&["New map…", "Create"]);
    for (key, tool) in [(Key::E, Tool::Brush), (Key::F, Tool::Eraser)] {
        desk.key(key);
        assert_eq!(desk.editor().toolbox.settings.tool(), tool);
    }
}

#[test]
fn neither_a_panel_nor_a_tool_moves_anything() {
    let mut desk = Desk::on_grass();
    let places = |desk: &Desk| [desk.place(0, 0), desk.place(31, 31), desk.rect_of("Swamp").min];
    for zoom in ["zoom to 100", "fit the map"] {
        desk.command(zoom);
        desk.harness.run_steps(3);
        let before = places(&desk);
        for label in [
            "Close the panel: RAM in your game",
            "Layers",
            "Lasso",
            "Eraser",
            "Ruler",
            "Brush",
            "RAM",
        ] {
            desk.click(label);
            assert!(
                places(&desk).iter().zip(before).all(|(now, then)| now.distance(then) < 1.0),
                "{label}"
            );
        }
    }
}

#[test]
fn the_first_stroke_on_a_new_map_shows() {
    let mut desk = Desk::on_grass();
    desk.paint(&[(5, 5)]);
    assert_eq!(desk.terrain(5, 5), "Shallow water");
}

#[test]
fn the_first_of_ten_tabs_can_be_reached() {
    let mut desk = Desk::with_sample("Manor");
    for _ in 0..9 {
        desk.clicks(&["Samples and recent maps", "New map…", "Create"]);
    }
    desk.clicks(&["All open maps", "manor"]);
    assert!(desk.map().is_of_rooms());
    desk.harness.run_steps(30);
    assert!(desk.rect_of("Tab manor").left() > desk.rect_of("Help").right());
}

#[test]
fn other_editors_words_find_ours() {
    let mut desk = Desk::on_grass();
    desk.command("custom data");
    assert_eq!(desk.editor().toolbox.settings.tab, PaletteTab::Fields);
    desk.click("Find");
    desk.fill("Search this map", "resources");
    assert!(desk.shows("Scatter deposits"));
}

#[test]
fn the_welcome_screen_leads_to_the_tutorials() {
    let mut desk = Desk::new();
    desk.click("Tutorial 1");
    assert!(desk.shows("Start with the sea"));
}

#[test]
fn rooms_doors_and_keys_need_no_mouse() {
    let mut desk = Desk::new();
    desk.clicks(&["New map…", "Rooms and exits", "Create"]);
    let command_and_shift = Modifiers::COMMAND | Modifiers::SHIFT;
    desk.keys(Modifiers::COMMAND, Key::Enter);
    desk.type_text("Hall");
    desk.key(Key::Tab);
    desk.type_text("Cold.");
    (0..3).for_each(|_| desk.key(Key::Escape));
    desk.keys(Modifiers::COMMAND, Key::ArrowUp);
    desk.type_text("Vault");
    (0..2).for_each(|_| desk.keys(command_and_shift, Key::D));
    desk.keys(Modifiers::COMMAND, Key::ArrowDown);
    desk.keys(command_and_shift, Key::I);

    let named =
        |name| desk.map().entities.all(Sort::Rooms).find(|own| own.name.as_str() == name).unwrap();
    let (hall, vault) = (named("Hall"), named("Vault").room().unwrap());
    assert_eq!(hall.room().unwrap().description, "Cold.");
    let Some(Door::Locked(key)) = vault.exit(Bearing::S).unwrap().door else {
        panic!("it is not locked")
    };
    assert!(
        desk.map()
            .entities
            .at(hall.position)
            .any(|own| own.sort() == Sort::Things && own.kind == key)
    );
    assert!(!desk.shows("problem"));
}

#[test]
fn a_sheet_that_is_opened_is_offered_as_a_dropped_one_is() {
    let folder = Folder::new();
    std::fs::copy(in_the_project("sample_maps/art/brook-coast.png"), folder.path("a.png")).unwrap();
    let mut desk = Desk::with_file(&folder, "a.png");
    desk.click("Create");
    assert_eq!(desk.editor().document().world().tilesets().iter().count(), 1);
}

#[test]
fn the_word_zone_finds_its_export() {
    let (folder, manor) = (Folder::new(), in_the_project("sample_maps/manor.json"));
    std::fs::copy(manor, folder.path("manor.json")).unwrap();
    let mut desk = Desk::with_file(&folder, "manor.json");
    desk.will_choose(folder.path("manor.wld"));
    desk.command("zone");
    assert_eq!(folder.json("info manor.wld")["rooms"], 36);
}

#[test]
fn thousands_of_objects_are_renamed_and_nudged() {
    let folder = Folder::new();
    let objects = r#"<object x="8" y="8" width="4" height="4"/>"#.repeat(2500);
    let size = r#"width="8" height="8" tilewidth="16" tileheight="16""#;
    let map = format!(
        r#"<map orientation="orthogonal" {size}><objectgroup>{objects}</objectgroup></map>"#
    );
    std::fs::write(folder.path("a.tmx"), map).unwrap();
    let mut desk = Desk::with_file(&folder, "a.tmx");
    desk.click("Objects");
    desk.command("select all");
    desk.keys(Modifiers::NONE, Key::ArrowRight);
    desk.click("Inspector");
    desk.fill("Name of the object", "Coin");
    let renamed = desk.editor().map().entities.iter().filter(|own| own.name == "Coin");
    let moved = renamed.filter(|own| own.object().unwrap().offset == [1.0, 0.0]);
    assert_eq!(moved.count(), 2500);
}
