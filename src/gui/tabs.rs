//! The open maps, of which one is shown.

use std::path::Path;

use eframe::egui::{Button, ScrollArea, Ui};

use super::command::Orders;

use super::{Editor, widgets};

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
        ScrollArea::horizontal().id_salt("tabs").show(ui, |ui| {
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
            if !self.editors.is_empty()
                && widgets::icon_button(
                    ui,
                    "plus",
                    "Samples and recent maps",
                    self.current().is_none(),
                )
                .clicked()
            {
                orders.later(|app| app.tabs.switch_to(usize::MAX));
            }
        });
    }
}
