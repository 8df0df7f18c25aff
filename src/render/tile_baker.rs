//! Our picture of a map as a finite set of tiles on layers, for programs that draw nothing but tiles.

use std::collections::BTreeMap;

use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Part, Quad, Rasteriser, Scene, Stratum, Swatch};
use crate::art::{Pixels, Rgba, SpriteId};
use crate::grid::{Cell, CellRect, LatticePoint, UnwrappedRect, WorldPos};
use crate::storage::{Blocking, ChunkEdge, Meter, Packed, Plane, ReadError};
use crate::world::{Entity, PlaneId};

/// Cells are gone through in squares of this side.
const SQUARE: u32 = 64;
/// What every graphics card takes.
const MAX_SHEET_SIDE: usize = 4096;

/// Which layer a stack of sprites goes on. Only the ground has more than one, for its blends; the
/// ground along two of the map's sides has no cell of its own, and goes on the last.
type BakedLevel = (Stratum, usize);
const RIM: BakedLevel = (Stratum::Ground, usize::MAX);

/// A quad from the centre of its cell, in sixteenths of a world pixel.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BakedQuad {
    sprite: SpriteId,
    part: Part,
    corner: [i32; 2],
    axes: [[i32; 2]; 2],
    tint: Rgba,
}

pub struct BakedLayer {
    pub name: String,
    pub stratum: Stratum,
    /// The number of each cell's tile, or 0.
    pub tiles: Plane,
}

/// Tiles of one size, in rows.
pub struct Sheet {
    pub picture: RgbaImage,
    pub tile_size: [u32; 2],
    /// From the centre of a cell to the top left of its tile.
    pub corner: [i32; 2],
    pub for_entities: bool,
    /// The number of each, in order.
    pub tiles: Vec<u32>,
}

/// Tiles are numbered from 1 as they are first needed.
pub struct TileBaker<'a> {
    scene: Scene<'a>,
    /// A tile's pixels for a world pixel, each way.
    scale: [f32; 2],
    /// With whether each is an entity's.
    numbers: FxHashMap<(bool, Vec<BakedQuad>), u32>,
}

fn strokes<'q>(quads: impl IntoIterator<Item = &'q Quad>, centre: [f32; 2]) -> Vec<BakedQuad> {
    let fixed = |length: f32| (16.0 * length).round() as i32;
    Vec::from_iter(quads.into_iter().map(|&Quad { sprite, part, corner, axes, tint, .. }| {
        BakedQuad {
            sprite,
            part,
            corner: [0, 1].map(|axis| fixed(corner[axis] - centre[axis])),
            axes: axes.map(|axis| axis.map(fixed)),
            tint,
        }
    }))
}

fn layer_name((stratum, number): BakedLevel) -> String {
    match (stratum, number) {
        RIM => "Rim".into(),
        (Stratum::Ground, 0) => "Ground".into(),
        (Stratum::Ground, _) => format!("Blends and shores {number}"),
        (Stratum::Route { is_road: false }, _) => "Rivers".into(),
        (Stratum::Route { is_road: true }, _) => "Roads".into(),
        (Stratum::Wash | Stratum::Glaze, _) => "Fields".into(),
        (Stratum::Scenery | Stratum::Entities, _) => "Scenery".into(),
    }
}

impl<'a> TileBaker<'a> {
    pub fn new(scene: Scene<'a>, scale: [f64; 2]) -> Self {
        Self { scene, scale: scale.map(|scale| scale as f32), numbers: FxHashMap::default() }
    }

    fn number(&mut self, is_entity: bool, strokes: Vec<BakedQuad>) -> u32 {
        let next = self.numbers.len() as u32 + 1;
        *self.numbers.entry((is_entity, strokes)).or_insert(next)
    }

    /// Plain ground, filling its cell. Each terrain gets a tile of its own, whatever its art.
    pub fn terrain(&mut self, code: u32) -> u32 {
        let list = Swatch::Value(PlaneId::Terrain, code)
            .draw_list(self.scene.art, self.scene.grid.projection);
        let mut ground = strokes(list.quads.first(), [0.0; 2]);
        ground.extend(ground.first().map(|&stroke| BakedQuad {
            tint: Rgba::CLEAR,
            axes: [[code as i32, 0], [0, 0]],
            ..stroke
        }));
        self.number(false, ground)
    }

