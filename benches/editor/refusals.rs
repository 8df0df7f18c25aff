//! What it costs to refuse a small file that claims more than it holds.

use std::fs;

use super::large::{megabytes, watched};
use super::{lies, milliseconds};

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    println!("| refusing | size | time | memory |\n| --- | --- | --- | --- |");
    for (command, files) in
        [("check", lies::worlds()), ("new out.twm --size 8x8 --from-image", lies::pictures())]
    {
        for (name, bytes, _) in files {
            fs::write(folder.path().join(name), &bytes).unwrap();
            let (time, peak) = watched(folder.path(), &format!("{command} {name}"), 1);
            println!(
                "| `{name}` | {} bytes | {} | {} |",
                bytes.len(),
                milliseconds(time),
                megabytes(peak)
            );
        }
    }
    println!();
}
