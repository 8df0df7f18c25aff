//! The editor's main job, in a real window with real file dialogs.

mod screen;

use eframe::egui::{Key, Modifiers};

use crate::commands::Folder;
use crate::desk::Desk;
use screen::{Screen, wait_for};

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
    wait_for("Earth to open", || {
        twins.screen.drag(&[twins.desk.rect_of("Earth").center()]);
        std::thread::sleep(std::time::Duration::from_secs(2));
        twins.screen.title().starts_with("earth").then_some(())
    });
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
    for projection in ["Angled", "Layered", "Overhead"] {
        twins.click(projection);
    }
    twins.click("Units");
    twins.paint(&[(3, 140)]);
    twins.click("Undo");
    assert_eq!(twins.screen.title(), "earth* - Tilewright");

    twins.export("JSON", &folder, "a.json");
    twins.export("binary", &folder, "a.twm");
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
    std::thread::sleep(std::time::Duration::from_secs(3));
    ["New map…", "32×32", "Overhead", "Create"].into_iter().for_each(|label| twins.click(label));
    twins.screen.wait_for_window("Untitled - Tilewright");
    twins.screen.begin_a_stroke(&[(4, 9), (12, 9), (20, 9)].map(|(x, y)| twins.desk.place(x, y)));
    std::thread::sleep(std::time::Duration::from_secs(3));
    drop(twins);

    let mut desk = Desk::new();
    desk.harness.state_mut().keep_recovery_in(folder.path(".local/share/tilewright/recovery"));
    desk.settle();
    desk.click("Recover");
    assert_eq!(
        [desk.terrain(4, 9), desk.terrain(20, 9), desk.terrain(20, 20)],
        ["Grass", "Grass", "Deep water"]
    );
}
