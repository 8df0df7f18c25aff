//! What each owner has within reach, and whom they can walk to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Walking;
use crate::grid::{Cell, CellSet};
use crate::storage::{Plane, Progress, ReadError};
use crate::world::{Catalog, Code, Map, Placement, PlaneId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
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
    pub standings: Vec<Standing>,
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
    // Each stretch of joined land that has a city, and the owners there.
    let mut lands: Vec<(CellSet, Vec<Code>)> = Vec::new();
    for owner in catalog.owners.codes() {
        let own = cities.iter().filter(|city| city.owner == Some(owner));
        let homes: Vec<Cell> = own.clone().flat_map(|city| rules.cells_of(city)).collect();
        if homes.is_empty() {
            continue;
        }
        for &home in &homes {
            for (gate, _) in walking.beside(home)?.into_iter().flatten().filter(|(_, open)| *open) {
                match lands.iter_mut().find(|(land, _)| land.contains(gate)) {
                    Some((_, owners)) => {
                        owners.extend(Some(owner).filter(|owner| !owners.contains(owner)))
                    }
                    None => lands.push((walking.region(gate)?, vec![owner])),
                }
            }
        }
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
        standings.push(Standing {
            owner,
            cities: own.count() as u64,
            cells: reached.len(),
            materials: materials.collect::<Result<_, _>>()?,
            can_reach: Vec::new(),
        });
    }
    for Standing { owner, can_reach, .. } in &mut standings {
        let meets = |other: &Code| {
            lands.iter().any(|(_, there)| there.contains(owner) && there.contains(other))
        };
        *can_reach = catalog.owners.codes().filter(|other| other != owner).filter(meets).collect();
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
            for (next, open) in walking.beside(cell)?.into_iter().flatten() {
                if reached.insert(next) {
                    visit(next, distance);
                    front.extend(open.then_some(next));
                }
            }
        }
    }
    Ok(reached.into_iter().collect())
}
