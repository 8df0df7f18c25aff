//! How a map holds tiles and objects, as a file has it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::extra::ExtraRecord;
use super::object::LooseObjectRecord;
use super::projection::{hexagon_lengths, projection_of, stagger_word};
use super::spelt::Spelt;
use super::{each, is_default};
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{
    ArtSource, Gid, Layer, MAX_TILE_SIDE, Map, MapTileset, RenderOrder, TilesetId, Tilesets, Tiling,
};

/// Each format version has its own record of a tiling.
pub trait AnyTilingRecord {
    /// Gives the map its tiling. Returns the layers that were listed in it.
    fn add_to(self, map: &mut Map, tilesets: &mut Tilesets) -> Result<Vec<Layer>, Cause>;
}

/// One of the world's tilesets, as this map numbers it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "MapTileset"))]
struct MapTilesetRecord {
    /// The number of its first tile.
    first: u32,
    id: Spelt<TilesetId>,
    /// Only a template uses it.
    #[serde(default, skip_serializing_if = "is_default")]
    borrowed: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Tiling"))]
pub struct TilingRecord {
    /// A cell's width and height in pixels, in the projection and stagger that the tiles were made for.
    tile_size: [u32; 2],
    projection: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stagger: Option<String>,
    /// As a map has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hexagon: Option<[u32; 3]>,
    /// Tiled's coordinates of the first cell.
    origin: [i32; 2],
    /// If it is infinite in Tiled, the size that it declares there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    infinite: Option<[u32; 2]>,
    /// `right-down`, `right-up`, `left-down` or `left-up`.
    #[serde(default, skip_serializing_if = "is_default")]
    render_order: Spelt<RenderOrder>,
    /// In order of `first`.
    tilesets: Vec<MapTilesetRecord>,
    /// By path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    templates: BTreeMap<String, LooseObjectRecord>,
    /// The least ids that a new layer and a new object get in Tiled.
    #[serde(default, skip_serializing_if = "is_default")]
    next_numbers: [u32; 2],
    /// What the import could not find or carry.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra: Option<ExtraRecord>,
}

/// With no tilesets yet.
pub fn blank_tiling(
    tile_size: [u32; 2],
    projection: &str,
    stagger: Option<String>,
    hexagon: Option<[u32; 3]>,
    origin: [i32; 2],
) -> Result<Tiling, Cause> {
    if !tile_size.iter().all(|side| (1..=MAX_TILE_SIDE).contains(side)) {
        return Err(Cause::invalid("tile_size", "each side must be from 1 to 16384"));
    }
    if origin.iter().any(|along| along % 2 != 0) {
        return Err(Cause::invalid("origin", "both must be even"));
    }
    Ok(Tiling { origin, ..Tiling::new(projection_of(projection, stagger, hexagon)?, tile_size) })
}

/// Adds it after the others.
pub fn list_tileset(tiling: &mut Tiling, set: MapTileset) -> Result<(), Cause> {
    let least = tiling.tilesets.last().map_or(1, |last| last.first);
    if !(least..=Gid::MAX_NUMBER).contains(&set.first) {
        return Err(Cause::invalid("first", "it is out of order, or not a tile's number"));
    }
    if tiling.position_of(set.tileset.id).is_some() {
        return Err(Cause::invalid("id", "it is listed twice"));
    }
    tiling.tilesets.push(set);
    Ok(())
}

impl TilingRecord {
    pub fn of(tiling: &Tiling) -> Self {
        let tilesets = tiling.tilesets.iter().map(|set| MapTilesetRecord {
            first: set.first,
            id: Spelt(set.tileset.id),
            borrowed: set.is_borrowed,
        });
        let templates = tiling.templates.iter();
        Self {
            tile_size: tiling.tile_size,
            projection: tiling.made_for.to_string(),
            stagger: stagger_word(tiling.made_for),
            hexagon: hexagon_lengths(tiling.made_for),
            origin: tiling.origin,
            infinite: tiling.infinite,
            render_order: Spelt(tiling.render_order),
            tilesets: tilesets.collect(),
            templates: templates
                .map(|(file, own)| (file.to_string(), LooseObjectRecord::of(own)))
                .collect(),
            next_numbers: [tiling.next_layer_number, tiling.next_object_number],
            notes: tiling.notes.clone(),
            extra: ExtraRecord::of(&tiling.extra),
        }
    }
}

impl AnyTilingRecord for TilingRecord {
    fn add_to(self, map: &mut Map, tilesets: &mut Tilesets) -> Result<Vec<Layer>, Cause> {
        let mut tiling = Tiling {
            infinite: self.infinite,
            render_order: self.render_order.0,
            next_layer_number: self.next_numbers[0].max(1),
            next_object_number: self.next_numbers[1].max(1),
            notes: self.notes,
            extra: ExtraRecord::model(self.extra)?,
            ..blank_tiling(
                self.tile_size,
                &self.projection,
                self.stagger,
                self.hexagon,
                self.origin,
            )?
        };
        each("tilesets", self.tilesets, |MapTilesetRecord { first, id, borrowed }| {
            let tileset =
                tilesets.get(id.0).ok_or("the world has no such tileset").at("id")?.clone();
            list_tileset(&mut tiling, MapTileset { first, is_borrowed: borrowed, tileset })
        })?;
        for (path, template) in self.templates {
            let template = template.into_model().map_err(|cause| cause.inside("templates"))?;
            tiling.templates.insert(ArtSource::from_path(&path), template);
        }
        map.tiling = Some(tiling.into());
        Ok(Vec::new())
    }
}
