//! Mirrors and rotations about a centre, which give each cell its partners.

use strum::VariantArray;

use super::shape::{first_where, runs_of_row};
use super::{
    Cell, CellSet, Direction, Grid, Lattice, LatticePoint, Motion, Projection, Topology, Turn,
    Unwrapped, Wrap,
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
    ThirdTurns,
    SixthTurns,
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
            Self::ThirdTurns => "Rotate by thirds of a turn",
            Self::SixthTurns => "Rotate by sixths of a turn",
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
            Self::HalfTurn | Self::QuarterTurns | Self::ThirdTurns | Self::SixthTurns => &[],
        }
    }

    /// How many copies it makes of a cell, that cell included.
    pub fn copies(self) -> usize {
        match self {
            Self::EastWest
            | Self::NorthSouth
            | Self::Diagonal
            | Self::OtherDiagonal
            | Self::HalfTurn => 2,
            Self::ThirdTurns => 3,
            Self::FourMirrors | Self::FourDiagonals | Self::QuarterTurns => 4,
            Self::SixthTurns => 6,
        }
    }

    /// Whether it takes such cells to cells.
    pub fn exists_on(self, topology: Topology) -> bool {
        match topology {
            Topology::Square => !matches!(self, Self::ThirdTurns | Self::SixthTurns),
            Topology::Hexagonal => !matches!(self, Self::FourDiagonals | Self::QuarterTurns),
        }
    }

    /// One for each partner.
    fn turns(self, projection: Projection) -> Vec<Turn> {
        let topology = projection.topology();
        if self.mirrors().is_empty() {
            let stride = topology.edges().len() / self.copies();
            return topology.rotations().step_by(stride.max(1)).skip(1).collect();
        }
        let mirrors =
            self.mirrors().iter().map(|&way| Turn::mirror(topology, projection.step(way)));
        mirrors.chain((self.copies() == 4).then_some(Turn::HALF)).collect()
    }

    /// Which player's copy is number `partner` of a copy that is `player`'s, all counted from 0.
    pub(crate) fn partner_of(self, player: usize, partner: usize) -> usize {
        let count = self.copies();
        if self.mirrors().is_empty() {
            player / count * count + (player + partner + 1) % count
        } else {
            player ^ (partner + 1)
        }
    }

    /// False if it does not exist on the grid, or two copies of one cell would have different partners.
    pub(crate) fn suits(self, grid: Grid) -> bool {
        let [width, height] = [grid.size.width(), grid.size.height()].map(i64::from);
        let laps = [(grid.wraps_x(), (width, 0)), (grid.wraps_y(), (0, height))];
        let mut laps = laps.into_iter().filter(|(wraps, _)| *wraps);
        self.exists_on(grid.projection.topology())
            && laps.all(|(_, (x, y))| {
                let lap = grid.projection.array_to_lattice(Unwrapped { x, y });
                let comes_round =
                    |turn: &Turn| grid.lattice_to_cell(turn.apply(lap)) == Some(Cell::default());
                self.turns(grid.projection).iter().all(comes_round)
            })
    }
}

/// The nearest point about which `turns` take cells to cells, in sixths from the centre of the lattice's first cell.
fn centre_in_sixths(
    topology: Topology,
    turns: &[Turn],
    LatticePoint { u, v }: LatticePoint,
) -> Lattice {
    let round = |at: f64| (at + 0.5).floor() as i64;
    let halves = |u: i64, v: i64| Lattice::new(3 * (u - 1), 3 * (v - 1));
    match topology {
        Topology::Square if turns.iter().any(|turn| turn.swaps_axes()) => {
            // Only a cell's centre or corner will do, not the middle of an edge.
            let (sum, difference) = (round(u + v), round(u - v));
            halves(sum + difference, sum - difference)
        }
        Topology::Square => halves(round(2.0 * u), round(2.0 * v)),
        Topology::Hexagonal => {
            let asked = Lattice::new(round(6.0 * u) - 3, round(6.0 * v) - 3);
            let steps = (-6..=6).flat_map(|v| (-6..=6).map(move |u| Lattice::new(u, v)));
            let suits = |&step: &Lattice| {
                let mut shifts = turns.iter().map(|turn| asked + step - turn.apply(asked + step));
                shifts.all(|shift| shift.u % 6 == 0 && shift.v % 6 == 0)
            };
            asked
                + steps
                    .filter(suits)
                    .min_by_key(|&step| topology.dot(step, step))
                    .unwrap_or_default()
        }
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
    /// cells land on cells. `None` if the pattern does not suit the grid's cells or its wrap.
    pub fn new(pattern: Pattern, grid: Grid, centre: [f64; 2]) -> Option<Self> {
        let projection = grid.projection;
        let turns = pattern.turns(projection);
        let asked = projection.world_to_lattice(projection.smooth_array_to_world(centre));
        let sixths = centre_in_sixths(projection.topology(), &turns, asked);
        let motions = turns.into_iter().map(|turn| {
            let shift = sixths - turn.apply(sixths);
            Motion { turn, shift: Lattice::new(shift.u / 6, shift.v / 6) }
        });
        let centre =
            Lattice::default().point(0.5 + sixths.u as f64 / 6.0, 0.5 + sixths.v as f64 / 6.0);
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
    pub fn leader(&self, cell: Cell) -> Cell {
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
        let period = projection.period()[0];
        let kept = |on_line: &dyn Fn(i64) -> Lattice| {
            let mut kept = 0..width / period + 1;
            for motion in &self.motions {
                for (axis, (_, side)) in edges.iter().enumerate().filter(|(_, (wraps, _))| !wraps) {
                    // The partners lie along a line, so they enter and leave the map once.
                    let along = |x| {
                        let partner = projection.lattice_to_array(motion.apply(on_line(x)));
                        [partner.x, partner.y][axis]
                    };
                    let falling = along(2) < along(0);
                    let rising = |x| if falling { side - 1 - along(x) } else { along(x) };
                    kept.start = first_where(kept.clone(), |x| rising(x) >= 0);
                    kept.end = first_where(kept.clone(), |x| rising(x) >= *side);
                }
            }
            kept
        };
        let runs = (0..size.height()).flat_map(|y| runs_of_row(projection, y.into(), kept));
        CellSet::from(size.rect())
            .difference(&Grid { wrap: Wrap::None, ..self.grid }.cell_set(runs))
    }
}
