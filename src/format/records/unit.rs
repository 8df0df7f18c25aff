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
    /// Each of these four is absent if the game does without it and it has never been set.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    morale: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    training: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    experience: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fatigue: Option<u8>,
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
        let (Unit { order, count, .. }, usual) = (*unit, Unit::default().qualities());
        let [morale, training, experience, fatigue] = std::array::from_fn(|index| {
            Some(unit.qualities()[index])
                .filter(|&value| !catalog.unused_qualities[index] || value != usual[index])
        });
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
        let qualities = unit.qualities().map(u32::from);
        [&row.kind_and_owner()[..], &[row.next, unit.count], &qualities].concat()
    }

    fn details(_: &Entity, unit: &Unit, rules: Placement) -> Value {
        let mut details = json!({ "count": unit.count });
        for ((name, value), is_unused) in
            Unit::QUALITIES.iter().zip(unit.qualities()).zip(rules.catalog.unused_qualities)
        {
            if !is_unused {
                details[name.to_lowercase()] = value.into();
            }
        }
        details
    }
}

impl IntoEntity for UnitRecord {
    fn into_entity(self, catalog: &Catalog) -> Result<Entity, Cause> {
        let Self { order, count, morale, training, experience, fatigue, .. } = self;
        let Self { id, kind, x, y, floor, owner, name, properties, .. } = self;
        let mut unit = Unit { order, count, ..Unit::default() };
        for (quality, given) in
            unit.qualities_mut().into_iter().zip([morale, training, experience, fatigue])
        {
            *quality = given.unwrap_or(*quality);
        }
        let body = Body::Unit(unit);
        Common { id, x, y, floor, name, properties }.of_a_kind(body, &kind, owner, catalog)
    }
}
