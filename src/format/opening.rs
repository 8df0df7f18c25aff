//! Opening a world from a file or a server, in whole or in part.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use strum::VariantArray;

use super::{Cause, FileError, Fingerprint, art_paths, http, json, tiled, twm};
use crate::grid::Cell;
use crate::storage::Source;
use crate::walk::Territory;
use crate::world::{Map, Sort, World};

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
pub struct Counts([u64; Sort::VARIANTS.len()]);

impl Counts {
    pub(super) fn by(count: impl Fn(Sort) -> u64) -> Self {
        Self(std::array::from_fn(|sort| count(Sort::VARIANTS[sort])))
    }

    pub(super) fn total(self) -> u64 {
        self.0.into_iter().fold(0, u64::saturating_add)
    }

    pub(super) fn of(map: &Map) -> Self {
        Self::by(|sort| map.entities.count(sort))
    }
}

impl std::ops::Index<Sort> for Counts {
    type Output = u64;

    fn index(&self, sort: Sort) -> &u64 {
        &self.0[sort as usize]
    }
}

pub struct Opened {
    /// With any scope but [`Scope::Everything`] it may lack entities, and so must not be saved.
    pub world: World,
    /// For each map, whether its entities were read or not.
    pub counts: Vec<Counts>,
    /// It came from one of Tiled's files, which it must not be saved over.
    pub is_imported: bool,
    /// Of the very bytes that were read. A server has none.
    pub fingerprint: Option<Fingerprint>,
    /// For each map of a `.twm`.
    pub(super) registers: Vec<twm::Register>,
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
    if let Some(url) = http::url_of(path) {
        return open_url(url, scope, http::PATIENCE);
    }
    let opened =
        File::open(path).map_err(Cause::from).and_then(|file| read_part(file, path, scope));
    let mut opened = opened.map_err(|cause| cause.opening(path))?;
    opened.world.relocate_art(art_paths::as_read_from(path));
    Ok(opened)
}

/// Opens a world for a [`crate::walk::Walker`]. Of a `.twm`, a room or a map is read only when the walker
/// comes near it. A `.json` is read whole.
pub fn open_territory(path: impl AsRef<Path>) -> Result<Arc<dyn Territory>, FileError> {
    let Opened { world, registers, .. } = open_part(path.as_ref(), Scope::NoEntities)?;
    Ok(match world.source.clone() {
        Some(source) => Arc::new(
            twm::Shelved::new(world, source, registers)
                .map_err(|cause| cause.opening(path.as_ref()))?,
        ),
        None => Arc::new(world),
    })
}

/// A read fails once the server has been silent for as long as `patience`.
pub fn open_url(url: &str, scope: Scope, patience: Duration) -> Result<Opened, FileError> {
    let read = || {
        let (source, start) = http::open(url, twm::PREAMBLE_BYTES as u64, patience)?;
        if is_binary(&start) { twm::read(source, &start, scope) } else { Err(Cause::NotBinary) }
    };
    let mut opened = read().map_err(|cause| cause.opening(url.as_ref()))?;
    opened.world.relocate_art(art_paths::as_served_from(url));
    Ok(opened)
}

/// Opens a world, checks all of it, and closes the file.
pub fn load(path: &Path) -> Result<World, FileError> {
    let mut world = open(path)?;
    world.load_all().map_err(|error| Cause::from(error).opening(path))?;
    Ok(world)
}

/// Reads a world in either format.
pub fn read(source: impl Read + Seek + Send + 'static) -> Result<World, Cause> {
    Ok(read_part(source, Path::new(""), Scope::Everything)?.world)
}

/// True too of a file that is cut off within the magic.
fn is_binary(start: &[u8]) -> bool {
    twm::MAGIC.starts_with(&start[..start.len().min(twm::MAGIC.len())])
}

fn read_part(
    mut source: impl Read + Seek + Send + 'static,
    path: &Path,
    scope: Scope,
) -> Result<Opened, Cause> {
    let mut bytes = Vec::new();
    source.by_ref().take(twm::PREAMBLE_BYTES as u64).read_to_end(&mut bytes)?;
    if bytes.is_empty() {
        return Err(Cause::Empty);
    }
    if is_binary(&bytes) {
        let len = source.seek(SeekFrom::End(0))?;
        let opened = twm::read(Source::new(Arc::new(Mutex::new(source)), len), &bytes, scope)?;
        return Ok(Opened { fingerprint: Some(Fingerprint::of_bytes(&bytes, len)), ..opened });
    }
    // Said now, and not after reading all of a film.
    if let Err(Cause::Foreign) = json::decode_starting_with(&bytes, &['{', '<']) {
        return Err(Cause::Foreign);
    }
    source.read_to_end(&mut bytes)?;
    let fingerprint = Some(Fingerprint::of_bytes(&bytes, bytes.len() as u64));
    let (world, is_imported) = match json::read(&bytes) {
        Err(Cause::Foreign) => (tiled::read(bytes, path)?, true),
        ours => (ours?, false),
    };
    let counts = world.maps().map(Counts::of);
    Ok(Opened { counts: counts.collect(), world, is_imported, fingerprint, registers: Vec::new() })
}

/// An export that shares an extension with worlds must never take the place of one.
pub fn refuse_to_replace_a_world(path: &Path) -> Result<(), FileError> {
    let is_world =
        path.is_file() && std::fs::read(path).is_ok_and(|bytes| json::names_a_world(&bytes));
    if is_world {
        Err(Cause::HoldsAWorld.saving(path))
    } else {
        tiled::refuse_to_replace_its_file(path)
    }
}
