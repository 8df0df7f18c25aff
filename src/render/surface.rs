//! Where the ground is on screen once it is turned and lifted, and which point of it is at a pixel.
//!
//! A cell's top is four triangles that meet at its centre, whose level is the mean of its corners'.

use std::sync::Arc;

use crate::grid::{
    CELL_PIXELS, CellShape, CellWindow, Grid, Lattice, LatticePoint, Projection, ViewTurn,
    WorldPos, WorldRect,
};
use crate::storage::{Access, Plane};
use crate::world::{Catalog, Elevation, LayerId, Map, PlaneId, Relief};

/// A ray is followed through this many rows of diamonds at a time.
const ROWS_AT_ONCE: i64 = 32;

/// How the designer looks at a map's relief. None of it is part of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReliefView {
    pub turn: ViewTurn,
    /// Nothing is lifted, and relief shows as it does from above.
    pub is_flat: bool,
    /// Higher ground is drawn at this level.
    pub cut_off: Option<u8>,
    pub has_contours: bool,
    pub has_numbers: bool,
}

/// A map's ground as one view shows it. It holds no cells, and is cheap to clone.
#[derive(Clone)]
pub struct Surface {
    pub grid: Grid,
    pub turn: ViewTurn,
    /// How far a level lifts, in world pixels. 0 if nothing is lifted.
    pub step: f64,
    /// Nothing is drawn higher.
    pub highest: u8,
    /// False if the view is only turned.
    pub has_heights: bool,
    relief: Relief,
    /// The heights, the ramps and the terrain.
    planes: [Plane; 3],
    /// By terrain code.
    is_water: Arc<[bool]>,
}

/// Some of a [`Surface`]'s cells, read.
pub struct SurfaceWindow {
    pub(super) window: CellWindow,
    pub(super) elevations: Vec<Elevation>,
    pub(super) terrain: Vec<u32>,
    /// Higher cells are cut off at this level.
    highest: u8,
}

/// The level at a point of a cell's top, which is given in shares of its sides.
#[inline]
pub(super) fn level_within(corners: [u8; 4], [u, v]: [f32; 2]) -> f32 {
    let [a, b, c, d] = corners.map(f32::from);
    let (du, dv, centre) = (u - 0.5, v - 0.5, (a + b + c + d) / 4.0);
    let (outward, along, [first, second]) = match (du.abs() > dv.abs(), du > 0.0, dv > 0.0) {
        (true, false, _) => (-du, dv, [a, c]),
        (true, true, _) => (du, dv, [b, d]),
        (false, _, false) => (-dv, du, [a, b]),
        (false, _, true) => (dv, du, [c, d]),
    };
    centre + outward * (first + second - 2.0 * centre) + along * (second - first)
}

impl Surface {
    /// `None` if the map looks as a flat one does.
    pub fn of(map: &Map, catalog: &Catalog, grid: Grid, view: ReliefView) -> Option<Self> {
        let is_shown = |id| !map.layer(LayerId::Plane(id)).hidden;
        let has_heights = map.has_relief() && is_shown(PlaneId::Height);
        if map.is_of_rooms() || !has_heights && view.turn == ViewTurn::NONE {
            return None;
        }
        let plane = |id| match has_heights && (id == PlaneId::Terrain || is_shown(id)) {
            true => map.plane(id).clone(),
            false => Plane::filled(map.size(), map.chunk_edge(), 0),
        };
        let mut is_water =
            vec![false; catalog.terrains.codes().max().map_or(0, |last| last.0 as usize + 1)];
        catalog.terrains.iter().for_each(|kind| is_water[kind.code.0 as usize] = kind.water);
        let is_lifted =
            has_heights && !view.is_flat && grid.projection.cell_shape() == CellShape::Diamond;
        Some(Self {
            grid,
            turn: view.turn,
            step: if is_lifted { map.world_step() } else { 0.0 },
            highest: map.highest_level().min(view.cut_off.unwrap_or(u8::MAX)),
            has_heights,
            relief: if has_heights { map.relief } else { Relief::default() },
            planes: [PlaneId::Height, PlaneId::Ramp, PlaneId::Terrain].map(plane),
            is_water: is_water.into(),
        })
    }

    /// How far the highest ground is lifted, in world pixels.
    pub fn greatest_lift(&self) -> f64 {
        self.step * f64::from(self.highest)
    }

    /// Where all the ground that can show in `area` of the view lies on the flat map.
    pub fn ground_under(&self, area: &WorldRect) -> WorldRect {
        let max = WorldPos { y: area.max.y + self.greatest_lift(), ..area.max };
        self.turn.inverse().area(self.grid.projection, &WorldRect { max, ..*area })
    }

    /// Where a point of the flat map is in the view, if it is at some level.
    pub fn to_view(&self, at: WorldPos, level: f32) -> WorldPos {
        let WorldPos { x, y } = self.turn.world(self.grid.projection, at);
        WorldPos { x, y: y - self.step * f64::from(level) }
    }

