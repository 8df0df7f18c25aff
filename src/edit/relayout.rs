//! Converting a map's layout: its cells are rearranged so that in another projection the geography
//! keeps its shape.
//!
//! A square and a diamond have the same area, so every cell becomes exactly one cell and no amount is
//! lost. What can be lost is a wrap, a join in a road, and the room that a structure had.

use crate::analysis::problems;
use crate::grid::{
    Cell, CellRect, CellShape, Grid, Lattice, Projection, Size, SizeError, Unwrapped,
    UnwrappedRect, Wrap,
};
use crate::storage::{Plane, ReadError};
use crate::world::{Catalog, Code, Map, PlaneId};

/// What stays as it is when squares become diamonds, or diamonds squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The picture on screen, with its top still at the top.
    Look,
    /// Each cell's neighbours, so that the picture turns with the grid.
    Neighbours,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relayout {
    from: Grid,
    pub to: Grid,
    keep: Keep,
    /// Where the new map's first cell is, before the map is moved to start there.
    origin: Unwrapped,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    pub wrap: bool,
    /// Pairs of cells of a road or river that were joined and no longer touch.
    pub broken_joins: u64,
    /// How many more problems there are than before.
    pub new_problems: u64,
    /// Cells added round the old ones to fill the new map.
    pub filler: u64,
}

fn carried(at: Lattice, from: Projection, to: Projection, keep: Keep) -> Lattice {
    let Lattice { u, v } = at;
    match (keep, from.cell_shape(), to.cell_shape()) {
        // Each square holds the centre of just one diamond.
        (Keep::Look, CellShape::Square, CellShape::Diamond) => {
            Lattice::new(v + (u + 1).div_euclid(2), v - u.div_euclid(2))
        }
        (Keep::Look, CellShape::Diamond, CellShape::Square) => {
            Lattice::new(u - v, (u + v).div_euclid(2))
        }
        // A hexagon is about as wide and as tall as a square, so it keeps its column and its row.
        (Keep::Look, CellShape::Hexagon(_), other) if other != from.cell_shape() => {
            let Unwrapped { x, y } = from.lattice_to_array(at);
            carried(Lattice::new(x, y), Projection::Overhead, to, keep)
        }
        (Keep::Look, CellShape::Square | CellShape::Diamond, CellShape::Hexagon(_)) => {
            let Lattice { u, v } = carried(at, from, Projection::Overhead, keep);
            to.array_to_lattice(Unwrapped { x: u, y: v })
        }
        (Keep::Neighbours, ..)
        | (_, CellShape::Hexagon(_), _)
        | (_, CellShape::Square, CellShape::Square)
        | (_, CellShape::Diamond, CellShape::Diamond) => at,
    }
}

/// The box round where the cells of a rectangle go. Its rim settles that.
fn hull(cells: &UnwrappedRect, carry: impl Fn(Unwrapped) -> Unwrapped) -> UnwrappedRect {
    let ends = |range: &std::ops::Range<i64>| {
        [range.start, range.start + 1, range.end - 2, range.end - 1]
            .map(|at| at.clamp(range.start, range.end - 1))
    };
    let corners = ends(&cells.y).map(|y| ends(&cells.x).map(|x| carry(Unwrapped { x, y })));
    let span = |axis: fn(&Unwrapped) -> i64| {
        let along = corners.iter().flatten().map(axis);
        along.clone().min().unwrap_or(0)..along.max().unwrap_or(0) + 1
    };
    UnwrappedRect { x: span(|at| at.x), y: span(|at| at.y) }
}

impl Relayout {
    /// Fails if the new map would be too large.
    pub fn new(from: Grid, projection: Projection, keep: Keep) -> Result<Self, SizeError> {
        let carry = |at| {
            projection.lattice_to_array(carried(
                from.projection.array_to_lattice(at),
                from.projection,
                projection,
                keep,
            ))
        };
        let [width, height] = [from.size.width(), from.size.height()].map(i64::from);
        let UnwrappedRect { x, y } = hull(&UnwrappedRect { x: 0..width, y: 0..height }, carry);
        let origin =
            Unwrapped { x: projection.whole_columns(x.start), y: projection.whole_rows(y.start) };
        let (across, down) = (x.end - origin.x, y.end - origin.y);
        let size = Size::new(across as u64, down as u64)?;

        // A wrap survives if going once round the old map is going once round the new.
        let comes_round = |(x, y), lap: (i64, i64)| {
            [(0, 0), (1, 0), (0, 1)].into_iter().all(|(dx, dy)| {
                let [start, end] =
                    [(dx, dy), (x + dx, y + dy)].map(|(x, y)| carry(Unwrapped { x, y }));
                (end.x - start.x, end.y - start.y) == lap
            })
        };
        let wrap = Wrap::along(
            from.wraps_x() && comes_round((width, 0), (across, 0)),
            from.wraps_y() && comes_round((0, height), (0, down)),
        );
        Ok(Self { from, to: Grid { size, projection, wrap }, keep, origin })
    }

