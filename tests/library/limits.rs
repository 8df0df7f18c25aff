//! A file that is at a limit of `docs/limits.md` opens, and one that is past it is refused with the place.

use std::fs;

use serde_json::{Value, json};
use tilewright::format;

use crate::studio::{fixture, read};

/// The path of a value in the frozen world, the value that a number gives, the limit, and words of the refusal.
type Limit = (&'static str, fn(&Value, usize) -> Value, usize, &'static str);

fn number(_: &Value, number: usize) -> Value {
    number.into()
}

fn copies_of_the_first(list: &Value, count: usize) -> Value {
    vec![list[0].clone(); count].into()
}

/// Each copy has a code and a name of its own.
fn more_kinds(list: &Value, count: usize) -> Value {
    let mut kinds = list.as_array().unwrap().clone();
    for number in kinds.len()..count {
        let mut kind = list[0].clone();
        kind["name"] = format!("Kind {number}").into();
        if let Some(code) = kind.get_mut("code") {
            *code = (1000 + number).into();
        }
        kinds.push(kind);
    }
    kinds.into()
}

const LIMITS: [Limit; 13] = [
    ("/maps/4/height_step", number, 256, "height_step"),
    ("/maps/4/sea_level", number, 255, "sea_level"),
    ("/maps/4/max_climb", number, 255, "max_climb"),
    ("/maps/4/rows/0/height/1", number, 255, "rows[0].height"),
    ("/maps/4/rows/0/ramp/1", number, 1, "rows[0].ramp"),
    ("/maps/4/layers/tiles:2/rules", copies_of_the_first, 500, "at most 500"),
    ("/maps/4/layers/tiles:2/rules/0/conditions", copies_of_the_first, 4096, "at most 4096"),
    ("/maps/4/layers/tiles:2/rules/0/tiles/0/at/0", number, 4, "from -4 to 4"),
    ("/maps/4/tiling/tile_size/0", number, 16_384, "tile_size"),
    ("/catalog/movements/0/terrains/Grass", number, 100, "terrains.Grass"),
    ("/catalog/movements/0/climb", number, 100, "climb"),
    ("/catalog/regions", more_kinds, 256, "256"),
    ("/tilesets/3/auto_tile_sets/0/terrains", more_kinds, 255, "255"),
];

#[test]
fn a_world_may_reach_each_limit_and_not_pass_it() {
    let text = fs::read_to_string(fixture("version-2/world.json")).unwrap();
    let world: Value = text.parse().unwrap();
    for (path, value_for, limit, words) in LIMITS {
        let [within, past] = [limit, limit + 1].map(|count| {
            let mut world = world.clone();
            let value = world.pointer_mut(path).expect(path);
            *value = value_for(value, count);
            read(world.to_string()).map(drop).map_err(|cause| cause.to_string())
        });
        assert_eq!(within, Ok(()), "{path}");
        let message = past.expect_err(path);
        assert!(message.contains(words), "{path}: {message}");
    }
}

#[test]
fn a_file_of_another_program_may_not_pass_a_limit() {
    let scenario = fs::read_to_string(fixture("two-towns.sav")).unwrap();
    let extras = Vec::from_iter((0..257).map(|number| format!("\"Extra {number}\""))).join(",");
    let letter = |number: u32| char::from(b'a' + (number % 26) as u8);
    let code =
        |number| format!("Q{}{}{}", letter(number), letter(number / 26), letter(number / 676));
    let maps = json!({ "maps": vec![json!({ "fileName": "a.tmx" }); 10_001] });
    let folder = tempfile::tempdir().unwrap();
    for (name, text, words) in [
        ("a.sav", scenario.replace("\"Irrigation\"", &extras), "more than 256 extras"),
        ("a.map", Vec::from_iter((0..4097).map(code)).join(", "), "over 4096 different codes"),
        ("b.map", ["Gg"; 65_537].join(","), "line 1"),
        ("a.world", maps.to_string(), "may have 10,000"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
        let message =
            format::load(&folder.path().join(name)).map(drop).expect_err(name).to_string();
        assert!(message.contains(name) && message.contains(words), "{message}");
    }
}
