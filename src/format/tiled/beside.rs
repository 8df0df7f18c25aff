//! The files that an exported map refers to, which are put beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Notes, parse};
use crate::format::{Cause, Existing, art_paths, write_atomically};
use crate::world::{ArtSource, Element, Gid, Tileset, Tiling, file_source};

/// Nothing is written until [`Self::write`], so that an export that fails early leaves nothing.
pub struct Beside<'a> {
    target: &'a Path,
    folder: PathBuf,
    /// What each file is to hold.
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// Each picture that the map uses, and where the export finds it.
    pictures: BTreeMap<PathBuf, PathBuf>,
}

impl<'a> Beside<'a> {
    pub fn new(target: &'a Path) -> Self {
        Self {
            target,
            folder: art_paths::folder_of(target),
            files: BTreeMap::new(),
            pictures: BTreeMap::new(),
        }
    }

    /// The files of the tilesets that are not embedded: embedding would cut a map that is being replaced
    /// off from them, or have Tiled load one that a template uses twice.
    pub fn shared_tilesets(&self, tiling: &Tiling) -> BTreeSet<String> {
        let source = |set: &Tileset| set.element.get("source").map(String::from);
        let of_templates = tiling.templates.values().filter_map(|object| {
            Some(&tiling.tilesets[tiling.find_tile(Gid(object.number("gid")?))?.0])
        });
        let mut shared = BTreeSet::from_iter(
            of_templates
                .chain(tiling.tilesets.iter().filter(|set| set.is_missing()))
                .filter_map(source),
        );
        if tiling.own_tilesets().any(|set| source(set).is_some())
            && self.target.is_file()
            && let Ok(Ok(mut replaced)) =
                std::fs::read(self.target).map(|bytes| parse(&bytes, &mut Notes::new()))
        {
            replaced.relocate(&art_paths::as_read_from(self.target));
            shared.extend(
                replaced.all("tileset").filter_map(|set| set.get("source").map(String::from)),
            );
        }
        shared
    }

    /// Has each picture in `element` that lies outside the map's folder copied into it.
    pub fn gather(&mut self, element: &mut Element, notes: &mut Notes) {
        if element.tag == "image"
            && let Some(ArtSource::File(path)) =
                element.get("source").filter(|path| !path.is_empty()).map(file_source)
        {
            let found =
                self.pictures.get(&path).cloned().unwrap_or_else(|| self.copy(&path, notes));
            element.set("source", ArtSource::File(found.clone()));
            self.pictures.insert(path, found);
        }
        element.children.iter_mut().for_each(|child| self.gather(child, notes));
    }

    fn copy(&mut self, picture: &Path, notes: &mut Notes) -> PathBuf {
        if picture.starts_with(&self.folder) && picture.is_file() {
            return picture.into();
        }
        // A map from elsewhere must not be able to have any file at all copied.
        let bytes = picture.is_file().then(|| std::fs::read(picture).ok()).flatten();
        let Some(bytes) = bytes.filter(|bytes| image::guess_format(bytes).is_ok()) else {
            notes.insert(format!(
                "The picture {} could not be copied beside the map",
                picture.display()
            ));
            return picture.into();
        };
        let (stem, extension) = (
            picture.file_stem().unwrap_or_default().display(),
            picture.extension().unwrap_or_default().display(),
        );
        let names = std::iter::once(format!("{stem}.{extension}"))
            .chain((2..).map(|number| format!("{stem}-{number}.{extension}")));
        let is_free = |path: &PathBuf| match self.files.get(path) {
            Some(planned) => *planned == bytes,
            None => {
                !path.exists()
                    || path.is_file() && std::fs::read(path).is_ok_and(|there| there == bytes)
            }
        };
        let path = names.map(|name| self.folder.join(name)).find(is_free).unwrap_or_default();
        if !path.exists() {
            self.files.insert(path.clone(), bytes);
        }
        path
    }

    /// A picture that the export has drawn. The next export of this name replaces it.
    pub fn add_sheet(&mut self, png: Vec<u8>) -> ArtSource {
        let name = self.target.file_name().unwrap_or_default().display();
        let mut paths = (1..).map(|number| self.folder.join(format!("{name}.tiles-{number}.png")));
        let path = paths
            .find(|path| {
                !self.files.contains_key(path) && self.pictures.values().all(|used| used != path)
            })
            .unwrap_or_default();
        self.files.insert(path.clone(), png);
        ArtSource::File(path)
    }

    pub fn write(self) -> Result<(), Cause> {
        self.files.into_iter().try_for_each(|(path, bytes)| {
            write_atomically(&path, Existing::Replace, |out| Ok(out.write_all(&bytes)?))
                .map_err(|error| Cause::invalid(path.display(), error.cause))
        })
    }
}
