//! What some cells, and the things on them, have in common. `None` stands for values that differ.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::CellSet;
use crate::storage::ReadError;
use crate::world::{
    ArtSource, Body, Catalog, Code, Entity, EntityId, LayerId, Lighting, Map, PlaneId, Property,
    PropertyOrigin, ResolvedProperty, Unit,
};

pub fn shared<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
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
    pub properties: Vec<CommonProperty>,
}

impl Group {
    pub fn of(catalog: &Catalog, map: &Map, entities: &[&Entity]) -> Self {
        let units = || entities.iter().filter_map(|entity| entity.unit().copied());
        let rooms = || entities.iter().filter_map(|entity| entity.room());
        Self {
            ids: entities.iter().map(|entity| entity.id).collect(),
            name: shared(entities.iter().map(|entity| &entity.name)).cloned(),
            kind: shared(entities.iter().map(|entity| entity.kind)),
            owner: shared(entities.iter().map(|entity| entity.owner)),
            count: shared(units().map(|unit| unit.count)),
            qualities: std::array::from_fn(|index| {
                shared(units().map(|unit: Unit| unit.qualities()[index]))
            }),
            height: shared(entities.iter().map(|entity| {
                if let Body::Thing { height } = entity.body { height } else { None }
            })),
            lighting: shared(rooms().map(|room| room.lighting)),
            outside: shared(rooms().map(|room| room.outside)),
            properties: CommonProperty::of(
                entities.iter().map(|entity| map.properties_of(entity, catalog)),
            ),
        }
    }
}

/// Some objects.
#[derive(Clone, Debug)]
pub struct ObjectGroup {
    pub ids: Vec<EntityId>,
    pub name: Option<String>,
    pub class: Option<String>,
    pub layer: Option<Code>,
    pub properties: Vec<CommonProperty>,
    /// None is in a layer that is locked or hidden.
    pub is_editable: bool,
    /// `Some(None)` if none has one.
    pub template: Option<Option<ArtSource>>,
    pub lacks_a_template: bool,
}

impl ObjectGroup {
    pub fn of(catalog: &Catalog, map: &Map, ids: Vec<EntityId>) -> Self {
        let instances = Vec::from_iter(
            ids.iter().filter_map(|&id| map.tiling.as_ref()?.instance(map.entities.get(id)?)),
        );
        let each = || instances.iter();
        let layers = BTreeSet::from_iter(each().map(|own| own.object.layer));
        Self {
            name: shared(each().map(|own| own.name())).map(Into::into),
            class: shared(each().map(|own| own.class())).map(Into::into),
            layer: shared(layers.iter().copied()),
            properties: CommonProperty::of(
                each().map(|own| map.properties_of(own.entity, catalog)),
            ),
            is_editable: layers.iter().all(|&code| map.layer(LayerId::Objects(code)).is_editable()),
            template: shared(each().map(|own| &own.object.data.template)).cloned(),
            lacks_a_template: each()
                .any(|own| own.object.data.template.is_some() && own.template.is_none()),
            ids,
        }
    }
}

/// A property that any of several things has.
#[derive(Clone, Debug, PartialEq)]
pub struct CommonProperty {
    pub name: String,
    /// `None` where they differ.
    pub value: Option<Property>,
    /// [`PropertyOrigin::Own`] if any of them has set it.
    pub origin: PropertyOrigin,
    /// Where it would come from otherwise.
    pub overrides: Option<PropertyOrigin>,
    pub range: Option<[f64; 2]>,
}

impl CommonProperty {
    /// Given the properties of each thing.
    pub fn of<'a>(things: impl IntoIterator<Item = Vec<ResolvedProperty<'a>>>) -> Vec<Self> {
        let (mut found, mut indices, mut count) = (Vec::<(Self, usize)>::new(), BTreeMap::new(), 0);
        for properties in things {
            count += 1;
            for ResolvedProperty { name, value, origin, overrides, range } in properties {
                let index = *indices.entry(name).or_insert(found.len());
                if index == found.len() {
                    found.push((
                        Self {
                            name: name.into(),
                            value: Some(value.clone()),
                            origin,
                            overrides,
                            range,
                        },
                        0,
                    ));
                }
                let (common, holders) = &mut found[index];
                *holders += 1;
                common.value.take_if(|first| first != value);
                if origin == PropertyOrigin::Own {
                    (common.origin, common.overrides) = (origin, overrides);
                }
            }
        }
        found
            .into_iter()
            .map(|(common, holders)| Self {
                value: common.value.filter(|_| holders == count),
                ..common
            })
            .collect()
    }
}
