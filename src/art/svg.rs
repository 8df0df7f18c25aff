//! SVG art to pixels.

use std::sync::LazyLock;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

use super::figure::Area;
use super::{Density, Pixels, Rgba};

pub(super) fn parse(svg: &str) -> Option<Tree> {
    Tree::from_str(svg, &Options::default(), &Resolvers::default()).ok()
}

pub(super) fn render(
    tree: &Tree,
    [width, height]: [usize; 2],
    transform: Transform,
) -> Option<Pixels> {
    let mut pixmap = Pixmap::new(width as u32, height as u32)?;
    resvg::render(tree, transform, &mut pixmap.as_mut());
    Some(Pixels {
        width,
        height,
        data: pixmap.data().as_chunks().0.iter().map(|&pixel| Rgba(pixel)).collect(),
    })
}

/// The whole drawing, stretched to `size`.
pub(super) fn render_scaled(tree: &Tree, size: [usize; 2]) -> Option<Pixels> {
    let scale = Transform::from_scale(
        size[0] as f32 / tree.size().width(),
        size[1] as f32 / tree.size().height(),
    );
    render(tree, size, scale)
}

pub(super) fn square(svg: &str, side: usize) -> Option<Pixels> {
    render_scaled(&parse(svg)?, [side; 2])
}

/// What Linux, Windows and macOS usually mean by sans-serif.
const USUAL_FONTS: [&str; 3] = ["DejaVu Sans", "Arial", "Helvetica"];

/// The system's fonts and, with the `cli` feature, one of our own. Finding them is slow.
static FONTS: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    #[cfg(feature = "cli")]
    fonts.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.into());
    fonts.load_system_fonts();
    fonts
});

/// Sans-serif is the first of `preferred` that is there, or else the first font of all.
fn parse_preferring(svg: &str, preferred: &'static [&str]) -> Option<Tree> {
    let font = FontdbResolver::new(move || {
        let families = || FONTS.faces().filter_map(|face| Some(face.families.first()?.0.as_str()));
        let usual = preferred.iter().copied().find(|name| families().any(|own| own == *name));
        let mut fonts = FONTS.clone();
        fonts.set_sans_serif_family(usual.or(families().next()).unwrap_or_default());
        fonts
    });
    Tree::from_str(svg, &Options::default(), &Resolvers { font: &font, ..Resolvers::default() })
        .ok()
}

pub(super) fn parse_with_fonts(svg: &str) -> Option<Tree> {
    parse_preferring(svg, &USUAL_FONTS)
}

/// With the font of the window, if that is at hand. `words` are all that the drawing says.
pub(super) fn parse_lettered(svg: &str, words: &str) -> Option<Tree> {
    // Our own font has Latin, Greek and Cyrillic, so those need not wait for the system's fonts.
    #[cfg(feature = "cli")]
    if words
        .chars()
        .all(|letter| matches!(letter, ' '..='\u{17f}' | 'Α'..='ω' | 'А'..='я' | '–'..='…'))
    {
        let font = FontdbResolver::new(|| {
            let mut fonts = fontdb::Database::new();
            fonts.load_font_source(fontdb::Source::Binary(std::sync::Arc::new(
                epaint_default_fonts::UBUNTU_LIGHT,
            )));
            let family = fonts.faces().find_map(|face| Some(face.families.first()?.0.clone()));
            fonts.set_sans_serif_family(family.unwrap_or_default());
            fonts
        });
        return Tree::from_str(
            svg,
            &Options::default(),
            &Resolvers { font: &font, ..Resolvers::default() },
        )
        .ok();
    }
    let _ = words;
    parse_preferring(svg, &[])
}

/// A drawing that has text in it, in the font of the window if that is at hand.
pub fn lettered(svg: &str, size: [usize; 2]) -> Option<Pixels> {
    render(&parse_lettered(svg, svg)?, size, Transform::identity())
}

/// The box of all that a drawing shows, from its centre, when it is enlarged by `scale`. Its sides are
/// whole pixels at every density. `None` if it is empty.
pub(super) fn area_drawn(tree: &Tree, scale: f32) -> Option<Area> {
    let (drawn, step) = (tree.root().abs_stroke_bounding_box()?, Density::LEAST.scale().recip());
    let centre = [tree.size().width() / 2.0, tree.size().height() / 2.0];
    let (start, length) = ([drawn.left(), drawn.top()], [drawn.width(), drawn.height()]);
    Some(Area {
        offset: [0, 1].map(|axis| scale * (start[axis] - centre[axis]) - 0.5),
        size: length.map(|length| ((scale * length + 1.0) / step).ceil() * step),
    })
}

/// The part of a drawing that [`area_drawn`] found, on a picture of `size`.
pub(super) fn render_area(tree: &Tree, scale: f32, area: Area, size: [usize; 2]) -> Option<Pixels> {
    let transform =
        Transform::from_translate(-tree.size().width() / 2.0, -tree.size().height() / 2.0)
            .post_scale(scale, scale)
            .post_translate(-area.offset[0], -area.offset[1])
            .post_scale(size[0] as f32 / area.size[0], size[1] as f32 / area.size[1]);
    render(tree, size, transform)
}
