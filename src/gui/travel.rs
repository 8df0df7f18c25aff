//! Going from map to map and from floor to floor, and following links.

use std::sync::Arc;

use eframe::egui::{Context, Pos2};

use super::Editor;
use super::canvas::ToolEvent;
use crate::edit::Focus;
use crate::grid::{Cell, CellSet};
use crate::tools::Marks;
use crate::world::{Bearing, Entity, Sort, Spot};

/// Also how long a map takes no clicks after it opens, as a double-click on its name would paint on it.
pub(super) const DOUBLE_CLICK_SECONDS: f64 = 0.35;
const DOUBLE_CLICK_POINTS: f32 = 6.0;

/// A press on a cell that leads somewhere, which may be the first half of a double-click.
pub(super) struct FirstClick {
    time: f64,
    /// On screen, as the click may open a panel that moves the map.
    place: Pos2,
    to: Spot,
    /// What the tool does with that click is taken back.
    steps_done: usize,
}

impl Editor {
    /// Keeps the view and the tools in step with the map that is shown, which an undo can change too.
    pub(super) fn follow_focus(&mut self) {
        let map = self.session.map();
        self.toolbox.settings.keep_to(map, self.session.catalog());
        if self.canvas.turn_to(map) {
            self.runner.cancel(&mut self.toolbox);
            self.toolbox.settings.avoid_the_fill(map, self.session.catalog());
            self.toolbox.marks =
                Marks { link_start: self.toolbox.marks.link_start, ..Marks::default() };
        }
        self.toolbox.marks.wants_a_description &=
            self.walk.is_none() && self.inspected_room().is_some();
        self.keep_marks_current();
    }

    pub fn turn_to(&mut self, focus: Focus) {
        self.session.look_at(focus);
        self.toolbox.marks.naming = None;
        self.follow_focus();
    }

    pub(super) fn step_floor(&mut self, up: i16) {
        let Focus { map, floor } = self.session.focus();
        self.turn_to(Focus { map, floor: floor.saturating_add(up) });
    }

    /// Shows a place and inspects it.
    pub(super) fn go_to(&mut self, spot: Spot) {
        let has_floors = self.session.world().map(spot.map).is_of_rooms();
        self.turn_to(Focus {
            map: spot.map,
            floor: if has_floors { spot.position.floor } else { 0 },
        });
        self.canvas.go_to(spot.position.cell);
        self.inspect(spot.position.cell);
    }

    pub(super) fn inspect(&mut self, cell: Cell) {
        (self.toolbox.marks.inspected, self.toolbox.marks.objects) =
            (Arc::new(CellSet::from_iter([cell])), Vec::new());
    }

    pub(super) fn inspected_spot(&self) -> Option<Spot> {
        let cells = &self.toolbox.marks.inspected;
        cells
            .cells()
            .next()
            .filter(|_| cells.len() == 1)
            .map(|cell| self.session.focus().spot(cell))
    }

    pub(super) fn inspected_room(&self) -> Option<&Entity> {
        self.map().entities.first_at(self.inspected_spot()?.position, Sort::Rooms)
    }

    /// Where the link on a cell leads or, failing that, the room's interior.
    fn beyond(&self, cell: Cell) -> Option<Spot> {
        let (world, position) = (self.session.world(), self.session.focus().spot(cell).position);
        let first = |sort| self.map().entities.first_at(position, sort);
        first(Sort::Links).and_then(|link| world.spot(&link.link()?.to)).or_else(|| {
            let (room, map) = (first(Sort::Rooms)?, world.interior_of(first(Sort::Rooms)?)?);
            Some(Spot {
                map,
                position: room
                    .room()?
                    .interior
                    .as_ref()?
                    .entrance(Bearing::Link, world.map(map).size())
                    .into(),
            })
        })
    }

    /// Follows a link on the second press of a double-click, with any tool. Returns whether it did.
    pub(super) fn follows_a_link(&mut self, event: ToolEvent, context: &Context) -> bool {
        let (time, place) = (context.time(), context.pointer_latest_pos().unwrap_or_default());
        let ToolEvent::Press(pointer) = event else { return false };
        let cell = self.map().grid().in_projection(pointer.projection).cell(pointer.unwrapped());
        match self.first_click.take() {
            Some(first)
                if first.place.distance(place) <= DOUBLE_CLICK_POINTS
                    && time - first.time <= DOUBLE_CLICK_SECONDS =>
            {
                self.go_to_step(first.steps_done);
                self.go_to(first.to);
                true
            }
            _ => {
                // What was being typed is not part of the click.
                self.session.settle();
                let steps_done = self.document().history.position();
                self.first_click = cell.and_then(|cell| {
                    Some(FirstClick { time, place, to: self.beyond(cell)?, steps_done })
                });
                false
            }
        }
    }
}
