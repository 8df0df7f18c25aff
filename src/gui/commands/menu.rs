//! What the table of each menu is written with.

use eframe::egui::{Key, KeyboardShortcut, Modifiers};

use crate::gui::command::Command;
use crate::gui::{App, Editor};

pub struct Menu {
    pub title: &'static str,
    pub groups: &'static [&'static [&'static Command]],
}

pub(super) const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

pub(super) const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

/// Cmd on macOS.
pub(super) const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

pub(super) const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

pub(super) fn editor_is(app: &App, test: impl Fn(&Editor) -> bool) -> bool {
    app.editor().is_some_and(test)
}

pub(super) fn has_map(app: &App) -> bool {
    app.editor().is_some()
}

pub(super) fn has_selection(app: &App) -> bool {
    editor_is(app, Editor::has_selection)
}
