//! A document being worked on: what to show, and the two ways of changing it.

use std::sync::Arc;

use super::{Document, Messages};
use crate::edit::{Draft, EditError, Focus, Revision};
use crate::grid::CellSet;
use crate::tools::{self, Basis};
use crate::world::{Catalog, Map, World};

/// Differs whenever the world does, adjustments included, or the map or floor that is shown.
pub type Version = (Revision, u64, Focus);

pub struct Session {
    pub document: Document,

    pub messages: Messages,
    /// A value that is being dragged or typed, and will become one step when that ends.
    adjustment: Option<Draft>,
    adjustments: u64,
}

impl Session {
    pub fn new(document: Document) -> Self {
        Self { document, messages: Messages::default(), adjustment: None, adjustments: 0 }
    }

    pub fn world(&self) -> &World {
        self.adjustment.as_ref().map_or(self.document.world(), Draft::world)
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.world().catalog
    }

    /// The map and the floor that are shown.
    pub fn focus(&self) -> Focus {
        self.adjustment.as_ref().map_or(self.document.history.focus(), |draft| draft.focus)
    }

    pub fn map_index(&self) -> usize {
        self.focus().map
    }

    pub fn look_at(&mut self, focus: Focus) {
        self.settle();
        self.document.history.look_at(focus);
    }

    pub fn map(&self) -> &Map {
        self.world().map(self.map_index())
    }

    pub fn selection(&self) -> &Arc<CellSet> {
        self.document.history.selection()
    }

    pub fn version(&self) -> Version {
        (self.document.history.revision(), self.adjustments, self.focus())
    }

    /// Whether reading so many cells is too slow, or fetches too much, to do unasked.
    pub fn is_costly(&self, cells: u64) -> bool {
        cells > if self.world().is_remote() { 1 << 16 } else { 1 << 23 }
    }

    /// A copy for work in the background.
    pub fn snapshot(&self) -> (Arc<Catalog>, Map) {
        (self.catalog().clone(), self.map().clone())
    }

    /// Makes one undoable step or, if `change` fails, says why not.
    pub fn try_change<T>(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Draft) -> Result<T, EditError>,
    ) -> Option<T> {
        self.settle();
        let outcome = self.try_adjust(label, change);
        self.settle();
        outcome
    }

    pub fn change(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Draft)) {
        self.settle();
        self.adjust(label, change);
        self.settle();
    }

    /// Like [`Self::try_change`], but joins the changes of the same label that came just before.
    pub fn try_adjust<T>(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Draft) -> Result<T, EditError>,
    ) -> Option<T> {
        let label = label.into();
        if self.adjustment.as_ref().is_some_and(|draft| draft.label != label) {
            self.settle();
        }
        let mut draft =
            self.adjustment.clone().unwrap_or_else(|| self.document.history.draft(label));
        let outcome = change(&mut draft).map_err(|error| self.refuse(&error)).ok()?;
        (self.adjustment, self.adjustments) = (Some(draft), self.adjustments + 1);
        Some(outcome)
    }

    pub fn adjust(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Draft)) {
        self.try_adjust(label, |draft| {
            change(draft);
            Ok(())
        });
    }

    pub fn is_adjusting(&self, label: &str) -> bool {
        self.adjustment.as_ref().is_some_and(|draft| draft.label == label)
    }

    /// Ends the adjustment in progress.
    pub fn settle(&mut self) {
        if let Some(draft) = self.adjustment.take() {
            self.commit(draft);
        }
    }

    /// What work in the background starts from.
    pub fn basis(&self) -> Basis {
        tools::Context::new(&self.document.history).basis()
    }

    /// Takes up work that was done in the background, unless that would undo a later change. Returns whether it did.
    pub fn finish(&mut self, basis: &Basis, outcome: Result<Draft, EditError>) -> bool {
        self.settle();
        match outcome {
            Ok(draft) if *basis == self.basis() => return self.commit(draft),
            Ok(draft) => self
                .messages
                .warn(format!("“{}” was not done, as the map changed meanwhile", draft.label)),
            Err(error) => self.refuse(&error),
        }
        false
    }

    fn commit(&mut self, mut draft: Draft) -> bool {
        if let Some(remark) = draft.remark.take() {
            self.messages.warn(remark);
        }
        let outcome = self.document.history.try_commit(draft);
        outcome.map_err(|refusal| self.refuse(&refusal.into())).is_ok()
    }

    pub fn refuse(&mut self, error: &EditError) {
        self.messages.warn(format!("Nothing was changed: {error}"));
    }

    pub fn select(&mut self, label: &str, cells: CellSet) {
        self.change(label, |draft| draft.selection = cells.into());
    }
}
