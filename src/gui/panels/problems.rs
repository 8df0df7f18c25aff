//! The world's problems, searched for in the background after each change.

use std::sync::Arc;

use eframe::egui::{Button, Context, RichText, ScrollArea, Ui};

use super::PanelContext;
use crate::analysis::{Audit, Problem, ProblemKind};
use crate::document::{Session, Version};
use crate::gui::background::Derived;
use crate::gui::pictures::Pictures;
use crate::gui::{theme, widgets};
use crate::storage::ReadError;
use crate::world::Spot;

/// Up to this many are shown in full. More get a line each.
const MAX_WRAPPED: usize = 40;

#[derive(Default)]
pub struct Problems {
    search: Derived<(Version, bool), Result<Arc<Audit>, ReadError>>,
    /// The designer has asked for a check that may fetch most of the map.
    may_fetch: bool,
}

impl Problems {
    pub fn keep_current(&mut self, context: &Context, session: &Session) {
        let (last, thorough) =
            (self.audit().cloned(), self.may_fetch || !session.world().is_remote());
        self.search.follow_gently(context, (session.version(), thorough), |_| {
            let world = session.world().clone();
            move || Audit::since(&world, last.as_deref(), thorough).map(Arc::new)
        });
    }

    fn audit(&self) -> Option<&Arc<Audit>> {
        self.search.latest()?.as_ref().ok()
    }

    fn show_what_is_unchecked(&mut self, ui: &mut Ui, session: &Session) {
        if self.audit().is_some_and(|audit| audit.is_complete) {
            return;
        }
        if session.world().is_remote() && !self.may_fetch {
            ui.weak(
                "The ground is still on the server, so structures and reach have not been checked.",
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
        pictures.problems().count()
            + self
                .search
                .latest()
                .map_or(0, |found| found.as_ref().map_or(1, |audit| audit.problems.len()))
    }

    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        self.show_what_is_unchecked(ui, panel.session);
        if self.count(panel.pictures) == 0 {
            ui.label(if self.audit().is_some() { "None found." } else { "Not checked yet." });
            ui.weak("Go on building. Whatever breaks a rule, such as a town under water or a room that nobody can reach, is listed here.");
            return;
        }
        let found = self.audit().map_or(&[][..], |audit| &audit.problems);
        let (general, placed): (Vec<_>, Vec<_>) = found
            .iter()
            .filter(|(_, problem)| {
                !matches!(problem.kind, ProblemKind::Conflict | ProblemKind::ResizedSheet)
            })
            .partition(|(_, problem)| problem.position.is_none());
        let unread =
            self.search.latest().and_then(|found| found.as_ref().err()).map(ToString::to_string);
        let is_long = placed.len() > MAX_WRAPPED;
        ScrollArea::vertical()
            .id_salt("general")
            .max_height(ui.available_height() * if is_long { 0.4 } else { 1.0 })
            .show(ui, |ui| {
                super::decisions::show(ui, panel);
                let general =
                    panel.pictures.problems().chain(general.iter().map(|(_, problem)| problem));
                for message in general.map(|problem| &problem.message).chain(&unread) {
                    ui.colored_label(theme::colours(ui).warning, message);
                }
                placed
                    .iter()
                    .filter(|_| !is_long)
                    .for_each(|found| self.show_row(ui, panel, found, true));
            });
        if is_long {
            widgets::long_list(ui, placed.len(), |ui, index| {
                self.show_row(ui, panel, placed[index], false)
            });
        }
    }

    fn show_row(
        &self,
        ui: &mut Ui,
        panel: &mut PanelContext,
        (map, problem): &(usize, Problem),
        wrapped: bool,
    ) {
        let (Some(audit), Some(position)) = (self.audit(), problem.position) else { return };
        // The maps may have changed since they were looked at.
        let own = audit.world().map(*map);
        let is_shown = own.key == panel.session.map().key;
        let place =
            if is_shown { position.to_string() } else { format!("{} {position}", own.name) };
        let chosen = is_shown && panel.is_inspected(position);
        let row = if wrapped {
            let text = RichText::new(format!("{} · {place}", problem.message)).size(13.0);
            ui.add(Button::selectable(chosen, text).wrap())
        } else {
            widgets::list_row(ui, &problem.message, &place, chosen).on_hover_text(&problem.message)
        };
        if row.clicked() {
            let map = panel.session.world().maps().position(|map| map.key == own.key);
            map.into_iter().for_each(|map| panel.jump_to(Spot { map, position }));
        }
    }
}
