//! The world in binary, in blocks that can each be read and checked alone. See `docs/twm-format.md`.

mod blocks;
mod layout;
mod read;
mod write;

pub use layout::MAGIC;
pub use read::read;
pub use write::write;
