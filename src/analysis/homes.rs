//! Where each player is at home, and the land that is nearest to each.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use strum::{Display, EnumString, VariantArray};

use crate::grid::{Cell, CellSet};
use crate::storage::ReadError;
use crate::walk::{Travel, Walking};
use crate::world::{Catalog, Code, Cost, Entity, Map, Placement, Role, Sort};

/// What is measured from. An owner that has none of the one is measured from the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum HomeBase {
    #[default]
    Starts,
    Cities,
}

/// An owner that has a start or a city.
pub struct Home {
    pub owner: Code,
    /// The middle of each of its starts, or of each of its cities, row by row.
    pub middles: Vec<Cell>,
    /// All that those cover.
    pub cells: CellSet,
    pub cities: u64,
}

pub fn starts<'a>(catalog: &'a Catalog, map: &'a Map) -> impl Iterator<Item = &'a Entity> {
    map.entities
        .all(Sort::Things)
        .filter(|thing| thing.thing(catalog).is_some_and(|kind| kind.role == Role::Start))
}

/// In the order of the catalog's owners.
pub fn homes(catalog: &Catalog, map: &Map, base: HomeBase) -> Vec<Home> {
    let (rules, grid) = (Placement { catalog, map }, map.grid());
    let cities = map
        .entities
        .all(Sort::Structures)
        .filter(|own| catalog.structures.by_code(own.kind).is_some_and(|kind| kind.city));
    let mut by_owner = FxHashMap::<Code, [Vec<&Entity>; 2]>::default();
    for entity in
        starts(catalog, map).chain(cities).filter(|own| map.size().contains(own.position.cell))
    {
        if let Some(owner) = entity.owner {
            by_owner.entry(owner).or_default()[usize::from(entity.is_structure())].push(entity);
        }
    }
    let middle = |entity: &&Entity| {
        let step = grid.projection.topology().to_footprint_middle(entity.footprint(catalog));
        grid.lattice_to_cell(grid.cell_to_lattice(entity.position.cell) + step)
            .unwrap_or(entity.position.cell)
    };
    let each = catalog.owners.codes().filter_map(|owner| {
        let [starts, cities] = by_owner.get(&owner)?;
        let chosen = if cities.is_empty() || base == HomeBase::Starts && !starts.is_empty() {
            starts
        } else {
            cities
        };
        let mut middles = Vec::from_iter(chosen.iter().map(middle));
        middles.sort_by_key(|cell| (cell.y, cell.x));
        let cells = chosen.iter().flat_map(|entity| rules.cells_of(entity)).collect();
        Some(Home { owner, middles, cells, cities: cities.len() as u64 })
    });
    each.collect()
}

/// For each cell, the owner that gets there for least. In a tie it is nobody's.
#[derive(Default)]
pub struct NearestOwners(FxHashMap<Cell, (Cost, Code)>);

impl NearestOwners {
    pub(super) fn claim(&mut self, cell: Cell, cost: Cost, owner: Code) {
        let held = self.0.entry(cell).or_insert((cost, owner));
        if cost < held.0 {
            *held = (cost, owner);
        } else if cost == held.0 && held.1 != owner {
            held.1 = Code::NONE;
        }
    }

    /// The land that grows from each owner's cities, up to `reach` in cost. It is no further in a straight line
    /// either, or it would run far out along each road.
    pub fn grown(catalog: &Catalog, map: &Map, reach: u32) -> Result<Self, ReadError> {
        let (grid, mut nearest) = (map.grid(), Self::default());
        let mut travel =
            Travel::new(Walking::by(catalog, map, catalog.movement(catalog.usual_movement())));
        for Home { owner, middles, .. } in homes(catalog, map, HomeBase::Cities) {
            travel.search(&middles, |cell, arrival| {
                if arrival.cost > Cost::of_steps(reach) {
                    return ControlFlow::Break(());
                }
                if grid.distance_between(middles[arrival.source as usize], cell)
                    <= f64::from(reach) - 0.4
                {
                    nearest.claim(cell, arrival.cost, owner);
                }
                ControlFlow::Continue(())
            })?;
        }
        Ok(nearest)
    }

    /// All that anybody has claimed.
    pub fn cells(&self) -> CellSet {
        self.0.keys().copied().collect()
    }

    pub fn owner(&self, cell: Cell) -> Code {
        self.0.get(&cell).map_or(Code::NONE, |(_, owner)| *owner)
    }
}
