//! Flipping, turning and moving things on the lattice.

use super::{
    CellSet, Direction, Grid, Lattice, MAX_SIDE, Projection, Size, Unwrapped, UnwrappedSpan, Wrap,
};

/// One of the eight ways of laying the lattice back onto itself about its origin.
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

    /// Reflects in the line that runs along `step`, which leads to one of the eight neighbours.
    pub(crate) fn mirror(Lattice { u, v }: Lattice) -> Self {
        let length = u * u + v * v;
        let (straight, crossed) = ((u * u - v * v) / length, 2 * u * v / length);
        Self { u: Lattice::new(straight, crossed), v: Lattice::new(crossed, -straight) }
    }

    /// Swaps left and right as they are on screen.
    pub fn left_to_right(projection: Projection) -> Self {
        Self::mirror(Lattice::new((projection != Projection::Overhead).into(), 1))
    }

    /// Swaps top and bottom as they are on screen.
    pub fn top_to_bottom(projection: Projection) -> Self {
        Self::left_to_right(projection).then(Self::CLOCKWISE).then(Self::CLOCKWISE)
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
        Self { u: Lattice::new(self.u.u, self.v.u), v: Lattice::new(self.u.v, self.v.v) }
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

    /// Where the anchor of a `side`×`side` footprint goes, which may be another of its corners.
    pub(crate) fn anchor(self, anchor: Lattice, side: u32) -> Lattice {
        let reach = i64::from(side) - 1;
        let (a, b) = (self.apply(anchor), self.apply(anchor + Lattice::new(reach, reach)));
        Lattice::new(a.u.min(b.u), a.v.min(b.v))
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
        if from.is_by_columns() || onto.is_by_columns() {
            return Vec::from_iter(cells.cells().map(|cell| {
                onto.lattice_to_array(self.apply(from.array_to_lattice(cell.into()))).into()
            }));
        }
        let open =
            Grid { size: Size::clamped(MAX_SIDE, MAX_SIDE), projection: from, wrap: Wrap::None };
        let ends_toward = |side: Direction| {
            let step = self.turn.inverse().apply(onto.step(side));
            let ways = from.directions().iter().filter(|&&way| from.step(way) == step);
            let mut ends = Vec::new();
            for (&way, span) in
                ways.flat_map(|way| cells.spans().iter().map(move |span| (way, span)))
            {
                ends.extend(cells.exposed(open, span, way).into_iter().flatten().map(|x| {
                    let at = from.array_to_lattice(Unwrapped { x: x.into(), y: span.y.into() });
                    onto.lattice_to_array(self.apply(at))
                }));
            }
            ends.sort_unstable_by_key(|at| (at.y, at.x));
            ends
        };
        let runs = ends_toward(Direction::W).into_iter().zip(ends_toward(Direction::E));
        runs.map(|(first, last)| UnwrappedSpan { y: first.y, x: first.x..last.x + 1 }).collect()
    }
}
