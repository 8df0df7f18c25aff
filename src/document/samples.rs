//! The worlds of `sample_maps/`, built into the program.

use std::io::Cursor;
use std::path::Path;

use include_dir::{Dir, File, include_dir};

use crate::format::{self, Cause, FileError, Format};
use crate::world::{ArtSource, World};

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample_maps");

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample(&'static File<'static>);

impl Sample {
    /// By file name.
    pub fn all() -> impl Iterator<Item = Self> {
        SAMPLES.files().filter(|file| Format::of(file.path()).is_some()).map(Self)
    }

    pub fn file_name(self) -> &'static Path {
        self.0.path()
    }

    pub fn load(self) -> Result<World, FileError> {
        let load = || -> Result<_, Cause> {
            let mut world = format::read(Cursor::new(self.0.contents()))?;
            world.load_all()?;
            // Its pictures are built in with it.
            world.relocate_art(|source| {
                if let ArtSource::File(_) = source {
                    *source = ArtSource::Builtin(source.to_string());
                }
            });
            Ok(world)
        };
        load().map_err(|cause| cause.opening(self.file_name()))
    }
}
