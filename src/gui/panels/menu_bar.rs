//! The menus, and beside them the tabs of the open maps.

use eframe::egui::{Align, Layout, MenuBar, Panel, ScrollArea, Ui};

use crate::gui::command::Orders;
use crate::gui::commands::{MENUS, Menu, file, view};
use crate::gui::{App, theme, widgets};

pub fn show(ui: &mut Ui, app: &App, orders: &mut Orders) {
    Panel::top("menus").frame(theme::bar_frame()).show(ui, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for menu in MENUS {
                ui.menu_button(menu.title, |ui| items(ui, menu, app, orders));
            }
            ui.add_space(24.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                view::THEME.icon_button(ui, app, orders);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    app.tabs.show(ui, orders)
                });
            });
        });
    });
}

pub fn items(ui: &mut Ui, menu: &Menu, app: &App, orders: &mut Orders) {
    ui.set_min_width(240.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    let room = ui.ctx().content_rect().height() - 56.0;
    ScrollArea::vertical().min_scrolled_height(room).max_height(room).show(ui, |ui| {
        for (index, group) in menu.groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                command.menu_item(ui, app, orders);
                if std::ptr::eq(command, &file::OPEN) {
                    recent_files(ui, app, orders);
                }
            }
        }
    });
}

fn recent_files(ui: &mut Ui, app: &App, orders: &mut Orders) {
    let paths = &app.preferences.recent_files;
    ui.add_enabled_ui(!paths.is_empty(), |ui| {
        ui.menu_button((widgets::icon(ui, ""), "Open recent"), |ui| {
            for path in
                paths.iter().filter(|path| ui.button(path.to_string_lossy()).clicked()).cloned()
            {
                orders.later(|app| app.open(path));
            }
        });
    });
}
