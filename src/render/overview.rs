//! The map from so far away that a cell is just a colour.

use super::cell_window::Cells;
use super::wash::Wash;
use super::{DrawList, Frame, Rasteriser, Scene};
use super::{Surface, SurfaceWindow, far_relief};
use crate::art::{Pixels, Rgba};
use crate::grid::{CELL_PIXELS, CellWindow, Lattice, Projection, WorldPos};
use crate::storage::Access;
use crate::world::{BlendMode, Code, Gid, LayerId, List, MAX_FOOTPRINT, PlaneId, Rgb, Sort};

/// How far from its anchor, in pixels, a marker can reach.
pub(super) const MARKER_REACH: f64 = MAX_FOOTPRINT as f64;

/// With fewer pixels of map than this for each entity, markers would hide the land.
const ROOM_FOR_A_MARKER: f64 = 60.0;

/// From so far away that no object is this many pixels across, they are left out.
const LEAST_OBJECT_PIXELS: f64 = 12.0;
const MARKER_RIM: Rgba = Rgba([24, 24, 30, 255]);
const SURF: Rgb = Rgb([190, 232, 232]);

/// Lattice coordinates step along a row of pixels with this many bits after the point.
const FRACTION: u32 = 32;

/// How many columns and rows there are from one cell that is read to the next.
pub(super) fn strides(projection: Projection, scale: f64) -> [u32; 2] {
    // Hexagons are a little more than a power of two apart, which would have four times as many read.
    let slack = if projection.hexagon().is_some() { 1.2 } else { 1.0 };
    let stride = projection.pitch().map(|pitch| slack / (pitch * scale));
    stride.map(|cells| 1 << (cells as u32).max(1).ilog2())
}

pub(super) fn paint<A: Access>(
    scene: &Scene,
    frame: &Frame,
    rasteriser: &mut Rasteriser,
) -> Result<Pixels, A::Error> {
    let (projection, area, surface) =
        (scene.grid.projection, scene.ground_under(&frame.area()), scene.surface());
    let stride = strides(projection, frame.scale);
    let new_window = || CellWindow::new(scene.grid, projection.cells_under(&area), stride);
    let (window, layers) = (new_window(), scene.layers());
    let cells = scene.has_own_art().then(|| new_window().read::<A>(scene)).transpose();
    let heights = surface.as_ref().map(|surface| surface.read::<A>(&area, stride)).transpose();
    let shows_objects = scene.map.tiling.as_ref().is_some_and(|tiling| {
        tiling.object_reach * tiling.scale()[0] * frame.scale >= LEAST_OBJECT_PIXELS
    });
    let objects = if shows_objects { scene.objects_near(&area) } else { Vec::new() };

    let mut pixels = Pixels::clear(frame.size[0], frame.size[1]);
    // Layers of cells that follow each other are added up cell by cell, and spread over the pixels once.
    let mut colours = vec![Rgba::CLEAR; window.width() * window.rows.len()];
    // All planes are asked for before any miss is reported.
    let mut miss = None;
    for shown in scene.shown(&layers) {
        match (shown.layer.id, &cells, scene.tiles) {
            (LayerId::Plane(id @ PlaneId::Tiles(_)), _, Some(art))
                if !scene.map.plane(id).is_blank() =>
            {
                let gids = scene.map.plane(id).sample::<A>(
                    &window.columns,
                    &window.rows,
                    stride[0].min(stride[1]),
                );
                let gids = gids.map_err(|error| miss = Some(error)).unwrap_or_default();
                let tint = scene.opacity(shown.layer.id);
                for (colour, gid) in colours.iter_mut().zip(gids).filter(|(_, gid)| *gid != 0) {
                    let tile = art.colour(Gid(gid)).tinted(tint);
                    *colour = match shown.layer.blend {
                        BlendMode::Normal => tile.over(*colour),
                        mode => tile.blended(*colour, mode),
                    };
                }
            }
            (LayerId::Plane(plane), Ok(Some(cells)), _) => {
                lay_plane(scene, plane, cells, &mut colours)
            }
            (LayerId::Objects(_) | LayerId::Image(_), ..) if surface.is_none() => {
                let mut list = DrawList::new(area.min, projection);
                scene.push_pictures(&shown, &objects, &area, &mut list, None);
                if !list.batches().is_empty() {
                    spread(&colours, &window, frame, &mut pixels);
                    colours.fill(Rgba::CLEAR);
                    rasteriser.draw_all(&list, scene, frame, &mut pixels);
                }
            }
            _ => {}
        }
    }
    if let Some(cells) = &cells? {
        let owners = cells.zones.as_deref().map(|owners| (Wash::Owners, owners));
        for (wash, values) in owners.into_iter().chain(Wash::of_heat(scene, cells)) {
            overlay(&mut colours, values, |value| wash.colour(scene, value));
        }
    }
    let relief = surface.zip(heights?);
    match &relief {
        Some((surface, heights)) => {
            if surface.has_heights {
                far_relief::shade(scene, surface, heights, &mut colours);
            }
            far_relief::spread(&colours, surface, heights, frame, &mut pixels);
        }
        None => spread(&colours, &window, frame, &mut pixels),
    }
    if !scene.tile_layers_only {
        mark_entities(scene, relief.as_ref(), frame, &mut pixels);
    }
    miss.map_or(Ok(pixels), Err)
}

