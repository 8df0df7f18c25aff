//! Building rooms from the keyboard: digging, naming, describing, doors and keys.

use super::panels::dock::Side;
use super::{App, Editor, widgets};
use crate::edit::{Focus, Joining};
use crate::grid::Cell;
use crate::world::{Bearing, Body, Door, Entity, Exit, Sort, Spot};

impl Editor {
    /// The inspected room, or else the first of this floor. If there is none, it is added in the middle.
    pub(super) fn name_a_room(&mut self) {
        let (size, focus, mut ids) = (self.map().size(), self.session.focus(), self.toolbox.ids());
        let mut rooms =
            self.inspected_room().into_iter().chain(self.map().entities.all(Sort::Rooms));
        let known = rooms.find(|room| room.position.floor == focus.floor).map(|room| room.position);
        drop(rooms);
        let middle = focus.spot(Cell::new(size.width() / 2, size.height() / 2)).position;
        let added = || {
            self.session
                .try_change("Place a room", |draft| draft.room_at(middle, &mut ids))
                .map(|_| middle)
        };
        if let Some(position) = known.or_else(added) {
            self.canvas.keep_in_view(position.cell);
            self.inspect(position.cell);
            self.toolbox.marks.naming = Some((position, Sort::Rooms));
        }
    }

    /// From the inspected room. A new room's name is ready to be typed.
    pub(super) fn dig(&mut self, side: Bearing) {
        let Some(from) = self.inspected_room().map(|room| room.id) else {
            return self.name_a_room();
        };
        let (joining, mut ids, rooms) = (
            self.toolbox.settings.joining(),
            self.toolbox.ids(),
            self.map().entities.count(Sort::Rooms),
        );
        let reached = self.session.try_change(format!("Dig {}", side.word()), |draft| {
            let to = draft.dig(from, side, joining, &mut ids)?;
            let (spot, is_new) = (
                draft.world().find_room(draft.focus.map, to).map(Spot::of),
                draft.map().entities.count(Sort::Rooms) > rooms,
            );
            draft.focus = spot.map_or(draft.focus, Focus::on);
            Ok(spot.map(|spot| (spot, is_new)))
        });
        if let Some((Spot { position, .. }, is_new)) = reached.flatten() {
            self.last_dug = Some((from, side));
            self.follow_focus();
            self.canvas.keep_in_view(position.cell);
            self.inspect(position.cell);
            self.toolbox.marks.naming = is_new.then_some((position, Sort::Rooms));
        }
    }

    /// With the room that it leads out of, and its side.
    pub(super) fn last_exit(&self) -> Option<(&Entity, Bearing, Exit)> {
        let (from, side) = self.last_dug?;
        let (_, room) = self.session.world().find_room(self.session.map_index(), from)?;
        Some((room, side, room.room()?.exit(side)?))
    }

    /// From no door to a plain one, and then to one that each kind of key locks.
    pub(super) fn next_door(&mut self) {
        let Some((room, side, exit)) = self.last_exit() else { return };
        let choices = widgets::door_choices(self.session.catalog(), exit.door);
        let now = choices.iter().position(|(door, _)| *door == exit.door).unwrap_or(0);
        let (door, label) = &choices[(now + 1) % choices.len()];
        let both_ways =
            self.session.world().exit_back(self.session.map_index(), room, side).is_some();
        let (from, to) = (room.id, Some((exit.to, Joining { both_ways, door: *door })));
        if self
            .session
            .try_change("Change an exit", |draft| Ok(draft.set_exit(from, side, to)?))
            .is_some()
        {
            self.session.messages.say(format!("The {} exit: {label}", side.word()));
            self.last_key = door.and_then(Door::key).or(self.last_key);
        }
    }

    /// Puts the key of the door that was last locked in the inspected room.
    pub(super) fn drop_the_key(&mut self) {
        let Some((key, room)) = self.last_key.zip(self.inspected_room()) else { return };
        let position = room.position;
        let key = Entity::new(
            self.toolbox.ids().next_id(),
            position,
            Body::Thing { height: None },
            key,
            None,
        );
        let label = format!("Place {}", key.title(self.session.catalog()));
        self.session.try_change(label, |draft| {
            draft.place(key)?.map_or(Ok(()), |refusal| Err(refusal.into()))
        });
    }
}

impl App {
    pub(super) fn describe_the_room(&mut self) {
        let Some(marks) = self.editor_mut().map(|editor| &mut editor.toolbox.marks) else { return };
        (marks.naming, marks.wants_a_description) = (None, true);
        self.preferences.dock.give_room_to(Side::Inspector);
        self.preferences.panels_hidden = false;
    }
}
