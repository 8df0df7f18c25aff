//! A world of 16384×16384, from a file and from a server. Memory is measured on Linux only.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use eframe::egui::{Event, PointerButton};
use strum::VariantArray;
use tilewright::grid::{Cell, Projection};
use tilewright::tools::{PaletteTab, Tool};

use super::frames;
use super::nginx::Nginx;
use super::window::Window;
use super::{median_of, milliseconds, timed};

const SIDE: u32 = 16_384;
pub const TOUR: &str = "--tour";

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

fn row(work: &str, target: &str, measured: String) {
    println!("| {work} | {target} | {measured} |");
}

fn run(folder: &Path, line: &str) -> Duration {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
    timed(|| {
        assert!(
            command
                .args(line.split(' '))
                .current_dir(folder)
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .success()
        )
    })
}

fn run_watched(folder: &Path, line: &str) -> (Duration, u64) {
    watched(folder, line, 0)
}

pub fn watched(folder: &Path, line: &str, status: i32) -> (Duration, u64) {
    watched_program(folder, env!("CARGO_BIN_EXE_tilewright"), line, status)
}

/// With the most memory that it held, by GNU time.
pub fn watched_program(folder: &Path, program: &str, line: &str, status: i32) -> (Duration, u64) {
    let mut command = Command::new("/usr/bin/time");
    command
        .args(["-q", "-f", "%M", "-o", "peak", program])
        .env("QT_QPA_PLATFORM", "offscreen")
        .args(line.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let time =
        timed(|| assert_eq!(command.status().expect("GNU time is installed").code(), Some(status)));
    (time, 1024 * fs::read_to_string(folder.join("peak")).unwrap().trim().parse::<u64>().unwrap())
}

fn generate(folder: &Path, side: u32, options: &str) -> (Duration, u64) {
    run_watched(
        folder,
        &format!(
            "generate {side}.twm --size {side}x{side} --seed 7 --land 90 --structures 36000 --units 10000 --force{options}"
        ),
    )
}

fn resident(key: &str) -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    1024 * status
        .lines()
        .find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse::<u64>().ok())
        .unwrap()
}

/// Run in a process of its own. Looks at every chunk from near enough to need it, and prints how far
/// above the empty editor's the memory ever went.
pub fn tour(map: &Path) {
    let mut window = Window::new();
    // Forgets the peak that starting up reached.
    fs::write("/proc/self/clear_refs", "5").unwrap();
    let empty = resident("VmRSS:");
    window.open(map);
    for y in (500..SIDE + 500).step_by(1000) {
        for x in (900..SIDE + 900).step_by(1800) {
            window.editor().canvas.look_at(Cell::new(x.min(SIDE - 1), y.min(SIDE - 1)), 1.0 / 64.0);
            window.sharpen();
        }
    }
    window.settle();
    print!("{}", resident("VmHWM:") - empty);
}

fn commands(folder: &Path) {
    for command in ["cell {} 200 200", "info {}"] {
        let [small, large] = [256, SIDE].map(|side| command.replace("{}", &format!("{side}.twm")));
        let (_, peak) = run_watched(folder, &large);
        let [small, large] = [small, large].map(|line| median_of(41, || run(folder, &line)));
        let measured = format!(
            "{}, {:.1}×, {}",
            milliseconds(large),
            large.div_duration_f64(small),
            megabytes(peak)
        );
        row(&format!("`{}`", &command[..4]), "3× the time on 256², and 32 MB", measured);
    }
    let time = run(folder, "new blank.twm --size 65536x65536 --force");
    row(
        "`new` 65,536²",
        "1 s and 1 MB on disk",
        format!(
            "{}, {} bytes",
            milliseconds(time),
            fs::metadata(folder.join("blank.twm")).unwrap().len()
        ),
    );

    let nginx = Nginx::serving(folder);
    // Where pages and districts meet, and in the far corner.
    let costs = [(8192, 8192), (4096, 12_288), (5000, 7000), (SIDE - 1, SIDE - 1)].map(|(x, y)| {
        run(folder, &format!("cell {} {x} {y}", nginx.url("16384.twm")));
        let requests = nginx.requests();
        (requests.len(), requests.iter().map(|(bytes, _)| bytes).sum::<u64>())
    });
    let (requests, bytes) = costs.into_iter().max().unwrap();
    row(
        "`cell` over HTTP, the worst of four",
        "8 requests and 512 KB",
        format!("{requests} requests, {} KB", bytes / 1000),
    );
}

fn opening(window: &mut Window, map: &Path) {
    let time = median_of(7, || {
        window.close();
        timed(|| {
            window.open(map);
            window.sharpen();
        })
    });
    row("from Open to the whole map drawn sharp", "150 ms", milliseconds(time));
}

fn saving(window: &mut Window, folder: &Path) {
    let (path, copy) = (folder.join("edited.twm"), folder.join("copy.twm"));
    let mut slowest_frames = Vec::new();
    let mut pairs = Vec::from_iter((0..7).map(|_| {
        window.close();
        fs::copy(folder.join("16384.twm"), &path)
            .and_then(|_| File::open(&path)?.sync_all())
            .unwrap();
        window.open(&path);
        frames::look(window, Cell::new(8000, 8000), Some(Projection::Overhead), 0.2);
        frames::paint(window, PaletteTab::Terrain);
        window.settle();
        let copying =
            timed(|| fs::copy(&path, &copy).and_then(|_| File::open(&copy)?.sync_all()).unwrap());
        let saving = timed(|| {
            window
                .editor()
                .session
                .document
                .write(tilewright::document::Request::new(path.clone(), None));
            while window.editor().document().is_writing() {
                slowest_frames.push(window.frame(Vec::new()));
                std::thread::sleep(Duration::from_millis(4));
            }
        });
        assert!(!window.editor().document().has_unsaved_changes());
        (saving, copying)
    }));
    pairs.sort_by(|a, b| a.0.div_duration_f64(a.1).total_cmp(&b.0.div_duration_f64(b.1)));
    let ((saving, copying), frame) =
        (pairs[pairs.len() / 2], slowest_frames.into_iter().max().unwrap_or_default());
    let measured = format!(
        "{}, {:.1}×; slowest frame meanwhile {}",
        milliseconds(saving),
        saving.div_duration_f64(copying),
        milliseconds(frame)
    );
    row("save after one stroke", "2× copying and syncing the file", measured);
}

