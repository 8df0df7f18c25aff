//! Tiled's maps, both ways. Its XML and its JSON are each turned into a tree of [`Element`]s, and all
//! else works on that. See `docs/tiled.md`.

mod baked;
mod beside;
mod cells;
mod export;
mod flattened;
mod from_json;
mod import;
mod linked;
mod restore;
mod to_json;
mod xml;

use std::collections::BTreeSet;
use std::path::Path;

pub use export::{export, tiles_as_exported};

use super::{Cause, FileError, has_extension, is_same_file, json};
use crate::world::{Element, MAX_DEPTH, Map, World};

/// What the designer must be told, each thing once.
type Notes = BTreeSet<String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Xml,
    Json,
}

impl Dialect {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Xml => "tmx",
            Self::Json => "tmj",
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        [Self::Xml, Self::Json].into_iter().find(|dialect| has_extension(path, dialect.extension()))
    }
}

/// A map, a tileset or a template, in either dialect.
fn parse(bytes: &[u8], notes: &mut Notes) -> Result<Element, Cause> {
    let text = json::decode_starting_with(bytes, &['<', '{'])?;
    let mut root = if text.trim_start().starts_with('<') {
        xml::parse(&text)?
    } else {
        from_json::parse(&text, notes)?
    };
    call_classes_types(&mut root);
    Ok(root)
}

/// Only Tiled 1.9 says `class` of an object or a tile.
fn call_classes_types(element: &mut Element) {
    if matches!(element.tag.as_str(), "object" | "tile")
        && element.get("type").is_none_or(str::is_empty)
        && let Some(class) = element.take("class")
    {
        element.set("type", class);
    }
    element.children.iter_mut().for_each(call_classes_types);
}

/// The paths in the result are from the folder of `path`, as those of any file are.
pub(super) fn read(bytes: Vec<u8>, path: &Path) -> Result<World, Cause> {
    restore::world_of(read_plainly(bytes, path)?)
}

/// As Tiled shows it, even if it is an export of ours.
fn read_plainly(bytes: Vec<u8>, path: &Path) -> Result<Map, Cause> {
    let mut notes = Notes::new();
    let root = parse(&bytes, &mut notes)?;
    drop(bytes);
    match root.tag.as_str() {
        "map" => import::map(root, path, notes),
        "tileset" | "template" => Err(Cause::NotAMap(root.tag.into())),
        _ => Err(Cause::Foreign),
    }
}

/// Tiled's maps and tilesets may end in `.json` too, and a world must not take the place of one.
pub(super) fn refuse_to_replace_its_file(path: &Path) -> Result<(), FileError> {
    let is_tileds =
        path.is_file() && std::fs::read(path).is_ok_and(|bytes| json::names_a_tiled_file(&bytes));
    if is_tileds { Err(Cause::HoldsATiledFile.saving(path)) } else { Ok(()) }
}

/// Fails if `target` is the file that `map` was imported from, and the import could not take all of it.
pub fn refuse_to_impoverish(map: &Map, imported: &Path, target: &Path) -> Result<(), FileError> {
    let is_partial = map.tiling.as_ref().is_some_and(|tiling| !tiling.notes.is_empty());
    if is_partial && is_same_file(imported, target) {
        Err(Cause::HoldsMore.saving(target))
    } else {
        Ok(())
    }
}
