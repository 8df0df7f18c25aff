//! A map's entities: a list in id order, and a hash index by position.
//!
//! Entities cannot be changed in place, only replaced, so the two cannot disagree. Both are cut
//! into shards that are shared copy-on-write, so a draft of a crowded map copies little.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Entity, EntityId, IdSource, Position};
use crate::grid::{Cell, CellRect};
use crate::storage::arc_bytes;

/// The most structures and units that a map holds.
pub const MAX_ENTITIES: u64 = 1_000_000;

const SHARDS: usize = 64;

/// The index groups entities by squares of this side, so that a view visits few keys.
const BLOCK: u32 = 16;

type List = Vec<Arc<Entity>>;

/// Each block's list is in [`block_order`].
type Index = FxHashMap<Cell, List>;

#[derive(Clone, Debug)]
pub struct Entities {
    by_id: Arc<[Arc<List>; SHARDS]>,
    by_block: Arc<[Arc<Index>; SHARDS]>,
    structures: u64,
    units: u64,
}

fn id_shard(id: EntityId) -> usize {
    (id.0 >> (u64::BITS - SHARDS.ilog2())) as usize
}

fn block_of(cell: Cell) -> Cell {
    Cell::new(cell.x / BLOCK, cell.y / BLOCK)
}

fn block_shard(block: Cell) -> usize {
    (FxBuildHasher.hash_one(block) >> 32) as usize % SHARDS
}

fn place_order(Position { cell, floor }: Position) -> (u32, u32, i16) {
    (cell.y, cell.x, floor)
}

/// By place; within a place structures first, then units from the bottom of the stack.
fn block_order(entity: &Entity) -> impl Ord + use<> {
    (place_order(entity.position), entity.unit().map(|unit| unit.order), entity.id)
}

impl Default for Entities {
    fn default() -> Self {
        let (list, index) = <(Arc<List>, Arc<Index>)>::default();
        Self {
            by_id: Arc::new(std::array::from_fn(|_| list.clone())),
            by_block: Arc::new(std::array::from_fn(|_| index.clone())),
            structures: 0,
            units: 0,
        }
    }
}

impl Entities {
    pub fn structure_count(&self) -> u64 {
        self.structures
    }

    pub fn unit_count(&self) -> u64 {
        self.units
    }

    pub fn is_full(&self) -> bool {
        self.structures + self.units >= MAX_ENTITIES
    }

    /// In id order.
    pub fn iter(&self) -> impl Iterator<Item = &Entity> {
        self.by_id.iter().flat_map(|shard| shard.iter().map(Arc::as_ref))
    }

    pub fn get(&self, id: EntityId) -> Option<&Entity> {
        find(&self.by_id[id_shard(id)], id).map(Arc::as_ref)
    }

    /// What is anchored at a place: structures, then units from the bottom of the stack.
    pub fn at(&self, position: Position) -> impl Iterator<Item = &Entity> {
        let block = self.block(block_of(position.cell));
        let first =
            block.partition_point(|entity| place_order(entity.position) < place_order(position));
        block[first..].iter().map(Arc::as_ref).take_while(move |entity| entity.position == position)
    }

    /// What is anchored in `cells`, on any floor. A stack comes together, in the order of [`Self::at`].
    pub fn within(&self, cells: CellRect) -> impl Iterator<Item = &Entity> {
        let blocks = CellRect {
            x: cells.x.start / BLOCK..cells.x.end.div_ceil(BLOCK),
            y: cells.y.start / BLOCK..cells.y.end.div_ceil(BLOCK),
        };
        let lists: Vec<&[Arc<Entity>]> = if blocks.area() <= self.structures + self.units {
            blocks.cells().map(|block| self.block(block)).collect()
        } else {
            let held = self.by_block.iter().flat_map(|shard| shard.iter());
            let mut held: Vec<_> = held.filter(|(block, _)| blocks.contains(**block)).collect();
            held.sort_unstable_by_key(|(block, _)| (block.y, block.x));
            held.into_iter().map(|(_, list)| list.as_slice()).collect()
        };
        lists
            .into_iter()
            .flatten()
            .map(Arc::as_ref)
            .filter(move |entity| cells.contains(entity.position.cell))
    }

    fn block(&self, block: Cell) -> &[Arc<Entity>] {
        self.by_block[block_shard(block)].get(&block).map_or(&[], Vec::as_slice)
    }

