//! The finite set of bends and stubs that roads and rivers are drawn with.

use super::{Pixels, Rgba, TILE};

/// A piece is this many cells across, as one that leaves by a corner spills into the cells beside it.
pub const ROUTE_PIECE_CELLS: f32 = 1.5;

/// The eight ways out of a cell, clockwise from the middle of the edge at lesser `v`.
const EXITS: [[f32; 2]; 8] = [
    [0.0, -0.5],
    [0.5, -0.5],
    [0.5, 0.0],
    [0.5, 0.5],
    [0.0, 0.5],
    [-0.5, 0.5],
    [-0.5, 0.0],
    [-0.5, -0.5],
];

/// Those that start at exit 0 or 1, which quarter turns make all the others from, and a lone dot.
const PIECES: usize = 2 * 8 + 1;

/// One sprite of a route, as drawn and then turned clockwise some quarter turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoutePiece {
    index: usize,
    pub quarter_turns: usize,
}

impl RoutePiece {
    /// The pieces for a cell whose route leaves by the exits whose bits are set.
    pub fn for_exits(exits: u8) -> impl Iterator<Item = Self> {
        let used = move || (0..8).filter(move |exit| exits >> exit & 1 == 1);
        let between = |from: usize, to: usize| Self {
            index: from % 2 * 8 + to - from,
            quarter_turns: from / 2,
        };
        let whole = match (used().next(), used().next_back()) {
            (Some(from), Some(to)) => (exits.count_ones() == 2).then(|| between(from, to)),
            _ => Some(Self { index: PIECES - 1, quarter_turns: 0 }),
        };
        whole
            .into_iter()
            .chain(used().filter(move |_| whole.is_none()).map(move |exit| between(exit, exit)))
    }

    /// Its place among [`pieces`].
    pub(super) fn sprite(self, water: bool, verge: bool) -> usize {
        4 * self.index + 2 * usize::from(water) + usize::from(verge)
    }
}

/// White, to be tinted: for each piece a road, its verge, a river and its banks.
pub(super) fn pieces() -> impl Iterator<Item = Pixels> {
    let side = (TILE as f32 * ROUTE_PIECE_CELLS) as usize;
    (0..PIECES).flat_map(move |index| {
        let path = path(index);
        let place = |at: usize| (at as f32 + 0.5 - side as f32 / 2.0) / TILE as f32;
        let distances: Vec<_> = (0..side * side)
            .map(|at| distance([place(at % side), place(at / side)], &path))
            .collect();
        [0.11, 0.145, 0.145, 0.19].map(|half_width| {
            let cover =
                |distance: &f32| ((half_width - distance) * TILE as f32 / 1.5).clamp(0.0, 1.0);
            let data =
                distances.iter().map(|distance| Rgba::WHITE.faded(cover(distance))).collect();
            Pixels { width: side, height: side, data }
        })
    })
}

/// A curve from one exit to another that is pulled toward the cell's centre.
fn path(index: usize) -> [[f32; 2]; 9] {
    let (start, turn) = (index / 8, index % 8);
    let from = if index == PIECES - 1 { [0.0; 2] } else { EXITS[start] };
    let to = if turn == 0 { [0.0; 2] } else { EXITS[(start + turn) % 8] };
    std::array::from_fn(|step| {
        let share = step as f32 / 8.0;
        [0, 1].map(|axis| from[axis] * (1.0 - share).powi(2) + to[axis] * share.powi(2))
    })
}

fn distance([x, y]: [f32; 2], path: &[[f32; 2]]) -> f32 {
    let squares = path.array_windows().map(|&[[x0, y0], [x1, y1]]| {
        let (dx, dy) = (x1 - x0, y1 - y0);
        let along =
            (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
        (x - x0 - along * dx).powi(2) + (y - y0 - along * dy).powi(2)
    });
    squares.fold(f32::MAX, f32::min).sqrt()
}
