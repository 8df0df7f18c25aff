//! What part of the world a window shows, and picking through it.

use super::{Grid, LatticePoint, Projection, ScreenPos, Size, UnwrappedRect, WorldPos, WorldRect};

const MAX_ZOOM: f64 = 3.0;

/// Share of the window that a fitted map fills.
const FIT: f64 = 0.94;

/// Which part of a map is looked at, in which projection, and how closely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub projection: Projection,
    /// Never wrapped, so that a drag across a seam stays continuous.
    pub centre: WorldPos,
    /// Screen points per world pixel.
    pub zoom: f64,
    /// How much taller than usual cells are drawn, for a map whose tiles have other proportions.
    pub stretch: f64,
}

impl Camera {
    /// Shows the whole map in a window of `extent` points.
    pub fn fitted(projection: Projection, size: Size, extent: [f64; 2]) -> Self {
        Self::framing(projection, projection.world_bounds(size), extent, 1.0)
    }

    pub(crate) fn framing(
        projection: Projection,
        bounds: WorldRect,
        extent: [f64; 2],
        stretch: f64,
    ) -> Self {
        let zoom = FIT
            * (extent[0].max(1.0) / bounds.width())
                .min(extent[1].max(1.0) / bounds.height() / stretch);
        Self { projection, centre: bounds.centre(), zoom: zoom.min(MAX_ZOOM / 2.0), stretch }
    }

    /// The camera for another projection, with the same cell at the centre.
    pub fn switched(self, projection: Projection) -> Self {
        if projection == self.projection {
            return self;
        }
        let centre = projection.array_to_world(self.projection.world_to_array(self.centre));
        Self { projection, centre, ..self }
    }

    /// Like [`Self::switched`], but glides with this camera instead of hopping from cell to cell.
    pub(crate) fn mirrored(self, projection: Projection) -> Self {
        let centre =
            projection.smooth_array_to_world(self.projection.world_to_smooth_array(self.centre));
        if projection == self.projection { self } else { Self { projection, centre, ..self } }
    }

    /// Moves the picture by a distance in screen points.
    pub fn pan(&mut self, [dx, dy]: [f64; 2]) {
        self.centre.x -= dx / self.zoom;
        self.centre.y -= dy / (self.zoom * self.stretch);
    }

    /// Keeps the centre over the map along each axis that does not wrap.
    pub(crate) fn keep_on(&mut self, grid: Grid) {
        let grid = grid.in_projection(self.projection);
        let at = self.projection.world_to_smooth_array(self.centre);
        let keep = |at: f64, wraps, side: u32| if wraps { at } else { at.clamp(0.0, side.into()) };
        let kept = [
            keep(at[0], grid.wraps_x(), grid.size.width()),
            keep(at[1], grid.wraps_y(), grid.size.height()),
        ];
        if kept != at {
            self.centre = self.projection.smooth_array_to_world(kept);
        }
    }
}

/// A camera placed in a rectangle of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub camera: Camera,
    pub centre: ScreenPos,
    /// Width and height in points.
    pub extent: [f64; 2],
}

impl Viewport {
    /// Where a pixel of the map is in the window.
    pub fn world_to_screen(&self, at: WorldPos) -> ScreenPos {
        let Camera { centre, zoom, stretch, .. } = self.camera;
        ScreenPos {
            x: self.centre.x + (at.x - centre.x) * zoom,
            y: self.centre.y + (at.y - centre.y) * zoom * stretch,
        }
    }

    /// The pixel of the map under a point of the window.
    pub fn screen_to_world(&self, at: ScreenPos) -> WorldPos {
        let Camera { centre, zoom, stretch, .. } = self.camera;
        WorldPos {
            x: centre.x + (at.x - self.centre.x) / zoom,
            y: centre.y + (at.y - self.centre.y) / (zoom * stretch),
        }
    }

    /// Where a point of the lattice is in the window.
    pub fn lattice_to_screen(&self, at: LatticePoint) -> ScreenPos {
        self.world_to_screen(self.camera.projection.lattice_to_world(at))
    }

    /// The point of the lattice under a point of the window.
    pub fn screen_to_lattice(&self, at: ScreenPos) -> LatticePoint {
        self.camera.projection.world_to_lattice(self.screen_to_world(at))
    }

    /// The pixels of the map that the window shows.
    pub fn visible_area(&self) -> WorldRect {
        let Camera { centre, zoom, stretch, .. } = self.camera;
        let [dx, dy] = [self.extent[0], self.extent[1] / stretch].map(|side| side / zoom / 2.0);
        WorldRect::new(centre.x - dx..centre.x + dx, centre.y - dy..centre.y + dy)
    }

    /// A rectangle that holds every cell in view, and may hold more.
    pub fn visible_cells(&self) -> UnwrappedRect {
        self.camera.projection.cells_under(&self.visible_area())
    }

    /// Zooms by `factor`, within limits, keeping what is under `about` in place.
    pub fn zoom_about(&mut self, about: ScreenPos, factor: f64, size: Size) {
        self.zoom_art_about(about, factor, size, 1.0);
    }

    /// Like [`Self::zoom_about`], with limits that suit art whose own size is at the zoom `actual`.
    pub(crate) fn zoom_art_about(
        &mut self,
        about: ScreenPos,
        factor: f64,
        size: Size,
        actual: f64,
    ) {
        let fitted = Camera::fitted(self.camera.projection, size, self.extent).zoom;
        let least = (fitted / 2.0).min(self.camera.zoom).min(actual).min(1.0);
        let held = self.screen_to_world(about);
        self.camera.zoom = (self.camera.zoom * factor).clamp(least, MAX_ZOOM * actual.max(1.0));
        let drifted = self.world_to_screen(held);
        self.camera.pan([about.x - drifted.x, about.y - drifted.y]);
    }
}
