//! The menus.

use std::path::PathBuf;

use eframe::egui::{Align, Layout, MenuBar, Panel, Ui};

use crate::gui::command::Command;
use crate::gui::commands::{self, MENUS};
use crate::gui::{App, theme, widgets};

/// Returns the recent file that was chosen.
pub fn show(ui: &mut Ui, app: &App, issued: &mut Vec<&'static Command>) -> Option<PathBuf> {
    let mut chosen = None;
    Panel::top("menus").frame(theme::bar_frame(ui)).show(ui, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for menu in &MENUS {
                ui.menu_button(menu.title, |ui| {
                    ui.set_min_width(240.0);
                    ui.spacing_mut().item_spacing.y = 2.0;
                    for (index, group) in menu.groups.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        for &command in *group {
                            command.menu_item(ui, app, issued);
                            if std::ptr::eq(command, &commands::OPEN) {
                                chosen = recent_files(ui, &app.preferences.recent_files);
                            }
                        }
                    }
                });
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                commands::THEME.icon_button(ui, app, issued)
            });
        });
    });
    chosen
}

fn recent_files(ui: &mut Ui, paths: &[PathBuf]) -> Option<PathBuf> {
    let list = |ui: &mut Ui| {
        paths.iter().filter(|path| ui.button(path.to_string_lossy()).clicked()).last().cloned()
    };
    ui.add_enabled_ui(!paths.is_empty(), |ui| {
        ui.menu_button((widgets::icon(ui, ""), "Open recent"), list).inner?
    })
    .inner
}
