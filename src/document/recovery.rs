//! Keeping unsaved work in a folder of its own, so that it outlives a crash.
//!
//! The folder has a journal of the changes to a base, which is the world as it was opened or last saved.
//! A lock, which the system lets go of however the program ends, tells a living editor's folder from an
//! abandoned one.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use super::Waker;
use crate::format::{
    self, Cause, Existing, FileError, Fingerprint, journal, twm, write_atomically,
};
use crate::world::World;

/// Between one entry and the next.
const PACE: Duration = Duration::from_millis(700);
/// The file that a larger world came from is its base, as a copy would cost what the map's size does.
const MAX_CELLS_COPIED: u64 = 1 << 23;
/// A journal is rewritten as one entry when it has grown by this and by thrice what that came to before.
const SLACK_BYTES: u64 = 8 << 20;

const LOCK: &str = "lock";
const LABEL: &str = "label.json";
const BASE: &str = "base.twm";
const JOURNAL: &str = "journal";

/// Where a world came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    /// What it is saved to.
    pub path: Option<PathBuf>,
    /// The server or the Tiled file, if it has no path.
    pub address: Option<PathBuf>,
    /// Of either, when it was opened or last saved.
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Debug)]
pub struct Base {
    pub world: World,
    pub label: Label,
    /// The file has been changed or lost since, and so cannot stand in for a copy.
    pub is_orphaned: bool,
}

/// A folder and the lock on it.
struct Claim {
    folder: PathBuf,
    lock: File,
}

impl Claim {
    fn erase(self) {
        // Without its journal a folder is not offered, even if the rest cannot be removed.
        _ = fs::remove_file(self.folder.join(JOURNAL));
        drop(self.lock);
        _ = fs::remove_dir_all(self.folder);
    }
}

/// The work of an editor that ended without saving it. No other editor is offered it while this lives.
pub struct Abandoned {
    claim: Claim,
    pub label: Label,
    pub last_changed: SystemTime,
}

impl Abandoned {
    /// The newest first.
    pub fn all_in(root: &Path) -> Vec<Self> {
        let found = fs::read_dir(root).into_iter().flatten().flatten().filter_map(|entry| {
            let (folder, lock) =
                (entry.path(), File::options().write(true).open(entry.path().join(LOCK)).ok()?);
            let last_changed =
                folder.join(JOURNAL).metadata().and_then(|file| file.modified()).ok()?;
            lock.try_lock().ok()?;
            let label = serde_json::from_slice(&fs::read(folder.join(LABEL)).ok()?).ok()?;
            Some(Self { claim: Claim { folder, lock }, label, last_changed })
        });
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|work| std::cmp::Reverse(work.last_changed));
        found
    }

    /// The base, and the world as it was last.
    pub fn read(&self) -> Result<[World; 2], FileError> {
        let (folder, label) = (&self.claim.folder, &self.label);
        let base = match label
            .path
            .as_ref()
            .or(label.address.as_ref())
            .filter(|_| !folder.join(BASE).exists())
        {
            Some(origin) if Fingerprint::of(origin) != label.fingerprint => {
                return Err(Cause::AnotherVersion.opening(origin));
            }
            Some(origin) => format::open(origin)?,
            None => {
                // Read whole, as the folder goes once its work is kept anew.
                let read = fs::read(folder.join(BASE))
                    .map_err(Cause::from)
                    .and_then(|bytes| format::read(std::io::Cursor::new(bytes)));
                read.map_err(|cause| cause.opening(&folder.join(BASE)))?
            }
        };
        let last = fs::read(folder.join(JOURNAL))
            .map_err(Cause::from)
            .and_then(|bytes| journal::replay(base.clone(), &bytes));
        Ok([base, last.map_err(|cause| cause.opening(&folder.join(JOURNAL)))?])
    }

    pub fn discard(self) {
        self.claim.erase();
    }
}

/// The base, and the world as it is if that is unsaved.
type State = (Arc<Base>, Option<World>);

enum Order {
    Keep(State),
    Discard,
}

/// Dropping it leaves its folder behind, as a crash does. Only [`Self::discard`] and a save remove that.
pub struct Recovery {
    orders: Option<Sender<Order>>,
    worker: Option<JoinHandle<()>>,
    told: Option<State>,
    trouble: Arc<Mutex<Option<FileError>>>,
}

impl Recovery {
    /// `predecessor` is removed once its work is kept here.
    pub fn start(root: PathBuf, predecessor: Option<Abandoned>, waker: Waker) -> Self {
        let ((orders, inbox), trouble) = (channel(), Arc::<Mutex<_>>::default());
        let (keeper, own) = (
            Keeper {
                root,
                kept: None,
                outdated: Vec::from_iter(predecessor.map(|work| work.claim)),
            },
            trouble.clone(),
        );
        let report = move |error| {
            *own.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
            waker();
        };
        Self {
            orders: Some(orders),
            worker: Some(std::thread::spawn(move || keeper.serve(&inbox, report))),
            told: None,
            trouble,
        }
    }

