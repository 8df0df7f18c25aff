//! Boxes, ellipses and lines on the lattice, cut into runs along the array's rows.

use std::ops::Range;

use super::{CellSet, Grid, Lattice, Projection, Unwrapped, UnwrappedSpan};

/// Whether a shape fills its box, or is the ellipse inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Round,
    Square,
}

/// A lattice box, or the ellipse inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    form: Form,
    min: Lattice,
    max: Lattice,
}

impl Shape {
    /// The shape with two cells at opposite corners of its box.
    pub fn between(form: Form, a: Lattice, b: Lattice) -> Self {
        let min = Lattice::new(a.u.min(b.u), a.v.min(b.v));
        let max = Lattice::new(a.u.max(b.u), a.v.max(b.v));
        Self { form, min, max }
    }

    /// A `side`×`side` shape whose box has `anchor` as its least cell.
    pub fn block(form: Form, anchor: Lattice, side: u32) -> Self {
        let reach = i64::from(side.max(1)) - 1;
        Self { form, min: anchor, max: anchor + Lattice::new(reach, reach) }
    }

    /// Whether it covers a cell of the lattice.
    pub fn contains(&self, at: Lattice) -> bool {
        (self.min.u..=self.max.u).contains(&at.u)
            && (self.min.v..=self.max.v).contains(&at.v)
            && (self.form == Form::Square || self.ellipse_excess(at) <= 0)
    }

    /// Positive outside the ellipse. In quarter cells, so that it is exact and symmetric; the radii
    /// fall a quarter short of the box, which makes size 3 a cross instead of a square.
    fn ellipse_excess(&self, at: Lattice) -> i128 {
        let axis = |at: i64, min: i64, max: i64| {
            (i128::from(4 * at - 2 * (min + max)).pow(2), i128::from(2 * (max - min) + 1).pow(2))
        };
        let (du, ru) = axis(at.u, self.min.u, self.max.u);
        let (dv, rv) = axis(at.v, self.min.v, self.max.v);
        du * rv + dv * ru - ru * rv
    }

    /// Those that it covers on a map, wrapped.
    pub fn cells(&self, grid: Grid) -> CellSet {
        grid.cell_set(self.spans(grid.projection))
    }

    /// The cells covered as the shape's least cell moves in a straight line to `to`.
    pub(crate) fn swept(&self, grid: Grid, to: Lattice) -> CellSet {
        let projection = grid.projection;
        // A very large shape skips ahead by a 128th of its size, which bounds the work for a drag.
        let skip = ((self.max.u - self.min.u) as usize / 128).max(1);
        let path = line(self.min, to).step_by(skip).chain([to]);
        // A shape's runs depend only on the parity of the row, or the column, that it starts in.
        let odd = if projection.is_by_columns() {
            Unwrapped { x: 1, y: 0 }
        } else {
            Unwrapped { x: 0, y: 1 }
        };
        let stamps = [Unwrapped::default(), odd].map(|start| {
            let anchor = projection.array_to_lattice(start);
            let moved = Self { min: anchor, max: anchor + (self.max - self.min), ..*self };
            moved.spans(projection).collect::<Vec<_>>()
        });
        let mut open = rustc_hash::FxHashMap::<i64, Range<i64>>::default();
        let mut closed = Vec::new();
        for anchor in path {
            let at = projection.lattice_to_array(anchor);
            let parity = (at.x * odd.x + at.y * odd.y).rem_euclid(2);
            let at = Unwrapped { x: at.x - parity * odd.x, y: at.y - parity * odd.y };
            for span in &stamps[parity as usize] {
                let (y, x) = (span.y + at.y, span.x.start + at.x..span.x.end + at.x);
                let run = open.entry(y).or_insert_with(|| x.clone());
                if x.start <= run.end && run.start <= x.end {
                    *run = run.start.min(x.start)..run.end.max(x.end);
                } else {
                    closed.push(UnwrappedSpan { y, x: std::mem::replace(run, x) });
                }
            }
        }
        grid.cell_set(
            closed.into_iter().chain(open.into_iter().map(|(y, x)| UnwrappedSpan { y, x })),
        )
    }

