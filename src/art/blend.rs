//! The finite set of overlays that blend one terrain into another and draw the shoreline.
//!
//! Ground is drawn in tiles that are centred on the points where four cells meet, so that coasts
//! round off both ways. An overlay covers some of those four corners.

use std::sync::LazyLock;

use super::{Pixels, Rgba, TILE};
use crate::world::Rgb;

/// Which of a tile's corners are covered: bit 0 has the least `u` and `v`, bit 1 the greater `u`,
/// bit 2 the greater `v`, bit 3 both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corners(pub u8);

/// Outlines per set of corners, so that a straight coast does not repeat.
const VARIANTS: usize = 2;

/// Overlays per terrain: every set of corners but none and all.
pub(super) const OVERLAYS: usize = 14 * VARIANTS;

impl Corners {
    pub(super) fn overlay(self, variant: u32) -> usize {
        (usize::from(self.0) - 1) * VARIANTS + variant as usize % VARIANTS
    }
}

/// For each overlay and pixel, how far inside it is: 0 well outside, 0.5 on its outline, 1 well inside.
static DEPTHS: LazyLock<Vec<Vec<f32>>> = LazyLock::new(|| {
    let wobbles: Vec<_> = (0..VARIANTS).map(wobble).collect();
    (0..OVERLAYS)
        .map(|overlay| {
            depths(Corners((overlay / VARIANTS + 1) as u8), &wobbles[overlay % VARIANTS])
        })
        .collect()
});

fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn interpolate([a, b, c, d]: [f32; 4], s: f32, t: f32) -> f32 {
    let (s, t) = (smoothstep(0.0, 1.0, s), smoothstep(0.0, 1.0, t));
    (a + (b - a) * s) * (1.0 - t) + (c + (d - c) * s) * t
}

fn pixel_centres() -> impl Iterator<Item = (f32, f32)> {
    let centre = |at: usize| (at as f32 + 0.5) / TILE as f32;
    (0..TILE * TILE).map(move |at| (centre(at % TILE), centre(at / TILE)))
}

/// Noise that is the same in every variant along the tile's border, so that any two tiles join up.
fn wobble(variant: usize) -> Vec<f32> {
    let octave = |knots: u64, s: f32, t: f32| {
        let (x, y) = (s * knots as f32, t * knots as f32);
        let knot = |(dx, dy): (u64, u64)| {
            let (x, y) = ((x as u64 + dx) % knots, (y as u64 + dy) % knots);
            let seed = if x == 0 || y == 0 { 0 } else { variant as u64 + 1 };
            fastrand::Rng::with_seed(knots << 24 | seed << 16 | x << 8 | y).f32() - 0.5
        };
        interpolate([(0, 0), (1, 0), (0, 1), (1, 1)].map(knot), x.fract(), y.fract())
    };
    pixel_centres()
        .map(|(s, t)| 0.24 * octave(3, s, t) + 0.13 * octave(7, s, t) + 0.05 * octave(17, s, t))
        .collect()
}

fn depths(corners: Corners, wobble: &[f32]) -> Vec<f32> {
    let heights = [0, 1, 2, 3].map(|bit| f32::from(corners.0 >> bit & 1));
    let depth = |((s, t), wobble): ((f32, f32), &f32)| {
        let depth = interpolate(heights, s, t);
        depth + wobble * 4.0 * depth * (1.0 - depth)
    };
    pixel_centres().zip(wobble).map(depth).collect()
}

fn overlay(index: usize, pixel: impl Fn(usize, f32) -> Rgba) -> Pixels {
    let data = DEPTHS[index].iter().enumerate().map(|(at, &depth)| pixel(at, depth)).collect();
    Pixels { width: TILE, height: TILE, data }
}

/// Cuts a terrain's overlays from its ground tiles. Waters fade into each other more gently than land.
pub(super) fn blends(grounds: &[Pixels], water: bool) -> impl Iterator<Item = Pixels> {
    let (from, to) = if water { (0.02, 0.9) } else { (0.36, 0.6) };
    (0..OVERLAYS).map(move |index| {
        let ground = &grounds[index % grounds.len()];
        overlay(index, |at, depth| ground.data[at].faded(smoothstep(from, to, depth)))
    })
}

/// What lies between water and the land over it: pale shallows, surf, and a rim of sand.
pub(super) fn shores() -> impl Iterator<Item = Pixels> {
    let paint = |rgb, opacity: f32| Rgba::from(Rgb(rgb)).faded(opacity);
    (0..OVERLAYS).map(move |index| {
        overlay(index, |_, depth| {
            let ripple = smoothstep(0.07, 0.09, depth) - smoothstep(0.10, 0.13, depth);
            let layers = [
                paint([150, 222, 220], 0.55 * smoothstep(0.0, 0.26, depth)),
                paint([255, 255, 255], 0.3 * ripple),
                paint([250, 253, 250], 0.9 * smoothstep(0.19, 0.23, depth)),
                paint([205, 182, 130], smoothstep(0.265, 0.29, depth)),
                paint([238, 219, 168], smoothstep(0.31, 0.36, depth)),
            ];
            layers.into_iter().fold(Rgba::CLEAR, |below, layer| layer.over(below))
        })
    })
}
