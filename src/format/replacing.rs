//! Files that must not be replaced, whatever name the designer has chosen.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::paths::canonical;
use super::{Cause, FileError, json, tiled};
use crate::world::{ArtSource, World};

/// The files that a world refers to. They are looked for only once a file is about to be replaced.
pub(super) struct UsedFiles<'a> {
    world: &'a World,
    found: OnceCell<BTreeSet<PathBuf>>,
}

impl<'a> UsedFiles<'a> {
    pub fn of(world: &'a World) -> Self {
        Self { world, found: OnceCell::new() }
    }

    pub fn contains(&self, path: &Path) -> bool {
        let find = || {
            let existing =
                self.world.referenced_files().into_iter().filter_map(|file| match file {
                    ArtSource::File(path) => canonical(&path).ok(),
                    ArtSource::Builtin(_) | ArtSource::Url(_) => None,
                });
            existing.collect()
        };
        canonical(path).is_ok_and(|path| self.found.get_or_init(find).contains(&path))
    }
}

/// Whether `path` is a picture, a tileset or another file that the world refers to, by any name.
pub fn is_used_by(world: &World, path: &Path) -> bool {
    UsedFiles::of(world).contains(path)
}

/// Fails if `path` is a picture, a tileset or another file that the world needs.
pub fn refuse_to_replace_what_it_uses(world: &World, path: &Path) -> Result<(), FileError> {
    if is_used_by(world, path) { Err(Cause::InUse(path.into()).saving(path)) } else { Ok(()) }
}

/// A file that shares an extension with worlds must never take the place of one.
pub(super) fn refuse_to_replace_a_world(path: &Path) -> Result<(), FileError> {
    let is_world =
        path.is_file() && std::fs::read(path).is_ok_and(|bytes| json::names_a_world(&bytes));
    if is_world {
        Err(Cause::HoldsAWorld.saving(path))
    } else {
        tiled::refuse_to_replace_its_file(path)
    }
}
