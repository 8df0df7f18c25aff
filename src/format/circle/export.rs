//! A world's rooms as a zone file.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::zone::{self, NOWHERE, ZoneExit, ZoneRoom};
use super::{
    DIAGONALS, DIRECTIONS, EXTRAS, FLAGS, NUMBER, RoomFlag, SECTOR, TRIGGERS, USUAL_DIRECTIONS,
    ZONE, of_exit,
};
use crate::format::{Cause, Existing, Exported, FileError, write_atomically};
use crate::walk::DirectionTable;
use crate::world::{Door, Entity, EntityId, Lighting, Properties, Property, Room, Sort, World};

/// A zone has this many numbers, and zone 0 belongs to the server.
const ZONE_SIZE: i64 = 100;
const EXIT_PROPERTIES: [&str; 5] = ["description", "keywords", "door", "key", "to"];

fn whole(properties: &Properties, name: &str) -> Option<i64> {
    if let Property::Integer(whole) = properties.get(name)? { Some(*whole) } else { None }
}

fn text(properties: &Properties, name: &str) -> String {
    properties.get(name).and_then(Property::as_text).unwrap_or_default().into()
}

fn list<'a>(properties: &'a Properties, name: &str) -> &'a [Property] {
    if let Some(Property::List(items)) = properties.get(name) { items } else { &[] }
}

struct Exporter<'a> {
    world: &'a World,
    /// By the index of each room's map, and its id.
    numbers: FxHashMap<(usize, EntityId), i64>,
    /// How many there are of each thing that the file cannot hold.
    losses: BTreeMap<&'static str, u64>,
}

impl Exporter<'_> {
    fn lose(&mut self, what: &'static str, count: impl TryInto<u64>) {
        if let Ok(count @ 1..) = count.try_into() {
            *self.losses.entry(what).or_default() += count;
        }
    }

    /// A room keeps its own, unless an earlier one has that. The others count on from the largest.
    fn number(&mut self, rooms: &[(usize, &Entity)]) {
        let stated = || rooms.iter().map(|(_, room)| whole(&room.properties, NUMBER));
        let (mut next, mut taken) = (
            stated().flatten().max().map_or(ZONE_SIZE, |last| last.saturating_add(1)),
            FxHashSet::default(),
        );
        for (&(map, room), stated) in rooms.iter().zip(stated()) {
            let own = stated.filter(|&number| taken.insert(number));
            self.lose(
                "room numbers that another room has too (those rooms got new ones)",
                u64::from(own != stated),
            );
            self.numbers.insert((map, room.id), own.unwrap_or(next));
            next = next.saturating_add(own.is_none().into());
        }
    }

    fn exit(
        &mut self,
        map: usize,
        (room, properties): (&Room, &Properties),
        direction: usize,
    ) -> Option<ZoneExit> {
        let [description, keywords, door, key, to] =
            EXIT_PROPERTIES.map(|what| of_exit(DIRECTIONS[direction], what));
        let mut written = ZoneExit {
            direction,
            description: text(properties, &description),
            keywords: text(properties, &keywords),
            door: whole(properties, &door).unwrap_or(0),
            key: whole(properties, &key).unwrap_or(NOWHERE),
            to: whole(properties, &to).unwrap_or(NOWHERE),
        };
        let Some(exit) = room.exit(DIRECTIONS[direction]) else {
            return whole(properties, &to).map(|_| written);
        };
        if direction >= USUAL_DIRECTIONS
            && self.world.map(map).properties.get(DIAGONALS) != Some(&Property::Flag(true))
        {
            self.lose("diagonal exits", 1);
            return None;
        }
        written.to = self
            .world
            .find_room(map, exit.to)
            .map_or(NOWHERE, |(map, to)| self.numbers[&(map, to.id)]);
        written.door = if exit.door.is_some() { written.door.max(1) } else { 0 };
        if exit.door.is_some() && written.keywords.is_empty() && whole(properties, NUMBER).is_none()
        {
            // A player could not name it otherwise.
            written.keywords = "door".into();
        }
        if let Some(Door::Locked(key)) = exit.door {
            let number = self
                .world
                .catalog
                .things
                .by_code(key)
                .and_then(|kind| whole(&kind.custom.properties, NUMBER));
            self.lose(
                "keys of doors, as their kinds have no property vnum",
                u64::from(number.is_none()),
            );
            self.lose(
                "locks being shut at the start, which the .zon file sets",
                u64::from(whole(properties, NUMBER).is_none()),
            );
            written.key = number.unwrap_or(NOWHERE);
        }
        Some(written)
    }

    fn room(&mut self, map: usize, entity: &Entity) -> Option<ZoneRoom> {
        let (room, properties, number) =
            (entity.room()?, &entity.properties, self.numbers[&(map, entity.id)]);
        let stated = text(properties, FLAGS);
        let words = Vec::from_iter(stated.split_whitespace());
        self.lose(
            "flags that are neither numbers nor letters",
            u64::from(!stated.is_empty() && !zone::are_flags(&words)),
        );
        let flags = if zone::are_flags(&words) { words.join(" ") } else { "0".into() };
        let flags = RoomFlag::Indoors
            .set_in(&RoomFlag::Dark.set_in(&flags, room.lighting == Lighting::Dark), !room.outside);
        let extras = list(properties, EXTRAS).iter().filter_map(|extra| match extra {
            Property::List(pair) => {
                Some([pair.first()?.as_text()?.into(), pair.get(1)?.as_text()?.into()])
            }
            _ => None,
        });
        let triggers = list(properties, TRIGGERS)
            .iter()
            .filter_map(|own| if let Property::Integer(whole) = own { Some(*whole) } else { None });
        let is_written = |name: &str| {
            [NUMBER, ZONE, FLAGS, SECTOR, EXTRAS, TRIGGERS].contains(&name)
                || name.split_once(' ').is_some_and(|(side, what)| {
                    DIRECTIONS.iter().any(|own| own.word() == side)
                        && EXIT_PROPERTIES.contains(&what)
                })
        };
        self.lose(
            "other properties of rooms",
            properties.keys().filter(|name| !is_written(name)).count(),
        );
        self.lose("dim lights (those rooms are lit)", u64::from(room.lighting == Lighting::Dim));
        self.lose("containers", room.containers.len());
        Some(ZoneRoom {
            number,
            name: entity.name.clone(),
            description: room.description.clone(),
            zone: whole(properties, ZONE).unwrap_or(number / ZONE_SIZE),
            flags,
            // Inside, or in a field.
            sector: whole(properties, SECTOR).unwrap_or(if room.outside { 2 } else { 0 }),
            exits: (0..DIRECTIONS.len())
                .filter_map(|direction| self.exit(map, (room, properties), direction))
                .collect(),
            extras: extras.collect(),
            triggers: triggers.collect(),
        })
    }
}

