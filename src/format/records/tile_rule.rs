//! A tile layer's rules as a file holds them.

use serde::{Deserialize, Serialize};

use super::spelt::Spelt;
use super::{each, is_default, percentage};
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::Lattice;
use crate::world::{
    Condition, Gid, MAX_RULE_RADIUS, MAX_RULES, Patches, RuleOffset, RuleValue, TileRef, TileRule,
    TilesetId,
};

/// A rule has no more conditions than this, and no more tiles.
const MAX_PARTS: usize = 4096;

/// Puts tiles on the unpainted cells of its layer, wherever its conditions hold.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "TileRule"))]
pub struct TileRuleRecord {
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    off: bool,
    conditions: Vec<ConditionRecord>,
    /// Of those that have the same `at`, one is chosen.
    tiles: Vec<RuleTileRecord>,
    /// From 0 to 100.
    chance: u8,
    /// The size of the patches that it keeps to, in cells, and the percentage of the map that they cover.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    patches: Option<[u8; 2]>,
    /// It applies on one in so many lines of the lattice, each way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    period: Option<[u8; 2]>,
    /// Which of those lines.
    #[serde(default, skip_serializing_if = "is_default")]
    phase: [u8; 2],
    /// Whether it applies mirrored too: left to right, and top to bottom.
    #[serde(default, skip_serializing_if = "is_default")]
    mirrors: [bool; 2],
    #[serde(default)]
    seed: u32,
}

/// With none of `is`, `at_least` and `tile`, the cell must hold anything at all.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "RuleCondition"))]
struct ConditionRecord {
    /// Lattice steps from the middle of the pattern, each from -4 to 4.
    at: [i8; 2],
    /// Its name.
    layer: String,
    /// The name of a kind or a choice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    is: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at_least: Option<u32>,
    /// A tileset's id, and a number in that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tile: Option<(Spelt<TilesetId>, u32)>,
    /// The cell must not hold that.
    #[serde(default, skip_serializing_if = "is_default")]
    not: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "RuleTile"))]
struct RuleTileRecord {
    at: [i8; 2],
    /// A tileset's id, and a number in that, with flips as in a gid.
    tile: (Spelt<TilesetId>, u32),
}

fn offset([u, v]: [i8; 2]) -> Result<RuleOffset, Cause> {
    RuleOffset::of(Lattice::new(u.into(), v.into()))
        .ok_or(format!("each must be from -{MAX_RULE_RADIUS} to {MAX_RULE_RADIUS}"))
        .at("at")
}

fn tile_record(TileRef { tileset, tile }: TileRef) -> (Spelt<TilesetId>, u32) {
    (Spelt(tileset), tile.0)
}

fn tile_of((tileset, tile): (Spelt<TilesetId>, u32)) -> TileRef {
    TileRef { tileset: tileset.0, tile: Gid(tile) }
}

impl ConditionRecord {
    fn of(Condition { at, layer, value, is_negated }: &Condition) -> Self {
        let mut record = Self {
            at: at.0,
            layer: layer.clone(),
            is: None,
            at_least: None,
            tile: None,
            not: *is_negated,
        };
        match value {
            RuleValue::Anything => {}
            RuleValue::Named(name) => record.is = Some(name.clone()),
            RuleValue::AtLeast(least) => record.at_least = Some(*least),
            RuleValue::Tile(tile) => record.tile = Some(tile_record(*tile)),
        }
        record
    }

    fn into_model(self) -> Result<Condition, Cause> {
        let value = match (self.is, self.at_least, self.tile) {
            (None, None, None) => RuleValue::Anything,
            (Some(name), None, None) => RuleValue::Named(name),
            (None, Some(least), None) => RuleValue::AtLeast(least),
            (None, None, Some(tile)) => RuleValue::Tile(tile_of(tile)),
            _ => {
                return Err(Cause::invalid(
                    "is",
                    "a condition has at most one of is, at_least and tile",
                ));
            }
        };
        Ok(Condition { at: offset(self.at)?, layer: self.layer, value, is_negated: self.not })
    }
}

impl TileRuleRecord {
    pub fn of(rule: &TileRule) -> Self {
        let TileRule {
            name,
            is_on,
            conditions,
            tiles,
            chance,
            patches,
            period,
            phase,
            mirrors,
            seed,
        } = rule;
        Self {
            name: name.clone(),
            off: !is_on,
            conditions: conditions.iter().map(ConditionRecord::of).collect(),
            tiles: tiles
                .iter()
                .map(|&(at, tile)| RuleTileRecord { at: at.0, tile: tile_record(tile) })
                .collect(),
            chance: *chance,
            patches: patches.map(|Patches { size, cover }| [size, cover]),
            period: Some(*period).filter(|period| *period != [1; 2]),
            phase: *phase,
            mirrors: *mirrors,
            seed: *seed,
        }
    }

    pub fn models(records: Vec<Self>) -> Result<Vec<TileRule>, Cause> {
        if records.len() > MAX_RULES {
            return Err(Cause::invalid("rules", format!("a layer has at most {MAX_RULES}")));
        }
        each("rules", records, Self::into_model)
    }

    fn into_model(self) -> Result<TileRule, Cause> {
        if self.conditions.len().max(self.tiles.len()) > MAX_PARTS {
            return Err(Cause::invalid(
                "conditions",
                format!("a rule has at most {MAX_PARTS} of those, and as many tiles"),
            ));
        }
        let period = Some(self.period.unwrap_or([1; 2])).filter(|period| !period.contains(&0));
        let patches = self
            .patches
            .map(|[size, cover]| percentage(cover).map(|cover| Patches { size, cover }));
        Ok(TileRule {
            name: self.name,
            is_on: !self.off,
            conditions: each("conditions", self.conditions, ConditionRecord::into_model)?,
            tiles: each("tiles", self.tiles, |own| Ok((offset(own.at)?, tile_of(own.tile))))?,
            chance: percentage(self.chance).at("chance")?,
            patches: patches.transpose().at("patches")?,
            period: period.ok_or("each must be at least 1").at("period")?,
            phase: self.phase,
            mirrors: self.mirrors,
            seed: self.seed,
        })
    }
}
