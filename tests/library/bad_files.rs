//! Files that cannot be opened say why.

use tilewright::format;

use crate::formats::small_world;
use crate::studio::{as_binary, as_json, read};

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
    let text = as_json(&small_world()).replace("\"version\": 1", "\"version\": 99, \"moons\": 2");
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
        ("\"terrain\": 7", "\"terrain\": [7,7]", "there are 2 values, but the width is 12"),
        ("\"y\": 1,", "\"y\": 0,", "row 0 is given twice"),
        ("\"width\": 12", "\"width\": 70000", "sides run from 1 to 65,536"),
        (
            "\"properties\": {}",
            r#""properties": {"a": 9223372036854775809}"#,
            "signed 64-bit integer",
        ),
        ("\"wrap\"", "\"warp\"", "unknown field `warp`"),
        ("\"Ore\": 0", "\"Ore\": -1", "(maps[0].rows[0].materials.Ore)"),
    ] {
        let message = complaint(text.replacen(right, wrong, 1));
        assert!(message.contains(expected), "{message}");
    }
}
