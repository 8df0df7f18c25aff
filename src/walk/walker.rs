//! Someone who walks through a world, and loads only what is near.

use std::collections::BTreeMap;
use std::sync::Arc;

use pathfinding::directed::bfs::bfs;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sight::in_sight;
use super::{Passage, Site, Stop, Territory, Visibility, Walking, Way};
use crate::grid::CellSet;
use crate::storage::{Progress, ReadError};
use crate::world::{Bearing, Code, Entity, EntityId, ExitMask, Lighting, Role, Spot};

/// How many cells one sees in the open, and in a room by its [`Lighting`].
const SIGHT: [u32; 3] = [12, 4, 1];

/// What came of a walker's step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// With the room's id.
    Left(EntityId),
    Entered(EntityId),
    /// A locked door was opened with this kind of item.
    Unlocked(Code),
    /// Nothing else has happened.
    Stopped(Stop),
}

/// It never changes the world: what it picks up is only gone for itself.
///
/// ```
/// use tilewright::walk::{Event, Walker};
/// use tilewright::world::Bearing;
///
/// let territory = tilewright::format::open_territory("sample_maps/manor.json")?;
/// let mut walker = Walker::new(territory.clone(), territory.start().unwrap())?.unwrap();
/// let events = walker.step(Bearing::N)?;
/// assert!(matches!(events[..], [Event::Left(_), Event::Entered(_)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Walker {
    territory: Arc<dyn Territory>,
    spot: Spot,
    here: Arc<Site>,
    /// The other rooms that this room's exits lead to.
    next_door: Vec<Arc<Site>>,
    carried: BTreeMap<Code, u32>,
    /// The items that were picked up and the rooms whose containers were emptied, with their maps.
    taken: FxHashSet<(usize, EntityId)>,
    /// On the map and the floor where it stands.
    visible: CellSet,
    /// By map and floor.
    seen: FxHashMap<(usize, i16), Arc<CellSet>>,
}

impl Walker {
    /// `None` if `start` is on a room map and holds no room.
    pub fn new(territory: Arc<dyn Territory>, start: Spot) -> Result<Option<Self>, ReadError> {
        let Some(here) = Site::load(&*territory, start)?.map(Arc::new) else { return Ok(None) };
        let mut walker = Self {
            territory,
            spot: start,
            here,
            next_door: Vec::new(),
            carried: BTreeMap::new(),
            taken: FxHashSet::default(),
            visible: CellSet::default(),
            seen: FxHashMap::default(),
        };
        walker.arrive(walker.here.clone(), walker.here.arrival(start, None))?;
        Ok(Some(walker))
    }

    /// A cell of a painted map or of an interior, or a room that has no interior.
    pub fn spot(&self) -> Spot {
        self.spot
    }

    /// Where it stands.
    pub fn site(&self) -> &Site {
        &self.here
    }

    /// All that it holds of the world: its own site, then the rooms that the exits lead to.
    pub fn loaded(&self) -> impl Iterator<Item = &Site> {
        std::iter::once(&self.here).chain(&self.next_door).map(Arc::as_ref)
    }

    /// The ways that are open from where it stands.
    pub fn exits(&self) -> Result<ExitMask, ReadError> {
        self.here.exits(&*self.territory, self.spot)
    }

    /// Kinds of item, and how many of each.
    pub fn carried(&self) -> &BTreeMap<Code, u32> {
        &self.carried
    }

    /// Whether an item of this map has been picked up, or a room's containers emptied.
    pub fn has_taken(&self, map: usize, id: EntityId) -> bool {
        self.taken.contains(&(map, id))
    }

    /// What is in this room and on this cell, but for what has been picked up.
    pub fn at_hand(&self) -> impl Iterator<Item = &Entity> {
        let found = self.here.at_hand(self.spot);
        found
            .filter(|&(map, entity)| entity.room().is_some() || !self.has_taken(map, entity.id))
            .map(|(_, entity)| entity)
    }

    /// Takes the items that are at hand, and empties the room's containers. Returns their kinds.
    pub fn pick_up(&mut self) -> Vec<Code> {
        let (catalog, mut found) = (&self.territory.outline().catalog, Vec::new());
        for (map, entity) in self.here.at_hand(self.spot) {
            let is_item = entity.thing(catalog).is_some_and(|kind| kind.role == Role::Item);
            let contents = entity.room().into_iter().flat_map(|room| room.contents());
            let items = Vec::from_iter(contents.chain(is_item.then_some(entity.kind)));
            if !items.is_empty() && self.taken.insert((map, entity.id)) {
                found.extend(items);
            }
        }
        found.iter().for_each(|&kind| *self.carried.entry(kind).or_default() += 1);
        found
    }

    /// Goes one way, if it can. On an error it stays where it was.
    pub fn step(&mut self, bearing: Bearing) -> Result<Vec<Event>, ReadError> {
        let passage = match self.here.passage(&*self.territory, self.spot, bearing)? {
            Ok(passage) => passage,
            Err(stop) => return Ok(vec![Event::Stopped(stop)]),
        };
        if let Some(key) = passage.key().filter(|key| !self.carried.contains_key(key)) {
            let name =
                self.territory.outline().catalog.things.by_code(key).map(|kind| kind.name.clone());
            return Ok(vec![Event::Stopped(Stop::Locked(name))]);
        }
        let Some(site) = self.site_at(passage.to)? else {
            return Ok(vec![Event::Stopped(Stop::Nowhere)]);
        };
        let mut events = Vec::from_iter(passage.key().map(Event::Unlocked));
        // An exit may lead back into its own room.
        if passage.side.is_some() || !Arc::ptr_eq(&site, &self.here) {
            events.extend(self.here.room_entity().map(|room| Event::Left(room.id)));
            events.extend(site.room_entity().map(|room| Event::Entered(room.id)));
        }
        self.arrive(site.clone(), site.arrival(passage.to, passage.side))?;
        Ok(events)
    }

