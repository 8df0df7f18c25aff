//! Tiled's JSON: a map and, after each zero byte, a tileset and a template that it may name.
#![no_main]

use tilewright_fuzz::{sow, tiled};

libfuzzer_sys::fuzz_target!(
    init: sow("tmj", || tiled::seeds("tmj")),
    |bytes: &[u8]| {
        if bytes.starts_with(b"{") {
            tiled::import(bytes);
        }
    }
);
