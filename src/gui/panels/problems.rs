//! The map's problems, searched for in the background after each change.

use eframe::egui::{Button, Popup, RichText, ScrollArea, Ui};

use crate::analysis::{Problem, problems};
use crate::document::{Job, Waker};
use crate::edit::{History, Revision};
use crate::grid::Cell;
use crate::gui::{theme, widgets};
use crate::ram::grouped;

pub struct Problems {
    found: Vec<Problem>,
    searched: Option<Revision>,
    search: Option<Job<Vec<Problem>>>,
    waker: Waker,
}

impl Problems {
    pub fn new(waker: Waker) -> Self {
        Self { found: Vec::new(), searched: None, search: None, waker }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn keep_current(&mut self, history: &History, map: usize) {
        if let Some(Ok(found)) = Job::finished(&mut self.search) {
            self.found = found;
        }
        if self.search.is_none()
            && self.searched.replace(history.revision()) != Some(history.revision())
        {
            let world = history.world().clone();
            self.search = Some(Job::spawn(&self.waker, move || {
                problems(&world.catalog, world.map(map)).unwrap_or_else(|error| {
                    vec![Problem { message: error.to_string(), cell: None }]
                })
            }));
        }
    }

    /// A count that opens the list. Returns the cell of the problem that was clicked.
    pub fn show(&self, ui: &mut Ui) -> Option<Cell> {
        let count = match self.found.len() {
            0 => return None,
            1 => "1 problem".into(),
            many => format!("{} problems", grouped(many as u64)),
        };
        let warning = theme::colours(ui).warning;
        let button = Button::new((
            widgets::sized_icon(ui, "warning", 14.0).tint(warning),
            RichText::new(count).color(warning),
        ));
        let list = |ui: &mut Ui| {
            let row_height = ui.spacing().interact_size.y;
            let rows = |ui: &mut Ui, rows| {
                let shown: &[Problem] = &self.found[rows];
                shown.iter().filter(|problem| ui.button(problem.to_string()).clicked()).last()?.cell
            };
            ScrollArea::vertical()
                .max_height(300.0)
                .show_rows(ui, row_height, self.found.len(), rows)
                .inner
        };
        Popup::menu(&ui.add(button)).show(list)?.inner
    }
}
