//! Relief as layers of tiles, for programs that draw one whole layer after another.
//!
//! Of two points that show at one pixel, the higher is the nearer. So the ground is cut into slices by its
//! level, and each slice is a layer that is moved up by that level.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::BakedFigure;
use super::draping::Cutting;
use super::facet::{Facet, FacetVertex, clipped, facets_of};
use super::tile_baker::{BakedLevel, BakedMap, TileBaker, TileUse};
use super::{Batch, Rasteriser, ReliefView, Scene, Stratum, TilePose, TileQuad, tile_raster};
use crate::art::{Gallery, Pixels, Rgba, SpriteId};
use crate::grid::{CELL_PIXELS, Cell, CellRect, WorldPos};
use crate::storage::{Blocking, Packed, Progress, ReadError};
use crate::world::Top;
use crate::world::{BlendMode, Gid, LayerId, PlaneId, Sort};

/// From the lowest level to the highest, in an export that shows them. [`obstacle`] says it in words.
pub const MAX_EXPORTED_LEVELS: u8 = 16;
/// With more different tiles than this, blends and smooth light are given up. It is about six sheets.
const MAX_DETAILED_TILES: usize = 12_000;
/// With more than this even so, the relief is only shaded.
const MAX_PLAIN_TILES: usize = 40_000;

/// What an export makes of a map's relief.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BakedRelief {
    /// It has none.
    #[default]
    Flat,
    Lifted {
        has_blends: bool,
    },
    /// With the reason why it is not lifted, unless it is seen from above.
    Shaded(Option<&'static str>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Sprite(SpriteId),
    /// The index of a picture, and a part of that.
    Tile(usize, [u32; 4]),
}

/// A facet from the origin of its tile: each vertex's place in sixteenths of a world pixel, its point of the
/// picture in 1024ths, and its colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BakedFacet(Source, [([i16; 2], [i16; 2], Rgba); 4]);

/// One slice of one cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Slice(Vec<BakedFacet>);

/// With the pictures of its map's tilesets.
pub(super) type ReliefTile = (Slice, Arc<[Arc<Pixels>]>);

type Levels = BTreeMap<BakedLevel, FxHashMap<Cell, Packed>>;

impl BakedFacet {
    fn new(source: Source, facet: Facet, origin: [f32; 2]) -> Self {
        Self(
            source,
            facet.map(|FacetVertex { at, uv, colour, .. }| {
                (
                    [0, 1].map(|axis| (16.0 * (at[axis] - origin[axis])).round() as i16),
                    uv.map(|share| (1024.0 * share).round() as i16),
                    colour,
                )
            }),
        )
    }
}

impl Slice {
    /// `scale` is in the tile's pixels for a world pixel, each way.
    pub fn draw(
        &self,
        size: [usize; 2],
        scale: [f32; 2],
        (gallery, pictures): (&Gallery, &[Arc<Pixels>]),
        rasteriser: &mut Rasteriser,
    ) -> Pixels {
        let mut pixels = Pixels::clear(size[0], size[1]);
        for &BakedFacet(source, vertices) in &self.0 {
            let facet = vertices.map(|(at, uv, colour)| FacetVertex {
                at: [0, 1]
                    .map(|axis| f32::from(at[axis]) / 16.0 + size[axis] as f32 / 2.0 / scale[axis]),
                uv: uv.map(|share| f32::from(share) / 1024.0),
                colour,
                level: 0.0,
            });
            match source {
                Source::Sprite(sprite) => {
                    rasteriser.draw_facet(sprite, &facet, scale, gallery, &mut pixels)
                }
                Source::Tile(picture, part) => tile_raster::draw_part(
                    &pictures[picture],
                    part,
                    &facet,
                    (scale, None),
                    BlendMode::Normal,
                    &mut pixels,
                ),
            }
        }
        // As on flat ground, so that no hairline shows at a fractional zoom.
        Pixels::from_fn(size[0], size[1], |x, y| {
            let mut column = [y, y.saturating_sub(1), (y + 1).min(size[1] - 1)]
                .into_iter()
                .map(|y| pixels.get(x, y));
            column
                .find(|pixel| pixel.alpha() == 255)
                .filter(|_| pixels.get(x, y) == Rgba::CLEAR)
                .unwrap_or(pixels.get(x, y))
        })
    }
}

