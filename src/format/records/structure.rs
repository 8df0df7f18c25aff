//! A structure as files hold it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::common::{Common, FlatRow, IntoEntity, SortRecord, is_ground_floor, owner_name};
use super::property::PropertyRecords;
use crate::format::Cause;
use crate::world::{Body, Catalog, Entity, Placement};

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

impl SortRecord for StructureRecord {
    type Body = ();
    const COLUMNS: &[&str] = &["kind", "owner"];

    fn of(entity: &Entity, (): &(), catalog: &Catalog) -> Self {
        let Common { id, x, y, floor, name, properties } = Common::of(entity);
        let (kind, owner) = (entity.kind_name(catalog).into(), owner_name(entity, catalog));
        Self { id, kind, x, y, floor, owner, name, properties }
    }

    fn columns((): &(), row: FlatRow) -> Vec<u32> {
        row.kind_and_owner().into()
    }

    fn details(_: &Entity, (): &(), _: Placement) -> Value {
        json!({})
    }
}

impl IntoEntity for StructureRecord {
    fn into_entity(self, catalog: &Catalog) -> Result<Entity, Cause> {
        let Self { id, kind, x, y, floor, owner, name, properties } = self;
        Common { id, x, y, floor, name, properties }.of_a_kind(
            Body::Structure,
            &kind,
            owner,
            catalog,
        )
    }
}
