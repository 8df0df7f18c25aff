//! The chunks that are unpacked in memory, for all open worlds together.
//!
//! Every chunk also exists compressed, in its file or else here, so an unpacked one can always be
//! dropped. The compressed ones that exist only here get a quarter of the budget, and then spill to disk.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Weak};

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use super::chunk::Block;
use super::{Packed, locked};

/// What unpacked chunks may take, until [`Cache::set_budget`] says otherwise.
pub const DEFAULT_CACHE_BYTES: u64 = 100_000_000;
/// The list's links and its table's slot.
const BYTES_FOR_AN_ENTRY: u64 = 80;

/// How full the cache is, and how well it serves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CacheFigures {
    pub budget: u64,
    pub unpacked_bytes: u64,
    pub unpacked_chunks: u64,
    /// Compressed chunks that are in no file yet.
    pub edited_bytes: u64,
    pub hits: u64,
    /// How many times a chunk has had to be unpacked.
    pub misses: u64,
}

/// Blocks are known by their addresses, and each takes itself out when it goes.
pub struct Cache {
    unpacked: LruCache<usize, Arc<Packed>, FxBuildHasher>,
    edited: LruCache<usize, (Weak<Block>, u64), FxBuildHasher>,
    figures: CacheFigures,
}

fn cache() -> MutexGuard<'static, Cache> {
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(|| {
        Mutex::new(Cache {
            unpacked: LruCache::unbounded_with_hasher(FxBuildHasher),
            edited: LruCache::unbounded_with_hasher(FxBuildHasher),
            figures: CacheFigures { budget: DEFAULT_CACHE_BYTES, ..Default::default() },
        })
    });
    locked(&CACHE)
}

fn key(block: &Block) -> usize {
    std::ptr::from_ref(block).addr()
}

fn cost(packed: &Packed) -> u64 {
    packed.shared_bytes() + BYTES_FOR_AN_ENTRY
}

impl Cache {
    /// As they are now, for the whole process.
    pub fn figures() -> CacheFigures {
        let cache = cache();
        CacheFigures { unpacked_chunks: cache.unpacked.len() as u64, ..cache.figures }
    }

    /// In bytes, for the whole process.
    pub fn set_budget(bytes: u64) {
        cache().figures.budget = bytes;
        Self::spill_excess();
        cache().evict_down_to(bytes);
    }

    /// Drops every unpacked chunk.
    pub fn empty() {
        cache().evict_down_to(0);
    }

    pub(super) fn get(block: &Block) -> Option<Arc<Packed>> {
        let mut cache = cache();
        let packed = cache.unpacked.get(&key(block))?.clone();
        cache.figures.hits += 1;
        Some(packed)
    }

    /// Does not count as a use.
    pub(super) fn peek(block: &Block) -> Option<Arc<Packed>> {
        cache().unpacked.peek(&key(block)).cloned()
    }

    pub(super) fn add_missed(block: &Block, packed: Arc<Packed>) {
        let mut cache = cache();
        cache.figures.misses += 1;
        cache.add(block, packed);
    }

    pub(super) fn add_made(block: &Block, packed: Arc<Packed>) {
        cache().add(block, packed);
    }

    /// `compressed` is the length of what the block holds in memory.
    pub(super) fn add_edited(block: &Arc<Block>, compressed: usize) {
        let (mut cache, bytes) = (cache(), compressed as u64 + BYTES_FOR_AN_ENTRY);
        cache.edited.put(key(block), (Arc::downgrade(block), bytes));
        cache.figures.edited_bytes += bytes;
        let budget = cache.figures.budget;
        cache.evict_down_to(budget);
        drop(cache);
        Self::spill_excess();
    }

    /// What this list costs for each edited chunk.
    pub(super) const fn bytes_for_an_edited_chunk() -> u64 {
        (size_of::<(usize, Weak<Block>, u64)>() + 2 * size_of::<usize>()) as u64
    }

    pub(super) fn forget(block: &Block) {
        let mut cache = cache();
        cache.figures.unpacked_bytes -=
            cache.unpacked.pop(&key(block)).map_or(0, |packed| cost(&packed));
        cache.figures.edited_bytes -= cache.edited.pop(&key(block)).map_or(0, |(_, bytes)| bytes);
    }

    fn add(&mut self, block: &Block, packed: Arc<Packed>) {
        self.figures.unpacked_bytes += cost(&packed);
        // Two threads may have unpacked it at once.
        self.figures.unpacked_bytes -=
            self.unpacked.put(key(block), packed).map_or(0, |twin| cost(&twin));
        self.evict_down_to(self.figures.budget);
    }

    fn evict_down_to(&mut self, bytes: u64) {
        while self.figures.unpacked_bytes + self.figures.edited_bytes > bytes
            && let Some((_, packed)) = self.unpacked.pop_lru()
        {
            self.figures.unpacked_bytes -= cost(&packed);
        }
    }

    fn oldest_excess() -> Option<(Weak<Block>, u64)> {
        let mut cache = cache();
        let (_, oldest) = (cache.figures.edited_bytes > cache.figures.budget / 4)
            .then(|| cache.edited.pop_lru())??;
        cache.figures.edited_bytes -= oldest.1;
        Some(oldest)
    }

    /// With the lock let go, as writing is slow and a block that goes takes the lock.
    fn spill_excess() {
        while let Some((weak, bytes)) = Self::oldest_excess() {
            if let Some(block) = weak.upgrade().filter(|block| block.spill().is_err()) {
                // With the disk full, going over the budget is better than losing the edit.
                let mut cache = cache();
                cache.edited.put(key(&block), (weak, bytes));
                cache.figures.edited_bytes += bytes;
                return;
            }
        }
    }
}
