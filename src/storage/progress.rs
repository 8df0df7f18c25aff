//! How far a long job has come, and calling it off.
//!
//! Whoever starts a job runs it under a [`Progress`]. Each long loop below starts a [`Meter`], which
//! finds that progress through the thread, so nothing in between has to pass it along.

use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use super::{ReadError, locked};

/// A loop over fewer cells than this is over too soon to show.
const LEAST_SHOWN: u64 = 1 << 20;

thread_local! {
    static CURRENT: RefCell<Option<Progress>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct ProgressState {
    cancelled: AtomicBool,
    stage: Mutex<String>,
    done: AtomicU64,
    /// 0 while no loop is shown.
    total: AtomicU64,
}

/// How far long work has come, shared with whoever may call it off.
#[derive(Clone, Default)]
pub struct Progress(Arc<ProgressState>);

impl Progress {
    /// Does `work`, which reports here and fails soon after [`Self::cancel`].
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(Some(self.clone()));
        let outcome = work();
        CURRENT.set(outer);
        outcome
    }

    /// That of the job on this thread, for handing work on to another.
    pub fn current() -> Self {
        CURRENT.with_borrow(Clone::clone).unwrap_or_default()
    }

    /// Says what the job on this thread is doing now.
    pub(crate) fn announce(stage: impl Into<String>) {
        *locked(&Self::current().0.stage) = stage.into();
    }

    /// Fails if the job on this thread has been called off.
    pub fn check() -> Result<(), ReadError> {
        Meter::start(0).advance(0)
    }

    pub(crate) fn stage(&self) -> String {
        locked(&self.0.stage).clone()
    }

    /// How much of the stage is done, from 0 to 1, if that is known.
    pub(crate) fn share(&self) -> Option<f32> {
        let total = self.0.total.load(Relaxed);
        (total > 0).then(|| (self.0.done.load(Relaxed) as f32 / total as f32).min(1.0))
    }

    /// Has the work fail at its next check.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }
}

/// Counts one loop's cells, from any thread. Only the outermost long loop is shown.
pub struct Meter {
    progress: Option<Progress>,
    shown: bool,
}

impl Meter {
    /// For work of so many units, which reports to the current [`Progress`].
    pub fn start(cells: u64) -> Self {
        let progress = CURRENT.with_borrow(Clone::clone);
        let claim = |Progress(state): &Progress| {
            state.total.compare_exchange(0, cells, Relaxed, Relaxed).is_ok()
        };
        Self { shown: cells >= LEAST_SHOWN && progress.as_ref().is_some_and(claim), progress }
    }

    /// Fails if the job has been called off.
    pub(crate) fn advance(&self, cells: u64) -> Result<(), ReadError> {
        let Some(progress) = &self.progress else { return Ok(()) };
        if self.shown {
            progress.0.done.fetch_add(cells, Relaxed);
        }
        if progress.is_cancelled() { Err(ReadError::lasting("it was cancelled")) } else { Ok(()) }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(Progress(state)) = self.progress.as_ref().filter(|_| self.shown) {
            state.done.store(0, Relaxed);
            state.total.store(0, Relaxed);
        }
    }
}
