//! The Map menu: the catalog, the underlay, and changes to the whole map.

use eframe::egui::Key;

use super::{Menu, ctrl, editor_is, has_map, has_selection};
use crate::gui::App;
use crate::gui::command::Command;
use crate::gui::dialogs::{Plan, Reshape};
use crate::gui::files::Purpose;

pub static MENU: Menu = Menu {
    title: "Map",
    groups: &[&[&CATALOG, &SAVE_CATALOG], &WHOLE_MAP, &[&UNDERLAY, &NO_UNDERLAY]],
};

pub static CATALOG: Command =
    Command::on_map("Catalog…", |editor| editor.catalog_window.toggle(&editor.toolbox.settings))
        .icon("catalog")
        .keys(&[ctrl(Key::K)]);
pub static SAVE_CATALOG: Command =
    Command::new("Save the catalog…", |app| app.ask_for_file(Purpose::SaveCatalog)).when(has_map);

static WHOLE_MAP: [&Command; 5] = [
    &Command::new("Resize…", |app| reshape(app, Plan::resize)).when(has_map),
    &Command::new("Crop to the selection…", |app| reshape(app, Plan::crop))
        .when(has_selection)
        .why_not("Select what to keep first"),
    &Command::new("Shift round the wrap…", |app| reshape(app, Plan::shift))
        .when(|app| {
            editor_is(app, |editor| editor.map().grid().wraps_x() || editor.map().grid().wraps_y())
        })
        .why_not("This map does not wrap"),
    &Command::new("Change the wrap…", |app| reshape(app, Plan::wrap)).when(has_map),
    &Command::new("Convert layout…", |app| reshape(app, Plan::convert)).when(has_map),
];

pub static UNDERLAY: Command =
    Command::new("Trace over a picture…", |app| app.ask_for_file(Purpose::Underlay))
        .icon("picture")
        .when(has_map);
pub static NO_UNDERLAY: Command = Command::on_map("Remove the underlay", |editor| {
    editor.session.change("Remove the underlay", |draft| draft.map_mut().underlay = None)
})
.when(|app| editor_is(app, |editor| editor.map().underlay.is_some()));

fn reshape(app: &mut App, plan: fn(&crate::gui::Session) -> Plan) {
    if let Some(session) = app.editor().map(|editor| &editor.session) {
        app.open_dialog(Reshape::new(plan(session)));
    }
}
