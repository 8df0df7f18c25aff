//! Adding, moving, turning and ordering objects.

use rustc_hash::{FxHashMap, FxHashSet};

use super::turn_objects::{Transform, turn_object};
use super::{Draft, EditError};
use crate::grid::{Motion, Turn};
use crate::world::{
    Body, Code, Entity, EntityId, IdSource, LayerId, LooseObject, Map, Object, Property, Refusal,
    Sort, bounds,
};

/// Where objects go among the others of their layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restacking {
    Raise,
    Lower,
    ToTheTop,
    ToTheBottom,
}

/// Keeps sums of decimal numbers from leaving a millionth of a pixel in a file.
pub(super) fn tidy(at: [f64; 2]) -> [f64; 2] {
    at.map(|along| (along * 1e6).round() / 1e6 + 0.0)
}

/// Has the references of `entity` that `numbers` has an entry for lead to the new ones.
pub(super) fn follow_references(entity: &mut Entity, numbers: &FxHashMap<u32, u32>) {
    for (_, value) in entity.properties.iter_mut() {
        value.visit_all(&mut |value| {
            if let Property::Reference(number) = value {
                *number = numbers.get(number).copied().unwrap_or(*number);
            }
        });
    }
}

impl Map {
    fn objects_of(&self, layer: Code) -> impl Iterator<Item = (&Entity, &Object)> {
        let objects =
            self.entities.all(Sort::Objects).filter_map(|entity| Some((entity, entity.object()?)));
        objects.filter(move |(_, object)| object.layer == layer)
    }

    fn next_order(&self, layer: Code) -> u32 {
        self.objects_of(layer).map(|(_, object)| object.order.saturating_add(1)).max().unwrap_or(0)
    }

    /// The `x` and `y` of an object.
    pub(crate) fn coordinates_of(&self, entity: &Entity) -> Option<[f64; 2]> {
        let tiling = self.tiling.as_ref()?;
        Some(tiling.coordinates(tiling.made_for, entity.position.cell, entity.object()?))
    }
}

impl Draft {
    /// Gives it an id, a number and its place.
    fn put_new_object(
        &mut self,
        mut entity: Entity,
        order: u32,
        ids: &mut IdSource,
    ) -> Result<EntityId, EditError> {
        let number = self.map_mut().tiling_mut().next_object_number;
        entity.id = self.map().entities.unused_id(ids);
        if let Some(object) = entity.object_mut() {
            (object.data.number, object.order) = (number, order);
        }
        let id = entity.id;
        self.place(entity)?.map_or(Ok(id), |refusal| Err(refusal.into()))
    }

    /// Puts an object on top of a layer, and a copy wherever one of `partners` takes it. If the map has no
    /// such layer, one is added. Returns their ids, the first one's first.
    pub fn add_object(
        &mut self,
        mut layer: Code,
        model: LooseObject,
        partners: &[Motion],
        ids: &mut IdSource,
    ) -> Result<Vec<EntityId>, EditError> {
        if !self.map().layers.has(LayerId::Objects(layer)) {
            layer = self.add_layer(LayerId::Objects(Code::NONE), ids)?.code().unwrap_or_default();
        }
        let LooseObject { name, at, properties, data } = model;
        let mut object = Object { layer, data, ..Object::default() };
        let position = self.map().put_object(&mut object, tidy(at.unwrap_or_default()));
        let first = Entity {
            name,
            properties,
            ..Entity::plain(EntityId(0), position, Body::Object(object.into()))
        };
        let (grid, order, tiling) =
            (self.map().grid(), self.map().next_order(layer), self.map_mut().tiling_mut().clone());
        let mut entities = vec![first.clone()];
        for motion in partners {
            let Some(cell) =
                grid.lattice_to_cell(motion.apply(grid.cell_to_lattice(position.cell)))
            else {
                continue;
            };
            let mut partner = Entity { position: cell.into(), ..first.clone() };
            turn_object(&mut partner, motion.turn, &tiling);
            // On a mirror it is its own partner.
            let look = |entity: &Entity| {
                (
                    self.map().coordinates_of(entity).map(tidy),
                    entity.object().map(|own| own.data.clone()),
                )
            };
            if entities.iter().all(|other| look(other) != look(&partner)) {
                entities.push(partner);
            }
        }
        entities
            .into_iter()
            .zip(order..)
            .map(|(entity, order)| self.put_new_object(entity, order, ids))
            .collect()
    }

