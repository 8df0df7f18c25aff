//! A picture of a whole map, for PNG export and thumbnails.

use image::RgbaImage;
use image::imageops::{FilterType, resize};
use rayon::prelude::*;

use super::raster::LEAST_SPRITE_CELL;
use super::{Frame, Rasteriser, Scene, TileLayerRenderer, diagram_pixels};
use crate::art::Rgba;
use crate::grid::Cell;
use crate::grid::ViewTurn;
use crate::grid::{CELL_PIXELS, CellRect, Projection, UnwrappedRect, WorldPos, WorldRect, Wrap};
use crate::storage::Coarse;
use crate::storage::{Blocking, Meter, ReadError};
use crate::world::LayerId;
use crate::world::PlaneId;
use crate::world::{Map, Sort, bounds};

pub const DEFAULT_PICTURE_SIDE: u32 = 4096;
pub const MAX_PICTURE_SIDE: u32 = 16_384;

/// Rows of pixels that one core draws at a time.
const BAND: usize = 256;
/// Smaller than this, the names of rooms could not be read.
const LEAST_LETTERED_SCALE: f64 = 0.6;
/// Nor are they worth finding the fonts for in a picture this small.
const THUMBNAIL_SIDE: u32 = 400;

/// What a picture shows, and how large.
#[derive(Clone, Copy)]
pub struct Framing {
    pub area: WorldRect,
    /// 1 is the size at which the art was made.
    pub zoom: f64,
    /// It is shrunk until its longer side is within this.
    pub max_side: u32,
}

/// What a picture of the whole map shows: its ground, and room for what stands on the top row. Of a
/// room map it shows the rooms of the floor, each of which it looks at.
pub fn picture_area(map: &Map, projection: Projection, floor: i16) -> WorldRect {
    let mut area = flat_picture_area(map, projection, floor);
    let is_shown = !map.layer(LayerId::Plane(PlaneId::Height)).hidden;
    if projection.is_oblique() && map.has_relief() && is_shown {
        area.min.y -= headroom(map, projection, ViewTurn::NONE);
    }
    area
}

/// Like [`picture_area`], with no room for relief.
pub fn flat_picture_area(map: &Map, projection: Projection, floor: i16) -> WorldRect {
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
        || grid.projection.stagger().is_some() && !grid.wraps_y()
    {
        bounds.min.y -= if projection.is_oblique() { CELL_PIXELS } else { CELL_PIXELS / 4.0 };
    }

    bounds
}

/// How far its ground rises above the top of the flat map, in world pixels. It goes by an overview.
pub fn headroom(map: &Map, projection: Projection, turn: ViewTurn) -> f64 {
    let (size, step) = (map.size(), map.world_step());
    let stride = (size.width().max(size.height()) / 64).next_power_of_two();
    let every = |side: u32| Vec::from_iter((0..side).step_by(stride as usize).map(Some));
    let (columns, rows) = (every(size.width()), every(size.height()));
    let Ok(heights) = map.plane(PlaneId::Height).sample::<Coarse>(&columns, &rows, stride) else {
        return step * f64::from(map.highest_level());
    };
    let (top, mut room) = (turn.area(projection, &projection.world_bounds(size)).min.y, 0.0_f64);
    for (height, index) in heights.into_iter().zip(0_u32..) {
        let cell =
            Cell::new(index % columns.len() as u32 * stride, index / columns.len() as u32 * stride);
        // A ramp, or a cell between two that were read, may be a little higher.
        let level =
            (height.max(map.relief.sea_level.into()) + 2 * stride).min(map.highest_level().into());
        room = room.max(
            top + CELL_PIXELS / 2.0 + step * f64::from(level)
                - turn.world(projection, projection.array_to_world(cell.into())).y,
        );
    }
    // The flat map has room for what is two cells tall.
    let tallest = map.tiling.iter().flat_map(|tiling| {
        tiling.tilesets.iter().map(|set| f64::from(set.tileset.slicing.tile[1]) * tiling.scale()[1])
    });
    ((room + tallest.fold(2.0 * CELL_PIXELS, f64::max)) / CELL_PIXELS - 2.0).ceil() * CELL_PIXELS
}

/// Draws the map at 100% zoom and a room map at 200%, or as much smaller as keeps its longer side within `max_side`.
pub fn picture(scene: &Scene, max_side: u32) -> Result<RgbaImage, ReadError> {
    picture_within(
        scene,
        Framing {
            area: picture_area(scene.map, scene.grid.projection, scene.floor),
            zoom: 1.0,
            max_side,
        },
    )
}