    /// The tile that stands for it on its own cell, and the world's `y` that it is sorted by.
    pub fn entity(&mut self, entity: &Entity) -> (u32, f64) {
        let (Scene { art, grid, .. }, half) =
            (self.scene, f64::from(entity.footprint(&self.scene.art.catalog) - 1) / 2.0);
        let side = entity.barrier().and_then(|barrier| barrier.side(entity.position.cell, grid));
        let swatch = match (entity.barrier(), entity.link()) {
            (Some(barrier), _) => Swatch::Fitting(barrier.kind.into(), side.unwrap_or(0) as u32),
            (_, Some(link)) => Swatch::Fitting(link.slope.into(), 0),
            _ => Swatch::of_entity(entity),
        };
        let (u, v) = side.map_or((half, half), |side| {
            let step = grid.projection.topology().step_across(side);
            (step.u as f64 / 2.0, step.v as f64 / 2.0)
        });
        let foot = grid.projection.lattice_to_world(LatticePoint { u, v });
        let number = self.number(
            true,
            strokes(
                &swatch.draw_list(art, grid.projection).quads,
                [-foot.x as f32, -foot.y as f32],
            ),
        );
        (number, grid.projection.array_to_world(entity.position.cell.into()).y + foot.y)
    }

    /// All but the entities, from the bottom.
    pub fn layers(&mut self) -> Result<Vec<BakedLayer>, ReadError> {
        let (size, mut levels) =
            (self.scene.grid.size, BTreeMap::<BakedLevel, FxHashMap<Cell, Packed>>::new());
        let meter = Meter::start(size.cells());
        for top in (0..size.height()).step_by(SQUARE as usize) {
            let squares =
                Vec::from_iter((0..size.width()).step_by(SQUARE as usize).map(|left| CellRect {
                    x: left..size.width().min(left + SQUARE),
                    y: top..size.height().min(top + SQUARE),
                }));
            // Numbered in order, so that the same map always gives the same files.
            for squares in squares.chunks(16) {
                for (square, stacks) in squares.iter().zip(
                    squares
                        .par_iter()
                        .map(|square| self.stacks(square))
                        .collect::<Result<Vec<_>, _>>()?,
                ) {
                    let mut numbers = BTreeMap::<BakedLevel, Vec<u32>>::new();
                    for (level, index, stack) in stacks {
                        numbers.entry(level).or_insert_with(|| vec![0; square.area() as usize])
                            [index] = self.number(false, stack);
                    }
                    numbers.into_iter().for_each(|(level, numbers)| {
                        _ = levels
                            .entry(level)
                            .or_default()
                            .insert(square.origin(), Packed::new(&numbers))
                    });
                    meter.advance(square.area())?;
                }
            }
        }
        let layers = levels.into_iter().map(|(level, squares)| {
            let values = |cells: &CellRect| {
                Ok(squares
                    .get(&cells.origin())
                    .map_or_else(|| vec![0; cells.area() as usize], Packed::to_vec))
            };
            let edge = ChunkEdge::new(SQUARE).unwrap_or_default();
            Ok(BakedLayer {
                name: layer_name(level),
                stratum: level.0,
                tiles: Plane::build(size, edge, |_| None, values)?,
            })
        });
        layers.collect()
    }

    /// Each with its level and the index of its cell in `square`.
    fn stacks(
        &self,
        square: &CellRect,
    ) -> Result<Vec<(BakedLevel, usize, Vec<BakedQuad>)>, ReadError> {
        let (grid, projection, wide) =
            (self.scene.grid, self.scene.grid.projection, |range: &std::ops::Range<u32>| {
                range.start.into()..range.end.into()
            });
        let area = projection
            .area_of(&UnwrappedRect { x: wide(&square.x), y: wide(&square.y) })
            .expanded(self.scene.reach());
        let list = self.scene.draw_list::<Blocking>(&area)?;
        let cell_at = |[x, y]: [f32; 2]| {
            let at = projection.world_to_array(WorldPos {
                x: list.origin.x + f64::from(x),
                y: list.origin.y + f64::from(y),
            });
            u32::try_from(at.x)
                .ok()
                .zip(u32::try_from(at.y).ok())
                .map(|(x, y)| Cell::new(x, y))
                .filter(|&cell| grid.size.contains(cell))
        };
        let mut found = Vec::new();
        for ground in list.quads.chunk_by(|a, b| (a.stratum, a.foot) == (b.stratum, b.foot)) {
            let Quad { stratum, foot, .. } = ground[0];
            match (stratum, cell_at(list.stepped(foot, [0.5; 2]))) {
                (Stratum::Entities | Stratum::Glaze, _) => {}
                (Stratum::Ground, Some(cell)) => {
                    let coats = ground
                        .chunk_by(|a, b| (a.sprite, a.tint) == (b.sprite, b.tint))
                        .enumerate();
                    found.extend(coats.flat_map(|(number, coat)| {
                        coat.iter().map(move |quad| ((stratum, number), cell, *quad))
                    }));
                }
                (Stratum::Ground, None) => {
                    for (quad, corner) in
                        ground.iter().flat_map(|quad| (0..4).map(move |corner| (quad, corner)))
                    {
                        let (start, _) = Part::Quarter(corner).share();
                        let cell = cell_at(list.stepped(foot, start.map(|share| share - 0.25)))
                            .filter(|_| [Part::Whole, Part::Quarter(corner)].contains(&quad.part));
                        let axes =
                            [[0.5, 0.0], [0.0, 0.5]].map(|step| list.stepped([0.0; 2], step));
                        let quarter = Quad {
                            part: Part::Quarter(corner),
                            corner: list.stepped(foot, start.map(|share| share - 0.5)),
                            axes,
                            ..*quad
                        };
                        found.extend(cell.map(|cell| (RIM, cell, quarter)));
                    }
                }
                _ => {
                    found.extend(cell_at(foot).into_iter().flat_map(|cell| {
                        ground.iter().map(move |quad| ((stratum, 0), cell, *quad))
                    }))
                }
            }
        }
        found.retain(|(_, cell, _)| square.contains(*cell));
        found.sort_by_key(|&(level, cell, _)| (level, cell.y, cell.x));
        let stacks = found.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(|stack| {
            let (level, cell, _) = stack[0];
            let index = (cell.y - square.y.start) as usize * square.x.len()
                + (cell.x - square.x.start) as usize;
            (
                level,
                index,
                strokes(
                    stack.iter().map(|(.., quad)| quad),
                    list.local(projection.array_to_world(cell.into())),
                ),
            )
        });
        Ok(stacks.collect())
    }

