//! Whole commands, beside Tiled's on the same terrain.

use std::path::Path;
use std::process::{Command, Stdio};

use image::{Rgba, RgbaImage};
use tilewright::format;
use tilewright::world::World;

use super::{median_of, milliseconds, timed};

const TILE: u32 = 64;

/// Earth's terrain as one layer of flat tiles, which is less than we draw.
fn write_tmx(world: &World, folder: &Path) {
    let (map, terrains) = (world.map(0), &world.catalog.terrains);
    let tiles = RgbaImage::from_fn(TILE * terrains.len() as u32, TILE, |x, _| {
        let [red, green, blue] = terrains[(x / TILE) as usize].colour.0;
        Rgba([red, green, blue, 255])
    });
    tiles.save(folder.join("tiles.png")).unwrap();
    let cells: Vec<_> =
        map.size().rect().cells().map(|cell| map.terrain(cell).unwrap().0.to_string()).collect();
    let size = format!(r#"width="{}" height="{}""#, map.size().width(), map.size().height());
    let tile = format!(r#"tilewidth="{TILE}" tileheight="{TILE}""#);
    let tmx = format!(
        r#"<map version="1.8" orientation="orthogonal" {size} {tile}>
<tileset firstgid="1" name="terrain" {tile}><image source="tiles.png"/></tileset>
<layer id="1" name="terrain" {size}><data encoding="csv">{}</data></layer></map>"#,
        cells.join(",")
    );
    std::fs::write(folder.join("earth.tmx"), tmx).unwrap();
}

fn time_of(folder: &Path, program: &str, arguments: &str) -> String {
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("QT_QPA_PLATFORM", "offscreen")
        .stderr(Stdio::null());
    match command.status() {
        Err(_) => format!("`{program}` is not installed"),
        Ok(_) => {
            milliseconds(median_of(5, || timed(|| assert!(command.status().unwrap().success()))))
        }
    }
}

pub fn report(earth: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_tmx(&format::load(earth).unwrap(), folder);
    std::fs::copy(earth, folder.join("earth.twm")).unwrap();
    println!("| command on Earth | Tilewright | Tiled |\n| --- | --- | --- |");
    let ours = time_of(folder, env!("CARGO_BIN_EXE_tilewright"), "convert earth.twm out.twm");
    let theirs = time_of(folder, "tiled", "--export-map tmx earth.tmx out.tmx");
    println!("| load and save | {ours} | {theirs} |");
}
