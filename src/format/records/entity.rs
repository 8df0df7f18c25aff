//! Entities as a file holds them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::passages::{BarrierRecord, LinkRecord};
use super::room::RoomRecord;
use super::{ObjectRecord, PropertyRecords, each};
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::Cell;
use crate::world::{
    Body, Catalog, Code, Entity, LayerId, LayerSort, MAX_ENTITIES, Map, Position, Unit,
};

pub(super) fn is_ground_floor(floor: &i16) -> bool {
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

/// An item, a character, a player start, a landmark, a mark or an object.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Thing")]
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

/// What the records of every sort have.
pub(super) struct Common {
    pub id: String,
    pub x: u32,
    pub y: u32,
    pub floor: i16,
    pub name: String,
    pub properties: PropertyRecords,
}

impl Common {
    fn of(entity: &Entity) -> Self {
        let Position { cell: Cell { x, y }, floor } = entity.position;
        Self {
            id: entity.id.to_string(),
            x,
            y,
            floor,
            name: entity.name.clone(),
            properties: PropertyRecords::of(&entity.properties),
        }
    }

    pub fn into_model(self, body: Body) -> Result<Entity, Cause> {
        let position = Position { cell: Cell::new(self.x, self.y), floor: self.floor };
        Ok(Entity {
            name: self.name,
            properties: self.properties.into_model(),
            ..Entity::plain(self.id.parse().at("id")?, position, body)
        })
    }
}

/// The entities of one row or one region.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EntityRecords {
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
    pub objects: Vec<ObjectRecord>,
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
        entities.extend(each("objects", self.objects, ObjectRecord::into_model)?);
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
        if !map.has_layer(LayerId::of(&entity)) {
            return Err(Cause::invalid(
                "type",
                format!("it is \"{}\", so the map cannot hold the {noun} at {cell}", map.map_type),
            ));
        }
        if let Some(object) = entity.object() {
            if map
                .tiling
                .as_ref()
                .and_then(|tiling| tiling.layer(object.layer))
                .is_none_or(|layer| layer.sort != LayerSort::Objects)
            {
                return Err(Cause::invalid(
                    "objects",
                    format!(
                        "the one at {cell} is in layer {}, which is not an object layer",
                        object.layer.0
                    ),
                ));
            }
            map.make_room_for(object);
        }
        if let Some(twin) = map.entities.insert(entity) {
            let reason =
                format!("the id {} is used at both {} and {cell}", twin.id, twin.position.cell);
            return Err(Cause::invalid("rows", reason));
        }
    }
    Ok(())
}
