//! Tiled's maps, both ways. Its XML and its JSON are each turned into a tree of elements, and that into
//! the model. No other module sees an element. See `docs/tiled.md`.

#[cfg(feature = "editing")]
mod baked;
#[cfg(feature = "editing")]
mod baked_layers;
#[cfg(feature = "editing")]
mod baked_objects;
#[cfg(feature = "editing")]
mod baked_sheets;
#[cfg(feature = "editing")]
mod cell_values;
mod cells;
#[cfg(feature = "editing")]
mod companions;
mod element;
#[cfg(feature = "editing")]
mod export;
mod extras;
mod flattened;
mod from_json;
mod head;
mod images;
mod import;
#[cfg(feature = "editing")]
mod in_place;
mod layers;
mod lifted;
mod linked;
mod marks;
mod object_runs;
mod objects;
#[cfg(feature = "editing")]
mod outline;
mod project;
mod properties;
mod restore;
mod stored;
#[cfg(feature = "editing")]
mod streamed;
mod tilesets;
#[cfg(feature = "editing")]
mod to_json;
mod wang_sets;
#[cfg(feature = "editing")]
mod world_file;
mod xml;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
#[cfg(feature = "editing")]
pub use export::{export, export_all, files_of_all, tiles_as_exported};
pub(super) use extras::check_extra;
#[cfg(feature = "editing")]
pub use in_place::{
    PlannedFile, Surplus, beyond_tiled, edited_linked_files, linked_files, portable_template, save,
};
#[cfg(feature = "editing")]
pub use linked::read_template;
pub(super) use linked::read_tileset;
pub use project::{PROJECT_EXTENSION, read_types};
pub(super) use stored::StoredElement;
#[cfg(feature = "editing")]
pub(super) use world_file::read_world_file;
#[cfg(feature = "editing")]
pub use world_file::{WORLD_EXTENSION, edited_world_file, file_in_world};

use super::{Cause, FileError, has_extension, json};
use crate::world::{MAX_DEPTH, Map, World};
use element::Element;
use object_runs::ObjectRuns;

/// What the designer must be told, each thing once.
type Notes = BTreeSet<String>;

/// Tiled's two spellings of one format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `.tmx`
    Xml,
    /// `.tmj`
    Json,
}

impl Dialect {
    /// Without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Xml => "tmx",
            Self::Json => "tmj",
        }
    }

    /// The one that a file of this name is written in.
    pub fn of(path: &Path) -> Option<Self> {
        [Self::Xml, Self::Json].into_iter().find(|dialect| has_extension(path, dialect.extension()))
    }

    fn of_text(text: &str) -> Self {
        if text.trim_start().starts_with('<') { Self::Xml } else { Self::Json }
    }
}

/// That of its byte-order mark, or else the one that its XML declares.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let declared = || {
        let mut reader = quick_xml::Reader::from_reader(bytes.trim_ascii_start());
        let quick_xml::events::Event::Decl(declaration) = reader.read_event().ok()? else {
            return None;
        };
        Some(Encoding::for_label(&declaration.encoding()?.ok()?)?.output_encoding())
    };
    Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(declared).unwrap_or(UTF_8)
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    json::decode_as(encoding_of(bytes), bytes, &['<', '{'])
}

/// A map, a tileset or a template, in either dialect.
fn parse(bytes: &[u8], notes: &mut Notes) -> Result<Element, Cause> {
    parse_text(&decode(bytes)?, notes)
}

fn parse_text(text: &str, notes: &mut Notes) -> Result<Element, Cause> {
    parse_with(text, notes, &mut |_| None)
}

fn parse_with(text: &str, notes: &mut Notes, shortcut: xml::Shortcut) -> Result<Element, Cause> {
    let mut root = match Dialect::of_text(text) {
        Dialect::Xml => xml::parse_with(text, shortcut)?,
        Dialect::Json => from_json::parse(text, notes)?,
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
    let map = read_plainly(bytes, path)?;
    // An export has its classes in it.
    let is_an_export = restore::is_an_export(&map);
    let mut world = restore::world_of(map)?;
    if !is_an_export {
        project::add_types(&mut world, path);
    }
    Ok(world)
}

/// As Tiled shows it, even if it is an export of ours.
fn read_plainly(bytes: Vec<u8>, path: &Path) -> Result<Map, Cause> {
    let (mut notes, mut runs) = (Notes::new(), ObjectRuns::default());
    let root = parse_with(&decode(&bytes)?, &mut notes, &mut |text| runs.read(text))?;
    drop(bytes);
    map_of(root, runs, path, notes)
}

fn map_of(root: Element, runs: ObjectRuns, path: &Path, notes: Notes) -> Result<Map, Cause> {
    match root.tag.as_str() {
        "map" => import::map(root, runs, path, notes),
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
