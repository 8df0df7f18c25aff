//! The options of the tool in hand.

use eframe::egui::{Button, Slider, SliderClamping, Ui};
use strum::VariantArray;

use super::Choices;
use crate::edit::{Parts, Stamp};
use crate::grid::{Form, MAX_SIDE};
use crate::gui::commands::edit::{KEEP_STAMP, SELECTING, TURNS};
use crate::gui::widgets;
use crate::tools::{Combine, PaletteTab, Settings, Tool};
use crate::world::PlaneId;
use crate::world::{Catalog, LayerId, List, Map, Sort};

/// The tab's options for painting. They are there whatever the tool, so that choosing one moves nothing.
pub fn show(ui: &mut Ui, catalog: &Catalog, settings: &mut Settings) {
    let mut unused = settings.clone();
    unused.choose_tool(Tool::Brush);
    let is_used = settings.tool().paints()
        || settings.tool() == Tool::Eraser && settings.offers(Tool::Rectangle);
    let settings = if is_used { settings } else { &mut unused };
    if settings.tab == PaletteTab::Height {
        ui.add_enabled_ui(is_used && settings.uses_brush_size(), |ui| brush(ui, settings));
    } else if settings.tab.has_kinds() || settings.tab == PaletteTab::Tiles {
        ui.add_enabled_ui(is_used, |ui| painting(ui, catalog, settings));
    }
}

/// Whether the tool in hand has options that [`show`] lacks.
pub fn has_its_own(settings: &Settings) -> bool {
    match settings.tool() {
        Tool::Stamp => !settings.stamp.as_ref().is_some_and(Stamp::is_from_a_palette),
        Tool::Move => settings.tab != PaletteTab::Objects,
        Tool::Eraser => settings.uses_brush_size() && !settings.offers(Tool::Rectangle),
        tool => !tool.paints(),
    }
}

pub fn show_its_own(ui: &mut Ui, choices: &mut Choices) {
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
        Tool::Move if choices.session.map().entities.count(Sort::Objects) > 0 => {
            super::objects::snapping(ui, choices.settings);
            carrying(ui, choices);
        }
        Tool::Move | Tool::Stamp => carrying(ui, choices),
        Tool::Ruler if !choices.session.map().is_of_rooms() => {
            ruler(ui, choices.session.catalog(), choices.settings)
        }
        Tool::Ruler | Tool::Centre => drop(ui.weak(choices.settings.hint())),
        _ => {
            brush(ui, choices.settings);
            only_over(ui, choices.session.catalog(), choices.settings);
        }
    }
}

fn ruler(ui: &mut Ui, catalog: &Catalog, settings: &mut Settings) {
    widgets::form("ruler").show(ui, |ui| {
        let movements = widgets::or_none("Plain steps", catalog.list(List::Movements).names());
        widgets::row(ui, "Moves by", |ui| {
            widgets::drop_down(
                ui,
                "Movement of the ruler",
                130.0,
                &mut settings.movement,
                &movements,
            )
        });
        widgets::row(ui, "Range", |ui| {
            widgets::number(ui, "Range of the ruler", &mut settings.range, 1..=1000, "")
        });
    });
    ui.weak("Drag for the cheapest way. Click a cell or a unit to see how far it gets.");
}

fn painting(ui: &mut Ui, catalog: &Catalog, settings: &mut Settings) {
    if settings.offers(Tool::Rectangle) {
        ui.add_enabled_ui(settings.uses_brush_size(), |ui| brush(ui, settings));
    }
    if settings.tab.can_scatter() {
        ui.horizontal(|ui| {
            if settings.tool() == Tool::Eraser {
                ui.disable();
            }
            ui.checkbox(&mut settings.scatter.on, "Scatter")
                .on_hover_text("Paint only some cells (D). Shift+click kinds to mix them.");
            if settings.scatter.on {
                ui.spacing_mut().slider_width = 92.0;
                widgets::percent(ui, "Density", &mut settings.scatter.density);
            }
        });
    }
    if settings.tab != PaletteTab::Tiles && settings.offers(Tool::Line) {
        only_over(ui, catalog, settings);
    }
}

fn only_over(ui: &mut Ui, catalog: &Catalog, settings: &mut Settings) {
    ui.horizontal(|ui| {
        ui.weak("Only over");
        let terrains = widgets::or_none("Any terrain", catalog.list(List::Terrains).names());
        widgets::drop_down(ui, "Only over", 150.0, &mut settings.only_on, &terrains);
    });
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

/// A tick for each layer, from the top. The raw materials share one while they are in their group.
fn layers_taken(ui: &mut Ui, map: &Map, catalog: &Catalog, parts: &mut Parts) {
    let holds_cells =
        |id| matches!(id, LayerId::Plane(_) | LayerId::Entities(_) | LayerId::Objects(_));
    let (mut ticks, mut materials) = (Vec::new(), Vec::new());
    for (layer, group) in
        map.layers.iter().zip(map.layers.groups()).filter(|(layer, _)| holds_cells(layer.id))
    {
        match group {
            Some(LayerId::Materials) => materials.push(layer.id),
            _ => ticks.push((layer.title(catalog), vec![layer.id])),
        }
    }
    if !materials.is_empty() {
        ticks.insert(ticks.len().min(1), (map.layer_name(LayerId::Materials, catalog), materials));
    }
    ticks.reverse();
    let width = ui.available_width() / 2.0 - 6.0;
    eframe::egui::Grid::new("parts")
        .spacing([4.0, 0.0])
        .min_row_height(20.0)
        .min_col_width(width)
        .max_col_width(width)
        .show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
            for (index, (name, layers)) in ticks.into_iter().enumerate() {
                let mut is_taken = layers.iter().any(|&layer| parts.carries(map, layer));
                if ui
                    .checkbox(&mut is_taken, name)
                    .accessible_name(format!("Take {}", name.to_lowercase()))
                    .changed()
                {
                    for layer in layers {
                        parts.choose(map.key, layer, is_taken);
                    }
                }
                if index % 2 == 1 {
                    ui.end_row();
                }
            }
        });
}

fn carrying(ui: &mut Ui, Choices { session, settings, has_objects, orders, .. }: &mut Choices) {
    widgets::caption(ui, "Move, paste and delete take");
    let in_hand = settings.stamp.clone().filter(|_| settings.tool() == Tool::Stamp);
    let map = in_hand.as_ref().map_or(session.map(), Stamp::source).clone();
    layers_taken(ui, &map, session.catalog(), &mut settings.parts);
    if in_hand.is_some() && map.layers.has(LayerId::Plane(PlaneId::Height)) {
        ui.horizontal(|ui| {
            ui.weak("Heights")
                .on_hover_text("Relative puts its lowest cell on the ground under the pointer");
            widgets::segments(
                ui,
                &mut settings.heights.pastes_relative,
                [(true, "Relative"), (false, "Absolute")],
            );
        });
    }
    let has_something =
        settings.tool() == Tool::Stamp || *has_objects || !session.selection().is_empty();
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
    KEEP_STAMP.button(
        ui,
        widgets::labelled_button(ui, "stamp", KEEP_STAMP.label),
        has_something,
        orders,
    );
}
