//! Cutting a sheet into tiles.

use image::RgbaImage;

use crate::world::Rgb;

/// A picture with no side longer than this is taken to be one tile.
const LONE_TILE: u32 = 192;
const COMMON_TILES: [u32; 5] = [64, 48, 32, 24, 16];

/// All in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slicing {
    pub tile: [u32; 2],
    /// Round the sheet's edge.
    pub margin: u32,
    /// Between tiles.
    pub spacing: u32,
}

impl Slicing {
    pub fn plain(tile: [u32; 2]) -> Self {
        Self { tile, margin: 0, spacing: 0 }
    }

    /// The largest common tile that divides a sheet, or else the whole picture.
    pub fn guess(sheet: [u32; 2]) -> Self {
        let [short, long] = [sheet[0].min(sheet[1]), sheet[0].max(sheet[1])];
        let is_sheet = long > LONE_TILE || long > 2 * short;
        let divides = |tile: &u32| is_sheet && sheet.iter().all(|side| side.is_multiple_of(*tile));
        Self::plain(COMMON_TILES.into_iter().find(divides).map_or(sheet, |tile| [tile; 2]))
    }

    /// How many whole tiles there are across and down.
    pub fn counts(self, sheet: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            (sheet[axis] + self.spacing).saturating_sub(self.margin)
                / (self.tile[axis] + self.spacing)
        })
    }

    /// Left, top, width and height of the whole tile at or just before a pixel.
    pub fn tile_at(self, sheet: [u32; 2], pixel: [u32; 2]) -> Option<[u32; 4]> {
        let start = |axis: usize| {
            let pitch = self.tile[axis] + self.spacing;
            Some(
                self.margin
                    + pitch
                        * (pixel[axis].saturating_sub(self.margin) / pitch)
                            .min(self.counts(sheet)[axis].checked_sub(1)?),
            )
        };
        Some([start(0)?, start(1)?, self.tile[0], self.tile[1]])
    }
}

/// What part of a picture looks like from far away; `None` if it is clear.
pub fn mean_colour(sheet: &RgbaImage, [x, y, width, height]: [u32; 4]) -> Option<Rgb> {
    let (mut sums, mut weight) = ([0_u64; 3], 0);
    for pixel in image::imageops::crop_imm(sheet, x, y, width, height).to_image().pixels() {
        sums.iter_mut()
            .zip(pixel.0)
            .for_each(|(sum, channel)| *sum += u64::from(channel) * u64::from(pixel[3]));
        weight += u64::from(pixel[3]);
    }
    (weight > 0).then(|| Rgb(sums.map(|sum| (sum / weight) as u8)))
}
