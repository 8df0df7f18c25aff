//! One projection's rectangle of the canvas, and conversions to egui's coordinates.

use eframe::egui::{Pos2, Rect, Vec2};

use crate::grid::{Camera, LatticePoint, Projection, ScreenPos, Unwrapped, Viewport, WorldPos};

use crate::world::Map;

#[derive(Clone, Copy)]
pub struct Pane {
    pub rect: Rect,
    pub viewport: Viewport,
    /// How far the layer that is painted on is drawn from its cells, in world pixels.
    pub layer_shift: [f64; 2],
}

pub fn screen_pos(at: Pos2) -> ScreenPos {
    ScreenPos { x: at.x.into(), y: at.y.into() }
}

impl Pane {
    pub fn new(rect: Rect, camera: Camera) -> Self {
        let extent = [rect.width(), rect.height()].map(f64::from);
        Self {
            rect,
            viewport: Viewport { camera, centre: screen_pos(rect.center()), extent },
            layer_shift: [0.0; 2],
        }
    }

    /// With cells as tall as the map's tiles want them in this projection.
    pub fn of(rect: Rect, camera: Camera, map: &Map) -> Self {
        Self::new(rect, Camera { stretch: map.stretch(camera.projection), ..camera })
    }

    /// The same view of the layer that is painted on.
    pub fn on_the_layer(mut self) -> Self {
        let [x, y] = self.layer_shift;
        let centre = &mut self.viewport.camera.centre;
        *centre = WorldPos { x: centre.x - x, y: centre.y - y };
        self
    }

    pub fn projection(&self) -> Projection {
        self.viewport.camera.projection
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
        self.zoom() * crate::grid::CELL_PIXELS as f32
    }

    pub fn world_to_screen(&self, at: WorldPos) -> Pos2 {
        let ScreenPos { x, y } = self.viewport.world_to_screen(at);
        Pos2::new(x as f32, y as f32)
    }

    pub fn lattice_to_screen(&self, at: LatticePoint) -> Pos2 {
        self.world_to_screen(self.projection().lattice_to_world(at))
    }

    pub fn centre_of(&self, cell: Unwrapped) -> Pos2 {
        self.world_to_screen(self.projection().array_to_world(cell))
    }

    /// Clockwise from the least.
    pub fn corners_of(&self, cell: Unwrapped) -> Vec<Pos2> {
        self.projection()
            .corners_of(cell)
            .into_iter()
            .map(|corner| self.lattice_to_screen(corner))
            .collect()
    }
}
