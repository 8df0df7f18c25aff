//! The Map menu, for the catalog, the underlay and changes to the whole map, and the World menu.

use eframe::egui::Key;

use super::menu::{Menu, ctrl, ctrl_shift, editor_is, has_map, has_selection, plain, shift};
use crate::gui::command::Command;
use crate::gui::dialogs::{NewMap, Plan, Remaking, Reshape};
use crate::gui::files::Purpose;
use crate::gui::{App, Editor};
use crate::world::{Bearing, Code, LayerId, PlaneId};

pub static MENU: Menu = Menu {
    title: "Map",
    groups: &[
        &[&CATALOG, &SAVE_CATALOG, &CLASSES],
        &WHOLE_MAP,
        &[&REROLL, &DEPOSITS, &GROW_TERRITORY],
        &[&ADD_TILESET, &ADD_TILESET_FOLDER, &EDIT_TILESET, &AUTO_TILING, &RULES],
        &[&ADD_TILE_LAYER, &ADD_OBJECT_LAYER, &ADD_IMAGE_LAYER, &GROUP_LAYER],
        &[&UNDERLAY, &NO_UNDERLAY],
    ],
};

pub static WORLD: Menu = Menu {
    title: "World",
    groups: &[
        &[&WALK, &WALK_FROM_HERE],
        &[&ADD_MAP, &DUPLICATE_MAP, &DELETE_MAP],
        &FLOORS,
        &DIG,
        &ROOM_KEYS,
    ],
};

pub static WALK: Command =
    Command::new("Walk", |app| match app.editor_mut().filter(|editor| editor.walk().is_some()) {
        Some(editor) => editor.stop_walking(),
        None => app.start_walking(false),
    })
    .icon("walk")
    .keys(&[plain(Key::F5)])
    .when(has_map)
    .chosen(|app| editor_is(app, |editor| editor.walk().is_some()));
static WALK_FROM_HERE: Command =
    Command::new("Walk from the inspected cell", |app| app.start_walking(true))
        .keys(&[shift(Key::F5)])
        .when(|app| editor_is(app, |editor| editor.inspected_spot().is_some()))
        .why_not("Click a cell with Inspect and move first");

pub static ADD_MAP: Command = Command::new("Add a map…", |app| {
    app.new_map = app.editor().map(|editor| NewMap::within(editor.session.world(), editor.map()))
})
.icon("plus")
.when(has_map);
pub static DUPLICATE_MAP: Command =
    Command::new("Duplicate this map", App::duplicate_map).icon("duplicate").when(has_map);
pub static DELETE_MAP: Command = Command::new("Delete this map…", App::ask_to_delete_map)
    .icon("trash")
    .when(|app| editor_is(app, |editor| editor.session.world().has_several_levels()))
    .why_not("A world has at least one map");

pub static FLOORS: [&Command; 2] = [
    &Command::on_map("Show the floor above", |editor| editor.step_floor(1))
        .icon("up")
        .keys(&[plain(Key::PageUp)])
        .when(has_floors)
        .why_not(NO_FLOORS),
    &Command::on_map("Show the floor below", |editor| editor.step_floor(-1))
        .icon("down")
        .keys(&[plain(Key::PageDown)])
        .when(has_floors)
        .why_not(NO_FLOORS),
];
const NO_ROOMS: &str = "Only a room map has rooms";
const NO_FLOORS: &str = "Only a room map has floors";

fn has_floors(app: &App) -> bool {
    editor_is(app, |editor| editor.map().is_of_rooms())
}

macro_rules! dig {
    ($side:ident, $label:literal $(, $keys:expr)?) => {
        &Command::on_map($label, |editor| editor.dig(Bearing::$side))
            .keys(&[$($keys)?])
            .when(has_floors).why_not(NO_ROOMS)
    };
}

static DIG: [&Command; 6] = [
    dig!(N, "Dig north", ctrl(Key::ArrowUp)),
    dig!(E, "Dig east", ctrl(Key::ArrowRight)),
    dig!(S, "Dig south", ctrl(Key::ArrowDown)),
    dig!(W, "Dig west", ctrl(Key::ArrowLeft)),
    dig!(Up, "Dig up", ctrl_shift(Key::ArrowUp)),
    dig!(Down, "Dig down", ctrl_shift(Key::ArrowDown)),
];
pub static ROOM_KEYS: [&Command; 3] = [
    &Command::on_map("Add or name a room", Editor::name_a_room)
        .keys(&[ctrl(Key::Enter)])
        .when(has_floors)
        .why_not(NO_ROOMS),
    &Command::on_map("Change the last exit's door", Editor::next_door)
        .keys(&[ctrl_shift(Key::D)])
        .when(|app| editor_is(app, |editor| editor.last_exit().is_some()))
        .why_not("Dig a room first"),
    &Command::on_map("Put its key in this room", Editor::drop_the_key)
        .keys(&[ctrl_shift(Key::I)])
        .when(|app| {
            editor_is(app, |editor| {
                let is_a_kind = |key| editor.session.catalog().things.by_code(key).is_some();
                editor.last_key.is_some_and(is_a_kind) && editor.inspected_room().is_some()
            })
        })
        .why_not("Lock the last exit's door first"),
];
pub static DIG_ASLANT: [&Command; 4] = [
    dig!(NE, "Dig north-east"),
    dig!(SE, "Dig south-east"),
    dig!(SW, "Dig south-west"),
    dig!(NW, "Dig north-west"),
];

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
    &Command::new("Shift the map…", |app| reshape(app, Plan::shift))
        .when(|app| {
            editor_is(app, |editor| editor.map().grid().wraps_x() || editor.map().grid().wraps_y())
        })
        .why_not("This map does not wrap"),
    &Command::new("Change the wrap…", |app| reshape(app, Plan::wrap)).when(has_map),
    &Command::new("Convert layout…", |app| reshape(app, Plan::convert)).when(has_map),
];

