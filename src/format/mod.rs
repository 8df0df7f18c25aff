//! Worlds to and from files, and from servers.

pub mod address;
mod art_paths;
mod atomic;
mod catalog;
#[cfg(feature = "editing")]
mod circle;
mod error;
#[cfg(feature = "editing")]
pub mod exits;
mod file_types;
mod fingerprint;
#[cfg(feature = "editing")]
mod freeciv;
#[cfg(feature = "editing")]
mod height_picture;
#[cfg(feature = "editing")]
pub use height_picture::{GreyDepth, open_height_picture, save_height_picture};
#[cfg(feature = "editing")]
pub mod flat;
#[cfg(feature = "http")]
mod http;
#[cfg(feature = "editing")]
pub mod journal;
pub mod json;
#[cfg(feature = "editing")]
pub mod legend;
mod local_file;
mod opening;
mod paths;
#[cfg(feature = "draw")]
mod pictures;
mod records;
mod replacing;
mod sheets;
pub mod tiled;
#[cfg(feature = "editing")]
mod tileset_sources;
pub mod twm;
mod version_1;
#[cfg(feature = "editing")]
pub mod wesnoth;

use std::path::{Path, PathBuf};

pub use address::url_of;
pub use art_paths::art_source;
pub(crate) use atomic::refuse_read_only;
pub use atomic::{Existing, write_atomically};
pub use catalog::{open_catalog, open_catalog_with_looks, save_catalog, starter_catalog};
pub use error::{Cause, FileError};
pub use file_types::FileType;
pub use fingerprint::Fingerprint;
pub use opening::{
    Counts, Opened, Origin, Scope, load, open, open_as_saved, open_for_editing, open_part,
    open_territory, open_url, read, reconnect, reopen,
};
pub use paths::is_same_file;
#[cfg(feature = "draw")]
pub use pictures::{PictureContent, open_picture, save_png};
pub(crate) use records::{SORTS_IN_FILES, entity_details, resolved_properties};
pub use replacing::{is_used_by, refuse_to_replace_what_it_uses};
pub use sheets::measure_sheets;
#[cfg(feature = "editing")]
pub use tileset_sources::{
    OpenedTileset, TILESET_EXTENSIONS, is_a_picture, is_a_tileset_file, open_tileset,
};

use crate::storage::Progress;
use crate::world::World;

/// The version of both formats that this build writes, and the newest that it reads.
pub const VERSION: u32 = 2;

/// What an export has done beside writing its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exported {
    /// What the designer should be told.
    pub remarks: Vec<String>,
    /// The further files, which the next export of this name replaces too.
    pub companions: Vec<PathBuf>,
}

/// The two lossless formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Binary,
}

impl Format {
    /// Without the dot.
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

/// Saves in the format that the extension names. On any failure the file is as it was.
pub fn save(world: &World, path: &Path, existing: Existing) -> Result<(), FileError> {
    let format = Format::of(path).ok_or_else(|| Cause::Extension(".twm or .json").saving(path))?;
    if format == Format::Json {
        tiled::refuse_to_replace_its_file(path)?;
    }
    Progress::announce("Writing");
    let world = &mut world.clone();
    world.relocate_art(art_paths::as_written_to(path));
    write_atomically(path, existing, |out| match format {
        Format::Json => json::write(world, out),
        Format::Binary => twm::write(world, out),
    })
}
