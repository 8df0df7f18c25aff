//! Opening, saving and closing never lose work.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{DroppedFile, Key, Modifiers};

use crate::commands::Folder;
use crate::desk::{Desk, Remembered};

fn with_unsaved_snow() -> Desk {
    let mut desk = Desk::at_sea();
    desk.click("Snow");
    desk.paint(&[(0, 140)]);
    desk
}

#[test]
fn closing_unsaved_work_asks_and_waits_for_the_save() {
    let (mut desk, folder) = (with_unsaved_snow(), Folder::new());
    desk.keys(Modifiers::COMMAND, Key::W);
    desk.click("Cancel");
    desk.keys(Modifiers::COMMAND, Key::W);
    desk.click("Save");
    assert_eq!(desk.terrain(0, 140), "Snow", "the file dialog was cancelled");

    desk.will_choose(folder.path("no such folder/snow"));
    desk.keys(Modifiers::COMMAND, Key::W);
    desk.click("Save");
    assert!(desk.shows("Cannot save"));
    desk.click("Cancel");
    assert!(desk.editor().document().has_unsaved_changes());

    desk.will_choose(folder.path("snow"));
    desk.keys(Modifiers::COMMAND, Key::W);
    desk.click("Save");
    assert!(desk.harness.state().editor().is_none());
    assert_eq!(folder.json("cell snow.twm 0 140")["terrain"], "Snow");
    desk.click("snow.twm");
    assert_eq!(desk.terrain(0, 140), "Snow", "it is among the recent files");
}

#[test]
fn an_export_is_a_copy_and_can_be_repeated() {
    let (mut desk, folder) = (with_unsaved_snow(), Folder::new());
    desk.will_choose(folder.path("copy.json"));
    desk.menu("File", "Export JSON…");
    assert!(desk.editor().document().has_unsaved_changes());
    desk.paint(&[(6, 140)]);
    desk.keys(Modifiers::COMMAND, Key::E);
    assert_eq!(folder.json("cell copy.json 6 140")["terrain"], "Snow");

    desk.will_choose(folder.path("view.png"));
    desk.menu("File", "Export PNG…");
    desk.enter("Longest side", "200");
    desk.click("Export…");
    assert_eq!(image::image_dimensions(folder.path("view.png")).unwrap(), (200, 100));
}

#[derive(Debug)]
pub struct Dropped(pub PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_file_opens_and_a_bad_one_leaves_the_open_map_alone() {
    let (mut desk, folder) = (with_unsaved_snow(), Folder::with_sample("serpent-delta.json"));
    fs::write(folder.path("cut.json"), &folder.bytes("serpent-delta.json")[..900]).unwrap();
    let drop = |desk: &mut Desk, name| {
        desk.harness.input_mut().dropped_files.push(Arc::new(Dropped(folder.path(name))));
        desk.settle();
    };
    drop(&mut desk, "cut.json");
    assert!(desk.shows("cut.json: the file is cut off"));
    desk.click("OK");
    assert_eq!((desk.terrain(0, 140), desk.steps_done()), ("Snow", 1));
    drop(&mut desk, "serpent-delta.json");
    assert_eq!(desk.editor().document().name(), "serpent-delta.json");
    desk.click("Tab earth");
    assert_eq!(desk.terrain(0, 140), "Snow");
}

#[test]
fn quitting_asks_about_each_tab_with_unsaved_work() {
    let mut desk = with_unsaved_snow();
    for label in ["Samples and recent maps", "Highland Pass", "Desert"] {
        desk.click(label);
    }
    desk.paint(&[(5, 5)]);
    desk.keys(Modifiers::COMMAND, Key::Q);
    assert!(desk.shows("“earth” has changes"));
    desk.click("Don't save");
    assert!(desk.shows("“highland-pass” has changes"));
    desk.click("Cancel");
    desk.click("Tab earth");
    assert_eq!(desk.terrain(0, 140), "Snow");
}

#[test]
fn the_open_files_the_panels_and_the_view_come_back() {
    let (mut desk, folder, mut storage) =
        (Desk::new(), Folder::with_sample("earth.twm"), Remembered::default());
    desk.will_choose(folder.path("earth.twm"));
    desk.click("Open…");
    desk.click("Totals");
    desk.look_at(405, 91, 0.7);
    eframe::App::save(desk.harness.state_mut(), &mut storage);

    let later = Desk::remembering(Some(&storage));
    assert_eq!(later.editor().canvas.camera(), desk.editor().canvas.camera());
    assert!(later.shows("The whole map: 320,000 cells"));
}

#[test]
fn with_no_dialog_of_the_systems_a_world_is_still_saved_and_opened() {
    let (mut desk, folder) = (with_unsaved_snow(), Folder::with_sample("manor.json"));
    fs::create_dir(folder.path("maps")).unwrap();
    desk.lose_the_file_dialogs();
    desk.keys(Modifiers::COMMAND, Key::W);
    desk.click("Save");
    desk.fill("Folder", folder.path("").to_str().unwrap());
    desk.click("maps");
    desk.enter("File name", "snow");
    assert!(desk.harness.state().editor().is_none());
    assert_eq!(folder.json("cell maps/snow.twm 0 140")["terrain"], "Snow");

    desk.keys(Modifiers::COMMAND, Key::O);
    desk.clicks(&["The folder above", "manor.json", "Open"]);
    assert_eq!(desk.editor().document().name(), "manor.json");
    desk.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    desk.enter("File name", "maps/snow.twm");
    assert!(desk.shows("Replace the file?"));
}

#[test]
fn the_export_dialog_writes_all_the_maps_and_again_on_every_save() {
    let folder = Folder::with_sample("roguelike-dungeon.json");
    let mut desk = Desk::with_file(&folder, "roguelike-dungeon.json");
    desk.menu("File", "Export…");
    assert!(desk.shows("For Phaser"));
    desk.click("All 3 maps");
    desk.click("Export again on every save, while this world is open");
    desk.will_choose(folder.path("barrow.tmj"));
    desk.click("Export…");
    let second = folder.path("barrow-the-cistern.tmj");
    std::fs::remove_file(&second).unwrap();
    desk.menu("File", "Save");
    assert!(second.is_file());
}
