//! Putting the entities of a file on their map.

use crate::format::Cause;
use crate::format::error::At;
use crate::world::{Entity, LayerId, MAX_ENTITIES, Map};

pub fn check_entity_count(count: u64) -> Result<(), Cause> {
    (count <= MAX_ENTITIES).then_some(()).ok_or("a map holds at most 1,000,000").at("entities")
}

pub fn add_entities(map: &mut Map, mut entities: Vec<Entity>) -> Result<(), Cause> {
    check_entity_count(entities.len() as u64)?;
    // In id order, each one goes on the end of the store's list.
    entities.sort_by_key(|entity| entity.id);
    for entity in entities {
        let (cell, noun) = (entity.position.cell, entity.sort().noun());
        if !map.allows(LayerId::of(&entity)) {
            return Err(Cause::invalid(
                "type",
                format!("it is \"{}\", so the map cannot hold the {noun} at {cell}", map.map_type),
            ));
        }
        if let Some(object) = entity.object() {
            if !map.layers.has(LayerId::of(&entity)) {
                return Err(Cause::invalid(
                    "objects",
                    format!(
                        "the one at {cell} is in layer {}, which is not an object layer",
                        object.layer.0
                    ),
                ));
            }
            map.make_room_for(&entity);
        }
        if let Some(twin) = map.entities.insert(entity) {
            let reason =
                format!("the id {} is used at both {} and {cell}", twin.id, twin.position.cell);
            return Err(Cause::invalid("rows", reason));
        }
    }
    Ok(())
}
