//! Tiled maps for both programs to work on: Tiled's own examples, and large ones that are made here.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};
use image::RgbaImage;

/// One of the files that come with Tiled.
pub fn example(name: &str) -> PathBuf {
    let folder = std::env::var_os("TILED_EXAMPLES");
    Path::new(&folder.unwrap_or("/usr/share/doc/tiled/examples".into())).join(name)
}

/// Random values from 0 to 1 that are so many cells apart, and a smooth slope between them.
fn hills(seed: u64, spacing: usize, [width, height]: [usize; 2]) -> impl Fn(usize, usize) -> f32 {
    let (mut random, columns) = (fastrand::Rng::with_seed(seed), width / spacing + 2);
    let points = Vec::from_iter((0..columns * (height / spacing + 2)).map(|_| random.f32()));
    move |x, y| {
        let mix = |from: f32, to: f32, along: usize| {
            let share = (along % spacing) as f32 / spacing as f32;
            from + (to - from) * share * share * (3.0 - 2.0 * share)
        };
        let row = |first: usize| mix(points[first], points[first + 1], x);
        let first = y / spacing * columns + x / spacing;
        mix(row(first), row(first + columns), y)
    }
}

/// The first is terrain, which covers the map. Each other is a raw material, in patches.
fn layer(number: u32, size @ [width, height]: [usize; 2]) -> String {
    let spacing = if number == 0 { 48 } else { 12 };
    let [broad, fine] =
        [1, 6].map(|part| hills(u64::from(8 * number + part), spacing / part as usize, size));
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::new(2));
    for y in 0..height {
        let gids = (0..width).map(|x| match 0.75 * broad(x, y) + 0.25 * fine(x, y) {
            value if number == 0 => 1 + (8.0 * value) as u32,
            ..0.725 => 0,
            value => 7 + 2 * number + u32::from(value > 0.82),
        });
        packed.write_all(Vec::from_iter(gids.map(u32::to_le_bytes)).as_flattened()).unwrap();
    }
    let data = BASE64_STANDARD.encode(packed.finish().unwrap());
    format!(
        r#"<layer name="{number}" width="{width}" height="{height}"><data encoding="base64" compression="zlib">{data}</data></layer>"#
    )
}

/// An isometric map of five layers. Each object is a tile with a property.
pub fn write_large(path: &Path, size @ [width, height]: [usize; 2], objects: usize) {
    let diamonds = RgbaImage::from_fn(16 * 64, 32, |x, y| {
        let (tile, is_inside) = ((x / 64) as u8, (x % 64).abs_diff(32) + 2 * y.abs_diff(16) <= 32);
        [16 * tile, 255 - 12 * tile, 60 * (tile % 4), 255 * u8::from(is_inside)].into()
    });
    diamonds.save(path.with_file_name("tiles.png")).unwrap();
    let (tile, mut random) = (r#"tilewidth="64" tileheight="32""#, fastrand::Rng::with_seed(1));
    let mut text = format!(
        r#"<map version="1.8" orientation="isometric" width="{width}" height="{height}" {tile}>
<tileset firstgid="1" name="tiles" {tile}><image source="tiles.png" width="1024" height="32"/></tileset>"#
    );
    text.extend((0..5).map(|number| layer(number, size)));
    text += r#"<objectgroup name="things">"#;
    for id in 1..=objects {
        let ([x, y], gid, owner) =
            (size.map(|side| 32 * random.usize(..side)), 9 + id % 8, id % 16);
        _ = writeln!(
            text,
            r#"<object id="{id}" gid="{gid}" x="{x}" y="{y}" width="64" height="32"><properties><property name="owner" type="int" value="{owner}"/></properties></object>"#
        );
    }
    std::fs::write(path, text + "</objectgroup></map>").unwrap();
}
