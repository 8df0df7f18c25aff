//! A [`Map`] as a Tiled map's elements, and writing those.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::beside::Beside;
use super::{Dialect, Notes, baked, cells, read_plainly, to_json, xml};
use crate::format::{Cause, Existing, Exported, FileError, art_paths, write_atomically};
use crate::grid::{Projection, Wrap};
use crate::storage::{Meter, Plane, Progress};
use crate::world::{
    Code, Element, Entity, LayerSort, Map, Object, PlaneId, Sort, TileLayer, Tiling, World,
};

/// Writes one map with its pictures, in the dialect that the extension names.
pub fn export(world: &World, map: usize, path: &Path) -> Result<Exported, FileError> {
    let dialect = Dialect::of(path).ok_or_else(|| Cause::Extension(".tmx or .tmj").saving(path))?;
    let mut notes = Notes::new();
    if world.maps().len() > 1 {
        notes.insert(format!(
            "A Tiled file holds one map, and this one holds {}. Export the others one by one.",
            world.map(map).name
        ));
    }
    let mut beside = Beside::new(world, path);
    write_atomically(path, Existing::Replace, |out| {
        let mut root = root(world, map, (path, dialect), &mut beside, &mut notes)?;
        root.relocate(&art_paths::as_written_to(path));
        match dialect {
            Dialect::Xml => xml::write(&root, out, &mut notes)?,
            Dialect::Json => to_json::write(&root, out, &mut notes)?,
        }
        Progress::check()?;
        beside.write()
    })?;
    Ok(Exported { remarks: notes.into_iter().collect(), companions: beside.sheets })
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
    let mut exported = World::new(
        world.catalog.clone(),
        (*world.game_memory).clone(),
        read_plainly(std::fs::read(&path)?, &path)?,
    );
    exported.relocate_art(art_paths::as_read_from(&path));
    look(exported.map(0))
}

/// What the layers of one map are written with.
pub struct Press<'a> {
    pub map: &'a Map,
    pub tiling: &'a Tiling,
    pub dialect: Dialect,
    target: &'a Path,
    /// Where the export finds each.
    templates: BTreeMap<String, String>,
}

impl Press<'_> {
    /// `gid` turns one of the plane's values into a tile.
    pub fn tile_layer(
        &self,
        layer: Element,
        plane: &Plane,
        gid: impl Fn(u32) -> u32,
        meter: &Meter,
    ) -> Result<Element, Cause> {
        let data = cells::data(
            plane,
            gid,
            self.tiling.is_infinite().then_some(self.tiling.origin),
            self.dialect,
            meter,
        )?;
        Ok(layer
            .with("width", plane.size().width())
            .with("height", plane.size().height())
            .holding([data]))
    }

    /// By layer, and with the next id that none of them has. Each gets an id of its own.
    fn objects(&self, notes: &mut Notes) -> Result<(BTreeMap<Code, Vec<Element>>, u64), Cause> {
        let found = self
            .map
            .entities
            .all(Sort::Objects)
            .filter_map(|entity| Some((entity, entity.object()?)));
        let mut found = Vec::from_iter(found.map(|(entity, object)| {
            (object.order, entity, object, object.element.number::<u32>("id").map_or(0, u64::from))
        }));
        found.sort_by_key(|&(order, ..)| order);
        let mut next = found
            .iter()
            .map(|(.., id)| id + 1)
            .fold(self.tiling.head.number::<u32>("nextobjectid").map_or(1, u64::from), u64::max);
        let (mut seen, mut layers) = (FxHashSet::from_iter([0]), BTreeMap::<_, Vec<_>>::new());
        for (_, entity, object, id) in found {
            let renewed = (!seen.insert(id)).then_some(next);
            next += u64::from(renewed.is_some());
            layers.entry(object.layer).or_default().push((entity, object, renewed));
        }

        let relocate = art_paths::as_written_to(self.target);
        let element = |&(entity, object, renewed): &(&Entity, &Object, Option<u64>)| {
            let mut element = object.element.clone().at(self.tiling.coordinates(
                self.map.projection,
                entity.position.cell,
                object,
            ));
            object
                .element
                .get("template")
                .and_then(|path| self.templates.get(path))
                .into_iter()
                .for_each(|path| element.set("template", path));
            renewed.into_iter().for_each(|id| element.set("id", id));
            if entity.name.is_empty() { element } else { element.with("name", &entity.name) }
        };
        let mut written = BTreeMap::<_, Vec<_>>::new();
        for (layer, objects) in layers {
            let runs = objects.par_chunks(1024).map(|run| {
                let (mut notes, elements) = (Notes::new(), run.iter().map(element));
                let placed = |mut element: Element| {
                    element.relocate(&relocate);
                    element
                };
                Ok((
                    if self.dialect == Dialect::Xml {
                        vec![xml::written(elements.map(placed), 2, &mut notes)?]
                    } else {
                        elements.collect()
                    },
                    notes,
                ))
            });
            for (elements, own) in runs.collect::<Result<Vec<_>, Cause>>()? {
                written.entry(layer).or_default().extend(elements);
                notes.extend(own);
            }
        }
        Ok((written, next))
    }

    /// The map's own, with each group holding what is in it, and the next id for an object.
    fn layers(&self, notes: &mut Notes) -> Result<(Vec<Element>, u64), Cause> {
        let meter = Meter::start(self.map.size().cells() * self.map.tile_layers().count() as u64);
        let filled =
            self.tiling.layers.par_iter().map(|TileLayer { id, sort, element, .. }| {
                let element = element.clone().with("id", id.0);
                if *sort == LayerSort::Tiles {
                    self.tile_layer(element, self.map.plane(PlaneId::Tiles(*id)), |gid| gid, &meter)
                } else {
                    Ok(element)
                }
            });
        let (filled, objects) =
            rayon::join(|| filled.collect::<Result<Vec<_>, _>>(), || self.objects(notes));
        let (mut objects, next) = objects?;

        let mut later = Vec::<(usize, Element)>::new();
        for (layer, element) in self.tiling.layers.iter().zip(filled?).rev() {
            let inside = later.split_off(
                later.iter().rposition(|(depth, _)| *depth <= layer.depth).map_or(0, |at| at + 1),
            );
            let element = element.holding(objects.remove(&layer.id).into_iter().flatten());
            later.push((
                layer.depth,
                element.holding(inside.into_iter().rev().map(|(_, inner)| inner)),
            ));
        }
        Ok((later.into_iter().rev().map(|(_, element)| element).collect(), next))
    }
}

