//! An open world: its path, its history, and the saves that run in the background.

mod export;
mod job;
mod messages;
mod open_world;
mod picture_export;
mod recovery;
mod samples;
mod session;
mod tiled_save;
mod writing;

pub use export::{Export, MissingArt};
pub use job::{Crashed, Job, Waker};
pub use messages::{Message, Messages};
pub use open_world::{Disk, Document};
pub use picture_export::PictureOptions;
pub use recovery::{Abandoned, Base, Label, Recovered, Recovery};
pub use samples::{Sample, SampleCard};
pub use session::{Session, Version};
pub use writing::{Outcome, Overwrite, Receipt, Request, size_warning};
