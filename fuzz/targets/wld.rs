//! CircleMUD's zone files.
#![no_main]

use tilewright::document::{Export, MissingArt};
use tilewright::format::{self, FileType};
use tilewright_fuzz::{scratch, sow, try_everything};

const SEED: &str = "#100\nGate~\nA gate.\n~\n1 ad 0\nD0\nA yard.\n~\ngate~\n2 107 101\nE\nsign~\nKeep out.\n~\nS\nT 12\n\
    #101\nYard~\n~\n1 0 0 0 0 2\nD2\n~\ngate~\n2 107 100\nD4\n~\n~\n0 -1 9000\nS\n$~\n";

libfuzzer_sys::fuzz_target!(init: sow("wld", || vec![SEED.into()]), |bytes: &[u8]| {
    let path = scratch("zone.wld");
    std::fs::write(&path, bytes).unwrap();
    let Ok(world) = format::open(&path) else { return };
    let export = Export::File { file_type: FileType::Zone, map: 0 };
    if export.write(&world, None, &path, MissingArt::Refuse).is_ok() {
        format::open(&path).expect("what was written can be read");
    }
    try_everything(world);
});
