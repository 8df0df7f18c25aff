//! Draws the tiles of a [`TileBaker`] on a few padded sheets.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rayon::prelude::*;

use super::tile_baker::{BakedQuad, TileUse, Triangle};
use super::{Quad, Rasteriser, Stratum, TileBaker};
use crate::art::{Gallery, Pixels, Rgba, SpriteId};
use crate::grid::{CellShape, LatticePoint, Projection};
use crate::world::Tiling;

/// What every graphics card takes.
const MAX_SHEET_SIDE: usize = 4096;
/// Each tile's edge is repeated this far round it, so that no hairline shows at a fractional zoom.
pub const SHEET_PADDING: u32 = 1;
/// A figure that goes further than this from its origin, in world pixels, is a large one.
const LARGE: f32 = 116.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum SheetKind {
    Ground,
    Figures,
    /// Large figures.
    Buildings,
    Scenery,
}

/// Tiles of one size, in rows.
pub struct Sheet {
    pub kind: SheetKind,
    /// The picture, as a file.
    pub png: Vec<u8>,
    pub size: [u32; 2],
    pub tile_size: [u32; 2],
    /// From the top left of a tile to its origin, which is in its middle across.
    pub origin: [f64; 2],
    /// The number of each, in order.
    pub tiles: Vec<u32>,
}

pub struct SheetWriter<'a> {
    pub gallery: &'a Gallery,
    pub projection: Projection,
    /// As a [`Tiling`] has it.
    pub tile_size: [u32; 2],
}

type NumberedTile<'a> = (u32, TileUse, &'a [BakedQuad]);

/// How far some quads go from their origin, in world pixels: to either side, up, and down.
fn reach<'a>(quads: impl Iterator<Item = &'a BakedQuad>) -> [f32; 3] {
    let mut reach = [16; 3];
    for BakedQuad { corner: [x, y], axes: [[ax, ay], [bx, by]], .. } in quads {
        for [x, y] in [[*x, *y], [x + ax, y + ay], [x + bx, y + by], [x + ax + bx, y + ay + by]] {
            reach = [reach[0].max(x.abs()), reach[1].max(-y), reach[2].max(y)];
        }
    }
    reach.map(|length| length as f32 / 16.0)
}

