//! Deleting a map, after saying what goes with it.

use eframe::egui::{ScrollArea, Ui};

use super::{Dialog, confirm, modal};
use crate::edit::MapReferences;
use crate::gui::{App, widgets};
use crate::world::{Sort, Spot, World};

/// Longer lists end in a count.
const LISTED: usize = 100;

struct DeleteMap(MapReferences);

impl App {
    pub(in crate::gui) fn ask_to_delete_map(&mut self) {
        let Some(session) = self.editor().map(|editor| &editor.session) else { return };
        let (world, map) = (session.world().clone(), session.map_index());
        self.work(
            "Looking for its links…",
            move || MapReferences::of(&world, map),
            |app, lost| app.open_dialog(DeleteMap(lost)),
        );
    }
}

fn list(ui: &mut Ui, heading: String, world: &World, spots: &[Spot], sort: Sort) {
    if spots.is_empty() {
        return;
    }
    ui.strong(heading);
    for &spot in spots.iter().take(LISTED) {
        let entity = world.map(spot.map).entities.first_at(spot.position, sort);
        ui.label(format!(
            "{}: {}",
            world.destination(spot),
            entity.map(|entity| entity.describe(&world.catalog)).unwrap_or_default()
        ));
    }
    if let more @ 1.. = spots.len().saturating_sub(LISTED) {
        ui.weak(format!("and {more} more"));
    }
}

impl Dialog for DeleteMap {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(session) = app.tabs.current_mut().map(|editor| &mut editor.session) else {
            return false;
        };
        let (name, MapReferences { links, exits, rooms }) = (session.map().name.clone(), &self.0);
        let counted = |spots: &[Spot], noun| widgets::counted(spots.len() as u64, noun);
        let (answer, dismissed) =
            modal(&app.context, &format!("Delete “{name}”?"), 480.0, |ui| {
                if self.0 == MapReferences::default() {
                    ui.label("No link leads to it or from it.");
                }
                ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    list(
                        ui,
                        format!("It takes {} with it:", counted(links, "link")),
                        session.world(),
                        links,
                        Sort::Links,
                    );
                    list(
                        ui,
                        format!("It takes exits from {}:", counted(exits, "room")),
                        session.world(),
                        exits,
                        Sort::Rooms,
                    );
                    list(ui, "It is the interior of:".into(), session.world(), rooms, Sort::Rooms);
                });
                if session
                    .map()
                    .entities
                    .all(Sort::Rooms)
                    .any(|room| room.room().is_some_and(|room| room.interior.is_some()))
                {
                    ui.label("The interiors of its rooms stay, as maps of their own.");
                }
                ui.weak("Undo brings it all back.");
                confirm(ui, "Delete", true)
            });
        if answer == Some(true) {
            session.change(format!("Delete {name}"), |draft| draft.delete_map(draft.focus.map));
        }
        answer.is_none() && !dismissed
    }
}
