//! What servers may do, and what of an address is secret.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use assert_cmd::Command;
use eframe::egui::{Key, Modifiers};
use tilewright::format::{self, Existing};

use crate::commands::{Folder, TILEWRIGHT, in_the_project};
use crate::desk::{Desk, Remembered};
use crate::mock_server::MockServer;

/// Two worlds that are too large to be read whole.
pub static LARGE: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let folder = Folder::new();
    [1, 2].map(|seed| {
        folder.run(&format!("generate {seed}.twm --size 2048x1100 --seed {seed} --land 100"));
        folder.bytes(&format!("{seed}.twm"))
    })
});

fn earth() -> Vec<u8> {
    fs::read(in_the_project("sample_maps/earth.twm")).unwrap()
}

fn fetched(url: &str) -> Vec<u8> {
    let folder = Folder::new();
    format::save(&format::open(url).unwrap(), &folder.path("a.twm"), Existing::Refuse).unwrap();
    folder.bytes("a.twm")
}

#[test]
fn short_answers_an_unstated_length_and_a_space_are_accepted() {
    let server = MockServer::serving(earth());
    server.behaviour().requires = "GET /my%20world.twm ".into();
    for (most, hides_length) in [(Some(30), false), (None, true), (Some(999), true)] {
        server.behaviour().most = most;
        server.behaviour().hides_length = hides_length;
        assert!(fetched(&server.url("my world.twm")) == earth());
    }
}

#[test]
fn a_redirect_is_followed_once_and_again_when_its_target_expires() {
    let server = MockServer::serving(LARGE[0].clone());
    let lead_to = |token: &str| {
        server.behaviour().redirect = format!("/a.twm?{token}");
        server.behaviour().requires = token.into();
    };
    let redirects =
        || server.behaviour().requests.iter().filter(|head| head.contains("moved")).count();
    lead_to("first");
    let world = format::open(server.url("moved.twm")).unwrap();
    assert!(redirects() == 1 && server.behaviour().requests.len() > 2);
    lead_to("second");
    world.check().unwrap();
    assert!((2..6).contains(&redirects()));
}

#[test]
fn a_login_follows_a_redirect_to_its_own_server_only() {
    let [own, other] = [(); 2].map(|()| MockServer::serving(earth()));
    for (target, is_sent) in [(&own, true), (&other, false)] {
        own.behaviour().redirect = target.url("a.twm");
        format::open(format!("http://ann:p%40ss@{}/moved.twm", own.host)).unwrap();
        let last = target.behaviour().requests.pop().unwrap();
        assert_eq!(last.contains("authorization: Basic YW5uOnBAc3M="), is_sent, "{last}");
    }
}

#[test]
fn a_file_is_known_by_its_bytes_and_not_by_its_etag() {
    let server = MockServer::serving(LARGE[0].clone());
    let [redeployed, replaced] = [(); 2].map(|()| format::open(server.url("a.twm")).unwrap());
    server.behaviour().etag = 1;
    redeployed.check().unwrap();
    server.behaviour().file = LARGE[1].clone();
    server.behaviour().etag = 2;
    assert!(replaced.check().unwrap_err().to_string().contains("has been replaced"));
}

#[test]
fn a_proxy_that_is_set_is_used_or_else_complained_of() {
    let [server, proxy] = [(); 2].map(|()| MockServer::serving(earth()));
    let info = |variables: &[(&str, &str)]| {
        let mut command = Command::new(TILEWRIGHT);
        for name in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        let output =
            command.envs(variables.iter().copied()).args(["info", &server.url("a.twm")]).output();
        String::from_utf8(output.unwrap().stderr).unwrap()
    };
    assert_eq!(info(&[("http_proxy", &proxy.url(""))]), "");
    assert!(proxy.behaviour().requests[0].starts_with(&format!("GET {}", server.url("a.twm"))));
    let unknown = info(&[("ALL_PROXY", "gopher://ann:hunter2@127.0.0.1:1")]);
    assert!(unknown.contains("proxy") && !unknown.contains("hunter2"), "{unknown}");
    // It speaks no SOCKS, and hangs up.
    let deaf = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let socks = format!("socks5://{}", deaf.local_addr().unwrap());
    std::thread::spawn(move || deaf.incoming().for_each(drop));
    assert_ne!(info(&[("ALL_PROXY", &socks)]), "");
    assert_eq!(server.behaviour().requests.len(), 0);
    assert_eq!(info(&[("ALL_PROXY", &socks), ("NO_PROXY", "example.com, 127.0.0.1")]), "");
}

fn secret_url(server: &MockServer, name: &str) -> String {
    format!("http://ann:hunter2@{}/{name}?signature=hunter2", server.host)
}

fn has_the_secret(path: &Path) -> bool {
    match path.read_dir() {
        Ok(entries) => entries.flatten().any(|entry| has_the_secret(&entry.path())),
        Err(_) => fs::read(path).is_ok_and(|bytes| bytes.windows(7).any(|text| text == b"hunter2")),
    }
}

