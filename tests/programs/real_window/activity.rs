//! Whether the programs on a display are working.

use std::fs;
use std::path::PathBuf;

fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The processor time that the server and its clients have used. `None` while any of them is running.
pub fn time_used(display: &str, server: u32) -> Option<u64> {
    let variable = format!("DISPLAY={display}");
    let clients = entries("/proc".into()).filter(|process| {
        let environment = fs::read(process.join("environ")).unwrap_or_default();
        environment.split(|&byte| byte == 0).any(|own| own == variable.as_bytes())
    });
    let processes = clients.chain([format!("/proc/{server}").into()]);
    let threads = processes.flat_map(|process| entries(process.join("task")));
    let states = threads.filter_map(|thread| fs::read_to_string(thread.join("stat")).ok());
    let ticks = states.map(|line| {
        // After its name come its state and, ten fields on, its user and system times.
        let fields = Vec::from_iter(line.rsplit_once(") ")?.1.split(' '));
        let is_waiting = !matches!(fields[0], "R" | "D");
        is_waiting
            .then(|| fields[11..13].iter().map(|time| time.parse::<u64>().unwrap()).sum::<u64>())
    });
    ticks.sum()
}
