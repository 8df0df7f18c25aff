//! A picture resampled once onto a parallelogram, so that drawing it again is a copy.

use std::ops::Range;

use crate::art::{Pixels, Rgba};
use crate::world::BlendMode;

/// A stamp is made for each of this many positions within a pixel, each way.
pub(super) const PHASES: i32 = 4;
/// In pixels. It is the most that rounding to a phase moves a slanting side.
const OVERLAP: f32 = 0.2;

/// The pixel that a point is in, and which of the positions within it is nearest.
#[inline]
pub(super) fn place(at: [f32; 2]) -> ([i32; 2], [u8; 2]) {
    // Casting rounds toward zero, so round on the positive side.
    const SHIFT: i32 = 1 << 17;
    let steps =
        at.map(|at| ((at * PHASES as f32 + SHIFT as f32 + 0.5) as i32).saturating_sub(SHIFT));
    (steps.map(|steps| steps.div_euclid(PHASES)), steps.map(|steps| steps.rem_euclid(PHASES) as u8))
}

/// Where a picture goes, in pixels of the result.
#[derive(Clone, Copy)]
pub(super) struct SpritePlacement {
    pub corner: [f32; 2],
    pub axes: [[f32; 2]; 2],
    /// It owns a pixel wholly or not at all, so that no seam shows between it and the next.
    pub is_tile: bool,
}

impl SpritePlacement {
    /// The columns and the rows that it may cover, of those `within` a size.
    fn pixels(self, within: Option<[usize; 2]>) -> [Range<i32>; 2] {
        let Self { corner, axes, .. } = self;
        [0, 1].map(|axis| {
            let (low, high) = (
                axes[0][axis].min(0.0) + axes[1][axis].min(0.0),
                axes[0][axis].max(0.0) + axes[1][axis].max(0.0),
            );
            let (start, end) =
                ((corner[axis] + low).floor() as i32, (corner[axis] + high).ceil() as i32);
            within.map_or(start..end, |size| start.max(0)..end.min(size[axis] as i32))
        })
    }

    /// A tile whose corners fall between the phases is made a little larger, or rounding would leave gaps round it.
    pub fn overlapping(self) -> Self {
        let is_exact = |length: &f32| {
            let phases = length * PHASES as f32;
            (phases - phases.round()).abs() < 0.01
        };
        if !self.is_tile || self.axes.as_flattened().iter().all(is_exact) {
            return self;
        }
        let margins =
            self.axes.map(|axis| axis.map(|part| part * OVERLAP / axis[0].hypot(axis[1])));
        Self {
            corner: [0, 1].map(|at| self.corner[at] - margins[0][at] - margins[1][at]),
            axes: [0, 1].map(|axis| [0, 1].map(|at| self.axes[axis][at] + 2.0 * margins[axis][at])),
            ..self
        }
    }
}

pub(super) struct RasterSprite {
    /// From the pixel that holds the outline's corner to the stamp's top left pixel.
    offset: [i32; 2],
    pixels: Pixels,
    /// The columns of each row that are not clear.
    runs: Vec<Range<i32>>,
    opaque: bool,
}

impl RasterSprite {
    /// `colour_at` is the picture's colour at a point, given as shares of its sides. It is asked for
    /// `samples` points each way in a pixel. With `within`, only that much from the origin is made, and of
    /// that only the points that `is_kept`.
    pub fn new(
        placement @ SpritePlacement { corner, axes, is_tile }: SpritePlacement,
        within: Option<[usize; 2]>,
        samples: u32,
        is_kept: impl Fn([f32; 2]) -> bool,
        colour_at: impl Fn([f32; 2]) -> Rgba,
    ) -> Self {
        let [[ax, ay], [bx, by]] = axes;
        let shares = |x: f32, y: f32| {
            let (x, y, determinant) = (x - corner[0], y - corner[1], ax * by - ay * bx);
            [(x * by - y * bx) / determinant, (y * ax - x * ay) / determinant]
        };
        let inside =
            |at: [f32; 2]| at.iter().all(|share| (0.0..1.0).contains(share)) && is_kept(at);
        let [columns, rows] = placement.pixels(within);
        // How the shares change from one pixel to the next, and from a pixel's centre to each of its samples.
        let per_pixel = [by, -ay, -bx, ax].map(|part| part / (ax * by - ay * bx));
        let spread = |step: u32| (step as f32 + 0.5) / samples as f32 - 0.5;
        let offsets = Vec::from_iter((0..samples * samples).map(|sample| {
            let [dx, dy] = [sample % samples, sample / samples].map(spread);
            [0, 1].map(|axis| dx * per_pixel[axis] + dy * per_pixel[2 + axis])
        }));
        let weight = (1 << 16) / offsets.len() as u32;
        let pixels = Pixels::from_fn(columns.len(), rows.len(), |x, y| {
            let centre = shares(
                (x as i32 + columns.start) as f32 + 0.5,
                (y as i32 + rows.start) as f32 + 0.5,
            );
            if samples == 1 {
                return if inside(centre) { colour_at(centre) } else { Rgba::CLEAR };
            }
            if is_tile && !inside(centre) {
                return Rgba::CLEAR;
            }
            let mut sum = [0_u32; 4];
            for offset in &offsets {
                let at = [0, 1].map(|axis| centre[axis] + offset[axis]);
                if is_tile || inside(at) {
                    let Rgba(colour) = colour_at(at.map(|share| share.clamp(0.0, 1.0)));
                    sum = [0, 1, 2, 3].map(|channel| sum[channel] + u32::from(colour[channel]));
                }
            }
            Rgba(sum.map(|total| ((total * weight + (1 << 15)) >> 16) as u8))
        });
        Self::of(pixels, [columns.start, rows.start])
    }

