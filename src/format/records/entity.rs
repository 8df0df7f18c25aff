//! Structures and units as a file holds them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::each;
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::Cell;
use crate::world::{
    Body, Catalog, Code, Entities, Entity, MAX_ENTITIES, Position, Properties, Property, Unit,
};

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

fn is_ground_floor(floor: &i16) -> bool {
    *floor == 0
}

/// `x` and `y` are the cell of the footprint with the least lattice coordinates.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Structure")]
pub struct StructureRecord {
    /// 16 hexadecimal digits.
    id: String,
    kind: String,
    x: u32,
    y: u32,
    #[serde(default, skip_serializing_if = "is_ground_floor")]
    floor: i16,
    owner: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

// Spelt out beside `StructureRecord`: serde cannot both flatten and refuse unknown keys.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Unit")]
pub struct UnitRecord {
    /// 16 hexadecimal digits.
    id: String,
    kind: String,
    x: u32,
    y: u32,
    #[serde(default, skip_serializing_if = "is_ground_floor")]
    floor: i16,
    owner: Option<String>,
    /// Its place in its stack; the highest is on top.
    order: u32,
    count: u32,
    morale: u8,
    training: u8,
    experience: u8,
    fatigue: u8,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

/// The entities of one row or one region.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntityRecords {
    pub structures: Vec<StructureRecord>,
    pub units: Vec<UnitRecord>,
}

impl EntityRecords {
    pub fn of(entities: &[&Entity], catalog: &Catalog) -> Self {
        let mut records = Self::default();
        for entity in entities {
            let (id, kind) = (entity.id.to_string(), entity.kind_name(catalog).into());
            let Position { cell: Cell { x, y }, floor } = entity.position;
            let owner = entity.owner.map(|owner| catalog.owners.name_of(owner).into());
            let (name, properties) = (entity.name.clone(), PropertyRecords::of(&entity.properties));
            match entity.body {
                Body::Structure => records.structures.push(StructureRecord {
                    id,
                    kind,
                    x,
                    y,
                    floor,
                    owner,
                    name,
                    properties,
                }),
                Body::Unit(Unit { order, count, morale, training, experience, fatigue }) => {
                    records.units.push(UnitRecord {
                        id,
                        kind,
                        x,
                        y,
                        floor,
                        owner,
                        order,
                        count,
                        morale,
                        training,
                        experience,
                        fatigue,
                        name,
                        properties,
                    })
                }
            }
        }
        records
    }

    pub fn into_model(self, catalog: &Catalog) -> Result<Vec<Entity>, Cause> {
        let entity = |record: StructureRecord, body, kind: Result<Code, String>| {
            let owner = record.owner.map(|name| catalog.owners.code_of(&name, "owner"));
            Ok(Entity {
                id: record.id.parse().at("id")?,
                position: Position { cell: Cell::new(record.x, record.y), floor: record.floor },
                body,
                kind: kind.at("kind")?,
                owner: owner.transpose().at("owner")?,
                name: record.name,
                properties: record.properties.into_model(),
            })
        };
        let mut entities = each("structures", self.structures, |record| {
            let kind = catalog.structures.code_of(&record.kind, "structure");
            entity(record, Body::Structure, kind)
        })?;
        entities.extend(each("units", self.units, |record| {
            let UnitRecord {
                id,
                kind,
                x,
                y,
                floor,
                owner,
                order,
                count,
                morale,
                training,
                experience,
                fatigue,
                name,
                properties,
            } = record;
            let code = catalog.units.code_of(&kind, "unit");
            let body = Body::Unit(Unit { order, count, morale, training, experience, fatigue });
            entity(StructureRecord { id, kind, x, y, floor, owner, name, properties }, body, code)
        })?);
        Ok(entities)
    }
}

pub fn add_entities(store: &mut Entities, mut entities: Vec<Entity>) -> Result<(), Cause> {
    if entities.len() as u64 > MAX_ENTITIES {
        return Err(Cause::invalid(
            "entities",
            "a map holds at most 1,000,000 structures and units",
        ));
    }
    // In id order, each one goes on the end of the store's list.
    entities.sort_by_key(|entity| entity.id);
    for entity in entities {
        let cell = entity.position.cell;
        if let Some(twin) = store.insert(entity) {
            let reason =
                format!("the id {} is used at both {} and {cell}", twin.id, twin.position.cell);
            return Err(Cause::invalid("entities", reason));
        }
    }
    Ok(())
}
