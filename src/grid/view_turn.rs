//! Looking at a map from another side.

use super::{Lattice, LatticePoint, Projection, WorldPos, WorldRect};

/// Quarter turns of the view, clockwise about the origin of the lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ViewTurn(u8);

impl ViewTurn {
    /// North is where it usually is.
    pub const NONE: Self = Self(0);

    /// So many quarter turns further clockwise.
    pub fn turned(self, quarters: i8) -> Self {
        Self(self.0.wrapping_add_signed(quarters) % 4)
    }

    /// Hexagons have only the half turn, as no other leaves every kind of them as it was.
    pub fn on(self, projection: Projection) -> Self {
        if projection.hexagon().is_some() { Self(self.0 & 2) } else { self }
    }

    /// From 0 to 3.
    pub fn quarters(self) -> u8 {
        self.0
    }

    /// The turn that takes it back.
    pub fn inverse(self) -> Self {
        Self((4 - self.0) % 4)
    }

    /// Where a distance along `u` and `v` ends up.
    #[inline]
    pub fn step<T: std::ops::Neg<Output = T>>(self, [u, v]: [T; 2]) -> [T; 2] {
        match self.0 {
            0 => [u, v],
            1 => [-v, u],
            2 => [-u, -v],
            _ => [v, -u],
        }
    }

    /// Where a cell ends up.
    #[inline]
    pub fn cell(self, cell: Lattice) -> Lattice {
        let [u, v] = self.step([2 * cell.u + 1, 2 * cell.v + 1]);
        Lattice::new(u >> 1, v >> 1)
    }

    /// Where a point, or a distance, ends up.
    pub fn world(self, projection: Projection, at: WorldPos) -> WorldPos {
        if self == Self::NONE {
            return at;
        }
        let LatticePoint { u, v } = projection.world_to_lattice(at);
        let [u, v] = self.step([u, v]);
        projection.lattice_to_world(LatticePoint { u, v })
    }

    /// Where a rectangle ends up, which is a rectangle again.
    pub fn area(self, projection: Projection, area: &WorldRect) -> WorldRect {
        let [a, b] = [area.min, area.max].map(|corner| self.world(projection, corner));
        WorldRect::new(a.x.min(b.x)..a.x.max(b.x), a.y.min(b.y)..a.y.max(b.y))
    }
}