/// Writes the rooms of all its maps, in the order of their numbers.
pub fn export(world: &World, path: &Path) -> Result<Exported, FileError> {
    let table = DirectionTable::new(world);
    let rooms = Vec::from_iter(
        table
            .rooms()
            .iter()
            .filter_map(|&(spot, id)| Some((spot.map, world.map(spot.map).entities.get(id)?))),
    );
    if rooms.is_empty() {
        return Err(Cause::invalid(
            "the world",
            "it has no rooms, and a zone file holds nothing else",
        )
        .saving(path));
    }
    let mut exporter = Exporter { world, numbers: FxHashMap::default(), losses: BTreeMap::new() };
    exporter.number(&rooms);
    let mut rooms =
        Vec::from_iter(rooms.into_iter().filter_map(|(map, room)| exporter.room(map, room)));
    rooms.sort_by_key(|room| room.number);
    let of_rooms = || world.levels().map(|(_, map)| map).filter(|map| map.is_of_rooms());
    exporter.lose("things", of_rooms().map(|map| map.entities.count(Sort::Things)).sum::<u64>());
    exporter.lose("links", of_rooms().map(|map| map.entities.count(Sort::Links)).sum::<u64>());
    exporter.lose("painted maps, interiors included", world.levels().count() - of_rooms().count());

    let (mut text, mut remarks) = (String::new(), Vec::new());
    if zone::write(&rooms, &mut text) {
        remarks.push("A ~ would end its text in a zone file, so each was written as a -.".into());
    }
    let losses =
        Vec::from_iter(exporter.losses.iter().map(|(what, count)| format!("{what}: {count}")));
    if !losses.is_empty() {
        remarks.push(format!(
            "A zone file cannot hold these, so they were left out:\n{}",
            losses.join("\n")
        ));
    }
    write_atomically(path, Existing::Replace, |out| Ok(out.write_all(text.as_bytes())?))?;
    Ok(Exported { remarks, ..Exported::default() })
}
