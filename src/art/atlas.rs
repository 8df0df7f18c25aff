//! All sprites packed into one picture, with smaller copies for drawing from further away.

use super::{Pixels, Rgba};

/// Each level is half the size of the one before.
pub const LEVELS: usize = 3;

const WIDTH: usize = 4096;

/// Leaves room for waste and the fixed sprites within 16,384 rows, the most that graphics cards take.
const MAX_PIXELS: usize = WIDTH * 11_000;

/// Sprites are aligned to this and bordered by it, which leaves one pixel at the smallest level.
const BORDER: usize = 1 << (LEVELS - 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// The top left corner at level 0.
    pub at: [usize; 2],
    pub size: [usize; 2],
    /// It butts against its neighbours, so its border repeats its edge instead of being clear.
    pub tile: bool,
}

#[derive(Debug)]
pub struct Atlas {
    pub levels: [Pixels; LEVELS],
    sprites: Vec<Sprite>,
}

impl Atlas {
    #[inline]
    pub fn sprite(&self, id: SpriteId) -> Sprite {
        self.sprites[id.0 as usize]
    }

    /// The level to draw from when a level-0 pixel covers `scale` pixels of the result.
    pub fn level_for(scale: f32) -> usize {
        ((0.25 - scale.log2()).max(0.0) as usize).min(LEVELS - 1)
    }
}

#[derive(Default)]
pub(super) struct AtlasBuilder {
    pictures: Vec<(Pixels, bool)>,
    pixels: usize,
}

impl AtlasBuilder {
    pub fn add(&mut self, pixels: Pixels, tile: bool) -> SpriteId {
        self.pixels += pixels.data.len();
        self.pictures.push((pixels, tile));
        SpriteId(self.pictures.len() as u32 - 1)
    }

    pub fn is_full(&self) -> bool {
        self.pixels >= MAX_PIXELS
    }

    /// Lays the sprites on shelves, tallest first.
    pub fn build(self) -> Atlas {
        let mut sprites: Vec<_> = self
            .pictures
            .iter()
            .map(|(pixels, tile)| Sprite {
                at: [0; 2],
                size: [pixels.width, pixels.height],
                tile: *tile,
            })
            .collect();
        let mut by_height: Vec<_> = sprites.iter_mut().collect();
        by_height.sort_by_key(|sprite| std::cmp::Reverse(sprite.size[1]));
        let (mut x, mut shelf_top, mut bottom) = (0, 0, 0);
        for sprite in by_height {
            let [width, height] =
                sprite.size.map(|side| side.next_multiple_of(BORDER) + 2 * BORDER);
            if x + width > WIDTH {
                (x, shelf_top) = (0, bottom);
            }
            sprite.at = [x + BORDER, shelf_top + BORDER];
            (x, bottom) = (x + width, bottom.max(shelf_top + height));
        }

        let mut full = Pixels::clear(WIDTH, bottom);
        for (sprite, (pixels, _)) in sprites.iter().zip(self.pictures) {
            copy_in(&mut full, sprite, &pixels);
        }
        let half = full.halved();
        let quarter = half.halved();
        Atlas { levels: [full, half, quarter], sprites }
    }
}

fn copy_in(atlas: &mut Pixels, sprite: &Sprite, pixels: &Pixels) {
    let [left, top] = sprite.at;
    let border = if sprite.tile { BORDER } else { 0 };
    for y in top - border..top + pixels.height + border {
        let from = y.saturating_sub(top).min(pixels.height - 1);
        let source: &[Rgba] = &pixels.data[from * pixels.width..][..pixels.width];
        let row = &mut atlas.data[y * WIDTH + left - border..][..pixels.width + 2 * border];
        row[..border].fill(source[0]);
        row[border..][..pixels.width].copy_from_slice(source);
        row[border + pixels.width..].fill(source[pixels.width - 1]);
    }
}
