//! The handle to one square of a plane.

use std::sync::{Arc, Mutex};
use std::{fmt, io};

use super::loader::Loadable;
use super::{
    Access, Area, Cache, Extent, Packed, ReadError, Source, arc_bytes, compress, decompress,
    locked, spill,
};
use crate::grid::Cell;

/// A chunk's side in cells: a power of two from 16 to 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChunkEdge(u32);

impl ChunkEdge {
    /// `None` unless it is a power of two from 16 to 256.
    pub fn new(cells: u32) -> Option<Self> {
        (cells.is_power_of_two() && (16..=256).contains(&cells)).then_some(Self(cells))
    }

    /// How many cells a side has.
    pub fn cells(self) -> u32 {
        self.0
    }
}

impl Default for ChunkEdge {
    /// See `docs/performance.md` for how the others compare.
    fn default() -> Self {
        Self(64)
    }
}

/// What is known of some cells without reading them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub max: u32,
    /// How many cells hold something other than 0.
    pub nonzero: u64,
}

impl Statistics {
    pub(super) fn of(values: &[u32]) -> Self {
        Self {
            max: values.iter().copied().max().unwrap_or(0),
            nonzero: values.iter().filter(|&&value| value != 0).count() as u64,
        }
    }
}

/// One plane's place in a file.
pub struct Shelf {
    pub source: Arc<Source>,
    pub plane_name: String,
    /// By value, if not all are allowed.
    pub allowed: Option<Vec<bool>>,
}

impl Shelf {
    pub(crate) fn allows(&self, value: u32) -> bool {
        self.allowed.as_ref().is_none_or(|allowed| allowed.get(value as usize) == Some(&true))
    }
}

/// Where a block's compressed values are.
#[derive(Clone)]
enum Location {
    Memory(Arc<[u8]>),
    Spilled(Arc<Source>, Extent),
    /// With the first cell and the level of what it stands for, to name it by.
    Stored(Arc<Shelf>, Extent, [u16; 2], u8),
}

/// Values that are not all the same.
pub struct Block {
    len: u32,
    place: Mutex<Location>,
}

impl fmt::Debug for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        Cache::forget(self);
    }
}

impl Block {
    fn place(&self) -> Location {
        locked(&self.place).clone()
    }

    fn name(&self) -> String {
        match self.place() {
            Location::Stored(shelf, _, [x, y], level) => {
                let noun = if level == 0 { "chunk" } else { "overview" };
                format!("the {} {noun} at {}", shelf.plane_name, Cell::new(x.into(), y.into()))
            }
            _ => "an edited chunk in a temporary file".into(),
        }
    }

    /// Its compressed values if they are in memory, or else where to read them.
    fn whereabouts(&self) -> Result<Arc<[u8]>, (Arc<Source>, Extent)> {
        match self.place() {
            Location::Memory(bytes) => Ok(bytes),
            Location::Spilled(source, extent) => Err((source, extent)),
            Location::Stored(shelf, extent, ..) => Err((shelf.source.clone(), extent)),
        }
    }

    pub(super) fn spill(&self) -> io::Result<()> {
        if let Location::Memory(bytes) = self.place() {
            let (source, extent) = spill::write(&bytes)?;
            *locked(&self.place) = Location::Spilled(source, extent);
        }
        Ok(())
    }

    fn unpack(&self, compressed: &[u8]) -> Result<Arc<Packed>, ReadError> {
        self.decode(compressed).inspect(|packed| Cache::add_missed(self, packed.clone()))
    }

    pub(super) fn read_in_passing(&self) -> Result<Arc<Packed>, ReadError> {
        match Cache::peek(self).ok_or_else(|| self.whereabouts()) {
            Ok(packed) => Ok(packed),
            Err(Ok(bytes)) => self.decode(&bytes),
            Err(Err((source, extent))) => self.decode(&source.block(extent, || self.name())?),
        }
    }

    fn decode(&self, compressed: &[u8]) -> Result<Arc<Packed>, ReadError> {
        let len = self.len as usize;
        let packed = decompress(compressed, Packed::max_bytes(len))
            .and_then(|bytes| Packed::from_bytes(&bytes, len));
        let packed = Arc::new(
            packed.ok_or_else(|| ReadError::lasting(format!("{} is damaged", self.name())))?,
        );
        if let Location::Stored(shelf, ..) = self.place()
            && let Some(value) =
                shelf.allowed.as_ref().and_then(|allowed| first_forbidden(&packed, allowed))
        {
            return Err(ReadError::lasting(format!(
                "{} holds {value}, which its catalog does not allow",
                self.name()
            )));
        }
        Ok(packed)
    }

    /// Its values if no read is needed to have them, or else where to read.
    pub(super) fn at_hand(&self) -> Result<Result<Arc<Packed>, ReadError>, (Arc<Source>, Extent)> {
        Cache::get(self).map_or_else(
            || self.whereabouts().map(|bytes| self.unpack(&bytes)),
            |packed| Ok(Ok(packed)),
        )
    }

    pub(super) fn read(&self) -> Result<Arc<Packed>, ReadError> {
        self.at_hand()
            .unwrap_or_else(|(source, extent)| self.unpack(&source.block(extent, || self.name())?))
    }

