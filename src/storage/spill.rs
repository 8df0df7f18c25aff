//! Temporary files for edited chunks that the cache has no room for.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, Weak};

use super::{Extent, Source, locked};

/// Space is given back a file at a time, when the last chunk in that file goes.
const FILE_BYTES: u64 = 64 << 20;

struct Current {
    file: Weak<Mutex<File>>,
    source: Weak<Source>,
    len: u64,
}

static CURRENT: Mutex<Current> =
    Mutex::new(Current { file: Weak::new(), source: Weak::new(), len: 0 });

pub(super) fn write(bytes: &[u8]) -> io::Result<(Arc<Source>, Extent)> {
    let mut current = locked(&CURRENT);
    let (file, source) = match current.file.upgrade().zip(current.source.upgrade()) {
        Some(open) if current.len < FILE_BYTES => open,
        _ => {
            let file = Arc::new(Mutex::new(tempfile::tempfile()?));
            let source = Source::new(file.clone(), u64::MAX, super::ReadAhead::FOR_A_VIEW);
            *current =
                Current { file: Arc::downgrade(&file), source: Arc::downgrade(&source), len: 0 };
            (file, source)
        }
    };
    let (extent, mut file) = (Extent::of(bytes, current.len), locked(&file));
    file.seek(SeekFrom::Start(extent.offset))?;
    file.write_all(bytes)?;
    current.len = extent.end();
    Ok((source, extent))
}