    /// Like [`Self::new`] with one sample, for a picture of `size` that is neither turned nor skewed. Each column
    /// and each row is worked out once.
    pub fn upright(
        placement: SpritePlacement,
        within: Option<[usize; 2]>,
        size: [u32; 2],
        pixel: impl Fn(usize, usize) -> Rgba,
    ) -> Self {
        let (ranges, [[across, _], [_, down]]) = (placement.pixels(within), placement.axes);
        let [columns, rows] = [0, 1].map(|axis| {
            Vec::from_iter(ranges[axis].clone().map(|at| {
                let share = (at as f32 + 0.5 - placement.corner[axis]) * [down, across][axis]
                    / (across * down);
                (0.0..1.0)
                    .contains(&share)
                    .then(|| ((share * size[axis] as f32) as u32).min(size[axis] - 1) as usize)
            }))
        });
        let (mut pixels, width) = (Pixels::clear(columns.len(), rows.len()), columns.len());
        for (index, row) in rows.iter().enumerate() {
            let (Some(y), start) = (*row, index * width) else { continue };
            if index > 0 && rows[index - 1] == *row {
                pixels.data.copy_within(start - width..start, start);
                continue;
            }
            for (target, column) in pixels.data[start..].iter_mut().zip(&columns) {
                *target = column.map_or(Rgba::CLEAR, |x| pixel(x, y));
            }
        }
        Self::of(pixels, ranges.map(|range| range.start))
    }

    fn of(pixels: Pixels, offset: [i32; 2]) -> Self {
        let (shown, lines) =
            (|pixel: &Rgba| pixel.alpha() > 0, || pixels.data.chunks(pixels.width.max(1)));
        let runs = Vec::from_iter(lines().map(|row| {
            row.iter().position(shown).unwrap_or(0) as i32
                ..row.iter().rposition(shown).map_or(0, |last| last + 1) as i32
        }));
        let opaque = lines().zip(&runs).all(|(row, run)| {
            // With no early exit, many pixels are tested at once.
            let run = &row[run.start as usize..run.end as usize];
            run.iter().fold(u32::MAX, |all, pixel| all & u32::from_le_bytes(pixel.0)) >> 24 == 255
        });
        Self { offset, pixels, runs, opaque }
    }

    pub fn pixel_count(&self) -> usize {
        self.pixels.data.len()
    }

    pub fn press(&self, onto: &mut Pixels, at: [i32; 2], tint: Rgba) {
        self.for_each_row(onto, at, |target, source| {
            let pairs = target.iter_mut().zip(source);
            match (tint, self.opaque) {
                (Rgba::WHITE, true) => target.copy_from_slice(source),
                (Rgba::WHITE, false) => {
                    pairs.for_each(|(below, pixel)| *below = pixel.over(*below))
                }
                _ => pairs.for_each(|(below, pixel)| *below = pixel.tinted(tint).over(*below)),
            }
        });
    }

    pub fn blend(&self, onto: &mut Pixels, at: [i32; 2], mode: BlendMode) {
        if mode == BlendMode::Normal {
            return self.press(onto, at, Rgba::WHITE);
        }
        self.for_each_row(onto, at, |target, source| {
            for (below, pixel) in target.iter_mut().zip(source) {
                *below = pixel.blended(*below, mode);
            }
        });
    }

    /// `draw` is given some pixels of `onto`, and those of the stamp that fall on them.
    #[inline]
    fn for_each_row(&self, onto: &mut Pixels, at: [i32; 2], draw: impl Fn(&mut [Rgba], &[Rgba])) {
        let [left, top] = [0, 1].map(|axis| at[axis] + self.offset[axis]);
        let (width, height) = (onto.width as i32, onto.height as i32);
        for row in (-top).max(0)..(height - top).min(self.runs.len() as i32) {
            let run = &self.runs[row as usize];
            let (start, end) = (run.start.max(-left), run.end.min(width - left));
            if start >= end {
                continue;
            }
            let source =
                &self.pixels.data[row as usize * self.pixels.width..][start as usize..end as usize];
            let target =
                &mut onto.data[((top + row) * width + left + start) as usize..][..source.len()];
            draw(target, source);
        }
    }
}
