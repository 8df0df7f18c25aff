//! The editor's main job, in a real window with real file dialogs.

mod activity;
mod screen;

use eframe::egui::{Key, Modifiers};

use crate::commands::{Folder, TILEWRIGHT};
use crate::desk::{Desk, wait_for};
use screen::Screen;

/// The real window, and one in memory that does the same and so knows where everything is.
struct Twins {
    screen: Screen,
    desk: Desk,
}

impl Twins {
    fn click(&mut self, label: &str) {
        self.screen.drag(&[self.desk.rect_of(label).center()]);
        self.desk.click(label);
    }

    fn paint(&mut self, cells: &[(u32, u32)]) {
        self.screen.drag(&cells.iter().map(|&(x, y)| self.desk.place(x, y)).collect::<Vec<_>>());
        self.desk.paint(cells);
    }

    fn export(&mut self, format: &str, folder: &Folder, name: &str) {
        self.click("File");
        self.click(&format!("Export {format}…"));
        self.screen.choose_file(&folder.path(name));
        wait_for(name, || folder.path(name).exists().then_some(()));
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and zenity"]
fn earth_is_painted_across_the_date_line_exported_and_reopened_unchanged() {
    let folder = Folder::new();
    let mut twins = Twins { screen: Screen::with_editor(&folder.path("")), desk: Desk::new() };
    twins.screen.drag(&[twins.desk.rect_of("Earth").center()]);
    twins.screen.wait_for_window("earth - Tilewright");
    twins.desk.click("Earth");

    // From the whole world to the date line, where the cells are large enough to aim at.
    let path =
        [twins.desk.place(790, 140), twins.desk.rect_of("Map").center()].map(|at| at.round());
    twins.screen.pan(path);
    twins.desk.drag_with(eframe::egui::PointerButton::Middle, &path);
    for _ in 0..9 {
        twins.screen.keys("ctrl+equal");
        twins.desk.keys(Modifiers::COMMAND, Key::Equals);
    }

    twins.click("Grass");
    twins.paint(&[(795, 140), (4, 140)]);
    twins.click("Materials");
    twins.paint(&[(797, 140), (2, 140)]);
    twins.click("Structures");
    twins.click("City");
    twins.paint(&[(0, 140)]);
    for projection in ["Angled isometric", "Layered isometric", "Overhead"] {
        twins.click(projection);
    }
    twins.click("Units");
    twins.paint(&[(3, 140)]);
    twins.click("Undo");
    assert_eq!(twins.screen.title(), "earth* - Tilewright");

    twins.export("JSON", &folder, "a.json");
    twins.export("binary (.twm)", &folder, "a.twm");
    for x in [799, 0, 1] {
        let cell = folder.json(&format!("cell a.twm {x} 140"));
        assert_eq!((&cell["terrain"], &cell["materials"]["Ore"]), (&"Grass".into(), &500.into()));
        assert_eq!(cell["structure"]["kind"], "City");
    }
    assert_eq!(folder.json("cell a.json 3 140")["units"], serde_json::json!([]));

    twins.screen.keys("ctrl+w");
    twins.desk.keys(Modifiers::COMMAND, Key::W);
    twins.screen.drag(&[twins.desk.rect_of("Don't save").center()]);
    for (opened, saved, same_as) in [("a.json", "b.twm", "a.twm"), ("a.twm", "b.json", "a.json")] {
        twins.screen.keys("ctrl+o");
        twins.screen.choose_file(&folder.path(opened));
        twins.screen.wait_for_window(&format!("{opened} - Tilewright"));
        twins.screen.keys("ctrl+shift+s");
        twins.screen.choose_file(&folder.path(saved));
        twins.screen.wait_for_window(&format!("{saved} - Tilewright"));
        assert!(folder.bytes(saved) == folder.bytes(same_as), "{opened} changed on reopening");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_stroke_that_a_kill_interrupts_is_recovered() {
    let folder = Folder::new();
    let mut twins = Twins { screen: Screen::with_editor(&folder.path("")), desk: Desk::new() };

    ["New map…", "32×32", "Overhead", "Create"].into_iter().for_each(|label| twins.click(label));
    twins.screen.wait_for_window("Untitled - Tilewright");
    twins.screen.begin_a_stroke(&[(4, 9), (12, 9), (20, 9)].map(|(x, y)| twins.desk.place(x, y)));
    let recovery = folder.path(".local/share/tilewright/recovery");
    wait_for("the stroke to be kept", || {
        // The editor has its own folder locked.
        let copy = Folder::new();
        std::process::Command::new("cp")
            .arg("-r")
            .arg(&recovery)
            .arg(copy.path("kept"))
            .output()
            .unwrap();
        let kept =
            tilewright::document::Abandoned::all_in(&copy.path("kept")).first()?.read().ok()?.last;
        let terrain = kept.map(0).terrain(tilewright::grid::Cell::new(20, 9)).ok()?;
        (kept.catalog.terrains.name_of(terrain) == "Grass").then_some(())
    });
    drop(twins);

    let mut desk = Desk::new();
    desk.harness.state_mut().keep_recovery_in(recovery);
    desk.settle();
    desk.click("Recover");
    assert_eq!(
        [desk.terrain(4, 9), desk.terrain(20, 9), desk.terrain(20, 20)],
        ["Grass", "Grass", "Deep water"]
    );
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xprop, zenity, and TILEWRIGHT_INSTALLED from scripts/install-crate"]
fn the_installed_crate_has_its_icon_and_saves_a_built_in_sample() {
    let (folder, desk) = (Folder::new(), Desk::new());
    let installed = std::env::var("TILEWRIGHT_INSTALLED").expect("it names the installed program");
    let screen = Screen::with_program(&installed, &folder.path(""));
    let own = tilewright::art::icon("app", 256).unwrap().data.into_iter().map(|pixel| {
        let [red, green, blue, alpha] = pixel.straight();
        u32::from_be_bytes([alpha, red, green, blue])
    });
    assert!(screen.icon().into_iter().eq([256, 256].into_iter().chain(own)));

    // It has no animated tiles, with which the window would never come to rest.
    screen.drag(&[desk.rect_of("Wardens' Cross").center()]);
    screen.wait_for_window("wardens-cross - Tilewright");
    screen.keys("ctrl+s");
    screen.choose_file(&folder.path("mine.twm"));
    screen.wait_for_window("mine.twm - Tilewright");
    // This finds the sample's own art too.
    folder.call(&installed, &["check", "mine.twm"]);
    let original = crate::commands::in_the_project("sample_maps/wardens-cross.json");
    assert_eq!(
        folder.call(&installed, &["info", "mine.twm"]),
        folder.call(&installed, &["info", &original])
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_usable_graphics_driver_the_editor_says_so_and_points_to_the_commands() {
    let (screen, folder) = (Screen::bare(), Folder::new());
    let mut editor = screen.command(TILEWRIGHT, &folder.path(""));
    editor.env("MESA_GL_VERSION_OVERRIDE", "1.4").env("MESA_GLES_VERSION_OVERRIDE", "1.1");
    let refused = assert_cmd::Command::from_std(editor)
        .timeout(std::time::Duration::from_secs(60))
        .assert()
        .code(1);
    let message = String::from_utf8_lossy(&refused.get_output().stderr);
    assert!(
        message.contains("needs a graphics driver") && message.contains("tilewright --help"),
        "{message}"
    );
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn with_no_portal_and_no_zenity_a_world_is_still_saved() {
    let folder = Folder::with_sample("manor.json");
    let script = folder.path("editor");
    std::fs::write(&script, format!("#!/bin/sh\nPATH=/nowhere exec '{TILEWRIGHT}' manor.json\n"))
        .unwrap();
    folder.call("chmod", &["+x", "editor"]);
    let screen =
        Screen::with_title(script.to_str().unwrap(), &folder.path(""), "manor.json - Tilewright");
    screen.keys("ctrl+shift+s");

    screen.keys("Return");
    screen.wait_for_window("manor.twm - Tilewright");
    assert_eq!(folder.json("info manor.twm"), folder.json("info manor.json"));
}

#[test]
#[ignore = "needs weston"]
fn the_window_draws_a_map_under_wayland() {
    let folder = Folder::with_sample("manor.json");
    let start = |program: &str, arguments: &[&str]| {
        let mut command = std::process::Command::new(program);
        command.args(arguments).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", folder.path("")).env("XDG_RUNTIME_DIR", folder.path(""));
        if program == TILEWRIGHT {
            // The library then logs each request to the compositor.
            command.env("WAYLAND_DISPLAY", "weston").env("WAYLAND_DEBUG", "client");
        }
        let log = std::fs::File::create(folder.path("log")).unwrap();
        screen::Process(command.current_dir(folder.path("")).stderr(log).spawn().unwrap())
    };
    let _weston =
        start("weston", &["--backend=headless-backend.so", "--socket=weston", "--log=weston.log"]);
    wait_for("the compositor", || folder.path("weston").exists().then_some(()));
    let _editor = start(TILEWRIGHT, &["manor.json"]);
    wait_for("a frame with the map in it", || {
        let log = String::from_utf8_lossy(&folder.bytes("log")).into_owned();
        log.split_once("manor.json - Tilewright")?.1.contains(".attach(wl_buffer").then_some(())
    });
}
