//! The table that a game server moves its players by.

use rustc_hash::FxHashMap;

use crate::world::{Bearing, EntityId, Sort, Spot, World};

const COLUMNS: usize = Bearing::OF_ROOMS.len();

/// A row for each room and a column for each of [`Bearing::OF_ROOMS`]. An entry is the row of the room
/// that is reached, or -1. Rooms are in the order of their maps, and then by floor, row and column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DirectionTable {
    rooms: Vec<(Spot, EntityId)>,
    entries: Vec<i32>,
}

impl DirectionTable {
    /// For all the rooms of a world.
    pub fn new(world: &World) -> Self {
        Self::of_maps(world, |_| true)
    }

    /// Of the rooms on some maps alone. An exit to any other room is -1.
    pub fn of_maps(world: &World, wanted: impl Fn(usize) -> bool) -> Self {
        let mut rooms = Vec::from_iter(world.all(Sort::Rooms).filter(|(map, _)| wanted(*map)));
        rooms.sort_by_key(|&room| Spot::of(room).order());
        let rows = FxHashMap::from_iter(
            rooms.iter().zip(0..).map(|((map, room), row)| ((*map, room.id), row)),
        );
        let entries = rooms.iter().flat_map(|&(map, room)| {
            let reached = move |bearing| world.find_room(map, room.room()?.exit(bearing)?.to);
            let rows = &rows;
            Bearing::OF_ROOMS.iter().map(move |&bearing| {
                reached(bearing)
                    .and_then(|(map, room)| rows.get(&(map, room.id)).copied())
                    .unwrap_or(-1)
            })
        });
        Self {
            entries: entries.collect(),
            rooms: rooms.iter().map(|&room| (Spot::of(room), room.1.id)).collect(),
        }
    }

    /// One array index.
    ///
    /// # Panics
    /// If there is no such row, or `bearing` is [`Bearing::Link`].
    #[inline]
    pub fn get(&self, room: usize, bearing: Bearing) -> i32 {
        assert_ne!(bearing, Bearing::Link);
        self.entries[room * COLUMNS + bearing as usize]
    }

    /// Row by row.
    pub fn rows(&self) -> &[[i32; COLUMNS]] {
        self.entries.as_chunks().0
    }

    /// The place and the id of each row's room.
    pub fn rooms(&self) -> &[(Spot, EntityId)] {
        &self.rooms
    }
}
