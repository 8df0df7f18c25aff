//! Roughly where the players start: spread evenly round the middle, on land if that can be had.

use super::Basis;
use crate::generate::random::Random;
use crate::grid::Cell;

/// Of the ring, as a share of the map's width and of its height.
const RADIUS: f32 = 0.32;
/// Round a wrap, players on a wider ring would be back to back.
const RADIUS_ON_A_WRAP: f32 = 0.27;
/// So many points are spaced round the ring.
const POINTS: usize = 240;
const RINGS_TRIED: usize = 4;
const CELLS_TRIED: usize = 24;

impl Basis<'_> {
    /// `at` is a share of the map's width and of its height.
    pub(super) fn cell_at(&self, [x, y]: [f32; 2]) -> usize {
        let size = self.dense.grid.size;
        let along = |share: f32, side: u32| ((share * side as f32) as u32).min(side - 1);
        self.dense.index(Cell::new(along(x, size.width()), along(y, size.height())))
    }

    /// In their order round the middle, unless they are partners. `None` if there is no room for those.
    pub(super) fn choose_sites(&self, random: &mut Random) -> Option<Vec<usize>> {
        if self.is_symmetric() {
            return self.partnered_sites(random);
        }
        let lowest = |sites: &Vec<usize>| {
            sites.iter().map(|&site| self.waves.heights[site]).fold(f32::MAX, f32::min)
        };
        (0..RINGS_TRIED)
            .map(|_| self.ring(random.share()))
            .max_by(|a, b| lowest(a).total_cmp(&lowest(b)))
    }

    /// Equally many steps apart. `phase` turns them by a share of that.
    fn ring(&self, phase: f32) -> Vec<usize> {
        let grid = self.dense.grid;
        let radii = [grid.wraps_x(), grid.wraps_y()]
            .map(|wraps| if wraps { RADIUS_ON_A_WRAP } else { RADIUS });
        // The sides of a square are pulled onto a circle, as sines may differ from machine to machine.
        let points = Vec::from_iter((0..POINTS).map(|number| {
            let along = (number % (POINTS / 4)) as f32 / (POINTS / 8) as f32 - 1.0;
            let [x, y] =
                [[along, -1.0], [1.0, along], [-along, 1.0], [-1.0, -along]][number / (POINTS / 4)];
            let length = (x * x + y * y).sqrt();
            self.cell_at([0.5 + radii[0] * x / length, 0.5 + radii[1] * y / length])
        }));
        // Over one point's distance, steps would be all rounding.
        let stride = POINTS / 20;
        let lengths = (0..POINTS).map(|number| {
            let [from, to] = [number + POINTS - stride / 2, number + stride / 2]
                .map(|own| self.dense.cell(points[own % POINTS]));
            grid.steps_between(from, to)
        });
        let lengths = Vec::from_iter(lengths.scan(0, |sum, length| {
            *sum += length;
            Some(*sum as f32)
        }));
        let wanted =
            |player: usize| lengths[POINTS - 1] * (player as f32 + phase) / self.players as f32;
        (0..self.players)
            .map(|player| {
                points[lengths.partition_point(|&own| own < wanted(player)).min(POINTS - 1)]
            })
            .collect()
    }

    /// Far from its partners, and not at the edge.
    fn partnered_sites(&self, random: &mut Random) -> Option<Vec<usize>> {
        let (dense, waves) = (&self.dense, &self.waves);
        let deepest = waves
            .from_the_edge
            .iter()
            .copied()
            .max()?
            .min(dense.grid.size.width().min(dense.grid.size.height()) / 2);
        let inner = Vec::from_iter(
            dense.all().filter(|&cell| waves.from_the_edge[cell] >= (deepest * 2 / 5).max(3)),
        );
        let tried = Vec::from_iter(
            (0..CELLS_TRIED * self.players)
                .filter_map(|_| inner.get((random.share() * inner.len() as f32) as usize)),
        );
        let scored = tried.into_iter().map(|&cell| {
            let spacing = dense
                .orbit(cell)
                .skip(1)
                .map(|other| dense.distance(cell, other))
                .fold(f32::MAX, f32::min);
            (cell, -spacing * (1.0 + 0.3 * waves.heights[cell].clamp(-2.0, 0.2)))
        });
        let sites = Vec::from_iter(dense.orbit(random.best(scored, 0.2 * deepest as f32)?));
        sites[1..].iter().all(|&other| dense.distance(sites[0], other) > 8.0).then_some(sites)
    }
}
