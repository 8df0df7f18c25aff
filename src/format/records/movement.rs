//! A way of moving as a file holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::choice;
use super::property::PropertyRecords;
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{AnyKinds, Catalog, Code, Cost, Movement};

/// A cost is in steps on open ground, from 0 to 100. `null` is a bar.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Movement"))]
pub(super) struct MovementRecord {
    code: u32,
    name: String,
    /// What it goes over, at a cost of 1, where nothing is listed.
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["land", "water"])))]
    medium: String,
    /// What it costs to enter each, by name.
    #[serde(default)]
    terrains: BTreeMap<String, Option<f64>>,
    /// By name. On land, a river adds its cost where there is no bridge. Any other takes the place of the terrain's.
    #[serde(default)]
    routes: BTreeMap<String, Option<f64>>,
    /// Added for each level upward.
    #[serde(default = "free")]
    climb: Option<f64>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    pub properties: PropertyRecords,
}

fn free() -> Option<f64> {
    Some(0.0)
}

fn cost(steps: Option<f64>) -> Result<Option<Cost>, String> {
    steps
        .map(|steps| {
            Cost::rounded(steps)
                .ok_or_else(|| format!("{steps} is not a cost from 0 to {}", Cost::MAX))
        })
        .transpose()
}

impl MovementRecord {
    pub fn of(code: u32, name: String, movement: &Movement, catalog: &Catalog) -> Self {
        let named = |costs: &BTreeMap<Code, Option<Cost>>, kinds: &dyn AnyKinds| {
            costs
                .iter()
                .map(|(&code, cost)| (kinds.name_of(code).into(), cost.map(Cost::steps)))
                .collect()
        };
        Self {
            code,
            name,
            medium: movement.medium.to_string(),
            terrains: named(&movement.terrains, &catalog.terrains),
            routes: named(&movement.routes, &catalog.routes),
            climb: movement.climb.map(Cost::steps),
            class: String::new(),
            properties: PropertyRecords::default(),
        }
    }

    pub fn into_model(
        self,
        terrains: &dyn AnyKinds,
        routes: &dyn AnyKinds,
    ) -> Result<(u32, String, Movement), Cause> {
        let coded = |costs: BTreeMap<String, Option<f64>>, kinds: &dyn AnyKinds, noun: &str| {
            let each = costs.into_iter().map(|(name, steps)| {
                let place = format!("{noun}s.{name}");
                Ok((kinds.code_of(&name, noun).at(&place)?, cost(steps).at(&place)?))
            });
            each.collect::<Result<_, Cause>>()
        };
        let movement = Movement {
            medium: choice(&self.medium, "medium")?,
            terrains: coded(self.terrains, terrains, "terrain")?,
            routes: coded(self.routes, routes, "route")?,
            climb: cost(self.climb).at("climb")?,
        };
        Ok((self.code, self.name, movement))
    }
}
