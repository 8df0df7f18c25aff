//! The map from so far away that a cell is just a colour.

use super::window::{Cells, Window};
use super::{Frame, Scene};
use crate::art::{Pixels, Rgba};
use crate::grid::{CELL_PIXELS, Lattice, Projection, WorldPos};
use crate::storage::Access;
use crate::world::{MAX_FOOTPRINT, Rgb};

/// How far from its anchor, in pixels, a marker can reach.
pub(super) const MARKER_REACH: f64 = MAX_FOOTPRINT as f64;

const MARKER_RIM: Rgba = Rgba([24, 24, 30, 255]);
const SURF: Rgb = Rgb([190, 232, 232]);

/// Lattice coordinates step along a row of pixels with this many bits after the point.
const FRACTION: u32 = 32;

pub(super) fn paint<A: Access>(scene: &Scene, frame: &Frame) -> Result<Pixels, A::Error> {
    let projection = scene.grid.projection;
    let cells_per_pixel = 1.0 / (CELL_PIXELS * frame.scale);
    let stride = match projection {
        Projection::Overhead | Projection::Angled => [cells_per_pixel; 2],
        Projection::Layered => [cells_per_pixel / 2.0, cells_per_pixel * 2.0],
    };
    let stride = stride.map(|cells| 1 << (cells as u32).max(1).ilog2());
    let cells =
        Window::new(scene.grid, projection.cells_under(&frame.area()), stride).read::<A>(scene)?;
    let colours = colours(scene, &cells);

    let fixed = |x: f64, y: f64| {
        let at = projection.world_to_lattice(WorldPos { x, y });
        let [u, v] = [at.u, at.v].map(|cells| (cells * (1_u64 << FRACTION) as f64) as i64);
        Lattice::new(u, v)
    };
    let step = fixed(1.0 / frame.scale, 0.0);
    let mut pixels = Pixels::clear(frame.size[0], frame.size[1]);
    for (y, row) in pixels.data.chunks_mut(frame.size[0]).enumerate() {
        let mut at = fixed(
            frame.corner.x + 0.5 / frame.scale,
            frame.corner.y + (y as f64 + 0.5) / frame.scale,
        );
        for pixel in row {
            let cell =
                projection.lattice_to_array(Lattice::new(at.u >> FRACTION, at.v >> FRACTION));
            *pixel = cells.window.index(cell).map_or(Rgba::CLEAR, |index| colours[index]);
            at = at + step;
        }
    }
    mark_entities(scene, frame, &mut pixels);
    Ok(pixels)
}

/// A colour for each cell: its terrain with some grain, a lit coast, and a hint of its deposits.
fn colours(scene: &Scene, cells: &Cells) -> Vec<Rgba> {
    let (art, window) = (scene.art, &cells.window);
    let is_land = |index: usize| art.terrain(cells.terrain[index]).map(|terrain| !terrain.water);
    let mut colours = vec![Rgba::CLEAR; cells.terrain.len()];
    for row in window.inner_rows() {
        for column in window.inner_columns() {
            let index = row * window.width() + column;
            let code = cells.terrain[index];
            let Some(terrain) = art.terrain(code) else { continue };
            let (mut colour, mut light) = (terrain.colour, 255);
            let beside = [index - 1, index - window.width(), index + 1, index + window.width()];
            if beside.iter().any(|&beside| cells.terrain[beside] != code) {
                if terrain.water && beside.iter().any(|&beside| is_land(beside) == Some(true)) {
                    colour = colour.mixed(SURF, 0.3);
                } else if !terrain.water
                    && beside[2..].iter().any(|&beside| is_land(beside) == Some(false))
                {
                    light -= 22;
                }
            }
            light -= ((window.hash(column, row) & 255) * terrain.grain() / 256) as u8;
            colours[index] = Rgba::from(colour).tinted(Rgba([light, light, light, 255]));
        }
    }

    if let Some(heat) = scene.heat {
        colours.iter_mut().for_each(|colour| *colour = colour.tinted(scene.landscape_tint()));
        overlay(&mut colours, heat.amounts(cells).unwrap_or_default(), |amount| {
            heat.overlay(amount)
        });
    } else {
        for (code, amounts) in &cells.materials {
            let Some(material) = art.catalog.materials.by_code(*code) else { continue };
            let richness = |amount: u32| (amount as f32 / material.rich.max(1) as f32).min(1.0);
            overlay(&mut colours, amounts, |amount| {
                Rgba::from(material.colour).faded(0.25 + 0.45 * richness(amount))
            });
        }
    }
    colours
}

fn overlay(colours: &mut [Rgba], amounts: &[u32], colour_of: impl Fn(u32) -> Rgba) {
    for (colour, &amount) in colours.iter_mut().zip(amounts).filter(|(_, amount)| **amount > 0) {
        *colour = colour_of(amount).over(*colour);
    }
}

/// A square in its owner's colour for each entity, large enough to find however far away it is.
fn mark_entities(scene: &Scene, frame: &Frame, pixels: &mut Pixels) {
    let (catalog, projection) = (&scene.art.catalog, scene.grid.projection);
    for (entity, at) in scene.entities_near(&frame.area().expanded(MARKER_REACH / frame.scale)) {
        let cells = f64::from(entity.footprint(catalog));
        let centre = projection
            .lattice_to_world(projection.array_to_lattice(at).point(cells / 2.0, cells / 2.0));
        let side = (cells * CELL_PIXELS * frame.scale).max(cells + 1.0);
        let mut fill = |side: f64, colour| {
            let span = |centre: f64, limit: usize| {
                let start = (centre * frame.scale - side / 2.0).round();
                (start as usize).min(limit)..((start + side.round()) as usize).min(limit)
            };
            let (width, columns) = (pixels.width, span(centre.x - frame.corner.x, pixels.width));
            for y in span(centre.y - frame.corner.y, pixels.height) {
                pixels.data[y * width..][columns.clone()].fill(colour);
            }
        };
        if cells > 1.0 {
            fill(side + 2.0, MARKER_RIM);
        }
        fill(side, catalog.owner_colour(entity.owner).into());
    }
}
