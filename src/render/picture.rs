//! A picture of a whole map, for PNG export and thumbnails.

use image::RgbaImage;
use image::imageops::{FilterType, resize};
use rayon::prelude::*;

use super::raster::LEAST_SPRITE_CELL;
use super::{Frame, Rasteriser, Scene, diagram_pixels};
use crate::art::Rgba;
use crate::grid::{CELL_PIXELS, Projection, WorldPos, WorldRect, Wrap};
use crate::storage::{Blocking, Meter, ReadError};
use crate::world::{Map, Sort};

pub const DEFAULT_PICTURE_SIDE: u32 = 4096;
pub const MAX_PICTURE_SIDE: u32 = 16_384;

/// Rows of pixels that one core draws at a time.
const BAND: usize = 256;
/// Smaller than this, the names of rooms could not be read.
const LEAST_LETTERED_SCALE: f64 = 0.6;
/// Nor are they worth finding the fonts for in a picture this small.
const THUMBNAIL_SIDE: u32 = 400;

/// What a picture of the whole map shows: its ground, and room for what stands on the top row. Of a
/// room map it shows the rooms of the floor, each of which it looks at.
pub fn picture_area(map: &Map, projection: Projection, floor: i16) -> WorldRect {
    let grid = map.grid().in_projection(projection);
    if map.is_of_rooms() {
        let rooms = map.entities.all(Sort::Rooms).filter(|room| room.position.floor == floor);
        let centres = rooms.map(|room| projection.array_to_world(room.position.cell.into()));
        let hull = centres.map(|at| WorldRect { min: at, max: at }).reduce(|a, b| {
            WorldRect::new(
                a.min.x.min(b.min.x)..a.max.x.max(b.max.x),
                a.min.y.min(b.min.y)..a.max.y.max(b.max.y),
            )
        });
        let middle = projection.world_bounds(grid.size).centre();
        return hull.unwrap_or(WorldRect { min: middle, max: middle }).expanded(0.75 * CELL_PIXELS);
    }
    let mut bounds = grid.projection.world_bounds(grid.size);
    if grid.projection == Projection::Angled
        || grid.projection == Projection::Layered && !grid.wraps_y()
    {
        bounds.min.y -= CELL_PIXELS;
    }
    bounds
}

/// Draws the map at 100% zoom and a room map at 200%, or as much smaller as keeps its longer side within `max_side`.
pub fn picture(scene: &Scene, max_side: u32) -> Result<RgbaImage, ReadError> {
    let (mut scene, bounds) = (*scene, picture_area(scene.map, scene.grid.projection, scene.floor));
    if scene.grid.projection == Projection::Angled {
        // Copies of the map would fill the corners round the diamond.
        scene.grid.wrap = Wrap::None;
    }
    let wanted = (f64::from(max_side.clamp(1, MAX_PICTURE_SIDE))
        / bounds.width().max(bounds.height()))
    .min(if scene.map.is_of_rooms() { 2.0 } else { 1.0 });
    let size_at = |scale: f64| {
        [bounds.width(), bounds.height()].map(|side| (side * scale).round().max(1.0) as u32)
    };

    let frame = Frame {
        corner: bounds.min,
        scale: wanted,
        size: size_at(wanted).map(|side| side as usize),
    };
    if let Some(diagram) =
        (scene.map.is_of_rooms() && wanted >= LEAST_LETTERED_SCALE && max_side > THUMBNAIL_SIDE)
            .then(|| diagram_pixels::lettered(&scene, &frame))
            .flatten()
    {
        let pixels = Rasteriser::default().paint_sprites::<Blocking>(&scene, &frame, diagram)?;
        let [width, height] = size_at(wanted);
        return Ok(RgbaImage::from_fn(width, height, |x, y| {
            pixels.get(x as usize, y as usize).straight().into()
        }));
    }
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
