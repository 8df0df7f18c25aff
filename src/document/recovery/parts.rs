//! A private copy in a file that outlives the program. It is only appended to.
//!
//! The file starts with the length of the original. Each part follows with its start and its length. All
//! three are little-endian, in 8 bytes. The parts need no checksum, as the original has its own.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;

use crate::format::Cause;
use crate::storage::{ChunkSource, PrivateCopy, Progress, ReadError};

/// Appends what the copy has gained since `written` parts were written, and counts those on.
pub fn append(copy: &PrivateCopy, path: &Path, written: &mut usize) -> Result<(), Cause> {
    let parts = copy.parts_after(*written);
    if parts.is_empty() {
        return Ok(());
    }
    let mut file = File::options().create(true).append(true).open(path)?;
    let before = file.metadata()?.len();
    let mut write = || -> Result<(), Cause> {
        if before == 0 {
            file.write_all(&copy.size().to_le_bytes())?;
        }
        for part in &parts {
            Progress::check()?;
            file.write_all(
                [part.start, part.end - part.start].map(u64::to_le_bytes).as_flattened(),
            )?;
            file.write_all(&copy.read(part.clone())?)?;
        }
        Ok(file.sync_data()?)
    };
    match write() {
        Ok(()) => *written += parts.len(),
        Err(cause) => {
            // Half a part would hide those that follow it.
            File::options().write(true).open(path)?.set_len(before)?;
            return Err(cause);
        }
    }
    Ok(())
}

/// A part that a crash cut short is left out.
pub fn read(path: &Path, is_remote: bool) -> Result<Arc<PrivateCopy>, Cause> {
    let mut file = BufReader::new(File::open(path)?);
    let gone = ReadError::lasting("this part of the file was never read");
    let copy = PrivateCopy::new(Err(gone), number(&mut file)?, is_remote);
    while let (Ok(start), Ok(len)) = (number(&mut file), number(&mut file))
        && start.checked_add(len).is_some_and(|end| end <= copy.size())
    {
        let mut bytes = Vec::new();
        file.by_ref().take(len).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == len {
            copy.add(start, &bytes)?;
        }
    }
    Ok(copy)
}

fn number(file: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    file.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
}
