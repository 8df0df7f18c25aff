//! Height in the window and on the command line.

use eframe::egui::{Key, Modifiers};
use image::GrayImage;
use tilewright::grid::{Cell, Projection};

use crate::commands::Folder;
use crate::desk::Desk;

/// It rises from black at the left to white at the right.
fn with_a_slope() -> Folder {
    let folder = Folder::new();
    GrayImage::from_fn(52, 52, |x, _| [5 * x as u8].into()).save(folder.path("slope.png")).unwrap();
    folder
}

#[test]
fn a_new_map_takes_its_heights_from_a_picture_and_gives_them_back() {
    let folder = with_a_slope();
    folder.run("new a.json --size 52x52 --heightmap slope.png --max-height 51 --sea-level 10");
    let cell = |x: u32| folder.json(&format!("cell a.json {x} 3"));
    assert_eq!([0, 20, 51].map(|x| cell(x)["height"].clone()), [0, 20, 51]);
    assert_eq!([0, 51].map(|x| cell(x)["terrain"].clone()), ["Deep water", "Snow"]);
    folder.run("render a.json back.png --heights 8");
    let [before, after] =
        ["slope.png", "back.png"].map(|name| image::open(folder.path(name)).unwrap());
    assert!(before == after);

    folder.run("paint a.json --layer Height --value 77 20,3");
    assert_eq!(cell(20)["height"], 77);
    assert!(folder.fails("new b.json --size 9x9 --heightmap a.json", 1).contains("a.json"));
}

#[test]
fn a_click_lands_on_the_hill_that_it_has_raised_however_the_view_is_turned() {
    let mut desk = Desk::on_grass();
    desk.command("Angled isometric");
    desk.look_at(10, 10, 0.5);
    desk.keys(Modifiers::SHIFT, Key::H);
    desk.click("Cliffs");
    for turns in 1..=4 {
        desk.paint(&[(10, 10)]);
        assert_eq!(desk.map().height(Cell::new(10, 10)).unwrap(), 2 * turns);
        desk.key(Key::Period);
    }
    let lifted = desk.place_in(Projection::Angled, 10, 10);
    desk.keys(Modifiers::SHIFT, Key::F);
    assert!(desk.place_in(Projection::Angled, 10, 10) != lifted);
    desk.keys(Modifiers::SHIFT, Key::K);
    assert_eq!(desk.steps_done(), 4);
}

#[test]
fn an_open_map_imports_heights_in_one_step() {
    let (folder, mut desk) = (with_a_slope(), Desk::on_grass());
    desk.will_choose(folder.path("slope.png"));
    desk.command("Import heights");
    desk.wait_until(|desk| desk.shows("replaces all its heights"));
    desk.click("Import");
    desk.wait_until(|desk| desk.steps_done() == 1);
    assert!(desk.map().highest_level() >= 31);
}
