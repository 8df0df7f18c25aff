//! Which cells touch, whatever their pixels.

use super::{CellShape, Direction, HexTop, Lattice, LatticePoint, Projection, Turn, Unwrapped};

/// No topology gives a cell more.
pub const MAX_NEIGHBOURS: usize = 8;
/// Nor more corners than this.
pub const MAX_CORNERS: usize = 6;

/// How the cells of the lattice touch. A *way* is an index into its [`Self::steps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Four neighbours across edges, and four across corners.
    Square,
    /// Six neighbours, all across edges. The lattice has axial coordinates, whose axes are 60° apart.
    Hexagonal,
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

const HEXAGONAL_STEPS: [Lattice; 6] = [
    SQUARE_STEPS[0],
    SQUARE_STEPS[1],
    SQUARE_STEPS[2],
    SQUARE_STEPS[4],
    SQUARE_STEPS[5],
    SQUARE_STEPS[6],
];

impl Topology {
    /// To each neighbour, clockwise from the one at lesser `v`.
    #[inline]
    pub fn steps(self) -> &'static [Lattice] {
        match self {
            Self::Square => &SQUARE_STEPS,
            Self::Hexagonal => &HEXAGONAL_STEPS,
        }
    }

    /// The way across each edge of a cell, clockwise.
    pub fn edges(self) -> &'static [usize] {
        match self {
            Self::Square => &[0, 2, 4, 6],
            Self::Hexagonal => &[0, 1, 2, 3, 4, 5],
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
            Self::Hexagonal => None,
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

    /// The corners at the start and the end of an edge, going clockwise. A square's corner 0 has the least `u` and
    /// `v`, 1 the greater `u`, 2 the greater `v`, and 3 both. A hexagon's go round with its edges.
    #[inline]
    pub(crate) fn edge_ends(self, edge: usize) -> [usize; 2] {
        match self {
            Self::Square => [[0, 1], [1, 3], [3, 2], [2, 0]][edge],
            Self::Hexagonal => [edge, (edge + 1) % 6],
        }
    }

    /// The step to each cell that shares a corner, itself included, with the number that the corner has there.
    #[inline]
    pub(crate) fn corner_sharers(
        self,
        corner: usize,
    ) -> impl Iterator<Item = (Lattice, usize)> + Clone {
        let count = match self {
            Self::Square => 4,
            Self::Hexagonal => 3,
        };
        (0..count).map(move |index: usize| match self {
            Self::Square => {
                let along =
                    |shift: usize| (corner >> shift & 1) as i64 - (index >> shift & 1) as i64;
                (Lattice::new(along(0), along(1)), index)
            }
            Self::Hexagonal if index == 0 => (Lattice::default(), corner),
            Self::Hexagonal => {
                (HEXAGONAL_STEPS[(corner + 4 + index) % 6], (corner + 2 * index) % 6)
            }
        })
    }

    /// The fewest steps that make up a longer one.
    pub fn distance(self, Lattice { u, v }: Lattice) -> i64 {
        match self {
            Self::Square => u.abs().max(v.abs()),
            Self::Hexagonal => u.abs().max(v.abs()).max((u + v).abs()),
        }
    }

    /// A distance on the lattice as it lies on the ground, at right angles. `u` keeps its direction and its length.
    #[inline]
    pub(crate) fn on_the_ground(self, [u, v]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Square => [u, v],
            Self::Hexagonal => [u + v / 2.0, v * 0.75_f64.sqrt()],
        }
    }

    /// Twice the dot product that two steps have on the ground.
    pub(crate) fn dot(self, a: Lattice, b: Lattice) -> i64 {
        let crossed = match self {
            Self::Square => 0,
            Self::Hexagonal => a.u * b.v + a.v * b.u,
        };
        2 * (a.u * b.u + a.v * b.v) + crossed
    }

    /// The least turn clockwise.
    pub fn clockwise(self) -> Turn {
        match self {
            Self::Square => Turn::CLOCKWISE,
            Self::Hexagonal => Turn::SIXTH,
        }
    }

    /// Every turn that does not mirror, clockwise from none.
    pub fn rotations(self) -> impl Iterator<Item = Turn> {
        let all =
            std::iter::successors(Some(Turn::NONE), move |turn| Some(turn.then(self.clockwise())));
        all.take(self.edges().len())
    }

    /// Every way of laying the lattice back onto itself about its origin.
    pub fn turns(self) -> impl Iterator<Item = Turn> {
        let mirror = Turn::mirror(self, Lattice::new(0, 1));
        self.rotations().flat_map(move |turn| [turn, turn.then(mirror)])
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
            Self::Hexagonal { .. } => Topology::Hexagonal,
        }
    }

    /// Those in which a cell has a neighbour, clockwise from north.
    pub fn directions(self) -> &'static [Direction] {
        use Direction::{E, N, NE, NW, S, SE, SW, W};
        match self.cell_shape() {
            CellShape::Square | CellShape::Diamond => &Direction::ALL,
            CellShape::Hexagon(HexTop::Pointy) => &[NE, E, SE, SW, W, NW],
            CellShape::Hexagon(HexTop::Flat) => &[N, NE, SE, S, SW, NW],
        }
    }

    /// The direction across each edge, in the order of [`Topology::edges`].
    pub fn edge_directions(self) -> &'static [Direction] {
        use Direction::{E, N, NE, NW, S, SE, SW, W};
        match self {
            Self::Overhead | Self::Angled => &[N, E, S, W],
            Self::Layered | Self::Restaggered(_) => &[NE, SE, SW, NW],
            Self::Hexagonal { hexagon, .. } => match hexagon.top() {
                HexTop::Pointy => &[NW, NE, E, SE, SW, W],
                HexTop::Flat => self.directions(),
            },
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
        self.lattice_of_half_steps([across, down])
    }

    /// How many half steps a step on the lattice leads across the screen and down it. See [`Self::half_step`].
    #[inline]
    pub(crate) fn in_half_steps<T>(self, [u, v]: [T; 2]) -> [T; 2]
    where
        T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T>,
    {
        match self.cell_shape() {
            CellShape::Square => [u + u, v + v],
            CellShape::Diamond => [u - v, u + v],
            CellShape::Hexagon(HexTop::Pointy) => [u + u + v, v],
            CellShape::Hexagon(HexTop::Flat) => [u, u + v + v],
        }
    }

    /// Twice the inverse of [`Self::in_half_steps`].
    #[inline]
    fn doubled_step<T>(self, [across, down]: [T; 2]) -> [T; 2]
    where
        T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T>,
    {
        match self.cell_shape() {
            CellShape::Square => [across, down],
            CellShape::Diamond => [down + across, down - across],
            CellShape::Hexagon(HexTop::Pointy) => [across - down, down + down],
            CellShape::Hexagon(HexTop::Flat) => [across + across, down - across],
        }
    }

    /// The inverse of [`Self::in_half_steps`].
    #[inline]
    pub(crate) fn lattice_of_half_steps(self, half_steps: [i64; 2]) -> Lattice {
        let [u, v] = self.doubled_step(half_steps);
        Lattice::new(u >> 1, v >> 1)
    }

    /// The same for any distance.
    #[inline]
    pub(crate) fn point_of_half_steps(self, half_steps: [f64; 2]) -> LatticePoint {
        let [u, v] = self.doubled_step(half_steps);
        LatticePoint { u: u / 2.0, v: v / 2.0 }
    }

    /// The inverse of [`Self::array_to_lattice`].
    #[inline]
    pub fn lattice_to_array(self, Lattice { u, v }: Lattice) -> Unwrapped {
        let [across, down] = self.in_half_steps([u, v]);
        match self.stagger() {
            None => Unwrapped { x: u, y: v },
            Some(stagger) if stagger.is_by_columns() => {
                Unwrapped { x: across, y: (down - stagger.push(across)) >> 1 }
            }
            Some(stagger) => Unwrapped { x: (across - stagger.push(down)) >> 1, y: down },
        }
    }

    /// The lattice step to the neighbour in a direction. Where a hexagon has a corner, it leads to the next cell that way.
    pub fn step(self, direction: Direction) -> Lattice {
        match self {
            Self::Overhead | Self::Angled => SQUARE_STEPS[direction as usize],
            // North is straight up the screen, which is a diagonal of the lattice.
            Self::Layered | Self::Restaggered(_) => SQUARE_STEPS[(direction as usize + 7) % 8],
            Self::Hexagonal { .. } => {
                let Lattice { u, v } = SQUARE_STEPS[direction as usize];
                let length = if u == 0 || v == 0 { 2 } else { 1 };
                self.lattice_of_half_steps([u * length, v * length])
            }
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
