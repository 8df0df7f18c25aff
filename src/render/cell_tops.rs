//! The top of each cell in a view: its shape, its light, and its turn to be drawn.

use super::facet::FacetVertex;
use super::surface::{Surface, SurfaceWindow};
use super::top_shape::{CornerLevels, TopShape};
use crate::art::Rgba;
use crate::grid::{
    CellShape, HexTop, Lattice, LatticePoint, MAX_CORNERS, Projection, ViewTurn, WorldPos,
    WorldRect,
};
use crate::world::{Elevation, Top};

/// How much darker the foot of a cliff is.
const CLIFF_SHADOW: f32 = 0.34;

#[derive(Clone, Copy, Default)]
pub(super) struct CellTop {
    /// From [`CellTops::base`].
    pub cell: Lattice,
    pub elevation: Elevation,
    pub terrain: u32,
    pub corners: CornerLevels,
    /// From -1 in full shade, through 0 on level ground, to 1.
    pub light: f32,
    /// In levels for each cell.
    pub steepness: f32,
    /// The row that it is drawn with. Ground that hides nothing is drawn with the row behind it, so that it does not
    /// cover the feet of what stands there.
    pub turn: usize,
    /// It or its walls may show in the view.
    pub shows: bool,
}

/// What a corner of a top has in common with the tops that it joins.
#[derive(Clone, Copy, Default)]
pub(super) struct CornerLook {
    pub light: f32,
    pub steepness: f32,
    pub depth: f32,
}

pub(super) struct CellTops {
    /// Row by row as the view has them, from the back.
    pub tops: Vec<CellTop>,
    /// Cells and points are measured from this one, so that `f32` is exact enough.
    pub base: Lattice,
    pub view_turn: ViewTurn,
    projection: Projection,
    pub shape: TopShape,
    /// The column and the row of the first top.
    first: [i64; 2],
    pub columns: usize,
    /// Where the least corner of the base is in the view, and where a step along `u` and along `v` leads.
    origin: [f32; 2],
    axes: [[f32; 2]; 2],
    /// In world pixels.
    pub step: f32,
    /// Of the lowest and the highest of the tops.
    pub lifts: [f64; 2],
}

/// How much light a slope gets. `rise` is in levels for each cell, along the lattice as the view has turned it.
pub(super) fn light_on(rise: [f32; 2], shape: CellShape) -> f32 {
    // The sun is to the left, as it is in our art.
    let toward_the_sun = match shape {
        CellShape::Square => [-0.56, -0.46],
        CellShape::Diamond => [-0.68, 0.5],
        CellShape::Hexagon(HexTop::Pointy) => [-0.29, -0.53],
        CellShape::Hexagon(HexTop::Flat) => [-0.65, -0.14],
    };
    let facing = -(rise[0] * toward_the_sun[0] + rise[1] * toward_the_sun[1]);
    facing / (1.0 + facing.abs())
}

/// What is laid over ground to light it, and to darken the sea with its depth.
pub(super) fn glaze(light: f32, depth: f32) -> Rgba {
    let lit = if light < 0.0 {
        Rgba([16, 26, 62, 255]).faded(0.7 * (-light).min(1.0))
    } else {
        Rgba([255, 243, 196, 255]).faded(0.46 * light.min(1.0))
    };
    let deeper = (depth - 0.5).max(0.0);
    lit.over(Rgba([8, 36, 88, 255]).faded(0.75 * deeper / (deeper + 7.0)))
}

/// Higher ground is a little lighter, so that a plateau stands out from the plain.
pub(super) fn light_at_height(above_the_sea: u8, is_lifted: bool) -> f32 {
    let height = f32::from(above_the_sea);
    height / (height + 10.0) * if is_lifted { 0.16 } else { 0.4 }
}

/// The column and the row of a cell that has been turned with the view.
#[inline]
fn place_of(Lattice { u, v }: Lattice, projection: Projection) -> [i64; 2] {
    let [across, down] = projection.in_half_steps([u, v]);
    [across >> 1, if projection == Projection::Overhead { v } else { down }]
}

