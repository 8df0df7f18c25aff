//! Draws tiles and texts into pixels on the CPU.

use rustc_hash::FxHashMap;

use super::TilePose;
use super::raster_sprite::{self, PHASES, RasterSprite, SpritePlacement};
use super::{Facet, facet_raster};
use super::{Frame, TextQuad, TileQuad};
use crate::art::{Pixels, Rgba, TileArt, text_pixels};
use crate::world::BlendMode;

/// What is drawn larger than this is seldom drawn twice, so only the part in view is made.
const MAX_KEPT_SIDE: f32 = 384.0;
const MAX_KEPT_PIXELS: usize = 1 << 23;
const MAX_SAMPLES: f32 = 6.0;
/// A text is drawn at no more pixels a side than this, and stretched.
const MAX_TEXT_SIDE: f32 = 4096.0;
const LEAST_TEXT_PIXELS: f64 = 2.0;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    picture: usize,
    part: [u32; 4],
    phase: [u8; 2],
    axes: [[u32; 2]; 2],
    tint: (Rgba, u32),
    cut: Option<(u8, [u32; 2])>,
}

/// Keeps its stamps, so use one for each [`crate::art::TileArt`].
#[derive(Default)]
pub(super) struct TileRasteriser {
    stamps: FxHashMap<Key, RasterSprite>,
    kept_pixels: usize,
}

/// A corner and two axes in the frame's pixels. An upright box gets whole pixels, so that a tile at its own
/// size is copied exactly and no gap opens between two.
fn in_pixels(corner: [f32; 2], axes: [[f32; 2]; 2], frame: &Frame) -> ([f32; 2], [[f32; 2]; 2]) {
    let scale = frame.scales();
    let scaled = |at: [f32; 2]| [at[0] * scale[0], at[1] * scale[1]];
    let corner = scaled(corner);
    // To a 64th of a pixel, so that equal tiles share a stamp.
    let rounded = axes.map(|axis| scaled(axis).map(|length| (length * 64.0).round() / 64.0));
    if rounded.iter().any(|axis| !axis.contains(&0.0)) {
        return (corner, rounded);
    }
    let whole = |at: f32| (at + 0.51).floor();
    let axes = axes.map(|axis| {
        [0, 1].map(|along| whole(corner[along] + scaled(axis)[along]) - whole(corner[along]))
    });
    (corner.map(whole), axes)
}

pub(super) fn draw_text(quad: &TextQuad, frame: &Frame, onto: &mut Pixels) {
    let (corner, axes) = in_pixels(quad.corner, quad.axes, frame);
    let size = axes.map(|[x, y]| x.hypot(y).round().min(MAX_TEXT_SIDE) as usize);
    if quad.text.size * size[1] as f64 / quad.size[1] < LEAST_TEXT_PIXELS {
        return;
    }
    let Some(picture) = text_pixels(&quad.text, quad.size, size) else { return };
    let part = [0, 0, size[0] as u32, size[1] as u32];
    let (tint, blend) = (Rgba::WHITE, BlendMode::Normal);
    let tile = TileQuad {
        picture: 0,
        part,
        corner,
        axes,
        tint,
        opacity: quad.opacity,
        blend,
        lasts: None,
        cut: None,
        foot: [0.0; 2],
        pose: TilePose::Standing,
        facet: None,
    };
    resampled(&picture, &tile, (corner, axes), Some(frame.size)).press(onto, [0; 2], tint);
}

pub(super) fn draw_facet(
    art: &TileArt,
    quad: &TileQuad,
    facet: &Facet,
    scale: [f32; 2],
    onto: &mut Pixels,
) {
    // A quarter of a pixel on screen, in shares of the tile.
    let spread = quad.axes.map(|[x, y]| 0.25 / (x * scale[0]).hypot(y * scale[1]));
    let spread = Some(spread).filter(|spread| spread[0] * quad.part[2] as f32 > 0.35);
    draw_part(&art.pictures[quad.picture], quad.part, facet, (scale, spread), quad.blend, onto);
}

/// With `spread`, each pixel is the mean of four samples that are so far from its middle.
pub(super) fn draw_part(
    picture: &Pixels,
    [left, top, width, height]: [u32; 4],
    facet: &Facet,
    (scale, spread): ([f32; 2], Option<[f32; 2]>),
    blend: BlendMode,
    onto: &mut Pixels,
) {
    let pixel = |u: f32, v: f32| {
        let [x, y] = [
            ((u * width as f32) as u32).min(width - 1),
            ((v * height as f32) as u32).min(height - 1),
        ];
        picture.get((left + x) as usize, (top + y) as usize)
    };

    let colour_at = |[u, v]: [f32; 2]| match spread {
        Some([du, dv]) => {
            Rgba::between([1.0; 2], [2; 2], |x, y| pixel(u + [-du, du][x], v + [-dv, dv][y]))
        }
        None => pixel(u, v),
    };
    facet_raster::draw(facet, scale, onto, colour_at, |above, below| match blend {
        BlendMode::Normal => above.over(below),
        mode => above.blended(below, mode),
    });
}

