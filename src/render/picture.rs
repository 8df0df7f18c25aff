//! A picture of a whole map, for PNG export and thumbnails.

use image::RgbaImage;
use image::imageops::{FilterType, resize};
use rayon::prelude::*;

use super::raster::LEAST_SPRITE_CELL;
use super::{Frame, Rasteriser, Scene};
use crate::art::Rgba;
use crate::grid::{CELL_PIXELS, Grid, Projection, WorldPos, WorldRect, Wrap};
use crate::storage::{Blocking, Meter, ReadError};

pub const DEFAULT_PICTURE_SIDE: u32 = 4096;
pub const MAX_PICTURE_SIDE: u32 = 16_384;

/// Rows of pixels that one core draws at a time.
const BAND: usize = 256;

/// What a picture of the whole map shows: its ground, and room for what stands on the top row.
pub fn picture_area(grid: Grid) -> WorldRect {
    let mut bounds = grid.projection.world_bounds(grid.size);
    if grid.projection == Projection::Angled
        || grid.projection == Projection::Layered && !grid.wraps_y()
    {
        bounds.min.y -= CELL_PIXELS;
    }
    bounds
}

/// Draws the map at 100% zoom, or as much smaller as keeps its longer side within `max_side`.
pub fn picture(scene: &Scene, max_side: u32) -> Result<RgbaImage, ReadError> {
    let (mut scene, bounds) = (*scene, picture_area(scene.grid));
    if scene.grid.projection == Projection::Angled {
        // Copies of the map would fill the corners round the diamond.
        scene.grid.wrap = Wrap::None;
    }
    let wanted = (f64::from(max_side.clamp(1, MAX_PICTURE_SIDE))
        / bounds.width().max(bounds.height()))
    .min(1.0);
    let size_at = |scale: f64| {
        [bounds.width(), bounds.height()].map(|side| (side * scale).round().max(1.0) as u32)
    };

    // Sprites are drawn with half a cell a whole number of pixels, so that tiles meet exactly.
    let cell = wanted * CELL_PIXELS;
    let scale =
        if cell < LEAST_SPRITE_CELL { wanted } else { (cell / 2.0).ceil() * 2.0 / CELL_PIXELS };
    let [width, height] = size_at(scale);
    let (mut drawn, meter) =
        (RgbaImage::new(width, height), Meter::start(u64::from(width) * u64::from(height)));
    let bands = drawn.par_chunks_mut(4 * width as usize * BAND).enumerate();
    bands.try_for_each_init(Rasteriser::default, |rasteriser, (band, bytes)| {
        let corner = WorldPos { x: bounds.min.x, y: bounds.min.y + (band * BAND) as f64 / scale };
        let targets: &mut [[u8; 4]] = bytes.as_chunks_mut().0;
        // Square pieces: a wide band of an angled map spans far more of the array than it shows.
        for left in (0..width as usize).step_by(BAND) {
            let size = [BAND.min(width as usize - left), targets.len() / width as usize];
            let corner = WorldPos { x: corner.x + left as f64 / scale, ..corner };
            meter.advance((size[0] * size[1]) as u64)?;
            let pixels = rasteriser.paint::<Blocking>(&scene, &Frame { corner, scale, size })?;
            for (target, source) in
                targets.chunks_mut(width as usize).zip(pixels.data.chunks(size[0]))
            {
                target[left..].iter_mut().zip(source).for_each(|(target, pixel)| *target = pixel.0);
            }
        }
        Ok(())
    })?;

    if size_at(wanted) != [width, height] {
        let [width, height] = size_at(wanted);
        drawn = resize(&drawn, width, height, FilterType::Triangle);
    }
    drawn.pixels_mut().for_each(|pixel| pixel.0 = Rgba(pixel.0).straight());
    Ok(drawn)
}
