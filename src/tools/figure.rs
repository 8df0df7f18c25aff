//! Line, rectangle and ellipse: a shape between where the button went down and where it is now.

use super::coat::Coat;
use super::gesture::{Gesture, Hands};
use super::{Context, Ghost, Pointer, Settings};
use crate::edit::EditError;
use crate::grid::{Form, Lattice, Shape};
use crate::storage::ReadError;

pub(super) struct Figure {
    /// `None` for a line.
    filled: Option<Form>,
    start: Pointer,
    coat: Coat,
}

impl Figure {
    pub fn new(filled: Option<Form>, start: Pointer) -> Self {
        Self { filled, start, coat: Coat::default() }
    }
}

impl Gesture for Figure {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let (grid, start) = (context.grid(pointer), self.start.seen_in(pointer.projection));
        self.coat = match self.filled {
            None => Coat::swept(context, settings, grid, [start, pointer.at])?,
            Some(form) => {
                let reach = pointer.at.cell() - start.cell();
                let reach = if pointer.shift { squared(reach) } else { reach };
                Coat::new(
                    context,
                    settings,
                    Shape::between(form, start.cell(), start.cell() + reach).cells(grid),
                )?
            }
        };
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.coat.ghost
    }

    fn apply(&mut self, hands: Hands) -> Result<(), EditError> {
        self.coat.apply(hands, &mut Vec::new())
    }
}

pub(super) fn squared(reach: Lattice) -> Lattice {
    let side = reach.u.abs().max(reach.v.abs());
    let signed = |like: i64| if like < 0 { -side } else { side };
    Lattice::new(signed(reach.u), signed(reach.v))
}
