//! The field for a property's value, by its type.

use eframe::egui::{Button, Checkbox, Id, Popup, PopupCloseBehavior, TextEdit, Ui};

use super::{PropertyForm, VALUE_WIDTH, type_buttons};
use crate::gui::widgets;
use crate::tools::Referring;
use crate::world::{ArtSource, Choice, Colour, Enum, EnumValue, Property, Sort};

/// Beyond this, a field could not tell one whole number from the next.
const LARGEST_INTEGER: f64 = (1_u64 << 53) as f64;

fn fold_key(field: &str) -> Id {
    Id::unique(("unfolded property", field))
}

pub(super) fn is_unfolded(ui: &Ui, field: &str) -> bool {
    ui.data(|data| data.get_temp(fold_key(field))).unwrap_or(false)
}

fn fold_button(ui: &mut Ui, field: &str, label: &str) {
    let is_unfolded = is_unfolded(ui, field);
    let button = Button::new((
        widgets::sized_icon(ui, if is_unfolded { "unfolded" } else { "folded" }, 13.0),
        label,
    ));
    if ui
        .add(button.image_tint_follows_text_color(true).truncate())
        .accessible_name(field)
        .clicked()
    {
        ui.data_mut(|data| data.insert_temp(fold_key(field), !is_unfolded));
    }
}

impl PropertyForm<'_> {
    /// `None` shows as mixed. Returns the new value, if one was given.
    pub fn value_field(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: Option<&Property>,
        range: Option<[f64; 2]>,
    ) -> Option<Property> {
        let Some(value) = value else {
            return ui
                .menu_button(widgets::MIXED, |ui| {
                    (ui.weak("Give them all one"), type_buttons(ui, self.types)).1
                })
                .inner?;
        };
        match value {
            &Property::Flag(mut on) => ui
                .add(Checkbox::without_text(&mut on))
                .accessible_name(name)
                .changed()
                .then_some(Property::Flag(on)),
            &Property::Integer(number) => {
                let [least, most] =
                    range.unwrap_or([-LARGEST_INTEGER, LARGEST_INTEGER]).map(|end| end as i64);
                widgets::mixed_number(ui, name, Some(number), least..=most.max(least), "")
                    .1
                    .map(Property::Integer)
            }
            Property::Number(number) => {
                let (mut given, [least, most]) = (None, range.unwrap_or([f64::MIN, f64::MAX]));
                widgets::text(ui, name, Some(&number.to_string()), VALUE_WIDTH, |typed| {
                    given =
                        typed.trim().parse().ok().filter(|number| (least..=most).contains(number));
                    given.map(drop).ok_or(
                        range.map_or("Enter a number, such as 1.5".into(), |_| {
                            format!("Enter a number from {least} to {most}")
                        }),
                    )
                });
                given.map(Property::Number)
            }
            Property::Text(text) => {
                let mut text = text.clone();
                // Shift+Enter starts another line.
                let new_line = eframe::egui::KeyboardShortcut::new(
                    eframe::egui::Modifiers::SHIFT,
                    eframe::egui::Key::Enter,
                );
                let edit = TextEdit::multiline(&mut text)
                    .desired_rows(1)
                    .desired_width(VALUE_WIDTH)
                    .return_key(new_line)
                    .id_salt(name);
                let field = ui.add(edit).accessible_name(name);
                if field.has_focus()
                    && ui.input(|input| {
                        input.key_pressed(eframe::egui::Key::Enter) && !input.modifiers.shift
                    })
                {
                    field.surrender_focus();
                }
                field.changed().then_some(Property::Text(text))
            }
            Property::Colour(colour) => {
                let mut picked = colour.unwrap_or(Colour::BLACK).0;
                let field =
                    ui.color_edit_button_srgba_unmultiplied(&mut picked).accessible_name(name);
                field.changed().then_some(Property::Colour(Some(Colour(picked))))
            }
            &Property::Reference(number) => {
                self.reference_field(ui, name, number).map(Property::Reference)
            }
            Property::Enum(value) => match self.types.enumeration(&value.name) {
                Some(known) => choice_field(ui, name, known, value),
                None => unknown_choice_field(ui, name, value),
            },
            Property::File(file) => {
                let path = file.as_ref().map(ToString::to_string).unwrap_or_default();
                let typed = widgets::free_text(ui, name, Some(&path), VALUE_WIDTH)?;
                Some(Property::File((!typed.is_empty()).then(|| ArtSource::from_path(&typed))))
            }
            Property::Class(class) => {
                fold_button(ui, name, if class.name.is_empty() { "Members" } else { &class.name });
                None
            }
            Property::List(items) => {
                fold_button(ui, name, &widgets::counted(items.len() as u64, "item"));
                let add = widgets::icon_button(ui, "plus", &format!("Add to {name}"), false);
                let item = Popup::menu(&add).show(|ui| type_buttons(ui, self.types))?.inner?;
                ui.data_mut(|data| data.insert_temp(fold_key(name), true));
                Some(Property::List(items.iter().cloned().chain([item]).collect()))
            }
        }
    }

    fn reference_field(&mut self, ui: &mut Ui, name: &str, number: u32) -> Option<u32> {
        let Some((map, referring)) = &mut self.references else {
            ui.weak("set on each object");
            return None;
        };
        let target = map
            .entities
            .all(Sort::Objects)
            .take_while(|_| number != 0)
            .find(|own| own.object().is_some_and(|own| own.data.number == number));
        let key = Id::unique("field that waits for an object");
        let is_waiting = referring.is_some()
            && ui.data(|data| data.get_temp::<String>(key)).is_some_and(|own| own == name);
        let label = match target.and_then(|entity| map.tiling.as_ref()?.instance(entity)) {
            _ if is_waiting => "Click it…".into(),
            Some(instance) => [instance.name(), instance.class()]
                .into_iter()
                .find(|own| !own.is_empty())
                .map_or(format!("Object {number}"), Into::into),
            None if number == 0 => "Pick…".into(),
            None => format!("{number} is gone"),
        };
        let button = Button::new((widgets::sized_icon(ui, "target", 14.0), label))
            .image_tint_follows_text_color(true);
        let room = [VALUE_WIDTH - 34.0, ui.spacing().interact_size.y];
        if ui
            .add_sized(room, button.selected(is_waiting).truncate())
            .accessible_name(name)
            .clicked()
        {
            **referring = (!is_waiting).then_some(Referring::Waiting);
            ui.data_mut(|data| data.insert_temp(key, name.to_owned()));
        }
        if let (true, Some(Referring::To(picked))) = (is_waiting, **referring) {
            **referring = None;
            return Some(picked);
        }
        (number != 0
            && widgets::icon_button(ui, "close", &format!("Clear {name}"), false).clicked())
        .then_some(0)
    }
}

