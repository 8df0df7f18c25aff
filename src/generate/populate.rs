//! Exactly so many structures and units, scattered over a map by its rules.

use super::NewWorldError;
use super::random::Random;
use crate::grid::CellSet;
use crate::grid::{Cell, Size, scramble};
use crate::storage::{Progress, ReadError};
use crate::world::{
    Body, Catalog, Code, Entity, EntityId, Kind, MAX_ENTITIES, Map, PlaneId, Sort, StructureKind,
    Unit,
};

/// One structure in this many is a city, once there are a few.
const STRUCTURES_TO_A_CITY: u64 = 36;

/// Each owner's land lies round this many points.
const HEARTLANDS: u64 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Population {
    pub structures: u64,
    pub units: u64,
}

struct Settlers<'a> {
    catalog: &'a Catalog,
    random: Random,
    heartlands: Vec<(Cell, Code)>,
}

pub(super) fn populate(
    map: &mut Map,
    catalog: &Catalog,
    wanted: Population,
    seed: u64,
) -> Result<(), NewWorldError> {
    if wanted.structures.saturating_add(wanted.units) > MAX_ENTITIES {
        return Err(NewWorldError::TooMany);
    }
    if wanted == Population::default() {
        return Ok(());
    }
    let mut settlers =
        Settlers { catalog, random: Random::new(scramble(seed, 7)), heartlands: Vec::new() };
    let points = shuffled(map.size(), settlers.random.number())
        .take(catalog.owners.len().min(32) * HEARTLANDS as usize);
    settlers.heartlands =
        points.zip(catalog.owners.codes().collect::<Vec<_>>().into_iter().cycle()).collect();
    Progress::announce("Structures and units");
    let terrains = map.plane(PlaneId::Terrain).tally(&map.all_cells())?;
    settlers.build_all(
        map,
        wanted.structures,
        &Vec::from_iter(terrains.keys().copied().map(Code)),
    )?;
    settlers.muster(map, wanted.units)
}

/// Every cell once, in an order that looks random, without holding them all.
fn shuffled(size: Size, seed: u64) -> impl Iterator<Item = Cell> {
    let half = size.cells().next_power_of_two().ilog2().div_ceil(2);
    let mask = (1 << half) - 1;
    let permuted = (0..1_u64 << (2 * half)).map(move |index| {
        let swap =
            |(high, low): (u64, u64), round| (low, high ^ scramble(seed ^ round, low) & mask);
        let (high, low) = (0..4).fold((index >> half, index & mask), swap);
        high << half | low
    });
    let width = u64::from(size.width());
    permuted
        .filter(move |&location| location < size.cells())
        .map(move |at| Cell::new((at % width) as u32, (at / width) as u32))
}

