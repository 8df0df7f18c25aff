//! The list of a world's maps, and the bar over the canvas that says which one is shown.

use eframe::egui::{Button, Context, Popup, PopupCloseBehavior, TextEdit, Ui};

use super::PanelContext;
use crate::document::{Session, Version};
use crate::edit::Focus;
use crate::gui::background::Derived;
use crate::gui::command::Orders;
use crate::gui::commands::map::{ADD_MAP, DELETE_MAP, DUPLICATE_MAP, FLOORS};
use crate::gui::widgets;
use crate::world::{Entity, EntityId, Map, Sort, Spot, World};

/// A longer list can be searched.
const MAX_UNSEARCHED: usize = 12;
const POPUP_WIDTH: f32 = 300.0;
const POPUP_ROWS: usize = 14;

#[derive(Default)]
pub struct Maps {
    /// The room whose interior the map that is shown is, with the index of its own map.
    holder: Derived<Version, Option<(usize, EntityId)>>,
}

fn facts(map: &Map) -> String {
    if map.is_of_rooms() {
        widgets::counted(map.entities.count(Sort::Rooms), "room")
    } else {
        format!("{} {}", map.size(), map.projection)
    }
}

/// Returns the map that was clicked.
fn list(ui: &mut Ui, name: &str, world: &World, shown: Option<usize>) -> Option<usize> {
    let mut words = String::new();
    if world.levels().count() > MAX_UNSEARCHED {
        let key = ui.make_persistent_id(name);
        words = ui.data(|data| data.get_temp(key)).unwrap_or_default();
        ui.add(TextEdit::singleline(&mut words).hint_text("Search").desired_width(f32::INFINITY))
            .accessible_name(name);
        ui.data_mut(|data| data.insert_temp(key, words.clone()));
    }
    let words = words.trim().to_lowercase();
    let found = Vec::from_iter(
        world
            .levels()
            .filter(|(_, map)| words.is_empty() || map.name.to_lowercase().contains(&words)),
    );
    let mut clicked = None;
    widgets::long_list(ui, found.len(), |ui, row| {
        let (index, map) = found[row];
        if widgets::list_row(ui, &map.name, &facts(map), Some(index) == shown).clicked() {
            clicked = Some(index);
        }
    });
    clicked
}

/// A button that opens the list. Returns the map that was chosen from it.
pub(super) fn chooser(
    ui: &mut Ui,
    name: &str,
    label: &str,
    world: &World,
    shown: Option<usize>,
) -> Option<usize> {
    let button = Button::new((
        widgets::sized_icon(ui, "maps", 15.0),
        label,
        widgets::sized_icon(ui, "down", 11.0),
    ));
    let button =
        ui.add(button.image_tint_follows_text_color(true).truncate()).accessible_name(name);
    let popup =
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let (rows, search) = (
                world.levels().count().min(POPUP_ROWS),
                if world.levels().count() > MAX_UNSEARCHED { 28.0 } else { 0.0 },
            );
            ui.set_width(POPUP_WIDTH);
            ui.set_height(22.0 * rows as f32 + search);
            list(ui, "Search for a map to choose", world, shown).inspect(|_| ui.close())
        });
    popup?.inner
}

pub(super) fn name_field(ui: &mut Ui, name: &str, width: f32, session: &mut Session) {
    const LABEL: &str = "Rename the map";
    let (old, index) = (session.map().name.clone(), session.map_index());
    widgets::text(ui, name, Some(&old), width, |typed| {
        // From the world as it was before any letter was typed, so that no name on the way takes over links.
        if !session.is_adjusting(LABEL) {
            session.settle();
        }
        let mut renamed = session.document.world().clone();
        renamed.rename_map(index, typed)?;
        session.adjust(LABEL, |draft| draft.replace_world(renamed));
        Ok(())
    });
}

fn turn_to(orders: &mut Orders, chosen: Option<usize>) {
    chosen
        .into_iter()
        .for_each(|map| orders.on_map(move |editor| editor.turn_to(Focus { map, floor: 0 })));
}

impl Maps {
    pub(super) fn keep_current(&mut self, context: &Context, session: &Session) {
        if session.map().is_of_rooms() || !session.world().has_several_levels() {
            return self.holder = Derived::default();
        }
        self.holder.follow(context, session.version(), |_| {
            let (world, map) = (session.world().clone(), session.map_index());
            move || world.room_around(map).map(|(map, room)| (map, room.id))
        });
    }

    pub fn holder<'a>(&self, session: &'a Session) -> Option<(usize, &'a Entity)> {
        let (map, id) = (*self.holder.latest()?)?;
        let room = session.world().maps().nth(map)?.entities.get(id)?;
        (room.room()?.interior.as_ref()?.map == session.map().name).then_some((map, room))
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        PanelContext { session, orders, .. }: &mut PanelContext,
    ) {
        ui.horizontal(|ui| {
            ADD_MAP.button(
                ui,
                Button::new((widgets::sized_icon(ui, "plus", 14.0), "Add…")),
                true,
                orders,
            );
            DUPLICATE_MAP.button(ui, Button::new("Duplicate"), true, orders);
            DELETE_MAP.button(
                ui,
                Button::new("Delete…"),
                session.world().has_several_levels(),
                orders,
            );
        });
        ui.horizontal(|ui| {
            ui.weak("Name");
            name_field(ui, "Rename this map", ui.available_width() - 8.0, session);
        });
        turn_to(orders, list(ui, "Search the maps", session.world(), Some(session.map_index())));
    }

    pub fn show_bar(&self, ui: &mut Ui, session: &Session, orders: &mut Orders) {
        ui.horizontal(|ui| {
            turn_to(
                orders,
                chooser(
                    ui,
                    "Choose the map",
                    &session.map().name,
                    session.world(),
                    Some(session.map_index()),
                ),
            );
            if session.map().is_of_rooms() {
                ui.add_space(12.0);
                for command in FLOORS {
                    command.button(
                        ui,
                        Button::new(widgets::sized_icon(
                            ui,
                            command.icon.unwrap_or_default(),
                            14.0,
                        )),
                        true,
                        orders,
                    );
                }
                ui.label(format!("Floor {}", session.focus().floor));
            }
            if let Some(holder) = self.holder(session) {
                let spot = Spot::of(holder);
                if ui.link(format!("Back out to {}", session.world().map(spot.map).name)).clicked()
                {
                    orders.on_map(move |editor| editor.go_to(spot));
                }
            }
        });
    }
}
