//! What came from Tiled, as our files hold it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entity::Common;
use super::map::projection_of;
use super::{PropertyRecords, each, is_false};
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{
    Body, Code, Element, Entity, Gid, LayerSort, MAX_DEPTH, MAX_TILE_LAYERS, MAX_TILE_SIDE, Object,
    TileLayer, Tileset, Tiling,
};

/// A part of a Tiled file, in the shape of its XML.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Element")]
struct ElementRecord {
    tag: String,
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    #[schemars(with = "BTreeMap<String, String>")]
    attributes: serde_json::Map<String, Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    children: Vec<ElementRecord>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
}

impl ElementRecord {
    fn of(Element { tag, attributes, children, text }: &Element) -> Self {
        let attributes = attributes
            .iter()
            .map(|(name, value)| (name.to_string(), value.as_str().into()))
            .collect();
        Self {
            tag: tag.to_string(),
            attributes,
            children: children.iter().map(Self::of).collect(),
            text: text.clone(),
        }
    }

    fn into_model(self) -> Result<Element, Cause> {
        if let Some(name) =
            self.attributes.keys().chain([&self.tag]).find(|name| !Element::is_name(name))
        {
            return Err(Cause::invalid(
                "element",
                format!("{name:?} cannot be the name of a tag or an attribute"),
            ));
        }
        let attributes = self.attributes.into_iter().map(|(name, value)| {
            (name.into(), value.as_str().map_or_else(|| value.to_string().into(), Into::into))
        });
        Ok(Element {
            tag: self.tag.into(),
            attributes: attributes.collect(),
            children: each("children", self.children, Self::into_model)?,
            text: self.text,
        })
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Tileset")]
struct TilesetRecord {
    /// The number of its first tile.
    first: u32,
    /// Only a template uses it.
    #[serde(default, skip_serializing_if = "is_false")]
    borrowed: bool,
    element: ElementRecord,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "TileLayer")]
struct TileLayerRecord {
    id: u32,
    /// How many groups it is in.
    depth: usize,
    /// A `layer`, an `objectgroup`, an `imagelayer` or a `group`, without what is in it.
    element: ElementRecord,
}

/// A map's tilesets and its layers of tiles, objects and images.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Tiling")]
pub struct TilingRecord {
    /// A cell's width and height in pixels, in the projection and stagger that the tiles were made for.
    tile_size: [u32; 2],
    projection: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stagger: Option<String>,
    /// Tiled's coordinates of the first cell.
    origin: [i32; 2],
    /// Tiled's `map`, without its grid, tilesets and layers.
    head: ElementRecord,
    tilesets: Vec<TilesetRecord>,
    /// From the bottom. A group comes just before what is in it.
    layers: Vec<TileLayerRecord>,
    /// The object of each template, by its path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    templates: BTreeMap<String, ElementRecord>,
    /// What the import could not find or carry.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

impl TilingRecord {
    pub fn of(tiling: &Tiling) -> Self {
        Self {
            tile_size: tiling.tile_size,
            projection: tiling.made_for.to_string(),
            stagger: super::map::stagger_word(tiling.made_for),
            origin: tiling.origin,
            head: ElementRecord::of(&tiling.head),
            tilesets: tiling
                .tilesets
                .iter()
                .map(|set| TilesetRecord {
                    first: set.first,
                    borrowed: set.is_borrowed,
                    element: ElementRecord::of(&set.element),
                })
                .collect(),
            layers: tiling
                .layers
                .iter()
                .map(|layer| TileLayerRecord {
                    id: layer.id.0,
                    depth: layer.depth,
                    element: ElementRecord::of(&layer.element),
                })
                .collect(),
            templates: tiling
                .templates
                .iter()
                .map(|(path, object)| (path.clone(), ElementRecord::of(object)))
                .collect(),
            notes: tiling.notes.clone(),
        }
    }

    pub fn into_model(self) -> Result<Tiling, Cause> {
        let require =
            |holds: bool, place: &str, reason: &str| holds.then_some(()).ok_or(reason).at(place);
        require(
            self.tile_size.iter().all(|side| (1..=MAX_TILE_SIDE).contains(side)),
            "tile_size",
            "each side must be from 1 to 16384",
        )?;
        require(self.origin.iter().all(|along| along % 2 == 0), "origin", "both must be even")?;
        require(self.layers.len() <= MAX_TILE_LAYERS, "layers", "the most is 4096")?;
        let (mut ids, mut deepest, mut last) = (FxHashSet::from_iter([0]), 0, 1);
        let layers = each("layers", self.layers, |TileLayerRecord { id, depth, element }| {
            let sort = element
                .tag
                .parse::<LayerSort>()
                .map_err(|_| "it is not one of Tiled's layers")
                .at("element.tag")?;
            require(ids.insert(id), "id", "it is 0, or another layer's")?;
            require(
                depth <= deepest.min(MAX_DEPTH),
                "depth",
                "no group that deep comes before it",
            )?;
            deepest = depth + usize::from(sort == LayerSort::Group);
            Ok(TileLayer { id: Code(id), sort, depth, element: element.into_model()? })
        })?;
        let tilesets =
            each("tilesets", self.tilesets, |TilesetRecord { first, borrowed, element }| {
                require(
                    (std::mem::replace(&mut last, first)..=Gid::MAX_NUMBER).contains(&first),
                    "first",
                    "it is out of order, or not a tile's number",
                )?;
                Ok(Tileset {
                    first,
                    is_borrowed: borrowed,
                    element: Arc::new(element.into_model()?),
                })
            })?;
        let templates = self
            .templates
            .into_iter()
            .map(|(path, object)| Ok((path, object.into_model()?)))
            .collect::<Result<_, Cause>>()?;
        let blank = Tiling::new(projection_of(&self.projection, self.stagger)?, self.tile_size);
        Ok(Tiling {
            origin: self.origin,
            head: self.head.into_model()?,
            tilesets,
            layers,
            templates,
            notes: self.notes,
            ..blank
        })
    }
}

/// One of Tiled's objects. `x` and `y` are the cell nearest to it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Object")]
pub struct ObjectRecord {
    /// 16 hexadecimal digits.
    id: String,
    x: u32,
    y: u32,
    /// From the centre of that cell, in Tiled's units for objects.
    offset: [f64; 2],
    /// The id of its layer, and its place there.
    layer: u32,
    order: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
    element: ElementRecord,
}

impl ObjectRecord {
    pub(super) fn of(Common { id, x, y, name, properties, .. }: Common, object: &Object) -> Self {
        Self {
            id,
            x,
            y,
            offset: object.offset,
            layer: object.layer.0,
            order: object.order,
            name,
            properties,
            element: ElementRecord::of(&object.element),
        }
    }

    pub(super) fn into_model(self) -> Result<Entity, Cause> {
        let Self { id, x, y, offset, layer, order, name, properties, element } = self;
        let object = Object { layer: Code(layer), order, offset, element: element.into_model()? };
        Common { id, x, y, floor: 0, name, properties }.into_model(Body::Object(object.into()))
    }
}
