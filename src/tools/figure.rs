//! Line, rectangle and ellipse: a shape between where the button went down and where it is now.

use super::gesture::Gesture;
use super::{Context, Ghost, Pointer, Settings};
use crate::grid::{Form, Lattice, LatticePoint, Shape};
use crate::storage::ReadError;

#[derive(Clone, Copy)]
pub(super) enum Outline {
    Line,
    Filled(Form),
}

pub(super) struct Figure {
    outline: Outline,
    start: Pointer,
    ghost: Ghost,
}

impl Figure {
    pub fn new(outline: Outline, start: Pointer) -> Self {
        Self { outline, start, ghost: Ghost::default() }
    }

    /// The start as the pane under the pointer sees it.
    fn start_for(&self, pointer: Pointer) -> LatticePoint {
        if pointer.projection == self.start.projection {
            self.start.at
        } else {
            pointer.projection.array_to_lattice(self.start.unwrapped()).centre()
        }
    }
}

impl Gesture for Figure {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let (grid, start) = (context.grid(pointer), self.start_for(pointer));
        self.ghost.cells = match self.outline {
            Outline::Line => {
                let size = settings.brush_size;
                Shape::block(settings.tip, start.block_anchor(size), size)
                    .swept(grid, pointer.at.block_anchor(size))
            }
            Outline::Filled(form) => {
                let reach = pointer.at.cell() - start.cell();
                let reach = if pointer.shift { squared(reach) } else { reach };
                Shape::between(form, start.cell(), start.cell() + reach).cells(grid)
            }
        };
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }
}

fn squared(reach: Lattice) -> Lattice {
    let side = reach.u.abs().max(reach.v.abs());
    let signed = |like: i64| if like < 0 { -side } else { side };
    Lattice::new(signed(reach.u), signed(reach.v))
}
