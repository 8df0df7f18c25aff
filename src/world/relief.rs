//! Height: a map's settings for it, and the slopes and cliffs that follow from its cells.

use super::{Catalog, Code, Kind, Level, Map, PlaneId, Terrain, Tiling};
use crate::grid::{Cell, CellSet, Lattice, MAX_CORNERS, Topology};
use crate::storage::Plane;
use crate::storage::{Paint, ReadError, Reader};
use rustc_hash::FxHashMap;

/// The highest level. The lowest is 0.
pub const MAX_HEIGHT: u8 = u8::MAX;

/// How a map's heights are drawn, flooded and climbed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relief {
    /// How far one level lifts a diamond, in the map's pixels. `None` is a quarter of a cell's height.
    pub step: Option<u16>,
    /// Every cell that is lower is under water.
    pub sea_level: u8,
    /// The most levels that a step may go up or down without a ramp.
    pub max_climb: u8,
}

impl Default for Relief {
    fn default() -> Self {
        Self { step: None, sea_level: 0, max_climb: 1 }
    }
}

impl Relief {
    /// The largest step. It bounds how far outside a view the ground in that view can lie.
    pub const MAX_STEP: u16 = 256;
    /// The most levels that a ramp leads up to a neighbour.
    pub const RAMP_RISE: u8 = 2;

    /// Of a cell with these values.
    #[inline]
    pub fn elevation(self, height: u32, is_ramp: bool, is_water: bool) -> Elevation {
        let height = height.min(MAX_HEIGHT.into()) as u8;
        let depth = self.sea_level.saturating_sub(height);
        let top = match (is_water || depth > 0, is_ramp) {
            (true, _) => Top::Water,
            (false, true) => Top::Ramp,
            (false, false) => Top::Level,
        };
        Elevation { level: height + depth, depth, top }
    }

    /// Whether one can step between two cells that touch. It is the same both ways.
    #[inline]
    pub fn can_climb(self, a: Elevation, b: Elevation) -> bool {
        let lower = if a.level < b.level { a } else { b };
        let rise = a.level.abs_diff(b.level);
        rise <= self.max_climb || lower.top == Top::Ramp && rise <= Self::RAMP_RISE
    }
}

/// What the top of a cell is like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Top {
    /// There is no cell.
    #[default]
    OffMap,
    Level,
    /// It slopes to meet its neighbours.
    Ramp,
    /// It lies level, and the ramps round it slope to it.
    Water,
}

/// How high a cell is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Elevation {
    /// Its height, or the sea level if that is higher.
    pub level: u8,
    /// How many levels of sea are over it.
    pub depth: u8,
    pub top: Top,
}

impl Elevation {
    /// As [`Elevations::corners`] has them, and then the first again, so that every shape has as many. `at` gives the
    /// cell that is a step away.
    #[inline]
    pub fn corners(topology: Topology, at: impl Fn(Lattice) -> Self) -> [u8; MAX_CORNERS] {
        let own = at(Lattice::default());
        if own.top != Top::Ramp {
            return [own.level; MAX_CORNERS];
        }
        match topology {
            Topology::Square => {
                let side = |u, v| at(Lattice::new(u, v));
                let (by_u, by_v) = ([side(-1, 0), side(1, 0)], [side(0, -1), side(0, 1)]);
                let [a, b, c, d] = [0, 1, 2, 3].map(|corner: usize| {
                    let [u, v] = [corner & 1, corner >> 1];
                    ramp_corner([own, by_u[u], by_v[v], side(2 * u as i64 - 1, 2 * v as i64 - 1)])
                });
                [a, b, c, d, a, a]
            }
            Topology::Hexagonal => {
                let beside: [_; 6] = std::array::from_fn(|edge| at(topology.step_across(edge)));
                std::array::from_fn(|corner| {
                    ramp_corner([own, beside[(corner + 5) % 6], beside[corner]])
                })
            }
        }
    }
}

