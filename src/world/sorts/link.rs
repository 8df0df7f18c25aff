//! A link leads from its cell to a cell of any map.

use super::SortDescription;
use crate::world::{Link, MapType, Slope};

pub(super) const DESCRIPTION: SortDescription = SortDescription {
    map_types: &[MapType::Painted, MapType::Rooms],
    is_one_to_a_cell: true,
    kind_name: |entity| match entity.link().map(|link| link.slope) {
        Some(Slope::Up) => "Stairs up",
        Some(Slope::Down) => "Stairs down",
        Some(Slope::Level) | None => "Link",
    },
    heap_bytes: |entity| entity.link().map_or(0, |link| size_of::<Link>() + link.to.map.capacity()),
    ..SortDescription::plain("link")
};
