//! Where one can walk on a painted map, and the cheapest way there.

use pathfinding::directed::astar::astar;
use pathfinding::directed::bfs::bfs;
use rustc_hash::FxHashMap;

use super::Stop;
use super::costs::Costs;
use super::tiles::blocked_in;
use crate::grid::{Cell, CellRect, CellSet, Direction, Grid, MAX_NEIGHBOURS};
use crate::storage::ReadError;
use crate::world::{
    BarrierKind, Catalog, Code, Door, Entity, Map, Placement, PlaneId, Position, Sort,
};
use crate::world::{Cost, Elevation, Elevations, Medium, Movement};

/// Passability is worked out for squares of this side as a search comes to them.
const BLOCK: u32 = 64;
/// And of this side for a step or two.
const SMALL_BLOCK: u32 = 8;

/// A search gives up once it has been through this many squares: two million cells.
const MAX_BLOCKS: usize = 512;

/// A search multiplies costs by this and adds 1 for a step across a corner, so that of the cheapest paths the straightest wins.
const FINE: u64 = 1 << 20;

/// What a search for a path has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    /// Both ends included.
    Path(Vec<Cell>),
    Blocked,
    TooLong,
}

impl Way {
    /// On a room map, by its exits, whatever floors they lead over.
    pub fn between_rooms(map: &Map, [from, to]: [Position; 2]) -> Self {
        let next = |at: &Position| {
            let exits = map
                .entities
                .first_at(*at, Sort::Rooms)
                .and_then(Entity::room)
                .into_iter()
                .flat_map(|room| room.exits());
            exits.filter_map(|(_, exit)| Some(map.entities.get(exit.to)?.position))
        };
        bfs(&from, next, |&at| at == to)
            .map_or(Self::Blocked, |path| Self::Path(path.into_iter().map(|at| at.cell).collect()))
    }
}

/// A step that no wall forbids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub to: Cell,
    /// Otherwise the cell can be reached for, but not entered.
    pub is_passable: bool,
    pub door: Option<Door>,
}

/// A cell is passable if its terrain is and lies above the sea, or it has a road, and nothing on it blocks movement: no
/// thing, no solid tile, and nothing of a collision layer. A [`Movement`] can have its own rules for the ground.
pub struct Walking<'a> {
    catalog: &'a Catalog,
    map: &'a Map,
    pub(super) grid: Grid,
    movement: &'a Movement,
    costs: Costs<'a>,
    block_side: u32,
    /// A bit for each cell.
    blocks: FxHashMap<Cell, [u64; BLOCK as usize]>,
    /// `None` on a flat map.
    elevations: Option<Elevations<'a>>,
}

impl<'a> Walking<'a> {
    /// It remembers what it has read, so keep it for further searches on an unchanged map.
    pub fn new(catalog: &'a Catalog, map: &'a Map) -> Self {
        Self::by(catalog, map, Movement::plain(Medium::Land))
    }

    /// It reads little more than the cells that it is asked about.
    pub(super) fn for_a_step(catalog: &'a Catalog, map: &'a Map) -> Self {
        Self { block_side: SMALL_BLOCK, ..Self::new(catalog, map) }
    }

    /// With the costs and the bars of one way of moving.
    pub fn by(catalog: &'a Catalog, map: &'a Map, movement: &'a Movement) -> Self {
        Self {
            catalog,
            map,
            movement,
            costs: Costs::new(catalog, map, movement),
            grid: map.grid(),
            block_side: BLOCK,
            blocks: FxHashMap::default(),
            elevations: map.has_relief().then(|| map.elevations(catalog)),
        }
    }

