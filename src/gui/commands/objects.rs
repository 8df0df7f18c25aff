//! The commands on the chosen objects.

use eframe::egui::Key;

use super::menu::{ctrl, editor_is, plain, shift};
use crate::edit::Restacking;
use crate::gui::command::Command;
use crate::gui::{App, Editor};

/// Part of the Edit menu.
pub static ARRANGING: [&Command; 6] =
    [&DUPLICATE, RESTACKING[0], RESTACKING[1], RESTACKING[2], RESTACKING[3], &MAKE_TEMPLATE];

const NO_OBJECTS: &str = "Choose an object first";

fn has_objects(app: &App) -> bool {
    editor_is(app, Editor::has_objects)
}

pub static DUPLICATE: Command = Command::new("Duplicate the objects", App::duplicate_objects)
    .icon("duplicate")
    .keys(&[ctrl(Key::D)])
    .when(has_objects)
    .why_not(NO_OBJECTS);
pub static MAKE_TEMPLATE: Command = Command::on_map("Make a template", Editor::make_template)
    .icon("template")
    .when(|app| editor_is(app, |editor| editor.toolbox.marks.objects.len() == 1))
    .why_not(NO_OBJECTS);
pub static FINISH_PATH: Command =
    Command::on_map("Finish the polygon or polyline", Editor::finish_path)
        .keys(&[plain(Key::Enter)])
        .when(|app| editor_is(app, |editor| !editor.toolbox.marks.path.is_empty()));

// A command's parts are plain functions, which cannot capture, so families are stamped out.
macro_rules! restacking {
    ($label:literal, $how:ident, $keys:expr $(, $icon:literal)?) => {
        &Command::new($label, |app| app.restack_objects($label, Restacking::$how))
            $(.icon($icon))?
            .keys(&[$keys])
            .when(has_objects)
            .why_not(NO_OBJECTS)
    };
}

pub static RESTACKING: [&Command; 4] = [
    restacking!("Raise the objects", Raise, plain(Key::Home), "up"),
    restacking!("Lower the objects", Lower, plain(Key::End), "down"),
    restacking!("Raise them to the top", ToTheTop, shift(Key::Home)),
    restacking!("Lower them to the bottom", ToTheBottom, shift(Key::End)),
];

macro_rules! nudges {
    ($($way:literal $key:ident $step:expr),*) => {
        pub static NUDGES: [&Command; 8] = [$(
            &Command::new(concat!("Nudge ", $way), |app| app.nudge($step, false))
                .keys(&[plain(Key::$key)])
                .when(has_objects),
            &Command::new(concat!("Nudge a cell ", $way), |app| app.nudge($step, true))
                .keys(&[shift(Key::$key)])
                .when(has_objects)
        ),*];
    };
}
nudges!(
    "left" ArrowLeft [-1.0, 0.0],
    "right" ArrowRight [1.0, 0.0],
    "up" ArrowUp [0.0, -1.0],
    "down" ArrowDown [0.0, 1.0]
);