impl SheetWriter<'_> {
    /// A tile's pixels for a world pixel, each way.
    pub fn scale(&self) -> [f32; 2] {
        Tiling::new(self.projection, self.tile_size).scale().map(|scale| (1.0 / scale) as f32)
    }

    pub fn sheets(&self, baker: &TileBaker) -> io::Result<Vec<Sheet>> {
        // With the scenery elsewhere the figures are few, and have room for the buildings among them.
        let has_scenery = baker.numbers.keys().any(|(tile_use, _)| *tile_use == TileUse::Tall);
        let is_large =
            |quads: &[BakedQuad]| reach(quads.iter()).iter().any(|&length| length > LARGE);
        let mut kinds = BTreeMap::<SheetKind, Vec<NumberedTile>>::new();
        for ((tile_use, quads), &number) in &baker.numbers {
            let kind = match tile_use {
                TileUse::Flat
                | TileUse::Terrain(_)
                | TileUse::Triangle(_)
                | TileUse::Detail
                | TileUse::Picture(_)
                | TileUse::Relief(_) => SheetKind::Ground,
                TileUse::Own(_) => continue,
                TileUse::Tall => SheetKind::Scenery,
                TileUse::Figure(_) if !has_scenery && is_large(quads) => SheetKind::Buildings,
                TileUse::Figure(_) => SheetKind::Figures,
            };
            kinds.entry(kind).or_default().push((number, *tile_use, quads));
        }
        let reach_of =
            |kind| reach(kinds.get(&kind).into_iter().flatten().flat_map(|(.., quads)| *quads));
        // With the same room under each figure, their objects' `y` sorts them.
        let below =
            reach_of(SheetKind::Figures)[2].max(reach_of(SheetKind::Buildings)[2].min(LARGE));
        let ([across, down], mut sheets) = (self.scale(), Vec::new());
        for (&kind, tiles) in &kinds {
            let [aside, up, own_below] = reach_of(kind);
            let [aside, up, below] = [aside * across, up * down, own_below.max(below) * down]
                .map(|length| length.ceil() as u32);
            let (size, origin) = match kind {
                SheetKind::Ground => {
                    let cell =
                        Tiling::new(self.projection, self.tile_size).cell_pixels(self.projection);
                    (cell.map(|side| side as u32), cell.map(|side| side / 2.0))
                }
                _ => ([2 * aside, up + below], [aside, up].map(f64::from)),
            };
            let mut tiles = tiles.clone();
            tiles.sort_unstable_by_key(|(number, ..)| *number);
            let [columns, rows] =
                size.map(|side| (MAX_SHEET_SIDE / (side + 2 * SHEET_PADDING) as usize).max(1));
            for tiles in tiles.chunks(columns * rows) {
                let squarish = (tiles.len() * size[1] as usize / size[0] as usize).isqrt();
                let columns =
                    squarish.max(tiles.len().div_ceil(rows)).min(columns).min(tiles.len());
                let padded = size.map(|side| side + 2 * SHEET_PADDING);
                let sheet = Sheet {
                    kind,
                    png: Vec::new(),
                    size: [
                        columns as u32 * padded[0],
                        tiles.len().div_ceil(columns) as u32 * padded[1],
                    ],
                    tile_size: size,
                    origin,
                    tiles: tiles.iter().map(|(number, ..)| *number).collect(),
                };
                sheets.push((sheet, tiles.to_vec()));
            }
        }
        let drawn = sheets
            .into_par_iter()
            .map(|(sheet, tiles)| Ok(Sheet { png: self.png(&sheet, &tiles, baker)?, ..sheet }));
        drawn.collect()
    }

    /// One row of tiles is drawn at a time, as a whole sheet would take 64 MB.
    fn png(&self, sheet: &Sheet, tiles: &[NumberedTile], baker: &TileBaker) -> io::Result<Vec<u8>> {
        let (padding, size) = (SHEET_PADDING as usize, sheet.tile_size.map(|side| side as usize));
        let [wide, high] = size.map(|side| side + 2 * padding);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, sheet.size[0], sheet.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Paeth);
        let mut file = encoder.write_header()?;
        let mut stream = file.stream_writer_with_size(1 << 16)?;
        let mut line = vec![[0; 4]; sheet.size[0] as usize];
        for tiles in tiles.chunks(line.len() / wide) {
            let draw = |rasteriser: &mut _, tile: &NumberedTile| match tile.1 {
                TileUse::Picture(index) => baker.pictures[index].clone(),
                TileUse::Relief(index) => {
                    let (slice, pictures) = &baker.relief[index];
                    slice.draw(size, self.scale(), (self.gallery, pictures), rasteriser)
                }
                _ => self.draw(tile, size, sheet.origin, rasteriser),
            };
            let drawn = tiles.par_iter().map_init(Rasteriser::default, draw).update(|pixels| {
                pixels.data.iter_mut().for_each(|pixel| pixel.0 = pixel.straight());
            });
            let drawn: Vec<_> = drawn.collect();
            line.fill([0; 4]);
            for y in (0..high).map(|y| y.saturating_sub(padding).min(size[1] - 1)) {
                for (pixels, targets) in drawn.iter().zip(line.chunks_mut(wide)) {
                    let row = &pixels.data[y * pixels.width..][..size[0]];
                    for (target, pixel) in targets[padding..].iter_mut().zip(row) {
                        *target = pixel.0;
                    }
                    targets[..padding].fill(row[0].0);
                    targets[padding + size[0]..].fill(row[size[0] - 1].0);
                }
                stream.write_all(line.as_flattened())?;
            }
        }
        stream.finish()?;
        file.finish()?;
        Ok(bytes)
    }

    fn draw(
        &self,
        &(_, tile_use, quads): &NumberedTile,
        [width, height]: [usize; 2],
        origin: [f64; 2],
        rasteriser: &mut Rasteriser,
    ) -> Pixels {
        let (mut pixels, [across, down]) = (Pixels::clear(width, height), self.scale());
        // The rasteriser has one scale, so what it lacks of the other is made up here.
        let loose = |[x, y]: [i32; 2]| [x as f32 / 16.0, y as f32 / 16.0 * down / across];
        for &BakedQuad { sprite, part, corner, axes, tint } in quads {
            let corner = [0, 1].map(|axis| loose(corner)[axis] + origin[axis] as f32 / across);
            let quad = Quad {
                sprite,
                part,
                corner,
                axes: axes.map(loose),
                tint,
                stratum: Stratum::Ground,
                foot: corner,
                facet: None,
            };
            rasteriser.draw(&quad, across, self.gallery, &mut pixels);
            // There are thousands, and few are on a second tile.
            if matches!(sprite, SpriteId::Blend { .. }) {
                self.gallery.forget(sprite);
            }
        }
        let in_pixels =
            |[x, y]: [f32; 2]| [x * across + origin[0] as f32, y * down + origin[1] as f32];
        match (tile_use, self.projection.cell_shape(), quads.first()) {
            (TileUse::Flat | TileUse::Terrain(_), CellShape::Diamond, _) => {
                cut_to_a_diamond(&mut pixels)
            }
            (TileUse::Flat, CellShape::Hexagon(_), _) => {
                cut_to(&mut pixels, &hexagon_outline(self.projection).map(in_pixels))
            }
            (TileUse::Triangle(half), _, Some(&BakedQuad { corner, axes: [u, v], .. })) => {
                let shares = if half == Triangle::First {
                    [[0, 0], [1, 0], [0, 1]]
                } else {
                    [[1, 0], [1, 1], [0, 1]]
                };
                let corners = shares.map(|[a, b]| {
                    [0, 1].map(|axis| (corner[axis] + a * u[axis] + b * v[axis]) as f32 / 16.0)
                });
                cut_to(&mut pixels, &corners.map(in_pixels));
            }
            _ => {}
        }
        pixels
    }
}

