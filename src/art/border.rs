//! The part of an outline that lies on one cell. It is white, to be tinted.

use super::{Density, HEXAGON_SPRITE_CELLS, HexMask, Pixels, Rgba};
use crate::grid::{Projection, Topology};

/// Of the outline's corners, in cells.
const RADIUS: f64 = 0.42;
const SHADOW: Rgba = Rgba([0, 0, 0, 150]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BorderStyle {
    /// It runs along the edge, and glows inward.
    Solid,
    /// It runs further in, so that it hides no solid one.
    Dashed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Border {
    pub hexagon: Option<HexMask>,
    /// A bit for each way in which the neighbour is outside.
    outside: u8,
    style: BorderStyle,
}

impl Border {
    /// `None` for a cell that the outline does not touch.
    pub fn new(
        hexagon: Option<HexMask>,
        style: BorderStyle,
        is_outside: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let topology = if hexagon.is_some() { Topology::Hexagonal } else { Topology::Square };
        let outside = topology.joins(is_outside);
        (outside != 0).then_some(Self { hexagon, outside, style })
    }

    /// The ends of each edge that it follows, on the ground. A corner that it goes round is an edge of no length.
    fn edges(self, topology: Topology) -> Vec<[[f64; 2]; 2]> {
        let corners = self
            .hexagon
            .map_or(Projection::Overhead.corner_steps(), |mask| mask.outline().corners());
        let ways = (0..topology.steps().len()).filter(|way| self.outside >> way & 1 == 1);
        let edges = ways.map(|way| match topology.edges().iter().position(|&own| own == way) {
            Some(edge) => topology.edge_ends(edge).map(|corner| corners[corner]),
            None => {
                [[topology.steps()[way].u, topology.steps()[way].v].map(|along| along as f64 / 2.0);
                    2]
            }
        });
        edges.map(|ends| ends.map(|at| topology.on_the_ground(at))).collect()
    }

    pub(super) fn draw(self, density: Density) -> Pixels {
        let (topology, cells) = match self.hexagon {
            Some(_) => (Topology::Hexagonal, HEXAGON_SPRITE_CELLS as usize),
            None => (Topology::Square, 1),
        };
        let (edges, mask) = (self.edges(topology), self.hexagon.map(|mask| mask.draw(density)));
        let (side, pixels_in_a_cell) = (density.tile_side() * cells, density.tile_side() as f64);
        Pixels::from_fn(side, side, |x, y| {
            let covered =
                mask.as_ref().map_or(1.0, |mask| f32::from(mask.get(x, y).alpha()) / 255.0);
            if covered == 0.0 {
                return Rgba::CLEAR;
            }
            let at = topology.on_the_ground(
                [x, y].map(|pixel| (pixel as f64 + 0.5) / pixels_in_a_cell - cells as f64 / 2.0),
            );
            let (mut nearest, mut nearness) = ((f64::MAX, 0.5), 0.0);
            for &ends in &edges {
                let (distance, share) = distance_to(ends, at);
                nearness += (RADIUS - distance).max(0.0).powi(2);
                if distance < nearest.0 {
                    nearest = (distance, share);
                }
            }
            let inside = RADIUS - nearness.sqrt();
            let band = |from: f64, to: f64| {
                ((inside - from).min(to - inside) * pixels_in_a_cell + 0.5).clamp(0.0, 1.0) as f32
            };
            let colour = match self.style {
                BorderStyle::Solid => {
                    let glow = 0.6 * (1.0 - inside / RADIUS).powi(2) as f32 * band(0.02, 1.0);
                    Rgba::WHITE
                        .faded(band(0.03, 0.15))
                        .over(SHADOW.faded(band(-0.005, 0.185)))
                        .over(Rgba::WHITE.faded(glow))
                }
                BorderStyle::Dashed => {
                    let dash = |half: f64| {
                        ((half - (nearest.1 - 0.5).abs()) * pixels_in_a_cell + 0.5).clamp(0.0, 1.0)
                            as f32
                    };
                    Rgba::WHITE
                        .faded(band(0.17, 0.25) * dash(0.32))
                        .over(SHADOW.faded(band(0.145, 0.275) * dash(0.35)))
                }
            };
            colour.faded(covered)
        })
    }
}

/// With how far along the edge its nearest point is, from 0 to 1.
fn distance_to([from, to]: [[f64; 2]; 2], at: [f64; 2]) -> (f64, f64) {
    let [along, away] = [to, at].map(|point| [point[0] - from[0], point[1] - from[1]]);
    let length = along[0] * along[0] + along[1] * along[1];
    let share = if length > 0.0 {
        ((away[0] * along[0] + away[1] * along[1]) / length).clamp(0.0, 1.0)
    } else {
        0.0
    };
    ((away[0] - share * along[0]).hypot(away[1] - share * along[1]), share)
}
