//! The RAM panel and the New Map dialog.

use eframe::egui::Key;
use tilewright::grid::Size;
use tilewright::tools::Tool;

use crate::commands::Folder;
use crate::desk::Desk;

#[test]
fn the_new_map_dialog_shows_the_cost_before_anything_is_made() {
    let mut desk = Desk::new();
    desk.click("New map…");
    desk.enter("Map width", "1000");
    desk.enter("Map height", "2000");
    desk.clicks(&["Cell layout", "Cell layout preset"]);
    desk.click("20 bytes a cell");
    assert!(desk.shows("40,000,000 bytes") && desk.harness.state().editor().is_none());
    desk.click("Create");
    assert!(desk.shows("40,000,000 bytes"));
    assert_eq!(desk.map().size(), Size::clamped(1000, 2000));
}

#[test]
fn an_odd_layered_height_cannot_wrap_until_the_offered_row_is_added() {
    let mut desk = Desk::new();
    desk.click("New map…");
    desk.enter("Map height", "31");
    for label in ["Layered", "Vertical", "Create"] {
        desk.click(label);
    }
    assert!(desk.shows("31 is odd") && desk.harness.state().editor().is_none());
    desk.click("Add a row");
    desk.click("Create");
    assert!(desk.map().size().height() == 32 && desk.map().grid().wraps_y());
}

#[test]
fn the_ram_figure_follows_painting_and_what_ifs() {
    let mut desk = Desk::new();
    desk.click("New map…");
    desk.click("Create");
    desk.clicks(&["Cell layout", "Cell layout preset"]);
    desk.click("This map, packed");
    assert!(desk.shows("1 bit a cell") && desk.shows("512 bytes"));
    desk.click("Materials");
    desk.paint(&[(30, 30)]);
    assert!(desk.shows("10 bits a cell") && desk.shows("5,120 bytes"));
    desk.enter("What-if width", "640");
    assert!(desk.shows("51,200 bytes"));
    assert_eq!(desk.map().size().width(), 64);
}

#[test]
fn a_pictures_colours_can_be_given_other_terrains() {
    let (mut desk, folder) = (Desk::new(), Folder::new());
    let halves = |x, _| image::Rgb::<u8>(if x < 20 { [0, 0, 255] } else { [255, 255, 255] });
    image::RgbImage::from_fn(40, 20, halves).save(folder.path("key.png")).unwrap();
    desk.will_choose(folder.path("key.png"));
    for label in ["New map from a picture…", "Terrain for #ffffff", "Jungle", "Create"] {
        desk.click(label);
    }
    assert_eq!([desk.terrain(19, 5), desk.terrain(20, 5)], ["Deep water", "Jungle"]);
}

#[test]
fn no_letter_is_a_shortcut_while_a_field_is_typed_in() {
    let mut desk = Desk::at_sea();
    desk.click("Brush size");
    desk.key(Key::F);
    assert_eq!(desk.editor().toolbox.settings.tool(), Tool::Brush);
    desk.key(Key::Enter);
    desk.key(Key::F);
    assert_eq!(desk.editor().toolbox.settings.tool(), Tool::Fill);
}

/// A tiling window manager ignores the least size that a window asks for.
#[test]
fn a_window_far_too_small_loses_nothing() {
    let mut desk = Desk::on_grass();
    desk.click("Desert");
    desk.paint(&[(3, 3)]);
    for next in ["Samples and recent maps", "Tab Untitled"] {
        for size in [[700.0, 700.0], [320.0, 200.0], [40.0, 30.0], crate::desk::WINDOW] {
            desk.harness.set_size(size.into());
            desk.settle();
        }
        desk.click(next);
    }
    assert_eq!(desk.terrain(3, 3), "Desert");
}
