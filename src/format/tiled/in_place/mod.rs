//! Saving a map into the Tiled file that it came from, changing only what has been edited.
//!
//! The file is read again, and both it and the map are turned into elements in the same way. Whatever
//! is equal in the two keeps its text. The tiles follow in a second pass, one number at a time.

mod cells;
mod json;
mod linked_files;
mod lists;
mod numbering;
mod xml;

use std::io::Write;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::element::Element;
use super::export::{self, Target, numbered_for_tiled};
use super::from_json::unknown_keys_to_xml;
use super::tilesets::of_tileset;
use super::xml::Style;
use super::{Dialect, Notes, head, layers, outline, restore, to_json};
use crate::format::{
    Cause, Existing, Exported, FileError, art_paths, starter_catalog, write_atomically,
};
use crate::grid::Wrap;
use crate::storage::Progress;
use crate::world::{Catalog, ImageSource, LayerId, Map, Stacking, Tiling, World};

pub use linked_files::{PlannedFile, edited_linked_files, linked_files, portable_template};
pub(super) use linked_files::{
    is_in_its_file, patched_json, project_bytes, template_is_in_its_file,
};

/// What a save does with a map that holds more than a plain Tiled map can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surplus {
    #[default]
    Refuse,
    /// Writes the file anew as an export, with pictures beside it.
    Export,
}

/// What a world has that the plain Tiled map at `path` could not hold, each in a few words.
pub fn beyond_tiled(world: &World, map: usize, path: &Path) -> Vec<String> {
    let (catalog, map) = (&world.catalog, world.map(map));
    let held = LayerId::standard(catalog).filter(|&id| map.holds(id));
    let mut found =
        Vec::from_iter(held.map(|id| format!("the layer {}", map.layer_name(id, catalog))));
    let others = [
        (map.wrap != Wrap::None, "a wrap"),
        (
            world
                .tilesets()
                .iter()
                .flat_map(|own| own.images())
                .any(|image| matches!(image.source, ImageSource::A2(..))),
            "a sheet in RPG Maker's layout",
        ),
        (map.stacking != Stacking::default(), "a rule for stacking"),
        // Classes go in a project.
        (
            Catalog { types: Default::default(), ..Catalog::clone(catalog) } != *starter_catalog(),
            "kinds of its own",
        ),
        (*world.game_memory != restore::usual_memory(catalog), "settings in the RAM panel"),
        (
            path.file_stem().is_some_and(|stem| stem.to_string_lossy() != map.name),
            "a name of its own",
        ),
    ];
    found.extend(others.into_iter().filter(|(has, _)| *has).map(|(_, words)| words.into()));
    found
}

/// Saves one map over a Tiled file. A plain one is changed as little as can be, and no other file is
/// written. One that is an export of ours is exported again.
pub fn save(
    world: &World,
    map: usize,
    path: &Path,
    surplus: Surplus,
) -> Result<Exported, FileError> {
    let saving = |cause: Cause| cause.saving(path);
    let bytes = match std::fs::read(path).map_err(Cause::from) {
        Err(Cause::Missing) => Vec::new(),
        read => read.map_err(saving)?,
    };
    let text = super::decode(&bytes).unwrap_or_default();
    // With no map there any more, there is nothing to keep.
    let old = read_without_tiles(&text, path).ok();
    let is_an_export = old.as_ref().is_some_and(|old| restore::is_an_export(old.map(0)));
    let mut more = if is_an_export { Vec::new() } else { beyond_tiled(world, map, path) };
    let is_plain = more.is_empty() && !is_an_export;
    more.extend(world.map(map).has_rules().then(|| "rules".into()));
    more.extend(world.has_several_levels().then(|| "more than one map".into()));
    if !more.is_empty() && surplus == Surplus::Refuse {
        return Err(saving(Cause::MoreThanTiled(more)));
    }
    let dialect = match old {
        Some(_) => Dialect::of_text(&text),
        None => Dialect::of(path).unwrap_or(Dialect::Json),
    };
    let Some(old) = old.filter(|_| is_plain) else {
        if is_an_export && holds_already(world, map, &bytes, path).map_err(saving)? {
            return Ok(Exported::default());
        }
        let notes = world.map(map).tiling.as_ref().map_or(0, |tiling| tiling.notes.len());
        if notes > 0 && !bytes.is_empty() {
            return Err(saving(Cause::HoldsMore));
        }
        return export::write(world, &[Target { map, path, dialect, is_plain }]);
    };

    let encoding = super::encoding_of(&bytes);
    let source = SavedText { text: &text, dialect, path, is_ascii: !is_unicode(encoding) };
    let mut notes = Notes::new();
    let new = numbered_for_tiled(world, map).map_err(saving)?.map(0).clone();
    let patched = source.patched(old.map(0), new, &mut notes).map_err(saving)?;
    if patched != text {
        let mark = Encoding::for_bom(&bytes).map_or(&[][..], |(_, length)| &bytes[..length]);
        write_atomically(path, Existing::Replace, |out| {
            out.write_all(mark)?;
            Ok(out.write_all(&encoded(&patched, encoding))?)
        })?;
    }
    if world.has_several_levels() {
        notes.insert(format!(
            "A Tiled file holds one map, and this one holds {}.",
            world.map(map).name
        ));
    }
    Ok(Exported { remarks: notes.into_iter().collect(), companions: Vec::new() })
}

