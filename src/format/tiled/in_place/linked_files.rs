//! Changing the tilesets, templates and project that a Tiled map keeps in files of their own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use serde_json::{Value, json};

use super::numbering::with_sizes_of;
use super::{SavedText, encoded, is_unicode, json as json_text, xml as xml_text};
use crate::format::tiled::element::Element;
use crate::format::tiled::linked::{read_template, read_tileset};
use crate::format::tiled::project::{PROJECT_EXTENSION, project_of, with_types};
use crate::format::tiled::tilesets::{self, of_tileset};
use crate::format::tiled::xml::{self, Style};
use crate::format::tiled::{Dialect, Notes, decode, encoding_of, objects, parse_text, to_json};
use crate::format::{Cause, art_paths};
use crate::world::{ArtSource, CustomTypes, LooseObject, Shape, Tileset, Tiling, World};

/// A file, and what it is to hold.
pub type PlannedFile = (PathBuf, Vec<u8>);

/// The bytes of a file whose text `patch` has changed, in the file's own encoding.
fn patched(
    path: &Path,
    patch: impl FnOnce(SavedText) -> Result<String, Cause>,
) -> Result<Vec<u8>, Cause> {
    let bytes = std::fs::read(path)?;
    let (text, encoding) = (decode(&bytes)?, encoding_of(&bytes));
    let new = patch(SavedText {
        text: &text,
        dialect: Dialect::of_text(&text),
        path,
        is_ascii: !is_unicode(encoding),
    })?;
    let mark = Encoding::for_bom(&bytes).map_or(&[][..], |(_, length)| &bytes[..length]);
    Ok([mark, &encoded(&new, encoding)].concat())
}

/// A JSON file with what `change` makes of it. The rest of its text stays as it is.
pub(in crate::format::tiled) fn patched_json(
    path: &Path,
    change: impl FnOnce(&Value) -> Value,
) -> Result<Vec<u8>, Cause> {
    patched(path, |source| {
        let old: Value = crate::format::json::parse(source.text)?;
        let new = change(&old);
        let text = json_text::restructured(source, [old, new.clone()], false)?;
        if serde_json::from_str::<Value>(&text).is_ok_and(|read| read == new) {
            Ok(text)
        } else {
            Err(Cause::CannotPatch)
        }
    })
}

/// `as_ours` gives what a file's root would be had we written it. The paths of `new` are absolute.
fn patched_elements(
    path: &Path,
    mut new: Element,
    as_ours: impl Fn(Element) -> Element,
) -> Result<Vec<u8>, Cause> {
    new.relocate(&mut art_paths::as_written_for_tiled(path));
    if !path.exists() {
        let mut bytes = Vec::new();
        xml::write(&new, &Default::default(), &mut bytes, &mut Notes::new())?;
        return Ok(bytes);
    }
    let read = |text: &str| {
        let mut root = as_ours(parse_text(text, &mut Notes::new())?);
        root.relocate(&mut art_paths::as_read_by_tiled(path));
        root.relocate(&mut art_paths::as_written_for_tiled(path));
        Ok::<_, Cause>(root)
    };
    let as_json = |root: &Element| to_json::value_of(root, &mut Notes::new());
    patched(path, |source| {
        let old = read(source.text)?;
        let (text, is_true) = match source.dialect {
            Dialect::Xml => {
                let text = xml_text::restructured(source, [&old, &new], false)?;
                let is_true = Style::COMPACT.text_of(&read(&text)?) == Style::COMPACT.text_of(&new);
                (text, is_true)
            }
            Dialect::Json => {
                let text = json_text::restructured(source, [&old, &new].map(as_json), false)?;
                let is_true = as_json(&read(&text)?) == as_json(&new);
                (text, is_true)
            }
        };
        if is_true { Ok(text) } else { Err(Cause::CannotPatch) }
    })
}

/// A picture's size is noticed, and not edited.
fn is_edited(tileset: &Tileset, before: &Tileset) -> bool {
    let plain = Tileset {
        id: before.id,
        file: before.file.clone(),
        former_columns: before.former_columns,
        ..with_sizes_of(tileset, before)
    };
    plain != *before
}

/// Whether the file of a tileset says all that it does.
pub(in crate::format::tiled) fn is_in_its_file(tileset: &Tileset) -> bool {
    let read =
        tileset.file.as_ref().and_then(ArtSource::path).and_then(|path| read_tileset(path).ok());
    read.is_some_and(|(there, _)| !is_edited(tileset, &there))
}

/// A template with its tile numbered as if its tileset were the only one, and that tileset.
pub fn portable_template<'a>(
    tiling: &'a Tiling,
    template: &LooseObject,
) -> (LooseObject, Option<&'a Arc<Tileset>>) {
    let mut template = template.clone();
    let found = template.data.tile().and_then(|gid| Some((gid, tiling.find_tile(gid)?)));
    let Some((gid, (set, number))) = found else { return (template, None) };
    template.data.shape = Some(Shape::Tile(gid.renumbered(number + 1)));
    (template, Some(&tiling.tilesets[set].tileset))
}