/// The inverse of [`place_of`].
#[inline]
fn cell_at([column, row]: [i64; 2], projection: Projection) -> Lattice {
    match projection.cell_shape() {
        CellShape::Square => Lattice::new(column, row),
        CellShape::Diamond | CellShape::Hexagon(_) => {
            projection.lattice_of_half_steps([2 * column + (row & 1), row])
        }
    }
}

impl CellTop {
    #[inline]
    pub fn is_level(&self) -> bool {
        self.corners == [self.corners[0]; MAX_CORNERS]
    }

    pub fn is_on_the_map(&self) -> bool {
        self.elevation.top != Top::OffMap
    }

    #[inline]
    pub fn centre(&self) -> [f32; 2] {
        [self.cell.u as f32 + 0.5, self.cell.v as f32 + 0.5]
    }
}

impl CellTops {
    /// Those that are within `margin` of `area`, in world pixels. `cells` has all the ground that could be.
    pub fn new(surface: &Surface, cells: &SurfaceWindow, area: &WorldRect, margin: f64) -> Self {
        let projection = surface.grid.projection;
        let (near, back) = (area.expanded(margin), surface.turn.inverse());
        let place = |at: WorldPos| {
            place_of(projection.cell_at(projection.world_to_lattice(at)), projection)
        };
        let [first, last] =
            [near.min, WorldPos { y: near.max.y + surface.greatest_lift(), ..near.max }].map(place);
        let columns = first[0] - 1..last[0] + 2;
        let lifted = |row: i64| {
            columns.clone().map(move |column| {
                let cell = cell_at([column, row], projection);
                let level = cells.elevation(back.cell(cell)).level.min(surface.highest);
                projection.lattice_to_world(cell.centre()).y - surface.step * f64::from(level)
            })
        };
        let top =
            (first[1]..last[1]).find(|&row| lifted(row).any(|y| y > near.min.y)).unwrap_or(last[1]);
        let bottom =
            (top..=last[1]).rfind(|&row| lifted(row).any(|y| y < near.max.y)).unwrap_or(top);
        let base = back.cell(cell_at([first[0], top], projection));
        let in_view = |at: LatticePoint| surface.to_view(projection.lattice_to_world(at), 0.0);
        let origin = in_view(base.point(0.0, 0.0));
        let mut made = Self {
            tops: Vec::new(),
            base,
            view_turn: surface.turn,
            projection,
            shape: cells.shape,
            first: [columns.start, top - 3],
            columns: columns.clone().count(),
            origin: [(origin.x - area.min.x) as f32, (origin.y - area.min.y) as f32],
            axes: [(1.0, 0.0), (0.0, 1.0)]
                .map(|(u, v)| in_view(LatticePoint { u, v }))
                .map(|at| [at.x as f32, at.y as f32]),
            step: surface.step as f32,
            lifts: [0.0; 2],
        };
        let places =
            (top - 3..bottom + 4).flat_map(|row| columns.clone().map(move |column| [column, row]));
        made.tops =
            places.map(|place| made.top_of(back.cell(cell_at(place, projection)), cells)).collect();
        let levels = || made.tops.iter().flat_map(|top| top.corners);
        made.lifts = [levels().min(), levels().max()]
            .map(|level| surface.step * f64::from(level.unwrap_or(0)));
        made.take_turns([area.width() as f32, area.height() as f32]);
        made
    }

    fn top_of(&self, cell: Lattice, cells: &SurfaceWindow) -> CellTop {
        let Some(index) = cells.index(cell) else {
            return CellTop { cell: cell - self.base, ..CellTop::default() };
        };
        let corners = cells.corners(cell);
        let is_level = corners == [corners[0]; MAX_CORNERS];
        let (rise, steepness) =
            if is_level { Default::default() } else { self.shape.slope(corners) };
        CellTop {
            cell: cell - self.base,
            elevation: cells.elevations[index],
            terrain: cells.terrain[index],
            corners,
            light: self.light_on(rise),
            steepness,
            turn: 0,
            shows: false,
        }
    }

