//! Prints the tables of `docs/performance.md`. Run with `cargo bench`. A word after `--` runs only the
//! frame rows whose names contain it or, if it starts with `large`, that part of the large world.
//! `start`, `generating`, `height`, `rooms`, `tiles`, `tiled`, `exports` and `refusals` run those parts alone.

mod auto_tiling;
mod exports;
mod frames;
mod height;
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
        let drawn = timed(|| window.open(earth));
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
    let filter =
        arguments.iter().find(|argument| !argument.starts_with("--")).map_or("", String::as_str);
    let earth = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("sample_maps/earth.twm");
    if !filter.starts_with("large")
        && !filter.starts_with("start")
        && !filter.starts_with("height")
        && !matches!(
            filter,
            "rooms" | "tiles" | "auto" | "tiled" | "exports" | "refusals" | "generating"
        )
    {
        frames::report(Window::new(), &earth, frames::INLAND[0], filter);
        frames::report(
            Window::with_every_panel(),
            &earth.with_file_name("empire.twm"),
            frames::INLAND[1],
            filter,
        );
    }
    if filter.is_empty() {
        opening(&earth);
        peer::report(&earth);
        println!();
    }
    if matches!(filter, "" | "generating") {
        generating();
    }
    if filter.is_empty() || filter.starts_with("start") {
        start_up::report(|part| matches!(filter, "" | "start") || filter.contains(part));
    }
    if matches!(filter, "" | "tiled") {
        tiled::report();
    }
    if matches!(filter, "" | "exports") {
        exports::report();
    }
    if matches!(filter, "" | "tiles") {
        own_tiles::report();
    }
    if matches!(filter, "" | "auto") {
        auto_tiling::report();
    }
    if matches!(filter, "" | "refusals") {
        refusals::report();
    }
    if matches!(filter, "" | "rooms") {
        rooms::report(env!("CARGO_TARGET_TMPDIR").as_ref());
    }
    if filter.is_empty() || filter.starts_with("large") && filter != "large hexagons" {
        large::report(env!("CARGO_TARGET_TMPDIR").as_ref(), "", |part| {
            matches!(filter, "" | "large") || filter.contains(part)
        });
    }
    if matches!(filter, "" | "large hexagons") {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hexagons");
        large::report(&folder, " --projection hex-flat", |part| {
            !matches!(part, "frames" | "chunks")
        });
    }
    if filter.is_empty() || filter.starts_with("height") {
        height::report(filter.trim_start_matches("height").trim());
    }
}
