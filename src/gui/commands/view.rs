//! The View and Help menus.

use eframe::egui::{Key, KeyboardShortcut, Modifiers, Theme};

use super::menu::{Menu, ctrl, ctrl_shift, editor_is, has_map, plain};
use crate::grid::Projection;
use crate::gui::command::Command;
use crate::gui::dialogs::{CommandPalette, GoTo, Notice, OwnProjection};
use crate::gui::panels::dock::Side;

pub static MENU: Menu = Menu {
    title: "View",
    groups: &[
        &VIEWS,
        &[&MAKE_IT_OWN],
        &[&ZOOM_IN, &ZOOM_OUT, &ACTUAL_SIZE, &FIT, &GO_TO],
        &[
            &GRID,
            &COORDINATES,
            &NEIGHBOURS,
            &NAMES,
            &HEAT_MAP,
            &BLOCKED,
            &ANIMATIONS,
            &MINIMAP,
            &CHUNKS,
        ],
        &[&PANELS, &MOVE_PALETTE, &RESET_PANELS, &THEME, &NEXT_TAB, &PREVIOUS_TAB],
    ],
};

pub static HELP: Menu = Menu { title: "Help", groups: &[&[&TUTORIALS, &PALETTE, &SHORTCUTS]] };

// A command's parts are plain functions, which cannot capture, so families are stamped out.
macro_rules! projection {
    ($projection:ident, $icon:literal, $key:ident) => {
        &Command::on_map(Projection::$projection.full_name(), |editor| {
            editor.view_in(Projection::$projection)
        })
        .icon($icon)
        .keys(&[plain(Key::$key)])
        .chosen(|app| {
            editor_is(app, |editor| {
                !editor.canvas.all_three
                    && editor.projection_in_view().family() == Projection::$projection
            })
        })
    };
}

macro_rules! side {
    ($side:ident, $label:literal) => {
        &Command::new($label, |app| {
            app.preferences.dock.reveal(Side::$side);
            app.preferences.panels_hidden = false;
        })
        .when(has_map)
    };
}

/// In the order of [`Side`].
pub static SIDES: [&Command; 9] = [
    side!(Ram, "Show the RAM panel"),
    side!(Inspector, "Show the inspector"),
    side!(Totals, "Show the totals"),
    side!(Layers, "Show the layers"),
    side!(Stamps, "Show the stamps"),
    side!(Maps, "Show the maps"),
    side!(Entities, "Find a structure, unit or room"),
    side!(Balance, "Show the balance"),
    side!(Problems, "Show the problems"),
];

/// In the order of the projections, and then all three.
pub static VIEWS: [&Command; 6] = [
    projection!(Overhead, "overhead", F1),
    projection!(Angled, "angled", F2),
    projection!(Layered, "layered", F3),
    projection!(HEX_POINTY, "hex-pointy", F6),
    projection!(HEX_FLAT, "hex-flat", F7),
    &Command::on_map("All three", |editor| editor.canvas.all_three ^= true)
        .icon("all-three")
        .keys(&[plain(Key::F4)])
        .chosen(|app| editor_is(app, |editor| editor.canvas.all_three)),
];

pub static MAKE_IT_OWN: Command = Command::new("Make this projection the map's own…", |app| {
    if let Some(editor) = app.editor() {
        app.open_dialog(OwnProjection::new(&editor.session, editor.projection_in_view()));
    }
})
.when(|app| editor_is(app, |editor| editor.projection_in_view() != editor.map().projection))
.why_not("Look at the map in another projection first");

const ZOOM_STEP: f64 = std::f64::consts::SQRT_2;

pub static ZOOM_IN: Command = Command::on_map("Zoom in", |editor| editor.zoom_by(ZOOM_STEP))
    .icon("zoom-in")
    .keys(&[ctrl(Key::Plus), ctrl(Key::Equals)]);
pub static ZOOM_OUT: Command =
    Command::on_map("Zoom out", |editor| editor.zoom_by(1.0 / ZOOM_STEP))
        .icon("zoom-out")
        .keys(&[ctrl(Key::Minus)]);
static ACTUAL_SIZE: Command = Command::on_map("Zoom to 100%", |editor| {
    editor.zoom_by(editor.map().actual_zoom() / editor.canvas.camera().zoom)
})
.keys(&[ctrl(Key::Num0)]);
pub static FIT: Command = Command::on_map("Fit the map", |editor| editor.canvas.fit())
    .icon("fit")
    .keys(&[ctrl(Key::Slash)]);