    /// The cells under `area` of the flat map, at every `stride`th column and row.
    pub fn read<A: Access>(
        &self,
        area: &WorldRect,
        stride: [u32; 2],
    ) -> Result<SurfaceWindow, A::Error> {
        let window = CellWindow::new(self.grid, self.grid.projection.cells_under(area), stride);
        // All are asked for before any miss is reported.
        let [heights, ramps, terrain] = self.planes.each_ref().map(|plane| {
            plane.sample::<A>(&window.columns, &window.rows, stride[0].min(stride[1]))
        });
        let (heights, ramps, terrain) = (heights?, ramps?, terrain?);
        let mut elevations = vec![Elevation::default(); window.len()];
        for (row, _) in window.rows.iter().enumerate().filter(|(_, y)| y.is_some()) {
            for (index, _) in
                (row * window.width()..).zip(&window.columns).filter(|(_, x)| x.is_some())
            {
                let is_water = self.is_water.get(terrain[index] as usize) == Some(&true);
                elevations[index] =
                    self.relief.elevation(heights[index], ramps[index] > 0, is_water);
            }
        }
        Ok(SurfaceWindow { window, elevations, terrain, highest: self.highest })
    }

    /// The point of the ground that shows at a point of the view. On a cliff face it is at the edge of the higher cell.
    pub fn pick<A: Access>(&self, at: WorldPos) -> Result<LatticePoint, A::Error> {
        let (projection, back) = (self.grid.projection, self.turn.inverse());
        let on_the_map =
            |y: f64| projection.world_to_lattice(back.world(projection, WorldPos { y, ..at }));
        if self.greatest_lift() == 0.0 {
            return Ok(on_the_map(at.y));
        }
        // The ground that can be lifted to this point lies straight below it. One diamond of each row does.
        let (half, across) = (CELL_PIXELS / 2.0, at.x / CELL_PIXELS);
        let rows = (at.y / half).floor() as i64 - 2
            ..((at.y + self.greatest_lift()) / half).ceil() as i64 + 1;
        for first in rows.step_by(ROWS_AT_ONCE as usize).collect::<Vec<_>>().into_iter().rev() {
            let strip = WorldRect::new(
                at.x..at.x,
                first as f64 * half..(first + ROWS_AT_ONCE + 1) as f64 * half,
            );
            let cells =
                self.read::<A>(&back.area(projection, &strip.expanded(CELL_PIXELS)), [1, 1])?;
            for row in (first..first + ROWS_AT_ONCE).rev() {
                let column = across.floor() as i64 + (across.floor() as i64 + row).rem_euclid(2);
                let cell = back.cell(Lattice::new((row + column) / 2, (row - column) / 2));
                let (corners, middle) = (cells.corners(cell), (row + 1) as f64 * half);
                let reach = half * (1.0 - (across - column as f64).abs());
                // The line crosses two of the cell's triangles. These are its ends and its bend, from the front.
                let crossings = [middle + reach, middle, middle - reach].map(|y| {
                    let LatticePoint { u, v } = on_the_map(y);
                    let level = level_within(
                        corners,
                        [(u - cell.u as f64) as f32, (v - cell.v as f64) as f32],
                    );
                    (y, y - self.step * f64::from(level))
                });
                let Some(hit) = crossings.iter().position(|&(_, shown)| shown <= at.y) else {
                    continue;
                };
                let ((y, shown), (nearer, shown_nearer)) =
                    (crossings[hit], crossings[hit.saturating_sub(1)]);
                let share = if hit == 0 { 0.0 } else { (at.y - shown) / (shown_nearer - shown) };
                let LatticePoint { u, v } = on_the_map(y + share * (nearer - y));
                let inside = |along: f64, start: i64| {
                    along.clamp(start as f64 + 1e-6, start as f64 + 1.0 - 1e-6)
                };
                return Ok(LatticePoint { u: inside(u, cell.u), v: inside(v, cell.v) });
            }
        }
        Ok(on_the_map(at.y))
    }
}

impl SurfaceWindow {
    pub(super) fn projection(&self) -> Projection {
        self.window.grid.projection
    }

    #[inline]
    pub(super) fn index(&self, cell: Lattice) -> Option<usize> {
        self.window.index(self.projection().lattice_to_array(cell))
    }

    /// As if it were off the map, for a cell that has not been read.
    #[inline]
    pub fn elevation(&self, cell: Lattice) -> Elevation {
        self.index(cell).map(|index| self.elevations[index]).unwrap_or_default()
    }

    /// As they are drawn, in the order of [`Elevation::corners`].
    #[inline]
    pub fn corners(&self, cell: Lattice) -> [u8; 4] {
        Elevation::corners(|step| self.elevation(cell + step)).map(|level| level.min(self.highest))
    }

    /// At which a point of `cell`'s top is drawn.
    pub fn level_on(&self, cell: Lattice, at: LatticePoint) -> f32 {
        let within = [at.u - cell.u as f64, at.v - cell.v as f64];
        level_within(self.corners(cell), within.map(|share| share.clamp(0.0, 1.0) as f32))
    }
}
