//! What both formats say about a map apart from its cells.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::conflicts::CellConflictRecord;
use super::layers::{LayerRecord, LayerRecords};
use super::projection::{hexagon_lengths, projection_of, stagger_word};
use super::spelt::Spelt;
use super::{AnyTilingRecord, PropertyRecords, TilingRecord, choice, each};
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::{Grid, Size};
use crate::storage::ChunkEdge;
use crate::world::Relief;
use crate::world::{ArtRef, ArtSource, Catalog, Map, MapType, StampEntry, Tilesets, WorldPlace};

/// Stands for the rows of a format that keeps its cells elsewhere.
#[derive(Deserialize)]
pub enum NoRows {}

/// Its map is a stamp of the world's library, and no level.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Stamp"))]
struct StampRecord {
    /// Those of one name are variants of one stamp.
    name: String,
    weight: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    key: Option<u8>,
}

/// Where a map lies among the others.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Place"))]
struct PlaceRecord {
    /// In the map's pixels.
    at: [i32; 2],
    /// The Tiled map that it was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<Spelt<ArtSource>>,
}

/// One map.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, bound(serialize = "T: Serialize"))]
#[cfg_attr(
    feature = "schema",
    schemars(rename = "Map", bound = "T: schemars::JsonSchema, R: schemars::JsonSchema")
)]
pub struct MapSettings<T = TilingRecord, R = NoRows> {
    pub name: String,
    /// A map of `rooms` has no terrain or other values. Absent for `painted`.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["painted", "rooms", null])))]
    map_type: Option<String>,
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 65_536)))]
    pub width: u64,
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 65_536)))]
    pub height: u64,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["overhead", "angled", "layered", "hex-pointy", "hex-flat"])))]
    projection: String,
    /// Which rows or columns of a layered or hexagonal map are pushed. Absent for `y/odd`, or on `hex-flat` for `x/odd`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["y/odd", "y/even", "x/odd", "x/even", null])))]
    stagger: Option<String>,
    /// A hexagon's width, height and side, as Tiled has them. Only their proportions count. Absent for a regular one.
    #[serde(skip_serializing_if = "Option::is_none")]
    hexagon: Option<[u32; 3]>,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["none", "horizontal", "vertical", "both"])))]
    wrap: String,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["freely", "never", "garrison"])))]
    stacking: String,
    /// How far one level lifts a diamond, in the map's pixels. Absent for a quarter of a cell's height.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 256)))]
    height_step: Option<u64>,
    /// Every cell that is lower is under water. Absent for 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    sea_level: Option<u8>,
    /// The most levels that a step may go up or down without a ramp. Absent for 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    max_climb: Option<u8>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    class: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    stamp: Option<StampRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<PlaceRecord>,
    #[serde(default)]
    properties: PropertyRecords,
    /// A picture to trace, named as art is.
    #[serde(skip_serializing_if = "Option::is_none")]
    underlay: Option<String>,
    /// A layer that is not listed is as it starts.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    layers: BTreeMap<String, LayerRecord>,
    /// The keys of the layers from the bottom, with a group before what is in it. Absent for those of
    /// a new map. A layer that holds anything is there whether it is listed or not.
    #[serde(skip_serializing_if = "Option::is_none")]
    layer_order: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiling: Option<T>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    conflicts: Vec<CellConflictRecord>,
    /// One for each `y`. A map of rooms may leave out those that are empty.
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "schema", schemars(required, !skip_serializing))]
    pub rows: Option<R>,
}

impl MapSettings {
    pub fn of(map: &Map, catalog: &Catalog) -> Self {
        Self::with_layers(map, catalog, LayerRecords::of(map, catalog))
    }

    /// With nothing left for a reader to add, so that two can be compared.
    pub fn in_full(map: &Map, catalog: &Catalog) -> Self {
        Self::with_layers(map, catalog, LayerRecords::all(&map.layers_in_use(catalog), catalog))
    }

