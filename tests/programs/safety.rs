//! Kills, failing writes, other programs and git.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use eframe::egui::{Key, Modifiers};
use tilewright::document::Abandoned;
use tilewright::world::PlaneId;

use crate::addresses::LARGE;
use crate::commands::{Folder, TILEWRIGHT, in_the_project};
use crate::desk::Desk;

/// `old.twm`, and what converting `new.twm` makes of it.
pub fn two_worlds(folder: &Folder) -> [Vec<u8>; 2] {
    folder.run("generate old.twm --size 300x300 --seed 1");
    folder.run("generate new.twm --size 600x600 --seed 2 --structures 500");
    [folder.bytes("old.twm"), folder.bytes("new.twm")]
}

#[test]
#[ignore = "takes a while"]
fn two_hundred_kills_leave_the_old_world_or_the_new() {
    let folder = Folder::new();
    two_worlds(&folder);
    kill_often(&folder, "convert new.twm old.twm", "old.twm", 200);
}

#[test]
#[ignore = "takes a while"]
fn kills_leave_each_other_type_of_file_old_or_new() {
    let folder = Folder::new();
    let whole = in_the_project("tests/fixtures/version-2/world.json");
    let manor = in_the_project("sample_maps/manor.json");
    fs::copy(in_the_project("sample_maps/art/brook-ground.png"), folder.path("sheet.png")).unwrap();
    for (from, to) in [(&whole, "a.json"), (&manor, "a.wld")] {
        folder.call(TILEWRIGHT, &["convert", from, to]);
    }
    folder.run("generate hexagons.twm --size 200x200 --seed 1 --projection hex-flat");
    folder.run("new a.map.twm --size 4x4 --projection hex-flat");
    folder.run("convert a.map.twm a.map");
    folder
        .run("new level.twm --size 200x200 --tileset sheet.png --tile-size 64x32 --autotile none");
    folder.run("convert level.twm level.tmx");
    for (line, file) in [
        ("paint a.json --map Hills --layer Height --value 9 1,1", "a.json"),
        ("convert a.json a.wld", "a.wld"),
        ("convert hexagons.twm a.map", "a.map"),
        ("paint level.tmx --layer Ground --value 3 1,1", "level.tmx"),
    ] {
        kill_often(&folder, line, file, 50);
    }
}

