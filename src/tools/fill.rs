//! Flood fill.

use super::gesture::Gesture;
use super::{Context, Ghost, Layer, Pointer, Settings};
use crate::analysis::flood;
use crate::grid::Projection;
use crate::storage::ReadError;
use crate::world::PlaneId;

/// Hovering must stay smooth, so its search gives up after this many cells and shows one cell.
const MAX_CELLS_FOR_GHOST: u32 = 1 << 22;

pub(super) struct Fill {
    pressed: bool,
    /// The projection in which the ghost's cells are connected.
    found_in: Option<Projection>,
    ghost: Ghost,
}

impl Fill {
    pub fn new(pressed: bool) -> Self {
        Self { pressed, found_in: None, ghost: Ghost::default() }
    }
}

impl Gesture for Fill {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let (map, grid) = (context.rules().map, context.grid(pointer));
        let Some(cell) = grid.cell(pointer.unwrapped()) else {
            self.ghost = Ghost::default();
            return Ok(());
        };
        if self.found_in.replace(grid.projection) == Some(grid.projection)
            && self.ghost.cells.contains(cell)
        {
            return Ok(());
        }
        let (terrain, amounts) =
            (map.plane(PlaneId::Terrain), map.plane(PlaneId::Material(settings.material)));
        let planes = match settings.layer {
            Layer::Materials if amounts.get(cell)? > 0 => vec![amounts],
            // Bare ground is everywhere, so terrain bounds it: a forest fills with wood, not the sea.
            Layer::Materials => vec![amounts, terrain],
            _ => vec![terrain],
        };
        let max_rows =
            if self.pressed { u32::MAX } else { MAX_CELLS_FOR_GHOST / grid.size.width() };
        self.ghost.cells = flood(grid, &planes, cell, max_rows as usize)?
            .unwrap_or_else(|| [cell].into_iter().collect());
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }
}
