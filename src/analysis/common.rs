//! What some cells, and the things on them, have in common. `None` stands for values that differ.

use std::collections::BTreeMap;

use crate::grid::CellSet;
use crate::storage::ReadError;
use crate::world::{Body, Catalog, Code, Entity, EntityId, Lighting, Map, PlaneId, Property, Unit};

fn shared<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

/// The one value that all of `cells` have in each plane.
pub fn common_values(
    catalog: &Catalog,
    map: &Map,
    cells: &CellSet,
) -> Result<Vec<(PlaneId, Option<u32>)>, ReadError> {
    map.planes(catalog)
        .map(|plane| Ok((plane, shared(map.plane(plane).tally(cells)?.into_keys()))))
        .collect()
}

/// Some entities of one sort.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub ids: Vec<EntityId>,
    pub name: Option<String>,
    pub kind: Option<Code>,
    pub owner: Option<Option<Code>>,
    pub count: Option<u32>,
    /// In the order of [`Unit::QUALITIES`].
    pub qualities: [Option<u8>; 4],
    pub height: Option<Option<i32>>,
    pub lighting: Option<Lighting>,
    pub outside: Option<bool>,
    /// Every property that any of them has.
    pub properties: BTreeMap<String, Option<Property>>,
}

impl Group {
    pub fn of(entities: &[&Entity]) -> Self {
        let units = || entities.iter().filter_map(|entity| entity.unit().copied());
        let rooms = || entities.iter().filter_map(|entity| entity.room());
        let mut holders = BTreeMap::<&String, Vec<&Property>>::new();
        for (name, value) in entities.iter().flat_map(|entity| &entity.properties) {
            holders.entry(name).or_default().push(value);
        }
        let properties = holders.into_iter().map(|(name, values)| {
            let all_have_it = values.len() == entities.len();
            (name.clone(), shared(values.into_iter()).filter(|_| all_have_it).cloned())
        });
        Self {
            ids: entities.iter().map(|entity| entity.id).collect(),
            name: shared(entities.iter().map(|entity| &entity.name)).cloned(),
            kind: shared(entities.iter().map(|entity| entity.kind)),
            owner: shared(entities.iter().map(|entity| entity.owner)),
            count: shared(units().map(|unit| unit.count)),
            qualities: std::array::from_fn(|index| {
                shared(units().map(|mut unit: Unit| *unit.qualities_mut()[index]))
            }),
            height: shared(entities.iter().map(|entity| {
                if let Body::Thing { height } = entity.body { height } else { None }
            })),
            lighting: shared(rooms().map(|room| room.lighting)),
            outside: shared(rooms().map(|room| room.outside)),
            properties: properties.collect(),
        }
    }
}
