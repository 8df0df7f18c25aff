//! Writing one open world's unsaved work, on a thread of its own.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{Abandoned, BASE, BASE_PARTS, Base, Claim, JOURNAL, LABEL, LOCK, parts};
use crate::document::Waker;
use crate::format::{Cause, Existing, FileError, journal, twm, write_atomically};
use crate::storage::leave_a_core_to_the_window;
use crate::storage::{ChunkSource, PrivateCopy, Progress};
use crate::world::World;

/// Between one entry and the next.
const PACE: Duration = Duration::from_millis(700);
/// A journal is rewritten as one entry when it has grown by this and by thrice what that came to before.
const SLACK_BYTES: u64 = 8 << 20;

/// The base, and the world as it is if that is unsaved.
type WorkToKeep = (Arc<Base>, Option<World>);

enum KeeperOrder {
    Keep(WorkToKeep),
    Discard,
}

/// Dropping it leaves its folder behind, as a crash does. Only [`Self::discard`] and a save remove that.
pub struct Recovery {
    orders: Option<Sender<KeeperOrder>>,
    worker: Option<JoinHandle<()>>,
    progress: Progress,
    told: Option<WorkToKeep>,
    trouble: Arc<Mutex<Option<FileError>>>,
}

impl Recovery {
    /// `predecessor` is removed once its work is kept here.
    pub fn start(root: PathBuf, predecessor: Option<Abandoned>, waker: Waker) -> Self {
        let (orders, inbox) = channel();
        let outdated = Vec::from_iter(predecessor.map(|work| work.claim));
        let keeper = Keeper { root, kept: None, outdated };
        let trouble = Arc::<Mutex<_>>::default();
        let reported = trouble.clone();
        let report = move |error| {
            *reported.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
            waker();
        };
        let progress = Progress::default();
        let own = progress.clone();
        let worker = std::thread::spawn(move || own.run(|| keeper.serve(&inbox, report)));
        Self { orders: Some(orders), worker: Some(worker), progress, told: None, trouble }
    }

    /// Cheap enough for every frame.
    pub fn follow(&mut self, base: &Arc<Base>, unsaved: Option<&World>) {
        let is_known = self.told.as_ref().is_some_and(|(told, world)| {
            Arc::ptr_eq(told, base)
                && unsaved.map_or(world.is_none(), |unsaved| self.holds(unsaved))
        });
        if !is_known {
            let state = (base.clone(), unsaved.cloned());
            self.told = Some(state.clone());
            self.send(KeeperOrder::Keep(state));
        }
    }

    /// Whether this is the unsaved work that it keeps.
    pub fn holds(&self, world: &World) -> bool {
        matches!(&self.told, Some((_, Some(kept))) if kept.is_a_clone_of(world))
    }

    fn send(&self, order: KeeperOrder) {
        if let Some(orders) = &self.orders {
            // The worker ends before this only by a panic.
            _ = orders.send(order);
        }
    }

