//! The example games, which load our exports with the loaders that real games use. `.ci/run` installs those.

use image::RgbaImage;
use serde_json::{Value, json};
use tilewright::art::auto_tile_template;
use tilewright::auto_tile::SheetLayout;
use tilewright::format;
use tilewright::grid::{Cell, CellShape};
use tilewright::render::picture_area;

use crate::commands::{Folder, TILEWRIGHT, in_the_project};

const VIEW: [u32; 2] = [1400, 900];
/// A pixel differs clearly if a channel differs by more than this.
const TOLERANCE: u8 = 40;

struct Level {
    sample: &'static str,
    start: [u32; 2],
    /// Each key, and whether the way is open. The start has ore, if any cell does.
    steps: &'static [(&'static str, bool)],
}

const LEVELS: [Level; 11] = [
    Level {
        sample: "highland-pass",
        start: [16, 7],
        steps: &[("Right", false), ("Down", true), ("Left", true)],
    },
    Level { sample: "isle-of-crowns", start: [12, 15], steps: &[("Up", false), ("Down", true)] },
    Level {
        sample: "serpent-delta",
        start: [3, 9],
        steps: &[("Left", false), ("Up", false), ("Right", true)],
    },
    Level { sample: "brookside", start: [10, 8], steps: &[("Right", false), ("Left", true)] },
    Level { sample: "hills-angled", start: [9, 9], steps: &[("Right", true), ("Up", false)] },
    Level { sample: "hills-layered", start: [9, 9], steps: &[("Right", true)] },
    Level { sample: "hills-hex-pointy", start: [9, 9], steps: &[("Right", true), ("Up", false)] },
    Level { sample: "hills-hex-flat", start: [9, 9], steps: &[("Right", true), ("Up", false)] },
    Level { sample: "overhead-corners", start: [6, 5], steps: &[("Right", true), ("Up", false)] },
    Level { sample: "overhead-blob", start: [6, 5], steps: &[("Right", true), ("Up", false)] },
    Level { sample: "layered-corners", start: [6, 11], steps: &[("Right", true)] },
];

/// Generated hills, with a shelf to start on and a cliff beside that.
fn hills(folder: &Folder, projection: &str) -> String {
    let name = format!("hills-{projection}.json");
    if !folder.path(&name).exists() {
        folder.run(&format!("generate {name} --size 24x24 --projection {projection} --seed 3 --land 85 --relief 60 --rivers 60"));
        for (layer, value, cells) in [
            ("Terrain", "Grass", "9,9 10,9 10,8"),
            ("Height", "10", "9,9 10,9"),
            ("Height", "13", "10,8"),
            ("Ramp", "0", "9,9 10,9 10,8"),
        ] {
            folder.run(&format!("paint {name} --layer {layer} --value {value} {cells}"));
        }
    }
    folder.path(&name).to_str().unwrap().into()
}

/// One that is named for a projection and an auto-tile layout is made when it is first asked for.
fn path_of(folder: &Folder, level: &Level) -> String {
    if let Some(projection) = level.sample.strip_prefix("hills-") {
        return hills(folder, projection);
    }
    let Some((projection, Ok(layout))) =
        level.sample.split_once('-').map(|(a, b)| (a, b.parse::<SheetLayout>()))
    else {
        return in_the_project(&format!("sample_maps/{}.json", level.sample));
    };
    let name = format!("{}.json", level.sample);
    if !folder.path(&name).exists() {
        let shape = if projection == "overhead" { CellShape::Square } else { CellShape::Diamond };
        auto_tile_template(layout, shape, 64).save(folder.path(&format!("{name}.png"))).unwrap();
        folder.run(&format!(
            "new {name} --size 20x40 --projection {projection} --tileset {name}.png"
        ));
        let cells = (0..800).map(|index| (index % 20, index / 20));
        let land = cells.filter(|&(x, y)| y % 6 == 5 || y % 6 != 4 && (x * x + 3 * y) % 7 < 3);
        let land = Vec::from_iter(land.map(|(x, y)| format!("{x},{y}"))).join(" ");
        folder.run(&format!("paint {name} --layer Terrain --value Grass {land}"));
    }
    folder.path(&name).to_str().unwrap().into()
}

/// What a game should say at the start and after each step, by `tilewright cell`.
fn statuses(folder: &Folder, level: &Level) -> Vec<String> {
    let [mut x, mut y] = level.start;
    let steps = [("", false)].iter().chain(level.steps).map(|&(key, is_open)| {
        match key {
            _ if !is_open => {}
            "Left" => x -= 1,
            "Right" => x += 1,
            "Up" => y -= 1,
            _ => y += 1,
        }
        let cell = folder.call(
            TILEWRIGHT,
            &["cell", &path_of(folder, level), &x.to_string(), &y.to_string(), "--json"],
        );
        let cell: Value = serde_json::from_str(&cell).unwrap();
        format!(
            "{x},{y} {}, ore {}",
            cell["terrain"].as_str().unwrap(),
            cell["materials"]["Ore"].as_u64().unwrap_or(0)
        )
    });
    steps.collect()
}

