//! What the record of every sort of entity has.

use super::PropertyRecords;
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::Cell;
use crate::world::{Body, Entity, Position};

pub(super) fn is_ground_floor(floor: &i16) -> bool {
    *floor == 0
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

    pub fn into_model(self, body: Body) -> Result<Entity, Cause> {
        let position = Position { cell: Cell::new(self.x, self.y), floor: self.floor };
        Ok(Entity {
            name: self.name,
            properties: self.properties.into_model(),
            ..Entity::plain(self.id.parse().at("id")?, position, body)
        })
    }
}
