//! A map's size, projection and wrap together: which cells exist and which are neighbours.

use std::ops::Range;

use strum::{Display, EnumString, VariantArray};

use super::{
    Cell, CellRect, CellSet, Direction, Lattice, Projection, Size, Span, Unwrapped, UnwrappedRect,
    UnwrappedSpan,
};

/// Which edges of a map join the opposite ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Wrap {
    #[default]
    None,
    Horizontal,
    Vertical,
    Both,
}

impl Wrap {
    /// By whether it wraps from side to side, and from top to bottom.
    pub fn along(x: bool, y: bool) -> Self {
        Self::VARIANTS[usize::from(x) + 2 * usize::from(y)]
    }
}

/// Why a staggered map cannot wrap as it is asked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OddWrap {
    #[error("a map with staggered rows wraps vertically only with an even height, and {0} is odd")]
    Height(u32),
    #[error(
        "a map with staggered columns wraps horizontally only with an even width, and {0} is odd"
    )]
    Width(u32),
}

impl OddWrap {
    /// The columns and the rows that it takes to make the count even.
    pub fn missing_lines(self) -> [u32; 2] {
        match self {
            Self::Height(_) => [0, 1],
            Self::Width(_) => [1, 0],
        }
    }

    /// As a button offers those.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Height(_) => "Add a row",
            Self::Width(_) => "Add a column",
        }
    }
}

/// Which cells a map has, and which are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub size: Size,
    pub projection: Projection,
    pub wrap: Wrap,
}

impl Grid {
    pub(crate) fn in_projection(self, projection: Projection) -> Self {
        Self { projection, ..self }
    }

    /// Fails when a wrap is asked for but cannot take effect.
    pub fn check_wrap(self) -> Result<Self, OddWrap> {
        match self.wrap {
            Wrap::Vertical | Wrap::Both if !self.wraps_y() => {
                Err(OddWrap::Height(self.size.height()))
            }
            Wrap::Horizontal | Wrap::Both if !self.wraps_x() => {
                Err(OddWrap::Width(self.size.width()))
            }
            _ => Ok(self),
        }
    }

    /// An odd width suspends the wrap of staggered columns.
    pub fn wraps_x(self) -> bool {
        matches!(self.wrap, Wrap::Horizontal | Wrap::Both)
            && self.size.width().is_multiple_of(self.projection.period()[0] as u32)
    }

    /// An odd height would join two layered rows of the same parity, so it suspends the wrap.
    pub fn wraps_y(self) -> bool {
        matches!(self.wrap, Wrap::Vertical | Wrap::Both)
            && self.size.height().is_multiple_of(self.projection.period()[1] as u32)
    }

    fn columns(self) -> Axis {
        Axis { length: self.size.width().into(), wraps: self.wraps_x() }
    }

    fn rows(self) -> Axis {
        Axis { length: self.size.height().into(), wraps: self.wraps_y() }
    }

    pub(crate) fn wrap_x(self, x: i64) -> Option<u32> {
        self.columns().wrap(x)
    }

    pub(crate) fn wrap_y(self, y: i64) -> Option<u32> {
        self.rows().wrap(y)
    }

    /// The cell that shows at `at`, or `None` past an edge that does not wrap.
    pub fn cell(self, at: Unwrapped) -> Option<Cell> {
        Some(Cell::new(self.wrap_x(at.x)?, self.wrap_y(at.y)?))
    }

    /// Wrapped onto the map. `None` past an edge that does not wrap.
    pub fn lattice_to_cell(self, at: Lattice) -> Option<Cell> {
        self.cell(self.projection.lattice_to_array(at))
    }

    /// Where a cell of the array is on the lattice.
    pub fn cell_to_lattice(self, cell: Cell) -> Lattice {
        self.projection.array_to_lattice(cell.into())
    }

