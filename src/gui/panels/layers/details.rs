//! The active layer's name, offset, tint and properties.

use eframe::egui::{Button, Checkbox, Ui};
use strum::VariantArray;

use crate::gui::files::Purpose;
use crate::gui::panels::PanelContext;
use crate::gui::properties::PropertyForm;
use crate::gui::widgets::{self, row};
use crate::world::{BlendMode, Layer, LayerId};

const FIELD_WIDTH: f32 = 176.0;

pub fn show(
    ui: &mut Ui,
    PanelContext { session, toolbox, orders, .. }: &mut PanelContext,
    before: &Layer,
) {
    let (catalog, map) = session.snapshot();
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
        if let Some(image) = &layer.image {
            let name = image.file().map_or("embedded".into(), |file| file.file_name());
            let button =
                |ui: &mut Ui| ui.add_sized([FIELD_WIDTH, 22.0], Button::new(name).truncate());
            if row(ui, "Picture", button)
                .accessible_name("Choose another picture for the layer")
                .clicked()
            {
                orders.later(move |app| app.ask_for_file(Purpose::ImageLayer(Some(id))));
            }
            row(ui, "Repeats", |ui| {
                (
                    ui.checkbox(&mut layer.repeats[0], "Across"),
                    ui.checkbox(&mut layer.repeats[1], "Down"),
                )
            });
        }
        let references = Some((&map, &mut toolbox.marks.referring));
        PropertyForm { noun: "layer", types: &catalog.types, references, orders }.edit(
            ui,
            &mut layer.class,
            &mut layer.properties,
        );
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
    if matches!(layer.id, LayerId::Objects(_)) {
        row(ui, "Order", |ui| {
            widgets::segments(ui, &mut layer.keeps_order, [(false, "Top down"), (true, "Your own")])
        });
    }
    if layer.id.can_block() {
        row(ui, "Collision", |ui| {
            ui.add(Checkbox::new(&mut layer.is_collision, "Blocks walking"))
                .accessible_name("The layer is a collision layer")
                .on_hover_text("Wherever it holds anything, even while it is hidden")
        });
    }
    if layer.id.can_be_upright() {
        row(ui, "Upright", |ui| {
            ui.add(Checkbox::new(&mut layer.upright, "Sorted in depth"))
                .accessible_name("The layer is upright")
                .on_hover_text("What it holds is in front of or behind the other upright layers, structures, units and things, by where it stands")
        });
    }
}
