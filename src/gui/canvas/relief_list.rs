//! The draw list of a near view of relief. It can take longer to make than a frame has, so it covers more than the
//! view, and the next is made on another thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use super::Shortfall;
use super::scene_snapshot::SceneSnapshot;
use crate::grid::WorldRect;
use crate::gui::background::DRAWING;
use crate::render::{DrawList, Scene};
use crate::storage::{Coarse, Miss, NonBlocking};

/// Round the view, in points. The next list is begun once a quarter of it is used up.
const MARGIN: f64 = 200.0;

/// From an overview, if the cells have not been read. `None` if not even that has.
pub fn list_for(scene: &Scene, area: &WorldRect) -> (Option<DrawList>, Option<Miss>) {
    match scene.draw_list::<NonBlocking>(area) {
        Ok(list) => (Some(list), None),
        Err(miss) => (scene.draw_list::<Coarse>(area).ok(), Some(miss)),
    }
}

struct MadeList {
    snapshot: Arc<SceneSnapshot>,
    area: WorldRect,
    pixel: f32,
    list: Option<DrawList>,
    miss: Option<Miss>,
}

impl MadeList {
    fn new(snapshot: Arc<SceneSnapshot>, area: WorldRect, pixel: f32) -> Self {
        let (list, miss) = list_for(&Scene { pixel, ..snapshot.scene() }, &area);
        Self { snapshot, area, pixel, list, miss }
    }

    fn covers(&self, WorldRect { min, max }: &WorldRect) -> bool {
        let own = &self.area;
        own.min.x <= min.x && own.min.y <= min.y && own.max.x >= max.x && own.max.y >= max.y
    }

    fn can_stand_in(&self, scene: &Scene, view: &WorldRect) -> bool {
        self.snapshot.is_placed_like(scene)
            && self.snapshot.has_the_art_of(scene)
            && self.covers(view)
    }
}

#[derive(Default)]
pub struct ReliefList {
    shown: Option<MadeList>,
    next: Option<Receiver<MadeList>>,
}

impl ReliefList {
    /// `snapshot` is of `scene`. The list may be of an earlier one, which `shortfall` then notes.
    pub fn follow(
        &mut self,
        scene: &Scene,
        snapshot: &Arc<SceneSnapshot>,
        view: &WorldRect,
        shortfall: &mut Shortfall,
    ) -> Option<&DrawList> {
        let (pixel, will_do) = (scene.pixel, |made: &MadeList| made.can_stand_in(scene, view));
        let margin = MARGIN * f64::from(pixel);
        if let Some(made) = self.next.as_ref().and_then(|next| next.try_recv().ok()) {
            (self.shown, self.next) = (Some(made).filter(will_do).or(self.shown.take()), None);
        }
        let shown = self
            .shown
            .take()
            .filter(will_do)
            .unwrap_or_else(|| MadeList::new(snapshot.clone(), *view, pixel));
        let is_outdated = shown.pixel != pixel || !shown.snapshot.changes_in(scene).is_empty();
        if self.next.is_none()
            && (is_outdated || shown.miss.is_some() || !shown.covers(&view.expanded(0.75 * margin)))
        {
            let (snapshot, area) = (snapshot.clone(), view.expanded(margin));
            let (sender, receiver) = mpsc::channel();
            DRAWING.spawn_fifo(move || drop(sender.send(MadeList::new(snapshot, area, pixel))));
            self.next = Some(receiver);
        }
        shortfall.is_sharpening |= is_outdated;
        shown.miss.iter().for_each(|miss| shortfall.note(miss.clone()));
        self.shown.insert(shown).list.as_ref()
    }
}
