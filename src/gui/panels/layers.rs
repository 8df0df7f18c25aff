//! Hiding, locking and fading each layer, and the underlay.

use eframe::egui::{Button, Ui, vec2};

use super::Desk;
use crate::gui::commands::map::{NO_UNDERLAY, TILES, UNDERLAY};
use crate::gui::widgets;
use crate::tools::Layer;
use crate::world::{LayerId, TileLayer};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (catalog, has_underlay) =
        (desk.session.catalog().clone(), desk.session.map().underlay.is_some());
    ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
    // Tiles lie over the ground, and under what stands on it.
    let is_on_top = desk.session.map().has_only_tiles(&catalog);
    let mut tree = desk.session.map().tiling.is_some();
    for layer in Vec::from_iter(LayerId::all(&catalog)).into_iter().rev() {
        if (is_on_top || matches!(layer, LayerId::Plane(_))) && std::mem::take(&mut tree) {
            if !is_on_top {
                ui.separator();
            }
            super::layer_tree::show(ui, desk);
            ui.separator();
        }
        if desk.session.map().has_layer(layer) && (layer != LayerId::Underlay || has_underlay) {
            ui.horizontal(|ui| show_row(ui, desk, layer, layer.name(&catalog), None));
        }
    }
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        if desk.session.map().tiling.is_none() && !desk.session.map().is_of_rooms() {
            TILES[0].button(ui, Button::new(TILES[0].label), true, desk.orders);
        }
        UNDERLAY.button(ui, Button::new(UNDERLAY.label), true, desk.orders);
        if has_underlay {
            NO_UNDERLAY.button(ui, Button::new("Remove it"), true, desk.orders);
        }
    });
}

/// `in_a_tree` has its layer and whether that is the chosen one. Returns whether its name was clicked.
pub fn show_row(
    ui: &mut Ui,
    Desk { session, toolbox, .. }: &mut Desk,
    layer: LayerId,
    name: &str,
    in_a_tree: Option<(&TileLayer, bool)>,
) -> bool {
    let before = in_a_tree.map_or_else(|| session.map().layer(layer), |(own, _)| own.state());
    let mut state = before;
    ui.spacing_mut().button_padding.x = 4.0;
    let (eye, verb) = if state.hidden { ("eye-off", "Show") } else { ("eye", "Hide") };
    state.hidden ^=
        widgets::icon_button(ui, eye, &format!("{verb} {name}"), state.hidden).clicked();
    let (lock, verb) = if state.locked { ("lock", "Unlock") } else { ("unlock", "Lock") };
    ui.add_enabled_ui(layer != LayerId::Underlay, |ui| {
        state.locked ^=
            widgets::icon_button(ui, lock, &format!("{verb} {name}"), state.locked).clicked();
    });
    let settings = &mut toolbox.settings;
    let row = ui.allocate_ui(vec2(ui.available_width() - 54.0, 22.0), |ui| match in_a_tree {
        Some((own, is_chosen)) => widgets::indented_row(
            ui,
            (10.0 * own.depth as f32).min(26.0),
            name,
            ["", "objects", "image", "group"][own.sort as usize],
            is_chosen,
        ),
        None => widgets::list_row(ui, name, "", settings.layer_id() == layer),
    });
    if let Some((tab, kind)) = Layer::of(layer).filter(|_| row.inner.clicked()) {
        settings.choose(tab, kind.unwrap_or(settings.kind_in(tab)));
    }
    widgets::number(ui, &format!("Opacity of {name}"), &mut state.opacity, 0..=100, "%")
        .on_hover_text("Opacity");
    if state != before {
        session.adjust(format!("Change the {name} layer"), |draft| {
            draft.map_mut().set_layer(layer, state)
        });
    }
    row.inner.clicked()
}