    /// `change` is given the object with its coordinates in Tiled's units.
    pub fn change_object(
        &mut self,
        id: EntityId,
        change: impl FnOnce(&mut Object, &mut [f64; 2]),
    ) -> Result<(), EditError> {
        self.check_editable(&[id])?;
        let Some(mut entity) = self.map().entities.get(id).cloned() else { return Ok(()) };
        let (Some(before), Some(object)) =
            (self.map().coordinates_of(&entity), entity.object_mut())
        else {
            return Ok(());
        };
        let mut at = before;
        change(object, &mut at);
        let entity = Entity {
            position: self.map().put_object(object, if at == before { at } else { tidy(at) }),
            ..entity
        };
        self.map_mut().make_room_for(&entity);
        self.map_mut().entities.insert(entity);
        Ok(())
    }

    /// `by` is in the units of objects.
    pub fn move_objects(&mut self, objects: &[EntityId], by: [f64; 2]) -> Result<(), EditError> {
        objects.iter().try_for_each(|&id| {
            self.change_object(id, |_, at| *at = [at[0] + by[0], at[1] + by[1]])
        })
    }

    /// They go on top of it, in their order.
    pub fn move_objects_to_layer(
        &mut self,
        objects: &[EntityId],
        layer: Code,
    ) -> Result<(), EditError> {
        self.check_editable(objects)?;
        self.rules().refuse_layer(LayerId::Objects(layer)).map_or(Ok(()), Err)?;
        let mut sorted = objects.to_vec();
        sorted.sort_by_key(|&id| {
            self.map().entities.get(id).and_then(Entity::object).map(|object| object.order)
        });
        for (id, order) in sorted.into_iter().zip(self.map().next_order(layer)..) {
            self.map_mut().entities.update(id, |entity| {
                if let Some(object) = entity.object_mut() {
                    (object.layer, object.order) = (layer, order);
                }
            });
        }
        Ok(())
    }

    /// The copies go on top, moved `by` so much. Those that referred to each other refer to each other's copies.
    pub fn duplicate_objects(
        &mut self,
        objects: &[EntityId],
        by: [f64; 2],
        ids: &mut IdSource,
    ) -> Result<Vec<EntityId>, EditError> {
        let before = self.map().clone();
        let originals = objects.iter().filter_map(|&id| before.entities.get(id));
        let mut originals =
            Vec::from_iter(originals.filter_map(|entity| Some((entity, entity.object()?))));
        originals.sort_by_key(|(_, object)| object.order);
        let first = self.map_mut().tiling_mut().next_object_number;
        let numbers = originals.iter().map(|(_, object)| object.data.number).zip(first..).collect();
        let (mut copies, mut orders) = (Vec::new(), FxHashMap::default());
        for (original, object) in originals {
            let order =
                orders.entry(object.layer).or_insert_with(|| before.next_order(object.layer));
            let mut copy = original.clone();
            follow_references(&mut copy, &numbers);
            copies.push(self.put_new_object(copy, *order, ids)?);
            *order = order.saturating_add(1);
        }
        self.move_objects(&copies, by).map(|()| copies)
    }

