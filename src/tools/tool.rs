//! The tools, and the layers that they work on.

use strum::{Display, VariantArray};

use crate::world::{Catalog, Code, LayerId, List, Map, PlaneId, Role, Sort};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Tool {
    Brush,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Eraser,
    Stamp,
    Move,
    Select,
    Lasso,
    Wand,
    SelectSame,
    Ruler,
    /// Sets the centre of symmetry, once.
    Centre,
}

impl Tool {
    /// It puts down the chosen kind.
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill)
    }

    pub fn selects(self) -> bool {
        matches!(self, Self::Select | Self::Lasso | Self::Wand | Self::SelectSame)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, enum_map::Enum, VariantArray)]
pub enum PaletteTab {
    Terrain,
    Materials,
    Routes,
    Structures,
    Units,
    Fields,
    Rooms,
    Things,
    Barriers,
    Links,
    Height,
    /// Its kinds are the owners.
    Territory,
    Regions,
    /// Its kinds are the map's tile layers.
    Tiles,
    /// Its kinds are the map's object layers.
    Objects,
}

impl PaletteTab {
    /// Where its kinds are listed, if it has kinds.
    pub fn list(self) -> Option<List> {
        match self {
            Self::Terrain => Some(List::Terrains),
            Self::Materials => Some(List::Materials),
            Self::Routes => Some(List::Routes),
            Self::Fields => Some(List::Fields),
            Self::Territory => Some(List::Owners),
            Self::Regions => Some(List::Regions),
            _ => self.sort()?.list(),
        }
    }

    pub fn kinds(self, catalog: &Catalog) -> Vec<(Code, &str)> {
        self.list().map(|list| catalog.list(list).names()).unwrap_or_default()
    }

    pub fn sort(self) -> Option<Sort> {
        Some(match self {
            Self::Structures => Sort::Structures,
            Self::Units => Sort::Units,
            Self::Rooms => Sort::Rooms,
            Self::Things => Sort::Things,
            Self::Barriers => Sort::Barriers,
            Self::Links => Sort::Links,
            Self::Terrain
            | Self::Materials
            | Self::Routes
            | Self::Fields
            | Self::Height
            | Self::Territory
            | Self::Regions
            | Self::Tiles
            | Self::Objects => {
                return None;
            }
        })
    }

    /// Where a kind of this layer goes on the map.
    pub fn id(self, kind: Code) -> LayerId {
        if self == Self::Objects {
            return LayerId::Objects(kind);
        }
        if let Self::Height | Self::Territory = self {
            return LayerId::Plane(if self == Self::Height {
                PlaneId::Height
            } else {
                PlaneId::Territory
            });
        }
        let plane =
            || {
                LayerId::Plane(self.list().map_or(PlaneId::Tiles(kind), |list| {
                    list.plane(kind).unwrap_or(PlaneId::Terrain)
                }))
            };
        self.sort().map_or_else(plane, LayerId::Entities)
    }

    /// Those that a map of this type has. A world with no terrain is made of tiles, and is spared the
    /// tabs that it has no kinds for.
    pub fn all_of(map: &Map, catalog: &Catalog) -> Vec<Self> {
        let is_of_tiles = map.tiling.is_some() && catalog.terrains.is_empty();
        let mut tabs = Self::VARIANTS.to_vec();
        tabs.retain(|&tab| {
            let is_idle = is_of_tiles
                && tab.list().is_some_and(|list| catalog.list(list).code_at(0).is_none());
            map.allows(tab.id(Code::NONE))
                && !is_idle
                && (!tab.needs_tiling() || map.tiling.is_some())
        });
        tabs.sort_by_key(|tab| is_of_tiles && !tab.needs_tiling());
        tabs
    }

    /// Its kinds are layers of the map, and not entries of the catalog.
    pub fn needs_tiling(self) -> bool {
        matches!(self, Self::Tiles | Self::Objects)
    }

    /// The inverse of [`Self::id`], with the kind if the layer is one kind's alone.
    pub fn of(id: LayerId) -> Option<(Self, Option<Code>)> {
        Some(match id {
            LayerId::Plane(PlaneId::Ramp) => (Self::Height, None),
            LayerId::Plane(plane) => {
                let (_, code) = plane.role();
                (
                    *Self::VARIANTS.iter().find(|tab| tab.id(code) == id)?,
                    Some(code).filter(|&code| code != Code::NONE),
                )
            }
            LayerId::Entities(sort) => {
                (*Self::VARIANTS.iter().find(|layer| layer.sort() == Some(sort))?, None)
            }

            LayerId::Objects(code) => (Self::Objects, Some(code)),
            LayerId::Image(_) | LayerId::Group(_) | LayerId::Materials | LayerId::Underlay => {
                return None;
            }
        })
    }

    pub fn holds_entities(self) -> bool {
        self.sort().is_some()
    }

    /// Whether what is placed of this kind gets the chosen owner.
    pub fn has_owners(self, catalog: &Catalog, kind: Code) -> bool {
        let is_a_start =
            || catalog.things.by_code(kind).is_some_and(|kind| kind.role == Role::Start);
        matches!(self, Self::Structures | Self::Units) || self == Self::Things && is_a_start()
    }

    /// It is painted with a choice from a palette.
    pub fn has_kinds(self) -> bool {
        self.list().is_some() || self == Self::Tiles
    }

    pub fn can_scatter(self) -> bool {
        self.has_kinds()
            && !matches!(self, Self::Routes | Self::Fields | Self::Territory | Self::Regions)
    }
}
