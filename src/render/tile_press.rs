//! Draws a [`Mosaic`] into pixels on the CPU.

use rustc_hash::FxHashMap;

use super::overview::{spread, strides};
use super::raster::LEAST_SPRITE_CELL;
use super::stamp::{self, Outline, PHASES, Stamp};
use super::window::Window;
use super::{Frame, Mosaic, TileQuad};
use crate::art::{Pixels, Rgba};
use crate::grid::CELL_PIXELS;
use crate::storage::Access;
use crate::world::{Gid, LayerSort, PlaneId};

/// What is drawn larger than this is seldom drawn twice, so only the part in view is made.
const MAX_KEPT_SIDE: f32 = 384.0;
const MAX_KEPT_PIXELS: usize = 1 << 23;
const MAX_SAMPLES: f32 = 6.0;
/// From so far away that no object is this many pixels across, they are left out.
const LEAST_OBJECT_PIXELS: f64 = 12.0;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    picture: usize,
    part: [u32; 4],
    phase: [u8; 2],
    axes: [[u32; 2]; 2],
    tint: (Rgba, u32),
}

/// Keeps its stamps, so use one for each [`crate::art::TileArt`].
#[derive(Default)]
pub struct TilePress {
    stamps: FxHashMap<Key, Stamp>,
    kept_pixels: usize,
}

impl TilePress {
    pub fn paint<A: Access>(
        &mut self,
        mosaic: &Mosaic,
        frame: &Frame,
        onto: &mut Pixels,
    ) -> Result<(), A::Error> {
        let (area, [across, _]) = (frame.area(), mosaic.tiling.scale());
        // Tiles of a few pixels are still drawn as they are at their own size.
        if frame.scale * CELL_PIXELS >= LEAST_SPRITE_CELL || frame.scale * across >= 0.99 {
            mosaic.quads::<A>(&area)?.iter().for_each(|quad| self.draw(mosaic, quad, frame, onto));
            return Ok(());
        }
        let (stride, projection) =
            (strides(mosaic.grid.projection, frame.scale), mosaic.grid.projection);
        let window = Window::new(mosaic.grid, projection.cells_under(&area), stride);
        let shows_objects =
            mosaic.tiling.object_reach * across * frame.scale >= LEAST_OBJECT_PIXELS;
        let objects = if shows_objects { mosaic.objects_near(&area) } else { Vec::new() };
        // Tile layers that follow each other are added up cell by cell, and spread over the pixels once.
        let (mut colours, mut miss) = (Vec::new(), None);
        for placed in mosaic.layers() {
            let (plane, mut pictures) =
                (mosaic.map.plane(PlaneId::Tiles(placed.layer.id)), Vec::new());
            if placed.layer.sort != LayerSort::Tiles {
                mosaic.add_pictures(&placed, &objects, &area, &mut pictures);
            } else if !plane.is_blank() {
                let values = plane
                    .sample::<A>(&window.columns, &window.rows, stride[0].min(stride[1]))
                    .map_err(|error| miss = Some(error))
                    .unwrap_or_default();
                let tint = Rgba(std::array::from_fn(|channel| {
                    (255.0 * placed.tint[channel] * if channel < 3 { placed.tint[3] } else { 1.0 })
                        as u8
                }));
                colours.resize(colours.len().max(values.len()), Rgba::CLEAR);
                for (colour, &gid) in colours.iter_mut().zip(&values).filter(|(_, gid)| **gid != 0)
                {
                    *colour = mosaic.art.colour(Gid(gid)).tinted(tint).over(*colour);
                }
            }
            if !pictures.is_empty() && !colours.is_empty() {
                spread(&std::mem::take(&mut colours), &window, frame, onto);
            }
            pictures.iter().for_each(|quad| self.draw(mosaic, quad, frame, onto));
        }
        if !colours.is_empty() {
            spread(&colours, &window, frame, onto);
        }
        miss.map_or(Ok(()), Err)
    }

    fn draw(&mut self, mosaic: &Mosaic, quad: &TileQuad, frame: &Frame, onto: &mut Pixels) {
        let scale = [frame.scale as f32, (frame.scale * frame.stretch) as f32];
        // To a 64th of a pixel, so that what is meant to be whole is, and equal tiles share a stamp.
        let axes = quad
            .axes
            .map(|axis| [0, 1].map(|along| (axis[along] * scale[along] * 64.0).round() / 64.0));
        let corner = [0, 1].map(|along| quad.corner[along] * scale[along]);
        let picture = &mosaic.art.pictures[quad.picture];
        if axes.iter().flatten().any(|length| length.abs() > MAX_KEPT_SIDE) {
            let corner = corner.map(|at| (at * PHASES as f32).round() / PHASES as f32);
            return resampled(picture, quad, (corner, axes), Some(frame.size)).press(
                onto,
                [0; 2],
                Rgba::WHITE,
            );
        }
        if self.kept_pixels > MAX_KEPT_PIXELS {
            *self = Self::default();
        }
        let (whole, phase) = stamp::place(corner);
        let key = Key {
            picture: quad.picture,
            part: quad.part,
            phase,
            axes: axes.map(|axis| axis.map(f32::to_bits)),
            tint: (quad.tint, quad.opacity.to_bits()),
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
        stamp.press(onto, whole, Rgba::WHITE);
    }
}

/// Each pixel is the mean of the nearest ones, so at its own size a tile is copied exactly.
fn resampled(
    picture: &Pixels,
    quad: &TileQuad,
    (corner, axes): ([f32; 2], [[f32; 2]; 2]),
    within: Option<[usize; 2]>,
) -> Stamp {
    let [left, top, width, height] = quad.part;
    let shrink = (width as f32 / axes[0][0].hypot(axes[0][1]))
        .max(height as f32 / axes[1][0].hypot(axes[1][1]));
    let samples = (shrink - 0.01).ceil().clamp(1.0, MAX_SAMPLES) as u32;
    Stamp::new(Outline { corner, axes, is_tile: true }, within, samples, |sum, [s, t]| {
        let (x, y) = (
            left + ((s * width as f32) as u32).min(width - 1),
            top + ((t * height as f32) as u32).min(height - 1),
        );
        let pixel = picture.get(x as usize, y as usize).0.map(f32::from);
        for (channel, total) in sum.iter_mut().enumerate() {
            // Tiled's tint lightens what is half clear.
            let tinted =
                (pixel[channel] + 255.0 - pixel[3]) * f32::from(quad.tint.0[channel]) * pixel[3]
                    / (255.0 * 255.0);
            *total += quad.opacity
                * if quad.tint == Rgba::WHITE || channel == 3 { pixel[channel] } else { tinted };
        }
    })
}
