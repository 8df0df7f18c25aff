//! The brush on a room map: a click adds or chooses a room, and a drag connects two.

use super::gesture::{Gesture, GestureInputs};
use super::{Context, Ghost, GhostStyle, Marks, PaletteTab, Pointer, Settings};
use crate::edit::EditError;
use crate::grid::{Cell, CellSet, Direction};
use crate::storage::ReadError;
use crate::world::{Bearing, Refusal, Sort};

pub(super) struct RoomTool {
    start: Pointer,
    pressed: bool,
    /// Where the pointer is, and the way that it has come from the start if it has moved.
    end: Option<(Cell, Option<Bearing>)>,
    ghost: Ghost,
}

impl RoomTool {
    pub fn new(start: Pointer, pressed: bool) -> Self {
        Self { start, pressed, end: None, ghost: Ghost::default() }
    }
}

impl Gesture for RoomTool {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let (projection, by) =
            (context.own_grid().projection, context.lattice(pointer) - context.lattice(self.start));
        let likeness = |way: &&Direction| {
            let (step, topology) = (projection.step(**way), projection.topology());
            (1e6 * topology.dot(step, by) as f64 / (topology.dot(step, step) as f64).sqrt()) as i64
        };
        let way = projection.directions().iter().max_by_key(likeness).map(|&way| way.into());
        self.end = context
            .cell(pointer)
            .map(|cell| (cell, way.filter(|_| context.cell(self.start) != Some(cell))));
        let cells = CellSet::from_iter(context.cell(pointer));
        let outside =
            !context.selection.is_empty() && !cells.difference(context.selection).is_empty();
        let refusal = context
            .rules()
            .refuse_layer(settings.layer_id())
            .or(outside.then_some(Refusal::OutsideSelection));
        self.ghost = Ghost {
            refusal,
            ..Ghost::new(
                if self.pressed { GhostStyle::Preview } else { GhostStyle::Outline },
                cells,
            )
        };
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(
        &mut self,
        GestureInputs { context, settings, draft, ids }: GestureInputs,
    ) -> Result<(), EditError> {
        let Some((start, (end, way))) =
            context.cell(self.start).zip(self.end).filter(|_| self.ghost.refusal.is_none())
        else {
            return Ok(());
        };
        let from = draft.room_at(context.position(start), ids)?;
        if let Some(way) = way {
            draft.label = "Connect two rooms".into();
            let to = draft.room_at(context.position(end), ids)?;
            draft.join(from, way, to, settings.joining())?;
        }
        Ok(())
    }

    fn mark(
        &self,
        context: Context,
        _: &mut Settings,
        marks: &mut Marks,
        released: bool,
    ) -> Result<(), ReadError> {
        if let Some((end, _)) = self.end.filter(|_| released && self.ghost.refusal.is_none()) {
            marks.inspected = CellSet::from_iter([end]).into();
            marks.naming = context
                .entity_in(PaletteTab::Rooms, end)
                .is_none()
                .then(|| (context.position(end), Sort::Rooms));
        }
        Ok(())
    }
}
