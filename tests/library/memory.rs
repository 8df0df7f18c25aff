//! The editor's figure for its own memory, against what the allocator really holds.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use tilewright::document::Sample;

use tilewright::storage::Cache;
use tilewright::tools::Tool;

use crate::studio::Studio;

thread_local! {
    /// For each thread, so that tests which run alongside do not count.
    static HELD: Cell<i64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: both methods pass their arguments on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as i64);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as i64);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// What dropping a value gives back.
fn held_by<T>(value: T) -> f64 {
    let before = HELD.get();
    drop(value);
    (before - HELD.get()) as f64
}

#[test]
fn the_figures_for_the_map_and_for_undo_are_within_a_tenth() {
    for sample in Sample::all() {
        let world = sample.load().unwrap();
        if world.map(0).is_of_rooms() || world.map(0).tiling.is_some() {
            continue;
        }
        // The figure is of the map, and not of the catalog or the RAM panel's settings.
        let _shared = (world.catalog.clone(), world.game_memory.clone());
        let mut studio = Studio::of(world);
        let side = i64::from(studio.map().size().height());
        for step in 0..60 {
            let name = ["Grass", "Ore", "Village", "Infantry"][step as usize % 4];
            let (x, y) = (step / 4 * 37 % side, step / 4 * 11 % side);
            studio.choose(Tool::Brush, name).sized(9).drag([(x, y), (y, x)]);

            // The panel asks after every step, and remembered answers must stay true.
            studio.history.bytes();
        }
        studio.history.go_to(studio.history.step_count() - 10);

        let Studio { history, .. } = studio;
        let world = history.world().clone();
        // Unpacked chunks are counted in the figure for the cache.
        Cache::empty();
        let claimed = [history.bytes(), world.bytes_not_in(None)];
        for (claimed, real) in claimed.into_iter().zip([held_by(history), held_by(world)]) {
            let ratio = claimed as f64 / real;
            assert!((0.9..=1.1).contains(&ratio), "{:?}: {claimed} for {real}", sample.file_name());
        }
    }
}
