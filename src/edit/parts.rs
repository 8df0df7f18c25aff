//! Which of a cell's contents are cleared, moved or pasted.

use crate::world::{LayerId, Map, PlaneId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts {
    pub terrain: bool,
    pub materials: bool,
    pub routes: bool,
    pub fields: bool,
    pub structures: bool,
    pub units: bool,
}

impl Parts {
    pub const ALL: Self = Self {
        terrain: true,
        materials: true,
        routes: true,
        fields: true,
        structures: true,
        units: true,
    };

    /// What is hidden on `map` stays behind, whatever has been chosen.
    pub fn carries(self, map: &Map, layer: LayerId) -> bool {
        let chosen = match layer {
            LayerId::Plane(PlaneId::Terrain) => self.terrain,
            LayerId::Plane(PlaneId::Material(_)) => self.materials,
            LayerId::Plane(PlaneId::Route(_)) => self.routes,
            LayerId::Plane(PlaneId::Field(_)) => self.fields,
            LayerId::Structures => self.structures,
            LayerId::Units => self.units,
            LayerId::Underlay => false,
        };
        chosen && !map.layer(layer).hidden
    }
}
