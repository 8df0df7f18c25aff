//! What pasted links and rooms refer to.
//!
//! Within the copied piece they refer to each other's copies. What was cut is joined to its old
//! surroundings again, both ways; a copy of what is still there takes nothing over from it.

use rustc_hash::FxHashMap;

use super::clip::Clip;
use super::{Draft, EditError};
use crate::grid::Cell;
use crate::storage::Progress;
use crate::world::{Entity, EntityId, Exit, IdSource, Position, Refusal, Sort, Spot};

pub(super) struct Landed<'a> {
    pub clip: &'a Clip,
    /// Each original that was put down, and the id of its copy.
    pub copies: &'a [(&'a Entity, EntityId)],
    /// Where a place of the piece is now.
    pub carried: &'a dyn Fn(Position) -> Option<Cell>,
}

impl Landed<'_> {
    /// Returns why each entity of an interior that could not land did not.
    pub fn rejoin(&self, draft: &mut Draft, ids: &mut IdSource) -> Result<Vec<Refusal>, EditError> {
        let mut refusals = Vec::new();
        let of_sort =
            |sort| self.copies.iter().filter(move |(original, _)| original.sort() == sort);
        of_sort(Sort::Links).for_each(|&(original, id)| self.rejoin_link(draft, original, id, ids));

        let rooms =
            FxHashMap::from_iter(of_sort(Sort::Rooms).map(|(original, id)| (original.id, *id)));
        let originals = Vec::from_iter(of_sort(Sort::Rooms).map(|&(original, _)| original));
        let interiors = draft.bring_interiors(&self.clip.world, &originals, ids, &mut refusals)?;
        let before = draft.world.clone();
        let exists = |room| before.find_room(0, room).is_some();
        for &(original, id) in of_sort(Sort::Rooms) {
            Progress::check()?;
            draft.change_room(id, |room| {
                room.retain_exits(|exit| match rooms.get(&exit.to) {
                    Some(&copy) => {
                        exit.to = copy;
                        true
                    }
                    None => !exists(original.id) && exists(exit.to),
                });
                if let Some(interior) = &mut room.interior
                    && let Some(name) = interiors.get(&interior.map)
                {
                    interior.map.clone_from(name);
                }
            });
        }
        if rooms.keys().any(|&room| !exists(room)) {
            for (_, outside) in
                self.clip.world.all(Sort::Rooms).filter(|(_, room)| !rooms.contains_key(&room.id))
            {
                for (side, exit) in outside.room().into_iter().flat_map(|room| room.exits()) {
                    if let Some(&to) = rooms.get(&exit.to).filter(|_| !exists(exit.to)) {
                        draft.change_room(outside.id, |room| {
                            room.set_exit(side, room.exit(side).or(Some(Exit { to, ..exit })))
                        });
                    }
                }
            }
        }
        Ok(refusals)
    }

    fn rejoin_link(&self, draft: &mut Draft, original: &Entity, id: EntityId, ids: &mut IdSource) {
        let (Clip { world, focus, .. }, Some(link)) = (self.clip, original.link()) else { return };
        let far = world.spot(&link.to);
        let inside =
            far.filter(|far| far.map == focus.map).and_then(|far| (self.carried)(far.position));
        // Its map may have been renamed since.
        let same_map = far
            .and_then(|far| draft.world.maps().position(|map| map.key == world.map(far.map).key));
        let to = match (inside, same_map) {
            (Some(cell), _) => draft.focus.spot(cell),
            (None, Some(map)) => Spot { map, position: link.to.position },
            (None, None) => return,
        };
        let destination = draft.world.destination(to);
        draft.map_mut().entities.update(id, |entity| {
            entity.link_mut().into_iter().for_each(|link| link.to = destination.clone())
        });
        let here = draft.map().entities.get(id).map(|entity| Spot::of((draft.focus.map, entity)));
        if let Some((here, (_, back))) = here
            .zip(world.link_back(focus.map, original))
            .filter(|_| draft.world.spot(&destination).is_some())
        {
            let (mut back, catalog, near) =
                (back.clone(), draft.world.catalog.clone(), draft.world.destination(here));
            let map = draft.world.map_mut(to.map);
            (back.id, back.position) = (map.entities.unused_id(ids), to.position);
            back.link_mut().into_iter().for_each(|link| link.to = near.clone());
            // Refused if a link is there still, and then the copy leads one way.
            _ = map.place(&catalog, back);
        }
    }
}
