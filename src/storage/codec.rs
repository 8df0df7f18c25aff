//! Zstandard, with contexts that are used again: making one takes longer than a chunk does.

use std::sync::Mutex;

use zstd::bulk::{Compressor, Decompressor};

use super::locked;

const LEVEL: i32 = 3;

static COMPRESSORS: Mutex<Vec<Compressor<'static>>> = Mutex::new(Vec::new());
static DECOMPRESSORS: Mutex<Vec<Decompressor<'static>>> = Mutex::new(Vec::new());

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    let spare = locked(&COMPRESSORS).pop();
    let mut compressor =
        spare.unwrap_or_else(|| Compressor::new(LEVEL).expect("the level is valid"));
    let compressed = compressor.compress(bytes).expect("any bytes can be compressed");
    locked(&COMPRESSORS).push(compressor);
    compressed
}

/// `None` unless it is one frame that states its size, and that is at most `limit`.
pub fn decompress(compressed: &[u8], limit: usize) -> Option<Vec<u8>> {
    let size = zstd::zstd_safe::get_frame_content_size(compressed)
        .ok()?
        .filter(|&size| size <= limit as u64)?;
    let mut decompressor = { locked(&DECOMPRESSORS).pop() }.unwrap_or_default();
    let bytes = decompressor.decompress(compressed, size as usize).ok();
    locked(&DECOMPRESSORS).push(decompressor);
    bytes
}