fn is_unicode(encoding: &'static Encoding) -> bool {
    encoding.output_encoding() == UTF_8
}

fn encoded<'a>(text: &'a str, encoding: &'static Encoding) -> std::borrow::Cow<'a, [u8]> {
    // The library writes every encoding but these two.
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0
    }
}

/// Whether an export of ours gives this very map when it is opened.
fn holds_already(world: &World, map: usize, bytes: &[u8], path: &Path) -> Result<bool, Cause> {
    let Ok(mut held) = super::read(bytes.into(), path) else { return Ok(false) };
    held.relocate_art(art_paths::as_read_by_tiled(path));
    let [mut old, mut new] = [Vec::new(), Vec::new()];
    crate::format::json::write(&held, &mut old)?;
    crate::format::json::write(&numbered_for_tiled(world, map)?, &mut new)?;
    Ok(old == new)
}

/// A world of the one map in `text`, with its tiles numbered as they are there.
fn read_without_tiles(text: &str, path: &Path) -> Result<World, Cause> {
    fn drop_tiles(parent: &mut Element) {
        parent.children.retain(|child| child.tag != "data");
        parent
            .children
            .iter_mut()
            .filter(|child| layers::is_layer(&child.tag))
            .for_each(drop_tiles);
    }
    let mut root = super::parse_text(text, &mut Notes::new())?;
    drop_tiles(&mut root);
    let mut world =
        restore::plain_world(super::map_of(root, Default::default(), path, Notes::new())?);
    world.relocate_art(art_paths::as_read_by_tiled(path));
    Ok(world)
}

/// The file as it is.
#[derive(Clone, Copy)]
struct SavedText<'a> {
    text: &'a str,
    dialect: Dialect,
    path: &'a Path,
    /// What is added must keep to letters that its encoding has.
    is_ascii: bool,
}

impl SavedText<'_> {
    /// The first that it has.
    fn line_end(self) -> &'static str {
        match self.text.find('\n') {
            Some(at) if self.text[..at].ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }

    fn patched(self, old: &Map, mut new: Map, notes: &mut Notes) -> Result<String, Cause> {
        Progress::announce("Writing");
        numbering::as_in_the_file(&mut new, old, notes)?;
        let [before, after] = [old, &new].map(|map| self.elements(map));
        let restructured = (before != after).then(|| self.restructured(&before, &after, notes));
        let restructured = restructured.transpose()?;
        let source = SavedText { text: restructured.as_deref().unwrap_or(self.text), ..self };
        let layers = cells::layers(old, &new);
        let edits = match self.dialect {
            Dialect::Xml => xml::tile_edits(source, &layers)?,
            Dialect::Json => json::tile_edits(source, &layers)?,
        };
        Ok(lists::edited(source.text, edits))
    }

    /// All of a map but its tiles.
    fn elements(self, map: &Map) -> Element {
        let usual = Tiling::usual(map.projection);
        let tiling = map.tiling.as_deref().unwrap_or(&usual);
        let tilesets = tiling.own_tilesets().map(|set| match &set.tileset.file {
            Some(file) => Element::new("tileset").with("firstgid", set.first).with("source", file),
            None => of_tileset(&set.tileset, Some(set.first)),
        });
        let size = tiling.infinite.unwrap_or([map.size().width(), map.size().height()]);
        let (objects, next) = outline::numbered_objects(map, tiling);
        let mut layers = outline::layer_elements(map, Some(size));
        for (_, layer, element) in &mut layers {
            let own = layer.id.code().and_then(|code| objects.get(&code)).into_iter().flatten();
            element
                .children
                .extend(own.map(|&object| outline::object_element(map, tiling, object)));
        }
        let mut root = head::of_map(map, tiling)
            .with("nextobjectid", next)
            .holding(tilesets)
            .holding(outline::nested(map, layers).into_iter().map(|(_, layer)| layer));
        root.relocate(&mut art_paths::as_written_for_tiled(self.path));
        if self.dialect == Dialect::Xml {
            unknown_keys_to_xml(&mut root, &mut Notes::new());
        }
        root
    }

    /// The text with all but its tiles changed. It is read back, as it must never say anything else.
    fn restructured(
        self,
        old: &Element,
        new: &Element,
        notes: &mut Notes,
    ) -> Result<String, Cause> {
        let as_json = |root: &Element| to_json::value_of(root, &mut Notes::new());
        if self.dialect == Dialect::Xml {
            super::xml::write(new, &Default::default(), &mut std::io::sink(), notes)?;
        }
        // An old file has no ids, and needs them only if what is in it changes places.
        for writes_ids in [false, true] {
            let text = match self.dialect {
                Dialect::Xml => xml::restructured(self, [old, new], writes_ids)?,
                Dialect::Json => json::restructured(self, [old, new].map(as_json), writes_ids)?,
            };
            let read = self.elements(read_without_tiles(&text, self.path)?.map(0));
            let is_true = match self.dialect {
                Dialect::Xml => Style::COMPACT.text_of(&read) == Style::COMPACT.text_of(new),
                Dialect::Json => as_json(&read) == as_json(new),
            };
            if is_true {
                return Ok(text);
            }
        }
        Err(Cause::CannotPatch)
    }
}
