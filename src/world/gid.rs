//! How a cell or an object names a tile.

use crate::grid::{Lattice, Turn};

/// A tile's number among all the tilesets of a map, with its flips in the top four bits. 0 is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gid(pub u32);

impl Gid {
    /// The largest number that leaves the flips their bits.
    pub const MAX_NUMBER: u32 = (1 << 28) - 1;
    const HORIZONTAL: u32 = 1 << 31;
    const VERTICAL: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;

    /// Without its flips.
    pub fn number(self) -> u32 {
        self.0 & Self::MAX_NUMBER
    }

    /// Another tile with the same flips.
    pub(crate) fn renumbered(self, number: u32) -> Self {
        Self(self.0 & !Self::MAX_NUMBER | number)
    }

    /// Whether its picture is transposed, and then mirrored left to right, and top to bottom.
    pub fn flips(self) -> [bool; 3] {
        [Self::DIAGONAL, Self::HORIZONTAL, Self::VERTICAL].map(|bit| self.0 & bit != 0)
    }

    /// The same tile, turned as a square cell is.
    pub fn turned(self, turn: Turn) -> Self {
        let [transposed, across, down] = self.flips();
        let sign = |flipped| if flipped { -1 } else { 1 };
        // Where the picture's top edge and its left edge point.
        let edges = [Lattice::new(sign(across), 0), Lattice::new(0, sign(down))];
        let [top, left] =
            if transposed { [edges[1], edges[0]] } else { edges }.map(|edge| turn.apply(edge));
        let bits = [
            (top.u == 0, Self::DIAGONAL),
            (top.u + left.u < 0, Self::HORIZONTAL),
            (top.v + left.v < 0, Self::VERTICAL),
        ];
        if self.number() == 0 {
            self
        } else {
            Self(self.number() | bits.iter().filter(|(on, _)| *on).map(|(_, bit)| bit).sum::<u32>())
        }
    }
}
