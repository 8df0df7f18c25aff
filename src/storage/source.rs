//! Where stored blocks come from: a file, a server, or the editor's own spill files.

use std::collections::VecDeque;
use std::fmt;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::{PrivateCopy, has_checksum, locked};

/// Blocks with no more than this between them are read together, up to the second length.
pub(super) const MAX_GAP: u64 = 8 << 10;
pub(super) const MAX_RANGE: u64 = 1 << 20;
/// A request to a server takes at least this many bytes, as a block's neighbours are wanted next.
const SHORT_WINDOW: u64 = 48 << 10;

/// What it takes once it is clear that much of the file is being gone through.
const LONG_WINDOW: u64 = 512 << 10;
/// This takes in the first chunk of the next page.
const AFTER_AN_INDEX: u64 = 8 << 10;
const KEPT_WINDOWS: usize = 40;
/// That is clear after so many requests in so long.
const STREAK: (usize, Duration) = (12, Duration::from_secs(5));

/// How many more bytes are read than are asked for, to save requests.
#[derive(Clone, Copy)]
pub struct ReadAhead {
    before_a_block: u64,
    /// That of the one cell which is wanted.
    row: Option<u32>,
    between_blocks: u64,
}

impl ReadAhead {
    /// A view reads an index alone, as what follows it is another page's.
    pub const FOR_A_VIEW: Self = Self { before_a_block: 0, row: None, between_blocks: MAX_GAP };

    /// A cell's neighbours may lie on four pages. This takes in the index of the page to the left, and a row of
    /// blocks of entities.
    pub const fn for_a_cell_in(row: u32) -> Self {
        Self { before_a_block: 20 << 10, row: Some(row), between_blocks: 80 << 10 }
    }
}

/// Why stored cells could not be read; the text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    pub message: Arc<str>,
    pub can_retry: bool,
}

impl ReadError {
    /// Trying again would not help.
    pub fn lasting(message: impl fmt::Display) -> Self {
        Self { message: message.to_string().into(), can_retry: false }
    }

    /// Trying again may help.
    pub fn passing(message: impl fmt::Display) -> Self {
        Self { can_retry: true, ..Self::lasting(message) }
    }
}

/// Where a block lies in its source, and the checksum that it must have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub offset: u64,
    pub len: u32,
    pub checksum: u32,
}

impl Extent {
    /// Of these bytes, were they at this offset.
    pub fn of(bytes: &[u8], offset: u64) -> Self {
        Self { offset, len: bytes.len() as u32, checksum: crc32fast::hash(bytes) }
    }

    pub(crate) fn end(self) -> u64 {
        self.offset.saturating_add(self.len.into())
    }
}

/// Bytes that can be read a range at a time.
pub trait ChunkSource: Send + Sync {
    /// Exactly the bytes of `range`.
    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, ReadError>;

    /// Whether each read costs a trip over a network.
    fn is_remote(&self) -> bool {
        false
    }
}

impl<R: Read + Seek + Send> ChunkSource for Mutex<R> {
    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, ReadError> {
        let (mut bytes, mut file) = (vec![0; (range.end - range.start) as usize], locked(self));
        let read =
            file.seek(SeekFrom::Start(range.start)).and_then(|_| file.read_exact(&mut bytes));
        read.map(|()| bytes).map_err(|error| {
            ReadError::passing(format!("the file cannot be read at byte {}: {error}", range.start))
        })
    }
}

/// Some bytes of a source.
pub(super) struct ByteWindow {
    start: u64,
    bytes: Vec<u8>,
    read_at: Instant,
}

impl ByteWindow {
    fn holding(&self, range: Range<u64>) -> Option<&[u8]> {
        self.bytes.get(
            usize::try_from(range.start.checked_sub(self.start)?).ok()?
                ..usize::try_from(range.end - self.start).ok()?,
        )
    }

    pub(crate) fn into_block(self, extent: Extent) -> Option<Vec<u8>> {
        (self.block(extent)?.len() == self.bytes.len()).then_some(self.bytes)
    }

    /// `None` if the block is not all here, or is not what its checksum says.
    pub fn block(&self, extent: Extent) -> Option<&[u8]> {
        self.holding(extent.offset..extent.end())
            .filter(|bytes| has_checksum(bytes, extent.checksum))
    }
}

/// Reads that failed in the background. They are not tried again until [`Source::retry`].
#[derive(Default)]
struct Failures {
    /// Nothing more can be read from the file or the server.
    of_all: Option<ReadError>,
    by_offset: FxHashMap<u64, ReadError>,
}

/// One version of one file. Every block is checked against the checksum that this version's index
/// gave, so bytes of another version are never taken for it.
pub struct Source {
    bytes: Arc<dyn ChunkSource>,
    /// The same as `bytes`, if that is a copy.
    copy: Option<Arc<PrivateCopy>>,
    len: u64,
    fetched: AtomicU64,
    read_ahead: ReadAhead,
    /// The newest first.
    windows: Mutex<VecDeque<Arc<ByteWindow>>>,
    failures: Mutex<Failures>,
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("len", &self.len).finish_non_exhaustive()
    }
}

impl Source {
    /// `len` is how many bytes it has.
    pub fn new(bytes: Arc<dyn ChunkSource>, len: u64, read_ahead: ReadAhead) -> Arc<Self> {
        Self::with(bytes, None, len, read_ahead)
    }

    pub(crate) fn of_copy(copy: Arc<PrivateCopy>) -> Arc<Self> {
        Self::with(copy.clone(), Some(copy.clone()), copy.size(), ReadAhead::FOR_A_VIEW)
    }

