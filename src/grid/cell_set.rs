//! Sets of cells held as runs along rows, so that a large shape costs its height, not its area.

use std::ops::Range;

use super::{Cell, CellRect, Direction, Grid, Lattice, Projection, Unwrapped, UnwrappedRect};

/// A run of cells in one row of the array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub y: u32,
    pub x: Range<u32>,
}

impl Span {
    /// Runs that hold each of its neighbours in these directions, unless that is one of its own cells.
    pub(crate) fn neighbours(
        &self,
        projection: Projection,
        directions: &'static [Direction],
    ) -> impl Iterator<Item = UnwrappedSpan> + use<> {
        let Self { y, x } = self.clone();
        directions.iter().flat_map(move |&direction| {
            let is_straight =
                !projection.is_by_columns() || matches!(direction, Direction::N | Direction::S);
            // Beside a row of flat hexagons, all but the ends' neighbours are to the north or the south of another cell.
            let stride = if is_straight {
                x.len()
            } else if projection.hexagon().is_some() {
                x.len().saturating_sub(1)
            } else {
                1
            };
            let length = if is_straight { x.len() as i64 } else { 1 };
            x.clone().step_by(stride.max(1)).map(move |x| {
                let Unwrapped { x, y } = projection.neighbour(Cell::new(x, y).into(), direction);
                UnwrappedSpan { y, x: x..x + length }
            })
        })
    }
}

/// A run of cells before wrapping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnwrappedSpan {
    pub y: i64,
    pub x: Range<i64>,
}

impl From<Unwrapped> for UnwrappedSpan {
    fn from(Unwrapped { x, y }: Unwrapped) -> Self {
        Self { y, x: x..x + 1 }
    }
}

/// Cells of a map, as sorted runs that neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellSet {
    spans: Vec<Span>,
    len: u64,
}

impl CellSet {
    fn of_sorted(spans: Vec<Span>) -> Self {
        Self { len: spans.iter().map(|span| span.x.len() as u64).sum(), spans }
    }

    /// Row by row, from the left.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The runs in these rows.
    pub fn rows(&self, rows: Range<u32>) -> &[Span] {
        let start = self.spans.partition_point(|span| span.y < rows.start);
        let end = self.spans.partition_point(|span| span.y < rows.end);
        &self.spans[start..end]
    }

    /// True if it has no cells.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// How many cells it has.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Takes time in the logarithm of its runs.
    pub fn contains(&self, cell: Cell) -> bool {
        let at = self.spans.partition_point(|span| (span.y, span.x.end) <= (cell.y, cell.x));
        self.spans.get(at).is_some_and(|span| span.y == cell.y && span.x.contains(&cell.x))
    }

