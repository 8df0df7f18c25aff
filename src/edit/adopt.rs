//! Matching the kinds in a piece of one world to those of another, by name, and adding those it lacks.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::clip::Clip;
use super::{EditError, Parts};
use crate::world::{
    AnyKinds, Catalog, Code, Entity, Field, Kinds, LayerId, List, MAX_CHOICES, PlaneId, Refusal,
    Sort, World,
};

type Codes = BTreeMap<Code, Code>;

/// From the clip's codes to the world's. A code that is not listed stays as it is.
#[derive(Default)]
pub(super) struct Adoption {
    /// The planes that come along, and the ones that they land on.
    pub planes: Vec<(PlaneId, PlaneId)>,
    /// Terrains, the owners of territory, and each field's choices.
    values: BTreeMap<PlaneId, Codes>,
    structures: Codes,
    units: Codes,
    things: Codes,
    owners: Codes,
}

/// Finds the kind of the same name that `fits`, or else adds a copy that `adapt` has seen.
fn adopt<T: Clone>(
    (from, code): (&Kinds<T>, Code),
    (into, capacity): (&mut Kinds<T>, usize),
    fits: impl Fn(&T, &T) -> bool,
    adapt: impl Fn(&mut T),
) -> Result<Code, Refusal> {
    let Some(kind) = from.by_code(code) else { return Ok(Code::NONE) };
    // An earlier paste may have added it under a numbered name.
    let names = std::iter::once(kind.name.clone())
        .chain((2..).map(|number| format!("{} {number}", kind.name)));
    if let Some(twin) = names.map_while(|name| into.by_name(&name)).find(|twin| fits(twin, kind)) {
        return Ok(twin.code);
    }
    let mut traits = kind.traits.clone();
    adapt(&mut traits);
    let room = into.len() < capacity;
    let code = room.then(|| into.add(&kind.name, traits)).flatten().ok_or(Refusal::CatalogFull)?;
    if let Some(custom) = into.custom_mut(code) {
        custom.clone_from(&kind.custom);
    }
    Ok(code)
}

fn by_name<T: Clone>(
    from: (&Kinds<T>, Code),
    into: (&mut Kinds<T>, usize),
) -> Result<Code, Refusal> {
    adopt(from, into, |_, _| true, |_| ())
}

/// Its costs are kept for the terrains and routes that both catalogs have.
pub(super) fn adopt_movement(
    from: &Catalog,
    code: Code,
    into: &mut Catalog,
) -> Result<Code, Refusal> {
    let by_name = |costs: &mut BTreeMap<Code, _>, theirs: &dyn AnyKinds, ours: &dyn AnyKinds| {
        let own = |(code, cost)| Some((ours.code_of(theirs.name_of(code), "").ok()?, cost));
        *costs = std::mem::take(costs).into_iter().filter_map(own).collect();
    };
    adopt(
        (&from.movements, code),
        (&mut into.movements, List::Movements.capacity()),
        |_, _| true,
        |movement| {
            by_name(&mut movement.terrains, &from.terrains, &into.terrains);
            by_name(&mut movement.routes, &from.routes, &into.routes);
        },
    )
}

fn adopt_owner(from: &Catalog, code: Code, into: &mut Catalog) -> Result<Code, Refusal> {
    by_name((&from.owners, code), (&mut into.owners, List::Owners.capacity()))
}

