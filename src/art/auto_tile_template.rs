//! A plain sheet in each auto-tile layout, for an artist to paint over.

use image::RgbaImage;

use super::hexagon_sheets::HexagonSheet;
use crate::auto_tile::SheetLayout;
use crate::grid::CellShape;
use crate::world::{Matching, RimLabel};

/// How far in from a side of its tile a path or a blob ends, as a share of that side.
const MARGIN: f32 = 0.25;
const BACKGROUND: [u8; 3] = [86, 140, 190];
const PATH: [u8; 3] = [196, 150, 96];
const TERRAIN: [u8; 3] = [150, 198, 112];

/// Whether a point of a tile has the terrain. Its coordinates run from 0 to 1.
fn is_inside(label: RimLabel, matching: Matching, [u, v]: [f32; 2]) -> bool {
    let (right, below) = (usize::from(u > 0.5), usize::from(v > 0.5));
    if matching == Matching::Corner {
        let [a, b, c, d] = [7, 1, 5, 3].map(|slot| f32::from(label[slot]));
        return (a * (1.0 - u) + b * u) * (1.0 - v) + (c * (1.0 - u) + d * u) * v > 0.5;
    }
    let (x, y) = (u.min(1.0 - u), v.min(1.0 - v));
    match [[6, 2][right], [0, 4][below], [[7, 1], [5, 3]][below][right]]
        .map(|slot| label[slot] == 1)
    {
        [true, true, has_the_corner] => has_the_corner || x.hypot(y) > MARGIN,
        [true, false, _] => y > MARGIN,
        [false, true, _] => x > MARGIN,
        [false, false, _] => (0.5 - x).hypot(0.5 - y) < 0.5 - MARGIN,
    }
}

/// With tiles of this width. Every other one is a shade darker, which shows where each ends.
pub fn auto_tile_template(layout: SheetLayout, shape: CellShape, width: u32) -> RgbaImage {
    let (columns, labels) = layout.template();
    let hexagons = shape.projection().hexagon().map(|own| HexagonSheet { layout, top: own.top() });
    let height = if shape == CellShape::Diamond { width.div_ceil(2) } else { width };
    let [width, height] = hexagons.map_or([width, height], |sheet| sheet.tile_size(width));
    RgbaImage::from_fn(columns * width, labels.len() as u32 / columns * height, |x, y| {
        let (column, row) = (x / width, y / height);
        let [across, down] = [(x % width, width), (y % height, height)]
            .map(|(at, side)| (at as f32 + 0.5) / side as f32);
        let at = match shape {
            CellShape::Square | CellShape::Hexagon(_) => [across, down],
            CellShape::Diamond => [down + across - 0.5, down - across + 0.5],
        };
        let label = labels[(row * columns + column) as usize];
        let colour = match (label, layout) {
            (Some(label), _) if let Some(sheet) = hexagons => {
                match sheet.is_terrain(label, at.map(f64::from)) {
                    Some(true) => TERRAIN,
                    Some(false) if layout == SheetLayout::Triangles => BACKGROUND,
                    _ => return [0; 4].into(),
                }
            }
            _ if !at.iter().all(|along| (0.0..1.0).contains(along)) => return [0; 4].into(),
            (Some(label), _) if is_inside(label, layout.matching(), at) => {
                if layout == SheetLayout::Edges { PATH } else { TERRAIN }
            }
            // A path may lie on anything.
            (_, SheetLayout::Edges) | (None, SheetLayout::Block) => return [0; 4].into(),
            _ => BACKGROUND,
        };
        let [red, green, blue] = colour.map(|channel| channel - 8 * ((column + row) % 2) as u8);
        [red, green, blue, 255].into()
    })
}
