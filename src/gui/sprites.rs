//! The atlas on the graphics card, and draw lists as meshes.

use std::sync::Arc;

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, TextureFilter, TextureHandle,
    TextureOptions, Vec2, pos2, vec2,
};
use image::RgbaImage;

use crate::art::{ATLAS_SCALE, ArtSet, Atlas, KEPT_GALLERIES, LEVELS, Pixels, Rgba};
use crate::grid::Projection;
use crate::render::{Quad, Swatch};
use crate::world::{Catalog, Rgb};

const MAX_PICTURE_TEXTURE: u32 = 2048;

pub fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn premultiplied(Rgba([red, green, blue, alpha]): Rgba) -> Color32 {
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

pub fn image(pixels: &Pixels) -> ColorImage {
    ColorImage::new(
        [pixels.width, pixels.height],
        pixels.data.iter().copied().map(premultiplied).collect(),
    )
}

/// Shrunk, if need be, to a size that every graphics card takes.
pub fn picture_texture(context: &Context, picture: &RgbaImage) -> TextureHandle {
    let (width, height) = picture.dimensions();
    let longest = width.max(height);
    if longest > MAX_PICTURE_TEXTURE {
        let [width, height] = [width, height].map(|side| {
            (u64::from(side) * u64::from(MAX_PICTURE_TEXTURE) / u64::from(longest)).max(1) as u32
        });
        return picture_texture(context, &image::imageops::thumbnail(picture, width, height));
    }
    let options =
        TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
    context.load_texture(
        "picture",
        ColorImage::from_rgba_unmultiplied([width as usize, height as usize], picture),
        options,
    )
}

/// Draws a texture as large as fits, in the middle of `room`, and returns where.
pub fn paint_fitted(painter: &Painter, texture: &TextureHandle, room: Rect) -> Rect {
    let size = texture.resolution_vec2();
    let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
    painter.image(
        texture.id(),
        rect,
        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    rect
}

pub struct Sprites {
    pub art: Arc<ArtSet>,
    levels: [TextureHandle; LEVELS],
}

impl Sprites {
    /// Slow the first time for a catalog, so call it in the background.
    pub fn shared(context: &Context, catalog: &Arc<Catalog>) -> Arc<Self> {
        let (key, art) = (Id::unique("sprites"), ArtSet::shared(catalog));
        let mut kept: Vec<Arc<Self>> = context.data(|data| data.get_temp(key)).unwrap_or_default();
        let same =
            kept.extract_if(.., |sprites| Arc::ptr_eq(&sprites.art.gallery, &art.gallery)).last();
        let levels =
            same.map_or_else(|| upload(context, &art.gallery.atlas), |same| same.levels.clone());
        let sprites = Arc::new(Self { art, levels });
        kept.insert(0, sprites.clone());
        kept.truncate(KEPT_GALLERIES);
        context.data_mut(|data| data.insert_temp(key, kept));
        sprites
    }

    /// Quick. `None` if the catalog needs a picture that these lack.
    pub fn for_catalog(&self, catalog: &Arc<Catalog>) -> Option<Arc<Self>> {
        let art = Arc::new(ArtSet::from_gallery(catalog, &self.art.gallery)?);
        Some(Arc::new(Self { art, levels: self.levels.clone() }))
    }

    /// An empty mesh whose texture suits drawing at `zoom` points per world pixel.
    pub fn mesh(&self, painter: &Painter, zoom: f32) -> Mesh {
        Mesh::with_texture(
            self.levels[Atlas::level_for(zoom * painter.pixels_per_point() / ATLAS_SCALE)].id(),
        )
    }

    /// Adds some sprites of a list, with the list's origin at `origin`.
    pub fn append(&self, mesh: &mut Mesh, quads: &[Quad], origin: Pos2, zoom: Vec2, tint: Rgba) {
        let atlas = &self.art.gallery.atlas;
        let per_pixel =
            [atlas.levels[0].width, atlas.levels[0].height].map(|side| 1.0 / side as f32);
        let first = mesh.vertices.len() as u32;
        mesh.vertices.reserve(4 * quads.len());
        for quad in quads {
            let ([left, top], [width, height]) = quad.part.of(atlas.sprite(quad.sprite));
            let [left, right] = [left, left + width].map(|x| x * per_pixel[0]);
            let [top, bottom] = [top, top + height].map(|y| y * per_pixel[1]);
            let color =
                premultiplied(if tint == Rgba::WHITE { quad.tint } else { quad.tint.tinted(tint) });
            let vertex = |[x, y]: [f32; 2], u, v| Vertex {
                pos: origin + vec2(x, y) * zoom,
                uv: pos2(u, v),
                color,
            };
            let [a, b, c, d] = quad.corners();
            mesh.vertices.extend([
                vertex(a, left, top),
                vertex(b, right, top),
                vertex(c, right, bottom),
                vertex(d, left, bottom),
            ]);
        }
        let quads = (0..quads.len() as u32).map(|quad| first + 4 * quad);
        mesh.indices.extend(quads.flat_map(|at| [at, at + 1, at + 2, at, at + 2, at + 3]));
    }

    /// Draws one thing as large as fits `rect`, but no larger than life.
    pub fn paint_swatch(
        &self,
        painter: &Painter,
        swatch: Swatch,
        projection: Projection,
        rect: Rect,
    ) {
        let list = swatch.draw_list(&self.art, projection);
        let corners: Vec<_> =
            list.quads.iter().flat_map(|quad| quad.corners()).map(Pos2::from).collect();
        let bounds = Rect::from_points(&corners);
        let zoom = (rect.size() / bounds.size()).min_elem().min(1.0);
        let mut mesh = self.mesh(painter, zoom);
        self.append(
            &mut mesh,
            &list.quads,
            rect.center() - bounds.center().to_vec2() * zoom,
            Vec2::splat(zoom),
            Rgba::WHITE,
        );
        painter.add(mesh);
    }
}

/// A level that is too large for the graphics card is replaced by the next.
fn upload(context: &Context, atlas: &Atlas) -> [TextureHandle; LEVELS] {
    let limit = context.input(|input| input.max_texture_side);
    let fits = |level: &Pixels| level.width.max(level.height) <= limit;
    let first = atlas.levels.iter().position(fits).unwrap_or(LEVELS - 1);
    std::array::from_fn(|level| {
        let (manager, image) =
            (context.tex_manager(), image(&atlas.levels[level.max(first)]).into());
        let id = manager.write().alloc("atlas".into(), image, TextureOptions::LINEAR);
        TextureHandle::new(manager, id)
    })
}
