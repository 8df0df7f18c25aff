//! The addresses of worlds on servers, and keeping their secrets out of files and messages.
//!
//! A login (`user:password@`) and a query (`?signature=…`) are secrets. An address that is stored or
//! shown has an ellipsis in the place of each, which also tells that it must be asked for again.

use std::path::{Path, PathBuf};

const LEFT_OUT: &str = "…";

/// The address, if `path` is one.
pub fn url_of(path: &Path) -> Option<&str> {
    let is_web = |text: &&str| {
        text.split_once("://").is_some_and(|(scheme, _)| {
            ["http", "https"].iter().any(|web| scheme.trim().eq_ignore_ascii_case(web))
        })
    };
    path.to_str().filter(is_web)
}

/// An address in the parts that are public, and whether it has the others.
struct AddressParts<'a> {
    scheme: &'a str,
    has_login: bool,
    /// From the host on, as it was typed.
    rest: &'a str,
}

fn has_a_valid_port(authority: &str) -> bool {
    let host = authority.rsplit(['@', ']']).next().unwrap_or_default();
    host.split_once(':').is_none_or(|(_, port)| port.is_empty() || port.parse::<u16>().is_ok())
}

impl<'a> AddressParts<'a> {
    fn of(url: &'a str) -> Self {
        let (scheme, rest) = url.split_once("://").unwrap_or(("", url));
        // A path may have an `@` too. But a password with a slash in it makes the address invalid.
        let host_ends = rest.find(['/', '?', '#']).filter(|&end| has_a_valid_port(&rest[..end]));
        match rest[..host_ends.unwrap_or(rest.len())].rfind('@') {
            Some(at) => Self { scheme, has_login: true, rest: &rest[at + 1..] },
            None => Self { scheme, has_login: false, rest },
        }
    }

    fn host_and_path(&self) -> &'a str {
        self.rest.split(['?', '#']).next().unwrap_or_default()
    }
}

/// What may be stored and shown of an address. Any other path is left as it is.
pub fn redacted(path: &Path) -> PathBuf {
    let Some(parts) = url_of(path).map(AddressParts::of) else { return path.into() };
    let login = if parts.has_login { format!("{LEFT_OUT}@") } else { String::new() };
    let has_query = parts.rest[parts.host_and_path().len()..].starts_with('?');
    let query = if has_query { format!("?{LEFT_OUT}") } else { String::new() };
    format!("{}://{login}{}{query}", parts.scheme, parts.host_and_path()).into()
}

/// Whether [`redacted`] has taken something from it that opening it needs.
pub fn lacks_its_secret(path: &Path) -> bool {
    url_of(path).is_some_and(|url| {
        url.contains(&format!("://{LEFT_OUT}@")) || url.ends_with(&format!("?{LEFT_OUT}"))
    })
}

/// The name of the file that a path or an address leads to.
pub fn file_name(path: &Path) -> String {
    match url_of(path).map(AddressParts::of) {
        Some(parts) => {
            let name = parts.host_and_path().rsplit('/').next().unwrap_or_default();
            #[cfg(feature = "http")]
            let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
            name.into()
        }
        None => path.file_name().unwrap_or_default().to_string_lossy().into(),
    }
}

/// Up to its last slash, with no secrets.
pub(super) fn folder_of(url: &str) -> String {
    let parts = AddressParts::of(url);
    let whole = parts.host_and_path();
    format!("{}://{}", parts.scheme, whole.rsplit_once('/').map_or(whole, |(folder, _)| folder))
}

/// For the address of a picture, which is never fetched.
pub(super) fn without_login(url: &str) -> String {
    match url_of(url.as_ref()).map(AddressParts::of) {
        Some(AddressParts { scheme, rest, .. }) => format!("{scheme}://{rest}"),
        None => url.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_and_a_query_are_left_out_and_nothing_else() {
        for (typed, shown) in [
            ("http://ann:hunter2@host/a.twm", "http://…@host/a.twm"),
            ("HTTPS://host:81/a.twm?signature=s/e@cret#x", "HTTPS://host:81/a.twm?…"),
            ("http://ann:p@ss@host/a.twm?s", "http://…@host/a.twm?…"),
            ("http://ann:pa/s?s#@host/a.twm", "http://…@host/a.twm"),
            ("https://host/maps@1.0/my world.twm", "https://host/maps@1.0/my world.twm"),
            ("maps/a@b?.twm", "maps/a@b?.twm"),
        ] {
            assert_eq!(redacted(typed.as_ref()).to_str(), Some(shown));
            assert_eq!(redacted(shown.as_ref()).to_str(), Some(shown));
            assert_eq!(lacks_its_secret(shown.as_ref()), typed != shown);
        }
    }
}
