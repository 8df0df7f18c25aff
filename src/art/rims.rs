//! The colours round the rims of a sheet's tiles.

use image::RgbaImage;

use crate::grid::LatticePoint;
use crate::grid::{CellShape, Topology};
use crate::world::{AutoTileSet, AutoTileUsage, Matching, Rgb, Slicing};

/// How far in from the rim colours are taken, as shares of a side. A thin outline shows only in the first, and
/// grid lines and ragged diamonds spoil all but the last.
pub(super) const BANDS: [[f32; 2]; 3] = [[0.0, 0.06], [0.03, 0.13], [0.07, 0.22]];
const SAMPLES: u32 = 6;

/// A patch of a picture: red, green, blue, twice the alpha, and two measures of hue that tell dark colours apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Patch(pub [f32; 6]);

impl Patch {
    pub fn distance(self, other: Self) -> f32 {
        self.0.into_iter().zip(other.0).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
    }

    pub fn mean(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (count, sums) = all.into_iter().fold((0.0, [0.0; 6]), |(count, sums), own| {
            (count + 1.0, std::array::from_fn(|part| sums[part] + own.0[part]))
        });
        (count > 0.0).then(|| Self(sums.map(|sum| sum / count)))
    }

    pub fn is_clear(self) -> bool {
        self.0[3] < 130.0
    }

    pub fn colour(self) -> Rgb {
        Rgb([0, 1, 2].map(|channel| (self.0[channel] * 510.0 / self.0[3].max(1.0)) as u8))
    }
}

/// Of one tile: the places of a label, and then its middle.
pub(super) type Rim = [Patch; 9];

/// A sheet as it is taken to be cut.
#[derive(Clone, Copy)]
pub struct CutSheet<'a> {
    pub picture: &'a RgbaImage,
    pub slicing: Slicing,
    pub shape: CellShape,
    /// How many pixels of a tile lie below its diamond.
    pub overhang: u32,
}

