//! A world being edited, and what of it is on disk.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::{Crashed, Job, Waker};
use crate::art::ArtSet;
use crate::edit::{History, Revision};
use crate::format::{self, Cause, Existing, FileError, Format};
use crate::render::{Scene, picture};
use crate::world::World;

/// A copy that is written without becoming the document's own file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    World(Format),
    Picture { map: usize, max_side: u32 },
}

impl Export {
    pub fn extension(self) -> &'static str {
        match self {
            Self::World(format) => format.extension(),
            Self::Picture { .. } => "png",
        }
    }

    pub fn write(self, world: &World, path: &Path) -> Result<(), FileError> {
        match self {
            Self::World(_) => format::save(world, path, Existing::Replace),
            Self::Picture { map, max_side } => {
                let art = ArtSet::shared(&world.catalog);
                let drawn = picture(&Scene::new(world.map(map), &art), max_side);
                format::save_png(&drawn.map_err(|error| Cause::from(error).saving(path))?, path)
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    Saved(PathBuf),
    Exported(PathBuf),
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
    /// What it is called until it has a path.
    provisional_name: String,
    saved: Revision,
    /// One runs at a time, so that a slow save cannot land on top of a later one.
    writes: VecDeque<Write>,
    writing: Option<Job<Result<(), FileError>>>,
    waker: Waker,
}

impl Document {
    pub fn untitled(world: World, name: &str, waker: Waker) -> Self {
        let history = History::new(world);
        let saved = history.revision();
        Self {
            history,
            path: None,
            provisional_name: name.into(),
            saved,
            writes: VecDeque::new(),
            writing: None,
            waker,
        }
    }

    pub fn from_file(world: World, path: PathBuf, waker: Waker) -> Self {
        Self { path: Some(path), ..Self::untitled(world, "", waker) }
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
            self.writing = Some(Job::spawn(&self.waker, move || match export {
                Some(export) => export.write(&world, &path),
                None => format::save(&world, &path, Existing::Replace),
            }));
        }
    }

    /// The outcome of a write that has just finished, if any has.
    pub fn poll(&mut self) -> Option<Result<Written, WriteError>> {
        let outcome = Job::finished(&mut self.writing)?;
        let Write { revision, path, export, .. } = self.writes.pop_front()?;
        self.start_next_write();
        Some(match (outcome, export) {
            (Err(crashed), _) => Err(crashed.into()),
            (Ok(Err(error)), _) => Err(error.into()),
            (Ok(Ok(())), Some(_)) => Ok(Written::Exported(path)),
            (Ok(Ok(())), None) => {
                (self.saved, self.path) = (revision, Some(path.clone()));
                Ok(Written::Saved(path))
            }
        })
    }
}
