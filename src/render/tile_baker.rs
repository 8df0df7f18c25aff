//! Our picture of a map as a finite set of tiles, for programs that draw nothing but tiles.
//!
//! What lies flat goes on layers of tiles that are as large as a cell, which every loader draws alike. What
//! stands is a list of figures, back to front.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::draw_list::Standing;
use super::relief_baker::{BakedRelief, ReliefTile, lift_figures};
use super::{AutoTileLayer, DrawList, Part, Quad, Scene, Stratum, Swatch};
use crate::art::{Pixels, Rgba, SpriteId};
use crate::grid::{Cell, CellRect, Grid, WorldPos};
use crate::storage::{Blocking, ChunkEdge, Meter, Packed, Plane, ReadError};
use crate::world::Code;
use crate::world::{EntityId, Gid, LayerId, MAX_ENTITIES, PlaneId, Sort, Tiling};

/// Cells are gone through in squares of this side.
const SQUARE: u32 = 64;

/// One half of the parallelogram between the centres of four hexagons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Triangle {
    /// With the least corner.
    First,
    Second,
}

/// A layer of tiles, in order from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BakedLevel {
    /// The ground is 0, and its blends and shores follow. Its tiles are centred on the cells' corners.
    Ground(usize),
    /// The same on hexagons, where each tile is one of two triangles, so that it fits the box of a cell.
    Triangles(usize, Triangle),
    /// The ground along two of the map's sides, whose corners have no cell.
    Rim,
    /// An index into [`BakedMap::auto_layers`].
    AutoTiles(usize),
    /// Props that are too low to hide anyone.
    Details,
    /// A route or a field.
    Plane(PlaneId),
    /// The light on relief that is not lifted.
    Shading,
    /// The slice of the relief at this level.
    Relief(u8),
    /// Tiles that stand on relief: the place and the code of their layer, and their level.
    Standing(usize, Code, u8),
    /// Props and deposits, on a map that has too many for a list.
    Scenery,
}

/// A quad from the origin of its tile, in sixteenths of a world pixel.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BakedQuad {
    pub sprite: SpriteId,
    pub part: Part,
    pub corner: [i32; 2],
    pub axes: [[i32; 2]; 2],
    pub tint: Rgba,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum TileUse {
    /// Cut to the shape of a cell.
    Flat,
    /// Like that, and the only tile of the terrain with this code.
    Terrain(u32),
    /// Cut to a half of its quads.
    Triangle(Triangle),
    /// Within the box of a cell.
    Detail,
    /// For the layer of scenery.
    Tall,
    /// With its origin from the centre of its cell, as in [`BakedQuad`].
    Figure([i32; 2]),
    /// One of the designer's tiles, which is on no sheet of ours.
    Own(Gid),
    /// An index into [`TileBaker::pictures`].
    Picture(usize),
    /// An index into [`TileBaker::relief`].
    Relief(usize),
}

pub(super) type Tile = (TileUse, Vec<BakedQuad>);

pub struct BakedLayer {
    pub level: BakedLevel,
    /// In world pixels.
    pub offset: [f32; 2],
    /// The number of each cell's tile, or 0.
    pub tiles: Plane,
}

/// Something that stands.
#[derive(Clone, Copy)]
pub struct BakedFigure {
    pub tile: u32,
    pub cell: Cell,
    /// From the centre of the cell to the origin of the tile, which it sorts by, in world pixels.
    pub origin: [f32; 2],
    /// `None` for a prop or a deposit.
    pub entity: Option<EntityId>,
    /// How far the ground lifts it, in world pixels.
    pub lift: f32,
    pub(super) is_a_landform: bool,
}

#[derive(Default)]
pub struct BakedMap {
    pub relief: BakedRelief,
    /// The tile of each terrain, by its code.
    pub terrains: FxHashMap<u32, u32>,
    pub layers: Vec<BakedLayer>,
    /// Back to front. An entity that does not show has none.
    pub figures: Vec<BakedFigure>,
    pub auto_layers: Vec<AutoTileLayer>,
    /// The numbers that stand for the designer's own tiles.
    pub own_tiles: FxHashMap<u32, Gid>,
}

