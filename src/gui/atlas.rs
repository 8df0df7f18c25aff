//! One texture that holds the sprites in use, each at the density that it is shown at.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use eframe::egui::{
    Color32, ColorImage, Context, Rect, TextureHandle, TextureId, TextureOptions, Vec2, pos2, vec2,
};
use etagere::{AtlasAllocator, size2};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{background, sprites};
use crate::art::ArtView;
use crate::art::{Density, Gallery, Pixels, SpriteId};
use crate::render::Quad;

const FIRST_SIZE: [usize; 2] = [1024, 1024];
/// It grows to this when it is full, and beyond only if one view needs more.
const USUAL_SIDE: usize = 4096;
const MAX_SIDE: usize = 8192;
/// If it is full again within this many frames, it is too small for the view.
const SOON: u64 = 30;
/// Time in a frame for replacing stand-ins.
const ALLOWANCE: Duration = Duration::from_micros(700);

struct Page {
    texture: TextureHandle,
    allocator: AtlasAllocator,
    /// As shares of the texture's sides.
    places: FxHashMap<(SpriteId, Density), Rect>,
    made_in_frame: u64,
}

/// Where the sprites of some quads are.
pub struct Places {
    pub texture: TextureId,
    /// One for each quad.
    pub rects: Vec<Rect>,
    /// False while some are stand-ins of another density.
    pub are_sharp: bool,
}

pub struct Atlas {
    gallery: Arc<Gallery>,
    /// None is made until a sprite is shown.
    page: Option<Page>,
    is_drawing: Arc<AtomicBool>,
    /// What all its gallery's kinds have been drawn for.
    pub drawn_ahead: FxHashSet<(ArtView, Density)>,
    /// With the number of the frame in which it was spent.
    pub time_on_swatches: (u64, Duration),
}

impl Page {
    fn new(context: &Context, size: [usize; 2]) -> Self {
        Self {
            texture: context.load_texture(
                "atlas",
                ColorImage::filled(size, Color32::TRANSPARENT),
                TextureOptions::LINEAR,
            ),
            allocator: AtlasAllocator::new(size2(size[0] as i32, size[1] as i32)),
            places: FxHashMap::default(),
            made_in_frame: context.cumulative_frame_nr(),
        }
    }

    /// `None` if there is no room.
    fn add(&mut self, sprite: SpriteId, density: Density, pixels: &Pixels) -> Option<Rect> {
        // The filter reads one pixel outside. A tile repeats its edge there, and all else is clear.
        let (&Pixels { width, height, .. }, border) = (pixels, usize::from(sprite.is_tile()));
        let corner =
            self.allocator.allocate(size2(width as i32 + 2, height as i32 + 2))?.rectangle.min;
        let mut bordered = Vec::with_capacity((width + 2) * (height + 2));
        for y in 0..height + 2 * border {
            let row = &pixels.data[y.saturating_sub(border).min(height - 1) * width..][..width];
            let whole = row[..border].iter().chain(row).chain(&row[width - border..]);
            bordered.extend(whole.copied().map(sprites::premultiplied));
        }
        let image = ColorImage::new([width + 2 * border, height + 2 * border], bordered);
        self.texture.set_partial(
            [corner.x, corner.y].map(|at| at as usize + 1 - border),
            image,
            TextureOptions::LINEAR,
        );
        let per_pixel = Vec2::ONE / self.texture.resolution_vec2();
        let min = pos2((corner.x + 1) as f32 * per_pixel.x, (corner.y + 1) as f32 * per_pixel.y);
        let rect = Rect::from_min_size(min, vec2(width as f32, height as f32) * per_pixel);
        self.places.insert((sprite, density), rect);
        Some(rect)
    }
}

impl Atlas {
    pub fn new(gallery: Arc<Gallery>) -> Self {
        Self {
            gallery,
            page: None,
            is_drawing: Arc::default(),
            drawn_ahead: FxHashSet::default(),
            time_on_swatches: Default::default(),
        }
    }

    /// A sprite that has never been shown is drawn at once, so that none pops in. One that is at hand in
    /// another density is drawn in the background.
    pub fn place(
        &mut self,
        context: &Context,
        quads: &[Quad],
        mut density: Density,
    ) -> Option<Places> {
        let limit = context.input(|input| input.max_texture_side).min(MAX_SIDE);
        let mut page = self
            .page
            .take()
            .unwrap_or_else(|| Page::new(context, FIRST_SIZE.map(|side| side.min(limit))));
        let mut is_new = false;
        let places = loop {
            if let Some(places) = self.place_on(&mut page, quads, density) {
                break Some(places);
            }
            // What has been painted from the old texture in this frame keeps it until the frame's end.
            let [width, height] = page.texture.resolution();
            let must_grow =
                height < USUAL_SIDE || context.cumulative_frame_nr() < page.made_in_frame + SOON;
            let larger = if width > height { [width, width] } else { [2 * width, height] };
            let size = if must_grow && larger[0] <= limit { larger } else { [width, height] };
            if is_new && size == [width, height] {
                let Some(lower) = density.lower() else { break None };
                density = lower;
            }
            (page, is_new) = (Page::new(context, size), true);
        };
        self.page = Some(page);
        places
    }