    /// Cheap enough for every frame.
    pub fn follow(&mut self, base: &Arc<Base>, unsaved: Option<&World>) {
        let is_known = self.told.as_ref().is_some_and(|(told, world)| {
            Arc::ptr_eq(told, base)
                && world
                    .as_ref()
                    .zip(unsaved)
                    .map_or(world.is_none() && unsaved.is_none(), |(a, b)| a.is_a_clone_of(b))
        });
        if !is_known {
            let state = self.told.insert((base.clone(), unsaved.cloned())).clone();
            self.orders.iter().for_each(|orders| _ = orders.send(Order::Keep(state.clone())));
        }
    }

    /// Why the work could not be kept, once for each spell of trouble.
    pub fn take_trouble(&self) -> Option<FileError> {
        self.trouble.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// For work that the designer has chosen to lose.
    pub fn discard(self) {
        self.orders.iter().for_each(|orders| _ = orders.send(Order::Discard));
    }
}

impl Drop for Recovery {
    /// Waits for the last entry, so that a panic loses nothing.
    fn drop(&mut self) {
        self.orders = None;
        self.worker.take().into_iter().for_each(|worker| _ = worker.join());
    }
}

struct Kept {
    claim: Claim,
    base: Arc<Base>,
    /// What the journal leads to, unless a write to it has failed.
    last: Option<World>,
    /// What more it may take.
    room: u64,
}

struct Keeper {
    root: PathBuf,
    kept: Option<Kept>,
    /// These go once the present state is safe.
    outdated: Vec<Claim>,
}

impl Keeper {
    fn serve(mut self, inbox: &Receiver<Order>, report: impl Fn(FileError)) {
        let (mut waiting, mut due, mut is_failing) = (None::<State>, Instant::now(), false);
        loop {
            let patience = if waiting.is_some() {
                due.saturating_duration_since(Instant::now())
            } else {
                Duration::MAX
            };
            let mut is_last = false;
            match inbox.recv_timeout(patience).map(|first| inbox.try_iter().last().unwrap_or(first))
            {
                Ok(Order::Discard) => return self.erase(),
                Ok(Order::Keep(state)) => waiting = Some(state),
                Err(end) => is_last = end == RecvTimeoutError::Disconnected,
            }
            if let Some(state) = waiting.take_if(|_| is_last || Instant::now() >= due) {
                let outcome = self.keep(&state);
                due = Instant::now() + PACE;
                let was_failing = std::mem::replace(&mut is_failing, outcome.is_err());
                waiting = is_failing.then_some(state);
                outcome.err().filter(|_| !was_failing).into_iter().for_each(&report);
            }
            if is_last {
                return;
            }
        }
    }

    fn erase(&mut self) {
        self.outdated
            .drain(..)
            .chain(self.kept.take().map(|kept| kept.claim))
            .for_each(Claim::erase);
    }

    fn keep(&mut self, (base, unsaved): &State) -> Result<(), FileError> {
        let Some(world) = unsaved else {
            self.erase();
            return Ok(());
        };
        self.outdated.extend(
            self.kept.take_if(|kept| !Arc::ptr_eq(&kept.base, base)).map(|kept| kept.claim),
        );
        let kept = match &mut self.kept {
            Some(kept) => kept,
            none => none.insert(Kept {
                claim: found(&self.root, base).map_err(|cause| cause.saving(&self.root))?,
                base: base.clone(),
                last: None,
                room: 0,
            }),
        };
        let path = kept.claim.folder.join(JOURNAL);
        if let Some(last) = kept.last.take().filter(|_| kept.room > 0) {
            let append = || -> Result<_, Cause> {
                let (entry, mut file) =
                    (journal::entry(&last, world)?, File::options().append(true).open(&path)?);
                file.write_all(&entry).and_then(|()| file.sync_data())?;
                Ok(entry.len() as u64)
            };
            kept.room = kept.room.saturating_sub(append().map_err(|cause| cause.saving(&path))?);
        } else {
            write_atomically(&path, Existing::Replace, |out| {
                let entry = journal::entry(&base.world, world)?;
                kept.room = SLACK_BYTES + 3 * entry.len() as u64;
                Ok(out.write_all(&entry)?)
            })?;
        }
        kept.last = Some(world.clone());
        self.outdated.drain(..).for_each(Claim::erase);
        Ok(())
    }
}

/// A new folder, with all but the journal.
fn found(root: &Path, Base { world, label, is_orphaned }: &Base) -> Result<Claim, Cause> {
    fs::create_dir_all(root)?;
    let folder = tempfile::Builder::new().prefix("work-").tempdir_in(root)?;
    let lock = File::create(folder.path().join(LOCK))?;
    lock.lock()?;
    let write = |name, write: &dyn Fn(&mut std::io::BufWriter<&File>) -> Result<(), Cause>| {
        write_atomically(&folder.path().join(name), Existing::Replace, write)
            .map_err(|error| error.cause)
    };
    write(LABEL, &|out| Ok(serde_json::to_writer(out, label).map_err(std::io::Error::from)?))?;
    let is_large = world.painted_cells() > MAX_CELLS_COPIED;
    let has_a_stand_in = world.is_remote() && label.path.is_none()
        || is_large && label.fingerprint.is_some() && !is_orphaned;
    if !has_a_stand_in {
        write(BASE, &|out| twm::write(world, out))?;
    }
    Ok(Claim { folder: folder.keep(), lock })
}
