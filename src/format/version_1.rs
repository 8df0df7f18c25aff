//! Reading format version 1, where it differs from the present one.
//!
//! It kept each map's tilesets, its layers of tiles and objects, and its objects as Tiled's elements.
//! Every tile keeps its `gid`, and every layer its id. Maps share a tileset if theirs are equal.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Cause;
use super::error::At;
use super::records::{
    AnyTilingRecord, IntoEntity, PropertyRecords, blank_tiling, each, list_tileset,
};
use super::tiled::StoredElement;
use crate::grid::Cell;
use crate::world::{
    ArtSource, Catalog, Code, Entity, Layer, MAX_DEPTH, Map, MapTileset, Properties, Tilesets,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TilesetRecord {
    first: u32,
    #[serde(default)]
    borrowed: bool,
    element: StoredElement,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LayerRecord {
    id: u32,
    depth: usize,
    element: StoredElement,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TilingRecord {
    tile_size: [u32; 2],
    projection: String,
    stagger: Option<String>,
    origin: [i32; 2],
    head: StoredElement,
    tilesets: Vec<TilesetRecord>,
    layers: Vec<LayerRecord>,
    #[serde(default)]
    templates: BTreeMap<String, StoredElement>,
    #[serde(default)]
    notes: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectRecord {
    id: String,
    x: u32,
    y: u32,
    offset: [f64; 2],
    layer: u32,
    order: u32,
    #[serde(default)]
    name: String,
    #[serde(default)]
    properties: PropertyRecords,
    element: StoredElement,
}

/// Ours and Tiled's were kept apart, so the two may have one name for different values.
pub fn join_properties(own: &mut Properties, of_tiled: Properties) {
    for (mut name, value) in of_tiled {
        while own.get(&name).is_some_and(|other| *other != value) {
            name += " (Tiled)";
        }
        own.insert(name, value);
    }
}

/// Every map had every layer. One with layers of Tiled's keeps only those of ours that were changed, and
/// gets back those that hold anything.
pub fn drop_unused_layers(map: &mut Map) {
    if map.layers.iter().any(|layer| layer.id.code().is_some()) {
        map.layers.edit(|layers| {
            layers.retain(|layer| layer.id.code().is_some() || layer.state != Default::default())
        });
    }
}

impl AnyTilingRecord for TilingRecord {
    fn add_to(self, map: &mut Map, tilesets: &mut Tilesets) -> Result<Vec<Layer>, Cause> {
        let mut tiling =
            blank_tiling(self.tile_size, &self.projection, self.stagger, None, self.origin)?;
        join_properties(&mut map.properties, self.head.into_head(&mut tiling)?);
        tiling.notes = self.notes;
        each("tilesets", self.tilesets, |TilesetRecord { first, borrowed, element }| {
            let listed = Vec::from_iter(tiling.tilesets.iter().map(|set| set.tileset.id));
            let tileset = tilesets.share(element.into_tileset()?, &listed);
            list_tileset(&mut tiling, MapTileset { first, is_borrowed: borrowed, tileset })
        })?;
        for (path, template) in self.templates {
            tiling.templates.insert(ArtSource::from_path(&path), template.into_template()?);
        }
        map.tiling = Some(tiling.into());

        let mut deepest = 0;
        each("layers", self.layers, |LayerRecord { id, depth, element }| {
            (id > 0).then_some(()).ok_or("it is 0").at("id")?;
            let has_a_group = depth <= deepest.min(MAX_DEPTH);
            has_a_group.then_some(()).ok_or("no group that deep comes before it").at("depth")?;
            let layer = element.into_layer(Code(id), depth)?;
            deepest = depth + usize::from(layer.id.is_group());
            Ok(layer)
        })
    }
}

impl IntoEntity for ObjectRecord {
    fn into_entity(self, _: &Catalog) -> Result<Entity, Cause> {
        let id = self.id.parse().at("id")?;
        let mut entity = self.element.into_object(id, Code(self.layer), self.order)?;
        entity.position.cell = Cell::new(self.x, self.y);
        if !self.name.is_empty() {
            entity.name = self.name;
        }
        let of_tiled = std::mem::replace(&mut entity.properties, self.properties.into_model());
        join_properties(&mut entity.properties, of_tiled);
        if let Some(object) = entity.object_mut() {
            object.offset = self.offset;
        }
        Ok(entity)
    }
}