/// The level that all the ramps have at the corner which these cells share. So no wall parts two ramps.
#[inline]
fn ramp_corner<const N: usize>(cells: [Elevation; N]) -> u8 {
    let levels = |top| cells.iter().filter(move |cell| cell.top == top).map(|cell| cell.level);
    if let Some(water) = levels(Top::Water).max() {
        return water;
    }
    let highest = levels(Top::Ramp).max().unwrap_or(0);
    let above = || levels(Top::Level).filter(|&level| level > highest);
    // A ramp that is cut into a plateau must not lean on the sides of its cutting.
    let leads_up = levels(Top::Ramp).all(|level| level == highest)
        && (2 * above().count() >= cells.len() || levels(Top::Level).all(|level| level > highest));
    let reached = above().filter(|level| leads_up && level - highest <= Relief::RAMP_RISE);
    reached.max().unwrap_or(highest)
}

/// Reads how high the cells of one map are.
///
/// ```
/// use tilewright::grid::Cell;
///
/// let world = tilewright::format::load("sample_maps/earth.twm".as_ref())?;
/// let mut heights = world.map(0).elevations(&world.catalog);
/// assert_eq!(heights.corners(Cell::new(10, 10))?, [0; 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Elevations<'a> {
    map: &'a Map,
    catalog: &'a Catalog,
    /// Of the heights, the ramps and the terrain.
    readers: [Reader<'a>; 3],
}

