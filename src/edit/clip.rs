//! The cells and entities that a stamp was copied from.

use super::Focus;
use super::landing::sticks_out;
use crate::grid::{Cell, CellSet, Grid, Lattice, Motion, Topology, Turn, Unwrapped};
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
}

impl Clip {
    pub fn map(&self) -> &Map {
        self.world.map(self.focus.map)
    }

    pub fn rules(&self) -> Placement<'_> {
        Placement { catalog: &self.world.catalog, map: self.map() }
    }

    /// Enough cells of `shape` to hold its furthest in any direction. A row may zigzag, so it gives two at each end.
    pub fn rim(&self) -> impl Iterator<Item = Lattice> + Clone {
        let grid = self.map().grid();
        self.shape.spans().iter().flat_map(move |span| {
            let (first, last) = (span.x.start, span.x.end - 1);
            [first, (first + 1).min(last), last.saturating_sub(1).max(first), last]
                .map(|x| grid.cell_to_lattice(Cell::new(x, span.y)))
        })
    }

    /// Of the box, or the hexagon, round `shape` once it is turned.
    pub fn middle(&self, turn: Turn) -> Lattice {
        let [u, v, sum] = [[1, 0], [0, 1], [1, 1]].map(|[of_u, of_v]| {
            let along = self.rim().map(|at| turn.apply(at)).map(|at| of_u * at.u + of_v * at.v);
            along.clone().min().unwrap_or(0) + along.max().unwrap_or(0)
        });
        match self.map().projection.topology() {
            Topology::Square => Lattice::new(u.div_euclid(2), v.div_euclid(2)),
            Topology::Hexagonal => Lattice::new(
                (2 * u - v + sum + 2).div_euclid(6),
                (2 * v - u + sum + 2).div_euclid(6),
            ),
        }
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
        let anchor = grid.projection.topology().moved_anchor(motion, anchor, side);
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
