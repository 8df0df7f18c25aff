//! Land, climate and deposits from a seed.

use strum::VariantArray;

use crate::grid::{Cell, CellRect, Grid, Noise, Projection, scramble};
use crate::storage::{Plane, Progress, ReadError};
use crate::world::{Catalog, Code, Habitat, Kind, Level, Map, Material, PlaneId};

/// Levels are set by looking at no more than this many cells each way.
const SURVEY: u32 = 256;

/// Warmth and moisture are each looked up in this many steps.
const CLIMATES: usize = 51;

/// Shares of the sea, and of the land.
const SHALLOWS: f32 = 0.17;
const SHORE: f32 = 0.045;
const UPLAND: f32 = 0.2;
const PEAKS: f32 = 0.075;

/// All but the seed run from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub seed: u64,
    /// The percentage of cells that are land.
    pub land: u8,
    /// From islets to continents.
    pub landmass: u8,
    pub warmth: u8,
    pub moisture: u8,
    pub richness: u8,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { seed: 1, land: 45, landmass: 70, warmth: 50, moisture: 50, richness: 50 }
    }
}

struct Landscape {
    grid: Grid,
    recipe: Recipe,
    /// Width and height on the ground, in cells.
    extent: [f32; 2],
    height: Noise,
    ridges: Noise,
    warmth: Noise,
    moisture: Noise,
    /// The heights at which the shallows, the shore and the lowland begin.
    coast: [f32; 3],
    /// The ruggedness at which upland and peaks begin.
    relief: [f32; 2],
    /// By level, warmth and moisture.
    terrains: Vec<Code>,
}

pub(super) fn shape(map: &mut Map, catalog: &Catalog, recipe: Recipe) -> Result<(), ReadError> {
    let land = Landscape::new(map.grid(), catalog, recipe);
    Progress::announce("Terrain");
    let terrain = Plane::from_fn(map.size(), map.chunk_edge(), |cell| land.terrain(cell).0)?;
    for material in catalog.materials.iter() {
        Progress::announce(&material.name);
        map.set_plane(PlaneId::Material(material.code), land.deposits(material, &terrain)?);
    }
    map.set_plane(PlaneId::Terrain, terrain);
    Ok(())
}

/// The value that `share` of `values` lie below.
fn quantile(values: &mut [f32], share: f32) -> f32 {
    match (share * values.len() as f32 + 0.5) as usize {
        rank if rank >= values.len() => f32::INFINITY,
        0 => f32::NEG_INFINITY,
        rank => *values.select_nth_unstable_by(rank, f32::total_cmp).1,
    }
}

impl Landscape {
    fn new(grid: Grid, catalog: &Catalog, recipe: Recipe) -> Self {
        let (width, height) = (grid.size.width(), grid.size.height());
        let stretch =
            if grid.projection == Projection::Layered { std::f32::consts::SQRT_2 } else { 1.0 };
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
            terrains: terrain_table(catalog),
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
        let mut ruggedness: Vec<_> = dry.map(|&(at, height)| land.ruggedness(at, height)).collect();
        land.relief = [UPLAND, PEAKS].map(|share| quantile(&mut ruggedness, 1.0 - share));
        land
    }

    /// A cell's centre as a share of the map's width and height.
    fn place(&self, Cell { x, y }: Cell) -> [f32; 2] {
        let stagger = if self.grid.projection == Projection::Layered {
            0.25 + (y % 2) as f32 / 2.0
        } else {
            0.5
        };
        [
            (x as f32 + stagger) / self.grid.size.width() as f32,
            (y as f32 + 0.5) / self.grid.size.height() as f32,
        ]
    }

    /// Sinks toward each edge that does not wrap, so that land is seldom cut off there.
    fn height(&self, at: [f32; 2]) -> f32 {
        let edges = at.into_iter().zip([self.grid.wraps_x(), self.grid.wraps_y()]);
        let nearness = edges
            .filter(|(_, wraps)| !wraps)
            .map(|(at, _)| (1.0 - at.min(1.0 - at) / 0.13).max(0.0));
        self.height.at(at) - nearness.map(|near| 0.6 * near * near).sum::<f32>()
    }

