//! Small controls that several panels share.

use std::ops::RangeInclusive;

use eframe::egui::emath::Numeric;
use eframe::egui::{
    Button, ComboBox, DragValue, Id, Image, Response, RichText, Sense, TextureHandle,
    TextureOptions, Ui, Vec2,
};

use super::{sprites, theme};
use crate::art::{self, Pixels};
use crate::grid::{MAX_SIDE, Size};
use crate::ram::grouped;
use crate::world::Rgb;

const ICON_SIDE: f32 = 18.0;

/// An unknown name gives an empty space, which keeps menu labels in line.
pub fn icon(ui: &Ui, name: &str) -> Image<'static> {
    sized_icon(ui, name, ICON_SIDE)
}

pub fn sized_icon(ui: &Ui, name: &str, side: f32) -> Image<'static> {
    let pixels = (side * ui.pixels_per_point()).round() as usize;
    let key = Id::unique(("icon", name, pixels));
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(key)).unwrap_or_else(|| {
        let drawn = art::icon(name, pixels).unwrap_or_else(|| Pixels::clear(1, 1));
        let texture = ui.ctx().load_texture(name, sprites::image(&drawn), TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(key, texture.clone()));
        texture
    });
    Image::new((texture.id(), Vec2::splat(side)))
}

pub fn icon_button(ui: &mut Ui, name: &str, label: &str, chosen: bool) -> Response {
    let button =
        Button::selectable(chosen, sized_icon(ui, name, 15.0)).image_tint_follows_text_color(true);
    ui.add(button).accessible_name(label).on_hover_text(label)
}

/// The button that a dialog expects to be pressed.
pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(label).selected(true).min_size([84.0, 26.0].into()))
}

pub fn plain_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(label).min_size([84.0, 26.0].into()))
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(3.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .small()
            .extra_letter_spacing(0.8)
            .color(theme::colours(ui).weak_text),
    );
}

/// A square of colour.
pub fn chip(ui: &mut Ui, colour: Rgb) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, sprites::colour(colour));
    response
}

/// A whole number that can be dragged or typed, and changes faster the larger it is.
pub fn number<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    suffix: &str,
) -> Response {
    let speed = (value.to_f64() / 150.0).max(0.1);
    let field = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .suffix(suffix)
        .custom_formatter(|value, _| grouped(value as u64))
        .custom_parser(|text| text.replace([',', ' '], "").parse().ok());
    ui.add(field).accessible_name(name)
}

/// Fields for a width and a height, named `prefix` + "width" and so on.
pub fn size_fields(ui: &mut Ui, prefix: &str, size: Size) -> Size {
    let (mut width, mut height) = (size.width(), size.height());
    number(ui, &format!("{prefix} width"), &mut width, 1..=MAX_SIDE, "");
    ui.label("×");
    number(ui, &format!("{prefix} height"), &mut height, 1..=MAX_SIDE, "");
    Size::clamped(width, height)
}

/// A row of buttons, of which one is chosen.
pub fn segments<T: PartialEq + Copy>(
    ui: &mut Ui,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (choice, label) in choices {
            if ui.add(Button::new(label.as_ref()).selected(*value == choice)).clicked() {
                *value = choice;
            }
        }
    });
}

/// A drop-down list, exactly `width` wide. A value that is not among the choices shows as "Custom".
pub fn drop_down<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    choices: &[(T, impl AsRef<str>)],
) {
    let shown = choices
        .iter()
        .find(|(choice, _)| choice == value)
        .map_or("Custom", |(_, label)| label.as_ref());
    ui.allocate_ui([width, ui.spacing().interact_size.y].into(), |ui| {
        let list = ComboBox::from_id_salt(name)
            .width(width)
            .truncate()
            .selected_text(shown)
            .show_ui(ui, |ui| {
                for (choice, label) in choices {
                    ui.selectable_value(value, *choice, label.as_ref());
                }
            });
        list.response.accessible_name(name);
    });
}