impl Adoption {
    pub fn new(clip: &Clip, parts: &Parts, world: &mut World) -> Result<Self, EditError> {
        let mut from = clip.world.catalog.clone();
        if from != world.catalog && world.maps().any(|map| map.key == clip.map().key) {
            Arc::make_mut(&mut from).follow_renames(&world.catalog);
        }
        let carried =
            from.planes().filter(|&plane| parts.carries(clip.map(), LayerId::Plane(plane)));
        if from == world.catalog {
            return Ok(Self {
                planes: carried.map(|plane| (plane, plane)).collect(),
                ..Self::default()
            });
        }
        let (mut adoption, known) = (Self::default(), Vec::from_iter(world.catalog.planes()));
        let into = world.catalog_mut();
        // Terrain comes first, as other kinds refer to it.
        let same_terrains = |own: &Kinds<_>, codes: &mut Vec<Code>| {
            *codes = codes
                .iter()
                .filter_map(|&code| Some(own.by_name(from.terrains.name_of(code))?.code))
                .collect();
        };
        for plane in carried {
            let used = Vec::from_iter(
                clip.map()
                    .plane(plane)
                    .tally(&clip.cells)?
                    .into_keys()
                    .filter(|&value| value > 0)
                    .map(Code),
            );
            let mut values = Codes::new();
            let onto = match plane {
                PlaneId::Terrain => {
                    for code in used {
                        values.insert(
                            code,
                            by_name(
                                (&from.terrains, code),
                                (&mut into.terrains, List::Terrains.capacity()),
                            )?,
                        );
                    }
                    plane
                }
                // A plane that is empty here still clears its namesake, but is not worth adding.
                _ if used.is_empty()
                    && !into.planes().any(|own| {
                        std::mem::discriminant(&own) == std::mem::discriminant(&plane)
                            && into.plane_name(own) == from.plane_name(plane)
                    }) =>
                {
                    continue;
                }

                PlaneId::Material(code) => PlaneId::Material(adopt(
                    (&from.materials, code),
                    (&mut into.materials, List::Materials.capacity()),
                    |_, _| true,
                    |material| same_terrains(&into.terrains, &mut material.found_in),
                )?),
                PlaneId::Route(code) => PlaneId::Route(by_name(
                    (&from.routes, code),
                    (&mut into.routes, List::Routes.capacity()),
                )?),
                PlaneId::Field(code) => {
                    let own = adopt(
                        (&from.fields, code),
                        (&mut into.fields, List::Fields.capacity()),
                        |a, b| a.is_like(b),
                        |_| (),
                    )?;
                    let theirs = from.fields.by_code(code).and_then(|field| field.choices());
                    if let Some((theirs, ours)) = theirs
                        .zip(into.fields.traits_mut(own).and_then(|field| field.choices_mut()))
                    {
                        for choice in used {
                            values.insert(choice, by_name((theirs, choice), (ours, MAX_CHOICES))?);
                        }
                    }
                    PlaneId::Field(own)
                }
                PlaneId::Territory => {
                    for owner in used {
                        values.insert(owner, adopt_owner(&from, owner, into)?);
                    }
                    plane
                }
                PlaneId::Region(code) => {
                    let owner = from.regions.by_code(code).and_then(|region| region.owner);
                    let owner = owner.map(|owner| adopt_owner(&from, owner, into)).transpose()?;
                    let regions = (&mut into.regions, List::Regions.capacity());
                    PlaneId::Region(adopt(
                        (&from.regions, code),
                        regions,
                        |_, _| true,
                        |region| region.owner = owner,
                    )?)
                }
                // A role that has no kinds is the same in every catalog.
                _ => plane,
            };
            adoption.values.insert(plane, values);
            adoption.planes.push((plane, onto));
        }
        for (entity, _) in clip
            .entities
            .iter()
            .filter(|(entity, _)| parts.carries(clip.map(), LayerId::of(entity)))
        {
            if let Some(owner) = entity.owner {
                adoption.owners.insert(owner, adopt_owner(&from, owner, into)?);
            }
            for &mut code in entity.clone().things_mut() {
                adoption.things.insert(
                    code,
                    by_name((&from.things, code), (&mut into.things, List::Things.capacity()))?,
                );
            }
            if entity.is_structure() {
                let kind = adopt(
                    (&from.structures, entity.kind),
                    (&mut into.structures, List::Structures.capacity()),
                    |_, _| true,
                    |kind| {
                        kind.allowed_terrain
                            .iter_mut()
                            .for_each(|codes| same_terrains(&into.terrains, codes));
                    },
                )?;
                adoption.structures.insert(entity.kind, kind);
            } else if entity.sort() == Sort::Units {
                let new = from
                    .units
                    .by_code(entity.kind)
                    .filter(|kind| into.units.by_name(&kind.name).is_none());
                let movement = new
                    .and_then(|kind| kind.movement)
                    .map(|code| adopt_movement(&from, code, into))
                    .transpose()?;
                let units = (&mut into.units, List::Units.capacity());
                let kind = adopt(
                    (&from.units, entity.kind),
                    units,
                    |_, _| true,
                    |kind| kind.movement = movement,
                )?;
                adoption.units.insert(entity.kind, kind);
            }
        }
        let added = world.catalog.planes().filter(|plane| !known.contains(plane));
        let added: Vec<_> = added.map(|plane| Field::for_plane(&world.catalog, plane)).collect();
        for field in added {
            world.game_memory_mut().add_field(field);
        }
        Ok(adoption)
    }

    pub fn value(&self, plane: PlaneId, value: u32) -> u32 {
        self.values
            .get(&plane)
            .and_then(|codes| codes.get(&Code(value)))
            .map_or(value, |code| code.0)
    }

    pub fn entity(&self, entity: &Entity) -> Entity {
        let own = |codes: &Codes, code| codes.get(&code).copied().unwrap_or(code);
        let mut adopted =
            Entity { owner: entity.owner.map(|owner| own(&self.owners, owner)), ..entity.clone() };
        match entity.sort() {
            Sort::Structures => adopted.kind = own(&self.structures, entity.kind),
            Sort::Units => adopted.kind = own(&self.units, entity.kind),
            _ => adopted.things_mut().into_iter().for_each(|code| *code = own(&self.things, *code)),
        }
        adopted
    }
}
