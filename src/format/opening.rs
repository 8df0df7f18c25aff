//! Opening a world from a file or a server, in whole or in part.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use enum_map::EnumMap;

#[cfg(feature = "http")]
use super::http::Http;
use super::local_file::LocalFile;
use super::{Cause, FileError, Fingerprint, address, art_paths, json, sheets, twm};
use crate::grid::Cell;
use crate::storage::{ChunkSource, Original, PrivateCopy, ReadAhead, ReadError, Source};
use crate::walk::Territory;
use crate::world::{Map, Sort, World};

/// How long a server may take to connect, or stay silent.
pub(super) const PATIENCE: Duration = Duration::from_secs(15);

/// Which entities are read from a `.twm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everything,
    NoEntities,
    /// At least all that stand on this cell, on each map.
    EntitiesAt(Cell),
}

/// How many entities of each [`Sort`] a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts(EnumMap<Sort, u64>);

impl Counts {
    pub(super) fn by(count: impl Fn(Sort) -> u64) -> Self {
        Self(EnumMap::from_fn(count))
    }

    pub(super) fn total(self) -> u64 {
        self.0.into_values().fold(0, u64::saturating_add)
    }

    pub(super) fn of(map: &Map) -> Self {
        Self::by(|sort| map.entities.count(sort))
    }
}

impl std::ops::Index<Sort> for Counts {
    type Output = u64;

    fn index(&self, sort: Sort) -> &u64 {
        &self.0[sort]
    }
}

/// What sort of file a world was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A `.twm` or a `.json` world.
    Ours {
        /// Of the format.
        version: u32,
    },
    /// Another program's file, which Save does not write.
    Imported,
    /// A Tiled map, in either dialect.
    Tiled,
}

/// A world, and what is known of its file.
pub struct Opened {
    /// With any scope but [`Scope::Everything`] it may lack entities, and so must not be saved.
    pub world: World,
    /// For each map, whether its entities were read or not.
    pub counts: Vec<Counts>,
    /// What sort of file it is.
    pub origin: Origin,
    /// A tileset's picture has changed its size, so the world is no longer just as its file has it.
    pub is_remeasured: bool,
    /// Of the very bytes that were read.
    pub fingerprint: Option<Fingerprint>,
    /// What the designer should be told, such as what was left out.
    pub remarks: Vec<String>,
    /// For each map of a `.twm`.
    pub(super) registers: Vec<twm::Register>,
}

impl Opened {
    pub(super) fn new(world: World, origin: Origin) -> Self {
        let counts = world.maps().map(Counts::of).collect();
        Self {
            world,
            counts,
            origin,
            is_remeasured: false,
            fingerprint: None,
            remarks: Vec::new(),
            registers: Vec::new(),
        }
    }

    fn remeasured(mut self, path: &Path) -> Result<Self, FileError> {
        let (world, origin) = (&mut self.world, self.origin);
        let mut measure = || {
            if origin == Origin::Tiled {
                world.maps_mut().try_for_each(Map::make_room_for_tiles)?;
            }
            sheets::measure_sheets(world, |tileset| match origin {
                Origin::Tiled => true,
                // That version took the sizes in a tileset's own file on trust.
                Origin::Ours { version: 1 } => tileset.file.is_some(),
                Origin::Ours { .. } | Origin::Imported => false,
            })
        };
        self.is_remeasured = measure().map_err(|error| Cause::from(error).opening(path))?;
        Ok(self)
    }
}

/// Opens a world in either format, or a Tiled map, whatever the file is called. An `http://` or `https://` address
/// of a `.twm` may stand for the path.
///
/// A `.twm` is kept open, and each chunk is read when it is needed; [`load`] reads it all.
pub fn open(path: impl AsRef<Path>) -> Result<World, FileError> {
    Ok(open_part(path.as_ref(), Scope::Everything)?.world)
}

/// Like [`open`], for a look at a world that is quick however many entities it has.
pub fn open_part(path: &Path, scope: Scope) -> Result<Opened, FileError> {
    open_through(path, scope, PATIENCE, Reading::Direct)?.remeasured(path)
}

