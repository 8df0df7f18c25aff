//! Draws a scene into pixels on the CPU.
//!
//! A map repeats few sprites many times, so each is resampled once into a stamp and then copied.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Part, Quad, Scene, diagram_pixels, overview};
use crate::art::{ATLAS_SCALE, Atlas, Pixels, Rgba, SpriteId};
use crate::grid::{CELL_PIXELS, WorldPos, WorldRect};
use crate::storage::Access;

/// Below this many pixels a cell, sprites cannot be made out and each cell is one colour.
pub(super) const LEAST_SPRITE_CELL: f64 = 4.0;

/// A stamp is made for each of this many positions within a pixel, each way.
const PHASES: i32 = 4;

/// The part of the world that a picture shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub corner: WorldPos,
    /// Pixels per world pixel.
    pub scale: f64,
    pub size: [usize; 2],
}

impl Frame {
    pub fn area(&self) -> WorldRect {
        let WorldPos { x, y } = self.corner;
        let [width, height] = self.size.map(|side| side as f64 / self.scale);
        WorldRect::new(x..x + width, y..y + height)
    }

    /// How far, in world pixels, a change to one cell can show at this scale.
    pub fn reach(scene: &Scene, scale: f64) -> f64 {
        scene.reach() + overview::MARKER_REACH / scale
    }
}

#[derive(PartialEq, Eq, Hash)]
struct StampKey {
    sprite: SpriteId,
    part: Part,
    phase: [u8; 2],
    axes: [[u32; 2]; 2],
}

struct Stamp {
    /// From the pixel that holds the quad's corner to the stamp's top left pixel.
    offset: [i32; 2],
    pixels: Pixels,
    /// The columns of each row that are not clear.
    runs: Vec<Range<i32>>,
    opaque: bool,
}

/// Keeps its stamps, so use one for each gallery.
#[derive(Default)]
pub struct Rasteriser {
    stamps: FxHashMap<StampKey, Stamp>,
}

impl Rasteriser {
    pub fn paint<A: Access>(&mut self, scene: &Scene, frame: &Frame) -> Result<Pixels, A::Error> {
        if scene.map.is_of_rooms() {
            return Ok(diagram_pixels::rough(scene, frame));
        }
        if frame.scale * CELL_PIXELS < LEAST_SPRITE_CELL {
            return overview::paint::<A>(scene, frame);
        }
        self.paint_sprites::<A>(scene, frame, Pixels::clear(frame.size[0], frame.size[1]))
    }

    pub(super) fn paint_sprites<A: Access>(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        mut pixels: Pixels,
    ) -> Result<Pixels, A::Error> {
        for quad in &scene.draw_list::<A>(&frame.area())?.quads {
            self.draw(quad, frame.scale as f32, &scene.art.gallery.atlas, &mut pixels);
        }
        Ok(pixels)
    }

    fn draw(&mut self, quad: &Quad, scale: f32, atlas: &Atlas, onto: &mut Pixels) {
        // Casting rounds toward zero, so round on the positive side.
        const SHIFT: i32 = 1 << 14;
        let steps =
            quad.corner.map(|at| (at * scale * PHASES as f32 + SHIFT as f32 + 0.5) as i32 - SHIFT);
        let phase = steps.map(|steps| steps.rem_euclid(PHASES) as u8);
        let axes = quad.axes.map(|axis| axis.map(|length| length * scale));
        let key = StampKey {
            sprite: quad.sprite,
            part: quad.part,
            phase,
            axes: axes.map(|axis| axis.map(f32::to_bits)),
        };
        let stamp = self.stamps.entry(key).or_insert_with(|| {
            let corner = phase.map(|phase| f32::from(phase) / PHASES as f32);
            Stamp::new(&Quad { corner, axes, ..*quad }, scale, atlas)
        });
        stamp.press(
            onto,
            [0, 1].map(|axis| steps[axis].div_euclid(PHASES) + stamp.offset[axis]),
            quad.tint,
        );
    }
}

