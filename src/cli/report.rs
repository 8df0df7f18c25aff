//! Printing a command's result.

use std::io::{self, Write};

use serde_json::Value;

use super::Failure;

/// Prints `json`, or else `lines` as an aligned table of labels and values.
pub fn print(as_json: bool, json: &Value, lines: &[(&str, String)]) -> Result<(), Failure> {
    let width = lines.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    let table = || {
        lines
            .iter()
            .map(|(label, value)| format!("{label:width$}  {}", on_one_line(value)))
            .collect::<Vec<_>>()
            .join("\n")
    };
    to_standard_output(|out| {
        writeln!(out, "{}", if as_json { format!("{json:#}") } else { table() })
    })
}

/// A name may hold line breaks, or what a terminal would take for an order.
pub fn on_one_line(text: &str) -> String {
    text.chars()
        .map(
            |letter| {
                if letter.is_control() {
                    letter.escape_default().to_string()
                } else {
                    letter.into()
                }
            },
        )
        .collect()
}

pub fn to_standard_output(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    super::progress::clear();
    let mut out = io::BufWriter::new(io::stdout());
    match write(&mut out).and_then(|()| out.flush()) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
