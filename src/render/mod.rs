//! From a region of a map to a list of sprites, and from that to pixels.

mod diagram;
mod diagram_pixels;
mod draw_list;
mod ground;
mod heat;
mod overview;
mod picture;
mod raster;
mod routes;
mod scene;
mod swatch;
mod things;
mod uprights;
mod wash;
mod window;

pub use diagram::{Diagram, HALF_BOX, LABEL_SIZE, LINE_WIDTH, RoomBox, far_exits};
pub use draw_list::{DrawList, Part, Quad};
pub use heat::{HeatMap, round_up};
pub use picture::{DEFAULT_PICTURE_SIDE, MAX_PICTURE_SIDE, picture, picture_area};
pub use raster::{Frame, Rasteriser};
pub use scene::Scene;
pub use swatch::Swatch;
