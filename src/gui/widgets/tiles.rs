//! Buttons that have a picture above their label.

use eframe::egui::{
    Align2, FontId, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
};

use super::rows::paint_text;
use crate::gui::theme;

const LABEL_HEIGHT: f32 = 14.0;

/// Returns the room left for a picture too.
pub fn tile(ui: &mut Ui, size: Vec2, label: &str, chosen: bool) -> (Response, Rect) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, chosen, label));
    let colours = theme::colours(ui);
    if chosen {
        ui.painter().rect(
            rect,
            6.0,
            colours.chosen,
            Stroke::new(1.0, colours.accent),
            StrokeKind::Inside,
        );
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 6.0, colours.hovered);
    }
    let (picture, words) =
        rect.shrink2([1.0, 3.0].into()).split_top_bottom_at_y(rect.bottom() - 3.0 - LABEL_HEIGHT);
    paint_text(
        ui,
        words,
        Align2::CENTER_BOTTOM,
        label,
        FontId::proportional(11.0),
        if chosen { colours.strong_text } else { colours.text },
    );
    (response, picture.shrink2([3.0, 1.0].into()))
}

pub fn icon_tile(ui: &mut Ui, size: Vec2, icon: &str, label: &str, chosen: bool) -> Response {
    let (response, picture) = tile(ui, size, label, chosen);
    let icon = super::icon(ui, icon).tint(theme::colours(ui).text);
    icon.paint_at(
        ui,
        Rect::from_center_size(picture.center().round(), Vec2::splat(super::ICON_SIDE)),
    );
    response
}