/// Like [`open`], with a `.twm` read through a [`PrivateCopy`]. That of a local file is filled in the
/// background.
pub fn open_for_editing(path: &Path) -> Result<Opened, FileError> {
    open_as_saved(path)?.remeasured(path)
}

/// Like [`open_for_editing`], whatever has become of its tilesets' pictures.
pub fn open_as_saved(path: &Path) -> Result<Opened, FileError> {
    open_through(path, Scope::Everything, PATIENCE, Reading::ThroughACopy)
}

#[derive(Clone, Copy)]
enum Reading {
    Direct,
    ThroughACopy,
}

fn open_through(
    path: &Path,
    scope: Scope,
    patience: Duration,
    reading: Reading,
) -> Result<Opened, FileError> {
    let read = || {
        if let Some(url) = address::url_of(path) {
            return read_binary(connect_to_server(url, patience)?, scope, reading);
        }
        let mut file = File::open(path)?;
        let start = read_start(&mut file)?;
        if is_binary(&start) {
            read_binary(connect_to_file(file, path, start)?, scope, reading)
        } else {
            read_text(file, start, path)
        }
    };
    let mut opened = read().map_err(|cause| cause.opening(path))?;
    match opened.origin {
        Origin::Tiled => opened.world.relocate_art(art_paths::as_read_by_tiled(path)),
        Origin::Imported => {}
        Origin::Ours { .. } => art_paths::locate_art(&mut opened.world, path),
    }
    Ok(opened)
}

/// Opens a world again from a copy, which may have gaps, of the `.twm` at `origin`. What the copy lacks
/// is read from there, as long as that is the same file. With no origin, paths to art stay as they are.
pub fn reopen(copy: Arc<PrivateCopy>, origin: Option<&Path>) -> Result<World, Cause> {
    let start = copy.read(0..copy.size().min(twm::PREAMBLE_BYTES as u64))?;
    if let Some(origin) = origin.filter(|_| !copy.is_complete()) {
        _ = copy.replace_original(original_at(origin, &start));
    }
    let mut world = twm::read(Source::of_copy(copy), &start, Scope::Everything)?.world;
    if let Some(origin) = origin {
        art_paths::locate_art(&mut world, origin);
    }
    Ok(world)
}

/// A server is not asked yet, as one that is down may come back.
fn original_at(origin: &Path, start: &[u8]) -> Original {
    match address::url_of(origin) {
        #[cfg(feature = "http")]
        Some(url) => Ok(Http::expecting(url, start)?),
        #[cfg(not(feature = "http"))]
        Some(_) => Err(ReadError::lasting(NO_HTTP)),
        None => File::open(origin)
            .map(|file| LocalFile::new(file, origin, start.into()) as _)
            .map_err(|error| ReadError::lasting(Cause::from(error))),
    }
}

/// Has a world read the rest of its cells from another address of the same file, as when a link has expired.
pub fn reconnect(source: &Source, url: &str) -> Result<(), FileError> {
    let connect = || {
        let Connection { bytes, start, .. } = connect_to_server(url, PATIENCE)?;
        let is_the_same = |copy: &&Arc<PrivateCopy>| {
            copy.read(0..start.len() as u64).is_ok_and(|own| own == start)
        };
        let copy = source.copy().filter(is_the_same).ok_or(Cause::AnotherFile)?;
        _ = copy.replace_original(Ok(bytes));
        source.retry();
        Ok(())
    };
    connect().map_err(|cause: Cause| cause.opening(url.as_ref()))
}

/// Opens a world for a [`crate::walk::Walker`]. Of a `.twm`, a room or a map is read only when the walker
/// comes near it. A `.json` is read whole.
pub fn open_territory(path: impl AsRef<Path>) -> Result<Arc<dyn Territory>, FileError> {
    let Opened { world, registers, .. } = open_part(path.as_ref(), Scope::NoEntities)?;
    Ok(match world.source.clone() {
        Some(source) => Arc::new(
            twm::LazyTerritory::new(world, source, registers)
                .map_err(|cause| cause.opening(path.as_ref()))?,
        ),
        None => Arc::new(world),
    })
}

/// A read fails once the server has been silent for as long as `patience`.
pub fn open_url(url: &str, scope: Scope, patience: Duration) -> Result<Opened, FileError> {
    open_through(url.as_ref(), scope, patience, Reading::Direct)
}

