//! Smooth noise that repeats exactly once across a map each way, so that no wrap has a seam.
//!
//! It uses only integer hashing and the four basic operations, which every machine rounds alike.

/// Scrambles a number. Ours, so that no library's next version can change what a seed gives.
pub fn scramble(seed: u64, number: u64) -> u64 {
    let mixed = seed ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

const SLOPES: [[f32; 2]; 8] = [
    [0.92, 0.38],
    [0.38, 0.92],
    [-0.38, 0.92],
    [-0.92, 0.38],
    [-0.92, -0.38],
    [-0.38, -0.92],
    [0.38, -0.92],
    [0.92, -0.38],
];

/// Waves shorter than this many cells would only be speckle.
const FINEST: f32 = 2.5;

struct Octave {
    seed: u32,
    /// How many waves fit across and down.
    waves: [u32; 2],
    /// Keeps the octaves' knots from lining up.
    phase: [f32; 2],
    strength: f32,
}

pub(crate) struct Noise(Vec<Octave>);

impl Noise {
    /// `extent` is the map's width and height on the ground, and `wavelength` that of the longest
    /// waves, all in cells. Each further octave is half as long and `roughness` times as strong.
    pub fn new(seed: u64, extent: [f32; 2], wavelength: f32, octaves: u32, roughness: f32) -> Self {
        let (mut length, mut strength) = (wavelength.max(FINEST), 1.0);
        let mut made = Vec::new();
        while length >= FINEST && made.len() < octaves as usize {
            let bits = scramble(seed, made.len() as u64 + 1);
            made.push(Octave {
                seed: (bits >> 32) as u32,
                waves: extent.map(|side| ((side / length + 0.5) as u32).max(1)),
                phase: [bits, bits >> 8].map(|bits| f32::from(bits as u8) / 256.0),
                strength,
            });
            (length, strength) = (length / 2.0, strength * roughness);
        }
        Self(made)
    }

    /// Mostly between -0.6 and 0.6. `at` is a share of the map's width and of its height.
    #[inline]
    pub fn at(&self, at: [f32; 2]) -> f32 {
        self.0.iter().map(|octave| octave.at(at) * octave.strength).sum()
    }
}

impl Octave {
    #[inline]
    fn at(&self, at: [f32; 2]) -> f32 {
        let [(left, right, x), (top, bottom, y)] = [0, 1].map(|axis| {
            let waves = self.waves[axis];
            let along = at[axis] * waves as f32 + self.phase[axis];
            let round = |knot: u32| if knot >= waves { knot - waves } else { knot };
            let knot = round(along as u32);
            (knot, round(knot + 1), along - along as u32 as f32)
        });
        let height = |column: u32, row: u32, x: f32, y: f32| {
            let mixed = (column.wrapping_mul(0x9e37_79b1) ^ self.seed)
                .wrapping_add(row.wrapping_mul(0x85eb_ca77));
            let [across, down] =
                SLOPES[((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 29) as usize];
            across * x + down * y
        };
        let blend = |from: f32, to: f32, share: f32| {
            from + (to - from) * (share * share * (3.0 - 2.0 * share))
        };
        blend(
            blend(height(left, top, x, y), height(right, top, x - 1.0, y), x),
            blend(height(left, bottom, x, y - 1.0), height(right, bottom, x - 1.0, y - 1.0), x),
            y,
        )
    }
}
