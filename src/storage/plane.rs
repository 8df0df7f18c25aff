//! A value for every cell of a map.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::tree::Made;
use super::{
    Access, Area, Blocking, ChunkEdge, InPassing, Meter, Node, ReadError, Statistics, Values,
};
use crate::grid::{Cell, CellRect, Size};

/// Cloning is free: the clone shares every chunk until one of the two is painted.
#[derive(Clone, Debug)]
pub struct Plane {
    size: Size,
    edge: ChunkEdge,
    pub(super) root: Node,
}

struct Builder<U, C> {
    uniform: U,
    chunk: C,
    meter: Meter,
}

impl<U, C> Builder<U, C>
where
    U: Fn(&CellRect) -> Option<u32> + Sync,
    C: Fn(&CellRect) -> Result<Vec<u32>, ReadError> + Sync,
{
    fn build(&self, area: &Area) -> Result<Made, ReadError> {
        let made = match (self.uniform)(&area.cells) {
            Some(value) => Node::made_uniform(value),
            None if area.level == 0 => Node::made_of(&(self.chunk)(&area.cells)?),
            None => {
                let children = Vec::from_iter(area.children()).into_par_iter();
                let built = children.map(|(slot, child)| {
                    self.build(&child).map(|(node, values)| (slot, node, Some(values)))
                });
                return Node::joined(area, built.collect::<Result<_, _>>()?, || {
                    Ok(Values::Uniform(0))
                });
            }
        };
        self.meter.advance(area.cells.area()).map(|()| made)
    }
}

/// `values` are those of `held`, row by row, which `area` lies in.
fn cut_from(values: &[u32], held: &CellRect, area: &Area) -> Result<Made, ReadError> {
    let chunk = |cells: &CellRect| {
        let start = |y: u32| {
            (y - held.y.start) as usize * held.x.len() + (cells.x.start - held.x.start) as usize
        };
        Ok(Vec::from_iter(cells.y.clone().map(|y| &values[start(y)..][..cells.x.len()])).concat())
    };
    Builder { uniform: |_: &CellRect| None, chunk, meter: Meter::start(0) }.build(area)
}

impl Plane {
    /// With one value all over, which takes almost no memory.
    pub fn filled(size: Size, edge: ChunkEdge, value: u32) -> Self {
        Self::with_root(size, edge, Node::uniform(value))
    }

    /// `root` must have been made for [`Area::root`].
    pub(crate) fn with_root(size: Size, edge: ChunkEdge, root: Node) -> Self {
        Self { size, edge, root }
    }

    /// Builds a plane on all cores. `uniform` may answer for a square of many chunks at once;
    /// `chunk` is asked for the values, row by row, of each one that is left.
    pub fn build(
        size: Size,
        edge: ChunkEdge,
        uniform: impl Fn(&CellRect) -> Option<u32> + Sync,
        chunk: impl Fn(&CellRect) -> Result<Vec<u32>, ReadError> + Sync,
    ) -> Result<Self, ReadError> {
        let (root, _) = Builder { uniform, chunk, meter: Meter::start(size.cells()) }
            .build(&Area::root(size, edge))?;
        Ok(Self { size, edge, root })
    }

    /// With what `value` gives for each cell.
    pub fn from_fn(
        size: Size,
        edge: ChunkEdge,
        value: impl Fn(Cell) -> u32 + Sync,
    ) -> Result<Self, ReadError> {
        Self::build(size, edge, |_| None, |cells| Ok(cells.cells().map(&value).collect()))
    }

