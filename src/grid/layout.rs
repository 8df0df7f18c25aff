//! Where a cell is drawn.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{
    Hexagon, Lattice, LatticePoint, MAX_CORNERS, Projection, Size, Stagger, Topology, Unwrapped,
    UnwrappedRect, WorldPos, WorldRect,
};

/// A square's side and a diamond's height at 100% zoom. A diamond is twice as wide.
pub const CELL_PIXELS: f64 = 64.0;

impl Projection {
    /// In world pixels, across and down. On staggered rows, it is half the way to the next cell of a row and the whole
    /// way to the next row. Diamonds and columns go alike, and for a square it is half a side.
    #[inline]
    pub(crate) fn half_step(self) -> [f64; 2] {
        match self {
            Self::Overhead => [CELL_PIXELS / 2.0; 2],
            Self::Angled | Self::Layered | Self::Restaggered(_) => [CELL_PIXELS, CELL_PIXELS / 2.0],
            Self::Hexagonal { hexagon, .. } => hexagon.half_step(),
        }
    }

    /// The width and height of a cell, in world pixels.
    pub fn cell_box(self) -> [f64; 2] {
        let (step, half) = (self.half_step(), self.hexagon().map_or([1.0; 2], Hexagon::half_box));
        [0, 1].map(|axis| 2.0 * step[axis] * half[axis])
    }

    /// How far one column is from the next, and one row, in world pixels.
    pub(crate) fn pitch(self) -> [f64; 2] {
        let (step, period) = (self.half_step(), self.period());
        match self.stagger() {
            Some(_) => [0, 1].map(|axis| 2.0 * step[axis] / period[axis] as f64),
            None => [CELL_PIXELS; 2],
        }
    }

    /// How far a step along both axes of the lattice can lead, across the screen or down it, in world pixels.
    pub(crate) fn longest_diagonal(self) -> f64 {
        let diagonals = [1.0, -1.0].map(|v| self.lattice_to_world(LatticePoint { u: 1.0, v }));
        diagonals.into_iter().fold(0.0, |longest, at| at.x.abs().max(at.y.abs()).max(longest))
    }

    /// The pixel of a point of the lattice, at 100% zoom.
    #[inline]
    pub fn lattice_to_world(self, LatticePoint { u, v }: LatticePoint) -> WorldPos {
        let ([across, down], [x, y]) = (self.in_half_steps([u, v]), self.half_step());
        WorldPos { x: across * x, y: down * y }
    }

    /// The inverse of [`Self::lattice_to_world`].
    #[inline]
    pub fn world_to_lattice(self, at: WorldPos) -> LatticePoint {
        let [x, y] = self.half_step();
        self.point_of_half_steps([at.x / x, at.y / y])
    }

    /// The cell whose outline holds a point.
    #[inline]
    pub fn cell_at(self, at: LatticePoint) -> Lattice {
        self.hexagon().map_or_else(|| at.floor(), |hexagon| hexagon.outline().cell_at(at))
    }

    /// From the centre of a cell to each corner, as [`Topology::edge_ends`] numbers them. A square has two to spare.
    pub(crate) fn corner_steps(self) -> [[f64; 2]; MAX_CORNERS] {
        let square =
            [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [-0.5, -0.5], [-0.5, -0.5]];
        self.hexagon().map_or(square, |hexagon| hexagon.outline().corners())
    }

    /// The corners of a cell, clockwise. Edge `n` of its topology runs from corner `n` to the next.
    pub fn corners_of(self, cell: Unwrapped) -> Vec<LatticePoint> {
        let (cell, steps, topology) =
            (self.array_to_lattice(cell), self.corner_steps(), self.topology());
        let starts = (0..topology.edges().len()).map(|edge| steps[topology.edge_ends(edge)[0]]);
        starts.map(|[u, v]| cell.point(0.5 + u, 0.5 + v)).collect()
    }

    /// The centre of a cell.
    pub fn array_to_world(self, at: Unwrapped) -> WorldPos {
        self.lattice_to_world(self.array_to_lattice(at).centre())
    }

    /// The cell drawn at a point.
    ///
    /// ```
    /// # use tilewright::grid::*;
    /// let cell = Unwrapped { x: 7, y: 3 };
    /// let centre = Projection::Angled.array_to_world(cell);
    /// assert_eq!(Projection::Angled.world_to_array(centre), cell);
    /// ```
    pub fn world_to_array(self, at: WorldPos) -> Unwrapped {
        self.lattice_to_array(self.cell_at(self.world_to_lattice(at)))
    }

    /// The box round the picture of a whole map's ground.
    pub fn world_bounds(self, size: Size) -> WorldRect {
        self.area_of(&UnwrappedRect { x: 0..size.width().into(), y: 0..size.height().into() })
    }

    /// A rectangle of the array that holds every cell drawn inside `area`.
    pub fn cells_under(self, area: &WorldRect) -> UnwrappedRect {
        let corners = area.corners().map(|corner| self.world_to_array(corner));
        // Layered rows and columns interlock, so a cell can reach in between two corners.
        let slack = i64::from(self.stagger().is_some());
        let hull = |[a, b, c, d]: [i64; 4]| {
            a.min(b).min(c).min(d) - slack..a.max(b).max(c).max(d) + 1 + slack
        };
        UnwrappedRect { x: hull(corners.map(|at| at.x)), y: hull(corners.map(|at| at.y)) }
    }

