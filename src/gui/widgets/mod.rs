//! Small controls that several panels share.

mod fields;
mod progress;
mod projections;
mod rows;
mod tiles;
mod ways;

use eframe::egui::{
    Align, Button, Color32, ComboBox, Grid, Id, Image, Layout, Painter, Pos2, Response, RichText,
    Sense, Slider, Stroke, TextureHandle, TextureOptions, Ui, Vec2,
};
use strum::VariantArray;

pub use fields::{
    MIXED, entered_text, free_text, length, mixed_number, number, select_text, size_fields, text,
};
pub use progress::{NOTICEABLE, progress_bar, progress_with_cancel};
pub use projections::projections;
pub use rows::{bar_row, ends, indented_row, list_row, long_list, tally_row};
pub use tiles::{icon_tile, tile};
pub use ways::{compass_pad, door, door_choices};

use super::{sprites, theme};
use crate::art::{self, Pixels};
use crate::grid::Wrap;
use crate::world::{Code, Rgb};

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

/// Such as "1 cell" or "2,048 cells".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", crate::ram::grouped(count), if count == 1 { "" } else { "s" })
}

/// A square of colour.
pub fn chip(ui: &mut Ui, colour: Rgb) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, sprites::colour(colour));
    response
}

/// A square of colour that opens a picker.
pub fn colour(ui: &mut Ui, name: &str, colour: &mut Rgb) {
    let mut picked = colour.0;
    if ui.color_edit_button_srgb(&mut picked).accessible_name(name).changed() {
        colour.0 = picked;
    }
}

/// A button with an icon before its label.
pub fn labelled_button(ui: &Ui, icon: &str, label: &str) -> Button<'static> {
    Button::new((sized_icon(ui, icon, 14.0), label.to_owned())).image_tint_follows_text_color(true)
}

/// A window that stays open beside the map, so that each change shows at once.
pub fn tool_window<'a>(
    context: &eframe::egui::Context,
    title: &str,
    open: &'a mut bool,
) -> eframe::egui::Window<'a> {
    let window = eframe::egui::Window::new(RichText::new(title).size(14.0))
        .id(Id::unique(title))
        .open(open)
        .collapsible(false);
    let window = window
        .pivot(eframe::egui::Align2::RIGHT_TOP)
        .default_pos(context.content_rect().right_top() + Vec2::new(-64.0, 80.0));
    window.frame(eframe::egui::Frame::window(&context.global_style()).inner_margin(12.0))
}

/// Text against the right edge of its cell.
pub fn figure(ui: &mut Ui, text: impl Into<RichText>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(text.into()));
}

/// Labels down the left, and what they are for beside them.
pub fn form(name: &str) -> Grid {
    Grid::new(name).num_columns(2).min_col_width(76.0).spacing([8.0, 4.0])
}

pub fn row<T>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add(eframe::egui::Label::new(RichText::new(label).weak()).truncate());
    let inner = ui.horizontal(contents).inner;
    ui.end_row();
    inner
}

/// A [`row`] for more than one line.
pub fn tall_row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.weak(label);
    ui.vertical(|ui| ui.horizontal_top(contents));
    ui.end_row();
}

/// Some kinds' names, after one for none of them.
pub fn or_none<'a>(none: &'a str, names: Vec<(Code, &'a str)>) -> Vec<(Option<Code>, &'a str)> {
    std::iter::once((None, none))
        .chain(names.into_iter().map(|(code, name)| (Some(code), name)))
        .collect()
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

pub fn wraps(ui: &mut Ui, wrap: &mut Wrap) {
    segments(ui, wrap, Wrap::VARIANTS.iter().map(|&wrap| (wrap, format!("{wrap:?}"))));
}

/// A slider from 0 to 100, with its figure.
pub fn percent(ui: &mut Ui, name: &str, value: &mut u8) {
    slider(ui, name, value, 100);
}

/// A slider from 0 to `most`, with its figure.
pub fn slider(ui: &mut Ui, name: &str, value: &mut u8, most: u8) {
    ui.add(Slider::new(value, 0..=most).show_value(false))
        .accessible_name(format!("{name} slider"));
    number(ui, name, value, 0..=most, "");
}

/// A drop-down list, exactly `width` wide. A value that is not among the choices shows as "Custom".
pub fn drop_down<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    choices: &[(T, impl AsRef<str>)],
) {
    *value = mixed_drop_down(ui, name, width, Some(*value), choices).unwrap_or(*value);
}

/// `None` shows as mixed. Returns the choice that was made, if one was.
pub fn mixed_drop_down<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: Option<T>,
    choices: &[(T, impl AsRef<str>)],
) -> Option<T> {
    let listed = choices.iter().find(|(choice, _)| Some(*choice) == value);
    let shown = listed.map_or(value.map_or(MIXED, |_| "Custom"), |(_, label)| label.as_ref());
    let mut chosen = value;
    ui.allocate_ui([width, ui.spacing().interact_size.y].into(), |ui| {
        let list = ComboBox::from_id_salt(name)
            .width(width)
            .truncate()
            .selected_text(shown)
            .show_ui(ui, |ui| {
                for (choice, label) in choices {
                    ui.selectable_value(&mut chosen, Some(*choice), label.as_ref());
                }
            });
        list.response.accessible_name(name);
    });
    chosen.filter(|_| chosen != value)
}

/// A line with a dark edge, which shows on anything. One point is a ring.
pub fn outline(painter: &Painter, points: Vec<Pos2>, is_closed: bool, stroke: Stroke) {
    for stroke in
        [Stroke::new(stroke.width + 2.0, Color32::from_black_alpha(stroke.color.a() / 2)), stroke]
    {
        painter.add(match points[..] {
            [point] => eframe::egui::Shape::circle_stroke(point, 4.0, stroke),
            _ if is_closed => eframe::egui::Shape::closed_line(points.clone(), stroke),
            _ => eframe::egui::Shape::line(points.clone(), stroke),
        });
    }
}
