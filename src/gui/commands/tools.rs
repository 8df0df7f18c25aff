//! The Tools and Symmetry menus.

use eframe::egui::Key;
use strum::VariantArray;

use super::menu::{Menu, ctrl, editor_is, plain, shift};
use crate::grid::Pattern;
use crate::gui::App;
use crate::gui::command::Command;
use crate::tools::{PaletteTab, Settings, Tool};

pub static MENU: Menu = Menu {
    title: "Tools",
    groups: &[&PAINTING_TOOLS, &[&STAMP, &MOVE, &RULER], &BRUSH, &PALETTE_TABS, &LAYER_SWITCHES],
};
pub static SYMMETRY: Menu = Menu {
    title: "Symmetry",
    groups: &[
        &[&NO_SYMMETRY],
        &TWO_WAYS,
        &FOUR_WAYS,
        &OF_HEXAGONS,
        &CENTRE,
        &[&super::map::MAKE_SYMMETRIC],
    ],
};

fn settings_are(app: &App, test: impl Fn(&Settings) -> bool) -> bool {
    editor_is(app, |editor| test(&editor.toolbox.settings))
}

// A command's parts are plain functions, which cannot capture, so families are stamped out.
macro_rules! tool {
    ($tool:ident, $label:literal, $icon:literal, $key:ident) => {
        Command::on_map($label, |editor| editor.toolbox.settings.choose_tool(Tool::$tool))
            .icon($icon)
            .keys(&[plain(Key::$key)])
            .when(|app| settings_are(app, |settings| settings.offers(Tool::$tool)))
            .chosen(|app| settings_are(app, |settings| settings.tool() == Tool::$tool))
    };
}

macro_rules! layer {
    ($layer:ident, $icon:literal, $keys:expr) => {
        &Command::on_map(stringify!($layer), |editor| {
            editor.toolbox.settings.turn_to(PaletteTab::$layer)
        })
        .icon($icon)
        .keys(&[$keys])
        .when(|app| {
            editor_is(app, |editor| {
                let tabs = PaletteTab::all_of(editor.map(), editor.session.catalog());
                tabs.contains(&PaletteTab::$layer)
            })
        })
        .chosen(|app| settings_are(app, |settings| settings.tab == PaletteTab::$layer))
    };
}

macro_rules! pattern {
    ($pattern:ident) => {
        &Command::on_map(Pattern::$pattern.label(), |editor| {
            editor.toolbox.settings.pattern = Some(Pattern::$pattern)
        })
        .when(|app| editor_is(app, |editor| Pattern::$pattern.suits(editor.map().grid())))
        .why_not("This map's cells or its wrap do not allow it")
        .chosen(|app| settings_are(app, |settings| settings.pattern == Some(Pattern::$pattern)))
    };
}

pub static PAINTING_TOOLS: [&Command; 6] = [
    &tool!(Brush, "Brush", "brush", B),
    &tool!(Line, "Line", "line", L),
    &tool!(Rectangle, "Rectangle", "rectangle", P),
    &tool!(Ellipse, "Ellipse", "ellipse", O),
    &tool!(Fill, "Fill", "fill", F),
    &tool!(Eraser, "Eraser", "eraser", E),
];

pub static SELECTION_TOOLS: [&Command; 4] = [
    &tool!(Select, "Rectangle select", "select", R),
    &tool!(Lasso, "Lasso", "lasso", Q),
    &tool!(Wand, "Magic wand", "wand", W),
    &tool!(SelectSame, "Select the same kind", "select-same", S),
];

pub static STAMP: Command = tool!(Stamp, "Stamp", "stamp", I)
    .why_not("Right-drag over the map to capture a stamp, or paste");
pub static MOVE: Command = tool!(Move, "Inspect and move", "pointer", V);
pub static RULER: Command = tool!(Ruler, "Ruler", "ruler", K);

static BRUSH: [&Command; 3] = [
    &Command::on_map("Smaller brush", |editor| editor.toolbox.settings.resize_brush(false))
        .keys(&[plain(Key::OpenBracket)]),
    &Command::on_map("Larger brush", |editor| editor.toolbox.settings.resize_brush(true))
        .keys(&[plain(Key::CloseBracket)]),
    &Command::on_map("Scatter", |editor| editor.toolbox.settings.scatter.on ^= true)
        .icon("scatter")
        .keys(&[plain(Key::D)])
        .chosen(|app| settings_are(app, |settings| settings.scatter.on)),
];

/// In the order of [`PaletteTab`].
pub static PALETTE_TABS: [&Command; PaletteTab::VARIANTS.len()] = [
    layer!(Terrain, "terrain", plain(Key::T)),
    layer!(Materials, "materials", plain(Key::M)),
    layer!(Routes, "road", plain(Key::A)),
    layer!(Structures, "structures", plain(Key::C)),
    layer!(Units, "units", plain(Key::U)),
    layer!(Fields, "fields", plain(Key::G)),
    layer!(Rooms, "rooms", shift(Key::R)),
    layer!(Things, "things", shift(Key::T)),
    layer!(Barriers, "barriers", shift(Key::B)),
    layer!(Links, "link", shift(Key::L)),
    layer!(Height, "height", shift(Key::H)),
    layer!(Territory, "territory", shift(Key::E)),
    layer!(Regions, "regions", shift(Key::G)),
    layer!(Tiles, "tiles", shift(Key::I)),
    layer!(Objects, "shapes", shift(Key::O)),
];

static LAYER_SWITCHES: [&Command; 4] = [
    &Command::on_map("Previous layer", |editor| editor.step_layer(-1)).keys(&[ctrl(Key::PageUp)]),
    &Command::on_map("Next layer", |editor| editor.step_layer(1)).keys(&[ctrl(Key::PageDown)]),
    &Command::on_map("Hide this layer", |editor| {
        editor.change_layer("Hide or show a layer", |layer| layer.hidden ^= true)
    })
    .icon("eye-off")
    .keys(&[ctrl(Key::H)])
    .chosen(|app| editor_is(app, |editor| editor.layer_state().hidden)),
    &Command::on_map("Lock this layer", |editor| {
        editor.change_layer("Lock or unlock a layer", |layer| layer.locked ^= true)
    })
    .icon("lock")
    .keys(&[ctrl(Key::L)])
    .chosen(|app| editor_is(app, |editor| editor.layer_state().locked)),
];

static NO_SYMMETRY: Command =
    Command::on_map("No symmetry", |editor| editor.toolbox.settings.pattern = None)
        .chosen(|app| !is_symmetric(app));

static TWO_WAYS: [&Command; 5] = [
    pattern!(EastWest),
    pattern!(NorthSouth),
    pattern!(Diagonal),
    pattern!(OtherDiagonal),
    pattern!(HalfTurn),
];
static FOUR_WAYS: [&Command; 3] =
    [pattern!(FourMirrors), pattern!(FourDiagonals), pattern!(QuarterTurns)];

static OF_HEXAGONS: [&Command; 2] = [pattern!(ThirdTurns), pattern!(SixthTurns)];
static CENTRE: [&Command; 2] = [
    &Command::on_map("Move the centre of symmetry", |editor| {
        editor.toolbox.settings.choose_tool(Tool::Centre)
    })
    .icon("move")
    .when(is_symmetric),
    &Command::on_map("Put the centre in the middle", |editor| {
        editor.toolbox.settings.centre = None
    })
    .when(|app| settings_are(app, |settings| settings.centre.is_some())),
];

pub fn is_symmetric(app: &App) -> bool {
    editor_is(app, |editor| editor.toolbox.settings.symmetry(editor.map().grid()).is_some())
}
