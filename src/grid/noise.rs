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

/// So many columns are worked out together.
const LANES: usize = 16;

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

    /// Like [`Self::at`] for each of some columns in each of some rows, and several times quicker.
    pub fn over(&self, columns: &[f32], rows: &[f32]) -> Vec<f32> {
        let (mut values, mut sums) =
            (vec![0.0; columns.len() * rows.len()], vec![[0.0; LANES]; rows.len()]);
        for (strip, some) in columns.chunks(LANES).enumerate() {
            let lanes = std::array::from_fn(|lane| some[lane.min(some.len() - 1)]);
            sums.fill([0.0; LANES]);
            self.0.iter().for_each(|octave| octave.add_over(&lanes, rows, &mut sums));
            for (row, sums) in values.chunks_mut(columns.len()).zip(&sums) {
                row[strip * LANES..][..some.len()].copy_from_slice(&sums[..some.len()]);
            }
        }
        values
    }
}

/// Where a point is between two knots of an octave, along one axis.
#[derive(Clone, Copy)]
struct Between {
    knots: [u32; 2],
    share: f32,
}

#[inline]
fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * (share * share * (3.0 - 2.0 * share))
}

/// From the slopes at the four knots round a point, row by row.
#[inline]
fn wave([a, b, c, d]: [[f32; 2]; 4], x: f32, y: f32) -> f32 {
    let height = |[across, down]: [f32; 2], x: f32, y: f32| across * x + down * y;
    blend(
        blend(height(a, x, y), height(b, x - 1.0, y), x),
        blend(height(c, x, y - 1.0), height(d, x - 1.0, y - 1.0), x),
        y,
    )
}

impl Octave {
    #[inline]
    fn between(&self, axis: usize, at: f32) -> Between {
        let waves = self.waves[axis];
        let along = at * waves as f32 + self.phase[axis];
        let round = |knot: u32| if knot >= waves { knot - waves } else { knot };
        let knot = round(along as u32);
        Between { knots: [knot, round(knot + 1)], share: along - along as u32 as f32 }
    }

    #[inline]
    fn slopes(&self, [left, right]: [u32; 2], [top, bottom]: [u32; 2]) -> [[f32; 2]; 4] {
        let slope = |column: u32, row: u32| {
            let mixed = (column.wrapping_mul(0x9e37_79b1) ^ self.seed)
                .wrapping_add(row.wrapping_mul(0x85eb_ca77));
            SLOPES[((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 29) as usize]
        };
        [slope(left, top), slope(right, top), slope(left, bottom), slope(right, bottom)]
    }

    #[inline]
    fn at(&self, [x, y]: [f32; 2]) -> f32 {
        let (x, y) = (self.between(0, x), self.between(1, y));
        wave(self.slopes(x.knots, y.knots), x.share, y.share)
    }

    fn add_over(&self, columns: &[f32; LANES], rows: &[f32], sums: &mut [[f32; LANES]]) {
        let columns = columns.map(|x| self.between(0, x));
        let shares = columns.map(|x| x.share);
        // Laid out so that the innermost loop does several columns in each instruction.
        let (mut slopes, mut known) = ([[0.0; LANES]; 8], None);
        for (&y, sums) in rows.iter().zip(sums) {
            let y = self.between(1, y);
            if known.replace(y.knots) != Some(y.knots) {
                for (lane, x) in columns.iter().enumerate() {
                    for (part, &slope) in
                        self.slopes(x.knots, y.knots).as_flattened().iter().enumerate()
                    {
                        slopes[part][lane] = slope;
                    }
                }
            }
            for lane in 0..LANES {
                let knot = |at: usize| [slopes[2 * at][lane], slopes[2 * at + 1][lane]];
                sums[lane] += wave([knot(0), knot(1), knot(2), knot(3)], shares[lane], y.share)
                    * self.strength;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_has_the_very_values_of_its_points() {
        let noise = Noise::new(7, [90.0, 50.0], 30.0, 5, 0.6);
        let [columns, rows] = [37, 21]
            .map(|count| Vec::from_iter((0..count).map(|at| (at as f32 + 0.5) / count as f32)));
        let points = rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y]));
        assert_eq!(noise.over(&columns, &rows), Vec::from_iter(points.map(|at| noise.at(at))));
    }
}
