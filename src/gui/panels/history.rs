//! The list of steps. Clicking one undoes or redoes up to it.

use eframe::egui::{Align, Button, Id, Layout, Rect, RichText, ScrollArea, Ui};

use crate::edit::History;
use crate::gui::widgets;

const ROW_HEIGHT: f32 = 20.0;

/// Returns how many steps should be done.
pub fn show(ui: &mut Ui, history: &History) -> Option<usize> {
    ui.add_space(2.0);
    widgets::caption(ui, "History");
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.spacing_mut().button_padding.y = 1.0;

    let list = ScrollArea::vertical()
        .id_salt("history")
        .auto_shrink(false)
        .min_scrolled_height(ROW_HEIGHT)
        .animated(false);
    let seen = Id::unique("history as last seen");
    let (position, now) = (history.position(), (history.position(), history.step_count()));
    let has_moved = ui.data(|data| data.get_temp(seen)) != Some(now);
    ui.data_mut(|data| data.insert_temp(seen, now));
    let mut chosen = None;
    list.show_rows(ui, ROW_HEIGHT, history.step_count() + 1, |ui, rows| {
        if has_moved {
            let top = ui.max_rect().top() + (position as f32 - rows.start as f32) * ROW_HEIGHT;
            let present = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW_HEIGHT);
            ui.scroll_to_rect(
                present.expand2(
                    [
                        0.0,
                        ((ui.clip_rect().height() - 2.0 * ROW_HEIGHT) / 2.0).clamp(0.0, ROW_HEIGHT),
                    ]
                    .into(),
                ),
                None,
            );
        }
        ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
            for row in rows {
                let label = RichText::new(
                    row.checked_sub(1).and_then(|step| history.label(step)).unwrap_or("Start"),
                );
                let label = if row > position { label.weak().italics() } else { label };
                if ui.add(Button::selectable(row == position, label).truncate()).clicked() {
                    chosen = Some(row);
                }
            }
        });
    });
    if let Some(row) = chosen {
        // The row is in view already, and must not jump from under the pointer.
        ui.data_mut(|data| data.insert_temp(seen, (row, history.step_count())));
    }
    chosen
}