impl TileRasteriser {
    pub fn draw(&mut self, art: &TileArt, quad: &TileQuad, frame: &Frame, onto: &mut Pixels) {
        let (corner, axes) = in_pixels(quad.corner, quad.axes, frame);
        let picture = &art.pictures[quad.picture];
        if axes.contains(&[0.0; 2]) {
            return;
        }
        if axes.iter().flatten().any(|length| length.abs() > MAX_KEPT_SIDE) {
            let corner = corner.map(|at| (at * PHASES as f32).round() / PHASES as f32);
            return resampled(picture, quad, (corner, axes), Some(frame.size))
                .blend(onto, [0; 2], quad.blend);
        }
        if self.kept_pixels > MAX_KEPT_PIXELS {
            *self = Self::default();
        }
        let (whole, phase) = raster_sprite::place(corner);
        let key = Key {
            picture: quad.picture,
            part: quad.part,
            phase,
            axes: axes.map(|axis| axis.map(f32::to_bits)),
            tint: (quad.tint, quad.opacity.to_bits()),
            cut: quad.cut.map(|cut| (cut.quarters, cut.middle.map(f32::to_bits))),
        };
        let stamp = self.stamps.entry(key).or_insert_with(|| {
            let stamp = resampled(
                picture,
                quad,
                (phase.map(|phase| f32::from(phase) / PHASES as f32), axes),
                None,
            );
            self.kept_pixels += stamp.pixel_count() + 64;
            stamp
        });
        stamp.blend(onto, whole, quad.blend);
    }
}

/// Each pixel is the mean of the nearest ones, so at its own size a tile is copied exactly.
fn resampled(
    picture: &Pixels,
    quad: &TileQuad,
    (corner, axes): ([f32; 2], [[f32; 2]; 2]),
    within: Option<[usize; 2]>,
) -> RasterSprite {
    let [left, top, width, height] = quad.part;
    let shrink = (width as f32 / axes[0][0].hypot(axes[0][1]))
        .max(height as f32 / axes[1][0].hypot(axes[1][1]));
    let samples = (shrink - 0.01).ceil().clamp(1.0, MAX_SAMPLES) as u32;
    let is_plain = quad.tint == Rgba::WHITE && quad.opacity >= 1.0;
    let placement = SpritePlacement { corner, axes, is_tile: true };
    let is_kept = |at| quad.cut.is_none_or(|cut| cut.keeps(quad.axes, at));
    // A tile that is turned to a slant is smoothed, as Tiled does, or its outlines would be jagged.
    let [[ax, ay], [bx, by]] = axes;
    let is_turned = ax * ay != 0.0 && (ax * bx + ay * by).abs() < 0.01 * (ax * by - ay * bx).abs();
    if samples == 1 && [ay, bx] == [0.0; 2] && quad.cut.is_none() {
        return RasterSprite::upright(placement, within, [width, height], |x, y| {
            let pixel = picture.get(left as usize + x, top as usize + y);
            if is_plain { pixel } else { tinted(pixel, quad) }
        });
    }
    let finished = |pixel| if is_plain { pixel } else { tinted(pixel, quad) };
    let pixel = |x, y| picture.get(left as usize + x, top as usize + y);
    let in_pixels = |[s, t]: [f32; 2]| [s * width as f32, t * height as f32];
    if is_turned {
        return RasterSprite::new(
            placement,
            within,
            samples,
            is_kept,
            #[inline(always)]
            |shares| {
                // Tiled places its samples in sixteenths of a pixel.
                let at = in_pixels(shares).map(|at| (at * 16.0 + 0.5) as i32 as f32 / 16.0);
                finished(Rgba::between(at, [width as usize, height as usize], pixel))
            },
        );
    }
    RasterSprite::new(
        placement,
        within,
        samples,
        is_kept,
        #[inline(always)]
        |shares| {
            let [x, y] = in_pixels(shares).map(|at| at as u32);
            finished(pixel(x.min(width - 1) as usize, y.min(height - 1) as usize))
        },
    )
}

fn tinted(Rgba(pixel): Rgba, quad: &TileQuad) -> Rgba {
    let pixel = pixel.map(f32::from);
    Rgba(std::array::from_fn(|channel| {
        // Tiled's tint lightens what is half clear.
        let tinted =
            (pixel[channel] + 255.0 - pixel[3]) * f32::from(quad.tint.0[channel]) * pixel[3]
                / (255.0 * 255.0);
        let value = if quad.tint == Rgba::WHITE || channel == 3 { pixel[channel] } else { tinted };
        (quad.opacity * value + 0.5) as u8
    }))
}
