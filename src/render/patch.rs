//! Cutting a picture that lies flat along the folds of the ground.

use super::cell_tops::{CellTop, CellTops};
use crate::art::Rgba;
use crate::grid::Topology;

/// A rectangle of the lattice that a picture lies on.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub min: [f32; 2],
    pub max: [f32; 2],
    /// The point of the picture at `min`, and how that changes along `u` and along `v`.
    pub uv: [[f32; 2]; 3],
    pub colour: Rgba,
    /// All but the cell in its middle are left bare.
    pub is_on_one_cell: bool,
}

/// A convex outline on the lattice. Each of a patch's sides can add a corner to a hexagon.
#[derive(Clone, Copy, Default)]
struct Polygon {
    corners: [[f32; 2]; 10],
    count: usize,
}

impl Polygon {
    fn push(&mut self, at: [f32; 2]) {
        if let Some(free) = self.corners.get_mut(self.count) {
            (*free, self.count) = (at, self.count + 1);
        }
    }

    /// The part that is on one side of a line across an axis.
    fn clipped(self, axis: usize, line: f32, sign: f32) -> Self {
        let mut kept = Self::default();
        for index in 0..self.count {
            let [from, to] = [index, (index + 1) % self.count].map(|at| self.corners[at]);
            let [a, b] = [from, to].map(|at| sign * (at[axis] - line));
            if a >= 0.0 {
                kept.push(from);
            }
            if a * b < 0.0 {
                // From the inner end, so that both tops that share a side find the very same point.
                let (inner, outer, share) =
                    if a > 0.0 { (from, to, a / (a - b)) } else { (to, from, b / (b - a)) };
                let along = |own: usize| inner[own] + (outer[own] - inner[own]) * share;
                kept.push([0, 1].map(|own| if own == axis { line } else { along(own) }));
            }
        }
        kept
    }
}

impl Patch {
    /// Shows `put` each piece of it that lies on one top, as a [`super::Facet`] has its corners.
    #[inline]
    pub fn cut(&self, tops: &CellTops, top: &CellTop, put: impl FnMut([[f32; 2]; 4])) {
        match tops.shape.topology {
            Topology::Square => self.cut_in_quarters(top, put),
            Topology::Hexagonal => self.cut_in_triangles(tops, top, put),
        }
    }

    /// What lies on squares begins and ends on their halves, so a quarter's one fold is all that it crosses.
    #[inline]
    fn cut_in_quarters(&self, top: &CellTop, mut put: impl FnMut([[f32; 2]; 4])) {
        let centre = top.centre();
        let parts: &[([f32; 2], f32)] = if top.is_level() {
            &[([-0.5; 2], 1.0)]
        } else {
            &[([-0.5, -0.5], 0.5), ([0.0, -0.5], 0.5), ([-0.5, 0.0], 0.5), ([0.0, 0.0], 0.5)]
        };
        for (start, side) in parts {
            let from = [0, 1].map(|axis| self.min[axis].max(centre[axis] + start[axis]));
            let to = [0, 1].map(|axis| self.max[axis].min(centre[axis] + start[axis] + side));
            if from[0] < to[0] && from[1] < to[1] {
                let mut outline = [from, [to[0], from[1]], to, [from[0], to[1]]];
                // The fold runs from the cell's corner to its centre.
                if (from[0] < centre[0]) != (from[1] < centre[1]) {
                    outline.rotate_left(1);
                }
                put(outline);
            }
        }
    }

    fn cut_in_triangles(&self, tops: &CellTops, top: &CellTop, mut put: impl FnMut([[f32; 2]; 4])) {
        let mut put_within = |corners: &[[f32; 2]]| {
            let is_beside = |axis: usize| {
                corners.iter().all(|at| at[axis] <= self.min[axis])
                    || corners.iter().all(|at| at[axis] >= self.max[axis])
            };
            if is_beside(0) || is_beside(1) {
                return;
            }
            let mut part = Polygon::default();
            corners.iter().for_each(|&at| part.push(at));
            for axis in 0..2 {
                part = part.clipped(axis, self.min[axis], 1.0).clipped(axis, self.max[axis], -1.0);
            }
            for second in (1..part.count.saturating_sub(1)).step_by(2) {
                put([0, second, second + 1, second + 2]
                    .map(|at| part.corners[at.min(part.count - 1)]));
            }
        };
        let corners: [_; 6] = std::array::from_fn(|corner| tops.corner(top, corner));
        if top.is_level() {
            return put_within(&corners);
        }
        for edge in tops.shape.edges() {
            put_within(&[top.centre(), corners[edge.ends[0]], corners[edge.ends[1]]]);
        }
    }
}
