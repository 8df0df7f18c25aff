//! The map from so far away that a cell is just a colour.

use super::wash::Wash;
use super::window::{Cells, Window};
use super::{Frame, Scene, TilePress};
use crate::art::{Pixels, Rgba};
use crate::grid::{CELL_PIXELS, Lattice, Projection, WorldPos};
use crate::storage::Access;
use crate::world::{MAX_FOOTPRINT, PlaneId, Rgb, Sort};

/// How far from its anchor, in pixels, a marker can reach.
pub(super) const MARKER_REACH: f64 = MAX_FOOTPRINT as f64;

/// With fewer pixels of map than this for each entity, markers would hide the land.
const ROOM_FOR_A_MARKER: f64 = 60.0;

const MARKER_RIM: Rgba = Rgba([24, 24, 30, 255]);
const SURF: Rgb = Rgb([190, 232, 232]);

/// Lattice coordinates step along a row of pixels with this many bits after the point.
const FRACTION: u32 = 32;

/// How many columns and rows there are from one cell that is read to the next.
pub(super) fn strides(projection: Projection, scale: f64) -> [u32; 2] {
    let cells_per_pixel = 1.0 / (CELL_PIXELS * scale);
    let stride = match projection.period() {
        [1, 2] => [cells_per_pixel / 2.0, cells_per_pixel * 2.0],
        _ => [cells_per_pixel; 2],
    };
    stride.map(|cells| 1 << (cells as u32).max(1).ilog2())
}

pub(super) fn paint<A: Access>(scene: &Scene, frame: &Frame) -> Result<Pixels, A::Error> {
    let projection = scene.grid.projection;
    let stride = strides(projection, frame.scale);
    let cells =
        Window::new(scene.grid, projection.cells_under(&frame.area()), stride).read::<A>(scene)?;
    let colours = colours(scene, &cells);

    let mut pixels = Pixels::clear(frame.size[0], frame.size[1]);
    spread(&colours, &cells.window, frame, &mut pixels);
    if let Some(mosaic) = scene.mosaic() {
        TilePress::default().paint::<A>(&mosaic, frame, &mut pixels)?;
    }
    mark_entities(scene, frame, &mut pixels);
    Ok(pixels)
}

/// Lays a colour for each cell of `window` over the picture.
pub(super) fn spread(colours: &[Rgba], window: &Window, frame: &Frame, pixels: &mut Pixels) {
    let projection = window.grid.projection;
    let fixed = |x: f64, y: f64| {
        let at = projection.world_to_lattice(WorldPos { x, y });
        let [u, v] = [at.u, at.v].map(|cells| (cells * (1_u64 << FRACTION) as f64) as i64);
        Lattice::new(u, v)
    };
    let step = fixed(1.0 / frame.scale, 0.0);
    for (y, row) in pixels.data.chunks_mut(frame.size[0]).enumerate() {
        let mut at = fixed(
            frame.corner.x + 0.5 / frame.scale,
            frame.corner.y + (y as f64 + 0.5) / frame.scale / frame.stretch,
        );
        for pixel in row {
            let cell =
                projection.lattice_to_array(Lattice::new(at.u >> FRACTION, at.v >> FRACTION));
            *pixel = window.index(cell).map_or(*pixel, |index| colours[index].over(*pixel));
            at = at + step;
        }
    }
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

    let tint = scene.tint(PlaneId::Terrain);
    if tint != Rgba::WHITE {
        colours.iter_mut().for_each(|colour| *colour = colour.tinted(tint));
    }
    for (plane, values) in cells.planes.iter().filter(|_| scene.heat.is_none()) {
        let Some(colour) = art.catalog.colour(*plane, 1) else { continue };
        let colour = Rgba::from(colour).tinted(scene.tint(*plane));
        match plane {
            PlaneId::Material(code) => {
                let rich = art.catalog.materials.by_code(*code).map_or(1, |kind| kind.rich.max(1));
                overlay(&mut colours, values, |amount| {
                    colour.faded(0.25 + 0.45 * (amount as f32 / rich as f32).min(1.0))
                });
            }
            PlaneId::Route(_) => overlay(&mut colours, values, |_| colour),
            PlaneId::Terrain | PlaneId::Field(_) | PlaneId::Tiles(_) => {}
        }
    }
    for (wash, values) in Wash::all(scene, cells) {
        overlay(&mut colours, values, |value| wash.colour(scene, value));
    }
    colours
}

fn overlay(colours: &mut [Rgba], amounts: &[u32], colour_of: impl Fn(u32) -> Rgba) {
    for (colour, &amount) in colours.iter_mut().zip(amounts).filter(|(_, amount)| **amount > 0) {
        *colour = colour_of(amount).over(*colour);
    }
}

/// A square in its owner's colour for each entity, large enough to find however far away it is,
/// unless there are so many that only their true size leaves the map readable.
fn mark_entities(scene: &Scene, frame: &Frame, pixels: &mut Pixels) {
    let (catalog, projection) = (&scene.art.catalog, scene.grid.projection);
    let (entities, cell) = (&scene.map.entities, CELL_PIXELS * frame.scale);
    let count = entities.total() - entities.count(Sort::Barriers) - entities.count(Sort::Objects);
    let crowded = count as f64 * ROOM_FOR_A_MARKER > scene.grid.size.cells() as f64 * cell * cell
        && count > 1000;
    if count == 0 || crowded && cell < 1.0 {
        return;
    }
    let near = scene.entities_near(&frame.area().expanded(MARKER_REACH / frame.scale));
    for (entity, at) in near
        .into_iter()
        .filter(|(entity, _)| !matches!(entity.sort(), Sort::Barriers | Sort::Objects))
    {
        let cells = f64::from(entity.footprint(catalog));
        let centre = projection
            .lattice_to_world(projection.array_to_lattice(at).point(cells / 2.0, cells / 2.0));
        let side = if crowded { cells * cell * 0.7 } else { (cells * cell).max(cells + 1.0) };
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
        if cells > 1.0 && !crowded {
            fill(side + 2.0, MARKER_RIM);
        }
        fill(side, catalog.owner_colour(entity.owner).into());
    }
}