/// Kills a command that replaces a file, at about the moment when it does so.
fn kill_often(folder: &Folder, line: &str, file: &str, kills: u32) {
    let (old, mut dice) = (folder.bytes(file), fastrand::Rng::with_seed(1));
    let (mut save, start) = (Command::new(TILEWRIGHT), Instant::now());
    save.args(line.split(' ')).current_dir(folder.path("")).stderr(Stdio::null());
    assert!(save.status().unwrap().success(), "{line}");
    let (mut span, mut seen, worlds) = (start.elapsed(), [0; 2], [old, folder.bytes(file)]);
    for _ in 0..kills {
        fs::write(folder.path(file), &worlds[0]).unwrap();
        let mut saving = save.spawn().unwrap();
        std::thread::sleep(span.mul_f64(0.5 + dice.f64()));
        saving.kill().and_then(|()| saving.wait()).unwrap();
        let left = worlds
            .iter()
            .position(|world| *world == folder.bytes(file))
            .expect("the file is one of the two");
        // This draws the kills to the moment at which the file is replaced.
        (seen[left], span) = (seen[left] + 1, span.mul_f64([1.1, 0.9][left]));
    }
    assert!(seen.iter().all(|&count| count > kills / 10), "{line}: {seen:?}");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_at_any_point_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    let [old, new] = two_worlds(&folder);
    for blocks in (0..12).map(|step| step * new.len() / 512 / 12) {
        let script =
            format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" convert new.twm old.twm");
        let output = Command::new("sh")
            .args(["-c", &script, TILEWRIGHT])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        // A shell may count in blocks twice as large.
        if output.status.success() && 1024 * blocks >= new.len() {
            break;
        }
        assert!(String::from_utf8(output.stderr).unwrap().contains("Cannot save old.twm"));
        assert!(
            folder.bytes("old.twm") == old && fs::read_dir(folder.path("")).unwrap().count() == 2
        );
    }
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    symlink("real.twm", folder.path("link.twm")).unwrap();
    folder.run("new link.twm --size 4x4");
    fs::set_permissions(folder.path("real.twm"), PermissionsExt::from_mode(0o640)).unwrap();
    folder.run("new link.twm --size 5x5 --force");
    assert!(folder.path("link.twm").is_symlink() && folder.json("info real.twm")["width"] == 5);
    assert_eq!(folder.path("real.twm").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_changed_file_is_reloaded_or_else_asked_about() {
    let folder = Folder::new();
    folder.run("new a.json --size 16x16 --terrain desert");
    let mut desk = Desk::with_file(&folder, "a.json");
    folder.run("new a.json --size 16x16 --terrain swamp --force");
    desk.wait_until(|desk| desk.terrain(0, 0) == "Swamp");
    assert!(!desk.editor().document().has_unsaved_changes());

    desk.paint(&[(8, 8)]);
    folder.run("new a.json --size 16x16 --terrain tundra --force");
    desk.wait_until(|desk| desk.shows("The file has changed on disk"));
    desk.click("Keep mine");
    desk.keys(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.json("cell a.json 8 8")["terrain"], "Tundra");
    desk.click("Replace the file");
    assert_eq!(folder.json("cell a.json 8 8")["terrain"], "Grass");
}

#[test]
fn work_is_offered_back_after_a_crash_but_not_after_it_was_given_up() {
    let folder = Folder::new();
    let start = |mut desk: Desk| {
        desk.harness.state_mut().keep_recovery_in(folder.path("recovery"));
        desk.settle();
        desk
    };
    let mut desk = start(Desk::on_grass());
    desk.click("Desert");
    desk.paint(&[(3, 3), (9, 3)]);
    drop(desk);

    let mut desk = start(Desk::new());
    desk.click("Recover");
    assert!(desk.terrain(6, 3) == "Desert" && desk.editor().document().has_unsaved_changes());
    desk.keys(Modifiers::COMMAND, Key::W);
    desk.click("Don't save");
    assert_eq!(fs::read_dir(folder.path("recovery")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs git"]
fn git_merges_other_rows_by_itself_and_the_same_row_with_the_driver() {
    for (their_row, has_driver) in [(4, false), (3, true)] {
        let folder = Folder::new();
        let git = |line: &str| {
            folder.call(
                "git",
                &Vec::from_iter(
                    ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
                        .into_iter()
                        .chain(line.split(' ')),
                ),
            )
        };
        folder.run("new a.json --size 16x16 --terrain grass");
        ["init -b ours", "add .", "commit -m base", "branch theirs"]
            .into_iter()
            .for_each(|line| _ = git(line));
        if has_driver {
            fs::write(folder.path(".git/info/attributes"), "*.json merge=tilewright\n").unwrap();
            folder.call(
                "git",
                &["config", "merge.tilewright.driver", &format!("'{TILEWRIGHT}' merge %O %A %B")],
            );
        }
        for (branch, x, y) in [("theirs", 12, their_row), ("ours", 2, 3)] {
            git(&format!("checkout {branch}"));
            let mut desk = Desk::with_file(&folder, "a.json");
            desk.enter("Brush size", "1");
            desk.click("Plains");
            desk.paint(&[(x, y)]);
            desk.clicks(&["Structures", "Village"]);
            desk.paint(&[(x + 1, y)]);
            desk.keys(Modifiers::COMMAND, Key::S);
            git("commit -am work");
        }
        git("merge theirs -m merged");
        assert_eq!(folder.json("info a.json")["structures"], 2);
        assert!(
            ["2 3".into(), format!("12 {their_row}")]
                .iter()
                .all(|cell| folder.json(&format!("cell a.json {cell}"))["terrain"] == "Plains")
        );
    }
}

#[test]
fn the_rest_of_a_damaged_file_is_salvaged_and_the_loss_marked() {
    let folder = Folder::new();
    let [mut bytes, _] = two_worlds(&folder);
    bytes[60] ^= 1;
    fs::write(folder.path("bad.twm"), bytes).unwrap();
    assert!(folder.fails("check bad.twm", 1).contains("the Terrain chunk at (0, 0)"));
    assert!(
        String::from_utf8(folder.exits("salvage bad.twm saved.twm", 0).stderr)
            .unwrap()
            .contains("the Terrain chunk at (0, 0)")
    );
    let [lost, kept] =
        ["63 63", "64 64"].map(|cell| folder.json(&format!("cell saved.twm {cell}")));
    assert_eq!([&lost["fields"]["Lost"], &kept["fields"]["Lost"]], [true, false]);
    assert_eq!(kept["terrain"], folder.json("cell old.twm 64 64")["terrain"]);

    let mut desk = Desk::with_file(&folder, "bad.twm");
    desk.clicks(&["Salvage the rest", "OK"]);
    assert_eq!(
        (desk.terrain(64, 64), desk.editor().document().path()),
        (kept["terrain"].as_str().unwrap(), None)
    );
}

/// A way in which another program spoils the file at a path, given another world.
type Mishap = fn(&std::path::Path, &[u8]);

#[test]
fn edits_are_saved_and_recovered_whatever_happens_to_a_large_file() {
    let mishaps: [Mishap; 3] = [
        |path, other| fs::write(path, other).unwrap(),
        |path, _| fs::File::options().write(true).open(path).unwrap().set_len(999).unwrap(),
        |path, _| fs::remove_file(path).unwrap(),
    ];
    for mishap in mishaps {
        let folder = Folder::new();
        for name in ["a.twm", "old.twm"] {
            fs::write(folder.path(name), &LARGE[0]).unwrap();
        }
        let mut desk = Desk::recovering_in(&folder);
        desk.open(&folder, "a.twm");
        desk.look_at(1500, 900, 0.5);
        desk.click("Snow");
        desk.paint(&[(1500, 900)]);
        desk.wait_until(|desk| {
            desk.editor().document().world().source.as_ref().unwrap().copy().unwrap().is_complete()
        });
        mishap(&folder.path("a.twm"), &LARGE[1]);
        desk.wait_until(|desk| {
            desk.shows("The file has changed on disk") || desk.shows("is no longer there")
        });
        desk.key(Key::Escape);
        desk.will_choose(folder.path("exported.twm"));
        desk.menu("File", "Export binary (.twm)…");
        drop(desk);

        let mut desk = Desk::recovering_in(&folder);
        desk.click("Recover");
        desk.will_choose(folder.path("mine.twm"));
        desk.key(Key::Escape);
        desk.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        assert!(folder.bytes("mine.twm") == folder.bytes("exported.twm"));
        assert_eq!(folder.json("cell mine.twm 1500 900")["terrain"], "Snow");
        assert_eq!(folder.json("cell mine.twm 9 9"), folder.json("cell old.twm 9 9"));
    }
}

#[test]
fn work_that_a_reload_replaced_stays_recoverable_while_undo_has_it() {
    let folder = Folder::new();
    fs::write(folder.path("a.twm"), &LARGE[0]).unwrap();
    let mut desk = Desk::recovering_in(&folder);
    desk.open(&folder, "a.twm");
    desk.look_at(1500, 900, 0.5);
    desk.click("Snow");
    desk.paint(&[(1500, 900)]);
    let mine = desk.editor().document().world().clone();
    desk.wait_until(|_| mine.source.as_ref().unwrap().copy().unwrap().is_complete());
    fs::write(folder.path("a.twm"), &LARGE[1]).unwrap();
    desk.wait_until(|desk| desk.shows("The file has changed on disk"));
    desk.click("Reload");
    desk.keys(Modifiers::COMMAND, Key::Z);
    desk.editor().document().world().check().unwrap();
    desk.keys(Modifiers::COMMAND, Key::Y);
    desk.paint(&[(1504, 900)]);
    desk.keys(Modifiers::COMMAND, Key::S);
    drop(desk);

    let offered = Abandoned::all_in(&folder.path("recovery"));
    let [work] = &offered[..] else { panic!("{} offers", offered.len()) };
    let [found, wanted] = [&work.read().unwrap().last, &mine]
        .map(|world| world.map(0).plane(PlaneId::Terrain).rows(890..910));
    assert_eq!(found.unwrap(), wanted.unwrap());
}

#[test]
fn an_end_that_cannot_be_asked_about_leaves_the_last_stroke_recoverable() {
    let folder = Folder::new();
    let mut desk = Desk::on_grass();
    desk.harness.state_mut().keep_recovery_in(folder.path("recovery"));
    desk.click("Desert");
    desk.paint(&[(3, 3)]);
    desk.paint(&[(9, 9)]);
    // The system ends the program after this, and drops nothing.
    eframe::App::on_exit(desk.harness.state_mut(), None);
    std::mem::forget(desk);
    let mut desk = Desk::recovering_in(&folder);
    desk.click("Recover");
    assert_eq!(desk.terrain(9, 9), "Desert");
}

#[test]
fn a_file_that_is_being_read_can_be_replaced() {
    let folder = Folder::new();
    fs::write(folder.path("a.twm"), &LARGE[0]).unwrap();
    let reading = tilewright::format::open(folder.path("a.twm")).unwrap();
    let other = tilewright::format::read(std::io::Cursor::new(&LARGE[1][..])).unwrap();
    tilewright::format::save(&other, &folder.path("a.twm"), tilewright::format::Existing::Replace)
        .unwrap();
    reading.check().unwrap();
    drop(reading);
    folder.run("convert a.twm a.twm");
    assert!(folder.bytes("a.twm") == LARGE[1]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_or_closed_stream_never_makes_a_command_panic() {
    let folder = Folder::new();
    folder.run("new a.json --size 4x4");
    let status = |line: &str| {
        let script = format!("exec \"$0\" {line}");
        Command::new("sh")
            .args(["-c", &script, TILEWRIGHT])
            .current_dir(folder.path(""))
            .status()
            .unwrap()
            .code()
    };
    let picture = crate::commands::in_the_project("tests/fixtures/version-1/art/tiles.png");
    assert_eq!(
        status(&format!("new b.json --size 4x4 --from-image '{picture}' 2>/dev/full")),
        Some(0)
    );
    assert_eq!(status("info lost.json 2>/dev/full"), Some(1));
    assert_eq!(status("info a.json >/dev/full 2>/dev/full"), Some(1));
    assert_eq!(status("info 2>/dev/full"), Some(2));
    assert_eq!(status("info lost.json >&- 2>&-"), Some(1));
}
