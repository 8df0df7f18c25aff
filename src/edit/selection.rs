//! Clearing and moving what is selected.

use super::{Draft, EditError, Parts, Pasting, Stamp};
use crate::grid::{CellSet, Lattice, Turn};
use crate::storage::Paint;
use crate::world::{EntityId, LayerId, Position, Sort};

impl Draft {
    /// Empties the selected cells of the chosen layers, but for those that are locked.
    pub fn clear_selected(&mut self, parts: &Parts) -> Result<(), EditError> {
        let standing = self.clear_ground(parts)?;
        self.delete(&standing);
        Ok(())
    }

    /// Returns the entities that are to go with the ground.
    fn clear_ground(&mut self, parts: &Parts) -> Result<Vec<EntityId>, EditError> {
        let (before, cells) = (self.world.clone(), self.selection.clone());
        let map = before.map(self.focus.map);
        let clears = |layer| parts.removes(map, layer);
        for plane in map.planes(&before.catalog).filter(|&plane| clears(LayerId::Plane(plane))) {
            self.map_mut().paint(plane, &cells, Paint::Set(0))?;
        }
        let standing = self.standing(&cells, |entity| clears(LayerId::of(entity)));
        self.check_contents_can_follow(&standing, parts)?;
        Ok(standing)
    }

    /// Turns what is selected about its middle and moves it, selection and all. Fails, rather than
    /// lose anything, if an entity cannot land.
    pub fn move_selected(
        &mut self,
        by: Lattice,
        turn: Turn,
        parts: &Parts,
    ) -> Result<(), EditError> {
        let Some(stamp) = Stamp::copy(&self.world, self.focus, &self.selection) else {
            return Ok(());
        };
        let motion = stamp.turned(turn).displaced(by);
        // Said now, and not after all the cells have been moved.
        if let Some(refusal) = stamp.falls_off(motion, parts) {
            return Err(refusal.into());
        }
        for id in self.clear_ground(parts)? {
            self.map_mut().entities.remove(id);
        }
        let pasting = Pasting {
            parts,
            within: &CellSet::default(),
            ids: None,
            owner: &|_, owner| owner,
            partners: &[],
        };
        if let Some(refusal) = stamp.paste(self, motion, pasting)?.into_iter().next() {
            return Err(refusal.into());
        }
        let grid = self.map().grid();
        if parts.removes(self.map(), LayerId::Entities(Sort::Links)) {
            self.world.follow_cells(self.focus.map, |at| {
                Some(stamp.carried(at, motion, grid).map_or(at, |cell| Position { cell, ..at }))
            });
        }
        self.selection = stamp.cells(motion, grid).into();
        Ok(())
    }
}
