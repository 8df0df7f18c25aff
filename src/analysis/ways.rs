//! All the ways through a world as one graph, and those that lead nowhere.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::patches::Patches;
use super::{Problem, ProblemKind};
use crate::storage::{Progress, ReadError};
use crate::walk::landing;
use crate::world::{Bearing, Code, Door, Entity, EntityId, Role, Sort, Spot, World};

pub(super) struct WayEdge {
    pub from: usize,
    pub to: usize,
    pub key: Option<Code>,
    /// Where it starts, and for a room's exit which one it is.
    pub spot: Spot,
    pub bearing: Option<Bearing>,
}

pub(super) struct RoomNodes<'a> {
    pub map: usize,
    pub entity: &'a Entity,
    /// Its own node, or its interior's patches.
    pub nodes: Range<usize>,
    interior: Option<usize>,
}

/// A node is a room with no interior, or a patch of a painted map.
pub(super) struct Ways<'a> {
    pub world: &'a World,
    pub nodes: usize,
    pub edges: Vec<WayEdge>,
    pub rooms: Vec<RoomNodes<'a>>,
    pub starts: Vec<usize>,
    /// Each kind of item that lies somewhere, with each node where it does.
    pub items: Vec<(Code, usize)>,
    /// With the index of the map of each.
    pub faults: Vec<(usize, Problem)>,
    /// For each painted map, its first node and its patches.
    grounds: Vec<Option<(usize, Patches)>>,
    room_numbers: FxHashMap<(usize, EntityId), usize>,
}

impl<'a> Ways<'a> {
    /// Painted maps are read only if `in_full`, which the checks of reach need.
    pub fn of(world: &'a World, in_full: bool) -> Result<Self, ReadError> {
        let progress = Progress::current();
        let patches = Vec::from_iter(world.maps()).into_par_iter().map(|map| {
            (in_full && !map.is_of_rooms())
                .then(|| progress.run(|| Patches::of(&world.catalog, map)))
                .transpose()
        });
        let mut ways = Self {
            world,
            nodes: 0,
            edges: Vec::new(),
            rooms: Vec::new(),
            starts: Vec::new(),
            items: Vec::new(),
            faults: Vec::new(),
            grounds: Vec::new(),
            room_numbers: FxHashMap::default(),
        };
        for (map, patches) in patches.collect::<Result<Vec<_>, _>>()?.into_iter().enumerate() {
            ways.add_ground(map, patches);
        }
        ways.add_rooms();
        // A check of a world that has been closed or edited since must not hold up the next.
        for room in 0..ways.rooms.len() {
            if room % 256 == 0 {
                Progress::check()?;
            }
            ways.add_exits(room);
        }
        world.all(Sort::Links).try_for_each(|link| ways.add_link(link))?;
        world.all(Sort::Things).for_each(|thing| ways.add_thing(thing));
        Ok(ways)
    }

    fn fault(&mut self, spot: Spot, kind: ProblemKind, message: String) {
        self.faults.push((spot.map, Problem::at(kind, spot.position, message)));
    }

    fn add_ground(&mut self, map: usize, patches: Option<Patches>) {
        let first = self.nodes;
        if let Some(Patches { count, crossings, .. }) = &patches {
            self.nodes += count;
            self.edges.extend(crossings.iter().map(|crossing| WayEdge {
                from: first + crossing.from,
                to: first + crossing.to,
                key: crossing.key,
                spot: Spot { map, position: crossing.cell.into() },
                bearing: None,
            }));
        }
        self.grounds.push(patches.map(|patches| (first, patches)));
    }

    fn add_rooms(&mut self) {
        let (world, mut holders) = (self.world, FxHashMap::default());
        for (map, entity) in world.all(Sort::Rooms) {
            let (interior, title) = (world.interior_of(entity), entity.title(&world.catalog));
            let fault = match (entity.room().and_then(|room| room.interior.as_ref()), interior) {
                (Some(named), None) => Some(format!(
                    "The interior of {title} is “{}”, and no painted map is called that",
                    named.map
                )),
                (_, Some(interior)) => holders
                    .insert(interior, title)
                    .map(|other| format!("{title} has the same interior as {other}")),
                (None, None) => None,
            };
            fault.into_iter().for_each(|fault| {
                self.fault(Spot::of((map, entity)), ProblemKind::BrokenInterior, fault)
            });
            let nodes = match interior.and_then(|interior| self.grounds[interior].as_ref()) {
                Some((first, patches)) => *first..first + patches.count,
                None => {
                    self.nodes += 1;
                    self.nodes - 1..self.nodes
                }
            };
            let contents = entity.room().into_iter().flat_map(|room| room.contents());
            self.items
                .extend(contents.flat_map(|kind| nodes.clone().map(move |node| (kind, node))));
            self.room_numbers.insert((map, entity.id), self.rooms.len());
            self.rooms.push(RoomNodes { map, entity, nodes, interior });
        }
    }

