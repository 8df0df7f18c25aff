//! An object is a shape, a text or a tile that stands anywhere, and obeys no rule.

use super::SortDescription;
use crate::world::Object;

pub(super) const DESCRIPTION: SortDescription = SortDescription {
    heap_bytes: |entity| {
        entity.object().map_or(0, |object| size_of::<Object>() + object.data.heap_bytes())
    },
    admit: |map, _, entity| {
        map.make_room_for(entity);
        Ok(None)
    },
    ..SortDescription::plain("object")
};
