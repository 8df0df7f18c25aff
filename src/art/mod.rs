//! The pictures for a catalog's kinds, gathered in one atlas.

pub mod aseprite;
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
mod sheet_guess;
mod sketch;
mod svg;
mod text;
mod tiles;

pub use atlas::{Atlas, LEVELS, Sprite, SpriteId};
pub use blend::Corners;
pub use builtin::{builtin_names, icon, sample_picture};
pub use files::{FileStates, PICTURE_EXTENSIONS, decode, mean_colour, sheet, tile_picture};
pub use fitting::Fitting;
pub use gallery::{Gallery, Piece, Uprights};
pub use look::is_all_built_in;
pub use pixels::{Pixels, Rgba};
pub use routes::{ROUTE_PIECE_CELLS, RoutePiece};
pub use set::{ArtSet, KEPT_GALLERIES, TerrainArt};
pub use sheet_guess::{SheetGuess, diamond_offset};
pub use svg::lettered;
pub use text::text_pixels;
pub use tiles::{TileArt, TileBasis, TileSprite, missing_files};

/// Atlas pixels per world pixel: above 1, so that art stays crisp on dense displays.
pub const ATLAS_SCALE: f32 = 1.5;

/// The side of a ground tile in the atlas.
const TILE: usize = (crate::grid::CELL_PIXELS as f32 * ATLAS_SCALE) as usize;
