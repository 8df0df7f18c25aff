//! Boxes, ellipses and lines on the lattice, cut into runs along the array's rows.

use std::ops::Range;

use super::{CellSet, Grid, Lattice, Projection, Stagger, Topology, Unwrapped, UnwrappedSpan};

/// Whether a shape fills its box, or is the ellipse inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Round,
    Square,
}

/// A box, or the ellipse inside it. A round brush on hexagons is a hexagon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    form: Form,
    min: Lattice,
    max: Lattice,
    /// `min` is then the anchor of a footprint.
    is_a_brush: bool,
}

impl Projection {
    /// A cell in the coordinates that boxes run along: the lattice's or, on hexagons, the array's.
    pub fn box_coordinates(self, cell: Lattice) -> Lattice {
        match self.topology() {
            Topology::Square => cell,
            Topology::Hexagonal => {
                let Unwrapped { x, y } = self.lattice_to_array(cell);
                Lattice::new(x, y)
            }
        }
    }
}

impl Shape {
    /// The shape with two cells at opposite corners of its box. They are in [`Projection::box_coordinates`].
    pub fn between(form: Form, a: Lattice, b: Lattice) -> Self {
        let min = Lattice::new(a.u.min(b.u), a.v.min(b.v));
        let max = Lattice::new(a.u.max(b.u), a.v.max(b.v));
        Self { form, min, max, is_a_brush: false }
    }

    /// A brush that is `side` cells across, anchored as a footprint is.
    pub fn block(form: Form, anchor: Lattice, side: u32) -> Self {
        let reach = i64::from(side.max(1)) - 1;
        Self { form, min: anchor, max: anchor + Lattice::new(reach, reach), is_a_brush: true }
    }

    /// Whether it covers a cell of the lattice.
    pub fn contains(&self, projection: Projection, at: Lattice) -> bool {
        let (Self { min, max, .. }, cell) =
            (self.boxed(projection), projection.box_coordinates(at));
        (min.u..=max.u).contains(&cell.u)
            && (min.v..=max.v).contains(&cell.v)
            && self.excess(projection, at) <= 0
    }

    /// With its corners in box coordinates.
    fn boxed(&self, projection: Projection) -> Self {
        if !self.is_a_brush {
            return *self;
        }
        // Half of a hexagon's rows or columns stick out of the block.
        let is_a_hexagon = self.form == Form::Round && projection.hexagon().is_some();
        let (first, slack) =
            (projection.topology().footprint_start(self.side()), i64::from(is_a_hexagon));
        let min = projection.box_coordinates(self.min) + Lattice::new(first, first);
        let slack = Lattice::new(slack, slack);
        Self { min: min - slack, max: min + (self.max - self.min) + slack, ..*self }
    }

    fn side(&self) -> u32 {
        (self.max.u - self.min.u + 1) as u32
    }

    /// Positive for a cell of its box that it does not cover. Along any straight line it falls, and then rises.
    fn excess(&self, projection: Projection, at: Lattice) -> i128 {
        match (self.form, projection.topology()) {
            (Form::Square, _) => 0,
            (Form::Round, Topology::Square) => self.ellipse_excess([4 * at.u, 4 * at.v]),
            (Form::Round, topology @ Topology::Hexagonal) if self.is_a_brush => {
                topology.outside_footprint(self.side(), at - self.min).into()
            }
            (Form::Round, Topology::Hexagonal) => {
                let (half_steps, period) =
                    (projection.in_half_steps([at.u, at.v]), projection.period());
                let mean_push =
                    if projection.stagger().is_some_and(Stagger::is_even) { -1 } else { 1 };
                self.ellipse_excess([0, 1].map(|axis| match period[axis] {
                    1 => 2 * half_steps[axis] - mean_push,
                    _ => 4 * half_steps[axis],
                }))
            }
        }
    }

    /// Positive outside the ellipse. In quarter cells, so that it is exact and symmetric; the radii
    /// fall a quarter short of the box, which makes size 3 a cross instead of a square.
    fn ellipse_excess(&self, [u, v]: [i64; 2]) -> i128 {
        let axis = |at: i64, min: i64, max: i64| {
            (i128::from(at - 2 * (min + max)).pow(2), i128::from(2 * (max - min) + 1).pow(2))
        };
        let (du, ru) = axis(u, self.min.u, self.max.u);
        let (dv, rv) = axis(v, self.min.v, self.max.v);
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
        let path = projection.topology().line(self.min, to).step_by(skip).chain([to]);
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
        let (shape, boxed) = (*self, self.boxed(projection));
        let rows = match projection.topology() {
            Topology::Square => {
                let slack = i64::from(projection.is_by_columns());
                projection.lattice_to_array(self.min).y - slack
                    ..=projection.lattice_to_array(self.max).y + slack
            }
            Topology::Hexagonal => boxed.min.v..=boxed.max.v,
        };
        rows.flat_map(move |y| {
            runs_of_row(projection, y, move |on_line| {
                let [start, next] = [0, 1].map(|index| projection.box_coordinates(on_line(index)));
                let run = boxed.box_run(start, next - start);
                if shape.form == Form::Square || run.is_empty() {
                    return run;
                }
                let excess = |x| shape.excess(projection, on_line(x));
                let deepest = first_where(run.start..run.end - 1, |x| excess(x + 1) >= excess(x));
                first_where(run.start..deepest + 1, |x| excess(x) <= 0)
                    ..first_where(deepest..run.end, |x| excess(x) > 0)
            })
        })
    }

    /// The values of `t` for which `start + t * step` is in the box. `step.u` is 1 or, with no `step.v`, 2.
    fn box_run(&self, start: Lattice, step: Lattice) -> Range<i64> {
        let by_u = (self.min.u - start.u + step.u - 1).div_euclid(step.u)
            ..(self.max.u - start.u).div_euclid(step.u) + 1;
        if step.v == 0 {
            return by_u;
        }
        by_u.start.max(start.v - self.max.v)..by_u.end.min(start.v - self.min.v + 1)
    }
}

/// The runs that something convex has in a row. `run_on` is given a straight line of the row's cells, by their
/// numbers, and returns those that are covered. Staggered columns make a row two such lines.
pub(super) fn runs_of_row<R: Fn(&dyn Fn(i64) -> Lattice) -> Range<i64>>(
    projection: Projection,
    y: i64,
    run_on: R,
) -> impl Iterator<Item = UnwrappedSpan> + use<R> {
    let on_row = |x| projection.array_to_lattice(Unwrapped { x, y });
    let (both, lone) = if projection.is_by_columns() {
        let [even, odd] = [0, 1].map(|parity| run_on(&|half| on_row(2 * half + parity)));
        let both = even.start.max(odd.start)..even.end.min(odd.end);
        let outside = |run: Range<i64>| match both.is_empty() {
            true => run.chain(0..0),
            false => (run.start..both.start).chain(both.end..run.end),
        };
        let lone = outside(even).map(|half| 2 * half).chain(outside(odd).map(|half| 2 * half + 1));
        (2 * both.start..2 * both.end, Vec::from_iter(lone))
    } else {
        (run_on(&on_row), Vec::new())
    };
    let runs = lone.into_iter().map(|x| x..x + 1).chain([both]);
    runs.filter(|x| !x.is_empty()).map(move |x| UnwrappedSpan { y, x })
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
