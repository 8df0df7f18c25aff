//! The File menu.

use eframe::egui::Key;

use super::menu::{Menu, ctrl, ctrl_shift, editor_is, has_map};
use crate::document::Export;
use crate::format::FileType;
use crate::format::exits::TableFormat;
use crate::gui::App;
use crate::gui::command::Command;
use crate::gui::dialogs::TemplateDialog;
use crate::gui::dialogs::{ExportDialog, ExportFormat, NO_ROOMS, NOT_PAINTED, NewMap, OpenUrl};
use crate::gui::files::{Intent, Purpose};

pub static MENU: Menu = Menu {
    title: "File",
    groups: &[
        &[&NEW, &GENERATE, &NEW_FROM_PICTURE, &OPEN, &OPEN_URL],
        &[&SAVE, &SAVE_AS],
        &[&EXPORT, &EXPORT_AGAIN],
        &[
            &EXPORT_JSON,
            &EXPORT_BINARY,
            &EXPORT_TMX,
            &EXPORT_TMJ,
            &EXPORT_FLAT,
            &EXPORT_PNG,
            EXPORT_EXITS[0],
            EXPORT_EXITS[1],
            &EXPORT_ZONE,
        ],
        &[&AUTO_TILE_TEMPLATE],
        &[&CLOSE, &QUIT],
    ],
};

pub static NEW: Command = Command::new("New map…", |app| app.new_map = Some(NewMap::default()))
    .icon("new")
    .keys(&[ctrl(Key::N)]);
pub static GENERATE: Command =
    Command::new("Generate a map…", |app| app.new_map = Some(NewMap::generated())).icon("dice");
pub static NEW_FROM_PICTURE: Command =
    Command::new("New map from a picture…", |app| app.ask_for_file(Purpose::Picture))
        .icon("picture");
pub static AUTO_TILE_TEMPLATE: Command =
    Command::new("Save an auto-tile template…", |app| app.open_dialog(TemplateDialog::new(app)))
        .icon("auto-tiling");
pub static OPEN: Command =
    Command::new("Open…", |app| app.ask_for_file(Purpose::Open)).icon("open").keys(&[ctrl(Key::O)]);
pub static OPEN_URL: Command =
    Command::new("Open from a server…", |app| app.open_dialog(OpenUrl::default()))
        .icon("server")
        .keys(&[ctrl_shift(Key::O)]);
pub static SAVE: Command =
    Command::new("Save", App::save_world).icon("save").keys(&[ctrl(Key::S)]).when(has_map);
static SAVE_AS: Command = Command::new("Save as…", |app| app.ask_for_file(Purpose::SaveAs))
    .keys(&[ctrl_shift(Key::S)])
    .when(has_map);
static EXPORT_JSON: Command =
    Command::new("Export JSON…", |app| export(app, FileType::Json)).when(has_map);
static EXPORT_BINARY: Command =
    Command::new("Export binary (.twm)…", |app| export(app, FileType::Binary)).when(has_map);
static EXPORT_TMX: Command =
    Command::new("Export for Tiled (.tmx)…", |app| export(app, FileType::Tmx)).when(has_map);
static EXPORT_TMJ: Command =
    Command::new("Export for Tiled (.tmj)…", |app| export(app, FileType::Tmj)).when(has_map);
static EXPORT_FLAT: Command =
    Command::new("Export a flat array for C…", |app| export(app, FileType::Flat))
        .when(|app| is_possible(app, ExportFormat::Flat))
        .why_not(NOT_PAINTED);
static EXPORT: Command =
    Command::new("Export…", |app| app.open_dialog(ExportDialog::new(app, None)))
        .icon("export")
        .keys(&[ctrl_shift(Key::E)])
        .when(has_map);
static EXPORT_PNG: Command = Command::new("Export PNG…", |app| {
    app.open_dialog(ExportDialog::new(app, Some(ExportFormat::Png)))
})
.when(has_map);
pub static EXPORT_EXITS: [&Command; 2] = [
    &Command::new("Export the exits as JSON…", |app| export_exits(app, TableFormat::Json))
        .when(|app| is_possible(app, ExportFormat::ExitsJson))
        .why_not(NO_ROOMS),
    &Command::new("Export the exits as CSV…", |app| export_exits(app, TableFormat::Csv))
        .when(|app| is_possible(app, ExportFormat::ExitsJson))
        .why_not(NO_ROOMS),
];
pub static EXPORT_ZONE: Command =
    Command::new("Export a CircleMUD zone (.wld)…", |app| export(app, FileType::Zone))
        .when(|app| is_possible(app, ExportFormat::Zone))
        .why_not(NO_ROOMS);
static EXPORT_AGAIN: Command =
    Command::new("Export again", App::export_again).keys(&[ctrl(Key::E)]).when(has_map);
static CLOSE: Command = Command::new("Close the file", App::close_map)
    .icon("close")
    .keys(&[ctrl(Key::W)])
    .when(has_map);
static QUIT: Command =
    Command::new("Quit", |app| app.request(Intent::Quit { from: 0 })).keys(&[ctrl(Key::Q)]);

fn export(app: &mut App, file_type: FileType) {
    let map = app.editor().map_or(0, |editor| editor.session.map_index());
    app.ask_for_file(Purpose::Export(Export::File { file_type, map }));
}

fn export_exits(app: &mut App, format: TableFormat) {
    app.ask_for_file(Purpose::Export(Export::Exits(format)));
}

fn is_possible(app: &App, format: ExportFormat) -> bool {
    editor_is(app, |editor| format.obstacle(&editor.session).is_none())
}
