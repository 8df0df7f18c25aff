//! The eight compass directions.

use strum::{IntoStaticStr, VariantArray};

/// Clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 8] =
        [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// Half a turn from it.
    pub fn opposite(self) -> Self {
        Self::VARIANTS[(self as usize + 4) % 8]
    }

    /// Such as "NE".
    pub fn label(self) -> &'static str {
        self.into()
    }
}
