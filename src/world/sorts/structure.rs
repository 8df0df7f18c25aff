//! A structure covers a square of cells, and never overlaps another.

use super::SortDescription;
use crate::world::{List, Placement};

pub(super) const DESCRIPTION: SortDescription = SortDescription {
    list: Some(List::Structures),
    is_in_a_new_map: true,
    admit: |map, catalog, entity| {
        Placement { catalog, map }.refuse_structure(entity.kind, entity.position, None)
    },
    ..SortDescription::plain("structure")
};