    /// Row by row, from the left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.spans.iter().flat_map(|span| span.x.clone().map(|x| Cell::new(x, span.y)))
    }

    /// The smallest rectangle round it, with no regard for wrap. `None` if it is empty.
    pub fn bounds(&self) -> Option<CellRect> {
        let rows =
            self.spans.iter().map(|span| CellRect { x: span.x.clone(), y: span.y..span.y + 1 });
        rows.reduce(|a, b| a.union(&b))
    }

    /// Every cell moved by `by`, and wrapped.
    pub(crate) fn shifted(&self, by: Unwrapped, grid: Grid) -> Self {
        grid.cell_set(self.spans.iter().map(|span| {
            let Unwrapped { x, y } = Cell::new(span.x.start, span.y).shifted(by);
            UnwrappedSpan { y, x: x..x + span.x.len() as i64 }
        }))
    }

    /// The cells of either.
    pub fn union(&self, other: &Self) -> Self {
        self.spans.iter().chain(&other.spans).cloned().collect()
    }

    /// Its cells that `other` lacks.
    pub fn difference(&self, other: &Self) -> Self {
        Self::of_sorted(self.spans.iter().flat_map(|span| other.gaps_in(span.clone())).collect())
    }

    /// The cells of both.
    pub fn intersection(&self, other: &Self) -> Self {
        self.difference(&self.difference(other))
    }

    /// With every cell that touches one of its own.
    pub(crate) fn grown(&self, grid: Grid) -> Self {
        let beside = self
            .spans
            .iter()
            .flat_map(|span| span.neighbours(grid.projection, grid.projection.directions()));
        self.union(&grid.cell_set(beside))
    }

    /// Those of its cells that touch one which it lacks.
    pub(crate) fn rim(&self, grid: Grid) -> Self {
        self.intersection(&self.grown(grid).difference(self).grown(grid))
    }

    /// The columns of `span` whose neighbour in `direction` is not in this set, or does not exist.
    pub(crate) fn exposed(&self, grid: Grid, span: &Span, direction: Direction) -> Vec<Range<u32>> {
        self.exposed_along(grid, span, grid.projection.step(direction))
    }

    /// The same for any step on the lattice.
    pub(crate) fn exposed_along(&self, grid: Grid, span: &Span, step: Lattice) -> Vec<Range<u32>> {
        let [even, odd] = [0, 1].map(|x| {
            let to =
                grid.projection.lattice_to_array(grid.cell_to_lattice(Cell::new(x, span.y)) + step);
            Unwrapped { x: to.x - i64::from(x), y: to.y }
        });
        if even == odd {
            return self.exposed_to(grid, span, even);
        }
        let cells = [(even, 0), (odd, 1)].into_iter().flat_map(|(beside, parity)| {
            self.exposed_to(grid, span, beside)
                .into_iter()
                .flatten()
                .filter(move |x| x % 2 == parity)
        });
        Self::from_iter(cells.map(|x| Cell::new(x, 0)))
            .spans
            .into_iter()
            .map(|span| span.x)
            .collect()
    }

    /// `beside` has the row that is looked at, and how many columns further on.
    fn exposed_to(&self, grid: Grid, span: &Span, beside: Unwrapped) -> Vec<Range<u32>> {
        let beside = UnwrappedSpan {
            y: beside.y,
            x: i64::from(span.x.start) + beside.x..i64::from(span.x.end) + beside.x,
        };
        let back = i64::from(span.x.start) - beside.x.start;
        let copies = grid.copies(&UnwrappedRect { x: beside.x, y: beside.y..beside.y + 1 });
        let covered = copies.flat_map(|(seen, shift)| {
            let row = self.rows(seen.y);
            let held = row[row.partition_point(|held| held.x.end <= seen.x.start)..].iter();
            held.take_while(move |held| held.x.start < seen.x.end).map(move |held| {
                let column = move |x: u32| (i64::from(x) + shift.x + back) as u32;
                let x = column(held.x.start.max(seen.x.start))..column(held.x.end.min(seen.x.end));
                Span { y: span.y, x }
            })
        });
        covered.collect::<Self>().gaps_in(span.clone()).map(|gap| gap.x).collect()
    }

    /// The parts of `span` that are not in this set.
    fn gaps_in(&self, span: Span) -> impl Iterator<Item = Span> + '_ {
        let Span { y, x } = span;
        let first = self.spans.partition_point(|held| (held.y, held.x.end) <= (y, x.start));
        let (mut from, end) = (x.start, x.end);
        self.spans[first..]
            .iter()
            .take_while(move |held| held.y == y && held.x.start < end)
            .map(|held| held.x.clone())
            .chain(std::iter::once(end..end))
            .filter_map(move |held| {
                let gap = std::mem::replace(&mut from, held.end)..held.start;
                (!gap.is_empty()).then_some(Span { y, x: gap })
            })
    }
}

impl From<CellRect> for CellSet {
    fn from(CellRect { x, y }: CellRect) -> Self {
        y.map(|y| Span { y, x: x.clone() }).collect()
    }
}

impl FromIterator<Span> for CellSet {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        let mut spans: Vec<Span> = spans.into_iter().filter(|span| !span.x.is_empty()).collect();
        spans.sort_by_key(|span| (span.y, span.x.start));
        spans.dedup_by(|next, kept| {
            let joins = next.y == kept.y && next.x.start <= kept.x.end;
            if joins {
                kept.x.end = kept.x.end.max(next.x.end);
            }
            joins
        });
        Self::of_sorted(spans)
    }
}

impl FromIterator<CellRect> for CellSet {
    fn from_iter<I: IntoIterator<Item = CellRect>>(rectangles: I) -> Self {
        rectangles
            .into_iter()
            .flat_map(|CellRect { x, y }| y.map(move |y| Span { y, x: x.clone() }))
            .collect()
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(|Cell { x, y }| Span { y, x: x..x + 1 }).collect()
    }
}