    /// ```
    /// # use tilewright::grid::*;
    /// let size = Size::new(800, 400).unwrap();
    /// let earth = Grid { size, projection: Projection::Overhead, wrap: Wrap::Horizontal };
    /// assert_eq!(earth.neighbour(Cell::new(799, 0), Direction::E), Some(Cell::new(0, 0)));
    /// assert_eq!(earth.neighbour(Cell::new(799, 0), Direction::N), None);
    /// ```
    pub fn neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let exists = self.projection.directions().contains(&direction);
        self.cell(self.projection.neighbour(cell.into(), direction)).filter(|_| exists)
    }

    /// The cells that share an edge or a corner with one.
    pub fn touching(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let middle = self.cell_to_lattice(cell);
        self.projection
            .topology()
            .steps()
            .iter()
            .filter_map(move |&step| self.lattice_to_cell(middle + step))
    }

    /// The cells of a footprint, with `None` for each that lies off the map.
    pub fn footprint(self, anchor: Lattice, side: u32) -> impl Iterator<Item = Option<Cell>> {
        self.projection
            .topology()
            .footprint(side)
            .map(move |step| self.lattice_to_cell(anchor + step))
    }

    /// The up to two pieces of the map that an unwrapped span covers.
    pub(crate) fn wrap_span(self, span: UnwrappedSpan) -> impl Iterator<Item = Span> {
        let y = self.wrap_y(span.y);
        self.columns().wrap_range(span.x).filter_map(move |x| Some(Span { y: y?, x }))
    }

    /// Wraps spans onto the map, dropping duplicates and whatever lies off it.
    pub(crate) fn cell_set(self, spans: impl IntoIterator<Item = UnwrappedSpan>) -> CellSet {
        spans.into_iter().flat_map(|span| self.wrap_span(span)).collect()
    }

    /// The part of `view` that shows the map or a copy of it.
    pub(crate) fn clip(self, view: &UnwrappedRect) -> UnwrappedRect {
        UnwrappedRect { x: self.columns().clip(&view.x), y: self.rows().clip(&view.y) }
    }

    /// Each appearance of the map inside `view`: the part seen, and how far that copy is shifted.
    pub(crate) fn copies(
        self,
        view: &UnwrappedRect,
    ) -> impl Iterator<Item = (CellRect, Unwrapped)> + use<> {
        let columns = view.x.clone();
        self.rows().copies(view.y.clone()).flat_map(move |(y, shift_y)| {
            self.columns().copies(columns.clone()).map(move |(x, shift_x)| {
                (CellRect { x, y: y.clone() }, Unwrapped { x: shift_x, y: shift_y })
            })
        })
    }

    /// Of all the places that show the same cell as `at`, the one nearest to `near`.
    pub(crate) fn nearest_copy(self, at: Unwrapped, near: Unwrapped) -> Unwrapped {
        Unwrapped {
            x: self.columns().nearest_copy(at.x, near.x),
            y: self.rows().nearest_copy(at.y, near.y),
        }
    }

    /// The fewest steps from one cell to another, across edges or corners.
    pub fn steps_between(self, from: Cell, to: Cell) -> u64 {
        let lengths = [self.columns(), self.rows()];
        if self.projection.stagger().is_none() {
            return lengths[0]
                .distance(from.x.into(), to.x.into())
                .max(lengths[1].distance(from.y.into(), to.y.into()));
        }
        let [from, to] = [from, to]
            .map(|cell| self.cell_to_lattice(cell))
            .map(|Lattice { u, v }| self.projection.in_half_steps([u, v]));
        let along = |axis: usize| {
            let length = lengths[axis].length * 2 / self.projection.period()[axis];
            Axis { length, ..lengths[axis] }.distance(from[axis], to[axis])
        };
        let step = self.projection.lattice_of_half_steps([along(0) as i64, along(1) as i64]);
        self.projection.topology().distance(step) as u64
    }

    /// How far apart two cells are on the ground, in a straight line. Two that share an edge are 1 apart.
    pub fn distance_between(self, from: Cell, to: Cell) -> f64 {
        let to = self.projection.array_to_lattice(self.nearest_copy(to.into(), from.into()));
        let step = to - self.cell_to_lattice(from);
        (self.projection.topology().dot(step, step) as f64 / 2.0).sqrt()
    }

    /// The smallest rectangle round `cells`, which runs across a seam if that makes it smaller. On a
    /// layered map it starts on an even row, so that what is cut out along it keeps its shape.
    pub fn bounds_of(self, cells: &CellSet) -> Option<UnwrappedRect> {
        let spans = || cells.spans().iter();
        let x = self.columns().hull(spans().map(|span| span.x.clone()))?;
        let y = self.rows().hull(spans().map(|span| span.y..span.y + 1))?;
        Some(UnwrappedRect {
            x: self.projection.whole_columns(x.start)..x.end,
            y: self.projection.whole_rows(y.start)..y.end,
        })
    }

    /// Each place inside `view` where `cell` appears.
    pub(crate) fn appearances(
        self,
        cell: Cell,
        view: &UnwrappedRect,
    ) -> impl Iterator<Item = Unwrapped> + use<> {
        self.copies(view)
            .filter(move |(seen, _)| seen.contains(cell))
            .map(move |(_, shift)| cell.shifted(shift))
    }
}

#[derive(Clone, Copy)]
struct Axis {
    length: i64,
    wraps: bool,
}

impl Axis {
    fn wrap(self, at: i64) -> Option<u32> {
        if (0..self.length).contains(&at) {
            Some(at as u32)
        } else {
            self.wraps.then(|| at.rem_euclid(self.length) as u32)
        }
    }

    fn clip(self, range: &Range<i64>) -> Range<i64> {
        if self.wraps { range.clone() } else { range.start.max(0)..range.end.min(self.length) }
    }

    fn nearest_copy(self, at: i64, near: i64) -> i64 {
        if self.wraps {
            at + (near - at + self.length / 2).div_euclid(self.length) * self.length
        } else {
            at
        }
    }

    fn distance(self, from: i64, to: i64) -> u64 {
        self.nearest_copy(to, from).abs_diff(from)
    }

    /// All but the widest gap between `pieces`.
    fn hull(self, pieces: impl Iterator<Item = Range<u32>>) -> Option<Range<i64>> {
        let merged: CellSet = pieces.map(|x| Span { y: 0, x }).collect();
        let pieces = merged.spans();
        let plain = i64::from(pieces.first()?.x.start)..i64::from(pieces.last()?.x.end);
        let across_the_seam = pieces
            .array_windows()
            .filter(|_| self.wraps)
            .map(|[before, after]| i64::from(after.x.start)..i64::from(before.x.end) + self.length);
        std::iter::once(plain).chain(across_the_seam).min_by_key(|hull| hull.end - hull.start)
    }

    fn wrap_range(self, range: Range<i64>) -> impl Iterator<Item = Range<u32>> {
        let end = if self.wraps { range.end.min(range.start + self.length) } else { range.end };
        self.copies(range.start..end).map(|(piece, _)| piece)
    }

    fn copies(self, range: Range<i64>) -> impl Iterator<Item = (Range<u32>, i64)> {
        let laps = if self.wraps {
            range.start.div_euclid(self.length)..=(range.end - 1).div_euclid(self.length)
        } else {
            0..=0
        };
        laps.filter_map(move |lap| {
            let shift = lap * self.length;
            let (start, end) = ((range.start - shift).max(0), (range.end - shift).min(self.length));
            (start < end).then_some((start as u32..end as u32, shift))
        })
    }
}
