//! Terrain taken from a picture, keeping the picture's proportions.

use std::sync::Arc;

use image::RgbaImage;

use super::Legend;
use super::colours::{colour_of, colours_of_a_key};
use super::terrain_picture::{TerrainPicture, commonest};
use crate::grid::{CELL_PIXELS, Cell, Grid, MAX_SIDE, Projection, Size, WorldPos, Wrap};
use crate::storage::{ChunkEdge, Plane, ReadError};
use crate::world::{Catalog, Code};

/// How a picture is laid on an angled map. In the other projections the two are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lay {
    /// It looks on screen as it does in its file, inside the map's diamond.
    Upright,
    /// Its top is the map's north, so it turns with the grid and fills the map.
    AlongGrid,
}

impl Lay {
    /// On a wrapping map, the picture's edges must be the ones that meet.
    pub fn suited_to(wrap: Wrap) -> Self {
        if wrap == Wrap::None { Self::Upright } else { Self::AlongGrid }
    }

    /// The projection in which the picture is upright.
    fn seen_in(self, projection: Projection) -> Projection {
        match projection {
            Projection::Angled if self == Self::AlongGrid => Projection::Overhead,
            Projection::Overhead
            | Projection::Angled
            | Projection::Layered
            | Projection::Restaggered(_)
            | Projection::Hexagonal { .. } => projection,
        }
    }
}

/// Where a picture lies on a map: centred, and as large as fits with its proportions kept.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    projection: Projection,
    /// Where its top left corner is.
    corner: WorldPos,
    world_pixels_each: f64,
}

impl Spread {
    pub fn new(grid: Grid, lay: Lay, picture: [u32; 2]) -> Self {
        let projection = lay.seen_in(grid.projection);
        let [width, height] = picture.map(f64::from);
        let [columns, rows] = [grid.size.width(), grid.size.height()].map(f64::from);
        let centre = projection.smooth_array_to_world([columns / 2.0, rows / 2.0]);
        let far_corner = projection.smooth_array_to_world([columns, rows]);
        let scale = match projection {
            // The picture's corners touch the diamond's nearer pair of sides.
            Projection::Angled => columns.min(rows) * CELL_PIXELS / (width / 2.0 + height),
            Projection::Overhead
            | Projection::Layered
            | Projection::Restaggered(_)
            | Projection::Hexagonal { .. } => (2.0 * (far_corner.x - centre.x) / width)
                .min(2.0 * (far_corner.y - centre.y) / height),
        };
        let corner =
            WorldPos { x: centre.x - scale * width / 2.0, y: centre.y - scale * height / 2.0 };
        Self { projection, corner, world_pixels_each: scale }
    }

    fn pixel_at(self, cell: Cell) -> [f64; 2] {
        let WorldPos { x, y } = self.projection.array_to_world(cell.into());
        [x - self.corner.x, y - self.corner.y].map(|along| along / self.world_pixels_each)
    }

    /// The fractional array coordinates of a point of the picture.
    pub fn place_of(self, pixel: [u32; 2]) -> [f64; 2] {
        let [x, y] = pixel.map(|along| f64::from(along) * self.world_pixels_each);
        self.projection
            .world_to_smooth_array(WorldPos { x: self.corner.x + x, y: self.corner.y + y })
    }
}

#[derive(Clone, Debug)]
pub struct Tracing {
    pub picture: Arc<RgbaImage>,
    pub legend: Legend,
    pub lay: Lay,
}

impl PartialEq for Tracing {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.picture, &other.picture)
            && (&self.legend, self.lay) == (&other.legend, other.lay)
    }
}

impl Tracing {
    /// The size, with about `cells` cells, of which the picture fills the most.
    pub fn best_size(&self, projection: Projection, cells: u64) -> Size {
        let aspect = f64::from(self.picture.width()) / f64::from(self.picture.height());
        let (seen_in, [across, down]) =
            (self.lay.seen_in(projection), self.lay.seen_in(projection).pitch());
        let columns_per_row =
            if seen_in == Projection::Angled { 1.0 } else { aspect * down / across };
        let height = (cells as f64 / columns_per_row).sqrt().round().min(MAX_SIDE.into()) as u32;
        let [columns, rows] = projection.period().map(|lines| lines as u32);
        let height = height.next_multiple_of(rows);
        Size::clamped(
            ((f64::from(height) * columns_per_row).round() as u32)
                .min(MAX_SIDE)
                .next_multiple_of(columns),
            height,
        )
    }

    /// Round the picture goes the terrain most common on its border.
    pub(super) fn terrain(
        &self,
        catalog: &Catalog,
        grid: Grid,
        edge: ChunkEdge,
    ) -> Result<Plane, ReadError> {
        let pixels = [self.picture.width(), self.picture.height()];
        let (spread, [width, height]) =
            (Spread::new(grid, self.lay, pixels), pixels.map(f64::from));
        let pixels_in_a_cell = (CELL_PIXELS / spread.world_pixels_each).max(1.0);
        let shaded = colours_of_a_key(&self.picture)
            .is_none()
            .then(|| TerrainPicture::of(self, pixels_in_a_cell).cleaned(catalog));
        let terrain_at = |x: u32, y: u32| match &shaded {
            Some(shaded) => {
                shaded.at([f64::from(x) / width, f64::from(y) / height].map(|share| share + 1e-9))
            }
            None => self.terrain_of(self.picture.get_pixel(x, y)),
        };
        let across = (0..pixels[0]).flat_map(|x| [(x, 0), (x, pixels[1] - 1)]);
        let down = (0..pixels[1]).flat_map(|y| [(0, y), (pixels[0] - 1, y)]);
        let border =
            across.chain(down).filter(|_| !pixels.contains(&0)).map(|(x, y)| terrain_at(x, y));
        let surround = commonest(border).unwrap_or_default();
        Plane::from_fn(grid.size, edge, |cell: Cell| {
            let [x, y] = spread.pixel_at(cell);
            let inside = (0.0..width).contains(&x) && (0.0..height).contains(&y);
            if inside { terrain_at(x as u32, y as u32).0 } else { surround.0 }
        })
    }

    pub(super) fn terrain_of(&self, pixel: &image::Rgba<u8>) -> Code {
        colour_of(pixel).map_or(Code::NONE, |colour| self.legend.terrain_for(colour))
    }
}
