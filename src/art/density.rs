//! The sizes at which sprites are drawn.

use crate::grid::CELL_PIXELS;

/// How many pixels a sprite has for each world pixel. Each step has twice as many as the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Density(u8);

impl Density {
    pub(super) const COUNT: usize = 7;
    pub(super) const LEAST: Self = Self(0);
    /// Below this, the many small shapes of a drawing would be lost between pixels.
    pub(super) const LEAST_FOR_DRAWINGS: Self = Self(2);

    /// The least that is sharp when a world pixel covers `scale` pixels of the result.
    pub fn for_scale(scale: f32) -> Self {
        let steps = (0.95 * scale / Self::LEAST.scale()).log2().ceil();
        Self((steps as u8).min(Self::COUNT as u8 - 1))
    }

    /// Pixels for each world pixel.
    pub fn scale(self) -> f32 {
        self.tile_side() as f32 / CELL_PIXELS as f32
    }

    /// Of a ground tile, in pixels.
    pub(super) fn tile_side(self) -> usize {
        12 << self.0
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub fn lower(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    pub(super) fn higher(self) -> Self {
        Self(self.0 + 1)
    }

    /// All the others, the nearest first.
    pub fn others(self) -> impl Iterator<Item = Self> {
        let steps =
            (1..Self::COUNT as u8).flat_map(move |step| [self.0 + step, self.0.wrapping_sub(step)]);
        steps.filter(|&step| usize::from(step) < Self::COUNT).map(Self)
    }
}
