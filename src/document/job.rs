//! Work on another thread, so that the window stays live.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::storage::Progress;

/// Called when a job is done, so that an idle window knows to look.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Something went wrong inside Tilewright. The open map has not been changed.")]
pub struct Crashed;

/// Dropping it calls the work off.
pub struct Job<T> {
    outcome: Receiver<Result<T, Crashed>>,
    pub progress: Progress,
    started: Instant,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, outcome), progress) = (channel(), Progress::default());
        let (waker, own) = (waker.clone(), progress.clone());
        std::thread::spawn(move || {
            let result = own.run(|| catch_unwind(AssertUnwindSafe(work))).map_err(|_| Crashed);
            // Nobody listens for a job that has been dropped.
            if sender.send(result).is_ok() {
                waker();
            }
        });
        Self { outcome, progress, started: Instant::now() }
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }

    /// If the job in `slot` is done, removes it and returns its result.
    pub fn finished(slot: &mut Option<Self>) -> Option<Result<T, Crashed>> {
        Self::finished_within(slot, Duration::ZERO)
    }

    /// Like [`Self::finished`], after waiting for up to `patience`.
    pub fn finished_within(
        slot: &mut Option<Self>,
        patience: Duration,
    ) -> Option<Result<T, Crashed>> {
        let result = slot.as_ref()?.outcome.recv_timeout(patience).ok()?;
        // Its thread is not joined, as that may have to wait a whole frame for a core.
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
