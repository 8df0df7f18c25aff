//! The brush and the eraser: paint wherever the pointer goes.

use super::gesture::Gesture;
use super::{Context, Ghost, Pointer, Settings};
use crate::edit::Draft;
use crate::grid::{CellSet, Shape};
use crate::storage::ReadError;
use crate::world::IdSource;

#[derive(Default)]
pub(super) struct Stroke {
    previous: Option<Pointer>,
    ghost: Ghost,
    /// So that going over a cell twice in one stroke adds an amount once.
    painted: CellSet,
}

impl Stroke {
    /// Starts with a straight line from `from`, if there is one.
    pub fn new(from: Option<Pointer>) -> Self {
        Self { previous: from, ..Self::default() }
    }
}

impl Gesture for Stroke {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        // A pointer that has moved to another pane has jumped, not travelled.
        let from =
            self.previous.replace(pointer).filter(|from| from.projection == pointer.projection);
        let size = settings.brush_size;
        let tip = Shape::block(settings.tip, from.unwrap_or(pointer).at.block_anchor(size), size);
        self.ghost.cells = tip.swept(context.grid(pointer), pointer.at.block_anchor(size));
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn paints_as_it_goes(&self) -> bool {
        true
    }

    fn apply(
        &mut self,
        draft: &mut Draft,
        settings: &Settings,
        _: &mut IdSource,
    ) -> Result<(), ReadError> {
        let fresh = self.ghost.cells.difference(&self.painted);
        if !fresh.is_empty() {
            settings.ink().apply(draft, &fresh)?;
            self.painted = self.painted.union(&fresh);
        }
        Ok(())
    }
}
