//! Which square of the picture a cached texture holds, and which cells show in it.

use crate::grid::{CellRect, Grid, ViewTurn, WorldRect};
use crate::render::{Frame, Scene, Surface};

/// In pixels, not counting a border of one, which hides the joins from the texture filter.
const SIDE: usize = 96;

/// The ground that can be lifted into a tile is noted in at most this many parts.
const MAX_PARTS: f64 = 8.0;

/// Where a scene draws its cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct GroundShape {
    turn: ViewTurn,
    /// At least the greatest, in world pixels. It is rounded up, so that it seldom changes while a hill is raised.
    lift: f64,
}

impl GroundShape {
    pub fn of(scene: &Scene) -> Self {
        let of_a_surface = |own: Surface| Self {
            turn: own.turn,
            lift: own.step * f64::from(u32::from(own.highest).next_multiple_of(16)),
        };
        scene.surface().map(of_a_surface).unwrap_or_default()
    }
}

/// A tile at `level` is drawn at a scale of 2 to the minus `level`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub level: u32,
    pub x: i64,
    pub y: i64,
}

impl Key {
    pub fn world_side(level: u32) -> f64 {
        (SIDE as u64 * (1 << level)) as f64
    }

    pub fn area(self) -> WorldRect {
        let side = Self::world_side(self.level);
        let (x, y) = (self.x as f64 * side, self.y as f64 * side);
        WorldRect::new(x..x + side, y..y + side)
    }

    pub fn frame(self) -> Frame {
        let pixel = (1_u64 << self.level) as f64;
        Frame::new(self.area().expanded(pixel).min, 1.0 / pixel, [SIDE + 2; 2])
    }

    pub fn coarser(self, levels: u32) -> Self {
        Self { level: self.level + levels, x: self.x >> levels, y: self.y >> levels }
    }

    pub fn finer(self) -> [Self; 4] {
        let level = self.level.saturating_sub(1);
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| Self {
            level,
            x: 2 * self.x + dx,
            y: 2 * self.y + dy,
        })
    }

    /// The cells that can show in this tile.
    pub fn cells(
        self,
        (grid, ground): (Grid, GroundShape),
        reach: f64,
    ) -> impl Iterator<Item = CellRect> + use<> {
        let area = self.area().expanded(reach);
        // Ground from below may be lifted into it. One rectangle round all that would hold far more.
        let parts = (ground.lift / area.height()).ceil().min(MAX_PARTS);
        (0..=parts as u32).flat_map(move |part| {
            let below = |part: f64| ground.lift * (part / parts.max(1.0)).max(0.0);
            let (top, bottom) =
                (area.min.y + below(f64::from(part) - 1.0), area.max.y + below(part.into()));
            let flat = ground
                .turn
                .inverse()
                .area(grid.projection, &WorldRect::new(area.min.x..area.max.x, top..bottom));
            grid.copies(&grid.projection.cells_under(&flat)).map(|(cells, _)| cells)
        })
    }

    /// How far a cell can show in the tiles of a level. It is slow on a map with rules.
    pub fn reach(level: u32, scene: &Scene) -> f64 {
        Frame::reach(scene, Self { level, x: 0, y: 0 }.frame().scale)
    }
}
