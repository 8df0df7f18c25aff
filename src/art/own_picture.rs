//! A designer's picture, cut into ground and into what stands on it.

use std::sync::Arc;

use image::RgbaImage;
use image::imageops::{FilterType, crop_imm, resize};

use super::ArtView;
use super::figure::Area;
use super::{Pixels, Rgba};
use crate::grid::CELL_PIXELS;

const CELL: f32 = CELL_PIXELS as f32;

/// A terrain's picture is at most this many cells high.
const MAX_CELLS_HIGH: f32 = 4.0;

/// A part of a sheet.
#[derive(Clone)]
pub(super) struct OwnPicture {
    pub sheet: Arc<RgbaImage>,
    /// Left, top, width and height.
    pub part: [u32; 4],
}

fn cells_wide(view: ArtView) -> usize {
    match view {
        ArtView::Square => 1,
        ArtView::Diamond => 2,
    }
}

impl OwnPicture {
    fn aspect(&self) -> f32 {
        self.part[3] as f32 / self.part[2] as f32
    }

    /// Small pictures are pixel art, and keep their hard edges.
    pub fn scaled(&self, [width, height]: [usize; 2]) -> Pixels {
        let [left, top, columns, rows] = self.part;
        let mut premultiplied = crop_imm(&*self.sheet, left, top, columns, rows).to_image();
        for pixel in premultiplied.pixels_mut() {
            pixel.0 = Rgba([pixel[0], pixel[1], pixel[2], 255]).tinted(Rgba([pixel[3]; 4])).0;
        }
        let filter =
            if columns as usize <= width { FilterType::Nearest } else { FilterType::Triangle };
        let resized = resize(&premultiplied, width as u32, height as u32, filter);
        Pixels { width, height, data: resized.pixels().map(|pixel| Rgba(pixel.0)).collect() }
    }

    fn cells_high(&self, view: ArtView) -> f32 {
        (self.aspect() * cells_wide(view) as f32).clamp(1.0, MAX_CELLS_HIGH)
    }

    /// As a terrain's picture, with a cell `side` pixels high, and how many rows are above that cell.
    fn over_a_cell(&self, view: ArtView, side: usize) -> (Pixels, usize) {
        let height = (self.cells_high(view) * side as f32).round() as usize;
        (self.scaled([cells_wide(view) * side, height]), height - side)
    }

    /// The cell at the bottom of the picture, as a square tile.
    pub fn ground(&self, view: ArtView, side: usize) -> Pixels {
        let (pixels, rise) = self.over_a_cell(view, side);
        // Ground tiles are centred on cells' corners, so the picture is rolled by half.
        let rolled = |at: usize| (at + side / 2) % side;
        // A diamond's rim is ragged, so keep a little inside it.
        let rim = side.div_ceil(32);
        Pixels::from_fn(side, side, |u, v| match view {
            ArtView::Square => pixels.get(rolled(u), rise + rolled(v)),
            ArtView::Diamond => {
                let [u, v] = [u, v].map(|at| rolled(at).clamp(rim, side - rim - 1));
                pixels.get(side + u - v, rise + (u + v).div_ceil(2))
            }
        })
    }

    /// Where a terrain's picture goes. `None` if nothing of it rises above its cell.
    pub fn area_as_a_prop(&self, view: ArtView) -> Option<Area> {
        let size = [cells_wide(view) as f32 * CELL, self.cells_high(view) * CELL];
        (size[1] > CELL + 0.5)
            .then_some(Area { offset: [-size[0] / 2.0, CELL / 2.0 - size[1]], size })
    }

    /// What rises above the cell.
    pub fn prop(&self, view: ArtView, side: usize) -> Pixels {
        let (pixels, rise) = self.over_a_cell(view, side);
        Pixels::from_fn(pixels.width, pixels.height, |x, y| {
            let slope = if view == ArtView::Square { 0 } else { x.abs_diff(side) / 2 };
            if y < rise + slope { pixels.get(x, y) } else { Rgba::CLEAR }
        })
    }

