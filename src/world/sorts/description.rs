//! What placing, counting, copying and naming need to know about a sort of entity.

use crate::storage::ReadError;
use crate::world::{Catalog, Code, Entity, List, Map, MapType, Refusal};

type Admit = fn(&mut Map, &Catalog, &mut Entity) -> Result<Option<Refusal>, ReadError>;

pub struct SortDescription {
    pub noun: &'static str,
    pub list: Option<List>,
    /// The maps that can hold it.
    pub map_types: &'static [MapType],
    /// A new map has a layer for it.
    pub is_in_a_new_map: bool,
    pub is_one_to_a_cell: bool,
    /// For a sort that has no list of kinds.
    pub kind_name: fn(&Entity) -> &'static str,
    /// What its body holds on the heap.
    pub heap_bytes: fn(&Entity) -> usize,
    /// Every kind of thing that it names.
    pub things_mut: fn(&mut Entity) -> Vec<&mut Code>,
    /// Says why it may not be put on the map, or else makes both ready for that.
    pub admit: Admit,
}

impl SortDescription {
    /// Of a sort that may stand anywhere on a painted map, and refers to nothing.
    pub(super) const fn plain(noun: &'static str) -> Self {
        Self {
            noun,
            list: None,
            map_types: &[MapType::Painted],
            is_in_a_new_map: false,
            is_one_to_a_cell: false,
            kind_name: |entity| <&str>::from(entity.sort()).trim_end_matches('s'),
            heap_bytes: |_| 0,
            things_mut: |_| Vec::new(),
            admit: |map, catalog, entity| {
                Ok(crate::world::Placement { catalog, map }.refuse_company(entity))
            },
        }
    }
}
