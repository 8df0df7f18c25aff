//! Flipping and turning what has a direction in a room: its exits, its entrances and its interior.
//!
//! An exit is taken by walking that way from its entrance. So a door that is now in the west must be in
//! the interior's west wall, and the whole interior turns with its room.

use rustc_hash::{FxHashMap, FxHashSet};
use strum::VariantArray;

use super::interiors::{count_by_interior, show_every_layer};
use super::{Draft, EditError, Focus, Parts, Pasting, Stamp};
use crate::grid::{Cell, CellSet, Grid, Motion, Projection, Size, Turn, Unwrapped, Wrap};
use crate::storage::Progress;
use crate::world::{Bearing, EntityId, Interior, Map, Position, Room, Sort, World, map_named_by};

/// A turn as it is seen on screen, which is how bearings are named.
#[derive(Clone, Copy)]
struct SeenTurn {
    turn: Turn,
    projection: Projection,
}

impl SeenTurn {
    fn bearing(self, bearing: Bearing) -> Bearing {
        let step = bearing.direction().map(|way| self.turn.apply(self.projection.step(way)));
        let turned = self
            .projection
            .directions()
            .iter()
            .find(|&&way| Some(self.projection.step(way)) == step);
        turned.map_or(bearing, |&way| way.into())
    }

    /// The turn that looks the same in another projection.
    fn in_projection(self, projection: Projection) -> Turn {
        let looks_alike = |&turn: &Turn| {
            let other = Self { turn, projection };
            [Bearing::N, Bearing::E].into_iter().all(|way| other.bearing(way) == self.bearing(way))
        };
        projection.topology().turns().find(looks_alike).unwrap_or(self.turn)
    }

    fn exits(self, room: &mut Room) {
        let exits = Vec::from_iter(room.exits());
        room.retain_exits(|_| false);
        for (side, exit) in exits {
            room.set_exit(self.bearing(side), Some(exit));
        }
    }

    fn entrances(self, interior: &mut Interior, turned: &TurnedMap) {
        let old = std::mem::replace(interior, Interior::new(&interior.map));
        for &side in Bearing::VARIANTS {
            let cell = turned.cell(old.entrance(side, turned.from.size));
            let usual = interior.entrance(self.bearing(side), turned.to.size);
            interior.entrances[self.bearing(side) as usize] = cell.filter(|&cell| cell != usual);
        }
    }
}

/// Where the cells of a map go when all of it is turned.
pub(super) struct TurnedMap {
    from: Grid,
    pub to: Grid,
    pub motion: Motion,
}

impl TurnedMap {
    fn new(map: &Map, turn: Turn) -> Self {
        Self::of_cells(map.grid(), &map.all_cells(), turn)
    }

    /// Onto the smallest map that holds them.
    pub fn of_cells(from: Grid, cells: &CellSet, turn: Turn) -> Self {
        let projection = from.projection;
        let spans = Motion { turn, ..Motion::NONE }.spans(cells, projection, projection);
        let left =
            projection.whole_columns(spans.iter().map(|span| span.x.start).min().unwrap_or(0));
        let top = projection.whole_rows(spans.iter().map(|span| span.y).min().unwrap_or(0));
        let right = spans.iter().map(|span| span.x.end).max().unwrap_or(1);
        let bottom = spans.iter().map(|span| span.y + 1).max().unwrap_or(1);
        let corner = projection.array_to_lattice(Unwrapped { x: left, y: top });
        let along_a_row = projection.array_to_lattice(Unwrapped { x: 2, y: 0 });
        let keeps_rows = projection.lattice_to_array(turn.apply(along_a_row)).y == 0;
        let wrap = if keeps_rows { from.wrap } else { Wrap::along(from.wraps_y(), from.wraps_x()) };
        let size = Size::clamped((right - left) as u32, (bottom - top) as u32);
        let motion = Motion { turn, shift: Motion::NONE.shift - corner };
        Self { from, to: Grid { size, projection, wrap }, motion }
    }

    fn cell(&self, cell: Cell) -> Option<Cell> {
        self.to.lattice_to_cell(self.motion.apply(self.from.cell_to_lattice(cell)))
    }

    /// With its hidden and locked layers.
    fn apply(&self, world: &World, map: &Map) -> Result<Map, EditError> {
        // In a world of their own, as a paste may turn thousands.
        let alone = |mut map: Map| {
            show_every_layer(&mut map);
            World::new(world.catalog.clone(), (*world.game_memory).clone(), map)
        };
        let mut draft =
            Draft::new("", &alone(map.emptied(self.to)), &Default::default(), Focus::default());
        if let Some(stamp) = Stamp::copy(&alone(map.clone()), Focus::default(), &map.all_cells()) {
            let pasting = Pasting {
                parts: &Parts::ALL,
                within: &CellSet::default(),
                ids: None,
                owner: &|_, owner| owner,
                partners: &[],
            };
            if let Some(refusal) = stamp.paste(&mut draft, self.motion, pasting)?.into_iter().next()
            {
                return Err(refusal.into());
            }
        }
        let mut turned = map.emptied(self.to);
        for id in map.planes(&world.catalog) {
            turned.set_plane(id, draft.map().plane(id).clone());
        }
        turned.entities = draft.map().entities.clone();
        for object in draft.map().entities.all(Sort::Objects) {
            turned.make_room_for(object);
        }
        Ok(turned)
    }
}

impl Draft {
    /// For rooms of this map that have just landed, after a `turn` on the lattice of `projection`.
    pub(super) fn turn_rooms(
        &mut self,
        rooms: &[EntityId],
        turn: Turn,
        projection: Projection,
    ) -> Result<(), EditError> {
        if turn == Turn::NONE || rooms.is_empty() {
            return Ok(());
        }
        let seen = SeenTurn { turn, projection };
        let interiors = self.turn_interiors(rooms, seen)?;
        for &id in rooms {
            self.change_room(id, |room| {
                seen.exits(room);
                if let Some(interior) = &mut room.interior
                    && let Some(turned) = interiors.get(&interior.map)
                {
                    seen.entrances(interior, turned);
                }
            });
        }
        let leads_inside =
            |link: &_| map_named_by(link).is_some_and(|map| interiors.contains_key(map));
        self.world.revise(Sort::Links, leads_inside, |entity| {
            if let Some(link) = entity.link_mut()
                && let Some(cell) = interiors[&link.to.map].cell(link.to.position.cell)
            {
                link.to.position = Position { cell, ..link.to.position };
            }
            true
        });
        Ok(())
    }

    /// Returns how each was turned, by its name. One that another room has too stays as it is.
    fn turn_interiors(
        &mut self,
        rooms: &[EntityId],
        seen: SeenTurn,
    ) -> Result<FxHashMap<String, TurnedMap>, EditError> {
        let before = self.world.clone();
        let entities = &before.map(self.focus.map).entities;
        let turning = count_by_interior(rooms.iter().filter_map(|&id| entities.get(id)));
        let holders = count_by_interior(before.all(Sort::Rooms).map(|(_, room)| room));
        let names =
            FxHashSet::from_iter(turning.keys().filter(|&name| turning[name] == holders[name]));
        let mut interiors = FxHashMap::default();
        for (index, map) in before.maps().enumerate() {
            if !map.is_of_rooms() && names.contains(&&map.name) {
                Progress::check()?;
                let turned = TurnedMap::new(map, seen.in_projection(map.projection));
                *self.world.map_mut(index) = turned.apply(&before, map)?;
                interiors.insert(map.name.clone(), turned);
            }
        }
        Ok(interiors)
    }
}
