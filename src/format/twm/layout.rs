//! The fixed parts of a `.twm`: preamble, header, slots, and how a map is cut into pages and regions.

use serde::{Deserialize, Serialize};

use crate::format::records::{CatalogRecord, GameMemoryRecord, MapSettings};
use crate::format::{Cause, VERSION};
use crate::grid::{Cell, CellRect};
use crate::storage::Extent;
use crate::world::Map;

/// Like PNG's, this is spoilt by a transfer that strips the high bit or rewrites line ends.
pub const MAGIC: [u8; 8] = *b"\x89TWM\r\n\x1a\n";

/// Regions along each side of a page.
const PAGE_REGIONS: u32 = 16;

/// Points at a block or, where a plane has one value all over, holds that value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Value(u32),
    Block(Extent),
}

impl Slot {
    pub const BYTES: usize = 16;
    pub const EMPTY: Self = Self::Value(0);

    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let Extent { offset, len, checksum } = match self {
            Self::Value(value) => Extent { offset: 0, len: 0, checksum: value },
            Self::Block(extent) => extent,
        };
        offset.to_le_bytes().into_iter().chain(len.to_le_bytes()).chain(checksum.to_le_bytes())
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let (offset, len, checksum) = (
            u64::from_le_bytes(field(bytes, 0)),
            u32::from_le_bytes(field(bytes, 8)),
            u32::from_le_bytes(field(bytes, 12)),
        );
        if len == 0 { Self::Value(checksum) } else { Self::Block(Extent { offset, len, checksum }) }
    }
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|index| bytes[at + index])
}

pub(super) struct Preamble {
    pub file_len: u64,
    pub header: Slot,
}

impl Preamble {
    pub const BYTES: usize = 40;

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &self.file_len.to_le_bytes()].concat();
        bytes.extend(self.header.to_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Result<Self, Cause> {
        // Only the magic and the version are sure to stay where they are in later versions.
        let version = u32::from_le_bytes(field(bytes, 8));
        if version > VERSION {
            return Err(Cause::Newer(version.into()));
        }
        if crc32fast::hash(&bytes[..36]).to_le_bytes() != bytes[36..] {
            return Err(Cause::Damaged("the start of the file".into()));
        }
        Ok(Self {
            file_len: u64::from_le_bytes(field(bytes, 12)),
            header: Slot::from_bytes(&field(bytes, 20)),
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    pub catalog: CatalogRecord,
    pub game_memory: GameMemoryRecord,
    pub maps: Vec<MapHeader>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MapHeader {
    pub settings: MapSettings,
    pub chunk_edge: u32,
    pub structures: u64,
    pub units: u64,
    /// The directory's offset, length and checksum.
    pub directory: (u64, u32, u32),
}

/// A rectangle cut into squares, numbered row by row; those on its far edges are cut short.
#[derive(Clone, Debug)]
pub(super) struct Squares {
    cells: CellRect,
    side: u32,
}

impl Squares {
    pub fn pages(map: &Map) -> Self {
        Self { cells: map.size().rect(), side: map.chunk_edge().cells() * PAGE_REGIONS }
    }

    /// The regions of one of these pages.
    pub fn regions(&self, page: usize) -> Self {
        Self { cells: self.square(page), side: self.side / PAGE_REGIONS }
    }

    fn across(&self) -> usize {
        self.cells.x.len().div_ceil(self.side as usize)
    }

    pub fn count(&self) -> usize {
        self.across() * self.cells.y.len().div_ceil(self.side as usize)
    }

    pub fn square(&self, index: usize) -> CellRect {
        let x = self.cells.x.start + (index % self.across()) as u32 * self.side;
        let y = self.cells.y.start + (index / self.across()) as u32 * self.side;
        CellRect {
            x: x..self.cells.x.end.min(x + self.side),
            y: y..self.cells.y.end.min(y + self.side),
        }
    }

    /// The square that holds `cell`, or the nearest one if it lies past the far edges.
    pub fn index_of(&self, cell: Cell) -> usize {
        let column = (cell.x.min(self.cells.x.end - 1) - self.cells.x.start) / self.side;
        let row = (cell.y.min(self.cells.y.end - 1) - self.cells.y.start) / self.side;
        row as usize * self.across() + column as usize
    }
}