/// Lays a colour for each cell of `window` over the picture.
fn spread(colours: &[Rgba], window: &CellWindow, frame: &Frame, pixels: &mut Pixels) {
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

/// Each cell's terrain, with some grain and a lit coast.
fn lay_terrain(scene: &Scene, cells: &Cells, colours: &mut [Rgba]) {
    let (art, window) = (scene.art, &cells.window);
    let is_land = |index: usize| art.terrain(cells.terrain[index]).map(|terrain| !terrain.water);
    let (tint, tiler) = (scene.tint(PlaneId::Terrain), scene.auto_tiler());
    for row in window.inner_rows() {
        for column in window.inner_columns() {
            let index = row * window.width() + column;
            let code = cells.terrain[index];
            let Some(terrain) = art.terrain(code) else { continue };
            if let Some((tile, tiles)) = tiler
                .as_ref()
                .and_then(|tiler| tiler.plain_tile(List::Terrains, Code(code)))
                .zip(scene.tiles)
            {
                colours[index] = tiles.colour(tile).tinted(tint).over(colours[index]);
                continue;
            }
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
            light -= ((window.hash(column, row) & 255) * terrain.grain / 256) as u8;
            let lit = Rgba::from(colour).tinted(Rgba([light, light, light, 255]));
            colours[index] =
                if tint == Rgba::WHITE { lit } else { lit.tinted(tint).over(colours[index]) };
        }
    }
}

fn lay_plane(scene: &Scene, plane: PlaneId, cells: &Cells, colours: &mut [Rgba]) {
    let catalog = &scene.art.catalog;
    // Under a heat map only the landscape and the fields show.
    let values = cells.values(plane).filter(|_| scene.heat.is_none()).unwrap_or_default();
    let colour = catalog.colour(plane, 1).map_or(Rgba::CLEAR, Rgba::from).tinted(scene.tint(plane));
    match plane {
        PlaneId::Terrain => lay_terrain(scene, cells, colours),
        PlaneId::Material(code) => {
            let rich = catalog.materials.by_code(code).map_or(1, |kind| kind.rich.max(1));
            overlay(colours, values, |amount| {
                colour.faded(0.25 + 0.45 * (amount as f32 / rich as f32).min(1.0))
            });
        }
        PlaneId::Route(_) => overlay(colours, values, |_| colour),
        PlaneId::Territory | PlaneId::Region(_) => {
            super::borders::lay(scene, plane, cells, colours)
        }
        PlaneId::Field(_) => {
            if let Some((wash, values)) = Wash::of_field(scene, plane, cells) {
                overlay(colours, values, |value| wash.colour(scene, value));
            }
        }
        _ => {}
    }
}

fn overlay(colours: &mut [Rgba], amounts: &[u32], colour_of: impl Fn(u32) -> Rgba) {
    for (colour, &amount) in colours.iter_mut().zip(amounts).filter(|(_, amount)| **amount > 0) {
        *colour = colour_of(amount).over(*colour);
    }
}

/// A square in its owner's colour for each entity, large enough to find however far away it is,
/// unless there are so many that only their true size leaves the map readable.
fn mark_entities(
    scene: &Scene,
    relief: Option<&(Surface, SurfaceWindow)>,
    frame: &Frame,
    pixels: &mut Pixels,
) {
    let (catalog, projection) = (&scene.art.catalog, scene.grid.projection);
    let (entities, cell) = (&scene.map.entities, CELL_PIXELS * frame.scale);
    let count = entities.total() - entities.count(Sort::Barriers) - entities.count(Sort::Objects);
    let crowded = count as f64 * ROOM_FOR_A_MARKER > scene.grid.size.cells() as f64 * cell * cell
        && count > 1000;
    if count == 0 || crowded && cell < 1.0 {
        return;
    }
    let near = scene
        .entities_near(&scene.ground_under(&frame.area().expanded(MARKER_REACH / frame.scale)));
    for (entity, at) in near
        .into_iter()
        .filter(|(entity, _)| !matches!(entity.sort(), Sort::Barriers | Sort::Objects))
    {
        let cells = f64::from(entity.footprint(catalog));
        let middle = projection
            .topology()
            .footprint_centre(projection.array_to_lattice(at), entity.footprint(catalog));
        let centre = projection.lattice_to_world(middle);
        let centre = relief.map_or(centre, |(surface, heights)| {
            surface.to_view(centre, heights.corners(projection.array_to_lattice(at))[0].into())
        });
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
