//! The files that an exported map refers to, which are put beside it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::element::Element;
use super::from_json::unknown_keys_to_xml;
use super::in_place::{is_in_its_file, project_bytes, template_is_in_its_file};
use super::project::{PROJECT_EXTENSION, project_of, read_types};
use super::tilesets::of_tileset;
use super::{Dialect, Notes, objects, parse, xml};
use crate::format::atomic::write_companion;
use crate::format::replacing::UsedFiles;
use crate::format::{Cause, art_paths, has_extension, is_same_file};
use crate::world::{ArtSource, CustomTypes, Gid, ImageSource, LooseObject, Tileset, Tiling, World};

/// The files that have one name and a number, as far as they have been looked at.
#[derive(Default)]
struct Copies {
    looked_at: u32,
    by_checksum: FxHashMap<u32, Vec<PathBuf>>,
}

/// Nothing is written until [`Self::write`], so that an export that fails early leaves nothing.
pub struct Companions<'a> {
    /// The map that is being written, and all those of the export.
    target: &'a Path,
    targets: Vec<&'a Path>,
    /// Those that are there, each with whether the export replaces it. They are read only if a sheet has changed.
    maps_there: OnceCell<Vec<(bool, Vec<String>)>>,
    /// By the name that they were wanted under.
    copies: FxHashMap<PathBuf, Copies>,
    folder: PathBuf,
    used: UsedFiles<'a>,
    /// The pictures that the export has drawn.
    pub sheets: Vec<PathBuf>,
    /// What each file is to hold.
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// Each picture that the map uses, and where the export finds it.
    pictures: BTreeMap<PathBuf, PathBuf>,
    /// The same for each template.
    pub templates: BTreeMap<ArtSource, ArtSource>,
}

impl<'a> Companions<'a> {
    /// `targets` are in one folder.
    pub fn new(world: &'a World, targets: Vec<&'a Path>) -> Self {
        let target = targets[0];
        Self {
            target,
            targets,
            maps_there: OnceCell::new(),
            copies: FxHashMap::default(),
            folder: art_paths::real_folder_for_tiled(target),
            used: UsedFiles::of(world),
            sheets: Vec::new(),
            files: BTreeMap::new(),
            pictures: BTreeMap::new(),
            templates: BTreeMap::new(),
        }
    }

    pub fn first_file_name(&self) -> String {
        self.targets[0].file_name().unwrap_or_default().display().to_string()
    }

    pub fn turn_to(&mut self, target: &'a Path) {
        self.target = target;
        self.templates.clear();
    }

    /// The map's own tilesets as it lists them. Embedding one would cut a map that is being replaced off from
    /// its file, or have Tiled load it twice if a template uses it.
    pub fn tilesets(&mut self, tiling: &Tiling, notes: &mut Notes) -> Result<Vec<Element>, Cause> {
        let shared = self.tilesets_of_the_replaced(tiling);
        // A map that shares its tilesets shares its templates too.
        let mut own_files = tiling.tilesets.iter().filter_map(|set| set.tileset.file.as_ref());
        let shares = own_files.any(|file| shared.contains(file));
        let is_shared =
            |(file, _): &(&ArtSource, _)| shares && template_is_in_its_file(tiling, file);
        let (with_tiles, plain): (Vec<_>, Vec<_>) = tiling
            .templates
            .iter()
            .filter(|template| !is_shared(template))
            .partition(|(_, object)| object.data.tile().is_some());
        let mut files = BTreeMap::new();
        // These first, as the shapes of a tileset's tiles may use them.
        for template in plain {
            self.bring_template(tiling, template, &files, notes)?;
        }
        for (index, set) in tiling.tilesets.iter().enumerate() {
            // Tiled takes the tile of a template only from a tileset that has a file.
            let file = &set.tileset.file.clone().unwrap_or_else(|| {
                ArtSource::File(
                    set.tileset
                        .title()
                        .replace(|letter: char| !letter.is_alphanumeric(), "_")
                        .into(),
                )
            });
            let mut of_templates = tiling.templates.values().filter_map(|own| tile_of(tiling, own));
            if set.tileset.is_missing || shared.contains(file) && is_in_its_file(&set.tileset) {
                files.insert(index, file.clone());
            } else if of_templates.any(|(own, _)| own == index) {
                let brought = self.bring(
                    (file, is_in_its_file(&set.tileset)),
                    "tsx",
                    of_tileset(&set.tileset, None),
                    notes,
                )?;
                files.insert(index, brought);
            }
        }
        for template in with_tiles {
            self.bring_template(tiling, template, &files, notes)?;
        }
        let own = tiling.tilesets.iter().enumerate().filter(|(_, set)| !set.is_borrowed);
        let listed = own.map(|(index, set)| match files.get(&index) {
            Some(file) => Element::new("tileset").with("firstgid", set.first).with("source", file),
            None => of_tileset(&self.with_whole_tiles(&set.tileset), Some(set.first)),
        });
        Ok(listed.collect())
    }

