//! A fair map for some players. It is made, measured as Balance measures it, and made again if it falls short.

mod land;
mod roads;
mod settlements;
mod sites;
mod water;

use rayon::prelude::*;

use super::dense_grid::DenseGrid;
use super::landscape::{Landscape, SEA_DEPTH};
use super::random::Random;
use super::{Fairness, NewWorldError, Players, Recipe, fair_deposits};
use crate::analysis::{BalanceOptions, balance};
use crate::grid::{Grid, Motion, Pattern, Symmetry, Topology, scramble};
use crate::storage::{Plane, Progress, ReadError};
use crate::world::{Catalog, Code, Level, Map, Movement, PlaneId, Role};

/// So many layouts are tried on one seed's land.
const ATTEMPTS: u64 = 40;
/// Each takes memory for the whole map.
const MOST_AT_ONCE: usize = 4;
/// A map with fewer cells than this for each player is not tried.
const LEAST_ROOM: u64 = 100;

/// What every attempt works from.
struct Basis<'a> {
    catalog: &'a Catalog,
    recipe: Recipe,
    players: usize,
    dense: DenseGrid,
    landscape: Landscape,
    waves: land::Waves,
    movement: &'a Movement,
    road: Option<Code>,
    river: Option<Code>,
}

/// One attempt. Each list has a value for each cell.
struct Layout<'a> {
    basis: &'a Basis<'a>,
    random: Random,
    starts: Vec<usize>,
    /// The cell in the middle of the map.
    hub: usize,
    levels: Vec<Level>,
    terrain: Vec<Code>,
    /// Water that a road may bridge.
    is_a_crossing: Vec<bool>,
    heights: Vec<u8>,
    has_river: Vec<bool>,
    has_road: Vec<bool>,
}

/// The motions that give each of so many players the same land, and leave out the fewest cells. `None` if there are none.
pub(super) fn symmetry_for(players: usize, grid: Grid) -> Option<Vec<Motion>> {
    use Pattern::{
        Diagonal, EastWest, FourMirrors, HalfTurn, QuarterTurns, SixthTurns, ThirdTurns,
    };
    let middle = [grid.size.width(), grid.size.height()].map(|side| f64::from(side) / 2.0);
    let on_the_grid = |pattern| Symmetry::new(pattern, grid, middle);
    if players == 8 {
        let turns = on_the_grid(QuarterTurns)?;
        let mirror = [Diagonal, EastWest]
            .into_iter()
            .filter_map(on_the_grid)
            .find(|own| own.centre == turns.centre)?
            .motions[0];
        let mirrored = turns.motions.iter().map(|turn| mirror.then(*turn));
        return Some(turns.motions.iter().copied().chain([mirror]).chain(mirrored).collect());
    }
    let patterns = [HalfTurn, ThirdTurns, QuarterTurns, FourMirrors, SixthTurns]
        .into_iter()
        .filter(|own| own.copies() == players);
    // A turn looks more natural than a mirror, so it wins unless it leaves out clearly more.
    let left_out = |own: &Symmetry| own.unpartnered().len() * 8 / grid.size.cells();
    patterns.filter_map(on_the_grid).min_by_key(left_out).map(|own| own.motions)
}

pub(super) fn why_not_symmetric(players: u8, grid: Grid) -> String {
    let (counts, cells, words): (&[u8], _, _) = match grid.projection.topology() {
        Topology::Square => (&[2, 4, 8], "squares and diamonds", "2, 4 or 8"),
        Topology::Hexagonal => (&[2, 3, 4, 6], "hexagons", "2, 3, 4 or 6"),
    };
    match counts.contains(&players) {
        true => format!(
            "this wrap allows no exact symmetry for {players} players; choose natural fairness, or no wrap"
        ),
        false => format!(
            "exact symmetry on {cells} is for {words} players; choose natural fairness for {players}"
        ),
    }
}

