//! What joins cells and what parts them: links, doors and barriers.

use std::fmt;

use strum::{Display, EnumString, VariantArray};

use super::{Bearing, Code, Position};
use crate::grid::{Cell, Grid};

/// A place in a world that may not exist, so its map goes by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    pub map: String,
    pub position: Position,
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.map, self.position)
    }
}

/// Whether a link is stairs, and which way they go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Slope {
    #[default]
    Level,
    Up,
    Down,
}

impl Slope {
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Level => Self::Level,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }
}

/// Leads one way. Two that lead to each other are a link that goes both ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub to: Destination,
    pub slope: Slope,
}

impl Link {
    /// Stairs are taken by going up or down too.
    pub(crate) fn is_taken_by(&self, bearing: Bearing) -> bool {
        matches!(
            (bearing, self.slope),
            (Bearing::Link, _) | (Bearing::Up, Slope::Up) | (Bearing::Down, Slope::Down)
        )
    }
}

/// Stands in an exit, or on an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    Unlocked,
    /// With the kind of item that opens it; [`Code::NONE`] if none does.
    Locked(Code),
}

impl Door {
    /// `None` unless it is locked.
    pub fn key(self) -> Option<Code> {
        match self {
            Self::Unlocked => None,
            Self::Locked(key) => Some(key),
        }
    }

    pub(super) fn key_mut(&mut self) -> Option<&mut Code> {
        match self {
            Self::Unlocked => None,
            Self::Locked(key) => Some(key),
        }
    }
}

/// What stands on an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarrierKind {
    Wall,
    Door(Door),
    /// Can be crossed from the barrier's own cell only.
    OneWay,
}

impl BarrierKind {
    /// One of each, with this key for the lock.
    pub fn all(key: Code) -> [Self; 4] {
        [Self::Wall, Self::Door(Door::Unlocked), Self::Door(Door::Locked(key)), Self::OneWay]
    }

    /// Its place in [`Self::all`].
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Wall => 0,
            Self::Door(Door::Unlocked) => 1,
            Self::Door(Door::Locked(_)) => 2,
            Self::OneWay => 3,
        }
    }

    /// Such as "Locked door".
    pub fn name(self) -> &'static str {
        ["Wall", "Door", "Locked door", "One-way"][self.index()]
    }

    /// `None` unless it is a door.
    pub fn door(self) -> Option<Door> {
        match self {
            Self::Door(door) => Some(door),
            Self::Wall | Self::OneWay => None,
        }
    }
}

/// Stands between its entity's cell and `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Barrier {
    pub to: Cell,
    pub kind: BarrierKind,
}

impl Barrier {
    /// The index of the edge of `from` that it stands on. `None` if the two cells share no edge, which
    /// leaves it inert.
    pub(crate) fn side(self, from: Cell, grid: Grid) -> Option<usize> {
        let mut across =
            grid.projection.edge_directions().iter().map(|&way| grid.neighbour(from, way));
        across
            .position(|cell| cell == Some(self.to))
            .filter(|_| from != self.to && grid.size.contains(from))
    }
}
