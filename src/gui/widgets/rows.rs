//! Rows of lists and tables. Each is one widget, painted by hand, as a panel shows hundreds at a time.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Align2, Color32, FontId, Layout, Rect, Response, Role, ScrollArea, Sense, Ui,
    WidgetInfo, vec2,
};

use crate::gui::{sprites, theme};
use crate::world::Rgb;

const LIST_ROW: f32 = 22.0;
const TABLE_ROW: f32 = 18.0;
const FIGURE_WIDTH: f32 = 66.0;
const FONT: FontId = FontId::proportional(13.0);

/// Cut short with an ellipsis if it does not fit.
pub fn paint_text(ui: &Ui, room: Rect, anchor: Align2, text: &str, font: FontId, colour: Color32) {
    let job = LayoutJob {
        wrap: TextWrapping::truncate_at_width(room.width()),
        ..LayoutJob::simple_singleline(text.into(), font, colour)
    };
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(anchor.align_size_within_rect(galley.size(), room).min, galley, colour);
}

/// Something at each end of one line. Returns what the one on the right returns.
pub fn ends<L, R>(
    ui: &mut Ui,
    left: impl FnOnce(&mut Ui) -> L,
    right: impl FnOnce(&mut Ui) -> R,
) -> R {
    let line = |ui: &mut Ui| {
        left(ui);
        ui.with_layout(Layout::right_to_left(Align::Center), right).inner
    };
    ui.horizontal(line).inner
}

/// Lays out only the [`list_row`]s that are in view.
pub fn long_list(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, LIST_ROW, count, |ui, rows| rows.for_each(|index| row(ui, index)));
}

/// As wide as there is room, with a note at its right end.
pub fn list_row(ui: &mut Ui, text: &str, note: &str, chosen: bool) -> Response {
    indented_row(ui, 0.0, text, note, chosen)
}

/// A [`list_row`] that leaves room for a picture.
pub fn indented_row(ui: &mut Ui, indent: f32, text: &str, note: &str, chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), LIST_ROW.max(indent - 4.0)),
        Sense::click(),
    );
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::Button,
            ui.is_enabled(),
            chosen,
            format!("{text} {note}").trim_end(),
        )
    });
    let colours = theme::colours(ui);
    if chosen || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 5.0, if chosen { colours.chosen } else { colours.hovered });
    }
    let room = rect.shrink2(vec2(6.0, 0.0));
    let note = ui.painter().text(
        room.right_center(),
        Align2::RIGHT_CENTER,
        note,
        FontId::proportional(12.0),
        colours.weak_text,
    );
    let room = room.with_min_x(room.left() + indent).with_max_x(note.left() - 4.0);
    paint_text(
        ui,
        room,
        Align2::LEFT_CENTER,
        text,
        FONT,
        if chosen { colours.strong_text } else { colours.text },
    );
    response
}

/// Returns the row's rectangle, if it is in view.
fn table_row(ui: &mut Ui, name: &str, figures: &[String]) -> Option<Rect> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width() - 6.0, TABLE_ROW), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("{name} {}", figures.join(" ")))
    });
    ui.is_rect_visible(rect).then_some(rect)
}

/// A colour, a name, and figures in columns on the right.
pub fn tally_row(ui: &mut Ui, colour: Option<Rgb>, name: &str, figures: &[String]) {
    let Some(rect) = table_row(ui, name, figures) else { return };
    let (ink, mut room) = (theme::colours(ui).text, rect.with_min_x(rect.left() + 18.0));
    if let Some(colour) = colour {
        ui.painter().rect_filled(
            Align2::LEFT_CENTER.align_size_within_rect(vec2(12.0, 12.0), rect),
            3.0,
            sprites::colour(colour),
        );
    }
    for (column, figure) in (0_u8..).zip(figures.iter().rev()) {
        let end = rect.right_center() - vec2(f32::from(column) * FIGURE_WIDTH, 0.0);
        room.max.x = ui.painter().text(end, Align2::RIGHT_CENTER, figure, FONT, ink).left() - 4.0;
    }
    paint_text(ui, room, Align2::LEFT_CENTER, name, FONT, ink);
}

/// A name and a figure, over a bar that fills `share` of the row.
pub fn bar_row(ui: &mut Ui, colour: Rgb, name: &str, share: f32, figure: String) {
    let Some(rect) = table_row(ui, name, std::slice::from_ref(&figure)) else { return };
    let bar = rect.with_max_x(rect.left() + (rect.width() * share).max(3.0));
    ui.painter().rect_filled(bar, 3.0, sprites::colour(colour).gamma_multiply(0.45));
    let (ink, room) = (theme::colours(ui).strong_text, rect.shrink2(vec2(6.0, 0.0)));
    let figure = ui.painter().text(room.right_center(), Align2::RIGHT_CENTER, figure, FONT, ink);
    paint_text(ui, room.with_max_x(figure.left() - 4.0), Align2::LEFT_CENTER, name, FONT, ink);
}
