//! The active layer's name, offset, tint and properties.

use eframe::egui::{Checkbox, Ui};
use strum::VariantArray;

use crate::document::Session;
use crate::gui::panels::inspector::properties;
use crate::gui::widgets::{self, row};
use crate::world::{BlendMode, Layer, LayerId};

const FIELD_WIDTH: f32 = 176.0;

pub fn show(ui: &mut Ui, session: &mut Session, before: &Layer) {
    let (id, title) = (before.id, before.title(session.catalog()).to_owned());
    let mut layer = before.clone();
    widgets::form("layer").show(ui, |ui| {
        if let Some(name) = row(ui, "Name", |ui| {
            widgets::free_text(ui, "Name of the layer", Some(&title), FIELD_WIDTH)
        }) {
            layer.name = name;
        }
        // What a room map draws is a diagram, and an underlay is no part of the picture.
        if !session.map().is_of_rooms() && id != LayerId::Underlay {
            looks(ui, &mut layer);
        }
        let shown =
            layer.properties.iter().map(|(name, value)| (name.clone(), Some(value.clone())));
        if let Some(change) = properties::rows(ui, "layer", &shown.collect()) {
            change.apply(&mut layer.properties);
        }
    });
    if layer != *before {
        let label = if layer.name == before.name {
            format!("Change the {title} layer")
        } else {
            "Rename a layer".into()
        };
        session.adjust(label, |draft| draft.change_layer(id, |own| *own = layer));
    }
}

fn looks(ui: &mut Ui, layer: &mut Layer) {
    row(ui, "Offset", |ui| {
        for (length, axis) in layer.offset.iter_mut().zip(["x", "y"]) {
            widgets::length(ui, &format!("The layer's {axis} offset"), length);
        }
        ui.weak("pixels");
    });
    row(ui, "Tint", |ui| {
        let mut tint = layer.tint.rgb();
        widgets::colour(ui, "Tint of the layer", &mut tint);
        layer.tint.0[..3].copy_from_slice(&tint.0);
    });
    if layer.id.code().is_some() && !layer.id.is_group() {
        let modes = Vec::from_iter(
            BlendMode::VARIANTS.iter().map(|&mode| (mode, mode.to_string().replace('-', " "))),
        );
        row(ui, "Blend", |ui| {
            widgets::drop_down(ui, "Blend mode", FIELD_WIDTH, &mut layer.blend, &modes)
        });
    }
    if layer.id.can_be_upright() {
        row(ui, "Upright", |ui| {
            ui.add(Checkbox::new(&mut layer.upright, "Units go behind it"))
                .accessible_name("The layer is upright")
                .on_hover_text("Its tiles are sorted in depth with structures, units and things")
        });
    }
}
