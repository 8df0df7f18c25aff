//! Putting down one structure or one unit.

use super::gesture::Gesture;
use super::{Context, Ghost, Layer, Pointer, Settings};
use crate::edit::Draft;
use crate::storage::ReadError;
use crate::world::{Body, Entity, IdSource, Refusal, Unit};

#[derive(Default)]
pub(super) struct Place {
    ghost: Ghost,
}

impl Gesture for Place {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let (rules, grid) = (context.rules(), context.grid(pointer));
        let building = settings.layer == Layer::Structures;
        let side = if building { rules.catalog.footprint(settings.structure) } else { 1 };
        let corner = pointer.at.block_anchor(side);
        let anchor = grid.lattice_to_cell(corner);
        let refusal = match anchor {
            Some(cell) if building => {
                rules.refuse_structure(settings.structure, cell.into(), None)?
            }
            Some(cell) => rules.refuse_unit(cell.into()),
            None if building => {
                Some(Refusal::OffMap(rules.catalog.structures.name_of(settings.structure).into()))
            }
            None => None,
        };
        let cells: crate::grid::CellSet = grid.footprint(corner, side).flatten().collect();
        self.ghost =
            if cells.is_empty() { Ghost::default() } else { Ghost { cells, anchor, refusal } };
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(
        &mut self,
        draft: &mut Draft,
        settings: &Settings,
        ids: &mut IdSource,
    ) -> Result<(), ReadError> {
        let (Some(cell), None) = (self.ghost.anchor, &self.ghost.refusal) else { return Ok(()) };
        let (body, kind) = if settings.layer == Layer::Structures {
            (Body::Structure, settings.structure)
        } else {
            let top = draft.rules().units_at(cell.into()).filter_map(Entity::unit).last();
            let order = top.map_or(0, |top| top.order.saturating_add(1));
            (Body::Unit(Unit { order, ..Unit::default() }), settings.unit)
        };
        let mut id = ids.next_id();
        while draft.map().entities.get(id).is_some() {
            id = ids.next_id();
        }
        draft.map_mut().entities.insert(Entity::new(id, cell, body, kind, settings.owner));
        Ok(())
    }
}
