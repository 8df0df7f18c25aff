//! Worlds of each sort at any scale, for [`crate::growth`]. At scale 1 each is of a usual size.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use tilewright::format::{self, Existing};
use tilewright::grid::{CellShape, Projection};

use crate::auto_tiling;
use crate::large::watched;
use crate::tiled_maps::example;

/// Writes `world.json` in a folder.
type Maker = fn(&Path, u32);

pub const INPUTS: [(&str, Maker); 8] = [
    ("layers", |folder, scale| import(folder, "in.tmx", level(100, 20 * scale, 1, 0))),
    ("tilesets", |folder, scale| import(folder, "in.tmx", level(100, 3, 20 * scale, 0))),
    ("objects", |folder, scale| import(folder, "in.tmx", level(200, 2, 1, 5000 * scale))),
    ("maps", maps),
    ("rooms", |folder, scale| import(folder, "in.wld", zone(1000 * scale))),
    ("height", |folder, scale| generate(folder, scale, "--projection angled --relief 70")),
    ("hexagons", |folder, scale| generate(folder, scale, "--projection hex-flat --players 6")),
    ("rules", rules),
];

/// The side of a square that is so many times as large as 100×100.
fn side(scale: u32) -> u32 {
    (10_000 * scale).isqrt()
}

fn import(folder: &Path, name: &str, text: String) {
    fs::copy(example("tmw_desert_spacing.png"), folder.join("sheet.png")).unwrap();
    fs::write(folder.join(name), text).unwrap();
    watched(folder, &format!("convert {name} world.json"), 0);
}

/// A Tiled map. Each layer but the first is an eighth full.
fn level(side: u32, layers: u32, tilesets: u32, objects: u32) -> String {
    const TILES: u32 = 48;
    let mut random = fastrand::Rng::with_seed(1);
    let size = format!(r#"width="{side}" height="{side}""#);
    let tile = r#"tilewidth="32" tileheight="32""#;
    let mut text = format!(r#"<map orientation="orthogonal" {size} {tile}>"#);
    for set in 0..tilesets {
        let first = 1 + set * TILES;
        _ = write!(
            text,
            r#"<tileset firstgid="{first}" name="Set {set}" {tile} spacing="1" margin="1">
            <image source="sheet.png" width="265" height="199"/></tileset>"#
        );
    }
    for layer in 0..layers {
        let gids = Vec::from_iter((0..side * side).map(|_| {
            let is_painted = layer == 0 || random.u8(..8) == 0;
            (u32::from(is_painted) * random.u32(1..=tilesets * TILES)).to_string()
        }));
        let gids = gids.join(",");
        _ = write!(
            text,
            r#"<layer name="{layer}" {size}><data encoding="csv">{gids}</data></layer>"#
        );
    }
    text += r#"<objectgroup name="Objects">"#;
    for id in 1..=objects {
        let [x, y] = [(); 2].map(|()| random.u32(..side * 32));
        let (attributes, shape) = [
            (r#"gid="31" width="32" height="32""#, ""),
            (r#"width="48" height="20" rotation="15""#, "<ellipse/>"),
            ("", r#"<polygon points="0,0 40,8 30,50 -8,30"/>"#),
        ][id as usize % 3];
        let next = id % objects + 1;
        _ = writeln!(
            text,
            r#"<object id="{id}" name="Chest {id}" type="Chest" x="{x}" y="{y}" {attributes}><properties>
            <property name="next" type="object" value="{next}"/></properties>{shape}</object>"#
        );
    }
    text + "</objectgroup></map>"
}

fn maps(folder: &Path, scale: u32) {
    let entries = Vec::from_iter((0..40 * scale).map(|number| {
        fs::write(folder.join(format!("{number}.tmx")), level(32, 3, 1, 20)).unwrap();
        let [x, y] = [number % 20, number / 20].map(|place| 1024 * place);
        serde_json::json!({ "fileName": format!("{number}.tmx"), "x": x, "y": y })
    }));
    import(folder, "in.world", serde_json::json!({ "maps": entries }).to_string());
}

/// Streets of fifty rooms, which are joined at their west ends.
fn zone(rooms: u32) -> String {
    let mut text = String::new();
    for room in 0..rooms {
        _ = write!(text, "#{room}\nRoom {room}~\nA room with a view.\n~\n0 0 1\n");
        let place = room % 50;
        let exits = [
            room.checked_sub(50).filter(|_| place == 0),
            Some(room + 1).filter(|_| place < 49),
            Some(room + 50).filter(|&to| place == 0 && to < rooms),
            room.checked_sub(1).filter(|_| place > 0),
        ];
        for (side, to) in exits.iter().enumerate().filter_map(|(side, to)| Some((side, (*to)?))) {
            _ = write!(text, "D{side}\n~\n~\n0 -1 {to}\n");
        }
        text += "S\n";
    }
    text + "$~\n"
}

fn generate(folder: &Path, scale: u32, options: &str) {
    let side = side(scale);
    let line = format!("generate world.json --size {side}x{side} --seed 11 --rivers 50 {options}");
    watched(folder, &line, 0);
}

fn rules(folder: &Path, scale: u32) {
    let sheet = folder.join("sheet.png");
    auto_tiling::sheet(CellShape::Square).save(&sheet).unwrap();
    let [_, world] = auto_tiling::worlds(&sheet, side(scale), Projection::Overhead);
    format::save(&world, &folder.join("world.json"), Existing::Replace).unwrap();
}
