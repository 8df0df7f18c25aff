//! The `paint` command, and merging what two branches have painted.

use serde_json::json;

use crate::commands::{Folder, TILEWRIGHT};

#[test]
fn paint_takes_values_as_cell_prints_them_and_refuses_the_rest() {
    let folder = Folder::new();
    for file in ["a.json", "a.twm"] {
        folder.run(&format!("new {file} --size 4x4"));
        for (layer, value) in [("terrain", "forest"), ("Ore", "70000"), ("Road", "true")] {
            folder.run(&format!("paint {file} --layer {layer} --value {value} 0,0 3,2"));
        }
        let cell = folder.json(&format!("cell {file} 3 2"));
        assert_eq!(
            json!([cell["terrain"], cell["materials"]["Ore"], cell["routes"]["Road"]]),
            json!(["Forest", 70_000, true])
        );
        let before = folder.bytes(file);
        for (arguments, cause) in [
            ("--layer Oer --value 1 0,0", "no layer of cells called \"Oer\""),
            ("--layer Ore --value lots 0,0", "\"lots\" is not a number"),
            ("--layer Terrain --value Lava 0,0", "Lava"),
            ("--layer Ore --value 1 0,0 4,0", "(4, 0) is not a cell"),
        ] {
            let message = folder.fails(&format!("paint {file} {arguments}"), 1);
            assert!(message.contains(file) && message.contains(cause), "{message}");
        }
        assert!(folder.bytes(file) == before);
    }
}

#[test]
#[ignore = "needs git"]
fn branches_that_each_kept_their_own_side_conflict_when_they_meet_again() {
    let folder = Folder::new();
    let git = |line: &str| {
        let mut command = std::process::Command::new("git");
        command.args(["-c", "user.name=a", "-c", "user.email=a@example.com"]).args(line.split(' '));
        command.current_dir(folder.path("")).output().unwrap().status.success()
    };
    folder.run("new a.json --size 4x4");
    std::fs::write(folder.path(".gitattributes"), "a.json merge=tilewright\n").unwrap();
    assert!(git("init -b left") && git("add .") && git("commit -m base") && git("branch right"));
    folder.call(
        "git",
        &["config", "merge.tilewright.driver", &format!("'{TILEWRIGHT}' merge %O %A %B")],
    );
    for (branch, amount) in [("left", 1), ("right", 2)] {
        assert!(git(&format!("switch {branch}")));
        folder.run(&format!("paint a.json --layer Ore --value {amount} 1,1"));
        assert!(git("commit -am paint") && git(&format!("tag first-{branch}")));
    }
    for (branch, other) in [("left", "right"), ("right", "left")] {
        assert!(git(&format!("switch {branch}")) && !git(&format!("merge first-{other}")));
        assert!(git(&format!("checkout first-{branch} -- a.json")) && git("commit -am own"));
    }
    assert!(!git("merge left -m again"));
    assert!(
        String::from_utf8(folder.exits("check a.json", 1).stdout).unwrap().contains("conflict")
    );
}
