//! Checksums, and Zstandard with contexts that are used again: making one takes longer than a chunk does.
//!
//! A build for fuzzing takes any checksum and leaves blocks uncompressed, or no changed byte would get
//! as far as what parses it.

use std::sync::Mutex;

use zstd::bulk::{Compressor, Decompressor};

use super::locked;

const LEVEL: i32 = 3;
/// Any block may decompress to this, and a larger one to so many times its length.
const ALLOWANCE: (usize, usize) = (32 << 20, 32);

static COMPRESSORS: Mutex<Vec<Compressor<'static>>> = Mutex::new(Vec::new());
static DECOMPRESSORS: Mutex<Vec<Decompressor<'static>>> = Mutex::new(Vec::new());

/// As a block is stored.
pub fn compress(bytes: &[u8]) -> Vec<u8> {
    if cfg!(fuzzing) {
        return bytes.into();
    }
    let spare = locked(&COMPRESSORS).pop();
    let mut compressor =
        spare.unwrap_or_else(|| Compressor::new(LEVEL).expect("the level is valid"));
    let compressed = compressor.compress(bytes).expect("any bytes can be compressed");
    locked(&COMPRESSORS).push(compressor);
    compressed
}

/// `None` unless it is one frame that states its size, and that is at most `limit`.
pub fn decompress(compressed: &[u8], limit: usize) -> Option<Vec<u8>> {
    if cfg!(fuzzing) && !compressed.starts_with(&zstd::zstd_safe::MAGICNUMBER.to_le_bytes()) {
        return Some(compressed.into());
    }
    let size = zstd::zstd_safe::get_frame_content_size(compressed)
        .ok()?
        .filter(|&size| size <= limit as u64)?;
    let mut decompressor = { locked(&DECOMPRESSORS).pop() }.unwrap_or_default();
    let bytes = decompressor.decompress(compressed, size as usize).ok();
    locked(&DECOMPRESSORS).push(decompressor);
    bytes
}

/// The most that a block of no fixed size may decompress to, so that a small file cannot fill the memory.
pub fn allowance(compressed: &[u8]) -> usize {
    compressed.len().saturating_mul(ALLOWANCE.1).max(ALLOWANCE.0)
}

/// Whether these are the bytes that the checksum was taken of.
pub fn has_checksum(bytes: &[u8], checksum: u32) -> bool {
    cfg!(fuzzing) || crc32fast::hash(bytes) == checksum
}
