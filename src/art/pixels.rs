//! Pictures in memory, with premultiplied alpha.

use crate::world::{BlendMode, Rgb};

/// The first and third channels of a pixel.
const EVEN: u32 = 0x00ff_00ff;

/// Red, green, blue and alpha, with the colour already multiplied by the alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const CLEAR: Self = Self([0; 4]);
    pub const WHITE: Self = Self([255; 4]);
    /// What names are written on.
    pub const TAG: Self = Self([14, 16, 21, 200]);

    /// Colours laid over each other, the first at the bottom, each with how much it covers from 0 to 1.
    #[inline]
    pub(super) fn layered<const N: usize>(layers: [(Rgb, f32); N]) -> Self {
        layers.into_iter().fold(Self::CLEAR, |below, (colour, cover)| {
            Self::from(colour).faded(cover.min(1.0)).over(below)
        })
    }

    pub fn alpha(self) -> u8 {
        self.0[3]
    }

    /// Makes it `share` (0 to 1) as opaque.
    pub fn faded(self, share: f32) -> Self {
        self.scaled((share * 256.0) as u32)
    }

    /// The colour at a point of a picture of some size, from the four pixels nearest to it.
    #[inline(always)]
    pub fn between(
        at: [f32; 2],
        [width, height]: [usize; 2],
        pixel: impl Fn(usize, usize) -> Self,
    ) -> Self {
        // In 256ths of a pixel, from the middle of the first.
        let [x, y] = at.map(|along| (along * 256.0 - 127.5) as u32);
        let [left, right] = [0, 1].map(|step| ((x >> 8) as usize + step).min(width - 1));
        let [top, bottom] = [0, 1].map(|step| ((y >> 8) as usize + step).min(height - 1));
        let corners =
            [pixel(left, top), pixel(right, top), pixel(left, bottom), pixel(right, bottom)];
        if corners[1..].iter().fold(true, |all, own| all & (*own == corners[0])) {
            return corners[0];
        }
        // With a channel in each quarter of a long word, all four are mixed at once.
        const CHANNELS: u64 = 0x00ff_00ff_00ff_00ff;
        let spread = |pixel: Self| {
            let word = u64::from(u32::from_le_bytes(pixel.0));
            (word | word << 24) & CHANNELS
        };
        let mixed = |from: u64, to: u64, share: u32| {
            let share = u64::from(share & 255);
            (from * (256 - share) + to * share + 0x0080_0080_0080_0080) >> 8 & CHANNELS
        };
        let row = |at: usize| mixed(spread(corners[at]), spread(corners[at + 1]), x);
        let word = mixed(row(0), row(2), y);
        Self(((word | word >> 24) as u32).to_le_bytes())
    }

    /// Multiplies every channel by `factor / 256`, two channels at a time.
    #[inline]
    fn scaled(self, factor: u32) -> Self {
        let word = u32::from_le_bytes(self.0);
        let (even, odd) = ((word & EVEN) * factor, ((word >> 8) & EVEN) * factor);
        Self((((even >> 8) & EVEN) | (odd & !EVEN)).to_le_bytes())
    }

    #[inline]
    pub fn tinted(self, tint: Self) -> Self {
        Self(std::array::from_fn(|at| {
            ((u32::from(self.0[at]) * (u32::from(tint.0[at]) + 1)) >> 8) as u8
        }))
    }

    #[inline]
    pub fn over(self, below: Self) -> Self {
        let shows = below.scaled(256 - u32::from(self.alpha()));
        Self(u32::from_le_bytes(self.0).wrapping_add(u32::from_le_bytes(shows.0)).to_le_bytes())
    }

    /// Like [`Self::over`], with the formulas of CSS.
    pub fn blended(self, below: Self, mode: BlendMode) -> Self {
        let [above, under] =
            [self, below].map(|pixel| pixel.0.map(|channel| f32::from(channel) / 255.0));
        let (cover, backing) = (above[3], under[3]);
        let channel = |at: usize| match at {
            _ if mode == BlendMode::Add => above[at] + under[at],
            3 => cover + backing - cover * backing,
            _ => {
                let mixed = mix(mode, above[at] / cover.max(1e-6), under[at] / backing.max(1e-6));
                above[at] * (1.0 - backing) + under[at] * (1.0 - cover) + cover * backing * mixed
            }
        };
        Self(std::array::from_fn(|at| (255.0 * channel(at)).round() as u8))
    }

    /// With the colour divided by the alpha again, as picture files hold it.
    #[inline]
    pub fn straight(self) -> [u8; 4] {
        let [red, green, blue, alpha @ 1..=254] = self.0 else { return self.0 };
        // One division serves for three.
        let factor = (255_u64 << 24).div_ceil(alpha.into());
        let undo = |channel: u8| ((u64::from(channel) * factor) >> 24).min(255) as u8;
        [undo(red), undo(green), undo(blue), alpha]
    }
}