/// `blank` gives the grid. The catalog has an owner for each player.
pub(super) fn skirmish(
    blank: &Map,
    catalog: &Catalog,
    recipe: Recipe,
    players: Players,
) -> Result<Map, NewWorldError> {
    let (grid, count) = (blank.grid(), usize::from(players.count));
    if !Players::COUNTS.contains(&players.count) {
        return Err(NewWorldError::BeyondFairMaps);
    }
    let motions = match players.fairness {
        Fairness::Natural => Vec::new(),
        Fairness::Symmetric => {
            symmetry_for(count, grid).ok_or(NewWorldError::NoSymmetry(players.count, grid))?
        }
    };
    let movement = catalog.movement(catalog.usual_movement());
    let (start, _) = catalog
        .things_for(Role::Start)
        .next()
        .ok_or(NewWorldError::Lacks("kind of player start"))?;
    if catalog.terrains.codes().all(|code| movement.ground_cost(catalog, code, false).is_none()) {
        return Err(NewWorldError::Lacks("terrain to walk on"));
    }
    let (dense, landscape) =
        (DenseGrid::new(grid, &motions)?, Landscape::new(grid, catalog, recipe));
    let basis = Basis {
        catalog,
        recipe,
        players: count,
        waves: land::Waves::new(&dense, &landscape, recipe),
        dense,
        landscape,
        movement,
        road: catalog
            .routes
            .iter()
            .find(|route| !route.is_a_river() && movement.route_cost(route).is_some())
            .map(|route| route.code),
        river: catalog.routes.iter().find(|route| route.is_a_river()).map(|route| route.code),
    };
    Progress::announce("Fair starts");
    let attempts = if grid.size.cells() >= LEAST_ROOM * count as u64 { ATTEMPTS } else { 0 };
    // The first that succeeds is taken, so the number of cores makes no difference.
    for some in Vec::from_iter(0..attempts).chunks(rayon::current_num_threads().min(MOST_AT_ONCE)) {
        Progress::check()?;
        let made = some.par_iter().find_map_first(|attempt| {
            basis
                .attempt(blank, start, Random::new(scramble(recipe.seed, 200 + attempt)))
                .transpose()
        });
        if let Some(map) = made {
            return Ok(map?);
        }
    }
    Err(NewWorldError::Cramped(count))
}

impl Basis<'_> {
    /// `None` if it has not turned out fair.
    fn attempt(
        &self,
        blank: &Map,
        start: Code,
        mut random: Random,
    ) -> Result<Option<Map>, ReadError> {
        let Some(starts) = self.choose_sites(&mut random) else { return Ok(None) };
        let mut layout = Layout::new(self, starts, random);
        layout.shape_the_land();
        layout.join_the_starts();
        layout.cover_the_land();
        layout.drain();
        if layout.build_roads().is_none() {
            return Ok(None);
        }
        let Some(map) = layout.settle(blank, start)? else { return Ok(None) };
        let Some(map) = fair_deposits::with_deposits(
            map,
            self.catalog,
            &self.dense,
            self.recipe.richness,
            layout.random,
        )?
        else {
            return Ok(None);
        };
        let verdict = balance(self.catalog, &map, BalanceOptions::default())?.verdict(self.catalog);
        Ok(verdict.is_fair.then_some(map))
    }

    fn is_symmetric(&self) -> bool {
        self.dense.copies() > 1
    }
}

impl<'a> Layout<'a> {
    fn new(basis: &'a Basis<'a>, starts: Vec<usize>, random: Random) -> Self {
        let none = vec![false; basis.dense.all().len()];
        Self {
            basis,
            random,
            starts,
            hub: basis.cell_at([0.5; 2]),
            levels: Vec::new(),
            terrain: Vec::new(),
            is_a_crossing: none.clone(),
            heights: Vec::new(),
            has_river: none.clone(),
            has_road: none,
        }
    }

    fn is_water(&self, cell: usize) -> bool {
        self.levels[cell] <= Level::Shallows
    }

    /// Neither water nor a peak.
    fn is_open(&self, cell: usize) -> bool {
        !self.is_water(cell) && self.levels[cell] != Level::Peaks
    }

    /// The starts for which there is work to do. Under symmetry, the first stands for all.
    fn own_starts(&self) -> Vec<usize> {
        self.starts[..if self.basis.is_symmetric() { 1 } else { self.starts.len() }].into()
    }

    /// The terrain, the routes and the heights.
    fn to_map(&self, blank: &Map) -> Result<Map, ReadError> {
        let (Basis { dense, road, river, recipe, .. }, mut map) = (self.basis, blank.clone());
        let plane = |value: &(dyn Fn(usize) -> u32 + Sync)| {
            Plane::from_fn(blank.size(), blank.chunk_edge(), |cell| value(dense.index(cell)))
        };
        map.set_plane(PlaneId::Terrain, plane(&|cell| self.terrain[cell].0)?);
        for (route, cells) in [(road, &self.has_road), (river, &self.has_river)] {
            if let Some(route) = route {
                map.set_plane(PlaneId::Route(*route), plane(&|cell| cells[cell].into())?);
            }
        }
        if recipe.relief > 0 {
            map.relief.sea_level = SEA_DEPTH;
            map.set_plane(PlaneId::Height, plane(&|cell| self.heights[cell].into())?);
            map.set_plane(PlaneId::Ramp, Plane::filled(blank.size(), blank.chunk_edge(), 1));
        }
        Ok(map)
    }
}
