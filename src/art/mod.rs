//! The pictures for a catalog's kinds, each drawn when it is first needed and at the size needed.

mod a2;
pub mod aseprite;
mod auto_tile_guess;
mod auto_tile_template;
mod blend;
mod border;
mod builtin;
mod density;
mod figure;
mod files;
mod fitting;
mod gallery;
mod ground;
mod ground_cut;
mod hexagon_sheets;
mod look;
mod own_picture;
mod pixels;
mod relief;
mod rim_reading;
mod rims;
mod route_course;
mod route_piece;
mod route_surface;
mod set;
mod sheet_guess;
mod sprite;
mod svg;
mod terrain_colours;
mod text;
mod tile_profile;
mod tiles;
mod variation;
mod view;

pub use auto_tile_guess::{AutoTileGuess, name_like_earlier_ones};
pub use auto_tile_template::auto_tile_template;
pub use blend::{Corner, Corners, Outline};
pub use border::{Border, BorderStyle};
pub use builtin::{builtin_names, icon, sample_picture};
pub use density::Density;
pub use figure::{Piece, PiecePart, Uprights};
pub use files::{
    FileStates, PICTURE_EXTENSIONS, decode, decode_in_full, keyed_picture, mean_colour, sheet,
    tile_picture,
};
pub use fitting::{Fitting, Symbol};
pub use gallery::Gallery;
pub use ground_cut::{GroundCut, HEXAGON_SPRITE_CELLS, HexMask};
pub use look::is_all_built_in;
pub use pixels::{Pixels, Rgba};
pub use relief::ReliefSprite;
pub use rims::CutSheet;
pub use route_piece::{ROUTE_PIECE_CELLS, RoutePart, RoutePiece};
pub use set::{ArtSet, KEPT_GALLERIES, TerrainArt};
pub use sheet_guess::{SheetGuess, diamond_offset};
pub use sprite::SpriteId;
pub use svg::lettered;
pub use text::{label_pixels, text_pixels};
pub use tile_profile::TileProfile;
pub use tiles::{TileArt, TileBasis, TileSprite, missing_files};
pub use variation::Variant;
pub use view::ArtView;
