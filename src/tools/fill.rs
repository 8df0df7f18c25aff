//! Flood fill.

use super::coat::Coat;
use super::gesture::{Gesture, Hands};
use super::likeness::Stretch;
use super::{Context, Ghost, Pointer, Settings};
use crate::edit::EditError;
use crate::storage::ReadError;

pub(super) struct Fill {
    pressed: bool,
    stretch: Stretch,
    coat: Coat,
}

impl Fill {
    pub fn new(pressed: bool) -> Self {
        Self { pressed, stretch: Stretch::default(), coat: Coat::default() }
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
            self.coat = Coat::new(context, settings, self.stretch.cells.clone())?;
        }
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.coat.ghost
    }

    fn apply(&mut self, hands: Hands) -> Result<(), EditError> {
        self.coat.apply(hands, &mut Vec::new())
    }
}
