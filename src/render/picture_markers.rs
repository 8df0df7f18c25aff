//! Symbols and names on a picture of a map.

use image::RgbaImage;
use image::imageops::overlay;
use rustc_hash::FxHashMap;

use super::{DrawList, Markers, Rasteriser, Scene, place_names};
use crate::art::{self, Pixels, Rgba};
use crate::grid::{CELL_PIXELS, Grid, WorldPos, WorldRect, Wrap};

/// A picture is taken to be seen this many points across at most, so a larger one has larger markers.
const VIEWED_SIDE: f32 = 2000.0;
/// A picture smaller than this would be all markers.
const LEAST_MARKED_SIDE: u32 = 400;
/// From the middle of a symbol to the edge of a picture that holds it, in points.
const SYMBOL_REACH: f32 = 20.0;

/// `picture` shows `area` of the scene.
pub fn add_markers(picture: &mut RgbaImage, scene: &Scene, area: &WorldRect) {
    let (width, height) = picture.dimensions();
    if width.max(height) < LEAST_MARKED_SIDE {
        return;
    }
    let (grid, catalog) = (Grid { wrap: Wrap::None, ..scene.grid }, &scene.art.catalog);

    let point = (width.max(height) as f32 / VIEWED_SIDE).max(1.0);
    let extent = [width, height].map(|side| side as f32 / point);
    let cell = extent[0] * (CELL_PIXELS / area.width()) as f32;
    let surface = scene.surface();
    let markers = Markers::choose(catalog, scene.map, grid, Markers::step_of(cell));
    let shown = Vec::from_iter(markers.within(grid, &scene.ground_under(area)).into_iter().map(
        |(marker, at)| {
            let level = scene.map.relief.sea_level.max(scene.map.height(marker.cell).unwrap_or(0));
            let at = surface.as_ref().map_or(at, |surface| surface.to_view(at, level.into()));
            let shares = [(at.x - area.min.x) / area.width(), (at.y - area.min.y) / area.height()];
            (marker, [0, 1].map(|axis| shares[axis] as f32 * extent[axis]))
        },
    ));
    let mut lay = |part: &RgbaImage, [x, y]: [f32; 2]| {
        overlay(picture, part, (x * point).round() as i64, (y * point).round() as i64)
    };

    let mut symbols = FxHashMap::default();
    for &(marker, at) in shown.iter().rev() {
        let Some(piece) = marker.symbol.and_then(|symbol| scene.art.gallery.symbol(symbol)) else {
            continue;
        };
        let drawn = symbols.entry((marker.symbol, marker.owner)).or_insert_with(|| {
            let (mut list, side) = (
                DrawList::new(WorldPos::default(), grid.projection),
                (2.0 * SYMBOL_REACH * point) as usize,
            );
            list.push_piece(
                piece,
                [SYMBOL_REACH; 2],
                1.0,
                Rgba::WHITE,
                piece.mask_tint(catalog, marker.owner),
            );
            let (mut pixels, mut rasteriser) = (Pixels::clear(side, side), Rasteriser::default());
            for quad in &list.quads {
                rasteriser.draw(quad, point, &scene.art.gallery, &mut pixels);
            }
            pixels.to_picture()
        });
        lay(drawn, at.map(|along| along - SYMBOL_REACH));
    }
    let letter = |name: &str| {
        let pixels = art::label_pixels(name, point)?;
        Some((pixels.to_picture(), [pixels.width, pixels.height].map(|side| side as f32 / point)))
    };
    for (name, corner) in place_names(&shown, cell, extent, letter) {
        lay(&name, corner);
    }
}
