//! What a player who begins at the start can never get to, or never get back from.

use std::collections::BTreeSet;

use super::patches::reached;
use super::ways::{WayEdge, Ways};
use super::{Problem, ProblemKind};
use crate::ram::grouped;
use crate::storage::{Progress, ReadError};
use crate::walk::{Territory, landing};
use crate::world::{BarrierKind, Bearing, Code, Role, Sort, Spot, World};

/// The problems of links, exits and interiors, each with the index of its map. If `thorough`, those
/// of reach too, for which whole maps may be read.
pub(super) fn way_problems(
    world: &World,
    thorough: bool,
) -> Result<Vec<(usize, Problem)>, ReadError> {
    // Plain walls can part no start from anything that is checked.
    let is_gate = |kind| !matches!(kind, BarrierKind::Wall);
    let has_ways = world.count(Sort::Rooms) + world.count(Sort::Links) > 0
        || world
            .all(Sort::Barriers)
            .any(|(_, entity)| entity.barrier().is_some_and(|barrier| is_gate(barrier.kind)));
    let mut found = blocked_starts(world)?;
    if !has_ways {
        return Ok(found);
    }
    let start = world.start();
    let mut ways = Ways::of(world, thorough && start.is_some())?;
    Progress::check()?;
    found.append(&mut ways.faults);
    match (start, ways.rooms.first()) {
        (None, Some(room)) => found.push((room.map, Problem::general(
            ProblemKind::NoStart,
            "There is no player start, so nothing is checked for reach. Place one from the Things.".into(),
        ))),
        (Some(start), _) if thorough && ways.starts.is_empty() => found.push(blocked(start)),
        (Some(_), _) if thorough => found.extend(Reach::of(&ways).problems()),
        _ => {}
    }
    Ok(found)
}

fn blocked(start: Spot) -> (usize, Problem) {
    let message = "Nobody can stand at the player start".into();
    (start.map, Problem::at(ProblemKind::NoStart, start.position, message))
}

/// Each one counts, as a strategy map has one for each player. One that is in no room, or off its map,
/// is listed as that.
fn blocked_starts(world: &World) -> Result<Vec<(usize, Problem)>, ReadError> {
    let mut found = Vec::new();
    for (index, thing) in world.all(Sort::Things) {
        let (map, start) = (world.map(index), Spot::of((index, thing)));
        if thing.thing(&world.catalog).is_some_and(|kind| kind.role == Role::Start)
            && !map.is_of_rooms()
            && map.size().contains(start.position.cell)
            && landing(world, &world.destination(start))?.is_none()
        {
            found.push(blocked(start));
        }
    }
    Ok(found)
}

struct Reach<'a> {
    ways: &'a Ways<'a>,
    /// For each node, whether it would be reached if no door were locked.
    unlocked: Vec<bool>,
    /// And whether it is, with the `keys` that are found on the way.
    earned: Vec<bool>,
    keys: BTreeSet<Code>,
}

impl Ways<'_> {
    fn reached_with(&self, has: impl Fn(Code) -> bool) -> Vec<bool> {
        let open = self.edges.iter().filter(|edge| edge.key.is_none_or(&has));
        reached(self.nodes, open.map(|edge| (edge.from, edge.to)), self.starts.iter().copied())
    }

    fn items_in(&self, reached: &[bool]) -> BTreeSet<Code> {
        self.items.iter().filter(|(_, node)| reached[*node]).map(|(kind, _)| *kind).collect()
    }

    /// Such as "the north exit of Hall".
    fn describe(&self, WayEdge { spot, bearing, .. }: &WayEdge) -> String {
        let room = self.world.map(spot.map).entities.first_at(spot.position, Sort::Rooms);
        match (bearing, room) {
            (Some(Bearing::Link), _) => "this link".into(),
            (Some(bearing), Some(room)) => {
                format!("the {} exit of {}", bearing.word(), room.title(&self.world.catalog))
            }
            _ => "this passage".into(),
        }
    }
}

