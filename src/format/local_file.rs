//! A `.twm` on a disk, which is kept open and read in parts.

use std::fs::File;
use std::io::{self, Seek};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::paths::canonical;
use crate::storage::{ChunkSource, ReadError};

static OPEN: Mutex<Vec<Weak<LocalFile>>> = Mutex::new(Vec::new());

pub(super) struct LocalFile {
    file: Mutex<File>,
    path: PathBuf,
    /// Its first bytes, which stand for all the rest.
    preamble: Vec<u8>,
}

impl LocalFile {
    pub fn new(file: File, path: &Path, preamble: Vec<u8>) -> Arc<Self> {
        let path = canonical(path).unwrap_or_else(|_| path.into());
        let new = Arc::new(Self { file: Mutex::new(file), path, preamble });
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        open.retain(|file| file.strong_count() > 0);
        open.push(Arc::downgrade(&new));
        new
    }
}

impl ChunkSource for LocalFile {
    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, ReadError> {
        let bytes = self.file.read(range);
        // Afterwards, as a program that overwrites a file starts at its beginning.
        match self.file.read(0..self.preamble.len() as u64) {
            Ok(preamble) if preamble == self.preamble => bytes,
            Err(_) if bytes.is_err() => bytes,
            _ => Err(ReadError::passing("another program has overwritten the file")),
        }
    }
}

/// Has every world that reads from `path` go on with a temporary copy, so that the file can be replaced.
pub(super) fn close_all_of(path: &Path) -> io::Result<()> {
    let path = canonical(path)?;
    let open = OPEN.lock().unwrap_or_else(PoisonError::into_inner).clone();
    for reader in open.iter().filter_map(Weak::upgrade).filter(|reader| reader.path == path) {
        let mut file = reader.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut copy = tempfile::tempfile()?;
        file.rewind()?;
        io::copy(&mut *file, &mut copy)?;
        *file = copy;
    }
    Ok(())
}
