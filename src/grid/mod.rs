//! Coordinates, adjacency, wrap, projection, picking, and shapes on the lattice.
//!
//! A position takes one of five forms, each its own type:
//!
//! | type | space |
//! | --- | --- |
//! | [`Cell`] | a place in the map's array |
//! | [`Unwrapped`] | the array continued without end, before wrapping |
//! | [`Lattice`], [`LatticePoint`] | the lattice on which all geometry is done: square, or axial for hexagons |
//! | [`WorldPos`] | pixels of the whole picture at 100% zoom |
//! | [`ScreenPos`] | points in a window |

mod camera;
mod cell_set;
#[cfg(feature = "draw")]
mod cell_window;
mod coords;
mod direction;
#[cfg(feature = "editing")]
mod edges;
mod extent;
mod footprint;
mod hexagon;
mod lasso;
mod layout;
mod line;
mod motion;
#[cfg(feature = "draw")]
mod noise;
mod projection;
mod shape;
mod symmetry;
mod topology;
mod view_turn;

pub use camera::{Camera, Viewport};
pub use cell_set::{CellSet, Span, UnwrappedSpan};
#[cfg(feature = "draw")]
pub(crate) use cell_window::{CellWindow, WindowCell};
pub use coords::{
    Cell, CellRect, Lattice, LatticePoint, MAX_SIDE, ScreenPos, Size, SizeError, Unwrapped,
    UnwrappedRect, WorldPos, WorldRect,
};
pub use direction::Direction;
#[cfg(feature = "editing")]
pub(crate) use edges::{Edge, Vertex};
pub use extent::{Grid, OddWrap, Wrap};
#[cfg(feature = "draw")]
pub(crate) use hexagon::HexOutline;
pub use hexagon::{HexTop, Hexagon, HexagonError};
pub use lasso::enclosed;
pub use layout::CELL_PIXELS;
pub use motion::{Motion, Turn};
#[cfg(feature = "draw")]
pub(crate) use noise::Noise;
#[cfg(feature = "draw")]
pub use noise::scramble;
pub use projection::{CellShape, Projection, Stagger};
pub use shape::{Form, Shape};
pub use symmetry::{Pattern, Symmetry};
pub use topology::{MAX_CORNERS, MAX_NEIGHBOURS, Topology};
pub use view_turn::ViewTurn;
