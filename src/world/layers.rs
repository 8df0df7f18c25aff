//! The things on a map that can be hidden, locked or faded.

use super::{Catalog, Entity, PlaneId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LayerId {
    Plane(PlaneId),
    Structures,
    Units,
    Underlay,
}

impl LayerId {
    /// From the bottom up.
    pub fn all(catalog: &Catalog) -> impl Iterator<Item = Self> {
        catalog.planes().map(Self::Plane).chain([Self::Structures, Self::Units, Self::Underlay])
    }

    pub fn of(entity: &Entity) -> Self {
        if entity.is_structure() { Self::Structures } else { Self::Units }
    }

    pub fn name(self, catalog: &Catalog) -> &str {
        match self {
            Self::Plane(plane) => catalog.plane_name(plane),
            Self::Structures => "Structures",
            Self::Units => "Units",
            Self::Underlay => "Underlay",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerState {
    pub hidden: bool,
    pub locked: bool,
    /// From 0 to 100.
    pub opacity: u8,
}

impl Default for LayerState {
    fn default() -> Self {
        Self { hidden: false, locked: false, opacity: 100 }
    }
}

impl LayerState {
    /// From 0 to 1; `None` if it is not drawn at all.
    pub fn shown(self) -> Option<f32> {
        (!self.hidden).then(|| f32::from(self.opacity) / 100.0)
    }

    /// What cannot be seen is not changed either.
    pub fn is_editable(self) -> bool {
        !self.hidden && !self.locked
    }
}
