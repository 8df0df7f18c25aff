//! The worlds of `sample_maps/`, built into the program.

use std::io::Cursor;
use std::path::Path;

use image::RgbaImage;
use include_dir::{Dir, File, include_dir};
use serde::{Deserialize, Serialize};

use crate::format::{self, Cause, FileError, Format};
use crate::world::{ArtSource, World};

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample_maps");

static CARDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/cards");

/// What the welcome screen says of a sample. It is written beforehand, so that no sample need be opened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SampleCard {
    pub title: String,
    pub facts: String,
    pub description: String,
    pub credit: String,
}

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

    fn card_file(self, extension: &str) -> Option<&'static [u8]> {
        Some(CARDS.get_file(self.file_name().with_extension(extension))?.contents())
    }

    pub fn card(self) -> Option<SampleCard> {
        serde_json::from_slice(self.card_file("json")?).ok()
    }

    pub fn thumbnail(self) -> Option<RgbaImage> {
        Some(image::load_from_memory(self.card_file("jpg")?).ok()?.into_rgba8())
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
