//! Telling whether a file still holds what it held.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::twm;

/// It goes by contents, so a checkout that brings the same bytes back changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    len: u64,
    checksum: u32,
}

impl Fingerprint {
    /// `None` if there is no file to be read.
    pub fn of(path: &Path) -> Option<Self> {
        let len = path.metadata().ok().filter(|file| file.is_file())?.len();
        let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
        file.by_ref().take(twm::PREAMBLE_BYTES as u64).read_to_end(&mut bytes).ok()?;
        if bytes.starts_with(&twm::MAGIC) {
            return Some(Self::of_bytes(&bytes, len));
        }
        // In parts, as a flat export can be larger than memory.
        let mut sum = crc32fast::Hasher::new();
        while !bytes.is_empty() {
            sum.update(&bytes);
            bytes.clear();
            file.by_ref().take(1 << 20).read_to_end(&mut bytes).ok()?;
        }
        Some(Self { len, checksum: sum.finalize() })
    }

    /// Of a `.twm` the preamble is enough, as the header's checksum in it covers those of all the rest.
    pub(super) fn of_bytes(bytes: &[u8], len: u64) -> Self {
        // Short of its own checksum, with which every preamble would sum alike.
        let preamble =
            bytes.get(..twm::PREAMBLE_BYTES - 4).filter(|_| bytes.starts_with(&twm::MAGIC));
        Self { len, checksum: crc32fast::hash(preamble.unwrap_or(bytes)) }
    }
}
