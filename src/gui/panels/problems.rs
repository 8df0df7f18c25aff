//! The map's problems, searched for in the background after each change.

use std::sync::Arc;

use eframe::egui::{Context, Ui};

use super::Desk;
use crate::analysis::{Problem, ProblemKind, problems, problems_since};
use crate::gui::background::Derived;
use crate::gui::pictures::Pictures;
use crate::gui::session::Version;
use crate::gui::{Session, theme, widgets};
use crate::world::{Catalog, Map};

/// What was found, and in what.
struct Search {
    catalog: Arc<Catalog>,
    map: Map,
    found: Vec<Problem>,
    /// The ground under every structure has been looked at.
    is_complete: bool,
}

impl Search {
    /// Reads no more than has changed since `last`. Unless `thorough`, it reads no more than that in any case.
    fn run(catalog: Arc<Catalog>, map: Map, last: Option<Arc<Self>>, thorough: bool) -> Self {
        let last = last.filter(|last| {
            last.map.grid() == map.grid() && last.catalog.structures == catalog.structures
        });
        let (found, is_complete) = match last.filter(|last| last.is_complete || !thorough) {
            Some(last) => {
                (problems_since(&catalog, &map, &last.map, &last.found), last.is_complete)
            }
            None if thorough => (problems(&catalog, &map), true),
            None => (problems_since(&catalog, &map, &map, &[]), false),
        };
        let is_complete = is_complete && found.is_ok();
        let found = found.unwrap_or_else(|error| {
            vec![Problem { kind: ProblemKind::Unreadable, message: error.to_string(), cell: None }]
        });
        Self { catalog, map, found, is_complete }
    }
}

#[derive(Default)]
pub struct Problems {
    search: Derived<(Version, bool), Arc<Search>>,
    /// The designer has asked for a check that may fetch most of the map.
    may_fetch: bool,
}

impl Problems {
    pub fn keep_current(&mut self, context: &Context, session: &Session) {
        let (last, thorough) =
            (self.search.latest().cloned(), self.may_fetch || !session.world().is_remote());
        self.search.follow_gently(context, (session.version(), thorough), |_| {
            let (catalog, map) = session.snapshot();
            move || Arc::new(Search::run(catalog, map, last, thorough))
        });
    }

    fn of_the_map(&self) -> &[Problem] {
        self.search.latest().map_or(&[], |search| &search.found)
    }

    fn show_what_is_unchecked(&mut self, ui: &mut Ui, session: &Session) {
        if self.search.latest().is_some_and(|search| search.is_complete) {
            return;
        }
        if session.world().is_remote() && !self.may_fetch {
            ui.weak(
                "The ground under each structure is still on the server, and has not been checked.",
            );
            self.may_fetch = ui.button("Fetch and check it").clicked();
        } else if let Some(job) = self.search.job() {
            let show = |ui: &mut Ui| {
                if self.may_fetch {
                    widgets::progress_with_cancel(ui, job, 190.0)
                } else {
                    widgets::progress_bar(ui, job, 190.0)
                }
            };
            self.may_fetch &= !ui.horizontal(show).inner;
        }
    }

    pub fn count(&self, pictures: &Pictures) -> usize {
        pictures.problems().count() + self.of_the_map().len()
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.show_what_is_unchecked(ui, desk.session);
        if self.count(desk.pictures) == 0 {
            ui.label("None found.");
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
