//! The art that is built into the program.

use include_dir::{Dir, include_dir};

use super::{Pixels, svg};

static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");
static ICONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/icons");

static SAMPLE_ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample_maps/art");

/// The folder whose pictures stand in for art that cannot be found.
pub(super) const PLACEHOLDER: &str = "missing";

pub(super) fn source(path: &str) -> Option<&'static str> {
    ART.get_file(format!("{path}.svg"))?.contents_utf8()
}

/// The SVG text of `folder/view-1`, `folder/view-2` and so on.
pub(super) fn variants(folder: &str, view: &str) -> Vec<&'static str> {
    (1..).map_while(|number| source(&format!("{folder}/{view}-{number}"))).collect()
}

/// The side, in cells, of the footprint that a folder's drawings were made for.
pub(super) fn footprint(folder: &str) -> f32 {
    let width = source(&format!("{folder}/square-1")).and_then(svg::width);
    // A drawing has half a cell to spare on each side.
    width.map_or(1.0, |width| (width / crate::grid::CELL_PIXELS as f32 - 1.0).max(1.0))
}

/// The drawings that can be a terrain's, or those that can be any other kind's.
pub fn builtin_names(for_terrain: bool) -> Vec<&'static str> {
    let has = |name: &str, view| source(&format!("{name}/{view}-1")).is_some();
    let names = ART.dirs().filter_map(|folder| folder.path().to_str());
    let suited = |name: &&str| {
        if for_terrain { has(name, "ground") } else { !has(name, "ground") && has(name, "square") }
    };
    names.filter(|name| *name != PLACEHOLDER).filter(suited).collect()
}

/// A sample that is built in has no folder, so its pictures are built in under their own paths.
pub fn sample_picture(path: &str) -> Option<&'static [u8]> {
    Some(SAMPLE_ART.get_file(path.strip_prefix("art/")?)?.contents())
}

/// An icon from `assets/icons`, `side` pixels square.
pub fn icon(name: &str, side: usize) -> Option<Pixels> {
    svg::square(ICONS.get_file(format!("{name}.svg"))?.contents_utf8()?, side)
}
