//! How a cell or an object names a tile.

use crate::grid::{CellShape, HexTop, Lattice, Topology, Turn};

/// A tile's number among all the tilesets of a map, with its flips in the top four bits. 0 is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gid(pub u32);

impl Gid {
    /// The largest number that leaves the flips their bits.
    pub const MAX_NUMBER: u32 = (1 << 28) - 1;
    const HORIZONTAL: u32 = 1 << 31;
    const VERTICAL: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    /// On hexagons, these turn the picture clockwise after its flips.
    const BY_60: u32 = 1 << 29;
    const BY_120: u32 = 1 << 28;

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

    /// On hexagons: the same tile with only its mirrors, and by how many sixths it is then turned clockwise.
    pub fn on_hexagons(self) -> (Self, u8) {
        let sixths = u8::from(self.0 & Self::BY_60 != 0) + 2 * u8::from(self.0 & Self::BY_120 != 0);
        (Self(self.0 & !(Self::BY_60 | Self::BY_120)), sixths)
    }

    /// The same tile with its picture turned, in the flags that a map with such cells has for that.
    pub fn turned_on(self, turn: Turn, shape: CellShape) -> Self {
        match shape {
            CellShape::Square | CellShape::Diamond => self.turned(turn),
            CellShape::Hexagon(top) => self.turned_as_a_hexagon(turn, top),
        }
    }

    fn turned_as_a_hexagon(self, turn: Turn, top: HexTop) -> Self {
        let projection = CellShape::Hexagon(top).projection();
        let turn_of = |gid: Self| {
            let ([_, across, down], (_, sixths)) = (gid.flips(), gid.on_hexagons());
            let flips = [
                (across, Turn::left_to_right(projection)),
                (down, Turn::top_to_bottom(projection)),
            ];
            let flips = flips.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flip)| flip);
            flips
                .chain(Topology::Hexagonal.rotations().nth(sixths.into()))
                .fold(Turn::NONE, Turn::then)
        };
        let all = (0..16).map(|flags| Self(self.number() | flags << 28));
        let mut as_tiled_writes = all.filter(|gid| gid.number() != 0 && gid.on_hexagons().1 < 3);
        as_tiled_writes.find(|&gid| turn_of(gid) == turn_of(self).then(turn)).unwrap_or(self)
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