    /// The box round the cells of `cells`.
    pub(crate) fn area_of(self, cells: &UnwrappedRect) -> WorldRect {
        let [left, top, right, bottom] = [cells.x.start, cells.y.start, cells.x.end, cells.y.end]
            .map(|n| n as f64 * CELL_PIXELS);
        match self {
            Self::Overhead => WorldRect::new(left..right, top..bottom),
            Self::Angled => WorldRect::new(
                left - bottom..right - top,
                (left + top) / 2.0..(right + bottom) / 2.0,
            ),
            Self::Layered | Self::Restaggered(_) | Self::Hexagonal { .. } => {
                let [first, last] =
                    [[cells.x.start, cells.y.start], [cells.x.end - 1, cells.y.end - 1]]
                        .map(|cell| self.smooth_array_to_world(cell.map(|line| line as f64 + 0.5)));
                // Lines are pushed by a quarter of a cell to either side of their mean.
                let (size, step, period) = (self.cell_box(), self.half_step(), self.period());
                let [x, y] =
                    [0, 1].map(|axis| (size[axis] + step[axis] * (2 - period[axis]) as f64) / 2.0);
                WorldRect::new(first.x - x..last.x + x, first.y - y..last.y + y)
            }
        }
    }

    /// The mean of how many half steps its rows are pushed across, or its columns down, from the first.
    fn mean_push(self) -> [f64; 2] {
        let push = if self.stagger().is_some_and(Stagger::is_even) { -0.5 } else { 0.5 };
        if self.is_by_columns() { [0.0, push] } else { [push, 0.0] }
    }

    /// The straight lines that together make the edges of all of `cells`.
    pub(crate) fn grid_lines(self, cells: &UnwrappedRect) -> Vec<[LatticePoint; 2]> {
        match self.topology() {
            Topology::Square => self.lattice_lines(cells),
            Topology::Hexagonal => self.single_edges(cells),
        }
    }

    /// Each edge once.
    fn single_edges(self, cells: &UnwrappedRect) -> Vec<[LatticePoint; 2]> {
        let (topology, corners, mut edges) = (self.topology(), self.corner_steps(), Vec::new());
        for at in cells.y.clone().flat_map(|y| cells.x.clone().map(move |x| Unwrapped { x, y })) {
            let cell = self.array_to_lattice(at);
            for edge in 0..topology.edges().len() {
                let Unwrapped { x, y } = self.lattice_to_array(cell + topology.step_across(edge));
                if 2 * edge < topology.edges().len()
                    || !cells.x.contains(&x)
                    || !cells.y.contains(&y)
                {
                    let ends = topology.edge_ends(edge).map(|corner| corners[corner]);
                    edges.push(ends.map(|[u, v]| cell.point(0.5 + u, 0.5 + v)));
                }
            }
        }
        edges
    }

    fn lattice_lines(self, cells: &UnwrappedRect) -> Vec<[LatticePoint; 2]> {
        // The extent of each line of one `u`, and of each of one `v`. Cells on the rim settle it.
        let mut lines: [BTreeMap<i64, Range<i64>>; 2] = Default::default();
        let (columns, rows) = (&cells.x, &cells.y);
        let near_ends =
            |range: &Range<i64>| [range.start, range.start + 1, range.end - 2, range.end - 1];
        let sides = rows.clone().flat_map(|y| near_ends(columns).map(|x| Unwrapped { x, y }));
        let ends = columns.clone().flat_map(|x| near_ends(rows).map(|y| Unwrapped { x, y }));
        for at in sides.chain(ends).filter(|at| columns.contains(&at.x) && rows.contains(&at.y)) {
            let Lattice { u, v } = self.array_to_lattice(at);
            for (axis, line, along) in [(0, u, v), (0, u + 1, v), (1, v, u), (1, v + 1, u)] {
                let extent = lines[axis].entry(line).or_insert(along..along);
                *extent = extent.start.min(along)..extent.end.max(along + 1);
            }
        }
        let [by_u, by_v] = lines;
        let point = |u, v| Lattice::new(u, v).point(0.0, 0.0);
        let along_v = by_u.into_iter().map(|(u, v)| [point(u, v.start), point(u, v.end)]);
        along_v.chain(by_v.into_iter().map(|(v, u)| [point(u.start, v), point(u.end, v)])).collect()
    }

    /// Where the fractional array coordinates (0, 0) of a staggered map lie.
    fn smooth_origin(self) -> [f64; 2] {
        let (WorldPos { x, y }, step, push, pitch) = (
            self.lattice_to_world(Lattice::default().centre()),
            self.half_step(),
            self.mean_push(),
            self.pitch(),
        );
        [0, 1].map(|axis| [x, y][axis] + push[axis] * step[axis] - pitch[axis] / 2.0)
    }

    /// Where fractional array coordinates lie, smoothing over the zigzag of staggered rows.
    pub(crate) fn smooth_array_to_world(self, [x, y]: [f64; 2]) -> WorldPos {
        if self.stagger().is_none() {
            return self.lattice_to_world(LatticePoint { u: x, v: y });
        }
        let ([left, top], [across, down]) = (self.smooth_origin(), self.pitch());
        WorldPos { x: left + x * across, y: top + y * down }
    }

    /// The inverse of [`Self::smooth_array_to_world`].
    pub(crate) fn world_to_smooth_array(self, at: WorldPos) -> [f64; 2] {
        if self.stagger().is_none() {
            let LatticePoint { u, v } = self.world_to_lattice(at);
            return [u, v];
        }
        let ([left, top], [across, down]) = (self.smooth_origin(), self.pitch());
        [(at.x - left) / across, (at.y - top) / down]
    }
}
