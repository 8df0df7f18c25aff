//! Sea, lowland and mountains, with room at each start and passes and fords between them.

use super::Layout;
use crate::generate::dense_grid::DenseGrid;
use crate::generate::landscape::{Landscape, quantile};
use crate::generate::{Landform, Recipe};
use crate::grid::{Noise, scramble};
use crate::world::Level;

/// So many cells round a start are open ground, and round the middle of the map.
const CLEARING: f32 = 4.6;
const CLEARING_OF_THE_HUB: f32 = 3.2;
/// Water that is wider than this gets a bar of sand, and not a bridge.
const LONGEST_BRIDGE: usize = 5;

/// What the seed gives each cell, whatever the layout. Partners have the same.
pub(super) struct Waves {
    pub heights: Vec<f32>,
    ridges: Vec<f32>,
    /// Warmth and moisture.
    pub climates: Vec<[f32; 2]>,
    /// From 0 to 1, in patches of a few cells.
    pub grain: Vec<f32>,
    /// In steps, for the partner that is nearest to an edge of the map. 0 for a cell that lacks a partner.
    pub from_the_edge: Vec<u32>,
}

impl Waves {
    pub fn new(dense: &DenseGrid, landscape: &Landscape, recipe: Recipe) -> Self {
        // The mean of several waves is flatter than one, unless they are taken at much the same place.
        let gains = dense.symmetric(|cell| {
            let apart =
                dense.orbit(cell).map(|other| dense.distance(cell, other)).fold(0.0, f32::max);
            1.0 + ((dense.copies() as f32).sqrt() - 1.0) * (apart / 24.0).min(1.0)
        });
        let shared = |wave: &dyn Fn(usize) -> f32| dense.averaged(|cell| gains[cell] * wave(cell));
        let [heights, ridges, warmer, wetter] =
            landscape.waves().map(|wave| shared(&|cell| wave[cell]));
        let place = |cell| landscape.place(dense.cell(cell));
        let noise = Noise::new(scramble(recipe.seed, 9), landscape.extent, 6.0, 2, 0.5);
        let grain = shared(&|cell| noise.at(place(cell)))
            .into_iter()
            .map(|own| (0.5 + 1.1 * own).clamp(0.0, 1.0));
        let steps = dense.steps_from(|cell| {
            !dense.is_partnered(cell)
                || dense.neighbours(cell).count() < dense.topology.steps().len()
        });
        let from_the_edge =
            dense.symmetric(|cell| dense.orbit(cell).map(|own| steps[own]).min().unwrap_or(0));
        let margin = 0.08 * landscape.extent[0].min(landscape.extent[1]) + 1.0;
        let heights = dense.symmetric(|cell| {
            let sinking =
                dense.orbit(cell).map(|own| landscape.sinking(place(own))).fold(f32::MIN, f32::max);
            let near = if recipe.landform == Landform::Coast {
                // Bays keep the coast from following the edge.
                let bay = (1.5 + 4.0 * warmer[cell]).clamp(0.7, 3.0);
                (1.0 - from_the_edge[cell] as f32 / (margin * bay)).max(0.0)
            } else {
                0.0
            };
            heights[cell] - sinking - 2.0 * near * near
        });
        let [warmths, moistures] = [0, 1].map(|part| {
            dense.averaged(|cell| {
                landscape.climate(place(cell), warmer[cell], 0.8 * wetter[cell])[part]
            })
        });
        let climates = warmths.into_iter().zip(moistures).map(Into::into).collect();
        Self { heights, ridges, climates, grain: grain.collect(), from_the_edge }
    }
}

