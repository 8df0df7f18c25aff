//! A copy of the world that a gesture works on. Dropping it leaves no trace.

use crate::world::{Catalog, Map, Placement, World};

#[derive(Clone, Debug)]
pub struct Draft {
    /// What the history will call this step.
    pub label: String,
    pub world: World,
    map: usize,
}

impl Draft {
    /// Starts a change to `world`, mainly to the map with this index.
    pub fn new(label: impl Into<String>, world: &World, map: usize) -> Self {
        Self { label: label.into(), world: world.clone(), map }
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
}
