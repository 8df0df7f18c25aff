//! The part of a file's index that covers one square of a map, for all its planes. It is read when first needed.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::loader::Load;
use super::{Children, Extent, ReadError, Source};
use crate::grid::Cell;

/// From the index as it is stored to the children of each plane's node; `None` if it is not that.
type Parse = Box<dyn Fn(&[u8]) -> Option<Vec<Children>> + Send + Sync>;

pub struct Page {
    pub(super) source: Arc<Source>,
    pub(super) extent: Extent,
    origin: Cell,
    parse: Parse,
    planes: OnceLock<Vec<Children>>,
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

impl Page {
    pub fn new(source: Arc<Source>, extent: Extent, origin: Cell, parse: Parse) -> Arc<Self> {
        Arc::new(Self { source, extent, origin, parse, planes: OnceLock::new() })
    }

    pub(super) fn at_hand(&self) -> Option<&[Children]> {
        self.planes.get().map(Vec::as_slice)
    }

    pub(super) fn read(&self) -> Result<&[Children], ReadError> {
        self.at_hand()
            .map_or_else(|| self.parsed(&self.source.block(self.extent, || self.name())?), Ok)
    }

    fn parsed(&self, compressed: &[u8]) -> Result<&[Children], ReadError> {
        let planes = (self.parse)(compressed)
            .ok_or_else(|| self.source.damaged(&self.name(), self.extent))?;
        Ok(self.planes.get_or_init(|| planes))
    }
}

impl Load for Page {
    fn name(&self) -> String {
        format!("the index of the cells from {}", self.origin)
    }

    fn take(&self, compressed: &[u8]) -> Result<(), ReadError> {
        self.parsed(compressed).map(drop)
    }
}
