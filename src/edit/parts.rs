//! Which layers are cleared, moved or pasted.

use crate::world::{LayerId, Map, MapKey};

/// A layer that is shown is taken and one that is hidden is not, unless the designer has chosen otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parts {
    choices: Vec<(MapKey, LayerId, bool)>,
    is_ground_only: bool,
}

impl Parts {
    /// All that is shown.
    pub const ALL: Self = Self { choices: Vec::new(), is_ground_only: false };

    pub fn choose(&mut self, map: MapKey, layer: LayerId, is_taken: bool) {
        self.choices.retain(|choice| (choice.0, choice.1) != (map, layer));
        self.choices.push((map, layer, is_taken));
    }

    /// Takes over the choices of `other`.
    pub fn follow(&mut self, other: &Self) {
        for &(map, layer, is_taken) in &other.choices {
            self.choose(map, layer, is_taken);
        }
    }

    /// The same, but for what stands on the ground.
    pub fn ground_only(&self) -> Self {
        Self { is_ground_only: true, ..self.clone() }
    }

    fn choice(&self, map: &Map, layer: LayerId) -> Option<bool> {
        self.choices
            .iter()
            .find(|choice| (choice.0, choice.1) == (map.key, layer))
            .map(|choice| choice.2)
    }

    /// Whether what a layer of `map` holds comes along.
    pub fn carries(&self, map: &Map, layer: LayerId) -> bool {
        let is_possible = match layer {
            LayerId::Plane(_) => map.layers.has(layer) || map.holds(layer),
            LayerId::Entities(_) | LayerId::Objects(_) => !self.is_ground_only,
            LayerId::Image(_) | LayerId::Group(_) | LayerId::Materials | LayerId::Underlay => false,
        };
        is_possible && self.choice(map, layer).unwrap_or(!map.layer(layer).hidden)
    }

    /// Whether it is also taken off `map`.
    pub fn removes(&self, map: &Map, layer: LayerId) -> bool {
        self.carries(map, layer) && !map.layer(layer).locked
    }

    /// Whether a layer was chosen by name, and so may land on one that is hidden.
    pub(super) fn insists_on(&self, map: &Map, layer: LayerId) -> bool {
        self.choice(map, layer) == Some(true)
    }
}