/// Like [`picture`], for any part of the map and at any size.
pub fn picture_within(
    scene: &Scene,
    Framing { area: bounds, zoom, max_side }: Framing,
) -> Result<RgbaImage, ReadError> {
    let mut scene = *scene;
    if scene.grid.projection == Projection::Angled {
        // Copies of the map would fill the corners round the diamond.
        scene.grid.wrap = Wrap::None;
    }
    let wanted = (f64::from(max_side.clamp(1, MAX_PICTURE_SIDE))
        / bounds.width().max(bounds.height()))
    .min(zoom * if scene.map.is_of_rooms() { 2.0 } else { 1.0 });
    let size_at = |scale: f64| {
        [bounds.width(), bounds.height()].map(|side| (side * scale).round().max(1.0) as u32)
    };

    let frame = Frame::new(bounds.min, wanted, size_at(wanted).map(|side| side as usize));
    if let Some(diagram) =
        (scene.map.is_of_rooms() && wanted >= LEAST_LETTERED_SCALE && max_side > THUMBNAIL_SIDE)
            .then(|| diagram_pixels::lettered(&scene, &frame))
            .flatten()
    {
        let pixels = Rasteriser::default().paint_sprites::<Blocking>(&scene, &frame, diagram)?;
        return Ok(pixels.to_picture());
    }
    // Sprites are drawn with half a cell a whole number of pixels, so that tiles meet exactly.
    let cell = wanted * CELL_PIXELS;
    let scale =
        if cell < LEAST_SPRITE_CELL { wanted } else { (cell / 2.0).ceil() * 2.0 / CELL_PIXELS };
    let [width, height] = size_at(scale);
    let whole = Frame::new(bounds.min, scale, [width as usize, height as usize]);
    let mut drawn = in_pieces(&scene, &whole)?;
    let size_at = |scale: f64| {
        let ([width, height], stretch) = (size_at(scale), scene.map.stretch(scene.grid.projection));
        [f64::from(width) / stretch.max(1.0), f64::from(height) * stretch.min(1.0)]
            .map(|side| side.round().max(1.0) as u32)
    };
    if size_at(wanted) != [width, height] {
        let [width, height] = size_at(wanted);
        drawn = shrunk(&drawn, width, height);
    }
    Ok(straightened(drawn))
}

fn shrunk(drawn: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    let size = [drawn.width(), drawn.height()].map(|side| side as usize);
    let steps = [size[0] as f32 / width as f32, size[1] as f32 / height as f32];
    if steps.iter().any(|&step| step > 2.0) {
        return resize(drawn, width, height, FilterType::Triangle);
    }
    // Up to half size, the four nearest pixels are enough, and that is many times quicker.
    let (mut small, source): (_, &[[u8; 4]]) = (RgbaImage::new(width, height), drawn.as_chunks().0);
    small.par_chunks_mut(4 * width as usize).zip(0_u32..height).for_each(|(row, y)| {
        for (target, x) in row.as_chunks_mut().0.iter_mut().zip(0_u32..) {
            let at = [(x as f32 + 0.5) * steps[0], (y as f32 + 0.5) * steps[1]];
            *target = Rgba::between(at, size, |x, y| Rgba(source[y * size[0] + x])).0;
        }
    });
    small
}

/// A small picture of all that a map holds, however far its tiles and objects stick out.
pub fn thumbnail(scene: &Scene, max_side: u32) -> Result<RgbaImage, ReadError> {
    let reach = scene.tile_layers().map_or(CELL_PIXELS, |tiles| tiles.reach());
    let mut area = scene.grid.projection.world_bounds(scene.grid.size).expanded(reach);
    area.min.y -= scene.surface().map_or(0.0, |surface| surface.greatest_lift());
    // Much of that is empty, and is cut off afterwards.
    let scale = f64::from(4 * max_side) / area.width().max(area.height());
    let stretch = scene.map.stretch(scene.grid.projection);
    let size = [area.width(), area.height() * stretch].map(|side| (side * scale).max(1.0) as usize);
    let drawn = in_pieces(scene, &Frame { corner: area.min, scale, stretch, size })?;
    let shown = drawn.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
    let [[left, top], [right, bottom]] =
        bounds(shown.map(|(x, y, _)| [x.into(), y.into()])).map(|at| at.map(|along| along as u32));
    let (width, height) = (right - left + 1, bottom - top + 1);
    let cut = image::imageops::crop_imm(&drawn, left, top, width, height).to_image();
    let [width, height] =
        [width, height].map(|side| (side * max_side / width.max(height).max(max_side)).max(1));
    Ok(straightened(resize(&cut, width, height, FilterType::Triangle)))
}

fn straightened(mut drawn: RgbaImage) -> RgbaImage {
    let pixels: &mut [[u8; 4]] = drawn.as_chunks_mut().0;
    pixels
        .par_iter_mut()
        .filter(|pixel| !matches!(pixel[3], 0 | 255))
        .for_each(|pixel| *pixel = Rgba(*pixel).straight());
    drawn
}

