//! Tiled's tilesets, to and from ours.

use super::element::{Element, number_text};
use super::images::of_image;
use super::objects;
use super::wang_sets::{auto_tile_set, of_auto_tile_set, of_transformations, take_transformations};
use crate::world::{AnimationFrame, Slicing, Tile, Tileset};

/// `element` has given up its `firstgid`. With a `source` and no tile size, its file was not found.
pub fn tileset(mut element: Element) -> Tileset {
    let file = element.take_path("source");
    let is_missing = file.is_some() && element.get("tilewidth").is_none();
    if file.is_some() {
        // These are of its file, and mean nothing once it is embedded.
        element.take("version");
        element.take("tiledversion");
    }
    let [width, height, margin, spacing] = ["tilewidth", "tileheight", "margin", "spacing"]
        .map(|name| element.take_number(name).unwrap_or(0.0).clamp(0.0, 1e6) as u32);
    let offset = element.take_child("tileoffset");
    let mut tileset = Tileset {
        name: element.take_text("name"),
        class: element.take_text("class"),
        file,
        is_missing,
        sheet: element.take_image(),
        slicing: Slicing { tile: [width, height], margin, spacing },
        offset: offset.map_or([0.0; 2], |offset| ["x", "y"].map(|name| offset.length(name))),
        anchor: element.take_parsed("objectalignment"),
        fits_cell: take_word(&mut element, "tilerendersize", "grid"),
        keeps_proportions: take_word(&mut element, "fillmode", "preserve-aspect-fit"),
        properties: element.take_properties(),
        auto_tile_sets: element.take_wrapped(["wangsets", "wangset"], auto_tile_set),
        transformations: take_transformations(&mut element),
        ..Tileset::default()
    };
    let tiles =
        element.take_children(|child| child.tag == "tile" && child.number::<u32>("id").is_some());
    for mut tile in tiles {
        let number = tile.take_parsed("id").unwrap_or_default();
        tileset.tiles.insert(number, tile_of(tile));
    }
    // Where these follow from the rest, they are worked out again.
    if tileset.sheet.is_none() || tileset.columns_and_rows().is_some() {
        element.take("tilecount");
    }
    if tileset.columns_and_rows().is_some() || element.get("columns") == Some("0") {
        element.take("columns");
    }
    Tileset { id: tileset.derived_id(), extra: element.into_extra(), ..tileset }
}

fn take_word(element: &mut Element, name: &str, word: &str) -> bool {
    element.take_as(name, |text| (text == word).then_some(())).is_some()
}

fn tile_of(mut element: Element) -> Tile {
    let part = ["x", "y", "width", "height"].map(|name| element.take_parsed::<u32>(name));
    let animation = element.take_wrapped(["animation", "frame"], |frame| {
        let milliseconds = frame.number("duration")?;
        Some(AnimationFrame { tile: frame.number("tileid")?, milliseconds })
    });
    let mut collision = Vec::new();
    if let Some(mut group) = element.take_child("objectgroup") {
        let shapes = group.take_children(|child| child.tag == "object");
        collision.extend(shapes.into_iter().map(objects::loose));
        group.take("id");
        if group != usual_collision_group() {
            element.children.push(group);
        }
    }
    Tile {
        class: element.take_text("type"),
        properties: element.take_properties(),
        weight: element.take_number("probability"),
        image: element.take_image(),
        part: part.iter().any(Option::is_some).then(|| part.map(Option::unwrap_or_default)),
        animation,
        collision,
        extra: element.into_extra(),
    }
}

fn usual_collision_group() -> Element {
    Element::new("objectgroup").with("draworder", "index")
}

/// Whole, whether it has a file of its own or not. `first` is its `firstgid`, if it is in a map.
pub fn of_tileset(tileset: &Tileset, first: Option<u32>) -> Element {
    let Slicing { tile: [width, height], margin, spacing } = tileset.slicing;
    let (columns, count) = match (&tileset.sheet, tileset.columns_and_rows()) {
        (_, Some([columns, rows])) => (Some(columns), Some(columns.saturating_mul(rows))),
        (Some(_), None) => (None, None),
        (None, None) => (None, Some(tileset.tiles.len() as u32)),
    };
    let offset =
        (tileset.offset != [0.0; 2]).then(|| Element::new("tileoffset").at(tileset.offset));
    let mut element = Element::new("tileset")
        .with_some("firstgid", first)
        .with("name", &tileset.name)
        .with_unless("class", &*tileset.class, "")
        .with("tilewidth", width)
        .with("tileheight", height)
        .with_unless("spacing", spacing, 0)
        .with_unless("margin", margin, 0)
        .with_some("tilecount", count)
        .with_some("columns", columns)
        .with_some("objectalignment", tileset.anchor)
        .with_some("tilerendersize", tileset.fits_cell.then_some("grid"))
        .with_some("fillmode", tileset.keeps_proportions.then_some("preserve-aspect-fit"))
        .with_properties(&tileset.properties)
        .holding(offset)
        .holding(of_transformations(tileset.transformations))
        .holding(tileset.sheet.as_ref().map(of_image))
        .with_extra(&tileset.extra);
    if tileset.sheet.is_none() && element.get("columns").is_none() {
        element.set("columns", 0);
    }
    // Tiled wants its terrains before the tiles that use them, and its Wang sets after.
    let mut wang_sets = element.take_child("wangsets").unwrap_or(Element::new("wangsets"));
    wang_sets.children.splice(..0, tileset.auto_tile_sets.iter().map(of_auto_tile_set));
    element
        .holding(tileset.tiles.iter().map(|(&number, tile)| of_tile(number, tile)))
        .holding((!wang_sets.is_bare()).then_some(wang_sets))
}

fn of_tile(number: u32, tile: &Tile) -> Element {
    let frames = tile.animation.iter().map(|frame| {
        Element::new("frame").with("tileid", frame.tile).with("duration", frame.milliseconds)
    });
    let mut element = Element::new("tile")
        .with("id", number)
        .with_unless("type", &*tile.class, "")
        .with_some("probability", tile.weight.map(number_text));
    if let Some([x, y, width, height]) = tile.part {
        element = element.with("x", x).with("y", y);
        element = element.with_unless("width", width, 0).with_unless("height", height, 0);
    }
    let mut element = element
        .with_properties(&tile.properties)
        .holding(tile.image.as_ref().map(of_image))
        .holding(Element::wrapping("animation", frames))
        .with_extra(&tile.extra);
    if !tile.collision.is_empty() {
        let group = element.take_child("objectgroup").unwrap_or_else(usual_collision_group);
        element.children.push(group.holding(tile.collision.iter().map(objects::of_loose)));
    }
    element
}
