//! The picture of a tileset, a tile or an image layer, as a file holds it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::extra::ExtraRecord;
use super::spelt::Spelt;
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{ArtSource, Image, ImageSource, Rgb};

/// It has either a `source` or `data`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Image"))]
pub struct ImageRecord {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Spelt<ArtSource>>,
    /// A picture file in base64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    data: Option<String>,
    /// If the source is in RPG Maker's A2 layout, the size of its tiles. It is read as 8×6 tiles for each block.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    a2_tile_size: Option<[u32; 2]>,
    /// In pixels, as it was last seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    size: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    transparent: Option<Spelt<Rgb>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra: Option<ExtraRecord>,
}

impl ImageRecord {
    pub fn of(Image { source, size, transparent, extra }: &Image) -> Self {
        let a2_tile_size = if let ImageSource::A2(_, tile) = source { Some(*tile) } else { None };
        let (source, data) = match source {
            ImageSource::File(file) | ImageSource::A2(file, _) => (Some(Spelt(file.clone())), None),
            ImageSource::Embedded(bytes) => (None, Some(BASE64_STANDARD.encode(bytes))),
        };
        Self {
            source,
            data,
            a2_tile_size,
            size: *size,
            transparent: transparent.map(Spelt),
            extra: ExtraRecord::of(extra),
        }
    }

    pub fn model(record: Option<Self>, place: &str) -> Result<Option<Image>, Cause> {
        let Some(Self { source, data, a2_tile_size, size, transparent, extra }) = record else {
            return Ok(None);
        };
        let source = match (source, data) {
            (Some(file), None) if let Some(tile) = a2_tile_size => ImageSource::A2(file.0, tile),
            (Some(file), None) => ImageSource::File(file.0),
            (None, Some(data)) => {
                ImageSource::Embedded(BASE64_STANDARD.decode(data).at(place)?.into())
            }
            _ => return Err(Cause::invalid(place, "it needs either a source or data")),
        };
        let extra = ExtraRecord::model(extra).map_err(|cause| cause.inside(place))?;
        Ok(Some(Image { source, size, transparent: transparent.map(|colour| colour.0), extra }))
    }
}
