//! A Tiled map's elements as a [`Map`].

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::cells::{self, CHUNK, Scattered};
use super::element::Element;
use super::linked::Links;
use super::object_runs::{self, ObjectRuns};
use super::{Notes, head, layers, objects};
use crate::format::Cause;
use crate::format::error::At;
use crate::format::records::add_entities;
use crate::grid::{Grid, HexTop, Hexagon, Projection, Size, Stagger, Wrap};
use crate::storage::{ChunkEdge, Plane, Progress};
use crate::world::{
    Code, Entity, EntityId, Gid, LayerId, MAX_LAYERS, MAX_TILE_SIDE, Map, PlaneId, Tilesets, Tiling,
};

/// A layer, and the tiles or objects that were in it.
struct ImportedLayer {
    id: LayerId,
    depth: usize,
    element: Element,
    contents: Vec<Element>,
}

impl ImportedLayer {
    fn code(&self) -> Code {
        self.id.code().unwrap_or_default()
    }

    fn place(&self) -> String {
        format!("the layer {:?}", self.element.get("name").unwrap_or_default())
    }
}

enum Tiles {
    Whole(Plane),
    Scattered(Scattered),
}

pub fn map(
    mut root: Element,
    runs: ObjectRuns,
    path: &Path,
    mut notes: Notes,
) -> Result<Map, Cause> {
    let orientation = word(&mut root, "orientation", "orthogonal");
    let [width, height, tile_width, tile_height] = ["width", "height", "tilewidth", "tileheight"]
        .map(|name| {
            root.number::<f64>(name)
                .filter(|side| side.fract() == 0.0 && *side >= 0.0)
                .map(|side| side as u64)
                .ok_or(format!("its {name} is missing, or not a whole number"))
                .at("the map")
        });
    let tile_size = [tile_width?, tile_height?].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    if !tile_size.iter().all(|side| (1..=MAX_TILE_SIDE).contains(side)) {
        return Err(Cause::invalid(
            "the map",
            format!("a tile's width and height must each be from 1 to {MAX_TILE_SIDE}"),
        ));
    }
    let projection = projection(&mut root, &orientation, tile_size)?;
    let is_infinite = root.flag("infinite") == Some(true);
    let [width, height] = [width?, height?].map(|side| side.max(is_infinite.into()));
    let declared = Size::new(width, height).at("the map")?;
    root.take("tilewidth");
    root.take("tileheight");

    let mut found = Vec::new();
    take_layers(&mut root, 0, &mut found);
    if found.len() > MAX_LAYERS {
        return Err(Cause::invalid(
            "the map",
            format!("it has {} layers, and the most is {MAX_LAYERS}", found.len()),
        ));
    }
    number_layers(&mut found, &mut root);

    Progress::announce("Reading tiles");
    let of_objects = found.iter_mut().filter(|found| matches!(found.id, LayerId::Objects(_)));
    let contents = of_objects
        .map(|found| (found.code(), found.place(), std::mem::take(&mut found.contents)))
        .collect();
    let mut tiles = Ok(Vec::new());
    // The objects stay on this thread, which made their elements and frees them the fastest.
    let objects = rayon::in_place_scope(|scope| {
        scope.spawn(|_| {
            let tile_layers = found.par_iter_mut().filter(|found| found.id.is_tiles());
            tiles = tile_layers
                .map(|found| Ok((found.code(), read_tiles(found, declared, is_infinite)?)))
                .collect::<Result<Vec<_>, Cause>>();
        });
        read_objects(contents, runs)
    });
    let (tiles, objects) = (tiles?, objects?);
    let (origin, size) = frame(&tiles, declared, is_infinite, &mut notes)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut map = Map::new(name, Grid { size, projection, wrap: Wrap::None }, ChunkEdge::default());
    for (id, tiles) in tiles {
        let plane = match tiles {
            Tiles::Whole(plane) => plane,
            Tiles::Scattered(scattered) => scattered.plane(origin, size)?,
        };
        map.set_plane(PlaneId::Tiles(id), plane);
    }

    let folder = path.parent().unwrap_or(Path::new(""));
    let mut links = Links { folder, notes: &mut notes, tilesets: Tilesets::default() };
    let listed = root.take_children(|child| child.tag == "tileset").into_iter();
    let mut tilesets = listed.map(|set| links.tileset(set)).collect::<Result<Vec<_>, _>>()?;
    tilesets.sort_by_key(|set| set.first);
    let mut tiling = Tiling { origin, tilesets, ..Tiling::new(projection, tile_size) };
    map.class = root.take_text("class");
    map.properties = head::read(root, &mut tiling);
    map.tiling = Some(tiling.into());

    let layers = found.into_iter().map(|found| layers::layer(found.element, found.id, found.depth));
    map.layers = Vec::from_iter(layers).into();
    add_objects(&mut map, objects, &mut links)?;
    map.tiling_mut().notes = notes.into_iter().collect();
    Ok(map)
}

