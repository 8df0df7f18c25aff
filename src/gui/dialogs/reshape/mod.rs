//! The dialog for changes to the whole map. It shows the result, its RAM and its losses first.

mod own_projection;
mod plan;
mod remaking;

use eframe::egui::{RichText, TextureHandle, Ui};

pub use own_projection::OwnProjection;
pub use plan::Plan;
pub use remaking::Remaking;

use super::{Dialog, confirm, modal, preview};
use crate::document::Session;
use crate::edit::Draft;
use crate::grid::Size;
use crate::gui::background::Derived;
use crate::gui::{App, Editor, theme, widgets};
use crate::ram::{Bytes, Contents, Estimate, Load};

struct Reshaped {
    draft: Draft,
    losses: Vec<String>,
    picture: Option<TextureHandle>,
}

pub struct Reshape {
    plan: Plan,
    outcome: Derived<Plan, Result<Reshaped, String>>,
}

impl Reshape {
    pub fn new(plan: Plan) -> Self {
        Self { plan, outcome: Derived::default() }
    }

    fn is_ready(&self) -> bool {
        let Some(Ok(Reshaped { draft, .. })) = self.outcome.current(&self.plan) else {
            return false;
        };
        // A change of projection may suspend a wrap, and is listed as a problem then.
        matches!(self.plan, Plan::Project(_) | Plan::Remake(_))
            || draft.map().grid().check_wrap().is_ok()
    }

    fn apply(&self, editor: &mut Editor) {
        let Some(Ok(Reshaped { draft, .. })) = self.outcome.current(&self.plan) else { return };
        if draft.map().size() != editor.map().size() {
            editor.canvas.fit();
        }
        editor.session.change(&draft.label, |present| *present = draft.clone());
        editor.toolbox.marks = Default::default();
    }

    fn show_outcome(&mut self, ui: &mut Ui, session: &Session) {
        let outcome = self.outcome.follow(ui.ctx(), self.plan.clone(), |plan| {
            let (context, plan, mut draft) =
                (ui.ctx().clone(), plan.clone(), session.document.history.draft(plan.words()[0]));
            move || {
                let losses = plan.carry_out(&mut draft)?;
                Ok(Reshaped {
                    picture: preview::draw(&context, &draft.world().catalog, draft.map()),
                    draft,
                    losses,
                })
            }
        });
        preview::frame(
            ui,
            if matches!(self.plan, Plan::Remake(_)) { 250.0 } else { 200.0 },
            outcome.and_then(|outcome| outcome.as_ref().ok()?.picture.as_ref()),
        );
        if let Ok(grid) = self.plan.grid(session.map().grid())
            && !matches!(self.plan, Plan::Remake(_))
        {
            show_ram(ui, session, grid.size);
        }
        match self.outcome.current(&self.plan) {
            None => drop(
                self.outcome.job().map(|job| widgets::progress_bar(ui, job, ui.available_width())),
            ),
            Some(Err(cause)) => {
                drop(ui.colored_label(
                    theme::colours(ui).error,
                    format!("This cannot be done: {cause}."),
                ))
            }
            Some(Ok(Reshaped { losses, .. })) if matches!(self.plan, Plan::Remake(_)) => {
                losses.iter().for_each(|remark| _ = ui.label(remark))
            }
            Some(Ok(Reshaped { losses, .. })) if losses.is_empty() => {
                drop(ui.label("Nothing is lost."))
            }
            Some(Ok(Reshaped { losses, .. })) => losses
                .iter()
                .for_each(|loss| drop(ui.colored_label(theme::colours(ui).warning, loss))),
        }
    }
}

fn show_ram(ui: &mut Ui, session: &Session, size: Size) {
    let contents = Contents::of(session.catalog(), session.map());
    let game = &session.world().game_memory;
    for (when, size) in [("Now", contents.load.size), ("After", size)] {
        let bytes = Estimate::new(game, &contents, Load { size, ..contents.load }).dense();
        let colour = if bytes > game.budget_bytes {
            theme::colours(ui).error
        } else {
            theme::colours(ui).strong_text
        };
        let cost = RichText::new(format!("{} in your game", Bytes(bytes).decimal())).color(colour);
        widgets::ends(ui, |ui| ui.label(format!("{when}: {size}")), |ui| ui.label(cost));
    }
}

impl Dialog for Reshape {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(editor) = app.tabs.current_mut() else { return false };
        let ([title, verb], session) = (self.plan.words(), &editor.session);
        let (answer, dismissed) = modal(&app.context, title, 640.0, |ui| {
            ui.columns(2, |columns| {
                columns[0]
                    .vertical(|ui| self.plan.form(ui, session.catalog(), session.map().grid()));
                columns[1].set_min_height(330.0);
                columns[1].vertical(|ui| self.show_outcome(ui, session));
            });
            confirm(ui, verb, self.is_ready())
        });
        if answer == Some(true) {
            self.apply(editor);
        }
        answer.is_none() && !dismissed
    }
}
