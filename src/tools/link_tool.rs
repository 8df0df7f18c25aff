//! Making a link: by a drag, or by a click at each end, between which the map may be changed.

use super::gesture::{Gesture, GestureInputs};
use super::{Context, Ghost, GhostStyle, Marks, PaletteTab, Pointer, Settings};
use crate::edit::EditError;
use crate::grid::CellSet;
use crate::storage::ReadError;
use crate::world::{Refusal, Spot};

pub(super) struct LinkTool {
    /// From an earlier click, or else from the press.
    from: Option<Spot>,
    to: Option<Spot>,
    /// The press was on a link, which is only to be inspected.
    is_on_a_link: bool,
    ghost: Ghost,
}

impl LinkTool {
    pub fn new(context: Context, marks: &Marks, start: Pointer, pressed: bool) -> Self {
        let earlier = marks.link_start.and_then(|(key, position)| {
            let map = context
                .world
                .maps()
                .position(|map| map.key == key && map.size().contains(position.cell))?;
            Some(Spot { map, position })
        });
        let cell = context.cell(start);
        let is_on_a_link = earlier.is_none()
            && cell.is_some_and(|cell| context.entity_in(PaletteTab::Links, cell).is_some());
        let from = earlier.or(cell.filter(|_| pressed).map(|cell| context.focus.spot(cell)));
        Self { from, to: None, is_on_a_link, ghost: Ghost::default() }
    }

    fn ends(&self) -> Option<[Spot; 2]> {
        self.from.zip(self.to).filter(|(from, to)| from != to && !self.is_on_a_link).map(Into::into)
    }
}

impl Gesture for LinkTool {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let (cell, rules) = (context.cell(pointer), context.rules());
        self.to = cell.map(|cell| context.focus.spot(cell));
        let lacks_a_room = rules.map.is_of_rooms()
            && cell.is_some_and(|cell| context.entity_in(PaletteTab::Rooms, cell).is_none());
        let refusal = rules
            .refuse_layer(settings.layer_id())
            .or(lacks_a_room.then(|| Refusal::NoRoom("This cell".into())));
        self.ghost = Ghost { refusal, ..Ghost::new(GhostStyle::Preview, CellSet::from_iter(cell)) };
        if self.ends().is_none() && !self.is_on_a_link {
            self.ghost.style = GhostStyle::Place;
            self.ghost.figures.extend(cell.map(|cell| (cell, settings.swatch(rules.catalog))));
        }
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(
        &mut self,
        GestureInputs { settings, draft, ids, .. }: GestureInputs,
    ) -> Result<(), EditError> {
        let ends = self.ends().filter(|_| self.ghost.refusal.is_none());
        ends.map_or(Ok(()), |ends| draft.link(ends, settings.slope, settings.both_ways, ids))
    }

    fn mark(
        &self,
        context: Context,
        _: &mut Settings,
        marks: &mut Marks,
        released: bool,
    ) -> Result<(), ReadError> {
        if let Some(to) = self.to.filter(|_| released && self.ghost.refusal.is_none()) {
            let is_first_click =
                self.ends().is_none() && !self.is_on_a_link && marks.link_start.is_none();
            marks.link_start = is_first_click.then(|| (context.rules().map.key, to.position));
            marks.inspected =
                CellSet::from_iter(self.is_on_a_link.then_some(to.position.cell)).into();
        }
        Ok(())
    }
}