pub static MAKE_SYMMETRIC: Command =
    Command::new("Make symmetric…", |app| remake(app, Remaking::symmetric))
        .icon("symmetry")
        .when(is_painted);
static REROLL: Command = Command::new("Reroll the selection…", |app| remake(app, Remaking::land))
    .icon("dice")
    .when(|app| has_selection(app) && is_painted(app))
    .why_not("Select the land to replace first");
pub static DEPOSITS: Command =
    Command::new("Scatter deposits…", |app| remake(app, Remaking::deposits))
        .icon("materials")
        .when(|app| {
            is_painted(app)
                && editor_is(app, |editor| {
                    editor.session.catalog().materials.iter().any(|kind| !kind.found_in.is_empty())
                })
        })
        .why_not("In the catalog, tick the terrains that a material is generated in");
pub static GROW_TERRITORY: Command = Command::new("Grow territory from cities", |app| {
    let reach = app.editor().map_or(0, |editor| editor.toolbox.settings.growth);
    app.change_in_background("Grow territory", move |draft| draft.grow_territory(reach))
})
.icon("territory")
.when(is_painted);

fn remake(app: &mut App, plan: fn(&Editor) -> Remaking) {
    if let Some(plan) = app.editor().map(plan) {
        app.open_dialog(Reshape::new(Plan::Remake(plan)));
    }
}

pub static CLASSES: Command =
    Command::on_map("Classes and enums…", |editor| editor.classes_window.open = true)
        .icon("classes")
        .keys(&[ctrl_shift(Key::K)]);
pub static ADD_TILESET: Command =
    Command::new("Add a tileset…", |app| app.ask_for_file(Purpose::Tileset)).when(is_painted);
pub static ADD_TILESET_FOLDER: Command =
    Command::new("Add a folder of pictures…", |app| app.ask_for_file(Purpose::TilesetFolder))
        .when(is_painted);
pub static EDIT_TILESET: Command = Command::on_map("Edit the tileset…", |editor| {
    editor.tileset_window.open_at(editor.toolbox.settings.tiles_in_hand())
})
.icon("edit")
.keys(&[ctrl(Key::T)])
.when(has_tiles)
.why_not("This map has no tiles");
pub static AUTO_TILING: Command = Command::new("Auto-tiling…", |app| match has_tiles(app) {
    true => app.editor_mut().into_iter().for_each(Editor::edit_auto_tiling),
    false => app.ask_for_file(Purpose::Tileset),
})
.icon("auto-tiling")
.when(is_painted);
pub static RULES: Command = Command::on_map("Rules…", Editor::edit_rules)
    .icon("rules")
    .when(has_tiles)
    .why_not("Rules put tiles on the map, so add a tileset first");
pub static ADD_TILE_LAYER: Command = Command::on_map("Add a tile layer", |editor| {
    editor.add_layer("Add a tile layer", LayerId::Plane(PlaneId::Tiles(Code::NONE)))
})
.icon("tiles")
.when(is_painted);
pub static ADD_OBJECT_LAYER: Command = Command::on_map("Add an object layer", |editor| {
    editor.add_layer("Add an object layer", LayerId::Objects(Code::NONE))
})
.icon("shapes")
.when(is_painted);
pub static ADD_IMAGE_LAYER: Command =
    Command::new("Add an image layer…", |app| app.ask_for_file(Purpose::ImageLayer(None)))
        .icon("picture")
        .when(is_painted);

pub(super) fn has_tiles(app: &App) -> bool {
    editor_is(app, |editor| {
        editor.map().tiling.as_ref().is_some_and(|tiling| !tiling.tilesets.is_empty())
    })
}

pub static GROUP_LAYER: Command =
    Command::on_map("Put the layer in a new group", |editor| editor.group_layer()).icon("folder");

pub(super) fn is_painted(app: &App) -> bool {
    editor_is(app, |editor| !editor.map().is_of_rooms())
}

pub static UNDERLAY: Command =
    Command::new("Trace over a picture…", |app| app.ask_for_file(Purpose::Underlay))
        .icon("picture")
        .when(has_map);
pub static NO_UNDERLAY: Command = Command::on_map("Remove the underlay", |editor| {
    editor.session.change("Remove the underlay", |draft| draft.set_underlay(None))
})
.when(|app| editor_is(app, |editor| editor.map().underlay.is_some()));

fn reshape(app: &mut App, plan: fn(&crate::document::Session) -> Plan) {
    if let Some(session) = app.editor().map(|editor| &editor.session) {
        app.open_dialog(Reshape::new(plan(session)));
    }
}