    /// The node at which one comes into a room on one side. `None` if the entrance is blocked.
    fn entrance(&self, room: usize, side: Bearing) -> Option<usize> {
        let RoomNodes { entity, nodes, interior, .. } = &self.rooms[room];
        let Some((map, (first, patches))) =
            interior.and_then(|map| Some((map, self.grounds[map].as_ref()?)))
        else {
            return Some(nodes.start);
        };
        Some(
            first
                + patches.at(entity
                    .room()?
                    .interior
                    .as_ref()?
                    .entrance(side, self.world.map(map).size()))?,
        )
    }

    /// Like [`Self::entrance`], and lists one that is blocked.
    fn used_entrance(&mut self, room: usize, side: Bearing) -> Option<usize> {
        let (found, RoomNodes { map, entity, .. }) = (self.entrance(room, side), &self.rooms[room]);
        if found.is_none() {
            let message = format!(
                "Nobody can stand at the {} entrance of {}",
                side.word(),
                entity.title(&self.world.catalog)
            );
            self.fault(Spot::of((*map, entity)), ProblemKind::BrokenInterior, message);
        }
        found
    }

    fn add_exits(&mut self, room: usize) {
        let (world, RoomNodes { map, entity, .. }) = (self.world, &self.rooms[room]);
        let (entity, spot) = (*entity, Spot::of((*map, entity)));
        for (bearing, exit) in entity.room().into_iter().flat_map(|room| room.exits()) {
            let Some((map, there)) = world.find_room(spot.map, exit.to) else {
                let message = format!(
                    "The {} exit of {} leads nowhere",
                    bearing.word(),
                    entity.title(&world.catalog)
                );
                self.fault(spot, ProblemKind::ExitToNowhere, message);
                continue;
            };
            let side =
                there.room().map_or(bearing, |there| there.side_of_arrival(entity.id, bearing));
            let ends = [(room, bearing), (self.room_numbers[&(map, there.id)], side)];
            if let [Some(from), Some(to)] = ends.map(|(room, side)| self.used_entrance(room, side))
            {
                self.edges.push(WayEdge {
                    from,
                    to,
                    key: exit.door.and_then(Door::key),
                    spot,
                    bearing: Some(bearing),
                });
            }
        }
    }

    fn room_at(&self, spot: Spot) -> Option<usize> {
        let room = self.world.map(spot.map).entities.first_at(spot.position, Sort::Rooms)?;
        self.room_numbers.get(&(spot.map, room.id)).copied()
    }

    /// Where a link or a start that is at this place is.
    fn node_at(&mut self, spot: Spot) -> Option<usize> {
        match &self.grounds[spot.map] {
            Some((first, patches)) => Some(first + patches.at(spot.position.cell)?),
            None => self.used_entrance(self.room_at(spot)?, Bearing::Link),
        }
    }

    fn add_link(&mut self, (map, entity): (usize, &Entity)) -> Result<(), ReadError> {
        let (world, spot, Some(link)) = (self.world, Spot::of((map, entity)), entity.link()) else {
            return Ok(());
        };
        let Some(far) = landing(world, &link.to)? else {
            let cause = match (world.find_map(&link.to.map), world.spot(&link.to)) {
                (None, _) => "there is no such map",
                (_, None) => "that map has no such cell",
                (Some(far), _) if world.map(far).is_of_rooms() => "there is no room",
                _ => "nobody can stand there",
            };
            let message =
                format!("{} leads to {}, but {cause}", entity.title(&world.catalog), link.to);
            self.fault(spot, ProblemKind::BrokenLink, message);
            return Ok(());
        };
        if let [Some(from), Some(to)] = [spot, far].map(|end| self.node_at(end)) {
            self.edges.push(WayEdge { from, to, key: None, spot, bearing: Some(Bearing::Link) });
        }
        Ok(())
    }

    fn add_thing(&mut self, (map, entity): (usize, &Entity)) {
        let spot = Spot::of((map, entity));
        match (entity.thing(&self.world.catalog).map(|kind| kind.role), self.room_at(spot)) {
            (Some(Role::Start), _) if self.world.map(map).stamp.is_none() => {
                let node = self.node_at(spot);
                self.starts.extend(node);
            }
            (Some(Role::Item), Some(room)) => {
                self.items.extend(self.rooms[room].nodes.clone().map(|node| (entity.kind, node)))
            }
            (Some(Role::Item), None) => {
                let node = self.node_at(spot);
                self.items.extend(node.map(|node| (entity.kind, node)));
            }
            _ => {}
        }
    }
}
