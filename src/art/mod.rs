//! The pictures for a catalog's kinds, gathered in one atlas.

mod atlas;
mod blend;
mod builtin;
mod pixels;
mod set;
mod svg;

pub use atlas::{Atlas, LEVELS, Sprite, SpriteId};
pub use blend::Corners;
pub use builtin::icon;
pub use pixels::{Pixels, Rgba};
pub use set::{ArtSet, Piece, TerrainArt, Uprights};

/// Atlas pixels per world pixel: above 1, so that art stays crisp on dense displays.
pub const ATLAS_SCALE: f32 = 1.5;

/// The side of a ground tile in the atlas.
const TILE: usize = (crate::grid::CELL_PIXELS as f32 * ATLAS_SCALE) as usize;
