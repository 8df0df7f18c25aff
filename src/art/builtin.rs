//! The art that is built into the program.

use include_dir::{Dir, include_dir};

use super::{Pixels, svg};

static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");
static ICONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/icons");

/// The folder whose pictures stand in for art that cannot be found.
pub(super) const PLACEHOLDER: &str = "missing";

pub(super) fn source(path: &str) -> Option<&'static str> {
    ART.get_file(format!("{path}.svg"))?.contents_utf8()
}

/// The SVG text of `folder/view-1`, `folder/view-2` and so on.
pub(super) fn variants(folder: &str, view: &str) -> Vec<&'static str> {
    (1..).map_while(|number| source(&format!("{folder}/{view}-{number}"))).collect()
}

/// An icon from `assets/icons`, `side` pixels square.
pub fn icon(name: &str, side: usize) -> Option<Pixels> {
    svg::square(ICONS.get_file(format!("{name}.svg"))?.contents_utf8()?, side)
}