#[test]
fn no_command_writes_or_prints_a_secret() {
    let folder = Folder::new();
    let server = MockServer::serving(
        fs::read(in_the_project("tests/fixtures/version-1/world.twm")).unwrap(),
    );
    let url = secret_url(&server, "a.twm");
    for (line, status) in [
        ("convert {} a.json", 0),
        ("convert {} a.tmx --allow-missing-art", 0),
        ("convert {} a.tmj --map Yard --allow-missing-art", 0),
        ("render {} a.png", 1),
        ("check {}", 1),
        ("info {} --map Nowhere", 1),
        ("cell {} 999 999", 1),
        ("convert a.json {}", 2),
        ("info a.json {}", 2),
        ("new b.json --size 2x2 --catalog={}", 1),
        ("info http://ann:hun/hunter2@127.0.0.1/a.twm", 1),
    ] {
        let output = folder.exits(&line.replace("{}", &url), status);
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!printed.contains("hunter2"), "{printed}");
    }
    assert!(
        String::from_utf8(folder.bytes("a.json")).unwrap().contains(&server.url("art/tiles.png"))
    );
    assert!(!has_the_secret(&folder.path("")));
    server.behaviour().is_gone = true;
    assert!(!format!("{:?}", format::open(&url).unwrap_err()).contains("hunter2"));
}

#[test]
fn a_password_that_an_earlier_build_saved_is_dropped() {
    let folder = Folder::new();
    let world = fs::read_to_string(in_the_project("tests/fixtures/version-1/world.json")).unwrap();
    fs::write(
        folder.path("a.json"),
        world.replace("art/tiles.png", "http://ann:hunter2@127.0.0.1/tiles.png"),
    )
    .unwrap();
    folder.run("convert a.json a.json");
    assert!(!has_the_secret(&folder.path("")));
}

fn open_address(desk: &mut Desk, url: &str) {
    desk.type_text(url);
    desk.key(Key::Enter);
}

/// With snow at (1500, 900), and recovery in `folder`.
fn painted_on(url: &str, folder: &Folder) -> Desk {
    let mut desk = Desk::recovering_in(folder);
    desk.click("Open from a server…");
    open_address(&mut desk, url);
    desk.look_at(1500, 900, 0.5);
    desk.click("Snow");
    desk.paint(&[(1500, 900)]);
    desk
}

#[test]
fn the_editor_keeps_no_secret_and_asks_for_it_again() {
    let (server, folder) = (MockServer::serving(LARGE[0].clone()), Folder::new());
    server.behaviour().requires = "signature=hunter2".into();
    let url = secret_url(&server, "a.twm");
    let mut settings = Remembered::default();
    eframe::App::save(painted_on(&url, &folder).harness.state_mut(), &mut settings);
    assert!(!format!("{settings:?}").contains("hunter2") && !has_the_secret(&folder.path("")));

    let mut desk = Desk::remembering(Some(&settings));
    desk.click("a.twm");
    assert!(desk.shows("Give the address again"));
    open_address(&mut desk, &url);
    assert_eq!(desk.editor().document().name(), "a.twm");

    let mut desk = Desk::recovering_in(&folder);
    assert!(desk.shows("must be given again"));
    desk.click("Recover");
    desk.will_choose(folder.path("mine.twm"));
    desk.keys(Modifiers::COMMAND, Key::S);
    desk.click("Another address…");
    open_address(&mut desk, &url);
    let cell = folder.json("cell mine.twm 1500 900");
    assert!(cell["terrain"] == "Snow" && cell["fields"].get("Lost").is_none());
}

#[test]
fn an_expired_link_is_renewed_only_by_one_to_the_same_file() {
    let [server, other] = [0, 1].map(|index| MockServer::serving(LARGE[index].clone()));
    let folder = Folder::new();
    let mut desk = painted_on(&server.url("a.twm?old"), &folder);
    server.behaviour().requires = "?new".into();
    let mut save_with = |url: &str| {
        desk.will_choose(folder.path("mine.twm"));
        desk.keys(Modifiers::COMMAND, Key::S);
        desk.click("Another address…");
        open_address(&mut desk, url);
        let is_refused = desk.shows("not the file that this world was opened from");
        desk.key(Key::Escape);
        is_refused
    };
    assert!(save_with(&other.url("a.twm")) && !folder.path("mine.twm").exists());
    assert!(!save_with(&server.url("a.twm?new")));
    assert_eq!(folder.json("cell mine.twm 1500 900")["terrain"], "Snow");
}

#[test]
fn with_the_file_gone_or_replaced_the_rest_is_recovered_and_saved_and_the_loss_marked() {
    for is_gone in [true, false] {
        let (server, folder) = (MockServer::serving(LARGE[0].clone()), Folder::new());
        fs::write(folder.path("old.twm"), &LARGE[0]).unwrap();
        drop(painted_on(&server.url("a.twm"), &folder));
        server.behaviour().is_gone = is_gone;
        server.behaviour().file = LARGE[1].clone();

        let mut desk = Desk::recovering_in(&folder);
        assert!(desk.shows(if is_gone { "no such file" } else { "has been replaced" }));
        desk.click("Recover");
        desk.will_choose(folder.path("mine.twm"));
        desk.keys(Modifiers::COMMAND, Key::S);
        desk.clicks(&["Save the rest", "OK"]);
        assert!(!desk.editor().document().has_unsaved_changes());

        let [mine, old] =
            ["mine.twm", "old.twm"].map(|name| format::load(&folder.path(name)).unwrap());
        let lost =
            tilewright::world::PlaneId::Field(mine.catalog.fields.by_name("Lost").unwrap().code);
        let mut counts = [0; 2];
        for cell in
            old.map(0).size().rect().cells().step_by(101).filter(|cell| cell.x.abs_diff(1500) > 3)
        {
            let is_lost = mine.map(0).plane(lost).get(cell).unwrap() == 1;
            assert!(is_lost || mine.map(0).terrain(cell) == old.map(0).terrain(cell));
            counts[usize::from(is_lost)] += 1;
        }
        assert!(counts[0] > 0 && counts[1] > 0, "{counts:?}");
        assert_eq!(folder.json("cell mine.twm 1500 900")["terrain"], "Snow");
    }
}
