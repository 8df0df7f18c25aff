//! Named values of the designer's own, which anything can carry.

use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Flag(bool),
    Integer(i64),
    Number(f64),
    Text(String),
}

pub type Properties = BTreeMap<String, Property>;

pub(super) fn property_bytes(properties: &Properties) -> u64 {
    let texts = properties.iter().map(|(name, value)| match value {
        Property::Text(text) => name.capacity() + text.capacity(),
        _ => name.capacity(),
    });
    texts.sum::<usize>() as u64 + tree_bytes(properties)
}

/// A `BTreeMap` allocates its entries eleven at a time.
pub(super) fn tree_bytes<K, V>(tree: &BTreeMap<K, V>) -> u64 {
    (tree.len().div_ceil(11) * (11 * (size_of::<K>() + size_of::<V>()) + 16)) as u64
}