    fn forward(self, at: Lattice) -> Unwrapped {
        let Unwrapped { x, y } = self.to.projection.lattice_to_array(carried(
            at,
            self.from.projection,
            self.to.projection,
            self.keep,
        ));
        Unwrapped { x: x - self.origin.x, y: y - self.origin.y }
    }

    fn back(self, Unwrapped { x, y }: Unwrapped) -> Unwrapped {
        let at = self
            .to
            .projection
            .array_to_lattice(Unwrapped { x: x + self.origin.x, y: y + self.origin.y });
        self.from.projection.lattice_to_array(carried(
            at,
            self.to.projection,
            self.from.projection,
            self.keep,
        ))
    }

    /// Where a cell of the old map ends up.
    pub fn moved(self, cell: Cell) -> Option<Cell> {
        self.to.cell(self.forward(self.from.cell_to_lattice(cell)))
    }

    /// Cells that fill out the new map get the terrain `fill`.
    pub fn apply(self, catalog: &Catalog, map: &Map, fill: Code) -> Result<Map, ReadError> {
        let mut laid = map.regridded(catalog, self.to, fill, |old, fill| self.plane(old, fill))?;
        for mut entity in map.entities.iter().cloned() {
            // A footprint stays on its middle cell.
            let to_middle = |grid: Grid| {
                grid.projection.topology().to_footprint_middle(entity.footprint(catalog))
            };
            let anchor = self.from.cell_to_lattice(entity.position.cell);
            let middle = self
                .from
                .lattice_to_cell(anchor + to_middle(self.from))
                .and_then(|cell| self.moved(cell));
            let anchor = middle.and_then(|cell| {
                self.to.lattice_to_cell(self.to.cell_to_lattice(cell) - to_middle(self.to))
            });
            entity.position.cell =
                anchor.or(self.moved(entity.position.cell)).unwrap_or(entity.position.cell);
            if let Some(barrier) = entity.barrier_mut() {
                barrier.to = self.moved(barrier.to).unwrap_or(barrier.to);
            }
            laid.entities.insert(entity);
        }
        Ok(laid)
    }

    fn plane(self, old: &Plane, fill: u32) -> Result<Plane, ReadError> {
        let source = Grid { wrap: Wrap::None, ..self.from };
        let uniform = |CellRect { x, y }: &CellRect| {
            let cells =
                UnwrappedRect { x: x.start.into()..x.end.into(), y: y.start.into()..y.end.into() };
            let under = hull(&cells, |at| self.back(at));
            let value = source
                .copies(&under)
                .next()
                .map_or(Some(fill), |(seen, _)| old.uniform_over(&seen))?;
            (value == fill || source.clip(&under) == under).then_some(value)
        };
        Plane::build(self.to.size, old.edge(), uniform, |cells| {
            let mut old = old.reader();
            let values = cells.cells().map(|cell| {
                source.cell(self.back(cell.into())).map_or(Ok(fill), |cell| old.get(cell))
            });
            values.collect()
        })
    }

    /// `laid` is what [`Self::apply`] made of `map`.
    pub fn losses(self, catalog: &Catalog, map: &Map, laid: &Map) -> Result<Losses, ReadError> {
        let mut broken_ends = 0;
        for route in catalog.routes.codes() {
            let cells =
                map.plane(PlaneId::Route(route)).matching(&map.all_cells(), |has| has > 0)?;
            for cell in cells.cells() {
                let topology = self.from.projection.topology();
                let at = self.from.cell_to_lattice(cell);
                let around = Vec::from_iter(
                    topology.steps().iter().map(|&step| self.from.lattice_to_cell(at + step)),
                );
                let joined =
                    topology.joins(|way| around[way].is_some_and(|next| cells.contains(next)));
                let ends = (0..around.len())
                    .filter(|way| joined >> way & 1 == 1)
                    .filter_map(|way| self.moved(cell).zip(self.moved(around[way]?)));
                broken_ends +=
                    ends.filter(|&(from, to)| self.to.steps_between(from, to) > 1).count() as u64;
            }
        }
        Ok(Losses {
            wrap: (self.from.wraps_x(), self.from.wraps_y())
                != (self.to.wraps_x(), self.to.wraps_y()),
            broken_joins: broken_ends / 2,
            new_problems: problems(catalog, laid)?
                .len()
                .saturating_sub(problems(catalog, map)?.len()) as u64,
            filler: self.to.size.cells() - self.from.size.cells(),
        })
    }
}
