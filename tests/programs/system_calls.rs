//! What the program asks of the system, as strace shows it, and what happens when the system refuses.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Output};

use crate::commands::{Folder, TILEWRIGHT, in_the_project};
use crate::safety::two_worlds;

/// Returns the calls too, one to a line.
fn traced(folder: &Folder, options: &str, line: &str) -> (Output, String) {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut command = Command::new("strace");
    command
        .args(["-f", "-o"])
        .arg(log.path())
        .args(options.split(' '))
        .arg(TILEWRIGHT)
        .args(line.split(' '));
    let output = command
        .current_dir(folder.path(""))
        .env_remove("LD_LIBRARY_PATH")
        .output()
        .expect("strace is installed");
    (output, fs::read_to_string(log).unwrap())
}

#[test]
#[ignore = "needs strace"]
fn a_failure_at_any_step_of_a_save_leaves_one_whole_world() {
    let folder = Folder::new();
    let [old, new] = two_worlds(&folder);
    // A read-only folder, a full disk and a drive that has gone.
    for (calls, error) in [
        ("openat", "EROFS"),
        ("fchmod", "EPERM"),
        ("write", "ENOSPC"),
        ("lseek", "EIO"),
        ("fsync", "EIO"),
        ("/^rename", "ENODEV"),
    ] {
        let mut refusals = 0;
        for nth in 1.. {
            fs::write(folder.path("old.twm"), &old).unwrap();
            let (output, log) = traced(
                &folder,
                &format!("-e trace={calls} -e inject={calls}:error={error}:when={nth}"),
                "convert new.twm old.twm",
            );
            let expected = if output.status.success() { &new } else { &old };
            assert!(folder.bytes("old.twm") == *expected, "{log}");
            assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2, "{log}");
            refusals += usize::from(
                String::from_utf8_lossy(&output.stderr).contains("Cannot save old.twm"),
            );
            if !log.contains("(INJECTED)") {
                break;
            }
        }
        assert!(refusals > 0, "no save failed at {calls}");
    }
}

/// A project whose world names a picture, a picture on a server, and more than the import of its Tiled map needs.
fn project() -> Folder {
    let folder = Folder::new();
    folder.call("cp", &["-r", &in_the_project("tests/fixtures/."), "."]);
    let world = String::from_utf8(folder.bytes("version-1/world.json")).unwrap();
    fs::write(
        folder.path("version-1/world.json"),
        world.replace("builtin:ship", "http://localhost/ship.png"),
    )
    .unwrap();
    fs::write(folder.path("tiled/yard.ogg"), "").unwrap();
    fs::create_dir(folder.path("out")).unwrap();
    folder
}

fn paths_in<'a>(folder: &Folder, calls: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let quoted = calls.flat_map(|call| call.split('"').skip(1).step_by(2));
    let root = fs::canonicalize(folder.path("")).unwrap();
    let whole = quoted.map(|path| path_clean::clean(root.join(path)));
    whole.map(|path| path.strip_prefix(&root).unwrap_or(&path).display().to_string()).collect()
}

/// Every call that could connect, or open or change a file.
const WATCHED: &str = "-e signal=none -e trace=%network,/^(open|creat|mkdir|rename|link|symlink|unlink|rmdir|truncate|chmod|fchmodat)";

/// Without the lines about threads that end, and the second halves of calls that were interrupted.
fn calls(log: &str) -> impl Iterator<Item = &str> {
    log.lines()
        .filter(|call| !["+++ exited", "???(", "resumed>"].iter().any(|mark| call.contains(mark)))
}

fn only_reads(call: &str) -> bool {
    call.contains("O_RDONLY") && !call.contains("O_CREAT")
}

#[test]
#[ignore = "needs strace"]
fn opening_reads_what_is_named_and_neither_writes_nor_connects() {
    let folder = project();
    for (file, named) in [
        ("version-1/world.json", &[][..]),
        ("version-1/world.twm", &[]),
        ("tiled/yard.tmx", &["tiled/props.tsx", "tiled/torch.tx"]),
    ] {
        let (_, log) = traced(&folder, WATCHED, &format!("check {file}"));
        assert!(calls(&log).all(only_reads), "{log}");
        // A Tiled map does not name its project, which is looked for in the folders round it.
        let is_a_search = |call: &str| file.ends_with(".tmx") && call.contains("O_DIRECTORY");
        let mut read = paths_in(&folder, calls(&log).filter(|call| !is_a_search(call)));
        read.retain(|path| {
            !["/lib", "/usr/lib", "/etc/ld.so", "/proc/", "/sys/"]
                .iter()
                .any(|system| path.starts_with(system))
        });
        let expected = [file, "version-1/art/tiles.png"].into_iter().chain(named.iter().copied());
        assert_eq!(read, expected.map(String::from).collect());
    }
}

#[test]
#[ignore = "needs strace"]
fn an_export_writes_only_beside_its_target() {
    let folder = project();
    for line in [
        "convert version-1/world.json out/a.tmx --allow-missing-art",
        "convert tiled/yard.tmx out/b.tmj",
        "convert version-1/world.twm out/c.bin",
        "convert tiled/yard.tmx out/d.json",
        "render version-1/world.json out/e.png --tile-layers-only --allow-missing-art",
        "exits version-1/world.json --out out/f.csv",
    ] {
        let (output, log) = traced(&folder, WATCHED, line);
        assert!(output.status.success(), "{output:?}");
        // Those that clear a temporary folder name its files from within it.
        let changes = Vec::from_iter(calls(&log).filter(|call| {
            !only_reads(call) && (!call.contains("unlinkat(") || call.contains("AT_FDCWD"))
        }));
        assert!(!changes.is_empty() && changes.iter().all(|call| call.contains('"')), "{log}");
        assert!(
            paths_in(&folder, changes.into_iter()).iter().all(|path| path.starts_with("out/")),
            "{log}"
        );
    }
}
