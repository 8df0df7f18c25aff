//! One save or export of a document, and what it may replace.

use std::path::{Path, PathBuf};

use super::{Crashed, Export, MissingArt, tiled_save};
use crate::edit::Revision;
use crate::format::tiled::{self, Surplus};
use crate::format::{self, Cause, FileError, FileType, Fingerprint, Format};
use crate::ram::{Bytes, grouped};
use crate::world::World;

/// From here on, JSON is hardly ever what is meant.
const ABSURD_JSON_BYTES: u64 = 100_000_000;
const ABSURD_JSON_CELLS: u64 = 1 << 26;

/// What to say before writing a world in a format that it is too large for.
pub fn size_warning(world: &World, format: Format) -> Option<String> {
    let bytes = (format == Format::Json).then(|| format::json::estimated_bytes(world))?;
    let cells = world.painted_cells();
    (bytes >= ABSURD_JSON_BYTES || cells >= ABSURD_JSON_CELLS).then(|| {
        format!(
            "As JSON, these {} cells take about {}, which a reader must hold in memory. \
             A .twm is far smaller, and is read in parts.",
            grouped(cells),
            Bytes(bytes).decimal()
        )
    })
}

/// Which files the designer has agreed to replace even if another program has changed them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overwrite {
    #[default]
    Nothing,
    /// The one that was chosen in a dialog, which asks about that one alone.
    Target,
    /// An export's further files too.
    Everything,
}

/// A save, or with `export` a copy that does not become the document's own file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub path: PathBuf,
    pub export: Option<Export>,
    pub overwrite: Overwrite,
    pub missing_art: MissingArt,
    /// For a save into a Tiled file.
    pub surplus: Surplus,
}

impl Request {
    /// It replaces nothing that another program has changed.
    pub fn new(path: PathBuf, export: Option<Export>) -> Self {
        Self {
            path,
            export,
            overwrite: Overwrite::Nothing,
            missing_art: MissingArt::Refuse,
            surplus: Surplus::Refuse,
        }
    }

    pub fn overwriting(self, overwrite: Overwrite) -> Self {
        Self { overwrite, ..self }
    }
}

#[derive(Debug)]
pub enum Outcome {
    /// With what the designer should be told about it.
    Written(Vec<String>),
    /// The file is as it was.
    Cancelled,
    Failed(FileError),
    Crashed(Crashed),
}

/// Files, with what each held when it was last read or written.
pub(super) type Known = Vec<(PathBuf, Fingerprint)>;

/// A world as its Tiled files hold it.
#[derive(Clone)]
pub(super) struct TiledFiles {
    pub world: World,
    /// Those beside the document's own.
    pub further: Known,
}

/// A snapshot waiting to be written, or being written.
#[derive(Clone)]
pub(super) struct Write {
    pub world: World,
    pub revision: Revision,
    pub request: Request,
    /// For a save into the Tiled files that the world came from, what those hold.
    pub tiled: Option<TiledFiles>,
}

/// What a write has left behind.
pub struct Receipt {
    pub(super) remarks: Vec<String>,
    pub(super) files: Known,
}

impl Write {
    /// `known` has the files that it would replace, as far as the document has met them.
    pub fn run(&self, origin: Option<&Path>, known: &Known) -> Result<Receipt, FileError> {
        let Request { path, export, overwrite, missing_art, surplus } = &self.request;
        let is_guarded = |file: &Path| match overwrite {
            Overwrite::Nothing => true,
            Overwrite::Target => file != path,
            Overwrite::Everything => false,
        };
        for (file, expected) in known.iter().filter(|(file, _)| is_guarded(file)) {
            if Fingerprint::of(file).is_some_and(|found| found != *expected) {
                let cause = match export {
                    Some(_) => Cause::ChangedSinceExport(file.clone()),
                    None => Cause::ChangedOnDisk,
                };
                return Err(cause.saving(path));
            }
        }

        let written =
            if let Some(TiledFiles { world: before, further }) = &self.tiled {
                let guard = |file: &Path| {
                    let expected =
                        further.iter().find(|(own, _)| own == file).map(|(_, expected)| *expected);
                    // A tileset or a template that was added since is known only as the world has it.
                    let is_added = expected.is_none()
                        && tiled::linked_files(&self.world, path).iter().any(|own| own == file);
                    let is_changed = Fingerprint::of(file)
                        .is_some_and(|found| Some(found) != expected && !is_added);
                    if is_changed && *overwrite != Overwrite::Everything {
                        Err(Cause::LinkedFileChanged(file.into()))
                    } else {
                        Ok(())
                    }
                };
                tiled_save::save(before, &self.world, path, *surplus, guard)?
            } else {
                // The name decides between our two formats.
                export
                    .clone()
                    .unwrap_or(Export::File { file_type: FileType::Binary, map: 0 })
                    .write(&self.world, origin, path, *missing_art)?
            };
        let files = std::iter::once(path.clone()).chain(written.companions);
        let files = files.filter_map(|file| Fingerprint::of(&file).map(|found| (file, found)));
        Ok(Receipt { remarks: written.remarks, files: files.collect() })
    }
}
