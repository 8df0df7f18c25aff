//! Chunks that are still in a file, and the two ways of asking for them.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{Chunk, arc_bytes};
use crate::grid::CellRect;

/// Why stored cells could not be read; the text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(pub Arc<str>);

/// Where a block lies in its source, and the checksum that it must have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub offset: u64,
    pub len: u32,
    pub checksum: u32,
}

/// Somewhere that chunks can be read from one at a time.
pub trait ChunkSource: Send + Sync {
    /// The values of `cells`, row by row, which are stored at `extent`.
    fn read_chunk(&self, extent: Extent, cells: &CellRect) -> Result<Vec<u32>, ReadError>;
}

/// A chunk that is read from its source when first needed.
pub struct Stored {
    source: Arc<dyn ChunkSource>,
    extent: Extent,
    cells: CellRect,
    loaded: OnceLock<Chunk>,
    background_read: OnceLock<Arc<OnceLock<ReadError>>>,
}

impl Stored {
    pub fn new(source: Arc<dyn ChunkSource>, extent: Extent, cells: CellRect) -> Self {
        Self { source, extent, cells, loaded: OnceLock::new(), background_read: OnceLock::new() }
    }

    pub(super) fn heap_bytes(&self) -> u64 {
        arc_bytes::<Self>() + self.loaded.get().map_or(0, Chunk::heap_bytes)
    }
}

impl fmt::Debug for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stored").field("cells", &self.cells).finish_non_exhaustive()
    }
}

/// How a read treats a chunk that is not in memory yet.
pub trait Access {
    type Error: Send;
    fn fetch(stored: &Arc<Stored>) -> Result<&Chunk, Self::Error>;
}

/// Waits for the chunk.
pub enum Blocking {}

impl Access for Blocking {
    type Error = ReadError;

    fn fetch(stored: &Arc<Stored>) -> Result<&Chunk, ReadError> {
        if let Some(chunk) = stored.loaded.get() {
            return Ok(chunk);
        }
        let values = stored.source.read_chunk(stored.extent, &stored.cells)?;
        Ok(stored.loaded.get_or_init(|| Chunk::from_values(&values)))
    }
}

/// Starts reading the chunk in the background and returns at once. For drawing.
pub enum NonBlocking {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Miss {
    Pending,
    Failed(ReadError),
}

impl Access for NonBlocking {
    type Error = Miss;

    fn fetch(stored: &Arc<Stored>) -> Result<&Chunk, Miss> {
        if let Some(chunk) = stored.loaded.get() {
            return Ok(chunk);
        }
        let failure = stored.background_read.get_or_init(|| {
            let failure = Arc::new(OnceLock::new());
            let (stored, report) = (stored.clone(), failure.clone());
            rayon::spawn(move || {
                if let Err(error) = Blocking::fetch(&stored) {
                    report.get_or_init(|| error);
                }
            });
            failure
        });
        Err(failure.get().cloned().map_or(Miss::Pending, Miss::Failed))
    }
}
