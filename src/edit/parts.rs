//! Which of a cell's contents are cleared, moved or pasted.

use crate::world::{LayerId, Map, PlaneId, Sort};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts {
    pub terrain: bool,
    pub materials: bool,
    pub routes: bool,
    pub fields: bool,
    pub structures: bool,
    pub units: bool,
    pub things: bool,
    pub barriers: bool,
    pub links: bool,
    pub rooms: bool,
    pub tiles: bool,
    pub objects: bool,
}

impl Parts {
    pub const ALL: Self = Self {
        terrain: true,
        materials: true,
        routes: true,
        fields: true,
        structures: true,
        units: true,
        things: true,
        barriers: true,
        links: true,
        rooms: true,
        tiles: true,
        objects: true,
    };

    /// The same, but for what stands on the ground.
    pub fn ground_only(self) -> Self {
        Self {
            structures: false,
            units: false,
            things: false,
            barriers: false,
            links: false,
            rooms: false,
            objects: false,
            ..self
        }
    }

    /// What is hidden on `map` stays behind, whatever has been chosen.
    pub fn carries(self, map: &Map, layer: LayerId) -> bool {
        let chosen = match layer {
            LayerId::Plane(PlaneId::Terrain) => self.terrain,
            LayerId::Plane(PlaneId::Material(_)) => self.materials,
            LayerId::Plane(PlaneId::Route(_)) => self.routes,
            LayerId::Plane(PlaneId::Field(_)) => self.fields,
            LayerId::Entities(Sort::Structures) => self.structures,
            LayerId::Entities(Sort::Units) => self.units,
            LayerId::Entities(Sort::Things) => self.things,
            LayerId::Entities(Sort::Barriers) => self.barriers,
            LayerId::Entities(Sort::Links) => self.links,
            LayerId::Entities(Sort::Rooms) => self.rooms,
            LayerId::Plane(PlaneId::Tiles(_)) => self.tiles,
            LayerId::Entities(Sort::Objects) | LayerId::Tiled(_) => self.objects,
            LayerId::Underlay => false,
        };
        chosen && !map.layer(layer).hidden
    }
}