/// One channel of two opaque colours, each from 0 to 1.
fn mix(mode: BlendMode, above: f32, below: f32) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light = |a: f32, b: f32| if a <= 0.5 { 2.0 * a * b } else { screen(2.0 * a - 1.0, b) };
    match mode {
        BlendMode::Normal => above,
        BlendMode::Add => (above + below).min(1.0),
        BlendMode::Multiply => above * below,
        BlendMode::Screen => screen(above, below),
        BlendMode::Overlay => hard_light(below, above),
        BlendMode::HardLight => hard_light(above, below),
        BlendMode::Darken => above.min(below),
        BlendMode::Lighten => above.max(below),
        BlendMode::ColorDodge => (below / (1.0 - above).max(1e-6)).min(1.0),
        BlendMode::ColorBurn => 1.0 - ((1.0 - below) / above.max(1e-6)).min(1.0),
        BlendMode::SoftLight if above <= 0.5 => below - (1.0 - 2.0 * above) * below * (1.0 - below),
        BlendMode::SoftLight => {
            let lifted = if below <= 0.25 {
                ((16.0 * below - 12.0) * below + 4.0) * below
            } else {
                below.sqrt()
            };
            below + (2.0 * above - 1.0) * (lifted - below)
        }
        BlendMode::Difference => (above - below).abs(),
        BlendMode::Exclusion => above + below - 2.0 * above * below,
    }
}

impl From<Rgb> for Rgba {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        Self([red, green, blue, 255])
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub data: Vec<Rgba>,
}

impl Pixels {
    pub fn clear(width: usize, height: usize) -> Self {
        Self { width, height, data: vec![Rgba::CLEAR; width * height] }
    }

    #[inline]
    pub fn from_fn(
        width: usize,
        height: usize,
        mut pixel: impl FnMut(usize, usize) -> Rgba,
    ) -> Self {
        let mut pixels = Self::clear(width, height);
        for (y, row) in pixels.data.chunks_mut(width.max(1)).enumerate() {
            for (x, target) in row.iter_mut().enumerate() {
                *target = pixel(x, y);
            }
        }
        pixels
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Rgba {
        self.data[y * self.width + x]
    }

    /// Takes the colour out and brightens it, so that a tint comes through at nearly full strength.
    pub(super) fn bleach(&mut self) {
        let light = |Rgba([red, green, blue, _]): Rgba| {
            0.3 * f32::from(red) + 0.6 * f32::from(green) + 0.1 * f32::from(blue)
        };
        let total =
            |part: &dyn Fn(Rgba) -> f32| self.data.iter().map(|&pixel| part(pixel)).sum::<f32>();
        let gain = 0.88 * total(&|pixel| pixel.alpha().into()) / total(&light).max(1.0);
        for pixel in &mut self.data {
            let grey = ((light(*pixel) * gain) as u8).min(pixel.alpha());
            *pixel = Rgba([grey, grey, grey, pixel.alpha()]);
        }
    }

    /// As picture files hold it.
    pub fn to_picture(&self) -> image::RgbaImage {
        let mut picture = image::RgbaImage::new(self.width as u32, self.height as u32);
        for (target, pixel) in picture.pixels_mut().zip(&self.data) {
            target.0 = pixel.straight();
        }
        picture
    }

    /// Half as wide and high, each pixel the mean of four.
    pub fn halved(&self) -> Self {
        Self::from_fn(self.width.div_ceil(2), self.height.div_ceil(2), |x, y| {
            let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| {
                self.get((2 * x + dx).min(self.width - 1), (2 * y + dy).min(self.height - 1))
            });
            Rgba(std::array::from_fn(|at| {
                ((four.iter().map(|pixel| u16::from(pixel.0[at])).sum::<u16>() + 2) / 4) as u8
            }))
        })
    }
}
