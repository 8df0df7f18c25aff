//! A world being edited, and what of it is on disk.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::{Crashed, Export, Job, Waker};

use crate::edit::{History, Revision};

use crate::format::{self, Cause, Existing, FileError, Format, Opened, Scope};
use crate::ram::{Bytes, grouped};

use crate::storage::Blocking;

use crate::world::World;

/// A world this small is read whole and its file closed, so nothing that happens to the file can harm it.
const MAX_CELLS_READ_WHOLE: u64 = 1 << 21;
/// From here on, JSON is hardly ever what is meant.
const ABSURD_JSON_BYTES: u64 = 100_000_000;
const ABSURD_JSON_CELLS: u64 = 1 << 26;

fn cells_in(world: &World) -> u64 {
    world.maps().map(|map| map.painted_cells()).sum()
}

/// What to say before writing a world in a format that it is too large for.
pub fn size_warning(world: &World, format: Format) -> Option<String> {
    let bytes = (format == Format::Json).then(|| format::json::estimated_bytes(world))?;
    let cells = cells_in(world);
    (bytes >= ABSURD_JSON_BYTES || cells >= ABSURD_JSON_CELLS).then(|| {
        format!("As JSON, these {} cells take about {}, which a reader must hold in memory. A .twm is far smaller, and is read in parts.", grouped(cells), Bytes(bytes).decimal())
    })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    Saved(PathBuf),
    /// With what the designer should be told about it.
    Exported(PathBuf, Vec<String>),
    /// The file is as it was.
    Cancelled,
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Crashed(#[from] Crashed),
}

/// A snapshot waiting to be written, or being written.
#[derive(Clone)]
struct Write {
    world: World,
    revision: Revision,
    path: PathBuf,
    export: Option<Export>,
}

pub struct Document {
    pub history: History,
    path: Option<PathBuf>,
    /// The server or the Tiled file that it came from, neither of which it is saved to.
    address: Option<PathBuf>,
    /// What it is called until it has a path.
    provisional_name: String,
    saved: Revision,
    /// One runs at a time, so that a slow save cannot land on top of a later one.
    writes: VecDeque<Write>,
    writing: Option<Job<Result<Vec<String>, FileError>>>,
    waker: Waker,
}

impl Document {
    pub fn untitled(world: World, name: &str, waker: Waker) -> Self {
        let history = History::new(world);
        let saved = history.revision();
        Self {
            history,
            path: None,
            address: None,
            provisional_name: name.into(),
            saved,
            writes: VecDeque::new(),
            writing: None,
            waker,
        }
    }

    /// `path` may be an address or a Tiled map. Then the document has no path of its own until it is saved.
    pub fn open(path: &Path, waker: Waker) -> Result<Self, FileError> {
        let Opened { mut world, is_imported, .. } = format::open_part(path, Scope::Everything)?;
        let read = |world: &mut World| -> Result<_, Cause> {
            if world.source.is_some()
                && !world.is_remote()
                && cells_in(world) <= MAX_CELLS_READ_WHOLE
            {
                world.load_all()?;
            }
            // The coarsest overviews, so that the first frame has something to show.
            for (map, id) in
                world.maps().flat_map(|map| map.planes(&world.catalog).map(move |id| (map, id)))
            {
                map.plane(id).sample::<Blocking>(&[Some(0)], &[Some(0)], u32::MAX)?;
            }
            Ok(std::path::absolute(path)?)
        };
        let absolute = read(&mut world).map_err(|cause| cause.opening(path))?;
        Ok(match format::url_of(path) {
            Some(url) => {
                let (_, name) = format::folder_and_name(url);
                Self { address: Some(path.into()), ..Self::untitled(world, name, waker) }
            }
            None if is_imported => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                Self { address: Some(absolute), ..Self::untitled(world, &name, waker) }
            }
            None => Self { path: Some(absolute), ..Self::untitled(world, "", waker) },
        })
    }

    /// Its path, or else the address or the Tiled file that it came from.
    pub fn origin(&self) -> Option<&Path> {
        self.path().or(self.address.as_deref())
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn name(&self) -> String {
        let file = self.path().and_then(Path::file_name);
        file.map_or_else(|| self.provisional_name.clone(), |name| name.to_string_lossy().into())
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.saved != self.history.revision()
    }

    /// True unless the present state is saved, or will be once the saves under way have succeeded.
    pub fn would_lose_changes(&self) -> bool {
        let last_save = self.writes.iter().rfind(|write| write.export.is_none());
        last_save.map_or(self.saved, |write| write.revision) != self.history.revision()
    }

    pub fn is_writing(&self) -> bool {
        !self.writes.is_empty()
    }

    pub fn write_under_way(&self) -> Option<&Job<Result<Vec<String>, FileError>>> {
        self.writing.as_ref()
    }

    /// Starts saving the world as it is now. Once that succeeds, `path` is the document's own.
    pub fn save(&mut self, path: PathBuf) {
        self.enqueue(path, None);
    }

    pub fn export(&mut self, path: PathBuf, export: Export) {
        self.enqueue(path, Some(export));
    }

    fn enqueue(&mut self, path: PathBuf, export: Option<Export>) {
        self.writes.push_back(Write {
            world: self.world().clone(),
            revision: self.history.revision(),
            path,
            export,
        });
        self.start_next_write();
    }

    fn start_next_write(&mut self) {
        if let (None, Some(Write { world, path, export, .. })) =
            (&self.writing, self.writes.front().cloned())
        {
            let origin = self.origin().map(PathBuf::from);
            self.writing = Some(Job::spawn(&self.waker, move || match export {
                Some(export) => export.write(&world, origin.as_deref(), &path),
                None => format::save(&world, &path, Existing::Replace).map(|()| Vec::new()),
            }));
        }
    }

    /// The outcome of a write that has just finished, if any has.
    pub fn poll(&mut self) -> Option<Result<Written, WriteError>> {
        let cancelled = self.writing.as_ref()?.progress.is_cancelled();
        let outcome = Job::finished(&mut self.writing)?;
        let Write { revision, path, export, .. } = self.writes.pop_front()?;
        self.start_next_write();
        Some(match (outcome, export) {
            (Err(crashed), _) => Err(crashed.into()),
            (Ok(Err(_)), _) if cancelled => Ok(Written::Cancelled),
            (Ok(Err(error)), _) => Err(error.into()),
            (Ok(Ok(remarks)), Some(_)) => Ok(Written::Exported(path, remarks)),
            (Ok(Ok(_)), None) => {
                (self.saved, self.path) = (revision, Some(path.clone()));
                Ok(Written::Saved(path))
            }
        })
    }
}