    fn with_layers(map: &Map, catalog: &Catalog, layers: LayerRecords) -> Self {
        Self {
            name: map.name.clone(),
            map_type: map.is_of_rooms().then(|| map.map_type.to_string()),
            width: map.size().width().into(),
            height: map.size().height().into(),
            projection: map.projection.to_string(),
            stagger: stagger_word(map.projection),
            hexagon: hexagon_lengths(map.projection),
            wrap: map.wrap.to_string(),
            stacking: map.stacking.to_string(),
            height_step: map.relief.step.map(Into::into),
            sea_level: Some(map.relief.sea_level).filter(|&own| own != Relief::default().sea_level),
            max_climb: Some(map.relief.max_climb).filter(|&own| own != Relief::default().max_climb),
            class: map.class.clone(),
            stamp: map.stamp.clone().map(|StampEntry { name, weight, key }| StampRecord {
                name,
                weight,
                key,
            }),
            place: map
                .place
                .clone()
                .map(|WorldPlace { at, file }| PlaceRecord { at, file: file.map(Spelt) }),
            properties: PropertyRecords::of(&map.properties),
            underlay: map.underlay.as_ref().map(ToString::to_string),
            layers: layers.records,
            layer_order: layers.order,
            tiling: map.tiling.as_deref().map(TilingRecord::of),
            conflicts: map
                .conflicts
                .iter()
                .map(|own| CellConflictRecord::of(own, catalog))
                .collect(),
            rows: None,
        }
    }
}

impl<T: AnyTilingRecord, R> MapSettings<T, R> {
    /// With no cells and no entities yet.
    pub fn into_blank_map(
        self,
        catalog: &Catalog,
        tilesets: &mut Tilesets,
        edge: ChunkEdge,
    ) -> Result<Map, Cause> {
        let grid = Grid {
            size: Size::new(self.width, self.height).at("width and height")?,
            projection: projection_of(&self.projection, self.stagger, self.hexagon)?,
            wrap: choice(&self.wrap, "wrap")?,
        };
        let mut map = Map::new(self.name, grid, edge);
        map.map_type = self.map_type.map_or(Ok(MapType::Painted), |word| choice(&word, "type"))?;
        map.stacking = choice(&self.stacking, "stacking")?;
        let step = self.height_step.map(|step| {
            let allowed =
                u16::try_from(step).ok().filter(|step| (1..=Relief::MAX_STEP).contains(step));
            allowed.ok_or(format!("{step} is not from 1 to {}", Relief::MAX_STEP))
        });
        map.relief = Relief {
            step: step.transpose().at("height_step")?,
            sea_level: self.sea_level.unwrap_or(map.relief.sea_level),
            max_climb: self.max_climb.unwrap_or(map.relief.max_climb),
        };
        (map.class, map.properties) = (self.class, self.properties.into_model());
        map.stamp =
            self.stamp.map(|StampRecord { name, weight, key }| StampEntry { name, weight, key });
        map.place = self
            .place
            .map(|PlaceRecord { at, file }| WorldPlace { at, file: file.map(|file| file.0) });
        let underlay = self.underlay.map(|name| name.parse::<ArtRef>()).transpose();
        map.underlay = underlay.at("underlay")?.map(|art| art.source);
        let older = self.tiling.map(|tiling| tiling.add_to(&mut map, tilesets)).transpose();
        let older = older.map_err(|cause| cause.inside("tiling"))?.unwrap_or_default();
        let layers = LayerRecords { records: self.layers, order: self.layer_order };
        map.layers = layers.into_model(&map, older, catalog)?;
        if map.layers.iter().any(|layer| layer.id.code().is_some() && !layer.id.is_group()) {
            map.tiling_mut();
        }
        map.conflicts =
            each("conflicts", self.conflicts, |own| own.into_model(&map, catalog))?.into();
        Ok(map)
    }
}
