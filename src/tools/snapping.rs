//! Where the pointer counts as being, for tools that work on objects.

use std::sync::Arc;

use strum::{Display, VariantArray};

use super::{Context, Pointer};
use crate::art::TileArt;
use crate::grid::{LatticePoint, WorldPos};
use crate::render::TileLayerRenderer;
use crate::world::{Shape, Tiling};

/// What it takes to tell which object is under the pointer.
#[derive(Clone)]
pub struct ObjectPicker {
    pub art: Arc<TileArt>,
    /// How near, in world pixels, is near enough. A shorter drag is a click.
    pub reach: f64,
}

impl ObjectPicker {
    pub(super) fn renderer<'a>(
        &'a self,
        context: Context<'a>,
        pointer: Pointer,
    ) -> Option<TileLayerRenderer<'a>> {
        TileLayerRenderer::new(context.rules().map, &self.art, context.grid(pointer))
    }

    pub(super) fn is_near(&self, a: WorldPos, b: WorldPos) -> bool {
        (a.x - b.x).hypot(a.y - b.y) <= 1.5 * self.reach
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub enum Snap {
    #[default]
    Cells,
    #[strum(to_string = "Half cells")]
    HalfCells,
    Pixels,
}

/// What of a cell a point snaps to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SnapTarget {
    Corner,
    Centre,
}

impl SnapTarget {
    /// Areas are bounded by the edges of cells, and spots and ways lie in their middles.
    pub fn of(shape: &Shape) -> Self {
        if matches!(shape, Shape::Point | Shape::Polyline(_)) { Self::Centre } else { Self::Corner }
    }
}

impl Snap {
    /// Ctrl turns snapping off for a moment, or on.
    pub(super) fn under(self, pointer: Pointer) -> Self {
        match (self, pointer.command) {
            (_, false) => self,
            (Self::Pixels, true) => Self::Cells,
            (_, true) => Self::Pixels,
        }
    }

    /// `at` is in the units of objects. The cells are found on the lattice, so diamonds are met exactly.
    pub(super) fn point(self, tiling: &Tiling, at: [f64; 2], target: SnapTarget) -> [f64; 2] {
        let round = match (self, target) {
            (Self::Pixels, _) => return whole_pixels(tiling, at),
            (Self::HalfCells, _) => |along: f64| (2.0 * along).round() / 2.0,
            (Self::Cells, SnapTarget::Corner) => f64::round,
            (Self::Cells, SnapTarget::Centre) => |along: f64| along.floor() + 0.5,
        };
        let LatticePoint { u, v } = tiling.lattice_at(at);
        tiling.coordinates_at(LatticePoint { u: round(u), v: round(v) })
    }

    /// How far an object at `from` goes when it is dragged `by` so much. One that lies on the grid keeps
    /// its place within a cell.
    pub(super) fn step(
        self,
        tiling: &Tiling,
        from: [f64; 2],
        by: [f64; 2],
        target: SnapTarget,
    ) -> [f64; 2] {
        let halves = Self::HalfCells.point(tiling, from, target);
        let is_on_the_grid = (0..2).all(|axis| (halves[axis] - from[axis]).abs() < 1e-6);
        match self {
            Self::Pixels => whole_pixels(tiling, by),
            Self::Cells if is_on_the_grid => whole_cells(tiling, by),
            _ => {
                let to = self.point(tiling, [from[0] + by[0], from[1] + by[1]], target);
                [to[0] - from[0], to[1] - from[1]]
            }
        }
    }
}

pub(super) fn whole_cells(tiling: &Tiling, by: [f64; 2]) -> [f64; 2] {
    let LatticePoint { u, v } = tiling.step_for(by);
    tiling.units_for(LatticePoint { u: u.round(), v: v.round() })
}

/// Of the screen, which on an isometric map are not the units of objects.
pub(super) fn whole_pixels(tiling: &Tiling, at: [f64; 2]) -> [f64; 2] {
    tiling.in_object_units(tiling.made_for, tiling.on_screen(tiling.made_for, at).map(f64::round))
}