    /// Why the work could not be kept, once for each spell of trouble.
    pub fn take_trouble(&self) -> Option<FileError> {
        self.trouble.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// For work that the designer has chosen to lose.
    pub fn discard(self) {
        self.send(KeeperOrder::Discard);
        // A large base may be half written.
        self.progress.cancel();
    }
}

impl Drop for Recovery {
    /// Waits for the last entry, so that a panic loses nothing.
    fn drop(&mut self) {
        self.orders = None;
        if let Some(worker) = self.worker.take() {
            _ = worker.join();
        }
    }
}

struct Keeper {
    root: PathBuf,
    kept: Option<Kept>,
    /// These go once the present state is safe.
    outdated: Vec<Claim>,
}

impl Keeper {
    fn serve(mut self, inbox: &Receiver<KeeperOrder>, report: impl Fn(FileError)) {
        leave_a_core_to_the_window();
        let mut waiting = None::<WorkToKeep>;
        let mut due = Instant::now();
        let mut is_failing = false;
        loop {
            let patience = if waiting.is_some() {
                due.saturating_duration_since(Instant::now())
            } else {
                Duration::MAX
            };
            let mut is_last = false;
            match inbox.recv_timeout(patience).map(|first| inbox.try_iter().last().unwrap_or(first))
            {
                Ok(KeeperOrder::Discard) => return self.erase(),
                Ok(KeeperOrder::Keep(state)) => waiting = Some(state),
                Err(end) => is_last = end == RecvTimeoutError::Disconnected,
            }
            if let Some(state) = waiting.take_if(|_| is_last || Instant::now() >= due) {
                let outcome = self.keep(&state);
                due = Instant::now() + PACE;
                let was_failing = std::mem::replace(&mut is_failing, outcome.is_err());
                waiting = is_failing.then_some(state);
                if let (Err(error), false) = (outcome, was_failing) {
                    report(error);
                }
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

    fn keep(&mut self, (base, unsaved): &WorkToKeep) -> Result<(), FileError> {
        let Some(world) = unsaved else {
            self.erase();
            return Ok(());
        };
        self.outdated.extend(
            self.kept.take_if(|kept| !Arc::ptr_eq(&kept.base, base)).map(|kept| kept.claim),
        );
        let kept = match &mut self.kept {
            Some(kept) => kept,
            none => {
                none.insert(Kept::new(&self.root, base).map_err(|cause| cause.saving(&self.root))?)
            }
        };
        kept.write(world)?;
        self.outdated.drain(..).for_each(Claim::erase);
        Ok(())
    }
}

/// A folder that is being written.
struct Kept {
    claim: Claim,
    base: Arc<Base>,
    /// The file that the base is, if it is kept in parts, and how many of those are in the folder.
    copy: Option<(Arc<PrivateCopy>, usize)>,
    /// What the journal leads to, unless a write to it has failed.
    last: Option<World>,
    /// What more it may take.
    room: u64,
}

impl Kept {
    /// A new folder, with no journal yet.
    fn new(root: &Path, base: &Arc<Base>) -> Result<Self, Cause> {
        fs::create_dir_all(root)?;
        let folder = tempfile::Builder::new().prefix("work-").tempdir_in(root)?;
        let lock = File::create(folder.path().join(LOCK))?;
        lock.lock()?;
        write_atomically(&folder.path().join(LABEL), Existing::Replace, |out| {
            Ok(serde_json::to_writer(out, &base.label).map_err(std::io::Error::from)?)
        })
        .map_err(|error| error.cause)?;
        // Writing it whole would fetch all that is on a server, and fail if the file is gone.
        let copy = base
            .world
            .source
            .as_ref()
            .filter(|_| base.is_as_opened)
            .and_then(|source| source.copy());
        match copy {
            None => write_atomically(&folder.path().join(BASE), Existing::Replace, |out| {
                twm::write(&base.world, out)
            })
            .map_err(|error| error.cause)?,
            // What cannot be read now is asked for again on recovery.
            Some(copy) if !copy.is_remote() => _ = copy.fill(),
            Some(_) => {}
        }
        Ok(Self {
            claim: Claim { folder: folder.keep(), lock },
            base: base.clone(),
            copy: copy.map(|copy| (copy.clone(), 0)),
            last: None,
            room: 0,
        })
    }

    fn write(&mut self, world: &World) -> Result<(), FileError> {
        let path = self.claim.folder.join(JOURNAL);
        let last = self.last.take().filter(|_| self.room > 0);
        let entry = journal::entry(last.as_ref().unwrap_or(&self.base.world), world)
            .map_err(|cause| cause.saving(&path))?;
        // Before the entry, which needs them.
        if let Some((copy, written)) = &mut self.copy {
            let path = self.claim.folder.join(BASE_PARTS);
            parts::append(copy, &path, written).map_err(|cause| cause.saving(&path))?;
        }
        if last.is_some() {
            let append = || {
                let mut file = File::options().append(true).open(&path)?;
                file.write_all(&entry).and_then(|()| file.sync_data())
            };
            append().map_err(|error| Cause::from(error).saving(&path))?;
            self.room = self.room.saturating_sub(entry.len() as u64);
        } else {
            write_atomically(&path, Existing::Replace, |out| Ok(out.write_all(&entry)?))?;
            self.room = SLACK_BYTES + 3 * entry.len() as u64;
        }
        self.last = Some(world.clone());
        Ok(())
    }
}