fn word(root: &mut Element, name: &str, usual: &str) -> String {
    root.take(name).map_or(usual.into(), |word| word.trim().to_lowercase())
}

fn stagger(root: &mut Element) -> Result<Stagger, Cause> {
    let words = format!("{}/{}", word(root, "staggeraxis", "y"), word(root, "staggerindex", "odd"));
    words.parse().map_err(|_| {
        Cause::invalid("the map", format!("{words} is not a stagger's axis and index"))
    })
}

fn projection(
    root: &mut Element,
    orientation: &str,
    tile_size: [u32; 2],
) -> Result<Projection, Cause> {
    match orientation {
        "orthogonal" => Ok(Projection::Overhead),
        "isometric" => Ok(Projection::Angled),
        "staggered" => Ok(stagger(root)?.into()),
        "hexagonal" => {
            let (stagger, side) = (stagger(root)?, word(root, "hexsidelength", "0"));
            let side = side
                .parse()
                .map_err(|_| format!("its hexsidelength is {side:?}, which is not a whole number"))
                .at("the map")?;
            let top = if stagger.is_by_columns() { HexTop::Flat } else { HexTop::Pointy };
            let hexagon = Hexagon::new(top, tile_size, side).at("the map")?;
            Ok(Projection::Hexagonal { hexagon, is_even: stagger.is_even() })
        }
        other => Err(Cause::Orientation(other.into())),
    }
}

fn take_layers(parent: &mut Element, depth: usize, found: &mut Vec<ImportedLayer>) {
    for mut element in parent.take_children(|child| layers::is_layer(&child.tag)) {
        let number = element.take("id").and_then(|id| id.trim().parse().ok());
        let code = Code(number.filter(|&number| number <= i32::MAX as u32).unwrap_or(0));
        let Some(id) = layers::id_of(&element.tag, code) else { continue };
        let at = found.len();
        if id.is_group() {
            take_layers(&mut element, depth + 1, found);
        }
        let contents = element.take_children(|child| match id {
            LayerId::Plane(_) => child.tag == "data",
            LayerId::Objects(_) => matches!(child.tag.as_str(), "object" | object_runs::TAG),
            _ => false,
        });
        found.insert(at, ImportedLayer { id, depth, element, contents });
    }
}

/// Older files have no ids.
fn number_layers(found: &mut [ImportedLayer], root: &mut Element) {
    let after_all = found.iter().map(|found| found.code().0 + 1).max().unwrap_or(1);
    let mut next = after_all.max(root.number::<i32>("nextlayerid").unwrap_or(1).max(1) as u32);
    let mut seen = FxHashSet::from_iter([Code::NONE]);
    for found in found.iter_mut().filter(|found| !seen.insert(found.code())) {
        found.id = found.id.with_code(Code(next));
        next += 1;
        root.set("nextlayerid", next);
    }
}

fn read_tiles(
    layer: &mut ImportedLayer,
    declared: Size,
    is_infinite: bool,
) -> Result<Tiles, Cause> {
    let (place, mut frame) = (layer.place(), Element::new("chunk"));
    let usual = [("x", 0), ("y", 0), ("width", declared.width()), ("height", declared.height())];
    usual.iter().for_each(|&(name, usual)| {
        frame.set(name, layer.element.take(name).unwrap_or(usual.to_string().into()))
    });
    let covers_the_map =
        !is_infinite && usual.iter().all(|&(name, usual)| frame.length(name) == f64::from(usual));

    let (mut scattered, data) =
        (Scattered::default(), std::mem::take(&mut layer.contents).pop().unwrap_or_default());
    if !data.text.trim().is_empty() {
        if covers_the_map {
            return cells::plane(&data, declared, &place).map(Tiles::Whole);
        }
        scattered.add(&data, &frame, &data.text).at(&place)?;
    }
    for chunk in data.all("chunk") {
        scattered.add(&data, chunk, &chunk.text).at(format_args!(
            "{place}, the chunk at ({}, {})",
            chunk.length("x"),
            chunk.length("y")
        ))?;
    }
    Ok(Tiles::Scattered(scattered))
}

/// An infinite map grows from its declared size until it holds every tile.
fn frame(
    tiles: &[(Code, Tiles)],
    declared: Size,
    is_infinite: bool,
    notes: &mut Notes,
) -> Result<([i32; 2], Size), Cause> {
    let scattered = tiles.iter().filter_map(|(_, tiles)| {
        if let Tiles::Scattered(scattered) = tiles { Some(scattered) } else { None }
    });
    let own = [0..i64::from(declared.width()), 0..i64::from(declared.height())];
    let outside = scattered
        .flat_map(Scattered::cells)
        .map(|at| [at.x, at.y])
        .filter(|at| !own[0].contains(&at[0]) || !own[1].contains(&at[1]));
    if !is_infinite {
        if let count @ 1.. = outside.count() {
            notes.insert(format!("Tiles outside the map were left out: {count}"));
        }
        return Ok(([0; 2], declared));
    }
    let side = i64::from(CHUNK);
    let [x, y] = outside.fold(own.clone(), |spans, at| {
        [0, 1].map(|axis| {
            spans[axis].start.min(at[axis].div_euclid(side) * side)
                ..spans[axis].end.max(at[axis] + 1)
        })
    });
    let size = Size::new((x.end - x.start) as u64, (y.end - y.start) as u64)
        .at("the tiles of this infinite map")?;
    Ok(([x.start as i32, y.start as i32], size))
}

