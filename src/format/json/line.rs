//! One plane's values along one row: a list, or a single number if they are all the same.

use std::borrow::Cow;
use std::fmt;

#[cfg(feature = "schema")]
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Unexpected, Visitor};

use crate::storage::Packed;

/// Packed as it is parsed, so that reading takes little more memory than the map.
pub(super) enum Line {
    Same(u32),
    Each(Packed),
}

impl Line {
    pub fn get(&self, x: u32) -> u32 {
        match self {
            Self::Same(value) => *value,
            Self::Each(packed) => packed.get(x as usize),
        }
    }
}

impl<'de> Deserialize<'de> for Line {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LineVisitor)
    }
}

struct LineVisitor;

impl<'de> Visitor<'de> for LineVisitor {
    type Value = Line;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number from 0 to 4294967295, or a list of them")
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Line, E> {
        value
            .try_into()
            .map(Line::Same)
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(value), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Line, A::Error> {
        let values = std::iter::from_fn(|| list.next_element().transpose());
        Ok(Line::Each(Packed::new(&values.collect::<Result<Vec<u32>, _>>()?)))
    }
}

#[cfg(feature = "schema")]
impl JsonSchema for Line {
    fn schema_name() -> Cow<'static, str> {
        "Line".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let value = json_schema!({ "type": "integer", "minimum": 0, "maximum": u32::MAX });
        json_schema!({
            "description": "A value for each cell of the row from x = 0, or one value for all of them.",
            "anyOf": [value, { "type": "array", "items": value }],
        })
    }
}
