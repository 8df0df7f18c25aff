//! The things on a map that can be hidden, locked or faded.

use strum::VariantArray;

use super::{Catalog, Code, Entity, PlaneId, Sort};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LayerId {
    Plane(PlaneId),
    Entities(Sort),
    /// An object layer, an image layer or a group, by its id. A tile layer is a plane.
    Tiled(Code),
    Underlay,
}

impl LayerId {
    /// From the bottom up, but for those of a map's [`super::Tiling`].
    pub fn all(catalog: &Catalog) -> impl Iterator<Item = Self> {
        catalog
            .planes()
            .map(Self::Plane)
            .chain(
                Sort::VARIANTS
                    .iter()
                    .copied()
                    .filter(|&sort| sort != Sort::Objects)
                    .map(Self::Entities),
            )
            .chain([Self::Underlay])
    }

    pub fn of(entity: &Entity) -> Self {
        entity.object().map_or(Self::Entities(entity.sort()), |object| Self::Tiled(object.layer))
    }

    /// Its id among the layers of a [`super::Tiling`], if it is one.
    pub fn tiled(self) -> Option<Code> {
        if let Self::Tiled(id) | Self::Plane(PlaneId::Tiles(id)) = self { Some(id) } else { None }
    }

    pub fn name(self, catalog: &Catalog) -> &str {
        match self {
            Self::Plane(plane) => catalog.plane_name(plane),
            Self::Entities(sort) => sort.into(),
            Self::Tiled(_) => "Objects",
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