    /// One that is loaded already is not read again.
    fn site_at(&self, spot: Spot) -> Result<Option<Arc<Site>>, ReadError> {
        match std::iter::once(&self.here).chain(&self.next_door).find(|site| site.holds(spot)) {
            Some(site) => Ok(Some(site.clone())),
            None => Ok(Site::load(&*self.territory, spot)?.map(Arc::new)),
        }
    }

    fn arrive(&mut self, here: Arc<Site>, spot: Spot) -> Result<(), ReadError> {
        let (mut next_door, mut in_view) = (Vec::<Arc<Site>>::new(), vec![spot.position.cell]);
        let lighting = here.room().map_or(Lighting::Lit, |room| room.lighting);
        for (place, (_, exit)) in here
            .room_spot()
            .into_iter()
            .cycle()
            .zip(here.room().into_iter().flat_map(|room| room.exits()))
        {
            let Some(to) = self.territory.locate(place.map, exit.to) else { continue };
            if exit.door.is_none()
                && lighting != Lighting::Dark
                && (to.map, to.position.floor) == (spot.map, spot.position.floor)
            {
                in_view.push(to.position.cell);
            }
            if !here.holds(to) && !next_door.iter().any(|site| site.holds(to)) {
                next_door.extend(self.site_at(to)?);
            }
        }
        self.visible = match here.ground() {
            Some(map) => in_sight(
                &self.territory.outline().catalog,
                map,
                spot.position.cell,
                SIGHT[lighting as usize],
            )?,
            None => in_view.into_iter().collect(),
        };
        let room = here.room_spot().map(|room| (room, CellSet::from_iter([room.position.cell])));
        for (Spot { map, position }, cells) in
            room.iter().map(|(room, cell)| (*room, cell)).chain([(spot, &self.visible)])
        {
            let seen = self.seen.entry((map, position.floor)).or_default();
            *seen = seen.union(cells).into();
        }
        (self.here, self.spot, self.next_door) = (here, spot, next_door);
        Ok(())
    }

    /// The cells in sight, and all that ever were, of the map and the floor where it stands.
    pub fn sight(&self) -> [&CellSet; 2] {
        [&self.visible, &self.seen[&(self.spot.map, self.spot.position.floor)]]
    }

    /// Of a cell of the map that it is on.
    pub fn visibility(&self, Spot { map, position }: Spot) -> Visibility {
        let is_here = (map, position.floor) == (self.spot.map, self.spot.position.floor);
        if is_here && self.visible.contains(position.cell) {
            Visibility::Visible
        } else if self
            .seen
            .get(&(map, position.floor))
            .is_some_and(|seen| seen.contains(position.cell))
        {
            Visibility::Remembered
        } else {
            Visibility::Unseen
        }
    }

    /// The fewest steps to a cell of the ground that it stands on, or to a room, with the keys that it
    /// carries now and through no link. `None` if there is no such way.
    pub fn way_to(&self, goal: Spot) -> Result<Option<Vec<Bearing>>, ReadError> {
        let world = self.territory.outline();
        let Some(map) = self.here.ground().filter(|_| goal.map == self.spot.map) else {
            return if world.map(goal.map).is_of_rooms() && self.here.room().is_some() {
                self.way_to_a_room(goal)
            } else {
                Ok(None)
            };
        };
        let has_key = |key| self.carried.contains_key(&key);
        let found = Walking::new(&world.catalog, map).shortest_with(
            self.spot.position.cell,
            goal.position.cell,
            has_key,
        )?;
        let Way::Path(cells) = found else { return Ok(None) };
        let step = |&[from, to]: &[_; 2]| {
            map.projection
                .directions()
                .iter()
                .find(|&&way| map.grid().neighbour(from, way) == Some(to))
                .map(|&way| way.into())
        };
        Ok(cells.array_windows().map(step).collect())
    }

    /// The rooms that the search looks at are let go of again.
    fn way_to_a_room(&self, goal: Spot) -> Result<Option<Vec<Bearing>>, ReadError> {
        let (mut sites, mut taken, mut failure) =
            (FxHashMap::default(), FxHashMap::default(), None);
        sites.insert(self.spot, self.here.clone());
        let is_open =
            |passage: &Passage| passage.key().is_none_or(|key| self.carried.contains_key(&key));
        let mut onward = |from: Spot| -> Result<Vec<(Spot, Option<Spot>)>, ReadError> {
            Progress::check()?;
            let (mut found, Some(site)) = (Vec::new(), sites.remove(&from)) else {
                return Ok(Vec::new());
            };
            for &bearing in Bearing::OF_ROOMS {
                let Some(passage) =
                    site.passage(&*self.territory, from, bearing)?.ok().filter(is_open)
                else {
                    continue;
                };
                let next = if site.holds(passage.to) {
                    Some(site.clone())
                } else {
                    self.site_at(passage.to)?
                };
                let Some(next) = next.filter(|next| next.room().is_some()) else { continue };
                let to = next.arrival(passage.to, passage.side);
                found.push((to, next.room_spot()));
                taken.entry(to).or_insert_with(|| {
                    sites.insert(to, next);
                    bearing
                });
            }
            Ok(found)
        };
        let path = bfs(
            &(self.spot, self.here.room_spot()),
            |&(from, _)| onward(from).map_err(|error| failure = Some(error)).unwrap_or_default(),
            |&(_, room)| room == Some(goal),
        );
        failure.map_or(
            Ok(path.map(|path| path[1..].iter().map(|(spot, _)| taken[spot]).collect())),
            Err,
        )
    }
}
