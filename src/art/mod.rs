//! The pictures for a catalog's kinds, gathered in one atlas.

mod atlas;
mod blend;
mod builtin;
mod files;
mod fitting;
mod gallery;
mod look;
mod pixels;
mod routes;
mod set;
mod sketch;
mod slicing;
mod svg;
mod tiles;

pub use atlas::{Atlas, LEVELS, Sprite, SpriteId};
pub use blend::Corners;
pub use builtin::{builtin_names, icon, is_all_built_in};
pub use files::{FileStates, decode, sheet};
pub use fitting::Fitting;
pub use gallery::{Gallery, Piece, Uprights};
pub use pixels::{Pixels, Rgba};
pub use routes::{ROUTE_PIECE_CELLS, RoutePiece};
pub use set::{ArtSet, KEPT_GALLERIES, TerrainArt};
pub use slicing::{Slicing, mean_colour};
pub use svg::lettered;
pub use tiles::{TileArt, TileBasis, TileSprite, missing_files};

/// Atlas pixels per world pixel: above 1, so that art stays crisp on dense displays.
pub const ATLAS_SCALE: f32 = 1.5;

/// The side of a ground tile in the atlas.
const TILE: usize = (crate::grid::CELL_PIXELS as f32 * ATLAS_SCALE) as usize;
