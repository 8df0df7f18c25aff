//! The inspector's fields for an object.

use eframe::egui::{Button, Checkbox, Ui};

use super::{FIELD_WIDTH, properties};
use crate::document::Session;
use crate::gui::panels::PanelContext;
use crate::gui::widgets::{self, length, row};
use crate::world::{Entity, EntityId, Instance, LayerId, ObjectData, Shape};

/// Buttons that turn the inspector to each of a cell's objects, hidden ones too.
pub fn choice(ui: &mut Ui, panel: &mut PanelContext, stack: &[EntityId]) {
    for entity in stack.iter().filter_map(|&id| panel.session.map().entities.get(id)) {
        if ui.add(Button::new(entity.describe(panel.session.catalog())).truncate()).clicked() {
            panel.toolbox.marks.object = Some(entity.id);
        }
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, entity: &Entity) {
    let Some(tiling) = session.map().tiling.clone() else { return };
    let Some(instance @ Instance { object, .. }) = tiling.instance(entity) else { return };
    let (id, layer) = (entity.id, LayerId::of(entity));
    ui.strong(match instance.shape() {
        Shape::Tile(gid) => format!("Tile: {}", tiling.describe(*gid)),
        other => <&str>::from(other).into(),
    });
    let layer_name = session.map().layer_name(layer, session.catalog());
    ui.weak(format!(
        "Object {} in {layer_name}, at cell {}",
        object.data.number, entity.position.cell
    ));
    if !session.map().layer(layer).is_editable() {
        ui.disable();
    }
    let before = tiling.coordinates(tiling.made_for, entity.position.cell, object);
    let (mut at, mut data) = (before, object.data.clone());
    widgets::form("object").show(ui, |ui| {
        let typed = row(ui, "Name", |ui| {
            widgets::free_text(ui, "Name of the object", Some(instance.name()), FIELD_WIDTH)
        });
        if let Some(name) = typed {
            session.try_adjust("Rename an object", |draft| {
                draft.change_entities(&[id], |entity| entity.name.clone_from(&name))
            });
        }
        let class = row(ui, "Class", |ui| {
            widgets::free_text(ui, "Class of the object", Some(instance.class()), FIELD_WIDTH)
        });
        data.class = class.or(data.class.take());
        row(ui, "Position", |ui| {
            for (along, axis) in at.iter_mut().zip(["x", "y"]) {
                length(ui, &format!("The object's {axis}"), along);
            }
        });
        transform_rows(ui, instance, &mut data);
        if let Some(template) = &object.data.template {
            row(ui, "Template", |ui| {
                ui.label(template.file_name()).on_hover_text(template.to_string())
            });
        }
        let shown =
            instance.properties().map(|(name, value, _)| (name.into(), Some(value.clone())));
        if let Some(change) = properties::rows(ui, "object", &shown.collect()) {
            session.try_adjust(change.label(), |draft| match change.value {
                Some(_) => {
                    draft.change_entities(&[id], |entity| change.apply(&mut entity.properties))
                }
                None => draft.remove_object_property(id, &change.name),
            });
        }
    });
    if at != before || data != object.data {
        session.adjust("Change an object", |draft| {
            draft.change_object(id, |object, place| (object.data, *place) = (data, at))
        });
    }
}

fn transform_rows(ui: &mut Ui, instance: Instance, data: &mut ObjectData) {
    if !matches!(instance.shape(), Shape::Point | Shape::Polygon(_) | Shape::Polyline(_)) {
        let mut size = instance.size();
        row(ui, "Size", |ui| {
            for (side, name) in size.iter_mut().zip(["width", "height"]) {
                length(ui, &format!("The object's {name}"), side);
            }
        });
        // Tiled takes a template's size unless both sides are given.
        if size != instance.size() {
            data.size = Some(size);
        }
    }
    let mut rotation = instance.rotation();
    if row(ui, "Rotation", |ui| length(ui, "The object's rotation", &mut rotation)) {
        data.rotation = Some(rotation);
    }
    let mut is_visible = instance.is_visible();
    let field = Checkbox::without_text(&mut is_visible);
    if row(ui, "Visible", |ui| ui.add(field).accessible_name("The object is visible").changed()) {
        data.visible = Some(is_visible);
    }
}
