//! From a region of a map to a list of sprites, and from that to pixels.

mod bakery;
mod diagram;
mod diagram_pixels;
mod draw_list;
mod ground;
mod heat;
mod mosaic;
mod objects;
mod overview;
mod picture;
mod raster;
mod routes;
mod scene;
mod stamp;
mod swatch;
mod things;
mod tile_press;
mod uprights;
mod wash;
mod window;

pub use bakery::{BakedLayer, Bakery, Sheet};
pub use diagram::{Diagram, HALF_BOX, LABEL_SIZE, LINE_WIDTH, RoomBox, far_exits};
pub use draw_list::{DrawList, Part, Quad, Stratum};
pub use heat::{HeatMap, round_up};
pub use mosaic::{Mosaic, TileQuad};
pub use objects::Contour;
pub use picture::{DEFAULT_PICTURE_SIDE, MAX_PICTURE_SIDE, picture, picture_area, tile_picture};
pub use raster::{Frame, Rasteriser};
pub use scene::Scene;
pub use swatch::Swatch;
pub use tile_press::TilePress;
