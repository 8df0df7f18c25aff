//! The files that an exported map refers to, which are put beside it.

use std::collections::{BTreeMap, BTreeSet};

use std::path::{Path, PathBuf};

use super::{Notes, parse, xml};
use crate::format::atomic::write_companion;
use crate::format::replacing::UsedFiles;
use crate::format::{Cause, art_paths};
use crate::world::{ArtSource, Element, Gid, Tileset, Tiling, World, file_source};

/// Nothing is written until [`Self::write`], so that an export that fails early leaves nothing.
pub struct Beside<'a> {
    target: &'a Path,
    folder: PathBuf,
    used: UsedFiles<'a>,
    /// The pictures that the export has drawn.
    pub sheets: Vec<PathBuf>,
    /// What each file is to hold.
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// Each picture that the map uses, and where the export finds it.
    pictures: BTreeMap<PathBuf, PathBuf>,
    /// The same for each template.
    pub templates: BTreeMap<String, String>,
}

impl<'a> Beside<'a> {
    pub fn new(world: &'a World, target: &'a Path) -> Self {
        Self {
            target,
            folder: art_paths::folder_of(target),
            used: UsedFiles::of(world),
            sheets: Vec::new(),
            files: BTreeMap::new(),
            pictures: BTreeMap::new(),
            templates: BTreeMap::new(),
        }
    }

    /// The map's own tilesets as it lists them. Embedding one would cut a map that is being replaced off from
    /// its file, or have Tiled load it twice if a template uses it.
    pub fn tilesets(&mut self, tiling: &Tiling, notes: &mut Notes) -> Result<Vec<Element>, Cause> {
        let shared = self.tilesets_of_the_replaced(tiling);
        let mut files = BTreeMap::new();
        // A map that shares its tilesets shares its templates too.
        let shares = tiling
            .tilesets
            .iter()
            .any(|set| set.element.get("source").is_some_and(|source| shared.contains(source)));
        let (templates, has_a_tile) =
            (tiling.templates.iter().filter(|_| !shares), |(_, object): &(_, &Element)| {
                object.get("gid").is_some()
            });
        // These first, as the shapes of a tileset's tiles may use them.
        templates
            .clone()
            .filter(|template| !has_a_tile(template))
            .try_for_each(|template| self.bring_template(tiling, template, &files, notes))?;

        for (index, set) in tiling.tilesets.iter().enumerate() {
            let Some(source) = set.element.get("source") else { continue };
            let is_of_a_template = tiling
                .templates
                .values()
                .any(|object| tile_of(tiling, object).is_some_and(|(own, _)| own == index));
            if set.is_missing() || shared.contains(source) {
                files.insert(index, source.to_owned());
            } else if is_of_a_template {
                files.insert(index, self.bring(source, "tsx", embedded(set), notes)?);
            }
        }
        templates
            .filter(has_a_tile)
            .try_for_each(|template| self.bring_template(tiling, template, &files, notes))?;
        let own = tiling.tilesets.iter().enumerate().filter(|(_, set)| !set.is_borrowed);
        Ok(own
            .map(|(index, set)| {
                files
                    .get(&index)
                    .map_or_else(
                        || embedded(set),
                        |file| Element::new("tileset").with("source", file),
                    )
                    .with("firstgid", set.first)
            })
            .collect())
    }

    /// `files` has where the export finds each tileset, by its index.
    fn bring_template(
        &mut self,
        tiling: &Tiling,
        (source, object): (&String, &Element),
        files: &BTreeMap<usize, String>,
        notes: &mut Notes,
    ) -> Result<(), Cause> {
        let (mut template, mut object) = (Element::new("template"), object.clone());
        if let Some((file, gid)) =
            tile_of(tiling, &object).and_then(|(set, gid)| Some((files.get(&set)?, gid)))
        {
            template
                .children
                .push(Element::new("tileset").with("firstgid", 1).with("source", file));
            object.set("gid", gid.0);
        }
        let brought = self.bring(source, "tx", template.holding([object]), notes)?;
        self.templates.insert(source.clone(), brought);
        Ok(())
    }

    fn tilesets_of_the_replaced(&self, tiling: &Tiling) -> BTreeSet<String> {
        let may_share = tiling.own_tilesets().any(|set| set.element.get("source").is_some())
            && self.target.is_file();
        let replaced =
            may_share.then(|| parse(&std::fs::read(self.target).ok()?, &mut Notes::new()).ok());
        let Some(mut replaced) = replaced.flatten() else { return BTreeSet::new() };
        replaced.relocate(&art_paths::as_read_from(self.target));
        replaced.all("tileset").filter_map(|set| set.get("source").map(String::from)).collect()
    }

    /// Where the export finds a tileset or a template: where it is, or else in a copy with these contents.
    fn bring(
        &mut self,
        source: &str,
        extension: &str,
        mut contents: Element,
        notes: &mut Notes,
    ) -> Result<String, Cause> {
        if self.has_in_reach(source.as_ref()) {
            return Ok(source.into());
        }
        self.gather(&mut contents, notes);
        contents.relocate(&art_paths::as_written_to(self.target));
        let mut bytes = Vec::new();
        xml::write(&contents, &mut bytes, notes)?;
        Ok(ArtSource::File(self.plan(&Path::new(source).with_extension(extension), bytes))
            .to_string())
    }

    fn has_in_reach(&self, file: &Path) -> bool {
        file.starts_with(&self.folder) && file.is_file()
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
        if let Some(brought) = element.get("template").and_then(|path| self.templates.get(path)) {
            element.set("template", brought);
        }
        element.children.iter_mut().for_each(|child| self.gather(child, notes));
    }

    fn copy(&mut self, picture: &Path, notes: &mut Notes) -> PathBuf {
        if self.has_in_reach(picture) {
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
        self.plan(picture, bytes)
    }

    /// Under the name of `original`, with a number if another file has that.
    fn plan(&mut self, original: &Path, bytes: Vec<u8>) -> PathBuf {
        let (stem, extension) = (
            original.file_stem().unwrap_or_default().display(),
            original.extension().unwrap_or_default().display(),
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
                !self.files.contains_key(path)
                    && self.pictures.values().all(|copied| copied != path)
                    && !self.used.contains(path)
            })
            .unwrap_or_default();
        self.files.insert(path.clone(), png);
        self.sheets.push(path.clone());
        ArtSource::File(path)
    }

    pub fn write(&self) -> Result<(), Cause> {
        self.files.iter().try_for_each(|(path, bytes)| write_companion(path, bytes))
    }
}

fn embedded(set: &Tileset) -> Element {
    let mut element = (*set.element).clone();
    ["source", "version", "tiledversion"].into_iter().for_each(|name| _ = element.take(name));
    element
}

/// The index of its tileset, and its tile as it would be numbered were that the only one.
fn tile_of(tiling: &Tiling, object: &Element) -> Option<(usize, Gid)> {
    let gid = Gid(object.number("gid")?);
    tiling.find_tile(gid).map(|(set, number)| (set, gid.renumbered(number + 1)))
}
