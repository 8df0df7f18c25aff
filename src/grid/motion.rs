//! Flipping, turning and moving things on the lattice.

use super::{
    CellSet, Grid, Lattice, MAX_SIDE, Projection, Size, Topology, Unwrapped, UnwrappedSpan, Wrap,
};

/// A way of laying the lattice back onto itself about its origin. Squares have eight, and hexagons twelve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Where a step along `u`, and one along `v`, end up.
    u: Lattice,
    v: Lattice,
}

impl Turn {
    /// Leaves everything as it is.
    pub const NONE: Self = Self { u: Lattice::new(1, 0), v: Lattice::new(0, 1) };
    /// A quarter turn.
    pub const CLOCKWISE: Self = Self { u: Lattice::new(0, 1), v: Lattice::new(-1, 0) };

    /// A sixth of a turn, on hexagons.
    pub const SIXTH: Self = Self { u: Lattice::new(0, 1), v: Lattice::new(-1, 1) };
    /// On any lattice.
    pub const HALF: Self = Self { u: Lattice::new(-1, 0), v: Lattice::new(0, -1) };

    /// Reflects in the line that runs along `step`, which leads through an edge's middle or a corner.
    pub(crate) fn mirror(topology: Topology, step: Lattice) -> Self {
        let [u, v] = [Self::NONE.u, Self::NONE.v].map(|axis| {
            let (along, length) = (2 * topology.dot(axis, step), topology.dot(step, step));
            Lattice::new(along * step.u / length, along * step.v / length) - axis
        });
        Self { u, v }
    }

    /// Swaps left and right as they are on screen.
    pub fn left_to_right(projection: Projection) -> Self {
        Self::mirror(projection.topology(), projection.lattice_of_half_steps([0, 2]))
    }

    /// Swaps top and bottom as they are on screen.
    pub fn top_to_bottom(projection: Projection) -> Self {
        Self::left_to_right(projection).then(Self::HALF)
    }

    /// Whether it swaps left hands for right ones.
    pub fn mirrors(self) -> bool {
        self.u.u * self.v.v < self.u.v * self.v.u
    }

    /// Where a cell or a step ends up.
    pub fn apply(self, Lattice { u, v }: Lattice) -> Lattice {
        Lattice::new(u * self.u.u + v * self.v.u, u * self.u.v + v * self.v.v)
    }

    /// This turn, followed by another.
    pub fn then(self, next: Self) -> Self {
        Self { u: next.apply(self.u), v: next.apply(self.v) }
    }

    /// The turn that takes it back.
    pub fn inverse(self) -> Self {
        let sign = if self.mirrors() { -1 } else { 1 };
        Self {
            u: Lattice::new(sign * self.v.v, -sign * self.u.v),
            v: Lattice::new(-sign * self.v.u, sign * self.u.u),
        }
    }

    pub(super) fn swaps_axes(self) -> bool {
        self.u.u == 0
    }
}

/// A turn and then a shift. It takes cells to cells, and keeps every shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub turn: Turn,
    pub shift: Lattice,
}

impl Motion {
    /// Leaves everything where it is.
    pub const NONE: Self = Self { turn: Turn::NONE, shift: Lattice::new(0, 0) };

    /// Turns about the cell `from`, and carries that cell to `to`.
    pub(crate) fn carrying(from: Lattice, to: Lattice, turn: Turn) -> Self {
        Self { turn, shift: to - turn.apply(from) }
    }

    /// Where a cell ends up.
    pub fn apply(self, cell: Lattice) -> Lattice {
        self.turn.apply(cell) + self.shift
    }

    /// This motion, followed by another.
    pub fn then(self, next: Self) -> Self {
        Self { turn: self.turn.then(next.turn), shift: next.apply(self.shift) }
    }

    /// The motion that takes it back.
    pub fn inverse(self) -> Self {
        Self::carrying(self.shift, Lattice::default(), self.turn.inverse())
    }

    /// Where `cells`, laid out in `from`, land in `onto`. Only the cells that will begin or end a run
    /// are moved, so the cost follows the outline and not the area.
    pub fn spans(self, cells: &CellSet, from: Projection, onto: Projection) -> Vec<UnwrappedSpan> {
        let open =
            Grid { size: Size::clamped(MAX_SIDE, MAX_SIDE), projection: from, wrap: Wrap::None };
        let ends_toward = |side: i64| {
            let mut ends = Vec::new();
            // Along staggered columns, the step to the next cell of a row takes turns.
            let period = onto.period()[0];
            for column in 0..period {
                let [own, next] =
                    [column, column + side].map(|x| onto.array_to_lattice(Unwrapped { x, y: 0 }));
                let step = self.turn.inverse().apply(next - own);
                for span in cells.spans() {
                    let landed =
                        cells.exposed_along(open, span, step).into_iter().flatten().map(|x| {
                            let at =
                                from.array_to_lattice(Unwrapped { x: x.into(), y: span.y.into() });
                            onto.lattice_to_array(self.apply(at))
                        });
                    ends.extend(landed.filter(|at| at.x.rem_euclid(period) == column));
                }
            }
            ends.sort_unstable_by_key(|at| (at.y, at.x));
            ends
        };
        let runs = ends_toward(-1).into_iter().zip(ends_toward(1));
        runs.map(|(first, last)| UnwrappedSpan { y: first.y, x: first.x..last.x + 1 }).collect()
    }
}