    /// Builds a plane from its rows, which `read` is asked for from the top, some whole ones at a time.
    pub(crate) fn from_rows<E: From<ReadError>>(
        size: Size,
        edge: ChunkEdge,
        mut read: impl FnMut(&mut [u32]) -> Result<(), E>,
    ) -> Result<Self, E> {
        fn join(
            area: &Area,
            level: u32,
            squares: &mut FxHashMap<Cell, Made>,
        ) -> Result<Made, ReadError> {
            if area.level == level {
                return Ok(squares.remove(&area.cells.origin()).unwrap_or(Node::made_uniform(0)));
            }
            let children = area.children().map(|(slot, child)| {
                join(&child, level, squares).map(|(node, values)| (slot, node, Some(values)))
            });
            Node::joined(area, children.collect::<Result<_, _>>()?, || Ok(Values::Uniform(0)))
        }
        let (root, width) = (Area::root(size, edge), size.width() as usize);
        let (level, mut squares, mut band) = (root.level.min(1), FxHashMap::default(), Vec::new());
        for row in root.squares(level).chunk_by(|a, b| a.cells.y == b.cells.y) {
            // Fresh zeros take no memory until they are written, so a file that lacks the rows costs none.
            if band.len() != width * row[0].cells.y.len() {
                band = vec![0; width * row[0].cells.y.len()];
            }
            read(&mut band)?;
            let rows = CellRect { x: 0..size.width(), y: row[0].cells.y.clone() };
            let made = row
                .par_iter()
                .map(|square| Ok((square.cells.origin(), cut_from(&band, &rows, square)?)));
            squares.extend(made.collect::<Result<Vec<_>, ReadError>>()?);
        }
        Ok(Self { size, edge, root: join(&root, level, &mut squares)?.0 })
    }

    /// Whole rows. What is read for them is left out of the cache.
    pub fn rows(&self, rows: Range<u32>) -> Result<Vec<u32>, ReadError> {
        self.values_in(&CellRect { x: 0..self.size.width(), y: rows })
    }

    /// The same values, read and so checked, in new chunks that are tied to no source.
    pub(crate) fn rebuilt(&self, edge: ChunkEdge) -> Result<Self, ReadError> {
        /// Many new chunks at a time, or each old one would be unpacked again for each that it holds.
        fn cut(old: &Plane, area: &Area, meter: &Meter) -> Result<Made, ReadError> {
            let made = match old.uniform_over(&area.cells) {
                Some(value) => Node::made_uniform(value),
                None if area.level == 0 || area.cells.x.len().max(area.cells.y.len()) <= 256 => {
                    cut_from(&old.values_in(&area.cells)?, &area.cells, area)?
                }
                None => {
                    let children =
                        Vec::from_iter(area.children()).into_par_iter().map(|(slot, child)| {
                            cut(old, &child, meter).map(|(node, values)| (slot, node, Some(values)))
                        });
                    return Node::joined(area, children.collect::<Result<_, _>>()?, || {
                        Ok(Values::Uniform(0))
                    });
                }
            };
            meter.advance(area.cells.area()).map(|()| made)
        }
        if edge.cells() < self.edge.cells() {
            return Ok(Self::with_root(
                self.size,
                edge,
                cut(self, &Area::root(self.size, edge), &Meter::start(self.size.cells()))?.0,
            ));
        }

        Self::build(
            self.size,
            edge,
            |cells| self.uniform_over(cells),
            |cells| self.values_in(cells),
        )
    }

    /// Reads every chunk and every overview, and fails at the first that is damaged.
    pub fn check(&self) -> Result<(), ReadError> {
        fn visit(node: &Node, area: &Area, meter: &Meter) -> Result<(), ReadError> {
            node.values::<InPassing>()?;
            if !node.is_branch() {
                return meter.advance(area.cells.area());
            }
            Vec::from_iter(area.children())
                .into_par_iter()
                .try_for_each(|(slot, child)| visit(node.child::<Blocking>(slot)?, &child, meter))
        }
        visit(&self.root, &self.area(), &Meter::start(self.size.cells()))
    }

    /// That of its map.
    pub fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn edge(&self) -> ChunkEdge {
        self.edge
    }

    /// The square that its tree covers.
    pub fn area(&self) -> Area {
        Area::root(self.size, self.edge)
    }

    /// Of all its cells. Reads nothing.
    pub fn statistics(&self) -> Statistics {
        self.root.statistics(&self.area())
    }

    /// The node of `level` that holds `cell`, or a uniform one above it.
    pub(crate) fn descend<A: Access>(
        &self,
        cell: Cell,
        level: u32,
    ) -> Result<(&Node, Area), A::Error> {
        let (mut node, mut area) = (&self.root, self.area());
        while node.is_branch() && area.level > level {
            let slot = area.slot_of(cell);
            (node, area) = (node.child::<A>(slot)?, area.child(slot));
        }
        Ok((node, area))
    }

