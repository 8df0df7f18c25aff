//! The first inputs, made from the fixtures of the tests.

use std::path::{Path, PathBuf};

use tilewright::format;
use tilewright::world::World;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(name)
}

/// Puts them where `cargo fuzz run` looks, and readies the process.
pub fn sow(target: &str, seeds: impl FnOnce() -> Vec<Vec<u8>>) {
    // Handing work to another thread would take longer than the work.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    std::fs::create_dir_all(&corpus).unwrap();
    for (index, seed) in seeds().into_iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
    }
}

/// The world that has every feature, without its crowd, and each of its maps alone.
pub fn small_worlds() -> Vec<World> {
    let mut whole = format::load(&fixture("version-2/world.json")).unwrap();
    let count = whole.maps().len();
    for index in 0..count {
        let map = whole.map_mut(index);
        map.rechunk(tilewright::storage::ChunkEdge::new(16).unwrap()).unwrap();
        let crowd = Vec::from_iter(map.entities.iter().skip(20).map(|entity| entity.id));
        crowd.into_iter().for_each(|id| _ = map.entities.remove(id));
    }
    let alone = |map| World::new(whole.catalog.clone(), (*whole.game_memory).clone(), map);
    whole.maps().cloned().map(alone).chain([whole.clone()]).collect()
}