/// Opens a world, checks all of it, and closes the file.
pub fn load(path: &Path) -> Result<World, FileError> {
    let mut world = open(path)?;
    world.load_all().map_err(|error| Cause::from(error).opening(path))?;
    Ok(world)
}

/// Reads a world in either format.
pub fn read(mut source: impl Read + Seek + Send + 'static) -> Result<World, Cause> {
    let start = read_start(&mut source)?;
    let opened = if is_binary(&start) {
        let len = source.seek(SeekFrom::End(0))?;
        let connection = Connection { bytes: Arc::new(Mutex::new(source)), start, len };
        read_binary(connection, Scope::Everything, Reading::Direct)
    } else {
        read_text(source, start, Path::new(""))
    };
    Ok(opened?.world)
}

/// True too of a file that is cut off within the magic.
fn is_binary(start: &[u8]) -> bool {
    twm::MAGIC.starts_with(&start[..start.len().min(twm::MAGIC.len())])
}

fn read_start(source: &mut impl Read) -> Result<Vec<u8>, Cause> {
    let mut start = Vec::new();
    source.take(twm::PREAMBLE_BYTES as u64).read_to_end(&mut start)?;
    if start.is_empty() { Err(Cause::Empty) } else { Ok(start) }
}

/// A `.twm` of which only the preamble has been read.
struct Connection {
    bytes: Arc<dyn ChunkSource>,
    start: Vec<u8>,
    len: u64,
}

fn connect_to_file(file: File, path: &Path, start: Vec<u8>) -> Result<Connection, Cause> {
    let len = file.metadata()?.len();
    Ok(Connection { bytes: LocalFile::new(file, path, start.clone()), start, len })
}

#[cfg(not(feature = "http"))]
const NO_HTTP: &str = "opening an address needs the library's `http` feature";

#[cfg(not(feature = "http"))]
fn connect_to_server(_: &str, _: Duration) -> Result<Connection, Cause> {
    Err(ReadError::lasting(NO_HTTP).into())
}

#[cfg(feature = "http")]
fn connect_to_server(url: &str, patience: Duration) -> Result<Connection, Cause> {
    let (bytes, len) = Http::open(url, patience)?;
    let start = bytes.preamble.clone();
    if !is_binary(&start) {
        return Err(Cause::NotBinary);
    }
    // A server need not say how long the file is.
    let len = len.map_or_else(|| twm::stated_length(&start), Ok)?;
    Ok(Connection { bytes, start, len })
}

fn read_binary(connection: Connection, scope: Scope, reading: Reading) -> Result<Opened, Cause> {
    let Connection { bytes, start, len } = connection;
    let source = match reading {
        Reading::Direct => Source::new(
            bytes,
            len,
            match scope {
                Scope::EntitiesAt(cell) => ReadAhead::for_a_cell_in(cell.y),
                Scope::Everything | Scope::NoEntities => ReadAhead::FOR_A_VIEW,
            },
        ),
        Reading::ThroughACopy => {
            let is_remote = bytes.is_remote();
            let copy = PrivateCopy::new(Ok(bytes), len, is_remote);
            // With the disk full, the original still serves.
            _ = copy.add(0, &start);
            if !is_remote {
                copy.fill_in_background();
            }
            Source::of_copy(copy)
        }
    };
    let opened = twm::read(source, &start, scope)?;
    Ok(Opened { fingerprint: Some(Fingerprint::of_bytes(&start, len)), ..opened })
}

/// `bytes` is what has been read of it already.
fn read_text(mut source: impl Read, mut bytes: Vec<u8>, path: &Path) -> Result<Opened, Cause> {
    // Said now, and not after reading all of a film.
    if let Err(Cause::Foreign) = json::decode_as(encoding_rs::UTF_8, &bytes, &['{', '<'])
        && !super::file_types::is_known_by_its_name(path)
    {
        return Err(Cause::Foreign);
    }
    source.read_to_end(&mut bytes)?;
    let fingerprint = Some(Fingerprint::of_bytes(&bytes, bytes.len() as u64));
    Ok(Opened { fingerprint, ..super::file_types::read_whole(bytes, path)? })
}
