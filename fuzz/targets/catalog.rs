//! Catalog files, and the maps that are generated from them.
#![no_main]

use tilewright::format;
use tilewright::generate::{Ground, Population, Recipe, new_world};
use tilewright::grid::{Grid, Size};
use tilewright_fuzz::{scratch, small_worlds, sow, try_everything};

fn seeds() -> Vec<Vec<u8>> {
    format::save_catalog(&small_worlds()[0].catalog, &scratch("seed.json")).unwrap();
    vec![std::fs::read(scratch("seed.json")).unwrap()]
}

libfuzzer_sys::fuzz_target!(init: sow("catalog", seeds), |bytes: &[u8]| {
    std::fs::write(scratch("in.json"), bytes).unwrap();
    let Ok(catalog) = format::open_catalog(&scratch("in.json")) else { return };
    let grid = Grid { size: Size::clamped(9, 8), projection: Default::default(), wrap: Default::default() };
    let ground = Ground::Generated(Recipe::default(), Population { structures: 1, units: 1 });
    new_world(catalog, grid, &ground).into_iter().for_each(try_everything);
});
