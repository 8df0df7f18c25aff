//! The part of a file's index that covers one square of a map, for all its planes. It is read when first needed.

use std::fmt;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::loader::Loadable;
use super::{Children, Extent, Node, ReadError, Source};
use crate::grid::CellRect;

/// From the index as it is stored to the children of each plane that has any; `None` if it is not that.
type Parse = Box<dyn Fn(&[u8]) -> Option<Vec<Option<Children>>> + Send + Sync>;

/// The chunks that lie together in a file, under one index.
pub struct Page {
    pub(super) source: Arc<Source>,
    pub(super) extent: Extent,
    /// The index with all its blocks, which lie just before it.
    whole: Extent,
    /// How many planes the file has, and how many of them have a branch here.
    pub(super) plane_count: usize,
    pub(super) branches: AtomicUsize,
    cells: CellRect,
    parse: Parse,
    planes: OnceLock<Vec<Children>>,
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

impl Page {
    /// Its index is read when it is first needed.
    pub fn new(
        source: Arc<Source>,
        [extent, whole]: [Extent; 2],
        plane_count: usize,
        cells: CellRect,
        parse: Parse,
    ) -> Arc<Self> {
        Arc::new(Self {
            source,
            extent,
            whole,
            plane_count,
            branches: AtomicUsize::new(0),
            cells,
            parse,
            planes: OnceLock::new(),
        })
    }

    /// The page that these nodes, one for each plane, still are in every way, if there is one.
    pub(crate) fn unchanged_under<'a>(nodes: &[&'a Node]) -> Option<&'a Self> {
        let branches = nodes.iter().enumerate().filter(|(_, node)| node.uniform_value().is_none());
        let pages: Option<Vec<_>> = branches
            .map(|(plane, node)| node.page().filter(|(_, own)| *own == plane).map(|(page, _)| page))
            .collect();
        let pages = pages?;
        let first = *pages.first()?;
        let is_whole =
            (nodes.len(), pages.len()) == (first.plane_count, first.branches.load(Relaxed));
        (is_whole && pages.iter().all(|page| std::ptr::eq(*page, first))).then_some(first)
    }

    /// Its blocks and its index as they are stored, checked; with where those two and the index were.
    pub(crate) fn stored(&self) -> Result<(Vec<u8>, [Extent; 2]), ReadError> {
        let bytes = self.source.window(self.whole.offset..self.whole.end())?.into_block(self.whole);
        let damaged = || {
            self.source
                .damaged(&format!("the page of cells from {}", self.cells.origin()), self.whole)
        };
        Ok((bytes.ok_or_else(damaged)?, [self.extent, self.whole]))
    }

    pub(super) fn at_hand(&self) -> Option<&[Children]> {
        self.planes.get().map(Vec::as_slice)
    }

    pub(super) fn read(&self) -> Result<&[Children], ReadError> {
        if let Some(planes) = self.at_hand() {
            return Ok(planes);
        }
        let window = self.source.index_window([self.extent, self.whole], &self.cells.y)?;
        self.parsed(
            window
                .block(self.extent)
                .ok_or_else(|| self.source.damaged(&self.name(), self.extent))?,
        )
    }

    fn parsed(&self, compressed: &[u8]) -> Result<&[Children], ReadError> {
        let planes = (self.parse)(compressed)
            .filter(|planes| planes.iter().flatten().count() == self.branches.load(Relaxed));
        let planes = planes.ok_or_else(|| self.source.damaged(&self.name(), self.extent))?;
        let planes = planes
            .into_iter()
            .map(|children| children.unwrap_or_else(|| Children::from_iter([])))
            .collect();
        Ok(self.planes.get_or_init(|| planes))
    }
}

impl Loadable for Page {
    fn name(&self) -> String {
        format!("the index of the cells from {}", self.cells.origin())
    }

    fn take(&self, compressed: &[u8]) -> Result<(), ReadError> {
        self.parsed(compressed).map(drop)
    }
}
