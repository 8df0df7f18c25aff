//! A tileset's auto-tile sets as a file holds them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::extra::ExtraRecord;
use super::spelt::Spelt;
use super::{PropertyRecords, each, is_default};
use crate::format::Cause;
use crate::grid::{CellShape, HexTop};
use crate::world::{
    AutoTileSet, AutoTileTarget, AutoTileTerrain, AutoTileUsage, Colour, Matching, Transformations,
};

/// Tiled's Wang set.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "AutoTileSet"))]
pub struct AutoTileSetRecord {
    name: String,
    /// `corner`, `edge`, `mixed` or `hexagon`.
    matching: Spelt<Matching>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    icon: Option<u32>,
    terrains: Vec<AutoTileTerrainRecord>,
    /// By tile: each edge and corner, clockwise from the top edge. 1 is the first terrain.
    labels: BTreeMap<String, [u8; 8]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    usage: Option<AutoTileUsageRecord>,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra: Option<ExtraRecord>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "AutoTileTerrain"))]
struct AutoTileTerrainRecord {
    name: String,
    colour: Spelt<Colour>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    icon: Option<u32>,
    weight: f64,
    /// The tiles for a cell of it that joins no neighbour.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lone_tiles: Vec<u32>,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra: Option<ExtraRecord>,
}

/// What a set is the look of.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "AutoTileUsage"))]
pub struct AutoTileUsageRecord {
    /// `terrain` or `routes`, whose kinds have the names of the set's terrains, or `walls`.
    draws: Spelt<AutoTileTarget>,
    /// Its tiles are isometric.
    #[serde(default, skip_serializing_if = "is_default")]
    diamonds: bool,
    /// Its tiles are for `pointy` or `flat` hexagons.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hexagons: Option<Spelt<HexTop>>,
    /// The terrain that the others lie on. 1 is the first.
    #[serde(default, skip_serializing_if = "is_default")]
    background: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    seed: u32,
    /// The trees, tufts and peaks of the terrain's own art stand on its tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    keeps_props: bool,
}

impl AutoTileUsageRecord {
    pub fn of(
        AutoTileUsage { target, shape, background, seed, keeps_props }: AutoTileUsage,
    ) -> Self {
        Self {
            draws: Spelt(target),
            diamonds: shape == CellShape::Diamond,
            hexagons: shape.projection().hexagon().map(|hexagon| Spelt(hexagon.top())),
            background,
            seed,
            keeps_props,
        }
    }

    pub fn into_model(self) -> AutoTileUsage {
        let Self { draws, diamonds, hexagons, background, seed, keeps_props } = self;
        let shape = if diamonds { CellShape::Diamond } else { CellShape::Square };
        let shape = hexagons.map_or(shape, |top| CellShape::Hexagon(top.0));
        AutoTileUsage { target: draws.0, shape, background, seed, keeps_props }
    }
}

/// How tiles may be turned, to stand in for shapes that an auto-tile set lacks.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Transformations"))]
pub struct TransformationsRecord {
    flips_across: bool,
    flips_down: bool,
    rotates: bool,
    prefers_untransformed: bool,
}

impl TransformationsRecord {
    pub fn of(
        Transformations { flips_across, flips_down, rotates, prefers_untransformed }: Transformations,
    ) -> Self {
        Self { flips_across, flips_down, rotates, prefers_untransformed }
    }

    pub fn into_model(self) -> Transformations {
        let Self { flips_across, flips_down, rotates, prefers_untransformed } = self;
        Transformations { flips_across, flips_down, rotates, prefers_untransformed }
    }
}

impl AutoTileSetRecord {
    pub fn of(set: &AutoTileSet) -> Self {
        let AutoTileSet { name, matching, icon, terrains, labels, usage, properties, extra } = set;
        let terrains = terrains.iter().map(|terrain| AutoTileTerrainRecord {
            name: terrain.name.clone(),
            colour: Spelt(terrain.colour),
            icon: terrain.icon,
            weight: terrain.weight,
            lone_tiles: terrain.lone_tiles.clone(),
            properties: PropertyRecords::of(&terrain.properties),
            extra: ExtraRecord::of(&terrain.extra),
        });
        Self {
            name: name.clone(),
            matching: Spelt(*matching),
            icon: *icon,
            terrains: terrains.collect(),
            labels: labels.iter().map(|(tile, labels)| (tile.to_string(), *labels)).collect(),
            usage: usage.map(AutoTileUsageRecord::of),
            properties: PropertyRecords::of(properties),
            extra: ExtraRecord::of(extra),
        }
    }

    pub fn into_model(self) -> Result<AutoTileSet, Cause> {
        if self.terrains.len() > u8::MAX.into() {
            return Err(Cause::invalid("terrains", "a set has at most 255"));
        }
        let terrains = each("terrains", self.terrains, |terrain| {
            Ok(AutoTileTerrain {
                name: terrain.name,
                colour: terrain.colour.0,
                icon: terrain.icon,
                weight: terrain.weight,
                lone_tiles: terrain.lone_tiles,
                properties: terrain.properties.into_model(),
                extra: ExtraRecord::model(terrain.extra)?,
            })
        })?;
        let labels = self.labels.into_iter().map(|(tile, labels)| match tile.parse() {
            Ok(number) => Ok((number, labels)),
            Err(_) => Err(Cause::invalid("labels", format!("{tile:?} is not a tile's number"))),
        });
        Ok(AutoTileSet {
            name: self.name,
            matching: self.matching.0,
            icon: self.icon,
            terrains,
            labels: labels.collect::<Result<_, _>>()?,
            usage: self.usage.map(AutoTileUsageRecord::into_model),
            properties: self.properties.into_model(),
            extra: ExtraRecord::model(self.extra)?,
        })
    }
}
