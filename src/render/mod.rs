//! From a region of a map to a list of sprites, and from that to pixels.

mod cell_window;
mod diagram;
mod diagram_pixels;
mod draw_list;
mod ground;
mod handles;
mod heat;
mod markers;
mod objects;
mod overview;
mod picture;
mod picture_markers;
mod raster;
mod raster_sprite;
mod routes;
mod scene;
mod scenery;
mod swatch;
mod things;
mod tile_baker;
mod tile_layers;
mod tile_raster;
mod uprights;
mod wash;

pub use diagram::{Diagram, HALF_BOX, LABEL_SIZE, LINE_WIDTH, RoomBox, far_exits};
pub use draw_list::{Batch, DrawList, Part, Quad, Stratum, TextQuad, TileQuad};
pub use handles::{Handle, ObjectFrame};
pub use heat::{HeatMap, round_up};
pub use markers::{Marker, Markers, place_names};
pub use objects::Contour;
pub use picture::{
    DEFAULT_PICTURE_SIDE, MAX_PICTURE_SIDE, picture, picture_area, thumbnail, tile_picture,
};
pub use picture_markers::add_markers;
pub use raster::{Frame, LEAST_SPRITE_CELL, Rasteriser};
pub use scene::Scene;
pub use swatch::Swatch;
pub use tile_baker::{BakedLayer, Sheet, TileBaker};
pub use tile_layers::{ShownLayer, TileLayerRenderer};
