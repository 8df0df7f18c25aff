//! A Tiled map's elements as a [`Map`].

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Notes;
use super::cells::{self, CHUNK, Scattered};
use super::linked::Links;
use crate::format::Cause;
use crate::format::error::At;
use crate::format::records::add_entities;
use crate::grid::{Grid, Projection, Size, Stagger, Wrap};
use crate::storage::{ChunkEdge, Plane, Progress};
use crate::world::{
    Body, Code, Element, Entity, EntityId, LayerSort, MAX_TILE_LAYERS, MAX_TILE_SIDE, Map, Object,
    PlaneId, TileLayer, Tiling,
};

/// A layer, and the tiles or objects that were in it.
struct Found {
    layer: TileLayer,
    contents: Vec<Element>,
}

enum Tiles {
    Whole(Plane),
    Scattered(Scattered),
}

pub fn map(mut root: Element, path: &Path, mut notes: Notes) -> Result<Map, Cause> {
    let projection = projection(&mut root)?;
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
    let is_infinite = root.flag("infinite") == Some(true);
    let [width, height] = [width?, height?].map(|side| side.max(is_infinite.into()));
    let declared = Size::new(width, height).at("the map")?;
    let settled: &[_] = if is_infinite {
        &["tilewidth", "tileheight"]
    } else {
        &["tilewidth", "tileheight", "width", "height"]
    };
    settled.iter().for_each(|name| _ = root.take(name));

    let mut found = Vec::new();
    take_layers(&mut root, 0, &mut found);
    if found.len() > MAX_TILE_LAYERS {
        return Err(Cause::invalid(
            "the map",
            format!("it has {} layers, and the most is {MAX_TILE_LAYERS}", found.len()),
        ));
    }
    number_layers(&mut found, &mut root);

    Progress::announce("Reading tiles");
    let tile_layers = found.par_iter_mut().filter(|found| found.layer.sort == LayerSort::Tiles);
    let tiles = tile_layers
        .map(|found| Ok((found.layer.id, read_tiles(found, declared, is_infinite)?)))
        .collect::<Result<Vec<_>, Cause>>()?;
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

    let mut links = Links { folder: path.parent().unwrap_or(Path::new("")), notes: &mut notes };
    let mut tilesets = root
        .take_children(|child| child.tag == "tileset")
        .into_iter()
        .map(|set| links.tileset(set))
        .collect::<Result<Vec<_>, _>>()?;
    tilesets.sort_by_key(|set| set.first);
    let (layers, contents): (Vec<_>, Vec<_>) =
        found.into_iter().map(|Found { layer, contents }| (layer, contents)).unzip();
    map.tiling = Some(
        Tiling { origin, head: root, tilesets, layers, ..Tiling::new(projection, tile_size) }
            .into(),
    );
    add_objects(&mut map, contents, &mut links)?;
    map.tiling_mut().notes = notes.into_iter().collect();
    Ok(map)
}

fn projection(root: &mut Element) -> Result<Projection, Cause> {
    let mut word =
        |name, usual: &str| root.take(name).map_or(usual.into(), |word| word.trim().to_lowercase());
    match word("orientation", "orthogonal").as_str() {
        "orthogonal" => Ok(Projection::Overhead),
        "isometric" => Ok(Projection::Angled),
        "staggered" => {
            let stagger = format!("{}/{}", word("staggeraxis", "y"), word("staggerindex", "odd"));
            stagger.parse::<Stagger>().map(Into::into).map_err(|_| {
                Cause::invalid("the map", format!("{stagger} is not a stagger's axis and index"))
            })
        }
        other => Err(Cause::Orientation(other.into())),
    }
}

fn take_layers(parent: &mut Element, depth: usize, found: &mut Vec<Found>) {
    for mut element in parent.take_children(|child| child.tag.parse::<LayerSort>().is_ok()) {
        let (Ok(sort), at) = (element.tag.parse(), found.len()) else { continue };
        if sort == LayerSort::Group {
            take_layers(&mut element, depth + 1, found);
        }
        let contents = element.take_children(|child| {
            matches!(
                (sort, child.tag.as_str()),
                (LayerSort::Tiles, "data") | (LayerSort::Objects, "object")
            )
        });
        let id = Code(
            element
                .take("id")
                .and_then(|id| id.trim().parse().ok())
                .filter(|&id| id <= i32::MAX as u32)
                .unwrap_or(0),
        );
        found.insert(at, Found { layer: TileLayer { id, sort, depth, element }, contents });
    }
}

