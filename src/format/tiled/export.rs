//! Writing a map as a new Tiled file, with all that it needs beside it.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::baked::Baking;
use super::baked_objects::ObjectWriter;
use super::companions::Companions;
use super::element::Element;
use super::from_json::unknown_keys_to_xml;
use super::marks::EXPORTED_WITH;
use super::outline::{self, Numbered};
use super::streamed::Streams;
use super::{Dialect, Notes, baked, cells, head, read_plainly, to_json, xml};
use crate::auto_tile::with_rules_baked;
use crate::format::{Cause, Existing, Exported, FileError, art_paths, sheets, write_atomically};
use crate::grid::Wrap;
use crate::storage::{Meter, Plane, Progress};
use crate::world::{ArtSource, Code, LayerId, Map, Tiling, World};

/// Writes one map with its pictures, in the dialect that the extension names.
pub fn export(world: &World, map: usize, path: &Path) -> Result<Exported, FileError> {
    let mut exported = write(world, &[Target::new(world, map, path)?])?;
    if world.has_several_levels() {
        exported.remarks.push(format!("A Tiled file holds one map, and this one holds {}. All of them can be exported together.", world.map(map).name));
    }
    Ok(exported)
}

/// The index of each level, and the file that it gets. The first gets `path`, and the others add their names to that.
pub fn files_of_all(world: &World, path: &Path) -> Vec<(usize, PathBuf)> {
    let (stem, extension) = (
        path.file_stem().unwrap_or_default().display(),
        path.extension().unwrap_or_default().display(),
    );
    let mut taken = FxHashMap::<String, u32>::default();
    let files = world.levels().enumerate().map(|(place, (index, map))| {
        let lower = map.name.to_lowercase();
        let words = Vec::from_iter(
            lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()),
        );
        let name = String::from_iter(words.join("-").chars().take(60));
        // No name has an underscore of its own.
        let name = match *taken.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name}_{count}"),
        };
        (
            index,
            if place == 0 {
                path.into()
            } else {
                path.with_file_name(format!("{stem}-{name}.{extension}"))
            },
        )
    });
    files.collect()
}

/// Writes every level to [its file](files_of_all). They share their pictures.
pub fn export_all(world: &World, path: &Path) -> Result<Exported, FileError> {
    let files = files_of_all(world, path);
    let targets = files
        .iter()
        .map(|(map, path)| Target::new(world, *map, path))
        .collect::<Result<Vec<_>, _>>()?;
    let first = path.file_name().unwrap_or_default().to_string_lossy();
    for Target { path, .. } in targets.iter().skip(1) {
        crate::format::refuse_to_replace_what_it_uses(world, path)?;
        // Nobody has been asked about these files.
        let is_ours = |bytes: Vec<u8>| {
            let text = String::from_utf8_lossy(&bytes);
            let has = |word: &str| text.contains(&format!("\"{word}\""));
            has(EXPORTED_WITH) && (has(&first) || has(&quick_xml::escape::partial_escape(&*first)))
        };
        if path.exists() && !std::fs::read(path).is_ok_and(is_ours) {
            return Err(Cause::invalid(
                "its name",
                "a file of that name is there, and is not from this export of all the maps",
            )
            .saving(path));
        }
    }
    write(world, &targets)
}

#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub map: usize,
    pub path: &'a Path,
    pub dialect: Dialect,
    /// It gets none of our own layers and properties.
    pub is_plain: bool,
}

impl<'a> Target<'a> {
    fn new(world: &World, map: usize, path: &'a Path) -> Result<Self, FileError> {
        let dialect =
            Dialect::of(path).ok_or_else(|| Cause::Extension(".tmx or .tmj").saving(path))?;
        let own = world.map(map);
        Ok(Self {
            map,
            path,
            dialect,
            is_plain: own.has_only_tiles(&world.catalog) && own.wrap == Wrap::None,
        })
    }
}

/// All the targets are in one folder.
pub(super) fn write(world: &World, targets: &[Target]) -> Result<Exported, FileError> {
    let (mut notes, first) = (Notes::new(), targets[0].path);
    let mut companions = Companions::new(world, targets.iter().map(|target| target.path).collect());
    let alone = targets
        .iter()
        .map(|target| numbered_for_tiled(world, target.map))
        .collect::<Result<Vec<_>, _>>();
    let alone = alone.map_err(|cause| cause.saving(first))?;
    let ours = Vec::from_iter(
        targets.iter().zip(&alone).map(|(target, world)| (!target.is_plain).then(|| world.map(0))),
    );
    let baking = ours
        .iter()
        .any(Option::is_some)
        .then(|| Baking::of(&world.catalog, &ours, &mut companions, &mut notes));
    let baking = baking.transpose().map_err(|cause| cause.saving(first))?;
    let file_name =
        |target: &Target| target.path.file_name().unwrap_or_default().display().to_string();
    let files = BTreeMap::from_iter(
        targets
            .iter()
            .filter(|_| targets.len() > 1)
            .map(|target| (world.map(target.map).name.clone(), file_name(target))),
    );
    for (index, (&target, alone)) in targets.iter().zip(&alone).enumerate() {
        companions.turn_to(target.path);
        write_atomically(target.path, Existing::Replace, |out| {
            let ours = baking.as_ref().filter(|_| !target.is_plain).map(|baking| (baking, index));
            let mut alone = alone.clone();
            if ours.is_some_and(|(baking, index)| baking.is_lifted(index)) {
                super::lifted::lift(alone.map_mut(0), &world.catalog)?;
            }
            write_map(&alone, target, ours, &files, &mut companions, out, &mut notes)?;
            Progress::check()?;
            if index == 0 {
                companions.offer_types(&world.catalog.types)?;
            }
            companions.write()
        })?;
    }
    let others = targets.iter().skip(1).map(|target| target.path.into());
    Ok(Exported {
        remarks: notes.into_iter().collect(),
        companions: companions.sheets.into_iter().chain(others).collect(),
    })
}

