//! Tiled's Wang sets, to and from our auto-tile sets. What Tiled has no place for is in properties.

use super::element::{Element, colour_text, number_text, parse_colour};
use crate::format::records::AutoTileUsageRecord;
use crate::world::{AutoTileSet, AutoTileTerrain, Matching, Properties, Property, Transformations};

const USAGE: &str = "tilewright.usage";
const LONE_TILES: &str = "tilewright.lone_tiles";
/// Tiled has no set for hexagons, so that is a mixed one with this flag.
const SIX_EDGES: &str = "tilewright.six_edges";
const TRANSFORMATIONS: [&str; 4] = ["hflip", "vflip", "rotate", "preferuntransformed"];

/// A property that holds something else stays.
fn take_json<T: serde::de::DeserializeOwned>(properties: &mut Properties, name: &str) -> Option<T> {
    let value = serde_json::from_str(properties.get(name)?.as_text()?).ok()?;
    properties.remove(name);
    Some(value)
}

fn with_json(
    properties: &Properties,
    name: &str,
    value: Option<impl serde::Serialize>,
) -> Properties {
    let mut all = properties.clone();
    all.extend(
        value.map(|value| (name.to_owned(), Property::Text(serde_json::json!(value).to_string()))),
    );
    all
}

pub fn take_transformations(tileset: &mut Element) -> Transformations {
    let element = tileset.take_child("transformations").unwrap_or(Element::new("transformations"));
    let [flips_across, flips_down, rotates, prefers_untransformed] =
        TRANSFORMATIONS.map(|name| element.flag(name) == Some(true));
    Transformations { flips_across, flips_down, rotates, prefers_untransformed }
}

pub fn of_transformations(allowed: Transformations) -> Option<Element> {
    let Transformations { flips_across, flips_down, rotates, prefers_untransformed } = allowed;
    let flags =
        TRANSFORMATIONS.into_iter().zip([flips_across, flips_down, rotates, prefers_untransformed]);
    (allowed != Transformations::default()).then(|| {
        flags.fold(Element::new("transformations"), |element, (name, flag)| {
            element.with(name, u8::from(flag))
        })
    })
}

/// Tiled writes -1 for none.
fn take_icon(element: &mut Element) -> Option<u32> {
    element.take("tile")?.trim().parse().ok()
}

/// `None` for one from before Tiled 1.5, which has colours of two kinds and turned tiles, or one with too many colours.
pub fn auto_tile_set(element: &Element) -> Option<AutoTileSet> {
    let mut element = element.clone();
    let labels = element.take_all("wangtile", |tile| {
        let labels = tile.get("wangid")?.split(',').map(|label| label.trim().parse::<u8>().ok());
        let labels: [u8; 8] = labels.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some((tile.number("tileid")?, labels))
    });
    let terrains = element.take_all("wangcolor", |terrain| {
        let mut terrain = terrain.clone();
        let mut properties = terrain.take_properties();
        Some(AutoTileTerrain {
            name: terrain.take_text("name"),
            colour: terrain.take_as("color", parse_colour)?,
            icon: take_icon(&mut terrain),
            weight: terrain.take_number("probability").unwrap_or(1.0),
            lone_tiles: take_json(&mut properties, LONE_TILES).unwrap_or_default(),
            properties,
            extra: terrain.into_extra(),
        })
    });
    if terrains.len() > u8::MAX.into()
        || element.children.iter().any(|child| child.tag.starts_with("wang"))
    {
        return None;
    }
    let mut properties = element.take_properties();
    Some(AutoTileSet {
        name: element.take_text("name"),
        matching: match (element.take_parsed("type"), take_json(&mut properties, SIX_EDGES)) {
            (_, Some(true)) => Matching::Hexagon,
            (stated, _) => stated.unwrap_or_default(),
        },
        icon: take_icon(&mut element),
        terrains,
        labels: labels.into_iter().collect(),
        usage: take_json(&mut properties, USAGE).map(AutoTileUsageRecord::into_model),
        properties,
        extra: element.into_extra(),
    })
}

pub fn of_auto_tile_set(set: &AutoTileSet) -> Element {
    let icon = |icon: Option<u32>| icon.map_or(-1, i64::from);
    let terrains = set.terrains.iter().map(|terrain| {
        Element::new("wangcolor")
            .with("name", &terrain.name)
            .with("color", colour_text(terrain.colour))
            .with("tile", icon(terrain.icon))
            .with("probability", number_text(terrain.weight))
            .with_properties(&with_json(
                &terrain.properties,
                LONE_TILES,
                Some(&terrain.lone_tiles).filter(|tiles| !tiles.is_empty()),
            ))
            .with_extra(&terrain.extra)
    });
    let labels = set.labels.iter().map(|(tile, labels)| {
        let text = labels.map(|label| label.to_string()).join(",");
        Element::new("wangtile").with("tileid", tile).with("wangid", text)
    });
    let has_six_edges = set.matching == Matching::Hexagon;
    let properties = with_json(&set.properties, SIX_EDGES, has_six_edges.then_some(true));
    Element::new("wangset")
        .with("name", &set.name)
        .with("type", if has_six_edges { Matching::Mixed } else { set.matching })
        .with("tile", icon(set.icon))
        .with_properties(&with_json(&properties, USAGE, set.usage.map(AutoTileUsageRecord::of)))
        .holding(terrains)
        .holding(labels)
        .with_extra(&set.extra)
}
