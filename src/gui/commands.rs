//! The one table of commands, which feeds the menus, the toolbar, the keys and the shortcut sheet.

use eframe::egui::{Key, KeyboardShortcut, Modifiers, Theme};

use super::command::Command;
use super::dialogs::{NewMap, Notice};
use super::files::{Intent, Purpose};
use super::{App, Editor};
use crate::document::Export;
use crate::format::Format;
use crate::grid::Projection;
use crate::render::DEFAULT_PICTURE_SIDE;
use crate::tools::{Layer, Tool};

pub struct Menu {
    pub title: &'static str,
    pub groups: &'static [&'static [&'static Command]],
}

pub static MENUS: [Menu; 5] = [
    Menu {
        title: "File",
        groups: &[
            &[&NEW, &NEW_FROM_PICTURE, &OPEN],
            &[&SAVE, &SAVE_AS],
            &[&EXPORT_JSON, &EXPORT_BINARY, &EXPORT_PNG, &EXPORT_AGAIN],
            &[&CLOSE, &QUIT],
        ],
    },
    Menu { title: "Edit", groups: &[&[&UNDO, &REDO]] },
    Menu { title: "Tools", groups: &[&TOOLS, &[&SMALLER_BRUSH, &LARGER_BRUSH], &LAYERS] },
    Menu {
        title: "View",
        groups: &[
            &VIEWS,
            &[&ZOOM_IN, &ZOOM_OUT, &ACTUAL_SIZE, &FIT],
            &[&GRID, &NEIGHBOURS, &NAMES, &HEAT_MAP],
            &[&PANELS, &THEME],
        ],
    },
    Menu { title: "Help", groups: &[&[&SHORTCUTS]] },
];

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// Cmd on macOS.
const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

fn editor_is(app: &App, test: impl Fn(&Editor) -> bool) -> bool {
    app.editor.as_ref().is_some_and(test)
}

fn has_map(app: &App) -> bool {
    app.editor.is_some()
}

pub static NEW: Command = Command::new("New map…", |app| app.new_map = Some(NewMap::default()))
    .icon("new")
    .keys(&[ctrl(Key::N)]);
pub static NEW_FROM_PICTURE: Command =
    Command::new("New map from a picture…", |app| app.ask_for_file(Purpose::Picture))
        .icon("picture");
pub static OPEN: Command =
    Command::new("Open…", |app| app.ask_for_file(Purpose::Open)).icon("open").keys(&[ctrl(Key::O)]);
pub static SAVE: Command =
    Command::new("Save", App::save_world).icon("save").keys(&[ctrl(Key::S)]).when(has_map);
static SAVE_AS: Command = Command::new("Save as…", |app| app.ask_for_file(Purpose::SaveAs))
    .keys(&[ctrl_shift(Key::S)])
    .when(has_map);
static EXPORT_JSON: Command = Command::new("Export JSON…", |app| {
    app.ask_for_file(Purpose::Export(Export::World(Format::Json)))
})
.icon("export")
.when(has_map);
static EXPORT_BINARY: Command = Command::new("Export binary…", |app| {
    app.ask_for_file(Purpose::Export(Export::World(Format::Binary)))
})
.when(has_map);
static EXPORT_PNG: Command = Command::new("Export PNG…", |app| {
    app.notice = Some(Notice::PictureSize(DEFAULT_PICTURE_SIDE))
})
.when(has_map);
static EXPORT_AGAIN: Command =
    Command::new("Export again", App::export_again).keys(&[ctrl(Key::E)]).when(has_map);
static CLOSE: Command = Command::new("Close map", |app| app.request(Intent::Close))
    .icon("close")
    .keys(&[ctrl(Key::W)])
    .when(has_map);
static QUIT: Command = Command::new("Quit", |app| app.request(Intent::Quit)).keys(&[ctrl(Key::Q)]);

pub static UNDO: Command =
    Command::on_map("Undo", Editor::undo).icon("undo").keys(&[ctrl(Key::Z)]).when(|app| {
        editor_is(app, |editor| {
            editor.document.history.position() > 0 || editor.toolbox.is_pressed()
        })
    });
pub static REDO: Command =
    Command::on_map("Redo", |editor| editor.go_to_step(editor.document.history.position() + 1))
        .icon("redo")
        .keys(&[ctrl(Key::Y), ctrl_shift(Key::Z)])
        .when(|app| {
            editor_is(app, |editor| {
                editor.document.history.position() < editor.document.history.step_count()
            })
        });

// A command's parts are plain functions, which cannot capture, so these families are stamped out.
macro_rules! tool {
    ($tool:ident, $icon:literal, $keys:expr) => {
        &Command::on_map(stringify!($tool), |editor| {
            editor.toolbox.settings.choose_tool(Tool::$tool)
        })
        .icon($icon)
        .keys(&[$keys])
        .when(|app| editor_is(app, |editor| editor.toolbox.settings.layer.offers(Tool::$tool)))
        .chosen(|app| editor_is(app, |editor| editor.toolbox.settings.tool() == Tool::$tool))
    };
}

macro_rules! layer {
    ($layer:ident, $icon:literal, $key:ident) => {
        &Command::on_map(stringify!($layer), |editor| editor.toolbox.settings.layer = Layer::$layer)
            .icon($icon)
            .keys(&[plain(Key::$key)])
            .chosen(|app| editor_is(app, |editor| editor.toolbox.settings.layer == Layer::$layer))
    };
}

macro_rules! projection {
    ($projection:ident, $icon:literal, $key:ident) => {
        &Command::on_map(stringify!($projection), |editor| {
            editor.switch_projection(Projection::$projection)
        })
        .icon($icon)
        .keys(&[plain(Key::$key)])
        .chosen(|app| {
            editor_is(app, |editor| {
                !editor.canvas.all_three && editor.map().projection == Projection::$projection
            })
        })
    };
}

pub static TOOLS: [&Command; 6] = [
    tool!(Brush, "brush", plain(Key::B)),
    tool!(Line, "line", plain(Key::L)),
    tool!(Rectangle, "rectangle", plain(Key::P)),
    tool!(Ellipse, "ellipse", plain(Key::O)),
    tool!(Fill, "fill", plain(Key::F)),
    tool!(Eraser, "eraser", plain(Key::E)),
];

static LAYERS: [&Command; 4] = [
    layer!(Terrain, "terrain", T),
    layer!(Materials, "materials", M),
    layer!(Structures, "structures", C),
    layer!(Units, "units", U),
];

static SMALLER_BRUSH: Command =
    Command::on_map("Smaller brush", |editor| editor.toolbox.settings.resize_brush(false))
        .keys(&[plain(Key::OpenBracket)]);
static LARGER_BRUSH: Command =
    Command::on_map("Larger brush", |editor| editor.toolbox.settings.resize_brush(true))
        .keys(&[plain(Key::CloseBracket)]);

pub static VIEWS: [&Command; 4] = [
    projection!(Overhead, "overhead", F1),
    projection!(Angled, "angled", F2),
    projection!(Layered, "layered", F3),
    &Command::on_map("All three", |editor| editor.canvas.all_three ^= true)
        .icon("all-three")
        .keys(&[plain(Key::F4)])
        .chosen(|app| editor_is(app, |editor| editor.canvas.all_three)),
];

const ZOOM_STEP: f64 = std::f64::consts::SQRT_2;

pub static ZOOM_IN: Command = Command::on_map("Zoom in", |editor| editor.zoom_by(ZOOM_STEP))
    .icon("zoom-in")
    .keys(&[ctrl(Key::Plus), ctrl(Key::Equals)]);
pub static ZOOM_OUT: Command =
    Command::on_map("Zoom out", |editor| editor.zoom_by(1.0 / ZOOM_STEP))
        .icon("zoom-out")
        .keys(&[ctrl(Key::Minus)]);
static ACTUAL_SIZE: Command =
    Command::on_map("Zoom to 100%", |editor| editor.zoom_by(1.0 / editor.canvas.camera().zoom))
        .keys(&[ctrl(Key::Num0)]);
pub static FIT: Command = Command::on_map("Fit the map", |editor| editor.canvas.fit())
    .icon("fit")
    .keys(&[ctrl(Key::Slash)]);

pub static GRID: Command = Command::new("Grid", |app| app.preferences.guides.grid ^= true)
    .icon("grid")
    .keys(&[ctrl(Key::G)])
    .when(has_map)
    .chosen(|app| app.preferences.guides.grid);
pub static NEIGHBOURS: Command =
    Command::new("Label the neighbours", |app| app.preferences.guides.neighbours ^= true)
        .icon("neighbours")
        .keys(&[plain(Key::N)])
        .when(has_map)
        .chosen(|app| app.preferences.guides.neighbours);
static NAMES: Command = Command::new("Place names", |app| app.preferences.guides.names ^= true)
    .when(has_map)
    .chosen(|app| app.preferences.guides.names);
pub static HEAT_MAP: Command = Command::on_map("Heat map", |editor| editor.heat_map ^= true)
    .icon("heat")
    .keys(&[plain(Key::H)])
    .chosen(|app| editor_is(app, |editor| editor.heat_map));
static PANELS: Command = Command::new("Hide the panels", |app| app.panels_hidden ^= true)
    .keys(&[plain(Key::Tab)])
    .when(has_map)
    .chosen(|app| app.panels_hidden);
pub static THEME: Command = Command::new("Light or dark theme", |app| {
    app.context.set_theme(if app.context.theme() == Theme::Dark {
        Theme::Light
    } else {
        Theme::Dark
    });
})
.icon("sun");

static SHORTCUTS: Command =
    Command::new("Keys and gestures", |app| app.notice = Some(Notice::Shortcuts));