fn choice_field(ui: &mut Ui, name: &str, known: &Enum, value: &EnumValue) -> Option<Property> {
    let mut chosen = known.chosen(&value.choice);
    if !known.is_flags {
        let choices = Vec::from_iter(known.values.iter().enumerate());
        let index = widgets::mixed_drop_down(
            ui,
            name,
            VALUE_WIDTH,
            Some(chosen.first().copied().unwrap_or(usize::MAX)),
            &choices,
        )?;
        return Some(known.value(&[index]));
    }
    let words = Vec::from_iter(chosen.iter().map(|&index| &*known.values[index])).join(", ");
    let button = ui
        .add(Button::new(if words.is_empty() { "none" } else { &words }).truncate())
        .accessible_name(name);
    let ticks = |ui: &mut Ui| {
        known
            .values
            .iter()
            .enumerate()
            .filter(|(index, word)| ui.checkbox(&mut chosen.contains(index), *word).changed())
            .last()
    };
    let (toggled, _) = Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(ticks)?
        .inner?;
    match chosen.binary_search(&toggled) {
        Ok(at) => _ = chosen.remove(at),
        Err(at) => chosen.insert(at, toggled),
    }
    Some(known.value(&chosen))
}

/// For an enum that the world does not define.
fn unknown_choice_field(ui: &mut Ui, name: &str, value: &EnumValue) -> Option<Property> {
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
