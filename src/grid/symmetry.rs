//! Mirrors and rotations about a centre, which give each cell its partners.

use strum::VariantArray;

use super::shape::first_where;
use super::{
    Cell, CellSet, Direction, Grid, Lattice, LatticePoint, Motion, Projection, Span, Turn,
    Unwrapped,
};

/// The mirrors or rotations of a symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Pattern {
    EastWest,
    NorthSouth,
    Diagonal,
    OtherDiagonal,
    HalfTurn,
    FourMirrors,
    FourDiagonals,
    QuarterTurns,
}

impl Pattern {
    /// As a menu names it.
    pub const fn label(self) -> &'static str {
        match self {
            Self::EastWest => "Mirror east and west",
            Self::NorthSouth => "Mirror north and south",
            Self::Diagonal => "Mirror north-east and south-west",
            Self::OtherDiagonal => "Mirror north-west and south-east",
            Self::HalfTurn => "Rotate by a half turn",
            Self::FourMirrors => "Mirror four ways",
            Self::FourDiagonals => "Mirror four ways, diagonally",
            Self::QuarterTurns => "Rotate by quarter turns",
        }
    }

    /// The directions in which its mirrors run.
    pub(crate) fn mirrors(self) -> &'static [Direction] {
        match self {
            Self::EastWest => &[Direction::N],
            Self::NorthSouth => &[Direction::E],
            Self::Diagonal => &[Direction::NW],
            Self::OtherDiagonal => &[Direction::NE],
            Self::FourMirrors => &[Direction::N, Direction::E],
            Self::FourDiagonals => &[Direction::NW, Direction::NE],
            Self::HalfTurn | Self::QuarterTurns => &[],
        }
    }

    /// One for each partner.
    fn turns(self, projection: Projection) -> Vec<Turn> {
        let half = Turn::CLOCKWISE.then(Turn::CLOCKWISE);
        let mirrors = self.mirrors().iter().map(|&way| Turn::mirror(projection.step(way)));
        match self {
            Self::HalfTurn => vec![half],
            Self::QuarterTurns => vec![Turn::CLOCKWISE, half, Turn::CLOCKWISE.inverse()],
            Self::FourMirrors | Self::FourDiagonals => mirrors.chain([half]).collect(),
            _ => mirrors.collect(),
        }
    }

    /// Which player's copy is number `partner` of a copy that is `player`'s, all counted from 0.
    pub(crate) fn partner_of(self, player: usize, partner: usize) -> usize {
        match self {
            Self::QuarterTurns => player / 4 * 4 + (player + partner + 1) % 4,
            _ => player ^ (partner + 1),
        }
    }

    /// False if two copies of one cell would have different partners.
    pub(crate) fn suits(self, grid: Grid) -> bool {
        let [width, height] = [grid.size.width(), grid.size.height()].map(i64::from);
        let laps = [(grid.wraps_x(), (width, 0)), (grid.wraps_y(), (0, height))];
        let mut laps = laps.into_iter().filter(|(wraps, _)| *wraps);
        laps.all(|(_, (x, y))| {
            let lap = grid.projection.array_to_lattice(Unwrapped { x, y });
            let comes_round =
                |turn: &Turn| grid.lattice_to_cell(turn.apply(lap)) == Some(Cell::default());
            self.turns(grid.projection).iter().all(comes_round)
        })
    }
}

/// A pattern laid on one grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Symmetry {
    pub pattern: Pattern,
    pub grid: Grid,
    pub centre: LatticePoint,
    /// From a cell to each of its partners.
    pub motions: Vec<Motion>,
}

impl Symmetry {
    /// `centre` is in fractional array coordinates, and is moved to the nearest point about which
    /// cells land on cells. `None` if the pattern does not suit the grid's wrap.
    pub fn new(pattern: Pattern, grid: Grid, centre: [f64; 2]) -> Option<Self> {
        let projection = grid.projection;
        let turns = pattern.turns(projection);
        let LatticePoint { u, v } =
            projection.world_to_lattice(projection.smooth_array_to_world(centre));
        let round = |at: f64| (at + 0.5).floor() as i64;
        let doubled = if turns.iter().any(|turn| turn.swaps_axes()) {
            // Only a cell's centre or corner will do, not the middle of an edge.
            let (sum, difference) = (round(u + v), round(u - v));
            Lattice::new(sum + difference, sum - difference)
        } else {
            Lattice::new(round(2.0 * u), round(2.0 * v))
        };
        let motions = turns.into_iter().map(|turn| {
            let one = Lattice::new(1, 1);
            let shift = doubled + turn.apply(one - doubled) - one;
            Motion { turn, shift: Lattice::new(shift.u / 2, shift.v / 2) }
        });
        let centre = LatticePoint { u: doubled.u as f64 / 2.0, v: doubled.v as f64 / 2.0 };
        pattern.suits(grid).then(|| Self { pattern, grid, centre, motions: motions.collect() })
    }

    /// `cells` with all their partners.
    pub(crate) fn completed(&self, cells: &CellSet) -> CellSet {
        let projection = self.grid.projection;
        let images =
            self.motions.iter().flat_map(|motion| motion.spans(cells, projection, projection));
        cells.union(&self.grid.cell_set(images))
    }

    /// The same one cell for a cell and for each of its partners.
    pub(crate) fn leader(&self, cell: Cell) -> Cell {
        let at = self.grid.cell_to_lattice(cell);
        let partners =
            self.motions.iter().filter_map(|motion| self.grid.lattice_to_cell(motion.apply(at)));
        partners.fold(cell, |a, b| std::cmp::min_by_key(a, b, |cell| (cell.y, cell.x)))
    }

    /// The cells of which some partner lies off the map.
    pub fn unpartnered(&self) -> CellSet {
        let Grid { size, projection, .. } = self.grid;
        let width = i64::from(size.width());
        let edges = [(self.grid.wraps_x(), width), (self.grid.wraps_y(), size.height().into())];
        let rows = (0..size.height()).flat_map(|y| {
            let mut kept = 0..width;
            for motion in &self.motions {
                for (axis, (_, side)) in edges.iter().enumerate().filter(|(_, (wraps, _))| !wraps) {
                    // A row's partners lie along a line, so they enter and leave the map once.
                    let along = |x| {
                        let at = projection.array_to_lattice(Unwrapped { x, y: y.into() });
                        let partner = projection.lattice_to_array(motion.apply(at));
                        [partner.x, partner.y][axis]
                    };
                    let falling = along(2) < along(0);
                    let rising = |x| if falling { side - 1 - along(x) } else { along(x) };
                    kept.start = first_where(kept.clone(), |x| rising(x) >= 0);
                    kept.end = first_where(kept.clone(), |x| rising(x) >= *side);
                }
            }
            [0..kept.start as u32, kept.end as u32..size.width()].map(|x| Span { y, x })
        });
        rows.collect()
    }
}
