//! The bar that says that the projection in view is not the map's own.

use eframe::egui::{Align, Label, Layout, Panel, Ui};

use crate::grid::Projection;
use crate::gui::command::Orders;
use crate::gui::commands::view;
use crate::gui::theme;

const WIDTH_FOR_A_SENTENCE: f32 = 390.0;

pub fn show(ui: &mut Ui, own: Projection, in_view: Projection, orders: &mut Orders) {
    let [own, in_view] = [own, in_view].map(|projection| projection.full_name().to_lowercase());
    let colours = theme::colours(ui);
    let frame = theme::bar_frame().fill(colours.panel.lerp_to_gamma(colours.chosen, 0.45));
    Panel::top("view bar").frame(frame).show(ui, |ui| {
        let row = |ui: &mut Ui| {
            if ui.button(format!("Make it {in_view}…")).clicked() {
                orders.issue(&view::MAKE_IT_OWN);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let whole = format!("Only a view. The map is saved and exported {own}.");
                let text = if ui.available_width() < WIDTH_FOR_A_SENTENCE {
                    "Only a view"
                } else {
                    &whole
                };
                ui.add(Label::new(text).truncate()).on_hover_text(&whole);
            });
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row));
    });
}