/// The share of the map's pixels in a game's view that differ clearly from `tilewright render`.
fn differing(folder: &Folder, level: &Level, view: &RgbaImage) -> f64 {
    let world = format::load(path_of(folder, level).as_ref()).unwrap();
    let (map, [x, y]) = (world.map(0), level.start);
    let area = picture_area(map, map.projection, 0);
    // A game shows the map's own tiles pixel for pixel.
    let scale = map.tiling.as_ref().map_or(1.0, |tiling| f64::from(tiling.tile_size[1]) / 64.0);
    let side = (scale * area.width().max(area.height())).to_string();
    folder.call(
        TILEWRIGHT,
        &["render", &path_of(folder, level), "render.png", "--no-markers", "--max-size", &side],
    );
    let rendered = image::open(folder.path("render.png")).unwrap().into_rgba8();
    let mut centre = map.projection.array_to_world(Cell::new(x, y).into());
    if map.projection.is_oblique() {
        centre.y -= map.world_step() * f64::from(map.height(Cell::new(x, y)).unwrap());
    }
    let [left, top] = [(centre.x - area.min.x, VIEW[0]), (centre.y - area.min.y, VIEW[1])]
        .map(|(at, side)| (at * scale) as i64 - i64::from(side / 2));
    let pairs = view.enumerate_pixels().filter_map(|(x, y, seen)| {
        let [x, y] = [left + i64::from(x), top + i64::from(y)].map(u32::try_from);
        rendered
            .get_pixel_checked(x.ok()?, y.ok()?)
            .filter(|pixel| pixel[3] == 255)
            .map(|pixel| (pixel, seen))
    });
    let unlike = Vec::from_iter(
        pairs.map(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > TOLERANCE)),
    );
    assert!(unlike.len() > 200_000, "too little of {} is in view", level.sample);
    unlike.iter().filter(|&&is_unlike| is_unlike).count() as f64 / unlike.len() as f64
}

/// `page` is that of a game in the browser, with the start of its options.
fn play(program: &str, driver: &str, page: &str, extension: &str, has_staggered_maps: bool) {
    let folder = &Folder::new();
    let is_staggered = |level: &Level| {
        format::load(path_of(folder, level).as_ref()).unwrap().map(0).projection.stagger().is_some()
    };
    let levels =
        Vec::from_iter(LEVELS.iter().filter(|level| has_staggered_maps || !is_staggered(level)));
    let jobs = Value::from_iter(levels.iter().map(|level| {
        let (map, [x, y]) = (format!("{}.{extension}", level.sample), level.start);
        folder.call(TILEWRIGHT, &["convert", &path_of(folder, level), &map]);
        json!({
            "page": format!("{page}map=maps/{map}&x={x}&y={y}"), "map": map, "start": level.start, "size": VIEW,
            "picture": format!("{}.view.png", level.sample), "keys": Vec::from_iter(level.steps.iter().map(|(key, _)| key)),
        })
    }));
    let said = folder.call(
        program,
        &[&in_the_project(driver), folder.path("").to_str().unwrap(), &jobs.to_string()],
    );
    for (level, said) in
        levels.into_iter().zip(serde_json::from_str::<Vec<Vec<String>>>(&said).unwrap())
    {
        // Excalibur has every name and text in lower case.
        let [said, expected] =
            [said, statuses(folder, level)].map(|lines| lines.join("\n").to_lowercase());
        assert_eq!(said, expected, "{}", level.sample);
        let view =
            image::open(folder.path(&format!("{}.view.png", level.sample))).unwrap().into_rgba8();
        let share = differing(folder, level, &view);
        println!("{page} {}: {:.2}% of the pixels differ", level.sample, 100.0 * share);
        // An export does not shade what stands on a slope, or hide it behind a hill.
        let most = if level.sample.starts_with("hills") { 0.02 } else { 0.01 };
        assert!(share < most, "{}: {share}", level.sample);
    }
}

const IN_A_BROWSER: &str = "examples/web/test/drive.js";

#[test]
#[ignore = "needs Chromium, and `npm ci` in examples/web"]
fn phaser_plays_the_exports_in_webgl() {
    play("node", IN_A_BROWSER, "phaser.html?", "tmj", true);
}

#[test]
#[ignore = "needs Chromium, and `npm ci` in examples/web"]
fn phaser_plays_the_exports_on_a_canvas() {
    play("node", IN_A_BROWSER, "phaser.html?canvas&", "tmj", true);
}

#[test]
#[ignore = "needs Chromium, and `npm ci` in examples/web"]
fn excalibur_plays_the_exports() {
    play("node", IN_A_BROWSER, "excalibur.html?", "tmj", false);
}

#[test]
#[ignore = "needs PYTHON_WITH_LOADERS to name a Python that has tests/loaders/requirements.txt"]
fn pygame_plays_the_exports() {
    let python = std::env::var("PYTHON_WITH_LOADERS").expect("PYTHON_WITH_LOADERS is set");
    play(&python, "tests/loaders/drive_pygame.py", "pygame", "tmx", true);
}