/// Numbers tiles from 1 as they are first needed, for any maps with the same shape and size of cell.
#[derive(Default)]
pub struct TileBaker {
    pub(super) numbers: FxHashMap<Tile, u32>,
    /// Auto-tiles that had to be cut or redrawn, each as large as a cell.
    pub(super) pictures: Vec<Pixels>,
    pub(super) relief: Vec<ReliefTile>,
}

/// What a square of cells shows.
#[derive(Default)]
struct BakedSquare {
    /// Each with the index of its cell in the square.
    tiles: Vec<(BakedLevel, usize, Tile)>,
    figures: Vec<(BakedFigure, Tile)>,
}

fn fixed(length: f32) -> i32 {
    (16.0 * length).round() as i32
}

fn from_origin(
    &Quad { sprite, part, corner, axes, tint, .. }: &Quad,
    origin: [f32; 2],
) -> BakedQuad {
    let corner = [0, 1].map(|axis| fixed(corner[axis] - origin[axis]));
    BakedQuad { sprite, part, corner, axes: axes.map(|axis| axis.map(fixed)), tint }
}

fn sum(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

impl TileBaker {
    pub(super) fn number(&mut self, tile: Tile) -> u32 {
        let next = self.numbers.len() as u32 + 1;
        *self.numbers.entry(tile).or_insert(next)
    }

    /// Whether the props and deposits of a map are figures. Opening the export again must not pass the limit on entities.
    pub fn sorts_scenery(scene: &Scene) -> bool {
        2 * scene.grid.size.cells() + scene.map.entities.total() <= MAX_ENTITIES
    }

    pub fn bake(&mut self, scene: &Scene) -> Result<BakedMap, ReadError> {
        let (size, projection, mut baked) =
            (scene.grid.size, scene.grid.projection, BakedMap::default());
        for code in scene
            .art
            .catalog
            .terrains
            .codes()
            .filter(|_| !scene.map.plane(PlaneId::Terrain).is_blank())
        {
            let list = Swatch::Value(PlaneId::Terrain, code.0).draw_list(scene.art, projection);
            let is_ours = scene.auto_tiler().is_none_or(|tiler| !tiler.draws_terrain(code.0));
            let ground = Vec::from_iter(
                list.quads
                    .iter()
                    .filter(|quad| is_ours && quad.sprite.is_tile())
                    .map(|quad| from_origin(quad, [0.0; 2])),
            );
            baked.terrains.insert(code.0, self.number((TileUse::Terrain(code.0), ground)));
        }
        let (mut levels, meter) =
            (BTreeMap::<BakedLevel, FxHashMap<Cell, Packed>>::new(), Meter::start(size.cells()));
        let squares = Vec::from_iter(size.rect().squares(SQUARE));
        baked.relief = self.bake_relief(scene, &squares, &mut baked, &mut levels)?;
        let is_lifted = matches!(baked.relief, BakedRelief::Lifted { .. });
        // Numbered in order, so that the same map always gives the same files.
        for squares in squares.chunks(2 * rayon::current_num_threads()) {
            let cut: Vec<_> = squares
                .par_iter()
                .map(|square| Cutter::new(scene, square, is_lifted).map(Cutter::cut))
                .collect::<Result<_, _>>()?;
            for (square, BakedSquare { tiles, figures }) in squares.iter().zip(cut) {
                let mut numbers = BTreeMap::<BakedLevel, Vec<u32>>::new();
                for (level, index, tile) in tiles {
                    numbers.entry(level).or_insert_with(|| vec![0; square.area() as usize])
                        [index] = self.number(tile);
                }
                for (level, numbers) in numbers {
                    levels.entry(level).or_default().insert(square.origin(), Packed::new(&numbers));
                }
                baked.figures.extend(
                    figures
                        .into_iter()
                        .map(|(figure, tile)| BakedFigure { tile: self.number(tile), ..figure }),
                );
                meter.advance(square.area())?;
            }
        }
        if is_lifted {
            lift_figures(scene, &mut baked.figures)?;
        } else {
            self.bake_auto_tiles(scene, &squares, &mut baked, &mut levels)?;
        }
        for (level, squares) in levels {
            let values = |cells: &CellRect| {
                Ok(squares
                    .get(&cells.origin())
                    .map_or_else(|| vec![0; cells.area() as usize], Packed::to_vec))
            };
            let tiles =
                Plane::build(size, ChunkEdge::new(SQUARE).unwrap_or_default(), |_| None, values)?;
            baked.layers.push(BakedLayer { level, offset: offset_of(scene, level), tiles });
        }
        baked.figures.sort_by_cached_key(|figure| {
            let depth =
                projection.array_to_world(figure.cell.into()).y + f64::from(figure.origin[1]);
            let sort =
                figure.entity.and_then(|id| scene.map.entities.get(id)).map(|entity| entity.sort());
            (
                depth.floor() as i32,
                sort.map(|sort| (sort != Sort::Structures, sort == Sort::Units)),
                figure.cell.y,
                figure.cell.x,
            )
        });
        Ok(baked)
    }
}

/// From the centre of a cell to the origin of its tile on a level.
fn offset_of(scene: &Scene, level: BakedLevel) -> [f32; 2] {
    match level {
        BakedLevel::Ground(_) => DrawList::new(WorldPos::default(), scene.grid.projection)
            .stepped(scene.shift(LayerId::TERRAIN), [-0.5; 2]),
        BakedLevel::Triangles(_, half) => {
            sum(scene.shift(LayerId::TERRAIN), middle_of_triangle(scene, half))
        }
        BakedLevel::Rim | BakedLevel::Details => scene.shift(LayerId::TERRAIN),
        BakedLevel::Plane(plane) => scene.shift(LayerId::Plane(plane)),
        BakedLevel::Relief(level) | BakedLevel::Standing(.., level) => {
            [0.0, -(scene.map.world_step() as f32) * f32::from(level)]
        }
        BakedLevel::Shading | BakedLevel::Scenery | BakedLevel::AutoTiles(_) => [0.0; 2],
    }
}

/// From the centre of a hexagon to the middle of the box round a triangle behind it, in whole pixels of the export.
fn middle_of_triangle(scene: &Scene, half: Triangle) -> [f32; 2] {
    let projection = scene.grid.projection;
    let tile_size = scene.map.tiling.as_deref().unwrap_or(&Tiling::usual(projection)).tile_size;
    let along = if half == Triangle::First { -2.0 } else { -1.0 };
    let half_steps = projection.hexagon().map_or([0.0; 2], |own| own.top().oriented([along, -0.5]));
    let (step, scale) = (projection.half_step(), Tiling::new(projection, tile_size).scale());
    [0, 1].map(|axis| {
        ((half_steps[axis] * step[axis] / scale[axis] + 0.01).round() * scale[axis]) as f32
    })
}

/// Cuts the picture of one square of cells into tiles.
struct Cutter<'a> {
    scene: &'a Scene<'a>,
    square: &'a CellRect,
    list: DrawList,
    /// The ground and the routes are part of the relief.
    is_lifted: bool,
}

