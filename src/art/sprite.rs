//! The names of sprites, and the cache of those that have been drawn.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use super::{Corners, Density, GroundCut, HexMask, Outline, Pixels, RoutePiece, Variant};

/// 48 MB, which is several views' worth.
const KEPT_PIXELS: usize = 12_000_000;

/// All that a [`super::Gallery`] needs to draw a sprite. The numbers are indices into its lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpriteId {
    /// A plain tile, for tinting.
    White,
    /// The same for a hexagon, with room round it.
    WhiteHexagon(HexMask),
    /// One of a terrain's tiles, as it was made.
    Texture {
        ground: u32,
        number: u8,
    },
    /// That tile with its light and dark patches.
    Ground {
        ground: u32,
        variant: Variant,
    },
    Blend {
        ground: u32,
        outline: Outline,
        variant: Variant,
        cut: GroundCut,
    },
    Shore {
        land: Corners,
        variant: Variant,
        cut: GroundCut,
    },
    Route(RoutePiece),
    Border(super::Border),
    Relief(super::ReliefSprite),
    /// A drawing with its owner's parts in black, or in white.
    Painted {
        figure: u32,
        in_white: bool,
    },
    /// What a figure looks like whoever owns it.
    Figure(u32),
    /// White where a figure takes its owner's colour.
    OwnerMask(u32),
}

impl SpriteId {
    /// Whether it butts against its neighbours, and so must not fade at its edges.
    pub fn is_tile(self) -> bool {
        !matches!(
            self,
            Self::Route(_) | Self::Painted { .. } | Self::Figure(_) | Self::OwnerMask(_)
        )
    }
}

type Slot = Arc<OnceLock<Arc<Pixels>>>;

fn pixel_count(slot: &OnceLock<Arc<Pixels>>) -> usize {
    slot.get().map_or(0, |pixels| pixels.data.len())
}

struct Slots {
    by_use: LruCache<(SpriteId, Density), Slot, FxBuildHasher>,
    pixels: usize,
}

pub(super) struct SpriteCache(Mutex<Slots>);

impl Default for SpriteCache {
    fn default() -> Self {
        Self(Mutex::new(Slots {
            by_use: LruCache::unbounded_with_hasher(FxBuildHasher),
            pixels: 0,
        }))
    }
}

impl SpriteCache {
    fn slots(&self) -> MutexGuard<'_, Slots> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, sprite: SpriteId, density: Density) -> Option<Arc<Pixels>> {
        self.slots().by_use.get(&(sprite, density))?.get().cloned()
    }

    /// If another thread is drawing it, this waits for that one.
    pub fn get_or_draw(
        &self,
        sprite: SpriteId,
        density: Density,
        draw: impl FnOnce() -> Pixels,
    ) -> Arc<Pixels> {
        let slot = self.slots().by_use.get_or_insert((sprite, density), Slot::default).clone();
        let pixels = slot.get_or_init(|| {
            let pixels = draw();
            self.make_room_for(&pixels);
            pixels.into()
        });
        pixels.clone()
    }

    pub fn len(&self) -> usize {
        self.slots().by_use.len()
    }

    pub fn remove(&self, sprite: SpriteId) {
        let mut slots = self.slots();
        for density in Density::LEAST.others().chain([Density::LEAST]) {
            let old = slots.by_use.pop(&(sprite, density));
            slots.pixels = slots.pixels.saturating_sub(old.as_deref().map_or(0, pixel_count));
        }
    }

    fn make_room_for(&self, new: &Pixels) {
        let mut slots = self.slots();
        slots.pixels += new.data.len();
        while slots.pixels > KEPT_PIXELS {
            match slots.by_use.pop_lru() {
                Some((_, old)) => slots.pixels = slots.pixels.saturating_sub(pixel_count(&old)),
                None => slots.pixels = 0,
            }
        }
    }
}
