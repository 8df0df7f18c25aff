//! The move tool: a click inspects, and a drag moves the selection or an entity.

use super::gesture::{Gesture, GestureInputs};
use super::{Context, Ghost, GhostStyle, Marks, PaletteTab, Pointer, Settings};
use crate::edit::{EditError, Stamp};
use crate::grid::{CellSet, Lattice, Turn};
use crate::storage::ReadError;
use crate::world::{Entity, LayerId, Refusal};

enum Dragged {
    Selection(Stamp),
    Entity(Entity),
    Nothing,
}

pub(super) struct MoveTool {
    start: Pointer,
    load: Dragged,
    by: Lattice,
    ghost: Ghost,
}

impl MoveTool {
    pub fn new(context: Context, settings: &Settings, start: Pointer, pressed: bool) -> Self {
        let (cell, map) = (context.cell(start), context.rules().map);
        // What is being worked on comes first. Otherwise a room takes its things along, and a unit is on top.
        let layers = [
            PaletteTab::Rooms,
            PaletteTab::Units,
            PaletteTab::Things,
            PaletteTab::Links,
            PaletteTab::Structures,
        ];
        let first = layers.into_iter().filter(|&layer| layer == settings.tab);
        let mut there = first.chain(layers).filter_map(|layer| context.entity_in(layer, cell?));
        let load = if cell.is_some_and(|cell| context.selection.contains(cell)) {
            pressed
                .then(|| Stamp::copy(context.world, context.focus, context.selection))
                .flatten()
                .map(Dragged::Selection)
        } else {
            there
                .find(|entity| map.layer(LayerId::of(entity)).is_editable())
                .cloned()
                .map(Dragged::Entity)
        };
        Self {
            start,
            load: load.unwrap_or(Dragged::Nothing),
            by: Lattice::default(),
            ghost: Ghost::default(),
        }
    }

    pub fn is_empty_handed(&self, context: Context) -> bool {
        matches!(self.load, Dragged::Nothing)
            && context.cell(self.start).is_none_or(|cell| !context.selection.contains(cell))
    }

    fn has_moved(&self) -> bool {
        self.by != Lattice::default()
    }
}

impl Gesture for MoveTool {
    fn follow(
        &mut self,
        context: Context,
        _: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let grid = context.own_grid();
        self.by = context.lattice(pointer) - context.lattice(self.start);
        let cells = match &self.load {
            Dragged::Selection(stamp) => stamp.cells(stamp.displaced(self.by), grid),
            Dragged::Entity(entity) => {
                let anchor = grid.cell_to_lattice(entity.position.cell) + self.by;
                grid.footprint(anchor, entity.footprint(&context.world.catalog)).flatten().collect()
            }
            Dragged::Nothing => CellSet::default(),
        };
        self.ghost = Ghost::new(
            if self.has_moved() { GhostStyle::Preview } else { GhostStyle::Outline },
            cells,
        );
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(
        &mut self,
        GestureInputs { context, settings, draft, .. }: GestureInputs,
    ) -> Result<(), EditError> {
        let (catalog, grid) = (&context.world.catalog, context.own_grid());
        match &self.load {
            Dragged::Selection(_) if self.has_moved() => {
                draft.move_selected(self.by, Turn::NONE, &settings.parts)
            }
            Dragged::Entity(entity) if self.has_moved() => {
                let title = entity.title(catalog);
                draft.label = format!("Move {title}");
                let cell =
                    grid.lattice_to_cell(grid.cell_to_lattice(entity.position.cell) + self.by);
                draft.move_entity(
                    entity.id,
                    context.position(cell.ok_or_else(|| Refusal::OffMap(title.into()))?),
                )
            }
            _ => Ok(()),
        }
    }

    fn mark(
        &self,
        context: Context,
        _: &mut Settings,
        marks: &mut Marks,
        released: bool,
    ) -> Result<(), ReadError> {
        let grid = context.own_grid();
        let here = CellSet::from_iter(grid.lattice_to_cell(context.lattice(self.start) + self.by));
        let inspected = match (&self.load, self.has_moved(), self.start.shift) {
            _ if !released => return Ok(()),
            (Dragged::Selection(_) | Dragged::Nothing, true, _) => CellSet::default(),
            (_, false, true) if here.difference(&marks.inspected).is_empty() => {
                marks.inspected.difference(&here)
            }
            (_, false, true) => marks.inspected.union(&here),
            _ => here,
        };
        (marks.inspected, marks.objects) = (inspected.into(), Vec::new());
        Ok(())
    }
}
