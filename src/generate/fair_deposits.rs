//! Deposits that are the same for each player at home and further out, with richer ones between rivals.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::NewWorldError;
use super::dense_grid::DenseGrid;
use super::random::Random;
use super::skirmish::symmetry_for;
use crate::analysis::{BalanceOptions, HomeBase, homes};
use crate::storage::{Plane, ReadError};
use crate::walk::{Travel, Walking};
use crate::world::{Catalog, Code, Cost, Kind, Map, Material, Placement, PlaneId};

/// A deposit covers up to so many cells, within this radius.
const CELLS: usize = 5;
const RADIUS: f32 = 2.1;
/// Deposits that are not at home keep so far apart.
const SPACING: f32 = 3.7;
/// At half richness, a player has one more deposit of each material for so many cells.
const LAND_FOR_A_ROUND: usize = 200;

/// How a cell lies between the players.
#[derive(Clone, Copy)]
struct Access {
    /// The cost for the nearest player and for the next, each with its index.
    nearest: [(u32, usize); 2],
}

struct Deposits<'a> {
    dense: &'a DenseGrid,
    random: Random,
    terrain: Vec<Code>,
    access: Vec<Access>,
    /// Dry, and with nothing on it.
    is_free: Vec<bool>,
    is_crowded: Vec<bool>,
    amounts: BTreeMap<Code, Vec<u32>>,
    reach: u32,
    richness: u8,
}

/// Replaces all of a map's deposits. They are symmetric if the generator has made its terrain so.
pub fn lay_fair_deposits(
    map: &mut Map,
    catalog: &Catalog,
    richness: u8,
    seed: u64,
) -> Result<(), NewWorldError> {
    let players = homes(catalog, map, HomeBase::Starts);
    if !(2..=8).contains(&players.len()) {
        return Err(NewWorldError::BeyondFairMaps);
    }
    let mut dense =
        DenseGrid::new(map.grid(), &symmetry_for(players.len(), map.grid()).unwrap_or_default())?;
    let terrain = map.plane(PlaneId::Terrain).values_in(&map.size().rect())?;
    let partners = Vec::from_iter(
        dense.orbit(dense.index(players[0].middles[0])).map(|cell| dense.cell(cell)),
    );
    let is_symmetric = dense
        .all()
        .all(|cell| dense.orbit(cell).all(|own| terrain[own] == terrain[cell]))
        && players.iter().all(|home| home.cells.len() == 1 && partners.contains(&home.middles[0]));
    if !is_symmetric {
        dense = DenseGrid::new(map.grid(), &[])?;
    }
    *map = with_deposits(map.clone(), catalog, &dense, richness, Random::new(seed))?
        .ok_or(NewWorldError::Cramped(players.len()))?;
    Ok(())
}

