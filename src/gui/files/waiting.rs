//! Work that the window waits for. If it is slow there is a progress bar, and it can be called off.

use std::time::Duration;

use eframe::egui::Context;

use super::{Failure, Loaded};
use crate::document::Job;
use crate::edit::{Draft, EditError};
use crate::gui::App;
use crate::gui::background::waker;

/// Most work is over within this, and then seems to have been done on the spot.
const AT_ONCE: Duration = Duration::from_millis(20);

impl App {
    pub(super) fn in_background<T: Send + 'static>(
        &mut self,
        title: &'static str,
        read: impl FnOnce(&Context) -> Result<T, Failure> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let context = self.context.clone();
        let work =
            move || read(&context).map(|read| Box::new(|app: &mut Self| then(app, read)) as Loaded);
        (self.files.loading, self.files.loading_title) =
            (Some(Job::spawn(&waker(&self.context), work)), title);
    }

    /// For work that is usually quick.
    pub(in crate::gui) fn work<T: Send + 'static>(
        &mut self,
        title: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.in_background(title, |_| Ok(work()), then);
        self.take_up_loaded(AT_ONCE);
    }

    /// Makes one undoable step of a change that may have many cells to go through.
    pub(in crate::gui) fn change_in_background(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Draft) -> Result<(), EditError> + Send + 'static,
    ) {
        self.change_in_background_then(label, change, |_, ()| ());
    }

    /// `then` is called only if the change has been made.
    pub(in crate::gui) fn change_in_background_then<T: Send + 'static>(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Draft) -> Result<T, EditError> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let Some(session) = self.editor_mut().map(|editor| &mut editor.session) else { return };
        session.settle();
        let (mut draft, basis) = (session.document.history.draft(label), session.basis());
        self.work(
            "Changing the map…",
            move || change(&mut draft).map(|made| (draft, made)),
            move |app, outcome| {
                let Some(session) = app.editor_mut().map(|editor| &mut editor.session) else {
                    return;
                };
                match outcome {
                    Ok((draft, made)) => {
                        if session.finish(&basis, Ok(draft)) {
                            then(app, made);
                        }
                    }
                    Err(error) => session.refuse(&error),
                }
            },
        );
    }

    pub(in crate::gui) fn take_up_loaded(&mut self, patience: Duration) {
        match Job::finished_within(&mut self.files.loading, patience).map(|outcome| outcome?) {
            Some(Ok(then)) => then(self),
            Some(Err(error)) => self.fail(error),
            None => {}
        }
    }
}
