//! The designer's own properties as a file holds them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::world::{Properties, Property};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "a property is true, false, a string, a fraction or a signed 64-bit integer"
)]
#[schemars(rename = "Property")]
enum PropertyRecord {
    Flag(bool),
    Integer(i64),
    Number(#[serde(deserialize_with = "fraction")] f64),
    Text(String),
}

/// An integer too large for `i64` would lose digits as a fraction.
fn fraction<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let number = serde_json::Number::deserialize(deserializer)?;
    number.as_f64().filter(|_| number.is_f64()).ok_or_else(|| serde::de::Error::custom("too large"))
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Properties")]
pub struct PropertyRecords(BTreeMap<String, PropertyRecord>);

impl PropertyRecords {
    pub fn of(properties: &Properties) -> Self {
        let record = |property| match property {
            Property::Flag(flag) => PropertyRecord::Flag(flag),
            Property::Integer(integer) => PropertyRecord::Integer(integer),
            Property::Number(number) => PropertyRecord::Number(number),
            Property::Text(text) => PropertyRecord::Text(text),
        };
        Self(
            properties
                .clone()
                .into_iter()
                .map(|(name, property)| (name, record(property)))
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_model(self) -> Properties {
        let property = |record| match record {
            PropertyRecord::Flag(flag) => Property::Flag(flag),
            PropertyRecord::Integer(integer) => Property::Integer(integer),
            PropertyRecord::Number(number) => Property::Number(number),
            PropertyRecord::Text(text) => Property::Text(text),
        };
        self.0.into_iter().map(|(name, record)| (name, property(record))).collect()
    }
}
