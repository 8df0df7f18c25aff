//! The handle to one square of a plane.

use std::sync::Arc;

use super::{Access, Packed, Stored};

/// A chunk's side in cells: a power of two from 16 to 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChunkEdge(u32);

impl ChunkEdge {
    pub fn new(cells: u32) -> Option<Self> {
        (cells.is_power_of_two() && (16..=256).contains(&cells)).then_some(Self(cells))
    }

    pub fn cells(self) -> u32 {
        self.0
    }
}

impl Default for ChunkEdge {
    fn default() -> Self {
        Self(64)
    }
}

/// Chunks at the map's right and bottom edges hold only the cells that exist.
#[derive(Clone, Debug)]
pub enum Chunk {
    Uniform(u32),
    Resident(Arc<Packed>),
    Stored(Arc<Stored>),
}

impl Chunk {
    /// The smallest form of these values, which is the same whatever made them.
    pub fn from_values(values: &[u32]) -> Self {
        let first = values.first().copied().unwrap_or(0);
        if values.iter().all(|&value| value == first) {
            Self::Uniform(first)
        } else {
            Self::Resident(Arc::new(Packed::new(values)))
        }
    }

    pub fn read<A: Access>(&self) -> Result<Values<'_>, A::Error> {
        match self {
            Self::Uniform(value) => Ok(Values::Uniform(*value)),
            Self::Resident(packed) => Ok(Values::Packed(packed)),
            Self::Stored(stored) => A::fetch(stored)?.read::<A>(),
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Uniform(a), Self::Uniform(b)) => a == b,
            (Self::Resident(a), Self::Resident(b)) => Arc::ptr_eq(a, b),
            (Self::Stored(a), Self::Stored(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    pub(super) fn heap_bytes(&self) -> u64 {
        match self {
            Self::Uniform(_) => 0,
            Self::Resident(packed) => packed.shared_bytes(),
            Self::Stored(stored) => stored.heap_bytes(),
        }
    }
}

/// A chunk's values, at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values<'a> {
    Uniform(u32),
    Packed(&'a Packed),
}

impl Values<'_> {
    #[inline]
    pub fn get(self, index: usize) -> u32 {
        match self {
            Self::Uniform(value) => value,
            Self::Packed(packed) => packed.get(index),
        }
    }

    pub fn to_vec(self, len: usize) -> Vec<u32> {
        match self {
            Self::Uniform(value) => vec![value; len],
            Self::Packed(packed) => packed.values().collect(),
        }
    }
}
