//! Undo and redo. A step holds the world on its other side, which shares all that the step left
//! alone, so applying one is a swap that cannot fail.

use std::cell::Cell;
use std::sync::Arc;

use super::{Draft, Focus};
use crate::grid::{CellSet, Span};
use crate::world::{MAX_MAPS, Refusal, World};

/// Identifies one state of a world. Undo returns to the revision that the state had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

#[derive(Debug)]
struct HistoryState {
    world: World,
    revision: Revision,
    /// Undone like an edit, but no part of the file.
    selection: Arc<CellSet>,
    focus: Focus,
}

impl HistoryState {
    /// A selection belongs to one map.
    fn look_at(&mut self, focus: Focus) {
        if std::mem::replace(&mut self.focus, focus).map != focus.map {
            self.selection = Arc::default();
        }
    }
}

#[derive(Debug)]
struct UndoStep {
    label: String,
    other_side: HistoryState,
    /// Before it and after it. Undo and redo go there, so that what they change is seen.
    foci: [Focus; 2],
    /// What only `other_side` holds, once that has been counted.
    bytes: Cell<Option<u64>>,
}

impl UndoStep {
    fn cross(&mut self, present: &mut HistoryState, focus: Focus) {
        std::mem::swap(&mut self.other_side, present);
        present.look_at(focus);
        self.bytes.set(None);
    }
}

impl undo::Edit for UndoStep {
    type Target = HistoryState;
    type Output = ();

    fn edit(&mut self, present: &mut HistoryState) {
        self.cross(present, self.foci[1]);
    }

    fn undo(&mut self, present: &mut HistoryState) {
        self.cross(present, self.foci[0]);
    }
}

#[derive(Debug)]
pub struct History {
    present: HistoryState,
    steps: undo::Record<UndoStep>,
    newest: Revision,
}

impl History {
    pub fn new(world: World) -> Self {
        let revision = Revision::default();
        Self {
            present: HistoryState {
                world,
                revision,
                selection: Arc::default(),
                focus: Focus::default(),
            },
            steps: undo::Record::new(),
            newest: revision,
        }
    }

    pub fn world(&self) -> &World {
        &self.present.world
    }

    pub fn revision(&self) -> Revision {
        self.present.revision
    }

    pub fn selection(&self) -> &Arc<CellSet> {
        &self.present.selection
    }

    pub fn focus(&self) -> Focus {
        self.present.focus
    }

    /// Turns to another map or floor, which is no step.
    pub fn look_at(&mut self, focus: Focus) {
        self.present.look_at(focus);
    }

    /// Starts a change to the present.
    pub fn draft(&self, label: impl Into<String>) -> Draft {
        Draft::new(label, self.world(), self.selection(), self.focus())
    }

    /// Like [`Self::commit`], unless the world would be past a limit.
    pub fn try_commit(&mut self, draft: Draft) -> Result<(), Refusal> {
        // Many edits add maps, and a world with more could not be opened again.
        if draft.world.maps().len() > MAX_MAPS {
            return Err(Refusal::WorldFull);
        }
        self.commit(draft);
        Ok(())
    }

    /// Makes the draft the present, as one step. A draft that changed nothing is dropped.
    pub fn commit(&mut self, Draft { label, mut world, selection, focus, .. }: Draft) {
        world.add_missing_layers(self.world());
        world.list_tilesets_that_draw();
        let other_side = match (world.is_same(self.world()), selection == *self.selection()) {
            (true, true) => return self.look_at(focus),
            (true, false) => HistoryState {
                world: self.world().clone(),
                revision: self.revision(),
                selection,
                focus,
            },
            (false, _) => {
                self.newest.0 += 1;
                HistoryState { world, revision: self.newest, selection, focus }
            }
        };
        let foci = [self.focus(), focus];
        self.steps
            .edit(&mut self.present, UndoStep { label, other_side, foci, bytes: Cell::new(None) });
    }

    /// How many steps there are, done or undone.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// How many steps are done.
    pub fn position(&self) -> usize {
        self.steps.head()
    }

    pub fn label(&self, step: usize) -> Option<&str> {
        self.step(step).map(|step| step.label.as_str())
    }

    fn step(&self, index: usize) -> Option<&UndoStep> {
        self.steps.get_entry(index).map(AsRef::<UndoStep>::as_ref)
    }

    pub fn undo(&mut self) {
        self.steps.undo(&mut self.present);
    }

    pub fn redo(&mut self) {
        self.steps.redo(&mut self.present);
    }

    /// Undoes or redoes until `position` steps are done.
    pub fn go_to(&mut self, position: usize) {
        self.steps.go_to(&mut self.present, position);
    }

    /// Heap bytes held for undo and redo, beyond what the present world holds.
    pub fn bytes(&self) -> u64 {
        let steps =
            self.steps.entries().map(AsRef::<UndoStep>::as_ref).enumerate().map(|(index, step)| {
                let bytes = step.bytes.get().unwrap_or_else(|| {
                    let (far, near) = (&step.other_side, self.near_side(index));
                    let spans = if Arc::ptr_eq(&far.selection, &near.selection) {
                        0
                    } else {
                        far.selection.spans().len()
                    };
                    far.world.bytes_not_in(Some(&near.world))
                        + (step.label.capacity() + spans * size_of::<Span>()) as u64
                });
                step.bytes.set(Some(bytes));
                bytes
            });
        steps.sum::<u64>() + (self.steps.capacity() * size_of::<undo::Entry<UndoStep>>()) as u64
    }

    /// The state on the side of a step that faces the present.
    fn near_side(&self, index: usize) -> &HistoryState {
        let position = self.position();
        let nearer = if index < position {
            Some(index + 1).filter(|&next| next < position)
        } else {
            (index > position).then(|| index - 1)
        };
        nearer.and_then(|index| self.step(index)).map_or(&self.present, |step| &step.other_side)
    }
}
