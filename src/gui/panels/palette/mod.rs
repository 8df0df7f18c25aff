//! What to paint: the layers, the tool's options, and the kinds of the active layer.

mod kinds;
mod options;

use eframe::egui::{Button, Rect, RichText, ScrollArea, Sense, TextWrapMode, Ui, UiBuilder, vec2};
use strum::VariantArray;

use crate::gui::actions::Slots;
use crate::gui::command::Orders;
use crate::gui::commands::tools::LAYERS;
use crate::gui::sprites::Sprites;
use crate::gui::{Session, widgets};
use crate::tools::{Layer, Settings};

/// Each column is as wide as its longer label needs.
const TAB_EDGES: [f32; 4] = [0.0, 84.0, 162.0, 227.0];
const TAB_HEIGHT: f32 = 27.0;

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
    let (all, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * TAB_HEIGHT), Sense::hover());

    for (&layer, command) in Layer::VARIANTS.iter().zip(LAYERS) {
        let (row, column) = (layer as usize / 3, layer as usize % 3);
        let (place, size) = (
            vec2(TAB_EDGES[column], row as f32 * TAB_HEIGHT),
            vec2(TAB_EDGES[column + 1] - TAB_EDGES[column], TAB_HEIGHT),
        );
        let mut tab =
            ui.new_child(UiBuilder::new().max_rect(Rect::from_min_size(all.min + place, size)));
        tab.spacing_mut().button_padding.x = 5.0;
        let icon = widgets::sized_icon(ui, command.icon.unwrap_or_default(), 14.0);
        let button =
            Button::selectable(layer == chosen, (icon, RichText::new(command.label).size(11.5)));
        command.button(
            &mut tab,
            button.gap(3.0).wrap_mode(TextWrapMode::Extend).min_size(size),
            true,
            orders,
        );
    }
}
