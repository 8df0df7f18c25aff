//! The cells of a view, copied out of the planes into plain arrays.

use std::cell::OnceCell;
use std::ops::Range;

use super::{DrawList, Scene};
use crate::grid::{Grid, Lattice, Unwrapped, UnwrappedRect};
use crate::storage::{Access, Plane};
use crate::world::{LayerId, PlaneId};

/// Extra columns and rows on each side, so that every cell asked for has all its neighbours.
const BORDER: [usize; 2] = [2, 2];

/// Which cells are read: every `stride`th column and row of a rectangle, wrapped onto the map.
pub(super) struct CellWindow {
    pub grid: Grid,
    pub origin: Unwrapped,
    /// Powers of two.
    pub stride: [u32; 2],
    pub columns: Vec<Option<u32>>,
    pub rows: Vec<Option<u32>>,
}

pub(super) struct Cells {
    pub window: CellWindow,
    pub terrain: Vec<u32>,
    /// The other planes, as far as they are shown and occur in the window.
    pub planes: Vec<(PlaneId, Vec<u32>)>,
    pub zones: Option<Vec<u32>>,
    /// Whether a tile lies over the terrain. Empty if none does, and from far away.
    pub tiled: Vec<bool>,
    states: OnceCell<Vec<bool>>,
}

impl Cells {
    /// Each cell's state, as in [`crate::art::Variant`].
    pub fn states(&self) -> &[bool] {
        self.states.get_or_init(|| {
            let window = &self.window;
            let mut states = Vec::with_capacity(self.terrain.len());
            for row in 0..window.rows.len() {
                states.extend(
                    (0..window.width()).map(|column| window.hash(column, row) >> 20 & 1 == 1),
                );
            }
            states
        })
    }

    pub fn values(&self, wanted: PlaneId) -> Option<&[u32]> {
        self.planes.iter().find(|(plane, _)| *plane == wanted).map(|(_, values)| values.as_slice())
    }
}

impl CellWindow {
    pub fn new(grid: Grid, cells: UnwrappedRect, stride: [u32; 2]) -> Self {
        let axis = |range: Range<i64>, axis: usize, wrap: fn(Grid, i64) -> Option<u32>| {
            let (stride, border) = (i64::from(stride[axis]), BORDER[axis] as i64);
            let steps = range.start.div_euclid(stride) - border
                ..=(range.end - 1).div_euclid(stride) + border;
            (steps.start() * stride, steps.map(|step| wrap(grid, step * stride)).collect())
        };
        let (x, columns) = axis(cells.x, 0, Grid::wrap_x);
        let (y, rows) = axis(cells.y, 1, Grid::wrap_y);
        Self { grid, origin: Unwrapped { x, y }, stride, columns, rows }
    }

    pub fn read<A: Access>(self, scene: &Scene) -> Result<Cells, A::Error> {
        let stride = self.stride[0].min(self.stride[1]);
        let sample = |plane: &Plane| plane.sample::<A>(&self.columns, &self.rows, stride);
        // All are asked for before any miss is reported.
        let (terrain, zones) = (sample(scene.map.plane(PlaneId::Terrain)), scene.zones.map(sample));
        let mut planes = Vec::new();
        for (id, values) in
            Vec::from_iter(scene.planes_over_terrain().map(|id| (id, sample(scene.map.plane(id)))))
        {
            let values = values?;
            if values.iter().fold(0, |any, value| any | value) != 0 {
                planes.push((id, values));
            }
        }
        let (terrain, zones) = (terrain?, zones.transpose()?);
        let mut tiled = Vec::new();
        let above =
            scene.map.layers.with_looks().skip_while(|(layer, _)| layer.id != LayerId::TERRAIN);
        for (layer, look) in above.filter(|_| self.stride == [1, 1]) {
            if let LayerId::Plane(id @ PlaneId::Tiles(_)) = layer.id
                && !look.state.hidden
                && !scene.map.plane(id).is_blank()
            {
                tiled.resize(terrain.len(), false);
                for (is_tiled, gid) in tiled.iter_mut().zip(sample(scene.map.plane(id))?) {
                    *is_tiled |= gid != 0;
                }
            }
        }
        Ok(Cells { terrain, planes, zones, tiled, window: self, states: OnceCell::new() })
    }

    /// How far the values of the cells some lattice steps away are from those of a cell in `row`: for the
    /// window's even columns, and for its odd ones.
    pub fn offsets<const N: usize>(&self, row: usize, steps: [Lattice; N]) -> [[isize; N]; 2] {
        let projection = self.grid.projection;
        [0, 1].map(|column| {
            let first = Unwrapped { x: self.origin.x + column, y: self.origin.y + row as i64 };
            steps.map(|step| {
                let at = projection.lattice_to_array(projection.array_to_lattice(first) + step);
                ((at.y - first.y) * self.width() as i64 + at.x - first.x) as isize
            })
        })
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn inner_columns(&self) -> Range<usize> {
        BORDER[0]..self.columns.len() - BORDER[0]
    }

    pub fn inner_rows(&self) -> Range<usize> {
        BORDER[1]..self.rows.len() - BORDER[1]
    }

    /// Where a cell's values are, if the window has them.
    #[inline]
    pub fn index(&self, at: Unwrapped) -> Option<usize> {
        let column =
            usize::try_from((at.x - self.origin.x) >> self.stride[0].trailing_zeros()).ok()?;
        let row =
            usize::try_from((at.y - self.origin.y) >> self.stride[1].trailing_zeros()).ok()?;
        (column < self.columns.len() && row < self.rows.len())
            .then(|| row * self.columns.len() + column)
    }

    pub fn is_on_the_map(&self, index: usize) -> bool {
        self.columns[index % self.width()].is_some() && self.rows[index / self.width()].is_some()
    }

    /// Chooses a cell's variants. It depends on the wrapped cell, so each copy of the map looks the same.
    #[inline]
    pub fn hash(&self, column: usize, row: usize) -> u32 {
        let [x, y] = [self.columns[column], self.rows[row]].map(|at| at.unwrap_or(u32::MAX));
        let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
        (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8
    }

    /// The inner cells of a row whose centres are within `margin` of a picture `extent` large, each
    /// with its column and centre. For a stride of 1.
    pub fn visible_in_row(
        &self,
        row: usize,
        list: &DrawList,
        extent: [f32; 2],
        margin: f32,
    ) -> impl Iterator<Item = (usize, [f32; 2])> + use<> {
        let centre = |column| {
            let at = Unwrapped { x: self.origin.x + column, y: self.origin.y + row as i64 };
            list.local(self.grid.projection.array_to_world(at))
        };
        let [first, second, third] = [0, 1, 2].map(centre);
        let step = [0, 1].map(|axis| (third[axis] - first[axis]) / 2.0);
        // Only staggered columns have any.
        let zigzag = [0, 1].map(|axis| second[axis] - first[axis] - step[axis]);
        let margin = margin + zigzag[1].abs();
        let mut columns = self.inner_columns();
        for axis in 0..2 {
            let (low, high) = (-margin - first[axis], extent[axis] + margin - first[axis]);
            if step[axis] > 0.0 {
                columns.start = columns.start.max((low / step[axis]).ceil() as usize);
                columns.end = columns.end.min((high / step[axis] + 1.0) as usize);
            } else if low > 0.0 || high < 0.0 {
                columns.end = 0;
            }
        }
        columns.map(move |column| {
            (
                column,
                [0, 1].map(|axis| {
                    first[axis]
                        + step[axis] * column as u32 as f32
                        + zigzag[axis] * (column % 2) as f32
                }),
            )
        })
    }
}
