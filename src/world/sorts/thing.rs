//! A thing is an item, a character, a landmark or the like, as its kind says.

use super::SortDescription;
use crate::world::{List, MapType};

pub(super) const DESCRIPTION: SortDescription = SortDescription {
    list: Some(List::Things),
    map_types: &[MapType::Painted, MapType::Rooms],
    things_mut: |entity| vec![&mut entity.kind],
    ..SortDescription::plain("thing")
};