impl<'a> Elevations<'a> {
    pub(crate) fn terrain(&mut self) -> &mut Reader<'a> {
        &mut self.readers[2]
    }

    /// Of one cell.
    pub fn get(&mut self, cell: Cell) -> Result<Elevation, ReadError> {
        let [heights, ramps, terrain] = &mut self.readers;
        let is_water = self.catalog.is_water(Code(terrain.get(cell)?));
        Ok(self.map.relief.elevation(heights.get(cell)?, ramps.get(cell)? > 0, is_water))
    }

    /// The level of each corner of a cell. Of four, corner 0 has the least `u` and `v`, 1 the greater `u`, 2 the
    /// greater `v`, and 3 both. A hexagon's run clockwise from the start of its edge at lesser `v`.
    pub fn corners(&mut self, cell: Cell) -> Result<Vec<u8>, ReadError> {
        let (grid, mut around) = (self.map.grid(), [Elevation::default(); 9]);
        let middle = grid.cell_to_lattice(cell);
        for (found, index) in around.iter_mut().zip(0..) {
            if let Some(cell) =
                grid.lattice_to_cell(middle + Lattice::new(index % 3 - 1, index / 3 - 1))
            {
                *found = self.get(cell)?;
            }
        }
        let topology = grid.projection.topology();
        let levels =
            Elevation::corners(topology, |step| around[(4 + step.u + 3 * step.v) as usize]);
        Ok(levels[..topology.edges().len()].into())
    }

    /// The level at the centre of a cell's top, where things stand.
    pub fn middle(&mut self, cell: Cell) -> Result<f32, ReadError> {
        let corners = self.corners(cell)?;
        Ok(corners.iter().copied().map(f32::from).sum::<f32>() / corners.len() as f32)
    }

    /// Whether the tops of all these cells lie flat at one level.
    pub fn are_level(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<bool, ReadError> {
        let mut first = None;
        for cell in cells {
            let corners = self.corners(cell)?;
            let first = *first.get_or_insert(corners[0]);
            if corners.iter().any(|&level| level != first) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the sea is over a cell whose terrain is dry.
    pub fn is_flooded(&mut self, cell: Cell) -> Result<bool, ReadError> {
        Ok(self.get(cell)?.depth > 0 && !self.catalog.is_water(Code(self.readers[2].get(cell)?)))
    }
}

impl Catalog {
    /// The lowland that is neither hot nor cold, and neither wet nor dry.
    pub(crate) fn mildest_terrain(&self) -> Code {
        let harshness = |kind: &&Kind<Terrain>| {
            let lowland = kind.habitat.filter(|habitat| habitat.level == Level::Lowland);
            lowland.map_or(u8::MAX, |habitat| {
                habitat.warmth.abs_diff(55) + habitat.moisture.abs_diff(50)
            })
        };
        self.terrains.iter().min_by_key(harshness).map_or(Code::NONE, |kind| kind.code)
    }

    pub(crate) fn is_water(&self, terrain: Code) -> bool {
        self.terrains.by_code(terrain).is_some_and(|kind| kind.water)
    }
}

impl Map {
    /// Whether any of it is raised or flooded.
    pub fn has_relief(&self) -> bool {
        !self.is_of_rooms()
            && (self.relief.sea_level > 0 || !self.plane(PlaneId::Height).is_blank())
    }

    /// The level of a cell's ground, which may be under the sea.
    pub fn height(&self, cell: Cell) -> Result<u8, ReadError> {
        Ok(self.plane(PlaneId::Height).get(cell)?.min(MAX_HEIGHT.into()) as u8)
    }

    /// Makes each of some sites flat, at the middle one of the levels that its corners have.
    pub(crate) fn level_ground(
        &mut self,
        catalog: &Catalog,
        sites: &[Vec<Cell>],
    ) -> Result<(), ReadError> {
        let (mut elevations, mut levels) = (self.elevations(catalog), FxHashMap::default());
        for site in sites {
            let mut corners = site
                .iter()
                .map(|&cell| elevations.corners(cell))
                .collect::<Result<Vec<_>, _>>()?
                .concat();
            corners.sort_unstable();
            levels.extend(site.iter().map(|&cell| (cell, corners[corners.len() / 2])));
        }
        let (cells, before) =
            (CellSet::from_iter(levels.keys().copied()), self.plane(PlaneId::Height).clone());
        self.plane_mut(PlaneId::Height)
            .paint_from(&cells, &before, |_, cell, _| Ok(levels[&cell].into()))?;
        self.paint(PlaneId::Ramp, &cells, Paint::Set(0))
    }

    /// Of its ground or its sea. Reads nothing.
    pub fn highest_level(&self) -> u8 {
        self.relief.elevation(self.plane(PlaneId::Height).statistics().max, false, false).level
    }

    /// For reading many cells that lie near each other.
    pub fn elevations<'a>(&'a self, catalog: &'a Catalog) -> Elevations<'a> {
        self.elevations_by(catalog, Plane::reader)
    }

    /// With [`Plane::reader_in_passing`], for work that goes once through the whole map.
    pub(crate) fn elevations_by<'a>(
        &'a self,
        catalog: &'a Catalog,
        reader: fn(&'a Plane) -> Reader<'a>,
    ) -> Elevations<'a> {
        let planes = [PlaneId::Height, PlaneId::Ramp, PlaneId::Terrain];
        Elevations { map: self, catalog, readers: planes.map(|id| reader(self.plane(id))) }
    }

    /// How far one level lifts a diamond, in the map's pixels. It is at most four cells' height.
    pub fn height_step(&self) -> u16 {
        let [usual, most] = [0.25, 4.0].map(|cells| (cells * self.cell_height()).round() as u16);
        self.relief.step.unwrap_or(usual).min(most).clamp(1, Relief::MAX_STEP)
    }

    /// The same in world pixels.
    pub fn world_step(&self) -> f64 {
        let scale = self
            .tiling
            .as_ref()
            .map_or_else(|| Tiling::usual(self.projection).scale(), |tiling| tiling.scale());
        f64::from(self.height_step()) * scale[1]
    }

    fn cell_height(&self) -> f64 {
        let height = |tiling: &Tiling| tiling.cell_pixels(tiling.made_for)[1];
        self.tiling.as_deref().map_or_else(|| height(&Tiling::usual(self.projection)), height)
    }
}