impl<'a> Reach<'a> {
    fn of(ways: &'a Ways<'a>) -> Self {
        let (locks, mut keys) =
            (BTreeSet::from_iter(ways.edges.iter().filter_map(|edge| edge.key)), BTreeSet::new());
        loop {
            let earned = ways.reached_with(|key| keys.contains(&key));
            let found = &ways.items_in(&earned) & &locks;
            if found == keys {
                return Self { ways, unlocked: ways.reached_with(|_| true), earned, keys };
            }
            keys = found;
        }
    }

    fn problems(&self) -> impl Iterator<Item = (usize, Problem)> {
        let lost = self
            .ways
            .rooms
            .iter()
            .filter(|room| !self.unlocked[room.nodes.clone()].contains(&true));
        let lost = lost.map(|room| {
            let message = format!(
                "{} cannot be reached from the start",
                room.entity.title(&self.ways.world.catalog)
            );
            (room.map, Problem::at(ProblemKind::Unreachable, room.entity.position, message))
        });
        lost.chain(self.doors_that_stay_shut()).chain(self.traps())
    }

    /// The rooms behind such a door are counted, and not listed one by one.
    fn doors_that_stay_shut(&self) -> Vec<(usize, Problem)> {
        let (ways, things) = (self.ways, &self.ways.world.catalog.things);
        let mut shut = Vec::from_iter(ways.edges.iter().filter_map(|edge| {
            Some((edge.key.filter(|key| self.earned[edge.from] && !self.keys.contains(key))?, edge))
        }));
        // A door that can be reached from both sides is still one door.
        let mut listed = BTreeSet::new();
        shut.retain(|(key, edge)| {
            !self.earned[edge.to]
                || listed.insert((*key, edge.from.min(edge.to), edge.from.max(edge.to)))
        });
        let is_cut_off = |nodes: std::ops::Range<usize>| {
            self.unlocked[nodes.clone()].contains(&true) && !self.earned[nodes].contains(&true)
        };
        let loss = match ways.rooms.iter().filter(|room| is_cut_off(room.nodes.clone())).count() {
            0 => String::new(),
            1 => ". In all, 1 room is locked away".into(),
            rooms => format!(". In all, {} rooms are locked away", grouped(rooms as u64)),
        };
        let (mut found, to_be_had) = (Vec::new(), ways.items_in(&self.unlocked));
        for key in BTreeSet::from_iter(shut.iter().map(|(key, _)| *key)) {
            let name = things.name_of(key);
            let (kind, cause) = if key == Code::NONE {
                (ProblemKind::MissingKey, "No key fits".into())
            } else if !to_be_had.contains(&key) {
                (ProblemKind::MissingKey, format!("There is no {name} to be found for"))
            } else if ways.items_in(&ways.reached_with(|other| other != key)).contains(&key) {
                (
                    ProblemKind::KeyBehindDoor,
                    format!(
                        "The {name} lies behind another door that never opens, so it cannot unlock"
                    ),
                )
            } else {
                (
                    ProblemKind::KeyBehindDoor,
                    format!("The {name} lies only behind its own door, at"),
                )
            };
            found.extend(shut.iter().filter(|(own, _)| *own == key).map(|(_, edge)| {
                (
                    edge.spot.map,
                    Problem::at(
                        kind,
                        edge.spot.position,
                        format!(
                            "{cause} {}{}",
                            ways.describe(edge),
                            if self.earned[edge.to] { "" } else { &loss }
                        ),
                    ),
                )
            }));
        }
        found
    }

    /// The last steps from which a start can still be got back to.
    fn traps(&self) -> Vec<(usize, Problem)> {
        let ways = self.ways;
        let open =
            || ways.edges.iter().filter(|edge| edge.key.is_none_or(|key| self.keys.contains(&key)));
        let returns = reached(
            ways.nodes,
            open().map(|edge| (edge.to, edge.from)),
            ways.starts.iter().copied(),
        );
        let traps =
            open().filter(|edge| self.earned[edge.from] && returns[edge.from] && !returns[edge.to]);
        Vec::from_iter(traps.map(|edge| {
            let message =
                format!("There is no way back to the start after {}", ways.describe(edge));
            (edge.spot.map, Problem::at(ProblemKind::OneWayTrap, edge.spot.position, message))
        }))
    }
}
