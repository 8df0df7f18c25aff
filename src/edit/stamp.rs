//! A piece of a map that can be turned and put down elsewhere, in this world or another.

use std::sync::Arc;

use super::adopt::Adoption;
use super::{Draft, EditError, Parts};
use crate::grid::{
    Cell, CellSet, Grid, Lattice, Motion, Projection, Span, Turn, Unwrapped, UnwrappedRect,
};
use crate::storage::Progress;
use crate::world::{Catalog, Code, Entity, IdSource, LayerId, Map, Placement, PlaneId, Refusal};

/// What was copied. It keeps a snapshot of its map, which costs nothing, and reads from that.
#[derive(Debug)]
pub(super) struct Clip {
    pub catalog: Arc<Catalog>,
    pub map: Map,
    pub cells: CellSet,
    /// `cells` moved back by `origin`, so that they lie in one piece even if they crossed a seam.
    shape: CellSet,
    origin: Unwrapped,
    /// With their anchors on the lattice of `shape`.
    pub entities: Vec<(Entity, Lattice)>,
    /// The cell of `shape` that goes under the pointer.
    handle: Lattice,
    /// Of the box round `shape` on the lattice.
    corners: [Lattice; 2],
}

#[derive(Clone, Debug)]
pub struct Stamp {
    clip: Arc<Clip>,
    turn: Turn,
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.clip, &other.clip) && self.turn == other.turn
    }
}

/// How a stamp is put down.
pub struct Pasting<'a> {
    pub parts: Parts,
    /// Nothing lands outside this, unless it is empty.
    pub within: &'a CellSet,
    /// With `None` the entities keep their ids, as when they are moved.
    pub ids: Option<&'a mut IdSource>,
    /// Changes each entity's owner.
    pub owner: &'a dyn Fn(&Catalog, Code) -> Code,
}

impl Stamp {
    /// A structure comes along whole if any of it stands on `cells`. `None` if there are no cells.
    pub fn copy(catalog: &Arc<Catalog>, map: &Map, cells: &CellSet) -> Option<Self> {
        let (grid, rules) = (map.grid(), Placement { catalog, map });
        let UnwrappedRect { x, y } = grid.bounds_of(cells)?;
        let (origin, back) =
            (Unwrapped { x: x.start, y: y.start }, Unwrapped { x: -x.start, y: -y.start });
        let in_shape = |cell: Cell| Some(grid.cell_to_lattice(grid.cell(cell.shifted(back))?));
        let entities = rules.standing_on(cells).into_iter().filter_map(|entity| {
            // Its anchor may be outside the shape, so go by a part of it that is inside.
            let side = i64::from(entity.footprint(catalog));
            let anchor = grid.cell_to_lattice(entity.position.cell);
            let mut steps = (0..side * side).map(|step| Lattice::new(step % side, step / side));
            steps.find_map(|step| {
                let inside =
                    grid.lattice_to_cell(anchor + step).filter(|&cell| cells.contains(cell))?;
                Some((entity.clone(), in_shape(inside)? - step))
            })
        });
        let middle = Unwrapped { x: (x.end - x.start) / 2, y: (y.end - y.start) / 2 };
        let shape = cells.shifted(back, grid);
        let ends = shape.spans().iter().flat_map(|span| {
            [span.x.start, span.x.end - 1].map(|x| [grid.cell_to_lattice(Cell::new(x, span.y)); 2])
        });
        let corners = ends.reduce(|[min, max], [at, _]| {
            [
                Lattice::new(min.u.min(at.u), min.v.min(at.v)),
                Lattice::new(max.u.max(at.u), max.v.max(at.v)),
            ]
        })?;
        let clip = Clip {
            entities: entities.collect(),
            catalog: catalog.clone(),
            map: map.clone(),
            cells: cells.clone(),
            shape,
            corners,
            origin,
            handle: grid.projection.array_to_lattice(middle),
        };
        Some(Self { clip: Arc::new(clip), turn: Turn::NONE })
    }

    pub fn cell_count(&self) -> u64 {
        self.clip.cells.len()
    }

    pub fn turned(&self, turn: Turn) -> Self {
        Self { clip: self.clip.clone(), turn: self.turn.then(turn) }
    }

    /// Puts its middle on a cell.
    pub fn centred_on(&self, at: Lattice) -> Motion {
        Motion::carrying(self.clip.handle, at, self.turn)
    }

