//! Straight lines of cells.

use super::{Lattice, Topology};

impl Topology {
    /// The cells of a straight line, ends included. Each shares an edge with the one before, so that a
    /// river drawn with it can be flooded and a wall cannot be slipped through.
    pub fn line(self, from: Lattice, to: Lattice) -> impl Iterator<Item = Lattice> {
        let delta = to - from;
        let steps = match self {
            Self::Square => delta.u.abs() + delta.v.abs(),
            Self::Hexagonal => self.distance(delta),
        };
        (0..=steps).map(move |step| {
            from + match self {
                Self::Square => {
                    let along_u = (2 * step * delta.u.abs() + steps) / (2 * steps).max(1);
                    Lattice::new(along_u * delta.u.signum(), (step - along_u) * delta.v.signum())
                }
                Self::Hexagonal => hexagon_along(delta, step, steps),
            }
        })
    }

    /// The cells of a straight line, ends included, which steps across corners where that is shorter.
    pub fn thin_line(self, from: Lattice, to: Lattice) -> impl Iterator<Item = Lattice> {
        let (delta, steps) = (to - from, self.distance(to - from));
        (0..=steps).map(move |step| {
            from + match self {
                Self::Square => {
                    Lattice::new(share_of(delta.u, step, steps), share_of(delta.v, step, steps))
                }
                Self::Hexagonal => hexagon_along(delta, step, steps),
            }
        })
    }
}

/// Rounded to the nearest.
fn share_of(whole: i64, step: i64, steps: i64) -> i64 {
    (2 * step * whole + steps).div_euclid((2 * steps).max(1))
}

/// One of `u`, `v` and their sum changes with every step, so rounding one other settles the cell.
fn hexagon_along(Lattice { u, v }: Lattice, step: i64, steps: i64) -> Lattice {
    let share = |whole| share_of(whole, step, steps);
    if (u + v).abs() == steps {
        Lattice::new(share(u), share(u + v) - share(u))
    } else {
        Lattice::new(share(u), share(v))
    }
}
