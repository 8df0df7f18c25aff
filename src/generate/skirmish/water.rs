//! Heights and rivers. Land rises along the easiest way up from the water, so that way is downhill all along.

use super::Layout;
use crate::generate::dense_grid::SearchTree;
use crate::generate::landscape::SEA_DEPTH;
use crate::world::Level;

/// The search counts one level as so much.
const LEVEL: f32 = 1000.0;
const SHORTEST_RIVER: usize = 7;
/// With the most rivers, there is one for so many cells of land.
const LAND_FOR_A_RIVER: usize = 170;

impl Layout<'_> {
    pub(super) fn drain(&mut self) {
        let (dense, waves, recipe) = (&self.basis.dense, &self.basis.waves, self.basis.recipe);
        let mut outlets = Vec::from_iter(dense.all().filter(|&cell| self.is_water(cell)));
        if outlets.is_empty() {
            outlets.extend(
                dense
                    .all()
                    .min_by(|&a, &b| waves.heights[a].total_cmp(&waves.heights[b]))
                    .into_iter()
                    .flat_map(|cell| dense.orbit(cell)),
            );
        }
        let steepness = if recipe.relief == 0 { 1.0 } else { f32::from(recipe.relief) / 50.0 };
        // No step on open ground is more than one level, so all of it can be walked.
        let rises = dense.symmetric(|cell| {
            let grain = waves.grain[cell] * waves.grain[cell];
            let rise = match self.levels[cell] {
                Level::Peaks => (steepness * (1.6 + 2.0 * grain)).min(6.0),
                Level::Upland => (steepness * (0.6 + 0.8 * grain)).min(1.0),
                _ => (steepness * (0.04 + 0.6 * grain)).min(1.0),
            };
            (LEVEL * rise) as u32 + 1
        });
        let tree = dense.search(
            outlets,
            |_, way, to| (!dense.is_a_corner(way)).then_some(rises[to]),
            |_, _| false,
        );
        self.heights = dense.symmetric(|cell| match self.levels[cell] {
            _ if recipe.relief == 0 => 0,
            Level::Ocean => SEA_DEPTH - 3,
            Level::Shallows => SEA_DEPTH - 1,
            _ => (f32::from(SEA_DEPTH) + tree.costs[cell] as f32 / LEVEL) as u8,
        });
        if self.basis.river.is_some() {
            self.add_rivers(&tree);
        }
    }

    fn add_rivers(&mut self, tree: &SearchTree) {
        let dense = &self.basis.dense;
        let mut is_barred = dense.symmetric(|cell| self.levels[cell] == Level::Peaks);
        for (cell, _) in
            self.starts.iter().chain([&self.hub]).flat_map(|&middle| dense.disc(middle, 4.3))
        {
            dense.set(&mut is_barred, cell, true);
        }
        // Of the way to the water, if that is clear.
        let mut lengths = vec![Some(0); dense.all().len()];
        for &cell in &tree.order {
            lengths[cell] = tree
                .parent(cell)
                .map_or(Some(0), |below| Some(lengths[below]? + 1).filter(|_| !is_barred[cell]));
        }
        let springs = dense.all().filter_map(|cell| {
            Some((cell, lengths[cell].filter(|&length| length >= SHORTEST_RIVER)?))
        });
        let mut springs = Vec::from_iter(springs.map(|(cell, length)| {
            let liking = if self.levels[cell] == Level::Upland { 1.6 } else { 1.0 };
            (cell, liking * length as f32 * (0.6 + self.random.share()))
        }));
        springs.sort_by(|a, b| b.1.total_cmp(&a.1));
        let land = dense.all().filter(|&cell| !self.is_water(cell)).count();
        let mut wanted = (land * usize::from(self.basis.recipe.rivers))
            .div_ceil(100 * LAND_FOR_A_RIVER * dense.copies());
        let mut is_near_a_river = vec![false; dense.all().len()];
        for (spring, _) in springs {
            if wanted == 0 {
                break;
            }
            if is_near_a_river[spring] {
                continue;
            }
            let mut course = Vec::new();
            for cell in tree.way_back(spring).take_while(|&cell| !self.is_water(cell)) {
                course.push(cell);
                // Side by side, two rivers would be drawn as a pool.
                if dense
                    .topology
                    .edges()
                    .iter()
                    .filter_map(|&way| dense.neighbour(cell, way))
                    .any(|other| self.has_river[other])
                {
                    break;
                }
            }
            let meets_itself = |&cell: &usize| {
                dense.orbit(cell).skip(1).any(|other| dense.distance(cell, other) < 3.0)
            };
            if course.len() >= SHORTEST_RIVER && !course.iter().any(meets_itself) {
                for cell in course {
                    dense.set(&mut self.has_river, cell, true);
                    dense
                        .disc(cell, 5.0)
                        .for_each(|(near, _)| dense.set(&mut is_near_a_river, near, true));
                }
                wanted -= 1;
            }
        }
    }
}
