//! One projection's rectangle of the canvas, and conversions to egui's coordinates.
//!
//! Its viewport works in the pixels of the view, which are the world's once they are turned and lifted.

use std::sync::Arc;

use eframe::egui::{Pos2, Rect, Vec2};

use crate::grid::{
    CELL_PIXELS, Camera, Lattice, LatticePoint, Projection, ScreenPos, Unwrapped, UnwrappedRect,
    ViewTurn, Viewport, WorldPos, WorldRect,
};
use crate::render::{Surface, SurfaceWindow};
use crate::storage::Coarse;
use crate::world::Map;

/// What is drawn over the map follows the heights of at most this many cells. Further out, some are passed over.
const MAX_CELLS_READ: i64 = 12_000;

#[derive(Clone)]
pub struct Pane {
    pub rect: Rect,
    pub viewport: Viewport,
    /// How far the layer that is painted on is drawn from its cells, in world pixels.
    pub layer_shift: [f64; 2],
    /// `None` if the map is flat and the view is not turned.
    pub surface: Option<Surface>,
    /// Those in view, if any are lifted.
    heights: Option<Arc<SurfaceWindow>>,
    /// The level of the point that is looked at.
    pub level: f32,
}

pub fn screen_pos(at: Pos2) -> ScreenPos {
    ScreenPos { x: at.x.into(), y: at.y.into() }
}

impl Pane {
    /// With cells as tall as the map's tiles want them in this projection.
    pub fn new(
        rect: Rect,
        camera: Camera,
        level: f32,
        map: &Map,
        surface: Option<Surface>,
    ) -> Self {
        let (camera, extent) = (
            Camera { stretch: map.stretch(camera.projection), ..camera },
            [rect.width(), rect.height()].map(f64::from),
        );
        let viewport = Viewport { camera, centre: screen_pos(rect.center()), extent };
        Self { rect, viewport, layer_shift: [0.0; 2], surface, heights: None, level }
            .looking_at(camera, level)
    }

    /// With the camera's centre on the flat map, and lifted to `level`.
    pub fn looking_at(&self, camera: Camera, level: f32) -> Self {
        let centre =
            self.surface.as_ref().map_or(camera.centre, |own| own.to_view(camera.centre, level));
        let camera = Camera { centre, stretch: self.viewport.camera.stretch, ..camera };
        Self { viewport: Viewport { camera, ..self.viewport }, level, ..self.clone() }
    }

    /// The inverse of [`Self::looking_at`], for a camera of the view. It goes by the ground in the middle, if there is any.
    pub fn ground_camera(&self, camera: Camera) -> (Camera, f32) {
        let Some(surface) = &self.surface else { return (camera, self.level) };
        let (projection, view) = (self.projection(), camera.centre);
        let ground = surface.pick::<Coarse>(view).ok().filter(|at| {
            surface.step > 0.0 && surface.grid.lattice_to_cell(projection.cell_at(*at)).is_some()
        });
        let level = ground.map_or(self.level, |at| {
            ((surface.to_view(projection.lattice_to_world(at), 0.0).y - view.y) / surface.step)
                as f32
        });
        let flat = WorldPos { y: view.y + surface.step * f64::from(level), ..view };
        (Camera { centre: surface.turn.inverse().world(projection, flat), ..camera }, level)
    }

    /// Has what is drawn over the map follow this ground.
    pub fn follow(&mut self, surface: Option<Surface>) {
        self.surface = surface;
        let lifted = self.surface.as_ref().filter(|own| own.greatest_lift() > 0.0);
        self.heights = lifted.and_then(|surface| {
            let area =
                surface.ground_under(&self.viewport.visible_area().expanded(2.0 * CELL_PIXELS));
            let UnwrappedRect { x, y } = self.projection().cells_under(&area);
            let stride = ((x.end - x.start).saturating_mul(y.end - y.start) / MAX_CELLS_READ)
                .isqrt() as u32
                + 1;
            surface.read::<Coarse>(&area, [stride.next_power_of_two(); 2]).ok().map(Arc::new)
        });
    }

    /// The same view of the layer that is painted on.
    pub fn on_the_layer(&self) -> Self {
        let (mut pane, [x, y]) = (self.clone(), self.layer_shift);
        let centre = &mut pane.viewport.camera.centre;
        *centre = WorldPos { x: centre.x - x, y: centre.y - y };
        pane
    }

