//! Between a map's cells, Tiled's pixels and our world pixels.

use super::Tiling;
use crate::grid::{CELL_PIXELS, Cell, CellShape, LatticePoint, Projection, Unwrapped, WorldPos};

impl Tiling {
    /// Tiled rounds a staggered map's tile size down to even.
    pub fn cell_pixels(&self, projection: Projection) -> [f64; 2] {
        self.tile_size.map(|side| {
            if projection.stagger().is_some() { (side & !1).max(2) } else { side }.into()
        })
    }

    /// From the centre of a cell to its least corner, in whole pixels.
    pub fn corner_offset(&self) -> [f64; 2] {
        let [width, height] = self.cell_pixels(self.made_for);
        [if self.made_for.cell_shape() == CellShape::Square { width } else { 0.0 }, height]
            .map(|side| (0.5 - side / 2.0).floor() + 0.0)
    }

    /// World pixels for one of Tiled's, each way, in the projection that the tiles were made for.
    pub fn scale(&self) -> [f64; 2] {
        let ([width, height], across) = (
            self.cell_pixels(self.made_for),
            if self.made_for.cell_shape() == CellShape::Square { 1.0 } else { 2.0 },
        );
        [across * CELL_PIXELS / width, CELL_PIXELS / height]
    }

    /// How much taller than usual cells must be drawn for the tiles to keep their proportions.
    pub(crate) fn stretch(&self, shown: Projection) -> f64 {
        let [across, down] = self.scale();
        if shown.cell_shape() == self.made_for.cell_shape() { across / down } else { 1.0 }
    }

    /// Where one pixel to the right and one down lead in the world. Tiles that were made for another shape
    /// of cell are skewed onto this one.
    pub(crate) fn axes(&self, shown: Projection) -> [[f64; 2]; 2] {
        let [across, down] = self.scale();
        [WorldPos { x: across, y: 0.0 }, WorldPos { x: 0.0, y: down }].map(|step| {
            let WorldPos { x, y } = shown.lattice_to_world(self.made_for.world_to_lattice(step));
            [x, y]
        })
    }

    /// The pixels on screen for a distance in the units of objects, which on an isometric map run along its grid.
    pub(crate) fn on_screen(&self, projection: Projection, [x, y]: [f64; 2]) -> [f64; 2] {
        let [width, height] = self.cell_pixels(projection);
        if projection == Projection::Angled {
            [(x - y) * width / height / 2.0, (x + y) / 2.0]
        } else {
            [x, y]
        }
    }

    /// The inverse of [`Self::on_screen`].
    pub(crate) fn in_object_units(&self, projection: Projection, [x, y]: [f64; 2]) -> [f64; 2] {
        let [width, height] = self.cell_pixels(projection);
        if projection == Projection::Angled {
            [y + x * height / width, y - x * height / width]
        } else {
            [x, y]
        }
    }

    /// The centre of a cell in the units of objects, were the map written in this projection.
    pub fn centre_of(&self, projection: Projection, cell: Cell) -> [f64; 2] {
        let [width, height] = self.cell_pixels(projection);
        let Unwrapped { x, y } =
            cell.shifted(Unwrapped { x: self.origin[0].into(), y: self.origin[1].into() });
        let Some(stagger) = projection.stagger() else {
            return [
                (x as f64 + 0.5) * if projection == Projection::Angled { height } else { width },
                (y as f64 + 0.5) * height,
            ];
        };
        let pushed = |line: i64| f64::from((line % 2 == 0) == stagger.is_even());
        let halves = if stagger.is_by_columns() {
            [x as f64, 2.0 * y as f64 + pushed(x)]
        } else {
            [2.0 * x as f64 + pushed(y), y as f64]
        };
        [(halves[0] + 1.0) * width / 2.0, (halves[1] + 1.0) * height / 2.0]
    }

    /// A step on the lattice, in the units of objects.
    pub(crate) fn units_for(&self, LatticePoint { u, v }: LatticePoint) -> [f64; 2] {
        let [width, height] = self.cell_pixels(self.made_for);
        match self.made_for {
            Projection::Overhead => [u * width, v * height],
            Projection::Angled => [u * height, v * height],
            Projection::Layered | Projection::Restaggered(_) => {
                [(u - v) * width / 2.0, (u + v) * height / 2.0]
            }
        }
    }

    /// The inverse of [`Self::units_for`].
    pub(crate) fn step_for(&self, [x, y]: [f64; 2]) -> LatticePoint {
        let [width, height] = self.cell_pixels(self.made_for);
        match self.made_for {
            Projection::Overhead => LatticePoint { u: x / width, v: y / height },
            Projection::Angled => LatticePoint { u: x / height, v: y / height },
            Projection::Layered | Projection::Restaggered(_) => {
                LatticePoint { u: y / height + x / width, v: y / height - x / width }
            }
        }
    }

    /// The coordinates that an object has at a point of the lattice.
    pub fn coordinates_at(&self, LatticePoint { u, v }: LatticePoint) -> [f64; 2] {
        let (first, step) = (
            self.centre_of(self.made_for, Cell::default()),
            self.units_for(LatticePoint { u: u - 0.5, v: v - 0.5 }),
        );
        [first[0] + step[0], first[1] + step[1]]
    }

    /// The inverse of [`Self::coordinates_at`].
    pub fn lattice_at(&self, [x, y]: [f64; 2]) -> LatticePoint {
        let first = self.centre_of(self.made_for, Cell::default());
        let LatticePoint { u, v } = self.step_for([x - first[0], y - first[1]]);
        LatticePoint { u: u + 0.5, v: v + 0.5 }
    }

    /// The cell at a point in the units of objects.
    pub fn cell_at(&self, projection: Projection, [x, y]: [f64; 2]) -> Unwrapped {
        let ([left, top], [width, height]) =
            (self.centre_of(projection, Cell::default()), self.cell_pixels(projection));
        let [across, down] = self.on_screen(projection, [x - left, y - top]);
        let (across, down) = ((across / width).clamp(-1e9, 1e9), (down / height).clamp(-1e9, 1e9));
        let (u, v) = if projection == Projection::Overhead {
            (across, down)
        } else {
            (down + across, down - across)
        };
        projection.lattice_to_array(LatticePoint { u: u + 0.5, v: v + 0.5 }.cell())
    }
}
