//! The cells and entities that a stamp was copied from.

use super::Focus;
use super::landing::sticks_out;
use crate::grid::{Cell, CellSet, Grid, Lattice, Motion, Unwrapped};
use crate::world::{Catalog, Entity, Map, Placement, World};

/// What was copied. It keeps a snapshot of its world, which costs nothing, and reads from that.
#[derive(Debug)]
pub(super) struct Clip {
    pub world: World,
    pub focus: Focus,
    pub cells: CellSet,
    /// `cells` moved back by `origin`, so that they lie in one piece even if they crossed a seam.
    pub shape: CellSet,
    pub origin: Unwrapped,
    /// With their anchors on the lattice of `shape`.
    pub entities: Vec<(Entity, Lattice)>,
    /// The cell of `shape` that goes under the pointer.
    pub handle: Lattice,
    /// Of the box round `shape` on the lattice.
    pub corners: [Lattice; 2],
}

impl Clip {
    pub fn map(&self) -> &Map {
        self.world.map(self.focus.map)
    }

    pub fn rules(&self) -> Placement<'_> {
        Placement { catalog: &self.world.catalog, map: self.map() }
    }

    /// An entity whose anchor in the shape is `anchor`, after `motion`. `None` if that is off the grid.
    pub fn moved(
        &self,
        mut entity: Entity,
        anchor: Lattice,
        motion: Motion,
        (catalog, grid): (&Catalog, Grid),
    ) -> Option<Entity> {
        let (own, from) = (self.map().grid(), entity.position.cell);
        if let Some(barrier) = entity.barrier_mut() {
            let far =
                own.projection.array_to_lattice(own.nearest_copy(barrier.to.into(), from.into()));
            barrier.to =
                grid.lattice_to_cell(motion.apply(anchor + far - own.cell_to_lattice(from)))?;
        }
        let side = entity.footprint(catalog);
        let anchor = motion.anchor(anchor, side);
        // An anchor cannot be off the map. What stuck out before is pushed back on.
        let pushed_on = || {
            let mut cells = grid.footprint(anchor, side).flatten();
            cells.next().filter(|_| {
                self.map().entities.get(entity.id).is_some_and(|own| sticks_out(self.rules(), own))
            })
        };
        entity.position.cell = grid.lattice_to_cell(anchor).or_else(pushed_on)?;
        Some(entity)
    }

    pub fn cell_at(&self, in_shape: Lattice) -> Option<Cell> {
        let Unwrapped { x, y } = self.map().projection.lattice_to_array(in_shape);
        self.map().grid().cell(Unwrapped { x: x + self.origin.x, y: y + self.origin.y })
    }
}
