//! Values that are worked out off the window's thread.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use eframe::egui::{Context, Id};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::document::{Job, Waker};
use crate::storage::{Progress, leave_a_core_to_the_window};

/// A job whose key has changed is called off if it has run this long, and otherwise left to finish.
const OUTDATED_AFTER: Duration = Duration::from_millis(400);

pub fn waker(context: &Context) -> Waker {
    let context = context.clone();
    // With no delay at all, egui would paint twice.
    Arc::new(move || context.request_repaint_after(Duration::from_nanos(1)))
}

/// Leaves a core to the window.
fn spare_cores() -> ThreadPool {
    let threads = (rayon::current_num_threads() - 1).max(1);
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .start_handler(|_| leave_a_core_to_the_window())
        .build()
        .expect("the system can start threads")
}

static SPARE_CORES: LazyLock<ThreadPool> = LazyLock::new(spare_cores);
/// For short jobs that the view waits for, which must not queue behind long ones.
pub static DRAWING: LazyLock<ThreadPool> = LazyLock::new(spare_cores);

/// For work that goes on while the designer pans or paints.
pub fn spawn_job<T: Send + 'static>(
    context: &Context,
    work: impl FnOnce() -> T + Send + 'static,
) -> Job<T> {
    Job::spawn(&waker(context), || {
        leave_a_core_to_the_window();
        work()
    })
}

/// For work that nothing waits for.
pub fn spawn_gently(work: impl FnOnce() + Send + 'static) {
    SPARE_CORES.spawn(work);
}

/// The last frame in which a value was still being waited for.
fn awaited() -> Id {
    Id::unique("frame that waited")
}

/// True too of a job that has ended since the last frame, which has yet to show its value.
pub fn is_running(context: &Context) -> bool {
    let awaited = context.data(|data| data.get_temp::<u64>(awaited()));
    awaited.is_some_and(|frame| frame + 1 >= context.cumulative_frame_nr())
}

/// A value that follows a key. One job runs at a time, and the last value stays until the next is ready.
pub struct Derived<K, T> {
    done: Option<(K, T)>,
    started: Option<K>,
    job: Option<Job<T>>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { done: None, started: None, job: None }
    }
}

impl<K: Clone + PartialEq, T: Send + 'static> Derived<K, T> {
    /// `prepare` is called only if there is work to do, and returns it.
    pub fn follow<W>(
        &mut self,
        context: &Context,
        key: K,
        prepare: impl FnOnce(&K) -> W,
    ) -> Option<&T>
    where
        W: FnOnce() -> T + Send + 'static,
    {
        if let Some(Ok(value)) = Job::finished(&mut self.job) {
            self.done = self.started.clone().map(|key| (key, value));
        }
        if self.job.as_ref().is_none_or(|job| job.age() > OUTDATED_AFTER)
            && self.started.as_ref() != Some(&key)
        {
            let work = prepare(&key);
            self.started = Some(key);
            self.job = Some(spawn_job(context, work));
        }
        if self.job.is_some() {
            let frame = context.cumulative_frame_nr();
            context.data_mut(|data| data.insert_temp(awaited(), frame));
        }

        self.latest()
    }

    /// For work that every edit sets off, which would otherwise make the next stroke stutter.
    pub fn follow_gently<W>(
        &mut self,
        context: &Context,
        key: K,
        prepare: impl FnOnce(&K) -> W,
    ) -> Option<&T>
    where
        W: FnOnce() -> T + Send + 'static,
    {
        self.follow(context, key, |key| {
            let work = prepare(key);
            move || {
                let progress = Progress::current();
                SPARE_CORES.install(move || progress.run(work))
            }
        })
    }

    /// For work that is known to be quick.
    pub fn follow_at_once(&mut self, key: K, work: impl FnOnce(&K) -> T) -> Option<&T> {
        if self.current(&key).is_none() {
            let value = work(&key);
            *self = Self { started: Some(key.clone()), done: Some((key, value)), job: None };
        }
        self.latest()
    }

    pub fn job(&self) -> Option<&Job<T>> {
        self.job.as_ref()
    }

    pub fn latest(&self) -> Option<&T> {
        self.done.as_ref().map(|(_, value)| value)
    }

    /// The value, if it is the one for `key`.
    pub fn current(&self, key: &K) -> Option<&T> {
        self.done.as_ref().filter(|(done, _)| done == key).map(|(_, value)| value)
    }
}