/// A whole block as a facet at the level of its top, and the level of its foot.
fn facet_of_block(quad: &TileQuad, step: f32) -> Option<(Facet, f32)> {
    let TilePose::Block { face, side, .. } = quad.pose else { return None };
    let level = (quad.foot[1] - face) / step;
    let facet = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|uv| FacetVertex {
        at: [0, 1].map(|axis| {
            quad.corner[axis] + uv[0] * quad.axes[0][axis] + uv[1] * quad.axes[1][axis]
        }),
        uv,
        colour: quad.tint.faded(quad.opacity),
        level,
    });
    Some((facet, level - side / step))
}

/// The slices of a square's cells, each with its level and the index of its cell. None is below `lowest`.
fn slices_in(
    scene: &Scene,
    square: &CellRect,
    cutting: Cutting,
    lowest: u8,
) -> Result<Vec<(u8, usize, Slice)>, ReadError> {
    let Some(surface) = scene.surface() else { return Ok(Vec::new()) };
    let (projection, step) = (scene.grid.projection, surface.step as f32);
    let mut area = projection.area_of(&square.unwrapped());
    area.min.y -= surface.greatest_lift();
    let list = scene.draped_list::<Blocking>(&surface, &area, Some(cutting))?;
    // Each with the level of its foot, if it is a block.
    let mut on_cells = vec![Vec::<(Source, Facet, Option<f32>)>::new(); square.area() as usize];
    let mut add = |[x, y]: [f32; 2], piece| {
        let at = projection.world_to_array(WorldPos {
            x: area.min.x + f64::from(x),
            y: area.min.y + f64::from(y),
        });
        if let (Ok(x), Ok(y)) = (at.x.try_into(), at.y.try_into())
            && square.contains(Cell::new(x, y))
        {
            on_cells
                [(y - square.y.start) as usize * square.x.len() + (x - square.x.start) as usize]
                .push(piece);
        }
    };
    for batch in list.batches() {
        match batch {
            Batch::Sprites(quads) => {
                let is_wanted = |stratum| {
                    stratum == Stratum::Shading
                        || step > 0.0
                            && stratum != Stratum::Glaze
                            && !matches!(stratum, Stratum::Plane(plane) if plane.is_an_overlay())
                };
                for quad in quads.iter().filter(|quad| is_wanted(quad.stratum)) {
                    quad.facet.into_iter().for_each(|facet| {
                        add(
                            quad.foot,
                            (Source::Sprite(quad.sprite), list.facets[facet as usize], None),
                        )
                    });
                }
            }
            Batch::Tiles(quads) if step > 0.0 => {
                for quad in quads {
                    let (source, foot) = (
                        Source::Tile(quad.picture, quad.part),
                        [0, 1].map(|axis| quad.corner[axis] + quad.foot[axis]),
                    );
                    match (quad.facet, facet_of_block(quad, step)) {
                        (Some(facet), _) => add(foot, (source, list.facets[facet as usize], None)),
                        (None, Some((facet, bottom))) => add(foot, (source, facet, Some(bottom))),
                        (None, None) => {}
                    }
                }
            }
            Batch::Tiles(_) | Batch::Text(_) => {}
        }
    }
    let mut slices = Vec::new();
    for (index, (pieces, cell)) in on_cells
        .iter()
        .zip(square.cells())
        .enumerate()
        .filter(|(_, (pieces, _))| !pieces.is_empty())
    {
        let [x, y] = list.local(projection.array_to_world(cell.into()));
        let heights = || {
            pieces.iter().flat_map(|(_, facet, bottom)| {
                facet.map(|own| own.level).into_iter().chain(*bottom)
            })
        };
        let (low, high) =
            (heights().fold(f32::MAX, f32::min) + 0.01, heights().fold(0.0, f32::max) - 0.01);
        for level in if step > 0.0 {
            (low as u8).max(lowest)..=(high.ceil() as u8).max(lowest)
        } else {
            0..=0
        } {
            let (middle, mut slice) = (f32::from(level), Vec::new());
            let origin = [x, y - step * middle];
            for &(source, facet, bottom) in pieces {
                let is_within = |own: &FacetVertex| (own.level - middle).abs() <= 1.0;
                match bottom {
                    Some(bottom) if middle + 1.0 <= bottom || middle - 0.99 > facet[0].level => {}
                    _ if step == 0.0 || bottom.is_some() || facet.iter().all(is_within) => {
                        slice.push(BakedFacet::new(source, facet, origin))
                    }
                    _ => {
                        for triangle in
                            [[facet[0], facet[1], facet[2]], [facet[0], facet[2], facet[3]]]
                        {
                            let part = clipped(
                                &clipped(&triangle, |own| own.level - middle + 1.0),
                                |own| middle + 1.0 - own.level,
                            );
                            slice.extend(
                                facets_of(&part)
                                    .map(|facet| BakedFacet::new(source, facet, origin)),
                            );
                        }
                    }
                }
            }
            slices.extend((!slice.is_empty()).then_some((level, index, Slice(slice))));
        }
    }
    Ok(slices)
}

