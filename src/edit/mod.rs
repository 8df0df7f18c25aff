//! Drafts of a world, the larger changes that can be made to one, and the history of those committed.

mod adopt;
mod adopt_tiles;
mod clip;
mod draft;
mod history;
mod interiors;
mod kinds;
mod landing;
mod layers;
mod links;
mod maps;
mod parts;
mod reframe;
mod rejoin;
mod relayout;
mod rooms;
mod selection;
mod settings;
mod stamp;
mod tiles;
mod turn_objects;
mod turn_rooms;

pub use draft::{Draft, Focus};
pub use history::{History, Revision};
pub use kinds::{CatalogEntry, fresh_colour};
pub use maps::MapReferences;
pub use parts::Parts;
pub use reframe::Reframing;
pub use relayout::{Keep, Losses, Relayout};
pub use rooms::Joining;
pub use stamp::{Pasting, Stamp};

use crate::storage::ReadError;
use crate::world::Refusal;

/// Why a change was not made. Its draft is dropped, so nothing of it remains.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}