fn filling(window: &mut Window, folder: &Path) {
    run(folder, "new water.twm --size 16384x16384 --force");
    window.close();
    window.open(&folder.join("water.twm"));
    frames::look(window, Cell::new(8000, 8000), Some(Projection::Overhead), 0.001);
    window.editor().toolbox.settings.choose_tool(Tool::Fill);
    let pos = window.editor().canvas.area().center();
    let click = [true, false].map(|pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    });
    let fill = timed(|| {
        window.frame([Event::PointerMoved(pos)].into_iter().chain(click).collect());
        while !window.editor().document().has_unsaved_changes() {
            window.frame(Vec::new());
        }
        window.sharpen();
    });
    let undo = timed(|| {
        window.editor().go_to_step(0);
        window.sharpen();
    });
    row(
        "flood-fill an all-water map; undo it (each until redrawn)",
        "1 s; 50 ms",
        format!("{}; {}", milliseconds(fill), milliseconds(undo)),
    );
}

/// From the whole map to the closest view, at each side of each change of overview.
fn frame_times(window: &mut Window, map: &Path) {
    window.close();
    window.open(map);
    let (second, heading) = frames::second_layer(window);
    println!(
        "\n| zoom on 16384² | panning | zooming | painting terrain | {heading} |\n| --- | --- | --- | --- | --- |"
    );
    for zoom in [0.0008, 0.0016, 0.0032, 0.0062, 0.0064, 0.0126, 0.05, 0.2, 1.0] {
        let mut worst = [Duration::ZERO; 4];
        for (&projection, x) in Projection::VARIANTS.iter().zip([4000, 8000, 12_000, 6000, 10_000])
        {
            let look = |window: &mut Window| {
                frames::look(window, Cell::new(x, 8000), Some(projection), zoom)
            };
            look(window);
            let panning = frames::drag(window, PointerButton::Middle);
            let zooming = frames::zoom(window);
            look(window);
            let times = [
                panning,
                zooming,
                frames::paint(window, PaletteTab::Terrain),
                frames::paint(window, second),
            ];
            worst = std::array::from_fn(|job| worst[job].max(times[job]));
        }
        println!("| {:.2}% | {} |", zoom * 100.0, worst.map(milliseconds).join(" | "));
    }
    println!();
}

fn chunk_sizes(window: &mut Window, folder: &Path) {
    println!(
        "| chunk side, on 4096² | file | `cell` | Open to sharp | painting ore at 5% |\n| --- | --- | --- | --- | --- |"
    );
    for edge in [16, 32, 64, 128, 256] {
        run(folder, &format!("convert 4096.twm cut.twm --chunk {edge}"));
        let (path, cell) =
            (folder.join("cut.twm"), median_of(21, || run(folder, "cell cut.twm 2000 2000")));
        let opened = median_of(5, || {
            window.close();
            timed(|| {
                window.open(&path);
                window.sharpen();
            })
        });
        frames::look(window, Cell::new(2000, 2000), Some(Projection::Overhead), 0.05);
        let times = [cell, opened, frames::paint(window, PaletteTab::Materials)].map(milliseconds);
        println!(
            "| {edge} | {} | {} |",
            megabytes(fs::metadata(&path).unwrap().len()),
            times.join(" | ")
        );
    }
    println!();
}

/// `options` are added to the command that generates the world.
pub fn report(folder: &Path, options: &str, wanted: impl Fn(&str) -> bool) {
    fs::create_dir_all(folder).unwrap();
    let map = folder.join("16384.twm");
    println!("| work on 16384² | target | measured |\n| --- | --- | --- |");
    if wanted("generate") || !map.exists() {
        let [_, (small, _), (large, peak)] =
            [256, 4096, SIDE].map(|side| generate(folder, side, options));
        let measured = format!(
            "{:.1} s, {}, {:.2}×",
            large.as_secs_f64(),
            megabytes(peak),
            large.div_duration_f64(small) / 16.0
        );
        row(
            &format!("`generate` (a file of {})", megabytes(fs::metadata(&map).unwrap().len())),
            "60 s, 300 MB, and 1.3× the time a cell of 4096²",
            measured,
        );
    }
    if wanted("commands") {
        commands(folder);
    }
    if wanted("tour") {
        let output = Command::new(std::env::current_exe().unwrap())
            .arg(TOUR)
            .arg(&map)
            .stderr(Stdio::inherit())
            .output()
            .unwrap();
        row(
            "most memory while touring all of it, above the empty editor",
            "200 MB",
            megabytes(String::from_utf8(output.stdout).unwrap().parse().unwrap()),
        );
    }
    let window = &mut Window::new();
    type Part = fn(&mut Window, &Path);
    let parts: [(_, Part, &Path); 5] = [
        ("open", opening, &map),
        ("fill", filling, folder),
        ("save", saving, folder),
        ("frames", frame_times, &map),
        ("chunks", chunk_sizes, folder),
    ];
    parts
        .into_iter()
        .filter(|(name, ..)| wanted(name))
        .for_each(|(_, part, path)| part(window, path));
}
