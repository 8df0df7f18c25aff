//! What the two dialects of Tiled share.

use std::fs;

use tilewright::format::{self, tiled};

use crate::{fixture, scratch, small_worlds, try_everything};

const PARTS: [&str; 3] = ["yard.tmx", "props.tsx", "torch.tx"];

pub fn import(bytes: &[u8]) {
    let mut parts = bytes.split(|&byte| byte == 0);
    PARTS
        .iter()
        .for_each(|name| fs::write(scratch(name), parts.next().unwrap_or_default()).unwrap());
    format::open(scratch(PARTS[0])).into_iter().for_each(try_everything);
}

/// The fixture that Tiled could have written, finite and infinite, and exports of our own.
pub fn seeds(extension: &str) -> Vec<Vec<u8>> {
    let parts = PARTS.map(|name| fs::read_to_string(fixture("tiled").join(name)).unwrap());
    let infinite =
        parts[0].replace(r#"infinite="0""#, r#"infinite="1""#).replace("orthogonal", "isometric");
    let mut seeds = Vec::from([parts.join("\0").into_bytes()]);
    fs::write(scratch("infinite.tmx"), infinite).unwrap();
    let imports = [fixture("tiled/yard.tmx"), scratch("infinite.tmx")]
        .map(|path| format::open(path).unwrap());
    for world in imports.iter().chain(&small_worlds()[..1]) {
        let path = scratch("seed").with_extension(extension);
        tiled::export(world, 0, &path).unwrap();
        seeds.push(fs::read(path).unwrap());
    }
    seeds
}
