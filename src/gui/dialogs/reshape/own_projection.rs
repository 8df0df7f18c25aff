//! Making the projection in view the map's own, in either of two ways that are shown side by side.

use eframe::egui::Ui;

use super::{Plan, Reshape};
use crate::grid::Projection;
use crate::gui::dialogs::{Dialog, buttons, modal};
use crate::gui::{App, Session, widgets};

/// The name of each way, and what it does.
const WAYS: [[&str; 2]; 2] = [
    [
        "Keep every cell",
        "No cell moves in the array, so shapes lean or stretch as you see them now.",
    ],
    ["Keep the shape", "Cells are rearranged, so that the geography looks as it did."],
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

/// Returns whether its button was pressed.
fn show_way(ui: &mut Ui, way: &mut Reshape, [name, effect]: [&str; 2], session: &Session) -> bool {
    let button = ui.add_enabled_ui(way.is_ready(), |ui| widgets::primary_button(ui, name)).inner;
    ui.allocate_ui([ui.available_width(), 36.0].into(), |ui| {
        ui.set_min_height(36.0);
        ui.weak(effect);
    });
    way.show_outcome(ui, session);
    way.plan.layout_options(ui, session.catalog(), session.map().grid());
    button.clicked()
}

impl Dialog for OwnProjection {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(editor) = app.tabs.current_mut() else { return false };
        let mut chosen = None;
        let (cancelled, dismissed) = modal(&app.context, &self.title, 720.0, |ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            ui.columns(2, |columns| {
                for (index, column) in columns.iter_mut().enumerate() {
                    column.vertical(|ui| {
                        ui.set_min_height(440.0);
                        if show_way(ui, &mut self.ways[index], WAYS[index], &editor.session) {
                            chosen = Some(index);
                        }
                    });
                }
            });
            buttons(ui, |ui| widgets::plain_button(ui, "Cancel").clicked())
        });
        if let Some(index) = chosen {
            self.ways[index].apply(editor);
        }
        chosen.is_none() && !cancelled && !dismissed
    }
}