    /// Where to read it, if that is needed to have its values.
    pub(super) fn unread(&self) -> Option<(Arc<Source>, Extent)> {
        Cache::peek(self).is_none().then(|| self.whereabouts().err())?
    }
}

fn first_forbidden(packed: &Packed, allowed: &[bool]) -> Option<u32> {
    let values = packed.to_vec();
    // Codes nearly always run from 0 with no gap, and then only the largest needs a look.
    let largest = values.iter().copied().max().unwrap_or(0) as usize;
    let is_plain = allowed.get(..=largest).is_some_and(|codes| !codes.contains(&false));
    if is_plain {
        None
    } else {
        values.into_iter().find(|&value| allowed.get(value as usize) != Some(&true))
    }
}

impl Loadable for Block {
    fn name(&self) -> String {
        self.name()
    }

    fn take(&self, compressed: &[u8]) -> Result<(), ReadError> {
        self.unpack(compressed).map(drop)
    }
}

/// Chunks at the map's right and bottom edges hold only the cells that exist.
#[derive(Clone, Debug)]
pub enum Chunk {
    Uniform(u32),
    Mixed(Arc<Block>),
}

impl Chunk {
    pub(super) fn of(values: &Values) -> Self {
        let packed = match values {
            Values::Uniform(value) => return Self::Uniform(*value),
            Values::Packed(packed) => packed,
        };
        let compressed = compress(&packed.to_bytes());
        let len = compressed.len();
        let block = Arc::new(Block {
            len: packed.values().len() as u32,
            place: Mutex::new(Location::Memory(compressed.into())),
        });
        Cache::add_edited(&block, len);
        Self::Mixed(block)
    }

    /// The chunk or the overview of `area`, which is read when it is first needed.
    pub(crate) fn stored(shelf: &Arc<Shelf>, extent: Extent, area: &Area) -> Self {
        let origin = [area.cells.x.start as u16, area.cells.y.start as u16];
        let place = Mutex::new(Location::Stored(shelf.clone(), extent, origin, area.level as u8));
        Self::Mixed(Arc::new(Block { len: area.sample_count() as u32, place }))
    }

    pub(super) fn read<A: Access>(&self) -> Result<Values, A::Error> {
        match self {
            Self::Uniform(value) => Ok(Values::Uniform(*value)),
            Self::Mixed(block) => A::values(block).map(Values::Packed),
        }
    }

    /// Puts its values in the cache, as they are about to be drawn.
    pub(super) fn keep(&self, values: &Values) {
        if let (Self::Mixed(block), Values::Packed(packed)) = (self, values) {
            Cache::add_made(block, packed.clone());
        }
    }

    /// Its values, if they are unpacked already.
    pub(super) fn peek(&self) -> Option<Values> {
        match self {
            Self::Uniform(value) => Some(Values::Uniform(*value)),
            Self::Mixed(block) => Cache::peek(block).map(Values::Packed),
        }
    }

    /// Each one's values as a file holds them, checked but never unpacked; none for a uniform one.
    pub(crate) fn compressed(chunks: &[&Self]) -> Result<Vec<Vec<u8>>, ReadError> {
        let (mut found, mut unread) = (vec![Vec::new(); chunks.len()], Vec::new());
        for (index, chunk) in chunks.iter().enumerate() {
            let Self::Mixed(block) = chunk else { continue };
            match block.whereabouts() {
                Ok(bytes) => found[index] = bytes.to_vec(),
                Err((source, extent)) => unread.push((source, extent, index, block)),
            }
        }
        unread.sort_by_key(|(source, ..)| Arc::as_ptr(source));
        for group in unread.chunk_by(|a, b| Arc::ptr_eq(&a.0, &b.0)) {
            let extents = Vec::from_iter(group.iter().map(|(_, extent, ..)| *extent));
            group[0].0.blocks(
                &extents,
                |at| group[at].3.name(),
                |at, bytes| found[group[at].2] = bytes.into(),
            )?;
        }
        Ok(found)
    }

    /// Not counting its unpacked values, which are the cache's.
    pub(super) fn heap_bytes(&self) -> u64 {
        let Self::Mixed(block) = self else { return 0 };
        let held = |bytes: Arc<[u8]>| {
            arc_bytes::<()>() + bytes.len() as u64 + Cache::bytes_for_an_edited_chunk()
        };
        arc_bytes::<Block>() + block.whereabouts().map_or(0, held)
    }
}

/// A chunk's values, at hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    Uniform(u32),
    Packed(Arc<Packed>),
}

impl Values {
    /// The smallest form of these values, which is the same whatever made them.
    pub(super) fn of(values: &[u32]) -> Self {
        let first = values.first().copied().unwrap_or(0);
        if values.iter().all(|&value| value == first) {
            Self::Uniform(first)
        } else {
            Self::Packed(Arc::new(Packed::new(values)))
        }
    }

    /// One of them, counted row by row.
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        match self {
            Self::Uniform(value) => *value,
            Self::Packed(packed) => packed.get(index),
        }
    }

    /// All of them, row by row.
    pub fn to_vec(&self, len: usize) -> Vec<u32> {
        match self {
            Self::Uniform(value) => vec![*value; len],
            Self::Packed(packed) => packed.to_vec(),
        }
    }
}
