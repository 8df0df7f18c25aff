//! The Edit and Select menus.

use eframe::egui::Key;

use super::menu::{Menu, ctrl, ctrl_shift, editor_is, has_map, has_selection, plain, shift};
use super::tools::SELECTION_TOOLS;
use crate::grid::Turn;
use crate::gui::command::Command;
use crate::gui::{App, Editor};

pub static MENU: Menu = Menu { title: "Edit", groups: &[&[&UNDO, &REDO], &CLIPBOARD, &TURNS] };
pub static SELECT: Menu = Menu { title: "Select", groups: &[&SELECTION_TOOLS, &SELECTING] };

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

pub static CUT: Command = Command::new("Cut", App::cut).keys(&[ctrl(Key::X)]).when(has_selection);
pub static COPY: Command =
    Command::new("Copy", App::copy).keys(&[ctrl(Key::C)]).when(has_selection);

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
                    !editor.toolbox.marks.inspected.is_empty()
                        || editor.toolbox.marks.object.is_some()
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
    turn!("Rotate right", "rotate", plain(Key::Z), |_| Turn::CLOCKWISE),
    turn!("Rotate left", "rotate-left", shift(Key::Z), |_| Turn::CLOCKWISE.inverse()),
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
            &Command::new(concat!("Store the stamp on key ", $number), |app| app.store_stamp($number - 1))
                .keys(&[ctrl(Key::$key)])
                .when(|app| editor_is(app, Editor::can_turn))
        ),*];
        pub static RECALL_STAMPS: [&Command; 9] = [$(
            &Command::new(concat!("Take up stamp ", $number), |app| app.recall_stamp($number - 1))
                .keys(&[plain(Key::$key)])
                .when(|app| has_map(app) && app.clipboard.slots[$number - 1].is_some())
        ),*];
    };
}

stamp_keys!(1 Num1, 2 Num2, 3 Num3, 4 Num4, 5 Num5, 6 Num6, 7 Num7, 8 Num8, 9 Num9);
