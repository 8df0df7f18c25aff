//! Printing a command's result.

use std::io::{self, Write};

use serde_json::Value;

use super::Failure;

/// Prints `json`, or else `lines` as an aligned table of labels and values.
pub fn print(as_json: bool, json: &Value, lines: &[(&str, String)]) -> Result<(), Failure> {
    super::progress::clear();
    let width = lines.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    let table = || {
        lines
            .iter()
            .map(|(label, value)| format!("{label:width$}  {value}"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    match writeln!(io::stdout(), "{}", if as_json { format!("{json:#}") } else { table() }) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
