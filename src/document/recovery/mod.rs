//! Keeping unsaved work in a folder of its own, so that it outlives a crash.
//!
//! The folder has a base, which is the world as it was opened or last saved, and a journal of the changes
//! to it. A lock, which the system lets go of however the program ends, tells a living editor's folder
//! from an abandoned one.

mod abandoned;
mod keeper;
mod parts;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use abandoned::{Abandoned, Recovered};
pub use keeper::Recovery;

use crate::format::Fingerprint;
use crate::world::World;

const LOCK: &str = "lock";
const LABEL: &str = "label.json";
/// A folder has one of these two.
const BASE: &str = "base.twm";
const BASE_PARTS: &str = "base.parts";
const JOURNAL: &str = "journal";

/// Where a world came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    /// What it is saved to.
    pub path: Option<PathBuf>,
    /// That is a Tiled file.
    #[serde(default)]
    pub is_tiled: bool,
    /// The server, without its secrets, or another file that it came from, if it has no path.
    pub address: Option<PathBuf>,
    /// Of either, when it was opened or last saved.
    pub fingerprint: Option<Fingerprint>,
}

impl Label {
    pub fn origin(&self) -> Option<&Path> {
        self.path.as_deref().or(self.address.as_deref())
    }
}

#[derive(Clone, Debug)]
pub struct Base {
    pub world: World,
    pub label: Label,
    /// Nothing has been changed in the world since it was read from its source.
    pub is_as_opened: bool,
}

/// A folder and the lock on it.
struct Claim {
    folder: PathBuf,
    lock: File,
}

impl Claim {
    fn erase(self) {
        // Without its journal a folder is not offered, even if the rest cannot be removed.
        _ = fs::remove_file(self.folder.join(JOURNAL));
        drop(self.lock);
        _ = fs::remove_dir_all(self.folder);
    }
}
