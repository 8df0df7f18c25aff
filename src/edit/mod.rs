//! Drafts of a world, the larger changes that can be made to one, and the history of those committed.

mod adopt;
mod adopt_tiles;
mod auto_tiles;
mod classes;
mod clip;
mod draft;
mod gentle;
mod history;
mod interiors;
mod kinds;
mod landing;
mod layers;
mod links;
mod maps;
mod objects;
mod parts;
mod reframe;
mod rejoin;
mod relayout;
mod replace_tiles;
mod rooms;
mod rules;
mod scenario;
mod sculpt;
mod selection;
mod settings;
mod stamp;
mod stamp_library;
mod symmetrise;
mod templates;
mod tiles;
mod turn_objects;
mod turn_rooms;

pub use auto_tiles::{BrushedRims, blank_auto_tile_set};
pub use draft::{Draft, Focus};
pub use history::{History, Revision};
pub use kinds::{CatalogEntry, fresh_colour};
pub use maps::MapReferences;
pub use objects::Restacking;
pub use parts::Parts;
pub use reframe::Reframing;
pub use relayout::{Keep, Losses, Relayout};
pub use replace_tiles::{SearchScope, TileUses, find_tile};
pub use rooms::Joining;
pub use rules::rule_from_example;
pub use sculpt::{Sculpt, Sculpting, Sides};
pub use stamp::{Pasting, Stamp};
pub use symmetrise::Symmetrising;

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