/// Older files have no ids.
fn number_layers(found: &mut [Found], root: &mut Element) {
    let after_all = found.iter().map(|found| found.layer.id.0 + 1).max().unwrap_or(1);
    let (mut next, mut seen) = (
        after_all.max(root.number::<i32>("nextlayerid").unwrap_or(1).max(1) as u32),
        FxHashSet::from_iter([Code::NONE]),
    );
    for Found { layer, .. } in found.iter_mut().filter(|found| !seen.insert(found.layer.id)) {
        (layer.id, next) = (Code(next), next + 1);
        root.set("nextlayerid", next);
    }
}

fn read_tiles(
    Found { layer, contents }: &mut Found,
    declared: Size,
    is_infinite: bool,
) -> Result<Tiles, Cause> {
    let (place, mut frame) = (format!("the layer {:?}", layer.name()), Element::new("chunk"));
    let usual = [("x", 0), ("y", 0), ("width", declared.width()), ("height", declared.height())];
    usual.iter().for_each(|&(name, usual)| {
        frame.set(name, layer.element.take(name).unwrap_or(usual.to_string().into()))
    });
    let covers_the_map =
        !is_infinite && usual.iter().all(|&(name, usual)| frame.length(name) == f64::from(usual));

    let (mut scattered, data) =
        (Scattered::default(), std::mem::take(contents).pop().unwrap_or_default());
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
            notes.insert(format!("{count} tiles lay outside the map, and were left out"));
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

/// `contents` has the objects of each layer.
fn add_objects(map: &mut Map, contents: Vec<Vec<Element>>, links: &mut Links) -> Result<(), Cause> {
    let tilesets = map.tiling_mut().tilesets.clone();
    let shapes = tilesets
        .iter()
        .flat_map(|set| set.element.all("tile"))
        .flat_map(|tile| tile.all("objectgroup"))
        .flat_map(|group| &group.children);
    let templates = BTreeSet::from_iter(
        contents.iter().flatten().chain(shapes).filter_map(|object| object.get("template")),
    );
    if !templates.is_empty() {
        let of_objects = contents
            .iter()
            .flatten()
            .filter_map(|object| object.number("gid"))
            .map(|gid| crate::world::Gid(gid).number());
        let largest = of_objects.fold(map.largest_tile()?, u32::max);
        templates
            .into_iter()
            .try_for_each(|source| links.add_template(source, map.tiling_mut(), largest))?;
    }

    // Ids in the order of the file, which is that of memory, and spread over the store's shards.
    let count = contents.iter().map(Vec::len).sum();
    let (size, step, mut entities) =
        (map.size(), u64::MAX / (count as u64 + 1), Vec::with_capacity(count));
    let tiling = &*map.tiling_mut();
    for (layer, objects) in tiling.layers.iter().zip(contents) {
        for (mut element, order) in objects.into_iter().zip(0..) {
            check_numbers(&mut element).at(format_args!(
                "object {} of the layer {:?}",
                order + 1,
                layer.name()
            ))?;
            let at = ["x", "y"].map(|name| element.length(name));
            // An empty name stays, as it may override a template's.
            let name = element
                .get("name")
                .is_some_and(|name| !name.is_empty())
                .then(|| element.take("name"))
                .flatten();
            let mut object = Object { layer: layer.id, order, offset: [0.0; 2], element };
            let position = tiling.put(&mut object, at, size);
            entities.push(Entity {
                name: name.unwrap_or_default().into(),
                ..Entity::plain(
                    EntityId(step * (entities.len() as u64 + 1)),
                    position,
                    Body::Object(object.into()),
                )
            });
        }
    }
    add_entities(map, entities)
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