    /// A row of the array is a straight line on the lattice and the shape is convex, so they meet
    /// in one run.
    fn spans(&self, projection: Projection) -> impl Iterator<Item = UnwrappedSpan> + use<> {
        let (shape, by_columns) = (*self, projection.is_by_columns());
        let rows = projection.lattice_to_array(self.min).y - i64::from(by_columns)
            ..=projection.lattice_to_array(self.max).y + i64::from(by_columns);
        rows.flat_map(move |y| {
            let on_row = |x| projection.array_to_lattice(Unwrapped { x, y });
            // Staggered columns make a row two such lines, one of the even cells and one of the odd.
            let (both, lone) = if by_columns {
                let [even, odd] = [0, 1].map(|parity| shape.run(|half| on_row(2 * half + parity)));
                let both = 2 * even.start.max(odd.start)..2 * even.end.min(odd.end);
                let cells = even.map(|half| 2 * half).chain(odd.map(|half| 2 * half + 1));
                (both.clone(), Vec::from_iter(cells.filter(|x| !both.contains(x))))
            } else {
                (shape.run(on_row), Vec::new())
            };
            lone.into_iter()
                .map(|x| x..x + 1)
                .chain([both])
                .filter(|x| !x.is_empty())
                .map(move |x| UnwrappedSpan { y, x })
        })
    }

    fn run(&self, on_line: impl Fn(i64) -> Lattice) -> Range<i64> {
        let run = self.box_run(on_line(0), on_line(1) - on_line(0));
        if self.form == Form::Square || run.is_empty() {
            return run;
        }
        let excess = |x| self.ellipse_excess(on_line(x));
        let deepest = first_where(run.start..run.end - 1, |x| excess(x + 1) >= excess(x));
        first_where(run.start..deepest + 1, |x| excess(x) <= 0)
            ..first_where(deepest..run.end, |x| excess(x) > 0)
    }

    /// The values of `t` for which `start + t * step` is in the box. `step.u` is always 1.
    fn box_run(&self, start: Lattice, step: Lattice) -> Range<i64> {
        let by_u = self.min.u - start.u..self.max.u - start.u + 1;
        if step.v == 0 {
            return by_u;
        }
        by_u.start.max(start.v - self.max.v)..by_u.end.min(start.v - self.min.v + 1)
    }
}

/// Bisects a range over which `holds` is first false and then true.
pub(super) fn first_where(mut range: Range<i64>, holds: impl Fn(i64) -> bool) -> i64 {
    while !range.is_empty() {
        let middle = range.start + (range.end - range.start) / 2;
        if holds(middle) {
            range.end = middle;
        } else {
            range.start = middle + 1;
        }
    }
    range.start
}

/// The cells of a straight line, ends included. Each shares an edge with the one before, so that a
/// river drawn with it can be flooded and a wall cannot be slipped through.
pub fn line(from: Lattice, to: Lattice) -> impl Iterator<Item = Lattice> {
    let delta = to - from;
    let steps = delta.u.abs() + delta.v.abs();
    (0..=steps).map(move |step| {
        let along_u = (2 * step * delta.u.abs() + steps) / (2 * steps).max(1);
        from + Lattice::new(along_u * delta.u.signum(), (step - along_u) * delta.v.signum())
    })
}

/// The cells of a straight line, ends included, which steps across corners where that is shorter.
pub fn thin_line(from: Lattice, to: Lattice) -> impl Iterator<Item = Lattice> {
    let delta = to - from;
    let steps = delta.u.abs().max(delta.v.abs());
    let along =
        move |whole: i64, step: i64| (2 * step * whole + steps).div_euclid((2 * steps).max(1));
    (0..=steps).map(move |step| from + Lattice::new(along(delta.u, step), along(delta.v, step)))
}
