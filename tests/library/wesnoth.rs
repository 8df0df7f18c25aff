//! Battle for Wesnoth's maps, both ways.

use std::fs;

use tilewright::format::{self, wesnoth};
use tilewright::grid::{Cell, Projection, Stagger, Wrap};
use tilewright::tools::Tool;
use tilewright::world::World;

use crate::studio::{Studio, as_binary, grid, read};
use crate::tiled::Files;

const MAP: &str = "_off^_usr, Wo, Ww^Bw/\n1 Kh, Gs^Fp, lake Hh^Vhh\nZq^Yy, Mm^Xm, 2 Gg\n";

fn exported(files: &Files, world: &World) -> (String, String) {
    let path = files.0.path().join("out.map");
    let remarks = wesnoth::export(world, 0, &path).unwrap().remarks.join("\n");
    (fs::read_to_string(path).unwrap(), remarks)
}

#[test]
fn codes_become_fitting_terrains_with_villages_and_starts() {
    let studio = Studio::of(Files::new().open("a.map", MAP).unwrap());
    let kind = |x, y| {
        studio
            .world()
            .catalog
            .terrains
            .by_code(studio.map().terrain(Cell::new(x, y)).unwrap())
            .unwrap()
    };
    assert_eq!(
        [(1, 0), (2, 0), (1, 1), (2, 1), (0, 2)].map(|(x, y)| kind(x, y).name.as_str()),
        ["Deep water", "Bridge Ww^Bw/", "Forest", "Hills", "Zq^Yy"]
    );
    assert!(kind(2, 0).passable && !kind(1, 2).passable && !kind(0, 0).passable);
    assert_eq!(studio.map().projection.stagger(), Some(Stagger::EvenColumns));
    assert_eq!((studio.standing().len(), studio.problems()), (4, vec![]));
}

#[test]
fn a_file_as_people_save_it_is_written_back_clean() {
    let files = Files::new();
    for text in [
        MAP.to_owned(),
        MAP.replace('\n', "\r"),
        MAP.replacen('\n', "\r", 1),
        format!("\u{feff}{}\r\n\r\n", MAP.replace('\n', "\r\n")),
        format!("border_size=1\nusage=map\n\n{}", MAP.replace(", ", "  \t,   ")),
    ] {
        let world = read(as_binary(&files.open("A.MAP", text).unwrap())).unwrap();
        assert_eq!(exported(&files, &world), (MAP.into(), String::new()));
    }
}

#[test]
fn what_is_no_map_is_refused_with_its_place() {
    for (text, fault) in [
        ("Gg, Gg\n\nGg, Gg, Gg\n", "line 3: the row is 3 wide, and line 1 is 2 wide"),
        ("Gg, Gg\nGg, \n", "line 2, cell 2: it is empty"),
        ("Gg, Grassland\n", "line 1, cell 2: \"Grassland\" is not a terrain's code"),
        ("usage=map\n", "it has no rows"),
    ] {
        let error = Files::new().open("a.map", text).unwrap_err();
        assert!(error.contains("a.map") && error.contains(fault), "{error}");
    }
}

#[test]
fn a_map_that_was_painted_here_gets_a_border_and_a_list_of_what_is_left_out() {
    let (mut studio, files) =
        (Studio::new(grid(2, 2, Projection::HEX_FLAT, Wrap::None)), Files::new());
    for (name, at) in
        [("Snow", (0, 0)), ("Player start", (1, 0)), ("Village", (0, 1)), ("Archers", (1, 1))]
    {
        studio.choose(Tool::Brush, name).sized(1).click(at);
    }
    let (text, remarks) = exported(&files, studio.world());
    assert_eq!(text, "Aa, Aa, Gg, Gg\nAa, Aa, 1 Gg, Gg\nGg, Gg^Vh, Gg, Gg\nGg, Gg, Gg, Gg\n");
    assert!(remarks.contains("units: 1"), "{remarks}");
    let refusal = wesnoth::export(Studio::plain().world(), 0, &files.0.path().join("b.map"));
    assert!(refusal.is_err_and(|error| error.to_string().contains("flat hexagons")));
}

#[test]
#[ignore = "needs Debian's wesnoth-1.16-data"]
fn every_map_of_the_game_comes_back_with_every_cell_the_same() {
    let cells = |text: &str| {
        let cell = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        Vec::from_iter(text.trim().lines().map(|row| Vec::from_iter(row.split(',').map(cell))))
    };
    let (mut folders, mut count) = (vec![std::path::PathBuf::from("/usr/share/games/wesnoth")], 0);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if format::has_extension(&path, "map") {
                let world = read(as_binary(&format::open(&path).unwrap())).unwrap();
                let (text, remarks) = exported(&Files::new(), &world);
                assert!(
                    cells(&text) == cells(&fs::read_to_string(&path).unwrap()),
                    "{}",
                    path.display()
                );
                assert_eq!(remarks, "");
                count += 1;
            }
        }
    }
    assert_eq!(count, 83);
}

#[test]
fn a_start_with_a_bracket_in_its_name_leaves_a_file_that_opens() {
    let files = Files::new();
    for name in ["{a}", "<a>"] {
        let world = files.open("a.map", format!("usage=map\n{name} Gg, Gg\n")).unwrap();
        let text = exported(&files, &world).0;
        assert_eq!(text, "_a_ Gg, Gg\n");
        assert_eq!(files.open("b.map", text).unwrap().map(0).entities.total(), 1);
    }
}
