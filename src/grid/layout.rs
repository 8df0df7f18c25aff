//! Where a cell is drawn.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{
    CellShape, Lattice, LatticePoint, Projection, Size, Stagger, Unwrapped, UnwrappedRect,
    WorldPos, WorldRect,
};

/// A square's side and a diamond's height at 100% zoom. A diamond is twice as wide.
pub const CELL_PIXELS: f64 = 64.0;

impl Projection {
    /// The pixel of a point of the lattice, at 100% zoom.
    pub fn lattice_to_world(self, LatticePoint { u, v }: LatticePoint) -> WorldPos {
        match self.cell_shape() {
            CellShape::Square => WorldPos { x: u * CELL_PIXELS, y: v * CELL_PIXELS },
            CellShape::Diamond => {
                WorldPos { x: (u - v) * CELL_PIXELS, y: (u + v) * CELL_PIXELS / 2.0 }
            }
        }
    }

    /// The inverse of [`Self::lattice_to_world`].
    pub fn world_to_lattice(self, WorldPos { x, y }: WorldPos) -> LatticePoint {
        let (x, y) = (x / CELL_PIXELS, y / CELL_PIXELS);
        match self.cell_shape() {
            CellShape::Square => LatticePoint { u: x, v: y },
            CellShape::Diamond => LatticePoint { u: y + x / 2.0, v: y - x / 2.0 },
        }
    }

    /// The corners of a cell, clockwise. Edge `n` of its topology runs from corner `n` to the next.
    pub fn corners_of(self, cell: Unwrapped) -> Vec<LatticePoint> {
        match self.cell_shape() {
            CellShape::Square | CellShape::Diamond => self.array_to_lattice(cell).corners(1).into(),
        }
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
        self.lattice_to_array(self.world_to_lattice(at).cell())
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
        let back = self.setback() * CELL_PIXELS;
        match self {
            Self::Overhead => WorldRect::new(left..right, top..bottom),
            Self::Angled => WorldRect::new(
                left - bottom..right - top,
                (left + top) / 2.0..(right + bottom) / 2.0,
            ),
            Self::Layered | Self::Restaggered(_) if self.is_by_columns() => WorldRect::new(
                left - CELL_PIXELS..right,
                top - back / 2.0..bottom + (CELL_PIXELS - back) / 2.0,
            ),
            Self::Layered | Self::Restaggered(_) => WorldRect::new(
                2.0 * left - CELL_PIXELS - back..2.0 * right - back,
                top / 2.0..(bottom + CELL_PIXELS) / 2.0,
            ),
        }
    }

    /// 1 if the first row or column is one of those that are pushed, so that the others lie further back.
    fn setback(self) -> f64 {
        self.stagger().is_some_and(Stagger::is_even).into()
    }

    /// The straight lines that together make the edges of all of `cells`.
    pub(crate) fn grid_lines(self, cells: &UnwrappedRect) -> Vec<[LatticePoint; 2]> {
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

    /// Where fractional array coordinates lie, smoothing over the zigzag of layered rows.
    pub(crate) fn smooth_array_to_world(self, [x, y]: [f64; 2]) -> WorldPos {
        match self {
            Self::Overhead | Self::Angled => self.lattice_to_world(LatticePoint { u: x, v: y }),
            Self::Layered | Self::Restaggered(_) if self.is_by_columns() => WorldPos {
                x: (x - 0.5) * CELL_PIXELS,
                y: (2.0 * y + 0.5 - self.setback()) * CELL_PIXELS / 2.0,
            },
            Self::Layered | Self::Restaggered(_) => WorldPos {
                x: (2.0 * x - 0.5 - self.setback()) * CELL_PIXELS,
                y: (y + 0.5) * CELL_PIXELS / 2.0,
            },
        }
    }

    /// The inverse of [`Self::smooth_array_to_world`].
    pub(crate) fn world_to_smooth_array(self, at: WorldPos) -> [f64; 2] {
        match self {
            Self::Overhead | Self::Angled => {
                let LatticePoint { u, v } = self.world_to_lattice(at);
                [u, v]
            }
            Self::Layered | Self::Restaggered(_) if self.is_by_columns() => {
                [at.x / CELL_PIXELS + 0.5, at.y / CELL_PIXELS - (0.5 - self.setback()) / 2.0]
            }
            Self::Layered | Self::Restaggered(_) => {
                [(at.x / CELL_PIXELS + 0.5 + self.setback()) / 2.0, 2.0 * at.y / CELL_PIXELS - 0.5]
            }
        }
    }
}
