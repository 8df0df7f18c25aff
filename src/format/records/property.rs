//! The designer's own properties as a file holds them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::spelt::Spelt;
use crate::world::{
    ArtSource, Choice, ClassValue, Colour, EnumValue, Properties, Property, ResolvedProperty,
};

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a property is true, false, a string, a fraction, a signed 64-bit integer, a list, or a colour, file, reference, enum or class"
)]
#[cfg_attr(feature = "schema", schemars(rename = "Property"))]
pub(super) enum PropertyRecord {
    Flag(bool),
    Integer(i64),
    Number(#[serde(deserialize_with = "fraction")] f64),
    Text(String),
    List(Vec<PropertyRecord>),
    Colour {
        #[serde(deserialize_with = "Option::deserialize")]
        colour: Option<Spelt<Colour>>,
    },
    File {
        #[serde(deserialize_with = "Option::deserialize")]
        file: Option<Spelt<ArtSource>>,
    },
    /// An object's `number`, or 0 for none.
    Reference {
        reference: u32,
    },
    Enum {
        #[serde(rename = "enum")]
        name: String,
        value: ChoiceRecord,
    },
    Class {
        class: String,
        members: PropertyRecords,
    },
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
#[cfg_attr(feature = "schema", schemars(rename = "EnumChoice"))]
pub(super) enum ChoiceRecord {
    Named(String),
    Numbered(i64),
}

impl PropertyRecord {
    pub(super) fn of(property: &Property) -> Self {
        match property {
            Property::Flag(flag) => Self::Flag(*flag),
            Property::Integer(integer) => Self::Integer(*integer),
            Property::Number(number) => Self::Number(*number),
            Property::Text(text) => Self::Text(text.clone()),
            Property::List(items) => Self::List(items.iter().map(Self::of).collect()),
            Property::Colour(colour) => Self::Colour { colour: colour.map(Spelt) },
            Property::File(file) => Self::File { file: file.clone().map(Spelt) },
            Property::Reference(number) => Self::Reference { reference: *number },
            Property::Enum(value) => Self::Enum {
                name: value.name.clone(),
                value: match value.choice.clone() {
                    Choice::Named(name) => ChoiceRecord::Named(name),
                    Choice::Numbered(number) => ChoiceRecord::Numbered(number),
                },
            },
            Property::Class(class) => Self::Class {
                class: class.name.clone(),
                members: PropertyRecords::of(&class.members),
            },
        }
    }

    pub(super) fn into_model(self) -> Property {
        match self {
            Self::Flag(flag) => Property::Flag(flag),
            Self::Integer(integer) => Property::Integer(integer),
            Self::Number(number) => Property::Number(number),
            Self::Text(text) => Property::Text(text),
            Self::List(items) => Property::List(items.into_iter().map(Self::into_model).collect()),
            Self::Colour { colour } => Property::Colour(colour.map(|colour| colour.0)),
            Self::File { file } => Property::File(file.map(|file| file.0)),
            Self::Reference { reference } => Property::Reference(reference),
            Self::Enum { name, value } => {
                let choice = match value {
                    ChoiceRecord::Named(name) => Choice::Named(name),
                    ChoiceRecord::Numbered(number) => Choice::Numbered(number),
                };
                Property::Enum(EnumValue { name, choice }.into())
            }
            Self::Class { class, members } => {
                Property::Class(ClassValue { name: class, members: members.into_model() }.into())
            }
        }
    }
}

/// An integer too large for `i64` would lose digits as a fraction.
fn fraction<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let number = serde_json::Number::deserialize(deserializer)?;
    number.as_f64().filter(|_| number.is_f64()).ok_or_else(|| serde::de::Error::custom("too large"))
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Properties"))]
pub struct PropertyRecords(BTreeMap<String, PropertyRecord>);

impl PropertyRecords {
    pub fn of(properties: &Properties) -> Self {
        Self(properties.iter().map(|(name, own)| (name.clone(), PropertyRecord::of(own))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_model(self) -> Properties {
        self.0.into_iter().map(|(name, record)| (name, record.into_model())).collect()
    }
}

/// As JSON holds them.
pub fn resolved_properties(properties: &[ResolvedProperty]) -> serde_json::Value {
    properties
        .iter()
        .map(|own| (own.name, serde_json::json!(PropertyRecord::of(own.value))))
        .collect()
}
