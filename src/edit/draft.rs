//! A copy of the world that a gesture works on. Dropping it leaves no trace.
//!
//! Only this module reaches inside. All others change a draft by a named operation, which checks its rules.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::landing::Landing;
use super::{EditError, Parts};
use crate::grid::{Cell, CellSet};
use crate::storage::ReadError;
use crate::world::{
    Catalog, Entity, EntityId, LayerId, Map, Placement, Position, Refusal, Sort, Spot, World,
};

/// The map, by its index, and the floor that are being worked on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    pub map: usize,
    pub floor: i16,
}

impl Focus {
    pub fn on(spot: Spot) -> Self {
        Self { map: spot.map, floor: spot.position.floor }
    }

    pub fn spot(self, cell: Cell) -> Spot {
        Spot { map: self.map, position: Position { cell, floor: self.floor } }
    }
}

#[derive(Clone, Debug)]
pub struct Draft {
    /// What the history will call this step.
    pub label: String,
    pub(super) world: World,
    /// Empty if nothing is selected.
    pub selection: Arc<CellSet>,
    /// Something that the designer should be told once it is done.
    pub remark: Option<String>,
    /// What it mainly changes, and what is shown once it is done.
    pub focus: Focus,
}

impl Draft {
    pub fn new(
        label: impl Into<String>,
        world: &World,
        selection: &Arc<CellSet>,
        focus: Focus,
    ) -> Self {
        Self {
            label: label.into(),
            world: world.clone(),
            selection: selection.clone(),
            remark: None,
            focus,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn catalog(&self) -> &Catalog {
        &self.world.catalog
    }

    pub fn map(&self) -> &Map {
        self.world.map(self.focus.map)
    }

    pub(super) fn map_mut(&mut self) -> &mut Map {
        self.world.map_mut(self.focus.map)
    }

    pub fn rules(&self) -> Placement<'_> {
        Placement { catalog: self.catalog(), map: self.map() }
    }

    /// Puts a new entity on the map, or says why it may not stand there.
    pub fn place(&mut self, entity: Entity) -> Result<Option<Refusal>, ReadError> {
        if let refusal @ Some(_) = self.rules().refuse_layer(LayerId::of(&entity)) {
            return Ok(refusal);
        }
        let catalog = self.world.catalog.clone();
        self.map_mut().place(&catalog, entity)
    }

    /// The ids of the `wanted` entities that stand on any of `cells`.
    pub(super) fn standing(
        &self,
        cells: &CellSet,
        wanted: impl Fn(&Entity) -> bool,
    ) -> Vec<EntityId> {
        let standing = self.rules().standing_on(cells, self.focus.floor).into_iter();
        standing.filter(|entity| wanted(entity)).map(|entity| entity.id).collect()
    }

    /// Deletes each of the `wanted` entities that stands on any of `cells`.
    pub fn remove_entities(
        &mut self,
        cells: &CellSet,
        wanted: impl Fn(&Entity) -> bool,
    ) -> Result<(), Refusal> {
        let standing = self.standing(cells, wanted);
        self.check_contents_can_follow(&standing, &Parts::ALL)?;
        self.delete(&standing);
        Ok(())
    }

    /// Fails if the layer of any of these entities is locked or hidden.
    pub(super) fn check_editable(&self, ids: &[EntityId]) -> Result<(), Refusal> {
        let mut entities = ids.iter().filter_map(|&id| self.map().entities.get(id));
        entities
            .find_map(|entity| self.rules().refuse_layer(LayerId::of(entity)))
            .map_or(Ok(()), Err)
    }

    /// Fails if any of them, or anything in a room among them, may not be changed.
    pub fn delete_entities(&mut self, ids: &[EntityId]) -> Result<(), EditError> {
        self.check_editable(ids)?;
        self.check_contents_can_follow(ids, &Parts::ALL)?;
        self.delete(ids);
        Ok(())
    }

    /// A link takes the one that leads back along, and a room all that is in it and the exits that
    /// lead to it. Its interior stays, as a map of its own.
    pub(crate) fn delete(&mut self, ids: &[EntityId]) {
        let (before, map) = (self.world.clone(), self.focus.map);
        let entities = &before.map(map).entities;
        let mut rooms = FxHashSet::default();
        for entity in ids.iter().filter_map(|&id| entities.get(id)) {
            rooms.extend(entity.room().map(|_| entity.id));
            let contents = entity.room().into_iter().flat_map(|_| entities.at(entity.position));
            for gone in contents.chain([entity]) {
                self.map_mut().entities.remove(gone.id);
                if let Some((far, back)) = before.link_back(map, gone) {
                    self.world.map_mut(far).entities.remove(back.id);
                }
            }
        }
        self.close_exits_to(&rooms);
    }

    /// Changes some entities alike. Fails if a structure becomes a kind that may not stand there.
    pub fn change_entities(
        &mut self,
        ids: &[EntityId],
        change: impl Fn(&mut Entity),
    ) -> Result<(), EditError> {
        self.check_editable(ids)?;
        let before = self.clone();
        for &id in ids {
            let Some(original) = before.map().entities.get(id) else { continue };
            self.map_mut().entities.update(id, &change);
            let rebuilt = self
                .map()
                .entities
                .get(id)
                .filter(|entity| entity.is_structure() && entity.kind != original.kind);
            if let Some(structure) = rebuilt
                && let Some(refusal) =
                    self.rules().refuse_structure(structure.kind, structure.position, Some(id))?
            {
                let companions = &FxHashSet::default();
                let landing = Landing { source: before.rules(), original, companions };
                if !landing.had_before(&refusal, structure, self.rules())? {
                    return Err(refusal.into());
                }
            }
        }
        Ok(())
    }

    /// Fails if it may not stand there. A unit goes on top of the stack, a room takes along all that is
    /// in it, and the links that led to a room or a link follow it.
    pub fn move_entity(&mut self, id: EntityId, to: Position) -> Result<(), EditError> {
        let before = self.clone();
        let entities = &before.map().entities;
        let Some(moved) = entities.get(id) else { return Ok(()) };
        self.check_editable(&[id])?;
        self.check_contents_can_follow(&[id], &Parts::ALL)?;
        let mut companions = FxHashSet::default();
        for original in
            entities.at(moved.position).filter(|other| other.id == id || moved.room().is_some())
        {
            self.map_mut().entities.remove(original.id);
            let landing = Landing { source: before.rules(), original, companions: &companions };
            let entity = Entity { position: to, ..original.clone() };
            if let Some(refusal) = landing.put(entity, self.map_mut(), before.catalog())? {
                return Err(refusal.into());
            }
            companions.insert(original.id);
        }
        if matches!(moved.sort(), Sort::Rooms | Sort::Links) {
            self.world.follow_cells(self.focus.map, |at| {
                Some(if at == moved.position { to } else { at })
            });
        }
        Ok(())
    }

    /// Gives a stack this order, from the bottom.
    pub fn restack(&mut self, units: &[EntityId]) {
        for (&id, order) in units.iter().zip(0..) {
            self.map_mut().entities.update(id, |entity| {
                entity.unit_mut().into_iter().for_each(|unit| unit.order = order)
            });
        }
    }
}