    /// Turns it where it was copied, and moves it `by` from there. The middle of the box round it stays
    /// put, however that has to be rounded, so that turning it back leaves no drift.
    pub fn displaced(&self, by: Lattice) -> Motion {
        let middle = |[a, b]: [Lattice; 2]| {
            Lattice::new((a.u + b.u).div_euclid(2), (a.v + b.v).div_euclid(2))
        };
        let (corners, origin) =
            (self.clip.corners, self.clip.map.projection.array_to_lattice(self.clip.origin));
        Motion {
            turn: self.turn,
            shift: middle(corners) + origin + by
                - middle(corners.map(|corner| self.turn.apply(corner))),
        }
    }

    /// The cells that it covers after `motion`.
    pub fn cells(&self, motion: Motion, grid: Grid) -> CellSet {
        grid.cell_set(motion.spans(&self.clip.shape, self.clip.map.projection, grid.projection))
    }

    /// Returns why each entity that could not land did not. Cells with no terrain are transparent.
    pub fn paste(
        &self,
        draft: &mut Draft,
        motion: Motion,
        pasting: Pasting,
    ) -> Result<Vec<Refusal>, EditError> {
        let Pasting { parts, within, mut ids, owner } = pasting;
        let clip = &*self.clip;
        let adoption = Adoption::new(clip, parts, &mut draft.world)?;
        let (catalog, grid) = (draft.world.catalog.clone(), draft.map().grid());
        let map = draft.map_mut();

        for (cells, lap) in self.laps(motion, grid) {
            let cells = if within.is_empty() { cells } else { cells.intersection(within) };
            let source = |cell: Cell| {
                clip.cell_at(
                    motion.inverse().apply(grid.projection.array_to_lattice(cell.shifted(lap))),
                )
            };
            for &(from, onto) in &adoption.planes {
                if !map.layer(LayerId::Plane(onto)).is_editable()
                    || clip.map.plane(from).is_blank() && map.plane(onto).is_blank()
                {
                    continue;
                }
                Progress::announce(catalog.plane_name(onto));
                map.plane_mut(onto).paint_from(
                    &cells,
                    clip.map.plane(from),
                    |model, cell, old| {
                        Ok(match source(cell).map_or(Ok(0), |cell| model.get(cell))? {
                            0 if from == PlaneId::Terrain => old,
                            value => adoption.value(from, value),
                        })
                    },
                )?;
            }
        }

        let mut refusals = Vec::new();
        for (entity, anchor) in &clip.entities {
            let layer = LayerId::of(entity);
            if !parts.carries(&clip.map, layer) || !map.layer(layer).is_editable() {
                continue;
            }
            let mut entity = adoption.entity(entity);
            let Some(cell) =
                grid.lattice_to_cell(motion.anchor(*anchor, entity.footprint(&catalog)))
            else {
                refusals.push(Refusal::OffMap(entity.title(&catalog).into()));
                continue;
            };
            entity.position.cell = cell;
            entity.owner = entity.owner.map(|own| owner(&catalog, own));
            entity.id = ids.as_deref_mut().map_or(entity.id, |ids| map.entities.unused_id(ids));
            if !within.is_empty()
                && !(Placement { catalog: &catalog, map })
                    .cells_of(&entity)
                    .all(|cell| within.contains(cell))
            {
                refusals.push(Refusal::OutsideSelection);
            } else {
                refusals.extend(map.place(&catalog, entity)?);
            }
        }
        Ok(refusals)
    }

    /// The cells that it covers on each copy of the map, and how far that copy is shifted.
    fn laps(&self, motion: Motion, grid: Grid) -> Vec<(CellSet, Unwrapped)> {
        let mut laps = std::collections::BTreeMap::<_, Vec<Span>>::new();
        for span in motion.spans(&self.clip.shape, self.clip.map.projection, grid.projection) {
            for (seen, shift) in grid.copies(&UnwrappedRect { x: span.x, y: span.y..span.y + 1 }) {
                laps.entry((shift.y, shift.x))
                    .or_default()
                    .push(Span { y: seen.y.start, x: seen.x });
            }
        }
        laps.into_iter()
            .map(|((y, x), spans)| (spans.into_iter().collect(), Unwrapped { x, y }))
            .collect()
    }

    pub fn projection(&self) -> Projection {
        self.clip.map.projection
    }
}

impl Clip {
    fn cell_at(&self, in_shape: Lattice) -> Option<Cell> {
        let Unwrapped { x, y } = self.map.projection.lattice_to_array(in_shape);
        self.map.grid().cell(Unwrapped { x: x + self.origin.x, y: y + self.origin.y })
    }
}
