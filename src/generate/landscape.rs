//! Land, climate and deposits from a seed.

use strum::VariantArray;

use super::climate::TerrainTable;
use super::drainage::{Drainage, Land};
use super::{Climate, Landform, Recipe};
use crate::grid::CellSet;
use crate::grid::{Cell, CellRect, Grid, Noise, scramble};
use crate::storage::Paint;
use crate::storage::{Plane, Progress, ReadError};
use crate::world::{Catalog, Code, Kind, Level, Map, Material, PlaneId};
use crate::world::{MAX_HEIGHT, Placement, Sort};

/// Levels are set by looking at no more than this many cells each way.
const SURVEY: u32 = 256;

/// How deep the sea gets, on a map with relief.
pub(super) const SEA_DEPTH: u8 = 6;

/// Shares of the sea, and of the land.
const SHALLOWS: f32 = 0.17;
const SHORE: f32 = 0.045;
const UPLAND: f32 = 0.2;
const PEAKS: f32 = 0.075;

pub(super) struct Landscape {
    grid: Grid,
    recipe: Recipe,
    /// Width and height on the ground, in cells.
    pub extent: [f32; 2],
    height: Noise,
    ridges: Noise,
    warmth: Noise,
    moisture: Noise,
    /// The heights at which the shallows, the shore and the lowland begin.
    coast: [f32; 3],
    /// The ruggedness at which upland and peaks begin.
    relief: [f32; 2],
    pub terrains: TerrainTable,
    /// `None` if it has neither relief nor rivers.
    drainage: Option<Drainage>,
    /// How many levels the highest land is above the sea.
    peak: f32,
    /// Where the points of the drainage are far apart, this fills the ground between them with hills.
    hills: Noise,
    /// Of the river of a valley.
    bends: Noise,
}

/// Returns the heights, if it is to have any.
pub(super) fn shape(
    map: &mut Map,
    catalog: &Catalog,
    recipe: Recipe,
) -> Result<Option<Plane>, ReadError> {
    let mut land = Landscape::new(map.grid(), catalog, recipe);
    if recipe.relief > 0 || recipe.rivers > 0 {
        Progress::announce("Valleys");
        land.drainage =
            Some(Drainage::new(land.grid, land.extent, scramble(recipe.seed, 6), |cell| {
                land.land(cell)
            })?);
    }
    Progress::announce("Terrain");
    let terrain =
        Plane::build(map.size(), map.chunk_edge(), |_| None, |cells| Ok(land.terrains_in(cells)))?;
    for material in catalog.materials.iter() {
        Progress::announce(&material.name);
        map.set_plane(PlaneId::Material(material.code), land.deposits(material, &terrain)?);
    }
    let Some(drainage) = &land.drainage else {
        map.set_plane(PlaneId::Terrain, terrain);
        return Ok(None);
    };
    let mut rivers = drainage.rivers(recipe.rivers, recipe.seed);
    rivers.retain(|&cell, _| land.height(land.place(cell)) >= land.coast[1]);
    let cells = CellSet::from_iter(rivers.keys().copied());
    if let Some(river) = catalog.routes.iter().find(|route| route.is_a_river()) {
        map.paint(PlaneId::Route(river.code), &cells, Paint::Set(1))?;
    }
    map.set_plane(PlaneId::Terrain, terrain);
    if recipe.relief == 0 {
        return Ok(None);
    }
    Progress::announce("Height");
    let mut heights =
        Plane::build(map.size(), map.chunk_edge(), |_| None, |cells| Ok(land.levels_in(cells)))?;
    heights.paint_from(&cells, &heights.clone(), |_, cell, _| Ok(land.level_of(rivers[&cell])))?;
    Ok(Some(heights))
}

/// Gives a map the heights that [`shape`] has returned, with level ground under each structure.
pub(super) fn raise(map: &mut Map, catalog: &Catalog, heights: Plane) -> Result<(), ReadError> {
    map.relief.sea_level = SEA_DEPTH;
    map.set_plane(PlaneId::Height, heights);
    map.set_plane(PlaneId::Ramp, Plane::filled(map.size(), map.chunk_edge(), 1));
    let sites = map
        .entities
        .all(Sort::Structures)
        .map(|own| Vec::from_iter(Placement { catalog, map }.cells_of(own)));
    map.level_ground(catalog, &Vec::from_iter(sites))
}

