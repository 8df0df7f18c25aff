//! A barrier stands on an edge. A new one takes the place of one that is there.

use super::SortDescription;
use crate::world::{Barrier, BarrierKind, Placement};

pub(super) const DESCRIPTION: SortDescription = SortDescription {
    kind_name: |entity| entity.barrier().map_or("", |barrier| barrier.kind.name()),
    things_mut: |entity| match entity.barrier_mut() {
        Some(Barrier { kind: BarrierKind::Door(door), .. }) => Vec::from_iter(door.key_mut()),
        _ => Vec::new(),
    },
    admit: |map, catalog, entity| {
        let rules = Placement { catalog, map };
        let old =
            entity.barrier().and_then(|new| rules.barrier_between(entity.position.cell, new.to));
        if let Some(old) = old.map(|old| old.id) {
            map.entities.remove(old);
        }
        Ok(None)
    },
    ..SortDescription::plain("barrier")
};