/// What is opaque goes one pixel further, as padding does on a square.
fn cut_to_a_diamond(pixels: &mut Pixels) {
    let (width, height) = (pixels.width, pixels.height);
    for x in 0..width {
        let inset = ((x as f32 + 0.5) / width as f32 - 0.5).abs() * height as f32;
        let outside = ((inset - 0.5).ceil().max(0.0) as usize).min(height / 2);
        for row in 0..outside {
            for (y, inner) in [(row, row + 1), (height - 1 - row, height - 2 - row)] {
                let beside = pixels.get(x, inner);
                let is_padding =
                    row + 1 == outside && outside < height / 2 && beside.alpha() == 255;
                pixels.data[y * width + x] = if is_padding { beside } else { Rgba::CLEAR };
            }
        }
    }
}

/// From its centre, in world pixels.
pub(super) fn hexagon_outline(projection: Projection) -> [[f32; 2]; 6] {
    let corners =
        projection.corner_steps().map(|[u, v]| projection.lattice_to_world(LatticePoint { u, v }));
    corners.map(|at| [at.x as f32, at.y as f32])
}

/// Clears what is outside a convex outline that runs clockwise. What is opaque goes a pixel further.
pub(super) fn cut_to(pixels: &mut Pixels, outline: &[[f32; 2]]) {
    let sides = Vec::from_iter(
        outline.iter().zip(outline.iter().cycle().skip(1)).filter(|(a, b)| a != b).map(|(a, b)| {
            let length = (b[0] - a[0]).hypot(b[1] - a[1]);
            (*a, [(b[1] - a[1]) / length, (a[0] - b[0]) / length])
        }),
    );
    for (index, pixel) in pixels.data.iter_mut().enumerate() {
        // A little off its centre, so that a pixel on a shared side goes to just one of two tiles.
        let [x, y] = [(index % pixels.width) as f32 + 0.503, (index / pixels.width) as f32 + 0.51];
        let outside = sides
            .iter()
            .map(|(from, normal)| (x - from[0]) * normal[0] + (y - from[1]) * normal[1]);
        if outside.fold(f32::MIN, f32::max) > if pixel.alpha() == 255 { 1.0 } else { 0.0 } {
            *pixel = Rgba::CLEAR;
        }
    }
}
