//! A world being edited, and what of it is on disk.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use std::sync::Arc;

use super::{Base, Crashed, Export, Job, Label, Waker};

use crate::edit::{Draft, Focus, History, Revision};

use crate::format::{self, Cause, Existing, FileError, Fingerprint, Format, Opened, Scope};
use crate::ram::{Bytes, grouped};

use crate::storage::Blocking;

use crate::world::World;

/// A world this small is read whole and its file closed, so nothing that happens to the file can harm it.
const MAX_CELLS_READ_WHOLE: u64 = 1 << 21;
/// From here on, JSON is hardly ever what is meant.
const ABSURD_JSON_BYTES: u64 = 100_000_000;
const ABSURD_JSON_CELLS: u64 = 1 << 26;

/// What to say before writing a world in a format that it is too large for.
pub fn size_warning(world: &World, format: Format) -> Option<String> {
    let bytes = (format == Format::Json).then(|| format::json::estimated_bytes(world))?;
    let cells = world.painted_cells();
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
    /// Even if another program has changed the file.
    is_forced: bool,
}

/// How a document's file stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disk {
    AsItWas,
    Changed,
    Gone,
}

/// What the designer should be told, and what a save left on disk.
type Receipt = (Vec<String>, Option<Fingerprint>);

pub struct Document {
    pub history: History,
    /// The world as it was opened or last saved, and where.
    base: Arc<Base>,
    /// `None` if no state in the history is on disk.
    saved: Option<Revision>,
    /// One runs at a time, so that a slow save cannot land on top of a later one.
    writes: VecDeque<Write>,
    writing: Option<Job<Result<Receipt, FileError>>>,
    waker: Waker,
}

impl Document {
    pub fn untitled(world: World, name: &str, waker: Waker) -> Self {
        Self::labelled(world, Label { name: name.into(), ..Label::default() }, waker)
    }

    fn labelled(world: World, label: Label, waker: Waker) -> Self {
        let (history, base) =
            (History::new(world.clone()), Base { world, label, is_orphaned: false }.into());
        Self {
            saved: Some(history.revision()),
            history,
            base,
            writes: VecDeque::new(),
            writing: None,
            waker,
        }
    }

    /// The recovered changes are one step, which is unsaved.
    pub fn recovered([base, last]: [World; 2], label: Label, waker: Waker) -> Self {
        let mut document = Self::labelled(base, label, waker);
        document.replace_world("Recover unsaved work", last);
        document
    }

    fn replace_world(&mut self, label: &str, world: World) {
        let (focus, shown) = (self.history.focus(), self.world().map(self.history.focus().map).key);
        let focus =
            world.maps().position(|map| map.key == shown).map_or_else(Focus::default, |map| {
                Focus { map, floor: if world.map(map).is_of_rooms() { focus.floor } else { 0 } }
            });
        self.history.commit(Draft::new(label, &world, &Arc::default(), focus));
    }

    /// Takes up `newer`, which has just been opened from the same file, as a step that can be undone.
    pub fn reload(&mut self, newer: &Self) {
        let mut world = newer.world().clone();
        // So that each map keeps its view.
        let keys = std::collections::BTreeMap::from_iter(
            self.world().maps().map(|map| (&map.name, map.key)),
        );
        world.maps_mut().for_each(|map| map.key = keys.get(&map.name).copied().unwrap_or(map.key));
        self.replace_world("Reload from disk", world);
        self.base = Base {
            world: self.world().clone(),
            label: newer.base.label.clone(),
            is_orphaned: false,
        }
        .into();
        self.saved = Some(self.history.revision());
    }

    pub fn base(&self) -> &Arc<Base> {
        &self.base
    }

    /// Reads the file, unless it is a `.twm`. Not to be asked during a save.
    pub fn disk(&self) -> Disk {
        match self.path().map(Fingerprint::of) {
            Some(None) => Disk::Gone,
            Some(found) if found != self.base.label.fingerprint => Disk::Changed,
            _ => Disk::AsItWas,
        }
    }

    /// The file no longer holds any state of this document, so all of it is unsaved.
    pub fn part_from_disk(&mut self) {
        self.base = Base {
            world: self.base.world.clone(),
            label: self.base.label.clone(),
            is_orphaned: true,
        }
        .into();
        self.saved = None;
    }

