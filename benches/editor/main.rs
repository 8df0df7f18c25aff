//! Prints the tables that `docs/performance.md` sums up. Run with `cargo bench`. The name of one of the [`PARTS`]
//! after `--` runs that alone, and further words may choose some of its rows.

mod auto_tiling;
mod exports;
mod frames;
mod growth;
mod height;
mod inputs;
mod large;
#[path = "../../tests/library/lies.rs"]
mod lies;
#[path = "../../tests/programs/nginx.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod nginx;
mod own_tiles;
mod peer;
mod refusals;
mod rooms;
mod start_up;
mod tiled;
mod tiled_maps;
mod window;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tilewright::format;
use tilewright::generate::{
    Climate, Fairness, Ground, Players, Population, Preset, Recipe, new_world,
};
use tilewright::grid::{Grid, Projection, Size, Wrap};
use window::Window;

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1000.0)
}

fn median_of(runs: usize, mut run: impl FnMut() -> Duration) -> Duration {
    let mut times: Vec<_> = (0..runs).map(|_| run()).collect();
    times.sort();
    times[runs / 2]
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn opening(earth: &Path) {
    println!("| opening `earth.twm` | median |\n| --- | --- |");
    let read = median_of(21, || timed(|| drop(format::load(earth).unwrap())));
    println!("| read, check and unpack all of it | {} |", milliseconds(read));

    let mut window = Window::new();
    let mut sharp = Vec::new();
    let drawn = median_of(21, || {
        window.close();
        let drawn = timed(|| _ = window.open(earth));
        sharp.push(drawn + timed(|| _ = window.sharpen()));
        drawn
    });
    println!("| from Open to the first frame of the map | {} |", milliseconds(drawn));
    println!(
        "| from Open to the whole map sharp | {} |\n",
        milliseconds(median_of(21, || sharp.remove(0)))
    );
}

fn generating() {
    println!("| generating | median |\n| --- | --- |");
    for (job, structures, units) in [
        ("1000×1000", 0, 0),
        ("1000×1000, with 36,000 structures and 10,000 units", 36_000, 10_000),
    ] {
        let grid = Grid {
            size: Size::clamped(1000, 1000),
            projection: Projection::Overhead,
            wrap: Wrap::Both,
        };
        let ground = Ground::Generated(Recipe::default(), Population { structures, units });
        let time = median_of(7, || {
            timed(|| drop(new_world(format::starter_catalog(), grid, &ground).unwrap()))
        });
        println!("| {job} | {} |", milliseconds(time));
    }
    let projections = [
        Projection::Overhead,
        Projection::Angled,
        Projection::Layered,
        Projection::HEX_POINTY,
        Projection::HEX_FLAT,
    ];
    for count in [2, 3, 4, 6, 8] {
        let times = (0..50).map(|seed| {
            let grid = Grid {
                size: Size::clamped(128, 128),
                projection: projections[seed as usize % 5],
                wrap: Wrap::None,
            };
            let players = Some(Players { count, fairness: Fairness::Natural });
            let recipe =
                Recipe { seed, players, relief: 50, climate: Climate::One, ..Recipe::default() };
            let ground =
                Ground::Generated(Preset::Continents.applied_to(recipe), Population::default());
            timed(|| drop(new_world(format::starter_catalog(), grid, &ground).unwrap()))
        });
        let mut times = Vec::from_iter(times);
        times.sort();
        println!(
            "| 128×128 for {count} players | {}; the slowest of 50 seeds {} |",
            milliseconds(times[25]),
            milliseconds(times[49])
        );
    }
    println!();
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("sample_maps").join(name)
}

fn large_world(folder: &str, options: &str, rows: &str) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    large::report(&folder, options, |part| rows.is_empty() || rows.contains(part));
}

/// Is given the words that choose its rows.
type Report = fn(&str);

const PARTS: [(&str, Report); 14] = [
    ("frames", |rows| {
        frames::report(Window::new(), &sample("earth.twm"), frames::INLAND[0], rows);
        frames::report(Window::with_every_panel(), &sample("empire.twm"), frames::INLAND[1], rows);
    }),
    ("opening", |_| {
        opening(&sample("earth.twm"));
        peer::report(&sample("earth.twm"));
    }),
    ("generating", |_| generating()),
    ("start", |rows| start_up::report(|part| rows.is_empty() || rows.contains(part))),
    ("tiled", |_| tiled::report()),
    ("exports", |_| exports::report()),
    ("tiles", |_| own_tiles::report()),
    ("auto", |_| auto_tiling::report()),
    ("refusals", |_| refusals::report()),
    ("rooms", |_| rooms::report(env!("CARGO_TARGET_TMPDIR").as_ref())),
    ("large", |rows| large_world("", "", rows)),
    ("hexagons", |_| {
        large_world("hexagons", " --projection hex-flat", "generate commands tour open fill save");
    }),
    ("height", height::report),
    ("growth", growth::report),
];

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    if let [flag, map] = &arguments[..]
        && flag == large::TOUR
    {
        return large::tour(map.as_ref());
    }
    if arguments == [start_up::EMPTY_WINDOW] {
        return start_up::empty_window();
    }
    let words =
        Vec::from_iter(arguments.into_iter().filter(|word| !word.starts_with("--"))).join(" ");
    let (name, rows) = words.split_once(' ').unwrap_or((&words, ""));
    let parts = Vec::from_iter(PARTS.iter().filter(|(own, _)| name.is_empty() || *own == name));
    assert!(!parts.is_empty(), "the parts are {:?}", PARTS.map(|(name, _)| name));
    for (_, report) in parts {
        report(rows);
    }
}
