//! From a region of a map to a list of sprites, and from that to pixels.

mod auto_tile_baker;
mod auto_tiles;
mod borders;
mod cell_tops;
mod cell_window;
mod diagram;
mod diagram_pixels;
mod draped_tiles;
mod draping;
mod draw_list;
mod facet;
mod facet_raster;
mod far_relief;
mod ground;
mod handles;
mod heat;
mod markers;
mod objects;
mod overview;
mod patch;
mod picture;
mod picture_grid;
mod picture_markers;
mod raster;
mod raster_sprite;
mod relief_baker;
mod relief_marks;
mod routes;
mod scene;
mod scenery;
mod sheet_writer;
mod surface;
mod swatch;
mod things;
mod tile_baker;
mod tile_cut;
mod tile_layers;
mod tile_raster;
mod top_shape;
mod uprights;
mod walls;
mod wash;

pub use auto_tile_baker::AutoTileLayer;
pub use diagram::{Diagram, HALF_BOX, LABEL_SIZE, LINE_WIDTH, RoomBox, far_exits};
pub use draw_list::{Batch, DrawList, Part, Quad, Stratum, TextQuad, TilePose, TileQuad};
pub use facet::{Facet, FacetVertex};
pub use handles::{Handle, ObjectFrame};
pub use heat::{HeatMap, round_up};
pub use markers::{Marker, Markers, place_names};
pub use objects::Contour;
pub use picture::{
    DEFAULT_PICTURE_SIDE, Framing, MAX_PICTURE_SIDE, flat_picture_area, headroom, picture,
    picture_area, picture_within, thumbnail, tile_picture, tile_picture_area, tile_picture_within,
};
pub use picture_grid::add_grid;
pub use picture_markers::add_markers;
pub use raster::{Frame, LEAST_SPRITE_CELL, Rasteriser};
pub use relief_baker::{BakedRelief, MAX_EXPORTED_LEVELS};
pub use relief_marks::contour_interval;
pub use scene::Scene;
pub use sheet_writer::{SHEET_PADDING, Sheet, SheetKind, SheetWriter};
pub use surface::{ReliefView, Surface, SurfaceWindow};
pub use swatch::Swatch;
pub use tile_baker::{BakedFigure, BakedLayer, BakedLevel, BakedMap, TileBaker};
pub use tile_cut::TileCut;
pub use tile_layers::{ShownLayer, TileLayerRenderer};
