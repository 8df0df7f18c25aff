//! A map's entities: a list in id order, and a hash index by position.
//!
//! Entities cannot be changed in place, only replaced, so the two cannot disagree. Both are cut
//! into shards that are shared copy-on-write, so a draft of a crowded map copies little.

use std::hash::BuildHasher;
use std::sync::{Arc, LazyLock};
use strum::VariantArray;

use enum_map::EnumMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::block::{EntityBucket, SIDE};
use super::{Entity, EntityId, IdSource, Position, Sort};
use crate::grid::{Cell, CellRect};
use crate::storage::arc_bytes;

/// The most entities that a map holds.
pub const MAX_ENTITIES: u64 = 1_000_000;

const SHARDS: usize = 64;

/// With the ids beside the addresses, a search visits only the entity that it finds.
type EntityList = Vec<(EntityId, Arc<Entity>)>;

/// It groups entities by squares, so that a view visits few keys.
type Index = FxHashMap<Cell, EntityBucket>;

/// The structures, units, rooms, things, barriers, links and objects of one map.
#[derive(Clone, Debug)]
pub struct Entities {
    by_id: Arc<[Arc<EntityList>; SHARDS]>,
    by_block: Arc<[Arc<Index>; SHARDS]>,
    counts: EnumMap<Sort, u64>,
    exits: u64,
    /// How many name a file, so that a map with none need not be searched.
    naming_files: u64,
}

fn id_shard(id: EntityId) -> usize {
    (id.0 >> (u64::BITS - SHARDS.ilog2())) as usize
}

fn block_of(cell: Cell) -> Cell {
    Cell::new(cell.x / SIDE, cell.y / SIDE)
}

fn block_shard(block: Cell) -> usize {
    (FxBuildHasher.hash_one(block) >> 32) as usize % SHARDS
}

impl Default for Entities {
    fn default() -> Self {
        // A world may have thousands of maps, each of which starts with these.
        type Shards<T> = Arc<[Arc<T>; SHARDS]>;
        static EMPTY: LazyLock<(Shards<EntityList>, Shards<Index>)> = LazyLock::new(|| {
            let (list, index) = <(Arc<EntityList>, Arc<Index>)>::default();
            (
                Arc::new(std::array::from_fn(|_| list.clone())),
                Arc::new(std::array::from_fn(|_| index.clone())),
            )
        });
        Self {
            by_id: EMPTY.0.clone(),
            by_block: EMPTY.1.clone(),
            counts: Default::default(),
            exits: 0,
            naming_files: 0,
        }
    }
}

impl Entities {
    /// How many there are of a sort.
    pub fn count(&self, sort: Sort) -> u64 {
        self.counts[sort]
    }

    /// How many there are of all sorts.
    pub fn total(&self) -> u64 {
        self.counts.values().sum()
    }

    /// Of all its rooms together.
    pub(crate) fn exit_count(&self) -> u64 {
        self.exits
    }

    pub(crate) fn is_full(&self) -> bool {
        self.total() >= MAX_ENTITIES
    }

    /// In id order. Costs nothing if there are none.
    pub fn all(&self, sort: Sort) -> impl Iterator<Item = &Entity> {
        self.iter().filter(move |entity| entity.sort() == sort).take(self.count(sort) as usize)
    }

    pub(super) fn naming_files(&self) -> impl Iterator<Item = &Entity> {
        self.iter().filter(|entity| entity.names_a_file()).take(self.naming_files as usize)
    }

    /// Has each entity that `other` has too held only once, so that [`Self::not_in`] passes over it.
    pub(crate) fn share_with(&mut self, other: &Self) {
        let mut shared = other.clone();
        for gone in other.iter().filter(|entity| self.get(entity.id).is_none()) {
            shared.remove(gone.id);
        }
        for changed in self.iter().filter(|entity| other.get(entity.id) != Some(entity)) {
            shared.insert(changed.clone());
        }
        *self = shared;
    }