    fn light_on(&self, rise: [f32; 2]) -> f32 {
        light_on(self.view_turn.step(rise), self.projection.cell_shape())
    }

    /// Where a corner of a top is on the lattice.
    #[inline]
    pub fn corner(&self, top: &CellTop, corner: usize) -> [f32; 2] {
        [0, 1].map(|axis| top.centre()[axis] + self.shape.corners[corner][axis])
    }

    #[inline]
    pub fn level_at(&self, top: &CellTop, [u, v]: [f32; 2]) -> f32 {
        if top.is_level() {
            return top.corners[0].into();
        }
        self.shape.level_at(top.corners, [u - top.centre()[0], v - top.centre()[1]])
    }

    /// From one row of tops to the next, in world pixels.
    pub fn row_pitch(&self) -> f32 {
        self.projection.half_step()[1] as f32
    }

    fn take_turns(&mut self, extent: [f32; 2]) {
        let (shape, corners) = (self.shape, 0..self.shape.count());
        let depth = |step: &Lattice| self.stepped([step.u as f32, step.v as f32])[1];
        let behind =
            Vec::from_iter(shape.topology.steps().iter().copied().filter(|step| depth(step) < 0.0));
        let before =
            Vec::from_iter(shape.edges().map(|edge| edge.step).filter(|step| depth(step) > 0.0));
        let shared_behind = Vec::from_iter(corners.clone().flat_map(|own| {
            let sharers = shape.topology.corner_sharers(own);
            sharers
                .filter(|(step, _)| behind.contains(step))
                .map(move |(step, theirs)| (own, step, theirs))
        }));
        let depths = shape.corners.map(|at| self.stepped(at)[1]);
        let pairs = corners.clone().flat_map(|near| corners.clone().map(move |far| (near, far)));
        let near_and_far =
            Vec::from_iter(pairs.filter(|&(near, far)| depths[near] > depths[far] + 0.01));
        let reach = self.projection.cell_box().into_iter().fold(0.0, f64::max) as f32 / 2.0 + 8.0;
        let step = self.step;
        // It falls away so steeply that its far side may lie behind the top in front of it.
        let is_folded = |top: &CellTop| {
            !top.is_level()
                && near_and_far.iter().any(|&(near, far)| {
                    2.0 * step * f32::from(top.corners[near].saturating_sub(top.corners[far]))
                        > depths[near] - depths[far]
                })
        };
        for slot in 0..self.tops.len() {
            let own = self.tops[slot];
            let beside = |step: &Lattice| self.get(own.cell + *step);
            let rises = self.step > 0.0
                && (near_and_far.iter().any(|&(near, far)| own.corners[near] > own.corners[far])
                    || behind.iter().filter_map(beside).any(is_folded)
                    || shared_behind.iter().any(|(corner, step, theirs)| {
                        beside(step)
                            .is_some_and(|other| own.corners[*corner] > other.corners[*theirs])
                    }));
            let turn = match (self.step > 0.0, rises) {
                (false, _) => 0,
                (true, true) => slot / self.columns,
                (true, false) => {
                    behind.iter().filter_map(beside).map(|other| other.turn).max().unwrap_or(0)
                }
            };
            let foot = before
                .iter()
                .filter_map(beside)
                .flat_map(|other| other.corners)
                .chain(own.corners)
                .min()
                .unwrap_or(0);
            let head = own.corners.into_iter().max().unwrap_or(0);
            let ([x, top], [_, bottom]) = (
                self.position(own.centre(), head.into()),
                self.position(own.centre(), foot.into()),
            );
            let shows = own.is_on_the_map()
                && x + reach > 0.0
                && x - reach < extent[0]
                && bottom + reach > 0.0
                && top - reach < extent[1];
            self.tops[slot] = CellTop { turn, shows, ..own };
        }
    }

