//! One room or one painted map, loaded, and where each way out of it leads.

use strum::VariantArray;

use super::{Territory, Walking};
use crate::grid::{Cell, CellRect};
use crate::storage::ReadError;
use crate::world::{Bearing, Code, Destination, Door, Entity, ExitMask, Link, Map, Room, Spot};

/// Why a step cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("There is no way there")]
    NoWay,
    #[error("A wall is in the way")]
    Wall,
    #[error("That is a one-way passage, from the other side")]
    OneWay,
    #[error("There is no room to squeeze past the corner")]
    Corner,
    #[error("It is too steep")]
    Steep,
    /// With the name of the terrain or the thing.
    #[error("{0} blocks the way")]
    Blocked(String),
    /// With the key's name, if anything opens it.
    #[error("The door is locked. {}", .0.as_ref().map_or("No key fits it".into(), |key| format!("It needs: {key}")))]
    Locked(Option<String>),
    #[error("That exit leads nowhere")]
    Nowhere,
    #[error("That link leads to {0}, where nobody can stand")]
    BrokenLink(Destination),
}

/// A way that is open, to whoever has the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    /// A cell of a painted map, or a room.
    pub to: Spot,
    /// If it leads into a room, the side on which one comes in.
    pub side: Option<Bearing>,
    pub door: Option<Door>,
}

impl Passage {
    /// The kind of item that opens its door, if that is locked.
    pub fn key(self) -> Option<Code> {
        self.door?.key()
    }
}

/// A room, a room with its interior, or a painted map that is no room's.
#[derive(Clone, Debug)]
pub struct Site {
    /// The room's place, and all that is on it.
    pub(super) room: Option<(Spot, Vec<Entity>)>,
    /// With its index in the world.
    pub(super) ground: Option<(usize, Map)>,
}

impl Site {
    /// The site that a place is part of. `None` for a cell of a room map that holds no room.
    pub fn load(territory: &dyn Territory, spot: Spot) -> Result<Option<Self>, ReadError> {
        let world = territory.outline();
        let is_room = world.map(spot.map).is_of_rooms();
        let place = if is_room { Some(spot) } else { territory.room_holding(spot.map) };
        let room = place.map(|place| Ok((place, territory.entities_at(place)?))).transpose()?;
        let mut site = Self { room, ground: None };
        let ground = match site.room_entity() {
            _ if !is_room => Some(spot.map),
            Some(room) => world.interior_of(room),
            None => return Ok(None),
        };
        site.ground = ground.map(|map| Ok((map, territory.whole_map(map)?))).transpose()?;
        Ok(Some(site))
    }

    /// The entity of the room that it is in, if it is in one.
    pub fn room_entity(&self) -> Option<&Entity> {
        self.in_the_room().find(|entity| entity.room().is_some())
    }

    /// The room that it is in, if it is in one.
    pub fn room(&self) -> Option<&Room> {
        self.room_entity()?.room()
    }

    /// The painted map, or the room's interior.
    pub fn ground(&self) -> Option<&Map> {
        self.ground.as_ref().map(|(_, map)| map)
    }

    pub(super) fn room_spot(&self) -> Option<Spot> {
        self.room.as_ref().map(|(spot, _)| *spot)
    }

    pub(super) fn holds(&self, spot: Spot) -> bool {
        self.room_spot() == Some(spot)
            || self.ground.as_ref().is_some_and(|(map, _)| *map == spot.map)
    }

    fn in_the_room(&self) -> impl Iterator<Item = &Entity> {
        self.room.iter().flat_map(|(_, entities)| entities)
    }

    /// What is on the room's cell, and on this cell of the ground, each with the index of its map.
    pub(super) fn at_hand(&self, spot: Spot) -> impl Iterator<Item = (usize, &Entity)> {
        let in_the_room = self
            .room
            .iter()
            .flat_map(|(room, entities)| entities.iter().map(|entity| (room.map, entity)));
        let underfoot =
            self.ground().into_iter().flat_map(move |map| map.entities.at(spot.position));
        in_the_room.chain(underfoot.map(move |entity| (spot.map, entity)))
    }

    fn entrance(&self, side: Bearing) -> Option<Cell> {
        let (size, interior) = (self.ground()?.size(), self.room()?.interior.as_ref()?);
        // One that is off the map is listed as a problem, and serves from the nearest cell.
        let Cell { x, y } = interior.entrance(side, size);
        Some(Cell::new(x.min(size.width() - 1), y.min(size.height() - 1)))
    }

    /// Where one stands who comes to a place of this site: in a room with an interior, at an entrance.
    pub(super) fn arrival(&self, to: Spot, side: Option<Bearing>) -> Spot {
        let entrance =
            self.entrance(side.unwrap_or(Bearing::Link)).filter(|_| self.room_spot() == Some(to));
        entrance
            .zip(self.ground.as_ref())
            .map_or(to, |(cell, (map, _))| Spot { map: *map, position: cell.into() })
    }

