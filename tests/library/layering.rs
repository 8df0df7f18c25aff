//! The modules depend on each other as `ARCHITECTURE.md` says.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The words in backticks.
fn quoted(text: &str) -> Vec<String> {
    text.split('`').skip(1).step_by(2).map(Into::into).collect()
}

/// Each module from the lowest up, with the crates that it alone may name.
fn documented_modules() -> Vec<(String, Vec<String>)> {
    let page = fs::read_to_string(Path::new(ROOT).join("ARCHITECTURE.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `"));
    rows.map(|row| {
        let cells: Vec<_> = row.split('|').collect();
        (quoted(cells[1]).remove(0), quoted(cells[3]))
    })
    .collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn code_under(path: &Path) -> String {
    if path.is_dir() {
        return entries(path).iter().map(|path| code_under(path)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn a_module_uses_only_those_below_it_and_no_crate_reserved_for_another() {
    let (modules, source) = (documented_modules(), Path::new(ROOT).join("src"));
    assert_eq!(entries(&source).iter().filter(|path| path.is_dir()).count(), modules.len());
    for (level, (module, _)) in modules.iter().enumerate() {
        let code = code_under(&source.join(module));
        for path in code.split("crate::").skip(1) {
            let used = path
                .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .next()
                .unwrap();
            let allowed = modules[..=level].iter().any(|(lower, _)| lower == used);
            assert!(allowed, "{module} uses crate::{used}");
        }
        let others = modules.iter().filter(|(other, _)| other != module);
        for reserved in others.flat_map(|(_, crates)| crates) {
            let starts_a_word = |(at, _)| !code[..at].ends_with(char::is_alphanumeric);
            assert!(
                !code.match_indices(&format!("{reserved}::")).any(starts_a_word),
                "{module} names {reserved}"
            );
        }
    }
}

#[test]
fn a_foreign_formats_types_stay_in_its_module() {
    let source = Path::new(ROOT).join("src");
    let elsewhere = entries(&source).into_iter().chain(entries(&source.join("format")));
    for path in elsewhere.filter(|path| !path.ends_with("format") && !path.ends_with("tiled")) {
        let code = code_under(&path);
        let mut words = code.split(|letter: char| !letter.is_alphanumeric());
        assert!(!words.any(|word| word == "Element"), "{} names Tiled's Element", path.display());
    }
}