impl<'a> Cutter<'a> {
    fn new(scene: &'a Scene<'a>, square: &'a CellRect, is_lifted: bool) -> Result<Self, ReadError> {
        let area = scene.grid.projection.area_of(&square.unwrapped());
        Ok(Self {
            scene,
            square,
            is_lifted,
            list: scene.flat_list::<Blocking>(
                &area.expanded(scene.reach()),
                super::scene::ListUse::Baking,
            )?,
        })
    }

    /// `None` if it is off the map, even where that wraps.
    fn cell_at(&self, [x, y]: [f32; 2]) -> Option<Cell> {
        let (Grid { projection, size, .. }, origin) = (self.scene.grid, self.list.origin);
        let at = projection
            .world_to_array(WorldPos { x: origin.x + f64::from(x), y: origin.y + f64::from(y) });
        Some(Cell::new(at.x.try_into().ok()?, at.y.try_into().ok()?))
            .filter(|&cell| size.contains(cell))
    }

    fn centre_of(&self, cell: Cell) -> [f32; 2] {
        self.list.local(self.scene.grid.projection.array_to_world(cell.into()))
    }

    fn cut(self) -> BakedSquare {
        let (mut found, mut baked) = (Vec::new(), BakedSquare::default());
        for together in self.list.quads.chunk_by(|a, b| (a.stratum, a.foot) == (b.stratum, b.foot))
        {
            match together[0].stratum {
                Stratum::Ground | Stratum::Plane(PlaneId::Route(_)) if self.is_lifted => {}
                Stratum::Ground => self.cut_ground(together, &mut found),
                Stratum::Plane(plane) => {
                    for quad in together {
                        found.extend(
                            self.cells_under(quad)
                                .map(|cell| (BakedLevel::Plane(plane), cell, *quad)),
                        );
                    }
                }
                Stratum::Wall
                | Stratum::Shading
                | Stratum::Wash
                | Stratum::Scenery
                | Stratum::Entities
                | Stratum::Glaze => {}
            }
        }
        self.cut_what_stands(&mut found, &mut baked.figures);
        found.retain(|(_, cell, _)| self.square.contains(*cell));
        found.sort_by_key(|&(level, cell, _)| (level, cell.y, cell.x));
        for on_a_level in found.chunk_by(|a, b| a.0 == b.0) {
            let level = on_a_level[0].0;
            let (offset, tile_use) = (
                offset_of(self.scene, level),
                match level {
                    BakedLevel::Details => TileUse::Detail,
                    BakedLevel::Scenery => TileUse::Tall,
                    BakedLevel::Triangles(_, half) => TileUse::Triangle(half),
                    // Each has only its own piece, whose banks go a little past its edges.
                    BakedLevel::Plane(_) if self.list.hexagon.is_some() => TileUse::Detail,
                    BakedLevel::Ground(_)
                    | BakedLevel::Rim
                    | BakedLevel::AutoTiles(_)
                    | BakedLevel::Shading
                    | BakedLevel::Relief(_)
                    | BakedLevel::Standing(..)
                    | BakedLevel::Plane(_) => TileUse::Flat,
                },
            );
            for stack in on_a_level.chunk_by(|a, b| a.1 == b.1) {
                let (cell, square) = (stack[0].1, self.square);
                let index = (cell.y - square.y.start) as usize * square.x.len()
                    + (cell.x - square.x.start) as usize;
                let origin = sum(self.centre_of(cell), offset);
                baked.tiles.push((
                    level,
                    index,
                    (tile_use, stack.iter().map(|(.., quad)| from_origin(quad, origin)).collect()),
                ));
            }
        }
        baked
    }

