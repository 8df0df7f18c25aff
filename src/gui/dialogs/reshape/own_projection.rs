//! Making the projection in view the map's own, in either of two ways that are shown side by side.

use eframe::egui::{Align, Layout, Ui};

use super::{Plan, Reshape};
use crate::document::Session;
use crate::grid::Projection;
use crate::gui::dialogs::{Dialog, modal};
use crate::gui::{App, widgets};

/// The name of each way, and what it does.
const WAYS: [[&str; 2]; 2] = [
    ["Keep every cell", "No cell moves, so it looks as it does in view now."],
    ["Keep the shape", "Cells are rearranged, so the geography looks as it did."],
];

pub struct OwnProjection {
    title: String,
    ways: [Reshape; 2],
}

impl OwnProjection {
    pub fn new(session: &Session, projection: Projection) -> Self {
        Self {
            title: format!("Make the map {}", projection.full_name().to_lowercase()),
            ways: [Plan::Project(projection), Plan::convert_to(session, projection)]
                .map(Reshape::new),
        }
    }
}

fn show_way(ui: &mut Ui, way: &mut Reshape, [name, effect]: [&str; 2], session: &Session) {
    // Or the dialog would jump as the previews arrive.
    ui.set_min_height(420.0);
    ui.strong(name);
    ui.weak(effect);
    way.show_outcome(ui, session);
    way.plan.layout_options(ui, session.catalog(), session.map().grid());
}

impl Dialog for OwnProjection {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(editor) = app.tabs.current_mut() else { return false };
        let mut chosen = None;
        let (cancelled, dismissed) = modal(&app.context, &self.title, 720.0, |ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            ui.columns(2, |columns| {
                for ((column, way), words) in columns.iter_mut().zip(&mut self.ways).zip(WAYS) {
                    column.vertical(|ui| show_way(ui, way, words, &editor.session));
                }
            });
            ui.add_space(8.0);
            ui.columns_const(|[left, right]| {
                let mut button = |ui: &mut Ui, index: usize| {
                    let add = |ui: &mut Ui| widgets::primary_button(ui, WAYS[index][0]);
                    if ui.add_enabled_ui(self.ways[index].is_ready(), add).inner.clicked() {
                        chosen = Some(index);
                    }
                };
                left.horizontal(|ui| button(ui, 0));
                let row = right.horizontal(|ui| {
                    button(ui, 1);
                    let cancel = |ui: &mut Ui| widgets::plain_button(ui, "Cancel").clicked();
                    ui.with_layout(Layout::right_to_left(Align::Center), cancel).inner
                });
                row.inner
            })
        });
        if let Some(index) = chosen {
            self.ways[index].apply(editor);
        }
        chosen.is_none() && !cancelled && !dismissed
    }
}
