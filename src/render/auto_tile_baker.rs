//! A map's auto-tiles as tile layers. A tile stays the designer's own wherever it is used whole.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::sheet_writer::{cut_to, hexagon_outline};
use super::tile_baker::TileUse;
use super::tile_raster::TileRasteriser;
use super::{BakedLevel, BakedMap, Frame, Scene, ShownLayer, TileBaker, TileLayerRenderer};
use crate::art::Pixels;
use crate::auto_tile::{AutoTile, AutoTiler, MEETING, Pass, WHOLE};
use crate::grid::Topology;
use crate::grid::{Cell, CellRect, Lattice, Unwrapped, UnwrappedRect, WorldPos};
use crate::storage::{InPassing, Packed, Progress, ReadError};
use crate::world::{Gid, Layer, LayerId, LayerLook, Sort, Tiling};

pub struct AutoTileLayer {
    pub name: String,
    /// The map's layer that it draws.
    pub of: LayerId,
    /// Besides that layer's, in the export's pixels.
    pub offset: [f64; 2],
}

/// A tile or some of its quarters, and the step from the cell that is being drawn to its own.
type Piece = (Gid, u8, (i64, i64));

/// Draws what cannot be had from the designer's sheet as it is.
struct Redrawer<'a> {
    tiles: TileLayerRenderer<'a>,
    tiler: &'a AutoTiler,
    /// The export's, whose cells may have another shape than the tiles were made for.
    tiling: Tiling,
    rasteriser: TileRasteriser,
    /// The number of each tile, by its pieces, whether they lie on corners, and whether it does.
    known: FxHashMap<(Vec<Piece>, [bool; 2]), u32>,
}

impl Redrawer<'_> {
    fn draw(&mut self, pieces: &[Piece], [are_on_corners, is_on_a_corner]: [bool; 2]) -> Pixels {
        let (projection, scale) = (self.tiles.grid.projection, self.tiling.scale());
        let (size, offset) = (
            self.tiling.cell_pixels(projection),
            if is_on_a_corner { self.tiling.corner_offset() } else { [0.0; 2] },
        );
        let ([x, y], centre) = (
            [0, 1].map(|axis| (offset[axis] - size[axis] / 2.0) * scale[axis]),
            projection.lattice_to_world(Lattice::default().centre()),
        );
        let corner = WorldPos { x: centre.x + x, y: centre.y + y };
        let frame = Frame {
            corner,
            scale: 1.0 / scale[0],
            stretch: scale[0] / scale[1],
            size: size.map(|side| side as usize),
        };
        let (mut pixels, layer) =
            (Pixels::clear(frame.size[0], frame.size[1]), Layer::new(LayerId::TERRAIN));
        let shown = ShownLayer { layer: &layer, look: LayerLook::default() };
        for &(gid, quarters, (u, v)) in pieces {
            let placed = self.tiles.placed_auto_tile(
                AutoTile { at: Unwrapped::default(), gid, quarters },
                self.tiler.shape_of(gid),
                are_on_corners,
                &shown,
            );
            if let Some(quad) =
                placed.at(projection.lattice_to_world(Lattice::new(u, v).centre()), &frame.area())
            {
                self.rasteriser.draw(self.tiles.art, &quad, &frame, &mut pixels);
            }
        }
        if projection.hexagon().is_some() {
            let outline = hexagon_outline(projection).map(|at| {
                [0, 1].map(|axis| at[axis] / scale[axis] as f32 + size[axis] as f32 / 2.0)
            });
            cut_to(&mut pixels, &outline);
        }
        pixels
    }

    fn number(
        &mut self,
        pieces: Vec<Piece>,
        corners: [bool; 2],
        baker: &mut TileBaker,
        baked: &mut BakedMap,
    ) -> u32 {
        let key = (pieces, corners);
        if let Some(&number) = self.known.get(&key) {
            return number;
        }
        let is_as_made =
            self.tiling.made_for.cell_shape() == self.tiles.tiling.made_for.cell_shape();
        let number = match key.0[..] {
            [(gid, WHOLE, (0, 0))]
                if is_as_made
                    && corners[0] == corners[1]
                    && self.tiles.suits(gid, self.tiler.shape_of(gid)) =>
            {
                let number = baker.number((TileUse::Own(gid), Vec::new()));
                baked.own_tiles.insert(number, gid);
                number
            }
            _ => {
                let pixels = self.draw(&key.0, corners);
                let index = baker
                    .pictures
                    .iter()
                    .position(|own| own.data == pixels.data)
                    .unwrap_or(baker.pictures.len());
                baker.pictures.extend((index == baker.pictures.len()).then_some(pixels));
                baker.number((TileUse::Picture(index), Vec::new()))
            }
        };
        self.known.insert(key, number);
        number
    }
}