    pub(super) fn values_at<A: Access>(
        &self,
        cell: Cell,
        level: u32,
    ) -> Result<(Values, Area), A::Error> {
        let (node, area) = self.descend::<A>(cell, level)?;
        Ok((node.values::<A>()?, area))
    }

    /// True if every cell is 0.
    pub fn is_blank(&self) -> bool {
        self.root.uniform_value() == Some(0)
    }

    /// The value of a cell; 0 off the map.
    pub fn get(&self, cell: Cell) -> Result<u32, ReadError> {
        self.reader().get(cell)
    }

    /// For reading many cells that lie near each other.
    pub fn reader(&self) -> Reader<'_> {
        Reader { plane: self, recent: Default::default(), read: Self::values_at::<Blocking> }
    }

    /// A reader that leaves what it reads out of the cache.
    pub(crate) fn reader_in_passing(&self) -> Reader<'_> {
        Reader { read: Self::values_at::<InPassing>, ..self.reader() }
    }

    /// Row by row.
    pub fn values_in(&self, cells: &CellRect) -> Result<Vec<u32>, ReadError> {
        let (values, area) = self.values_at::<InPassing>(cells.origin(), 0)?;
        if area.cells == *cells {
            return Ok(values.to_vec(cells.area() as usize));
        }
        let (edge, width) = (self.edge.cells(), cells.x.len());
        let mut all = vec![0; cells.area() as usize];
        let starts = |range: &Range<u32>, side: u32| {
            (range.start / edge * edge..range.end.min(side)).step_by(edge as usize)
        };
        for corner in starts(&cells.y, self.size.height())
            .flat_map(|y| starts(&cells.x, self.size.width()).map(move |x| Cell::new(x, y)))
        {
            let (values, area) = self.values_at::<InPassing>(corner, 0)?;
            let columns = corner.x.max(cells.x.start)
                ..(corner.x + edge).min(cells.x.end).min(area.cells.x.end);
            // A uniform node may stand for far more than one chunk.
            let chunk = matches!(values, Values::Packed(_))
                .then(|| values.to_vec(area.cells.area() as usize));
            for y in corner.y.max(cells.y.start)
                ..(corner.y + edge).min(cells.y.end).min(area.cells.y.end)
            {
                let line = &mut all[(y - cells.y.start) as usize * width
                    + (columns.start - cells.x.start) as usize..][..columns.len()];
                match &chunk {
                    Some(chunk) => line.copy_from_slice(
                        &chunk[area.index(Cell::new(columns.start, y))..][..columns.len()],
                    ),
                    None => line.fill(values.get(0)),
                }
            }
        }
        Ok(all)
    }

    /// The one value of all `cells`, if that is known without reading anything.
    pub(crate) fn uniform_over(&self, cells: &CellRect) -> Option<u32> {
        fn visit(node: &Node, area: &Area, cells: &CellRect, value: &mut Option<u32>) -> bool {
            match node.uniform_value() {
                _ if !area.cells.intersects(cells) => true,
                Some(own) => *value.get_or_insert(own) == own,
                None => {
                    node.is_branch()
                        && area.children().all(|(slot, child)| {
                            node.known_child(slot)
                                .is_some_and(|node| visit(node, &child, cells, value))
                        })
                }
            }
        }
        let mut value = None;
        visit(&self.root, &self.area(), cells, &mut value).then_some(value)?
    }
}

type ReadChunk = fn(&Plane, Cell, u32) -> Result<(Values, Area), ReadError>;

/// For reading many cells that lie near each other, without going to the cache for each.
pub struct Reader<'a> {
    plane: &'a Plane,
    recent: [Option<(Values, Area)>; 4],
    read: ReadChunk,
}

impl Reader<'_> {
    /// 0 off the map.
    #[inline]
    pub fn get(&mut self, cell: Cell) -> Result<u32, ReadError> {
        if let Some((values, area)) =
            self.recent.iter().flatten().find(|(_, area)| area.cells.contains(cell))
        {
            return Ok(values.get(area.index(cell)));
        }
        if !self.plane.size.contains(cell) {
            return Ok(0);
        }
        self.recent.rotate_right(1);
        let (values, area) = self.recent[0].insert((self.read)(self.plane, cell, 0)?);
        Ok(values.get(area.index(cell)))
    }
}
