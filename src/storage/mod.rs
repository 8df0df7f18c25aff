//! Planes: one value per cell, held in chunks that are shared copy-on-write.

mod chunk;
mod compare;
mod packed;
mod paint;
mod plane;
mod runs;
mod sample;
mod source;
mod summary;
mod tree;

pub use chunk::{Chunk, ChunkEdge, Values};
pub use packed::Packed;
pub use paint::Paint;
pub use plane::Plane;
pub use source::{Access, Blocking, ChunkSource, Extent, Miss, NonBlocking, ReadError, Stored};
pub use summary::Statistics;

/// Heap bytes of an `Arc<T>`'s own allocation: the value and two reference counts.
pub const fn arc_bytes<T>() -> u64 {
    (size_of::<T>() + 2 * size_of::<usize>()) as u64
}