    /// True if neither has been changed since one was cloned from the other.
    pub(crate) fn is_a_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.by_id, &other.by_id)
    }

    /// The first of a sort that is anchored at a place.
    pub fn first_at(&self, position: Position, sort: Sort) -> Option<&Entity> {
        self.up_to(position, sort).find(|entity| entity.sort() == sort)
    }

    /// In id order.
    pub fn iter(&self) -> impl Iterator<Item = &Entity> {
        self.by_id.iter().flat_map(|shard| shard.iter().map(|(_, entity)| entity.as_ref()))
    }

    /// `None` if the map has none with this id.
    pub fn get(&self, id: EntityId) -> Option<&Entity> {
        find(&self.by_id[id_shard(id)], id).map(Arc::as_ref)
    }

    /// What is anchored at a place, in the order of [`Sort`], and units from the bottom of the stack.
    pub fn at(&self, position: Position) -> impl Iterator<Item = &Entity> {
        self.up_to(position, Sort::VARIANTS[Sort::VARIANTS.len() - 1])
    }

    /// Like [`Self::at`], without a look at the sorts that come after `last`.
    #[inline]
    pub(super) fn up_to(&self, position: Position, last: Sort) -> impl Iterator<Item = &Entity> {
        self.block(block_of(position.cell))
            .into_iter()
            .flat_map(move |block| block.at(position, last))
    }

    /// What is anchored in `cells`, on any floor. A stack comes together, in the order of [`Self::at`].
    pub fn within(&self, cells: CellRect) -> impl Iterator<Item = &Entity> {
        let blocks = CellRect {
            x: cells.x.start / SIDE..cells.x.end.div_ceil(SIDE),
            y: cells.y.start / SIDE..cells.y.end.div_ceil(SIDE),
        };
        let lists: Vec<&EntityBucket> = if blocks.area() <= self.total() {
            blocks.cells().filter_map(|block| self.block(block)).collect()
        } else {
            let held = self.by_block.iter().flat_map(|shard| shard.iter());
            let mut held: Vec<_> = held.filter(|(block, _)| blocks.contains(**block)).collect();
            held.sort_unstable_by_key(|(block, _)| (block.y, block.x));
            held.into_iter().map(|(_, block)| block).collect()
        };
        lists
            .into_iter()
            .flat_map(EntityBucket::iter)
            .filter(move |entity| cells.contains(entity.position.cell))
    }

    fn block(&self, block: Cell) -> Option<&EntityBucket> {
        self.by_block[block_shard(block)].get(&block)
    }

    /// Adds an entity, and returns the one with the same id that it replaces.
    pub fn insert(&mut self, entity: Entity) -> Option<Arc<Entity>> {
        // A file gives them in order, and then there is nothing to search for.
        let is_last = self.by_id[id_shard(entity.id)].last().is_none_or(|(id, _)| *id < entity.id);
        let replaced = if is_last { None } else { self.remove(entity.id) };
        let entity = Arc::new(entity);
        self.counts[entity.sort()] += 1;
        self.naming_files += u64::from(entity.names_a_file());
        self.exits += exit_count(&entity);
        let list = shard_mut(&mut self.by_id, id_shard(entity.id));
        let at = if is_last { list.len() } else { list.partition_point(|(id, _)| *id < entity.id) };
        list.insert(at, (entity.id, entity.clone()));
        let block = block_of(entity.position.cell);
        shard_mut(&mut self.by_block, block_shard(block)).entry(block).or_default().insert(entity);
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

    pub(crate) fn unused_id(&self, ids: &mut IdSource) -> EntityId {
        loop {
            let id = ids.next_id();
            if self.get(id).is_none() {
                return id;
            }
        }
    }

    /// Returns it, if it was there.
    pub fn remove(&mut self, id: EntityId) -> Option<Arc<Entity>> {
        let at = self.by_id[id_shard(id)].binary_search_by_key(&id, |(held, _)| *held).ok()?;
        let (_, entity) = shard_mut(&mut self.by_id, id_shard(id)).remove(at);
        self.counts[entity.sort()] -= 1;
        self.naming_files -= u64::from(entity.names_a_file());
        self.exits -= exit_count(&entity);
        let block = block_of(entity.position.cell);
        let index = shard_mut(&mut self.by_block, block_shard(block));
        let list = index.entry(block).or_default();
        list.remove(&entity);
        if list.is_empty() {
            index.remove(&block);
        }
        Some(entity)
    }

    /// The entities that `other` lacks or holds in another version.
    pub fn not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Entity> {
        let shards = self.by_id.iter().zip(other.by_id.iter());
        shards.filter(|(own, other)| !Arc::ptr_eq(own, other)).flat_map(|(own, other)| {
            let shared = |id, entity| find(other, id).is_some_and(|twin| Arc::ptr_eq(entity, twin));
            own.iter()
                .filter(move |(id, entity)| !shared(*id, entity))
                .map(|(_, entity)| entity.as_ref())
        })
    }

    /// Heap bytes that would be freed if this store went and `other` stayed.
    pub(super) fn bytes_not_in(&self, other: Option<&Self>) -> u64 {
        let blank = Self::default();
        let other = other.unwrap_or(&blank);
        let list_bytes =
            |list: &EntityList| (list.capacity() * size_of::<(EntityId, Arc<Entity>)>()) as u64;
        let index_bytes = |index: &Index| {
            // The table keeps an eighth of its buckets free, and one control byte for each.
            let table = index.capacity() * 8 / 7 * (size_of::<(Cell, EntityBucket)>() + 1);
            table as u64 + index.values().map(EntityBucket::heap_bytes).sum::<u64>()
        };
        unshared_bytes(&self.by_id, &other.by_id, list_bytes)
            + unshared_bytes(&self.by_block, &other.by_block, index_bytes)
            + self.not_in(other).map(Entity::bytes).sum::<u64>()
    }
}

fn exit_count(entity: &Entity) -> u64 {
    entity.room().map_or(0, |room| room.exits().count() as u64)
}

fn find(list: &EntityList, id: EntityId) -> Option<&Arc<Entity>> {
    list.binary_search_by_key(&id, |(held, _)| *held).ok().map(|at| &list[at].1)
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
