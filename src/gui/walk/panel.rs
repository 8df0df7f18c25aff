//! What the walker sees, carries and has loaded. It takes the palette's place.

use eframe::egui::{Button, RichText, ScrollArea, Ui};

use super::Walk;
use crate::gui::command::Orders;
use crate::gui::commands::map::WALK;
use crate::gui::{theme, widgets};
use crate::ram::Bytes;
use crate::walk::Site;
use crate::world::{Role, Sort};

const LANDMARKS_LISTED: usize = 30;
const EVENTS_SHOWN: usize = 5;

pub fn show(ui: &mut Ui, walk: &mut Walk, orders: &mut Orders) {
    widgets::ends(
        ui,
        |ui| ui.checkbox(&mut walk.has_fog, "Fog of war"),
        |ui| WALK.button(ui, Button::new("Stop walking"), true, orders),
    );
    ui.separator();
    ScrollArea::vertical().id_salt("walk").auto_shrink(false).show(ui, |ui| {
        // First, so that its buttons stay under the pointer from room to room.
        let pressed = widgets::compass_pad(ui, "Go", true, |side| walk.exits.has(side));
        pressed.into_iter().for_each(|side| orders.later(move |app| app.step(side)));
        show_place(ui, walk);
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::caption(ui, "Carrying");
        let carried = walk.walker.carried().iter().map(|(&kind, &count)| {
            match walk.world.catalog.things.name_of(kind) {
                name if count > 1 => format!("{name} ×{count}"),
                name => name.into(),
            }
        });
        let carried = Vec::from_iter(carried).join(", ");
        ui.label(if carried.is_empty() { "Nothing" } else { &carried });
        show_loaded(ui, walk);
        show_landmarks(ui, walk, orders);
        if !walk.log.is_empty() {
            widgets::caption(ui, "What happened");
        }
        for (index, (text, is_refusal)) in walk.log.iter().take(EVENTS_SHOWN).enumerate() {
            let colours = theme::colours(ui);
            ui.colored_label(
                if index > 0 {
                    colours.weak_text
                } else if *is_refusal {
                    colours.warning
                } else {
                    colours.text
                },
                text,
            );
        }
    });
}

fn show_place(ui: &mut Ui, Walk { walker, world, .. }: &Walk) {
    let (catalog, spot) = (&world.catalog, walker.spot());
    let title = walker
        .site()
        .room_entity()
        .map_or(world.map(spot.map).name.as_str(), |room| room.title(catalog));
    ui.add_space(4.0);
    ui.label(RichText::new(title).size(17.0).strong());
    match walker.site().room() {
        Some(room) if !room.description.is_empty() => ui.label(&room.description),
        _ => ui.weak(spot.position.to_string()),
    };
    let company = walker
        .at_hand()
        .filter(|entity| entity.thing(catalog).is_some_and(|kind| kind.role != Role::Start));
    let company = Vec::from_iter(company.map(|entity| match entity.thing(catalog) {
        Some(kind) if kind.gives_cover => format!("{} (cover)", entity.title(catalog)),
        _ => entity.title(catalog).into(),
    }));
    if !company.is_empty() {
        ui.weak(format!("Here: {}", company.join(", ")));
    }
    if let Some(link) = walker.at_hand().find_map(|entity| entity.link()) {
        ui.colored_label(theme::colours(ui).accent, format!("Enter leads to {}", link.to.map));
    }
}

fn show_loaded(ui: &mut Ui, Walk { walker, world, .. }: &Walk) {
    let rooms = walker.loaded().filter(|site| site.room().is_some()).count() as u64;
    let what = if rooms == 0 { "this map".into() } else { widgets::counted(rooms, "room") };
    widgets::caption(ui, "Loaded");
    ui.label(format!("{what}, {}", Bytes(walker.loaded().map(Site::bytes).sum()).decimal()));
    let names = walker.loaded().filter_map(|site| Some(site.room_entity()?.title(&world.catalog)));
    if rooms > 0 {
        ui.weak(Vec::from_iter(names).join(", "));
    }
}

fn show_landmarks(ui: &mut Ui, Walk { walker, world, .. }: &Walk, orders: &mut Orders) {
    let spot = walker.spot();
    let things = world
        .map(spot.map)
        .entities
        .all(Sort::Things)
        .filter(|thing| thing.position.floor == spot.position.floor);
    let landmarks = things.filter(|thing| {
        thing.thing(&world.catalog).is_some_and(|kind| kind.role == Role::Landmark)
    });
    for (index, landmark) in landmarks.take(LANDMARKS_LISTED).enumerate() {
        if index == 0 {
            widgets::caption(ui, "Walk to a landmark");
        }
        let cell = landmark.position.cell;
        if widgets::list_row(ui, landmark.title(&world.catalog), &cell.to_string(), false).clicked()
        {
            orders.later(move |app| app.walk_to(cell));
        }
    }
}
