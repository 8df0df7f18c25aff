//! The stamps that a world keeps. Each is a small map, so it is saved, merged and renumbered as any map is.

use super::turn_rooms::TurnedMap;
use super::{Draft, EditError, Focus, Pasting, Stamp};
use crate::grid::{CellSet, Grid, Lattice, Motion, Size, Unwrapped, Wrap};
use crate::storage::ReadError;
use crate::world::{EntityId, IdSource, LayerId, Map, Placement, Refusal, Sort, StampEntry, World};

impl Stamp {
    /// All that a map holds, its hidden layers too. If that is one tile layer, it is painted on the active one.
    pub fn of_map(world: &World, index: usize) -> Result<Option<Self>, ReadError> {
        let (catalog, map) = (&*world.catalog, world.map(index));
        let mut cells = CellSet::from_iter(
            map.entities.iter().flat_map(|entity| Placement { catalog, map }.cells_of(entity)),
        );
        for plane in map.planes(catalog).map(|id| map.plane(id)).filter(|plane| !plane.is_blank()) {
            cells = cells.union(&plane.matching(&map.all_cells(), |value| value != 0)?);
        }
        let Some(mut stamp) = Self::copy(world, Focus { map: index, floor: 0 }, &cells) else {
            return Ok(None);
        };
        for layer in map.layers.iter() {
            stamp.parts.choose(map.key, layer.id, true);
        }
        if let [only] = &map.layers[..]
            && only.id.is_tiles()
            && !only.is_collision
        {
            stamp.onto = only.id.code();
        }
        Ok(Some(stamp))
    }

    /// Some objects of a map, without what is under them.
    pub fn of_objects(world: &World, focus: Focus, objects: &[EntityId]) -> Option<Self> {
        let own = world.map(focus.map);
        let mut map = own.emptied(own.grid());
        map.layers.edit(|layers| layers.retain(|layer| matches!(layer.id, LayerId::Objects(_))));
        for entity in objects.iter().filter_map(|&id| own.entities.get(id)) {
            map.entities.insert(entity.clone());
        }
        let cells = CellSet::from_iter(map.entities.iter().map(|entity| entity.position.cell));
        Self::copy(&world.with_only([&map].into_iter())?, Focus::default(), &cells)
    }
}

impl Draft {
    /// Keeps a stamp as it is turned now. If its name is another's, it is a variant of that.
    pub fn store_stamp(
        &mut self,
        stamp: &Stamp,
        entry: StampEntry,
        ids: &mut IdSource,
    ) -> Result<(), EditError> {
        let source = stamp.source();
        if source.is_of_rooms() {
            return Err(
                Refusal::Invalid("Rooms can be copied, but not kept as a stamp".into()).into()
            );
        }
        let projection = source.projection;
        let turned = TurnedMap::of_cells(source.grid(), &stamp.clip.shape, stamp.turn);
        // A structure or a barrier comes along whole, and may stick out.
        let sticks_out = stamp
            .clip
            .entities
            .iter()
            .any(|(own, _)| matches!(own.sort(), Sort::Structures | Sort::Barriers));
        let margin = if sticks_out { 2 * stamp.clip.world.catalog.largest_footprint() } else { 0 };
        let size = Size::clamped(
            turned.to.size.width() + 2 * margin,
            turned.to.size.height() + 2 * margin,
        );
        let inset: Lattice =
            projection.array_to_lattice(Unwrapped { x: margin.into(), y: margin.into() });
        let motion = Motion { shift: turned.motion.shift + inset, ..turned.motion };
        let name = self.world.unused_map_name(&format!("Stamp: {}", entry.name));
        let mut map =
            Map::new(name, Grid { size, projection, wrap: Wrap::None }, Default::default());
        self.free_stamp_key(entry.key);
        map.stamp = Some(entry);
        let (home, game_memory) = (self.focus, self.world.game_memory.clone());
        self.focus = Focus { map: self.world.add_map(map), floor: 0 };
        let mut parts = stamp.parts.clone();
        for layer in source.layers.iter().filter(|layer| stamp.parts.carries(source, layer.id)) {
            parts.choose(source.key, layer.id, true);
        }
        let pasting = Pasting {
            parts: &parts,
            within: &CellSet::default(),
            ids: Some(ids),
            owner: &|_, owner| owner,
            partners: &[],
        };
        let refusals = Stamp { onto: None, ..stamp.clone() }.paste(self, motion, pasting)?;
        let is_empty = self.map().entities.total() == 0
            && self.map().planes(self.catalog()).all(|id| self.map().plane(id).is_blank());
        // The game's cell has no field for a stamp's layers.
        (self.focus, self.world.game_memory) = (home, game_memory);
        match refusals.into_iter().next() {
            Some(refusal) => Err(refusal.into()),
            None if is_empty => {
                Err(Refusal::Invalid("There is nothing there to keep".into()).into())
            }
            None => Ok(()),
        }
    }

    /// Takes a key from the stamps that have it.
    pub fn free_stamp_key(&mut self, key: Option<u8>) {
        let holders = self.world.stamps().filter(|(.., entry)| key.is_some() && entry.key == key);
        for index in Vec::from_iter(holders.map(|(index, ..)| index)) {
            self.change_stamp(index, |entry| entry.key = None);
        }
    }

    /// `index` is that of its map.
    pub fn change_stamp(&mut self, index: usize, change: impl FnOnce(&mut StampEntry)) {
        if let Some(entry) = &mut self.world.map_mut(index).stamp {
            change(entry);
        }
    }

    /// Adds the stamps of another world. Returns how many there were.
    pub fn import_stamps(&mut self, from: &World, ids: &mut IdSource) -> Result<usize, EditError> {
        self.world.catalog_mut().types = {
            let mut types = from.catalog.types.clone();
            types.take_over(&self.catalog().types);
            if types.names().count() == self.catalog().types.names().count() {
                self.catalog().types.clone()
            } else {
                types
            }
        };
        for (index, _, entry) in from.stamps() {
            let is_free = self.world.stamps().all(|(.., own)| own.key != entry.key);
            if let Some(stamp) = Stamp::of_map(from, index)? {
                self.store_stamp(
                    &stamp,
                    StampEntry { key: entry.key.filter(|_| is_free), ..entry.clone() },
                    ids,
                )?;
            }
        }
        Ok(from.stamps().count())
    }
}
