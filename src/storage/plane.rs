//! A value for every cell of a map.

use std::convert::Infallible;

use rayon::prelude::*;

use super::tree::{Area, Node};
use super::{Blocking, Chunk, ChunkEdge, ReadError, Values};
use crate::grid::{Cell, CellRect, Size};

/// Cloning is free: the clone shares every chunk until one of the two is painted.
#[derive(Clone, Debug)]
pub struct Plane {
    size: Size,
    edge: ChunkEdge,
    pub(super) root: Node,
}

impl Plane {
    pub fn filled(size: Size, edge: ChunkEdge, value: u32) -> Self {
        Self { size, edge, root: Node::uniform(value) }
    }

    /// Builds a plane on all cores. `uniform` may answer for a square of many chunks at once;
    /// `chunk` is asked for each one that is left.
    pub fn build<E: Send>(
        size: Size,
        edge: ChunkEdge,
        uniform: impl Fn(&CellRect) -> Option<u32> + Sync,
        chunk: impl Fn(&CellRect) -> Result<Chunk, E> + Sync,
    ) -> Result<Self, E> {
        fn build<E: Send>(
            area: &Area,
            uniform: &(impl Fn(&CellRect) -> Option<u32> + Sync),
            chunk: &(impl Fn(&CellRect) -> Result<Chunk, E> + Sync),
        ) -> Result<Node, E> {
            if let Some(value) = uniform(&area.cells) {
                return Ok(Node::uniform(value));
            }
            if area.level == 0 {
                return chunk(&area.cells).map(Node::Leaf);
            }
            let children: Vec<_> = area.children().collect();
            let built =
                children.par_iter().map(|(slot, child)| Ok((*slot, build(child, uniform, chunk)?)));
            built.collect::<Result<_, E>>().map(Node::join)
        }
        Ok(Self { size, edge, root: build(&Area::root(size, edge), &uniform, &chunk)? })
    }

    pub fn from_fn(size: Size, edge: ChunkEdge, value: impl Fn(Cell) -> u32 + Sync) -> Self {
        let chunk = |cells: &CellRect| {
            Ok::<_, Infallible>(Chunk::from_values(&cells.cells().map(&value).collect::<Vec<_>>()))
        };
        let Ok(plane) = Self::build(size, edge, |_| None, chunk);
        plane
    }

    /// The same values with every chunk in memory, no longer tied to a source.
    pub fn resident(&self) -> Result<Self, ReadError> {
        let load = |cells: &CellRect| match self.chunk_at(cells.origin()).0 {
            Chunk::Stored(stored) => <Blocking as super::Access>::fetch(stored).cloned(),
            held => Ok(held.clone()),
        };
        Self::build(self.size, self.edge, |cells| self.uniform_over(cells), load)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn edge(&self) -> ChunkEdge {
        self.edge
    }

    pub(super) fn area(&self) -> Area {
        Area::root(self.size, self.edge)
    }

    /// Descends toward `cell` until it meets a leaf or `stop` says so.
    pub(super) fn descend(&self, cell: Cell, stop: impl Fn(&Area) -> bool) -> (&Node, Area) {
        let (mut node, mut area) = (&self.root, self.area());
        while let Node::Branch(branch) = node
            && !stop(&area)
        {
            let slot = area.slot_of(cell);
            (node, area) = (&branch.children[slot], area.child(slot));
        }
        (node, area)
    }

    pub(super) fn chunk_at(&self, cell: Cell) -> (&Chunk, Area) {
        match self.descend(cell, |_| false) {
            (Node::Leaf(chunk), area) => (chunk, area),
            (Node::Branch(_), _) => unreachable!("a descent that never stops ends at a leaf"),
        }
    }

    /// True if every cell is known to be 0.
    pub fn is_blank(&self) -> bool {
        self.root.uniform_value() == Some(0)
    }

    /// The value of a cell; 0 off the map.
    pub fn get(&self, cell: Cell) -> Result<u32, ReadError> {
        if !self.size.contains(cell) {
            return Ok(0);
        }
        let (chunk, area) = self.chunk_at(cell);
        Ok(chunk.read::<Blocking>()?.get(area.index(cell)))
    }

    /// The values of the chunk that holds `cell`.
    pub fn chunk(&self, cell: Cell) -> Result<Values<'_>, ReadError> {
        self.chunk_at(cell).0.read::<Blocking>()
    }

    /// The one value of all `cells`, if that is known without reading any.
    pub fn uniform_over(&self, cells: &CellRect) -> Option<u32> {
        fn visit(node: &Node, area: &Area, cells: &CellRect, value: u32) -> bool {
            if !area.cells.intersects(cells) {
                return true;
            }
            match node {
                Node::Leaf(_) => node.uniform_value() == Some(value),
                Node::Branch(_) => area
                    .children()
                    .all(|(slot, child)| visit(node.child(slot), &child, cells, value)),
            }
        }
        let value = self.descend(cells.origin(), |_| false).0.uniform_value()?;
        visit(&self.root, &self.area(), cells, value).then_some(value)
    }
}
