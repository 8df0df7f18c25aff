//! A private copy of an open world's file, so that what later happens to the file cannot harm the world.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::{ChunkSource, Meter, ReadError, locked};

/// The copy is filled this much at a time. A larger step would keep the window's reads waiting.
const STEP: u64 = 1 << 20;

/// The file or the server, or why it cannot be read.
pub type Original = Result<Arc<dyn ChunkSource>, ReadError>;

/// It keeps every byte that is read through it, in a temporary file, and asks the original only for
/// the rest.
pub struct PrivateCopy {
    len: u64,
    is_remote: bool,
    original: Mutex<Original>,
    parts: Mutex<CopiedRanges>,
}

/// Ranges of the original that do not overlap. They are appended as they come, since not every file
/// system can leave holes in a file.
#[derive(Default)]
struct CopiedRanges {
    file: Option<File>,
    /// By where each starts in the original: where it ends there, and where it is in `file`.
    by_start: BTreeMap<u64, (u64, u64)>,
    in_order_of_arrival: Vec<Range<u64>>,
    bytes: u64,
}

impl CopiedRanges {
    /// What it has of `range`, in order, each with its place in the file.
    fn within(&self, range: Range<u64>) -> Vec<(Range<u64>, u64)> {
        let before = self.by_start.range(..range.start).next_back();
        let parts = before.into_iter().chain(self.by_start.range(range.clone()));
        let clipped = parts.map(|(&start, &(end, place))| {
            let from = start.max(range.start);
            (from..end.min(range.end), place + from - start)
        });
        clipped.filter(|(part, _)| !part.is_empty()).collect()
    }

    fn gaps(&self, range: Range<u64>) -> Vec<Range<u64>> {
        let mut gaps = Vec::new();
        let mut next = range.start;
        for (part, _) in self.within(range.clone()) {
            gaps.push(next..part.start);
            next = part.end;
        }
        gaps.push(next..range.end);
        gaps.retain(|gap| !gap.is_empty());
        gaps
    }

    fn add(&mut self, start: u64, bytes: &[u8]) -> io::Result<()> {
        for gap in self.gaps(start..start + bytes.len() as u64) {
            let file = match &mut self.file {
                Some(file) => file,
                none => none.insert(tempfile::tempfile()?),
            };
            file.seek(SeekFrom::Start(self.bytes))?;
            file.write_all(&bytes[counted_from(start, &gap)])?;
            self.by_start.insert(gap.start, (gap.end, self.bytes));
            self.bytes += gap.end - gap.start;
            self.in_order_of_arrival.push(gap);
        }
        Ok(())
    }
}

fn counted_from(start: u64, range: &Range<u64>) -> Range<usize> {
    (range.start - start) as usize..(range.end - start) as usize
}

fn failure(error: io::Error) -> ReadError {
    ReadError::passing(format!("the temporary copy of the file cannot be used: {error}"))
}

impl PrivateCopy {
    /// With nothing in it yet.
    pub fn new(original: Original, len: u64, is_remote: bool) -> Arc<Self> {
        Arc::new(Self { len, is_remote, original: Mutex::new(original), parts: Mutex::default() })
    }

    /// The length of the original.
    pub fn size(&self) -> u64 {
        self.len
    }

    /// True once it needs its original no more.
    pub fn is_complete(&self) -> bool {
        locked(&self.parts).bytes == self.len
    }

    /// Whether these bytes have been copied.
    pub fn holds(&self, range: Range<u64>) -> bool {
        locked(&self.parts).gaps(range).is_empty()
    }

    /// The ranges that it holds, but for the first `known` to arrive.
    pub(crate) fn parts_after(&self, known: usize) -> Vec<Range<u64>> {
        locked(&self.parts).in_order_of_arrival[known..].to_vec()
    }

    /// Takes bytes of the original that were read some other way.
    pub fn add(&self, start: u64, bytes: &[u8]) -> Result<(), ReadError> {
        locked(&self.parts).add(start, bytes).map_err(failure)?;
        if self.is_complete() {
            // This closes the file, which on Windows may be in another program's way.
            _ = self.replace_original(Err(ReadError::lasting("the file ends before that")));
        }
        Ok(())
    }

    /// The new one must have the same bytes. Returns the old one.
    pub(crate) fn replace_original(&self, original: Original) -> Original {
        std::mem::replace(&mut locked(&self.original), original)
    }

    pub(crate) fn original(&self) -> Original {
        locked(&self.original).clone()
    }

    /// Copies all that is missing, or as much as it can.
    pub fn fill(&self) -> Result<(), ReadError> {
        let meter = Meter::start(self.len);
        for start in (0..self.len).step_by(STEP as usize) {
            self.fill_step(start)?;
            meter.advance(STEP)?;
        }
        Ok(())
    }

    /// Like [`Self::fill`], for as long as anything else uses the copy. What fails here fails again,
    /// and is reported, when it is needed.
    pub(crate) fn fill_in_background(self: &Arc<Self>) {
        let copy = Arc::downgrade(self);
        let mut steps = (0..self.len).step_by(STEP as usize);
        std::thread::spawn(move || {
            super::leave_a_core_to_the_window();
            steps.all(|start| copy.upgrade().is_some_and(|copy| copy.fill_step(start).is_ok()))
        });
    }

    fn fill_step(&self, start: u64) -> Result<(), ReadError> {
        match self.fetch_missing(start..self.len.min(start + STEP))? {
            Some((start, bytes)) => self.add(start, &bytes),
            None => Ok(()),
        }
    }

    /// One read of the original that covers all the gaps in `range`, with where it starts.
    fn fetch_missing(&self, range: Range<u64>) -> Result<Option<(u64, Vec<u8>)>, ReadError> {
        // Taken first, as another thread may complete the copy and close the original meanwhile.
        let original = self.original();
        let gaps = locked(&self.parts).gaps(range);
        let Some((first, last)) = gaps.first().zip(gaps.last()) else { return Ok(None) };
        Ok(Some((first.start, original?.read(first.start..last.end)?)))
    }
}

impl ChunkSource for PrivateCopy {
    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, ReadError> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        if let Some((start, fetched)) = self.fetch_missing(range.clone())? {
            bytes[(start - range.start) as usize..][..fetched.len()].copy_from_slice(&fetched);
            // With the disk full, the original still serves.
            _ = self.add(start, &fetched);
        }
        let parts = locked(&self.parts);
        if let Some(mut file) = parts.file.as_ref() {
            for (part, place) in parts.within(range.clone()) {
                file.seek(SeekFrom::Start(place)).map_err(failure)?;
                file.read_exact(&mut bytes[counted_from(range.start, &part)]).map_err(failure)?;
            }
        }
        Ok(bytes)
    }

    fn is_remote(&self) -> bool {
        self.is_remote
    }
}
