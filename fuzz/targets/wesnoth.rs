//! Battle for Wesnoth's maps.
#![no_main]

use tilewright::format::{self, wesnoth};
use tilewright_fuzz::{scratch, sow, try_everything};

const SEED: &str =
    "usage=map\n\n_off^_usr, Wo, Ww^Bw/\n1 Kh, Gs^Fp, lake Hh^Vhh\nZq^Yy, Mm^Xm, 2 Gg\n";

libfuzzer_sys::fuzz_target!(init: sow("wesnoth", || vec![SEED.into()]), |bytes: &[u8]| {
    let path = scratch("a.map");
    std::fs::write(&path, bytes).unwrap();
    let Ok(world) = format::open(&path) else { return };
    if wesnoth::export(&world, 0, &path).is_ok() {
        format::open(&path).expect("what was written can be read");
    }
    try_everything(world);
});
