//! Starting the real window on a virtual display, and drawing the samples, beside Tiled.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use eframe::egui::{CentralPanel, Ui, ViewportBuilder};
use tilewright::document::Sample;

use super::large::{megabytes, watched, watched_program};
use super::milliseconds;

/// With this argument, the benchmark is a window that shows one word.
pub const EMPTY_WINDOW: &str = "--empty-window";

const TILEWRIGHT: &str = env!("CARGO_BIN_EXE_tilewright");
const TRIES: usize = 5;
/// A program has settled once it has used no processor for this long.
const QUIET: Duration = Duration::from_millis(500);

struct Empty;

impl eframe::App for Empty {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        CentralPanel::default().show(ui, |ui| ui.label("Empty"));
    }
}

pub fn empty_window() {
    // As large as the editor is on this screen.
    let viewport = ViewportBuilder::default().with_inner_size([1536.0, 864.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Empty", options, Box::new(|_| Ok(Box::new(Empty)))).unwrap();
}

/// Ends its process when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

impl Running {
    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.0.id())).unwrap()
    }

    /// Of all its threads, in the program and in the system.
    fn processor_time(&self) -> Duration {
        let status = self.read("stat");
        let fields = status.rsplit(") ").next().unwrap().split(' ');
        Duration::from_millis(10)
            * fields.skip(11).take(2).map(|ticks| ticks.parse::<u32>().unwrap()).sum()
    }

    fn most_memory(&self) -> u64 {
        let status = self.read("status");
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .expect("it is still running");
        1024 * line.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    }
}

/// The processor time and the memory that a program takes to start and settle.
fn settled(display: &str, folder: &Path, line: &[&str]) -> (Duration, u64) {
    // Settings are not kept from one start to the next, but the graphics driver's cache is.
    let settings = tempfile::tempdir().unwrap();
    let mut command = Command::new(line[0]);
    command.args(&line[1..]).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    command.env("DISPLAY", display).env_remove("WAYLAND_DISPLAY").env("XDG_CACHE_HOME", folder);
    command.env("XDG_DATA_HOME", settings.path()).env("XDG_CONFIG_HOME", settings.path());
    let running = Running(command.spawn().expect(line[0]));
    loop {
        let before = running.processor_time();
        std::thread::sleep(QUIET);
        if running.processor_time() == before {
            return (before, running.most_memory());
        }
    }
}

/// Tries each in turn, several times, and returns their medians.
fn interleaved<const N: usize>(jobs: [&dyn Fn() -> (Duration, u64); N]) -> [(Duration, u64); N] {
    let tries = Vec::from_iter((0..TRIES).map(|_| jobs.map(|job| job())));
    std::array::from_fn(|job| {
        let (mut times, mut sizes): (Vec<_>, Vec<_>) =
            tries.iter().map(|results| results[job]).unzip();
        times.sort();
        sizes.sort_unstable();
        (times[TRIES / 2], sizes[TRIES / 2])
    })
}

fn figures((time, memory): (Duration, u64)) -> String {
    format!("{}, {}", milliseconds(time), megabytes(memory))
}

fn starting(folder: &Path) {
    let screen = ["-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"];
    let mut server =
        Running(Command::new("Xvfb").args(screen).stdout(Stdio::piped()).spawn().expect("Xvfb"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let (display, benchmark) = (format!(":{number}"), std::env::current_exe().unwrap());
    let small_map = super::tiled_maps::example("desert.tmx");
    let start = |line: &[&str]| settled(&display, folder, line);
    println!(
        "| starting: processor time, memory | Tilewright | an empty window | Tiled | our time above the empty window, over Tiled's |"
    );
    println!("| --- | --- | --- | --- | --- |");
    for (job, ours, theirs) in [
        ("to the welcome screen", None, None),
        ("with a small Tiled map", small_map.to_str(), small_map.to_str()),
        ("with Isle of Crowns", Some("isle-of-crowns.json"), Some("isle-of-crowns/map.tmx")),
        ("with Earth", Some("earth.twm"), Some("earth/map.tmx")),
    ] {
        let [ours, empty, tiled] = interleaved([
            &|| start(&Vec::from_iter([TILEWRIGHT].into_iter().chain(ours))),
            &|| start(&[benchmark.to_str().unwrap(), EMPTY_WINDOW]),
            &|| start(&Vec::from_iter(["tiled"].into_iter().chain(theirs))),
        ]);
        let ratio = ours.0.saturating_sub(empty.0).div_duration_f64(tiled.0);
        println!(
            "| {job} | {} | {} | {} | {ratio:.2} |",
            figures(ours),
            figures(empty),
            figures(tiled)
        );
    }
    println!();
}

fn drawing(folder: &Path) {
    println!(
        "| drawn 1024 pixels wide | Tilewright | Tiled, on its export | as fast |\n| --- | --- | --- | --- |"
    );
    for sample in Sample::all() {
        let (file, name) = (sample.file_name().display(), sample.file_name().with_extension(""));
        let [ours, tiled] = interleaved([
            &|| watched(folder, &format!("render {file} a.png --max-size 1024"), 0),
            &|| {
                watched_program(
                    folder,
                    "tmxrasterizer",
                    &format!("--size 1024 {}/map.tmx b.png", name.display()),
                    0,
                )
            },
        ]);
        println!(
            "| `{file}` | {} | {} | {:.1}× |",
            figures(ours),
            figures(tiled),
            tiled.0.div_duration_f64(ours.0)
        );
    }
    println!();
}

pub fn report(wanted: impl Fn(&str) -> bool) {
    let (folder, samples) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("sample_maps"));
    let folder = folder.path();
    assert!(
        Command::new("cp").arg("-r").arg(samples.join(".")).arg(folder).status().unwrap().success()
    );
    for sample in Sample::all() {
        let name = sample.file_name().with_extension("");
        std::fs::create_dir(folder.join(&name)).unwrap();
        watched(
            folder,
            &format!("convert {} {}/map.tmx", sample.file_name().display(), name.display()),
            0,
        );
    }
    if wanted("window") {
        starting(folder);
    }
    if wanted("render") {
        drawing(folder);
    }
}