/// A layer's code, its name for an error, and its objects.
type LayerObjects = (Code, String, Vec<Element>);

/// One that has no cell yet, with its coordinates.
pub type UnplacedObject = (Entity, [f64; 2]);

/// It has no id, layer or order yet either.
pub fn unplaced(mut element: Element) -> Result<UnplacedObject, String> {
    check_numbers(&mut element)?;
    let at = ["x", "y"].map(|name| element.take_number(name).unwrap_or(0.0));
    Ok((objects::entity(element), at))
}

fn read_objects(
    contents: Vec<LayerObjects>,
    mut runs: ObjectRuns,
) -> Result<Vec<UnplacedObject>, Cause> {
    let mut read = Vec::with_capacity(
        runs.count() + contents.iter().map(|(.., objects)| objects.len()).sum::<usize>(),
    );
    for (layer, place, objects) in contents {
        let first = read.len();
        for element in objects {
            match runs.take(&element) {
                Some(run) => read.extend(run),
                None => read.push(
                    unplaced(element)
                        .at(format_args!("object {} of {place}", read.len() - first + 1))?,
                ),
            }
        }
        for (object, order) in
            read[first..].iter_mut().filter_map(|(entity, _)| entity.object_mut()).zip(0..)
        {
            (object.layer, object.order) = (layer, order);
        }
    }
    // Ids in the order of the file, which is that of memory, and spread over the store's shards.
    let step = u64::MAX / (read.len() as u64 + 1);
    for ((entity, _), number) in read.iter_mut().zip(1..) {
        entity.id = EntityId(step * number);
    }
    Ok(read)
}

fn add_templates(map: &mut Map, read: &[UnplacedObject], links: &mut Links) -> Result<(), Cause> {
    let objects = || read.iter().filter_map(|(entity, _)| Some(&entity.object()?.data));
    let mut templates = BTreeSet::from_iter(objects().filter_map(|data| data.template.clone()));
    let tiles = map.tiling_mut().tilesets.iter().flat_map(|set| set.tileset.tiles.values());
    let shapes = tiles.flat_map(|tile| &tile.collision);
    templates.extend(shapes.filter_map(|shape| shape.data.template.clone()));
    if templates.is_empty() {
        return Ok(());
    }
    let gids = objects().filter_map(|data| data.tile()).map(Gid::number);
    let largest = gids.fold(map.largest_tile()?, u32::max);
    templates.into_iter().try_for_each(|file| links.add_template(file, map.tiling_mut(), largest))
}

fn add_objects(
    map: &mut Map,
    mut read: Vec<UnplacedObject>,
    links: &mut Links,
) -> Result<(), Cause> {
    add_templates(map, &read, links)?;
    let numbers = read.iter().filter_map(|(entity, _)| Some(entity.object()?.data.number));
    let size = map.size();
    let tiling = &*map.tiling_mut();
    let mut next = numbers.map(|id| id.saturating_add(1)).fold(tiling.next_object_number, u32::max);
    let mut seen = FxHashSet::from_iter([0]);
    seen.reserve(read.len());
    for object in read.iter_mut().filter_map(|(entity, _)| entity.object_mut()) {
        // As in Tiled, those with no id of their own get the next ones in turn.
        if !seen.insert(object.data.number) {
            object.data.number = next;
            next = next.saturating_add(1);
        }
    }
    read.par_iter_mut().with_min_len(4096).for_each(|(entity, at)| {
        let Some(object) = entity.object_mut() else { return };
        // Tiled overrides a template's size only with both sides.
        if object.data.template.is_some() {
            object.data.size.take_if(|size| size.contains(&0.0));
        }
        entity.position = tiling.put(object, *at, size);
    });
    add_entities(map, read.into_iter().map(|(entity, _)| entity).collect())
}

/// Or an object whose `x` is "2,5" would move to 0 without a word.
fn check_numbers(object: &mut Element) -> Result<(), String> {
    for (name, text) in &mut object.attributes {
        if matches!(name.as_str(), "x" | "y" | "width" | "height" | "rotation" | "gid")
            && text.parse::<u32>().is_err()
        {
            let number = text
                .trim()
                .parse::<f64>()
                .map_err(|_| format!("its {name} is {text:?}, which is not a number"))?;
            if name == "gid" {
                *text = number.to_string().into();
            }
        }
    }
    Ok(())
}
