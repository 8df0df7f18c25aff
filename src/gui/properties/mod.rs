//! Rows for a class and for the designer's own properties, with what is inherited and what is overridden.

mod value_fields;

use eframe::egui::{Button, Id, Label, Popup, PopupCloseBehavior, RichText, TextEdit, Ui};

use super::command::Orders;
use super::commands::map::CLASSES;
use super::{theme, widgets};
use crate::analysis::CommonProperty;
use crate::tools::Referring;
use crate::world::{Colour, CustomTypes, Map, Properties, Property, PropertyOrigin};

const VALUE_WIDTH: f32 = 138.0;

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

/// Adds rows to a [`widgets::form`].
pub struct PropertyForm<'a> {
    /// What has the properties, such as "layer".
    pub noun: &'a str,
    pub types: &'a CustomTypes,
    /// The map whose objects can be referred to, and the tools' side of clicking one.
    pub references: Option<(&'a Map, &'a mut Option<Referring>)>,
    pub orders: &'a mut Orders,
}

/// A first value of each type that a property can have.
pub fn types_on_offer(types: &CustomTypes) -> Vec<Property> {
    let plain = [
        Property::Text(String::new()),
        Property::Integer(0),
        Property::Number(0.0),
        Property::Flag(false),
        Property::Colour(Some(Colour::WHITE)),
        Property::File(None),
        Property::Reference(0),
        Property::List(Vec::new()),
    ];
    let own = types
        .enums
        .iter()
        .map(|own| own.first_value())
        .chain(types.classes.iter().map(|own| own.value()));
    plain.into_iter().chain(own).collect()
}

/// Returns a first value of the type that was clicked.
pub fn type_buttons(ui: &mut Ui, types: &CustomTypes) -> Option<Property> {
    let list = eframe::egui::ScrollArea::vertical().min_scrolled_height(320.0).max_height(320.0);
    let clicked = |ui: &mut Ui| {
        types_on_offer(types)
            .into_iter()
            .filter(|value| ui.button(value.type_name()).clicked())
            .last()
    };
    list.show(ui, clicked).inner
}

impl<'a> PropertyForm<'a> {
    /// For what is on no map, and so cannot refer to an object.
    pub fn new(noun: &'a str, types: &'a CustomTypes, orders: &'a mut Orders) -> Self {
        Self { noun, types, references: None, orders }
    }

