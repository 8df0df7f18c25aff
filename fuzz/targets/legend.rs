//! Legend files.
#![no_main]

use tilewright::format::{legend, starter_catalog};
use tilewright_fuzz::{scratch, sow};

const SEED: &str = r##"{"#3070a0": "Deep water", "#8EBA5B": "grass", "#000000": "none"}"##;

libfuzzer_sys::fuzz_target!(init: sow("legend", || vec![SEED.into()]), |bytes: &[u8]| {
    let (catalog, path) = (starter_catalog(), scratch("legend.json"));
    std::fs::write(&path, bytes).unwrap();
    let Ok(read) = legend::open(&path, &catalog) else { return };
    std::fs::write(&path, legend::text(&read, &catalog)).unwrap();
    legend::open(&path, &catalog).expect("what was written can be read");
});