    /// What stands on a cell and blocks it.
    fn obstacle(&self, cell: Cell) -> Option<&'a Entity> {
        self.map.entities.at(cell.into()).find(|entity| self.is_obstacle(entity))
    }

    fn is_obstacle(&self, entity: &Entity) -> bool {
        entity.position.floor == 0
            && entity.thing(self.catalog).is_some_and(|kind| kind.blocks_movement)
    }

    /// Those of `cells` whose terrain, sea and routes let it be there.
    pub(crate) fn open_ground(&self, cells: &CellSet) -> Result<CellSet, ReadError> {
        let Self { catalog, map, movement, .. } = *self;
        let open_among = |cells: &CellSet, is_under_the_sea| {
            map.plane(PlaneId::Terrain).matching(cells, |code| {
                movement.ground_cost(catalog, Code(code), is_under_the_sea).is_some()
            })
        };
        let mut open = open_among(cells, false)?;
        if let sea @ 1.. = u32::from(map.relief.sea_level) {
            let under = map.plane(PlaneId::Height).matching(cells, |height| height < sea)?;
            open = open.difference(&under).union(&open_among(&under, true)?);
        }
        let cells_of = |route| map.plane(PlaneId::Route(route)).matching(cells, |has| has > 0);
        for river in catalog
            .routes
            .iter()
            .filter(|route| movement.crosses(route) && movement.route_cost(route).is_none())
        {
            open = open.difference(&cells_of(river.code)?);
        }
        for road in catalog
            .routes
            .iter()
            .filter(|route| !movement.crosses(route) && movement.route_cost(route).is_some())
        {
            open = open.union(&cells_of(road.code)?);
        }
        Ok(open)
    }

    pub(crate) fn passable_in(&self, area: CellRect) -> Result<CellSet, ReadError> {
        let blocked = blocked_in(&area, self.catalog, self.map)?;
        let mut passable = self.open_ground(&area.clone().into())?;
        if self.map.entities.count(Sort::Things) > 0 {
            let obstacles =
                self.map.entities.within(area).filter(|entity| self.is_obstacle(entity));
            passable = passable.difference(&obstacles.map(|entity| entity.position.cell).collect());
        }
        Ok(passable.difference(&blocked))
    }

    /// Whether one can stand on a cell.
    pub fn is_passable(&mut self, cell: Cell) -> Result<bool, ReadError> {
        // The side is a power of two.
        let (side, within) = (self.block_side, self.block_side - 1);
        let corner = Cell::new(cell.x & !within, cell.y & !within);
        if !self.blocks.contains_key(&corner) {
            let cells = CellRect { x: corner.x..corner.x + side, y: corner.y..corner.y + side };
            let mut bits = [0; BLOCK as usize];
            for open in self.passable_in(cells)?.cells() {
                bits[(open.y & within) as usize] |= 1 << (open.x & within);
            }
            self.blocks.insert(corner, bits);
        }
        Ok(self.blocks[&corner][(cell.y & within) as usize] >> (cell.x & within) & 1 == 1)
    }

    fn barrier(&self, from: Cell, to: Cell) -> Option<&'a Entity> {
        let rules = Placement { catalog: self.catalog, map: self.map };
        (self.map.entities.count(Sort::Barriers) > 0 && from != to)
            .then(|| rules.barrier_between(from, to))?
    }

    /// The steps from a cell, by the ways of the map's topology. A step across a corner needs a passable
    /// cell on one side of it that is not too steep a way round, and no barrier of any kind that ends at that corner.
    pub(crate) fn beside(
        &mut self,
        cell: Cell,
    ) -> Result<[Result<Step, Stop>; MAX_NEIGHBOURS], ReadError> {
        let (at, topology) = (self.grid.cell_to_lattice(cell), self.grid.projection.topology());
        let (mut around, mut heights) =
            ([None; MAX_NEIGHBOURS], [Elevation::default(); MAX_NEIGHBOURS]);
        for (way, &step) in topology.steps().iter().enumerate() {
            if let Some(to) = self.grid.lattice_to_cell(at + step) {
                around[way] = Some(Step { to, is_passable: self.is_passable(to)?, door: None });
                heights[way] = self.elevation(to)?;
            }
        }
        let (own, relief) = (self.elevation(cell)?, self.map.relief);
        Ok(std::array::from_fn(|way| {
            let step = around[way].ok_or(Stop::NoWay)?;
            if !relief.can_climb(own, heights[way]) {
                return Err(Stop::Steep);
            }
            let Some(edges) = topology.edges_beside(way) else {
                return self.across_an_edge(cell, step);
            };
            let sides = || edges.into_iter().filter_map(|side| around[side]);
            let is_barred = |side: Step| {
                self.barrier(cell, side.to).or_else(|| self.barrier(side.to, step.to)).is_some()
            };
            let leads_round = |side: usize| {
                around[side].is_some_and(|step| step.is_passable)
                    && relief.can_climb(own, heights[side])
                    && relief.can_climb(heights[side], heights[way])
            };
            if edges.into_iter().any(leads_round) && !sides().any(is_barred) {
                Ok(step)
            } else {
                Err(Stop::Corner)
            }
        }))
    }

    /// Like [`Self::beside`], each with its cost.
    pub(super) fn costs_from(
        &mut self,
        cell: Cell,
    ) -> Result<[Option<(Step, Cost)>; MAX_NEIGHBOURS], ReadError> {
        let (at, topology) = (self.grid.cell_to_lattice(cell), self.grid.projection.topology());
        let (steps, own) = (self.beside(cell)?, self.costs.at(cell)?);
        let mut around = [own; MAX_NEIGHBOURS];
        for (cost, &step) in around.iter_mut().zip(topology.steps()) {
            if let Some(to) = self.grid.lattice_to_cell(at + step) {
                *cost = self.costs.at(to)?;
            }
        }
        Ok(std::array::from_fn(|way| {
            let step = *steps[way].as_ref().ok()?;
            let sides = topology.edges_beside(way).map(|edges| edges.map(|side| around[side]));
            Some((step, self.costs.step(own, around[way], sides)?))
        }))
    }

    /// What it costs to follow a path, such as [`Self::shortest`] gives. `None` if one of its steps cannot be taken.
    pub fn cost_of(&mut self, path: &[Cell]) -> Result<Option<Cost>, ReadError> {
        let mut total = Cost(0);
        for &[from, to] in path.array_windows() {
            let steps = self.costs_from(from)?.into_iter().flatten();
            let Some(cost) = steps
                .filter(|(step, _)| step.to == to && step.is_passable)
                .map(|(_, cost)| cost)
                .min()
            else {
                return Ok(None);
            };
            total = total + cost;
        }
        Ok(Some(total))
    }

    fn elevation(&mut self, cell: Cell) -> Result<Elevation, ReadError> {
        self.elevations.as_mut().map_or(Ok(Elevation::default()), |own| own.get(cell))
    }

    fn across_an_edge(&self, from: Cell, step: Step) -> Result<Step, Stop> {
        let Some(entity) = self.barrier(from, step.to) else { return Ok(step) };
        match entity.barrier().map(|barrier| barrier.kind) {
            Some(BarrierKind::Wall) => Err(Stop::Wall),
            Some(BarrierKind::OneWay) if entity.position.cell != from => Err(Stop::OneWay),
            kind => Ok(Step { door: kind.and_then(BarrierKind::door), ..step }),
        }
    }

    /// Why a cell is not passable.
    pub(super) fn obstruction(&self, cell: Cell) -> Result<Stop, ReadError> {
        Ok(Stop::Blocked(match self.obstacle(cell) {
            Some(obstacle) => obstacle.title(self.catalog).into(),
            None if blocked_in(&CellRect::of(cell), self.catalog, self.map)?.contains(cell) => {
                "Something solid".into()
            }
            None if self.map.elevations(self.catalog).is_flooded(cell)? => "The sea".into(),
            None => self.catalog.terrains.name_of(self.map.terrain(cell)?).into(),
        }))
    }

    /// A step that can be taken, given the key to any lock that it has.
    pub fn step(
        &mut self,
        from: Cell,
        direction: Direction,
    ) -> Result<Result<Step, Stop>, ReadError> {
        if !self.is_passable(from)? {
            return self.obstruction(from).map(Err);
        }
        let projection = self.grid.projection;
        let way = projection
            .topology()
            .steps()
            .iter()
            .position(|&step| step == projection.step(direction));
        let Some(way) = way else { return Ok(Err(Stop::NoWay)) };
        match self.beside(from)?[way].clone() {
            Ok(Step { to, is_passable: false, .. }) => self.obstruction(to).map(Err),
            step => Ok(step),
        }
    }

    /// The cheapest way, through any door, locked or not.
    pub fn shortest(&mut self, from: Cell, to: Cell) -> Result<Way, ReadError> {
        self.shortest_with(from, to, |_| true)
    }

    /// Through only those locked doors whose key one `has`.
    pub fn shortest_with(
        &mut self,
        from: Cell,
        to: Cell,
        has: impl Fn(Code) -> bool,
    ) -> Result<Way, ReadError> {
        let is_open =
            |step: &Step| step.is_passable && step.door.and_then(Door::key).is_none_or(&has);
        if !self.is_passable(from)? || !self.is_passable(to)? {
            return Ok(Way::Blocked);
        }
        let (grid, least, mut stopped) = (self.grid, u64::from(self.costs.least().0), None);
        let steps = |&cell: &Cell| {
            if self.blocks.len() > MAX_BLOCKS {
                stopped.get_or_insert(Ok(Way::TooLong));
            }
            let mut next_steps = || {
                let mut found = Vec::with_capacity(MAX_NEIGHBOURS);
                for (way, next) in self.costs_from(cell)?.into_iter().enumerate() {
                    let Some((next, cost)) = next.filter(|(step, _)| is_open(step)) else {
                        continue;
                    };
                    let is_a_corner = grid.projection.topology().edges_beside(way).is_some();
                    found.push((next.to, FINE * u64::from(cost.0) + u64::from(is_a_corner)));
                }
                Ok(found)
            };
            match stopped {
                None => {
                    next_steps().map_err(|error| stopped = Some(Err(error))).unwrap_or_default()
                }
                Some(_) => Vec::new(),
            }
        };
        let found = astar(
            &from,
            steps,
            |&cell| grid.steps_between(cell, to) * least * FINE,
            |&cell| cell == to,
        );
        stopped.unwrap_or(Ok(found.map_or(Way::Blocked, |(path, _)| Way::Path(path))))
    }
}
