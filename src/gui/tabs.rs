//! The open maps, of which one is shown.

use std::path::Path;

use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{Button, Popup, ScrollArea, Ui};

use super::command::Orders;

use super::{Editor, widgets};

/// Beside the tabs, for the list of them and for the plus.
const ROOM_FOR_BUTTONS: f32 = 72.0;

#[derive(Default)]
pub struct Tabs {
    pub editors: Vec<Editor>,
    current: usize,
}

impl Tabs {
    pub fn current(&self) -> Option<&Editor> {
        self.editors.get(self.current)
    }

    pub fn current_mut(&mut self) -> Option<&mut Editor> {
        self.editors.get_mut(self.current)
    }

    /// An index past the last shows the welcome screen.
    pub fn switch_to(&mut self, index: usize) {
        if let Some(editor) = self.current_mut() {
            editor.session.settle();
            editor.toolbox.cancel();
        }
        self.current = index.min(self.editors.len());
    }

    pub fn step(&mut self, forward: bool) {
        let count = self.editors.len().max(1);
        self.switch_to((self.current.min(count - 1) + if forward { 1 } else { count - 1 }) % count);
    }

    pub fn add(&mut self, editor: Editor) {
        self.switch_to(self.editors.len());
        self.editors.push(editor);
    }

    pub fn close_current(&mut self) {
        if self.current < self.editors.len() {
            self.editors.remove(self.current);
            self.current = self.current.min(self.editors.len().saturating_sub(1));
        }
    }

    pub fn showing(&self, path: &Path) -> Option<usize> {
        let real = std::fs::canonicalize(path).ok()?;
        let is_it = |open: &Path| std::fs::canonicalize(open).is_ok_and(|open| open == real);
        self.editors.iter().position(|editor| editor.document().origin().is_some_and(is_it))
    }

    pub fn show(&self, ui: &mut Ui, orders: &mut Orders) {
        let (key, shown) = (ui.scope_id().with("tab in view"), (self.current, self.editors.len()));
        let has_changed =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(key, shown), shown)) != shown;
        let row = ScrollArea::horizontal()
            .id_salt("tabs")
            .max_width(ui.available_width() - ROOM_FOR_BUTTONS);
        ui.style_mut().always_scroll_the_only_direction = true;
        let row = row.scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (index, editor) in self.editors.iter().enumerate() {
                let (name, chosen) = (editor.document().name(), index == self.current);
                let unsaved = if editor.document().has_unsaved_changes() { " •" } else { "" };
                let tab = ui
                    .add(Button::selectable(chosen, format!("{name}{unsaved}")))
                    .accessible_name(format!("Tab {name}"));
                let close = ui.scope(|ui| {
                    ui.spacing_mut().button_padding.x = 3.0;
                    widgets::icon_button(ui, "close", &format!("Close {name}"), false)
                });
                if chosen && has_changed {
                    ui.scroll_to_rect(tab.rect.union(close.response.rect), None);
                }
                let closing = close.inner.clicked() || tab.middle_clicked();
                if tab.clicked() || closing {
                    orders.later(move |app| {
                        app.tabs.switch_to(index);
                        if closing {
                            app.close_map();
                        }
                    });
                }
                ui.add_space(6.0);
            }
        });
        if row.content_size.x > row.inner_rect.width() + 1.0 {
            Popup::menu(&widgets::icon_button(ui, "unfolded", "All open maps", false)).show(|ui| {
                for (index, editor) in self.editors.iter().enumerate() {
                    if ui
                        .selectable_label(index == self.current, editor.document().name())
                        .clicked()
                    {
                        orders.later(move |app| app.tabs.switch_to(index));
                    }
                }
            });
        }
        if !self.editors.is_empty()
            && widgets::icon_button(ui, "plus", "Samples and recent maps", self.current().is_none())
                .clicked()
        {
            orders.later(|app| app.tabs.switch_to(usize::MAX));
        }
    }
}
