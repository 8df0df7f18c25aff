//! What one map says about another: links, exits and interiors. They are found and kept true here.

use super::{Bearing, Destination, Entity, EntityId, Position, Sort, World};
use crate::grid::Cell;

/// A place in a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    /// The index of a map.
    pub map: usize,
    pub position: Position,
}

impl Spot {
    /// Of an entity on the map with this index.
    pub fn of((map, entity): (usize, &Entity)) -> Self {
        Self { map, position: entity.position }
    }

    /// By map, floor, row and column.
    pub fn order(self) -> impl Ord + Copy {
        (self.map, self.position.floor, self.position.cell.y, self.position.cell.x)
    }
}

impl World {
    /// A spot as a link names it.
    pub fn destination(&self, Spot { map, position }: Spot) -> Destination {
        Destination { map: self.map(map).name.clone(), position }
    }

    /// `None` if there is no such map, or it has no such cell.
    pub fn spot(&self, destination: &Destination) -> Option<Spot> {
        let (map, position) = (self.find_map(&destination.map)?, destination.position);
        let has_floor = position.floor == 0 || self.map(map).is_of_rooms();
        (has_floor && self.map(map).size().contains(position.cell))
            .then_some(Spot { map, position })
    }

    /// Every entity of a sort, with the index of its map.
    pub fn all(&self, sort: Sort) -> impl Iterator<Item = (usize, &Entity)> {
        let maps = self.maps().enumerate();
        maps.flat_map(move |(index, map)| map.entities.all(sort).map(move |entity| (index, entity)))
    }

    /// Of a sort, on all its maps together.
    pub fn count(&self, sort: Sort) -> u64 {
        self.maps().map(|map| map.entities.count(sort)).sum()
    }

    /// The room that an exit on the map `from` leads to, with the index of its own map.
    pub fn find_room(&self, from: usize, id: EntityId) -> Option<(usize, &Entity)> {
        let others = self.maps().enumerate().filter(|(_, map)| map.is_of_rooms());
        std::iter::once((from, self.map(from))).chain(others).find_map(|(index, map)| {
            Some((index, map.entities.get(id).filter(|found| found.room().is_some())?))
        })
    }

    /// The room whose interior a map is, with the index of the room's map.
    pub(crate) fn room_around(&self, interior: usize) -> Option<(usize, &Entity)> {
        let name = &self.map(interior).name;
        self.all(Sort::Rooms).find(|(_, room)| interior_of(room) == Some(name))
    }

    /// The index of a room's interior, if it has one that can be walked in.
    pub fn interior_of(&self, room: &Entity) -> Option<usize> {
        self.find_map(interior_of(room)?).filter(|&map| !self.map(map).is_of_rooms())
    }

    /// The link that leads back from where `link`, of the map `from`, leads, with the index of its map.
    pub(crate) fn link_back(&self, from: usize, link: &Entity) -> Option<(usize, &Entity)> {
        let far = self.spot(&link.link()?.to)?;
        let back = self.map(far.map).entities.first_at(far.position, Sort::Links)?;
        let near = Spot { map: from, position: link.position };
        (far != near && self.spot(&back.link()?.to) == Some(near)).then_some((far.map, back))
    }

    /// The side of the exit that is the other half of a room's exit: each is the other's way back.
    pub(crate) fn exit_back(&self, map: usize, room: &Entity, side: Bearing) -> Option<Bearing> {
        let (_, there) = self.find_room(map, room.room()?.exit(side)?.to)?;
        let back = there.room()?.way_back(room.id, side)?;
        (room.room()?.way_back(there.id, back) == Some(side) && (there.id, back) != (room.id, side))
            .then_some(back)
    }

    /// Gives `change` a copy of each entity of a sort that is `concerned`, and keeps it if told to.
    pub fn revise(
        &mut self,
        sort: Sort,
        concerned: impl Fn(&Entity) -> bool,
        mut change: impl FnMut(&mut Entity) -> bool,
    ) {
        let found = self.all(sort).filter(|(_, entity)| concerned(entity));
        for (map, id) in Vec::from_iter(found.map(|(map, entity)| (map, entity.id))) {
            let (entities, mut keep) = (&mut self.map_mut(map).entities, true);
            entities.update(id, |entity| keep = change(entity));
            if !keep {
                entities.remove(id);
            }
        }
    }

    /// Has links and rooms call a map by the name that `respelt` gives, if it gives one.
    fn respell_maps(&mut self, respelt: impl Fn(&str) -> Option<String>) {
        for sort in [Sort::Links, Sort::Rooms] {
            self.revise(
                sort,
                |entity| map_named_by(entity).is_some_and(|name| respelt(name).is_some()),
                |entity| {
                    let respell =
                        |name: &mut String| *name = respelt(name).unwrap_or_else(|| name.clone());
                    entity.link_mut().into_iter().for_each(|link| respell(&mut link.to.map));
                    let interior = entity.room_mut().and_then(|room| room.interior.as_mut());
                    interior.into_iter().for_each(|interior| respell(&mut interior.map));
                    true
                },
            );
        }
    }

    /// A file may name a map in another letter case. A rename would not follow such a name.
    pub(crate) fn spell_maps_exactly(&mut self) {
        let typed = self.clone();
        let exact = rustc_hash::FxHashSet::from_iter(typed.maps().map(|map| map.name.as_str()));
        self.respell_maps(|name| {
            Some(typed.map((!exact.contains(name)).then(|| typed.find_map(name))??).name.clone())
        });
    }

    /// Fails, saying why, if the name is blank or another map's.
    pub fn rename_map(&mut self, index: usize, name: &str) -> Result<(), String> {
        let name = name.trim();
        if name.is_empty() {
            return Err("A name cannot be blank".into());
        }
        if self.find_map(name).is_some_and(|found| found != index) {
            return Err("Another map has that name".into());
        }
        let old = std::mem::replace(&mut self.map_mut(index).name, name.into());
        self.respell_maps(|named| (named == old).then(|| name.into()));
        if !self.conflicts.is_empty() {
            std::sync::Arc::make_mut(&mut self.conflicts)
                .iter_mut()
                .for_each(|own| own.rename_map(&old, name));
        }
        Ok(())
    }

    /// Has links and entrances follow the cells of a map to where they have `moved`. A link to a cell
    /// that is gone goes too, and such an entrance is back in its usual place.
    pub(crate) fn follow_cells(
        &mut self,
        map: usize,
        moved: impl Fn(Position) -> Option<Position>,
    ) {
        let name = self.map(map).name.clone();
        let names_it = |entity: &Entity| map_named_by(entity) == Some(&name);
        self.revise(Sort::Links, names_it, |entity| {
            let Some(link) = entity.link_mut() else { return true };
            moved(link.to.position).map(|position| link.to.position = position).is_some()
        });
        self.revise(Sort::Rooms, names_it, |entity| {
            let interior = entity.room_mut().and_then(|room| room.interior.as_mut());
            for entrance in interior.into_iter().flat_map(|interior| &mut interior.entrances) {
                *entrance = entrance.and_then(|cell: Cell| Some(moved(cell.into())?.cell));
            }
            true
        });
    }
}

fn interior_of(room: &Entity) -> Option<&String> {
    Some(&room.room()?.interior.as_ref()?.map)
}

/// The map that a link leads to, or that is a room's interior.
pub fn map_named_by(entity: &Entity) -> Option<&String> {
    entity.link().map(|link| &link.to.map).or_else(|| interior_of(entity))
}
