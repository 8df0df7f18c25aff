//! The catalog's window.

use eframe::egui::{Key, Modifiers};
use tilewright::world::Rgb;

use crate::commands::Folder;
use crate::desk::Desk;

#[test]
fn a_terrain_of_ones_own_is_named_given_art_painted_and_used_for_a_new_world() {
    let (mut desk, folder) = (Desk::on_grass(), Folder::new());
    let tiles = |x, _| image::Rgb::<u8>(if x < 64 { [0, 0, 0] } else { [200, 30, 0] });
    image::RgbImage::from_fn(96, 32, tiles).save(folder.path("sheet.png")).unwrap();
    desk.click("Your own…");
    desk.type_text("grass");
    assert!(desk.shows("There is a “Grass” already"));
    desk.enter("Name of the kind", "Lava");
    desk.will_choose(folder.path("sheet.png"));
    desk.clicks(&["Art for squares", "From a picture or a sheet…"]);
    let right_tile = desk.rect_of("Sheet").lerp_inside([0.85, 0.5]);
    desk.drag_with(eframe::egui::PointerButton::Primary, &[right_tile]);
    desk.click("Use it");
    let lava = desk.editor().session.catalog().terrains.by_name("Lava").unwrap().clone();
    assert_eq!((lava.art.square.part, lava.colour), (Some([64, 0, 32, 32]), Rgb([200, 30, 0])));

    desk.will_choose(folder.path("kinds.json"));
    desk.click("Save the catalog…");
    desk.keys(Modifiers::COMMAND, Key::K);
    desk.paint(&[(5, 5)]);
    assert_eq!(desk.terrain(5, 5), "Lava");

    std::fs::remove_file(folder.path("sheet.png")).unwrap();
    crate::desk::wait_for("the missing art to be noticed", || {
        desk.settle();
        desk.shows("1 problem").then_some(())
    });

    desk.keys(Modifiers::COMMAND, Key::N);
    desk.will_choose(folder.path("kinds.json"));
    desk.clicks(&["One of your own…", "Create"]);
    assert_eq!(
        (desk.editor().session.catalog().terrains.last(), desk.steps_done()),
        (Some(&lava), 0)
    );
}

#[test]
fn deleting_a_kind_in_use_asks_what_replaces_it() {
    let mut desk = Desk::on_grass();
    desk.clicks(&["Grass", "Edit", "Delete this kind"]);
    assert!(desk.shows("“Grass” is used by 1,024 cells"));
    desk.clicks(&["Replacement", "Tundra", "Delete"]);
    assert_eq!((desk.terrain(3, 3), desk.steps_done()), ("Tundra", 1));
    desk.keys(Modifiers::COMMAND, Key::Z);
    assert_eq!(desk.terrain(3, 3), "Grass");
}

#[test]
fn a_field_of_choices_is_painted_and_adds_to_the_cell() {
    let mut desk = Desk::on_grass();
    desk.key(Key::G);
    desk.click("Your own…");
    desk.type_text("Zone");
    desk.click("Choice");
    desk.enter("Name of choice 2", "Sacred");
    desk.keys(Modifiers::COMMAND, Key::K);
    desk.click("Sacred");
    desk.paint(&[(5, 5)]);
    assert!(desk.shows("Zone: Sacred") && desk.shows("56 bytes a cell"));
}
