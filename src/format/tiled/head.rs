//! The `map` element itself, without its tilesets and layers.

use super::element::Element;
use crate::grid::{Hexagon, Projection};
use crate::world::{Map, Properties, Tiling};

/// Takes up all that is left of it once its grid has been read, and returns its properties.
pub fn read(mut head: Element, tiling: &mut Tiling) -> Properties {
    let declared = ["width", "height"].map(|name| head.take_parsed(name).unwrap_or(1));
    tiling.infinite = (head.take_flag("infinite") == Some(true)).then_some(declared);
    tiling.render_order = head.take_parsed("renderorder").unwrap_or_default();
    [tiling.next_layer_number, tiling.next_object_number] = ["nextlayerid", "nextobjectid"]
        .map(|name| head.take(name).and_then(|next| next.trim().parse().ok()).unwrap_or(1).max(1));
    let properties = head.take_properties();
    tiling.extra = head.into_extra();
    properties
}

pub fn of_map(map: &Map, tiling: &Tiling) -> Element {
    let orientation = match map.projection {
        Projection::Overhead => "orthogonal",
        Projection::Angled => "isometric",
        Projection::Layered | Projection::Restaggered(_) => "staggered",
        Projection::Hexagonal { .. } => "hexagonal",
    };
    let left = Element::new("map").with_extra(&tiling.extra);
    let [width, height] = tiling.infinite.unwrap_or([map.size().width(), map.size().height()]);
    let stagger = map.projection.stagger();
    // Only 1.9 says `class` where we write `type`.
    let version =
        left.get("version").map(|version| if version == "1.9" { "1.10" } else { version });
    Element::new("map")
        .with("version", version.unwrap_or("1.8"))
        .with_some("tiledversion", left.get("tiledversion"))
        .with_unless("class", &*map.class, "")
        .with("orientation", orientation)
        .with("renderorder", tiling.render_order)
        .with("width", width)
        .with("height", height)
        .with("tilewidth", tiling.tile_size[0])
        .with("tileheight", tiling.tile_size[1])
        .with("infinite", u8::from(tiling.infinite.is_some()))
        .with_some(
            "hexsidelength",
            map.projection.with_cell_size(tiling.tile_size).hexagon().map(Hexagon::side),
        )
        .with_some("staggeraxis", stagger.map(|own| if own.is_by_columns() { "x" } else { "y" }))
        .with_some("staggerindex", stagger.map(|own| if own.is_even() { "even" } else { "odd" }))
        .with("nextlayerid", map.unused_layer_number())
        .with("nextobjectid", tiling.next_object_number)
        .with_properties(&map.properties)
        .with_extra(&tiling.extra)
}