/// A world of that map alone, in which no tileset overlaps the next and each layer's code is its number. Its
/// rules are baked.
pub(super) fn numbered_for_tiled(world: &World, map: usize) -> Result<World, Cause> {
    let mut map = with_rules_baked(world.map(map), &world.catalog)?;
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

    /// The map's own outermost layers with their indices, and the next id for an object.
    fn layers<'a>(
        &'a self,
        streams: &mut Streams<'a>,
    ) -> Result<(Vec<(usize, Element)>, u32), Cause> {
        let meter = Meter::start(self.map.size().cells() * self.map.tile_layers().count() as u64);
        let (mut objects, next) = outline::numbered_objects(self.map, self.tiling);
        let filled = outline::layer_elements(self.map, None).into_par_iter().map(
            |(index, layer, element)| match layer.id {
                LayerId::Plane(plane) => Ok((
                    index,
                    layer,
                    self.tile_layer(element, self.map.plane(plane), |gid| gid, &meter)?,
                )),
                _ => Ok((index, layer, element)),
            },
        );
        let mut elements: Vec<_> = filled.collect::<Result<_, Cause>>()?;
        for (_, layer, element) in &mut elements {
            if let LayerId::Objects(code) = layer.id
                && let Some(objects) = objects.remove(&code)
            {
                let relocate = art_paths::as_written_for_tiled(self.target.path);
                element.children.extend(streams.add(objects.len(), move |index| {
                    let mut object = self.object(objects[index]);
                    object.relocate(&mut &relocate);
                    object
                }));
            }
        }
        Ok((outline::nested(self.map, elements), next))
    }

    fn object(&self, object: Numbered) -> Element {
        let template = object.0.object.data.template.as_ref();
        outline::object_element(self.map, self.tiling, object)
            .with_some("template", template.and_then(|file| self.templates.get(file)))
    }
}

/// `world` has the one map. `baking` has our layers for it, under its index, unless it is plain.
fn write_map(
    world: &World,
    target: Target,
    baking: Option<(&Baking, usize)>,
    files: &BTreeMap<String, String>,
    companions: &mut Companions,
    out: &mut impl Write,
    notes: &mut Notes,
) -> Result<(), Cause> {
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
    let objects = ObjectWriter { writer: &writer, catalog: &world.catalog, files };
    Progress::announce("Writing tiles");
    let (mut root, mut streams) = (head::of_map(map, tiling), Streams::default());
    let (mut layers, next_object) = writer.layers(&mut streams)?;
    let (mut next_object, mut next_layer) =
        (u64::from(next_object), u64::from(map.unused_layer_number()));
    for element in tilesets.iter_mut().chain(layers.iter_mut().map(|(_, layer)| layer)) {
        companions.gather(element, notes);
    }
    if let Some((baking, index)) = baking {
        baked::describe(world, target.path, &mut root);
        if baking.is_lifted(index) {
            root.add_property(super::lifted::LIFT, "float", map.height_step().to_string());
        }
        let mut baked =
            baking.elements(index, &objects, &mut next_object, &mut streams, companions)?;
        for (_, layer) in &mut baked.layers {
            layer.set("id", next_layer);
            next_layer += 1;
        }
        tilesets.extend(baked.tilesets);
        layers.extend(baked.layers);
        layers.sort_by_key(|(index, _)| *index);
    }
    if !files.is_empty() {
        root.add_property(EXPORTED_WITH, "string", companions.first_file_name());
    }
    let root = root.with("nextlayerid", next_layer).with("nextobjectid", next_object);
    let mut root = root.holding(tilesets).holding(layers.into_iter().map(|(_, layer)| layer));
    root.relocate(&mut art_paths::as_written_for_tiled(target.path));
    match target.dialect {
        Dialect::Xml => {
            unknown_keys_to_xml(&mut root, notes);
            Ok(xml::write(&root, &streams, out, notes)?)
        }
        Dialect::Json => Ok(to_json::write(&root, &streams, out, notes)?),
    }
}
