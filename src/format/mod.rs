//! Worlds to and from files.

mod atomic;
mod error;
pub mod json;
pub mod legend;
mod pictures;
mod records;
pub mod twm;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::sync::{Arc, LazyLock};

pub use atomic::{Existing, write_atomically};
pub use error::{Cause, FileError};
pub use pictures::{open_picture, save_png};

use crate::world::{Catalog, World};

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
    opened.map_err(|cause| cause.opening(path))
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
    write_atomically(path, existing, |out| match format {
        Format::Json => json::write(world, out),
        Format::Binary => twm::write(world, out),
    })
}

/// The catalog that new worlds start with.
pub fn starter_catalog() -> Arc<Catalog> {
    static STARTER: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
        let record: records::CatalogRecord = json::parse(include_str!("../../assets/catalog.json"))
            .expect("the built-in catalog is well formed");
        Arc::new(record.into_model().expect("the built-in catalog is consistent"))
    });
    STARTER.clone()
}
