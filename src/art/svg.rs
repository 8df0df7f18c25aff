//! SVG art to pixels.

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

/// The whole drawing, stretched to `side` pixels each way.
pub(super) fn square(svg: &str, side: usize) -> Option<Pixels> {
    let tree = parse(svg)?;
    let scale = Transform::from_scale(
        side as f32 / tree.size().width(),
        side as f32 / tree.size().height(),
    );
    render(&tree, [side; 2], scale)
}

/// A drawing that has text in it, in the system's fonts and, with the `cli` feature, one of our own.
pub fn lettered(svg: &str, size: [usize; 2]) -> Option<Pixels> {
    let font = FontdbResolver::new(|| {
        let mut fonts = fontdb::Database::new();
        #[cfg(feature = "cli")]
        fonts.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.into());
        fonts.load_system_fonts();
        let first = fonts.faces().find_map(|face| Some(face.families.first()?.0.clone()));
        fonts.set_sans_serif_family(first.unwrap_or_default());
        fonts
    });
    let tree = Tree::from_str(
        svg,
        &Options::default(),
        &Resolvers { font: &font, ..Resolvers::default() },
    )
    .ok()?;
    render(&tree, size, Transform::identity())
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
