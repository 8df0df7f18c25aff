//! Draws a scene into pixels on the CPU.
//!
//! A map repeats few sprites many times, so each is resampled once into a stamp and then copied.

use rustc_hash::FxHashMap;
use std::sync::Arc;

use super::raster_sprite::{self, PHASES, RasterSprite, SpritePlacement};
use super::tile_raster::{TileRasteriser, draw_text};
use super::{Batch, DrawList, Part, Quad, Scene, diagram_pixels, overview};
use super::{Facet, facet_raster, tile_raster};
use crate::art::{Density, Gallery, Pixels, Rgba, SpriteId};
use crate::grid::{CELL_PIXELS, WorldPos, WorldRect};
use crate::storage::Access;

/// Below this many pixels a cell, sprites cannot be made out and each cell is one colour.
pub const LEAST_SPRITE_CELL: f64 = 4.0;

/// With more than this in its stamps, a rasteriser forgets them.
const KEPT_PIXELS: usize = 12_000_000;
const KEPT_TEXTURES: usize = 1500;

/// The part of the world that a picture shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub corner: WorldPos,
    /// Pixels per world pixel.
    pub scale: f64,
    /// Down, there are this many times more. Only tiles are ever drawn so.
    pub stretch: f64,
    pub size: [usize; 2],
}

impl Frame {
    pub fn new(corner: WorldPos, scale: f64, size: [usize; 2]) -> Self {
        Self { corner, scale, stretch: 1.0, size }
    }

    pub fn area(&self) -> WorldRect {
        let WorldPos { x, y } = self.corner;
        let [width, height] = self.size.map(|side| side as f64 / self.scale);
        WorldRect::new(x..x + width, y..y + height / self.stretch)
    }

    /// Pixels for a world pixel, each way.
    pub(super) fn scales(&self) -> [f32; 2] {
        [self.scale as f32, (self.scale * self.stretch) as f32]
    }

    /// How far, in world pixels, a change to one cell can show at this scale.
    pub fn reach(scene: &Scene, scale: f64) -> f64 {
        scene.reach() + overview::MARKER_REACH / scale
    }
}

#[derive(PartialEq, Eq, Hash)]
struct StampKey {
    sprite: SpriteId,
    part: Part,
    phase: [u8; 2],
    axes: [[u32; 2]; 2],
}

/// Keeps its stamps, so use one for each gallery.
#[derive(Default)]
pub struct Rasteriser {
    stamps: FxHashMap<StampKey, RasterSprite>,
    /// How many pixels they have together.
    stamped: usize,
    /// The sprites of facets, so that the gallery need not be locked for each.
    textures: FxHashMap<(SpriteId, Density), Arc<Pixels>>,
    tiles: TileRasteriser,
    /// The canvas writes texts itself, sharp at any zoom.
    leaves_out_texts: bool,
}

impl Rasteriser {
    pub fn without_texts() -> Self {
        Self { leaves_out_texts: true, ..Self::default() }
    }

    pub fn paint<A: Access>(&mut self, scene: &Scene, frame: &Frame) -> Result<Pixels, A::Error> {
        if scene.map.is_of_rooms() {
            return Ok(diagram_pixels::rough(scene, frame));
        }
        // Tiles of a few pixels are still drawn as they are at their own size.
        let is_actual_size =
            scene.tile_layers().is_some_and(|tiles| frame.scale * tiles.tiling.scale()[0] >= 0.99);
        if frame.scale * CELL_PIXELS < LEAST_SPRITE_CELL && !is_actual_size {
            return overview::paint::<A>(scene, frame, self);
        }
        self.paint_sprites::<A>(scene, frame, Pixels::clear(frame.size[0], frame.size[1]))
    }

    pub(super) fn paint_sprites<A: Access>(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        mut pixels: Pixels,
    ) -> Result<Pixels, A::Error> {
        let list =
            Scene { pixel: (1.0 / frame.scale) as f32, ..*scene }.draw_list::<A>(&frame.area())?;
        self.draw_all(&list, scene, frame, &mut pixels);
        Ok(pixels)
    }

