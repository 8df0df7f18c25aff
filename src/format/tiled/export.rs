//! Writing a map as a new Tiled file, with all that it needs beside it.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::companions::Companions;
use super::element::Element;
use super::from_json::unknown_keys_to_xml;
use super::outline::{self, Numbered};
use super::{Dialect, Notes, baked, cells, head, read_plainly, to_json, xml};
use crate::format::{Cause, Existing, Exported, FileError, art_paths, sheets, write_atomically};
use crate::grid::Wrap;
use crate::storage::{Meter, Plane, Progress};
use crate::world::{ArtSource, Code, LayerId, Map, Tiling, World};

/// Writes one map with its pictures, in the dialect that the extension names.
pub fn export(world: &World, map: usize, path: &Path) -> Result<Exported, FileError> {
    let dialect = Dialect::of(path).ok_or_else(|| Cause::Extension(".tmx or .tmj").saving(path))?;
    let own = world.map(map);
    let is_plain = own.has_only_tiles(&world.catalog) && own.wrap == Wrap::None;
    write(world, map, Target { path, dialect, is_plain })
}

#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub path: &'a Path,
    pub dialect: Dialect,
    /// It gets none of our own layers and properties.
    pub is_plain: bool,
}

pub(super) fn write(world: &World, map: usize, target: Target) -> Result<Exported, FileError> {
    let mut notes = Notes::new();
    if world.has_several_levels() {
        notes.insert(format!(
            "A Tiled file holds one map, and this one holds {}. Export the others one by one.",
            world.map(map).name
        ));
    }
    let mut companions = Companions::new(world, target.path);
    write_atomically(target.path, Existing::Replace, |out| {
        let mut root = root(&numbered_for_tiled(world, map)?, target, &mut companions, &mut notes)?;
        root.relocate(&mut art_paths::as_written_for_tiled(target.path));
        match target.dialect {
            Dialect::Xml => {
                unknown_keys_to_xml(&mut root, &mut notes);
                xml::write(&root, out, &mut notes)?
            }
            Dialect::Json => to_json::write(&root, out, &mut notes)?,
        }
        Progress::check()?;
        companions.offer_types(&world.catalog.types)?;
        companions.write()
    })?;
    Ok(Exported { remarks: notes.into_iter().collect(), companions: companions.sheets })
}

/// A world of that map alone, in which no tileset overlaps the next and each layer's code is its number.
pub(super) fn numbered_for_tiled(world: &World, map: usize) -> Result<World, Cause> {
    let mut map = world.map(map).clone();
    map.make_room_for_tiles()?;
    outline::number_layers(&mut map);
    let codes = map.layers.iter().filter_map(|layer| Some((layer.id.code()?, Code(layer.number))));
    let codes = FxHashMap::from_iter(codes.filter(|(code, number)| code != number));
    let mut alone = World::new(world.catalog.clone(), (*world.game_memory).clone(), map);
    alone.recode_layers(0, &codes);
    Ok(alone)
}

/// Calls `look` with the map as Tiled would have it, its terrain turned into tiles. The pictures of those
/// last only as long, in a folder beside `scratch`.
pub fn tiles_as_exported<T>(
    world: &World,
    map: usize,
    scratch: &Path,
    look: impl FnOnce(&Map) -> Result<T, Cause>,
) -> Result<T, Cause> {
    if world.map(map).has_only_tiles(&world.catalog) {
        return look(world.map(map));
    }
    let folder = tempfile::Builder::new()
        .prefix(".tilewright-")
        .tempdir_in(art_paths::folder_of(scratch))?;
    let path = folder.path().join("map.tmx");
    export(world, map, &path).map_err(|error| error.cause)?;
    let map = read_plainly(std::fs::read(&path)?, &path)?;
    let mut exported = World::new(world.catalog.clone(), (*world.game_memory).clone(), map);
    exported.relocate_art(art_paths::as_read_by_tiled(&path));
    sheets::measure_sheets(&mut exported, |_| true)?;
    look(exported.map(0))
}

/// What the layers of one map are written with.
pub struct LayerWriter<'a> {
    pub map: &'a Map,
    pub tiling: &'a Tiling,
    target: Target<'a>,
    /// Where the export finds each.
    templates: BTreeMap<ArtSource, ArtSource>,
}

