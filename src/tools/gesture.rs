//! What every tool has in common.
//!
//! The ghost under an idle pointer is that of a gesture which has begun but was never applied, so it
//! cannot differ from what a click does.

use super::Settings;
use crate::edit::{Draft, Revision};
use crate::grid::{Cell, CellSet, Grid, LatticePoint, Projection, Unwrapped};
use crate::storage::ReadError;
use crate::world::{IdSource, Placement, Refusal, World};

/// The map that the tools work on.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub world: &'a World,
    pub map: usize,
    pub revision: Revision,
}

impl<'a> Context<'a> {
    pub fn rules(self) -> Placement<'a> {
        Placement { catalog: &self.world.catalog, map: self.world.map(self.map) }
    }

    /// The map's grid as the pane under the pointer shows it.
    pub(super) fn grid(self, pointer: Pointer) -> Grid {
        self.world.map(self.map).grid().in_projection(pointer.projection)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// Of the pane that the pointer is over.
    pub projection: Projection,
    pub at: LatticePoint,
    pub shift: bool,
}

impl Pointer {
    pub fn unwrapped(self) -> Unwrapped {
        self.projection.lattice_to_array(self.at.cell())
    }
}

/// What letting go of the button now would do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ghost {
    pub cells: CellSet,
    /// Where a structure or unit would be anchored.
    pub anchor: Option<Cell>,
    pub refusal: Option<Refusal>,
}

/// One use of a tool, from press to release.
pub(super) trait Gesture: Send {
    /// The pointer is here: at the press, and after each move.
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError>;

    fn ghost(&self) -> &Ghost;

    /// Whether to apply after every move, and not only on release.
    fn paints_as_it_goes(&self) -> bool {
        false
    }

    /// Does what the ghost shows.
    fn apply(
        &mut self,
        draft: &mut Draft,
        settings: &Settings,
        _ids: &mut IdSource,
    ) -> Result<(), ReadError> {
        settings.ink().apply(draft, &self.ghost().cells)
    }
}
