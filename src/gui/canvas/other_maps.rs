//! The maps that lie round the shown one, faded, at their places.

use std::sync::Arc;

use eframe::egui::{Align2, Color32, Context, Painter, Pos2, Rect, TextureHandle, pos2};
use rustc_hash::FxHashMap;

use super::Canvas;
use super::labels::{TAG, tag};
use super::pane::Pane;
use crate::art::{ArtSet, TileArt, TileBasis};
use crate::document::Session;
use crate::grid::ViewTurn;
use crate::grid::{Projection, WorldPos, WorldRect};
use crate::gui::background::Derived;
use crate::gui::sprites;
use crate::gui::tile_sheets::TileSheets;
use crate::render::{Scene, TileLayerRenderer, picture, picture_area};
use crate::tools::Pointer;
use crate::world::{Map, MapKey};

const PICTURE_SIDE: u32 = 1024;
const OPACITY: f32 = 0.45;
/// Only so many of the nearest are drawn.
const MAX_SHOWN: usize = 48;

/// Equal for as long as the map is not edited.
#[derive(Clone)]
struct Unedited(Map);

impl PartialEq for Unedited {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }
}

#[derive(Default)]
pub struct OtherMaps {
    pictures: FxHashMap<MapKey, Derived<Unedited, Option<TextureHandle>>>,
    /// Those in view, with their names and where they are in this projection.
    shown: Vec<(MapKey, String, WorldRect)>,
    projection: Projection,
}

/// Where the picture of `other` lies in the world of the map that `own` draws.
fn area_of(other: &Map, own: &TileLayerRenderer) -> Option<WorldRect> {
    let ([x, y], [left, top]) =
        (other.place.as_ref()?.at.map(f64::from), own.map.place.as_ref()?.at.map(f64::from));
    // Only its geometry is asked for, so the art need not be its own.
    let theirs = TileLayerRenderer::new(other, own.art, other.grid())?;
    let (area, corner) = (picture_area(other, other.projection, 0), theirs.picture_corner());
    let [min, max] = [area.min, area.max].map(|at| {
        let [across, down] = theirs.pixels_for([at.x - corner.x, at.y - corner.y]);
        own.stepped(own.picture_corner(), [across + x - left, down + y - top])
    });
    Some(WorldRect { min, max })
}

impl OtherMaps {
    pub fn follow(
        &mut self,
        context: &Context,
        session: &Session,
        art: &Arc<ArtSet>,
        tiles: Option<&TileSheets>,
        canvas: &Canvas,
    ) {
        let map = session.map();
        self.shown.clear();
        self.projection = map.projection;
        let pane = canvas.panes.iter().find(|pane| {
            map.place.is_some()
                && pane.projection() == map.projection
                && pane.turn() == ViewTurn::NONE
        });
        let (Some(pane), Some(tiles)) = (pane, tiles) else { return self.pictures.clear() };
        let Some(own) = TileLayerRenderer::new(map, &tiles.art, map.grid()) else { return };
        let view = pane.visible_area();
        let others = session
            .world()
            .levels()
            .filter(|(_, other)| other.key != map.key)
            .filter_map(|(_, other)| Some((other, area_of(other, &own)?)));
        let mut seen = Vec::from_iter(others.filter(|(_, area)| {
            area.min.x < view.max.x
                && view.min.x < area.max.x
                && area.min.y < view.max.y
                && view.min.y < area.max.y
        }));
        seen.sort_by_key(|(_, area)| {
            (area.centre().x - view.centre().x).hypot(area.centre().y - view.centre().y) as i64
        });
        seen.truncate(MAX_SHOWN);
        if self.pictures.len() > 2 * MAX_SHOWN {
            self.pictures.retain(|key, _| seen.iter().any(|(other, _)| other.key == *key));
        }
        for (other, area) in seen {
            self.pictures.entry(other.key).or_default().follow_gently(
                context,
                Unedited(other.clone()),
                |Unedited(other)| {
                    let (context, other, art, known) =
                        (context.clone(), other.clone(), art.clone(), tiles.art.clone());
                    move || {
                        let tiles =
                            TileBasis::of(&other).map(|basis| TileArt::load(&basis, Some(&known)));
                        let drawn = picture(
                            &Scene { tiles: tiles.as_ref(), ..Scene::new(&other, &art) },
                            PICTURE_SIDE,
                        )
                        .ok()?;
                        Some(sprites::picture_texture(&context, &drawn))
                    }
                },
            );
            self.shown.push((other.key, other.name.clone(), area));
        }
    }

    pub fn at(&self, pointer: Pointer) -> Option<MapKey> {
        let WorldPos { x, y } = pointer.projection.lattice_to_world(pointer.at);
        let is_under = |area: &WorldRect| {
            (area.min.x..area.max.x).contains(&x) && (area.min.y..area.max.y).contains(&y)
        };
        self.shown
            .iter()
            .find(|(.., area)| pointer.projection == self.projection && is_under(area))
            .map(|(key, ..)| *key)
    }

    pub(super) fn paint(&self, painter: &Painter, pane: &Pane) {
        for (key, name, area) in self.shown.iter().filter(|_| pane.projection() == self.projection)
        {
            let rect =
                Rect::from_min_max(pane.view_to_screen(area.min), pane.view_to_screen(area.max));
            if let Some(Some(texture)) = self.pictures.get(key).and_then(Derived::latest) {
                painter.image(
                    texture.id(),
                    rect,
                    Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                    Color32::WHITE.gamma_multiply(OPACITY),
                );
            }
            if rect.intersect(pane.rect).size().min_elem() > 60.0 {
                tag(
                    painter,
                    rect.intersect(pane.rect).center(),
                    Align2::CENTER_CENTER,
                    name.clone(),
                    TAG,
                );
            }
        }
    }
}
