//! The sheet of keys, from the table of commands, and of pointer gestures.

use eframe::egui::{Grid, Modifiers, ScrollArea, Ui};

use crate::gui::commands::MENUS;
use crate::gui::controls::{Controls, Scrolling};
use crate::gui::widgets;

pub fn show(ui: &mut Ui) {
    let command_key = ui.ctx().format_modifiers(Modifiers::COMMAND);
    let controls = Controls::current(ui.ctx());
    let (pans, zooms) = match controls.scrolling {
        Scrolling::ByDevice => (", two fingers", "Wheel".into()),
        Scrolling::Zooms => ("", "Wheel".into()),
        Scrolling::Pans => (", wheel", format!("{command_key}+wheel")),
    };
    let gestures = [
        ("Pan", format!("Space+drag{pans}")),
        ("Zoom", zooms + ", pinch"),
        ("Pick from the map", "Right-click".into()),
        ("Capture a stamp", "Right-drag".into()),
        ("Line from the last point", "Shift+click".into()),
        ("Add to the selection", "Shift+drag".into()),
        ("Take from the selection", format!("{command_key}+drag")),
        ("Follow a link", "Double-click".into()),
        ("Cancel, or let go", "Esc".into()),
    ];
    let stamps =
        [("Store a stamp", format!("{command_key}+1 to 9")), ("Take one up", "1 to 9".into())];
    let walking = [
        ("Step", "Arrows, Q W E A D Z X C"),
        ("Up or down", "PageUp, PageDown"),
        ("Take a link", "Enter"),
    ]
    .map(|(what, keys)| (what, keys.into()));
    let room = ui.ctx().content_rect().height() - 140.0;
    ScrollArea::vertical().min_scrolled_height(room).max_height(room).show(ui, |ui| {
        ui.columns(3, |columns| {
            for (menu, column) in MENUS.iter().zip([0, 0, 2, 1, 1, 1, 0, 0, 2, 2]) {
                let ui = &mut columns[column];
                let commands = menu
                    .groups
                    .iter()
                    .copied()
                    .flatten()
                    .filter(|command| !controls.keys_of(command).is_empty());
                let rows: Vec<_> =
                    commands.map(|command| (command.label, command.key_text(ui.ctx()))).collect();
                section(ui, menu.title, &rows);
            }
            section(&mut columns[1], "Stamps", &stamps);
            section(&mut columns[2], "Pointer", &gestures);
            section(&mut columns[1], "Walking", &walking);
        });
    });
}

fn section(ui: &mut Ui, title: &str, rows: &[(&str, String)]) {
    if rows.is_empty() {
        return;
    }
    widgets::caption(ui, title);
    Grid::new(title).spacing([6.0, 2.0]).min_row_height(16.0).min_col_width(140.0).show(ui, |ui| {
        for (label, keys) in rows {
            ui.label(*label);
            ui.weak(keys);
            ui.end_row();
        }
    });
}
