//! What makes a JSON file that was typed, or saved by another program, easier to get right.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

/// The keys of the designer's own values, in which a fraction is a type of its own.
const TYPED_KEYS: [&str; 4] = ["properties", "default", "ours", "theirs"];

/// Rewrites `3.0` and `3e0` as `3` outside the [`TYPED_KEYS`], keeping every line and column.
pub fn with_whole_numbers(text: &str) -> Cow<'_, str> {
    let (bytes, mut mended) = (text.as_bytes(), Cow::Borrowed(text));
    let (mut at, mut last_string) = (0, "");
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        match byte {
            b'"' => {
                (last_string, at) = string_at(text, start);
            }
            b':' if TYPED_KEYS.contains(&last_string) => {
                let mut values = serde_json::Deserializer::from_str(&text[at..]).into_iter();
                // The parser will report a damaged one.
                let Some(Ok(IgnoredAny)) = values.next() else { break };
                at += values.byte_offset();
            }
            b'.' | b'e' | b'E' if start > 0 && bytes[start - 1].is_ascii_digit() => {
                let is_numeric = |byte: &&u8| byte.is_ascii_digit() || b".eE+-".contains(byte);
                at += bytes[at..].iter().take_while(is_numeric).count();
                let number = start
                    - bytes[..start].iter().rev().take_while(|byte| byte.is_ascii_digit()).count()
                    ..at;
                let whole = text[number.clone()]
                    .parse::<f64>()
                    .ok()
                    .filter(|value| value.fract() == 0.0 && *value < 9e15);
                if let Some(digits) = whole
                    .map(|value| format!("{value:<0$}", number.len()))
                    .filter(|digits| digits.len() == number.len())
                {
                    mended.to_mut().replace_range(number, &digits);
                }
            }
            _ => {}
        }
    }
    mended
}

/// What is between the quotes that open at `start`, and where the text goes on after them.
fn string_at(text: &str, start: usize) -> (&str, usize) {
    let mut end = start + 1;
    while let Some(&byte) = text.as_bytes().get(end).filter(|&&byte| byte != b'"') {
        end += if byte == b'\\' { 2 } else { 1 };
    }
    (text.get(start + 1..end).unwrap_or_default(), end + 1)
}

/// A key that one object has twice, and the line of the second. A parser would keep one and lose the other.
pub fn repeated_key(text: &str) -> Option<(&str, usize)> {
    let (mut at, mut last_string, mut keys, mut open) = (0, ("", 0), Vec::new(), Vec::new());
    while let Some(&byte) = text.as_bytes().get(at) {
        at += 1;
        match byte {
            b'"' => {
                last_string = string_at(text, at - 1);
                at = last_string.1;
            }
            b':' => keys.push(last_string),
            b'{' => open.push(keys.len()),
            b'}' => {
                let first = open.pop()?;
                keys[first..].sort_unstable();
                if let Some(&[_, (key, end)]) =
                    keys[first..].array_windows().find(|[a, b]| a.0 == b.0)
                {
                    return Some((key, text[..end].matches('\n').count() + 1));
                }
                keys.truncate(first);
            }
            _ => {}
        }
    }
    None
}

/// The line of the value at a path such as `maps[0].rows[4].kind`, or of the last on the way that is
/// there. `None` if not even the first is.
pub fn line_of(text: &str, path: &str) -> Option<usize> {
    let step = |value: &mut &str, key: &str| {
        let inner = match key.strip_suffix(']').and_then(|index| index.parse::<usize>().ok()) {
            Some(index) => *serde_json::from_str::<Vec<&RawValue>>(value).ok()?.get(index)?,
            None => *serde_json::from_str::<BTreeMap<String, &RawValue>>(value).ok()?.get(key)?,
        };
        *value = inner.get();
        Some(value.as_ptr().addr() - text.as_ptr().addr())
    };
    let at = path.split(['.', '[']).scan(text, step).last()?;
    Some(text[..at].matches('\n').count() + 1)
}

/// The line of the first mark that git leaves where it could not merge.
pub fn conflict_marker(text: &str) -> Option<usize> {
    Some(text[..memchr::memmem::find(text.as_bytes(), b"\n<<<<<<<")?].matches('\n').count() + 2)
}
