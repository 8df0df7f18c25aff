//! The world in binary, in blocks that can each be read and checked alone. See `docs/twm-format.md`.

mod districts;
mod gazetteer;
mod index;
mod layout;
mod read;
mod salvage;
mod write;

pub(super) use gazetteer::{LazyTerritory, Register};
pub use layout::MAGIC;
pub(super) use layout::{PREAMBLE_BYTES, stated_length};
pub(super) use read::read;
pub use salvage::{LostCells, drop_the_unreadable, salvage};
pub use write::write;
