//! A [`Map`] as a Tiled map's elements, and writing those.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::beside::Beside;
use super::{Dialect, Notes, baked, cells, read_plainly, to_json, xml};
use crate::format::{Cause, Existing, FileError, art_paths, write_atomically};
use crate::grid::{Projection, Wrap};
use crate::storage::{Meter, Plane, Progress};
use crate::world::{Code, Element, LayerSort, Map, PlaneId, Sort, TileLayer, Tiling, World};

/// Writes one map with its pictures, in the dialect that the extension names. Returns what the designer
/// should be told about it.
pub fn export(world: &World, map: usize, path: &Path) -> Result<Vec<String>, FileError> {
    let dialect = Dialect::of(path).ok_or_else(|| Cause::Extension(".tmx or .tmj").saving(path))?;
    let mut notes = Notes::new();
    if world.maps().len() > 1 {
        notes.insert(format!(
            "A Tiled file holds one map, and this one holds {}. Export the others one by one.",
            world.map(map).name
        ));
    }
    write_atomically(path, Existing::Replace, |out| {
        let mut beside = Beside::new(path);
        let mut root = root(world, map, (path, dialect), &mut beside, &mut notes)?;
        root.relocate(&art_paths::as_written_to(path));
        match dialect {
            Dialect::Xml => xml::write(&root, out, &mut notes)?,
            Dialect::Json => to_json::write(&root, out, &mut notes)?,
        }
        Progress::check()?;
        beside.write()
    })?;
    Ok(notes.into_iter().collect())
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

    fn objects(&self) -> BTreeMap<Code, Vec<Element>> {
        let mut found = Vec::from_iter(
            self.map
                .entities
                .all(Sort::Objects)
                .filter_map(|entity| Some((entity, entity.object()?))),
        );
        found.sort_by_key(|(entity, object)| (object.order, entity.id));
        let mut layers = BTreeMap::<_, Vec<_>>::new();
        for (entity, object) in found {
            let [x, y] = self.tiling.coordinates(self.map.projection, entity.position.cell, object);
            let element = object.element.clone().at([x, y]);
            layers.entry(object.layer).or_default().push(if entity.name.is_empty() {
                element
            } else {
                element.with("name", &entity.name)
            });
        }
        layers
    }

    /// The map's own, with each group holding what is in it.
    fn layers(&self) -> Result<Vec<Element>, Cause> {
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
        let (filled, mut objects) =
            rayon::join(|| filled.collect::<Result<Vec<_>, _>>(), || self.objects());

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
        Ok(later.into_iter().rev().map(|(_, element)| element).collect())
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
    let (press, shared) = (Press { map, tiling, dialect }, beside.shared_tilesets(tiling));
    let mut tilesets = Vec::from_iter(tiling.own_tilesets().map(|set| {
        let element = match set.element.get("source").filter(|source| shared.contains(*source)) {
            Some(source) => Element::new("tileset").with("source", source),
            None => {
                let mut embedded = (*set.element).clone();
                ["source", "version", "tiledversion"]
                    .into_iter()
                    .for_each(|name| _ = embedded.take(name));
                embedded
            }
        };
        element.with("firstgid", set.first)
    }));
    Progress::announce("Writing tiles");
    let (mut root, mut layers) = (head(map, tiling), press.layers()?);
    tilesets.iter_mut().chain(&mut layers).for_each(|element| beside.gather(element, notes));

    if !map.has_only_tiles(&world.catalog) || map.wrap != Wrap::None || !map.properties.is_empty() {
        baked::describe(world, index, path, &mut root)?;
        let baked = baked::bake(&world.catalog, &press, beside)?;
        tilesets.extend(baked.tilesets);
        layers = baked.below.into_iter().chain(layers).chain(baked.above).collect();
    }
    for (tags, counter) in [
        (&["layer", "objectgroup", "imagelayer", "group"][..], "nextlayerid"),
        (&["object"], "nextobjectid"),
    ] {
        let next = renumber(&mut layers, tags, root.number(counter).unwrap_or(1));
        root.set(counter, next);
    }
    Ok(root.holding(tilesets).holding(layers))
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

/// Gives each element with one of these tags an id of its own, from `next` on. Returns the next unused one.
fn renumber(layers: &mut [Element], tags: &[&str], mut next: u64) -> u64 {
    fn visit(elements: &mut [Element], tags: &[&str], change: &mut impl FnMut(&mut Element)) {
        for element in elements {
            if tags.contains(&element.tag.as_str()) {
                change(element);
            }
            if matches!(element.tag.as_str(), "group" | "objectgroup") {
                visit(&mut element.children, tags, change);
            }
        }
    }
    let (id, mut seen) =
        (|element: &Element| element.number::<u32>("id").unwrap_or(0), FxHashSet::from_iter([0]));
    visit(layers, tags, &mut |element| next = next.max(u64::from(id(element)) + 1));
    visit(layers, tags, &mut |element| {
        if !seen.insert(id(element)) {
            element.set("id", next);
            next = next.saturating_add(1);
        }
    });
    next
}
