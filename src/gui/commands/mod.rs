//! The one table of commands, which feeds the menus, the toolbar, the keys, the command palette and
//! the shortcut sheet. Each menu's entries are in a file of their own.

pub mod edit;
pub mod file;
pub mod map;
pub mod tools;
pub mod view;

use eframe::egui::{Key, KeyboardShortcut, Modifiers};

use super::command::Command;
use super::{App, Editor};

pub struct Menu {
    pub title: &'static str,
    pub groups: &'static [&'static [&'static Command]],
}

pub static MENUS: [&Menu; 9] = [
    &file::MENU,
    &edit::MENU,
    &edit::SELECT,
    &tools::MENU,
    &tools::SYMMETRY,
    &map::MENU,
    &map::WORLD,
    &view::MENU,
    &view::HELP,
];

/// In no menu, as they have buttons of their own. The command palette finds them too.
pub static UNLISTED: [&[&Command]; 4] =
    [&view::SIDES, &map::DIG_ASLANT, &edit::STORE_STAMPS, &edit::RECALL_STAMPS];

/// Those that change nothing in the world.
pub fn while_walking() -> impl Iterator<Item = &'static Command> {
    let menus = [&file::MENU, &view::HELP]
        .into_iter()
        .flat_map(|menu| menu.groups.iter().copied().flatten().copied());
    menus.chain(view::VIEWS).chain([
        &map::WALK,
        &view::ZOOM_IN,
        &view::ZOOM_OUT,
        &view::FIT,
        &view::GRID,
        &view::THEME,
    ])
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

/// Cmd on macOS.
const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

fn editor_is(app: &App, test: impl Fn(&Editor) -> bool) -> bool {
    app.editor().is_some_and(test)
}

fn has_map(app: &App) -> bool {
    app.editor().is_some()
}

fn has_selection(app: &App) -> bool {
    editor_is(app, Editor::has_selection)
}
