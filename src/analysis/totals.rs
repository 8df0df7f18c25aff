//! What a set of cells holds, added up.

use std::collections::BTreeMap;

use crate::grid::CellSet;
use crate::storage::ReadError;
use crate::world::{Catalog, Code, Map, Placement, PlaneId, Sort};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holdings {
    pub structures: u64,
    pub units: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub cells: u64,
    /// How many cells have each terrain code.
    pub terrains: BTreeMap<u32, u64>,
    /// The sum of each material's amounts, and the length of each route.
    pub sums: Vec<(PlaneId, u64)>,
    pub owners: BTreeMap<Option<Code>, Holdings>,
}

pub fn totals(catalog: &Catalog, map: &Map, cells: &CellSet) -> Result<Totals, ReadError> {
    let summed = catalog.planes().filter(|plane| plane.description().is_summed);
    let mut owners = BTreeMap::<_, Holdings>::new();
    let standing = Placement { catalog, map }.standing_on(cells, 0).into_iter();
    for entity in standing.filter(|entity| matches!(entity.sort(), Sort::Structures | Sort::Units))
    {
        let holdings = owners.entry(entity.owner).or_default();
        *if entity.is_structure() { &mut holdings.structures } else { &mut holdings.units } += 1;
    }
    Ok(Totals {
        cells: cells.len(),
        terrains: catalog
            .working_on(PlaneId::Terrain, || map.plane(PlaneId::Terrain).tally(cells))?,
        sums: summed
            .map(|plane| Ok((plane, catalog.working_on(plane, || map.plane(plane).sum(cells))?)))
            .collect::<Result<_, _>>()?,
        owners,
    })
}
