//! Telling from its outline whether a tile lies flat, is a block, or stands.

use super::{TileArt, TileSprite};

/// What a tile on diamonds shows. Lengths are in its own pixels, from its top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TileProfile {
    Flat,
    /// With the middle of its top face, and the height of its sides.
    Block {
        face: f32,
        side: f32,
    },
    Standing,
}

impl TileArt {
    /// `cell` is the width and the height of a diamond, and `middle` how far down the tile that has its centre.
    pub fn profile(&self, sprite: TileSprite, cell: [f64; 2], middle: f64) -> TileProfile {
        let ([left, top, width, height], cell) = (sprite.part, cell.map(|side| side as f32));
        let opaque_rows = |share: f32| {
            let x = (left + (share * width as f32) as u32) as usize;
            let is_opaque =
                |y: &u32| self.pictures[sprite.picture].get(x, (top + y) as usize).alpha() > 127;
            Some([(0..height).find(is_opaque)? as f32, (0..height).rfind(is_opaque)? as f32 + 1.0])
        };
        // This far in from its corner, a diamond is twice that share of its height thick.
        const INSET: f32 = 0.06;
        if let [Some(a), Some(b), Some([back, _])] = [INSET, 1.0 - INSET, 0.5].map(opaque_rows) {
            let (face, side) = (a[0] + INSET * cell[1], a[1] - a[0] - 2.0 * INSET * cell[1]);
            let is_near = |length: f32, other: f32| (length - other).abs() <= 0.13 * cell[1];
            if is_near(width as f32, cell[0])
                && is_near(a[0], b[0])
                && is_near(face - back, cell[1] / 2.0)
                && side >= 0.16 * cell[1]
            {
                // Half a pixel at the corner is a matter of how the diamond was drawn.
                let whole = |length: f32| {
                    if cell[1] >= 16.0 { (length / 2.0).round() * 2.0 } else { length.round() }
                };
                return TileProfile::Block { face: back + cell[1] / 2.0, side: whole(side) };
            }
        }
        let highest = [0.2, 0.35, 0.5, 0.65, 0.8]
            .into_iter()
            .filter_map(|share| Some(opaque_rows(share)?[0]))
            .fold(f32::MAX, f32::min);
        if highest < middle as f32 - 0.85 * cell[1] {
            TileProfile::Standing
        } else {
            TileProfile::Flat
        }
    }
}
