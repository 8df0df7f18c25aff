//! Between a map's cells, Tiled's pixels and our world pixels.

use super::Tiling;
use crate::grid::{Cell, LatticePoint, Projection, Unwrapped, WorldPos};

impl Tiling {
    /// Tiled rounds a staggered map's tile size down to even.
    pub fn cell_pixels(&self, projection: Projection) -> [f64; 2] {
        if let Some(hexagon) = projection.with_cell_size(self.tile_size).hexagon() {
            let (step, half) = (hexagon.half_step_in_pixels(), hexagon.half_box());
            return [0, 1].map(|axis| (2.0 * step[axis] * half[axis]).round());
        }
        self.tile_size.map(|side| {
            if projection.stagger().is_some() { (side & !1).max(2) } else { side }.into()
        })
    }

    /// Like [`Projection::half_step`], in Tiled's pixels.
    fn half_step(&self, projection: Projection) -> [f64; 2] {
        match projection.with_cell_size(self.tile_size).hexagon() {
            Some(hexagon) => hexagon.half_step_in_pixels(),
            None => self.cell_pixels(projection).map(|side| side / 2.0),
        }
    }

    /// From the centre of a cell to its least point on the lattice, in whole pixels.
    pub fn corner_offset(&self) -> [f64; 2] {
        let (back, step) = (self.made_for.in_half_steps([0.5; 2]), self.half_step(self.made_for));
        [0, 1].map(|axis| (0.5 - back[axis] * step[axis]).floor() + 0.0)
    }

    /// World pixels for one of Tiled's, each way, in the projection that the tiles were made for.
    pub fn scale(&self) -> [f64; 2] {
        let (world, own) = (self.made_for.half_step(), self.half_step(self.made_for));
        [0, 1].map(|axis| world[axis] / own[axis])
    }

    /// How much taller than usual cells must be drawn for the tiles to keep their proportions.
    pub(crate) fn stretch(&self, shown: Projection) -> f64 {
        let [[across, _], [_, down]] = self.axes(shown);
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
        let step = self.half_step(projection);
        [halves[0] * step[0] + width / 2.0, halves[1] * step[1] + height / 2.0]
    }

    /// A step on the lattice, in the units of objects.
    pub(crate) fn units_for(&self, LatticePoint { u, v }: LatticePoint) -> [f64; 2] {
        if self.made_for == Projection::Angled {
            return [u, v].map(|along| along * self.cell_pixels(self.made_for)[1]);
        }
        let (count, step) = (self.made_for.in_half_steps([u, v]), self.half_step(self.made_for));
        [0, 1].map(|axis| count[axis] * step[axis])
    }

    /// The inverse of [`Self::units_for`].
    pub(crate) fn step_for(&self, units: [f64; 2]) -> LatticePoint {
        self.step_in(self.made_for, units)
    }

    fn step_in(&self, projection: Projection, [x, y]: [f64; 2]) -> LatticePoint {
        let [across, down] = self.half_step(projection);
        if projection == Projection::Angled {
            return LatticePoint { u: x / (2.0 * down), v: y / (2.0 * down) };
        }
        projection.point_of_half_steps([x / across, y / down])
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
        let [left, top] = self.centre_of(projection, Cell::default());
        let LatticePoint { u, v } = self.step_in(projection, [x - left, y - top]);
        let [u, v] = [u, v].map(|along| along.clamp(-1e9, 1e9) + 0.5);
        projection.lattice_to_array(
            projection.with_cell_size(self.tile_size).cell_at(LatticePoint { u, v }),
        )
    }
}
