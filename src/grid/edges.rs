//! The edges and the corners between cells, for what is drawn along them.

use super::{Lattice, LatticePoint, Projection, Topology, Turn};

/// A cell, and the one across an edge from it.
pub(crate) type Edge = [Lattice; 2];

/// A point where cells meet. On squares it is the least corner of this cell. On hexagons it is so many thirds
/// from the centre of the lattice's first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vertex(Lattice);

/// From the centre of a hexagon to a corner, in thirds. The others are turns of it.
const FIRST_CORNER: Lattice = Lattice::new(-1, -1);

impl Projection {
    /// The two ends of the edge that is nearest to a point, clockwise round the cell that holds it, and that edge.
    pub(crate) fn nearest_edge(self, at: LatticePoint) -> ([Vertex; 2], Edge) {
        let (cell, topology, corners) = (self.cell_at(at), self.topology(), self.corner_steps());
        let from_the_centre = [at.u - cell.centre().u, at.v - cell.centre().v];
        // How far the point has come from the centre toward an edge, as a share of the way.
        let nearness = |&edge: &usize| {
            let [a, b] = topology.edge_ends(edge).map(|corner| corners[corner]);
            let cross = |p: [f64; 2]| p[0] * (b[1] - a[1]) - p[1] * (b[0] - a[0]);
            (1e6 * cross(from_the_centre) / cross(a).max(1e-9)) as i64
        };
        let edge = (0..topology.edges().len()).max_by_key(nearness).unwrap_or(0);
        let vertex = |corner: usize| match topology {
            Topology::Square => {
                Vertex(cell + Lattice::new((corner & 1) as i64, (corner >> 1) as i64))
            }
            Topology::Hexagonal => {
                let step = topology.step_across(corner) + topology.step_across((corner + 5) % 6);
                Vertex(cell + cell + cell + step)
            }
        };
        (topology.edge_ends(edge).map(vertex), [cell, cell + topology.step_across(edge)])
    }

    /// With how far away it is, as a share of an edge's length.
    pub(crate) fn nearest_vertex(self, at: LatticePoint) -> (Vertex, f64) {
        let topology = self.topology();
        let ends = self.nearest_edge(at).0.map(|vertex @ Vertex(Lattice { u, v })| {
            let (origin, unit, edge) = match topology {
                Topology::Square => (0.0, 1.0, 1.0),
                Topology::Hexagonal => (0.5, 1.0 / 3.0, (1.0_f64 / 3.0).sqrt()),
            };
            let [x, y] = topology
                .on_the_ground([at.u - origin - unit * u as f64, at.v - origin - unit * v as f64]);
            (vertex, x.hypot(y) / edge)
        });
        if ends[0].1 <= ends[1].1 { ends[0] } else { ends[1] }
    }
}

impl Topology {
    /// The edges from one corner to another. Each leads from the left of the way to its right.
    pub(crate) fn edges_between(self, Vertex(from): Vertex, Vertex(to): Vertex) -> Vec<Edge> {
        match self {
            Self::Square => {
                let steps = self.line(from, to).zip(self.line(from, to).skip(1));
                Vec::from_iter(steps.map(|(a, b)| {
                    let (least, step) = (Lattice::new(a.u.min(b.u), a.v.min(b.v)), b - a);
                    let other = least - Lattice::new(step.v.abs(), step.u.abs());
                    if step.u > 0 || step.v < 0 { [other, least] } else { [least, other] }
                }))
            }
            Self::Hexagonal => hexagons_edges_between(from, to),
        }
    }
}

fn hexagons_edges_between(from: Lattice, to: Lattice) -> Vec<Edge> {
    // Each edge crosses one of the lines that join the centres of cells.
    let strips = |Lattice { u, v }: Lattice| [u, v, u + v].map(|along| along.div_euclid(3));
    let edges_left =
        |at| strips(at).into_iter().zip(strips(to)).map(|(a, b)| (a - b).abs()).sum::<i64>();
    let aside = |at: Lattice| ((at - from).u * (to - from).v - (at - from).v * (to - from).u).abs();
    let (mut at, mut edges) = (from, Vec::new());
    while at != to {
        let steps = Topology::Hexagonal.rotations().map(|turn| turn.apply(FIRST_CORNER));
        let to_corners = steps.filter(|step| (at.u + step.u) % 3 != 0);
        let Some(step) = to_corners.min_by_key(|&step| (edges_left(at + step), aside(at + step)))
        else {
            break;
        };
        edges.push([Turn::SIXTH.inverse(), Turn::SIXTH].map(|turn| {
            let centre = at + turn.apply(step);
            Lattice::new(centre.u / 3, centre.v / 3)
        }));
        at = at + step;
    }
    edges
}