/// Whether the file of a template says all that it does.
pub(in crate::format::tiled) fn template_is_in_its_file(tiling: &Tiling, file: &ArtSource) -> bool {
    let Some((path, template)) = file.path().zip(tiling.templates.get(file)) else { return false };
    read_template(path).is_ok_and(|(there, _)| there == portable_template(tiling, template).0)
}

fn template_bytes(
    path: &Path,
    template: &LooseObject,
    tileset: Option<&Arc<Tileset>>,
) -> Result<Vec<u8>, Cause> {
    let reference = match tileset.map(|own| (own, &own.file)) {
        Some((_, Some(file))) => {
            Some(Element::new("tileset").with("firstgid", 1).with("source", file))
        }
        Some((own, None)) => {
            let reason = format!(
                "Tiled needs its tileset, {}, in a .tsx. Save the map as a world, or detach the template's objects",
                own.title()
            );
            return Err(Cause::invalid(format!("the template {}", path.display()), reason));
        }
        None => None,
    };
    patched_elements(
        path,
        Element::new("template").holding(reference).holding([objects::of_loose(template)]),
        |mut root| {
            let reference = root.take_child("tileset");
            let object =
                root.take_child("object").map(|own| objects::of_loose(&objects::loose(own)));
            Element::new("template").holding(reference).holding(object)
        },
    )
}

/// The project at `path` with these types. It is made if there is none.
pub(in crate::format::tiled) fn project_bytes(
    path: &Path,
    types: &CustomTypes,
    removed: &[&str],
) -> Result<Vec<u8>, Cause> {
    if path.exists() {
        return patched_json(path, |old| with_types(old, path, types, removed));
    }
    let blank = json!({ "automappingRulesFile": "", "commands": [], "extensionsPath": "extensions", "folders": ["."] });
    Ok(format!("{:#}\n", with_types(&blank, path, types, removed)).into())
}

fn tilings(world: &World) -> impl Iterator<Item = &Tiling> {
    world.levels().filter_map(|(_, map)| map.tiling.as_deref())
}

/// The tilesets, templates and project that a save into the Tiled file at `path` may change.
pub fn linked_files(world: &World, path: &Path) -> Vec<PathBuf> {
    let tilesets = world.tilesets().iter().filter_map(|own| own.file.as_ref());
    let files = tilesets.chain(tilings(world).flat_map(|tiling| tiling.templates.keys()));
    files.filter_map(ArtSource::path).map(Into::into).chain(project_of(path)).collect()
}

/// Each of the [`linked_files`] that the designer has edited since the world was `before`.
pub fn edited_linked_files(
    before: &World,
    world: &World,
    path: &Path,
) -> Result<Vec<PlannedFile>, Cause> {
    let mut planned = Vec::new();
    let inside = |file: &Path, cause: Cause| Cause::invalid(file.display().to_string(), cause);
    for tileset in world.tilesets().iter().filter(|own| !own.is_missing) {
        let Some(file) = tileset.file.as_ref().and_then(ArtSource::path) else { continue };
        if before
            .tileset(tileset.id)
            .map_or_else(|| !is_in_its_file(tileset), |old| is_edited(tileset, old))
        {
            let as_ours =
                |root: Element| of_tileset(&tilesets::tileset(root.with("source", "itself")), None);
            planned.push((
                file.into(),
                patched_elements(file, of_tileset(tileset, None), as_ours)
                    .map_err(|cause| inside(file, cause))?,
            ));
        }
    }
    for tiling in tilings(world) {
        for (source, template) in &tiling.templates {
            let Some(file) = source
                .path()
                .filter(|file| planned.iter().all(|(own, _): &PlannedFile| own != file))
            else {
                continue;
            };
            let (template, tileset) = portable_template(tiling, template);
            let old = tilings(before)
                .find_map(|own| Some(portable_template(own, own.templates.get(source)?).0));
            if old.map_or_else(|| !template_is_in_its_file(tiling, source), |old| old != template) {
                planned.push((file.into(), template_bytes(file, &template, tileset)?));
            }
        }
    }
    let [old, new] = [before, world].map(|own| &own.catalog.types);
    if old != new {
        let file = project_of(path).unwrap_or(path.with_extension(PROJECT_EXTENSION));
        let removed =
            Vec::from_iter(old.names().filter(|name| new.names().all(|own| own != *name)));
        planned.push((
            file.clone(),
            project_bytes(&file, new, &removed).map_err(|cause| inside(&file, cause))?,
        ));
    }
    Ok(planned)
}
