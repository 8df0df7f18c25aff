//! The trees of a map's planes, as the directory and the page indexes hold them.

use std::sync::Arc;

use super::layout::{Slot, packed};
use crate::storage::{
    Area, Blocking, Children, Chunk, Extent, Node, Page, ReadError, Shelf, Statistics,
};

/// A page is a node of this level: 16×16 chunks.
pub(super) const PAGE_LEVEL: u32 = 2;

const UNIFORM: u8 = 0;
const MIXED: u8 = 1;

/// Row by row. A map too small to have a node of a page's level has none.
pub(super) fn pages(root: &Area) -> Vec<Area> {
    if root.level < PAGE_LEVEL { Vec::new() } else { root.squares(PAGE_LEVEL) }
}

/// An index, and the blocks that it points at, which lie just before it. It holds no offset from the
/// start of the file, so many can be made at once.
pub(super) struct Section {
    pub bytes: Vec<u8>,
    /// Both count from the start of `bytes`.
    pub index: Extent,
    pub whole: Extent,
}

/// Nodes in the order in which an index lists them: each before its children.
#[derive(Default)]
pub(super) struct Listing<'a>(Vec<(&'a Node, Area)>);

impl<'a> Listing<'a> {
    /// Adds a node and all below it, but for what is on pages.
    pub fn add(&mut self, node: &'a Node, area: Area) -> Result<(), ReadError> {
        self.0.push((node, area.clone()));
        if node.uniform_value().is_none() && area.level != 0 && area.level != PAGE_LEVEL {
            self.add_children(node, &area)?;
        }
        Ok(())
    }

    pub fn add_children(&mut self, node: &'a Node, area: &Area) -> Result<(), ReadError> {
        area.children().try_for_each(|(slot, child)| self.add(node.child::<Blocking>(slot)?, child))
    }

    /// The index starts with `heading`.
    pub fn into_section(self, heading: Vec<u8>) -> Result<Section, ReadError> {
        let chunks = Vec::from_iter(self.0.iter().map(|(node, _)| node.chunk()));
        let compressed = Chunk::compressed(&Vec::from_iter(&chunks))?;
        // What one view needs lies together: a level's squares row by row, each with its planes side by side.
        let mut order = Vec::from_iter(0..chunks.len());
        order.sort_by_key(|&at| {
            (self.0[at].1.level, self.0[at].1.cells.y.start, self.0[at].1.cells.x.start)
        });
        let total = compressed.iter().map(Vec::len).sum();
        let (mut blocks, mut back) = (Vec::with_capacity(total), vec![0; chunks.len()]);
        for at in order {
            back[at] = (total - blocks.len()) as u64;
            blocks.extend_from_slice(&compressed[at]);
        }

        let mut index = heading;
        for (at, (node, area)) in self.0.iter().enumerate() {
            if let Some(value) = node.uniform_value() {
                index.push(UNIFORM);
                index.extend(value.to_le_bytes());
                continue;
            }
            let Statistics { max, nonzero } = node.statistics(area);
            index.push(MIXED);
            index.extend(max.to_le_bytes());
            index.extend(nonzero.to_le_bytes());
            index.extend(
                match chunks[at] {
                    Chunk::Uniform(value) => Slot::Value(value),
                    Chunk::Mixed(_) => Slot::Block(Extent::of(&compressed[at], back[at])),
                }
                .to_bytes(),
            );
        }
        let (index, start) = (packed(&index)?, blocks.len() as u64);
        blocks.extend(&index);
        Ok(Section {
            index: Extent::of(&index, start),
            whole: Extent::of(&blocks, 0),
            bytes: blocks,
        })
    }
}

/// Takes an index apart. Each method returns `None` if the bytes are not what they should be.
pub(super) struct Parser<'a> {
    pub bytes: &'a [u8],
    /// Where the index is in the file.
    pub offset: u64,
    /// With the first cell of each as its row and column, in order.
    pub pages: &'a [((u32, u32), Arc<Page>)],
}

impl Parser<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.bytes.split_first_chunk()?;
        self.bytes = rest;
        Some(*taken)
    }

    pub fn slot(&mut self) -> Option<Slot> {
        self.take().map(|bytes| Slot::from_bytes(&bytes))
    }

    /// `plane` is the number of the plane that `shelf` is for.
    pub fn node(&mut self, area: &Area, shelf: &Arc<Shelf>, plane: usize) -> Option<Node> {
        let allowed = |value| shelf.allows(value).then_some(value);
        let ([tag], first) = (self.take()?, u32::from_le_bytes(self.take()?));
        if tag != MIXED {
            return allowed(first).filter(|_| tag == UNIFORM).map(Node::uniform);
        }
        let statistics = Statistics {
            max: first,
            nonzero: u64::from_le_bytes(self.take()?).min(area.cells.area()),
        };
        let chunk = match self.slot()? {
            Slot::Value(value) => Chunk::Uniform(allowed(value)?),
            Slot::Block(back) => Chunk::stored(
                shelf,
                Extent { offset: self.offset.checked_sub(back.offset)?, ..back },
                area,
            ),
        };
        Some(match area.level {
            0 => Node::leaf(chunk, statistics),
            PAGE_LEVEL => {
                let found = self.pages.binary_search_by_key(
                    &(area.cells.y.start, area.cells.x.start),
                    |(corner, _)| *corner,
                );
                Node::on_page(chunk, statistics, self.pages[found.ok()?].1.clone(), plane)
            }
            _ => Node::branch(chunk, statistics, self.children(area, shelf, plane)?),
        })
    }

    pub fn children(&mut self, area: &Area, shelf: &Arc<Shelf>, plane: usize) -> Option<Children> {
        area.children()
            .map(|(slot, child)| Some((slot, self.node(&child, shelf, plane)?)))
            .collect()
    }
}
