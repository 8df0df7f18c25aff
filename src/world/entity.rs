//! The things that only a few cells have: structures and units.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{Catalog, Code};
use crate::grid::Cell;
use crate::storage::arc_bytes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for EntityId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = u64::from_str_radix(text.trim(), 16);
        number
            .map(Self)
            .map_err(|_| format!("{text:?} is not an id of up to 16 hexadecimal digits"))
    }
}

/// Where new ids come from.
#[derive(Clone, Debug)]
pub struct IdSource(fastrand::Rng);

impl IdSource {
    /// For editing: two people who add things to copies of a world get different ids.
    pub fn random() -> Self {
        use std::hash::{BuildHasher, RandomState};
        // Unlike fastrand's own seed, this one comes from the operating system.
        Self::seeded(RandomState::new().hash_one(()))
    }

    /// For work that must give the same world every time.
    pub fn seeded(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn next_id(&mut self) -> EntityId {
        EntityId(self.0.u64(..))
    }
}

/// For a structure, the cell of its footprint with the least lattice coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub cell: Cell,
    pub floor: i16,
}

impl From<Cell> for Position {
    fn from(cell: Cell) -> Self {
        Self { cell, floor: 0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Flag(bool),
    Integer(i64),
    Number(f64),
    Text(String),
}

pub type Properties = BTreeMap<String, Property>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// Its place in its stack; the highest is on top.
    pub order: u32,
    pub count: u32,
    pub morale: u8,
    pub training: u8,
    pub experience: u8,
    pub fatigue: u8,
}

impl Unit {
    pub const QUALITIES: [&str; 4] = ["Morale", "Training", "Experience", "Fatigue"];

    /// In the order of [`Self::QUALITIES`].
    pub fn qualities_mut(&mut self) -> [&mut u8; 4] {
        [&mut self.morale, &mut self.training, &mut self.experience, &mut self.fatigue]
    }
}

impl Default for Unit {
    fn default() -> Self {
        Self { order: 0, count: 100, morale: 128, training: 128, experience: 0, fatigue: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Structure,
    Unit(Unit),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub id: EntityId,
    pub position: Position,
    pub body: Body,
    /// A code among the catalog's structures or units, as `body` says.
    pub kind: Code,
    pub owner: Option<Code>,
    /// May be empty.
    pub name: String,
    pub properties: Properties,
}

impl Entity {
    pub fn new(id: EntityId, cell: Cell, body: Body, kind: Code, owner: Option<Code>) -> Self {
        Self {
            id,
            position: cell.into(),
            body,
            kind,
            owner,
            name: String::new(),
            properties: Properties::new(),
        }
    }

    pub fn is_structure(&self) -> bool {
        self.body == Body::Structure
    }

    pub fn unit(&self) -> Option<&Unit> {
        match &self.body {
            Body::Unit(unit) => Some(unit),
            Body::Structure => None,
        }
    }

    pub fn unit_mut(&mut self) -> Option<&mut Unit> {
        match &mut self.body {
            Body::Unit(unit) => Some(unit),
            Body::Structure => None,
        }
    }

    pub fn kind_name<'a>(&self, catalog: &'a Catalog) -> &'a str {
        match self.body {
            Body::Structure => catalog.structures.name_of(self.kind),
            Body::Unit(_) => catalog.units.name_of(self.kind),
        }
    }

    /// Its own name if it has one, and otherwise its kind's.
    pub fn title<'a>(&'a self, catalog: &'a Catalog) -> &'a str {
        if self.name.is_empty() { self.kind_name(catalog) } else { &self.name }
    }

    /// Such as "Paris, City (Blue)".
    pub fn describe(&self, catalog: &Catalog) -> String {
        let name = if self.name.is_empty() { String::new() } else { format!("{}, ", self.name) };
        let owner = self.owner.map(|owner| format!(" ({})", catalog.owners.name_of(owner)));
        format!("{name}{}{}", self.kind_name(catalog), owner.unwrap_or_default())
    }

    /// The side of the square that it covers.
    pub fn footprint(&self, catalog: &Catalog) -> u32 {
        if self.is_structure() { catalog.footprint(self.kind) } else { 1 }
    }

    pub(super) fn shared_bytes(&self) -> u64 {
        arc_bytes::<Self>() + self.name.capacity() as u64 + property_bytes(&self.properties)
    }
}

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
