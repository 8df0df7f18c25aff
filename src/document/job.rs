//! Work on another thread, so that the window stays live.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

/// Called when a job is done, so that an idle window knows to look.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Something went wrong inside Tilewright. The open map has not been changed.")]
pub struct Crashed;

pub struct Job<T>(Receiver<Result<T, Crashed>>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        let waker = waker.clone();
        std::thread::spawn(move || {
            // Nobody listens for a job that has been dropped.
            if sender.send(catch_unwind(AssertUnwindSafe(work)).map_err(|_| Crashed)).is_ok() {
                waker();
            }
        });
        Self(receiver)
    }

    /// If the job in `slot` is done, removes it and returns its result.
    pub fn finished(slot: &mut Option<Self>) -> Option<Result<T, Crashed>> {
        let result = slot.as_ref()?.0.try_recv().ok()?;
        *slot = None;
        Some(result)
    }
}
