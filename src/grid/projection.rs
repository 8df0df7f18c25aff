//! Where a cell is drawn, and which cells touch it.

use std::collections::BTreeMap;
use std::ops::Range;

use strum::{Display, EnumString, VariantArray};

use super::{
    Direction, Lattice, LatticePoint, Size, Unwrapped, UnwrappedRect, WorldPos, WorldRect,
};

/// A square's side and a diamond's height at 100% zoom. A diamond is twice as wide.
pub const CELL_PIXELS: f64 = 64.0;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Projection {
    /// Squares.
    #[default]
    Overhead,
    /// Diamonds that form one big diamond, with north toward the upper right.
    Angled,
    /// Diamonds that form a rectangle, with odd rows pushed half a cell to the right.
    Layered,
    /// Layered too, in one of the other ways that a map from Tiled can be.
    #[strum(disabled)]
    Restaggered(Stagger),
}

/// Which rows of a layered map are pushed to the right, or which columns down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Stagger {
    #[default]
    #[strum(serialize = "y/odd")]
    OddRows,
    #[strum(serialize = "y/even")]
    EvenRows,
    #[strum(serialize = "x/odd")]
    OddColumns,
    #[strum(serialize = "x/even")]
    EvenColumns,
}

impl Stagger {
    pub fn is_by_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    pub fn is_even(self) -> bool {
        matches!(self, Self::EvenRows | Self::EvenColumns)
    }

    /// By how many half cells a row or a column is pushed, counted from the first one.
    fn push(self, line: i64) -> i64 {
        line.rem_euclid(2) * if self.is_even() { -1 } else { 1 }
    }
}

impl From<Stagger> for Projection {
    fn from(stagger: Stagger) -> Self {
        if stagger == Stagger::OddRows { Self::Layered } else { Self::Restaggered(stagger) }
    }
}

/// The three that a designer chooses from.
impl VariantArray for Projection {
    const VARIANTS: &[Self] = &[Self::Overhead, Self::Angled, Self::Layered];
}

impl std::fmt::Display for Projection {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["overhead", "angled", "layered"][self.number()])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellShape {
    Square,
    Diamond,
}

