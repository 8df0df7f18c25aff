//! What the record of every sort of entity has.

use super::PropertyRecords;
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::Cell;
use crate::world::{Body, Catalog, Entity, Map, Placement, Position};
use serde_json::Value;

pub(super) fn is_ground_floor(floor: &i16) -> bool {
    *floor == 0
}

pub(super) fn owner_name(entity: &Entity, catalog: &Catalog) -> Option<String> {
    entity.owner.map(|owner| catalog.owners.name_of(owner).into())
}

/// A record of any format version.
pub trait IntoEntity {
    fn into_entity(self, catalog: &Catalog) -> Result<Entity, Cause>;
}

/// How a sort of entity is written: in a world's file, in the flat export and by `cell --json`.
pub(super) trait SortRecord {
    type Body;
    /// Those of its table in the flat export, after the ones that every table has.
    const COLUMNS: &[&str];

    fn of(entity: &Entity, body: &Self::Body, catalog: &Catalog) -> Self;

    /// In the order of [`Self::COLUMNS`].
    fn columns(body: &Self::Body, row: FlatRow) -> Vec<u32>;

    /// What `cell --json` prints, beside what every sort has.
    fn details(entity: &Entity, body: &Self::Body, rules: Placement) -> Value;
}

/// What an entity's row in the flat export is made from.
pub struct FlatRow<'a> {
    pub entity: &'a Entity,
    pub map: &'a Map,
    /// Refers to the next of its sort on its cell.
    pub next: u32,
    /// Stores a text, and returns its offset.
    pub text: &'a mut dyn FnMut(&str) -> u32,
}

impl FlatRow<'_> {
    pub(super) fn kind_and_owner(&self) -> [u32; 2] {
        [self.entity.kind.0, self.entity.owner.unwrap_or_default().0]
    }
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
    pub fn of(entity: &Entity) -> Self {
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

    /// For a sort that has kinds and owners.
    pub fn of_a_kind(
        self,
        body: Body,
        kind: &str,
        owner: Option<String>,
        catalog: &Catalog,
    ) -> Result<Entity, Cause> {
        let mut entity = self.into_model(body)?;
        if let Some(list) = entity.sort().list() {
            entity.kind = catalog.list(list).code_of(kind, entity.sort().noun()).at("kind")?;
        }
        entity.owner =
            owner.map(|name| catalog.owners.code_of(&name, "owner")).transpose().at("owner")?;
        Ok(entity)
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
