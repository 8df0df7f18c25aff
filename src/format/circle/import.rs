//! A zone file as a world with one room map.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::zone::{self, NOWHERE, ZoneExit, ZoneRoom};
use super::{
    DIAGONALS, DIRECTIONS, EXTRAS, FLAGS, NUMBER, RoomFlag, SECTOR, TRIGGERS, USUAL_DIRECTIONS,
    ZONE, layout, of_exit,
};
use crate::format::file_types::ZONE_EXTENSION;
use crate::format::{Cause, has_extension, json, starter_catalog};
use crate::grid::{Cell, Grid, MAX_SIDE, Projection, Size, Wrap};
use crate::storage::ChunkEdge;
use crate::world::{
    Art, Body, Catalog, Code, Door, Entity, EntityId, Exit, GameMemory, IdSource, Lighting, List,
    MAX_ENTITIES, Map, MapType, Position, Properties, Property, Role, Room, ThingKind, World,
};

/// Empty cells round the rooms, to build on.
const MARGIN: u32 = 4;

struct Importer {
    catalog: Catalog,
    /// By their numbers.
    keys: FxHashMap<i64, Code>,
    rooms: FxHashMap<i64, EntityId>,
}

impl Importer {
    /// `None` if the catalog is full.
    fn key(&mut self, number: i64) -> Option<Code> {
        if let Some(&known) = self.keys.get(&number) {
            return Some(known);
        }
        let kind = ThingKind {
            art: Art::builtin("iron-key"),
            role: Role::Item,
            blocks_movement: false,
            blocks_sight: false,
            gives_cover: false,
        };
        let code = self.catalog.things.add(&format!("Key {number}"), kind)?;
        self.catalog
            .list_mut(List::Things)
            .custom_mut(code)?
            .properties
            .insert(NUMBER.into(), Property::Integer(number));
        self.keys.insert(number, code);
        Some(code)
    }

    /// What the exit of the model does not say goes in `properties`.
    fn exit(&mut self, own: ZoneExit, properties: &mut Properties) -> Option<Exit> {
        let to = self.rooms.get(&own.to).copied();
        let key =
            (to.is_some() && own.door != 0 && own.key > 0).then(|| self.key(own.key)).flatten();
        let door = (own.door != 0).then(|| key.map_or(Door::Unlocked, Door::Locked));
        let text = |text: String| (!text.is_empty()).then_some(Property::Text(text));
        let rest = [
            ("description", text(own.description)),
            ("keywords", text(own.keywords)),
            (
                "door",
                (own.door != i64::from(to.is_some() && door.is_some()))
                    .then_some(Property::Integer(own.door)),
            ),
            ("key", (key.is_none() && own.key != NOWHERE).then_some(Property::Integer(own.key))),
            ("to", to.is_none().then_some(Property::Integer(own.to))),
        ];
        properties.extend(
            rest.into_iter().filter_map(|(what, value)| {
                Some((of_exit(DIRECTIONS[own.direction], what), value?))
            }),
        );
        Some(Exit { to: to?, door })
    }

    fn room(&mut self, own: ZoneRoom, position: Position) -> Entity {
        let (mut room, mut properties) = (Room::default(), Properties::new());
        room.lighting =
            if RoomFlag::Dark.is_in(&own.flags) { Lighting::Dark } else { Lighting::Lit };
        (room.description, room.outside) = (own.description, !RoomFlag::Indoors.is_in(&own.flags));
        for exit in own.exits {
            room.set_exit(DIRECTIONS[exit.direction], self.exit(exit, &mut properties));
        }
        let list = |items: Vec<Property>| (!items.is_empty()).then_some(Property::List(items));
        let extras =
            own.extras.into_iter().map(|pair| Property::List(pair.map(Property::Text).into()));
        let rest = [
            (NUMBER, Some(Property::Integer(own.number))),
            (ZONE, Some(Property::Integer(own.zone))),
            (FLAGS, Some(Property::Text(own.flags))),
            (SECTOR, Some(Property::Integer(own.sector))),
            (EXTRAS, list(extras.collect())),
            (TRIGGERS, list(own.triggers.into_iter().map(Property::Integer).collect())),
        ];
        properties.extend(rest.into_iter().filter_map(|(name, value)| Some((name.into(), value?))));
        Entity {
            name: own.name,
            properties,
            ..Entity::plain(self.rooms[&own.number], position, Body::Room(room.into()))
        }
    }
}

pub fn read(bytes: &[u8], path: &Path) -> Result<World, Cause> {
    if !has_extension(path, ZONE_EXTENSION) {
        return Err(Cause::Foreign);
    }
    let text = json::decode_text(encoding_rs::UTF_8, bytes)?;
    let rooms = zone::parse(&text)?;
    let too_large = || Cause::invalid("the rooms", "there are too many for one map");
    if rooms.len() as u64 > MAX_ENTITIES {
        return Err(too_large());
    }
    let indices =
        FxHashMap::from_iter(rooms.iter().enumerate().map(|(index, room)| (room.number, index)));
    let exits = rooms.iter().map(|room| {
        Vec::from_iter(
            room.exits
                .iter()
                .filter_map(|exit| Some((DIRECTIONS[exit.direction], *indices.get(&exit.to)?))),
        )
    });
    let places = layout::places(&Vec::from_iter(exits));
    let [width, height] = [0, 1].map(|axis| {
        places.iter().map(|place| place[axis] as u32).max().unwrap_or(0) + 1 + 2 * MARGIN
    });
    if width.max(height) > MAX_SIDE {
        return Err(too_large());
    }

    let grid = Grid {
        size: Size::clamped(width, height),
        projection: Projection::Overhead,
        wrap: Wrap::None,
    };
    let mut map = Map::new(
        path.file_stem().unwrap_or_default().to_string_lossy(),
        grid,
        ChunkEdge::default(),
    );
    map.map_type = MapType::Rooms;
    if rooms.iter().flat_map(|room| &room.exits).any(|exit| exit.direction >= USUAL_DIRECTIONS) {
        map.properties.insert(DIAGONALS.into(), Property::Flag(true));
    }
    // A room gets the same id whenever its zone is read.
    let ids =
        rooms.iter().map(|room| (room.number, IdSource::seeded(room.number as u64).next_id()));
    let mut importer = Importer {
        catalog: Catalog::clone(&starter_catalog()),
        keys: FxHashMap::default(),
        rooms: ids.collect(),
    };
    for (room, [x, y, floor]) in rooms.into_iter().zip(places) {
        let position = Position {
            cell: Cell::new(x as u32 + MARGIN, y as u32 + MARGIN),
            floor: floor.try_into().map_err(|_| too_large())?,
        };
        map.entities.insert(importer.room(room, position));
    }
    let memory = GameMemory::classic(&importer.catalog);
    Ok(World::new(Arc::new(importer.catalog), memory, map))
}
