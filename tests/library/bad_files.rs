//! Files that cannot be opened say why.

use tilewright::format;

use crate::formats::small_world;
use crate::lies;
use crate::studio::{as_binary, as_json, fixture, read};

fn complaint(bytes: impl Into<Vec<u8>>) -> String {
    read(bytes).map(drop).expect_err("it was read").to_string()
}

#[test]
fn a_missing_file_is_named() {
    let error = format::load("nowhere/lost.twm".as_ref()).unwrap_err().to_string();
    assert_eq!(error, "Cannot open nowhere/lost.twm: there is no such file or folder");
}

#[test]
fn empty_and_foreign_files_are_called_that() {
    for empty in ["", " \r\n", "\u{feff}"] {
        assert_eq!(complaint(empty), "the file is empty");
    }
    for foreign in [&b"\x89PNG\r\n\x1a\n...."[..], b"hello", b"[1, 2]", br#"{"name": "a package"}"#]
    {
        assert_eq!(complaint(foreign), "it is not a Tilewright world or a Tiled map");
    }
}

#[test]
fn a_file_cut_off_anywhere_is_called_cut_off() {
    let world = small_world();
    for bytes in [as_binary(&world), as_json(&world).trim_end().into()] {
        for end in (1..bytes.len()).step_by(7) {
            let message = complaint(&bytes[..end]);
            assert!(message.contains("cut off"), "after {end} bytes: {message}");
        }
    }
}

#[test]
fn a_newer_version_is_named_whatever_else_has_changed() {
    let text = as_json(&small_world()).replace("\"version\": 2", "\"version\": 99, \"moons\": 2");
    let mut binary = as_binary(&small_world());
    binary[8] = 99;
    for bytes in [text.into_bytes(), binary] {
        assert!(complaint(bytes).contains("newer Tilewright (format version 99"));
    }
}

#[test]
fn no_byte_of_a_binary_file_can_change_unnoticed() {
    let bytes = as_binary(&small_world());
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        assert!(read(damaged).is_err(), "byte {at}");
    }
}

#[test]
fn a_mistake_in_json_is_given_its_place_and_cause() {
    let text = as_json(&small_world());
    for (right, wrong, expected) in [
        (
            r#""kind":"Village""#,
            r#""kind":"Vilage""#,
            "maps[0].rows[4].structures[0].kind: the catalog has no structure called \"Vilage\"",
        ),
        (
            "\"terrain\": 7",
            "\"terrain\": 99",
            "rows[0].terrain: the catalog has no terrain with the code 99",
        ),
        ("\"terrain\": 7", "\"terrain\": [7,7]", "the list is 2 long, but the width is 12"),
        ("\"y\": 1,", "\"y\": 0,", "terrain: it is given twice for row 0"),
        ("\"width\": 12", "\"width\": 70000", "sides run from 1 to 65,536"),
        (
            "\"properties\": {}",
            r#""properties": {"a": 9223372036854775809}"#,
            "signed 64-bit integer",
        ),
        ("\"Ore\": 0", "\"Ore\": 250, \"Ore\": 0", "the key \"Ore\" is given twice"),
        ("\"format\"", "\"fromat\"", "a world has \"format\": \"tilewright\""),
        (
            "\"layered\"",
            "\"angled\", \"stagger\": \"x/odd\"",
            "stagger: only a layered or a hexagonal map has one",
        ),
        ("\"y\": 1,", "\"y\": -1,", "expected a whole number from 0"),
        ("\"wrap\"", "\"warp\"", "unknown field `warp`"),
        ("\"Ore\": 0", "\"Ore\": -1", "(maps[0].rows[0].materials.Ore)"),
    ] {
        let message = complaint(text.replacen(right, wrong, 1));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_misspelling_gets_its_line_and_the_nearest_name() {
    let text = as_json(&small_world());
    for (right, wrong, nearest) in [
        (r#""kind":"Village""#, r#""kind":"Vilage""#, "Village"),
        ("\"wrap\"", "\"warp\"", "wrap"),
        ("\"freely\"", "\"frely\"", "freely"),
    ] {
        let (message, line) = (
            complaint(text.replacen(right, wrong, 1)),
            text[..text.find(right).unwrap()].lines().count(),
        );
        assert!(
            message.starts_with(&format!("line {line},"))
                && message.ends_with(&format!("Did you mean \"{nearest}\"?")),
            "{message}"
        );
    }
}

#[test]
fn conflict_markers_are_called_that() {
    let text =
        as_json(&small_world()).replacen("  \"version\"", "<<<<<<< HEAD\r\n  \"version\"", 1);
    assert!(complaint(text).starts_with("line 3: the file has git's conflict markers"));
}

#[test]
fn whole_numbers_may_be_written_as_fractions() {
    let text = as_json(&small_world()).replacen(
        "\"properties\": {}",
        r#""properties": {"ratio":2.0,"said":"1.0 \"2.0"}"#,
        1,
    );
    let retyped = text
        .replace("\"version\": 2", "\"version\": 2.0")
        .replace("\"width\": 12", "\"width\": 1.2e1")
        .replace("\"terrain\": 7,", "\"terrain\": 7.00,");
    assert_eq!(as_json(&read(retyped).unwrap()), text);
    assert!(complaint(text.replace("\"width\": 12", "\"width\": 12.5")).contains("maps[0].width"));
}

#[test]
fn a_whole_fraction_of_the_designers_own_stays_a_fraction() {
    let text = std::fs::read_to_string(fixture("version-2/world.json")).unwrap();
    for [whole, fraction] in [
        [r#""default":30,"#, r#""default":30.0,"#],
        [r#""default":30,"range":[0.0,99.0]"#, r#""default":[1.0,2]"#],
        [r#""ours":48,"theirs":64"#, r#""ours":48.0,"theirs":{"speed":64.0}"#],
    ] {
        assert!(as_json(&read(text.replace(whole, fraction)).unwrap()).contains(fraction));
    }
}

#[test]
fn every_cut_and_a_thousand_flipped_bits_give_an_error_or_the_same_world() {
    let (bytes, mut dice) = (as_binary(&small_world()), fastrand::Rng::with_seed(1));
    assert!((0..bytes.len()).all(|end| read(&bytes[..end]).is_err()));
    let bytes = as_binary(&crate::studio::sample("wardens-cross.json"));
    for _ in 0..1000 {
        let mut damaged = bytes.clone();
        damaged[dice.usize(..bytes.len())] ^= 1 << dice.u8(..8);
        assert!(read(damaged).ok().is_none_or(|world| as_binary(&world) == bytes));
    }
}

#[test]
fn a_file_that_claims_more_than_it_holds_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refuse = |(name, bytes, cause): lies::Lie,
                  open: fn(&std::path::Path) -> Option<format::FileError>| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let message = open(&folder.path().join(name)).expect(name).to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    };
    lies::worlds().into_iter().for_each(|lie| refuse(lie, |path| format::load(path).err()));
    lies::pictures()
        .into_iter()
        .for_each(|lie| refuse(lie, |path| format::open_picture(path).err()));
}

#[test]
fn a_binary_file_that_could_not_be_opened_is_never_written() {
    let mut world = small_world();
    world.map_mut(0).name = "a".repeat(33 << 20);
    let refusal = format::twm::write(&world, std::io::Cursor::new(Vec::new())).unwrap_err();
    assert!(refusal.to_string().contains("save it as .json"));
}
