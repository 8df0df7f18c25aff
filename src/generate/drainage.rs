//! Ranges, valleys and rivers, from where the water of a landscape runs.
//!
//! Each point drains to a neighbour, and so on down to the sea. It lies higher than that neighbour by a slope
//! that is steep where little water passes, and gentle where much does. Ridges are left between the streams.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Grid, Projection, Size, Wrap, scramble};
use crate::storage::{Progress, ReadError};

/// The water is followed over at most this many points. The cells between those lie on their slopes.
const MAX_POINTS: f32 = 200_000.0;
/// How often the streams are found again on the relief that they have made.
const ROUNDS: usize = 5;

/// What the land is like at a point, before water has shaped it.
pub(super) struct Land {
    /// Any measure of how far inland it is. Below 0 is the sea.
    pub inland: f32,
    /// How fast it rises.
    pub uplift: f32,
}

pub(super) struct Drainage {
    map: Grid,
    points: Grid,
    /// The point that each drains to, or itself at the sea.
    outlets: Vec<u32>,
    /// How many points drain through each.
    basins: Vec<u32>,
    /// From 0 at the sea to 1.
    heights: Vec<f32>,
    /// How many cells there are from one point to the next.
    pub spacing: f32,
}

impl Drainage {
    /// `extent` is the map's width and height on the ground.
    pub fn new(
        map: Grid,
        extent: [f32; 2],
        seed: u64,
        land_at: impl Fn(Cell) -> Land,
    ) -> Result<Self, ReadError> {
        let shrink = (MAX_POINTS / (extent[0] * extent[1])).sqrt().min(1.0);
        let size =
            Size::clamped((extent[0] * shrink + 0.5) as u32, (extent[1] * shrink + 0.5) as u32);
        let points = Grid {
            size,
            projection: Projection::Overhead,
            wrap: Wrap::along(map.wraps_x(), map.wraps_y()),
        };
        // Streams on a grid of squares would zigzag over hexagons.
        let points = if shrink == 1.0 && map.projection.hexagon().is_some() { map } else { points };
        let size = points.size;
        let mut made = Self {
            map,
            points,
            outlets: Vec::new(),
            basins: Vec::new(),
            heights: Vec::new(),
            spacing: (map.size.cells() as f32 / size.cells() as f32).sqrt(),
        };
        let land =
            Vec::from_iter((0..size.cells() as u32).map(|point| land_at(made.cell_of(point))));
        let lowest = land.iter().map(|own| own.inland).fold(f32::MAX, f32::min);
        // A world with no sea drains to its lowest point.
        let seas = Vec::from_iter((0..land.len() as u32).filter(|&point| {
            land[point as usize].inland < 0.0 || land[point as usize].inland == lowest
        }));
        let jitter = |point: usize, round: usize| {
            f32::from(scramble(seed ^ round as u64, point as u64) as u8) / 255.0
        };
        made.heights = Vec::from_iter(land.iter().enumerate().map(|(point, own)| {
            own.inland.clamp(0.0, 9.0) + 0.3 * own.uplift + 0.03 * jitter(point, 0)
        }));
        for round in 1..=ROUNDS {
            Progress::check()?;
            let order = made.find_outlets(&seas);
            let mut heights = vec![0.0; land.len()];
            for &point in &order[seas.len()..] {
                let (own, outlet) = (point as usize, made.outlets[point as usize]);
                let is_diagonal = points.projection.hexagon().is_none()
                    && made.place(point).x != made.place(outlet).x
                    && made.place(point).y != made.place(outlet).y;
                let slope = land[own].uplift * (0.8 + 0.4 * jitter(own, round))
                    / (made.basins[own] as f32 + 5.0).sqrt();
                heights[own] = heights[outlet as usize]
                    + slope * if is_diagonal { std::f32::consts::SQRT_2 } else { 1.0 };
            }
            let highest = heights.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
            made.heights = made.smoothed(
                &Vec::from_iter(heights.iter().map(|height| height / highest)),
                &order[seas.len()..],
            );
        }
        let highest = made.heights.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        made.heights.iter_mut().for_each(|height| *height /= highest);
        Ok(made)
    }

    fn place(&self, point: u32) -> Cell {
        Cell::new(point % self.points.size.width(), point / self.points.size.width())
    }

    fn cell_of(&self, point: u32) -> Cell {
        let (Cell { x, y }, cells, points) = (self.place(point), self.map.size, self.points.size);
        let scaled = |along: u32, cells: u32, points: u32| {
            ((2 * u64::from(along) + 1) * u64::from(cells) / (2 * u64::from(points))) as u32
        };
        Cell::new(
            scaled(x, cells.width(), points.width()),
            scaled(y, cells.height(), points.height()),
        )
    }

    fn beside(&self, point: u32) -> impl Iterator<Item = u32> + use<> {
        let points = self.points;
        points.touching(self.place(point)).map(move |other| points.size.location(other) as u32)
    }

