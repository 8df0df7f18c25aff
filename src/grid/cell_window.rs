//! A rectangle of cells as the indices of a plain array, for work that looks at each cell's neighbours.

use std::ops::Range;

use super::{Grid, Lattice, Unwrapped, UnwrappedRect};

/// Extra columns and rows on each side, so that every cell asked for has all its neighbours.
const BORDER: [usize; 2] = [2, 2];

/// Which cells are read: every `stride`th column and row of a rectangle, wrapped onto the map.
pub(crate) struct CellWindow {
    pub grid: Grid,
    pub origin: Unwrapped,
    /// Powers of two.
    pub stride: [u32; 2],
    pub columns: Vec<Option<u32>>,
    pub rows: Vec<Option<u32>>,
}

/// One of a window's cells.
#[derive(Clone, Copy)]
pub(crate) struct WindowCell {
    pub index: usize,
    pub column: usize,
    pub row: usize,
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

    /// How many values an array for it has.
    pub fn len(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    /// For a stride of 1, as are all that follow.
    #[inline]
    pub fn at(&self, column: usize, row: usize) -> Unwrapped {
        Unwrapped { x: self.origin.x + column as i64, y: self.origin.y + row as i64 }
    }

    /// The cells that it was made for.
    pub fn inner(&self) -> UnwrappedRect {
        let [first, end] = [
            self.at(BORDER[0], BORDER[1]),
            self.at(self.inner_columns().end, self.inner_rows().end),
        ];
        UnwrappedRect { x: first.x..end.x, y: first.y..end.y }
    }

    /// Its inner cells, and every cell that is up to so many lattice steps each way from one of those.
    pub fn inner_and_around(&self, steps: u32) -> UnwrappedRect {
        let UnwrappedRect { x, y } = self.inner();
        // Staggered lines are half a cell apart.
        let projection = self.grid.projection;
        let most_lines = if projection.hexagon().is_some() { [2; 2] } else { projection.period() };
        let [across, down] = most_lines.map(|lines| lines * i64::from(steps) + lines - 1);
        UnwrappedRect { x: x.start - across..x.end + across, y: y.start - down..y.end + down }
    }

    /// The window for [`Self::inner_and_around`].
    pub fn widened(&self, steps: u32) -> Self {
        Self::new(self.grid, self.inner_and_around(steps), [1, 1])
    }

    /// Shows `visit` each of `cells`, which are among its inner ones, with the indices of those at some steps from it.
    #[inline]
    pub fn for_each<const N: usize>(
        &self,
        cells: &UnwrappedRect,
        steps: [Lattice; N],
        mut visit: impl FnMut(WindowCell, [usize; N]),
    ) {
        let offsets = [0, 1].map(|row| self.offsets(row, steps));
        for row in cells.y.clone().map(|y| (y - self.origin.y) as usize) {
            for column in cells.x.clone().map(|x| (x - self.origin.x) as usize) {
                let index = row * self.width() + column;
                visit(
                    WindowCell { index, column, row },
                    offsets[row % 2][column % 2].map(|offset| index.wrapping_add_signed(offset)),
                );
            }
        }
    }
}