impl Stamp {
    /// `quad` is in pixels of the result.
    fn new(quad: &Quad, scale: f32, atlas: &Atlas) -> Self {
        let sprite = atlas.sprite(quad.sprite);
        let (source_corner, source_size) = quad.part.of(sprite);
        let level = Atlas::level_for(scale / ATLAS_SCALE);
        let shrink = (1 << level) as f32;
        let samples = (ATLAS_SCALE / scale / shrink / 1.5).ceil().clamp(1.0, 4.0) as u32;

        let [[ax, ay], [bx, by]] = quad.axes;
        let within_sprite = |x: f32, y: f32| {
            let (x, y, determinant) = (x - quad.corner[0], y - quad.corner[1], ax * by - ay * bx);
            [(x * by - y * bx) / determinant, (y * ax - x * ay) / determinant]
        };
        let inside = |at: [f32; 2]| at.iter().all(|share| (0.0..1.0).contains(share));
        let corners = quad.corners();
        let offset =
            [0, 1].map(|axis| corners.iter().map(|at| at[axis].floor() as i32).min().unwrap_or(0));
        let end =
            [0, 1].map(|axis| corners.iter().map(|at| at[axis].ceil() as i32).max().unwrap_or(0));

        let pixels = Pixels::from_fn(
            (end[0] - offset[0]) as usize,
            (end[1] - offset[1]) as usize,
            |x, y| {
                let (x, y) = ((x as i32 + offset[0]) as f32, (y as i32 + offset[1]) as f32);
                // A tile owns a pixel wholly or not at all, so that no seam shows between tiles.
                if sprite.tile && !inside(within_sprite(x + 0.5, y + 0.5)) {
                    return Rgba::CLEAR;
                }
                let mut sum = [0.0; 4];
                for sample in 0..samples * samples {
                    let [dx, dy] = [sample % samples, sample / samples]
                        .map(|step| (step as f32 + 0.5) / samples as f32);
                    let at = within_sprite(x + dx, y + dy);
                    if sprite.tile || inside(at) {
                        let at = [0, 1].map(|axis| {
                            (source_corner[axis] + at[axis].clamp(0.0, 1.0) * source_size[axis])
                                / shrink
                        });
                        add_bilinear(&mut sum, &atlas.levels[level], at);
                    }
                }
                Rgba(sum.map(|total| (total / (samples * samples) as f32).round() as u8))
            },
        );
        let shown = |pixel: &Rgba| pixel.alpha() > 0;
        let rows = || pixels.data.chunks(pixels.width.max(1));
        let runs: Vec<_> = rows()
            .map(|row| {
                row.iter().position(shown).unwrap_or(0) as i32
                    ..row.iter().rposition(shown).map_or(0, |last| last + 1) as i32
            })
            .collect();
        let opaque = rows().zip(&runs).all(|(row, run)| {
            row[run.start as usize..run.end as usize].iter().all(|pixel| pixel.alpha() == 255)
        });
        Self { offset, pixels, runs, opaque }
    }

    fn press(&self, onto: &mut Pixels, [left, top]: [i32; 2], tint: Rgba) {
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
            let pairs = target.iter_mut().zip(source);
            match (tint, self.opaque) {
                (Rgba::WHITE, true) => target.copy_from_slice(source),
                (Rgba::WHITE, false) => {
                    pairs.for_each(|(below, pixel)| *below = pixel.over(*below))
                }
                _ => pairs.for_each(|(below, pixel)| *below = pixel.tinted(tint).over(*below)),
            }
        }
    }
}

fn add_bilinear(sum: &mut [f32; 4], picture: &Pixels, at: [f32; 2]) {
    let [x, y] = at.map(|at| at - 0.5);
    let (left, top) = (x as usize, y as usize);
    let (right_share, lower_share) = (x - left as f32, y - top as f32);
    for (dy, row_share) in [(0, 1.0 - lower_share), (1, lower_share)] {
        for (dx, share) in [(0, 1.0 - right_share), (1, right_share)] {
            for (total, channel) in sum.iter_mut().zip(picture.get(left + dx, top + dy).0) {
                *total += f32::from(channel) * share * row_share;
            }
        }
    }
}
