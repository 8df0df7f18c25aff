//! What each owner has within reach, and whom they can walk to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::patches::{Patches, reached};
use crate::grid::{Cell, CellSet};
use crate::storage::{Plane, Progress, ReadError};
use crate::walk::{Step, Walking};
use crate::world::{Catalog, Code, Map, Placement, PlaneId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerStanding {
    pub owner: Code,
    pub cities: u64,
    /// Within reach.
    pub cells: u64,
    /// Within reach, in the catalog's order.
    pub materials: Vec<u64>,
    /// The other owners to one of whose cities there is a way on foot.
    pub can_reach: Vec<Code>,
}

#[derive(Clone, Debug)]
pub struct Balance {
    /// One for each owner that has a city.
    pub standings: Vec<PlayerStanding>,
    /// For each cell, the code of the nearest owner that reaches it; 0 for none, or for a tie.
    pub zones: Plane,
}

/// A cell is within reach if it is at most `steps` from a city. The last step may be onto impassable
/// ground, which can be mined or fished though not crossed.
pub fn balance(catalog: &Catalog, map: &Map, steps: u32) -> Result<Balance, ReadError> {
    let (rules, mut walking) = (Placement { catalog, map }, Walking::new(catalog, map));
    let cities = Vec::from_iter(map.entities.iter().filter(|entity| {
        entity.is_structure()
            && catalog.structures.by_code(entity.kind).is_some_and(|kind| kind.city)
    }));
    let (mut standings, mut nearest) = (Vec::new(), FxHashMap::<Cell, (u32, Code)>::default());
    let patches = (!cities.is_empty()).then(|| Patches::of(catalog, map)).transpose()?;
    // For each standing, the patches that its cities open onto.
    let mut gates: Vec<Vec<usize>> = Vec::new();
    for owner in catalog.owners.codes() {
        let own = cities.iter().filter(|city| city.owner == Some(owner));
        let homes: Vec<Cell> = own.clone().flat_map(|city| rules.cells_of(city)).collect();
        if homes.is_empty() {
            continue;
        }
        let mut own_gates = Vec::new();
        for &home in &homes {
            own_gates.extend(
                walking
                    .beside(home)?
                    .into_iter()
                    .flatten()
                    .filter_map(|step| patches.as_ref()?.at(step.to)),
            );
        }
        gates.push(own_gates);
        let reached = spread(&mut walking, homes, steps, |cell, distance| {
            let held = nearest.entry(cell).or_insert((distance, owner));
            match distance.cmp(&held.0) {
                std::cmp::Ordering::Less => *held = (distance, owner),
                std::cmp::Ordering::Equal if held.1 != owner => held.1 = Code::NONE,
                _ => {}
            }
        })?;
        let materials =
            catalog.materials.codes().map(|code| map.plane(PlaneId::Material(code)).sum(&reached));
        standings.push(PlayerStanding {
            owner,
            cities: own.count() as u64,
            cells: reached.len(),
            materials: materials.collect::<Result<_, _>>()?,
            can_reach: Vec::new(),
        });
    }
    let owners = Vec::from_iter(standings.iter().map(|standing| standing.owner));
    for ((standing, own), patches) in standings.iter_mut().zip(&gates).zip(patches.iter().cycle()) {
        let steps = patches.crossings.iter().map(|crossing| (crossing.from, crossing.to));
        let reached = reached(patches.count, steps, own.iter().copied());
        let met =
            owners.iter().zip(&gates).filter(|(_, gates)| gates.iter().any(|&gate| reached[gate]));
        standing.can_reach =
            met.map(|(owner, _)| *owner).filter(|&owner| owner != standing.owner).collect();
    }
    let mut zones = Plane::filled(map.size(), map.chunk_edge(), 0);
    zones.paint_from(&nearest.keys().copied().collect(), &zones.clone(), |_, cell, _| {
        Ok(nearest[&cell].1.0)
    })?;
    Ok(Balance { standings, zones })
}

/// Visits each cell within reach once, with its distance.
fn spread(
    walking: &mut Walking,
    mut front: Vec<Cell>,
    steps: u32,
    mut visit: impl FnMut(Cell, u32),
) -> Result<CellSet, ReadError> {
    let mut reached: FxHashSet<Cell> = front.iter().copied().collect();
    reached.iter().for_each(|&cell| visit(cell, 0));
    for distance in 1..=steps {
        Progress::check()?;
        for cell in std::mem::take(&mut front) {
            for Step { to: next, is_passable: open, .. } in
                walking.beside(cell)?.into_iter().flatten()
            {
                if reached.insert(next) {
                    visit(next, distance);
                    front.extend(open.then_some(next));
                }
            }
        }
    }
    Ok(reached.into_iter().collect())
}
