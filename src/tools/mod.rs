//! Pointer events in cell space become ghosts and drafts. No window is needed.

mod figure;
mod fill;
mod gesture;
mod ink;
mod place;
mod settings;
mod stroke;
mod toolbox;

pub use gesture::{Context, Ghost, Pointer};
pub use settings::{Layer, Operation, Settings, Tool};
pub use toolbox::Toolbox;
