//! Drafts of a world, and the history of the ones that were committed.

mod draft;
mod history;

pub use draft::Draft;
pub use history::{History, Revision};
