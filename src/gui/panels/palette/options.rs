//! The options of the tool in hand.

use eframe::egui::{Button, Slider, SliderClamping, Ui, vec2};
use strum::VariantArray;

use super::Choices;
use crate::edit::Parts;
use crate::grid::{Form, MAX_SIDE};
use crate::gui::commands::edit::{RECALL_STAMPS, SELECTING, STORE_STAMPS, TURNS};
use crate::gui::widgets;
use crate::tools::{Combine, Layer, Settings, Tool};
use crate::world::{Catalog, List};

pub fn show(ui: &mut Ui, choices: &mut Choices) {
    match choices.settings.tool() {
        tool if tool.selects() => {
            ui.spacing_mut().button_padding.x = 4.0;
            widgets::segments(
                ui,
                &mut choices.settings.combine,
                Combine::VARIANTS.iter().map(|&way| (way, way.to_string())),
            );
            ui.horizontal(|ui| {
                ui.weak("Select");
                for (command, label) in SELECTING.into_iter().zip(["All", "Nothing", "The rest"]) {
                    command.button(ui, Button::new(label), true, choices.orders);
                }
            });
            carrying(ui, choices);
        }
        Tool::Move | Tool::Stamp => carrying(ui, choices),
        Tool::Ruler | Tool::Centre => drop(ui.weak(choices.settings.hint())),
        _ if !choices.settings.layer.has_kinds() => {}
        _ => painting(ui, choices.session.catalog(), choices.settings),
    }
}

pub fn painting(ui: &mut Ui, catalog: &Catalog, settings: &mut Settings) {
    if settings.uses_brush_size() || settings.offers(Tool::Rectangle) {
        ui.add_enabled_ui(settings.uses_brush_size(), |ui| brush(ui, settings));
    }
    if settings.layer.can_scatter() && settings.tool() != Tool::Eraser {
        ui.horizontal(|ui| {
            ui.checkbox(&mut settings.scatter.on, "Scatter")
                .on_hover_text("Paint only some cells (D). Shift+click kinds to mix them.");
            if settings.scatter.on {
                ui.spacing_mut().slider_width = 92.0;
                widgets::percent(ui, "Density", &mut settings.scatter.density);
            }
        });
    }
    if settings.layer != Layer::Tiles && (settings.uses_brush_size() || settings.offers(Tool::Line))
    {
        ui.horizontal(|ui| {
            ui.weak("Only over");
            let terrains = widgets::or_none("Any terrain", catalog.list(List::Terrains).names());
            widgets::drop_down(ui, "Only over", 150.0, &mut settings.only_on, &terrains);
        });
    }
}

fn brush(ui: &mut Ui, settings: &mut Settings) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (tip, icon, label) in
            [(Form::Round, "round", "Round brush"), (Form::Square, "square", "Square brush")]
        {
            if widgets::icon_button(ui, icon, label, settings.tip == tip).clicked() {
                settings.tip = tip;
            }
        }
        ui.add_space(3.0);
        ui.spacing_mut().slider_width = 104.0;
        let slider =
            Slider::new(&mut settings.brush_size, 1..=128).logarithmic(true).show_value(false);
        ui.add(slider.clamping(SliderClamping::Never))
            .accessible_name("Brush size slider")
            .on_hover_text("Brush size: [ and ]");
        ui.add_space(3.0);
        widgets::number(ui, "Brush size", &mut settings.brush_size, 1..=MAX_SIDE, "");
        settings.brush_size = settings.brush_size.clamp(1, MAX_SIDE);
    });
}

fn carrying(ui: &mut Ui, Choices { session, settings, slots, orders, .. }: &mut Choices) {
    widgets::caption(ui, "Move, paste and delete take");
    let Parts {
        terrain,
        materials,
        routes,
        fields,
        structures,
        units,
        things,
        barriers,
        links,
        rooms,
        tiles,
        objects,
    } = &mut settings.parts;
    // In the order of the layers.
    let parts = [
        terrain, materials, routes, structures, units, fields, rooms, things, barriers, links,
        tiles,
    ]
    .into_iter()
    .zip(Layer::VARIANTS);
    let parts = parts
        .filter(|(_, layer)| Layer::all_of(session.map()).any(|own| own == **layer))
        .map(|(taken, layer)| (taken, layer.to_string()))
        .chain(session.map().tiling.is_some().then(|| (objects, "Objects".into())));
    eframe::egui::Grid::new("parts").spacing([12.0, 0.0]).min_row_height(20.0).show(ui, |ui| {
        for (index, (taken, name)) in parts.enumerate() {
            ui.checkbox(taken, &name).accessible_name(format!("Take {}", name.to_lowercase()));
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
    let has_something = settings.tool() == Tool::Stamp || !session.selection().is_empty();
    ui.horizontal(|ui| {
        ui.weak(if settings.tool() == Tool::Stamp { "Turn the stamp" } else { "Turn it" });
        ui.spacing_mut().item_spacing.x = 2.0;
        for command in TURNS {
            command.button(
                ui,
                Button::new(widgets::icon(ui, command.icon.unwrap_or_default())),
                has_something,
                orders,
            );
        }
    });
    widgets::caption(ui, "Stored stamps");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (index, slot) in slots.iter().enumerate() {
            let command = if slot.is_some() { RECALL_STAMPS[index] } else { STORE_STAMPS[index] };
            let button = Button::new((index + 1).to_string())
                .selected(slot.is_some())
                .min_size(vec2(23.0, 22.0));
            command.button(ui, button, slot.is_some() || has_something, orders);
        }
    });
}
