//! Freeciv's scenarios.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Write};

use tilewright::format;
use tilewright::grid::{Cell, Wrap};
use tilewright::world::{PlaneId, Sort};

use crate::studio::{Studio, as_binary, as_json, read};
use crate::tiled::Files;

const SCENARIO: &str = include_str!("../fixtures/two-towns.sav");

fn gzipped(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_scenario_opens_with_all_that_is_on_it_and_lists_the_rest() {
    let files = Files::new();
    let studio = Studio::of(files.open("a.sav", SCENARIO).unwrap());
    let (catalog, map) = (&studio.world().catalog, studio.map());
    assert_eq!((map.name.as_str(), map.wrap), ("Two towns", Wrap::Horizontal));
    let terrain = |x| catalog.terrains.name_of(map.terrain(Cell::new(x, 0)).unwrap());
    assert_eq!([0, 1, 2, 3].map(terrain), ["Deep water", "Shallow water", "Grass", "Forest"]);
    let route = |name| {
        map.plane(PlaneId::Route(catalog.routes.by_name(name).unwrap().code)).rows(1..2).unwrap()
    };
    assert_eq!([route("Road"), route("River")], [[0, 1, 1, 0], [0, 0, 1, 0]]);
    assert_eq!(studio.amount("Wheat", 2, 0), 1);
    assert_eq!(
        [Sort::Structures, Sort::Units, Sort::Things].map(|sort| map.entities.count(sort)),
        [2, 1, 1]
    );
    assert!(map.entities.iter().any(|own| own.name.as_str() == "Low; \"town\""));
    assert_eq!(studio.problems(), [""; 0]);
    let remarks = format::open_for_editing(&files.0.path().join("a.sav")).unwrap().remarks;
    assert!(remarks[0].contains("Irrigation (1)"), "{remarks:?}");
}

#[test]
fn a_file_as_people_save_it_gives_the_same_world() {
    let open = |name, bytes: Vec<u8>| as_json(&Files::new().open(name, bytes).unwrap());
    let clean = open("a.sav", SCENARIO.into());
    let typed = format!(
        "\u{feff}; Mine\r\n{}",
        SCENARIO.replace('\n', "\r\n\r\n").replace("[map]", "[Map]")
    );
    assert!(open("a.sav", SCENARIO.replace('\n', "\r").into()) == clean);
    assert!(open("A.SAV", typed.into()) == clean && open("a.Sav.GZ", gzipped(SCENARIO)) == clean);
}

#[test]
fn what_is_no_scenario_is_refused_with_its_place() {
    for (right, wrong, fault) in [
        (" ggh", " gg", "line 16: the row is 3 wide, but the map is 4 wide"),
        ("dpgm", "dpg?", "line 17, cell 4: no terrain has the letter '?'"),
        ("1,3,", "1,4,", "line 29: (4, 1) is outside the map"),
        ("t0000", "other", "it has no map"),
        ("\"ysize\",3", "\"ysize\",4", "the row t0003 is missing"),
        ("10\n}", "10", "line 31: a table that starts here does not end"),
    ] {
        let error = Files::new().open("a.sav", SCENARIO.replace(right, wrong)).unwrap_err();
        assert!(error.contains("a.sav") && error.contains(fault), "{error}");
    }
    assert!(
        Files::new()
            .open("a.sav.gz", &gzipped(SCENARIO)[..90])
            .is_err_and(|error| error.contains("compressed"))
    );
}

#[test]
#[ignore = "needs Debian's freeciv-data"]
fn the_scenarios_of_the_game_have_the_counts_that_their_files_give() {
    let mut opened = 0;
    for entry in fs::read_dir("/usr/share/games/freeciv/scenarios").unwrap() {
        let (path, mut text) = (entry.unwrap().path(), String::new());
        flate2::read::GzDecoder::new(fs::File::open(&path).unwrap())
            .read_to_string(&mut text)
            .unwrap();
        let values = || text.lines().filter_map(|line| line.split_once('='));
        let is_a_row = |key: &str| key.len() == 5 && key.starts_with("t0");
        let rows = Vec::from_iter(
            values().filter(|own| is_a_row(own.0)).map(|own| own.1.trim_matches('"')),
        );
        if rows.is_empty() {
            assert!(format::open(&path).is_err_and(|error| error.to_string().contains("no map")));
            continue;
        }
        let world = read(as_binary(&format::open(&path).unwrap())).unwrap();
        let (map, name) = (world.map(0), path.display());
        let mut letters = BTreeMap::<char, u64>::new();
        rows.concat().chars().for_each(|letter| *letters.entry(letter).or_default() += 1);
        let ours = map.plane(PlaneId::Terrain).tally(&map.all_cells()).unwrap();
        let sorted = |mut counts: Vec<u64>| {
            counts.retain(|&count| count > 0);
            counts.sort();
            counts
        };
        assert_eq!(
            sorted(ours.into_values().collect()),
            sorted(letters.into_values().collect()),
            "{name}"
        );
        // Freeciv writes each row of flat hexagons as two.
        let size = [rows[0].len() as u32, rows.len() as u32];
        let size = if map.projection == tilewright::grid::Projection::HEX_FLAT {
            [2 * size[0], size[1] / 2]
        } else {
            size
        };
        assert_eq!([map.size().width(), map.size().height()], size, "{name}");
        for (key, sort) in [("ncities", Sort::Structures), ("nunits", Sort::Units)] {
            let stated =
                values().filter(|own| own.0 == key).map(|own| own.1.parse::<u64>().unwrap());
            assert_eq!(map.entities.count(sort), stated.sum::<u64>(), "{name}: {key}");
        }
        opened += 1;
    }
    assert_eq!(opened, 11);
}
