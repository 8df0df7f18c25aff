//! The atlas on the graphics card, and draw lists as meshes.

use std::sync::Arc;

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions,
    pos2, vec2,
};

use crate::art::{ATLAS_SCALE, ArtSet, Atlas, LEVELS, Pixels, Rgba};
use crate::grid::Projection;
use crate::render::{DrawList, Swatch};
use crate::world::{Catalog, Rgb};

pub fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn premultiplied(Rgba([red, green, blue, alpha]): Rgba) -> Color32 {
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

pub fn image(pixels: &Pixels) -> ColorImage {
    ColorImage::new(
        [pixels.width, pixels.height],
        pixels.data.iter().copied().map(premultiplied).collect(),
    )
}

pub fn picture_texture(context: &Context, picture: &image::RgbaImage) -> TextureHandle {
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    context.load_texture(
        "picture",
        ColorImage::from_rgba_unmultiplied(size, picture),
        TextureOptions::LINEAR,
    )
}

pub struct Sprites {
    pub art: Arc<ArtSet>,
    levels: [TextureHandle; LEVELS],
}

impl Sprites {
    /// Slow the first time for a catalog, so call it in the background.
    pub fn shared(context: &Context, catalog: &Arc<Catalog>) -> Arc<Self> {
        let key = Id::unique("sprites");
        let kept = context.data(|data| data.get_temp::<Arc<Self>>(key));
        kept.filter(|sprites| sprites.art.catalog == *catalog).unwrap_or_else(|| {
            let art = ArtSet::shared(catalog);
            // Not `load_texture`, which assumes a small size limit until the first frame has run.
            let levels = art.atlas.levels.each_ref().map(|level| {
                let (manager, image) = (context.tex_manager(), image(level).into());
                let id = manager.write().alloc("atlas".into(), image, TextureOptions::LINEAR);
                TextureHandle::new(manager, id)
            });
            let sprites = Arc::new(Self { art, levels });
            context.data_mut(|data| data.insert_temp(key, sprites.clone()));
            sprites
        })
    }

    /// An empty mesh whose texture suits drawing at `zoom` points per world pixel.
    pub fn mesh(&self, painter: &Painter, zoom: f32) -> Mesh {
        Mesh::with_texture(
            self.levels[Atlas::level_for(zoom * painter.pixels_per_point() / ATLAS_SCALE)].id(),
        )
    }

    /// Adds a list's sprites, with the list's origin at `origin`.
    pub fn append(&self, mesh: &mut Mesh, list: &DrawList, origin: Pos2, zoom: f32, tint: Rgba) {
        let atlas = &self.art.atlas;
        let per_pixel =
            [atlas.levels[0].width, atlas.levels[0].height].map(|side| 1.0 / side as f32);
        let first = mesh.vertices.len() as u32;
        mesh.vertices.reserve(4 * list.quads.len());
        for quad in &list.quads {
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
        let quads = (0..list.quads.len() as u32).map(|quad| first + 4 * quad);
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
            &list,
            rect.center() - bounds.center().to_vec2() * zoom,
            zoom,
            Rgba::WHITE,
        );
        painter.add(mesh);
    }
}