    /// What happens to one who stands at `from` and goes one way. In an interior, the room's exits are
    /// taken from their entrances.
    pub(crate) fn passage(
        &self,
        territory: &dyn Territory,
        from: Spot,
        bearing: Bearing,
    ) -> Result<Result<Passage, Stop>, ReadError> {
        self.passage_with(territory, from, bearing, &mut None)
    }

    /// `walking` keeps what has been read of the ground for the next call.
    fn passage_with<'a>(
        &'a self,
        territory: &'a dyn Territory,
        from: Spot,
        bearing: Bearing,
        walking: &mut Option<Walking<'a>>,
    ) -> Result<Result<Passage, Stop>, ReadError> {
        let on_the_ground = self.ground().filter(|_| self.room_spot() != Some(from));
        let is_at =
            |side| on_the_ground.is_none() || self.entrance(side) == Some(from.position.cell);
        if let (Some((place, _)), Some(room)) = (&self.room, self.room_entity()) {
            if let Some(exit) =
                room.room().and_then(|room| room.exit(bearing)).filter(|_| is_at(bearing))
            {
                let Some(to) = territory.locate(place.map, exit.to) else {
                    return Ok(Err(Stop::Nowhere));
                };
                let there = territory.entities_at(to)?;
                let side = there
                    .iter()
                    .find_map(Entity::room)
                    .map(|there| there.side_of_arrival(room.id, bearing));
                return Ok(Ok(Passage { to, side, door: exit.door }));
            }
            if let Some(link) =
                link_among(self.in_the_room(), bearing).filter(|_| is_at(Bearing::Link))
            {
                return through(territory, link);
            }
        }
        let Some(map) = on_the_ground else { return Ok(Err(Stop::NoWay)) };
        let walking =
            walking.get_or_insert_with(|| Walking::for_a_step(&territory.outline().catalog, map));
        let cell = from.position.cell;
        match (bearing.direction(), link_among(map.entities.at(from.position), bearing)) {
            (Some(direction), _) => Ok(walking.step(cell, direction)?.map(|step| Passage {
                to: Spot { position: step.to.into(), ..from },
                side: None,
                door: step.door,
            })),
            (None, Some(link)) if walking.is_passable(cell)? => through(territory, link),
            (None, _) => Ok(Err(Stop::NoWay)),
        }
    }

    /// The ways that are open from a place of this site. A locked door is one.
    pub fn exits(&self, territory: &dyn Territory, from: Spot) -> Result<ExitMask, ReadError> {
        let mut walking = None;
        let open = |&bearing| {
            self.passage_with(territory, from, bearing, &mut walking)
                .map(|way| way.is_ok().then_some(bearing))
                .transpose()
        };
        Bearing::VARIANTS.iter().filter_map(open).collect()
    }

    /// What it takes on the heap.
    pub fn bytes(&self) -> u64 {
        self.in_the_room().map(Entity::bytes).sum::<u64>()
            + self.ground().map_or(0, |map| map.bytes_not_in(None))
    }
}

fn link_among<'a>(
    mut entities: impl Iterator<Item = &'a Entity>,
    bearing: Bearing,
) -> Option<&'a Link> {
    entities.find_map(Entity::link).filter(|link| link.is_taken_by(bearing))
}

fn through(territory: &dyn Territory, link: &Link) -> Result<Result<Passage, Stop>, ReadError> {
    let passage = landing(territory, &link.to)?.map(|to| Passage { to, side: None, door: None });
    Ok(passage.ok_or_else(|| Stop::BrokenLink(link.to.clone())))
}

/// Where a link leads, if that is a room or a passable cell.
pub fn landing(
    territory: &dyn Territory,
    destination: &Destination,
) -> Result<Option<Spot>, ReadError> {
    let world = territory.outline();
    let Some(spot) = world.spot(destination) else { return Ok(None) };
    let (map, there) = (world.map(spot.map), territory.entities_at(spot)?);
    let can_stand = if map.is_of_rooms() {
        there.iter().any(|entity| entity.room().is_some())
    } else {
        let is_obstacle =
            |entity: &Entity| entity.thing(&world.catalog).is_some_and(|kind| kind.blocks_movement);
        let ground =
            Walking::new(&world.catalog, map).passable_in(CellRect::of(spot.position.cell))?;
        !ground.is_empty() && !there.iter().any(is_obstacle)
    };
    Ok(can_stand.then_some(spot))
}

/// The exit mask of any cell or room.
pub fn exits(territory: &dyn Territory, spot: Spot) -> Result<ExitMask, ReadError> {
    Site::load(territory, spot)?.map_or(Ok(ExitMask::default()), |site| site.exits(territory, spot))
}