/// `None` if a player has no land of its own for them.
pub(super) fn with_deposits(
    mut map: Map,
    catalog: &Catalog,
    dense: &DenseGrid,
    richness: u8,
    random: Random,
) -> Result<Option<Map>, ReadError> {
    let (players, all) = (homes(catalog, &map, HomeBase::Starts), map.size().rect());
    let mut access = vec![Access { nearest: [(u32::MAX, usize::MAX); 2] }; dense.all().len()];
    let mut travel =
        Travel::new(Walking::by(catalog, &map, catalog.movement(catalog.usual_movement())));
    for (player, home) in players.iter().enumerate() {
        travel.search(&Vec::from_iter(home.cells.cells()), |cell, arrival| {
            let (nearest, own) = (&mut access[dense.index(cell)].nearest, (arrival.cost.0, player));
            *nearest = [own.min(nearest[0]), own.max(nearest[0]).min(nearest[1])];
            ControlFlow::Continue(())
        })?;
    }
    let terrain =
        Vec::from_iter(map.plane(PlaneId::Terrain).values_in(&all)?.into_iter().map(Code));
    let mut is_free = Vec::from_iter(dense.all().map(|cell| access[cell].nearest[0].0 < u32::MAX));
    let rules = Placement { catalog, map: &map };
    for cell in map.entities.iter().flat_map(|entity| rules.cells_of(entity)) {
        is_free[dense.index(cell)] = false;
    }
    for route in catalog.routes.codes() {
        is_free
            .iter_mut()
            .zip(map.plane(PlaneId::Route(route)).values_in(&all)?)
            .for_each(|(is_free, has)| *is_free &= has == 0);
    }
    let reach = Cost::of_steps(BalanceOptions::default().reach).0;
    let is_crowded = vec![false; is_free.len()];
    let mut deposits = Deposits {
        dense,
        random,
        terrain,
        access,
        is_free,
        is_crowded,
        amounts: BTreeMap::new(),
        reach,
        richness,
    };
    let materials = Vec::from_iter(
        catalog.materials.iter().filter(|kind| richness > 0 && !kind.found_in.is_empty()),
    );
    // Under symmetry, the first player stands for all.
    let own_players = if dense.copies() > 1 { 1 } else { players.len() };
    for (player, material) in
        (0..own_players).flat_map(|player| materials.iter().map(move |kind| (player, kind)))
    {
        if deposits.lay_at_home(player, material, catalog).is_none() {
            return Ok(None);
        }
    }
    let land = Vec::from_iter((0..own_players).map(|player| deposits.hinterland(player)));
    let room = land.iter().map(Vec::len).min().unwrap_or(0);
    let rounds = (room * usize::from(richness)).div_ceil(50 * LAND_FOR_A_ROUND).min(24);
    deposits.lay_between_rivals(&materials, 1 + rounds / 3);
    deposits.lay_further_out(&materials, &land, rounds);
    for code in catalog.materials.codes() {
        let amounts = deposits.amounts.get(&code);
        let plane = Plane::from_fn(map.size(), map.chunk_edge(), |cell| {
            amounts.map_or(0, |own| own[dense.index(cell)])
        })?;
        map.set_plane(PlaneId::Material(code), plane);
    }
    Ok(Some(map))
}