    /// A diamond's corners at the back, the right, the left and the front.
    pub fn corners_in_view(&self) -> [usize; 4] {
        [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(|way: [i32; 2]| {
            let [u, v] = self.view_turn.inverse().step(way);
            usize::from(u > 0) + 2 * usize::from(v > 0)
        })
    }

    pub fn rows(&self) -> usize {
        self.tops.len() / self.columns
    }

    /// Of the triangle on one of a top's edges.
    pub fn facet_light(&self, top: &CellTop, ends: [usize; 2]) -> f32 {
        self.light_on(self.shape.slope_of_triangle(top.corners, ends))
    }

    /// The index of a cell's top.
    #[inline]
    pub fn slot(&self, cell: Lattice) -> Option<usize> {
        let [column, row] = place_of(self.view_turn.cell(cell + self.base), self.projection);
        let column =
            usize::try_from(column - self.first[0]).ok().filter(|&column| column < self.columns)?;
        let slot = usize::try_from(row - self.first[1]).ok()? * self.columns + column;
        (slot < self.tops.len()).then_some(slot)
    }

    #[inline]
    pub fn get(&self, cell: Lattice) -> Option<&CellTop> {
        self.slot(cell).map(|slot| &self.tops[slot])
    }

    /// The index of the highest top that a point is in, or on the edge of.
    pub fn slot_under(&self, at: [f32; 2]) -> Option<usize> {
        let cells = [-0.01, 0.01].map(|aside| match self.projection.hexagon() {
            Some(_) => self
                .projection
                .cell_at(LatticePoint { u: (at[0] + aside).into(), v: (at[1] + aside).into() }),
            None => Lattice::new(floor(at[0] + aside), floor(at[1] + aside)),
        });
        let level = |&slot: &usize| {
            (self.tops[slot].is_on_the_map(), (self.level_at(&self.tops[slot], at) * 16.0) as i32)
        };
        if cells[0] == cells[1] {
            self.slot(cells[0])
        } else {
            cells.into_iter().filter_map(|cell| self.slot(cell)).max_by_key(level)
        }
    }

    /// Where a distance on the lattice leads in the view.
    #[inline]
    pub fn stepped(&self, [u, v]: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| u * self.axes[0][axis] + v * self.axes[1][axis])
    }

    #[inline]
    pub fn position(&self, at: [f32; 2], level: f32) -> [f32; 2] {
        let [x, y] = self.stepped(at);
        [self.origin[0] + x, self.origin[1] + y - self.step * level]
    }

    #[inline]
    pub fn vertex(&self, at: [f32; 2], level: f32, uv: [f32; 2], colour: Rgba) -> FacetVertex {
        FacetVertex { at: self.position(at, level), uv, colour, level }
    }

    /// Shading is smooth across the tops that meet at a corner.
    pub fn corner_look(&self, own: &CellTop, corner: usize) -> CornerLook {
        let (mut sum, mut count, mut is_overshadowed) = (CornerLook::default(), 0.0, false);
        for (step, theirs) in self.shape.topology.corner_sharers(corner) {
            let Some(other) = self.get(own.cell + step).filter(|other| other.is_on_the_map())
            else {
                continue;
            };
            is_overshadowed |= other.corners[theirs] > own.corners[corner];
            if other.corners[theirs] == own.corners[corner] {
                sum.light += other.light;
                sum.steepness += other.steepness;
                sum.depth += f32::from(other.elevation.depth);
                count += 1.0;
            }
        }
        let light = if own.elevation.top == Top::Water { 0.0 } else { sum.light / count };
        CornerLook {
            light: light - if is_overshadowed { CLIFF_SHADOW } else { 0.0 },
            steepness: sum.steepness / count,
            depth: sum.depth / count,
        }
    }
}

/// `f32::floor` is a call on many processors.
#[inline]
pub(super) fn floor(along: f32) -> i64 {
    let whole = along as i64;
    whole - i64::from(whole as f32 > along)
}
