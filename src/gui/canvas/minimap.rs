//! The whole map in a corner, with a frame round what is in view. Dragging it moves the view.

use std::sync::Arc;

use eframe::egui::{
    Area, Color32, CursorIcon, Id, Rect, Role, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::Canvas;
use super::labels::TAG;
use super::pane::Pane;
use crate::art::{ArtSet, TileArt};
use crate::document::{Session, Version};
use crate::grid::ViewTurn;
use crate::grid::{Camera, Grid, Projection, WorldPos, WorldRect};
use crate::gui::background::Derived;
use crate::gui::sprites;
use crate::render::{Framing, ReliefView, Scene, flat_picture_area, picture_within};

const LARGEST: Vec2 = vec2(184.0, 120.0);
const MARGIN: f32 = 12.0;

/// The picture, what it shows, and its art, which is told apart by its address and so is kept in use.
type MinimapPicture = (Option<TextureHandle>, WorldRect, MinimapArt);
type MinimapArt = (Arc<ArtSet>, Option<Arc<TileArt>>);

/// With the addresses of its art and its tiles.
type MinimapKey = (Version, (Projection, ViewTurn), usize, Option<usize>);

#[derive(Default)]
pub struct Minimap(Derived<MinimapKey, MinimapPicture>);

impl Minimap {
    pub fn show(
        &mut self,
        ui: &Ui,
        session: &Session,
        (art, tiles): MinimapArt,
        canvas: &mut Canvas,
    ) {
        let grid = session.map().grid().in_projection(canvas.camera.projection);
        let context = ui.ctx().clone();
        let (floor, turn) =
            (session.focus().floor, canvas.panes.first().map_or(ViewTurn::NONE, Pane::turn));
        // The view comes first, and often reads what this needs.
        if !canvas.is_sharpening() {
            self.0.follow_gently(
                ui.ctx(),
                (
                    session.version(),
                    (grid.projection, turn),
                    Arc::as_ptr(&art).addr(),
                    tiles.as_ref().map(|tiles| Arc::as_ptr(tiles).addr()),
                ),
                |_| {
                    let side = (2.0 * LARGEST.x) as u32;
                    let mut map = session.map().clone();
                    map.projection = grid.projection;
                    let view = ReliefView { is_flat: true, turn, ..ReliefView::default() };
                    let area =
                        turn.area(map.projection, &flat_picture_area(&map, map.projection, floor));
                    move || {
                        (
                            picture_within(
                                &Scene {
                                    floor,
                                    view,
                                    tiles: tiles.as_deref(),
                                    ..Scene::new(&map, &art)
                                },
                                Framing { area, zoom: 1.0, max_side: side },
                            )
                            .ok()
                            .map(|drawn| sprites::picture_texture(&context, &drawn)),
                            area,
                            (art, tiles),
                        )
                    }
                },
            );
        }
        let Some(&(Some(ref texture), whole, _)) = self.0.latest() else { return };
        let scale =
            (f64::from(LARGEST.x) / whole.width()).min(f64::from(LARGEST.y) / whole.height());
        let size = vec2((whole.width() * scale) as f32, (whole.height() * scale) as f32)
            .max(Vec2::splat(8.0));

        let corner = ui.max_rect().max - size - Vec2::splat(MARGIN);
        Area::new(Id::unique("minimap")).fixed_pos(corner).constrain(false).fade_in(false).show(
            ui.ctx(),
            |ui| {
                let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
                response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
                let backing = ui.ctx().layer_painter(ui.layer_id());
                backing.rect(
                    rect.expand(4.0),
                    6.0,
                    TAG,
                    Stroke::new(1.0, Color32::from_white_alpha(50)),
                    StrokeKind::Inside,
                );
                ui.painter().image(
                    texture.id(),
                    rect,
                    Rect::from_min_size(Default::default(), Vec2::ONE),
                    Color32::WHITE,
                );
                if let Some(pointer) = response.interact_pointer_pos() {
                    let along = rect.clamp(pointer) - rect.min;
                    let centre = WorldPos {
                        x: whole.min.x + f64::from(along.x) / scale,
                        y: whole.min.y + f64::from(along.y) / scale,
                    };
                    canvas.move_camera(
                        Camera {
                            centre: turn.inverse().world(grid.projection, centre),
                            ..canvas.camera
                        },
                        0.0,
                        grid,
                    );
                    canvas.level = None;
                    ui.ctx().request_repaint();
                }
                let extent = canvas.panes.first().map_or(Vec2::ZERO, |pane| pane.rect.size())
                    * (scale / canvas.camera.zoom) as f32;
                for centre in
                    centres(canvas.camera, grid).filter(|_| extent.x < size.x || extent.y < size.y)
                {
                    let centre = turn.world(grid.projection, centre);
                    let at = rect.min
                        + vec2(
                            ((centre.x - whole.min.x) * scale) as f32,
                            ((centre.y - whole.min.y) * scale) as f32,
                        );
                    let frame = Rect::from_center_size(at, extent.max(Vec2::splat(4.0)));
                    ui.painter_at(rect).rect(
                        frame,
                        1.0,
                        Color32::from_white_alpha(24),
                        Stroke::new(1.25, Color32::WHITE),
                        StrokeKind::Inside,
                    );
                }
                response.on_hover_cursor(CursorIcon::Move);
            },
        );
    }
}

/// The camera's centre brought back onto the map, and its copies just across each seam.
fn centres(camera: Camera, grid: Grid) -> impl Iterator<Item = WorldPos> {
    let [x, y] = grid.projection.world_to_smooth_array(camera.centre);
    let laps = |at: f64, wraps: bool, side: u32| {
        let side = f64::from(side);
        if wraps {
            [-side, 0.0, side].map(|lap| at.rem_euclid(side) + lap).to_vec()
        } else {
            vec![at]
        }
    };
    let (columns, rows) =
        (laps(x, grid.wraps_x(), grid.size.width()), laps(y, grid.wraps_y(), grid.size.height()));
    rows.into_iter().flat_map(move |y| {
        columns.clone().into_iter().map(move |x| grid.projection.smooth_array_to_world([x, y]))
    })
}
