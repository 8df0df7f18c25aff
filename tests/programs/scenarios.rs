//! Fair maps and their balance, in the window and on the command line.

use serde_json::json;
use tilewright::world::{PlaneId, Sort};

use crate::commands::{Folder, in_the_project};
use crate::desk::Desk;

const FAIR: &str = "Nobody is favoured, and everyone can reach everyone else.";

#[test]
fn generate_makes_a_fair_map_and_balance_has_a_row_for_each_player() {
    let folder = Folder::new();
    folder.run(
        "generate a.json --size 48x48 --seed 2 --players 3 --preset Lakes --projection hex-flat",
    );
    let (text, found) =
        (folder.run("balance a.json"), folder.json("balance a.json --movement foot"));
    assert_eq!((text.lines().next(), &found["fair"]), (Some(FAIR), &json!(true)));
    for owner in ["Red", "Blue", "Yellow"] {
        assert_eq!(text.lines().filter(|line| line.starts_with(owner)).count(), 1, "{text}");
    }
    assert!(found["players"][0]["distances"]["Blue"].as_f64().unwrap() > 6.0);
    folder.run("check a.json");
    assert!(folder.fails("balance a.json --movement camel", 2).contains("camel"));
    assert!(
        folder.fails("generate b.json --size 12x12 --seed 1 --players 8", 1).contains("no room")
    );
    assert!(!folder.path("b.json").exists());
}

#[test]
fn converting_a_freeciv_scenario_lists_what_is_left_out() {
    let folder = Folder::new();
    std::fs::copy(in_the_project("tests/fixtures/two-towns.sav"), folder.path("a.sav")).unwrap();
    let said = String::from_utf8(folder.exits("convert a.sav a.twm", 0).stderr).unwrap();
    assert!(said.contains("Irrigation"), "{said}");
    assert_eq!(folder.json("info a.twm")["structures"], 2);
}

#[test]
fn four_clicks_make_a_fair_map_and_show_its_balance() {
    let mut desk = Desk::new();
    desk.clicks(&["Generate a map…", "4 players", "Create", "Balance"]);
    assert!(desk.shows(FAIR));
    assert_eq!(desk.map().entities.count(Sort::Things), 4);
}

#[test]
fn a_start_and_a_village_become_a_symmetric_map_with_territory() {
    let mut desk = Desk::on_grass();
    desk.clicks(&["Structures", "Village"]);
    desk.paint(&[(6, 6)]);
    desk.command("make symmetric");
    desk.click("Make symmetric");
    desk.clicks(&["Territory", "Grow territory from cities"]);
    let owner = |x, y| desk.map().plane(PlaneId::Territory).get(tilewright::grid::Cell::new(x, y));
    assert_eq!([owner(7, 7), owner(24, 24), owner(30, 1)], [Ok(1), Ok(2), Ok(0)]);
}
