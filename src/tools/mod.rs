//! Pointer events in cell space become ghosts and drafts. No window is needed.

mod carry;
mod coat;
mod digging;
mod fencing;
mod figure;
mod fill;
mod gesture;
mod likeness;
mod linking;
mod marking;
mod nudge;
mod picking;
mod place;
mod scatter;
mod select;
mod settings;
mod stamping;
mod stroke;
mod tool;
mod toolbox;
mod wording;

pub use gesture::{Basis, Context, Ghost, GhostStyle, Marks, Pointer};
pub use nudge::ObjectPicker;
pub use scatter::Scatter;
pub use select::Combine;
pub use settings::{Operation, Settings};
pub use tool::{Layer, Tool};
pub use toolbox::Toolbox;
