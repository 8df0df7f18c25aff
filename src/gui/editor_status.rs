//! What the editor says of an open map: the status bar, and why some of it cannot be shown.

use std::path::PathBuf;

use eframe::egui::{Align2, Area, Frame, Id, Ui, vec2};

use super::command::Orders;
use super::dialogs::OpenUrl;
use super::editor::shown_world;
use super::panels::status_bar;
use super::{Editor, theme, widgets};
use crate::ram::{Contents, Estimate};

impl Editor {
    pub(super) fn show_status(&mut self, ui: &mut Ui, orders: &mut Orders) {
        let world = shown_world(&self.session, &self.toolbox);
        let map = world.map(self.session.map_index());
        let contents = Contents::of(&world.catalog, map);
        let state = status_bar::Status {
            catalog: &world.catalog,
            map,
            position: self
                .canvas
                .hovered_cell()
                .map(|cell| self.session.focus().spot(cell).position),
            selected: self.session.selection().len(),
            zoom: self.canvas.camera().zoom / map.actual_zoom(),
            ram: Estimate::new(&world.game_memory, &contents, contents.load).dense(),
            problems: self.panels.problem_count(&self.pictures),
            hint: match (&self.walk, self.toolbox.marks.link_start) {
                (Some(_), _) => {
                    "Arrows or Q W E A D Z X C walk · Enter takes a link · click to walk there · Esc stops"
                }
                _ if self.toolbox.marks.referring.is_some() => {
                    "Click the object to refer to · Esc cancels"
                }
                (_, Some(_)) => {
                    "Now click where the link leads, on this map or another · Esc cancels"
                }
                _ => self.toolbox.settings.hint(),
            },
        };
        let mut cancelled = false;
        status_bar::show(ui, &state, &self.session.messages, orders, |ui| {
            if let Some(job) = self
                .document()
                .write_under_way()
                .filter(|job| widgets::progress_with_cancel(ui, job, 170.0))
            {
                job.progress.cancel();
            }
            cancelled = self
                .runner
                .gesture_job()
                .is_some_and(|job| widgets::progress_with_cancel(ui, job, 170.0));
        });

        if cancelled {
            self.runner.cancel(&mut self.toolbox);
        }
    }

    /// Why some of the map cannot be shown, over the top of it.
    pub(super) fn show_trouble(&mut self, ui: &Ui, orders: &mut Orders) {
        let Some(trouble) = self.canvas.trouble().cloned() else { return };
        let area = Area::new(Id::unique("trouble"))
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(ui.max_rect().center_top() + vec2(0.0, 12.0));
        let colour = theme::colours(ui).error;
        area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(10.0).stroke((1.0, colour)).show(ui, |ui| {
                ui.set_width(420.0);
                ui.colored_label(colour, format!("Some of the map cannot be read: {trouble}."));
                ui.weak("It is shown roughly or hatched, and is never saved as blank.");
                ui.horizontal(|ui| {
                    let is_remote = self.session.world().is_remote();
                    if (trouble.can_retry || is_remote) && ui.button("Try again").clicked() {
                        self.read_again();
                    }
                    if is_remote && ui.button("Another address…").clicked() {
                        orders.later(|app| app.open_dialog(OpenUrl::to_reconnect(None)));
                    }
                    let damaged =
                        self.document().path().filter(|_| !trouble.can_retry && !is_remote);
                    if let Some(path) = damaged.map(PathBuf::from)
                        && ui.button("Salvage the rest of the file").clicked()
                    {
                        orders.later(|app| app.salvage(path));
                    }
                });
            });
        });
    }
}
