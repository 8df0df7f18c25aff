//! The inspector's fields for what came from Tiled: an object, a cell's tiles, and custom properties.

use eframe::egui::{Button, Checkbox, DragValue, Ui};

use super::{FIELD_WIDTH, properties};
use crate::gui::Session;
use crate::gui::panels::Desk;
use crate::gui::widgets::{self, row};
use crate::world::{Element, Entity, Figure, LayerId, Property};

/// Rows of a form. Returns the name of a property that was changed, with its type and text unless it was removed.
fn property_rows<'a>(
    ui: &mut Ui,
    noun: &str,
    all: impl Iterator<Item = &'a Element>,
) -> Option<(String, Option<(&'static str, String)>)> {
    let (mut editable, mut fixed) = (std::collections::BTreeMap::new(), Vec::new());
    for property in all {
        let (name, text) = (property.get("name").unwrap_or_default(), property.value());
        let value = match property.get("type").unwrap_or_default() {
            "bool" => Some(Property::Flag(text == "true")),
            "int" | "object" => text.parse().ok().map(Property::Integer),
            "float" => text.parse().ok().map(Property::Number),
            "class" | "list" => None,
            _ => Some(Property::Text(text.into())).filter(|_| !text.contains('\n')),
        };
        match value {
            Some(value) => _ = editable.insert(name.to_owned(), Some(value)),
            None => {
                fixed.push(name);
                _ = row(ui, name, |ui| ui.add(eframe::egui::Label::new(summary(property)).wrap()))
            }
        }
    }
    let properties::Change { name, value } = properties::rows(ui, noun, &editable, &fixed)?;
    let typed = value.map(|value| match value {
        Property::Flag(flag) => ("bool", flag.to_string()),
        Property::Integer(whole) => {
            ("int", whole.clamp(i32::MIN.into(), i32::MAX.into()).to_string())
        }
        Property::Number(number) => ("float", number.to_string()),
        Property::Text(text) => ("string", text),
    });
    Some((name, typed))
}

fn summary(property: &Element) -> String {
    match property.get("type") {
        Some("list") => {
            format!("[{}]", Vec::from_iter(property.all("item").map(summary)).join(", "))
        }
        Some("class") => format!(
            "{{{}}}",
            Vec::from_iter(property.properties().map(|member| format!(
                "{}: {}",
                member.get("name").unwrap_or_default(),
                summary(member)
            )))
            .join(", ")
        ),
        _ => property.value().into(),
    }
}

/// Rows of a form, if the map has a tiling.
pub fn map_rows(ui: &mut Ui, session: &mut Session) {
    let Some(tiling) = session.map().tiling.clone() else { return };
    row(ui, "Tiles", |ui| {
        ui.label(format!("{}×{} pixels", tiling.tile_size[0], tiling.tile_size[1]))
    });
    if let Some((name, value)) = property_rows(ui, "Tiled map", tiling.head.properties()) {
        session.adjust(format!("Change “{name}”"), |draft| {
            draft.map_mut().tiling_mut().head.set_property(&name, value)
        });
    }
}

/// Buttons that turn the inspector to each of a cell's objects, hidden ones too.
pub fn object_choice(ui: &mut Ui, desk: &mut Desk, stack: &[crate::world::EntityId]) {
    for entity in stack.iter().filter_map(|&id| desk.session.map().entities.get(id)) {
        if ui.add(Button::new(entity.describe(desk.session.catalog())).truncate()).clicked() {
            desk.toolbox.marks.object = Some(entity.id);
        }
    }
}

pub fn show_object(ui: &mut Ui, session: &mut Session, entity: &Entity) {
    let (Some(tiling), Some(object)) = (session.map().tiling.clone(), entity.object()) else {
        return;
    };
    let (instance, id, layer) = (tiling.instance(object), entity.id, LayerId::of(entity));
    let figure = match instance.figure() {
        Figure::Tile(gid) => format!("Tile: {}", tiling.describe(gid)),
        Figure::Path(_, is_closed) => if is_closed { "Polygon" } else { "Polyline" }.into(),
        Figure::Text(_) => "Text".into(),
        plain => format!("{plain:?}"),
    };
    ui.strong(figure);
    ui.weak(format!(
        "Object {} in {}, at cell {}",
        object.element.get("id").unwrap_or_default(),
        session.map().layer_name(layer, session.catalog()),
        entity.position.cell
    ));
    if !session.map().layer(layer).is_editable() {
        ui.disable();
    }
    let (before, mut element) =
        (tiling.coordinates(tiling.made_for, entity.position.cell, object), object.element.clone());
    let mut at = before;
    widgets::form("object").show(ui, |ui| {
        let name = if entity.name.is_empty() {
            instance.get("name").unwrap_or_default()
        } else {
            &entity.name
        };
        if let Some(name) = row(ui, "Name", |ui| {
            widgets::free_text(ui, "Name of the object", Some(name), FIELD_WIDTH)
        }) {
            session.adjust("Rename an object", |draft| {
                draft.map_mut().entities.update(id, |entity| entity.name = name)
            });
        }
        let class = row(ui, "Class", |ui| {
            widgets::free_text(
                ui,
                "Class of the object",
                Some(instance.get("type").unwrap_or_default()),
                FIELD_WIDTH,
            )
        });
        class.into_iter().for_each(|class| element.set("type", class));
        row(ui, "Position", |ui| {
            at.iter_mut().zip(["x", "y"]).for_each(|(along, name)| _ = length(ui, name, along))
        });
        let lengths: [(_, &[_]); 2] = [("Size", &["width", "height"]), ("Rotation", &["rotation"])];
        for (label, names) in lengths
            .into_iter()
            .skip(matches!(instance.figure(), Figure::Point | Figure::Path(..)).into())
        {
            row(ui, label, |ui| {
                for name in names {
                    let mut value = instance.length(name);
                    if length(ui, name, &mut value) {
                        element.set(name, value.to_string());
                    }
                }
            });
        }
        let mut is_visible = instance.is_visible();
        if row(ui, "Visible", |ui| {
            ui.add(Checkbox::without_text(&mut is_visible))
                .accessible_name("The object is visible")
                .changed()
        }) {
            element.set("visible", u8::from(is_visible));
        }
        if let Some(template) = object.element.get("template") {
            row(ui, "Template", |ui| {
                ui.label(template.rsplit('/').next().unwrap_or_default()).on_hover_text(template)
            });
        }
        if let Some((name, value)) = property_rows(ui, "object", instance.properties()) {
            // An override starts as a copy, so that it has the template's type.
            let inherited = instance
                .properties()
                .find(|own| own.get("name") == Some(&name))
                .and_then(|own| own.get("type"));
            element
                .set_property(&name, value.map(|(kind, text)| (inherited.unwrap_or(kind), text)));
        }
    });
    if at != before || element != object.element {
        session.adjust("Change an object", |draft| {
            draft.change_object(id, |object, place| (object.element, *place) = (element, at))
        });
    }
}

/// Returns whether it was changed.
fn length(ui: &mut Ui, name: &str, value: &mut f64) -> bool {
    let field = DragValue::new(value)
        .range(-1e9..=1e9)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .min_decimals(0)
        .max_decimals(3);
    ui.add(field).accessible_name(format!("The object's {name}")).changed()
}
