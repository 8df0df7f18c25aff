//! Which cells touch, whatever their pixels.

use super::{Direction, Lattice, Projection, Unwrapped};

/// Steps to the eight lattice neighbours, clockwise from the one at lesser `v`.
pub const LATTICE_STEPS: [Lattice; 8] = [
    Lattice::new(0, -1),
    Lattice::new(1, -1),
    Lattice::new(1, 0),
    Lattice::new(1, 1),
    Lattice::new(0, 1),
    Lattice::new(-1, 1),
    Lattice::new(-1, 0),
    Lattice::new(-1, -1),
];

/// Which of its neighbours, in the order of [`LATTICE_STEPS`], a cell of a road joins, as bits. It joins
/// across every edge, and across a corner only where no edge leads there.
pub fn joins(has_road: [bool; 8]) -> u8 {
    let joined = |way: usize| {
        has_road[way] && (way.is_multiple_of(2) || !has_road[way - 1] && !has_road[(way + 1) % 8])
    };
    (0..8).map(|way| u8::from(joined(way)) << way).sum()
}

impl Projection {
    /// ```
    /// # use tilewright::grid::*;
    /// assert_eq!(Projection::Layered.array_to_lattice(Unwrapped { x: 2, y: 3 }), Lattice::new(4, -1));
    /// ```
    pub fn array_to_lattice(self, Unwrapped { x, y }: Unwrapped) -> Lattice {
        let Some(stagger) = self.stagger() else { return Lattice::new(x, y) };
        // In half cells on screen.
        let (across, down) = if stagger.is_by_columns() {
            (x, 2 * y + stagger.push(x))
        } else {
            (2 * x + stagger.push(y), y)
        };
        Lattice::new((down + across) >> 1, (down - across) >> 1)
    }

    #[inline]
    pub fn lattice_to_array(self, Lattice { u, v }: Lattice) -> Unwrapped {
        let (across, down) = (u - v, u + v);
        match self.stagger() {
            None => Unwrapped { x: u, y: v },
            Some(stagger) if stagger.is_by_columns() => {
                Unwrapped { x: across, y: (down - stagger.push(across)) >> 1 }
            }
            Some(stagger) => Unwrapped { x: (across - stagger.push(down)) >> 1, y: down },
        }
    }

    /// The lattice step to the neighbour in a direction.
    pub fn step(self, direction: Direction) -> Lattice {
        match self {
            Self::Overhead | Self::Angled => LATTICE_STEPS[direction as usize],
            // North is straight up the screen, which is a diagonal of the lattice.
            Self::Layered | Self::Restaggered(_) => LATTICE_STEPS[(direction as usize + 7) % 8],
        }
    }

    /// The neighbours that share an edge, in the order of the edges between [`Lattice::corners`].
    pub fn edge_directions(self) -> [Direction; 4] {
        use Direction::{E, N, NE, NW, S, SE, SW, W};
        match self {
            Self::Overhead | Self::Angled => [N, E, S, W],
            Self::Layered | Self::Restaggered(_) => [NE, SE, SW, NW],
        }
    }

    pub fn neighbour(self, of: Unwrapped, direction: Direction) -> Unwrapped {
        self.lattice_to_array(self.array_to_lattice(of) + self.step(direction))
    }

    /// `rows` or one fewer, whichever a map can be moved by without changing any shape.
    pub fn whole_rows(self, rows: i64) -> i64 {
        rows - rows.rem_euclid(self.period()[1])
    }

    /// Like [`Self::whole_rows`].
    pub fn whole_columns(self, columns: i64) -> i64 {
        columns - columns.rem_euclid(self.period()[0])
    }
}
