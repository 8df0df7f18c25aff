//! SVG art to pixels.

use std::sync::LazyLock;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

use super::{ATLAS_SCALE, Pixels, Rgba};

/// What art paints with where the owner's colour goes.
const OWNER_PAINT: &str = "currentColor";

/// A picture cropped to what it shows.
pub(super) struct Cutout {
    pub pixels: Pixels,
    /// From the point that it stands on to its top left corner, in world pixels.
    pub offset: [f32; 2],
}

fn parse(svg: &str) -> Option<Tree> {
    Tree::from_str(svg, &Options::default(), &Resolvers::default()).ok()
}

fn render(tree: &Tree, [width, height]: [usize; 2], transform: Transform) -> Option<Pixels> {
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

/// A drawing that has text in it, in the font of the window if that is at hand.
pub fn lettered(svg: &str, size: [usize; 2]) -> Option<Pixels> {
    render(&parse_preferring(svg, &[])?, size, Transform::identity())
}

pub(super) fn width(svg: &str) -> Option<f32> {
    Some(parse(svg)?.size().width())
}

/// A drawing that stands on its centre, enlarged by `scale`; `None` if it is empty.
pub(super) fn cutout(svg: &str, scale: f32) -> Option<Cutout> {
    let tree = parse(svg)?;
    let (drawn, density) = (tree.root().abs_stroke_bounding_box()?, scale * ATLAS_SCALE);
    let (left, top) = ((drawn.left() * density).floor(), (drawn.top() * density).floor());
    let size = [drawn.right() * density - left, drawn.bottom() * density - top]
        .map(|side| side.ceil() as usize);
    let pixels =
        render(&tree, size, Transform::from_scale(density, density).post_translate(-left, -top))?;
    let offset = [
        left / ATLAS_SCALE - scale * tree.size().width() / 2.0,
        top / ATLAS_SCALE - scale * tree.size().height() / 2.0,
    ];
    Some(Cutout { pixels, offset })
}

/// Splits a drawing into what is the same for every owner, and a white mask to be tinted and laid
/// over that. The mask is the difference between a black owner and a white one.
pub(super) fn cutout_with_owner_mask(svg: &str, scale: f32) -> Option<(Cutout, Option<Cutout>)> {
    if !svg.contains(OWNER_PAINT) {
        return Some((cutout(svg, scale)?, None));
    }
    let mut base = cutout(&svg.replace(OWNER_PAINT, "#000"), scale)?;
    let mut mask = cutout(&svg.replace(OWNER_PAINT, "#fff"), scale)?;
    for (base, mask) in base.pixels.data.iter_mut().zip(&mut mask.pixels.data) {
        let cover = mask.0[1].saturating_sub(base.0[1]);
        *mask = Rgba([cover; 4]);
        // The mask will hide part of the base, so strengthen what must show through it.
        let through =
            |channel: u8| (u32::from(channel) * 255 / u32::from(255 - cover).max(1)).min(255) as u8;
        let alpha =
            if base.alpha() == 255 { 255 } else { through(base.alpha().saturating_sub(cover)) };
        *base = Rgba([
            through(base.0[0]).min(alpha),
            through(base.0[1]).min(alpha),
            through(base.0[2]).min(alpha),
            alpha,
        ]);
    }
    Some((base, Some(mask)))
}
