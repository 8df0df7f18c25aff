//! Line, rectangle and ellipse: a shape between where the button went down and where it is now.

use super::gesture::{Gesture, GestureInputs};
use super::height_brush::SculptPath;
use super::paint_target::PaintTarget;
use super::{Context, Ghost, Pointer, Settings};
use crate::edit::EditError;
use crate::grid::{Form, Lattice, Shape};
use crate::storage::ReadError;

pub(super) struct ShapeTool {
    /// `None` for a line.
    filled: Option<Form>,
    start: Pointer,
    target: PaintTarget,
}

impl ShapeTool {
    pub fn new(filled: Option<Form>, start: Pointer) -> Self {
        Self { filled, start, target: PaintTarget::default() }
    }
}

impl Gesture for ShapeTool {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let (grid, start) = (context.grid(pointer), self.start.seen_in(pointer.projection));
        self.target = match self.filled {
            None => PaintTarget::swept(context, settings, grid, [start, pointer.at])?,
            Some(form) => {
                let [start, end] = [start, pointer.at]
                    .map(|at| grid.projection.box_coordinates(grid.projection.cell_at(at)));
                let reach = end - start;
                let reach = if pointer.shift { squared(reach) } else { reach };
                let width = reach.u.abs().min(reach.v.abs()) + 1;
                PaintTarget::softened(
                    context,
                    settings,
                    width.try_into().unwrap_or(u32::MAX),
                    |inset| {
                        let inward = Lattice::new(
                            reach.u.signum() * i64::from(inset),
                            reach.v.signum() * i64::from(inset),
                        );
                        Shape::between(form, start + inward, start + reach - inward).cells(grid)
                    },
                )?
            }
        };
        self.target.path = SculptPath::new(context, self.start, pointer);
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.target.ghost
    }

    fn apply(&mut self, inputs: GestureInputs) -> Result<(), EditError> {
        self.target.apply(inputs, &mut Vec::new())
    }
}

pub(super) fn squared(reach: Lattice) -> Lattice {
    let side = reach.u.abs().max(reach.v.abs());
    let signed = |like: i64| if like < 0 { -side } else { side };
    Lattice::new(signed(reach.u), signed(reach.v))
}
