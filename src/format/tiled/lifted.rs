//! The designer's own layers and objects in an export that shows relief, and the way back.
//!
//! Tile layers would be drawn flat over the relief that has them in it, so they are made clear. Loaders leave
//! hidden ones out. Objects are moved up to where the ground is drawn.

use crate::world::{Entity, Map, Property, Sort};

/// The property that says how many pixels an object has been moved up or, on a map, each level.
pub const LIFT: &str = "tilewright_lift";
/// The property of a tile layer that has been made clear, with the opacity that it had.
const OPACITY: &str = "tilewright_opacity";

/// Where an object would be, so many pixels higher.
fn raised(map: &Map, entity: &Entity, pixels: f64) -> Option<Entity> {
    let (tiling, mut moved) = (map.tiling.as_ref()?, entity.clone());
    let [x, y] = tiling.coordinates(map.projection, entity.position.cell, entity.object()?);
    let up = tiling.in_object_units(map.projection, [0.0, -pixels]);
    moved.position = tiling.put(moved.object_mut()?, [x + up[0], y + up[1]], map.size());
    Some(moved)
}

fn replace(map: &mut Map, entities: Vec<Entity>) {
    for entity in entities {
        map.entities.remove(entity.id);
        map.entities.insert(entity);
    }
}

#[cfg(feature = "editing")]
pub fn lift(
    map: &mut Map,
    catalog: &crate::world::Catalog,
) -> Result<(), crate::storage::ReadError> {
    map.layers.edit(|layers| {
        for layer in layers.iter_mut().filter(|layer| layer.id.is_tiles()) {
            layer
                .properties
                .insert(OPACITY.into(), Property::Number(std::mem::take(&mut layer.state.opacity)));
        }
    });
    let (mut elevations, mut lifted) = (map.elevations(catalog), Vec::new());
    for entity in map.entities.all(Sort::Objects) {
        let pixels = (f64::from(elevations.middle(entity.position.cell)?)
            * f64::from(map.height_step()))
        .round();
        if let Some(mut moved) = raised(map, entity, pixels).filter(|_| pixels > 0.0) {
            moved.properties.insert(LIFT.into(), Property::Number(pixels));
            lifted.push(moved);
        }
    }
    replace(map, lifted);
    Ok(())
}

/// Undoes `lift` on a map that has just been imported, for our own entities too.
pub fn lower(map: &mut Map) {
    map.properties.remove(LIFT);
    map.layers.edit(|layers| {
        for layer in layers {
            if let Some(opacity) =
                layer.properties.remove(OPACITY).as_ref().and_then(Property::as_number)
            {
                layer.state.opacity = opacity.clamp(0.0, 1.0);
            }
        }
    });
    let lowered = map.entities.all(Sort::Objects).filter_map(|entity| {
        let pixels =
            entity.properties.get(LIFT)?.as_number().filter(|pixels| pixels.abs() < 1e6)?;
        let mut moved = raised(map, entity, -pixels)?;
        moved.properties.remove(LIFT);
        Some(moved)
    });
    replace(map, lowered.collect());
}
