//! Adding, duplicating, replacing and deleting a world's maps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::adopt_tiles::adopt_tilesets;
use super::{Draft, Focus};
use crate::grid::Cell;
use crate::world::{
    CellConflict, Entities, Entity, IdSource, Map, MapKey, Position, Sort, Spot, World,
    map_named_by,
};

/// What goes, or is cut, on other maps when one is deleted. Each is where it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapReferences {
    /// The links that lead to it, and its own.
    pub links: Vec<Spot>,
    /// The rooms that have an exit into it.
    pub exits: Vec<Spot>,
    /// The rooms whose interior it is.
    pub rooms: Vec<Spot>,
}

impl MapReferences {
    pub fn of(world: &World, doomed: usize) -> Self {
        let map = world.map(doomed);
        let names_it = |entity: &Entity| map_named_by(entity) == Some(&map.name);
        let spots = |sort, is_hit: &dyn Fn(usize, &Entity) -> bool| {
            let mut spots = Vec::from_iter(
                world.all(sort).filter(|&(index, entity)| is_hit(index, entity)).map(Spot::of),
            );
            spots.sort_by_key(|spot| spot.order());
            spots
        };
        let leads_in = |index, room: &Entity| {
            let exits = || room.room().into_iter().flat_map(|room| room.exits());
            index != doomed
                && exits().any(|(_, exit)| {
                    world.find_room(index, exit.to).is_some_and(|(map, _)| map == doomed)
                })
        };
        Self {
            links: spots(Sort::Links, &|index, link| index == doomed || names_it(link)),
            exits: spots(Sort::Rooms, &leads_in),
            rooms: spots(Sort::Rooms, &|_, room| names_it(room)),
        }
    }
}

impl Draft {
    /// Gives it a name that is free, and turns to it.
    pub fn add_map(&mut self, mut map: Map) {
        map.name = self.world.unused_map_name(&map.name);
        adopt_tilesets(&mut self.world, &mut map);
        for listed in map.tiling.iter().flat_map(|tiling| &tiling.tilesets) {
            // The map was made with these kinds, so there is room for them.
            _ = self.world.add_kinds_drawn_by(&listed.tileset);
        }
        let catalog = self.world.catalog.clone();
        if !map.plane(crate::world::PlaneId::Territory).is_blank() {
            self.world
                .game_memory_mut()
                .layout
                .hold_optional(&catalog, [crate::world::PlaneId::Territory].into_iter());
        }
        let map = self.world.add_map(map);
        self.turn_to(Focus { map, floor: 0 });
    }

    pub(super) fn turn_to(&mut self, focus: Focus) {
        (self.focus, self.selection) = (focus, Default::default());
    }

    /// Its rooms get copies of their interiors. Turns to the copy.
    pub fn duplicate_map(&mut self, index: usize, ids: &mut IdSource) {
        let before = self.world.clone();
        let named = FxHashSet::from_iter(
            before.map(index).entities.all(Sort::Rooms).filter_map(map_named_by),
        );
        let interiors = before.maps().filter(|map| !map.is_of_rooms() && named.contains(&map.name));
        let originals = Vec::from_iter([before.map(index)].into_iter().chain(interiors));
        self.add_copies(&originals, &before.names_for_copies(&originals), ids);
        self.turn_to(Focus { map: before.maps().len(), floor: 0 });
    }

    /// Exits, links and interiors that stay among the originals stay among the copies.
    pub(super) fn add_copies(
        &mut self,
        originals: &[&Map],
        names: &FxHashMap<String, String>,
        ids: &mut IdSource,
    ) {
        let rename = |name: &mut String| {
            names.get(name.as_str()).into_iter().for_each(|new| name.clone_from(new))
        };
        for &original in originals {
            let renewed = FxHashMap::from_iter(
                original.entities.iter().map(|entity| (entity.id, ids.next_id())),
            );
            let mut entities = Vec::from_iter(original.entities.iter().cloned());
            for entity in &mut entities {
                entity.id = renewed[&entity.id];
                entity.link_mut().into_iter().for_each(|link| rename(&mut link.to.map));
                let Some(room) = entity.room_mut() else { continue };
                room.interior.iter_mut().for_each(|interior| rename(&mut interior.map));
                room.retain_exits(|exit| {
                    exit.to = renewed.get(&exit.to).copied().unwrap_or(exit.to);
                    true
                });
            }
            let mut copy = original.clone();
            (copy.key, copy.entities, copy.place) = (MapKey::fresh(), Entities::default(), None);
            rename(&mut copy.name);
            adopt_tilesets(&mut self.world, &mut copy);
            // In id order, each one goes on the end of the store's list.
            entities.sort_unstable_by_key(|entity| entity.id);
            entities.into_iter().for_each(|entity| _ = copy.entities.insert(entity));
            self.world.add_map(copy);
        }
    }

    /// With all that [`MapReferences`] lists. The only map of a world is left alone.
    pub fn delete_map(&mut self, index: usize) {
        if self.world.levels().all(|(level, _)| level == index) {
            return;
        }
        let (doomed, shown) = (self.world.map(index).clone(), self.map().key);
        self.world.remove_map(index);
        let names_it = |entity: &Entity| map_named_by(entity) == Some(&doomed.name);
        self.world.revise(Sort::Links, names_it, |_| false);
        self.world.revise(Sort::Rooms, names_it, |entity| {
            entity.room_mut().into_iter().for_each(|room| room.interior = None);
            true
        });
        let rooms = doomed.entities.all(Sort::Rooms).map(|room| room.id);
        self.close_exits_to(&FxHashSet::from_iter(
            rooms.filter(|&id| self.world.find_room(0, id).is_none()),
        ));
        let position = self.world.maps().position(|map| map.key == shown);
        match position {
            Some(map) => self.focus.map = map,
            None => {
                let earlier = self
                    .world
                    .levels()
                    .map(|(level, _)| level)
                    .take_while(|&level| level < index)
                    .last();
                self.turn_to(Focus { map: earlier.unwrap_or(0), floor: 0 });
            }
        }
    }

    /// Puts a map that was made from this one in its place. `moved` says where each old cell is in it.
    /// What led to a cell or a room that is gone goes too.
    pub fn replace_map(&mut self, mut made: Map, moved: impl Fn(Cell) -> Option<Cell>) {
        let conflicts = self.map().conflicts.iter().map(|conflict| {
            let cells =
                conflict.cells.iter().filter_map(|&(cell, values)| Some((moved(cell)?, values)));
            CellConflict { plane: conflict.plane, cells: cells.collect() }
        });
        made.conflicts =
            Vec::from_iter(conflicts.filter(|conflict| !conflict.cells.is_empty())).into();
        let old = std::mem::replace(self.map_mut(), made);
        // A link to a cell that never existed is a listed problem, and stays one.
        let followed = |at: Position| {
            if old.size().contains(at.cell) {
                Some(Position { cell: moved(at.cell)?, ..at })
            } else {
                Some(at)
            }
        };
        self.world.follow_cells(self.focus.map, followed);
        let rooms = old.entities.all(Sort::Rooms).map(|room| room.id);
        self.close_exits_to(&FxHashSet::from_iter(
            rooms.filter(|&id| self.map().entities.get(id).is_none()),
        ));
        self.selection = Default::default();
    }
}
