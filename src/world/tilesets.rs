//! A world's tilesets, which its maps share.

use std::sync::Arc;

use super::{Map, Tileset, TilesetId, World};

/// In the order in which they were added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tilesets(Vec<Arc<Tileset>>);

impl Tilesets {
    /// In the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Tileset>> {
        self.0.iter()
    }

    /// `None` if there is none with this id.
    pub fn get(&self, id: TilesetId) -> Option<&Arc<Tileset>> {
        self.0.iter().find(|set| set.id == id)
    }

    /// Adds it, or replaces the one with its id.
    pub fn set(&mut self, tileset: Arc<Tileset>) {
        match self.0.iter_mut().find(|set| set.id == tileset.id) {
            Some(old) => *old = tileset,
            None => self.0.push(tileset),
        }
    }

    /// Adds it, with the next free id if its own is taken.
    pub fn add(&mut self, mut tileset: Tileset) -> Arc<Tileset> {
        while self.get(tileset.id).is_some() {
            tileset.id.0 = tileset.id.0.wrapping_add(1);
        }
        let tileset = Arc::new(tileset);
        self.0.push(tileset.clone());
        tileset
    }

    /// The one that equals it in all but its id, other than those that are `taken`. Otherwise it is added.
    pub(crate) fn share(&mut self, mut tileset: Tileset, taken: &[TilesetId]) -> Arc<Tileset> {
        let id = tileset.id;
        for known in self.0.iter().filter(|known| !taken.contains(&known.id)) {
            tileset.id = known.id;
            if tileset == **known {
                return known.clone();
            }
        }
        self.add(Tileset { id, ..tileset })
    }

    pub(super) fn remove(&mut self, id: TilesetId) {
        self.0.retain(|set| set.id != id);
    }

    /// Has a map's list point at these, which gain what only the map has.
    pub(super) fn link(&mut self, map: &mut Map) {
        let count = map.tiling.as_ref().map_or(0, |tiling| tiling.tilesets.len());
        for index in 0..count {
            let Some(listed) = map.tiling.as_ref().map(|tiling| &tiling.tilesets[index].tileset)
            else {
                return;
            };
            match self.get(listed.id) {
                Some(own) if Arc::ptr_eq(own, listed) => {}
                Some(own) => map.tiling_mut().tilesets[index].tileset = own.clone(),
                None => self.0.push(listed.clone()),
            }
        }
    }
}

impl World {
    /// All that its maps share.
    pub fn tilesets(&self) -> &Tilesets {
        &self.tilesets
    }

    /// `None` if it has none with this id.
    pub fn tileset(&self, id: TilesetId) -> Option<&Arc<Tileset>> {
        self.tilesets.get(id)
    }

    /// The collection that has the regions which are cut from a tileset's sheet.
    pub(crate) fn regions_of(&self, sheet: &Tileset) -> Option<&Arc<Tileset>> {
        self.tilesets.iter().find(|own| own.sheet.is_none() && own.name == sheet.name_of_regions())
    }

    /// The indices of the maps that list a tileset.
    pub(crate) fn maps_listing(&self, id: TilesetId) -> Vec<usize> {
        let lists =
            |map: &Map| map.tiling.as_ref().is_some_and(|own| own.position_of(id).is_some());
        self.maps().enumerate().filter(|(_, map)| lists(map)).map(|(index, _)| index).collect()
    }

    /// See [`Tilesets::add`].
    pub fn add_tileset(&mut self, tileset: Tileset) -> Arc<Tileset> {
        Arc::make_mut(&mut self.tilesets).add(tileset)
    }

    /// Adds it, or replaces the one with its id on every map. No tile is renumbered.
    pub(crate) fn set_tileset(&mut self, tileset: Arc<Tileset>) {
        let listing = self.maps_listing(tileset.id);
        let tilesets = Arc::make_mut(&mut self.tilesets);
        tilesets.set(tileset);
        for index in listing {
            tilesets.link(Arc::make_mut(&mut self.maps[index]));
        }
    }

    /// Forgets a tileset, unless a map lists it.
    pub(crate) fn forget_tileset(&mut self, id: TilesetId) {
        if self.maps_listing(id).is_empty() {
            Arc::make_mut(&mut self.tilesets).remove(id);
        }
    }
}