impl Deposits<'_> {
    fn suits(&self, material: &Material, cell: usize) -> bool {
        self.is_free[cell] && material.found_in.contains(&self.terrain[cell])
    }

    fn is_out_of_reach(&self, cell: usize) -> bool {
        self.access[cell].nearest[0].0 > self.reach
    }

    /// Shares out `percent` of the usual amount among the cells round `middle` that are `allowed`.
    fn lay(
        &mut self,
        material: &Kind<Material>,
        middle: usize,
        percent: u64,
        allowed: impl Fn(&Self, usize) -> bool,
    ) {
        let dense = self.dense;
        let is_taken = |&(cell, _): &(usize, f32)| {
            cell == middle || self.suits(material, cell) && allowed(self, cell)
        };
        let mut cells = Vec::from_iter(dense.disc(middle, RADIUS).filter(is_taken));
        cells.iter_mut().for_each(|(_, distance)| *distance += 0.9 * self.random.share());
        cells.sort_by(|a, b| a.1.total_cmp(&b.1));
        cells.truncate(CELLS);
        let (mut left, count) = (
            u64::from(material.rich) * (50 + u64::from(self.richness)) * percent / 2500,
            cells.len() as u64,
        );
        let amounts =
            self.amounts.entry(material.code).or_insert_with(|| vec![0; self.is_free.len()]);
        for (number, &(cell, _)) in (0..).zip(&cells) {
            let amount = left / (count - number);
            left -= amount;
            dense.set(amounts, cell, u32::try_from(amount).unwrap_or(u32::MAX));
            dense.set(&mut self.is_free, cell, false);
        }
        dense
            .disc(middle, SPACING)
            .for_each(|(cell, _)| dense.set(&mut self.is_crowded, cell, true));
    }

    /// Within the reach of one player and of no other. Fairness comes first, so any dry terrain will do if none suits.
    fn lay_at_home(
        &mut self,
        player: usize,
        material: &Kind<Material>,
        catalog: &Catalog,
    ) -> Option<()> {
        let is_at_home = |this: &Self, cell: usize| {
            let [(cost, nearest), (rivals_cost, _)] = this.access[cell].nearest;
            nearest == player && cost <= this.reach && rivals_cost > this.reach
        };
        let places = self.dense.all().filter(|&cell| is_at_home(self, cell) && self.is_free[cell]);
        let places = places
            .filter(|&cell| self.suits(material, cell) || !catalog.is_water(self.terrain[cell]));
        let scored = Vec::from_iter(places.map(|cell| {
            let suited = self
                .dense
                .disc(cell, 1.5)
                .filter(|&(own, _)| self.suits(material, own) && is_at_home(self, own));
            let misfit = if self.suits(material, cell) { 0.0 } else { 100.0 };
            let from_midway =
                (self.access[cell].nearest[0].0 as f32 / self.reach as f32 - 0.6).abs();
            (cell, misfit + 4.0 * from_midway - suited.count().min(CELLS) as f32)
        }));
        let middle = self.random.best(scored.into_iter(), 1.0)?;
        self.lay(material, middle, 100, is_at_home);
        Some(())
    }

    /// What is clearly one player's, though out of its reach. The nearest comes first.
    fn hinterland(&self, player: usize) -> Vec<usize> {
        let mut cells = Vec::from_iter(self.dense.all().filter(|&cell| {
            let [(cost, nearest), (rivals_cost, _)] = self.access[cell].nearest;
            nearest == player && self.is_out_of_reach(cell) && rivals_cost - cost > cost / 4
        }));
        cells.sort_by_key(|&cell| self.access[cell].nearest[0].0);
        cells
    }

    /// In each round all players get one deposit of a material, at much the same cost, or none does.
    fn lay_further_out(
        &mut self,
        materials: &[&Kind<Material>],
        land: &[Vec<usize>],
        rounds: usize,
    ) {
        let furthest = land
            .iter()
            .filter_map(|cells| Some(self.access[*cells.get(cells.len() * 9 / 10)?].nearest[0].0))
            .min();
        let span = furthest.map_or(0.0, |furthest| (furthest - self.reach) as f32);
        for (round, material) in
            (0..rounds).flat_map(|round| materials.iter().map(move |kind| (round, kind)))
        {
            let wanted =
                self.reach as f32 + span * (round as f32 + self.random.share()) / rounds as f32;
            let mut middles = Vec::new();
            for cells in land {
                let places = cells
                    .iter()
                    .copied()
                    .filter(|&cell| self.suits(material, cell) && !self.is_crowded[cell]);
                let scored =
                    Vec::from_iter(places.map(|cell| {
                        (cell, (self.access[cell].nearest[0].0 as f32 - wanted).abs())
                    }));
                middles.extend(self.random.best(scored.into_iter(), 0.1 * wanted));
            }
            for &middle in middles.iter().filter(|_| middles.len() == land.len()) {
                self.lay(material, middle, 80, Self::is_out_of_reach);
            }
        }
    }

    /// Each two players that meet get `count`, where it costs them the same to go.
    fn lay_between_rivals(&mut self, materials: &[&Kind<Material>], count: usize) {
        let rivals = |this: &Self, cell: usize| {
            let [(_, a), (_, b)] = this.access[cell].nearest;
            [a.min(b), a.max(b)]
        };
        let contested = self.dense.all().filter(|&cell| {
            let [(cost, _), (rivals_cost, rival)] = self.access[cell].nearest;
            self.is_free[cell]
                && rival != usize::MAX
                && self.is_out_of_reach(cell)
                && rivals_cost - cost <= (cost / 12).max(Cost::STEP.0)
        });
        let contested = Vec::from_iter(contested);
        let mut laid = BTreeMap::<[usize; 2], usize>::new();
        let first = self.random.number() as u16 as usize;
        for round in 0..count {
            let mut places = Vec::from_iter(contested.iter().flat_map(|&cell| {
                // All pairs want the same material in one round, and take another only if they lack the terrain.
                let wanted = materials
                    .iter()
                    .cycle()
                    .skip((first + round) % materials.len().max(1))
                    .take(materials.len());
                let (rank, material) =
                    wanted.enumerate().find(|(_, kind)| self.suits(kind, cell))?;
                Some((
                    self.access[cell].nearest[0].0 as f32 * (1.0 + 0.5 * rank as f32),
                    cell,
                    *material,
                ))
            }));
            places.iter_mut().for_each(|(score, ..)| *score *= 1.0 + 0.3 * self.random.share());
            places.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, cell, material) in places {
                if self.suits(material, cell)
                    && !self.is_crowded[cell]
                    && laid.get(&rivals(self, cell)).is_none_or(|&own| own <= round)
                {
                    for own in self.dense.orbit(cell) {
                        laid.insert(rivals(self, own), round + 1);
                    }
                    self.lay(material, cell, 150, Self::is_out_of_reach);
                }
            }
        }
    }
}
