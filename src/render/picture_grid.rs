//! The lines between cells, on a picture of a map.

use image::RgbaImage;
use rayon::prelude::*;

use crate::grid::{Projection, WorldPos, WorldRect};

/// How much of its light a pixel on a line keeps.
const KEPT: f32 = 0.68;

/// `picture` shows `area`.
pub fn add_grid(picture: &mut RgbaImage, projection: Projection, area: &WorldRect) {
    let (width, height) = picture.dimensions();
    let pixel = [area.width() / f64::from(width), area.height() / f64::from(height)];
    let cell_at = |x: f64, y: f64| {
        projection.world_to_array(WorldPos {
            x: area.min.x + (x + 0.5) * pixel[0],
            y: area.min.y + (y + 0.5) * pixel[1],
        })
    };
    picture.par_chunks_mut(4 * width as usize).zip(0..height).for_each(|(row, y)| {
        for (colour, x) in row.as_chunks_mut::<4>().0.iter_mut().zip(0_u32..) {
            let [x, y] = [x, y].map(f64::from);
            let own = cell_at(x, y);
            if own != cell_at(x - 1.0, y) || own != cell_at(x, y - 1.0) {
                for channel in &mut colour[..3] {
                    *channel = (f32::from(*channel) * KEPT) as u8;
                }
            }
        }
    });
}
