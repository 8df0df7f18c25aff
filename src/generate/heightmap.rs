//! Heights taken from a grey picture, and the terrain that suits them.

use std::sync::Arc;

use image::imageops::{FilterType, resize};
use image::{ImageBuffer, Luma};

use super::climate::TerrainTable;
use crate::grid::{Cell, CellRect, CellWindow, Noise, Projection, Size};
use crate::storage::{InPassing, Plane, Progress, ReadError};
use crate::world::{Catalog, Level, Map, PlaneId};

pub type Grey = ImageBuffer<Luma<u16>, Vec<u16>>;

/// A picture that has been read as heights.
#[derive(Clone, Debug)]
pub struct HeightPicture {
    pub grey: Arc<Grey>,
    /// It was taken by its brightness.
    pub had_colour: bool,
    /// The level that white stands for, if it is an export of ours.
    pub stated_top: Option<u8>,
}

impl HeightPicture {
    /// Whether it looks like heights, and not like a sheet or a key: it is grey, with many shades and no hard edges.
    pub fn is_likely(&self) -> bool {
        let row = self.grey.rows().nth(self.grey.height() as usize / 2).into_iter().flatten();
        let row = Vec::from_iter(row.map(|pixel| pixel.0[0]));
        let steps = || row.array_windows().map(|[a, b]| a.abs_diff(*b));
        let is_smooth = steps().filter(|&step| step > 0).count() > 15
            && steps().all(|step| step < u16::MAX / 4);
        self.stated_top.is_some() || !self.had_colour && is_smooth
    }
}

impl PartialEq for HeightPicture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.grey, &other.grey)
    }
}

/// A picture that is stretched over a map's array, and what its shades mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightmap {
    pub picture: HeightPicture,
    /// The levels of black and of white.
    pub range: [u8; 2],
    pub sea_level: u8,
    /// Otherwise the levels are terraces.
    pub has_slopes: bool,
    pub suggests_terrain: bool,
}

impl Heightmap {
    /// The level of white, unless the picture states one.
    pub const USUAL_TOP: u8 = 32;
    pub const WORD_ON_COLOUR: &str =
        "The picture is in colour, so its brightness is taken as the height.";

    pub fn new(picture: HeightPicture) -> Self {
        let range = [0, picture.stated_top.unwrap_or(Self::USUAL_TOP)];
        Self { picture, range, sea_level: 0, has_slopes: true, suggests_terrain: true }
    }

    /// The size at which the ground has the picture's proportions, with at most about `cells` cells.
    pub fn best_size(&self, projection: Projection, cells: u64) -> Size {
        let (width, height) = self.picture.grey.dimensions();
        let shrink = (cells as f64 / (f64::from(width) * f64::from(height))).sqrt().min(1.0);
        let squeeze = projection.spacing_ratio().sqrt();
        Size::clamped(
            (f64::from(width) * shrink / squeeze).round() as u32,
            (f64::from(height) * shrink * squeeze).round() as u32,
        )
    }

    pub fn apply(&self, map: &mut Map, catalog: &Catalog) -> Result<(), ReadError> {
        let (size, edge, whole) = (map.size(), map.chunk_edge(), &*self.picture.grey);
        Progress::announce("Height");
        // Where a cell covers many pixels, it gets their mean.
        let [width, height] = [whole.width().min(size.width()), whole.height().min(size.height())];
        let shrunk = ((width, height) != whole.dimensions())
            .then(|| resize(whole, width, height, FilterType::Triangle));
        let (grey, [black, white]) = (shrunk.as_ref().unwrap_or(whole), self.range.map(f32::from));
        let heights = Plane::from_fn(size, edge, |Cell { x, y }| {
            let place = |along: u32, cells: u32, pixels: u32| {
                let at = ((f64::from(along) + 0.5) * f64::from(pixels) / f64::from(cells) - 0.5)
                    .max(0.0);
                ([at as u32, (at as u32 + 1).min(pixels - 1)], (at - f64::from(at as u32)) as f32)
            };
            let ((columns, across), (rows, down)) =
                (place(x, size.width(), width), place(y, size.height(), height));
            let between = |[a, b]: [f32; 2], share: f32| a + (b - a) * share;
            let shade = between(
                rows.map(|y| between(columns.map(|x| grey.get_pixel(x, y).0[0].into()), across)),
                down,
            );
            (between([black, white], shade / f32::from(u16::MAX)) + 0.5) as u32
        })?;
        map.set_plane(PlaneId::Height, heights);
        map.set_plane(PlaneId::Ramp, Plane::filled(size, edge, self.has_slopes.into()));
        map.relief.sea_level = self.sea_level;
        if self.suggests_terrain && !catalog.terrains.is_empty() {
            Progress::announce("Terrain");
            map.set_plane(PlaneId::Terrain, suggested_terrain(map, catalog)?);
        }
        Ok(())
    }
}

/// Sea and shore, fields in the valleys, woods on the slopes, and rock and snow above those.
fn suggested_terrain(map: &Map, catalog: &Catalog) -> Result<Plane, ReadError> {
    let (table, size, sea) =
        (TerrainTable::new(catalog), map.size(), f32::from(map.relief.sea_level));
    let span = (f32::from(map.highest_level()) - sea).max(10.0);
    let patches = Noise::new(1, [size.width() as f32, size.height() as f32], 36.0, 3, 0.5);
    let in_chunk = |cells: &CellRect| {
        let window = CellWindow::new(map.grid(), cells.unwrapped(), [1, 1]);
        let heights =
            map.plane(PlaneId::Height).sample::<InPassing>(&window.columns, &window.rows, 1)?;
        let (mut codes, topology) = (Vec::new(), map.projection.topology());
        window.for_each::<4>(
            &window.inner(),
            std::array::from_fn(|edge| topology.step_across(edge)),
            |own, beside| {
                let [north, east, south, west] = beside.map(|at| {
                    heights[if window.is_on_the_map(at) { at } else { own.index }] as f32
                });
                let (above, slope) = (
                    heights[own.index] as f32 - sea,
                    (north - south).abs().max((east - west).abs()) / 2.0,
                );
                let at = window.at(own.column, own.row);
                let patch = patches
                    .at([at.x as f32 / size.width() as f32, at.y as f32 / size.height() as f32]);
                let altitude = above / span + 0.04 * patch;
                let code = match above {
                    ..-3.0 => table.get(Level::Ocean, 50.0, 50.0),
                    ..0.0 => table.get(Level::Shallows, 50.0, 50.0),
                    0.0 if sea > 0.0 => table.get(Level::Shore, 66.0, 44.0),
                    _ => table.on_relief(
                        altitude,
                        slope,
                        54.0,
                        48.0 + 10.0 * patch + 36.0 * altitude,
                    ),
                };
                codes.push(code.0);
            },
        );
        Ok(codes)
    };
    Plane::build(size, map.chunk_edge(), |_| None, in_chunk)
}