/// How many levels the highest land is above the sea.
fn peak(grid: Grid, recipe: Recipe) -> f32 {
    f32::from(recipe.relief) / 100.0 * (6.0 + 0.3 * (grid.size.cells() as f32).sqrt()).min(160.0)
}

pub(super) fn highest_level(grid: Grid, recipe: Recipe) -> u8 {
    if recipe.relief == 0 { 0 } else { SEA_DEPTH + peak(grid, recipe).round() as u8 }
}

/// The value that `share` of `values` lie below.
pub(super) fn quantile(values: &mut [f32], share: f32) -> f32 {
    match (share * values.len() as f32 + 0.5) as usize {
        rank if rank >= values.len() => f32::INFINITY,
        0 => f32::NEG_INFINITY,
        rank => *values.select_nth_unstable_by(rank, f32::total_cmp).1,
    }
}

impl Landscape {
    pub fn new(grid: Grid, catalog: &Catalog, recipe: Recipe) -> Self {
        let (width, height) = (grid.size.width(), grid.size.height());
        let stretch = (grid.projection.spacing_ratio() as f32).sqrt();
        let extent = [width as f32 * stretch, height as f32 / stretch];
        let across = (extent[0] * extent[1]).sqrt();
        let size = f32::from(recipe.landmass) / 100.0;
        let landmass = across * (0.04 + 0.46 * size * size);
        let noise = |number, wavelength, octaves, roughness| {
            Noise::new(scramble(recipe.seed, number), extent, wavelength, octaves, roughness)
        };
        let mut land = Self {
            grid,
            recipe,
            extent,
            height: noise(1, landmass, 14, 0.56),
            ridges: noise(2, (across / 6.0).clamp(14.0, 120.0), 5, 0.5),
            warmth: noise(3, across / 8.0, 5, 0.6),
            moisture: noise(4, (across / 6.0).clamp(10.0, 160.0), 6, 0.66),
            coast: [0.0; 3],
            relief: [0.0; 2],
            terrains: TerrainTable::new(catalog),
            drainage: None,
            peak: peak(grid, recipe),
            hills: noise(5, 24.0, 2, 0.5),
            bends: noise(8, extent[0] / 2.5, 2, 0.4),
        };

        let every = |side: u32| (0..side).step_by(side.div_ceil(SURVEY) as usize);
        let cells = every(height).flat_map(|y| every(width).map(move |x| Cell::new(x, y)));
        let survey: Vec<_> =
            cells.map(|cell| land.place(cell)).map(|at| (at, land.height(at))).collect();
        let mut heights: Vec<_> = survey.iter().map(|(_, height)| *height).collect();
        let sea = 1.0 - f32::from(recipe.land) / 100.0;
        land.coast = [sea * (1.0 - SHALLOWS), sea, sea + (1.0 - sea) * SHORE]
            .map(|share| quantile(&mut heights, share));
        let dry = survey.iter().filter(|(_, height)| *height >= land.coast[1]);
        let mut ruggedness: Vec<_> =
            dry.map(|&(at, height)| Self::ruggedness(land.ridges.at(at), height)).collect();
        land.relief = land.thresholds_of_relief(&mut ruggedness);
        land
    }

    /// The ruggedness at which upland and peaks begin, given that of all the land.
    pub fn thresholds_of_relief(&self, ruggedness: &mut [f32]) -> [f32; 2] {
        let amount = f32::from(self.recipe.mountains) / 50.0;
        [UPLAND, PEAKS].map(|share| quantile(ruggedness, 1.0 - share * amount))
    }

    /// The height before any sinking, the ridges, and how much warmer and wetter it is, for each cell row by row.
    pub fn waves(&self) -> [Vec<f32>; 4] {
        [&self.height, &self.ridges, &self.warmth, &self.moisture]
            .map(|noise| self.waves_in(noise, &self.grid.size.rect()))
    }

