//! Pointer events in cell space become ghosts and drafts. No window is needed.

mod barrier_tool;
mod fill;
mod gesture;
mod hints;
mod link_tool;
mod marker_tool;
mod move_tool;
mod object_move_tool;
mod paint_target;
mod picking;
mod place_tool;
mod room_tool;
mod same_kind;
mod scatter;
mod select;
mod settings;
mod shape_tool;
mod stamp_tool;
mod stroke;
mod tool;
mod toolbox;

pub use gesture::{Basis, Context, Ghost, GhostStyle, Marks, Pointer};
pub use object_move_tool::ObjectPicker;
pub use scatter::Scatter;
pub use select::Combine;
pub use settings::{Operation, Settings};
pub use tool::{PaletteTab, Tool};
pub use toolbox::Toolbox;