    pub(super) fn draw_all(
        &mut self,
        list: &DrawList,
        scene: &Scene,
        frame: &Frame,
        onto: &mut Pixels,
    ) {
        for batch in list.batches() {
            match (batch, scene.tiles) {
                (Batch::Sprites(quads), _) => {
                    for quad in quads {
                        match quad.facet {
                            Some(facet) => self.draw_facet(
                                quad.sprite,
                                &list.facets[facet as usize],
                                [frame.scale as f32; 2],
                                &scene.art.gallery,
                                onto,
                            ),
                            None => self.draw(quad, frame.scale as f32, &scene.art.gallery, onto),
                        }
                    }
                }
                (Batch::Tiles(quads), Some(art)) => {
                    for quad in quads {
                        match quad.facet {
                            Some(facet) => tile_raster::draw_facet(
                                art,
                                quad,
                                &list.facets[facet as usize],
                                frame.scales(),
                                onto,
                            ),
                            None => self.tiles.draw(art, quad, frame, onto),
                        }
                    }
                }
                (Batch::Text(text), _) if !self.leaves_out_texts => draw_text(text, frame, onto),
                (Batch::Tiles(_) | Batch::Text(_), _) => {}
            }
        }
    }

    pub(super) fn draw_facet(
        &mut self,
        sprite: SpriteId,
        facet: &Facet,
        scale: [f32; 2],
        gallery: &Gallery,
        onto: &mut Pixels,
    ) {
        if sprite == SpriteId::White {
            return facet_raster::draw(facet, scale, onto, |_| Rgba::WHITE, Rgba::over);
        }
        let density = Density::for_scale(0.86 * scale[0]);
        if self.textures.len() > KEPT_TEXTURES {
            self.textures.clear();
        }
        let pixels = self
            .textures
            .entry((sprite, density))
            .or_insert_with(|| gallery.pixels(sprite, density));
        let size = [pixels.width, pixels.height];
        let sides = size.map(|side| side as u32 as f32);
        let colour_at = |[u, v]: [f32; 2]| {
            Rgba::between([u * sides[0], v * sides[1]], size, |x, y| pixels.get(x, y))
        };
        facet_raster::draw(facet, scale, onto, colour_at, Rgba::over);
    }

    pub(super) fn draw(&mut self, quad: &Quad, scale: f32, gallery: &Gallery, onto: &mut Pixels) {
        let corner = quad.corner.map(|at| at * scale);
        // What stands joins nothing, so whole pixels will do, and one stamp then serves everywhere.
        // From far away that would line trees up in rows.
        let stands =
            scale > 0.15 && matches!(quad.sprite, SpriteId::Figure(_) | SpriteId::OwnerMask(_));
        let (whole, phase) = raster_sprite::place(if stands {
            corner.map(|at| (at + 0.51).floor())
        } else {
            corner
        });
        let axes = quad.axes.map(|axis| axis.map(|length| length * scale));
        let key = StampKey {
            sprite: quad.sprite,
            part: quad.part,
            phase,
            axes: axes.map(|axis| axis.map(f32::to_bits)),
        };
        if self.stamped > KEPT_PIXELS {
            self.stamps.clear();
            self.stamped = 0;
        }
        let stamp = self.stamps.entry(key).or_insert_with(|| {
            let corner = phase.map(|phase| f32::from(phase) / PHASES as f32);
            let stamp = resampled(&Quad { corner, axes, ..*quad }, scale, gallery);
            self.stamped += stamp.pixel_count();
            stamp
        });
        stamp.press(onto, whole, quad.tint);
    }
}

/// `quad` is in pixels of the result.
fn resampled(quad: &Quad, scale: f32, gallery: &Gallery) -> RasterSprite {
    // Ground has no hard edges, so it can be enlarged a little.
    let density = Density::for_scale(if quad.sprite.is_tile() { 0.86 * scale } else { scale });
    let (pixels, (start, side)) = (gallery.pixels(quad.sprite, density), quad.part.share());
    let size = [pixels.width, pixels.height].map(|side| side as u32 as f32);
    let samples = (density.scale() / scale / 2.0).ceil().clamp(1.0, 4.0) as u32;
    let placement =
        SpritePlacement { corner: quad.corner, axes: quad.axes, is_tile: quad.sprite.is_tile() };
    RasterSprite::new(
        placement.overlapping(),
        None,
        samples,
        |_| true,
        #[inline(always)]
        |at| {
            let at = [0, 1].map(|axis| (start[axis] + at[axis] * side) * size[axis]);
            Rgba::between(at, [pixels.width, pixels.height], |x, y| pixels.get(x, y))
        },
    )
}
