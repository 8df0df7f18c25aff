//! Barriers, links and doors as a file holds them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::common::{Common, FlatRow, IntoEntity, SortRecord, is_ground_floor};
use super::{PropertyRecords, choice, not_one_of};
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::Cell;
use crate::world::{
    Barrier, BarrierKind, Body, Catalog, Code, Destination, Door, Entity, Link, Placement,
    Position, Slope,
};

/// In the order of [`BarrierKind::all`].
const BARRIERS: [&str; 4] = ["wall", "door", "locked", "one-way"];

pub(super) fn key_name(door: Option<Door>, catalog: &Catalog) -> Option<String> {
    Some(catalog.things.by_code(door?.key()?)?.name.clone())
}

pub(super) fn key_code(
    name: Option<String>,
    is_locked: bool,
    catalog: &Catalog,
) -> Result<Code, Cause> {
    match name {
        Some(_) if !is_locked => Err(Cause::invalid("key", "only a locked door has one")),
        Some(name) => catalog.things.code_of(&name, "thing").at("key"),
        None => Ok(Code::NONE),
    }
}

/// It stands between the cell `x`, `y` and the cell `to`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Barrier"))]
pub struct BarrierRecord {
    /// 16 hexadecimal digits.
    id: String,
    /// A one-way barrier can be crossed only toward `to`.
    #[cfg_attr(feature = "schema", schemars(extend("enum" = BARRIERS)))]
    kind: String,
    x: u32,
    y: u32,
    to: [u32; 2],
    /// The kind of thing that opens a locked door. Absent if none does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

impl SortRecord for BarrierRecord {
    type Body = Barrier;
    const COLUMNS: &[&str] = &["kind", "key", "to_x", "to_y"];

    fn columns(&Barrier { to, kind }: &Barrier, _: FlatRow) -> Vec<u32> {
        vec![
            kind.index() as u32 + 1,
            kind.door().and_then(Door::key).unwrap_or_default().0,
            to.x,
            to.y,
        ]
    }

    fn details(_: &Entity, Barrier { to, kind }: &Barrier, rules: Placement) -> Value {
        json!({ "to": [to.x, to.y], "key": key_name(kind.door(), rules.catalog) })
    }

    fn of(entity: &Entity, Barrier { to, kind }: &Barrier, catalog: &Catalog) -> Self {
        let Common { id, x, y, name, properties, .. } = Common::of(entity);
        Self {
            id,
            kind: BARRIERS[kind.index()].into(),
            x,
            y,
            to: [to.x, to.y],
            key: key_name(kind.door(), catalog),
            name,
            properties,
        }
    }
}

impl IntoEntity for BarrierRecord {
    fn into_entity(self, catalog: &Catalog) -> Result<Entity, Cause> {
        let Self { id, kind, x, y, to, key, name, properties } = self;
        let which = BARRIERS.iter().position(|word| word.eq_ignore_ascii_case(kind.trim()));
        let which = which.ok_or_else(|| not_one_of(&kind, &BARRIERS)).at("kind")?;
        let is_locked = BarrierKind::all(Code::NONE)[which].door().and_then(Door::key).is_some();
        let kind = BarrierKind::all(key_code(key, is_locked, catalog)?)[which];
        Common { id, x, y, floor: 0, name, properties }
            .into_model(Body::Barrier(Barrier { to: Cell::new(to[0], to[1]), kind }))
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Destination"))]
struct DestinationRecord {
    /// The name of a map.
    map: String,
    x: u32,
    y: u32,
    #[serde(default, skip_serializing_if = "is_ground_floor")]
    floor: i16,
}

/// It leads one way. A link that goes both ways is two of these, which lead to each other.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Link"))]
pub struct LinkRecord {
    /// 16 hexadecimal digits.
    id: String,
    x: u32,
    y: u32,
    #[serde(default, skip_serializing_if = "is_ground_floor")]
    floor: i16,
    to: DestinationRecord,
    /// Stairs are `up` or `down`. Absent for `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["level", "up", "down", null])))]
    slope: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "PropertyRecords::is_empty")]
    properties: PropertyRecords,
}

impl SortRecord for LinkRecord {
    type Body = Link;
    const COLUMNS: &[&str] = &["slope", "to_map", "to_x", "to_y", "to_floor"];

    fn columns(Link { to, slope }: &Link, row: FlatRow) -> Vec<u32> {
        let Position { cell, floor } = to.position;
        vec![*slope as u32, (row.text)(&to.map), cell.x, cell.y, i32::from(floor) as u32]
    }

    fn details(_: &Entity, Link { to, .. }: &Link, _: Placement) -> Value {
        let Position { cell, floor } = to.position;
        json!({ "to": { "map": to.map, "x": cell.x, "y": cell.y, "floor": floor } })
    }

    fn of(entity: &Entity, Link { to, slope }: &Link, _: &Catalog) -> Self {
        let Common { id, x, y, floor, name, properties } = Common::of(entity);
        let Position { cell, floor: far_floor } = to.position;
        let to = DestinationRecord { map: to.map.clone(), x: cell.x, y: cell.y, floor: far_floor };
        Self {
            id,
            x,
            y,
            floor,
            to,
            slope: (*slope != Slope::Level).then(|| slope.to_string()),
            name,
            properties,
        }
    }
}

impl IntoEntity for LinkRecord {
    fn into_entity(self, _: &Catalog) -> Result<Entity, Cause> {
        let Self { id, x, y, floor, to, slope, name, properties } = self;
        let to = Destination {
            map: to.map,
            position: Position { cell: Cell::new(to.x, to.y), floor: to.floor },
        };
        let slope = slope.map_or(Ok(Slope::Level), |word| choice(&word, "slope"))?;
        Common { id, x, y, floor, name, properties }
            .into_model(Body::Link(Link { to, slope }.into()))
    }
}