fn root(
    world: &World,
    index: usize,
    (path, dialect): (&Path, Dialect),
    beside: &mut Beside,
    notes: &mut Notes,
) -> Result<Element, Cause> {
    let (map, usual) = (world.map(index), Tiling::usual(world.map(index).projection));
    let tiling = map.tiling.as_deref().unwrap_or(&usual);
    if tiling.made_for.cell_shape() != map.projection.cell_shape() {
        notes.insert(format!("The tiles were made for {} cells. Tiled does not skew them to fit these, as the editor does.", tiling.made_for));
    }
    let mut tilesets = beside.tilesets(tiling, notes)?;
    let press = Press { map, tiling, dialect, target: path, templates: beside.templates.clone() };
    Progress::announce("Writing tiles");
    let (mut root, (mut layers, mut next_object)) = (head(map, tiling), press.layers(notes)?);
    let mut next_layer = u64::from(tiling.unused_layer_id().0);
    tilesets.iter_mut().chain(&mut layers).for_each(|element| beside.gather(element, notes));

    if !map.has_only_tiles(&world.catalog) || map.wrap != Wrap::None || !map.properties.is_empty() {
        baked::describe(world, index, path, &mut root)?;
        let mut baked = baked::bake(&world.catalog, &press, beside)?;
        for layer in baked.below.iter_mut().chain(&mut baked.above) {
            give_an_id(layer, &mut next_layer);
            layer
                .children
                .iter_mut()
                .filter(|child| child.tag == "object")
                .for_each(|object| give_an_id(object, &mut next_object));
        }
        tilesets.extend(baked.tilesets);
        layers = baked.below.into_iter().chain(layers).chain(baked.above).collect();
    }
    Ok(root
        .with("nextlayerid", next_layer)
        .with("nextobjectid", next_object)
        .holding(tilesets)
        .holding(layers))
}

fn head(map: &Map, tiling: &Tiling) -> Element {
    let orientation = if map.projection == Projection::Overhead {
        "orthogonal"
    } else if map.projection == Projection::Angled {
        "isometric"
    } else {
        "staggered"
    };
    let mut root = Element::new("map")
        .with("version", "1.8")
        .with("orientation", orientation)
        .with("renderorder", "right-down");
    root = root.with("width", map.size().width()).with("height", map.size().height());
    root = root
        .with("tilewidth", tiling.tile_size[0])
        .with("tileheight", tiling.tile_size[1])
        .with("infinite", 0);
    tiling.head.attributes.iter().for_each(|(name, value)| root.set(name, value));
    if let Some(stagger) = map.projection.stagger() {
        root.set("staggeraxis", if stagger.is_by_columns() { "x" } else { "y" });
        root.set("staggerindex", if stagger.is_even() { "even" } else { "odd" });
    }
    root.holding(tiling.head.children.iter().cloned())
}

fn give_an_id(element: &mut Element, next: &mut u64) {
    element.set("id", *next);
    *next += 1;
}