impl Layout<'_> {
    pub(super) fn shape_the_land(&mut self) {
        let basis = self.basis;
        let (dense, waves, recipe) = (&basis.dense, &basis.waves, basis.recipe);
        let spacing = self.starts[1..]
            .iter()
            .map(|&other| dense.distance(self.starts[0], other))
            .fold(f32::MAX, f32::min);
        let (mut raised, mut calmed) =
            (vec![0.0_f32; dense.all().len()], vec![0.0_f32; dense.all().len()]);
        let radius = (0.5 * spacing).clamp(7.0, 0.2 * basis.landscape.extent[0].max(35.0));
        for (middle, share) in
            self.starts.iter().map(|&start| (start, 1.0)).chain([(self.hub, 0.7)])
        {
            for (cell, distance) in dense.disc(middle, radius * share) {
                raised[cell] = raised[cell].max(share - distance / radius);
                calmed[cell] = calmed[cell].max(share - distance / 8.0);
            }
        }
        let most =
            |values: &[f32], cell| dense.orbit(cell).map(|own| values[own]).fold(0.0, f32::max);
        let heights = dense.symmetric(|cell| waves.heights[cell] + 0.7 * most(&raised, cell));
        let ruggedness = dense.symmetric(|cell| {
            0.2 * waves.heights[cell].max(-0.3)
                - waves.ridges[cell].abs()
                - 0.5 * most(&calmed, cell)
        });
        let is_inside = |cell: &usize| dense.is_partnered(*cell);
        let sea = quantile(
            &mut Vec::from_iter(dense.all().filter(is_inside).map(|cell| heights[cell])),
            1.0 - f32::from(recipe.land) / 100.0,
        );
        let dry = dense.all().filter(is_inside).filter(|&cell| heights[cell] >= sea);
        let [upland, peaks] = basis
            .landscape
            .thresholds_of_relief(&mut Vec::from_iter(dry.map(|cell| ruggedness[cell])));
        // What lacks a partner would be one player's alone, so nobody can go there.
        let has_a_rim =
            recipe.landform != Landform::Coast && !dense.all().all(|cell| dense.is_partnered(cell));
        let levels = dense.symmetric(|cell| {
            let rim = waves.from_the_edge[cell] as f32 - 3.0 * waves.grain[cell];
            match ruggedness[cell] {
                _ if heights[cell] < sea || !is_inside(&cell) && !has_a_rim => Level::Ocean,
                rugged if rugged >= peaks || has_a_rim && rim < 0.5 => Level::Peaks,
                rugged if rugged >= upland || has_a_rim && rim < 1.5 => Level::Upland,
                _ => Level::Lowland,
            }
        });
        self.levels = dense.without_specks(&dense.without_specks(&levels));
        for (middle, radius) in self
            .own_starts()
            .into_iter()
            .map(|start| (start, CLEARING))
            .chain([(self.hub, CLEARING_OF_THE_HUB)])
        {
            for (cell, _) in dense
                .disc(middle, radius + 1.5)
                .filter(|&(cell, distance)| distance <= radius + 1.5 * waves.grain[cell])
            {
                if !self.is_open(cell) && is_inside(&cell) {
                    dense.set(&mut self.levels, cell, Level::Lowland);
                }
            }
        }
    }

    /// The pairs of starts that are neighbours. Under symmetry, those of the first stand for all.
    pub(super) fn neighbouring_starts(&self) -> Vec<[usize; 2]> {
        let (starts, count) = (&self.starts, self.starts.len());
        if !self.basis.is_symmetric() {
            return (0..count - usize::from(count == 2))
                .map(|player| [starts[player], starts[(player + 1) % count]])
                .collect();
        }
        let dense = &self.basis.dense;
        let mut others = starts[1..].to_vec();
        others.sort_by(|&a, &b| {
            dense.distance(starts[0], a).total_cmp(&dense.distance(starts[0], b))
        });
        others.truncate(2);
        // Under a turn, the way to the one neighbour is the other's way here.
        let is_a_copy = |[a, b]: [usize; 2]| {
            dense.orbit(starts[0]).zip(dense.orbit(a)).any(|pair| pair == (b, starts[0]))
        };
        others.dedup_by(|b, a| is_a_copy([*a, *b]));
        others.into_iter().map(|other| [starts[0], other]).collect()
    }

    /// Opens a way from each start to its neighbours and to the middle, where that takes least.
    pub(super) fn join_the_starts(&mut self) {
        let (dense, waves) = (&self.basis.dense, &self.basis.waves);
        let spokes = self.own_starts().into_iter().map(|start| [start, self.hub]);
        for [from, to] in Vec::from_iter(self.neighbouring_starts().into_iter().chain(spokes)) {
            let step = |_, way, cell: usize| {
                let effort = match self.levels[cell] {
                    _ if self.is_a_crossing[cell] => 14,
                    Level::Ocean | Level::Shallows => 36,
                    Level::Peaks => 44,
                    Level::Shore | Level::Lowland | Level::Upland => 10,
                };
                (!dense.is_a_corner(way) && dense.is_partnered(cell))
                    .then(|| effort + (8.0 * waves.grain[cell]) as u32)
            };
            let path =
                Vec::from_iter(dense.search([from], step, |cell, _| cell == to).way_back(to));
            let stretches =
                Vec::from_iter(path.chunk_by(|&a, &b| self.is_water(a) == self.is_water(b)));
            for stretch in stretches {
                let is_bridged = stretch.len() <= LONGEST_BRIDGE && self.basis.road.is_some();
                for (cell, was_water) in
                    Vec::from_iter(stretch.iter().map(|&cell| (cell, self.is_water(cell))))
                {
                    match self.levels[cell] {
                        _ if was_water && is_bridged => {
                            dense.set(&mut self.is_a_crossing, cell, true)
                        }
                        _ if was_water => self.open_round(cell, Level::Ocean, Level::Shore),
                        _ => self.open_round(cell, Level::Peaks, Level::Upland),
                    }
                }
            }
        }
    }

    /// Makes a gap of two or three cells in one level.
    fn open_round(&mut self, middle: usize, from: Level, to: Level) {
        let dense = &self.basis.dense;
        for (cell, _) in dense.disc(middle, 1.0 + 0.8 * self.basis.waves.grain[middle]) {
            if self.levels[cell] == from && dense.is_partnered(cell) {
                dense.set(&mut self.levels, cell, to);
            }
        }
    }

    /// Gives the coast its shallows and beaches, and each cell the terrain for its level and climate.
    pub(super) fn cover_the_land(&mut self) {
        let basis = self.basis;
        let (dense, waves, catalog) = (&basis.dense, &basis.waves, basis.catalog);
        let from_land = dense.search(
            dense.all().filter(|&cell| !self.is_water(cell)),
            |_, way, _| Some(if dense.is_a_corner(way) { 14 } else { 10 }),
            |_, cost| cost > 40,
        );
        let is_coastal = |cell| dense.neighbours(cell).any(|other| self.is_water(other));
        let beaches = if basis.recipe.landform == Landform::Coast { 0.38 } else { 0.62 };
        self.levels = dense.symmetric(|cell| match self.levels[cell] {
            Level::Ocean if from_land.costs[cell] as f32 <= 14.0 + 18.0 * waves.grain[cell] => {
                Level::Shallows
            }
            Level::Lowland if waves.grain[cell] > beaches && is_coastal(cell) => Level::Shore,
            level => level,
        });
        let is_passable = |code: &_| basis.movement.ground_cost(catalog, *code, false).is_some();
        let plain = std::iter::once(catalog.mildest_terrain())
            .chain(catalog.terrains.codes())
            .find(is_passable)
            .unwrap_or_default();
        let suited = dense.symmetric(|cell| {
            let [warmth, moisture] = waves.climates[cell];
            Some(basis.landscape.terrains.get(self.levels[cell], warmth, moisture))
                .filter(|code| is_passable(code) || !self.is_open(cell))
                .unwrap_or(plain)
        });
        let even = dense.without_specks(&suited);
        let is_alike = |cell: usize| {
            self.is_open(cell) && is_passable(&even[cell]) && !catalog.is_water(even[cell])
        };
        self.terrain = dense
            .all()
            .map(|cell| if is_alike(cell) { even[cell] } else { suited[cell] })
            .collect();
    }
}
