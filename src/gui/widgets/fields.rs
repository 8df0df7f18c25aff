//! Fields for numbers and text, which refuse what they cannot take and say why.

use std::cell::Cell;
use std::ops::RangeInclusive;

use eframe::egui::emath::Numeric;
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{DragValue, Popup, PopupKind, Response, Stroke, StrokeKind, TextEdit, Ui};

use crate::grid::{MAX_SIDE, Size};
use crate::gui::theme;
use crate::ram::grouped;

/// Stands for the values of several things that differ.
pub const MIXED: &str = "mixed";

const REFUSAL_SECONDS: f64 = 4.0;

fn signed(number: f64) -> String {
    format!("{}{}", if number < 0.0 { "-" } else { "" }, grouped(number.abs() as u64))
}

/// Marks a field in red, with a message under it.
pub fn complain(ui: &Ui, field: &Response, message: &str) {
    let colour = theme::colours(ui).error;
    ui.painter().rect_stroke(field.rect, 5.0, Stroke::new(1.5, colour), StrokeKind::Inside);
    let note = Popup::from_response(field).kind(PopupKind::Tooltip).interactable(false).gap(3.0);
    note.width(240.0).show(|ui| ui.colored_label(colour, message));
}

/// A whole number that can be dragged or typed, and changes faster the larger it is. `None` shows as
/// mixed. Returns the new value, if one was given.
pub fn mixed_number<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: Option<N>,
    range: RangeInclusive<N>,
    suffix: &str,
) -> (Response, Option<N>) {
    let range = range.start().to_f64()..=range.end().to_f64();
    let before = value.map_or(*range.start(), N::to_f64);
    let (mut now, typed) = (before, Cell::new(None));
    let field = DragValue::new(&mut now)
        .range(range.clone())
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .max_decimals(0)
        .speed((before.abs() / 150.0).max(0.1))
        .suffix(if value.is_some() { suffix } else { "" })
        .custom_formatter(|shown, _| if value.is_some() { signed(shown) } else { MIXED.into() })
        .custom_parser(|text| {
            let number = text.replace([',', ' '], "").parse::<f64>().ok();
            let number = number.filter(|number| number.fract() == 0.0 && range.contains(number));
            typed.set((text != MIXED).then_some(number));
            number
        });
    let field = ui.add(field).accessible_name(name);

    let (refused_at, time) = (field.id.with("refused at"), ui.ctx().time());
    match typed.get() {
        Some(None) => drop(ui.data_mut(|data| data.insert_temp(refused_at, time))),
        Some(Some(_)) => ui.data_mut(|data| data.remove::<f64>(refused_at)),
        None => {}
    }
    if let Some(left) = ui
        .data(|data| data.get_temp::<f64>(refused_at))
        .map(|at| at + REFUSAL_SECONDS - time)
        .filter(|&left| left > 0.0)
    {
        complain(
            ui,
            &field,
            &format!(
                "Enter a whole number from {} to {}",
                signed(*range.start()),
                signed(*range.end())
            ),
        );
        ui.ctx().request_repaint_after_secs(left as f32);
    }
    let given = typed.get().flatten().or((now != before).then_some(now.round()));
    (field, given.map(N::from_f64).filter(|&given| Some(given) != value))
}

pub fn number<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    suffix: &str,
) -> Response {
    let (field, given) = mixed_number(ui, name, Some(*value), range, suffix);
    *value = given.unwrap_or(*value);
    field
}

/// Fields for a width and a height, named `prefix` + "width" and so on.
pub fn size_fields(ui: &mut Ui, prefix: &str, size: Size) -> Size {
    let (mut width, mut height) = (size.width(), size.height());
    number(ui, &format!("{prefix} width"), &mut width, 1..=MAX_SIDE, "");
    ui.label("×");
    number(ui, &format!("{prefix} height"), &mut height, 1..=MAX_SIDE, "");
    Size::clamped(width, height)
}

/// A line of text that `take` is given after each keystroke, and may refuse. What is typed stays until
/// the field is left, whatever has become of `value`. `None` shows as mixed.
pub fn text(
    ui: &mut Ui,
    name: &str,
    value: Option<&str>,
    width: f32,
    take: impl FnOnce(&str) -> Result<(), String>,
) -> Response {
    let id = ui.scope_id().with(name);
    let kept = ui
        .data(|data| data.get_temp::<(String, Option<String>)>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let (mut typed, mut refusal) = kept.unwrap_or_else(|| (value.unwrap_or_default().into(), None));
    let edit = TextEdit::singleline(&mut typed)
        .id(id)
        .desired_width(width)
        .hint_text(if value.is_some() { "" } else { MIXED });
    let field = ui.add(edit).accessible_name(name);
    if field.changed() {
        refusal = take(&typed).err();
    }
    if let Some(refusal) = &refusal {
        complain(ui, &field, refusal);
    }
    ui.data_mut(|data| data.insert_temp(id, (typed, refusal)));
    field
}

/// A line of text that takes anything. Returns it whenever it changes.
pub fn free_text(ui: &mut Ui, name: &str, value: Option<&str>, width: f32) -> Option<String> {
    let mut taken = None;
    text(ui, name, value, width, |typed| {
        taken = Some(typed.into());
        Ok(())
    });
    taken
}

/// Gives a line of text the keys, with all of `text` selected.
pub fn select_text(ui: &Ui, field: &Response, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    state.store(ui.ctx(), field.id);
    field.request_focus();
}

/// A field for pixels or degrees. Returns whether it was changed.
pub fn length(ui: &mut Ui, name: &str, value: &mut f64) -> bool {
    let field = DragValue::new(value)
        .range(-1e9..=1e9)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .min_decimals(0)
        .max_decimals(3);
    ui.add(field).accessible_name(name).changed()
}

/// A line of text for a change that is too large to make at each keystroke. Returns it once it is left.
pub fn entered_text(
    ui: &mut Ui,
    name: &str,
    value: &str,
    width: f32,
) -> (Response, Option<String>) {
    let id = ui.scope_id().with(name);
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| value.into());
    let field =
        ui.add(TextEdit::singleline(&mut typed).id(id).desired_width(width)).accessible_name(name);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return (field, None);
    }
    ui.data_mut(|data| data.remove::<String>(id));
    (
        field,
        Some(typed).filter(|typed| {
            typed != value && !ui.input(|input| input.key_pressed(eframe::egui::Key::Escape))
        }),
    )
}
