//! The world as text that any JSON parser can read and git can merge. See `docs/json-format.md`.

mod leniency;
mod line;
#[cfg(feature = "editing")]
mod merge;
mod read;
mod row;
mod write;

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

#[cfg(feature = "editing")]
pub use merge::{Merged, merge, resolve};
pub use read::read;
pub(super) use read::read_with_version;
#[cfg(feature = "schema")]
pub use read::schema;
pub use write::{estimated_bytes, write};

use super::{Cause, VERSION};
use crate::world::suggestion;

/// The value of the `format` key, which tells our files from other JSON.
const FORMAT_NAME: &str = "tilewright";

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    decode_as(encoding_rs::UTF_8, bytes, &['{'])
}

/// A byte-order mark counts before `encoding`. The text must start with one of `brackets`.
pub(super) fn decode_as<'a>(
    encoding: &'static encoding_rs::Encoding,
    bytes: &'a [u8],
    brackets: &[char],
) -> Result<Cow<'a, str>, Cause> {
    decode_starting(encoding, bytes, |first| brackets.contains(&first))
}

/// Like [`decode_as`], for a format that may start with anything. Each line ends in a line feed alone.
#[cfg(feature = "editing")]
pub(super) fn decode_text<'a>(
    encoding: &'static encoding_rs::Encoding,
    bytes: &'a [u8],
) -> Result<Cow<'a, str>, Cause> {
    let text = decode_starting(encoding, bytes, |_| true)?;
    if !text.contains('\r') {
        return Ok(text);
    }
    // MUDs end a line with the two the other way round.
    Ok(text.replace("\r\n", "\n").replace("\n\r", "\n").replace('\r', "\n").into())
}

fn decode_starting<'a>(
    encoding: &'static encoding_rs::Encoding,
    bytes: &'a [u8],
    can_start: impl Fn(char) -> bool,
) -> Result<Cow<'a, str>, Cause> {
    let (text, _, malformed) = encoding.decode(bytes);
    if text.trim().is_empty() {
        return Err(Cause::Empty);
    }
    if !text.trim_start().starts_with(can_start) {
        return Err(Cause::Foreign);
    }
    if let Some(line) = leniency::conflict_marker(&text) {
        return Err(Cause::invalid(
            format!("line {line}"),
            "the file has git's conflict markers in it; finish the merge, which `tilewright merge` can do",
        ));
    }
    match malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
        // A character that is broken at the very end is left for the parser to report as a cut.
        Some(at) if at + char::REPLACEMENT_CHARACTER.len_utf8() < text.len() => {
            let line = text[..at].matches('\n').count() + 1;
            Err(Cause::invalid(
                format!("line {line}"),
                format!("the text is not {}; save it again in that encoding", encoding.name()),
            ))
        }
        _ => Ok(text),
    }
}

/// Read first, so that a foreign or newer file is not reported by the first key we do not know.
#[derive(Deserialize)]
struct Identity {
    #[serde(default)]
    format: Value,
    #[serde(default)]
    version: Value,
    tilewidth: Option<IgnoredAny>,
    game_memory: Option<IgnoredAny>,
}

pub(super) fn names_a_world(bytes: &[u8]) -> bool {
    let identity = decode(bytes).and_then(|text| skim::<Identity>(&text));
    identity.is_ok_and(|identity| {
        identity.format.as_str().is_some_and(|name| name.eq_ignore_ascii_case(FORMAT_NAME))
    })
}

pub(super) fn names_a_tiled_file(bytes: &[u8]) -> bool {
    decode(bytes)
        .and_then(|text| skim::<Identity>(&text))
        .is_ok_and(|identity| identity.tilewidth.is_some())
}

/// Takes `3.0` for the whole number 3.
pub(super) fn parse_whole<T: DeserializeOwned>(text: &str) -> Result<T, Cause> {
    // Nearly every file needs no mending.
    match serde_json::from_str(text) {
        Ok(parsed) => refuse_repeated_keys(text).map(|()| parsed),
        Err(_) => parse(&leniency::with_whole_numbers(text)),
    }
}

