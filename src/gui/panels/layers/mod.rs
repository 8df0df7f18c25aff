//! The Layers panel: adding, ordering and deleting a map's layers.

mod details;
mod rows;

use eframe::egui::{Button, Popup, Ui, vec2};

use super::PanelContext;
use crate::gui::commands::map::{
    ADD_IMAGE_LAYER, ADD_OBJECT_LAYER, ADD_TILE_LAYER, GROUP_LAYER, UNDERLAY,
};
use crate::gui::widgets;
use crate::world::LayerId;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
    let active = panel.toolbox.settings.active_layer();
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        let add = ui
            .add(Button::new((widgets::sized_icon(ui, "plus", 15.0), "Add")))
            .accessible_name("Add a layer");
        Popup::menu(&add).show(|ui| layers_to_add(ui, panel));
        ui.add_enabled_ui(panel.session.map().layers.has(active), |ui| controls(ui, panel, active));
    });
    ui.add_space(4.0);
    rows::show(ui, panel, active);
    if let Some(layer) = panel.session.map().layers.find(active).cloned() {
        ui.add_space(4.0);
        ui.separator();
        details::show(ui, panel, &layer);
    }
}

fn layers_to_add(ui: &mut Ui, PanelContext { session, toolbox, orders, .. }: &mut PanelContext) {
    let (catalog, map) = session.snapshot();
    for command in [&ADD_TILE_LAYER, &ADD_OBJECT_LAYER, &ADD_IMAGE_LAYER, &UNDERLAY]
        .into_iter()
        .skip(if map.is_of_rooms() { 3 } else { 0 })
    {
        command.button(ui, Button::new(command.label), true, orders);
    }
    let can_be_added = |&id: &LayerId| {
        map.allows(id) && !map.layers.has(id) && !id.is_group() && id != LayerId::Underlay
    };
    let missing = Vec::from_iter(LayerId::standard(&catalog).filter(can_be_added));
    if !missing.is_empty() {
        ui.separator();
    }
    for id in missing {
        let label = format!("Add the {} layer", id.name(&catalog));
        if ui.button(id.name(&catalog)).accessible_name(&label).clicked()
            && session.try_change(label, |draft| draft.add_layer(id, &mut toolbox.ids())).is_some()
        {
            toolbox.settings.activate(id);
        }
    }
}

fn controls(ui: &mut Ui, PanelContext { session, orders, .. }: &mut PanelContext, id: LayerId) {
    GROUP_LAYER.button(
        ui,
        Button::selectable(false, widgets::sized_icon(ui, "folder", 15.0)),
        true,
        orders,
    );
    for (icon, label, upward) in
        [("up", "Raise the layer", true), ("down", "Lower the layer", false)]
    {
        let place = session.map().layers.next_place(id, upward);
        let button = ui
            .add_enabled_ui(place.is_some(), |ui| widgets::icon_button(ui, icon, label, false))
            .inner;
        if let Some(place) = place.filter(|_| button.clicked()) {
            session.try_change(label, |draft| draft.move_layer(id, place));
        }
    }
    if widgets::icon_button(ui, "trash", "Delete the layer", false).clicked() {
        let label = format!("Delete the layer {}", session.map().layer_name(id, session.catalog()));
        session.try_change(label, |draft| draft.delete_layer(id));
    }
}
