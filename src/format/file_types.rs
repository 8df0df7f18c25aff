//! The table of the types of file that hold a world or a map. It feeds Open, Export, the dialogs and `convert`.

use std::path::Path;

use strum::VariantArray;

use super::{Cause, Format, Opened, Origin, has_extension, json, tiled};
#[cfg(feature = "editing")]
use crate::world::World;

/// A type of file that holds a world or one of its maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum FileType {
    /// `.twm`
    Binary,
    /// Our own `.json`.
    Json,
    /// The rooms of a CircleMUD zone.
    #[cfg(feature = "editing")]
    Zone,
    /// A map of Battle for Wesnoth.
    #[cfg(feature = "editing")]
    Wesnoth,
    /// A scenario of Freeciv. It is only read.
    #[cfg(feature = "editing")]
    Freeciv,
    /// Tiled's list of maps. It is read, and saved in place.
    #[cfg(feature = "editing")]
    TiledWorld,
    /// Tiled's XML.
    Tmx,
    /// Tiled's JSON.
    Tmj,
    /// An array of cells with a C header.
    Flat,
}

/// A zone's text has no mark of its own, so it is known by this.
pub(super) const ZONE_EXTENSION: &str = "wld";
/// Nor has that of a Wesnoth map.
pub(super) const WESNOTH_EXTENSION: &str = "map";

/// With or without `.gz` after it.
#[cfg(feature = "editing")]
pub(super) const FREECIV_EXTENSION: &str = "sav";

/// Fails with [`Cause::Foreign`], and leaves the bytes alone, if they are of another type.
type Reader = fn(&mut Vec<u8>, &Path) -> Result<Opened, Cause>;

pub(crate) struct FileTypeDescription {
    pub name: &'static str,
    /// Without the dot.
    pub extension: &'static str,
    pub can_be_opened: bool,
    /// For a type that is read whole. A `.twm` is read in parts.
    pub read: Option<Reader>,
    /// Our own art is drawn into it.
    pub has_pictures: bool,
    /// Is given the index of the map, which a type that holds the whole world ignores.
    #[cfg(feature = "editing")]
    pub write: fn(&World, usize, &Path) -> Result<super::Exported, super::FileError>,
}

impl FileType {
    pub(crate) fn description(self) -> FileTypeDescription {
        let ours = FileTypeDescription {
            name: "Binary world",
            extension: Format::Binary.extension(),
            can_be_opened: true,
            read: None,
            has_pictures: false,
            #[cfg(feature = "editing")]
            write: |world, _, path| {
                super::save(world, path, super::Existing::Replace).map(|()| Default::default())
            },
        };
        let of_tiled = FileTypeDescription {
            name: "Tiled map",
            extension: "tmx",
            read: Some(|bytes, path| {
                Ok(Opened::new(tiled::read(std::mem::take(bytes), path)?, Origin::Tiled))
            }),
            has_pictures: true,
            #[cfg(feature = "editing")]
            write: tiled::export,
            ..ours
        };
        match self {
            Self::Binary => ours,
            Self::Json => FileTypeDescription {
                name: "JSON world",
                extension: Format::Json.extension(),
                read: Some(|bytes, _| {
                    json::read_with_version(bytes)
                        .map(|(world, version)| Opened::new(world, Origin::Ours { version }))
                }),
                ..ours
            },
            #[cfg(feature = "editing")]
            Self::TiledWorld => FileTypeDescription {
                name: "Tiled world",
                extension: tiled::WORLD_EXTENSION,
                read: Some(|bytes, path| {
                    Ok(Opened::new(tiled::read_world_file(bytes, path)?, Origin::Tiled))
                }),
                write: |_, _, path| {
                    Err(Cause::Extension(".twm, .json, .tmx, .tmj, .wld, .map or .bin")
                        .saving(path))
                },
                ..of_tiled
            },
            Self::Tmx => of_tiled,
            // The row above reads both dialects.
            Self::Tmj => FileTypeDescription {
                name: "Tiled JSON map",
                extension: "tmj",
                read: None,
                ..of_tiled
            },
            #[cfg(feature = "editing")]
            Self::Zone => FileTypeDescription {
                name: "CircleMUD zone",
                extension: ZONE_EXTENSION,
                read: Some(|bytes, path| {
                    Ok(Opened::new(super::circle::read(bytes, path)?, Origin::Imported))
                }),
                write: |world, _, path| super::circle::export(world, path),
                ..ours
            },
            #[cfg(feature = "editing")]
            Self::Wesnoth => FileTypeDescription {
                name: "Wesnoth map",
                extension: WESNOTH_EXTENSION,
                read: Some(|bytes, path| {
                    Ok(Opened::new(super::wesnoth::read(bytes, path)?, Origin::Imported))
                }),
                write: super::wesnoth::export,
                ..ours
            },
            #[cfg(feature = "editing")]
            Self::Freeciv => FileTypeDescription {
                name: "Freeciv scenario",
                extension: FREECIV_EXTENSION,
                read: Some(|bytes, path| super::freeciv::read(bytes, path)),
                has_pictures: false,
                ..Self::TiledWorld.description()
            },
            Self::Flat => FileTypeDescription {
                name: "Cell array",
                extension: "bin",
                can_be_opened: false,
                #[cfg(feature = "editing")]
                write: super::flat::export,
                ..ours
            },
        }
    }

    /// The type that a file of this name is written as.
    pub fn of(path: &Path) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|own| has_extension(path, own.description().extension))
    }

    /// `None` unless it holds the whole world, and loses nothing.
    pub fn format(self) -> Option<Format> {
        [Format::Binary, Format::Json]
            .into_iter()
            .find(|own| own.extension() == self.description().extension)
    }
}

/// Whether a file of this name is read whatever it starts with.
pub(super) fn is_known_by_its_name(path: &Path) -> bool {
    #[cfg(feature = "editing")]
    if super::freeciv::is_its_file(path) {
        return true;
    }
    [ZONE_EXTENSION, WESNOTH_EXTENSION].iter().any(|own| has_extension(path, own))
}

/// Tries each type that is read whole, whatever the file is called.
pub(super) fn read_whole(mut bytes: Vec<u8>, path: &Path) -> Result<Opened, Cause> {
    // What is gzipped is no text, which the other readers would complain of.
    #[cfg(feature = "editing")]
    if super::freeciv::is_its_file(path) && bytes.starts_with(&super::freeciv::GZIP_MAGIC) {
        return super::freeciv::read(&bytes, path);
    }
    let readers = FileType::VARIANTS.iter().filter_map(|own| own.description().read);
    let mut outcomes = readers.map(|read| read(&mut bytes, path));
    outcomes.find(|outcome| !matches!(outcome, Err(Cause::Foreign))).unwrap_or(Err(Cause::Foreign))
}
