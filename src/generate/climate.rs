//! Which terrain suits a level and a climate.

use strum::VariantArray;

use crate::world::{Catalog, Code, Habitat, Level};

/// Warmth and moisture are each looked up in this many steps.
const CLIMATES: usize = 51;

/// By level, warmth and moisture.
pub(super) struct TerrainTable(Vec<Code>);

impl TerrainTable {
    pub fn new(catalog: &Catalog) -> Self {
        Self(terrain_table(catalog))
    }

    /// Warmth and moisture are percentages.
    pub fn get(&self, level: Level, warmth: f32, moisture: f32) -> Code {
        let [warmth, moisture] =
            [warmth, moisture].map(|percent| ((percent / 2.0) as usize).min(CLIMATES - 1));
        self.0[(level as usize * CLIMATES + warmth) * CLIMATES + moisture]
    }

    /// For land that has real height, where it is colder the higher it is. `altitude` is from 0 at the sea to 1 on
    /// the highest peak, and `slope` is in levels for each cell.
    pub fn on_relief(&self, altitude: f32, slope: f32, warmth: f32, moisture: f32) -> Code {
        match altitude {
            0.84.. => self.get(Level::Lowland, 0.0, 50.0),
            _ if altitude > 0.66 || slope > 2.4 && altitude > 0.3 => {
                self.get(Level::Peaks, warmth, moisture)
            }
            0.5.. => self.get(Level::Upland, warmth - 30.0 * altitude, moisture),
            _ => self.get(Level::Lowland, warmth - 30.0 * altitude, moisture),
        }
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
