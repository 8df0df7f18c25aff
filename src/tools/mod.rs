//! Pointer events in cell space become ghosts and drafts. No window is needed.

mod barrier_tool;
mod brush_terrain;
mod fill;
mod gesture;
mod hints;
mod link_tool;
mod marker_tool;
mod move_tool;
mod object_draw_tool;
mod object_handle_tool;
mod object_select_tool;
mod paint_target;
mod picking;
mod place_tool;
mod room_tool;
mod same_kind;
mod scatter;
mod select;
mod settings;
mod shape_tool;
mod snapping;
mod stamp_tool;
mod stroke;
mod tile_block;
mod tool;
mod toolbox;

pub use brush_terrain::BrushTerrain;
pub use gesture::{Basis, Context, Ghost, GhostStyle, Marks, Pointer, Referring};
pub use object_draw_tool::{NewObjects, ObjectForm};
pub use scatter::Scatter;
pub use select::Combine;
pub use settings::{Operation, Settings};
pub use snapping::{ObjectPicker, Snap};
pub use tile_block::TileBlock;
pub use tool::{PaletteTab, Tool};
pub use toolbox::Toolbox;