impl CutSheet<'_> {
    pub(super) fn counts(&self) -> [u32; 2] {
        self.slicing.counts(self.picture.dimensions().into())
    }

    /// `at` is in pixels of the tile. The colour is premultiplied.
    pub(super) fn pixel(&self, tile: u32, at: [f32; 2]) -> [f32; 4] {
        let (Slicing { tile: size, margin, spacing }, columns) =
            (self.slicing, self.counts()[0].max(1));
        let [x, y] = [0, 1].map(|axis| {
            let start = [tile % columns, tile / columns][axis].saturating_mul(size[axis] + spacing);
            start.saturating_add(margin + (at[axis] as u32).min(size[axis].saturating_sub(1)))
        });
        let pixel =
            self.picture.get_pixel_checked(x, y).map_or([0.0; 4], |pixel| pixel.0.map(f32::from));
        std::array::from_fn(
            |channel| if channel == 3 { pixel[3] } else { pixel[channel] * pixel[3] / 255.0 },
        )
    }

    /// The pixel of a tile at a point of its cell, which runs from 0 to 1 along `u` and `v`.
    pub fn point(slicing: Slicing, shape: CellShape, overhang: f32, [u, v]: [f32; 2]) -> [f32; 2] {
        let [width, height] = slicing.tile.map(|side| side as f32);
        match shape {
            CellShape::Square => [u * width, v * height],
            CellShape::Diamond => {
                [(1.0 + u - v) * width / 2.0, height - overhang - (2.0 - u - v) * width / 4.0]
            }
            CellShape::Hexagon(_) => {
                let (projection, [u, v]) =
                    (shape.projection(), [u, v].map(|along| f64::from(along) - 0.5));
                let (at, size) =
                    (projection.lattice_to_world(LatticePoint { u, v }), projection.cell_box());
                [
                    (0.5 + at.x / size[0]) as f32 * width,
                    (0.5 + at.y / size[1]) as f32 * height - overhang,
                ]
            }
        }
    }

    /// The nearest opaque pixel a little above or below. On diamonds, one terrain often lies lower than another.
    fn solid_pixel(&self, tile: u32, [x, y]: [f32; 2]) -> [f32; 4] {
        let steps = (0..=self.slicing.tile[0] / 7).flat_map(|step| [step as f32, -(step as f32)]);
        let mut pixels = steps.map(|step| self.pixel(tile, [x, y + step]));
        pixels.find(|pixel| pixel[3] > 240.0).unwrap_or_default()
    }

    pub(super) fn rim(&self, tile: u32, band: [f32; 2]) -> Rim {
        self.rim_of(band, |at| self.pixel(tile, at))
    }

    /// Like [`Self::rim`], for a sheet whose terrains are at different heights.
    pub(super) fn uneven_rim(&self, tile: u32, band: [f32; 2]) -> Rim {
        self.rim_of(band, |at| self.solid_pixel(tile, at))
    }

    fn rim_of(&self, [near, far]: [f32; 2], pixel: impl Fn([f32; 2]) -> [f32; 4]) -> Rim {
        std::array::from_fn(|slot| {
            let step = Topology::Square.steps().get(slot).copied().unwrap_or_default();
            let along = |side: i64, sample: u32| {
                let share = (sample as f32 + 0.5) / SAMPLES as f32;
                let depth = near + (far - near) * share;
                match side {
                    ..=-1 => depth,
                    1.. => 1.0 - depth,
                    0 if slot == 8 => 0.3 + 0.4 * share,
                    0 => 0.42 + 0.16 * share,
                }
            };
            let points = (0..SAMPLES * SAMPLES)
                .map(|sample| [along(step.u, sample % SAMPLES), along(step.v, sample / SAMPLES)]);
            let pixels =
                Vec::from_iter(points.map(|at| {
                    pixel(Self::point(self.slicing, self.shape, self.overhang as f32, at))
                }));
            // The mean of the middle half, which a line or a speck does not move.
            let [red, green, blue, alpha] = std::array::from_fn(|channel| {
                let mut values = Vec::from_iter(pixels.iter().map(|pixel| pixel[channel]));
                values.sort_unstable_by(f32::total_cmp);
                let middle = &values[values.len() / 4..][..values.len() / 2];
                middle.iter().sum::<f32>() / middle.len() as f32
            });
            let hue = |difference: f32| 300.0 * difference / (red + green + blue + 40.0);
            Patch([
                red,
                green,
                blue,
                2.0 * alpha,
                hue(red - green),
                hue((red + green) / 2.0 - blue),
            ])
        })
    }

    /// How a set of a tileset that has its labels already would draw terrain. `picture` is that of its sheet.
    pub fn usage_for(
        picture: &RgbaImage,
        slicing: Slicing,
        offset: [f64; 2],
        set: &AutoTileSet,
        shape: CellShape,
    ) -> AutoTileUsage {
        let sheet = CutSheet { picture, slicing, shape, overhang: offset[1] as u32 };
        AutoTileUsage { background: sheet.background_of(set), ..AutoTileUsage::new(shape) }
    }

    /// The terrain that a set's others lie on. It is the one that shows at a corner between two edges of another, or
    /// else the one whose own tile is the most alike all round.
    fn background_of(&self, set: &AutoTileSet) -> u8 {
        let labels = || set.labels.values();
        if labels().any(|label| set.matching.slots().any(|slot| label[slot] == 0))
            || set.matching == Matching::Corner
        {
            return 0;
        }
        let in_notches = |terrain: u8| {
            let is_a_notch = |label: &[u8; 8], slot: usize| {
                label[slot] == terrain
                    && label[slot - 1] != terrain
                    && label[(slot + 1) % 8] != terrain
            };
            labels()
                .map(|label| {
                    [1, 3, 5, 7].into_iter().filter(|&slot| is_a_notch(label, slot)).count()
                })
                .sum::<usize>()
        };
        let unevenness = |terrain: u8| {
            let rim = self.rim(set.plain_tile(terrain)?, BANDS[1]);
            Some((0..8).map(|slot| rim[slot].distance(rim[(slot + 1) % 8])).sum::<f32>() as u32)
        };
        let terrains = set.numbered_terrains().filter_map(|(number, _)| {
            Some((std::cmp::Reverse(in_notches(number)), unevenness(number)?, number))
        });
        terrains.min().map_or(0, |(.., number)| number)
    }
}