/// On all cores, each of which has a rasteriser of its own. The result is premultiplied.
fn in_pieces(scene: &Scene, whole: &Frame) -> Result<RgbaImage, ReadError> {
    let [width, height] = whole.size;
    let (mut drawn, meter) =
        (RgbaImage::new(width as u32, height as u32), Meter::start((width * height) as u64));
    drawn.par_chunks_mut(4 * width * BAND).enumerate().try_for_each_init(
        Rasteriser::default,
        |rasteriser, (band, bytes)| {
            let targets: &mut [[u8; 4]] = bytes.as_chunks_mut().0;
            // Square pieces: a wide band of an angled map spans far more of the array than it shows.
            for left in (0..width).step_by(BAND) {
                let size = [BAND.min(width - left), targets.len() / width];
                let corner = WorldPos {
                    x: whole.corner.x + left as f64 / whole.scale,
                    y: whole.corner.y + (band * BAND) as f64 / whole.scale / whole.stretch,
                };
                meter.advance((size[0] * size[1]) as u64)?;
                let pixels =
                    rasteriser.paint::<Blocking>(scene, &Frame { corner, size, ..*whole })?;
                for (target, source) in targets.chunks_mut(width).zip(pixels.data.chunks(size[0])) {
                    target[left..]
                        .iter_mut()
                        .zip(source)
                        .for_each(|(target, pixel)| *target = pixel.0);
                }
            }
            Ok(())
        },
    )?;
    Ok(drawn)
}

/// A map's tiles alone, framed as Tiled frames them, at their own size or as much smaller as keeps the
/// longer side within `max_side`.
pub fn tile_picture(scene: &Scene, max_side: u32) -> Result<RgbaImage, ReadError> {
    tile_picture_within(scene, Framing { area: tile_picture_area(scene)?, zoom: 1.0, max_side })
}

/// What Tiled's picture of a map shows.
pub fn tile_picture_area(scene: &Scene) -> Result<WorldRect, ReadError> {
    let projection = scene.grid.projection;
    let Some(tiles) = scene.tile_layers() else {
        return Ok(picture_area(scene.map, projection, scene.floor));
    };
    let cells = framed_cells(&tiles)?;
    let mut area = projection.area_of(&cells);
    // With one row or column there is no other to be pushed past it.
    let lone = [cells.y.end - cells.y.start, cells.x.end - cells.x.start]
        .map(|lines| f64::from(lines == 1));
    match projection.stagger() {
        Some(stagger) if stagger.is_by_columns() => {
            area.max.y -= lone[1] * projection.half_step()[1]
        }
        Some(_) => area.max.x -= lone[0] * projection.half_step()[0],
        None => {}
    }
    let margins = |sign: f64| {
        let offsets = || {
            let layers = scene.map.layers.with_looks().filter(|(layer, _)| !layer.id.is_group());
            layers.map(|(_, look)| look.offset)
        };
        [0, 1].map(|axis| {
            sign * offsets().map(|offset| (sign * offset[axis]).ceil()).fold(0.0, f64::max)
        })
    };
    Ok(WorldRect {
        min: tiles.stepped(area.min, margins(-1.0)),
        max: tiles.stepped(area.max, margins(1.0)),
    })
}

/// Like [`tile_picture`], for any part of the map and at any size.
pub fn tile_picture_within(scene: &Scene, framing: Framing) -> Result<RgbaImage, ReadError> {
    let (mut scene, Framing { area, zoom, max_side }) = (*scene, framing);
    scene.grid.wrap = Wrap::None;
    let Some(TileLayerRenderer { tiling, .. }) = scene.tile_layers() else {
        return picture_within(&scene, framing);
    };
    let (own, stretch) = (zoom / tiling.scale()[0], tiling.stretch(scene.grid.projection));
    let scale = own.min(
        f64::from(max_side.clamp(1, MAX_PICTURE_SIDE)) / area.width().max(area.height() * stretch),
    );
    let size =
        [area.width(), area.height() * stretch].map(|side| (side * scale + 1e-6).max(1.0) as usize);
    in_pieces(&scene, &Frame { corner: area.min, scale, stretch, size }).map(straightened)
}

/// Of an infinite map, the squares of 16 round all its tiles.
fn framed_cells(
    TileLayerRenderer { map, tiling, .. }: &TileLayerRenderer,
) -> Result<UnwrappedRect, ReadError> {
    let mut painted = None::<CellRect>;
    for plane in map.tile_planes().filter(|_| tiling.infinite.is_some()) {
        let bounds = map.plane(plane).matching(&map.all_cells(), |gid| gid != 0)?.bounds();
        painted = bounds.into_iter().chain(painted).reduce(|a, b| a.union(&b));
    }
    let step = if painted.is_some() { 16 } else { 1 };
    let CellRect { x, y } = painted.unwrap_or(map.size().rect());
    let widened = |range: std::ops::Range<u32>| {
        i64::from(range.start / step * step)..range.end.next_multiple_of(step).into()
    };
    Ok(UnwrappedRect { x: widened(x), y: widened(y) })
}
