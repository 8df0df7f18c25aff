//! The tools, and the layers that they work on.

use strum::{Display, VariantArray};

use crate::world::{Code, LayerId, List, PlaneId};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Layer {
    Terrain,
    Materials,
    Routes,
    Structures,
    Units,
    Fields,
}

impl Layer {
    pub fn list(self) -> List {
        match self {
            Self::Terrain => List::Terrains,
            Self::Materials => List::Materials,
            Self::Routes => List::Routes,
            Self::Structures => List::Structures,
            Self::Units => List::Units,
            Self::Fields => List::Fields,
        }
    }

    /// Where a kind of this layer goes on the map.
    pub fn id(self, kind: Code) -> LayerId {
        match self {
            Self::Structures => LayerId::Structures,
            Self::Units => LayerId::Units,
            _ => LayerId::Plane(self.list().plane(kind).unwrap_or(PlaneId::Terrain)),
        }
    }

    /// The inverse of [`Self::id`], with the kind if the layer is one kind's alone.
    pub fn of(id: LayerId) -> Option<(Self, Option<Code>)> {
        Some(match id {
            LayerId::Plane(PlaneId::Terrain) => (Self::Terrain, None),
            LayerId::Plane(PlaneId::Material(code)) => (Self::Materials, Some(code)),
            LayerId::Plane(PlaneId::Route(code)) => (Self::Routes, Some(code)),
            LayerId::Plane(PlaneId::Field(code)) => (Self::Fields, Some(code)),
            LayerId::Structures => (Self::Structures, None),
            LayerId::Units => (Self::Units, None),
            LayerId::Underlay => return None,
        })
    }

    pub fn holds_entities(self) -> bool {
        matches!(self, Self::Structures | Self::Units)
    }

    pub fn can_scatter(self) -> bool {
        !matches!(self, Self::Routes | Self::Fields)
    }
}