    /// Other programs cannot read an A2 sheet, so they get the tiles that are put together from it.
    fn with_whole_tiles<'t>(&mut self, tileset: &'t Tileset) -> Cow<'t, Tileset> {
        let (mut tileset, mut png) = (Cow::Borrowed(tileset), std::io::Cursor::new(Vec::new()));
        if let Some(source @ ImageSource::A2(file, _)) =
            tileset.sheet.as_ref().map(|sheet| &sheet.source)
            && crate::art::tile_picture(source)
                .is_ok_and(|picture| picture.write_to(&mut png, image::ImageFormat::Png).is_ok())
        {
            let stem =
                Path::new(&file.file_name()).file_stem().unwrap_or_default().display().to_string();
            let copy = self.plan(Path::new(&format!("{stem}-blob.png")), png.into_inner());
            self.pictures.insert(copy.clone(), copy.clone());
            if let Some(sheet) = &mut tileset.to_mut().sheet {
                sheet.source = ImageSource::File(ArtSource::File(copy));
            }
        }
        tileset
    }

    /// `files` has where the export finds each tileset, by its index.
    fn bring_template(
        &mut self,
        tiling: &Tiling,
        (file, object): (&ArtSource, &LooseObject),
        files: &BTreeMap<usize, ArtSource>,
        notes: &mut Notes,
    ) -> Result<(), Cause> {
        let (mut template, mut element) = (Element::new("template"), objects::of_loose(object));
        if let Some((set, gid)) = tile_of(tiling, object)
            && let Some(tileset) = files.get(&set)
        {
            let reference = Element::new("tileset").with("firstgid", 1).with("source", tileset);
            template.children.push(reference);
            element.set("gid", gid.0);
        }
        let brought = self.bring(
            (file, template_is_in_its_file(tiling, file)),
            "tx",
            template.holding([element]),
            notes,
        )?;
        self.templates.insert(file.clone(), brought);
        Ok(())
    }

    fn tilesets_of_the_replaced(&self, tiling: &Tiling) -> BTreeSet<ArtSource> {
        let may_share =
            tiling.own_tilesets().any(|set| set.tileset.file.is_some()) && self.target.is_file();
        let replaced =
            may_share.then(|| parse(&std::fs::read(self.target).ok()?, &mut Notes::new()).ok());
        let Some(mut replaced) = replaced.flatten() else { return BTreeSet::new() };
        replaced.relocate(&mut art_paths::as_read_by_tiled(self.target));
        let sources = replaced.all("tileset").filter_map(|set| set.get("source"));
        sources.map(ArtSource::from_path).collect()
    }

    /// Where the export finds a tileset or a template: where it is if that `is_current`, or else in a copy with
    /// these contents.
    fn bring(
        &mut self,
        (file, is_current): (&ArtSource, bool),
        extension: &str,
        mut contents: Element,
        notes: &mut Notes,
    ) -> Result<ArtSource, Cause> {
        let path = PathBuf::from(file.to_string());
        if is_current && self.has_in_reach(&path) {
            return Ok(file.clone());
        }
        self.gather(&mut contents, notes);
        contents.relocate(&mut art_paths::as_written_for_tiled(self.target));
        unknown_keys_to_xml(&mut contents, notes);
        let mut bytes = Vec::new();
        xml::write(&contents, &Default::default(), &mut bytes, notes)?;
        Ok(ArtSource::File(self.plan(&path.with_extension(extension), bytes)))
    }

    fn has_in_reach(&self, file: &Path) -> bool {
        file.starts_with(&self.folder) && file.is_file()
    }

    /// Has each picture in `element` that lies outside the map's folder copied into it.
    pub fn gather(&mut self, element: &mut Element, notes: &mut Notes) {
        // The art of a sample is in the program.
        if element.tag == "image"
            && let Some(name) = element.get("source").and_then(|own| own.strip_prefix("builtin:"))
            && let Some(bytes) = crate::art::sample_picture(name)
        {
            let copy = self.plan(&PathBuf::from(name), bytes.into());
            return element.set("source", ArtSource::File(copy));
        }
        if element.tag == "image"
            && let Some(ArtSource::File(path)) =
                element.get("source").filter(|path| !path.is_empty()).map(ArtSource::from_path)
        {
            let found =
                self.pictures.get(&path).cloned().unwrap_or_else(|| self.copy(&path, notes));
            element.set("source", ArtSource::File(found.clone()));
            self.pictures.insert(path, found);
        }
        let template = element.get("template").map(ArtSource::from_path);
        if let Some(brought) = template.and_then(|file| self.templates.get(&file)) {
            element.set("template", brought);
        }
        element.children.iter_mut().for_each(|child| self.gather(child, notes));
    }

    fn copy(&mut self, picture: &Path, notes: &mut Notes) -> PathBuf {
        // Few engines read these, and Tiled needs a plug-in.
        let is_rare = crate::art::aseprite::is_aseprite(picture)
            || ["tga", "qoi"].iter().any(|own| has_extension(picture, own));
        let mut png = std::io::Cursor::new(Vec::new());
        if is_rare
            && crate::art::decode(picture)
                .and_then(|own| own.write_to(&mut png, image::ImageFormat::Png))
                .is_ok()
        {
            return self.plan(&picture.with_extension("png"), png.into_inner());
        }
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

    /// What a file holds, or is going to.
    fn contents(&self, path: &Path) -> Option<Vec<u8>> {
        self.files
            .get(path)
            .cloned()
            .or_else(|| path.is_file().then(|| std::fs::read(path).ok())?)
    }

    /// Under the name of `original`, with a number if another file has that. Each name is looked at once.
    fn plan(&mut self, original: &Path, bytes: Vec<u8>) -> PathBuf {
        let (name, wanted) =
            (PathBuf::from(original.file_name().unwrap_or_default()), crc32fast::hash(&bytes));
        let mut copies = self.copies.remove(&name).unwrap_or_default();
        let path = loop {
            let mut alike = copies.by_checksum.get(&wanted).into_iter().flatten();
            if let Some(same) = alike.find(|path| self.contents(path).as_ref() == Some(&bytes)) {
                break same.clone();
            }
            copies.looked_at += 1;
            let path = self.folder.join(numbered(&name, copies.looked_at));
            if !path.exists() && !self.files.contains_key(&path) {
                self.files.insert(path.clone(), bytes.clone());
            }
            if let Some(there) = self.contents(&path) {
                copies.by_checksum.entry(crc32fast::hash(&there)).or_default().push(path);
            }
        };
        self.copies.insert(name, copies);
        path
    }

    /// Whether a picture is one that only the maps which this export replaces draw with.
    fn may_replace(&self, picture: &Path) -> bool {
        let maps = self.maps_there.get_or_init(|| {
            let files = std::fs::read_dir(&self.folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path());
            let maps = files.filter(|path| {
                Dialect::of(path).is_some()
                    || ["json", "tsx", "tsj"].iter().any(|own| has_extension(path, own))
            });
            let is_replaced =
                |path: &Path| self.targets.iter().any(|target| is_same_file(target, path));
            maps.filter(|path| path.is_file())
                .map(|path| (is_replaced(&path), pictures_named_in(&path)))
                .collect()
        });
        let name = picture.file_name().unwrap_or_default().to_string_lossy();
        let users = Vec::from_iter(
            maps.iter().filter(|(_, pictures)| pictures.iter().any(|own| *own == name)),
        );
        !users.is_empty()
            && users.iter().all(|(is_replaced, _)| *is_replaced)
            && !self.used.contains(picture)
    }

    /// A picture that the export has drawn. One that is the same is left as it is.
    pub fn add_sheet(&mut self, label: &str, png: Vec<u8>) -> ArtSource {
        let name = PathBuf::from(format!(
            "{}-{label}.png",
            self.targets[0].file_stem().unwrap_or_default().display()
        ));
        for path in (1..).map(|number| self.folder.join(numbered(&name, number))) {
            if self.sheets.contains(&path) || self.files.contains_key(&path) {
                continue;
            }
            let is_as_long = path.metadata().is_ok_and(|there| there.len() == png.len() as u64);
            let is_the_same = is_as_long && self.contents(&path).as_ref() == Some(&png);
            if is_the_same || !path.exists() || path.is_file() && self.may_replace(&path) {
                self.files.extend((!is_the_same).then(|| (path.clone(), png)));
                self.sheets.push(path.clone());
                return ArtSource::File(path);
            }
        }
        unreachable!("a folder cannot hold a file of every number")
    }

    /// Puts classes and enums in a project of the map's name, unless the project that it is in has them.
    pub fn offer_types(&mut self, types: &CustomTypes) -> Result<(), Cause> {
        let known =
            project_of(self.target).and_then(|path| read_types(&path).ok()).unwrap_or_default();
        let has_them = types.classes.iter().all(|own| known.classes.contains(own))
            && types.enums.iter().all(|own| known.enums.contains(own));
        if !has_them {
            let path = self.target.with_extension(PROJECT_EXTENSION);
            self.files.insert(path.clone(), project_bytes(&path, types, &[])?);
        }
        Ok(())
    }

    pub fn write(&mut self) -> Result<(), Cause> {
        std::mem::take(&mut self.files)
            .iter()
            .try_for_each(|(path, bytes)| write_companion(path, bytes))
    }
}