/// Why a map's relief cannot be lifted, if it cannot. `span` is from its lowest level to its highest.
fn obstacle(scene: &Scene, span: u8) -> Option<&'static str> {
    match () {
        () if span > MAX_EXPORTED_LEVELS => Some("its ground spans more than 16 levels"),
        () if scene.map.world_step() > CELL_PIXELS => Some("its step is higher than a cell"),
        () if !TileBaker::sorts_scenery(scene) => Some("it is too large"),
        () if scene
            .auto_tiler()
            .is_some_and(|tiler| tiler.draws(LayerId::Entities(Sort::Barriers)))
            && scene.map.entities.count(Sort::Barriers) > 0 =>
        {
            Some("its walls are auto-tiles")
        }
        () => None,
    }
}

/// Moves figures up to the ground. Scenery that is not drawn there, or is behind a hill, is left out.
pub(super) fn lift_figures(scene: &Scene, figures: &mut Vec<BakedFigure>) -> Result<(), ReadError> {
    let Some(surface) = scene.surface() else { return Ok(()) };
    let projection = scene.grid.projection;
    let lifted = figures.par_iter().map_init(
        || scene.map.elevations(&scene.art.catalog),
        |elevations, figure| {
            let level = elevations.middle(figure.cell)?;
            let lifted = BakedFigure { lift: surface.step as f32 * level, ..*figure };
            if figure.entity.is_some() {
                return Ok(Some(lifted));
            }
            let centre = projection.array_to_world(figure.cell.into());
            let WorldPos { x, y } = surface.to_view(centre, level);
            let seen = surface.pick::<Blocking>(WorldPos { x, y: y - CELL_PIXELS / 3.0 })?;
            let is_hidden = projection.lattice_to_world(seen).y > centre.y + CELL_PIXELS / 4.0;
            let is_replaced = figure.is_a_landform && elevations.get(figure.cell)?.top == Top::Ramp;
            Ok((!is_hidden && !is_replaced && !elevations.is_flooded(figure.cell)?)
                .then_some(lifted))
        },
    );
    *figures = lifted.filter_map(Result::transpose).collect::<Result<_, ReadError>>()?;
    Ok(())
}

impl TileBaker {
    /// Adds the layers of slices, or the one of shading.
    pub(super) fn bake_relief(
        &mut self,
        scene: &Scene,
        squares: &[CellRect],
        baked: &mut BakedMap,
        levels: &mut Levels,
    ) -> Result<BakedRelief, ReadError> {
        let Some(surface) = scene.surface() else { return Ok(BakedRelief::Flat) };
        let heights = scene.map.plane(PlaneId::Height).tally(&scene.map.all_cells())?;
        let lowest =
            scene.map.relief.elevation(heights.into_keys().next().unwrap_or(0), false, false).level;
        let is_overhead = !scene.grid.projection.is_oblique();
        let obstacle = obstacle(scene, surface.highest - lowest);
        // Levels that are to spare hold the sides of the map.
        let lowest = surface.highest.saturating_sub(MAX_EXPORTED_LEVELS);
        for (cutting, most) in
            [(Cutting::Detailed, MAX_DETAILED_TILES), (Cutting::Plain, MAX_PLAIN_TILES)]
        {
            if !is_overhead
                && obstacle.is_none()
                && self.bake_slices(scene, squares, (cutting, lowest), most, levels)?
            {
                self.lift_standing_tiles(scene, squares, baked, levels)?;
                return Ok(BakedRelief::Lifted { has_blends: cutting == Cutting::Detailed });
            }
        }
        let flat = Scene { view: ReliefView { is_flat: true, ..scene.view }, ..*scene };
        self.bake_slices(&flat, squares, (Cutting::Plain, 0), usize::MAX, levels)?;
        Ok(BakedRelief::Shaded(
            (!is_overhead).then(|| obstacle.unwrap_or("its slopes would need too many tiles")),
        ))
    }

