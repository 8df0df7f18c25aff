//! Entities as a file holds them.

use serde::{Deserialize, Serialize};

use super::common::{Common, is_ground_floor};
use super::passages::{BarrierRecord, LinkRecord};
use super::room::RoomRecord;
use super::{AnyObjectRecord, ObjectRecord, PropertyRecords, each};
use crate::format::Cause;
use crate::format::error::At;
use crate::world::{Body, Catalog, Code, Entity, LayerId, MAX_ENTITIES, Map, Unit};

/// `x` and `y` are the cell of the footprint with the least lattice coordinates.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Structure"))]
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
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Unit"))]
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

/// An item, a character, a player start, a landmark, a mark or an object.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Thing"))]
pub struct ThingRecord {
    /// 16 hexadecimal digits.
    id: String,
    kind: String,
    x: u32,
    y: u32,
    #[serde(default, skip_serializing_if = "is_ground_floor")]
    floor: i16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    height: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    owner: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

/// The entities of one row or one region.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EntityRecords<O = ObjectRecord> {
    pub structures: Vec<StructureRecord>,
    pub units: Vec<UnitRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<RoomRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<ThingRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub barriers: Vec<BarrierRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<LinkRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<O>,
}

// Derived, it would ask for a default object.
impl<O> Default for EntityRecords<O> {
    fn default() -> Self {
        let (structures, units, rooms, things, barriers, links, objects) = Default::default();
        Self { structures, units, rooms, things, barriers, links, objects }
    }
}

impl EntityRecords {
    pub fn of(entities: &[&Entity], catalog: &Catalog) -> Self {
        let mut records = Self::default();
        entities.iter().for_each(|entity| records.push(entity, catalog));
        records
    }

    fn push(&mut self, entity: &Entity, catalog: &Catalog) {
        let (common, kind) = (Common::of(entity), entity.kind_name(catalog).into());
        let owner = entity.owner.map(|owner| catalog.owners.name_of(owner).into());
        match entity.body {
            Body::Room(ref room) => self.rooms.push(RoomRecord::of(common, room, catalog)),
            Body::Barrier(barrier) => {
                self.barriers.push(BarrierRecord::of(common, barrier, catalog))
            }
            Body::Link(ref link) => self.links.push(LinkRecord::of(common, link)),
            Body::Object(ref object) => self.objects.push(ObjectRecord::of(common, object)),
            Body::Structure => {
                let Common { id, x, y, floor, name, properties } = common;
                self.structures.push(StructureRecord {
                    id,
                    kind,
                    x,
                    y,
                    floor,
                    owner,
                    name,
                    properties,
                });
            }
            Body::Thing { height } => {
                let Common { id, x, y, floor, name, properties } = common;
                self.things.push(ThingRecord {
                    id,
                    kind,
                    x,
                    y,
                    floor,
                    height,
                    owner,
                    name,
                    properties,
                });
            }
            Body::Unit(Unit { order, count, morale, training, experience, fatigue }) => {
                let Common { id, x, y, floor, name, properties } = common;
                self.units.push(UnitRecord {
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
                });
            }
        }
    }
}

impl<O: AnyObjectRecord> EntityRecords<O> {
    pub fn into_model(self, catalog: &Catalog) -> Result<Vec<Entity>, Cause> {
        let of_a_kind =
            |common: Common, body, kind: Result<Code, String>, owner: Option<String>| {
                let owner = owner.map(|name| catalog.owners.code_of(&name, "owner"));
                Ok(Entity {
                    kind: kind.at("kind")?,
                    owner: owner.transpose().at("owner")?,
                    ..common.into_model(body)?
                })
            };
        let mut entities = each("structures", self.structures, |record| {
            let StructureRecord { id, kind, x, y, floor, owner, name, properties } = record;
            let kind = catalog.structures.code_of(&kind, "structure");
            of_a_kind(Common { id, x, y, floor, name, properties }, Body::Structure, kind, owner)
        })?;
        entities.extend(each("units", self.units, |record| {
            let UnitRecord { order, count, morale, training, experience, fatigue, .. } = record;
            let UnitRecord { id, kind, x, y, floor, owner, name, properties, .. } = record;
            let body = Body::Unit(Unit { order, count, morale, training, experience, fatigue });
            of_a_kind(
                Common { id, x, y, floor, name, properties },
                body,
                catalog.units.code_of(&kind, "unit"),
                owner,
            )
        })?);
        entities.extend(each("things", self.things, |record| {
            let ThingRecord { id, kind, x, y, floor, height, owner, name, properties } = record;
            let kind = catalog.things.code_of(&kind, "thing");
            of_a_kind(
                Common { id, x, y, floor, name, properties },
                Body::Thing { height },
                kind,
                owner,
            )
        })?);
        entities.extend(each("rooms", self.rooms, |record| record.into_model(catalog))?);
        entities.extend(each("barriers", self.barriers, |record| record.into_model(catalog))?);
        entities.extend(each("links", self.links, LinkRecord::into_model)?);
        entities.extend(each("objects", self.objects, O::into_model)?);
        Ok(entities)
    }
}

pub fn check_entity_count(count: u64) -> Result<(), Cause> {
    (count <= MAX_ENTITIES).then_some(()).ok_or("a map holds at most 1,000,000").at("entities")
}

pub fn add_entities(map: &mut Map, mut entities: Vec<Entity>) -> Result<(), Cause> {
    check_entity_count(entities.len() as u64)?;
    // In id order, each one goes on the end of the store's list.
    entities.sort_by_key(|entity| entity.id);
    for entity in entities {
        let (cell, noun) = (entity.position.cell, entity.sort().noun());
        if !map.allows(LayerId::of(&entity)) {
            return Err(Cause::invalid(
                "type",
                format!("it is \"{}\", so the map cannot hold the {noun} at {cell}", map.map_type),
            ));
        }
        if let Some(object) = entity.object() {
            if !map.layers.has(LayerId::of(&entity)) {
                return Err(Cause::invalid(
                    "objects",
                    format!(
                        "the one at {cell} is in layer {}, which is not an object layer",
                        object.layer.0
                    ),
                ));
            }
            map.make_room_for(&entity);
        }
        if let Some(twin) = map.entities.insert(entity) {
            let reason =
                format!("the id {} is used at both {} and {cell}", twin.id, twin.position.cell);
            return Err(Cause::invalid("rows", reason));
        }
    }
    Ok(())
}