/// The index of its tileset, and its tile as it would be numbered were that the only one.
fn tile_of(tiling: &Tiling, object: &LooseObject) -> Option<(usize, Gid)> {
    let gid = object.data.tile()?;
    tiling.find_tile(gid).map(|(set, number)| (set, gid.renumbered(number + 1)))
}

/// The first has no number.
fn numbered(name: &Path, number: u32) -> PathBuf {
    let (stem, extension) = (
        name.file_stem().unwrap_or_default().display(),
        name.extension().unwrap_or_default().display(),
    );
    if number == 1 { name.into() } else { format!("{stem}-{number}.{extension}").into() }
}

/// The names of the PNG files that a map or a tileset has in quotes. A map can be far too large to parse for that.
fn pictures_named_in(path: &Path) -> Vec<String> {
    let Ok(file) = std::fs::File::open(path) else { return Vec::new() };
    let quoted = std::io::BufRead::split(std::io::BufReader::new(file), b'"')
        .map_while(Result::ok)
        .filter(|text| text.ends_with(b".png"));
    let names = quoted.map(|text| {
        let text = String::from_utf8_lossy(&text);
        let name = text.rsplit('/').next().unwrap_or_default();
        quick_xml::escape::unescape(name).map_or(name.into(), Into::into)
    });
    names.collect()
}
