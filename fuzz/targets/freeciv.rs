//! Freeciv's scenarios.
#![no_main]

use tilewright::format;
use tilewright_fuzz::{scratch, sow, try_everything};

const SEED: &str = include_str!("../../tests/fixtures/two-towns.sav");

libfuzzer_sys::fuzz_target!(init: sow("freeciv", || vec![SEED.into()]), |bytes: &[u8]| {
    let path = scratch("a.sav");
    std::fs::write(&path, bytes).unwrap();
    if let Ok(world) = format::open(&path) {
        try_everything(world);
    }
});