    pub fn projection(&self) -> Projection {
        self.viewport.camera.projection
    }

    pub fn turn(&self) -> ViewTurn {
        self.surface.as_ref().map_or(ViewTurn::NONE, |surface| surface.turn)
    }

    /// Whether cells are drawn anywhere but where they lie on the flat map.
    pub fn is_lifted(&self) -> bool {
        self.heights.is_some()
    }

    pub fn zoom(&self) -> f32 {
        self.viewport.camera.zoom as f32
    }

    /// Points for a world pixel, each way.
    pub fn scale(&self) -> Vec2 {
        Vec2::new(1.0, self.viewport.camera.stretch as f32) * self.zoom()
    }

    /// A square's side, or a diamond's height, in points.
    pub fn cell_size(&self) -> f32 {
        self.zoom() * CELL_PIXELS as f32
    }

    /// The part of the flat map that may be in view.
    pub fn visible_area(&self) -> WorldRect {
        let view = self.viewport.visible_area();
        self.surface.as_ref().map_or(view, |surface| surface.ground_under(&view))
    }

    /// A rectangle that holds every cell in view, and may hold more.
    pub fn visible_cells(&self) -> UnwrappedRect {
        self.projection().cells_under(&self.visible_area())
    }

    /// About the cell in the middle of the view.
    pub fn middle(&self) -> Unwrapped {
        self.projection().world_to_array(self.visible_area().centre())
    }

    /// The point of the ground that shows at a point of the window.
    pub fn pick(&self, at: Pos2) -> LatticePoint {
        let view = self.viewport.screen_to_world(screen_pos(at));
        let flat = || {
            self.projection().world_to_lattice(self.turn().inverse().world(self.projection(), view))
        };
        self.surface
            .as_ref()
            .and_then(|surface| surface.pick::<Coarse>(view).ok())
            .unwrap_or_else(flat)
    }

    pub fn view_to_screen(&self, at: WorldPos) -> Pos2 {
        let ScreenPos { x, y } = self.viewport.world_to_screen(at);
        Pos2::new(x as f32, y as f32)
    }

    /// Of a point of the flat map that is lifted to a level.
    pub fn level_to_screen(&self, at: WorldPos, level: f32) -> Pos2 {
        self.view_to_screen(self.surface.as_ref().map_or(at, |surface| surface.to_view(at, level)))
    }

    /// Of a point of the ground.
    pub fn world_to_screen(&self, at: WorldPos) -> Pos2 {
        let level = self.heights.as_ref().map(|heights| {
            let point = self.projection().world_to_lattice(at);
            heights.level_on(self.projection().cell_at(point), point)
        });
        self.level_to_screen(at, level.unwrap_or(0.0))
    }

    /// Of a point of something that stands at `foot`, and so is not turned.
    pub fn upright_to_screen(&self, foot: WorldPos, at: WorldPos) -> Pos2 {
        self.world_to_screen(foot)
            + Vec2::new((at.x - foot.x) as f32, (at.y - foot.y) as f32) * self.scale()
    }

    /// Of a point of a cell's top. At a cliff, its neighbour has that point elsewhere.
    pub fn top_to_screen(&self, cell: Lattice, at: LatticePoint) -> Pos2 {
        let level = self.heights.as_ref().map_or(0.0, |heights| heights.level_on(cell, at));
        self.level_to_screen(self.projection().lattice_to_world(at), level)
    }

    pub fn lattice_to_screen(&self, at: LatticePoint) -> Pos2 {
        self.top_to_screen(self.projection().cell_at(at), at)
    }

    pub fn centre_of(&self, cell: Unwrapped) -> Pos2 {
        self.lattice_to_screen(self.projection().array_to_lattice(cell).centre())
    }

    /// Clockwise from the least.
    pub fn corners_of(&self, cell: Unwrapped) -> Vec<Pos2> {
        let (projection, own) = (self.projection(), self.projection().array_to_lattice(cell));
        let levels = self.heights.as_ref().map(|heights| heights.corners(own)).unwrap_or_default();
        let levels = (0..).map(|edge| levels[projection.topology().edge_ends(edge)[0]]);
        let corners = projection.corners_of(cell).into_iter().zip(levels);
        corners
            .map(|(at, level)| self.level_to_screen(projection.lattice_to_world(at), level.into()))
            .collect()
    }
}
