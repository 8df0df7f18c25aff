//! Every feature on a usual world and on one ten times its size: as a command, in the library and in the window.

use std::fs;
use std::path::Path;
use std::process::{Command as Process, Stdio};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers};
use tilewright::analysis::Audit;
use tilewright::edit::{Focus, History, Parts, Pasting, Stamp};
use tilewright::format;
use tilewright::gui::Command;
use tilewright::walk::{self, DirectionTable};
use tilewright::world::{IdSource, World};

use crate::inputs::INPUTS;
use crate::window::Window;
use crate::{milliseconds, timed};

const SCALES: [u32; 2] = [1, 10];

const LINES: [&str; 13] = [
    "check world.json",
    "convert world.json world.twm",
    "info world.twm",
    "convert world.twm copy.json",
    "merge world.json copy.json world.json",
    "convert world.twm out.tmx --all-maps",
    "convert out.tmx back.twm",
    "convert out.tmx out.tmx",
    "convert world.twm out.bin",
    "convert world.twm out.wld",
    "render world.twm out.png",
    "balance world.twm",
    "exits world.twm --csv",
];

type Call = fn(&Arc<World>);

const CALLS: [(&str, Call); 4] = [
    ("all checks", |world| drop(Audit::of(world).unwrap())),
    ("the direction table", |world| drop(DirectionTable::new(world))),
    ("the exits of 1,000 cells", |world| {
        for cell in world.map(0).size().rect().cells().take(1000) {
            walk::exits(&**world, Focus::default().spot(cell)).unwrap();
        }
    }),
    ("copy and paste of all", |world| {
        let stamp = Stamp::copy(world, Focus::default(), &world.map(0).all_cells()).unwrap();
        let (mut draft, mut ids) =
            (History::new(World::clone(world)).draft(""), IdSource::seeded(2));
        let pasting = Pasting {
            parts: &Parts::ALL,
            within: &Default::default(),
            ids: Some(&mut ids),
            owner: &|_, owner| owner,
            partners: &[],
        };
        stamp.paste(&mut draft, stamp.displaced(Default::default()), pasting).unwrap();
    }),
];

/// `None` if this sort of world has no such thing.
fn command_time(folder: &Path, line: &str) -> Option<Duration> {
    let mut process = Process::new(env!("CARGO_BIN_EXE_tilewright"));
    process.args(line.split(' ')).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let mut status = None;
    let time = timed(|| status = process.status().unwrap().code());
    assert!(matches!(status, Some(0 | 1)), "{line} crashed");
    (status == Some(0) || line.starts_with("check")).then_some(time)
}

fn print_growth(input: &str, job: &str, [usual, large]: [Duration; 2]) {
    let growth = large.div_duration_f64(usual);
    let [usual, large] = [usual, large].map(milliseconds);
    println!("| {input} | {job} | {usual} | {large} | {growth:.1}× |");
}

fn press_escape(window: &mut Window) -> Duration {
    let modifiers = Modifiers::NONE;
    let events = [true, false].map(|pressed| Event::Key {
        key: Key::Escape,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    });
    window.frame(events.into()).max(window.settle())
}

/// Gives each command of the menus with all of the map selected, and returns how long each held the window.
fn holds(path: &Path) -> Vec<(Duration, String)> {
    let mut window = Window::with_every_panel();
    let mut holds = vec![(window.open(path).max(window.settle()), "Open".to_owned())];
    let select_all = Command::all().find(|own| own.label == "Select all").unwrap();
    for (_, command) in Command::by_menu().filter(|(menu, _)| !matches!(*menu, "File" | "Help")) {
        window.run(select_all);
        let was_chosen = window.is_chosen(command);
        let mut longest = window.run(command);
        for _ in 0..2 {
            longest = longest.max(press_escape(&mut window));
        }
        holds.push((longest, command.label.to_owned()));
        window.editor().go_to_step(0);
        holds.push((window.settle(), format!("undoing {}", command.label)));
        // A toggle is put back, so that it neither hides nor slows what follows.
        if window.is_chosen(command) != was_chosen {
            window.run(command);
        }
    }
    holds.sort_by(|a, b| b.cmp(a));
    holds
}

pub fn report(filter: &str) {
    println!("| many or much of | work | usual | ten times that | growth |");
    println!("| --- | --- | --- | --- | --- |");
    let named =
        |input: &str| !INPUTS.iter().any(|own| filter.contains(own.0)) || filter.contains(input);
    for (input, make) in INPUTS.into_iter().filter(|(input, _)| named(input)) {
        let folders = SCALES.map(|scale| {
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{input}-{scale}"));
            _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(&folder).unwrap();
            make(&folder, scale);
            folder
        });
        for line in LINES {
            if let [Some(usual), Some(large)] =
                folders.each_ref().map(|own| command_time(own, line))
            {
                print_growth(input, &format!("`{line}`"), [usual, large]);
            }
        }
        let paths = folders.map(|folder| folder.join("world.json"));
        let worlds = paths.each_ref().map(|path| Arc::new(format::load(path).unwrap()));
        for (job, call) in CALLS {
            print_growth(input, job, worlds.each_ref().map(|world| timed(|| call(world))));
        }
        let [usual, large] = paths.map(|path| holds(&path));
        for (time, command) in large.iter().take(8) {
            let before = usual.iter().find(|(_, own)| own == command).unwrap().0;
            print_growth(input, &format!("longest frame of {command}"), [before, *time]);
        }
    }
    println!();
}
