//! A room is a cell of a room map.

use super::SortDescription;
use crate::world::{MapType, Room};

pub(super) const DESCRIPTION: SortDescription = SortDescription {
    map_types: &[MapType::Rooms],
    is_in_a_new_map: true,
    is_one_to_a_cell: true,
    heap_bytes: |entity| entity.room().map_or(0, Room::bytes),
    things_mut: |entity| entity.room_mut().into_iter().flat_map(Room::things_mut).collect(),
    ..SortDescription::plain("room")
};