    /// `None` shows as mixed. Returns the class that was typed or chosen.
    pub fn class_row(&mut self, ui: &mut Ui, class: Option<&str>) -> Option<String> {
        widgets::row(ui, "Class", |ui| {
            let typed =
                widgets::free_text(ui, &format!("Class of the {}", self.noun), class, VALUE_WIDTH);
            let button = widgets::icon_button(
                ui,
                "down",
                &format!("Choose a class for the {}", self.noun),
                false,
            );
            let chosen = Popup::menu(&button).show(|ui| {
                let mut chosen = ui.button("None").clicked().then(String::new);
                eframe::egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    for own in &self.types.classes {
                        if ui.selectable_label(class == Some(&own.name), &own.name).clicked() {
                            chosen = Some(own.name.clone());
                        }
                    }
                });
                ui.separator();
                CLASSES.button(ui, Button::new(CLASSES.label), true, self.orders);
                chosen
            });
            chosen.and_then(|popup| popup.inner).or(typed)
        })
    }

    /// For something that inherits from its class alone. Returns what to call the change, if it made one.
    pub fn edit(
        &mut self,
        ui: &mut Ui,
        class: &mut String,
        properties: &mut Properties,
    ) -> Option<String> {
        if let Some(new) = self.class_row(ui, Some(class)) {
            *class = new;
        }
        let shown =
            CommonProperty::of([self.types.resolve(class, [(&*properties, PropertyOrigin::Own)])]);
        let change = self.rows(ui, &shown)?;
        change.apply(properties);
        Some(change.label())
    }

    pub fn rows(&mut self, ui: &mut Ui, properties: &[CommonProperty]) -> Option<PropertyChange> {
        let change = self.nested_rows(ui, properties, &format!("the {}", self.noun), 0);
        widgets::row(ui, "", |ui| self.new_property(ui, properties)).or(change)
    }

    /// `owner` is what has them, in words.
    fn nested_rows(
        &mut self,
        ui: &mut Ui,
        properties: &[CommonProperty],
        owner: &str,
        depth: usize,
    ) -> Option<PropertyChange> {
        let mut change = None;
        for property @ CommonProperty { name, value, range, .. } in properties {
            let field = format!("“{name}” of {owner}");
            name_label(ui, property, depth);
            let cells = |ui: &mut Ui| {
                let room = [VALUE_WIDTH + 4.0, ui.spacing().interact_size.y].into();
                let given = ui.allocate_ui(room, |ui| {
                    ui.set_min_size(room);
                    self.value_field(ui, &field, value.as_ref(), *range)
                });
                (given.inner, origin_button(ui, property))
            };
            // A text of several lines grows downward.
            let (mut given, is_removed) = ui.vertical(|ui| ui.horizontal_top(cells).inner).inner;
            ui.end_row();
            if let Some(value) = value {
                given = self.inner_rows(ui, &field, value, depth + 1).or(given);
            }
            if is_removed || given.is_some() {
                change = Some(PropertyChange { name: name.clone(), value: given });
            }
        }
        change
    }

    /// The members of a class's value or the items of a list, while it is unfolded. Returns the new whole.
    pub fn inner_rows(
        &mut self,
        ui: &mut Ui,
        field: &str,
        value: &Property,
        depth: usize,
    ) -> Option<Property> {
        if !value_fields::is_unfolded(ui, field) {
            return None;
        }
        match value {
            Property::Class(own) => {
                let shown = CommonProperty::of([self
                    .types
                    .resolve(&own.name, [(&own.members, PropertyOrigin::Own)])]);
                let (change, mut new) = (self.nested_rows(ui, &shown, field, depth)?, own.clone());
                change.apply(&mut new.members);
                Some(Property::Class(new))
            }
            Property::List(items) => {
                let shown = Vec::from_iter((1..).zip(items).map(|(number, item): (usize, _)| {
                    CommonProperty {
                        name: number.to_string(),
                        value: Some(item.clone()),
                        origin: PropertyOrigin::Own,
                        overrides: None,
                        range: None,
                    }
                }));
                let (change, mut new) =
                    (self.nested_rows(ui, &shown, field, depth)?, items.clone());
                let index = shown.iter().position(|own| own.name == change.name)?;
                new.splice(index..=index, change.value);
                Some(Property::List(new))
            }
            _ => None,
        }
    }

    fn new_property(&self, ui: &mut Ui, known: &[CommonProperty]) -> Option<PropertyChange> {
        let button = ui
            .add(Button::new("Add a property"))
            .accessible_name(format!("Add a property to the {}", self.noun));
        let key = Id::unique("name of a new property");
        let form = |ui: &mut Ui| {
            let mut name: String = ui
                .data(|data| data.get_temp(key))
                .filter(|_| !button.clicked())
                .unwrap_or_default();
            let field = ui
                .add(TextEdit::singleline(&mut name).hint_text("Name").desired_width(160.0))
                .accessible_name("Name of the new property");
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.data_mut(|data| data.insert_temp(key, name.clone()));
            let name = name.trim();
            let exists = known.iter().any(|own| own.name == name);
            ui.weak(if exists { "That one exists already" } else { "Add it as" });
            let value = ui
                .add_enabled_ui(!name.is_empty() && !exists, |ui| type_buttons(ui, self.types))
                .inner?;
            ui.close();
            // Nobody adds a flag in order to leave it off.
            let value = if value == Property::Flag(false) { Property::Flag(true) } else { value };
            Some(PropertyChange { name: name.into(), value: Some(value) })
        };
        Popup::menu(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(form)?
            .inner
    }
}

fn name_label(
    ui: &mut Ui,
    CommonProperty { name, origin, overrides, .. }: &CommonProperty,
    depth: usize,
) {
    let text = RichText::new(format!("{}{name}", "  ".repeat(depth)));
    let text = match (origin, overrides) {
        (PropertyOrigin::Own, Some(_)) => text.color(theme::colours(ui).accent),
        (PropertyOrigin::Own, None) => text,
        _ => text.weak(),
    };
    ui.add(Label::new(text).truncate());
}

/// Says where a value is inherited from, or offers to remove it. Returns whether it is to be removed.
fn origin_button(
    ui: &mut Ui,
    CommonProperty { name, origin, overrides, .. }: &CommonProperty,
) -> bool {
    match (origin, overrides) {
        (PropertyOrigin::Own, Some(other)) => {
            widgets::icon_button(ui, "undo", &format!("Reset “{name}” to its {other}'s"), false)
                .clicked()
        }
        (PropertyOrigin::Own, None) => {
            widgets::icon_button(ui, "trash", &format!("Remove “{name}”"), false).clicked()
        }
        (inherited, _) => {
            let label = match inherited {
                PropertyOrigin::Template => Button::new(
                    widgets::sized_icon(ui, "template", 13.0).tint(theme::colours(ui).weak_text),
                ),
                _ => Button::new(RichText::new(inherited.to_string()).small().weak()),
            };
            let label = ui.add(label.frame(false));
            let label = label
                .accessible_name(format!("“{name}” is from its {inherited}"))
                .on_hover_text(format!("From its {inherited}. Change it to override it."));
            let can_be_removed = *inherited == PropertyOrigin::Template && overrides.is_none();
            let menu = can_be_removed.then(|| {
                Popup::menu(&label)
                    .show(|ui| ui.button("Detach the object, and remove it").clicked())
            });
            menu.flatten().is_some_and(|popup| popup.inner)
        }
    }
}
