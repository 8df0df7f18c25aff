//! Relief from so far away that a cell is just a colour: shading, and lifting column by column.

use super::cell_tops::{glaze, light_at_height, light_on};
use super::relief_marks::FLOOD;
use super::surface::{Surface, SurfaceWindow};
use super::{Frame, Scene};
use crate::art::{Pixels, Rgba};
use crate::grid::{Lattice, Unwrapped, WorldPos};
use crate::world::Top;

/// Lattice coordinates step along a column of pixels with this many bits after the point.
const FRACTION: u32 = 32;
/// Over ground that is seen from the side.
const WALL: Rgba = Rgba([74, 62, 56, 170]);

/// Lights each cell by the cells beside it. `colours` has one for each of `cells`.
pub(super) fn shade(scene: &Scene, surface: &Surface, cells: &SurfaceWindow, colours: &mut [Rgba]) {
    let (window, projection) = (&cells.window, surface.grid.projection);
    // Two columns and two rows lead the same way on every grid.
    let [a, b] = [(2, 0), (0, 2)].map(|(x, y)| projection.array_to_lattice(Unwrapped { x, y }));
    let area = (a.u * b.v - a.v * b.u) as f32;
    let [across, down] =
        [[b.v, -b.u], [-a.v, a.u]].map(|step| step.map(|along| along as f32 / area));
    // Slopes are made to look steeper the further apart the samples are, or a continent would look flat.
    let [per_column, per_row] = window.stride.map(|stride| 1.0 / (stride as f32).sqrt().sqrt());
    let spacing = projection.period().map(|lines| lines as usize);
    let (sea_level, draws_floods) = (scene.map.relief.sea_level, scene.flood_terrain().is_some());
    let level = |index: usize, own: u8| {
        if cells.elevations[index].top == Top::OffMap { own } else { cells.elevations[index].level }
    };
    for row in window.inner_rows() {
        for index in window.inner_columns().map(|column| row * window.width() + column) {
            let own = cells.elevations[index];
            let rise = |apart: usize, lines: usize| {
                let [before, after] = [index - apart * lines, index + apart * lines]
                    .map(|at| f32::from(level(at, own.level).min(surface.highest)));
                (after - before) / lines as f32
            };
            colours[index] = match own.top {
                Top::OffMap => continue,
                Top::Water if own.depth > 0 && !draws_floods => {
                    glaze(0.0, own.depth.into()).over(FLOOD.over(colours[index]))
                }
                Top::Water => glaze(0.0, own.depth.into()).over(colours[index]),
                Top::Level | Top::Ramp => {
                    let (x, y) = (
                        rise(1, spacing[0]) * per_column,
                        rise(window.width(), spacing[1]) * per_row,
                    );
                    let slope =
                        surface.turn.step([0, 1].map(|axis| x * across[axis] + y * down[axis]));
                    let height = light_at_height(own.level - sea_level, surface.step > 0.0);
                    glaze(light_on(slope, projection.cell_shape()) + height, 0.0)
                        .over(colours[index])
                }
            };
        }
    }
}

/// Fills each column of the picture from the front, with whatever ground rises above all that is nearer.
pub(super) fn spread(
    colours: &[Rgba],
    surface: &Surface,
    cells: &SurfaceWindow,
    frame: &Frame,
    pixels: &mut Pixels,
) {
    let (projection, back, scale) =
        (surface.grid.projection, surface.turn.inverse(), frame.scale * frame.stretch);
    let fixed = |x: f64, y: f64| {
        let at = projection.world_to_lattice(back.world(projection, WorldPos { x, y }));
        let [u, v] = [at.u, at.v].map(|cells| (cells * (1_u64 << FRACTION) as f64) as i64);
        Lattice::new(u, v)
    };
    let lifts = Vec::from_iter((0..=u8::MAX).map(|level| {
        (f64::from(level.min(surface.highest)) * surface.step * scale + 0.5) as usize
    }));
    let (rows, step) = (pixels.height + lifts[usize::from(u8::MAX)], fixed(0.0, -1.0 / scale));
    // A ramp is drawn as a step here, so only what is higher than that is a wall.
    let slope = 2 + (3.0 * surface.step * scale) as usize;
    for column in 0..pixels.width {
        let mut at = fixed(
            frame.corner.x + (column as f64 + 0.5) / frame.scale,
            frame.corner.y + (rows as f64 - 0.5) / scale,
        );
        let mut filled = pixels.height;
        for row in (0..rows).rev() {
            if let Some(index) = cells
                .index(Lattice::new(at.u >> FRACTION, at.v >> FRACTION))
                .filter(|&index| cells.elevations[index].top != Top::OffMap)
            {
                let head = row.saturating_sub(lifts[usize::from(cells.elevations[index].level)]);
                for y in head..filled.min(row + 1) {
                    pixels.data[y * pixels.width + column] =
                        if y > head + slope { WALL.over(colours[index]) } else { colours[index] };
                }
                filled = filled.min(head);
                if filled == 0 {
                    break;
                }
            }
            at = at + step;
        }
    }
}
