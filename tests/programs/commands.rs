//! The command line, as a script uses it.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const TILEWRIGHT: &str = env!("CARGO_BIN_EXE_tilewright");

pub fn in_the_project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// An empty folder to run commands in, with no display.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with_sample(name: &str) -> Self {
        let folder = Self::new();
        fs::copy(
            PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("sample_maps").join(name),
            folder.path(name),
        )
        .unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs any program here, and returns what it prints.
    pub fn call(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> String {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.0).env("QT_QPA_PLATFORM", "offscreen");
        String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
    }

    pub fn exits(&self, line: &str, status: i32) -> std::process::Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        command.args(line.split(' ')).current_dir(&self.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.assert().code(status).get_output().clone()
    }

    pub fn run(&self, line: &str) -> String {
        String::from_utf8(self.exits(line, 0).stdout).unwrap()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// Returns the message.
    pub fn fails(&self, line: &str, status: i32) -> String {
        let output = self.exits(line, status);
        assert_eq!(output.stdout, b"");
        String::from_utf8(output.stderr).unwrap()
    }
}

#[test]
fn new_makes_what_info_and_cell_report() {
    let folder = Folder::new();
    folder.run("new a.TWM --size 10x6 --projection Layered --wrap horizontal --terrain grass");
    let expected = json!({
        "width": 10, "height": 6, "projection": "layered", "wrap": "horizontal", "maps": ["Map"],
        "chunk": 64, "type": "painted", "things": 0, "barriers": 0, "links": 0,
        "structures": 0, "units": 0, "rooms": 0, "objects": 0, "tile_layers": 0,
        "tilesets": 0, "tiles": 0, "stagger": "y/odd",
    });
    assert_eq!(folder.json("info a.TWM"), expected);
    let cell = folder.json("cell a.TWM 9 1");
    assert_eq!((&cell["location"], &cell["terrain"]), (&json!(19), &json!("Grass")));
    assert_eq!((&cell["structure"], &cell["materials"]["Ore"]), (&Value::Null, &json!(0)));
    let neighbours = json!({
        "n": null, "ne": [0, 0], "e": [0, 1], "se": [0, 2], "s": [9, 3], "sw": [9, 2], "w": [8, 1], "nw": [9, 0],
    });
    assert_eq!(cell["neighbours"], neighbours);
}

