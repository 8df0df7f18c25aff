//! What each player has within reach, and how far it is to the others and to each region.

use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::chokepoints::add_chokepoints;
use super::{HomeBase, NearestOwners, homes, starts};
use crate::grid::{Cell, CellSet};
use crate::storage::{Plane, ReadError};
use crate::walk::{Travel, Walking};
use crate::world::{Catalog, Code, Cost, Map, PlaneId};

/// Chokepoints are looked for on the ways to so many of each player's nearest rivals.
const RIVALS_FOLLOWED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BalanceOptions {
    /// In steps on open ground.
    pub reach: u32,
    /// `None` is the first that goes on land.
    pub movement: Option<Code>,
    pub base: HomeBase,
}

impl BalanceOptions {
    pub const MAX_REACH: u32 = 1000;
}

impl Default for BalanceOptions {
    fn default() -> Self {
        Self { reach: 6, movement: None, base: HomeBase::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerStanding {
    pub owner: Code,
    /// Its first start or city.
    pub home: Cell,
    pub cities: u64,
    /// Within reach.
    pub cells: u64,
    /// Within reach, in the catalog's order.
    pub materials: Vec<u64>,
    /// The cost of the way to each other player, if there is one.
    pub distances: Vec<(Code, Option<Cost>)>,
    /// The same for each region that is on the map.
    pub regions: Vec<(Code, Option<Cost>)>,
}

impl PlayerStanding {
    pub fn nearest_rival(&self) -> Option<(Code, Cost)> {
        self.distances
            .iter()
            .filter_map(|&(owner, cost)| Some((owner, cost?)))
            .min_by_key(|(_, cost)| *cost)
    }
}

#[derive(Clone, Debug)]
pub struct Balance {
    /// One for each owner that has a start or a city.
    pub standings: Vec<PlayerStanding>,
    /// For each cell, the code of the nearest owner that reaches it; 0 for none, or for a tie.
    pub zones: Plane,
    pub chokepoints: Vec<Cell>,
    /// These are nobody's, and so are left out.
    pub ownerless_starts: u64,
    /// A search gave up, so there may be ways that were not found.
    pub is_cut_short: bool,
}

/// The last step of a reach may be onto impassable ground, which can be mined or fished though not crossed.
pub fn balance(
    catalog: &Catalog,
    map: &Map,
    options: BalanceOptions,
) -> Result<Balance, ReadError> {
    let (homes, reach) = (homes(catalog, map, options.base), Cost::of_steps(options.reach));
    let movement = catalog.movement(options.movement.or(catalog.usual_movement()));
    let mut travel = Travel::new(Walking::by(catalog, map, movement));
    let mut regions = Vec::new();
    for code in catalog.regions.codes().filter(|&code| !map.plane(PlaneId::Region(code)).is_blank())
    {
        regions.push((
            code,
            map.plane(PlaneId::Region(code)).matching(&map.all_cells(), |has| has > 0)?,
        ));
    }
    let mut residents = FxHashMap::<Cell, Vec<Code>>::default();
    for home in &homes {
        home.cells.cells().for_each(|cell| residents.entry(cell).or_default().push(home.owner));
    }
    let (mut standings, mut nearest) = (Vec::new(), NearestOwners::default());
    let (mut chokepoints, mut is_cut_short) = (Vec::new(), false);
    for home in &homes {
        let (mut within, mut unmet) =
            (Vec::new(), FxHashSet::from_iter(homes.iter().map(|own| own.owner)));
        let reached = travel.search(&Vec::from_iter(home.cells.cells()), |cell, arrival| {
            for owner in residents.get(&cell).into_iter().flatten() {
                unmet.remove(owner);
            }
            if arrival.cost <= reach {
                within.push(cell);
                nearest.claim(cell, arrival.cost, home.owner);
            } else if unmet.is_empty() && regions.is_empty() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        let rivals = homes.iter().filter(|other| other.owner != home.owner);
        let rivals =
            Vec::from_iter(rivals.map(|other| (other.owner, reached.nearest(&other.cells))));
        let mut met = Vec::from_iter(rivals.iter().filter_map(|(_, found)| *found));
        met.sort_by_key(|(_, cost)| *cost);
        for &(cell, _) in met.iter().take(RIVALS_FOLLOWED) {
            let mut path = Vec::from_iter(reached.way_back(cell));
            path.reverse();
            add_chokepoints(&mut travel, map.grid(), &path, &mut chokepoints)?;
        }
        is_cut_short |= reached.is_cut_short;
        let within = CellSet::from_iter(within);
        let materials =
            catalog.materials.codes().map(|code| map.plane(PlaneId::Material(code)).sum(&within));
        standings.push(PlayerStanding {
            owner: home.owner,
            home: home.middles[0],
            cities: home.cities,
            cells: within.len(),
            materials: materials.collect::<Result<_, _>>()?,
            distances: rivals
                .into_iter()
                .map(|(owner, found)| (owner, found.map(|(_, cost)| cost)))
                .collect(),
            regions: regions
                .iter()
                .map(|(code, cells)| (*code, reached.nearest(cells).map(|(_, cost)| cost)))
                .collect(),
        });
    }
    let mut zones = Plane::filled(map.size(), map.chunk_edge(), 0);
    zones.paint_from(&nearest.cells(), &zones.clone(), |_, cell, _| Ok(nearest.owner(cell).0))?;
    let ownerless_starts =
        starts(catalog, map).filter(|start| start.owner.is_none()).count() as u64;
    Ok(Balance { standings, zones, chokepoints, ownerless_starts, is_cut_short })
}
