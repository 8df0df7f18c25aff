//! Prints the tables of `docs/performance.md`. Run with `cargo bench`; a word after `--` runs only
//! the frame rows whose names contain it.

mod frames;
mod peer;
mod window;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tilewright::format;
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
        let drawn = timed(|| window.open(earth));
        sharp.push(drawn + timed(|| _ = window.settle()));
        drawn
    });
    println!("| from Open to the first frame of the map | {} |", milliseconds(drawn));
    println!(
        "| from Open to the whole map sharp | {} |\n",
        milliseconds(median_of(21, || sharp.remove(0)))
    );
}

fn main() {
    let earth = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("sample_maps/earth.twm");
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    frames::report(&earth, filter.as_deref().unwrap_or_default());
    if filter.is_none() {
        opening(&earth);
        peer::report(&earth);
    }
}