    /// Flips or turns them together, about their middle.
    pub fn turn_objects(&mut self, objects: &[EntityId], turn: Turn) -> Result<(), EditError> {
        let before = self.map().clone();
        let Some(tiling) = &before.tiling else { return Ok(()) };
        let middle_of = |entity: &Entity| {
            let (at, middle) = (before.coordinates_of(entity)?, tiling.instance(entity)?.middle());
            Some([at[0] + middle[0], at[1] + middle[1]])
        };
        let entities = || objects.iter().filter_map(|&id| before.entities.get(id));
        let [least, most] = bounds(entities().filter_map(middle_of));
        let pivot = [0, 1].map(|axis| least[axis].midpoint(most[axis]));
        for entity in entities() {
            let mut turned = entity.clone();
            turn_object(&mut turned, turn, tiling);
            let (Some(old), Some(instance)) = (middle_of(entity), tiling.instance(&turned)) else {
                continue;
            };
            let from_pivot =
                Transform::new(turn, tiling).apply([old[0] - pivot[0], old[1] - pivot[1]]);
            self.change_object(entity.id, |object, at| {
                object.data = instance.object.data.clone();
                *at = [0, 1].map(|axis| pivot[axis] + from_pivot[axis] - instance.middle()[axis]);
            })?;
        }
        Ok(())
    }

    /// A layer that is drawn from the top down takes that as its order first, and keeps to its order from then on.
    pub fn restack_objects(
        &mut self,
        objects: &[EntityId],
        how: Restacking,
    ) -> Result<(), EditError> {
        self.check_editable(objects)?;
        let (before, chosen) = (self.map().clone(), FxHashSet::from_iter(objects));
        let Some(tiling) = &before.tiling else { return Ok(()) };
        for layer in before.layers.iter() {
            let LayerId::Objects(code) = layer.id else { continue };
            let depth = |entity| {
                before
                    .coordinates_of(entity)
                    .filter(|_| !layer.keeps_order)
                    .map_or(0.0, |at| tiling.on_screen(tiling.made_for, at)[1])
            };
            let mut stack = Vec::from_iter(
                before.objects_of(code).map(|(entity, own)| (depth(entity), own.order, entity.id)),
            );
            stack.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            let mut stack =
                Vec::from_iter(stack.into_iter().map(|(.., id)| (chosen.contains(&id), id)));
            if stack.iter().all(|(is_chosen, _)| !is_chosen) {
                continue;
            }
            let is_upward = matches!(how, Restacking::Raise | Restacking::ToTheTop);
            if is_upward {
                stack.reverse();
            }
            match how {
                Restacking::ToTheTop | Restacking::ToTheBottom => {
                    stack.sort_by_key(|(is_chosen, _)| !is_chosen)
                }
                Restacking::Raise | Restacking::Lower => {
                    for index in 1..stack.len() {
                        if stack[index].0 && !stack[index - 1].0 {
                            stack.swap(index - 1, index);
                        }
                    }
                }
            }
            if is_upward {
                stack.reverse();
            }
            for ((_, id), order) in stack.into_iter().zip(0..) {
                self.map_mut().entities.update(id, |entity| {
                    if let Some(object) = entity.object_mut() {
                        object.order = order;
                    }
                });
            }
            if !layer.keeps_order {
                self.change_layer(layer.id, |layer| layer.keeps_order = true);
                self.remark = Some(format!(
                    "{} is now drawn in your order, and not from the top down",
                    layer.name
                ));
            }
        }
        Ok(())
    }

    /// If the object has it from its template, it first gets all of the template as its own.
    pub fn remove_object_property(&mut self, id: EntityId, name: &str) -> Result<(), EditError> {
        self.check_editable(&[id])?;
        let map = self.map();
        let Some(instance) =
            map.entities.get(id).and_then(|entity| map.tiling.as_ref()?.instance(entity))
        else {
            return Ok(());
        };
        let own = instance.entity;
        let is_inherited =
            instance.template.is_some_and(|template| template.properties.contains_key(name));
        let mut entity = if is_inherited && !own.properties.contains_key(name) {
            instance.detached()
        } else {
            own.clone()
        };
        if entity.properties.remove(name).is_none() {
            return Err(Refusal::Invalid(format!("“{name}” belongs to the object's tile")).into());
        }
        if entity.object() != own.object() {
            self.remark = Some("The object no longer follows its template".into());
        }
        self.map_mut().entities.insert(entity);
        Ok(())
    }
}
