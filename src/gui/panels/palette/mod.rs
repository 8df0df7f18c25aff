//! What to paint: the layers, the tool's options, and the kinds of the active layer.

mod kinds;
mod options;

use eframe::egui::{Button, ScrollArea, Ui, Vec2, vec2};
use strum::VariantArray;

use crate::gui::actions::Slots;
use crate::gui::command::Orders;
use crate::gui::commands::tools::LAYERS;
use crate::gui::sprites::Sprites;
use crate::gui::{Session, widgets};
use crate::tools::{Layer, Settings};

const TABS_IN_A_ROW: usize = 3;

pub struct Choices<'a> {
    pub session: &'a mut Session,
    pub settings: &'a mut Settings,
    pub heat_map: &'a mut bool,
    pub sprites: &'a Sprites,
    pub slots: &'a Slots,
    pub orders: &'a mut Orders,
}

pub fn show(ui: &mut Ui, mut choices: Choices) {
    layer_tabs(ui, choices.settings.layer, choices.orders);
    ui.separator();
    ScrollArea::vertical().id_salt(choices.settings.layer as u8).auto_shrink(false).show(
        ui,
        |ui| {
            options::show(ui, &mut choices);
            ui.separator();
            kinds::show(ui, &mut choices);
        },
    );
}

fn layer_tabs(ui: &mut Ui, chosen: Layer, orders: &mut Orders) {
    let width = (ui.available_width() / TABS_IN_A_ROW as f32).floor();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.spacing_mut().button_padding.x = 3.0;
        ui.spacing_mut().icon_spacing = 3.0;
        for (&layer, command) in Layer::VARIANTS.iter().zip(LAYERS) {
            let icon = widgets::sized_icon(ui, command.icon.unwrap_or_default(), 15.0);
            let button = Button::selectable(
                layer == chosen,
                (icon, eframe::egui::RichText::new(command.label).size(11.5)),
            );
            command.button(ui, button.gap(3.0).min_size(vec2(width, 27.0)), true, orders);
        }
    });
}
