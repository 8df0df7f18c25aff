//! The tiles for each shape that terrains can meet in, and the nearest ones for a shape that has none.

use rustc_hash::FxHashMap;

use super::WeightedTiles;
use super::candidates::Candidate;
use crate::grid::scramble;
use crate::world::{Gid, Matching};

/// All four quarters of a tile. They are bits in the order of a cell's corners: `u` changes first, and then `v`.
pub const WHOLE: u8 = 0b1111;
/// The place in a label of each quarter's corner.
pub(super) const CORNER_SLOTS: [usize; 4] = [7, 1, 5, 3];
/// How much a wrong terrain spoils a quarter, by how far round the rim it is from that quarter's corner.
const HARM: [u32; 5] = [30, 40, 6, 2, 1];

/// A rim's label, with the codes of kinds.
pub(super) type Rim = [u16; 8];

struct Shape {
    rim: Rim,
    /// What is in the middle, if the rim does not show it.
    lone: u16,
    tiles: WeightedTiles,
    seed: u32,
}

/// The index of the shape that each quarter of a tile is taken from.
#[derive(Clone, Copy, Default)]
pub(super) struct Recipe {
    pub quarters: [Option<u32>; 4],
    /// The set has no tile for it.
    pub is_makeshift: bool,
}

impl Recipe {
    pub fn whole(shape: u32) -> Self {
        Self { quarters: [Some(shape); 4], is_makeshift: false }
    }
}

#[derive(Default)]
pub(super) struct Shapes {
    all: Vec<Shape>,
    by_rim: FxHashMap<(Rim, u16), u32>,
}

impl Shapes {
    /// `code` gives the code for each terrain of the tile's set. If one has none, the tile is left out.
    pub fn add(
        &mut self,
        tile: &Candidate,
        matching: Matching,
        seed: u32,
        code: impl Fn(u8) -> Option<u16>,
    ) -> Option<Rim> {
        let mut rim = [0; 8];
        for slot in matching.slots() {
            rim[slot] = code(tile.label[slot])?;
        }
        let lone = if tile.lone == 0 { 0 } else { code(tile.lone)? };
        let index = *self.by_rim.entry((rim, lone)).or_insert_with(|| {
            self.all.push(Shape { rim, lone, tiles: WeightedTiles::default(), seed });
            self.all.len() as u32 - 1
        });
        self.all[index as usize].tiles.push(tile.gid, tile.weight);
        Some(rim)
    }

    pub fn exact(&self, rim: Rim) -> Option<u32> {
        self.by_rim.get(&(rim, 0)).copied()
    }

    /// Of the shapes that show `own`, the one whose quarter is most like that of `rim`.
    pub fn nearest(&self, rim: Rim, own: u16, quarter: usize) -> Option<u32> {
        let harm = |shape: &Shape| -> u32 {
            let wrong = (0..8).filter(|&slot| shape.rim[slot] != rim[slot]);
            wrong
                .map(|slot| slot.abs_diff(CORNER_SLOTS[quarter]))
                .map(|apart| HARM[apart.min(8 - apart)])
                .sum()
        };
        let showing =
            (0..).zip(&self.all).filter(|(_, shape)| shape.lone == own || shape.rim.contains(&own));
        showing.min_by_key(|(_, shape)| harm(shape)).map(|(index, _)| index)
    }

    /// The same for a whole tile, as one that is not square cannot be put together from quarters.
    fn most_like(&self, rim: Rim, own: u16) -> Option<u32> {
        let showing =
            (0..).zip(&self.all).filter(|(_, shape)| shape.lone == own || shape.rim.contains(&own));
        let wrong = |shape: &Shape| shape.rim.into_iter().zip(rim).filter(|(a, b)| a != b).count();
        showing.min_by_key(|(_, shape)| wrong(shape)).map(|(index, _)| index)
    }

    /// For the triangle with these corners, of which one is 0. Lacking that, for one with just its lowest terrain.
    pub fn triangle(&self, corners: [u16; 4], rank: impl Fn(u16) -> u32) -> Recipe {
        let lowest =
            corners.into_iter().filter(|&own| own != 0).min_by_key(|&own| rank(own)).unwrap_or(0);
        let plain =
            || self.exact(rim_of_corners(corners.map(|own| if own == 0 { 0 } else { lowest })));
        let exact = self.exact(rim_of_corners(corners));
        Recipe { quarters: [exact.or_else(plain); 4], is_makeshift: exact.is_none() }
    }

    /// For a tile that has `own` somewhere on it, if only in its middle.
    pub fn recipe(&self, rim: Rim, own: u16, matching: Matching) -> Recipe {
        let lone = if rim.contains(&own) { 0 } else { own };
        match self.by_rim.get(&(rim, lone)) {
            Some(&shape) => Recipe::whole(shape),
            None if matching == Matching::Hexagon => {
                Recipe { quarters: [self.most_like(rim, own); 4], is_makeshift: true }
            }
            None => Recipe {
                quarters: [0, 1, 2, 3].map(|quarter| self.nearest(rim, own, quarter)),
                is_makeshift: true,
            },
        }
    }

    /// Shows `put` each tile of a recipe, with those of its quarters that are among `wanted`. `hash` is of the cell.
    #[inline]
    pub fn pick(&self, recipe: &Recipe, mut wanted: u8, hash: u32, mut put: impl FnMut(Gid, u8)) {
        while wanted != 0 {
            let first = recipe.quarters[wanted.trailing_zeros() as usize];
            let alike = wanted
                & (0..4)
                    .map(|quarter| u8::from(recipe.quarters[quarter] == first) << quarter)
                    .sum::<u8>();
            if let Some(Shape { tiles, seed, .. }) = first.map(|index| &self.all[index as usize]) {
                put(tiles.pick(scramble((*seed).into(), hash.into())), alike);
            }
            wanted &= !alike;
        }
    }
}

/// With these at its corners, in the order of quarters.
pub(super) fn rim_of_corners(corners: [u16; 4]) -> Rim {
    let mut rim = [0; 8];
    for (slot, corner) in CORNER_SLOTS.into_iter().zip(corners) {
        rim[slot] = corner;
    }
    rim
}

/// For a cell that has `around` clockwise from above, and `own` itself. Each edge and corner shows the lowest of
/// the cells that share it, so the tiles on its two sides always agree.
pub(super) fn rim_of_cell(
    own: u16,
    around: [u16; 8],
    matching: Matching,
    height: impl Fn(u16) -> usize,
) -> Rim {
    let lower = |a: u16, b: u16| if height(b) < height(a) { b } else { a };
    std::array::from_fn(|slot| match matching.is_a_corner(slot) {
        _ if !matching.uses(slot) => 0,
        false => lower(own, around[slot]),
        true => {
            [slot - 1, slot, (slot + 1) % 8].into_iter().map(|way| around[way]).fold(own, lower)
        }
    })
}
