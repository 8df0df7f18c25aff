//! Reads in the background what drawing has asked for, taking blocks that lie together at one go.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, Once, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::source::{MAX_GAP, MAX_RANGE};
use super::{Extent, Miss, ReadError, Source, locked};

/// What has not been asked for again in this time is no longer in view.
const LAPSE: Duration = Duration::from_millis(1500);
/// A view asks for many blocks within moments, and a request is worth waiting to fill.
const GATHERING: Duration = Duration::from_millis(3);
const REQUESTS_AT_ONCE: usize = 4;

/// A block of values, or a page's index.
pub(super) trait Loadable: Send + Sync {
    fn name(&self) -> String;
    fn take(&self, compressed: &[u8]) -> Result<(), ReadError>;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Urgency {
    InView,
    Ahead,
}

/// A source's address, and an offset in it.
type Key = (usize, u64);

struct LoadRequest {
    source: Arc<Source>,
    extent: Extent,
    wanted: Weak<dyn Loadable>,
    urgency: Urgency,
    asked: Instant,
    under_way: bool,
}

struct Wishes {
    by_place: BTreeMap<Key, LoadRequest>,
    /// For each urgency. A key here may have been dealt with already.
    turns: [VecDeque<Key>; 2],
}

struct Queue {
    requests: Mutex<Wishes>,
    arrived: Condvar,
    started: Once,
}

/// For disks and for servers, so that a stalled server holds up no local file.
static QUEUES: [Queue; 2] = [const {
    Queue {
        requests: Mutex::new(Wishes {
            by_place: BTreeMap::new(),
            turns: [VecDeque::new(), VecDeque::new()],
        }),
        arrived: Condvar::new(),
        started: Once::new(),
    }
}; 2];

/// Returns why the block is not at hand.
pub(super) fn ask(
    source: &Arc<Source>,
    extent: Extent,
    wanted: &Arc<impl Loadable + 'static>,
    urgency: Urgency,
) -> Miss {
    if let Some(error) = source.failure_at(extent) {
        return Miss::Failed(error);
    }
    let remote = source.is_remote();
    let queue = &QUEUES[usize::from(remote)];
    queue.started.call_once(|| {
        let threads = if remote {
            REQUESTS_AT_ONCE
        } else {
            (rayon::current_num_threads() - 1).clamp(1, REQUESTS_AT_ONCE)
        };
        (0..threads).for_each(|_| drop(std::thread::spawn(move || queue.serve(remote))));
    });
    let (key, asked) = ((Arc::as_ptr(source).addr(), extent.offset), Instant::now());
    let mut requests = locked(&queue.requests);
    if let Some(request) = requests.by_place.get_mut(&key) {
        request.asked = asked;
        if request.urgency <= urgency {
            return Miss::Pending;
        }
        request.urgency = urgency;
    } else {
        let wanted = Arc::downgrade(wanted);
        requests.by_place.insert(
            key,
            LoadRequest {
                source: source.clone(),
                extent,
                wanted,
                urgency,
                asked,
                under_way: false,
            },
        );
    }
    let was_idle = requests.turns.iter().all(VecDeque::is_empty);
    requests.turns[urgency as usize].push_back(key);
    drop(requests);
    if was_idle {
        queue.arrived.notify_all();
    }
    Miss::Pending
}

impl Wishes {
    /// The next request, and those before and after it in its source, in order.
    fn next_run(&mut self) -> Option<Vec<Key>> {
        let (key, extent) = loop {
            let key = self.turns.iter_mut().find_map(VecDeque::pop_front)?;
            match self.by_place.get(&key).filter(|request| !request.under_way) {
                Some(request) if request.asked.elapsed() < LAPSE => break (key, request.extent),
                Some(_) => drop(self.by_place.remove(&key)),
                None => {}
            }
        };
        let (mut start, mut end) = (extent.offset, extent.end());
        let mut joins = |&(other, request): &(&Key, &LoadRequest)| {
            let (from, to) = (start.min(request.extent.offset), end.max(request.extent.end()));
            let near = request.extent.offset <= end.saturating_add(MAX_GAP)
                && start <= request.extent.end().saturating_add(MAX_GAP);
            let joined = other.0 == key.0
                && !request.under_way
                && near
                && (*other == key || to - from <= MAX_RANGE);
            (start, end) = if joined { (from, to) } else { (start, end) };
            joined
        };
        let mut run =
            Vec::from_iter(self.by_place.range(key..).take_while(&mut joins).map(|(key, _)| *key));
        run.extend(self.by_place.range(..key).rev().take_while(&mut joins).map(|(key, _)| *key));
        run.sort_unstable();
        Some(run)
    }
}

impl Queue {
    fn serve(&self, remote: bool) {
        super::leave_a_core_to_the_window();
        loop {
            let mut requests = locked(&self.requests);
            let Some(run) = requests.next_run() else {
                drop(self.arrived.wait(requests).unwrap_or_else(PoisonError::into_inner));
                if remote {
                    std::thread::sleep(GATHERING);
                }
                continue;
            };
            let taken = run.iter().filter_map(|key| {
                let request = requests.by_place.get_mut(key)?;
                request.under_way = true;
                Some((request.source.clone(), request.extent, request.wanted.clone()))
            });
            let taken = Vec::from_iter(taken);
            drop(requests);
            read_run(&taken);
            let mut requests = locked(&self.requests);
            run.iter().for_each(|key| drop(requests.by_place.remove(key)));
        }
    }
}

fn read_run(run: &[(Arc<Source>, Extent, Weak<dyn Loadable>)]) {
    let Some((source, first, _)) = run.first() else { return };
    let end = run.iter().map(|(_, extent, _)| extent.end()).fold(first.end(), u64::max);
    if source.failure_at(*first).is_some() {
        return;
    }
    let window = match source.window(first.offset..end) {
        Ok(window) => window,
        Err(error) if run.len() == 1 && source.has_a_copy_of(first.offset..end) => {
            return source.note_failure(Some(first.offset), error);
        }
        Err(error) => {
            source.note_failure(None, error);
            // What has been copied can still be shown.
            if run.len() > 1 {
                run.chunks(1).for_each(read_run);
            }
            return;
        }
    };
    for (extent, wanted) in
        run.iter().filter_map(|(_, extent, wanted)| Some((*extent, wanted.upgrade()?)))
    {
        let block = window.block(extent).ok_or_else(|| source.damaged(&wanted.name(), extent));
        if let Err(error) = block.and_then(|bytes| wanted.take(bytes)) {
            source.note_failure(Some(extent.offset), error);
        }
    }
}
