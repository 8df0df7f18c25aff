//! Classes and enums as a file holds them.

use serde::{Deserialize, Serialize};

use super::is_default;
use super::property::PropertyRecord;
use super::spelt::Spelt;
use crate::format::Cause;
use crate::world::{Class, Colour, CustomTypes, Enum, Member};

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Class"))]
pub struct ClassRecord {
    name: String,
    colour: Spelt<Colour>,
    members: Vec<MemberRecord>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Member"))]
struct MemberRecord {
    name: String,
    /// Its type is the member's.
    default: PropertyRecord,
    /// The least and the most that a number may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    range: Option<[f64; 2]>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Enum"))]
pub struct EnumRecord {
    name: String,
    values: Vec<String>,
    /// A value is stored as its index, and not as its word.
    #[serde(default, skip_serializing_if = "is_default")]
    numbered: bool,
    /// Several can be chosen: as bits, or as words with commas between them.
    #[serde(default, skip_serializing_if = "is_default")]
    flags: bool,
}

impl ClassRecord {
    pub fn of(Class { name, colour, members }: &Class) -> Self {
        let members = members.iter().map(|Member { name, default, range }| MemberRecord {
            name: name.clone(),
            default: PropertyRecord::of(default),
            range: *range,
        });
        Self { name: name.clone(), colour: Spelt(*colour), members: members.collect() }
    }
}

impl EnumRecord {
    pub fn of(Enum { name, values, is_numbered, is_flags }: &Enum) -> Self {
        Self {
            name: name.clone(),
            values: values.clone(),
            numbered: *is_numbered,
            flags: *is_flags,
        }
    }
}

pub fn types_of(classes: Vec<ClassRecord>, enums: Vec<EnumRecord>) -> Result<CustomTypes, Cause> {
    let classes = classes.into_iter().map(|ClassRecord { name, colour, members }| {
        let members = members.into_iter().map(|MemberRecord { name, default, range }| Member {
            name,
            default: default.into_model(),
            range,
        });
        Class { name, colour: colour.0, members: members.collect() }
    });
    let enums = enums.into_iter().map(|EnumRecord { name, values, numbered, flags }| Enum {
        name,
        values,
        is_numbered: numbered,
        is_flags: flags,
    });
    let types = CustomTypes { classes: classes.collect(), enums: enums.collect() };
    let mut seen = rustc_hash::FxHashSet::default();
    if let Some(twice) = types.names().find(|name| !seen.insert(*name)) {
        return Err(Cause::invalid("classes", format!("the name {twice:?} is used twice")));
    }
    Ok(types)
}
