//! Planes: one value per cell, held in compressed chunks that are shared copy-on-write, and unpacked
//! into a cache when they are needed.

mod access;
mod cache;
mod chunk;
mod codec;
mod compare;
mod cores;
mod loader;
mod packed;
mod page;
mod paint;
mod plane;
mod private_copy;
mod progress;
mod runs;
mod sample;
mod source;
mod spill;
mod tree;

pub use access::{Access, Blocking, Coarse, InPassing, Miss, NonBlocking};
pub use cache::{Cache, CacheFigures, DEFAULT_CACHE_BYTES};
pub use chunk::{Chunk, ChunkEdge, Shelf, Statistics, Values};
pub use codec::{allowance, compress, decompress, has_checksum};
pub(crate) use cores::leave_a_core_to_the_window;
pub use packed::Packed;
pub use page::Page;
pub use paint::Paint;
pub use plane::{Plane, Reader};
pub use private_copy::{Original, PrivateCopy};
pub use progress::{Meter, Progress};
pub use source::{ChunkSource, Extent, ReadAhead, ReadError, Source};
pub use tree::{Area, Children, Node};

/// Heap bytes of an `Arc<T>`'s own allocation: the value and two reference counts.
pub const fn arc_bytes<T>() -> u64 {
    (size_of::<T>() + 2 * size_of::<usize>()) as u64
}

/// No lock here guards anything that a panic could leave half changed.
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