    /// Floods the land from the sea, lowest first, so that a hollow drains over its lowest rim. Returns that order.
    fn find_outlets(&mut self, seas: &[u32]) -> Vec<u32> {
        let (mut outlets, mut order) =
            (vec![u32::MAX; self.heights.len()], Vec::with_capacity(self.heights.len()));
        seas.iter().for_each(|&sea| outlets[sea as usize] = sea);
        let (mut seas, mut front) = (seas.iter().copied(), BinaryHeap::new());
        while let Some(point) = seas.next().or_else(|| front.pop().map(|Reverse((_, point))| point))
        {
            order.push(point);
            for other in self.beside(point) {
                if outlets[other as usize] == u32::MAX {
                    outlets[other as usize] = point;
                    // Positive floats are in the order of their bits.
                    front.push(Reverse((self.heights[other as usize].to_bits(), other)));
                }
            }
        }
        self.basins = vec![1; outlets.len()];
        for &point in order.iter().rev().filter(|&&point| outlets[point as usize] != point) {
            self.basins[outlets[point as usize] as usize] += self.basins[point as usize];
        }
        self.outlets = outlets;
        order
    }

    /// Evens out the steps between two basins. No point of `land` ends up lower than its outlet.
    fn smoothed(&self, heights: &[f32], land: &[u32]) -> Vec<f32> {
        let mut smooth = vec![0.0; heights.len()];
        for &point in land {
            let (sum, count) = self.beside(point).fold((0.0, 0.0), |(sum, count), other| {
                (sum + heights[other as usize], count + 1.0)
            });
            let own = heights[point as usize];
            smooth[point as usize] = ((sum + 8.0 * own) / (count + 8.0))
                .max(smooth[self.outlets[point as usize] as usize]);
        }
        smooth
    }

    /// From 0 to 1. `at` is a share of the map's width and of its height.
    #[inline]
    pub fn height(&self, at: [f32; 2]) -> f32 {
        let size = self.points.size;
        let around = |share: f32, points: u32, wraps: bool| {
            let along = share * points as f32 + 0.5;
            let [before, after] = [along as u32 + points - 1, along as u32 + points];
            let kept = |point: u32| {
                if wraps { point % points } else { point.clamp(points, 2 * points - 1) - points }
            };
            ([kept(before), kept(after)], along - along as u32 as f32)
        };
        let ((columns, across), (rows, down)) = (
            around(at[0], size.width(), self.map.wraps_x()),
            around(at[1], size.height(), self.map.wraps_y()),
        );
        let between = |[a, b]: [f32; 2], share: f32| a + (b - a) * share;
        between(
            rows.map(|y| {
                between(columns.map(|x| self.heights[(y * size.width() + x) as usize]), across)
            }),
            down,
        )
    }

    /// The cells of the largest streams, each with a height that never rises on the way to the sea. `amount` is a percentage.
    pub fn rivers(&self, amount: u8, seed: u64) -> FxHashMap<Cell, f32> {
        let land = (0..).zip(&self.outlets).filter(|(point, outlet)| point != *outlet).count();
        let least =
            (land as f32).sqrt() * (1.0 + 8.0 * (1.0 - f32::from(amount) / 100.0).powi(2)) / 3.5;
        let (mut cells, map) = (FxHashMap::<Cell, f32>::default(), self.map);
        for (point, &outlet) in (0..).zip(&self.outlets).filter(|_| amount > 0) {
            if point == outlet || (self.basins[point as usize] as f32) < least.max(6.0) {
                continue;
            }
            let from = self.cell_of(point).into();
            let [start, end] = [from, map.nearest_copy(self.cell_of(outlet).into(), from)]
                .map(|at| map.projection.array_to_lattice(at));
            // Between two points that are far apart it bends, so that it is no canal.
            let [aside, along] = [0, 1].map(|axis| {
                ((f32::from(scramble(seed + axis, point.into()) as u8) / 255.0 - 0.5)
                    * 0.5
                    * self.spacing) as i64
            });
            let bend = crate::grid::Lattice::new(
                start.u.midpoint(end.u) + aside,
                start.v.midpoint(end.v) + along,
            );
            let bend = if map.lattice_to_cell(bend).is_some() { bend } else { start };
            let topology = map.projection.topology();
            let path =
                Vec::from_iter(topology.line(start, bend).chain(topology.line(bend, end).skip(1)));
            let [upper, lower] = [point, outlet].map(|own| self.heights[own as usize]);
            for (index, cell) in path
                .iter()
                .enumerate()
                .filter_map(|(index, &at)| Some((index, map.lattice_to_cell(at)?)))
            {
                let height =
                    upper + (lower - upper) * index as f32 / (path.len() - 1).max(1) as f32;
                cells.entry(cell).and_modify(|own| *own = own.min(height)).or_insert(height);
            }
        }
        cells
    }
}
