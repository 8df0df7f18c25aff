//! Drawing only some quarters of a tile.

use crate::grid::{Projection, WorldPos};

/// Some quarters of a tile. The lattice's axes through the middle of its cell divide it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileCut {
    /// As in [`crate::auto_tile::WHOLE`].
    pub quarters: u8,
    /// The one in view.
    pub projection: Projection,
    /// From the tile's corner to that middle.
    pub middle: [f32; 2],
}

impl TileCut {
    /// How far along `u` and along `v` from the middle a point of a tile is, in no particular units. The point is
    /// given as shares of the tile's `axes`.
    pub fn sides(&self, axes: [[f32; 2]; 2], [s, t]: [f32; 2]) -> [f32; 2] {
        let [x, y] = [0, 1].map(|axis| s * axes[0][axis] + t * axes[1][axis] - self.middle[axis]);
        let at = self.projection.world_to_lattice(WorldPos { x: x.into(), y: y.into() });
        [at.u as f32, at.v as f32]
    }

    pub fn keeps(&self, axes: [[f32; 2]; 2], at: [f32; 2]) -> bool {
        let [u, v] = self.sides(axes, at).map(|side| u8::from(side > 0.0));
        self.quarters >> (u + 2 * v) & 1 == 1
    }

    /// The outline of each quarter that is kept, as shares of the tile's `axes`.
    pub fn outlines(&self, axes: [[f32; 2]; 2]) -> impl Iterator<Item = Vec<[f32; 2]>> {
        (0..4).filter(|quarter| self.quarters >> quarter & 1 == 1).map(move |quarter| {
            (0..2).fold(vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]], |outline, axis| {
                let inside = |at| {
                    self.sides(axes, at)[axis] * if quarter >> axis & 1 == 1 { 1.0 } else { -1.0 }
                };
                let mut kept = Vec::new();
                for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                    let (a, b) = (inside(from), inside(to));
                    kept.extend((a >= 0.0).then_some(from));
                    kept.extend((a * b < 0.0).then(|| {
                        [0, 1].map(|own| from[own] + (to[own] - from[own]) * a / (a - b))
                    }));
                }
                kept
            })
        })
    }
}
