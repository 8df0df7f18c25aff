//! Resizing, cropping and shifting: the same cells in another frame.

use crate::grid::{Cell, CellRect, Grid, Size, Unwrapped, UnwrappedRect, Wrap};
use crate::storage::{Blocking, Plane, ReadError};
use crate::world::{Catalog, Code, Entity, Map};

/// A new map of `size` whose first cell is the old one's `origin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reframing {
    pub size: Size,
    origin: Unwrapped,
    /// The old map, with its wrap only if the frame reads round it.
    source: Grid,
}

impl Reframing {
    /// `anchor` is 0, 1 or 2 each way: the old cells stay at the start, in the middle or at the end.
    pub fn resize(grid: Grid, size: Size, anchor: [u8; 2]) -> Self {
        let start = |old: u32, new: u32, anchor: u8| {
            (i64::from(old) - i64::from(new)) * i64::from(anchor) / 2
        };
        let (x, y) = (
            start(grid.size.width(), size.width(), anchor[0]),
            start(grid.size.height(), size.height(), anchor[1]),
        );
        // Rounded toward no move at all, so that a larger map never loses a row.
        let origin = Unwrapped {
            x: grid.projection.whole_columns(x.abs()) * x.signum(),
            y: grid.projection.whole_rows(y.abs()) * y.signum(),
        };
        Self { size, origin, source: Grid { wrap: Wrap::None, ..grid } }
    }

    /// `bounds` may run across a seam.
    pub fn crop(grid: Grid, UnwrappedRect { x, y }: UnwrappedRect) -> Self {
        let size = Size::clamped((x.end - x.start) as u32, (y.end - y.start) as u32);
        Self { size, origin: Unwrapped { x: x.start, y: y.start }, source: grid }
    }

    /// Moves everything east and south, round whichever axes wrap.
    pub fn shift(grid: Grid, east: i64, south: i64) -> Self {
        let origin = Unwrapped {
            x: if grid.wraps_x() { -grid.projection.whole_columns(east) } else { 0 },
            y: if grid.wraps_y() { -grid.projection.whole_rows(south) } else { 0 },
        };
        Self { size: grid.size, origin, source: grid }
    }

    pub fn changes_nothing(self) -> bool {
        (self.size, self.origin) == (self.source.size, Unwrapped::default())
    }

    /// Where a cell of the old map ends up.
    pub fn moved(self, cell: Cell) -> Option<Cell> {
        let back = Unwrapped { x: -self.origin.x, y: -self.origin.y };
        let Unwrapped { x, y } = cell.shifted(back);
        let axis = |at: i64, wraps: bool, side: u32| {
            u32::try_from(if wraps { at.rem_euclid(side.into()) } else { at }).ok()
        };
        let Grid { size, .. } = self.source;
        let moved = Cell::new(
            axis(x, self.source.wraps_x(), size.width())?,
            axis(y, self.source.wraps_y(), size.height())?,
        );
        self.size.contains(moved).then_some(moved)
    }

    /// The entities that would be left outside.
    pub fn dropped(self, map: &Map) -> impl Iterator<Item = &Entity> {
        map.entities.iter().filter(move |entity| entity.moved(|cell| self.moved(cell)).is_none())
    }

    /// New cells get the terrain `fill`.
    pub fn apply(self, catalog: &Catalog, map: &Map, fill: Code) -> Result<Map, ReadError> {
        let grid = Grid { size: self.size, ..map.grid() };
        let mut framed = map.regridded(catalog, grid, fill, |old, fill| self.plane(old, fill))?;
        for entity in map.entities.iter().filter_map(|entity| entity.moved(|cell| self.moved(cell)))
        {
            framed.entities.insert(entity);
        }
        Ok(framed)
    }

    fn plane(self, old: &Plane, fill: u32) -> Result<Plane, ReadError> {
        let under = |CellRect { x, y }: &CellRect| UnwrappedRect {
            x: i64::from(x.start) + self.origin.x..i64::from(x.end) + self.origin.x,
            y: i64::from(y.start) + self.origin.y..i64::from(y.end) + self.origin.y,
        };
        let uniform = |cells: &CellRect| {
            let pieces: Vec<_> = self.source.copies(&under(cells)).map(|(seen, _)| seen).collect();
            let has_new = pieces.iter().map(CellRect::area).sum::<u64>() < cells.area();
            let mut values = pieces
                .iter()
                .map(|seen| old.uniform_over(seen))
                .chain(has_new.then_some(Some(fill)));
            let first = values.next()??;
            values.all(|value| value == Some(first)).then_some(first)
        };
        Plane::build(self.size, old.edge(), uniform, |cells| {
            let UnwrappedRect { x, y } = under(cells);
            let columns: Vec<_> = x.map(|x| self.source.wrap_x(x)).collect();
            let rows: Vec<_> = y.map(|y| self.source.wrap_y(y)).collect();
            let mut values = old.sample::<Blocking>(&columns, &rows, 1)?;
            let is_old =
                rows.iter().flat_map(|row| columns.iter().map(|column| row.and(*column).is_some()));
            values
                .iter_mut()
                .zip(is_old)
                .filter(|(_, is_old)| !is_old)
                .for_each(|(value, _)| *value = fill);
            Ok(values)
        })
    }
}
