//! A unit stands on a cell, alone or in a stack. A new one goes on top.

use super::SortDescription;
use crate::world::{Entity, List, Placement};

/// How many there are in a unit, and how good they are.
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
    /// The names of its values from 0 to 255.
    pub const QUALITIES: [&str; 4] = ["Morale", "Training", "Experience", "Fatigue"];

    /// In the order of [`Self::QUALITIES`].
    pub fn qualities(mut self) -> [u8; 4] {
        self.qualities_mut().map(|value| *value)
    }

    /// In the order of [`Self::QUALITIES`].
    pub(crate) fn qualities_mut(&mut self) -> [&mut u8; 4] {
        [&mut self.morale, &mut self.training, &mut self.experience, &mut self.fatigue]
    }
}

impl Default for Unit {
    fn default() -> Self {
        Self { order: 0, count: 100, morale: 128, training: 128, experience: 0, fatigue: 0 }
    }
}

pub(super) const DESCRIPTION: SortDescription = SortDescription {
    list: Some(List::Units),
    is_in_a_new_map: true,
    admit: |map, catalog, entity| {
        let (rules, position) = (Placement { catalog, map }, entity.position);
        if let Some(unit) = entity.unit_mut() {
            let top = rules.units_at(position).filter_map(Entity::unit).last();
            unit.order = top.map_or(0, |top| top.order.saturating_add(1));
        }
        Ok(rules.refuse_unit(position))
    },
    ..SortDescription::plain("unit")
};
