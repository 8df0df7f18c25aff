//! The small changes to a world and to a map, each under its own name.

use std::sync::Arc;

use super::{CatalogEntry, Draft, EditError, Focus};
use crate::grid::{CellSet, Projection};
use crate::storage::Paint;
use crate::world::{
    ArtSource, Branch, Catalog, CellConflict, Code, EntityId, GameMemory, LayerId, LayerState,
    List, Properties, Refusal, Stacking, World, WorldPlace,
};

/// Lets the map show through a new underlay.
const UNDERLAY_OPACITY: f64 = 0.5;

impl Draft {
    /// For a world that has been made from this one, as by reading it again.
    pub fn replace_world(&mut self, world: World) {
        self.focus.map = self.focus.map.min(world.maps().len() - 1);
        self.world = world;
    }

    pub fn turn_to_map(&mut self, map: usize) {
        if map != self.focus.map {
            self.turn_to(Focus { map, floor: 0 });
        }
    }

    pub fn rename_map(&mut self, index: usize, name: &str) -> Result<(), EditError> {
        Ok(self.world.rename_map(index, name).map_err(Refusal::Invalid)?)
    }

    pub fn rename_entity(&mut self, id: EntityId, name: String) {
        self.map_mut().entities.update(id, |entity| entity.name = name);
    }

    pub fn add_kind(&mut self, list: List) -> Result<Code, EditError> {
        Ok(super::kinds::add_kind(&mut self.world, list)?)
    }

    /// Changes a kind, and its field in the cell layout too unless the designer has changed that.
    pub fn change_kind<T>(
        &mut self,
        list: List,
        code: Code,
        change: impl FnOnce(&mut Catalog) -> T,
    ) -> T {
        super::kinds::change_kind(&mut self.world, list, code, change)
    }

    pub fn delete_kind(
        &mut self,
        entry: CatalogEntry,
        replacement: Option<Code>,
    ) -> Result<(), EditError> {
        entry.delete(&mut self.world, replacement)
    }

    pub fn set_unused_qualities(&mut self, unused: [bool; 4]) {
        self.world.catalog_mut().unused_qualities = unused;
    }

    pub fn set_game_memory(&mut self, game_memory: GameMemory) {
        self.world.game_memory = game_memory.into();
    }

    pub fn set_stacking(&mut self, stacking: Stacking) {
        self.map_mut().stacking = stacking;
    }

    /// No cell changes.
    pub fn set_projection(&mut self, projection: Projection) {
        self.map_mut().projection = projection;
    }

    pub fn set_map_class(&mut self, class: String) {
        self.map_mut().class = class;
    }

    /// In the map's pixels. Maps that have a place show each other.
    pub fn set_map_place(&mut self, at: Option<[i32; 2]>) {
        let old = self.map_mut().place.take().unwrap_or_default();
        self.map_mut().place = at.map(|at| WorldPlace { at, ..old });
    }

    pub fn change_map_properties(&mut self, change: impl FnOnce(&mut Properties)) {
        change(&mut self.map_mut().properties);
    }

    pub fn set_underlay(&mut self, picture: Option<ArtSource>) {
        if picture.is_none() {
            self.map_mut().remove_layer(LayerId::Underlay);
            return;
        }
        self.map_mut().underlay = picture;
        let state = LayerState { opacity: UNDERLAY_OPACITY, ..LayerState::default() };
        self.change_layer(LayerId::Underlay, |layer| layer.state = state);
    }

    /// Gives cells that a merge has left in conflict one branch's values, or with `None` leaves them as they are.
    pub fn resolve_cells(
        &mut self,
        conflict: &CellConflict,
        branch: Option<Branch>,
    ) -> Result<(), EditError> {
        let map = self.map_mut();
        Arc::make_mut(&mut map.conflicts).retain(|other| other != conflict);
        let Some(branch) = branch else { return Ok(()) };
        let mut cells = conflict.cells.clone();
        cells.sort_by_key(|(_, values)| values[branch as usize]);
        for alike in cells.chunk_by(|a, b| a.1[branch as usize] == b.1[branch as usize]) {
            let cells = CellSet::from_iter(alike.iter().map(|(cell, _)| *cell));
            map.paint(conflict.plane, &cells, Paint::Set(alike[0].1[branch as usize]))?;
        }
        Ok(())
    }
}
