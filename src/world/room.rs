//! A room: what it is like, what it holds, and where it leads.

use strum::{Display, EnumString, VariantArray};

use super::{Bearing, Code, Door, EntityId};
use crate::grid::{Cell, Projection, Size};

/// How much can be seen in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Lighting {
    #[default]
    Lit,
    Dim,
    Dark,
}

/// A chest or the like in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Container {
    pub name: String,
    /// Kinds of things; one may occur several times.
    pub contents: Vec<Code>,
}

/// A way out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    /// A room of this map or, failing that, of any other.
    pub to: EntityId,
    pub door: Option<Door>,
}

/// A painted map that stands for the inside of a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interior {
    pub map: String,
    /// By bearing: the cell at which one comes in and goes out on that side, if it has been chosen.
    pub entrances: [Option<Cell>; Bearing::VARIANTS.len()],
}

impl Interior {
    /// With each entrance in its usual place.
    pub fn new(map: impl Into<String>) -> Self {
        Self { map: map.into(), entrances: Default::default() }
    }

    /// Until it is chosen, an entrance is in the middle of its side, or in its corner, of an
    /// interior of this `size`. Stairs and links are at the centre.
    pub fn entrance(&self, side: Bearing, size: Size) -> Cell {
        self.entrances[side as usize].unwrap_or_else(|| usual_entrance(side, size))
    }
}

fn usual_entrance(side: Bearing, size: Size) -> Cell {
    let step = side.direction().map(|way| Projection::Overhead.step(way));
    let along = |side: u32, step: i64| [0, side / 2, side - 1][(step + 1) as usize];
    let (u, v) = step.map_or((0, 0), |step| (step.u, step.v));
    Cell::new(along(size.width(), u), along(size.height(), v))
}

/// What a room is like, what it holds, and where it leads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Room {
    pub description: String,
    pub lighting: Lighting,
    pub outside: bool,
    pub containers: Vec<Container>,
    /// In the order of their bearings, of which none occurs twice.
    exits: Vec<(Bearing, Exit)>,
    pub interior: Option<Box<Interior>>,
}

impl Room {
    /// `None` if it has none on that side.
    pub fn exit(&self, bearing: Bearing) -> Option<Exit> {
        self.exits().find_map(|(own, exit)| (own == bearing).then_some(exit))
    }

    /// In the order of their bearings.
    pub fn exits(&self) -> impl Iterator<Item = (Bearing, Exit)> {
        self.exits.iter().copied()
    }

    /// # Panics
    /// If `bearing` is not one of [`Bearing::OF_ROOMS`].
    pub fn set_exit(&mut self, bearing: Bearing, exit: Option<Exit>) {
        assert_ne!(bearing, Bearing::Link);
        self.exits.retain(|(own, _)| *own != bearing);
        self.exits.extend(exit.map(|exit| (bearing, exit)));
        self.exits.sort_by_key(|(bearing, _)| *bearing);
    }

    /// Keeps the exits that `keep` says to, as it leaves them.
    pub(crate) fn retain_exits(&mut self, mut keep: impl FnMut(&mut Exit) -> bool) {
        self.exits.retain_mut(|(_, exit)| keep(exit));
    }

    /// The exit that leads back to `from`, for one who left that room by `left_by`.
    pub(crate) fn way_back(&self, from: EntityId, left_by: Bearing) -> Option<Bearing> {
        let back = self.exits().filter(|(_, exit)| exit.to == from).map(|(bearing, _)| bearing);
        back.min_by_key(|&bearing| bearing != left_by.opposite())
    }

    /// The side on which one comes in who left `from` by `left_by`.
    pub(crate) fn side_of_arrival(&self, from: EntityId, left_by: Bearing) -> Bearing {
        self.way_back(from, left_by).unwrap_or(left_by.opposite())
    }

    /// The kinds of all that its containers hold.
    pub fn contents(&self) -> impl Iterator<Item = Code> {
        self.containers.iter().flat_map(|container| container.contents.iter().copied())
    }

    pub(super) fn things_mut(&mut self) -> impl Iterator<Item = &mut Code> {
        let keys = self.exits.iter_mut().filter_map(|(_, exit)| exit.door.as_mut()?.key_mut());
        keys.chain(self.containers.iter_mut().flat_map(|container| &mut container.contents))
    }

    pub(super) fn bytes(&self) -> usize {
        let containers = self.containers.iter().map(|Container { name, contents }| {
            size_of::<Container>() + name.capacity() + size_of_val(contents.as_slice())
        });
        size_of::<Self>()
            + self.description.capacity()
            + containers.sum::<usize>()
            + self.exits.capacity() * size_of::<(Bearing, Exit)>()
            + self
                .interior
                .as_ref()
                .map_or(0, |inside| size_of::<Interior>() + inside.map.capacity())
    }
}