    /// `path` may be an address or a Tiled map. Then the document has no path of its own until it is saved.
    pub fn open(path: &Path, waker: Waker) -> Result<Self, FileError> {
        let Opened { mut world, is_imported, fingerprint, .. } =
            format::open_part(path, Scope::Everything)?;
        let read = |world: &mut World| -> Result<_, Cause> {
            if world.source.is_some()
                && !world.is_remote()
                && world.painted_cells() <= MAX_CELLS_READ_WHOLE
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
        let (url, file) =
            (format::url_of(path), path.file_name().unwrap_or_default().to_string_lossy());
        let name = url.map_or(&*file, |url| format::folder_and_name(url).1).into();
        let (path, address) = match url {
            Some(_) => (None, Some(path.into())),
            None if is_imported => (None, Some(absolute)),
            None => (Some(absolute), None),
        };
        Ok(Self::labelled(world, Label { name, path, address, fingerprint }, waker))
    }

    /// Its path, or else the address or the Tiled file that it came from.
    pub fn origin(&self) -> Option<&Path> {
        self.path().or(self.base.label.address.as_deref())
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    pub fn path(&self) -> Option<&Path> {
        self.base.label.path.as_deref()
    }

    pub fn name(&self) -> String {
        self.base.label.name.clone()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.saved != Some(self.history.revision())
    }

    /// True unless the present state is saved, or will be once the saves under way have succeeded.
    pub fn would_lose_changes(&self) -> bool {
        let last_save = self.writes.iter().rfind(|write| write.export.is_none());
        last_save.map_or(self.saved, |write| Some(write.revision)) != Some(self.history.revision())
    }

    pub fn is_writing(&self) -> bool {
        !self.writes.is_empty()
    }

    /// The write under way is a save, not an export.
    pub fn is_saving(&self) -> bool {
        self.writes.front().is_some_and(|write| write.export.is_none())
    }

    pub fn write_under_way(&self) -> Option<&Job<Result<Receipt, FileError>>> {
        self.writing.as_ref()
    }

    /// Starts saving the world as it is now. Once that succeeds, `path` is the document's own. It fails if
    /// that is its own already, and another program has changed the file.
    pub fn save(&mut self, path: PathBuf) {
        self.enqueue(path, None, false);
    }

    /// Like [`Self::save`], once the designer has agreed to replace whatever is there.
    pub fn save_over(&mut self, path: PathBuf) {
        self.enqueue(path, None, true);
    }

    pub fn export(&mut self, path: PathBuf, export: Export) {
        self.enqueue(path, Some(export), true);
    }

    fn enqueue(&mut self, path: PathBuf, export: Option<Export>, is_forced: bool) {
        self.writes.push_back(Write {
            world: self.world().clone(),
            revision: self.history.revision(),
            path,
            export,
            is_forced,
        });
        self.start_next_write();
    }

    fn start_next_write(&mut self) {
        if let (None, Some(Write { world, path, export, is_forced, .. })) =
            (&self.writing, self.writes.front().cloned())
        {
            let origin = self.origin().map(PathBuf::from);
            let expected =
                self.base.label.fingerprint.filter(|_| !is_forced && self.path() == Some(&path));
            self.writing = Some(Job::spawn(&self.waker, move || match export {
                Some(export) => {
                    export.write(&world, origin.as_deref(), &path).map(|remarks| (remarks, None))
                }
                None if expected.is_some_and(|own| {
                    Fingerprint::of(&path).is_some_and(|found| found != own)
                }) =>
                {
                    Err(Cause::ChangedOnDisk.saving(&path))
                }
                None => format::save(&world, &path, Existing::Replace)
                    .map(|()| (Vec::new(), Fingerprint::of(&path))),
            }));
        }
    }

    /// The outcome of a write that has just finished, if any has.
    pub fn poll(&mut self) -> Option<Result<Written, WriteError>> {
        let cancelled = self.writing.as_ref()?.progress.is_cancelled();
        let outcome = Job::finished(&mut self.writing)?;
        let Write { world, revision, path, export, .. } = self.writes.pop_front()?;
        let written = match (outcome, export) {
            (Err(crashed), _) => Err(crashed.into()),
            (Ok(Err(_)), _) if cancelled => Ok(Written::Cancelled),
            (Ok(Err(error)), _) => Err(error.into()),
            (Ok(Ok((remarks, _))), Some(_)) => Ok(Written::Exported(path, remarks)),
            (Ok(Ok((_, fingerprint))), None) => {
                let label = Label {
                    name: path.file_name().unwrap_or_default().to_string_lossy().into(),
                    path: Some(path.clone()),
                    address: None,
                    fingerprint,
                };
                (self.saved, self.base) =
                    (Some(revision), Base { world, label, is_orphaned: false }.into());
                Ok(Written::Saved(path))
            }
        };
        self.start_next_write();
        Some(written)
    }
}
