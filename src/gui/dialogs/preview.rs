//! A picture of a map that does not exist yet.

use std::sync::Arc;

use eframe::egui::{Context, Sense, TextureHandle, Ui, vec2};

use crate::art::{ArtSet, TileArt};
use crate::generate::{Ground, NewWorldError, new_world};
use crate::grid::{Grid, Size};
use crate::gui::background::Derived;
use crate::gui::{sprites, theme};
use crate::render::{Scene, picture};
use crate::world::{Catalog, Map, Tileset};

/// A larger map is previewed by a smaller one of the same proportions, so as to keep up with a drag.
const MAX_CELLS: f64 = 330_000.0;
const PICTURE_SIDE: u32 = 640;

pub fn draw(context: &Context, catalog: &Arc<Catalog>, map: &Map) -> Option<TextureHandle> {
    let art = ArtSet::shared(catalog);
    let tiles = TileArt::of(map);
    let drawn =
        picture(&Scene { tiles: tiles.as_ref(), ..Scene::new(map, &art) }, PICTURE_SIDE).ok()?;
    Some(sprites::picture_texture(context, &drawn))
}

pub fn frame(ui: &mut Ui, height: f32, texture: Option<&TextureHandle>) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, theme::colours(ui).canvas);
    if let Some(texture) = texture {
        sprites::paint_fitted(ui.painter(), texture, rect.shrink(3.0));
    }
}

/// With the tilesets that draw the catalog's kinds.
type Blueprint = (Arc<Catalog>, Vec<Arc<Tileset>>, Grid, Ground);

/// Of a new map, made in the background.
#[derive(Default)]
pub struct Preview(Derived<Blueprint, Result<Option<TextureHandle>, NewWorldError>>);

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, blueprint: Blueprint) {
        let context = ui.ctx().clone();
        let made = self.0.follow(ui.ctx(), blueprint, |key| {
            let (catalog, looks, grid, mut ground) = key.clone();
            // A smaller map would have other starts.
            let shrink = if ground.players() > 0 {
                1.0
            } else {
                (MAX_CELLS / grid.size.cells() as f64).sqrt()
            };
            let [width, height] = [grid.size.width(), grid.size.height()]
                .map(|side| ((f64::from(side) * shrink) as u32).next_multiple_of(2));
            if let (Ground::Generated(_, population), true) = (&mut ground, shrink < 1.0) {
                *population = Default::default();
            }
            let grid = if shrink < 1.0 {
                Grid { size: Size::clamped(width, height), ..grid }
            } else {
                grid
            };
            move || {
                let mut world = new_world(catalog.clone(), grid, &ground)?;
                world.draw_with(&looks);
                Ok(draw(&context, &world.catalog, world.map(0)))
            }
        });
        frame(ui, 190.0, made.and_then(|made| made.as_ref().ok()?.as_ref()));
        // The form says what is wrong with a wrap.
        if let Some(Err(error)) = made
            && !matches!(error, NewWorldError::Wrap(_) | NewWorldError::Read(_))
        {
            ui.colored_label(theme::colours(ui).error, format!("This cannot be made: {error}."));
        }
    }
}