    /// Warmth and moisture, as percentages.
    #[inline]
    pub fn climate(&self, at: [f32; 2], warmer: f32, wetter: f32) -> [f32; 2] {
        let (from_equator, usual) = ((2.0 * at[1] - 1.0).abs(), f32::from(self.recipe.warmth));
        let warmth = match self.recipe.climate {
            Climate::Planet => {
                38.0 + usual - 62.0 * from_equator - 34.0 * from_equator * from_equator
                    + 30.0 * warmer
            }
            Climate::One => 6.0 + usual + 14.0 * warmer,
        };
        [warmth, f32::from(self.recipe.moisture) + 68.0 * wetter]
    }

    /// A cell's centre as a share of the map's width and height.
    pub fn place(&self, Cell { x, y }: Cell) -> [f32; 2] {
        let stagger = match self.grid.projection.stagger().filter(|own| !own.is_by_columns()) {
            Some(own) if (y % 2 == 0) == own.is_even() => 0.75,
            Some(_) => 0.25,
            None => 0.5,
        };
        [
            (x as f32 + stagger) / self.grid.size.width() as f32,
            (y as f32 + 0.5) / self.grid.size.height() as f32,
        ]
    }

    /// At each cell, row by row.
    fn waves_in(&self, noise: &Noise, CellRect { x, y }: &CellRect) -> Vec<f32> {
        // Rows that are staggered alike have the same columns.
        let period = self.grid.projection.period()[1] as usize;
        let alike = Vec::from_iter((y.start..).take(period).map(|first| {
            let columns = Vec::from_iter(x.clone().map(|x| self.place(Cell::new(x, first))[0]));
            let rows = (first..y.end).step_by(period).map(|y| self.place(Cell::new(0, y))[1]);
            noise.over(&columns, &Vec::from_iter(rows))
        }));
        Vec::from_iter(
            (0..y.len()).map(|row| &alike[row % period][row / period * x.len()..][..x.len()]),
        )
        .concat()
    }

    fn height(&self, at: [f32; 2]) -> f32 {
        self.height.at(at) - self.sinking(at)
    }

    /// How much lower the landform makes a place.
    #[inline]
    pub fn sinking(&self, at: [f32; 2]) -> f32 {
        match self.recipe.landform {
            Landform::Coast => self.sinking_at_the_edges(at),
            Landform::Inland => 0.0,
            Landform::Valley => {
                let aside = (at[1] - 0.5 - 0.3 * self.bends.at([at[0], 0.5])).abs();
                4.0 * (1.0 - aside / 0.07).max(0.0) + 0.7 * (1.0 - aside / 0.5)
            }
        }
    }

    /// Land sinks toward each edge that does not wrap, so that it is seldom cut off there.
    #[inline]
    fn sinking_at_the_edges(&self, at: [f32; 2]) -> f32 {
        let edges = at.into_iter().zip([self.grid.wraps_x(), self.grid.wraps_y()]);
        let nearness = edges
            .filter(|(_, wraps)| !wraps)
            .map(|(at, _)| (1.0 - at.min(1.0 - at) / 0.13).max(0.0));
        nearness.map(|near| 0.6 * near * near).sum::<f32>()
    }

    /// Greatest along winding lines, which become ranges.
    fn ruggedness(ridges: f32, height: f32) -> f32 {
        0.35 * height - ridges.abs()
    }

    fn terrains_in(&self, cells: &CellRect) -> Vec<u32> {
        // Real relief takes the place of the ridges.
        let relief = if self.recipe.relief > 0 { &self.hills } else { &self.ridges };
        let [heights, relief, warmth, moisture] =
            [&self.height, relief, &self.warmth, &self.moisture]
                .map(|noise| self.waves_in(noise, cells));
        Vec::from_iter(cells.cells().enumerate().map(|(index, cell)| {
            self.terrain(
                self.place(cell),
                [heights[index], relief[index], warmth[index], moisture[index]],
            )
            .0
        }))
    }

