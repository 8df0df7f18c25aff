//! Digging rooms, joining them by exits, and giving them interiors.

use rustc_hash::FxHashSet;

use super::{Draft, EditError, Parts};
use crate::grid::{Grid, Projection, Size, Wrap};
use crate::storage::{ChunkEdge, Plane};
use crate::walk::Territory;
use crate::world::{
    Bearing, Body, Code, Door, Entity, EntityId, Exit, IdSource, Interior, LayerId, Map, PlaneId,
    Position, Refusal, Role, Room, Sort,
};

/// What a new connection between two rooms is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joining {
    pub both_ways: bool,
    pub door: Option<Door>,
}

impl Default for Joining {
    fn default() -> Self {
        Self { both_ways: true, door: None }
    }
}

impl Draft {
    /// The room at a place of this map, which is made if there is none. A world's first room gets the
    /// player start, unless it has one.
    pub fn room_at(
        &mut self,
        position: Position,
        ids: &mut IdSource,
    ) -> Result<EntityId, EditError> {
        if let Some(room) = self.map().entities.first_at(position, Sort::Rooms) {
            return Ok(room.id);
        }
        let catalog = self.world.catalog.clone();
        let is_first = self.world.count(Sort::Rooms) == 0 && self.world.start().is_none();
        let (map, id) = (self.map_mut(), ids.next_id());
        if let Some(refusal) =
            map.place(&catalog, Entity::plain(id, position, Body::Room(Box::default())))?
        {
            return Err(refusal.into());
        }
        if let Some((kind, _)) = catalog.things_for(Role::Start).next().filter(|_| is_first) {
            map.place(
                &catalog,
                Entity::new(ids.next_id(), position, Body::Thing { height: None }, kind, None),
            )?;
        }
        Ok(id)
    }

    /// Changes a room of this map or, failing that, of any other.
    pub fn change_room(&mut self, id: EntityId, change: impl FnOnce(&mut Room)) {
        if let Some((map, _)) = self.world.find_room(self.focus.map, id) {
            self.world
                .map_mut(map)
                .entities
                .update(id, |entity| entity.room_mut().map_or((), change));
        }
    }

    fn room(&self, id: EntityId) -> Option<&Entity> {
        self.world.find_room(self.focus.map, id).map(|(_, room)| room)
    }

    /// The free side of a room that is nearest to `wanted`.
    fn free_side(&self, id: EntityId, wanted: Bearing) -> Result<Bearing, Refusal> {
        let room = self.room(id);
        let turn = |side: Bearing| match side.direction().and(wanted.direction()) {
            Some(_) => {
                (side as u8).abs_diff(wanted as u8).min(8 - (side as u8).abs_diff(wanted as u8))
            }
            None => 8 * u8::from(side != wanted),
        };
        let free = Bearing::OF_ROOMS
            .iter()
            .copied()
            .filter(|&side| room.and_then(|room| room.room()?.exit(side)).is_none());
        // Beyond a right angle it would be a surprise.
        free.filter(|&side| turn(side) <= 2).min_by_key(|&side| turn(side)).ok_or_else(|| {
            Refusal::NoFreeSide(room.map_or("", |room| room.title(self.catalog())).into())
        })
    }

    /// Joins two rooms by the exit on one side, or on the nearest side that is free. If they are joined
    /// already, that connection becomes like `joining`.
    pub fn join(
        &mut self,
        from: EntityId,
        wanted: Bearing,
        to: EntityId,
        joining: Joining,
    ) -> Result<(), Refusal> {
        let leading = |room, to, left_by| self.room(room)?.room()?.way_back(to, left_by);
        let side = leading(from, to, wanted.opposite())
            .map_or_else(|| self.free_side(from, wanted), Ok)?;
        self.set_exit(from, side, Some((to, joining)))
    }