impl Projection {
    pub const fn full_name(self) -> &'static str {
        ["Overhead", "Angled isometric", "Layered isometric"][self.number()]
    }

    /// Its place among the [`VariantArray::VARIANTS`], whatever its stagger.
    pub const fn number(self) -> usize {
        match self {
            Self::Overhead => 0,
            Self::Angled => 1,
            Self::Layered | Self::Restaggered(_) => 2,
        }
    }

    /// The same but for its stagger.
    pub fn family(self) -> Self {
        Self::VARIANTS[self.number()]
    }

    #[inline]
    pub fn stagger(self) -> Option<Stagger> {
        match self {
            Self::Overhead | Self::Angled => None,
            Self::Layered => Some(Stagger::OddRows),
            Self::Restaggered(stagger) => Some(stagger),
        }
    }

    /// Then a row is a zigzag, and its cells' neighbours are not in rows, so runs must be taken apart.
    pub fn is_by_columns(self) -> bool {
        self.stagger().is_some_and(Stagger::is_by_columns)
    }

    /// After how many columns and rows the pattern of cells repeats.
    pub fn period(self) -> [i64; 2] {
        self.stagger()
            .map_or([1, 1], |stagger| if stagger.is_by_columns() { [2, 1] } else { [1, 2] })
    }

    pub fn cell_shape(self) -> CellShape {
        match self {
            Self::Overhead => CellShape::Square,
            _ => CellShape::Diamond,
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

    pub fn lattice_to_world(self, LatticePoint { u, v }: LatticePoint) -> WorldPos {
        match self.cell_shape() {
            CellShape::Square => WorldPos { x: u * CELL_PIXELS, y: v * CELL_PIXELS },
            CellShape::Diamond => {
                WorldPos { x: (u - v) * CELL_PIXELS, y: (u + v) * CELL_PIXELS / 2.0 }
            }
        }
    }

    pub fn world_to_lattice(self, WorldPos { x, y }: WorldPos) -> LatticePoint {
        let (x, y) = (x / CELL_PIXELS, y / CELL_PIXELS);
        match self.cell_shape() {
            CellShape::Square => LatticePoint { u: x, v: y },
            CellShape::Diamond => LatticePoint { u: y + x / 2.0, v: y - x / 2.0 },
        }
    }

    /// The centre of a cell.
    pub fn array_to_world(self, at: Unwrapped) -> WorldPos {
        self.lattice_to_world(self.array_to_lattice(at).centre())
    }

    /// The cell drawn at a point.
    ///
    /// ```
    /// # use tilewright::grid::*;
    /// let cell = Unwrapped { x: 7, y: 3 };
    /// let centre = Projection::Angled.array_to_world(cell);
    /// assert_eq!(Projection::Angled.world_to_array(centre), cell);
    /// ```
    pub fn world_to_array(self, at: WorldPos) -> Unwrapped {
        self.lattice_to_array(self.world_to_lattice(at).cell())
    }

    /// The lattice step to the neighbour in a direction.
    pub fn step(self, direction: Direction) -> Lattice {
        match self {
            Self::Overhead | Self::Angled => LATTICE_STEPS[direction as usize],
            // North is straight up the screen, which is a diagonal of the lattice.
            _ => LATTICE_STEPS[(direction as usize + 7) % 8],
        }
    }

    /// The neighbours that share an edge, in the order of the edges between [`Lattice::corners`].
    pub fn edge_directions(self) -> [Direction; 4] {
        use Direction::{E, N, NE, NW, S, SE, SW, W};
        match self {
            Self::Overhead | Self::Angled => [N, E, S, W],
            _ => [NE, SE, SW, NW],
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

    /// The box round the picture of a whole map's ground.
    pub fn world_bounds(self, size: Size) -> WorldRect {
        self.area_of(&UnwrappedRect { x: 0..size.width().into(), y: 0..size.height().into() })
    }

    /// A rectangle of the array that holds every cell drawn inside `area`.
    pub fn cells_under(self, area: &WorldRect) -> UnwrappedRect {
        let corners = area.corners().map(|corner| self.world_to_array(corner));
        // Layered rows and columns interlock, so a cell can reach in between two corners.
        let slack = i64::from(self.stagger().is_some());
        let hull = |[a, b, c, d]: [i64; 4]| {
            a.min(b).min(c).min(d) - slack..a.max(b).max(c).max(d) + 1 + slack
        };
        UnwrappedRect { x: hull(corners.map(|at| at.x)), y: hull(corners.map(|at| at.y)) }
    }

    /// The box round the cells of `cells`.
    pub fn area_of(self, cells: &UnwrappedRect) -> WorldRect {
        let [left, top, right, bottom] = [cells.x.start, cells.y.start, cells.x.end, cells.y.end]
            .map(|n| n as f64 * CELL_PIXELS);
        let back = self.setback() * CELL_PIXELS;
        match self {
            Self::Overhead => WorldRect::new(left..right, top..bottom),
            Self::Angled => WorldRect::new(
                left - bottom..right - top,
                (left + top) / 2.0..(right + bottom) / 2.0,
            ),
            _ if self.is_by_columns() => WorldRect::new(
                left - CELL_PIXELS..right,
                top - back / 2.0..bottom + (CELL_PIXELS - back) / 2.0,
            ),
            _ => WorldRect::new(
                2.0 * left - CELL_PIXELS - back..2.0 * right - back,
                top / 2.0..(bottom + CELL_PIXELS) / 2.0,
            ),
        }
    }

    /// 1 if the first row or column is one of those that are pushed, so that the others lie further back.
    fn setback(self) -> f64 {
        self.stagger().is_some_and(Stagger::is_even).into()
    }

    /// The straight lines that together make the edges of all of `cells`.
    pub fn grid_lines(self, cells: &UnwrappedRect) -> Vec<[LatticePoint; 2]> {
        // The extent of each line of one `u`, and of each of one `v`. Cells on the rim settle it.
        let mut lines: [BTreeMap<i64, Range<i64>>; 2] = Default::default();
        let (columns, rows) = (&cells.x, &cells.y);
        let near_ends =
            |range: &Range<i64>| [range.start, range.start + 1, range.end - 2, range.end - 1];
        let sides = rows.clone().flat_map(|y| near_ends(columns).map(|x| Unwrapped { x, y }));
        let ends = columns.clone().flat_map(|x| near_ends(rows).map(|y| Unwrapped { x, y }));
        for at in sides.chain(ends).filter(|at| columns.contains(&at.x) && rows.contains(&at.y)) {
            let Lattice { u, v } = self.array_to_lattice(at);
            for (axis, line, along) in [(0, u, v), (0, u + 1, v), (1, v, u), (1, v + 1, u)] {
                let extent = lines[axis].entry(line).or_insert(along..along);
                *extent = extent.start.min(along)..extent.end.max(along + 1);
            }
        }
        let [by_u, by_v] = lines;
        let point = |u, v| Lattice::new(u, v).point(0.0, 0.0);
        let along_v = by_u.into_iter().map(|(u, v)| [point(u, v.start), point(u, v.end)]);
        along_v.chain(by_v.into_iter().map(|(v, u)| [point(u.start, v), point(u.end, v)])).collect()
    }

    /// Where fractional array coordinates lie, smoothing over the zigzag of layered rows.
    pub fn smooth_array_to_world(self, [x, y]: [f64; 2]) -> WorldPos {
        match self {
            Self::Overhead | Self::Angled => self.lattice_to_world(LatticePoint { u: x, v: y }),
            _ if self.is_by_columns() => WorldPos {
                x: (x - 0.5) * CELL_PIXELS,
                y: (2.0 * y + 0.5 - self.setback()) * CELL_PIXELS / 2.0,
            },
            _ => WorldPos {
                x: (2.0 * x - 0.5 - self.setback()) * CELL_PIXELS,
                y: (y + 0.5) * CELL_PIXELS / 2.0,
            },
        }
    }

    /// The inverse of [`Self::smooth_array_to_world`].
    pub fn world_to_smooth_array(self, at: WorldPos) -> [f64; 2] {
        match self {
            Self::Overhead | Self::Angled => {
                let LatticePoint { u, v } = self.world_to_lattice(at);
                [u, v]
            }
            _ if self.is_by_columns() => {
                [at.x / CELL_PIXELS + 0.5, at.y / CELL_PIXELS - (0.5 - self.setback()) / 2.0]
            }
            _ => {
                [(at.x / CELL_PIXELS + 0.5 + self.setback()) / 2.0, 2.0 * at.y / CELL_PIXELS - 0.5]
            }
        }
    }
}
