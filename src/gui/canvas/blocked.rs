//! The cells in view that cannot be walked on.

use eframe::egui::Context;

use super::Canvas;
use crate::document::{Session, Version};
use crate::grid::{CellRect, CellSet};
use crate::gui::background::Derived;
use crate::walk::Walking;

/// The area that is searched moves in steps of so many cells.
const STEP: u32 = 64;
/// Further out than this, single cells cannot be seen.
const MAX_SIDE: u32 = 2048;

#[derive(Default)]
pub struct Blocked(Derived<(Version, Vec<CellRect>), Option<CellSet>>);

impl Blocked {
    pub fn follow(
        &mut self,
        context: &Context,
        session: &Session,
        canvas: &Canvas,
    ) -> Option<&CellSet> {
        let (grid, size) = (session.map().grid(), session.map().size());
        let widened = |range: std::ops::Range<u32>, side: u32| {
            range.start / STEP * STEP..range.end.next_multiple_of(STEP).min(side)
        };
        let seen = canvas
            .panes
            .iter()
            .flat_map(|pane| Vec::from_iter(grid.copies(&pane.visible_cells()).take(4)));
        let mut areas = Vec::from_iter(seen.map(|(CellRect { x, y }, _)| CellRect {
            x: widened(x, size.width()),
            y: widened(y, size.height()),
        }));
        areas.retain(|area| area.x.len().max(area.y.len()) <= MAX_SIDE as usize);
        areas.dedup();
        let found = self.0.follow_gently(context, (session.version(), areas), |(_, areas)| {
            let ((catalog, map), areas) = (session.snapshot(), areas.clone());
            move || {
                areas.into_iter().try_fold(CellSet::default(), |all, area| {
                    let passable = Walking::new(&catalog, &map).passable_in(area.clone()).ok()?;
                    Some(all.union(&CellSet::from(area).difference(&passable)))
                })
            }
        });
        found?.as_ref()
    }
}
