//! The fixed parts of a `.twm`: its preamble, its header and its slots.

use serde::{Deserialize, Serialize};

use crate::format::records::{
    CatalogRecord, GameMemoryRecord, MapSettings, TilesetRecord, TilingRecord, ValueConflictRecord,
};
use crate::format::{Cause, Counts, VERSION};
use crate::world::{Catalog, Map, PlaneId};

use crate::storage::{Extent, ReadError, allowance, compress, decompress, has_checksum};

/// Like PNG's, this is spoilt by a transfer that strips the high bit or rewrites line ends.
pub const MAGIC: [u8; 8] = *b"\x89TWM\r\n\x1a\n";

pub const PREAMBLE_BYTES: usize = 40;

/// A block of JSON, or an index. `None` if it is damaged, or would unpack to more than is allowed.
pub(super) fn unpacked(block: &[u8]) -> Option<Vec<u8>> {
    decompress(block, allowance(block))
}

/// Fails rather than write what [`unpacked`] would refuse.
pub(super) fn packed(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    let block = compress(bytes);
    if bytes.len() <= allowance(&block) {
        Ok(block)
    } else {
        Err(ReadError::lasting(
            "this world repeats more than 32 MiB of text or index too closely for a .twm; save it as .json",
        ))
    }
}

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
    pub version: u32,
    pub file_len: u64,
    pub header: Slot,
}

impl Preamble {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            [&MAGIC[..], &self.version.to_le_bytes(), &self.file_len.to_le_bytes()].concat();
        bytes.extend(self.header.to_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8; PREAMBLE_BYTES]) -> Result<Self, Cause> {
        // Only the magic and the version are sure to stay where they are in later versions.
        let version = u32::from_le_bytes(field(bytes, 8));
        if version > VERSION {
            return Err(Cause::Newer(version.into()));
        }
        if !has_checksum(&bytes[..36], u32::from_le_bytes(field(bytes, 36))) {
            return Err(Cause::Damaged("the start of the file".into()));
        }
        Ok(Self {
            version,
            file_len: u64::from_le_bytes(field(bytes, 12)),
            header: Slot::from_bytes(&field(bytes, 20)),
        })
    }
}

/// How long a file that starts so says it is.
pub fn stated_length(start: &[u8]) -> Result<u64, Cause> {
    let cut_off = || Cause::CutOff(format!("after {} bytes", start.len()));
    Ok(Preamble::from_bytes(start.first_chunk().ok_or_else(cut_off)?)?.file_len)
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header<T = TilingRecord> {
    pub catalog: CatalogRecord,
    pub game_memory: GameMemoryRecord,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tilesets: Vec<TilesetRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conflicts: Vec<ValueConflictRecord>,
    pub maps: Vec<MapHeader<T>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MapHeader<T = TilingRecord> {
    pub settings: MapSettings<T>,
    /// Whether it has a plane of heights and one of ramps.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub heights: bool,
    /// Whether it has a plane of territory.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub territory: bool,
    pub chunk_edge: u32,
    /// Of its entities, under the key of each sort.
    #[serde(flatten)]
    pub counts: serde_json::Map<String, serde_json::Value>,
    pub directory: BlockAddress,
    pub districts: Vec<District>,
    /// Of a map that has rooms or a player start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gazetteer: Option<BlockAddress>,
}

impl<T> MapHeader<T> {
    /// Of the blocks that it points at.
    pub fn bytes(&self) -> u64 {
        let districts = self.districts.iter().map(|district| district.3);
        districts
            .chain([self.directory])
            .chain(self.gazetteer)
            .map(|place| u64::from(place.1))
            .sum()
    }

    pub fn counts(&self) -> Counts {
        Counts::by(|sort| {
            self.counts.get(&sort.plural()).and_then(|count| count.as_u64()).unwrap_or(0)
        })
    }
}

/// A block's offset, length and checksum.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct BlockAddress(u64, u32, u32);

impl From<Extent> for BlockAddress {
    fn from(Extent { offset, len, checksum }: Extent) -> Self {
        Self(offset, len, checksum)
    }
}

impl From<BlockAddress> for Extent {
    fn from(BlockAddress(offset, len, checksum): BlockAddress) -> Self {
        Self { offset, len, checksum }
    }
}

/// A square's first column, its first row and its side, and the block of the entities in it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct District(pub u32, pub u32, pub u32, pub BlockAddress);

/// In the order in which a file holds them.
pub(super) fn stored_planes(
    map: &Map,
    catalog: &Catalog,
    has_heights: bool,
    has_territory: bool,
) -> Vec<PlaneId> {
    let is_stored = |id: &PlaneId| {
        (has_heights || !id.is_of_relief()) && (has_territory || *id != PlaneId::Territory)
    };
    map.planes(catalog).filter(is_stored).collect()
}
