//! The sheet of keys, from the table of commands, and of pointer gestures.

use eframe::egui::{Grid, Modifiers, Ui};

use crate::gui::commands::MENUS;
use crate::gui::widgets;

pub fn show(ui: &mut Ui) {
    let command_key = ui.ctx().format_modifiers(Modifiers::COMMAND);
    let gestures = [
        ("Pan", "Middle drag, Space+drag".into()),
        ("Scroll", "Wheel, two fingers".into()),
        ("Zoom", format!("{command_key}+wheel, pinch")),
        ("Pick from the map", "Right-click".into()),
        ("Line from the last point", "Shift+click".into()),
        ("Cancel a gesture", "Esc".into()),
    ];
    ui.columns(3, |columns| {
        for (menu, column) in MENUS.iter().zip([0, 0, 1, 2]) {
            let ui = &mut columns[column];
            let commands =
                menu.groups.iter().copied().flatten().filter(|command| !command.keys.is_empty());
            let rows: Vec<_> =
                commands.map(|command| (command.label, command.key_text(ui.ctx()))).collect();
            section(ui, menu.title, &rows);
        }
        section(&mut columns[0], "Pointer", &gestures);
    });
}

fn section(ui: &mut Ui, title: &str, rows: &[(&str, String)]) {
    widgets::caption(ui, title);
    Grid::new(title).min_row_height(16.0).min_col_width(110.0).show(ui, |ui| {
        for (label, keys) in rows {
            ui.label(*label);
            ui.weak(keys);
            ui.end_row();
        }
    });
}
