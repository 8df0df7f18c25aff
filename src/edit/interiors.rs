//! The interiors that pasted rooms bring along. A paste may bring thousands, so all come at once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::adopt_tiles::adopt_tilesets;
use super::{Draft, EditError, Focus, Parts, Pasting, Stamp};
use crate::grid::{CellSet, Lattice};
use crate::storage::Progress;
use crate::world::{Entity, IdSource, LayerId, Map, MapKey, Refusal, Sort, World, map_named_by};

impl Draft {
    /// Finds or makes an interior for the copies of `rooms`, which have just landed from `source`.
    /// Returns each one's name here, by its name there.
    pub(super) fn bring_interiors(
        &mut self,
        source: &World,
        rooms: &[&Entity],
        ids: &mut IdSource,
        refusals: &mut Vec<Refusal>,
    ) -> Result<FxHashMap<String, String>, EditError> {
        let named = FxHashSet::from_iter(rooms.iter().copied().filter_map(map_named_by));
        if named.is_empty() {
            return Ok(FxHashMap::default());
        }
        let mut names = self.vacant_interiors(source, rooms);
        let (indices, wanted): (Vec<usize>, Vec<&Map>) = source
            .maps()
            .enumerate()
            .filter(|(_, map)| !map.is_of_rooms() && named.contains(&map.name))
            .filter(|(_, map)| !names.contains_key(&map.name))
            .unzip();
        let copies = self.world.names_for_copies(&wanted);
        if source.catalog == self.world.catalog {
            self.add_copies(&wanted, &copies, ids);
        } else {
            let mut shown = source.clone();
            for index in indices {
                Progress::check()?;
                // A stamp passes over the layers that are hidden.
                show_every_layer(shown.map_mut(index));
                refusals.extend(self.add_adopted(&shown, index, &copies, ids)?);
            }
        }
        names.extend(copies);
        Ok(names)
    }

    /// The interiors that are still here after `rooms` were cut, and that no other room has taken.
    fn vacant_interiors(&self, source: &World, rooms: &[&Entity]) -> FxHashMap<String, String> {
        let cut = rooms.iter().copied().filter(|room| self.world.find_room(0, room.id).is_none());
        let left = count_by_interior(cut);
        let holders = count_by_interior(self.world.all(Sort::Rooms).map(|(_, room)| room));
        let own = FxHashMap::from_iter(self.world.maps().map(|map| (map.key, &map.name)));
        let vacant = source.maps().filter_map(|inside| {
            let (name, copies) = (*own.get(&inside.key)?, left.get(&inside.name)?);
            // The copies count among the holders, unless it has been renamed since.
            let expected = (*name == inside.name).then_some(copies);
            (holders.get(name) == expected).then(|| (inside.name.clone(), name.clone()))
        });
        vacant.collect()
    }

    /// Adds a map of a world with another catalog. It comes as a stamp, so that its kinds are adopted.
    /// `copies` has the new name of each map that comes along.
    fn add_adopted(
        &mut self,
        source: &World,
        index: usize,
        copies: &FxHashMap<String, String>,
        ids: &mut IdSource,
    ) -> Result<Vec<Refusal>, EditError> {
        let inside = source.map(index);
        let mut blank = inside.emptied(inside.grid());
        // The paste brings what it uses, under this world's own codes.
        blank.layers.edit(|layers| {
            layers.retain(|layer| {
                layer.id == LayerId::TERRAIN
                    || layer.id.is_tiles()
                    || !matches!(layer.id, LayerId::Plane(_))
            })
        });
        adopt_tilesets(&mut self.world, &mut blank);
        (blank.key, blank.name) = (MapKey::fresh(), copies[&inside.name].clone());
        let (outer, map) = (self.focus, self.world.add_map(blank));
        let Some(stamp) = Stamp::copy(source, Focus { map: index, floor: 0 }, &inside.all_cells())
        else {
            return Ok(Vec::new());
        };
        let pasting = Pasting {
            parts: &Parts::ALL,
            within: &CellSet::default(),
            ids: Some(ids),
            owner: &|_, owner| owner,
            partners: &[],
        };
        self.focus = Focus { map, floor: 0 };
        let refusals = stamp.paste(self, stamp.displaced(Lattice::default()), pasting);
        self.focus = outer;
        let entities = &mut self.world.map_mut(map).entities;
        for original in inside.entities.all(Sort::Links) {
            let copy = entities.first_at(original.position, Sort::Links).map(|link| link.id);
            if let Some((id, name)) = copy.zip(map_named_by(original).and_then(|to| copies.get(to)))
            {
                entities.update(id, |entity| {
                    entity.link_mut().into_iter().for_each(|link| link.to.map.clone_from(name))
                });
            }
        }
        refusals
    }
}

pub(super) fn show_every_layer(map: &mut Map) {
    map.layers.edit(|layers| {
        for layer in layers {
            (layer.state.hidden, layer.state.locked) = (false, false);
        }
    });
}

pub(super) fn count_by_interior<'a>(
    rooms: impl Iterator<Item = &'a Entity>,
) -> FxHashMap<&'a String, usize> {
    let mut counts = FxHashMap::default();
    rooms.filter_map(map_named_by).for_each(|name| *counts.entry(name).or_default() += 1);
    counts
}
