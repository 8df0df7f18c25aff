//! The map's problems, searched for in the background after each change.

use eframe::egui::{Context, Ui};

use super::Desk;
use crate::analysis::{Problem, ProblemKind, problems};
use crate::gui::background::Derived;
use crate::gui::pictures::Pictures;
use crate::gui::session::Version;
use crate::gui::{Session, theme, widgets};

#[derive(Default)]
pub struct Problems(Derived<Version, Vec<Problem>>);

impl Problems {
    pub fn keep_current(&mut self, context: &Context, session: &Session) {
        self.0.follow_gently(context, session.version(), |_| {
            let (catalog, map) = session.snapshot();
            move || {
                problems(&catalog, &map).unwrap_or_else(|error| {
                    vec![Problem {
                        kind: ProblemKind::Unreadable,
                        message: error.to_string(),
                        cell: None,
                    }]
                })
            }
        });
    }

    fn of_the_map(&self) -> &[Problem] {
        self.0.latest().map_or(&[], Vec::as_slice)
    }

    pub fn count(&self, pictures: &Pictures) -> usize {
        pictures.problems().count() + self.of_the_map().len()
    }

    pub fn show(&self, ui: &mut Ui, desk: &mut Desk) {
        if self.count(desk.pictures) == 0 {
            ui.label("None.");
            ui.weak("Overlaps, structures off the map or on forbidden terrain, stacks that break the rule and missing art would be listed here.");
            return;
        }
        let (general, placed) = self
            .of_the_map()
            .split_at(self.of_the_map().partition_point(|problem| problem.cell.is_none()));
        let height = ui.available_height() * if placed.is_empty() { 1.0 } else { 0.4 };
        eframe::egui::ScrollArea::vertical().id_salt("general").max_height(height).show(ui, |ui| {
            for problem in desk.pictures.problems().chain(general) {
                ui.colored_label(theme::colours(ui).warning, &problem.message);
            }
        });
        widgets::long_list(ui, placed.len(), |ui, index| {
            let Problem { message, cell: Some(cell), .. } = &placed[index] else { return };
            let chosen = desk.toolbox.marks.inspected.contains(*cell);
            if widgets::list_row(ui, message, &cell.to_string(), chosen)
                .on_hover_text(message)
                .clicked()
            {
                desk.jump_to(*cell);
            }
        });
    }
}
