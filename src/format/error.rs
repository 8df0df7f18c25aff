//! Errors that name the file, the place and the cause.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use super::{VERSION, address};
use crate::storage::ReadError;

/// Why a file could not be opened or saved, with its path.
#[derive(Debug, thiserror::Error)]
#[error("Cannot {action} {}: {cause}", path.display())]
pub struct FileError {
    action: &'static str,
    /// An address is without its secrets.
    pub path: PathBuf,
    pub cause: Cause,
}

/// What went wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("there is no such file or folder")]
    Missing,
    #[error("it exists already")]
    Exists,
    #[error("it holds a world, which would be lost; choose another name")]
    HoldsAWorld,
    #[error("another program has changed it since it was opened here")]
    ChangedOnDisk,
    #[error(
        "the unsaved changes were made to another version of this file; bring that back to recover them"
    )]
    AnotherVersion,
    #[error("it is not the file that this world was opened from")]
    AnotherFile,
    #[error("another program has changed {} since it was exported", .0.display())]
    ChangedSinceExport(PathBuf),
    #[error("the world uses {}, which would be lost; choose another name", .0.display())]
    InUse(PathBuf),
    /// With a sentence for each picture.
    #[error("it would show placeholders for art that is missing\n{}", .0.join("\n"))]
    MissingArt(Vec<String>),
    #[error("the file is empty")]
    Empty,
    #[error("it is a Tiled file, which would be lost; choose another name")]
    HoldsATiledFile,
    #[error("it holds things that could not be imported, which would be lost; choose another name")]
    HoldsMore,
    /// With a few words for each thing.
    #[error(
        "a plain Tiled map cannot hold {}; save it as .twm or .json, or export it under another name",
        .0.join(", ")
    )]
    MoreThanTiled(Vec<String>),
    #[error(
        "this change cannot be written into it as it is laid out; export it under another name"
    )]
    CannotPatch,
    #[error("it is a Tiled {0}; open a map that uses it")]
    NotAMap(String),
    #[error(
        "it is a {0} map, and only orthogonal, isometric, staggered and hexagonal ones can be opened"
    )]
    Orientation(String),
    #[error("it is not a Tilewright world or a Tiled map")]
    Foreign,
    #[error("it is not a .twm, and nothing else can be read from a server")]
    NotBinary,
    #[error("{0}")]
    NotMergeable(&'static str),
    #[error("the file is cut off {0}")]
    CutOff(String),
    #[error(
        "it was saved by a newer Tilewright (format version {0}; this one reads up to {VERSION})"
    )]
    Newer(u64),
    #[error("{0} is damaged")]
    Damaged(String),
    #[error("{place}: {reason}")]
    Invalid { place: String, reason: String },
    #[error("it would replace {}, which another program has changed or made", .0.display())]
    LinkedFileChanged(PathBuf),
    #[error("the name must end in {0}")]
    Extension(&'static str),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[cfg(feature = "draw")]
    #[error(transparent)]
    Picture(#[from] image::ImageError),
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::AlreadyExists => Self::Exists,
            _ => Self::Io(error),
        }
    }
}

impl Cause {
    pub(crate) fn invalid(place: impl Display, reason: impl Display) -> Self {
        Self::Invalid { place: place.to_string(), reason: reason.to_string() }
    }

    /// Puts the path of the enclosing value before an invalid value's own.
    pub(super) fn inside(self, outer: impl Display) -> Self {
        match self {
            Self::Invalid { place, reason } => {
                Self::Invalid { place: format!("{outer}.{place}"), reason }
            }
            other => other,
        }
    }

    /// As the error of opening this path.
    pub fn opening(self, path: &Path) -> FileError {
        FileError { action: "open", path: address::redacted(path), cause: self }
    }

    /// As the error of saving to this path.
    pub fn saving(self, path: &Path) -> FileError {
        FileError { action: "save", path: address::redacted(path), cause: self }
    }
}

/// Names the place in a file that a failed check was about.
pub(super) trait At<T> {
    fn at(self, place: impl Display) -> Result<T, Cause>;
}

impl<T, E: Display> At<T> for Result<T, E> {
    fn at(self, place: impl Display) -> Result<T, Cause> {
        self.map_err(|reason| Cause::invalid(place, reason))
    }
}
