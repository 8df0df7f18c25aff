//! The palettes of the layers that have no kinds: barriers, links and rooms.

use eframe::egui::{Button, Ui, Vec2};

use super::Choices;
use super::kinds::{GAP, tile_size};
use crate::art::Fitting;
use crate::gui::commands::file::{EXPORT_EXITS, EXPORT_ZONE};
use crate::gui::commands::map::ROOM_KEYS;
use crate::gui::widgets;
use crate::render::Swatch;
use crate::tools::PaletteTab;
use crate::world::{BarrierKind, Code, Door, Role, Slope, Sort};

pub fn show(ui: &mut Ui, choices: &mut Choices) {
    match choices.settings.tab {
        PaletteTab::Barriers => barriers(ui, choices),
        PaletteTab::Links => links(ui, choices),
        _ => rooms(ui, choices),
    }
}

/// Returns the one that was clicked.
fn tiles<T: Copy + PartialEq + Into<Fitting>>(
    ui: &mut Ui,
    choices: &mut Choices,
    tiles: &[(T, &str)],
    chosen: T,
) -> Option<T> {
    let (size, mut clicked) = (tile_size(ui), None);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for &(choice, name) in tiles {
            let (tile, picture) = widgets::tile(ui, size, name, choice == chosen);
            choices.sprites.paint_swatch(
                ui.painter(),
                Swatch::Fitting(choice.into(), 0),
                choices.projection,
                picture,
            );
            clicked = clicked.or(tile.clicked().then_some(choice));
        }
    });
    clicked.inspect(|_| choices.settings.resume_painting())
}

fn barriers(ui: &mut Ui, choices: &mut Choices) {
    let (catalog, chosen) = (choices.session.catalog().clone(), choices.settings.barrier);
    let keys = Vec::from_iter(catalog.things_for(Role::Item));
    let key = chosen
        .door()
        .and_then(Door::key)
        .unwrap_or(keys.first().map_or(Code::NONE, |(key, _)| *key));
    choices.settings.barrier =
        tiles(ui, choices, &BarrierKind::all(key).map(|kind| (kind, kind.name())), chosen)
            .unwrap_or(chosen);
    match &mut choices.settings.barrier {
        BarrierKind::Door(Door::Locked(_)) if keys.is_empty() => {
            _ = ui.weak("The catalog has no item to be its key. Add one to the Things.")
        }
        BarrierKind::Door(Door::Locked(key)) => {
            _ = ui.horizontal(|ui| {
                ui.weak("Its key");
                widgets::drop_down(ui, "Key of new doors", 160.0, key, &keys);
            })
        }
        BarrierKind::OneWay => _ = ui.weak("It leads out of the cell that you click in."),
        _ => _ = ui.weak("The rectangle walls in a room with one drag."),
    }
}

fn links(ui: &mut Ui, choices: &mut Choices) {
    let slopes = [(Slope::Level, "Link"), (Slope::Up, "Stairs up"), (Slope::Down, "Stairs down")];
    choices.settings.slope =
        tiles(ui, choices, &slopes, choices.settings.slope).unwrap_or(choices.settings.slope);
    both_ways(ui, choices);
    ui.weak("Click where it starts. Then click where it leads, on this map or after turning to another.");
}

fn both_ways(ui: &mut Ui, choices: &mut Choices) {
    widgets::segments(
        ui,
        &mut choices.settings.both_ways,
        [(true, "Both ways"), (false, "One way")],
    );
}

fn rooms(ui: &mut Ui, choices: &mut Choices) {
    widgets::caption(ui, "New exits");
    both_ways(ui, choices);
    widgets::door(
        ui,
        "Door of new exits",
        214.0,
        choices.session.catalog(),
        &mut choices.settings.door,
    );

    let (session, cell) = (
        &*choices.session,
        choices.inspected.cells().next().filter(|_| choices.inspected.len() == 1),
    );
    let room = cell.and_then(|cell| {
        session.map().entities.first_at(session.focus().spot(cell).position, Sort::Rooms)?.room()
    });
    widgets::caption(ui, "Dig from this room");
    let pad = ui.add_enabled_ui(room.is_some(), |ui| {
        widgets::compass_pad(ui, "Dig", false, |side| {
            room.is_some_and(|room| room.exit(side).is_some())
        })
    });
    pad.inner.into_iter().for_each(|side| choices.orders.on_map(move |editor| editor.dig(side)));
    let command_key = ui.ctx().format_modifiers(eframe::egui::Modifiers::COMMAND);
    let [name, door, key] = ROOM_KEYS.map(|command| command.key_text(ui.ctx()));
    ui.weak(match room {
        Some(_) => format!("Or press {command_key} and an arrow, type the name, and Tab to the description. {door} changes the new exit's door, and {key} puts its key in the chosen room."),
        None => format!("Click the map, or press {name}, to add a room or to choose one."),
    });

    let has_rooms = session.map().entities.count(Sort::Rooms) > 0;
    widgets::caption(ui, "Export");
    ui.horizontal_wrapped(|ui| {
        let labels = ["Exits as JSON…", "Exits as CSV…", "CircleMUD zone…"];
        for (command, label) in EXPORT_EXITS.into_iter().chain([&EXPORT_ZONE]).zip(labels) {
            command.button(ui, Button::new(label), has_rooms, choices.orders);
        }
    });
}
