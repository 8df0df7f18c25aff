//! The Height menu.

use eframe::egui::Key;

use super::map::is_painted;
use super::menu::{Menu, editor_is, plain, shift};
use crate::document::Export;
use crate::format::GreyDepth;
use crate::gui::App;
use crate::gui::command::Command;
use crate::gui::files::Purpose;

pub static MENU: Menu = Menu {
    title: "Height",
    groups: &[&TURNS, &[&FLATTEN, &CUT_OFF, &CONTOURS, &NUMBERS], &[&IMPORT], &EXPORTS],
};

const FLAT: &str = "Raise some ground first, with the Height tab";

fn has_relief(app: &App) -> bool {
    editor_is(app, |editor| editor.map().has_relief())
}

fn turn_the_view(editor: &mut crate::gui::Editor, way: i8) {
    let projection = editor.projection_in_view();
    let quarters = if projection.hexagon().is_some() { 2 } else { way };
    editor.canvas.relief.turn = editor.canvas.relief.turn.on(projection).turned(quarters);
}

pub static TURNS: [&Command; 2] = [
    &Command::on_map("Turn the view left", |editor| turn_the_view(editor, -1))
        .icon("rotate-left")
        .keys(&[plain(Key::Comma)])
        .when(is_painted),
    &Command::on_map("Turn the view right", |editor| turn_the_view(editor, 1))
        .icon("rotate")
        .keys(&[plain(Key::Period)])
        .when(is_painted),
];

pub static FLATTEN: Command =
    Command::on_map("Flatten the view", |editor| editor.canvas.relief.is_flat ^= true)
        .icon("flatten")
        .keys(&[shift(Key::F)])
        .when(has_relief)
        .why_not(FLAT)
        .chosen(|app| editor_is(app, |editor| editor.canvas.relief.is_flat));

pub static CUT_OFF: Command = Command::on_map("Cut the view off at a level", |editor| {
    let (map, view) = (editor.session.map(), &mut editor.canvas.relief);
    view.cut_off = view.cut_off.xor(Some(map.highest_level().midpoint(map.relief.sea_level)));
})
.icon("cut-off")
.keys(&[shift(Key::K)])
.when(has_relief)
.why_not(FLAT)
.chosen(|app| editor_is(app, |editor| editor.canvas.relief.cut_off.is_some()));

pub static CONTOURS: Command =
    Command::on_map("Contours", |editor| editor.canvas.relief.has_contours ^= true)
        .icon("contours")
        .when(has_relief)
        .why_not(FLAT)
        .chosen(|app| editor_is(app, |editor| editor.canvas.relief.has_contours));

pub static NUMBERS: Command =
    Command::on_map("Heights as numbers", |editor| editor.canvas.relief.has_numbers ^= true)
        .icon("numbers")
        .keys(&[shift(Key::N)])
        .when(has_relief)
        .why_not(FLAT)
        .chosen(|app| editor_is(app, |editor| editor.canvas.relief.has_numbers));

pub static IMPORT: Command =
    Command::new("Import heights from a picture…", |app| app.ask_for_file(Purpose::Heights))
        .icon("picture")
        .when(is_painted);

pub static EXPORTS: [&Command; 2] = [
    &Command::new("Export the heights in 8-bit grey…", |app| export(app, GreyDepth::Bits8))
        .when(has_relief)
        .why_not(FLAT),
    &Command::new("Export the heights in 16-bit grey…", |app| export(app, GreyDepth::Bits16))
        .when(has_relief)
        .why_not(FLAT),
];

fn export(app: &mut App, depth: GreyDepth) {
    let map = app.editor().map_or(0, |editor| editor.session.map_index());
    app.ask_for_file(Purpose::Export(Export::Heights { map, depth }));
}
