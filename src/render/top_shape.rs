//! The shape of a cell's top: a triangle on each edge, meeting at its centre, whose level is the mean of the corners'.

use crate::grid::{Lattice, MAX_CORNERS, Projection, Topology};

/// The level of each corner, as [`crate::world::Elevation::corners`] has them.
pub type CornerLevels = [u8; MAX_CORNERS];

#[derive(Clone, Copy)]
pub(super) struct TopShape {
    pub topology: Topology,
    /// From the centre, on the lattice.
    pub corners: [[f32; 2]; MAX_CORNERS],
}

/// One of the edges of a top.
#[derive(Clone, Copy)]
pub(super) struct TopEdge {
    /// To the cell across it.
    pub step: Lattice,
    /// The corners at its start and its end, going clockwise.
    pub ends: [usize; 2],
}

impl TopShape {
    pub fn of(projection: Projection) -> Self {
        let corners = projection.corner_steps().map(|step| step.map(|along| along as f32));
        Self { topology: projection.topology(), corners }
    }

    /// Of its corners, and of its edges.
    #[inline]
    pub fn count(&self) -> usize {
        self.topology.edges().len()
    }

    #[inline]
    pub fn edge(&self, edge: usize) -> TopEdge {
        TopEdge { step: self.topology.step_across(edge), ends: self.topology.edge_ends(edge) }
    }

    pub fn edges(&self) -> impl Iterator<Item = TopEdge> + Clone + use<> {
        let shape = *self;
        (0..self.count()).map(move |edge| shape.edge(edge))
    }

    #[inline]
    pub fn mean(&self, of_a_corner: impl Fn(usize) -> f32) -> f32 {
        (0..self.count()).map(of_a_corner).sum::<f32>() / self.count() as f32
    }

    /// How many levels the triangle on an edge rises for a step along `u`, and for one along `v`.
    #[inline]
    pub fn slope_of_triangle(&self, levels: CornerLevels, ends: [usize; 2]) -> [f32; 2] {
        let centre = self.mean(|corner| levels[corner].into());
        let ([a, b], [first, second]) =
            (ends.map(|end| self.corners[end]), ends.map(|end| f32::from(levels[end]) - centre));
        let area = (a[0] * b[1] - a[1] * b[0]).max(1e-3);
        [(first * b[1] - second * a[1]) / area, (second * a[0] - first * b[0]) / area]
    }

    /// The same for a whole top, with how steep that is on the ground.
    #[inline]
    pub fn slope(&self, levels: CornerLevels) -> ([f32; 2], f32) {
        let middle = |edge: usize| {
            self.edge(edge).ends.map(|end| f32::from(levels[end])).iter().sum::<f32>() / 2.0
        };
        let across = |edge: usize| middle(edge) - middle((edge + self.count() / 2) % self.count());
        match self.topology {
            Topology::Square => {
                let [u, v] = [across(1), across(2)];
                ([u, v], (u * u + v * v).sqrt())
            }
            Topology::Hexagonal => {
                let [a, b, c] = [2, 3, 4].map(across);
                let [u, v] = [(2.0 * a + b - c) / 3.0, (a + 2.0 * b + c) / 3.0];
                ([u, v], ((u * u + v * v - u * v) / 0.75).sqrt())
            }
        }
    }

    /// At a point that is so far from the centre.
    #[inline]
    pub fn level_at(&self, levels: CornerLevels, [u, v]: [f32; 2]) -> f32 {
        let is_past = |corner: usize| self.corners[corner][0] * v >= self.corners[corner][1] * u;
        let under = self.edges().find(|edge| is_past(edge.ends[0]) && !is_past(edge.ends[1]));
        let [along_u, along_v] =
            under.map_or([0.0; 2], |edge| self.slope_of_triangle(levels, edge.ends));
        self.mean(|corner| levels[corner].into()) + u * along_u + v * along_v
    }
}
