//! A map's layers and objects as Tiled's elements, which an export and a save in place both start from.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::element::Element;
use super::{layers, objects};
use crate::world::{Code, Instance, Layer, Map, Sort, Tiling};

/// Gives each layer that Tiled can hold a number that no other has. After a merge, two may share one.
pub fn number_layers(map: &mut Map) {
    let mut next = map.unused_layer_number();
    let mut seen = FxHashSet::from_iter([0]);
    map.layers.edit(|layers| {
        for layer in layers.iter_mut().filter(|layer| layer.id.code().is_some()) {
            if !seen.insert(layer.number) {
                layer.number = next;
                next = next.saturating_add(1);
            }
        }
    });
}

/// An object with its id in the file.
pub type Numbered<'a> = (Instance<'a>, u32);

/// By layer and in their order, and with the next id that none of them has.
pub fn numbered_objects<'a>(
    map: &'a Map,
    tiling: &'a Tiling,
) -> (BTreeMap<Code, Vec<Numbered<'a>>>, u32) {
    let mut by_layer = BTreeMap::<_, Vec<_>>::new();
    for instance in map.entities.all(Sort::Objects).filter_map(|entity| tiling.instance(entity)) {
        let number = instance.object.data.number;
        by_layer.entry(instance.object.layer).or_default().push((instance, number));
    }
    let numbers = by_layer.values().flatten().map(|(_, number)| number.saturating_add(1));
    let mut next = numbers.fold(tiling.next_object_number, u32::max);
    let mut seen = FxHashSet::from_iter([0]);
    for code in map.layers.iter().filter_map(|layer| layer.id.code()) {
        let Some(objects) = by_layer.get_mut(&code) else { continue };
        objects.sort_by_key(|(instance, number)| (instance.object.order, *number));
        for (_, number) in objects.iter_mut().filter(|(_, number)| !seen.insert(*number)) {
            *number = next;
            next = next.saturating_add(1);
        }
    }
    (by_layer, next)
}

pub fn object_element(map: &Map, tiling: &Tiling, (instance, number): Numbered) -> Element {
    let at = tiling.coordinates(map.projection, instance.entity.position.cell, instance.object);
    objects::of_instance(instance, number, at)
}

/// The layers that Tiled can hold, from the bottom, each with its index among all the map's.
pub fn layer_elements(map: &Map, size: Option<[u32; 2]>) -> Vec<(usize, &Layer, Element)> {
    let indexed = map.layers.iter().enumerate();
    let elements =
        indexed.filter_map(|(index, layer)| Some((index, layer, layers::of_layer(layer, size)?)));
    elements.collect()
}

/// Puts each of [`layer_elements`] into its group. Returns the outermost, with their indices.
pub fn nested(map: &Map, elements: Vec<(usize, &Layer, Element)>) -> Vec<(usize, Element)> {
    let mut later = Vec::<(usize, Element)>::new();
    for (index, _, element) in elements.into_iter().rev() {
        let branch = map.layers.branch(index);
        let outside = later.iter().rposition(|(other, _)| !branch.contains(other));
        let inside = later.split_off(outside.map_or(0, |at| at + 1));
        later.push((index, element.holding(inside.into_iter().rev().map(|(_, inner)| inner))));
    }
    later.reverse();
    later
}
