//! The finite set of pieces that roads, rivers and railways are drawn with.

use crate::grid::Topology;
use crate::world::{Rgb, RouteStyle};

/// A piece is this many cells across, as one that leaves by a corner spills into the cells beside it.
pub const ROUTE_PIECE_CELLS: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RoutePart {
    OnLand,
    /// A bridge, with land at both ends.
    OverARiver,
    /// A bridge from edge to edge.
    OverWater,
    /// On the water that a river runs into. Its exit leads back to the river.
    Mouth,
}

/// What a route shows on one cell. Each set of ways has a bit for each, clockwise from the edge at lesser `v`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoutePiece {
    pub style: RouteStyle,
    pub colour: Rgb,
    pub part: RoutePart,
    pub topology: Topology,
    /// The ways by which it leaves.
    pub exits: u8,
    /// Those of them that lead into open water.
    pub mouths: u8,
    /// The corners at which only cells of a river meet, and so are all water. A hexagon's go by the edge before them.
    pub flooded: u8,
    /// The cell's state, as in [`super::Variant`]. The states on both sides of an exit set its place and width.
    pub state: bool,
    /// The exits that lead to a cell whose state is set.
    pub states_beyond: u8,
}

impl RoutePiece {
    /// On land, and passing through the middle of each exit.
    pub fn plain(style: RouteStyle, colour: Rgb, topology: Topology, exits: u8) -> Self {
        Self {
            style,
            colour,
            part: RoutePart::OnLand,
            topology,
            exits,
            mouths: 0,
            flooded: 0,
            state: false,
            states_beyond: 0,
        }
    }
}
