//! A world's tilesets as a file holds them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::auto_tile_set::{AutoTileSetRecord, TransformationsRecord};
use super::extra::ExtraRecord;
use super::image::ImageRecord;
use super::object::LooseObjectRecord;
use super::spelt::Spelt;
use super::{PropertyRecords, each, is_default};
use crate::format::Cause;
use crate::world::{Anchor, AnimationFrame, ArtSource, Slicing, Tile, Tileset, TilesetId};

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Tileset"))]
pub struct TilesetRecord {
    /// 16 hexadecimal digits.
    id: Spelt<TilesetId>,
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    class: String,
    /// The `.tsx` or `.tsj` that it was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<Spelt<ArtSource>>,
    /// That file could not be read.
    #[serde(default, skip_serializing_if = "is_default")]
    missing: bool,
    /// Absent for a collection of pictures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sheet: Option<ImageRecord>,
    tile_size: [u32; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    margin: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    spacing: u32,
    /// How many columns its tiles may have been painted with, while that is still to be decided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    former_columns: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    offset: [f64; 2],
    /// Of its tile objects, such as `bottomleft`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    anchor: Option<Spelt<Anchor>>,
    #[serde(default, skip_serializing_if = "is_default")]
    fits_cell: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    keeps_proportions: bool,
    /// Only those that have anything to be said.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tiles: Vec<TileRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    auto_tile_sets: Vec<AutoTileSetRecord>,
    #[serde(default, skip_serializing_if = "is_default")]
    transformations: TransformationsRecord,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra: Option<ExtraRecord>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Tile"))]
struct TileRecord {
    /// Its number in the tileset.
    id: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    image: Option<ImageRecord>,
    /// Left, top, width and height in that image.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    part: Option<[u32; 4]>,
    /// Each frame's tile and milliseconds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    animation: Vec<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    collision: Vec<LooseObjectRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra: Option<ExtraRecord>,
}

impl TilesetRecord {
    pub fn of(tileset: &Tileset) -> Self {
        let Tileset {
            id,
            name,
            class,
            file,
            is_missing,
            sheet,
            slicing,
            former_columns,
            offset,
            anchor,
            fits_cell,
            keeps_proportions,
            tiles,
            auto_tile_sets,
            transformations,
            properties,
            extra,
        } = tileset;
        Self {
            id: Spelt(*id),
            name: name.clone(),
            class: class.clone(),
            file: file.clone().map(Spelt),
            missing: *is_missing,
            sheet: sheet.as_ref().map(ImageRecord::of),
            tile_size: slicing.tile,
            margin: slicing.margin,
            spacing: slicing.spacing,
            former_columns: *former_columns,
            offset: *offset,
            anchor: anchor.map(Spelt),
            fits_cell: *fits_cell,
            keeps_proportions: *keeps_proportions,
            tiles: tiles.iter().map(|(&id, tile)| TileRecord::of(id, tile)).collect(),
            auto_tile_sets: auto_tile_sets.iter().map(AutoTileSetRecord::of).collect(),
            transformations: TransformationsRecord::of(*transformations),
            properties: PropertyRecords::of(properties),
            extra: ExtraRecord::of(extra),
        }
    }

    pub fn into_model(self) -> Result<Tileset, Cause> {
        let count = self.tiles.len();
        let tiles = BTreeMap::from_iter(each("tiles", self.tiles, TileRecord::into_model)?);
        if tiles.len() < count {
            return Err(Cause::invalid("tiles", "an id is used twice"));
        }
        Ok(Tileset {
            id: self.id.0,
            name: self.name,
            class: self.class,
            file: self.file.map(|file| file.0),
            is_missing: self.missing,
            sheet: ImageRecord::model(self.sheet, "sheet")?,
            slicing: Slicing { tile: self.tile_size, margin: self.margin, spacing: self.spacing },
            former_columns: self.former_columns,
            offset: self.offset,
            anchor: self.anchor.map(|anchor| anchor.0),
            fits_cell: self.fits_cell,
            keeps_proportions: self.keeps_proportions,
            tiles,
            auto_tile_sets: each(
                "auto_tile_sets",
                self.auto_tile_sets,
                AutoTileSetRecord::into_model,
            )?,
            transformations: self.transformations.into_model(),
            properties: self.properties.into_model(),
            extra: ExtraRecord::model(self.extra)?,
        })
    }
}

impl TileRecord {
    fn of(id: u32, tile: &Tile) -> Self {
        let Tile { class, properties, weight, image, part, animation, collision, extra } = tile;
        Self {
            id,
            class: class.clone(),
            properties: PropertyRecords::of(properties),
            weight: *weight,
            image: image.as_ref().map(ImageRecord::of),
            part: *part,
            animation: animation.iter().map(|frame| [frame.tile, frame.milliseconds]).collect(),
            collision: collision.iter().map(LooseObjectRecord::of).collect(),
            extra: ExtraRecord::of(extra),
        }
    }

    fn into_model(self) -> Result<(u32, Tile), Cause> {
        let frames = self.animation.into_iter();
        let tile = Tile {
            class: self.class,
            properties: self.properties.into_model(),
            weight: self.weight,
            image: ImageRecord::model(self.image, "image")?,
            part: self.part,
            animation: frames
                .map(|[tile, milliseconds]| AnimationFrame { tile, milliseconds })
                .collect(),
            collision: each("collision", self.collision, LooseObjectRecord::into_model)?,
            extra: ExtraRecord::model(self.extra)?,
        };
        Ok((self.id, tile))
    }
}