    /// As wide as `share` of a footprint that is `cells` across, standing on the footprint's bottom edge.
    pub fn area_as_a_figure(
        &self,
        view: ArtView,
        is_made_for_it: bool,
        cells: u32,
        share: f32,
    ) -> Area {
        let side = CELL * cells as f32;
        let (width, below_centre) = match (view, is_made_for_it) {
            (ArtView::Square, _) => (side, side / 2.0),
            (ArtView::Diamond, true) => (2.0 * side, side / 2.0),
            (ArtView::Diamond, false) => (1.2 * side, side / 4.0),
        };
        let width = share * width.min(3.0 * side / self.aspect());
        let height = width * self.aspect();
        Area { offset: [-width / 2.0, share * below_centre - height], size: [width, height] }
    }

    /// The box of a ring round the feet of what the picture shows, when that is drawn in `area`.
    pub fn area_of_its_ring(&self, area: Area) -> Area {
        const PROBES: usize = 48;
        let pixels = self.scaled([PROBES; 2]);
        let solid = || {
            let places = (0..PROBES).flat_map(|y| (0..PROBES).map(move |x| [x, y]));
            places.filter(|&[x, y]| pixels.get(x, y).alpha() > 160)
        };
        let bottom = solid().map(|[_, y]| y + 1).max().unwrap_or(PROBES);
        let feet = || solid().filter(|[_, y]| y + PROBES / 5 >= bottom).map(|[x, _]| x);
        let (left, right) =
            (feet().min().unwrap_or(0), feet().max().map_or(PROBES, |last| last + 1));
        let [across, down] = area.size.map(|side| side / PROBES as f32);
        let width = ((right - left) as f32 * across * 1.2 + 8.0).min(area.size[0]).max(0.45 * CELL);
        let size = [width, width / 2.0];
        let middle = area.offset[0] + (left + right) as f32 / 2.0 * across;
        let front = area.offset[1] + bottom as f32 * down + 4.0;
        Area { offset: [middle - width / 2.0, front - size[1]], size }
    }
}

/// A picture has no part set aside for its owner's colour, so it stands in a ring of it. The ring is
/// white, and the figure hides its far half.
pub(super) fn ring(
    area: Area,
    [width, height]: [usize; 2],
    figure: &Pixels,
    figure_area: Area,
) -> Pixels {
    const THICKNESS: f32 = 3.0;
    let (pixel, radii) = (area.size[0] / width as f32, area.size.map(|side| side / 2.0));
    Pixels::from_fn(width, height, |x, y| {
        let from_the_corner =
            [(x as f32 + 0.5) * pixel, (y as f32 + 0.5) * area.size[1] / height as f32];
        let [u, v] = [0, 1].map(|axis| from_the_corner[axis] / radii[axis] - 1.0);
        // Nearly the distance to the ellipse, in world pixels.
        let inside = (1.0 - u.hypot(v)) * u.hypot(v) / (u / radii[0]).hypot(v / radii[1]).max(1e-6);
        let inside = if u.hypot(v) < 0.2 { radii[1] } else { inside };
        let past = |depth: f32| ((inside - depth) / pixel + 0.5).clamp(0.0, 1.0);
        let [column, row] = [0, 1].map(|axis| {
            let share = (area.offset[axis] + from_the_corner[axis] - figure_area.offset[axis])
                / figure_area.size[axis];
            (0.0..1.0)
                .contains(&share)
                .then_some((share * [figure.width, figure.height][axis] as f32) as usize)
        });
        let free =
            1.0 - column.zip(row).map_or(0.0, |(x, y)| f32::from(figure.get(x, y).alpha()) / 255.0);
        let shown = free.max((4.0 * v).clamp(0.0, 1.0));
        let band = |from: f32, to: f32| shown * (past(from) - past(to));
        let edge = Rgba([70, 70, 70, 255]).faded(band(0.2, THICKNESS + 1.6));
        Rgba::WHITE
            .faded(band(1.0, THICKNESS + 1.0))
            .over(edge.over(Rgba::WHITE.faded(0.35 * free * past(1.0))))
    })
}
