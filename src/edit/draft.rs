//! A copy of the world that a gesture works on. Dropping it leaves no trace.

use std::sync::Arc;

use super::{EditError, Parts, Pasting, Stamp};
use crate::grid::{Cell, CellSet, Lattice, Turn};
use crate::storage::{Paint, ReadError};
use crate::world::{Catalog, Entity, EntityId, LayerId, Map, Placement, World};

#[derive(Clone, Debug)]
pub struct Draft {
    /// What the history will call this step.
    pub label: String,
    pub world: World,
    /// Empty if nothing is selected.
    pub selection: Arc<CellSet>,
    /// Something that the designer should be told once it is done.
    pub remark: Option<String>,
    map: usize,
}

impl Draft {
    /// Starts a change to `world`, mainly to the map with this index.
    pub fn new(
        label: impl Into<String>,
        world: &World,
        selection: &Arc<CellSet>,
        map: usize,
    ) -> Self {
        Self {
            label: label.into(),
            world: world.clone(),
            selection: selection.clone(),
            remark: None,
            map,
        }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.world.catalog
    }

    pub fn map(&self) -> &Map {
        self.world.map(self.map)
    }

    pub fn map_mut(&mut self) -> &mut Map {
        self.world.map_mut(self.map)
    }

    pub fn rules(&self) -> Placement<'_> {
        Placement { catalog: self.catalog(), map: self.map() }
    }

    /// Removes each of the `wanted` entities that stands on any of `cells`.
    pub fn remove_entities(&mut self, cells: &CellSet, wanted: impl Fn(&Entity) -> bool) {
        let doomed = self.rules().standing_on(cells).into_iter().filter(|entity| wanted(entity));
        for id in doomed.map(|entity| entity.id).collect::<Vec<_>>() {
            self.map_mut().entities.remove(id);
        }
    }

    /// Changes some entities alike. Fails if a structure becomes a kind that may not stand there.
    pub fn change_entities(
        &mut self,
        ids: &[EntityId],
        change: impl Fn(&mut Entity),
    ) -> Result<(), EditError> {
        for &id in ids {
            let Some(was) = self.map().entities.get(id).map(|entity| entity.kind) else { continue };
            self.map_mut().entities.update(id, &change);
            let rebuilt = self
                .map()
                .entities
                .get(id)
                .filter(|entity| entity.is_structure() && entity.kind != was);
            if let Some(structure) = rebuilt
                && let Some(refusal) =
                    self.rules().refuse_structure(structure.kind, structure.position, Some(id))?
            {
                return Err(refusal.into());
            }
        }
        Ok(())
    }

    /// Fails if it may not stand there. A unit goes on top of the stack.
    pub fn move_entity(&mut self, id: EntityId, to: Cell) -> Result<(), EditError> {
        let Some(removed) = self.map_mut().entities.remove(id) else { return Ok(()) };
        let (mut entity, catalog) = (Entity::clone(&removed), self.world.catalog.clone());
        entity.position.cell = to;
        self.map_mut().place(&catalog, entity)?.map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    /// Gives a stack this order, from the bottom.
    pub fn restack(&mut self, units: &[EntityId]) {
        for (&id, order) in units.iter().zip(0..) {
            self.map_mut().entities.update(id, |entity| {
                entity.unit_mut().into_iter().for_each(|unit| unit.order = order)
            });
        }
    }

    /// Empties the selected cells of the chosen parts, but for layers that are hidden or locked.
    pub fn clear_selected(&mut self, parts: Parts) -> Result<(), ReadError> {
        let (before, cells) = (self.world.clone(), self.selection.clone());
        let map = before.map(self.map);
        let clears = |layer| parts.carries(map, layer) && map.layer(layer).is_editable();
        for plane in before.catalog.planes().filter(|&plane| clears(LayerId::Plane(plane))) {
            self.map_mut().paint(plane, &cells, Paint::Set(0))?;
        }
        self.remove_entities(&cells, |entity| clears(LayerId::of(entity)));
        Ok(())
    }

    /// Turns what is selected about its middle and moves it, selection and all. Fails, rather than
    /// lose anything, if a structure or unit cannot land.
    pub fn move_selected(
        &mut self,
        by: Lattice,
        turn: Turn,
        parts: Parts,
    ) -> Result<(), EditError> {
        let Some(stamp) = Stamp::copy(&self.world.catalog, self.map(), &self.selection) else {
            return Ok(());
        };
        let motion = stamp.turned(turn).displaced(by);
        self.clear_selected(parts)?;
        let pasting =
            Pasting { parts, within: &CellSet::default(), ids: None, owner: &|_, owner| owner };
        if let Some(refusal) = stamp.paste(self, motion, pasting)?.into_iter().next() {
            return Err(refusal.into());
        }
        self.selection = stamp.cells(motion, self.map().grid()).into();
        Ok(())
    }
}