/// Of a file whose `format` is `name`, if this build can read it.
pub(super) fn version_of(text: &str, name: &str) -> Result<u32, Cause> {
    let Identity { format, version, game_memory, .. } = skim(text)?;
    if !format.as_str().is_some_and(|found| found.eq_ignore_ascii_case(name)) {
        let is_mistyped = game_memory.is_some() && name == FORMAT_NAME;
        return Err(if is_mistyped {
            Cause::invalid("format", format!("a world has \"format\": {name:?}, and this does not"))
        } else {
            Cause::Foreign
        });
    }
    match version.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as u64) {
        Some(version) if version > VERSION.into() => Err(Cause::Newer(version)),
        Some(version @ 1..) => Ok(version as u32),
        _ if version.is_null() => Err(Cause::invalid("version", "it is missing")),
        _ => Err(Cause::invalid("version", format!("{version} is not a format version"))),
    }
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Cause> {
    let parsed = skim(text)?;
    refuse_repeated_keys(text).map(|()| parsed)
}

fn refuse_repeated_keys(text: &str) -> Result<(), Cause> {
    match leniency::repeated_key(text) {
        Some((key, line)) => {
            Err(Cause::invalid(format!("line {line}"), format!("the key \"{key}\" is given twice")))
        }
        None => Ok(()),
    }
}

/// Serde's words for what it expected, and ours.
const PLAIN_WORDS: [(&str, &str); 9] = [
    ("expected u8", "expected a whole number from 0 to 255"),
    ("expected u16", "expected a whole number from 0 to 65535"),
    ("expected u32", "expected a whole number from 0 to 4294967295"),
    ("expected u64", "expected a whole number, 0 or more"),
    ("expected usize", "expected a whole number, 0 or more"),
    ("expected i16", "expected a whole number from -32768 to 32767"),
    ("expected i32", "expected a whole number from -2147483648 to 2147483647"),
    ("expected f64", "expected a number"),
    ("invalid escape", "invalid escape; in a path, write / or \\\\ for \\"),
];

fn skim<T: DeserializeOwned>(text: &str) -> Result<T, Cause> {
    // Following the path takes as long as parsing, and only an error needs it.
    if let Ok(parsed) = serde_json::from_str(text) {
        return Ok(parsed);
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    let parsed = serde_path_to_error::deserialize(&mut parser).map_err(|error| {
        let (path, error) = (error.path().to_string(), error.into_inner());
        // Serde calls a number that ends at its sign or its point invalid, even at the end of the text.
        match text.ends_with(['.', '-'])
            && error.is_syntax()
            && error.line() == text.lines().count()
        {
            true => Cause::CutOff(format!("at line {}", error.line())),
            false => explain(&error, &path),
        }
    })?;
    parser.end().map_err(|error| explain(&error, "."))?;
    Ok(parsed)
}

fn explain(error: &serde_json::Error, path: &str) -> Cause {
    let (line, column) = (error.line(), error.column());
    if error.is_eof() {
        return Cause::CutOff(format!("at line {line}"));
    }
    let message = error.to_string();
    let reason = message.trim_end_matches(&format!(" at line {line} column {column}"));
    let inside = if error.is_data() && path != "." { format!(" ({path})") } else { String::new() };
    // Serde quotes the key that it found, and then those that it knows.
    let mut quoted = reason.split('`').skip(1).step_by(2);
    let hint = quoted
        .next()
        .filter(|_| reason.starts_with("unknown field"))
        .map(|found| suggestion(found, quoted))
        .unwrap_or_default();
    let plain = PLAIN_WORDS
        .iter()
        .find_map(|(own, plain)| Some(format!("{}{plain}", reason.strip_suffix(own)?)));
    let reason = plain.as_deref().unwrap_or(reason);
    Cause::invalid(format!("line {line}, column {column}{inside}"), format!("{reason}{hint}"))
}
