//! Work on Tiled maps, beside Tiled itself. Needs Tiled and GNU time.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::milliseconds;
use super::tiled_maps::{example, write_large};

const OURS: &str = env!("CARGO_BIN_EXE_tilewright");

#[derive(Clone, Copy)]
struct Cost {
    time: Duration,
    megabytes: f64,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, {:.0} MB", milliseconds(self.time), self.megabytes)
    }
}

/// The run with the median time, of five.
fn cost(folder: &Path, program: &str, arguments: &str) -> Cost {
    let mut runs = [(); 5].map(|()| {
        let (time, bytes) = super::large::watched_program(folder, program, arguments, 0);
        Cost { time, megabytes: bytes as f64 / 1e6 }
    });
    runs.sort_by_key(|run| run.time);
    runs[2]
}

fn row(job: &str, ours: Cost, theirs: Cost) {
    println!(
        "| {job} | {ours} | {theirs} | {:.1}× as fast, 1/{:.1} of the memory |",
        theirs.time.div_duration_f64(ours.time),
        theirs.megabytes / ours.megabytes
    );
}

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_large(&folder.join("a.tmx"), [2048; 2], 0);
    write_large(&folder.join("objects.tmx"), [800, 400], 46_000);
    write_large(&folder.join("large.tmx"), [8192; 2], 0);
    println!("| work | Tilewright | Tiled | |\n| --- | --- | --- | --- |");
    let (ours, theirs) = (
        cost(folder, OURS, "convert a.tmx ours.tmx"),
        cost(folder, "tiled", "--export-map tmx a.tmx theirs.tmx"),
    );
    row("2048², `.tmx` to `.tmx`", ours, theirs);
    let [own, other] = ["ours.tmx", "theirs.tmx"]
        .map(|name| folder.join(name).metadata().unwrap().len() as f64 / 1e6);
    println!("| the file written | {own:.2} MB | {other:.2} MB | {:.2}× the size |", own / other);
    row(
        "800×400 with 46,000 objects",
        cost(folder, OURS, "convert objects.tmx ours.tmx"),
        cost(folder, "tiled", "--export-map tmx objects.tmx theirs.tmx"),
    );
    let large = cost(folder, OURS, "convert large.tmx ours.tmx");
    println!(
        "| 8192² | {large} | | {:.2}× the time a cell of 2048² |",
        large.time.div_duration_f64(ours.time) / 16.0
    );
    assert!(
        Command::new(OURS)
            .args(["convert", "a.tmx", "a.twm"])
            .current_dir(folder)
            .status()
            .unwrap()
            .success()
    );
    row(
        "2048² as `.twm`, cut into other chunks",
        cost(folder, OURS, "convert a.twm b.twm --chunk 32"),
        theirs,
    );
    row(
        "2048² as `.twm`, drawn 2048 pixels wide",
        cost(folder, OURS, "render a.twm ours.png --max-size 2048"),
        cost(folder, "tmxrasterizer", "--size 2048 a.tmx theirs.png"),
    );
    for level in ["desert", "hexagonal-mini", "isometric_grass_and_water", "rpg/island", "sewers"] {
        let path = example(&format!("{level}.tmx")).display().to_string();
        row(
            &format!("Tiled's `{level}`, `.tmx` to `.tmx`"),
            cost(folder, OURS, &format!("convert {path} ours.tmx")),
            cost(folder, "tiled", &format!("--export-map tmx {path} theirs.tmx")),
        );
        row(
            &format!("Tiled's `{level}` at full size"),
            cost(folder, OURS, &format!("render {path} ours.png")),
            cost(folder, "tmxrasterizer", &format!("{path} theirs.png")),
        );
    }
    for sample in ["brookside", "isle-of-crowns", "wardens-cross", "four-fords"] {
        let path = format!("{}/sample_maps/{sample}.json", env!("CARGO_MANIFEST_DIR"));
        println!(
            "| `{sample}` to `.tmx` | {} | | |",
            cost(folder, OURS, &format!("convert {path} {sample}.tmx"))
        );
    }
    println!();
}
