//! Pictures as textures, and draw lists as meshes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, TextureFilter, TextureHandle,
    TextureOptions, Vec2, pos2,
};
use image::RgbaImage;

use super::atlas::Atlas;
use crate::art::ArtView;
use crate::art::{ArtSet, Density, KEPT_GALLERIES, Pixels, Rgba};
use crate::grid::Projection;
use crate::render::Facet;
use crate::render::{Quad, Swatch};
use crate::world::{Catalog, PlaneId, Rgb};

const MAX_PICTURE_TEXTURE: u32 = 2048;
/// More than the starter catalog has, and less than a gallery keeps.
const MAX_DRAWN_AHEAD: usize = 500;
/// Time in a frame for drawing swatches that have never been shown. The rest wait for the next.
const SWATCH_ALLOWANCE: Duration = Duration::from_millis(20);

pub fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub const fn premultiplied(Rgba([red, green, blue, alpha]): Rgba) -> Color32 {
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

/// `picture` is where its picture is in the texture.
#[inline]
pub fn facet_vertices(facet: &Facet, picture: Rect, origin: Pos2, zoom: Vec2) -> [Vertex; 4] {
    facet.map(|own| Vertex {
        pos: origin + Vec2::from(own.at) * zoom,
        uv: picture.min + picture.size() * Vec2::from(own.uv),
        color: premultiplied(own.colour),
    })
}

pub struct Sprites {
    pub art: Arc<ArtSet>,
    atlas: Arc<Mutex<Atlas>>,
}

impl Sprites {
    /// It may read the designer's pictures, so call it in the background.
    pub fn shared(context: &Context, catalog: &Arc<Catalog>) -> Arc<Self> {
        let (key, art) = (Id::unique("sprites"), ArtSet::shared(catalog));
        let mut kept: Vec<Arc<Self>> = context.data(|data| data.get_temp(key)).unwrap_or_default();
        let same =
            kept.extract_if(.., |sprites| Arc::ptr_eq(&sprites.art.gallery, &art.gallery)).last();
        let atlas = same.map_or_else(
            || Arc::new(Mutex::new(Atlas::new(art.gallery.clone()))),
            |same| same.atlas.clone(),
        );
        let sprites = Arc::new(Self { art, atlas });
        kept.insert(0, sprites.clone());
        kept.truncate(KEPT_GALLERIES);
        context.data_mut(|data| data.insert_temp(key, kept));
        sprites
    }

    /// Quick. `None` if the catalog needs a picture that these lack.
    pub fn for_catalog(&self, catalog: &Arc<Catalog>) -> Option<Arc<Self>> {
        let art = Arc::new(ArtSet::from_gallery(catalog, &self.art.gallery)?);
        Some(Arc::new(Self { art, atlas: self.atlas.clone() }))
    }

    /// Has the art that panning may bring into view drawn in the background. `scale` is in pixels for a world pixel.
    pub fn draw_ahead(&self, shape: ArtView, scale: f32) {
        // Any closer, this stands in until the sharp one is ready.
        let density = Density::for_scale(scale.min(1.0));
        if self.atlas().drawn_ahead.insert((shape, density)) {
            let art = self.art.clone();
            std::thread::spawn(move || {
                crate::storage::leave_a_core_to_the_window();
                art.slow_sprites(shape)
                    .take(MAX_DRAWN_AHEAD)
                    .for_each(|sprite| drop(art.gallery.pixels(sprite, density)))
            });
        }
    }

    fn atlas(&self) -> MutexGuard<'_, Atlas> {
        self.atlas.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Paints some sprites of a list, once with the list's origin at each of `origins`. Returns false if
    /// a later frame will be sharper.
    pub fn paint(
        &self,
        painter: &Painter,
        quads: &[Quad],
        origins: &[Pos2],
        zoom: Vec2,
        tint: Rgba,
    ) -> bool {
        self.paint_with_facets(painter, (quads, &[]), origins, zoom, tint)
    }

    /// Like [`Self::paint`], for a list that may be draped.
    pub fn paint_with_facets(
        &self,
        painter: &Painter,
        (quads, facets): (&[Quad], &[Facet]),
        origins: &[Pos2],
        zoom: Vec2,
        tint: Rgba,
    ) -> bool {
        if quads.is_empty() || origins.is_empty() {
            return true;
        }
        let density = Density::for_scale(zoom.max_elem() * painter.pixels_per_point());
        let Some(places) = self.atlas().place(painter.ctx(), quads, density) else { return true };
        let (mut mesh, count) = (Mesh::with_texture(places.texture), quads.len() * origins.len());
        mesh.vertices.reserve(4 * count);
        for &origin in origins {
            for (quad, whole) in quads.iter().zip(&places.rects) {
                if let Some(facet) = quad.facet {
                    mesh.vertices.extend(facet_vertices(
                        &facets[facet as usize],
                        *whole,
                        origin,
                        zoom,
                    ));
                    continue;
                }
                let (start, side) = quad.part.share();
                let part = Rect::from_min_size(
                    whole.min + whole.size() * Vec2::from(start),
                    whole.size() * side,
                );
                let color = premultiplied(if tint == Rgba::WHITE {
                    quad.tint
                } else {
                    quad.tint.tinted(tint)
                });
                let vertex =
                    |at: [f32; 2], uv| Vertex { pos: origin + Vec2::from(at) * zoom, uv, color };
                let [a, b, c, d] = quad.corners();
                mesh.vertices.extend([
                    vertex(a, part.left_top()),
                    vertex(b, part.right_top()),
                    vertex(c, part.right_bottom()),
                    vertex(d, part.left_bottom()),
                ]);
            }
        }
        let firsts = (0..count as u32).map(|quad| 4 * quad);
        mesh.indices.extend(firsts.flat_map(|at| [at, at + 1, at + 2, at, at + 2, at + 3]));
        painter.add(mesh);
        if !places.are_sharp {
            painter.ctx().request_repaint();
        }
        places.are_sharp
    }

    /// Draws one thing as large as fits `rect`, but no larger than life.
    pub fn paint_swatch(
        &self,
        painter: &Painter,
        swatch: Swatch,
        projection: Projection,
        rect: Rect,
    ) {
        // What is scrolled out of view need not be drawn.
        if !painter.clip_rect().intersects(rect) {
            return;
        }
        let (began, frame) = (Instant::now(), painter.ctx().cumulative_frame_nr());
        let spent = Some(self.atlas().time_on_swatches).filter(|(when, _)| *when == frame);
        let spent = spent.unwrap_or_default().1;
        if spent > SWATCH_ALLOWANCE {
            return painter.ctx().request_repaint();
        }
        let list = swatch.draw_list(&self.art, projection);
        let corners: Vec<_> =
            list.quads.iter().flat_map(|quad| quad.corners()).map(Pos2::from).collect();
        // A route fills only the middle of its sprite.
        let filled = if matches!(swatch, Swatch::Value(PlaneId::Route(_), _)) { 0.55 } else { 1.0 };
        let bounds = Rect::from_points(&corners).scale_from_center(filled);
        let zoom = (rect.size() / bounds.size()).min_elem().min(1.0);
        let origin = rect.center() - bounds.center().to_vec2() * zoom;
        self.paint(painter, &list.quads, &[origin], Vec2::splat(zoom), Rgba::WHITE);
        // One that was at hand must not count, or a long list would never be shown whole.
        if began.elapsed() > Duration::from_millis(1) {
            self.atlas().time_on_swatches = (frame, spent + began.elapsed());
        }
    }
}
