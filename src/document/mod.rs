//! An open world: its path, its history, and the saves that run in the background.

mod job;
mod open_world;
mod samples;

pub use job::{Crashed, Job, Waker};
pub use open_world::{Document, Export, WriteError, Written, size_warning};
pub use samples::Sample;
