//! A thing as files hold it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::common::{Common, FlatRow, IntoEntity, SortRecord, is_ground_floor, owner_name};
use super::property::PropertyRecords;
use crate::format::Cause;
use crate::world::{Body, Catalog, Entity, Placement};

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

impl SortRecord for ThingRecord {
    /// Its height.
    type Body = Option<i32>;
    const COLUMNS: &[&str] = &["kind", "owner", "height"];

    fn of(entity: &Entity, &height: &Option<i32>, catalog: &Catalog) -> Self {
        let Common { id, x, y, floor, name, properties } = Common::of(entity);
        let (kind, owner) = (entity.kind_name(catalog).into(), owner_name(entity, catalog));
        Self { id, kind, x, y, floor, height, owner, name, properties }
    }

    fn columns(height: &Option<i32>, row: FlatRow) -> Vec<u32> {
        let [kind, owner] = row.kind_and_owner();
        vec![kind, owner, height.unwrap_or(0) as u32]
    }

    fn details(entity: &Entity, height: &Option<i32>, rules: Placement) -> Value {
        json!({ "role": entity.thing(rules.catalog).map(|kind| kind.role.to_string()), "height": height })
    }
}

impl IntoEntity for ThingRecord {
    fn into_entity(self, catalog: &Catalog) -> Result<Entity, Cause> {
        let Self { id, kind, x, y, floor, height, owner, name, properties } = self;
        Common { id, x, y, floor, name, properties }.of_a_kind(
            Body::Thing { height },
            &kind,
            owner,
            catalog,
        )
    }
}
