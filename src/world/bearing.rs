//! The ways out of a cell or a room, and the mask of those that are open.

use std::fmt;

use strum::{Display, EnumString, VariantArray};

use crate::grid::Direction;

/// Each is the number of its bit in an [`ExitMask`].
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Bearing {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
    Up,
    Down,
    Link,
}

impl Bearing {
    /// Those that a room can have an exit in: all but [`Self::Link`].
    pub const OF_ROOMS: &[Self] = Self::VARIANTS.split_at(Self::Link as usize).0;

    /// `None` for up, down and a link.
    pub fn direction(self) -> Option<Direction> {
        Direction::VARIANTS.get(self as usize).copied()
    }

    /// The way back. That of a link is a link.
    pub fn opposite(self) -> Self {
        match (self, self.direction()) {
            (_, Some(direction)) => direction.opposite().into(),
            (Self::Up, _) => Self::Down,
            (Self::Down, _) => Self::Up,
            _ => self,
        }
    }

    /// As in "the north-east exit".
    pub fn word(self) -> &'static str {
        [
            "north",
            "north-east",
            "east",
            "south-east",
            "south",
            "south-west",
            "west",
            "north-west",
            "up",
            "down",
            "link",
        ][self as usize]
    }

    /// Such as "NE" or "Up".
    pub fn label(self) -> String {
        format!("{self:?}")
    }
}

impl From<Direction> for Bearing {
    fn from(direction: Direction) -> Self {
        Self::VARIANTS[direction as usize]
    }
}

/// Bits 0 to 7 are north round to north-west, 8 is up, 9 down and 10 a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExitMask(pub u32);

impl ExitMask {
    /// Whether that way is open.
    pub fn has(self, bearing: Bearing) -> bool {
        self.0 >> bearing as u32 & 1 == 1
    }

    /// Those that are open, in the order of their bits.
    pub fn bearings(self) -> impl Iterator<Item = Bearing> {
        Bearing::VARIANTS.iter().copied().filter(move |&bearing| self.has(bearing))
    }
}

impl FromIterator<Bearing> for ExitMask {
    fn from_iter<I: IntoIterator<Item = Bearing>>(bearings: I) -> Self {
        Self(bearings.into_iter().fold(0, |mask, bearing| mask | 1 << bearing as u32))
    }
}

/// Such as "0x00000405: N E Link".
impl fmt::Display for ExitMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = Vec::from_iter(self.bearings().map(Bearing::label)).join(" ");
        write!(f, "{:#010x}: {}", self.0, if self.0 == 0 { "none" } else { &labels })
    }
}
