//! An open world: its path, its history, and the saves that run in the background.

mod export;
mod job;
mod open_world;
mod recovery;
mod samples;

pub use export::Export;
pub use job::{Crashed, Job, Waker};
pub use open_world::{Disk, Document, WriteError, Written, size_warning};
pub use recovery::{Abandoned, Base, Label, Recovery};
pub use samples::Sample;
