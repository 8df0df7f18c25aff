//! Our JSON.
#![no_main]

use tilewright_fuzz::{as_json, small_worlds, sow, try_everything};

libfuzzer_sys::fuzz_target!(
    init: sow("json", || small_worlds().iter().map(as_json).collect()),
    |bytes: &[u8]| {
        tilewright::format::json::read(bytes).into_iter().for_each(try_everything);
    }
);
