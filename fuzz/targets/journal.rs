//! The journal of recovery. An input is one entry, to which its length is added here.
#![no_main]

use std::sync::LazyLock;

use tilewright::format::journal;
use tilewright::storage::Paint;
use tilewright::world::{PlaneId, World};
use tilewright_fuzz::{small_worlds, sow, try_everything};

static WORLDS: LazyLock<Vec<World>> = LazyLock::new(small_worlds);

fn seeds() -> Vec<Vec<u8>> {
    let mut changed = WORLDS[0].clone();
    let map = changed.map_mut(0);
    map.paint(PlaneId::Terrain, &map.all_cells(), Paint::Set(2)).unwrap();
    let first = map.entities.iter().next().unwrap().id;
    map.entities.remove(first);
    changed.catalog_mut().owners.add("Grey", WORLDS[0].catalog.owners[0].traits.clone());
    changed.game_memory_mut().budget_bytes = 1;
    let entry = |after| journal::entry(&WORLDS[0], after).unwrap().split_off(8);
    WORLDS.iter().chain([&changed]).map(entry).collect()
}

libfuzzer_sys::fuzz_target!(init: sow("journal", seeds), |bytes: &[u8]| {
    let entry = [&(bytes.len() as u64).to_le_bytes(), bytes].concat();
    journal::replay(WORLDS[0].clone(), &entry).into_iter().for_each(try_everything);
});
