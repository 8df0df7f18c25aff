//! The ways of asking for something that may not be in memory.

use std::sync::Arc;

use super::chunk::Block;
use super::loader::{self, Urgency};
use super::{Children, Packed, Page, ReadError};

/// What a read does about a chunk that is not in memory.
pub trait Access {
    /// Why it has no answer.
    type Error: Send;
    /// Whether to go on after a miss, so as to ask for everything at once.
    const ASKS_FOR_ALL: bool = true;
    /// Whether an overview may stand in for what is not at hand.
    const FALLS_BACK: bool = false;

    /// The values of a chunk.
    fn values(block: &Arc<Block>) -> Result<Arc<Packed>, Self::Error>;
    /// The parsed index of a page.
    fn page(page: &Arc<Page>) -> Result<&[Children], Self::Error>;
}

/// Waits for it.
pub enum Blocking {}

impl Access for Blocking {
    type Error = ReadError;
    const ASKS_FOR_ALL: bool = false;

    fn values(block: &Arc<Block>) -> Result<Arc<Packed>, ReadError> {
        block.read()
    }

    fn page(page: &Arc<Page>) -> Result<&[Children], ReadError> {
        page.read()
    }
}

/// Waits for it, and leaves it out of the cache. For work that goes once through a whole map, which
/// would otherwise push out all that is in view.
pub enum InPassing {}

impl Access for InPassing {
    type Error = ReadError;
    const ASKS_FOR_ALL: bool = false;

    fn values(block: &Arc<Block>) -> Result<Arc<Packed>, ReadError> {
        block.read_in_passing()
    }

    fn page(page: &Arc<Page>) -> Result<&[Children], ReadError> {
        page.read()
    }
}

/// Why a read that does not wait has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Miss {
    Pending,
    Failed(ReadError),
}

/// Starts reading it in the background and returns at once. For drawing.
pub enum NonBlocking {}

impl Access for NonBlocking {
    type Error = Miss;

    fn values(block: &Arc<Block>) -> Result<Arc<Packed>, Miss> {
        block
            .at_hand()
            .map_err(|(source, extent)| loader::ask(&source, extent, block, Urgency::InView))?
            .map_err(Miss::Failed)
    }

    fn page(page: &Arc<Page>) -> Result<&[Children], Miss> {
        page.at_hand().ok_or_else(|| loader::ask(&page.source, page.extent, page, Urgency::InView))
    }
}

/// Like [`NonBlocking`], but makes do meanwhile with the finest overview that is at hand.
pub enum Coarse {}

impl Access for Coarse {
    type Error = Miss;
    const FALLS_BACK: bool = true;

    fn values(block: &Arc<Block>) -> Result<Arc<Packed>, Miss> {
        NonBlocking::values(block)
    }

    fn page(page: &Arc<Page>) -> Result<&[Children], Miss> {
        NonBlocking::page(page)
    }
}
