//! Roads between neighbours. Starts move along them until each is as far from its nearest rival as the others.

use super::Layout;
use crate::generate::dense_grid::SearchTree;
use crate::world::Cost;

/// A road to the middle ends so far from it.
const HUB_RADIUS: f32 = 1.9;

/// The roads that could be built from one cell.
struct RoadPlans {
    tree: SearchTree,
    /// For each cell, what it would cost to travel there along its road, and back.
    costs: Vec<[u32; 2]>,
}

impl RoadPlans {
    fn mean_cost(&self, cell: usize) -> f32 {
        self.costs[cell][0].midpoint(self.costs[cell][1]) as f32
    }
}

impl Layout<'_> {
    /// What a builder minds about a step. `None` if no road can take it.
    fn effort(&self, from: usize, way: usize, to: usize) -> Option<u32> {
        let dense = &self.basis.dense;
        let is_dry = |cell: usize| self.is_open(cell) && !self.has_river[cell];
        let sides = dense
            .topology
            .edges_beside(way)
            .map(|edges| edges.map(|side| dense.neighbour(from, side)));
        // A bridge is straight.
        if !self.is_open(to) && !self.is_a_crossing[to]
            || sides.is_some_and(|[a, b]| {
                ![a, b, Some(from), Some(to)].into_iter().all(|cell| cell.is_some_and(is_dry))
            })
        {
            return None;
        }
        let effort = match self.has_road[to] {
            true => 70,
            false => {
                let bridge =
                    if is_dry(to) { 0 } else { 200 + 500 * u32::from(self.has_river[from]) };
                let climb = 50 * u32::from(self.level(from).abs_diff(self.level(to)));
                // Two roads side by side would be drawn as a ladder.
                let crowding =
                    60 * u32::from(dense.neighbours(to).any(|other| self.has_road[other]));
                45 + self.ground_cost(to) / 4
                    + (130.0 * self.basis.waves.grain[to]) as u32
                    + bridge
                    + climb
                    + crowding
            }
        };
        Some(if sides.is_some() { effort * 7 / 5 } else { effort })
    }

    fn level(&self, cell: usize) -> u8 {
        self.heights[cell].max(super::SEA_DEPTH)
    }

    fn ground_cost(&self, cell: usize) -> u32 {
        self.basis
            .movement
            .ground_cost(self.basis.catalog, self.terrain[cell], false)
            .unwrap_or(Cost::STEP)
            .0
    }

    /// As far as `to`, and `beyond` percent further. `None` if no road can be built to it.
    fn plan(&self, from: usize, to: usize, beyond: u32) -> Option<RoadPlans> {
        let (basis, mut limit) = (self.basis, u32::MAX);
        let is_done = |cell, cost: u32| {
            if cell == to {
                limit = cost.saturating_add(cost / 100 * beyond);
            }
            cost > limit
        };
        let tree = basis.dense.search([from], |from, way, to| self.effort(from, way, to), is_done);
        let on_the_road = basis
            .road
            .and_then(|road| basis.movement.route_cost(basis.catalog.routes.by_code(road)?));
        let step = |from: usize, to: usize| {
            let climb = u32::from(self.level(to).saturating_sub(self.level(from)))
                * basis.movement.climb.unwrap_or_default().0;
            on_the_road.map_or_else(|| self.ground_cost(to), |cost| cost.0) + climb
        };
        let mut costs = vec![[0; 2]; tree.costs.len()];
        for (cell, parent) in tree.order.iter().filter_map(|&cell| Some((cell, tree.parent(cell)?)))
        {
            costs[cell] =
                [costs[parent][0] + step(parent, cell), costs[parent][1] + step(cell, parent)];
        }
        (limit != u32::MAX).then_some(RoadPlans { tree, costs })
    }

    fn lay_road(&mut self, cells: impl IntoIterator<Item = usize>) {
        for cell in cells.into_iter().filter(|_| self.basis.road.is_some()) {
            self.basis.dense.set(&mut self.has_road, cell, true);
        }
    }

    /// The place for a start, near `near`, that costs about `wanted` to go to and to come back from.
    fn site_at(&self, plans: &RoadPlans, wanted: f32, near: usize) -> Option<usize> {
        let dense = &self.basis.dense;
        let error = |cell: usize| {
            plans.costs[cell]
                .map(|cost| (cost as f32 / wanted - 1.0).abs())
                .into_iter()
                .fold(0.0, f32::max)
        };
        let scored = plans.tree.order.iter().filter(|&&cell| error(cell) < 0.2).map(|&cell| {
            let room = dense
                .disc(cell, 4.3)
                .filter(|&(own, _)| self.is_open(own) && !self.has_river[own])
                .map(|(_, distance)| 4.8 - distance);
            (
                cell,
                dense.distance(cell, near) + 300.0 * (error(cell) - 0.02).max(0.0)
                    - 0.5 * room.sum::<f32>(),
            )
        });
        scored.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    /// Neighbours are taken in pairs, and each pair draws together until it is as near as the nearest.
    fn even_out_the_starts(&mut self) -> Option<()> {
        let links = self
            .neighbouring_starts()
            .into_iter()
            .map(|[from, to]| self.plan(to, from, 10).map(|plans| (plans.mean_cost(from), plans)));
        let links = links.collect::<Option<Vec<_>>>()?;
        let wanted = links.iter().map(|(cost, _)| *cost).fold(f32::MAX, f32::min);
        for first in (0..self.starts.len()).step_by(2) {
            let [fixed, moved] = if first + 1 == self.starts.len() {
                [first - 1, first]
            } else {
                [first, first + 1]
            };
            if fixed == first {
                let (cost, plans) = &links[first];
                self.starts[first] =
                    self.site_at(plans, cost.midpoint(wanted), self.starts[first])?;
            }
            let plans = self.plan(self.starts[fixed], self.starts[moved], 15)?;
            self.starts[moved] = self.site_at(&plans, wanted, self.starts[moved])?;
            self.lay_road(plans.tree.way_back(self.starts[moved]));
        }
        Some(())
    }

    /// `None` if that cannot be done.
    pub(super) fn build_roads(&mut self) -> Option<()> {
        let (dense, is_symmetric) = (&self.basis.dense, self.basis.is_symmetric());
        let is_evened = !is_symmetric && self.starts.len() > 2;
        if is_evened {
            self.even_out_the_starts()?;
        }
        let links = self.neighbouring_starts();
        for (number, &[from, to]) in links.iter().enumerate() {
            let has_its_road = is_evened
                && (number % 2 == 0) != (links.len() % 2 == 1 && number + 2 >= links.len());
            if !has_its_road {
                let mut path = Vec::from_iter(self.plan(to, from, 0)?.tree.way_back(from));
                // The partner of this road may come the other way, and the two must be one.
                let swap =
                    dense.orbit(from).zip(dense.orbit(to)).position(|pair| pair == (to, from));
                let meets_it = |&cell: &usize| {
                    swap.and_then(|swap| dense.orbit(cell).nth(swap))
                        .is_some_and(|other| dense.distance(cell, other) < 1.5)
                };
                path.truncate(path.iter().position(meets_it).map_or(path.len(), |met| met + 1));
                self.lay_road(path);
            }
        }
        // With many players, the roads to the middle would be a tangle.
        let every = if self.starts.len() > 5 { 2 } else { 1 };
        for start in
            self.own_starts().into_iter().step_by(every).filter(|_| is_symmetric || links.len() > 3)
        {
            let Some(plans) = self.plan(self.hub, start, 0) else { continue };
            let path = plans
                .tree
                .way_back(start)
                .take_while(|&cell| dense.distance(cell, self.hub) > HUB_RADIUS);
            self.lay_road(Vec::from_iter(path));
        }
        Some(())
    }
}
