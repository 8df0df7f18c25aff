//! Freeciv's scenarios and saved games, which are only read.

mod import;
mod kinds;
mod sections;

use std::io::Read;
use std::path::Path;

use super::file_types::FREECIV_EXTENSION;
use super::{Cause, Opened, has_extension, json};

/// The most text that a gzipped one may unpack to. Freeciv's largest scenario has 3 MB.
const MAX_BYTES: u64 = 256 << 20;
pub(super) const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Whether its name ends in `.sav` or `.sav.gz`.
pub(super) fn is_its_file(path: &Path) -> bool {
    let unpacked = if has_extension(path, "gz") { &path.with_extension("") } else { path };
    has_extension(unpacked, FREECIV_EXTENSION)
}

pub(super) fn read(bytes: &[u8], path: &Path) -> Result<Opened, Cause> {
    if !is_its_file(path) {
        return Err(Cause::Foreign);
    }
    let mut unpacked = Vec::new();
    let bytes = if bytes.starts_with(&GZIP_MAGIC) {
        let read =
            flate2::read::MultiGzDecoder::new(bytes).take(MAX_BYTES + 1).read_to_end(&mut unpacked);
        if read.map_err(|_| Cause::Damaged("its compressed data".into()))? as u64 > MAX_BYTES {
            return Err(Cause::invalid("its compressed data", "it unpacks to more than 256 MiB"));
        }
        &unpacked
    } else {
        bytes
    };
    let text = json::decode_text(encoding_rs::UTF_8, bytes)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    import::import(&sections::Sections::parse(&text)?, name.split('.').next().unwrap_or_default())
}
