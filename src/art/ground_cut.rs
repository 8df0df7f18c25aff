//! How a tile of ground is shared among the four cells that it lies between.

use super::variation::corner_weights;
use super::{Corners, Density, Pixels, Rgba};
use crate::grid::{HexOutline, HexTop, LatticePoint, Projection};

/// A hexagon's tip is rounded to so many steps, so that it can be part of a sprite's name.
const TIP_STEPS: f64 = 240.0;

/// The sprite of a plain hexagon is this many cells across.
pub const HEXAGON_SPRITE_CELLS: f32 = 2.0;

/// The outline of a hexagon, as a sprite names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HexMask(HexTop, u8);

impl HexMask {
    /// `None` unless it has hexagons.
    pub fn of(projection: Projection) -> Option<Self> {
        let HexOutline { top, tip } = projection.hexagon()?.outline();
        Some(Self(top, (tip * TIP_STEPS).round() as u8))
    }

    pub(super) fn outline(self) -> HexOutline {
        HexOutline { top: self.0, tip: f64::from(self.1) / TIP_STEPS }
    }

    /// White on the cell in its middle.
    pub(super) fn draw(self, density: Density) -> Pixels {
        let (side, outline) = (density.tile_side() * HEXAGON_SPRITE_CELLS as usize, self.outline());
        Pixels::from_fn(side, side, |x, y| {
            let is_inside = |&[right, down]: &[f64; 2]| {
                let [u, v] = [x as f64 + right, y as f64 + down].map(|pixel| {
                    0.5 + (pixel / side as f64 - 0.5) * f64::from(HEXAGON_SPRITE_CELLS)
                });
                outline.cell_at(LatticePoint { u, v }) == Default::default()
            };
            let samples = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];
            Rgba::WHITE.faded(samples.into_iter().filter(is_inside).count() as f32 / 4.0)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GroundCut {
    /// Each cell has a quarter.
    Squares,
    /// The tile is two triangles, between three cells each. It is clear but on the cells at these corners.
    Hexagons(HexMask, Corners),
}

impl GroundCut {
    /// How much each corner counts at a point of a tile.
    #[inline]
    pub(super) fn weights(self, u: f32, v: f32) -> [f32; 4] {
        match self {
            Self::Squares => corner_weights(u, v),
            Self::Hexagons(..) if u + v < 1.0 => [1.0 - u - v, u, v, 0.0],
            Self::Hexagons(..) => [0.0, 1.0 - v, 1.0 - u, u + v - 1.0],
        }
    }

    /// Whether a point of a tile is drawn.
    #[inline]
    pub(super) fn keeps(self, u: f32, v: f32) -> bool {
        match self {
            Self::Squares | Self::Hexagons(_, Corners(0b1111)) => true,
            Self::Hexagons(mask, Corners(kept)) => {
                let cell = mask
                    .outline()
                    .cell_at(LatticePoint { u: 0.5 + f64::from(u), v: 0.5 + f64::from(v) });
                kept >> (cell.u.clamp(0, 1) + 2 * cell.v.clamp(0, 1)) & 1 == 1
            }
        }
    }
}
