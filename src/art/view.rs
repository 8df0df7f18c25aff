//! The two ways in which art is drawn.

use crate::grid::Projection;

/// Each look has a picture for both. Hexagons use whichever suits their proportions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArtView {
    /// From above.
    Square,
    /// From the side.
    Diamond,
}

impl ArtView {
    pub fn of(projection: Projection) -> Self {
        if projection.is_oblique() { Self::Diamond } else { Self::Square }
    }
}
