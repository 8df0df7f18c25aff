//! A panel's findings about many cells: kept current while that is cheap, and otherwise made on request.

use eframe::egui::Ui;

use crate::gui::background::Derived;
use crate::gui::{theme, widgets};
use crate::storage::ReadError;

pub struct Survey<K, T> {
    found: Derived<K, Result<T, ReadError>>,
    asked_for: Option<K>,
    called_off: Option<K>,
}

impl<K, T> Default for Survey<K, T> {
    fn default() -> Self {
        Self { found: Derived::default(), asked_for: None, called_off: None }
    }
}

impl<K: Clone + PartialEq, T: Send + 'static> Survey<K, T> {
    pub fn latest(&self) -> Option<&T> {
        self.found.latest()?.as_ref().ok()
    }

    /// Shows a button, a progress bar or an error, as needed. If `is_costly`, nothing is done until the
    /// button, which says `offer`, is pressed.
    pub fn show<W>(
        &mut self,
        ui: &mut Ui,
        key: K,
        is_costly: bool,
        offer: &str,
        prepare: impl FnOnce(&K) -> W,
    ) -> Option<&T>
    where
        W: FnOnce() -> Result<T, ReadError> + Send + 'static,
    {
        let is = |known: &Option<K>| known.as_ref() == Some(&key);
        if (is_costly || is(&self.called_off)) && !is(&self.asked_for) {
            self.found = Derived::default();
            if !ui.button(offer).clicked() {
                return None;
            }
            self.asked_for = Some(key.clone());
        }
        // What was asked for gets every core.
        if self.asked_for.as_ref() == Some(&key) {
            self.found.follow(ui.ctx(), key.clone(), prepare);
        } else {
            self.found.follow_gently(ui.ctx(), key.clone(), prepare);
        }
        let job = self.found.job().filter(|_| is_costly || self.found.latest().is_none());
        let mut stopped = job.is_some_and(|job| {
            ui.horizontal(|ui| widgets::progress_with_cancel(ui, job, 190.0)).inner
        });
        if let Some(Err(error)) = self.found.latest() {
            ui.colored_label(theme::colours(ui).error, error.to_string());
            stopped |= ui.button("Dismiss").clicked();
        }
        if stopped {
            *self = Self { called_off: Some(key), ..Self::default() };
        }
        self.latest()
    }

    /// For work that is known to be quick.
    pub fn at_once(
        &mut self,
        ui: &mut Ui,
        key: K,
        work: impl FnOnce(&K) -> Result<T, ReadError>,
    ) -> Option<&T> {
        let found = self.found.follow_at_once(key, work)?;
        found
            .as_ref()
            .map_err(|error| ui.colored_label(theme::colours(ui).error, error.to_string()))
            .ok()
    }
}