    /// Greatest along winding lines, which become ranges.
    fn ruggedness(&self, at: [f32; 2], height: f32) -> f32 {
        0.35 * height - self.ridges.at(at).abs()
    }

    fn terrain(&self, cell: Cell) -> Code {
        let at = self.place(cell);
        let height = self.height(at);
        let mut level = self.coast.iter().filter(|&&start| height >= start).count();
        if level == Level::Lowland as usize {
            let ruggedness = self.ruggedness(at, height);
            level += self.relief.iter().filter(|&&start| ruggedness >= start).count();
        }
        let from_equator = (2.0 * at[1] - 1.0).abs();
        let warmth = 38.0 + f32::from(self.recipe.warmth)
            - 62.0 * from_equator
            - 34.0 * from_equator * from_equator
            + 30.0 * self.warmth.at(at);
        let moisture = f32::from(self.recipe.moisture) + 68.0 * self.moisture.at(at);
        let [warmth, moisture] =
            [warmth, moisture].map(|percent| ((percent / 2.0) as usize).min(CLIMATES - 1));
        self.terrains[(level * CLIMATES + warmth) * CLIMATES + moisture]
    }

    fn deposits(&self, material: &Kind<Material>, terrain: &Plane) -> Result<Plane, ReadError> {
        let seed = scramble(self.recipe.seed, 100 + u64::from(material.code.0));
        let veins = Noise::new(seed, self.extent, 7.0, 2, 0.5);
        let least = 0.62 - 0.5 * f32::from(self.recipe.richness) / 100.0;
        let bears = |code| self.recipe.richness > 0 && material.found_in.contains(&Code(code));
        let barren =
            |cells: &CellRect| terrain.uniform_over(cells).filter(|&code| !bears(code)).map(|_| 0);
        Plane::build(terrain.size(), terrain.edge(), barren, |cells| {
            let ground = terrain.values_in(cells)?;
            let amounts = cells.cells().zip(ground).map(|(cell, code)| {
                let excess = if bears(code) { veins.at(self.place(cell)) - least } else { 0.0 };
                // In tenths of a rich deposit, which are round numbers and compress well.
                let tenths = if excess > 0.0 { (2 + (excess * 40.0) as u64).min(12) } else { 0 };
                u32::try_from((tenths * u64::from(material.rich)).div_ceil(10)).unwrap_or(u32::MAX)
            });
            Ok(amounts.collect())
        })
    }
}

/// For each level and climate, the terrain whose habitat is nearest.
fn terrain_table(catalog: &Catalog) -> Vec<Code> {
    let mut table = Vec::new();
    for &level in Level::VARIANTS {
        for (warmth, moisture) in
            (0..CLIMATES * CLIMATES).map(|at| (at / CLIMATES * 2, at % CLIMATES * 2))
        {
            let misfit = |habitat: Habitat| {
                let climate = warmth.abs_diff(habitat.warmth.into()).pow(2)
                    + moisture.abs_diff(habitat.moisture.into()).pow(2);
                let is_sea = |level| level <= Level::Shallows;
                climate
                    + match (level, habitat.level) {
                        (wanted, own) if wanted == own => 0,
                        // Snow and jungle come down to the sea, and snow covers hills.
                        (Level::Shore, Level::Lowland) => 1_200,
                        (Level::Upland, Level::Lowland) => 2_000,
                        (wanted, own) if is_sea(wanted) != is_sea(own) => 1_000_000,
                        (wanted, own) => 30_000 * (wanted as usize).abs_diff(own as usize),
                    }
            };
            let suited =
                catalog.terrains.iter().filter_map(|kind| Some((misfit(kind.habitat?), kind.code)));
            table.push(suited.min().map_or(catalog.terrains.first_code(), |(_, code)| code));
        }
    }
    table
}
