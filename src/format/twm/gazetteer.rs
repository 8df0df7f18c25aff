//! Finding a room by its id without reading the others, so that a walk loads only what it comes to.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::districts::Square;
use super::layout::{BlockAddress, District};
use super::read::{read_entities, record};
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::Cell;
use crate::storage::{ReadError, Source};
use crate::walk::Territory;
use crate::world::{
    Catalog, Entity, EntityId, Map, Position, Role, Sort, Spot, World, map_named_by,
};

/// A column, a row and a floor.
type Address = (u32, u32, i16);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gazetteer {
    /// Each room's id and address, and its interior's name.
    rooms: Vec<(String, Address, Option<String>)>,
    start: Option<Address>,
}

impl Gazetteer {
    /// `None` if it would be empty.
    pub fn of(map: &Map, catalog: &Catalog) -> Option<Self> {
        let address = |Position { cell, floor }| (cell.x, cell.y, floor);
        let rooms = Vec::from_iter(map.entities.all(Sort::Rooms).map(|room| {
            (room.id.to_string(), address(room.position), map_named_by(room).cloned())
        }));
        let starts = map
            .entities
            .all(Sort::Things)
            .filter(|thing| thing.thing(catalog).is_some_and(|kind| kind.role == Role::Start));
        let start = starts
            .filter(|_| map.stamp.is_none())
            .min_by_key(|&start| Spot::of((0, start)).order())
            .map(|start| address(start.position));
        (!rooms.is_empty() || start.is_some()).then_some(Self { rooms, start })
    }
}

/// Where a map's entities are in its file.
pub(in crate::format) struct Register {
    pub(super) districts: Vec<District>,
    pub(super) gazetteer: Option<BlockAddress>,
    /// Of the file.
    pub(super) version: u32,
}

/// A world whose entities stay in its file. Of each room it knows only the place.
pub(in crate::format) struct LazyTerritory {
    outline: World,
    source: Arc<Source>,
    registers: Vec<Register>,
    /// For each map.
    rooms: Vec<FxHashMap<EntityId, Position>>,
    /// By the index of the interior.
    holders: FxHashMap<usize, Spot>,
    start: Option<Spot>,
}

impl LazyTerritory {
    pub fn new(
        outline: World,
        source: Arc<Source>,
        registers: Vec<Register>,
    ) -> Result<Self, Cause> {
        const WHAT: &str = "the list of rooms";
        let (mut rooms, mut holders, mut start) =
            (vec![FxHashMap::default(); registers.len()], FxHashMap::default(), None);
        for (map, place) in registers
            .iter()
            .enumerate()
            .filter_map(|(map, register)| Some((map, register.gazetteer?)))
        {
            let listed: Gazetteer = record(&source.block(place.into(), || WHAT.into())?, WHAT)?;
            let spot =
                |(x, y, floor)| Spot { map, position: Position { cell: Cell::new(x, y), floor } };
            start = start.or(listed.start.map(spot));
            for (id, address, interior) in listed.rooms {
                rooms[map].insert(id.parse().at(WHAT)?, spot(address).position);
                if let Some(interior) = interior.and_then(|name| outline.find_map(&name)) {
                    holders.entry(interior).or_insert(spot(address));
                }
            }
        }
        Ok(Self { outline, source, registers, rooms, holders, start })
    }

    fn read(&self, index: usize, wanted: impl Fn(&District) -> bool) -> Result<Map, ReadError> {
        let districts =
            Vec::from_iter(self.registers[index].districts.iter().copied().filter(wanted));
        let mut map = self.outline.map(index).clone();
        match read_entities(
            &mut map,
            &districts,
            self.registers[index].version,
            &self.outline.catalog,
            &self.source,
        ) {
            Ok(()) => Ok(map),
            Err(Cause::Read(error)) => Err(error),
            Err(cause) => Err(ReadError::lasting(cause)),
        }
    }
}

impl Territory for LazyTerritory {
    fn outline(&self) -> &World {
        &self.outline
    }

    fn start(&self) -> Option<Spot> {
        self.start
    }

    fn locate(&self, from: usize, room: EntityId) -> Option<Spot> {
        let mut maps = std::iter::once(from).chain(0..self.rooms.len());
        maps.find_map(|map| Some(Spot { map, position: *self.rooms[map].get(&room)? }))
    }

    fn room_holding(&self, interior: usize) -> Option<Spot> {
        self.holders.get(&interior).copied()
    }

    fn entities_at(&self, Spot { map, position }: Spot) -> Result<Vec<Entity>, ReadError> {
        let (size, Cell { x, y }) = (self.outline.map(map).size(), position.cell);
        let nearest = Cell::new(x.min(size.width() - 1), y.min(size.height() - 1));
        let holds_it = |&District(x, y, side, _): &District| {
            Square { corner: Cell::new(x, y), side }.cells().contains(nearest)
        };
        Ok(self.read(map, holds_it)?.entities.at(position).cloned().collect())
    }

    fn whole_map(&self, index: usize) -> Result<Map, ReadError> {
        self.read(index, |_| true)
    }
}
