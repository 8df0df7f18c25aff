//! What the targets share: their first inputs, and all that is done with a world once it has been read.

mod seeds;
pub mod tiled;
mod trials;

use std::path::PathBuf;

pub use seeds::{fixture, small_worlds, sow};
pub use trials::{as_json, as_twm, try_everything};

/// A path in a folder of this process's own.
pub fn scratch(name: &str) -> PathBuf {
    let folder = std::env::temp_dir().join(format!("tilewright-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}
