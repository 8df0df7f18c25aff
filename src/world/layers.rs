//! The things on a map that can be hidden, locked or faded.

use strum::VariantArray;

use super::{Catalog, Entity, PlaneId, Sort};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LayerId {
    Plane(PlaneId),
    Entities(Sort),
    Underlay,
}

impl LayerId {
    /// From the bottom up.
    pub fn all(catalog: &Catalog) -> impl Iterator<Item = Self> {
        catalog
            .planes()
            .map(Self::Plane)
            .chain(Sort::VARIANTS.iter().copied().map(Self::Entities))
            .chain([Self::Underlay])
    }

    pub fn of(entity: &Entity) -> Self {
        Self::Entities(entity.sort())
    }

    pub fn name(self, catalog: &Catalog) -> &str {
        match self {
            Self::Plane(plane) => catalog.plane_name(plane),
            Self::Entities(sort) => sort.into(),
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
