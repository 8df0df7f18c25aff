//! Opening a world from a file or a server, in whole or in part.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Cause, FileError, art_paths, http, json, twm};
use crate::grid::Cell;
use crate::storage::Source;
use crate::world::World;

/// Which entities are read from a `.twm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everything,
    NoEntities,
    /// At least all that stand on this cell, on each map.
    EntitiesAt(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub structures: u64,
    pub units: u64,
}

pub struct Opened {
    /// With any scope but [`Scope::Everything`] it may lack entities, and so must not be saved.
    pub world: World,
    /// For each map, whether its entities were read or not.
    pub counts: Vec<Counts>,
}

/// Opens a world in either format, whatever the file is called. An `http://` or `https://` address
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
    let opened = File::open(path).map_err(Cause::from).and_then(|file| read_part(file, scope));
    let mut opened = opened.map_err(|cause| cause.opening(path))?;
    opened.world.relocate_art(art_paths::as_read_from(path));
    Ok(opened)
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
    Ok(read_part(source, Scope::Everything)?.world)
}

/// True too of a file that is cut off within the magic.
fn is_binary(start: &[u8]) -> bool {
    twm::MAGIC.starts_with(&start[..start.len().min(twm::MAGIC.len())])
}

fn read_part(mut source: impl Read + Seek + Send + 'static, scope: Scope) -> Result<Opened, Cause> {
    let mut bytes = Vec::new();
    source.by_ref().take(twm::PREAMBLE_BYTES as u64).read_to_end(&mut bytes)?;
    if bytes.is_empty() {
        return Err(Cause::Empty);
    }
    if is_binary(&bytes) {
        let len = source.seek(SeekFrom::End(0))?;
        return twm::read(Source::new(Arc::new(Mutex::new(source)), len), &bytes, scope);
    }
    source.read_to_end(&mut bytes)?;
    let world = json::read(&bytes)?;
    let counts = world.maps().map(|map| Counts {
        structures: map.entities.structure_count(),
        units: map.entities.unit_count(),
    });
    Ok(Opened { counts: counts.collect(), world })
}