    fn count_of(&mut self, entity: &Entity) -> &mut u64 {
        if entity.is_structure() { &mut self.structures } else { &mut self.units }
    }

    /// Adds an entity, and returns the one with the same id that it replaces.
    pub fn insert(&mut self, entity: Entity) -> Option<Arc<Entity>> {
        let replaced = self.remove(entity.id);
        let entity = Arc::new(entity);
        *self.count_of(&entity) += 1;
        let list = shard_mut(&mut self.by_id, id_shard(entity.id));
        list.insert(list.partition_point(|held| held.id < entity.id), entity.clone());
        let block = block_of(entity.position.cell);
        let list = shard_mut(&mut self.by_block, block_shard(block)).entry(block).or_default();
        list.insert(list.partition_point(|held| block_order(held) < block_order(&entity)), entity);
        replaced
    }

    /// Replaces an entity with a changed copy, unless nothing was changed.
    pub fn update(&mut self, id: EntityId, change: impl FnOnce(&mut Entity)) {
        if let Some(mut entity) = self.get(id).cloned() {
            change(&mut entity);
            if self.get(id) != Some(&entity) {
                self.insert(entity);
            }
        }
    }

    pub fn unused_id(&self, ids: &mut IdSource) -> EntityId {
        loop {
            let id = ids.next_id();
            if self.get(id).is_none() {
                return id;
            }
        }
    }

    pub fn remove(&mut self, id: EntityId) -> Option<Arc<Entity>> {
        let at = self.by_id[id_shard(id)].binary_search_by_key(&id, |entity| entity.id).ok()?;
        let entity = shard_mut(&mut self.by_id, id_shard(id)).remove(at);
        *self.count_of(&entity) -= 1;
        let block = block_of(entity.position.cell);
        let index = shard_mut(&mut self.by_block, block_shard(block));
        let list = index.entry(block).or_default();
        list.retain(|held| held.id != id);
        if list.is_empty() {
            index.remove(&block);
        }
        Some(entity)
    }

    /// The entities that `other` lacks or holds in another version.
    pub fn not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Entity> {
        let shards = self.by_id.iter().zip(other.by_id.iter());
        shards.filter(|(own, other)| !Arc::ptr_eq(own, other)).flat_map(|(own, other)| {
            let shared = |entity: &Arc<Entity>| {
                find(other, entity.id).is_some_and(|twin| Arc::ptr_eq(entity, twin))
            };
            own.iter().filter(move |entity| !shared(entity)).map(Arc::as_ref)
        })
    }

    /// Heap bytes that would be freed if this store went and `other` stayed.
    pub(super) fn bytes_not_in(&self, other: Option<&Self>) -> u64 {
        let blank = Self::default();
        let other = other.unwrap_or(&blank);
        let list_bytes = |list: &List| (list.capacity() * size_of::<Arc<Entity>>()) as u64;
        let index_bytes = |index: &Index| {
            // The table keeps an eighth of its buckets free, and one control byte for each.
            let table = index.capacity() * 8 / 7 * (size_of::<(Cell, List)>() + 1);
            table as u64 + index.values().map(list_bytes).sum::<u64>()
        };
        unshared_bytes(&self.by_id, &other.by_id, list_bytes)
            + unshared_bytes(&self.by_block, &other.by_block, index_bytes)
            + self.not_in(other).map(Entity::shared_bytes).sum::<u64>()
    }
}

fn find(list: &List, id: EntityId) -> Option<&Arc<Entity>> {
    list.binary_search_by_key(&id, |entity| entity.id).ok().map(|at| &list[at])
}

fn shard_mut<T: Clone>(shards: &mut Arc<[Arc<T>; SHARDS]>, shard: usize) -> &mut T {
    Arc::make_mut(&mut Arc::make_mut(shards)[shard])
}

fn unshared_bytes<T>(
    own: &Arc<[Arc<T>; SHARDS]>,
    other: &Arc<[Arc<T>; SHARDS]>,
    contents: impl Fn(&T) -> u64,
) -> u64 {
    if Arc::ptr_eq(own, other) {
        return 0;
    }
    let unshared = own.iter().zip(other.iter()).filter(|(own, other)| !Arc::ptr_eq(own, other));
    // Shards that were never used are all one allocation.
    let used = unshared.map(|(shard, _)| contents(shard)).filter(|&bytes| bytes > 0);
    arc_bytes::<[Arc<T>; SHARDS]>() + used.map(|bytes| arc_bytes::<T>() + bytes).sum::<u64>()
}