static GO_TO: Command = Command::new("Go to a cell…", |app| app.open_dialog(GoTo::default()))
    .keys(&[ctrl_shift(Key::G)])
    .when(has_map);

pub static GRID: Command = Command::new("Grid", |app| app.preferences.guides.grid ^= true)
    .icon("grid")
    .keys(&[ctrl(Key::G)])
    .when(has_map)
    .chosen(|app| app.preferences.guides.grid);
static COORDINATES: Command =
    Command::new("Coordinates on each cell", |app| app.preferences.guides.coordinates ^= true)
        .when(has_map)
        .chosen(|app| app.preferences.guides.coordinates);
pub static NEIGHBOURS: Command =
    Command::new("Label the neighbours", |app| app.preferences.guides.neighbours ^= true)
        .icon("neighbours")
        .keys(&[plain(Key::N)])
        .when(has_map)
        .chosen(|app| app.preferences.guides.neighbours);
static NAMES: Command =
    Command::new("Place names and symbols", |app| app.preferences.guides.names ^= true)
        .when(has_map)
        .chosen(|app| app.preferences.guides.names);
pub static HEAT_MAP: Command = Command::on_map("Heat map", |editor| editor.heat_map ^= true)
    .icon("heat")
    .keys(&[plain(Key::H)])
    .chosen(|app| editor_is(app, |editor| editor.heat_map));
pub static BLOCKED: Command =
    Command::new("What blocks walking", |app| app.preferences.guides.blocked ^= true)
        .icon("blocked")
        .keys(&[ctrl(Key::B)])
        .when(has_map)
        .chosen(|app| app.preferences.guides.blocked);
pub static ANIMATIONS: Command =
    Command::new("Play animations", |app| app.preferences.guides.animations ^= true)
        .icon("play")
        .when(has_map)
        .chosen(|app| app.preferences.guides.animations);
static MINIMAP: Command = Command::new("Minimap", |app| app.preferences.guides.minimap ^= true)
    .when(has_map)
    .chosen(|app| app.preferences.guides.minimap);

pub static CHUNKS: Command =
    Command::new("Chunks in memory", |app| app.preferences.guides.chunks ^= true)
        .when(has_map)
        .chosen(|app| app.preferences.guides.chunks);
static PANELS: Command =
    Command::new("Hide the panels", |app| app.preferences.panels_hidden ^= true)
        .keys(&[plain(Key::Tab)])
        .when(has_map)
        .chosen(|app| app.preferences.panels_hidden);
static MOVE_PALETTE: Command = Command::new("Palette on the right", |app| {
    app.preferences.dock.has_the_palette_on_the_right ^= true
})
.when(has_map)
.chosen(|app| app.preferences.dock.has_the_palette_on_the_right);
static RESET_PANELS: Command =
    Command::new("Put the panels back", |app| app.preferences.dock.reset()).when(has_map);
pub static THEME: Command = Command::new("Light or dark theme", |app| {
    app.context.set_theme(if app.context.theme() == Theme::Dark {
        Theme::Light
    } else {
        Theme::Dark
    });
})
.icon("sun");

// Ctrl on macOS too, where Cmd+Tab is the system's.
static NEXT_TAB: Command = Command::new("Next tab", |app| app.tabs.step(true))
    .keys(&[KeyboardShortcut::new(Modifiers::CTRL, Key::Tab)])
    .when(|app| app.tabs.editors.len() > 1);
static PREVIOUS_TAB: Command = Command::new("Previous tab", |app| app.tabs.step(false))
    .keys(&[KeyboardShortcut::new(Modifiers::CTRL.plus(Modifiers::SHIFT), Key::Tab)])
    .when(|app| app.tabs.editors.len() > 1);

static PALETTE: Command =
    Command::new("Find a command…", |app| app.open_dialog(CommandPalette::default()))
        .icon("search")
        .keys(&[ctrl_shift(Key::P)]);
static SHORTCUTS: Command =
    Command::new("Keyboard shortcuts", |app| app.notice = Some(Notice::shortcuts()));
static TUTORIALS: Command = Command::new("Tutorials", |app| app.tutorials.shown = Some(0));
