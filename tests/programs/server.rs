//! Maps on a web server.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use eframe::egui::{Key, Modifiers};
use tilewright::format::{self, Cause, Existing, Scope};
use tilewright::grid::Cell;
use tilewright::world::PlaneId;

use crate::commands::Folder;
use crate::desk::Desk;
use crate::nginx::Nginx;

fn served() -> (Folder, Nginx) {
    let folder = Folder::new();
    folder.run("generate a.twm --size 3000x2200 --seed 1 --land 100 --structures 3000 --units 500");
    let nginx = Nginx::serving(&folder.path(""));
    (folder, nginx)
}

#[test]
#[ignore = "needs nginx"]
fn every_reading_command_gives_from_a_server_what_it_gives_from_a_file() {
    let (folder, nginx) = served();
    let url = nginx.url("a.twm?signed=yes");
    let mut requests = Vec::new();
    // The neighbours of these two cells lie on four pages.
    for line in ["info {}", "ram {}", "check {}", "cell {} 1023 1023", "cell {} 1024 1024"] {
        assert_eq!(
            folder.json(&line.replace("{}", &url)),
            folder.json(&line.replace("{}", "a.twm"))
        );
        requests = nginx.requests();
        assert!(
            !line.starts_with("cell")
                || requests.len() <= 8
                    && requests.iter().map(|(bytes, _)| bytes).sum::<u64>() <= 512_000,
            "{line}: {requests:?}"
        );
    }
    for (_, line) in &requests {
        assert!(
            line.starts_with("206") && line.contains(" identity bytes=") && !line.contains(','),
            "{line}"
        );
    }
    folder.run(&format!("convert {url} b.twm"));
    folder.run(&format!("render {url} b.png --max-size 300"));
    folder.run("render a.twm a.png --max-size 300");
    assert!(
        folder.bytes("b.twm") == folder.bytes("a.twm")
            && folder.bytes("b.png") == folder.bytes("a.png")
    );
}

#[test]
#[ignore = "needs nginx"]
fn https_works_with_a_trusted_certificate_only() {
    let (folder, nginx) = served();
    let info = || {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tilewright"));
        command.args(["info", &nginx.secure_url("a.twm")]);
        command
    };
    info()
        .env("SSL_CERT_FILE", nginx.authority())
        .assert()
        .success()
        .stdout(folder.run("info a.twm"));
    let refused = String::from_utf8(info().assert().code(1).get_output().stderr.clone()).unwrap();
    assert!(refused.contains("certificate"), "{refused}");
}

#[test]
#[ignore = "needs nginx"]
fn what_a_server_does_wrong_is_named() {
    let (folder, nginx) = served();
    folder.run("new small.json --size 4x4");
    fs::write(folder.path("empty.twm"), "").unwrap();
    for (path, cause, can_retry) in [
        ("lost.twm", "the server has no such file (404", false),
        ("whole/a.twm", "the server ignores Range requests", false),
        ("slow/a.twm", "the server has been silent for 0.3 seconds", true),
        ("small.json", "it is not a .twm", false),
        ("empty.twm", "the file is empty", false),
    ] {
        let error =
            format::open_url(&nginx.url(path), Scope::Everything, Duration::from_millis(300))
                .map(drop)
                .unwrap_err();
        assert!(error.to_string().contains(cause) && error.to_string().contains(path), "{error}");
        assert_eq!(
            matches!(error.cause, Cause::Read(unread) if unread.can_retry),
            can_retry,
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs nginx"]
fn a_file_replaced_midway_is_never_mixed_in_even_if_its_etag_survives() {
    let (folder, nginx) = served();
    let (path, old) = (folder.path("a.twm"), folder.bytes("a.twm"));
    let modified = fs::metadata(&path).unwrap().modified().unwrap();
    let world = format::open(nginx.url("a.twm")).unwrap();
    // nginx makes an ETag of the length and the time, and the bytes are another world's.
    folder.run("generate b.twm --size 3000x2200 --seed 2 --land 100 --richness 90");
    for time in [modified, modified + Duration::from_secs(60)] {
        fs::write(&path, &folder.bytes("b.twm")[..old.len()]).unwrap();
        File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
        let error = world.map(0).plane(PlaneId::Terrain).get(Cell::new(5, 5)).unwrap_err();
        assert!(error.to_string().contains("has been replaced") && !error.can_retry, "{error}");
        assert!(
            format::save(&world, &folder.path("c.twm"), Existing::Replace).is_err()
                && !folder.path("c.twm").exists()
        );
    }
}

#[test]
#[ignore = "needs nginx"]
fn the_editor_fetches_what_is_in_view_outlasts_an_outage_and_saves_a_local_copy() {
    let ((folder, mut nginx), mut desk) = (served(), Desk::new());
    desk.click("Open from a server…");
    desk.type_text(&nginx.url("a.twm"));
    desk.key(Key::Enter);
    let fetched = || nginx.requests().iter().map(|(bytes, _)| bytes).sum::<u64>();
    let (for_the_whole_view, file) = (fetched(), folder.bytes("a.twm").len() as u64);
    desk.look_at(1500, 1100, 0.5);
    let for_a_close_view = fetched();
    assert!(
        for_the_whole_view < file / 3 && (1..file / 50).contains(&for_a_close_view),
        "{for_the_whole_view} and {for_a_close_view} of {file}"
    );
    desk.click("Snow");
    desk.paint(&[(1500, 1100)]);

    nginx.stop();
    desk.look_at(2900, 900, 0.5);
    desk.paint(&[(2900, 900)]);
    assert!(
        desk.shows("Some of the map cannot be read")
            && desk.shows("Nothing was changed")
            && desk.steps_done() == 1
    );
    nginx.restart();
    desk.click("Try again");
    assert!(!desk.shows("Some of the map cannot be read"));

    desk.will_choose(folder.path("mine.twm"));
    desk.keys(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.json("cell mine.twm 1500 1100")["terrain"], "Snow");
    assert_eq!(folder.json("cell mine.twm 2900 900"), folder.json("cell a.twm 2900 900"));
}

#[test]
fn a_dropped_connection_is_named_and_worth_another_try() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let url = format!("http://{}/a.twm", listener.local_addr().unwrap());
    let server = std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream)
            .lines()
            .map(Result::unwrap)
            .take_while(|line| !line.is_empty())
            .for_each(drop);
        stream.write_all(b"HTTP/1.1 206 Partial Content\r\nContent-Range: bytes 0-39/999\r\nContent-Length: 40\r\n\r\n\x89TWM").unwrap();
    });
    let Cause::Read(error) = format::open(&url).unwrap_err().cause else {
        panic!("it is no fault of the file")
    };
    assert!(error.can_retry && error.to_string().contains("dropped"), "{error}");
    server.join().unwrap();
}
