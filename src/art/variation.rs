//! The noise that hides the grid, made so that a finite set of tiles holds all of it.
//!
//! Each cell is in one of two states, and each state has a patch of noise that is centred on the cell.
//! A tile mixes the patches of the four cells at its corners. So tiles that share two cells join up.

use std::sync::OnceLock;

use super::Density;
use crate::grid::{Noise, Topology};

/// The states of the four cells at a tile's corners, as bits in the order of [`super::Corners`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant(pub u8);

/// A field is worked out at this many points each way, and interpolated between them.
const POINTS: usize = 25;
/// The side of a tile, in the units that wavelengths are given in.
const TILE: f32 = 128.0;

/// A value that changes slowly across the map, mostly between -1 and 1.
#[derive(Clone, Copy)]
pub(super) enum Field {
    /// How far a border is pushed toward the lower terrain.
    Border,
    /// The same between hexagons, where a tile is slanted.
    HexagonBorder,
    /// How light the ground is.
    Light,
}

pub(super) fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// How much each corner counts at a point of a tile.
#[inline]
pub(super) fn corner_weights(across: f32, down: f32) -> [f32; 4] {
    [(1.0 - across) * (1.0 - down), across * (1.0 - down), (1.0 - across) * down, across * down]
}

impl Field {
    fn points(self, Variant(states): Variant) -> Vec<f32> {
        // The bias makes waves that are several cells long.
        let (bias, strength, wavelength, seed) = match self {
            Self::Border => (0.62, 1.5, 0.66 * TILE, 11),
            Self::HexagonBorder => (0.5, 1.05, 0.85 * TILE, 21),
            Self::Light => (0.6, 1.0, 0.66 * TILE, 31),
        };
        let (topology, reach) = match self {
            Self::Border | Self::Light => (Topology::Square, 1.0),
            Self::HexagonBorder => (Topology::Hexagonal, 1.5),
        };
        let patches = [0, 1]
            .map(|state| Noise::new(seed + state, [2.0 * reach * TILE; 2], wavelength, 3, 0.55));
        let value = |point: usize| {
            let at = [point % POINTS, point / POINTS].map(|step| step as f32 / (POINTS - 1) as f32);
            let weights = corner_weights(smoothstep(0.0, 1.0, at[0]), smoothstep(0.0, 1.0, at[1]));
            // Mixing would otherwise flatten the noise in the middle of each tile.
            let spread = weights.iter().map(|weight| weight * weight).sum::<f32>().sqrt();
            let share_of = |corner: usize| {
                let state = usize::from(states >> corner & 1);
                let from_the_cell = [at[0] - (corner & 1) as f32, at[1] - (corner >> 1) as f32];
                let from_the_cell = topology.on_the_ground(from_the_cell.map(f64::from));
                let noise = patches[state]
                    .at(from_the_cell.map(|distance| 0.5 + 0.499 * distance as f32 / reach));
                weights[corner] * ([-bias, bias][state] + strength * noise / spread)
            };
            (0..4).map(share_of).sum()
        };
        (0..POINTS * POINTS).map(value).collect()
    }

    /// Its value at each pixel of a tile, row by row.
    pub fn over_tile(self, variant: Variant, density: Density) -> Vec<f32> {
        static KNOWN: [[OnceLock<Vec<f32>>; 16]; 3] =
            [const { [const { OnceLock::new() }; 16] }; 3];
        let points =
            KNOWN[self as usize][usize::from(variant.0)].get_or_init(|| self.points(variant));
        let side = density.tile_side();
        let places = Vec::from_iter((0..side).map(|pixel| {
            let at = (pixel as f32 + 0.5) / side as f32 * (POINTS - 1) as f32;
            (at as usize, at.fract())
        }));
        let mut values = Vec::with_capacity(side * side);
        for &(top, lower) in &places {
            let row: [f32; POINTS] = std::array::from_fn(|x| {
                points[top * POINTS + x] * (1.0 - lower) + points[(top + 1) * POINTS + x] * lower
            });
            values.extend(
                places
                    .iter()
                    .map(|&(left, share)| row[left] * (1.0 - share) + row[left + 1] * share),
            );
        }
        values
    }
}

/// Fine noise for each pixel of a tile, mostly between -1 and 1. It is the same in every tile, and joins up.
pub(super) fn grain(density: Density) -> &'static [f32] {
    static KNOWN: [OnceLock<Vec<f32>>; Density::COUNT] =
        [const { OnceLock::new() }; Density::COUNT];
    KNOWN[density.index()].get_or_init(|| {
        let side = density.tile_side();
        // Waves of under two pixels would only flicker.
        let octaves = (density.index() as u32).clamp(1, 3);
        let noise = Noise::new(5, [TILE; 2], TILE / 9.0, octaves, 0.8);
        let share = |pixel: usize| (pixel as f32 + 0.5) / side as f32;
        (0..side * side).map(|at| 1.7 * noise.at([share(at % side), share(at / side)])).collect()
    })
}