    #[inline]
    fn terrain(&self, at: [f32; 2], [height, relief, warmer, wetter]: [f32; 4]) -> Code {
        let height = height - self.sinking(at);
        let mut level = self.coast.iter().filter(|&&start| height >= start).count();
        if level == Level::Lowland as usize {
            let ruggedness = Self::ruggedness(relief, height);
            level += self.relief.iter().filter(|&&start| ruggedness >= start).count();
        }
        let [warmth, moisture] = self.climate(at, warmer, wetter);
        if self.recipe.relief > 0 && level > Level::Shore as usize {
            // Low hills have no snow on them.
            let altitude = self.altitude(at, relief) * (self.peak / 14.0).min(1.0) + 0.1 * warmer;
            return self.terrains.on_relief(altitude, 0.0, warmth, moisture);
        }
        self.terrains.get(Level::VARIANTS[level], warmth, moisture)
    }

    fn land(&self, cell: Cell) -> Land {
        let (at, coast) = (self.place(cell), self.coast[1].clamp(-2.0, 2.0));
        let height = self.height(at);
        // The ranges are where a flat map has its peaks.
        let rugged = (1.0
            + 2.0
                * (Self::ruggedness(self.ridges.at(at), height) - self.relief[1].clamp(-2.0, 2.0)))
        .clamp(0.0, 1.2);
        Land { inland: height - coast, uplift: 0.12 + rugged * rugged }
    }

    /// From 0 at the sea to 1.
    #[inline]
    fn altitude(&self, at: [f32; 2], hills: f32) -> f32 {
        let Some(drainage) = &self.drainage else { return 0.0 };
        let height = drainage.height(at);
        if drainage.spacing < 3.0 {
            return height;
        }
        // They only add, so that no hollow lies below a river.
        height + (0.6 + hills).max(0.0) * (0.002 * drainage.spacing).min(0.06) * height.sqrt()
    }

    fn level_of(&self, altitude: f32) -> u32 {
        (u32::from(SEA_DEPTH) + (altitude * self.peak + 0.5) as u32).min(MAX_HEIGHT.into())
    }

    fn levels_in(&self, cells: &CellRect) -> Vec<u32> {
        let [heights, hills] = [&self.height, &self.hills].map(|noise| self.waves_in(noise, cells));
        Vec::from_iter(
            cells
                .cells()
                .zip(heights)
                .zip(hills)
                .map(|((cell, height), hills)| self.level(self.place(cell), height, hills)),
        )
    }

    #[inline]
    fn level(&self, at: [f32; 2], height: f32, hills: f32) -> u32 {
        match self.coast[1] - (height - self.sinking(at)) {
            depth if depth > 0.0 => u32::from(SEA_DEPTH - 1).saturating_sub((depth * 14.0) as u32),
            _ => self.level_of(self.altitude(at, hills)),
        }
    }

    pub fn deposits(&self, material: &Kind<Material>, terrain: &Plane) -> Result<Plane, ReadError> {
        let seed = scramble(self.recipe.seed, 100 + u64::from(material.code.0));
        let veins = Noise::new(seed, self.extent, 7.0, 2, 0.5);
        let least = 0.62 - 0.5 * f32::from(self.recipe.richness) / 100.0;
        let bears = |code| self.recipe.richness > 0 && material.found_in.contains(&Code(code));
        let barren =
            |cells: &CellRect| terrain.uniform_over(cells).filter(|&code| !bears(code)).map(|_| 0);
        Plane::build(terrain.size(), terrain.edge(), barren, |cells| {
            let ground = terrain.values_in(cells)?;
            let amounts =
                self.waves_in(&veins, cells).into_iter().zip(ground).map(|(vein, code)| {
                    let excess = if bears(code) { vein - least } else { 0.0 };
                    // In tenths of a rich deposit, which are round numbers and compress well.
                    let tenths =
                        if excess > 0.0 { (2 + (excess * 40.0) as u64).min(12) } else { 0 };
                    u32::try_from((tenths * u64::from(material.rich)).div_ceil(10))
                        .unwrap_or(u32::MAX)
                });
            Ok(amounts.collect())
        })
    }
}
