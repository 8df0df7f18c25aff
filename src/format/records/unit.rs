//! A unit as files hold it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::common::{Common, FlatRow, IntoEntity, SortRecord, is_ground_floor, owner_name};
use super::property::PropertyRecords;
use crate::format::Cause;
use crate::world::{Body, Catalog, Entity, Placement, Unit};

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

impl SortRecord for UnitRecord {
    type Body = Unit;
    const COLUMNS: &[&str] =
        &["kind", "owner", "next", "count", "morale", "training", "experience", "fatigue"];

    fn of(entity: &Entity, unit: &Unit, catalog: &Catalog) -> Self {
        let Common { id, x, y, floor, name, properties } = Common::of(entity);
        let Unit { order, count, morale, training, experience, fatigue } = *unit;
        let (kind, owner) = (entity.kind_name(catalog).into(), owner_name(entity, catalog));
        Self {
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
        }
    }

    fn columns(unit: &Unit, row: FlatRow) -> Vec<u32> {
        let qualities = [unit.morale, unit.training, unit.experience, unit.fatigue].map(u32::from);
        [&row.kind_and_owner()[..], &[row.next, unit.count], &qualities].concat()
    }

    fn details(_: &Entity, unit: &Unit, _: Placement) -> Value {
        let Unit { count, morale, training, experience, fatigue, .. } = unit;
        json!({ "count": count, "morale": morale, "training": training, "experience": experience, "fatigue": fatigue })
    }
}

impl IntoEntity for UnitRecord {
    fn into_entity(self, catalog: &Catalog) -> Result<Entity, Cause> {
        let Self { order, count, morale, training, experience, fatigue, .. } = self;
        let Self { id, kind, x, y, floor, owner, name, properties, .. } = self;
        let body = Body::Unit(Unit { order, count, morale, training, experience, fatigue });
        Common { id, x, y, floor, name, properties }.of_a_kind(body, &kind, owner, catalog)
    }
}
