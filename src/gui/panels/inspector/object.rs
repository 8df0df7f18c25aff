//! The inspector's fields for the chosen objects.

use eframe::egui::{Button, Checkbox, Label, TextEdit, Ui};

use super::FIELD_WIDTH;
use crate::analysis::ObjectGroup;
use crate::document::Session;
use crate::edit::Draft;
use crate::gui::command::Orders;
use crate::gui::commands::objects::MAKE_TEMPLATE;
use crate::gui::panels::PanelContext;
use crate::gui::properties::PropertyForm;
use crate::gui::widgets::{self, length, row};
use crate::world::{EntityId, HorizontalAlignment, Instance, LayerId, ObjectData, Shape, Text};

/// Buttons that turn the inspector to each of a cell's objects, hidden ones too.
pub fn choice(ui: &mut Ui, panel: &mut PanelContext, stack: &[EntityId]) {
    for entity in stack.iter().filter_map(|&id| panel.session.map().entities.get(id)) {
        if ui.add(Button::new(entity.describe(panel.session.catalog())).truncate()).clicked() {
            panel.toolbox.marks.objects = vec![entity.id];
        }
    }
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, group: &ObjectGroup) {
    let ((catalog, map), ids) = (panel.session.snapshot(), &group.ids[..]);
    let lone = match *ids {
        [id] => map.entities.get(id).and_then(|entity| map.tiling.as_ref()?.instance(entity)),
        _ => None,
    };
    match lone.zip(map.tiling.as_ref()) {
        Some((instance, tiling)) => {
            let title = instance.gid().map_or(<&str>::from(instance.shape()).into(), |gid| {
                format!("Tile: {}", tiling.describe(gid))
            });
            widgets::ends(
                ui,
                |ui| ui.strong(title),
                |ui| {
                    ui.weak(format!(
                        "Object {}, cell {}",
                        instance.object.data.number, instance.entity.position.cell
                    ))
                },
            );
        }
        None => _ = ui.strong(widgets::counted(group.ids.len() as u64, "object")),
    }
    if !group.is_editable {
        ui.disable();
    }
    widgets::form("object").show(ui, |ui| {
        if let Some(name) = row(ui, "Name", |ui| {
            widgets::free_text(ui, "Name of the object", group.name.as_deref(), FIELD_WIDTH)
        }) {
            panel.session.try_adjust("Rename an object", |draft| {
                draft.change_entities(ids, |entity| entity.name.clone_from(&name))
            });
        }
        let references = Some((&map, &mut panel.toolbox.marks.referring));
        let mut form = PropertyForm {
            noun: "object",
            types: &catalog.types,
            references,
            orders: panel.orders,
        };
        let class = form.class_row(ui, group.class.as_deref());
        let property = form.rows(ui, &group.properties);
        if let Some(class) = class {
            let class = Some(class).filter(|class| !class.is_empty());
            panel.session.try_adjust("Set an object's class", |draft| {
                draft.change_entities(ids, |entity| {
                    if let Some(object) = entity.object_mut() {
                        object.data.class.clone_from(&class);
                    }
                })
            });
        }
        if let Some(property) = property {
            panel.session.try_adjust(property.label(), |draft| match (&property.value, ids) {
                (None, &[id]) => draft.remove_object_property(id, &property.name),
                _ => draft.change_entities(ids, |entity| property.apply(&mut entity.properties)),
            });
        }
        if let Some(instance) = lone {
            own_rows(ui, panel.session, instance);
        }
        let layers = Vec::from_iter(map.layers.iter().rev().filter_map(|layer| {
            if let LayerId::Objects(code) = layer.id { Some((code, &layer.name)) } else { None }
        }));
        if let Some(layer) = row(ui, "Layer", |ui| {
            widgets::mixed_drop_down(ui, "Layer of the object", FIELD_WIDTH, group.layer, &layers)
        }) {
            panel.orders.later(move |app| {
                app.change_objects("Move to another layer", move |draft, ids| {
                    draft.move_objects_to_layer(ids, layer)
                });
            });
        }
        template_rows(ui, panel.session, panel.orders, group);
    });
}

/// What only one object at a time can be given.
fn own_rows(ui: &mut Ui, session: &mut Session, instance: Instance) {
    let Some(before) = session.map().coordinates_of(instance.entity) else { return };
    let (mut at, mut data) = (before, instance.object.data.clone());
    if let Shape::Text(text) = instance.shape() {
        let mut new = text.clone();
        text_rows(ui, &mut new);
        if new != *text {
            data.shape = Some(Shape::Text(new));
        }
    }
    row(ui, "Position", |ui| {
        for (along, axis) in at.iter_mut().zip(["x", "y"]) {
            length(ui, &format!("The object's {axis}"), along);
        }
    });
    transform_rows(ui, instance, &mut data);
    if at != before || data != instance.object.data {
        session.try_adjust("Change an object", |draft| {
            draft.change_object(instance.entity.id, |object, place| {
                (object.data, *place) = (data, at)
            })
        });
    }
}

fn text_rows(ui: &mut Ui, text: &mut Text) {
    widgets::tall_row(ui, "Text", |ui| {
        ui.add(TextEdit::multiline(&mut text.words).desired_rows(2).desired_width(FIELD_WIDTH))
            .accessible_name("Words of the text");
    });
    row(ui, "Letters", |ui| {
        widgets::number(ui, "Size of the text", &mut text.size, 1.0..=1000.0, " px");
        ui.color_edit_button_srgba_unmultiplied(&mut text.colour.0)
            .accessible_name("Colour of the text");
        ui.toggle_value(&mut text.bold, "B").accessible_name("Bold");
        ui.toggle_value(&mut text.italic, "I").accessible_name("Italic");
    });
    row(ui, "Lines", |ui| {
        widgets::segments(
            ui,
            &mut text.across,
            [
                (HorizontalAlignment::Left, "Left"),
                (HorizontalAlignment::Center, "Centre"),
                (HorizontalAlignment::Right, "Right"),
            ],
        );
    });
    row(ui, "", |ui| ui.checkbox(&mut text.wraps, "Break at its edge"));
}

fn template_rows(ui: &mut Ui, session: &mut Session, orders: &mut Orders, group: &ObjectGroup) {
    if group.template == Some(None) {
        if group.ids.len() == 1 {
            row(ui, "", |ui| {
                MAKE_TEMPLATE.button(ui, Button::new(MAKE_TEMPLATE.label), true, orders)
            });
        }
        return;
    }
    let (file, is_gone) =
        (group.template.as_ref().and_then(Option::as_ref), group.lacks_a_template);
    row(ui, "Template", |ui| {
        let name = file.map_or(widgets::MIXED.into(), |file| file.file_name());
        ui.add(Label::new(if is_gone { format!("{name} is missing") } else { name }).truncate());
    });
    if is_gone {
        return;
    }
    row(ui, "", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if ui
            .button("Reset")
            .accessible_name("Reset to the template")
            .on_hover_text("Drop all that it overrides")
            .clicked()
        {
            orders.later(|app| app.change_objects("Reset to the template", Draft::reset_objects));
        }
        if ui.button("Detach").on_hover_text("Keep it as it is, with no template").clicked() {
            orders
                .later(|app| app.change_objects("Detach from the template", Draft::detach_objects));
        }
        if let (Some(file), &[id]) = (file, &group.ids[..])
            && ui
                .button("Update")
                .accessible_name("Update the template")
                .on_hover_text("Make the template, and all that follow it, like this object")
                .clicked()
        {
            session.try_change("Update the template", |draft| draft.make_template(id, file));
        }
    });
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
