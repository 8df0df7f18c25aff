//! One spelling for each file.

use std::io;
use std::path::{Path, PathBuf};

/// Absolute, with links and mapped drives followed.
pub(super) fn canonical(path: &Path) -> io::Result<PathBuf> {
    std::fs::canonicalize(path).map(|path| without_verbatim_prefix(&path))
}

/// Windows spells a canonical path `\\?\C:\…` or `\\?\UNC\server\share\…`. Such a path never matches
/// the usual spelling, and cannot be written with forward slashes. Rust puts the prefix back where a
/// long path needs it.
pub(super) fn without_verbatim_prefix(path: &Path) -> PathBuf {
    let Some(text) = path.to_str() else { return path.into() };
    match text.replace('\\', "/").to_ascii_uppercase().as_bytes() {
        [b'/', b'/', b'?' | b'.', b'/', b'U', b'N', b'C', b'/', ..] => {
            format!("{}{}", &text[..2], &text[8..]).into()
        }
        [b'/', b'/', b'?' | b'.', b'/', b'A'..=b'Z', b':', b'/', ..] => text[4..].into(),
        _ => path.into(),
    }
}

/// False unless both exist.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    canonical(a).is_ok_and(|a| canonical(b).is_ok_and(|b| a == b))
}
