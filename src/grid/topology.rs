//! Which cells touch, whatever their pixels.

use super::{Direction, Lattice, Projection, Turn, Unwrapped};

/// No topology gives a cell more.
pub const MAX_NEIGHBOURS: usize = 8;

/// How the cells of the lattice touch. A *way* is an index into its [`Self::steps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Four neighbours across edges, and four across corners.
    Square,
}

const SQUARE_STEPS: [Lattice; 8] = [
    Lattice::new(0, -1),
    Lattice::new(1, -1),
    Lattice::new(1, 0),
    Lattice::new(1, 1),
    Lattice::new(0, 1),
    Lattice::new(-1, 1),
    Lattice::new(-1, 0),
    Lattice::new(-1, -1),
];

impl Topology {
    /// To each neighbour, clockwise from the one at lesser `v`.
    #[inline]
    pub fn steps(self) -> &'static [Lattice] {
        match self {
            Self::Square => &SQUARE_STEPS,
        }
    }

    /// The way across each edge of a cell, clockwise.
    pub fn edges(self) -> &'static [usize] {
        match self {
            Self::Square => &[0, 2, 4, 6],
        }
    }

    /// The step across the edge with this index.
    pub(crate) fn step_across(self, edge: usize) -> Lattice {
        self.steps()[self.edges()[edge]]
    }

    /// The way back.
    pub(crate) fn opposite(self, way: usize) -> usize {
        (way + self.steps().len() / 2) % self.steps().len()
    }

    /// For a way across a corner, the ways across the two edges that meet there.
    #[inline]
    pub(crate) fn edges_beside(self, way: usize) -> Option<[usize; 2]> {
        match self {
            Self::Square => (way % 2 == 1).then(|| [way - 1, (way + 1) % SQUARE_STEPS.len()]),
        }
    }

    /// Which ways a cell of a road joins, as bits. It joins across every edge, and across a corner only
    /// where no edge leads there.
    #[inline]
    pub fn joins(self, has_road: impl Fn(usize) -> bool) -> u8 {
        let is_joined =
            |way| has_road(way) && !self.edges_beside(way).into_iter().flatten().any(&has_road);
        (0..self.steps().len()).map(|way| u8::from(is_joined(way)) << way).sum()
    }

    /// Every way of laying the lattice back onto itself about its origin.
    pub fn turns(self) -> impl Iterator<Item = Turn> {
        let least = match self {
            Self::Square => Turn::CLOCKWISE,
        };
        let rotations = std::iter::successors(Some(Turn::NONE), move |turn| Some(turn.then(least)));
        rotations
            .take(self.edges().len())
            .flat_map(|turn| [turn, turn.then(Turn::mirror(Lattice::new(0, 1)))])
    }
}

impl Projection {
    /// Which of its cells touch.
    #[inline]
    pub fn topology(self) -> Topology {
        match self {
            Self::Overhead | Self::Angled | Self::Layered | Self::Restaggered(_) => {
                Topology::Square
            }
        }
    }

    /// Those in which a cell has a neighbour, clockwise from north.
    pub fn directions(self) -> &'static [Direction] {
        match self.topology() {
            Topology::Square => &Direction::ALL,
        }
    }

    /// The direction across each edge, in the order of [`Topology::edges`].
    pub fn edge_directions(self) -> &'static [Direction] {
        use Direction::{E, N, NE, NW, S, SE, SW, W};
        match self {
            Self::Overhead | Self::Angled => &[N, E, S, W],
            Self::Layered | Self::Restaggered(_) => &[NE, SE, SW, NW],
        }
    }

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

    /// The inverse of [`Self::array_to_lattice`].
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
            Self::Overhead | Self::Angled => SQUARE_STEPS[direction as usize],
            // North is straight up the screen, which is a diagonal of the lattice.
            Self::Layered | Self::Restaggered(_) => SQUARE_STEPS[(direction as usize + 7) % 8],
        }
    }

    /// With no regard for a map's edges. [`super::Grid::neighbour`] minds them.
    pub fn neighbour(self, of: Unwrapped, direction: Direction) -> Unwrapped {
        self.lattice_to_array(self.array_to_lattice(of) + self.step(direction))
    }

    /// `rows` or one fewer, whichever a map can be moved by without changing any shape.
    pub(crate) fn whole_rows(self, rows: i64) -> i64 {
        rows - rows.rem_euclid(self.period()[1])
    }

    /// Like [`Self::whole_rows`].
    pub(crate) fn whole_columns(self, columns: i64) -> i64 {
        columns - columns.rem_euclid(self.period()[0])
    }
}
