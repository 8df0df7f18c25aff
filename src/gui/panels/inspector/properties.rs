//! Rows for the designer's own properties.

use std::collections::BTreeMap;

use eframe::egui::{Button, Checkbox, Id, Label, Popup, PopupCloseBehavior, TextEdit, Ui};

use super::FIELD_WIDTH;
use crate::gui::widgets;
use crate::world::{ArtSource, Choice, Colour, EnumValue, Properties, Property};

/// Beyond this, a field could not tell one whole number from the next.
const LARGEST_INTEGER: i64 = 1 << 53;
const VALUE_WIDTH: f32 = FIELD_WIDTH - 34.0;

pub struct PropertyChange {
    pub name: String,
    /// `None` removes the property.
    pub value: Option<Property>,
}

impl PropertyChange {
    pub fn label(&self) -> String {
        format!("{} “{}”", if self.value.is_some() { "Set" } else { "Remove" }, self.name)
    }

    pub fn apply(&self, properties: &mut Properties) {
        match &self.value {
            Some(value) => properties.insert(self.name.clone(), value.clone()),
            None => properties.remove(&self.name),
        };
    }
}

/// Rows of a form. A value is `None` where the things that are inspected differ.
pub fn rows(
    ui: &mut Ui,
    noun: &str,
    properties: &BTreeMap<String, Option<Property>>,
) -> Option<PropertyChange> {
    let mut change = None;
    for (name, value) in properties {
        widgets::row(ui, name, |ui| {
            if let value @ Some(_) =
                value_field(ui, &format!("“{name}” of the {noun}"), value.as_ref())
            {
                change = Some(PropertyChange { name: name.clone(), value });
            }
            if widgets::icon_button(ui, "trash", &format!("Remove “{name}”"), false).clicked() {
                change = Some(PropertyChange { name: name.clone(), value: None });
            }
        });
    }
    widgets::row(ui, "", |ui| new_property(ui, noun, |name| properties.contains_key(name)))
        .or(change)
}

/// Returns the new value, if one was given.
fn value_field(ui: &mut Ui, name: &str, value: Option<&Property>) -> Option<Property> {
    match value {
        None => ui.menu_button(widgets::MIXED, |ui| type_buttons(ui, "Give them all one")).inner?,
        Some(&Property::Flag(mut on)) => ui
            .add(Checkbox::without_text(&mut on))
            .accessible_name(name)
            .changed()
            .then_some(Property::Flag(on)),
        Some(&Property::Integer(number)) => {
            widgets::mixed_number(ui, name, Some(number), -LARGEST_INTEGER..=LARGEST_INTEGER, "")
                .1
                .map(Property::Integer)
        }
        Some(Property::Number(number)) => {
            let mut given = None;
            widgets::text(ui, name, Some(&number.to_string()), VALUE_WIDTH, |typed| {
                given = typed.trim().parse().ok().filter(|number: &f64| number.is_finite());
                given.map(drop).ok_or("Enter a number, such as 1.5".into())
            });
            given.map(Property::Number)
        }
        Some(Property::Text(text)) if !text.contains('\n') => {
            widgets::free_text(ui, name, Some(text), VALUE_WIDTH).map(Property::Text)
        }
        Some(&Property::Colour(colour)) => {
            let mut picked = colour.unwrap_or(Colour::BLACK).0;
            let field = ui.color_edit_button_srgba_unmultiplied(&mut picked).accessible_name(name);
            field.changed().then_some(Property::Colour(Some(Colour(picked))))
        }
        Some(&Property::Reference(number)) => {
            widgets::mixed_number(ui, name, Some(number), 0..=i32::MAX as u32, "")
                .1
                .map(Property::Reference)
        }
        Some(Property::Enum(value)) => {
            let choice = match &value.choice {
                Choice::Named(choice) => {
                    Choice::Named(widgets::free_text(ui, name, Some(choice), VALUE_WIDTH)?)
                }
                &Choice::Numbered(number) => Choice::Numbered(
                    widgets::mixed_number(ui, name, Some(number), 0..=i32::MAX.into(), "").1?,
                ),
            };
            Some(Property::Enum(EnumValue { name: value.name.clone(), choice }.into()))
        }
        Some(Property::File(file)) => {
            let path = file.as_ref().map(ToString::to_string).unwrap_or_default();
            let typed = widgets::free_text(ui, name, Some(&path), VALUE_WIDTH)?;
            Some(Property::File((!typed.is_empty()).then(|| ArtSource::from_path(&typed))))
        }
        Some(fixed @ (Property::Text(_) | Property::Class(_) | Property::List(_))) => {
            ui.allocate_ui([VALUE_WIDTH, 0.0].into(), |ui| {
                ui.add(Label::new(fixed.to_string()).wrap())
            });
            None
        }
    }
}

fn type_buttons(ui: &mut Ui, heading: &str) -> Option<Property> {
    ui.weak(heading);
    let types = [
        ("Text", Property::Text(String::new())),
        ("Whole number", Property::Integer(0)),
        ("Decimal number", Property::Number(0.0)),
        ("Flag", Property::Flag(true)),
        ("Colour", Property::Colour(Some(Colour::WHITE))),
    ];
    types.into_iter().fold(
        None,
        |chosen, (label, value)| if ui.button(label).clicked() { Some(value) } else { chosen },
    )
}

fn new_property(
    ui: &mut Ui,
    noun: &str,
    is_taken: impl Fn(&str) -> bool,
) -> Option<PropertyChange> {
    let button = ui
        .add(Button::new("Add a property"))
        .accessible_name(format!("Add a property to the {noun}"));
    let key = Id::unique("name of a new property");
    let form = |ui: &mut Ui| {
        let mut name: String =
            ui.data(|data| data.get_temp(key)).filter(|_| !button.clicked()).unwrap_or_default();
        let field = ui
            .add(TextEdit::singleline(&mut name).hint_text("Name").desired_width(160.0))
            .accessible_name("Name of the new property");
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        ui.data_mut(|data| data.insert_temp(key, name.clone()));
        let (name, exists) = (name.trim(), is_taken(name.trim()));
        let heading = if exists { "That one exists already" } else { "Add it as" };
        let value =
            ui.add_enabled_ui(!name.is_empty() && !exists, |ui| type_buttons(ui, heading)).inner?;
        ui.close();
        Some(PropertyChange { name: name.into(), value: Some(value) })
    };
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(form)?.inner
}