    /// Puts, changes or removes one exit, together with its other half.
    pub fn set_exit(
        &mut self,
        from: EntityId,
        side: Bearing,
        to: Option<(EntityId, Joining)>,
    ) -> Result<(), Refusal> {
        let Some(room) = self.room(from).cloned() else { return Ok(()) };
        let old = room.room().and_then(|room| room.exit(side)).zip(self.world.exit_back(
            self.focus.map,
            &room,
            side,
        ));
        if let Some((exit, back)) = old {
            self.change_room(exit.to, |there| there.set_exit(back, None));
        }
        self.change_room(from, |room| {
            room.set_exit(side, to.map(|(to, Joining { door, .. })| Exit { to, door }))
        });
        if let Some((to, Joining { both_ways: true, door })) = to {
            let as_before = old.filter(|(exit, _)| exit.to == to).map(|(_, back)| back);
            let unpaired = || {
                self.room(to)?
                    .room()?
                    .way_back(from, side)
                    .filter(|_| {
                        self.room(from).and_then(Entity::room).is_some_and(|room| {
                            room.exits().filter(|(_, exit)| exit.to == to).count() == 1
                        })
                    })
                    .filter(|_| to != from)
            };
            let back = as_before
                .or_else(unpaired)
                .map_or_else(|| self.free_side(to, side.opposite()), Ok)?;
            self.change_room(to, |there| there.set_exit(back, Some(Exit { to: from, door })));
        }
        Ok(())
    }

    /// Goes one way from a room: by its exit if it has one there, and otherwise to the next cell or
    /// floor, where a room is made if need be, and joined. Returns the room that is come to.
    pub fn dig(
        &mut self,
        from: EntityId,
        side: Bearing,
        joining: Joining,
        ids: &mut IdSource,
    ) -> Result<EntityId, EditError> {
        self.check_editable(&[from])?;
        let Some(room) = self.map().entities.get(from) else { return Ok(from) };
        if let Some(there) =
            room.room().and_then(|room| room.exit(side)).and_then(|exit| self.room(exit.to))
        {
            return Ok(there.id);
        }
        let Position { cell, floor } = room.position;
        let next = match side.direction() {
            Some(direction) => {
                self.map().grid().neighbour(cell, direction).map(|cell| Position { cell, floor })
            }
            None => floor
                .checked_add(if side == Bearing::Up { 1 } else { -1 })
                .map(|floor| Position { cell, floor }),
        };
        let to = self.room_at(next.ok_or_else(|| Refusal::OffMap("The new room".into()))?, ids)?;
        self.set_exit(from, side, Some((to, joining)))?;
        Ok(to)
    }

    /// Nothing may stand outside a room, so a room stays put unless all that is in it may go along.
    pub(super) fn check_contents_can_follow(
        &self,
        going: &[EntityId],
        parts: &Parts,
    ) -> Result<(), Refusal> {
        let (map, catalog) = (self.map(), self.catalog());
        let rooms = going.iter().filter_map(|&id| map.entities.get(id));
        for room in rooms.filter(|entity| entity.room().is_some()) {
            for held in map.entities.at(room.position).filter(|held| held.id != room.id) {
                let layer = LayerId::of(held);
                self.rules().refuse_layer(layer).map_or(Ok(()), Err)?;
                if !parts.carries(map, layer) {
                    return Err(Refusal::Unticked(map.layer_name(layer, catalog).into()));
                }
            }
        }
        Ok(())
    }

    pub(super) fn close_exits_to(&mut self, rooms: &FxHashSet<EntityId>) {
        if !rooms.is_empty() {
            let leads_there = |entity: &Entity| {
                entity
                    .room()
                    .is_some_and(|room| room.exits().any(|(_, exit)| rooms.contains(&exit.to)))
            };
            self.world.revise(Sort::Rooms, leads_there, |entity| {
                entity
                    .room_mut()
                    .into_iter()
                    .for_each(|room| room.retain_exits(|exit| !rooms.contains(&exit.to)));
                true
            });
        }
    }

    /// Adds a map of one terrain, named after the room, as its interior. Returns its index.
    pub fn add_interior(&mut self, room: EntityId, size: Size, floor: Code) -> usize {
        let title = self.room(room).map_or("Room", |room| room.title(self.catalog()));
        let grid = Grid { size, projection: Projection::Overhead, wrap: Wrap::None };
        let mut map = Map::new(self.world.unused_map_name(title), grid, ChunkEdge::default());
        map.set_plane(PlaneId::Terrain, Plane::filled(size, map.chunk_edge(), floor.0));
        self.change_room(room, |room| room.interior = Some(Interior::new(&map.name).into()));
        self.world.add_map(map)
    }
}
