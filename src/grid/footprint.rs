//! The cells that a structure or a brush of some size covers, and the one that it is anchored on.
//!
//! On squares and diamonds it is a block, anchored on its least cell. On hexagons it has the cells nearest to a
//! cell for an odd side, and to a corner for an even one. It is anchored on that cell, or the least at that corner.

use super::{Lattice, LatticePoint, Motion, Projection, Topology};

impl Topology {
    /// From a footprint's anchor to the least cell of the block round it.
    pub(crate) fn footprint_start(self, side: u32) -> i64 {
        match self {
            Self::Square => 0,
            Self::Hexagonal => -i64::from(side.saturating_sub(1) / 2),
        }
    }

    /// How many steps from its anchor a cell is outside a footprint. It is 0 or less for one that is covered.
    pub(crate) fn outside_footprint(self, side: u32, Lattice { u, v }: Lattice) -> i64 {
        let first = self.footprint_start(side);
        let outside = |along: i64| (first - along).max(along - (first + i64::from(side) - 1));
        match self {
            Self::Square => outside(u).max(outside(v)),
            Self::Hexagonal => outside(u).max(outside(v)).max(outside(u + v)),
        }
    }

    /// From its anchor to each cell of a footprint.
    pub fn footprint(self, side: u32) -> impl Iterator<Item = Lattice> + Clone {
        let (first, count) = (self.footprint_start(side), i64::from(side));
        let block = (0..count * count)
            .map(move |index| Lattice::new(first + index % count, first + index / count));
        block.filter(move |&step| self.outside_footprint(side, step) <= 0)
    }

    /// The middle of a footprint.
    pub fn footprint_centre(self, anchor: Lattice, side: u32) -> LatticePoint {
        let along = match self {
            Self::Square => f64::from(side) / 2.0,
            Self::Hexagonal if side.is_multiple_of(2) => 0.5 + 1.0 / 3.0,
            Self::Hexagonal => 0.5,
        };
        anchor.point(along, along)
    }

    /// From a footprint's anchor to the cell at its middle, or one of those there.
    pub(crate) fn to_footprint_middle(self, side: u32) -> Lattice {
        let along = self.footprint_start(side) + i64::from(side.saturating_sub(1) / 2);
        Lattice::new(along, along)
    }

    /// Where the anchor of a footprint goes. Half of a hexagon's turns leave an even one the other way up, which no
    /// footprint is. Its anchor then goes as a cell does.
    pub(crate) fn moved_anchor(self, motion: Motion, anchor: Lattice, side: u32) -> Lattice {
        let reach = i64::from(side) - 1;
        let steps = match self {
            Self::Square => [Lattice::new(reach, reach); 2],
            Self::Hexagonal => [Lattice::new(reach % 2, 0), Lattice::new(0, reach % 2)],
        };
        let (own, [b, c]) = (motion.apply(anchor), steps.map(|step| motion.apply(anchor + step)));
        let least = Lattice::new(own.u.min(b.u).min(c.u), own.v.min(b.v).min(c.v));
        if self == Self::Square || [own, b, c].contains(&least) { least } else { own }
    }
}

impl Projection {
    /// The anchor of the footprint whose centre is nearest to a point.
    pub(crate) fn anchor_near(self, LatticePoint { u, v }: LatticePoint, side: u32) -> Lattice {
        let back = self.topology().footprint_centre(Lattice::default(), side).u - 0.5;
        self.cell_at(LatticePoint { u: u - back, v: v - back })
    }
}
