//! Small files that claim more than they hold. The benchmark measures what refusing them costs.

use std::io::{Cursor, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};
use tilewright::format::{self, json, twm};
use tilewright::storage::{compress, decompress};

/// A name, the contents, and some words of the refusal.
pub type Lie = (&'static str, Vec<u8>, &'static str);

/// With another header, and checksums that are true.
fn with_header(file: &[u8], header: &[u8]) -> Vec<u8> {
    let start = u64::from_le_bytes(file[20..28].try_into().unwrap());
    let mut bytes = [&file[..start as usize], header].concat();
    bytes[12..20].copy_from_slice(&(start + header.len() as u64).to_le_bytes());
    bytes[28..32].copy_from_slice(&(header.len() as u32).to_le_bytes());
    bytes[32..36].copy_from_slice(&crc32fast::hash(header).to_le_bytes());
    let checksum = crc32fast::hash(&bytes[..36]);
    bytes[36..40].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// A Zstandard frame of so many blocks, each of 128 KiB of one byte.
fn bomb(blocks: u32, byte: u8) -> Vec<u8> {
    let start =
        [&[0x28, 0xb5, 0x2f, 0xfd, 0xc0, 0x38][..], &(u64::from(blocks) << 17).to_le_bytes()]
            .concat();
    let block = |number| [2 + u8::from(number == blocks), 0, 0x10, byte];
    start.into_iter().chain((1..=blocks).flat_map(block)).collect()
}

fn binary(file: &[u8]) -> Vec<Lie> {
    let start = u64::from_le_bytes(file[20..28].try_into().unwrap()) as usize;
    let header: Value =
        serde_json::from_slice(&decompress(&file[start..], 1 << 20).unwrap()).unwrap();
    let changed = |changes: &[(&str, Value)]| {
        let mut header = header.clone();
        changes.iter().for_each(|(path, value)| *header.pointer_mut(path).unwrap() = value.clone());
        with_header(file, &compress(header.to_string().as_bytes()))
    };
    let district = &header["maps"][0]["districts"][0];
    vec![
        (
            "vast.twm",
            changed(&[
                ("/maps/0/settings/width", json!(65_536)),
                ("/maps/0/settings/height", json!(65_536)),
            ]),
            "a map's directory",
        ),
        ("crowded.twm", changed(&[("/maps/0/units", json!(u64::MAX))]), "at most 1,000,000"),
        (
            "long-block.twm",
            changed(&[("/maps/0/directory/1", json!(u32::MAX))]),
            "more blocks than the file holds",
        ),
        (
            "echo.twm",
            changed(&[("/maps/0/districts", vec![district.clone(); 50_000].into())]),
            "more blocks than the file holds",
        ),
        ("bomb.twm", with_header(file, &bomb(8192, b' ')), "the header is damaged"),
        ("small-bomb.twm", with_header(file, &bomb(256, b' ')), "the header"),
    ]
}

fn text(world: &str) -> Vec<Lie> {
    let vast = world.replacen("\"width\": 6", "\"width\": 65536", 1).replacen(
        "\"height\": 4",
        "\"height\": 65536",
        1,
    );
    let map = |contents: &str| {
        format!(r#"<map orientation="orthogonal" width="65536" height="65536" tilewidth="8" tileheight="8">{contents}</map>"#).into_bytes()
    };
    let packed = BASE64_STANDARD.encode(bomb(8192, 1));
    let layer = |inner: &str| {
        map(&format!(r#"<layer><data encoding="base64" compression="zstd">{inner}</data></layer>"#))
    };
    let tmj = r#"{"orientation":"orthogonal","width":65536,"height":65536,"tilewidth":8,"tileheight":8,"layers":[{"data":[1,2]}]}"#;
    vec![
        ("vast.json", vast.into(), "but the height is 65536"),
        ("deep.json", format!(r#"{{"format":{}"#, "[".repeat(50_000)).into(), "recursion limit"),
        ("vast.tmx", map(r#"<layer><data encoding="csv">1,2</data></layer>"#), "fewer tiles"),
        ("bomb.tmx", layer(&packed), "fewer tiles"),
        (
            "chunk-bomb.tmx",
            layer(&format!(r#"<chunk width="65536" height="65536">{packed}</chunk>"#)),
            "fewer tiles",
        ),
        (
            "entities.tmx",
            [br#"<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>"#.to_vec(), map("&b;")]
                .concat(),
            "&b; is not known",
        ),
        ("vast.tmj", tmj.into(), "fewer tiles"),
    ]
}

fn of_other_programs() -> Vec<Lie> {
    let scenario = |side: u32| {
        format!(
            "[settings]\nset={{\"name\",\"value\"\n\"xsize\",{side}\n\"ysize\",{side}\n}}\n[map]\nt0000=\"g\"\n"
        )
    };
    let mut member = GzEncoder::new(Vec::new(), Compression::best());
    member.write_all(&vec![b' '; 8 << 20]).unwrap();
    let hexagons = r#"<map orientation="hexagonal" hexsidelength="4000000000" width="1" height="1" tilewidth="8" tileheight="8"/>"#;
    vec![
        ("vast.sav", scenario(60_000).into(), "more than 8,388,608 cells"),
        ("hollow.sav", scenario(2800).into(), "the map is 2800 wide"),
        ("bomb.sav.gz", member.finish().unwrap().repeat(33), "unpacks to more than"),
        ("hexagons.tmx", hexagons.into(), "the map"),
    ]
}

pub fn worlds() -> Vec<Lie> {
    let world = format::load(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1/world.json").as_ref(),
    )
    .unwrap();
    let (mut as_text, mut as_binary) = (Vec::new(), Cursor::new(Vec::new()));
    json::write(&world, &mut as_text).and_then(|()| twm::write(&world, &mut as_binary)).unwrap();
    [binary(as_binary.get_ref()), text(str::from_utf8(&as_text).unwrap()), of_other_programs()]
        .concat()
}

pub fn pictures() -> Vec<Lie> {
    let encoded = |format| {
        let mut bytes = Cursor::new(Vec::new());
        RgbImage::new(8, 8).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    let png = |side: u32| {
        let mut bytes = encoded(ImageFormat::Png);
        bytes[16..24].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        let checksum = crc32fast::hash(&bytes[12..29]);
        bytes[29..33].copy_from_slice(&checksum.to_be_bytes());
        bytes
    };
    let (mut jpeg, mut bmp) = (encoded(ImageFormat::Jpeg), encoded(ImageFormat::Bmp));
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..][..4].copy_from_slice([16_000_u16.to_be_bytes(); 2].as_flattened());
    bmp[18..26].copy_from_slice([16_000_u32.to_le_bytes(); 2].as_flattened());
    vec![
        ("huge.png", png(60_000), "as many pixels as 16384×16384"),
        ("vast.png", png(16_000), "vast.png"),
        ("vast.jpg", jpeg, "too short to be 16000×16000"),
        ("vast.bmp", bmp, "vast.bmp"),
    ]
}