impl Settlers<'_> {
    /// Draws never repeat, so neither do ids.
    fn entity(&mut self, map: &Map, cell: Cell, body: Body, kind: Code) -> Entity {
        let nearest =
            self.heartlands.iter().min_by_key(|(heart, _)| map.grid().steps_between(*heart, cell));
        let owner = nearest.map(|(_, owner)| *owner);
        Entity::new(EntityId(self.random.number()), cell, body, kind, owner)
    }

    fn build_all(
        &mut self,
        map: &mut Map,
        wanted: u64,
        terrains: &[Code],
    ) -> Result<(), NewWorldError> {
        let (catalog, bare) = (self.catalog, map.entities.clone());
        let kinds = |chosen: &dyn Fn(&StructureKind) -> bool| {
            let has_ground =
                |kind: &StructureKind| terrains.iter().any(|&terrain| kind.stands_on(terrain));
            Vec::from_iter(
                catalog.structures.iter().filter(|kind| chosen(kind) && has_ground(kind)),
            )
        };
        let cities = (wanted / STRUCTURES_TO_A_CITY).max((wanted / 3).min(12));
        self.build(map, cities, &kinds(&|kind| kind.city))?;
        self.build(map, wanted, &kinds(&|kind| !kind.city))?;
        self.build(map, wanted, &kinds(&|_| true))?;
        if map.entities.count(Sort::Structures) < wanted {
            // Large ones have taken the room, so start again, from the smallest.
            map.entities = bare;
            for footprint in 1..=catalog.largest_footprint() {
                self.build(map, wanted, &kinds(&|kind| kind.footprint == footprint))?;
            }
        }
        match map.entities.count(Sort::Structures) {
            placed if placed < wanted => {
                Err(NewWorldError::NoRoom { wanted, placed, what: "structures" })
            }
            _ => Ok(()),
        }
    }

    /// Builds until the map has `total` structures or every cell has been tried.
    fn build(
        &mut self,
        map: &mut Map,
        total: u64,
        kinds: &[&Kind<StructureKind>],
    ) -> Result<(), ReadError> {
        // A kind that is choosy about its ground, or small, is the likelier where it can stand.
        let weight = |kind: &StructureKind| {
            let choices =
                kind.allowed_terrain.as_ref().map_or(self.catalog.terrains.len(), Vec::len).max(1)
                    as u64;
            (1_000_000 / (choices * u64::from(kind.footprint)).pow(2)).max(1)
        };
        let routes =
            self.catalog.routes.codes().map(|code| map.plane(PlaneId::Route(code)).clone());
        let rivers = Vec::from_iter(routes.filter(|route| !route.is_blank()));
        let weights: Vec<_> = kinds.iter().map(|kind| (*kind, weight(kind))).collect();
        for cell in shuffled(map.size(), self.random.number()) {
            Progress::check()?;
            if map.entities.count(Sort::Structures) >= total || kinds.is_empty() {
                break;
            }
            let terrain = map.terrain(cell)?;
            let suited = || weights.iter().filter(|(kind, _)| kind.stands_on(terrain));
            let Some(mut roll) =
                self.random.number().checked_rem(suited().map(|(_, weight)| weight).sum())
            else {
                continue;
            };
            let chosen = suited()
                .find(|(_, weight)| roll.checked_sub(*weight).map(|rest| roll = rest).is_none());
            // Levelling its ground would dam the river.
            let is_on_a_river = |side: u32| -> Result<bool, ReadError> {
                let site = CellSet::from_iter(
                    map.grid().footprint(map.grid().cell_to_lattice(cell), side).flatten(),
                );
                rivers.iter().try_fold(false, |any, river| Ok(any || river.sum(&site)? > 0))
            };
            if let Some((kind, _)) = chosen
                && (rivers.is_empty() || !is_on_a_river(kind.footprint)?)
            {
                let structure = self.entity(map, cell, Body::Structure, kind.code);
                map.place(self.catalog, structure)?;
            }
        }
        Ok(())
    }

    /// One to a cell for as long as there are cells, and then stacked.
    fn muster(&mut self, map: &mut Map, wanted: u64) -> Result<(), NewWorldError> {
        let catalog = self.catalog;
        let mut first_round = true;
        while map.entities.count(Sort::Units) < wanted {
            let placed = map.entities.count(Sort::Units);
            for cell in shuffled(map.size(), self.random.number()) {
                Progress::check()?;
                if map.entities.count(Sort::Units) == wanted {
                    break;
                }
                let terrain = map.terrain(cell)?;
                let water = catalog.is_water(terrain);
                let suited = Vec::from_iter(catalog.units.iter().filter(|kind| {
                    catalog.movement_of(kind.code).ground_cost(catalog, terrain, false).is_some()
                }));
                // Fleets are thinner than armies, while there is land to spare.
                let spared = water && first_round && !self.random.number().is_multiple_of(8);
                if let Some(index) =
                    self.random.number().checked_rem(suited.len() as u64).filter(|_| !spared)
                {
                    let unit = self.entity(
                        map,
                        cell,
                        Body::Unit(Unit::default()),
                        suited[index as usize].code,
                    );
                    map.place(catalog, unit)?;
                }
            }
            if !std::mem::take(&mut first_round) && map.entities.count(Sort::Units) == placed {
                return Err(NewWorldError::NoRoom { wanted, placed, what: "units" });
            }
        }
        Ok(())
    }
}
