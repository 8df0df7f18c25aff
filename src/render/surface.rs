//! Where the ground is on screen once it is turned and lifted, and which point of it is at a pixel.

use std::sync::Arc;

use super::top_shape::{CornerLevels, TopShape};
use crate::grid::{
    CellWindow, Grid, Lattice, LatticePoint, Projection, ViewTurn, WorldPos, WorldRect,
};
use crate::storage::{Access, Plane};
use crate::world::{Catalog, Elevation, LayerId, Map, PlaneId, Relief};

/// A ray is followed through this many rows of cells at a time.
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
    /// Even a flat map gets a surface, so that fog lies on its ground and hides or dims each tree whole.
    pub is_foggy: bool,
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
    pub(super) shape: TopShape,
    pub(super) elevations: Vec<Elevation>,
    pub(super) terrain: Vec<u32>,
    /// Higher cells are cut off at this level.
    highest: u8,
}

impl Surface {
    /// `None` if the map looks as a flat one does.
    pub fn of(map: &Map, catalog: &Catalog, grid: Grid, view: ReliefView) -> Option<Self> {
        let is_shown = |id| !map.layer(LayerId::Plane(id)).hidden;
        let has_heights = map.has_relief() && is_shown(PlaneId::Height);
        let turn = view.turn.on(grid.projection);
        if map.is_of_rooms() || !has_heights && turn == ViewTurn::NONE && !view.is_foggy {
            return None;
        }
        let plane = |id| match has_heights && (id == PlaneId::Terrain || is_shown(id)) {
            true => map.plane(id).clone(),
            false => Plane::filled(map.size(), map.chunk_edge(), 0),
        };
        let mut is_water =
            vec![false; catalog.terrains.codes().max().map_or(0, |last| last.0 as usize + 1)];
        catalog.terrains.iter().for_each(|kind| is_water[kind.code.0 as usize] = kind.water);
        let is_lifted = has_heights && !view.is_flat && grid.projection.is_oblique();
        Some(Self {
            grid,
            turn,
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
        Ok(SurfaceWindow {
            window,
            shape: TopShape::of(self.grid.projection),
            elevations,
            terrain,
            highest: self.highest,
        })
    }

    /// The point of the ground that shows at a point of the view. On a cliff face it is at the edge of the higher cell.
    pub fn pick<A: Access>(&self, at: WorldPos) -> Result<LatticePoint, A::Error> {
        let (projection, back) = (self.grid.projection, self.turn.inverse());
        let on_the_map =
            |y: f64| projection.world_to_lattice(back.world(projection, WorldPos { y, ..at }));
        if self.greatest_lift() == 0.0 {
            return Ok(on_the_map(at.y));
        }
        // The ground that can be lifted to this point lies straight below it. At most one cell of each row does.
        let ([half_width, half], first_centre) =
            (projection.half_step(), projection.lattice_to_world(Lattice::default().centre()));
        let across = ((at.x - first_centre.x) / half_width).floor() as i64;
        let row_at = |y: f64| ((y - first_centre.y) / half).floor() as i64;
        let rows = row_at(at.y) - 1..row_at(at.y + self.greatest_lift()) + 3;
        for first in rows.step_by(ROWS_AT_ONCE as usize).collect::<Vec<_>>().into_iter().rev() {
            let [top, bottom] =
                [first, first + ROWS_AT_ONCE].map(|row| first_centre.y + row as f64 * half);
            let strip =
                WorldRect::new(at.x..at.x, top..bottom).expanded(projection.longest_diagonal());
            let cells = self.read::<A>(&back.area(projection, &strip), [1, 1])?;
            for row in (first..first + ROWS_AT_ONCE).rev() {
                let cell = back.cell(
                    projection.lattice_of_half_steps([across + (across + row).rem_euclid(2), row]),
                );
                let crossings = self.crossings(&cells, cell, at.x);
                let Some(hit) = crossings.iter().position(|&(_, shown)| shown <= at.y) else {
                    continue;
                };
                let ((y, shown), (nearer, shown_nearer)) =
                    (crossings[hit], crossings[hit.saturating_sub(1)]);
                let share = if hit == 0 { 0.0 } else { (at.y - shown) / (shown_nearer - shown) };
                let (LatticePoint { u, v }, centre) =
                    (on_the_map(y + share * (nearer - y)), cell.centre());
                let inside = |along: f64, middle: f64| along + (middle - along) * 1e-5;
                return Ok(LatticePoint { u: inside(u, centre.u), v: inside(v, centre.v) });
            }
        }
        Ok(on_the_map(at.y))
    }

    /// Where an upright line of the view crosses the sides of a top's triangles, from the front: each `y` as it is
    /// at level 0, and as it is lifted.
    fn crossings(&self, cells: &SurfaceWindow, cell: Lattice, x: f64) -> Vec<(f64, f64)> {
        let (projection, levels, mut found) =
            (self.grid.projection, cells.corners(cell), Vec::new());
        let point = |[u, v]: [f64; 2], level: f32| {
            (
                self.to_view(projection.lattice_to_world(cell.point(0.5 + u, 0.5 + v)), 0.0),
                f64::from(level),
            )
        };
        let (centre, steps) = (
            point([0.0; 2], cells.shape.mean(|corner| levels[corner].into())),
            projection.corner_steps(),
        );
        for edge in cells.shape.edges() {
            let [start, end] = edge.ends.map(|corner| point(steps[corner], levels[corner].into()));
            for (a, b) in [(centre, start), (start, end)] {
                if (a.0.x <= x) != (b.0.x <= x) {
                    let share = (x - a.0.x) / (b.0.x - a.0.x);
                    let y = a.0.y + share * (b.0.y - a.0.y);
                    found.push((y, y - self.step * (a.1 + share * (b.1 - a.1))));
                }
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found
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
    pub fn corners(&self, cell: Lattice) -> CornerLevels {
        Elevation::corners(self.shape.topology, |step| self.elevation(cell + step))
            .map(|level| level.min(self.highest))
    }

    /// At which a point of `cell`'s top is drawn.
    pub fn level_on(&self, cell: Lattice, at: LatticePoint) -> f32 {
        let within = [at.u - cell.centre().u, at.v - cell.centre().v];
        self.shape.level_at(self.corners(cell), within.map(|share| share.clamp(-1.0, 1.0) as f32))
    }
}