impl LayerWriter<'_> {
    /// `gid` turns one of the plane's values into a tile.
    pub fn tile_layer(
        &self,
        layer: Element,
        plane: &Plane,
        gid: impl Fn(u32) -> u32,
        meter: &Meter,
    ) -> Result<Element, Cause> {
        let origin = self.tiling.infinite.map(|_| self.tiling.origin);
        let data = cells::data(plane, gid, origin, self.target.dialect, meter)?;
        let size = plane.size();
        Ok(layer.with("width", size.width()).with("height", size.height()).holding([data]))
    }

    /// Makes a path start from the export's folder.
    pub fn relocate(&self, file: &mut ArtSource) {
        art_paths::as_written_for_tiled(self.target.path)(file);
    }

    /// In XML, many are put into words at once on each core.
    fn objects(&self, objects: &[Numbered], depth: usize, notes: &mut Notes) -> Vec<Element> {
        let relocate = art_paths::as_written_for_tiled(self.target.path);
        let element = |object: &Numbered| {
            let template = object.0.object.data.template.as_ref();
            outline::object_element(self.map, self.tiling, *object)
                .with_some("template", template.and_then(|file| self.templates.get(file)))
        };
        let runs = objects.par_chunks(1024).map(|run| {
            let (mut notes, mut lost) = (Notes::new(), Notes::new());
            let elements = run.iter().map(element);
            let written = match self.target.dialect {
                Dialect::Json => elements.collect(),
                Dialect::Xml => {
                    let ready = elements.map(|mut element| {
                        element.relocate(&mut &relocate);
                        unknown_keys_to_xml(&mut element, &mut lost);
                        element
                    });
                    vec![xml::written(ready, depth + 2, &mut notes)]
                }
            };
            notes.append(&mut lost);
            (written, notes)
        });
        let mut all = Vec::new();
        for (written, mut own) in runs.collect::<Vec<_>>() {
            all.extend(written);
            notes.append(&mut own);
        }
        all
    }

    /// The map's own outermost layers with their indices, and the next id for an object.
    fn layers(&self, notes: &mut Notes) -> Result<(Vec<(usize, Element)>, u32), Cause> {
        let meter = Meter::start(self.map.size().cells() * self.map.tile_layers().count() as u64);
        let (objects, next) = outline::numbered_objects(self.map, self.tiling);
        let filled = outline::layer_elements(self.map, None).into_par_iter().map(
            |(index, layer, element)| {
                let mut notes = Notes::new();
                let element = match layer.id {
                    LayerId::Plane(plane) => {
                        self.tile_layer(element, self.map.plane(plane), |gid| gid, &meter)?
                    }
                    LayerId::Objects(code) if let Some(objects) = objects.get(&code) => {
                        element.holding(self.objects(objects, layer.depth, &mut notes))
                    }
                    _ => element,
                };
                Ok(((index, layer, element), notes))
            },
        );
        let (elements, own): (Vec<_>, Vec<_>) = filled.collect::<Result<_, Cause>>()?;
        notes.extend(own.into_iter().flatten());
        Ok((outline::nested(self.map, elements), next))
    }
}

/// `world` has the one map.
fn root(
    world: &World,
    target: Target,
    companions: &mut Companions,
    notes: &mut Notes,
) -> Result<Element, Cause> {
    let map = world.map(0);
    let usual = Tiling::usual(map.projection);
    let tiling = map.tiling.as_deref().unwrap_or(&usual);
    if tiling.made_for.cell_shape() != map.projection.cell_shape() {
        notes.insert(format!(
            "The tiles were made for {} cells. Tiled does not skew them to fit these, as the editor does.",
            tiling.made_for
        ));
    }
    let mut tilesets = companions.tilesets(tiling, notes)?;
    let writer = LayerWriter { map, tiling, target, templates: companions.templates.clone() };
    Progress::announce("Writing tiles");
    let mut root = head::of_map(map, tiling);
    let (mut layers, next_object) = writer.layers(notes)?;
    let mut next_object = u64::from(next_object);
    let mut next_layer = u64::from(map.unused_layer_number());
    for element in tilesets.iter_mut().chain(layers.iter_mut().map(|(_, layer)| layer)) {
        companions.gather(element, notes);
    }
    if !target.is_plain {
        baked::describe(world, target.path, &mut root);
        let mut baked = baked::bake(&world.catalog, &writer, companions)?;
        for (_, layer) in &mut baked.layers {
            give_an_id(layer, &mut next_layer);
            for object in layer.children.iter_mut().filter(|child| child.tag == "object") {
                give_an_id(object, &mut next_object);
            }
        }
        tilesets.extend(baked.tilesets);
        layers.extend(baked.layers);
        layers.sort_by_key(|(index, _)| *index);
    }
    Ok(root
        .with("nextlayerid", next_layer)
        .with("nextobjectid", next_object)
        .holding(tilesets)
        .holding(layers.into_iter().map(|(_, layer)| layer)))
}

fn give_an_id(element: &mut Element, next: &mut u64) {
    element.set("id", *next);
    *next += 1;
}
