//! Our JSON and both of Tiled's dialects. Which is fuzzed depends on the files that it starts from.

#![no_main]

use std::io::Cursor;

use tilewright::format::{self, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(world) = format::read(Cursor::new(bytes.to_vec())) else { return };
    // A vast blank map is a small file, but a long text.
    if world.maps().all(|map| map.size().cells() <= 1 << 14) {
        let mut text = Vec::new();
        json::write(&world, &mut text).expect("what was read can be written");
        json::read(&text).expect("what was written can be read");
        tilewright::analysis::Audit::of(&world).expect("it is all in memory");
    }
});
