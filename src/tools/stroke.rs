//! The brush and the eraser: paint wherever the pointer goes.

use super::gesture::{Gesture, GestureInputs};
use super::height_brush::SculptPath;
use super::paint_target::PaintTarget;
use super::{Context, Ghost, Pointer, Settings};
use crate::edit::EditError;
use crate::grid::CellSet;
use crate::grid::Topology;
use crate::storage::ReadError;

/// A route takes its next cell only this near to the cell's centre, so that a diagonal drag does not
/// catch the corners of the cells beside it and draw a staircase.
const ROUTE_REACH: f64 = 0.5;

#[derive(Default)]
pub(super) struct Stroke {
    first: Option<Pointer>,
    previous: Option<Pointer>,
    target: PaintTarget,
    painted: Vec<CellSet>,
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
            self.previous.filter(|from| from.projection == pointer.projection).unwrap_or(pointer);
        let (centre, step) = (pointer.cell().centre(), pointer.cell() - from.cell());
        let ([u, v], topology) =
            ([pointer.at.u - centre.u, pointer.at.v - centre.v], pointer.projection.topology());
        let grazing = match topology {
            Topology::Square => u.abs() + v.abs() > ROUTE_REACH,
            Topology::Hexagonal => (u * u + u * v + v * v).sqrt() > 0.8 * ROUTE_REACH,
        };
        if !settings.uses_brush_size()
            && !self.painted.is_empty()
            && grazing
            && topology.edges().iter().any(|&way| topology.steps()[way] == step)
        {
            return Ok(());
        }
        self.previous = Some(pointer);
        self.target =
            PaintTarget::swept(context, settings, context.grid(pointer), [from.at, pointer.at])?;
        self.target.path = SculptPath::new(context, *self.first.get_or_insert(from), pointer);
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.target.ghost
    }

    fn paints_as_it_goes(&self) -> bool {
        true
    }

    fn apply(&mut self, inputs: GestureInputs) -> Result<(), EditError> {
        self.target.apply(inputs, &mut self.painted)
    }
}
