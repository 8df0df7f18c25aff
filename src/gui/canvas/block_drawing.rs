//! Drawing the squares of the cache, in the window's thread or in others.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::block_key::Key;
use super::scene_snapshot::SceneSnapshot;
use crate::art::Pixels;
use crate::gui::background::DRAWING;
use crate::render::{Rasteriser, Scene};
use crate::storage::{Coarse, Miss, NonBlocking};

/// A frame asks for the chunks of no more tiles than this, which the smallest cache can hold.
pub const MAX_AWAITED: usize = 24;
const MAX_THREADS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockState {
    True,
    /// Drawn from a coarser level, as its own had not been read.
    Rough,
    /// The map has changed since.
    Stale,
}

#[derive(Clone, Copy)]
pub struct BlockJob {
    pub key: Key,
    /// Anything is better than what shows now: a hole, or a picture that is out of date.
    pub makes_do: bool,
}

pub struct DrawnBlock {
    pub job: BlockJob,
    pub picture: Option<(Pixels, BlockState)>,
    pub miss: Option<Miss>,
    pub took: Duration,
}

impl BlockJob {
    pub fn draw(self, scene: &Scene, rasteriser: &mut Rasteriser) -> DrawnBlock {
        let (frame, began) = (self.key.frame(), Instant::now());
        let (picture, miss) = match rasteriser.paint::<NonBlocking>(scene, &frame) {
            Ok(pixels) => (Some((pixels, BlockState::True)), None),
            Err(miss) => {
                let rough =
                    self.makes_do.then(|| rasteriser.paint::<Coarse>(scene, &frame).ok()).flatten();
                (rough.map(|pixels| (pixels, BlockState::Rough)), Some(miss))
            }
        };
        DrawnBlock { job: self, picture, miss, took: began.elapsed() }
    }
}

impl DrawnBlock {
    pub fn is_awaited(&self) -> bool {
        self.miss == Some(Miss::Pending) && !self.job.makes_do
    }
}

#[derive(Default)]
struct Queue {
    /// The most urgent is the last.
    wanted: Vec<(BlockJob, Arc<SceneSnapshot>)>,
    /// Being drawn, or drawn and not yet collected.
    taken: FxHashSet<Key>,
    drawn: Vec<(DrawnBlock, Arc<SceneSnapshot>)>,
    /// Each thread that runs has taken one from here, and puts it back.
    rasterisers: Vec<Rasteriser>,
}

/// One square of a crowded map or of relief can take longer than a frame has.
pub struct BlockThreads(Arc<Mutex<Queue>>);

fn locked(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Goes to the back of the pool's queue after each square, so that panes take turns.
fn draw_next(shared: Arc<Mutex<Queue>>, mut rasteriser: Rasteriser) {
    DRAWING.spawn_fifo(move || {
        let mut queue = locked(&shared);
        let Queue { wanted, taken, rasterisers, .. } = &mut *queue;
        let Some((job, snapshot)) =
            std::iter::from_fn(|| wanted.pop()).find(|(job, _)| taken.insert(job.key))
        else {
            return rasterisers.push(rasteriser);
        };
        drop(queue);
        let drawn = job.draw(&snapshot.scene(), &mut rasteriser);
        let mut queue = locked(&shared);
        queue.drawn.push((drawn, snapshot));
        if queue.drawn.iter().filter(|(drawn, _)| drawn.is_awaited()).count() >= MAX_AWAITED {
            queue.wanted.clear();
        }
        drop(queue);
        draw_next(shared, rasteriser);
    });
}

impl BlockThreads {
    pub fn new() -> Self {
        let count = DRAWING.current_num_threads().min(MAX_THREADS);
        let rasterisers = Vec::from_iter((0..count).map(|_| Rasteriser::without_texts()));
        Self(Arc::new(Mutex::new(Queue { rasterisers, ..Queue::default() })))
    }

    /// Each with the scene that it shows.
    pub fn collect(&self) -> Vec<(DrawnBlock, Arc<SceneSnapshot>)> {
        let mut queue = locked(&self.0);
        let drawn = std::mem::take(&mut queue.drawn);
        for (block, _) in &drawn {
            queue.taken.remove(&block.job.key);
        }
        queue.wanted.retain(|(job, _)| drawn.iter().all(|(block, _)| block.job.key != job.key));
        drawn
    }

    /// The most urgent that no thread has begun, for the window's thread to draw.
    pub fn take_over(&self) -> Option<BlockJob> {
        let Queue { wanted, taken, .. } = &mut *locked(&self.0);
        std::iter::from_fn(|| wanted.pop())
            .map(|(job, _)| job)
            .find(|job| !taken.contains(&job.key))
    }

    /// In the place of all that was wanted before, the most urgent first.
    pub fn ask_for(&self, jobs: &[BlockJob], snapshot: &Arc<SceneSnapshot>) {
        locked(&self.0).wanted = jobs.iter().rev().map(|&job| (job, snapshot.clone())).collect();
    }

    /// Sets idle threads to what is wanted.
    pub fn start(&self) {
        let mut queue = locked(&self.0);
        let busy = queue.rasterisers.len().saturating_sub(queue.wanted.len());
        for rasteriser in queue.rasterisers.split_off(busy) {
            draw_next(self.0.clone(), rasteriser);
        }
    }
}

impl Drop for BlockThreads {
    fn drop(&mut self) {
        locked(&self.0).wanted.clear();
    }
}