    /// `quads` are all those of one point where four cells meet.
    fn cut_ground(&self, quads: &[Quad], found: &mut Vec<(BakedLevel, Cell, Quad)>) {
        let (list, foot) = (&self.list, quads[0].foot);
        if let Some(cell) = self.cell_at(list.stepped(foot, [0.5; 2])) {
            // A terrain that is drawn in quarters is still one overlay.
            for (number, overlay) in
                quads.chunk_by(|a, b| (a.sprite, a.tint) == (b.sprite, b.tint)).enumerate()
            {
                let levels: &[_] = match list.hexagon {
                    Some(_) => &[Triangle::First, Triangle::Second]
                        .map(|half| BakedLevel::Triangles(number, half)),
                    None => &[BakedLevel::Ground(number)],
                };
                found.extend(
                    levels
                        .iter()
                        .flat_map(|&level| overlay.iter().map(move |quad| (level, cell, *quad))),
                );
            }
            return;
        }
        if list.hexagon.is_some() {
            let steps = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5]];
            for cell in steps.into_iter().filter_map(|step| self.cell_at(list.stepped(foot, step)))
            {
                found.extend(quads.iter().map(|quad| (BakedLevel::Rim, cell, *quad)));
            }
            return;
        }
        let shifted = sum(foot, self.scene.shift(LayerId::TERRAIN));
        let axes = [[0.5, 0.0], [0.0, 0.5]].map(|step| list.stepped([0.0; 2], step));
        for (quad, part) in
            quads.iter().flat_map(|quad| (0..4).map(move |corner| (quad, Part::Quarter(corner))))
        {
            let (start, _) = part.share();
            let cell = self.cell_at(list.stepped(foot, start.map(|share| share - 0.25)));
            if let Some(cell) = cell.filter(|_| [Part::Whole, part].contains(&quad.part)) {
                let corner = list.stepped(shifted, start.map(|share| share - 0.5));
                found.push((BakedLevel::Rim, cell, Quad { part, corner, axes, ..*quad }));
            }
        }
    }

    /// Its own cell and, where a route leaves by a corner, the two beside that.
    fn cells_under(&self, quad: &Quad) -> impl Iterator<Item = Cell> {
        let topology = self.scene.grid.projection.topology();
        let exits = if let SpriteId::Route(piece) = quad.sprite { piece.exits } else { 0 };
        let ways = (0..topology.steps().len()).filter(|way| exits >> way & 1 == 1);
        let beside: u8 = ways
            .filter_map(|way| topology.edges_beside(way))
            .flatten()
            .fold(0, |all, edge| all | 1 << edge);
        let steps =
            topology.steps().iter().enumerate().filter(move |(way, _)| beside >> way & 1 == 1);
        let (steps, foot) =
            (steps.map(|(_, step)| [step.u as f32, step.v as f32]).chain([[0.0; 2]]), quad.foot);
        steps.filter_map(move |step| self.cell_at(self.list.stepped(foot, step)))
    }

    fn fits_its_cell(&self, quads: &[Quad], cell: Cell) -> bool {
        let half = self.scene.grid.projection.cell_box().map(|side| side as f32 / 2.0);
        let centre = sum(self.centre_of(cell), self.scene.shift(LayerId::TERRAIN));
        // A sprite's box has a clear margin of about this much.
        const MARGIN: f32 = 3.0;
        let mut corners = quads.iter().flat_map(Quad::corners);
        corners.all(|at| (0..2).all(|axis| (at[axis] - centre[axis]).abs() <= half[axis] + MARGIN))
    }

    /// The cell of a figure. `None` if it is on another copy of a map that wraps.
    fn cell_of(&self, standing: &Standing) -> Option<Cell> {
        let Some(id) = standing.entity else { return self.cell_at(standing.foot) };
        let (grid, cell) = (self.scene.grid, self.scene.map.entities.get(id)?.position.cell);
        let (lap, centre) = (grid.projection.world_bounds(grid.size), self.centre_of(cell));
        let is_near = |axis: usize, wraps: bool, lap: f64| {
            !wraps || f64::from((standing.foot[axis] - centre[axis]).abs()) < lap / 2.0
        };
        (is_near(0, grid.wraps_x(), lap.width()) && is_near(1, grid.wraps_y(), lap.height()))
            .then_some(cell)
    }

    fn cut_what_stands(
        &self,
        found: &mut Vec<(BakedLevel, Cell, Quad)>,
        figures: &mut Vec<(BakedFigure, Tile)>,
    ) {
        let (sorts_scenery, mut of_entities) =
            (TileBaker::sorts_scenery(self.scene), FxHashMap::default());
        for standing in self.list.standing.iter().flatten() {
            let Some(cell) = self.cell_of(standing).filter(|&cell| self.square.contains(cell))
            else {
                continue;
            };
            let (quads, centre) = (&self.list.quads[standing.quads.clone()], self.centre_of(cell));
            if standing.is_sparse_prop && !self.is_lifted && self.fits_its_cell(quads, cell) {
                found.extend(quads.iter().map(|quad| (BakedLevel::Details, cell, *quad)));
            } else if standing.entity.is_none() && !sorts_scenery {
                found.extend(quads.iter().map(|quad| (BakedLevel::Scenery, cell, *quad)));
            } else {
                // The badge of a stack comes later, and joins its unit.
                let index = standing
                    .entity
                    .map_or(figures.len(), |id| *of_entities.entry(id).or_insert(figures.len()));
                if index == figures.len() {
                    let origin =
                        [standing.foot[0] - centre[0], standing.depth - centre[1]].map(f32::floor);
                    let tile_use = TileUse::Figure(origin.map(fixed));
                    figures.push((
                        BakedFigure {
                            tile: 0,
                            cell,
                            origin,
                            entity: standing.entity,
                            lift: 0.0,
                            is_a_landform: standing.is_a_landform,
                        },
                        (tile_use, Vec::new()),
                    ));
                }
                let (figure, (_, all)) = &mut figures[index];
                all.extend(quads.iter().map(|quad| from_origin(quad, sum(centre, figure.origin))));
            }
        }
    }
}
