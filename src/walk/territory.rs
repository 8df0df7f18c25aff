//! Where a walk gets the parts of a world that it comes to.

use crate::storage::ReadError;
use crate::world::{Entity, EntityId, Map, Role, Sort, Spot, World};

/// A [`World`] in memory is one. `format::open_territory` gives another, which leaves the rooms in
/// their file until they are asked for.
pub trait Territory: Send + Sync {
    /// The catalog and the maps. Their entities may be absent.
    fn outline(&self) -> &World;

    /// The first player start: by map, and then by floor, row and column.
    fn start(&self) -> Option<Spot>;

    /// Where the room is that an exit on the map `from` leads to.
    fn locate(&self, from: usize, room: EntityId) -> Option<Spot>;

    /// Where the room is whose interior this map is.
    fn room_holding(&self, interior: usize) -> Option<Spot>;

    /// What is anchored at a place.
    fn entities_at(&self, spot: Spot) -> Result<Vec<Entity>, ReadError>;

    /// With all its entities.
    fn whole_map(&self, index: usize) -> Result<Map, ReadError>;
}

impl Territory for World {
    fn outline(&self) -> &World {
        self
    }

    fn start(&self) -> Option<Spot> {
        let is_start = |entity: &Entity| {
            entity.thing(&self.catalog).is_some_and(|kind| kind.role == Role::Start)
        };
        let starts = self
            .all(Sort::Things)
            .filter(|(map, entity)| is_start(entity) && self.map(*map).stamp.is_none());
        starts.map(Spot::of).min_by_key(|spot| spot.order())
    }

    fn locate(&self, from: usize, room: EntityId) -> Option<Spot> {
        self.find_room(from, room).map(Spot::of)
    }

    fn room_holding(&self, interior: usize) -> Option<Spot> {
        self.room_around(interior).map(Spot::of)
    }

    fn entities_at(&self, spot: Spot) -> Result<Vec<Entity>, ReadError> {
        Ok(self.map(spot.map).entities.at(spot.position).cloned().collect())
    }

    fn whole_map(&self, index: usize) -> Result<Map, ReadError> {
        Ok(self.map(index).clone())
    }
}
