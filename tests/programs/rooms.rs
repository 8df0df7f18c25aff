//! Rooms, links and walking, in the window and on the command line.

use eframe::egui::{Key, Modifiers, PointerButton};
use serde_json::json;
use tilewright::world::Sort;

use crate::commands::Folder;
use crate::desk::Desk;

fn room_names(desk: &Desk) -> Vec<String> {
    let mut names = Vec::from_iter(
        desk.map().entities.all(Sort::Rooms).map(|room| format!("{} {}", room.name, room.position)),
    );
    names.sort();
    names
}

fn double_click(desk: &mut Desk, x: u32, y: u32) {
    let pos = desk.place(x, y);
    desk.hover(pos);
    let presses = [true, false, true, false].map(|pressed| eframe::egui::Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    });
    desk.harness.input_mut().events.extend(presses);
    desk.settle();
}

#[test]
fn a_town_is_dug_named_given_an_interior_and_exported() {
    let (mut desk, folder) = (Desk::new(), Folder::new());
    desk.clicks(&["New map…", "Rooms and exits", "Create"]);
    desk.paint(&[(32, 32)]);
    desk.type_text("Square");
    for (key, name) in [(Key::ArrowUp, "Inn"), (Key::ArrowRight, "=Cellar")] {
        desk.keys(Modifiers::COMMAND, key);
        desk.type_text(name);
    }
    desk.key(Key::Enter);
    assert_eq!(room_names(&desk), ["=Cellar (33, 31)", "Inn (32, 31)", "Square (32, 32)"]);
    desk.paint(&[(33, 31), (32, 32)]);
    desk.clicks(&[
        "Door of the north exit",
        "Locked: Brass key",
        "Add a container",
        "Put in container 1",
        "Brass key",
    ]);
    assert!(desk.shows("Exits: N NE") && !desk.shows("problem"));
    desk.will_choose(folder.path("exits.csv"));
    desk.click("Export the exits as CSV…");
    assert!(
        String::from_utf8(folder.bytes("exits.csv"))
            .unwrap()
            .contains("\r\n1,'=Cellar,-1,-1,-1,-1,-1,2,0,-1,-1,-1,,0,")
    );
    desk.click("Paint an interior");
    assert_eq!(desk.map().name, "Square");
    desk.click("Back out to Map");
    assert!(desk.map().is_of_rooms());
}

#[test]
fn walking_the_manor_changes_nothing() {
    let mut desk = Desk::with_sample("Manor");
    desk.key(Key::F5);
    assert!(desk.shows("2 rooms, ") && desk.shows("Enter leads to The Vale"));
    desk.paint(&[(6, 7)]);
    assert!(desk.shows("Entered Rose garden"));
    desk.key(Key::ArrowUp);
    assert!(desk.shows("There is no way there"));
    [Key::D, Key::S, Key::Enter, Key::Delete, Key::F1].into_iter().for_each(|key| desk.key(key));
    desk.click("Old Oak");
    assert_eq!(desk.editor().walk().unwrap().walker.spot().position.to_string(), "(5, 9)");
    desk.key(Key::Escape);
    assert!(desk.editor().walk().is_none() && desk.steps_done() == 0);
}

#[test]
fn a_double_click_follows_a_link_and_paints_nothing() {
    let mut desk = Desk::with_sample("The Barrow");
    desk.look_at(28, 15, 0.5);
    double_click(&mut desk, 28, 15);
    assert_eq!((desk.map().name.as_str(), desk.steps_done()), ("The Cistern", 0));
    desk.clicks(&["Maps", "Delete this map…"]);
    assert!(
        desk.shows("It takes 4 links with it")
            && desk.shows("The Barrow (28, 15): Stairs down to The Cistern (28, 14)")
    );
    desk.click("Delete");
    assert_eq!(desk.editor().document().world().count(Sort::Links), 0);
}

#[test]
fn a_double_click_on_a_room_keeps_what_was_being_typed() {
    let mut desk = Desk::with_sample("Manor");
    desk.look_at(5, 5, 1.5);
    desk.key(Key::V);
    desk.paint(&[(5, 5)]);
    desk.enter("Description of the room", "Draughty.");
    let pos = desk.place(5, 5);
    desk.hover(pos);
    // A frame apart, as a hand does it.
    let press = |pressed| eframe::egui::Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for events in [vec![press(true)], vec![press(false), press(true), press(false)]] {
        desk.harness.input_mut().events.extend(events);
        desk.harness.step();
    }
    desk.settle();
    let world = desk.editor().document().world();
    assert!(!desk.map().is_of_rooms());
    assert!(
        world.all(Sort::Rooms).any(|(_, room)| room
            .room()
            .unwrap()
            .description
            .starts_with("Draughty."))
    );
}

#[test]
fn a_map_is_added_renamed_and_duplicated_from_the_list() {
    let mut desk = Desk::on_grass();
    desk.clicks(&["Maps", "Add a map…", "Layered", "Create"]);
    desk.enter("Rename this map", "Cave");
    desk.click("Duplicate this map");
    let maps = desk
        .editor()
        .document()
        .world()
        .maps()
        .map(|map| format!("{} {} {}", map.name, map.size(), map.projection));
    assert_eq!(
        Vec::from_iter(maps),
        ["Map 32×32 overhead", "Cave 64×64 layered", "Cave 2 64×64 layered"]
    );
}

#[test]
fn the_ram_panel_works_out_a_direction_table() {
    let mut desk = Desk::with_sample("Manor");
    [("Rooms: what-if count", "15000"), ("Directions", "9"), ("Bytes of each entry", "8")]
        .iter()
        .for_each(|(field, text)| desk.enter(field, text));
    assert!(desk.shows("1.08 MB"));
}

#[test]
fn the_commands_report_rooms_masks_and_the_table_from_either_format() {
    let folder = Folder::with_sample("manor.json");
    folder.run("convert manor.json manor.twm");
    for file in ["manor.json", "manor.twm"] {
        let (table, gate) =
            (folder.json(&format!("exits {file}")), folder.json(&format!("cell {file} 7 8")));
        let row = |name: &str| {
            table["rooms"].as_array().unwrap().iter().position(|room| room == name).unwrap()
        };
        assert_eq!(
            table["table"][row("Gate")],
            json!([row("Gravel drive"), -1, -1, -1, -1, -1, -1, -1, -1, -1])
        );
        assert_eq!(
            (&gate["exits"], &gate["room"]["name"], &gate["link"]["to"]["map"]),
            (&json!(1 | 1 << 10), &json!("Gate"), &json!("The Vale"))
        );
        assert_eq!(
            folder.json(&format!("cell {file} 9 4 --floor -1"))["exits"],
            1 << 4 | 1 << 6 | 1 << 8
        );
        assert_eq!(
            folder.json(&format!("cell {file} 5 8 --map library"))["exits"],
            1 | 1 << 1 | 1 << 4 | 1 << 7
        );
        assert_eq!(folder.json(&format!("info {file}"))["rooms"], 36);
        assert_eq!(folder.json(&format!("ram {file}"))["total_bytes"], 36 * 10 * 4);
    }
    assert!(folder.fails("exits manor.twm --out manor.json", 1).contains("it holds a world"));
    folder.run("render manor.json manor.png");
    let picture = image::open(folder.path("manor.png")).unwrap().into_rgba8();
    let is_ink = |pixel: &&image::Rgba<u8>| pixel[3] == 255 && pixel[0] < 80 && pixel[2] < 80;
    assert!(picture.pixels().filter(is_ink).count() > 1000, "the rooms have no names");
}
