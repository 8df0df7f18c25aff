//! The row of tools, projections and view switches.

use eframe::egui::{Align, Layout, Panel, Ui, vec2};

use crate::gui::command::Command;
use crate::gui::commands::{
    FIT, GRID, HEAT_MAP, NEIGHBOURS, REDO, SAVE, TOOLS, UNDO, VIEWS, ZOOM_IN, ZOOM_OUT,
};
use crate::gui::{App, theme};

pub fn show(ui: &mut Ui, app: &App, issued: &mut Vec<&'static Command>) {
    Panel::top("toolbar").frame(theme::bar_frame(ui)).show(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(7.0, 6.0);
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().interact_size.y = 30.0;
        ui.horizontal(|ui| {
            for group in [&TOOLS[..], &[&UNDO, &REDO, &SAVE]] {
                group.iter().for_each(|command| command.icon_button(ui, app, issued));
                ui.separator();
            }
            VIEWS.iter().for_each(|command| command.labelled_button(ui, app, issued));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                [&FIT, &ZOOM_IN, &ZOOM_OUT]
                    .iter()
                    .for_each(|command| command.icon_button(ui, app, issued));
                ui.separator();
                [&HEAT_MAP, &NEIGHBOURS, &GRID]
                    .iter()
                    .for_each(|command| command.icon_button(ui, app, issued));
            });
        });
    });
}
