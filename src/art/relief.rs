//! The pictures of cliffs. All but the waterfall are pale, to be tinted.

use super::variation::smoothstep;
use super::{Density, Pixels, Rgba};
use crate::grid::{Noise, scramble};
use crate::world::Rgb;

/// A face joins itself at the top and the bottom, and its variants join each other at the sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReliefSprite {
    /// A face, with its variant.
    Rock(u8),
    Masonry,
    Waterfall,
    /// A face with nothing on it.
    Plain,
    /// The turf that hangs over a cliff.
    Lip,
    /// Bare rock, seen from above.
    Crag,
    /// A line with soft edges, from left to right.
    Line,
}

fn grey(light: f32) -> Rgba {
    let value = (255.0 * light.clamp(0.0, 1.0)) as u8;
    Rgba([value, value, value, 255])
}

/// Stones in a pattern that repeats each way, `counts` across and down, each lit from the upper left. The seed
/// changes only those that touch neither side.
fn stones(at: [f32; 2], counts: [i32; 2], seed: u64, cracks: f32) -> f32 {
    let point = [0, 1].map(|axis| at[axis] * counts[axis] as f32);
    let (mut nearest, mut second) = ((f32::MAX, 0, [0.0; 2]), f32::MAX);
    for step in 0..9 {
        let [column, row] = [point[0] as i32 + step % 3 - 1, point[1] as i32 + step / 3 - 1];
        let [across, down] = [column.rem_euclid(counts[0]), row.rem_euclid(counts[1])];
        let is_inside = (1..counts[0] - 1).contains(&across);
        let bits =
            scramble(if is_inside { seed + 1 } else { 0 }, (1 + across + counts[0] * down) as u64)
                .to_le_bytes();
        let away = [0, 1].map(|axis| {
            point[axis] - [column, row][axis] as f32 - 0.1 - f32::from(bits[axis]) / 320.0
        });
        // Halfway to a diamond, which gives stones with corners.
        let distance = (away[0] * away[0] + away[1] * away[1])
            .sqrt()
            .midpoint(away[0].abs().max(away[1].abs()));
        second = second.min(distance.max(nearest.0));
        if distance < nearest.0 {
            nearest = (distance, bits[2], away);
        }
    }
    let (distance, tone, [x, y]) = nearest;
    let lit = 0.76 + 0.2 * f32::from(tone) / 255.0 - 0.1 * x - 0.13 * y;
    lit * (1.0 - cracks * (1.0 - smoothstep(0.0, 0.11, second - distance)))
}

fn masonry([x, y]: [f32; 2]) -> f32 {
    let row = (4.0 * y) as u64;
    let along = 2.0 * x + (row % 2) as f32 / 2.0;
    let tone = f32::from(scramble(row + 1, along as u64 % 2 + 1) as u8) / 255.0;
    let from_a_joint = (along.fract().min(1.0 - along.fract()) * 2.0)
        .min((4.0 * y).fract().min(1.0 - (4.0 * y).fract()));
    (0.88 + 0.1 * tone - 0.06 * (4.0 * y).fract())
        * (0.62 + 0.38 * smoothstep(0.02, 0.09, from_a_joint))
}

impl ReliefSprite {
    pub(super) fn draw(self, density: Density) -> Pixels {
        let side = density.tile_side();
        let grain = Noise::new(3, [64.0; 2], 9.0, 2, 0.7);
        let streaks = Noise::new(9, [64.0, 12.0], 9.0, 2, 0.7);
        let paint = |height: usize, colour: &dyn Fn([f32; 2]) -> Rgba| {
            Pixels::from_fn(side, height, |x, y| {
                colour([(x as f32 + 0.5) / side as f32, (y as f32 + 0.5) / height as f32])
            })
        };
        match self {
            Self::Plain => Pixels::from_fn(4, 4, |_, _| Rgba::WHITE),
            Self::Line => {
                Pixels::from_fn(
                    4,
                    4,
                    |_, y| if matches!(y, 1 | 2) { Rgba::WHITE } else { Rgba::CLEAR },
                )
            }
            Self::Rock(variant) => paint(side, &|at| {
                grey(stones(at, [5, 3], variant.into(), 0.4) + 0.07 * grain.at(at))
            }),
            Self::Crag => paint(side, &|at| {
                grey(0.42 + 0.5 * stones(at, [3, 3], 7, 0.22) + 0.09 * grain.at(at))
            }),
            Self::Masonry => paint(side, &|at| grey(masonry(at) + 0.05 * grain.at(at))),
            Self::Waterfall => paint(side, &|at| {
                Rgb([96, 184, 212]).mixed(Rgb::WHITE, smoothstep(-0.25, 0.4, streaks.at(at))).into()
            }),
            Self::Lip => paint((side / 4).max(4), &|[x, y]| {
                let length = 0.5 + 0.45 * grain.at([x, 0.3]);
                let shadow = Rgba([0, 0, 0, 90]).faded(1.0 - smoothstep(length, 1.0, y));
                Rgba::WHITE.faded(1.0 - smoothstep(length - 0.08, length + 0.08, y)).over(shadow)
            }),
        }
    }
}