    /// `None` if they do not all fit.
    fn place_on(&self, page: &mut Page, quads: &[Quad], density: Density) -> Option<Places> {
        let (mut rects, mut missing) = (Vec::with_capacity(quads.len()), FxHashSet::default());
        for quad in quads {
            rects.push(page.places.get(&(quad.sprite, density)).copied().unwrap_or_else(|| {
                missing.insert(quad.sprite);
                Rect::NOTHING
            }));
        }
        let (found, are_sharp) = self.add_missing(page, missing, density)?;
        if !found.is_empty() {
            for (rect, quad) in
                rects.iter_mut().zip(quads).filter(|(rect, _)| **rect == Rect::NOTHING)
            {
                *rect = found[&quad.sprite];
            }
        }
        Some(Places { texture: page.texture.id(), rects, are_sharp })
    }

    /// Returns the place of each, and whether none is a stand-in.
    fn add_missing(
        &self,
        page: &mut Page,
        missing: FxHashSet<SpriteId>,
        density: Density,
    ) -> Option<(FxHashMap<SpriteId, Rect>, bool)> {
        let (gallery, deadline) = (&self.gallery, Instant::now() + ALLOWANCE);
        let (mut found, mut now, mut later) = (FxHashMap::default(), Vec::new(), Vec::new());
        for sprite in missing {
            let stand_in =
                density.others().find_map(|other| page.places.get(&(sprite, other)).copied());
            let is_due = stand_in.is_none() || found.is_empty() || Instant::now() < deadline;
            let rect = if let Some(pixels) =
                is_due.then(|| gallery.ready_pixels(sprite, density)).flatten()
            {
                page.add(sprite, density, &pixels)?
            } else if let Some(rect) = stand_in {
                later.push(sprite);
                rect
            } else if let Some((other, pixels)) = density
                .others()
                .find_map(|other| Some((other, gallery.ready_pixels(sprite, other)?)))
                .filter(|(other, _)| *other < density)
            {
                later.push(sprite);
                page.add(sprite, other, &pixels)?
            } else {
                now.push(sprite);
                continue;
            };
            found.insert(sprite, rect);
        }
        // From close by, a few sprites at their full density would take longer than a frame.
        let quick = density.min(Density::for_scale(1.0));
        let drawn: Vec<_> = now.par_iter().map(|&sprite| gallery.pixels(sprite, quick)).collect();
        for (sprite, pixels) in now.into_iter().zip(drawn) {
            found.insert(sprite, page.add(sprite, quick, &pixels)?);
            later.extend((quick < density).then_some(sprite));
        }
        let are_sharp = later.is_empty();
        if !are_sharp && !self.is_drawing.swap(true, Ordering::Relaxed) {
            let (gallery, is_drawing) = (gallery.clone(), self.is_drawing.clone());
            background::spawn_gently(move || {
                later.into_par_iter().for_each(|sprite| drop(gallery.pixels(sprite, density)));
                is_drawing.store(false, Ordering::Relaxed);
            });
        }
        Some((found, are_sharp))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::ArtSet;
    use crate::document::Sample;
    use crate::render::Scene;
    use crate::storage::Blocking;

    fn quads_of_a_sample() -> (Atlas, Vec<Quad>) {
        let sample =
            Sample::all().find(|own| own.file_name().ends_with("highland-pass.json")).unwrap();
        let world = sample.load().unwrap();
        let (map, gallery) = (world.map(0), Arc::new(Gallery::of(&world.catalog)));
        let art = ArtSet::from_gallery(&world.catalog, &gallery).unwrap();
        let list = Scene::new(map, &art)
            .draw_list::<Blocking>(&map.projection.world_bounds(map.size()))
            .unwrap();
        (Atlas::new(gallery), list.quads)
    }

    #[test]
    fn every_sprite_shows_in_the_first_frame_and_is_sharp_soon_after_a_zoom() {
        let ((mut atlas, quads), context) = (quads_of_a_sample(), Context::default());
        context.input_mut(|input| input.max_texture_side = 8192);
        let mut place = |scale| {
            let places = atlas.place(&context, &quads, Density::for_scale(scale)).unwrap();
            assert!(places.rects.iter().all(Rect::is_positive));
            places.are_sharp
        };
        assert!(place(0.3));
        assert!(!place(0.6));
        let deadline = Instant::now() + Duration::from_secs(60);
        while !place(0.6) {
            assert!(Instant::now() < deadline);
        }
    }

    #[test]
    fn a_card_with_small_textures_still_shows_every_sprite() {
        let ((mut atlas, quads), context) = (quads_of_a_sample(), Context::default());
        context.input_mut(|input| input.max_texture_side = 1024);
        let places = atlas.place(&context, &quads, Density::for_scale(0.6)).unwrap();
        assert!(
            places
                .rects
                .iter()
                .all(|rect| rect.is_positive() && rect.max.x <= 1.0 && rect.max.y <= 1.0)
        );
    }
}
