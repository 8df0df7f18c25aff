//! The Edit and Select menus.

use eframe::egui::Key;

use super::menu::{Menu, ctrl, ctrl_shift, editor_is, has_map, has_selection, plain, shift};
use super::tools::SELECTION_TOOLS;
use crate::grid::Turn;
use crate::gui::command::Command;
use crate::gui::dialogs::{PreferencesDialog, ReplaceTile};
use crate::gui::{App, Editor};

pub static MENU: Menu = Menu {
    title: "Edit",
    groups: &[
        &[&UNDO, &REDO],
        &CLIPBOARD,
        &TURNS,
        &super::objects::ARRANGING,
        &[&KEEP_STAMP, &REPLACE_TILE],
        &[&PREFERENCES],
    ],
};
pub static SELECT: Menu = Menu { title: "Select", groups: &[&SELECTION_TOOLS, &SELECTING] };

pub static PREFERENCES: Command =
    Command::new("Preferences…", |app| app.open_dialog(PreferencesDialog::default()))
        .keys(&[ctrl(Key::Comma)]);

pub static UNDO: Command =
    Command::on_map("Undo", Editor::undo).icon("undo").keys(&[ctrl(Key::Z)]).when(|app| {
        editor_is(app, |editor| {
            editor.document().history.position() > 0 || editor.toolbox.is_pressed()
        })
    });
pub static REDO: Command =
    Command::on_map("Redo", |editor| editor.go_to_step(editor.document().history.position() + 1))
        .icon("redo")
        .keys(&[ctrl(Key::Y), ctrl_shift(Key::Z)])
        .when(|app| {
            editor_is(app, |editor| {
                editor.document().history.position() < editor.document().history.step_count()
            })
        });

pub static CUT: Command = Command::new("Cut", App::cut).keys(&[ctrl(Key::X)]).when(can_copy);
pub static COPY: Command = Command::new("Copy", App::copy).keys(&[ctrl(Key::C)]).when(can_copy);
pub static KEEP_STAMP: Command = Command::new("Keep as a stamp", |app| app.store_stamp(None, None))
    .icon("stamp")
    .when(can_be_a_stamp)
    .why_not("Select some cells or objects first");
static REPLACE_TILE: Command = Command::new("Find and replace a tile…", |app| {
    if let Some(editor) = app.editor() {
        app.open_dialog(ReplaceTile::new(editor));
    }
})
.icon("search")
.keys(&[ctrl(Key::R)])
.when(super::map::has_tiles)
.why_not("This map has no tiles");

fn can_copy(app: &App) -> bool {
    has_selection(app) || editor_is(app, Editor::has_objects)
}

fn can_be_a_stamp(app: &App) -> bool {
    editor_is(app, Editor::has_a_stamp_to_keep)
}

pub static CLIPBOARD: [&Command; 4] = [
    &CUT,
    &COPY,
    &Command::new("Paste", |app| app.paste(None))
        .keys(&[ctrl(Key::V)])
        .when(|app| has_map(app) && !app.clipboard.is_empty()),
    &Command::new("Delete", App::delete)
        .icon("trash")
        .keys(&[plain(Key::Delete), plain(Key::Backspace)])
        .when(|app| {
            has_selection(app)
                || editor_is(app, |editor| {
                    !editor.toolbox.marks.inspected.is_empty() || editor.has_objects()
                })
        }),
];

// A command's parts are plain functions, which cannot capture, so families are stamped out.
macro_rules! turn {
    ($label:literal, $icon:literal, $keys:expr, $turn:expr) => {
        &Command::new($label, |app| app.turn($label, $turn))
            .icon($icon)
            .keys(&[$keys])
            .when(|app| editor_is(app, Editor::can_turn))
    };
}

pub static TURNS: [&Command; 4] = [
    turn!("Flip left to right", "flip-horizontal", plain(Key::X), Turn::left_to_right),
    turn!("Flip top to bottom", "flip-vertical", plain(Key::Y), Turn::top_to_bottom),
    turn!("Rotate right", "rotate", plain(Key::Z), |own| own.topology().clockwise()),
    turn!("Rotate left", "rotate-left", shift(Key::Z), |own| own.topology().clockwise().inverse()),
];

pub static SELECTING: [&Command; 3] = [
    &Command::on_map("Select all", Editor::select_all).keys(&[ctrl(Key::A)]),
    &Command::on_map("Select nothing", Editor::select_none)
        .keys(&[ctrl_shift(Key::A)])
        .when(has_selection),
    &Command::new("Invert the selection", App::invert_selection)
        .when(has_map)
        .keys(&[ctrl(Key::I)]),
];

macro_rules! stamp_keys {
    ($($number:literal $key:ident),*) => {
        pub static STORE_STAMPS: [&Command; 9] = [$(
            &Command::new(concat!("Store the stamp on key ", $number), |app| app.store_stamp(None, Some($number)))
                .keys(&[ctrl(Key::$key)])
                .when(can_be_a_stamp)
        ),*];
        pub static RECALL_STAMPS: [&Command; 9] = [$(
            &Command::new(concat!("Take up stamp ", $number), |app| app.recall_stamp($number))
                .keys(&[plain(Key::$key)])
                .when(|app| editor_is(app, |editor| editor.stamp_on_key($number).is_some()))
        ),*];
    };
}

stamp_keys!(1 Num1, 2 Num2, 3 Num3, 4 Num4, 5 Num5, 6 Num6, 7 Num7, 8 Num8, 9 Num9);
