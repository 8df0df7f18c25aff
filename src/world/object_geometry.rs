//! The outline of an object, and the cells that it covers.

use std::f64::consts::TAU;

use super::{Instance, Map, Object, Position, Shape};
use crate::grid::{CellSet, Grid, LatticePoint, Unwrapped, enclosed};

const CURVE_POINTS: u32 = 32;

/// A point turned clockwise about the origin.
pub(crate) fn rotated([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    [x * cosine - y * sine, x * sine + y * cosine]
}

impl Shape {
    /// One point for what has no extent, and for a tile or a text.
    pub(crate) fn outline(&self, size: [f64; 2]) -> Vec<[f64; 2]> {
        let [width, height] = size;
        // A capsule is a rectangle with its corners rounded as far as they go, and an ellipse too.
        let rounded = |[rx, ry]: [f64; 2]| {
            Vec::from_iter((0..CURVE_POINTS).map(|step| {
                let (sine, cosine) =
                    (TAU * (f64::from(step) + 0.5) / f64::from(CURVE_POINTS)).sin_cos();
                [
                    if cosine > 0.0 { width - rx } else { rx } + rx * cosine,
                    if sine > 0.0 { height - ry } else { ry } + ry * sine,
                ]
            }))
        };
        match self {
            Self::Polygon(points) | Self::Polyline(points) if !points.is_empty() => points.clone(),
            Self::Rectangle if size != [0.0; 2] => {
                vec![[0.0; 2], [width, 0.0], [width, height], [0.0, height]]
            }
            Self::Ellipse if size != [0.0; 2] => rounded([width / 2.0, height / 2.0]),
            Self::Capsule if size != [0.0; 2] => rounded([width.min(height) / 2.0; 2]),
            _ => vec![[0.0; 2]],
        }
    }
}

impl Instance<'_> {
    /// From its anchor, in the units of objects and before its rotation.
    pub(crate) fn outline(self) -> Vec<[f64; 2]> {
        self.shape().outline(self.size())
    }

    /// A distance on screen, turned by its rotation, in the units of objects.
    fn rotated(self, distance: [f64; 2]) -> [f64; 2] {
        self.tiling.in_object_units(self.tiling.made_for, rotated(distance, self.rotation()))
    }

    /// From its anchor to the point that it flips and turns about, in the units of objects.
    pub(crate) fn middle(self) -> [f64; 2] {
        let made_for = self.tiling.made_for;
        if matches!(self.shape(), Shape::Tile(_) | Shape::Text(_)) {
            let anchor = self.gid().map_or([0.0; 2], |gid| self.tiling.anchor_of(gid));
            let [x, y] = [0, 1].map(|axis| (0.5 - anchor[axis]) * self.size()[axis]);
            // What stands upright on diamonds keeps its foot on its spot.
            return self.rotated([x, if made_for.is_oblique() { 0.0 } else { y }]);
        }
        let [least, most] = bounds(self.outline());
        self.rotated(
            self.tiling.on_screen(made_for, [0, 1].map(|axis| least[axis].midpoint(most[axis]))),
        )
    }

    /// The cells whose centres are inside it, or that its line runs through. A point, a tile and a text
    /// cover the cell that they stand on.
    pub fn cells(self, grid: Grid) -> CellSet {
        let centre = grid.cell_to_lattice(self.entity.position.cell).centre();
        let points = Vec::from_iter(self.outline().into_iter().map(|point| {
            let [x, y] = self.rotated(self.tiling.on_screen(self.tiling.made_for, point));
            let step = self.tiling.step_for([x + self.object.offset[0], y + self.object.offset[1]]);
            // A file may put a corner absurdly far off.
            let near = |along: f64| along.clamp(-1e5, 1e5);
            LatticePoint { u: centre.u + near(step.u), v: centre.v + near(step.v) }
        }));
        match self.shape() {
            // There a tile's anchor is beside the diamond that it stands on.
            Shape::Tile(_) if self.tiling.made_for.stagger().is_some() => {
                let LatticePoint { u, v } = self.tiling.step_for(self.middle());
                // An upright one's middle is its foot, which is half a cell below the cell's own.
                let rise = if self.tiling.made_for.is_oblique() {
                    self.tiling.cell_pixels(self.tiling.made_for)[1] / 2.0
                } else {
                    0.0
                };
                let back = self.tiling.step_for([0.0, rise]);
                let foot =
                    LatticePoint { u: points[0].u + u - back.u, v: points[0].v + v - back.v };
                CellSet::from_iter(grid.lattice_to_cell(grid.projection.cell_at(foot)))
            }
            _ if points.len() == 1 => CellSet::from_iter([self.entity.position.cell]),
            Shape::Polyline(_) => {
                let cells = points.array_windows().flat_map(|[from, to]| {
                    grid.projection
                        .topology()
                        .line(grid.projection.cell_at(*from), grid.projection.cell_at(*to))
                });
                cells.filter_map(|at| grid.lattice_to_cell(at)).collect()
            }
            _ => enclosed(grid, &points),
        }
    }
}

/// The least and the greatest coordinates of some points.
pub(crate) fn bounds(points: impl IntoIterator<Item = [f64; 2]>) -> [[f64; 2]; 2] {
    let each = points.into_iter().map(|point| [point; 2]);
    let joined = each.reduce(|[least, most], [[x, y], _]| {
        [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]]
    });
    joined.unwrap_or_default()
}

impl Map {
    /// Like [`super::Tiling::put`]. What has crossed a seam comes in on the other side.
    pub(crate) fn put_object(&self, object: &mut Object, mut at: [f64; 2]) -> Position {
        let Some(tiling) = &self.tiling else { return crate::grid::Cell::default().into() };
        let near = tiling.cell_at(tiling.made_for, at);
        let wrap = |along: i64, wrapped: Option<u32>| wrapped.map_or(along, i64::from);
        let home = Unwrapped {
            x: wrap(near.x, self.grid().wrap_x(near.x)),
            y: wrap(near.y, self.grid().wrap_y(near.y)),
        };
        if home != near {
            let lap =
                tiling.made_for.array_to_lattice(home) - tiling.made_for.array_to_lattice(near);
            let [x, y] = tiling.units_for(lap.point(0.0, 0.0));
            at = [at[0] + x, at[1] + y];
        }
        tiling.put(object, at, self.size())
    }
}