/// The pieces on each cell of a square, by row and column: those of its own tile, and then those of the tiles on
/// corners beyond the array, which a layer has no cell for.
fn pieces_in(
    pass: &Pass,
    square: &CellRect,
    scene: &Scene,
    suits: impl Fn(Gid) -> bool,
) -> [BTreeMap<(u32, u32), Vec<Piece>>; 2] {
    let (projection, mut pieces) = (scene.grid.projection, <[BTreeMap<_, Vec<_>>; 2]>::default());
    let cell_at = |at: Unwrapped| {
        Some(Cell::new(at.x.try_into().ok()?, at.y.try_into().ok()?))
            .filter(|&cell| scene.grid.size.contains(cell))
    };
    let mut add = |level: usize, cell: Option<Cell>, piece| {
        if let Some(cell) = cell.filter(|&cell| square.contains(cell)) {
            pieces[level].entry((cell.y, cell.x)).or_default().push(piece);
        }
    };
    for &AutoTile { at, gid, quarters } in &pass.tiles {
        // Any other tile would not fit a hexagon's box, so each cell gets what lies on it.
        if projection.hexagon().is_some() && (pass.is_on_corners || !suits(gid)) {
            let around = Topology::Hexagonal.steps().iter().copied().chain([Lattice::default()]);
            for step in if pass.is_on_corners { MEETING.to_vec() } else { around.collect() } {
                let cell =
                    cell_at(projection.lattice_to_array(projection.array_to_lattice(at) + step));
                add(1, cell, (gid, quarters, (-step.u, -step.v)));
            }
            continue;
        }
        add(0, cell_at(at), (gid, quarters, (0, 0)));
        if pass.is_on_corners && cell_at(at).is_none() {
            for (quarter, step) in
                MEETING.into_iter().enumerate().filter(|(quarter, _)| quarters >> quarter & 1 == 1)
            {
                add(
                    1,
                    cell_at(projection.lattice_to_array(projection.array_to_lattice(at) + step)),
                    (gid, 1 << quarter, (-step.u, -step.v)),
                );
            }
        }
    }
    pieces
}

impl TileBaker {
    pub(super) fn bake_auto_tiles(
        &mut self,
        scene: &Scene,
        squares: &[CellRect],
        baked: &mut BakedMap,
        levels: &mut BTreeMap<BakedLevel, FxHashMap<Cell, Packed>>,
    ) -> Result<(), ReadError> {
        let Some((tiler, tiles)) = scene.auto_tiler().zip(scene.tile_layers()) else {
            return Ok(());
        };
        let (tiling, catalog) =
            (Tiling::new(scene.grid.projection, tiles.tiling.tile_size), &scene.art.catalog);
        let corner_offset = tiling.corner_offset();
        let is_as_made = tiling.made_for.cell_shape() == tiles.tiling.made_for.cell_shape();
        let mut redrawer = Redrawer {
            tiles,
            tiler: &tiler,
            tiling,
            rasteriser: TileRasteriser::default(),
            known: FxHashMap::default(),
        };
        for of in tiles.layers().map(|shown| shown.layer.id).filter(|&id| tiler.draws(id)) {
            let first = baked.auto_layers.len();
            for square in squares {
                Progress::check()?;
                let UnwrappedRect { x, y } = square.unwrapped();
                let near = UnwrappedRect { x: x.start - 2..x.end + 2, y: y.start - 2..y.end + 2 };
                for (number, pass) in tiler
                    .passes::<InPassing>(scene.map, scene.map.grid(), of, &near)?
                    .into_iter()
                    .enumerate()
                {
                    if baked.auto_layers.len() == first + 2 * number {
                        let name = match pass.kind {
                            Some((list, code)) => catalog.list(list).name_of(code),
                            None if of == LayerId::Entities(Sort::Barriers) => "Wall",
                            None if pass.is_on_corners => "Corner",
                            None => "Cell",
                        };
                        let offset = if pass.is_on_corners { corner_offset } else { [0.0; 2] };
                        baked.auto_layers.extend([("tiles", offset), ("rim", [0.0; 2])].map(
                            |(noun, offset)| AutoTileLayer {
                                name: format!("{name} {noun}"),
                                of,
                                offset,
                            },
                        ));
                    }
                    for (level, cells) in pieces_in(&pass, square, scene, |gid| {
                        is_as_made && tiles.suits(gid, tiler.shape_of(gid))
                    })
                    .into_iter()
                    .enumerate()
                    .filter(|(_, cells)| !cells.is_empty())
                    {
                        let mut numbers = vec![0; square.area() as usize];
                        for ((y, x), pieces) in cells {
                            let index = (y - square.y.start) as usize * square.x.len()
                                + (x - square.x.start) as usize;
                            numbers[index] = redrawer.number(
                                pieces,
                                [pass.is_on_corners, pass.is_on_corners && level == 0],
                                self,
                                baked,
                            );
                        }
                        levels
                            .entry(BakedLevel::AutoTiles(first + 2 * number + level))
                            .or_default()
                            .insert(square.origin(), Packed::new(&numbers));
                    }
                }
            }
        }
        Ok(())
    }
}