#[test]
fn new_replaces_a_file_only_when_forced() {
    let folder = Folder::new();
    fs::write(folder.path("a.json"), "mine").unwrap();
    assert!(folder.fails("new a.json --size 4x4", 1).contains("--force"));
    assert_eq!(folder.bytes("a.json"), b"mine");
    folder.run("new a.json --size 4x4 --force");
    assert_eq!(folder.json("info a.json")["width"], 4);
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause_and_writes_nothing() {
    let folder = Folder::with_sample("earth.twm");
    fs::write(folder.path("cut.twm"), &folder.bytes("earth.twm")[..5000]).unwrap();
    for (line, status, cause) in [
        ("new out.twm --size 8x7 --projection layered --wrap vertical", 1, "try --size 8x8"),
        ("new out.twm --size 65537x1", 2, "1 to 65,536"),
        ("new out.txt --size 4x4", 2, "must end in .twm or .json"),
        ("convert cut.twm out.twm", 1, "cut.twm: the file is cut off"),
        ("convert lost.twm out.twm", 1, "lost.twm: there is no such file"),
        ("inf earth.twm", 2, "no command or file"),
        ("cell earth.twm 800 0", 1, "is not a cell"),
        ("info earth.twm --map Mars", 1, "no map called \"Mars\""),
    ] {
        let message = folder.fails(line, status);
        assert!(message.contains(cause), "{line}: {message}");
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn earth_survives_other_formats_and_projections_byte_for_byte() {
    let folder = Folder::with_sample("earth.twm");
    folder.run("convert earth.twm there.json --projection layered");
    folder.run("convert there.json back.twm --projection overhead");
    assert!(folder.bytes("back.twm") == folder.bytes("earth.twm"));
}

#[test]
fn a_rendered_map_can_be_traced_with_a_legend() {
    let folder = Folder::with_sample("earth.twm");
    folder.run("render earth.twm earth.png --max-size 400");
    assert_eq!(image::image_dimensions(folder.path("earth.png")).unwrap(), (400, 200));
    fs::write(folder.path("key.json"), r##"{"#3070a0": "Swamp", "#e5bf7d": "Hills"}"##).unwrap();
    folder.run("new a.twm --size 80x40 --from-image earth.png --legend key.json");
    assert_eq!(folder.json("cell a.twm 6 20")["terrain"], "Swamp");
    assert_eq!(folder.json("cell a.twm 44 14")["terrain"], "Hills");
}

#[test]
fn ram_adds_up_cells_and_records() {
    let folder = Folder::with_sample("earth.twm");
    assert!(folder.run("ram --size 500x250 --cell-bytes 20").contains("2.5 MB = 2.38 MiB"));
    let (info, ram) = (folder.json("info earth.twm"), folder.json("ram earth.twm"));
    let records = info["structures"].as_u64().unwrap() + info["units"].as_u64().unwrap();
    assert_eq!((&ram["cell_bytes"], &ram["cell_array_bytes"]), (&json!(48), &json!(15_360_000)));
    assert_eq!(ram["total_bytes"], 15_360_000 + 48 * records);
}

#[test]
fn generate_places_exactly_what_is_asked_or_writes_nothing() {
    let folder = Folder::new();
    folder.run("generate a.twm --size 60x40 --seed 3 --structures 50 --units 70");
    let info = folder.json("info a.twm");
    assert_eq!((&info["structures"], &info["units"]), (&json!(50), &json!(70)));
    assert_eq!(folder.json("check a.twm"), json!({ "problems": [] }));
    assert!(folder.fails("generate a.twm --size 60x40 --seed 4", 1).contains("--force"));
    assert!(
        folder
            .fails("generate b.twm --size 9x9 --seed 3 --structures 82", 1)
            .contains("82 structures do not fit")
    );
    assert!(!folder.path("b.twm").exists());
}

#[test]
fn check_lists_each_sort_of_problem_and_exits_with_1() {
    let folder = Folder::new();
    folder.run("new a.json --size 8x8 --terrain grass");
    let mut world: Value = serde_json::from_slice(&folder.bytes("a.json")).unwrap();
    world["catalog"]["units"][0]["art"] = json!("lost.png");
    let map = &mut world["maps"][0];
    let town = |id: &str, x: u32, y: u32| json!({ "id": id, "kind": "Town", "x": x, "y": y });
    let unit = |id: &str| json!({ "id": id, "kind": "Archers", "x": 1, "y": 7, "order": 0, "count": 1, "morale": 0, "training": 0, "experience": 0, "fatigue": 0 });
    (map["stacking"], map["rows"][5]["terrain"]) = (json!("never"), json!(1));
    map["rows"][0]["structures"] =
        json!([town("1", 0, 0), town("2", 1, 0), town("3", 7, 2), town("4", 3, 4)]);
    map["rows"][7]["units"] = json!([unit("5"), unit("6")]);
    fs::write(folder.path("a.json"), world.to_string()).unwrap();

    let report: Value =
        serde_json::from_slice(&folder.exits("check a.json --json", 1).stdout).unwrap();
    let listed = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| json!([problem["kind"], problem["x"], problem["y"]]));
    let expected = json!([
        ["missing_art", null, null],
        ["overlap", 0, 0],
        ["overlap", 1, 0],
        ["off_map", 7, 2],
        ["forbidden_terrain", 3, 4],
        ["stacking", 1, 7]
    ]);
    assert_eq!(listed.collect::<Value>(), expected);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_editor_says_so_and_points_to_the_commands() {
    let folder = Folder::with_sample("earth.twm");
    assert_eq!(
        folder.fails("earth.twm", 1),
        "tilewright: The editor needs a display and found none, but the commands in `tilewright --help` work without one.\n"
    );
}