    fn quad(
        &self,
        BakedQuad { sprite, part, corner, axes, tint }: BakedQuad,
        from: [i32; 2],
    ) -> Quad {
        // The rasteriser has one scale, so what it lacks of the other is made up here.
        let loose = |at: [i32; 2]| {
            [at[0] as f32 / 16.0, at[1] as f32 / 16.0 * self.scale[1] / self.scale[0]]
        };
        let corner = [0, 1].map(|axis| loose(corner)[axis] - from[axis] as f32 / self.scale[0]);
        Quad {
            sprite,
            part,
            corner,
            axes: axes.map(loose),
            tint,
            stratum: Stratum::Ground,
            foot: corner,
        }
    }

    /// Draws every tile that has been numbered. Their boxes are rounded out to `step` pixels, so that
    /// there are few sizes.
    pub fn sheets(self, step: i32) -> Vec<Sheet> {
        let mut sizes = BTreeMap::<_, Vec<_>>::new();
        for ((is_entity, stack), &number) in &self.numbers {
            let shown =
                Vec::from_iter(stack.iter().copied().filter(|stroke| stroke.tint != Rgba::CLEAR));
            let corners = Vec::from_iter(
                shown.iter().flat_map(|&stroke| self.quad(stroke, [0; 2]).corners()),
            );
            let span = [0, 1].map(|axis| {
                let steps = || corners.iter().map(|at| at[axis] * self.scale[0] / step as f32);
                [steps().fold(-1.0, f32::min) + 0.01, steps().fold(1.0, f32::max) - 0.01]
            });
            sizes
                .entry((
                    *is_entity,
                    span.map(|[low, high]| [low.floor() as i32 * step, high.ceil() as i32 * step]),
                ))
                .or_default()
                .push((number, shown));
        }
        let mut sheets = Vec::new();
        for ((for_entities, [[left, right], [top, bottom]]), mut tiles) in sizes {
            tiles.sort_unstable_by_key(|(number, _)| *number);
            let [width, height] = [(right - left) as usize, (bottom - top) as usize];
            let [most_columns, most_rows] =
                [width, height].map(|side| (MAX_SHEET_SIDE / side).max(1));
            for tiles in tiles.chunks(most_columns * most_rows) {
                let columns =
                    tiles.len().isqrt().max(tiles.len().div_ceil(most_rows)).min(most_columns);
                let drawn =
                    tiles.par_iter().map_init(Rasteriser::default, |rasteriser, (_, stack)| {
                        let mut pixels = Pixels::clear(width, height);
                        stack.iter().for_each(|&stroke| {
                            rasteriser.draw(
                                &self.quad(stroke, [left, top]),
                                self.scale[0],
                                &self.scene.art.gallery,
                                &mut pixels,
                            )
                        });
                        pixels
                    });
                let drawn: Vec<_> = drawn.collect();
                let picture = RgbaImage::from_fn(
                    (columns * width) as u32,
                    (tiles.len().div_ceil(columns) * height) as u32,
                    |x, y| {
                        let (x, y) = (x as usize, y as usize);
                        drawn
                            .get(y / height * columns + x / width)
                            .map_or([0; 4], |tile| tile.get(x % width, y % height).straight())
                            .into()
                    },
                );
                let tiles = tiles.iter().map(|(number, _)| *number).collect();
                sheets.push(Sheet {
                    picture,
                    tile_size: [width as u32, height as u32],
                    corner: [left, top],
                    for_entities,
                    tiles,
                });
            }
        }
        sheets
    }
}
