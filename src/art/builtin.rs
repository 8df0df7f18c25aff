//! The art that is built into the program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use quick_xml::events::Event;
use rustc_hash::FxHashMap;

use super::{Pixels, svg};

static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");
static ICONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/icons");

static SAMPLE_ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample_maps/art");

/// The folder whose pictures stand in for art that cannot be found.
pub(super) const PLACEHOLDER: &str = "missing";

/// How far a terrain's props and a deposit extend from their cell's centre. Their canvas is larger.
const SCENERY_REACH: f32 = 86.0;

/// A file of `assets/art`.
#[derive(Clone, Copy)]
pub(super) struct Drawing {
    svg: &'static [u8],
    /// How far it extends from its centre, at the most.
    pub reach: f32,
}

impl Drawing {
    pub fn text(self) -> &'static str {
        str::from_utf8(self.svg).unwrap_or_default()
    }

    /// Whether it has no tags but the two of `svg`.
    pub fn is_empty(self) -> bool {
        self.svg.iter().filter(|&&byte| byte == b'<').nth(2).is_none()
    }

    /// The width and height of its canvas. No more than the first tag is read.
    fn size(self) -> Option<[f32; 2]> {
        let Event::Start(tag) = quick_xml::Reader::from_reader(self.svg).read_event().ok()? else {
            return None;
        };
        let side =
            |name| str::from_utf8(&tag.try_get_attribute(name).ok()??.value).ok()?.parse().ok();
        Some([side("width")?, side("height")?])
    }
}

fn file(path: &str) -> Option<&'static [u8]> {
    // `Dir` would look through all the files each time.
    static BY_PATH: LazyLock<FxHashMap<&str, &[u8]>> = LazyLock::new(|| {
        let (mut found, mut folders) = (FxHashMap::default(), vec![&ART]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            found.extend(folder.files().filter_map(|file| {
                Some((file.path().to_str()?.strip_suffix(".svg")?, file.contents()))
            }));
        }
        found
    });
    BY_PATH.get(path).copied()
}

pub(super) fn has(folder: &str, view: &str) -> bool {
    file(&format!("{folder}/{view}-1")).is_some()
}

pub(super) fn drawing(path: &str) -> Option<Drawing> {
    let drawing = Drawing { svg: file(path)?, reach: 0.0 };
    let [width, height] = drawing.size()?;
    Some(Drawing { reach: width.max(height) / 2.0, ..drawing })
}

/// `folder/view-1`, `folder/view-2` and so on.
pub(super) fn variants(folder: &str, view: &str) -> Vec<Drawing> {
    let is_scenery = !folder.contains('/') && file(&format!("{folder}/{view}-2")).is_some();
    let found = (1..).map_while(|number| {
        let path = format!("{folder}/{view}-{number}");
        if is_scenery {
            Some(Drawing { svg: file(&path)?, reach: SCENERY_REACH })
        } else {
            drawing(&path)
        }
    });
    found.collect()
}

/// The side, in cells, of the footprint that a folder's drawings were made for.
pub(super) fn footprint(folder: &str) -> f32 {
    let size = drawing(&format!("{folder}/square-1")).and_then(Drawing::size);
    // A drawing has half a cell to spare on each side.
    size.map_or(1.0, |[width, _]| (width / crate::grid::CELL_PIXELS as f32 - 1.0).max(1.0))
}

/// The drawings that can be a terrain's, or those that can be any other kind's.
pub fn builtin_names(for_terrain: bool) -> Vec<&'static str> {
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
