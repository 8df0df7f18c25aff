//! A map's tile, object and image layers in their groups: choosing, adding, ordering, naming and deleting.

use eframe::egui::{Button, Id, Ui};

use super::Desk;
use super::layers::show_row;
use crate::gui::commands::map::TILES;
use crate::gui::widgets;
use crate::tools::{Layer, Tool};
use crate::world::{Code, LayerId, LayerSort, PlaneId, TileLayer, Tiling};

/// From the top, with each group before what is in it.
fn from_the_top(tiling: &Tiling) -> Vec<&TileLayer> {
    let mut groups = Vec::new();
    let mut keyed = Vec::from_iter(tiling.layers.iter().enumerate().map(|(index, layer)| {
        groups.truncate(layer.depth);
        groups.push(std::cmp::Reverse(index));
        (groups.clone(), layer)
    }));
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    keyed.into_iter().map(|(_, layer)| layer).collect()
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let Some(tiling) = desk.session.map().tiling.clone() else { return };
    // A layer of another sort stays chosen until painting goes on.
    let (key, painted) = (
        Id::unique(("chosen layer", desk.session.map().key)),
        desk.toolbox.settings.kind_in(Layer::Tiles),
    );
    let is_painting = desk.toolbox.settings.tool().paints();
    let other = ui
        .data(|data| data.get_temp::<(Code, Code)>(key))
        .filter(|&(_, then)| then == painted && !is_painting);
    let chosen = other.and_then(|(id, _)| tiling.layer(id)).or(tiling.layer(painted));

    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        TILES[0].button(ui, Button::new(widgets::sized_icon(ui, "plus", 15.0)), true, desk.orders);
        chosen.into_iter().for_each(|layer| controls(ui, desk, layer));
    });
    ui.add_space(4.0);
    for layer in from_the_top(&tiling) {
        let id = if layer.sort == LayerSort::Tiles {
            LayerId::Plane(PlaneId::Tiles(layer.id))
        } else {
            LayerId::Tiled(layer.id)
        };
        if ui
            .horizontal(|ui| {
                show_row(
                    ui,
                    desk,
                    id,
                    layer.name(),
                    Some((layer, chosen.is_some_and(|chosen| chosen.id == layer.id))),
                )
            })
            .inner
        {
            ui.data_mut(|data| data.insert_temp(key, (layer.id, painted)));
            match layer.sort {
                LayerSort::Tiles if desk.toolbox.settings.tool() == Tool::Move => {
                    desk.toolbox.settings.resume_painting()
                }
                LayerSort::Tiles => {}
                _ => desk.toolbox.settings.choose_tool(Tool::Move),
            }
        }
    }
}

fn controls(ui: &mut Ui, Desk { session, .. }: &mut Desk, layer: &TileLayer) {
    let (id, name) = (layer.id, layer.name());
    for (icon, label, upward) in
        [("up", "Raise the layer", true), ("down", "Lower the layer", false)]
    {
        if widgets::icon_button(ui, icon, label, false).clicked() {
            session.change(label, |draft| draft.map_mut().tiling_mut().restack(id, upward));
        }
    }
    if widgets::icon_button(ui, "trash", "Delete the layer", false).clicked() {
        session.change(format!("Delete the layer {name}"), |draft| draft.delete_layer(id));
    }
    if let Some(typed) =
        widgets::free_text(ui, "Name of the layer", Some(name), ui.available_width() - 12.0)
    {
        session.adjust("Rename a layer", |draft| {
            draft
                .map_mut()
                .tiling_mut()
                .layer_mut(id)
                .into_iter()
                .for_each(|layer| layer.element.set("name", &typed))
        });
    }
}
