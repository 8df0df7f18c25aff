//! What a step costs one way of moving on one map.

use rustc_hash::FxHashMap;

use super::tiles::TileCosts;
use crate::grid::{Cell, CellRect};
use crate::storage::ReadError;
use crate::world::{Catalog, Code, Cost, Map, Movement, PlaneId};

/// Costs are worked out for squares of this side, as a search comes to them.
const BLOCK: u32 = 32;

#[derive(Clone, Copy)]
pub(super) struct CellCost {
    entry: Cost,
    /// Of a river that has no bridge.
    crossing: Cost,
    level: u8,
}

pub(super) struct Costs<'a> {
    catalog: &'a Catalog,
    map: &'a Map,
    movement: &'a Movement,
    blocks: FxHashMap<Cell, Vec<CellCost>>,
}

impl<'a> Costs<'a> {
    pub fn new(catalog: &'a Catalog, map: &'a Map, movement: &'a Movement) -> Self {
        Self { catalog, map, movement, blocks: FxHashMap::default() }
    }

    /// No step costs less.
    pub fn least(&self) -> Cost {
        let routes = self.catalog.routes.iter().filter(|route| {
            !self.movement.crosses(route) && !self.map.plane(PlaneId::Route(route.code)).is_blank()
        });
        let routes = routes.filter_map(|route| self.movement.route_cost(route));
        self.movement.terrains.values().flatten().copied().chain(routes).fold(Cost::STEP, Cost::min)
    }

    fn area_round(&self, Cell { x, y }: Cell) -> CellRect {
        let along = |at: u32, side: u32| at - at % BLOCK..side.min(at - at % BLOCK + BLOCK);
        CellRect { x: along(x, self.map.size().width()), y: along(y, self.map.size().height()) }
    }

    fn read(&self, area: &CellRect) -> Result<Vec<CellCost>, ReadError> {
        let Self { catalog, map, movement, .. } = *self;
        let values = |plane| map.plane(plane).values_in(area);
        let mut routes = Vec::new();
        for route in catalog.routes.iter() {
            if let Some(cost) = movement.route_cost(route) {
                routes.push((values(PlaneId::Route(route.code))?, movement.crosses(route), cost));
            }
        }
        let (terrains, heights, tiles) =
            (values(PlaneId::Terrain)?, values(PlaneId::Height)?, TileCosts::of(catalog, map));
        let each = area.cells().enumerate().map(|(index, cell)| {
            let costs = |are_crossed: bool| {
                let here = routes.iter().filter(move |(has, is_crossed, _)| {
                    *is_crossed == are_crossed && has[index] > 0
                });
                here.map(|(.., cost)| *cost)
            };
            let (road, elevation) =
                (costs(false).min(), map.relief.elevation(heights[index], false, false));
            let ground = road.or_else(|| {
                movement.ground_cost(catalog, Code(terrains[index]), elevation.depth > 0)
            });
            Ok(CellCost {
                entry: Cost(
                    (f64::from(ground.unwrap_or(Cost::STEP).0) * tiles.at(map, cell)?).round()
                        as u32,
                ),
                crossing: costs(true).max().filter(|_| road.is_none()).unwrap_or_default(),
                level: elevation.level,
            })
        });
        each.collect()
    }

    pub fn at(&mut self, cell: Cell) -> Result<CellCost, ReadError> {
        let area = self.area_round(cell);
        let index = (cell.y % BLOCK) as usize * area.x.len() + (cell.x % BLOCK) as usize;
        if let Some(block) = self.blocks.get(&area.origin()) {
            return Ok(block[index]);
        }
        let block = self.read(&area)?;
        Ok(self.blocks.entry(area.origin()).or_insert(block)[index])
    }

    /// `None` if it may not change its level. A step across a corner passes between two `sides`.
    pub fn step(&self, from: CellCost, to: CellCost, sides: Option<[CellCost; 2]>) -> Option<Cost> {
        let climb = if from.level == to.level { Cost(0) } else { self.movement.climb? };
        // A river that runs across the same corner has to be crossed too.
        let between = sides
            .filter(|_| from.crossing == Cost(0))
            .map_or(Cost(0), |[a, b]| a.crossing.min(b.crossing));
        Some(
            to.entry
                + to.crossing.max(between)
                + Cost(climb.0.saturating_mul(to.level.saturating_sub(from.level).into())),
        )
    }
}
