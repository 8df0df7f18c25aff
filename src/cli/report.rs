//! Printing a command's result, and its messages.

use std::io::{self, Write};

use serde_json::Value;

use super::Failure;
use crate::format::address;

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

/// Prints a message on standard error. One that cannot be printed must not stop the work.
pub fn tell(message: impl std::fmt::Display) {
    super::progress::clear();
    _ = writeln!(io::stderr(), "{}", without_secrets(message.to_string()));
}

/// Any message may quote an argument, and any argument may be an address.
pub fn without_secrets(mut message: String) -> String {
    for argument in std::env::args_os() {
        let argument = argument.to_string_lossy();
        // It may follow the name of an option.
        let start = argument.to_ascii_lowercase().find("http").unwrap_or(0);
        let typed = &argument[start..];
        if address::url_of(typed.as_ref()).is_some() {
            let shown = address::redacted(typed.as_ref()).display().to_string();
            message =
                message.replace(typed, &shown).replace(&typed.escape_debug().to_string(), &shown);
        }
    }
    message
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
        written => Ok(written.map_err(|error| format!("Cannot print the result: {error}"))?),
    }
}