    /// Adds nothing, and returns false, if there would be more than `most` different ones.
    fn bake_slices(
        &mut self,
        scene: &Scene,
        squares: &[CellRect],
        (cutting, lowest): (Cutting, u8),
        most: usize,
        levels: &mut Levels,
    ) -> Result<bool, ReadError> {
        let (mut known, mut layers) =
            (FxHashMap::<Slice, u32>::default(), BTreeMap::<(u8, usize), Vec<u32>>::new());
        let numbered = Vec::from_iter(squares.iter().enumerate());
        for batch in numbered.chunks(rayon::current_num_threads()) {
            Progress::check()?;
            let cut = batch.par_iter().map(|(_, square)| slices_in(scene, square, cutting, lowest));
            for (&(place, square), slices) in batch.iter().zip(cut.collect::<Result<Vec<_>, _>>()?)
            {
                for (level, index, slice) in slices {
                    let next = known.len() as u32 + 1;
                    layers
                        .entry((level, place))
                        .or_insert_with(|| vec![0; square.area() as usize])[index] =
                        *known.entry(slice).or_insert(next);
                }
            }
            if known.len() > most {
                return Ok(false);
            }
        }
        let (mut slices, pictures) = (
            Vec::from_iter(known),
            Arc::from_iter(scene.tiles.into_iter().flat_map(|art| art.pictures.clone())),
        );
        slices.sort_unstable_by_key(|(_, number)| *number);
        let mut numbers = vec![0];
        for (slice, _) in slices {
            self.relief.push((slice, Arc::clone(&pictures)));
            numbers.push(self.number((TileUse::Relief(self.relief.len() - 1), Vec::new())));
        }
        for ((level, place), own) in layers {
            let level =
                if scene.view.is_flat { BakedLevel::Shading } else { BakedLevel::Relief(level) };
            let own = Vec::from_iter(own.into_iter().map(|number| numbers[number as usize]));
            levels.entry(level).or_default().insert(squares[place].origin(), Packed::new(&own));
        }
        Ok(true)
    }

    /// The designer's tiles that stand stay as they are, on a layer for each level.
    fn lift_standing_tiles(
        &mut self,
        scene: &Scene,
        squares: &[CellRect],
        baked: &mut BakedMap,
        levels: &mut Levels,
    ) -> Result<(), ReadError> {
        let Some(tiles) =
            scene.tile_layers().map(|tiles| super::TileLayerRenderer { is_draped: true, ..tiles })
        else {
            return Ok(());
        };
        let mut elevations = scene.map.elevations(&scene.art.catalog);
        for (shown, place) in tiles.layers().zip(0..) {
            let (LayerId::Plane(plane @ PlaneId::Tiles(code)), mut stands) =
                (shown.layer.id, FxHashMap::default())
            else {
                continue;
            };
            let gids = match scene.rules() {
                Some(rules) => rules.baked(shown.layer.id)?,
                None => scene.map.plane(plane).clone(),
            };
            for square in squares {
                let mut numbers = BTreeMap::<u8, Vec<u32>>::new();
                for (index, (cell, gid)) in square.cells().zip(gids.values_in(square)?).enumerate()
                {
                    if gid != 0
                        && *stands.entry(gid).or_insert_with(|| {
                            tiles.placed(Gid(gid), &shown).quad.pose == TilePose::Standing
                        })
                    {
                        let level = elevations.middle(cell)?.round() as u8;
                        let number = self.number((TileUse::Own(Gid(gid)), Vec::new()));
                        baked.own_tiles.insert(number, Gid(gid));
                        numbers.entry(level).or_insert_with(|| vec![0; square.area() as usize])
                            [index] = number;
                    }
                }
                for (level, numbers) in numbers {
                    levels
                        .entry(BakedLevel::Standing(place, code, level))
                        .or_default()
                        .insert(square.origin(), Packed::new(&numbers));
                }
            }
        }
        Ok(())
    }
}
