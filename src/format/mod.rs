//! Worlds to and from files.

mod art_paths;
mod atomic;
mod catalog;
mod error;
pub mod json;
pub mod legend;
mod pictures;
mod records;
pub mod twm;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

pub use art_paths::art_source;
pub use atomic::{Existing, write_atomically};
pub use catalog::{open_catalog, save_catalog, starter_catalog};
pub use error::{Cause, FileError};
pub use pictures::{open_picture, save_png};

use crate::world::World;

/// The version of both formats that this build writes, and the newest that it reads.
pub const VERSION: u32 = 1;

/// The two lossless formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Binary,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Binary => "twm",
        }
    }

    /// The format that a file of this name is saved in.
    pub fn of(path: &Path) -> Option<Self> {
        [Self::Json, Self::Binary]
            .into_iter()
            .find(|format| has_extension(path, format.extension()))
    }
}

/// Letter case aside.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Opens a world in either format, whatever the file is called.
///
/// A `.twm` is kept open, and each chunk is read when it is first needed; [`load`] reads it all.
pub fn open(path: &Path) -> Result<World, FileError> {
    let opened = File::open(path).map_err(Cause::from).and_then(read);
    let mut world = opened.map_err(|cause| cause.opening(path))?;
    world.relocate_art(art_paths::as_read_from(path));
    Ok(world)
}

/// Opens a world, checks all of it, and closes the file.
pub fn load(path: &Path) -> Result<World, FileError> {
    let mut world = open(path)?;
    world.load_all().map_err(|error| Cause::from(error).opening(path))?;
    Ok(world)
}

/// Reads a world in either format.
pub fn read(mut source: impl Read + Seek + Send + 'static) -> Result<World, Cause> {
    let mut bytes = Vec::new();
    source.by_ref().take(twm::MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes.is_empty() {
        Err(Cause::Empty)
    } else if twm::MAGIC.starts_with(&bytes) {
        twm::read(source)
    } else {
        source.read_to_end(&mut bytes)?;
        json::read(&bytes)
    }
}

/// Saves in the format that the extension names. On any failure the file is as it was.
pub fn save(world: &World, path: &Path, existing: Existing) -> Result<(), FileError> {
    let format = Format::of(path).ok_or_else(|| Cause::Extension(".twm or .json").saving(path))?;
    let world = &mut world.clone();
    world.relocate_art(art_paths::as_written_to(path));
    write_atomically(path, existing, |out| match format {
        Format::Json => json::write(world, out),
        Format::Binary => twm::write(world, out),
    })
}