    fn with(
        bytes: Arc<dyn ChunkSource>,
        copy: Option<Arc<PrivateCopy>>,
        len: u64,
        read_ahead: ReadAhead,
    ) -> Arc<Self> {
        Arc::new(Self {
            bytes,
            copy,
            len,
            fetched: AtomicU64::new(0),
            read_ahead,
            windows: Mutex::default(),
            failures: Mutex::default(),
        })
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        self.len
    }

    pub(crate) fn is_remote(&self) -> bool {
        self.bytes.is_remote()
    }

    /// The private copy that it reads through, if it has one.
    pub fn copy(&self) -> Option<&Arc<PrivateCopy>> {
        self.copy.as_ref()
    }

    /// Such a range is read by itself, as its neighbours may be out of reach.
    pub(super) fn has_a_copy_of(&self, range: Range<u64>) -> bool {
        self.copy.as_ref().is_some_and(|copy| copy.holds(range))
    }

    /// How many bytes have been read from it.
    pub fn fetched(&self) -> u64 {
        self.fetched.load(Relaxed)
    }

    /// What lies past the end is left out.
    pub(super) fn window(&self, range: Range<u64>) -> Result<ByteWindow, ReadError> {
        let range = range.start..range.end.min(self.len);
        let (start, bytes) =
            (range.start, if range.is_empty() { Vec::new() } else { self.bytes.read(range)? });
        self.fetched.fetch_add(bytes.len() as u64, Relaxed);
        Ok(ByteWindow { start, bytes, read_at: Instant::now() })
    }

    /// From a server it takes so many bytes `before` the range too, and at least `least` from its start.
    fn window_round(
        &self,
        range: Range<u64>,
        before: u64,
        least: u64,
    ) -> Result<Arc<ByteWindow>, ReadError> {
        if !self.is_remote() || self.has_a_copy_of(range.clone()) {
            return self.window(range).map(Arc::new);
        }
        let kept = locked(&self.windows);
        if let Some(window) = kept.iter().find(|window| window.holding(range.clone()).is_some()) {
            return Ok(window.clone());
        }
        let is_a_streak =
            kept.get(STREAK.0).is_some_and(|window| window.read_at.elapsed() < STREAK.1);
        let least = if is_a_streak && least == SHORT_WINDOW { LONG_WINDOW } else { least };
        drop(kept);
        let start = range.start.saturating_sub(before).min(self.len.saturating_sub(least));
        let window =
            Arc::new(self.window(start..range.end.max(range.start.saturating_add(least)))?);
        let mut kept = locked(&self.windows);
        kept.push_front(window.clone());
        kept.truncate(KEPT_WINDOWS);
        Ok(window)
    }

    /// `whole` is the page that the index ends, and `rows` are those that it covers.
    pub(super) fn index_window(
        &self,
        [index, whole]: [Extent; 2],
        rows: &Range<u32>,
    ) -> Result<Arc<ByteWindow>, ReadError> {
        let range = index.offset..index.end();
        let Some(row) = self.read_ahead.row else { return self.window(range).map(Arc::new) };
        // The last row of chunks and the overviews come just before the index, and are under a fifth of a page.
        let is_at_the_end = row + 1 >= rows.end - (rows.end - rows.start) / 16;
        let before = if is_at_the_end { u64::from(whole.len) / 5 } else { 0 };
        self.window_round(range, before, u64::from(index.len) + AFTER_AN_INDEX)
    }

    pub(crate) fn damaged(&self, what: &str, extent: Extent) -> ReadError {
        locked(&self.windows).clear();
        let or_replaced = if self.is_remote() {
            ", or the file on the server has been replaced since it was opened"
        } else {
            ""
        };
        ReadError::lasting(format!("{what} (at byte {}) is damaged{or_replaced}", extent.offset))
    }

    /// One block, as it is stored. `what` names it in errors.
    pub fn block(&self, extent: Extent, what: impl Fn() -> String) -> Result<Vec<u8>, ReadError> {
        let before = self.read_ahead.before_a_block;
        let window = self.window_round(extent.offset..extent.end(), before, SHORT_WINDOW)?;
        window.block(extent).map(Vec::from).ok_or_else(|| self.damaged(&what(), extent))
    }

    /// Gives `take` each block with its index, reading those that lie together at one go.
    pub(crate) fn blocks(
        &self,
        extents: &[Extent],
        what: impl Fn(usize) -> String,
        mut take: impl FnMut(usize, &[u8]),
    ) -> Result<(), ReadError> {
        let mut order = Vec::from_iter(0..extents.len());
        order.sort_unstable_by_key(|&index| extents[index].offset);
        let gap = self.read_ahead.between_blocks;
        for run in
            order.chunk_by(|&a, &b| extents[b].offset <= extents[a].end().saturating_add(gap))
        {
            let end = run.iter().map(|&index| extents[index].end()).max().unwrap_or(0);
            let window = self.window(extents[run[0]].offset..end)?;
            for &index in run {
                take(
                    index,
                    window
                        .block(extents[index])
                        .ok_or_else(|| self.damaged(&what(index), extents[index]))?,
                );
            }
        }
        Ok(())
    }

    /// With no `offset`, nothing more can be read.
    pub(super) fn note_failure(&self, offset: Option<u64>, error: ReadError) {
        let mut failures = locked(&self.failures);
        match offset {
            Some(offset) => failures.by_offset.insert(offset, error),
            None => failures.of_all.replace(error),
        };
    }

    pub(super) fn failure_at(&self, extent: Extent) -> Option<ReadError> {
        let failures = locked(&self.failures);
        let of_all =
            failures.of_all.as_ref().filter(|_| !self.has_a_copy_of(extent.offset..extent.end()));
        of_all.or(failures.by_offset.get(&extent.offset)).cloned()
    }

    /// Lets the reads that failed in the background be tried again.
    pub fn retry(&self) {
        *locked(&self.failures) = Failures::default();
    }
}
