//! Flood fill.

use super::gesture::{Gesture, GestureInputs};
use super::height_brush::SculptPath;
use super::paint_target::PaintTarget;
use super::same_kind::Stretch;
use super::{Context, Ghost, Pointer, Settings};
use crate::edit::EditError;
use crate::storage::ReadError;

pub(super) struct Fill {
    pressed: bool,
    stretch: Stretch,
    target: PaintTarget,
}

impl Fill {
    pub fn new(pressed: bool) -> Self {
        Self { pressed, stretch: Stretch::default(), target: PaintTarget::default() }
    }
}

impl Gesture for Fill {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        if self.stretch.follow(context, settings, pointer, self.pressed)? {
            self.target = PaintTarget::new(context, settings, self.stretch.cells.clone())?;
        }
        self.target.path = SculptPath::new(context, pointer, pointer);
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.target.ghost
    }

    fn apply(&mut self, inputs: GestureInputs) -> Result<(), EditError> {
        self.target.apply(inputs, &mut Vec::new())
    }
}
