//! The inspector's fields for rooms: what they are like, their exits, containers and interior.

use eframe::egui::{Button, Popup, PopupCloseBehavior, TextEdit, Ui};
use strum::VariantArray;

use super::FIELD_WIDTH;
use crate::analysis::Group;
use crate::document::Session;
use crate::edit::{Focus, Joining};
use crate::grid::{Cell, Size};
use crate::gui::panels::{PanelContext, maps};
use crate::gui::theme;
use crate::gui::widgets::{self, row};
use crate::tools::PaletteTab;
use crate::world::{
    Bearing, Container, Door, Entity, EntityId, Interior, Lighting, Role, Room, Sort, Spot, World,
};

/// With the middle of each side a cell.
const INTERIOR_SIZE: [u32; 2] = [11, 9];
const ROOMS_OFFERED: usize = 12;

fn adjust(session: &mut Session, label: &str, id: EntityId, change: impl FnOnce(&mut Room)) {
    session.adjust(label, |draft| draft.change_room(id, change));
}

/// Rows of a form.
pub fn rows(ui: &mut Ui, PanelContext { session, toolbox, .. }: &mut PanelContext, group: &Group) {
    if let [id] = group.ids[..]
        && let Some(mut text) = session
            .map()
            .entities
            .get(id)
            .and_then(Entity::room)
            .map(|room| room.description.clone())
    {
        widgets::tall_row(ui, "Description", |ui| {
            let field = ui.scope_id().with("description");
            // A form that is only being measured cannot hold the keys.
            if ui.is_enabled() && std::mem::take(&mut toolbox.marks.wants_a_description) {
                ui.memory_mut(|memory| memory.request_focus(field));
            }
            if ui
                .add(
                    TextEdit::multiline(&mut text)
                        .id(field)
                        .desired_width(FIELD_WIDTH)
                        .desired_rows(3),
                )
                .accessible_name("Description of the room")
                .changed()
            {
                adjust(session, "Describe the room", id, |room| room.description = text);
            }
        });
    }
    let (mut lighting, mut outside) = (group.lighting, group.outside);
    row(ui, "Lighting", |ui| {
        widgets::segments(
            ui,
            &mut lighting,
            Lighting::VARIANTS.iter().map(|&own| (Some(own), format!("{own:?}"))),
        )
    });
    row(ui, "It is", |ui| {
        widgets::segments(ui, &mut outside, [(Some(false), "Inside"), (Some(true), "Outside")])
    });
    for &id in group.ids.iter().filter(|_| (lighting, outside) != (group.lighting, group.outside)) {
        adjust(session, "Change the room", id, |room| {
            (room.lighting, room.outside) =
                (lighting.unwrap_or(room.lighting), outside.unwrap_or(room.outside))
        });
    }
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, id: EntityId) {
    let Some(entity) = panel.session.map().entities.get(id).cloned() else { return };
    let Some(room) = entity.room() else { return };
    widgets::caption(ui, "Exits");
    for (side, exit) in room.exits() {
        ui.horizontal(|ui| exit_row(ui, panel, &entity, side));
        if let Some(key) = exit
            .door
            .and_then(Door::key)
            .and_then(|key| panel.session.catalog().things.by_code(key))
        {
            ui.horizontal(|ui| (ui.add_space(42.0), ui.weak(format!("Opens with: {}", key.name))));
        }
    }
    add_exit(ui, panel, &entity);
    widgets::caption(ui, "Containers");
    containers(ui, panel.session, id, room);
    widgets::caption(ui, "Interior");
    interior(ui, panel, &entity, room);
}

fn exit_row(ui: &mut Ui, panel: &mut PanelContext, entity: &Entity, side: Bearing) {
    let (world, map) = (panel.session.world(), panel.session.map_index());
    let Some(exit) = entity.room().and_then(|room| room.exit(side)) else { return };
    let before =
        Joining { both_ways: world.exit_back(map, entity, side).is_some(), door: exit.door };
    let (mut joining, there, name) = (before, world.find_room(map, exit.to), |what: &str| {
        format!("{what} the {} exit", side.word())
    });
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 4.0;
    ui.add_sized([30.0, 22.0], eframe::egui::Label::new(side.label()));
    let title = there.map_or("Nowhere", |(_, room)| room.title(&world.catalog));
    let clicked = ui
        .allocate_ui([ui.available_width() - 130.0, 22.0].into(), |ui| {
            widgets::list_row(ui, title, "", false).on_hover_text(title)
        })
        .inner
        .clicked();
    let far = there.filter(|_| clicked).map(Spot::of);
    widgets::door(ui, &name("Door of"), 78.0, &world.catalog, &mut joining.door);
    ui.checkbox(&mut joining.both_ways, "")
        .accessible_name(name("A way back from"))
        .on_hover_text("Both ways");
    let is_removed = widgets::icon_button(ui, "trash", &name("Remove"), false).clicked();
    far.into_iter().for_each(|far| panel.jump_to(far));
    if is_removed || joining != before {
        let label = if is_removed { "Remove an exit" } else { "Change an exit" };
        panel.session.try_change(label, |draft| {
            Ok(draft.set_exit(entity.id, side, (!is_removed).then_some((exit.to, joining)))?)
        });
    }
}

/// To any room of the world, found by its name.
fn add_exit(ui: &mut Ui, panel: &mut PanelContext, entity: &Entity) {
    let free = Vec::from_iter(
        Bearing::OF_ROOMS
            .iter()
            .filter(|&&side| entity.room().is_some_and(|room| room.exit(side).is_none()))
            .map(|&side| (side, side.word())),
    );
    let button = ui.add_enabled(!free.is_empty(), Button::new("Add an exit to any room…"));
    let key = button.id.with("asked for");
    let form = |ui: &mut Ui| {
        let remembered =
            ui.data(|data| data.get_temp::<(Bearing, String)>(key)).filter(|_| !button.clicked());
        let (mut side, mut words) = remembered.unwrap_or((free.first()?.0, String::new()));
        ui.set_width(260.0);
        ui.horizontal_wrapped(|ui| {
            free.iter().for_each(|&(own, word)| {
                _ = ui
                    .selectable_value(&mut side, own, own.label())
                    .accessible_name(format!("By the {word} side"))
            })
        });
        let field = ui.add(
            TextEdit::singleline(&mut words)
                .hint_text("Leads to the room called…")
                .desired_width(f32::INFINITY),
        );
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        field.accessible_name("Room to lead to");
        ui.data_mut(|data| data.insert_temp(key, (side, words.clone())));
        room_list(ui, panel.session.world(), &words).map(|to| (side, to)).inspect(|_| ui.close())
    };
    if let Some((side, to)) = Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(form)
        .and_then(|shown| shown.inner)
    {
        let joining = panel.toolbox.settings.joining();
        panel.session.try_change("Add an exit", |draft| {
            Ok(draft.set_exit(entity.id, side, Some((to, joining)))?)
        });
    }
}

fn room_list(ui: &mut Ui, world: &World, words: &str) -> Option<EntityId> {
    let words = words.trim().to_lowercase();
    let found = world
        .all(Sort::Rooms)
        .filter(|(_, room)| room.name.to_lowercase().contains(&words))
        .take(ROOMS_OFFERED);
    ui.spacing_mut().item_spacing.y = 0.0;
    let clicked = found.filter(|&(map, room)| {
        let place = world.destination(Spot::of((map, room))).to_string();
        widgets::list_row(ui, room.title(&world.catalog), &room.position.to_string(), false)
            .on_hover_text(place)
            .clicked()
    });
    clicked.last().map(|(_, room)| room.id)
}

fn containers(ui: &mut Ui, session: &mut Session, id: EntityId, room: &Room) {
    let (catalog, mut containers, mut removed) =
        (session.catalog().clone(), room.containers.clone(), None);
    for (index, Container { name, contents }) in containers.iter_mut().enumerate() {
        let number = index + 1;
        ui.horizontal(|ui| {
            *name =
                widgets::free_text(ui, &format!("Name of container {number}"), Some(name), 150.0)
                    .unwrap_or_else(|| name.clone());
            let menu = ui.menu_button("Put in…", |ui| {
                contents.extend(
                    catalog
                        .things_for(Role::Item)
                        .filter(|(_, name)| ui.button(*name).clicked())
                        .map(|(kind, _)| kind),
                );
            });
            menu.response.accessible_name(format!("Put in container {number}"));
            if widgets::icon_button(ui, "trash", &format!("Remove container {number}"), false)
                .clicked()
            {
                removed = Some(index);
            }
        });
        ui.horizontal_wrapped(|ui| {
            contents.retain(|&kind| {
                !ui.small_button(format!("{} ×", catalog.things.name_of(kind)))
                    .on_hover_text("Take it out")
                    .clicked()
            });
        });
    }
    removed.into_iter().for_each(|index| _ = containers.remove(index));
    if ui.button("Add a container").clicked() {
        containers.push(Container { name: "Chest".into(), contents: Vec::new() });
    }
    if containers != room.containers {
        adjust(session, "Change the containers", id, |room| room.containers = containers);
    }
}

fn interior(ui: &mut Ui, panel: &mut PanelContext, entity: &Entity, room: &Room) {
    let (id, world) = (entity.id, panel.session.world());
    let Some(interior) = &room.interior else {
        let built =
            world.catalog.terrains.iter().find(|kind| kind.crisp && kind.passable && !room.outside);
        let floor =
            built.map_or(panel.toolbox.settings.kind_in(PaletteTab::Terrain), |kind| kind.code);
        let painted = ui
            .horizontal(|ui| {
                (
                    ui.button("Paint an interior").clicked(),
                    maps::chooser(ui, "Use a map as the interior", "Use a map", world, None),
                )
            })
            .inner;
        return match painted {
            (true, _) => panel.orders.on_map(move |editor| {
                editor.session.change("Add an interior", |draft| {
                    let map = draft.add_interior(
                        id,
                        Size::clamped(INTERIOR_SIZE[0], INTERIOR_SIZE[1]),
                        floor,
                    );
                    draft.focus = Focus { map, floor: 0 };
                })
            }),
            (_, Some(map)) if world.map(map).is_of_rooms() || world.room_around(map).is_some() => {
                panel
                    .session
                    .messages
                    .warn("An interior is a painted map that no other room has".into())
            }
            (_, Some(map)) => {
                let interior = Interior::new(&world.map(map).name);
                adjust(panel.session, "Set the interior", id, |room| {
                    room.interior = Some(interior.into())
                });
            }
            _ => {}
        };
    };
    let (inside, mut entrances) = (world.interior_of(entity), interior.entrances);
    let is_detached = ui.horizontal(|ui| {
        match inside {
            Some(map) if ui.button(format!("Open “{}”", interior.map)).clicked() => {
                panel.orders.on_map(move |editor| editor.turn_to(Focus { map, floor: 0 }))
            }
            Some(_) => {}
            None => {
                _ = ui.colored_label(
                    theme::colours(ui).warning,
                    format!("“{}” is missing", interior.map),
                )
            }
        }
        ui.button("Detach").on_hover_text("The map stays in the world").clicked()
    });
    if let Some(size) = inside.map(|map| world.map(map).size()) {
        widgets::form("entrances").show(ui, |ui| {
            for &side in Bearing::VARIANTS
                .iter()
                .filter(|&&side| side == Bearing::Link || room.exit(side).is_some())
            {
                let before = interior.entrance(side, size);
                let mut cell = before;
                row(
                    ui,
                    &if side == Bearing::Link {
                        "Link or start".into()
                    } else {
                        format!("{} arrives at", side.label())
                    },
                    |ui| {
                        widgets::number(
                            ui,
                            &format!("x of the {} entrance", side.word()),
                            &mut cell.x,
                            0..=size.width() - 1,
                            "",
                        );
                        widgets::number(
                            ui,
                            &format!("y of the {} entrance", side.word()),
                            &mut cell.y,
                            0..=size.height() - 1,
                            "",
                        );
                    },
                );
                entrances[side as usize] =
                    Some(cell).filter(|&cell| cell != before).or(entrances[side as usize]);
            }
        });
    }
    if is_detached.inner {
        adjust(panel.session, "Detach the interior", id, |room| room.interior = None);
    } else if entrances != interior.entrances {
        adjust(panel.session, "Move an entrance", id, |room| {
            room.interior.iter_mut().for_each(|interior| interior.entrances = entrances)
        });
    }
}

/// For a cell of an interior: which of the room's entrances are on it.
pub fn show_entrances(
    ui: &mut Ui,
    session: &mut Session,
    (map, id): (usize, EntityId),
    cell: Cell,
) {
    let room = session.world().maps().nth(map).and_then(|map| map.entities.get(id)?.room());
    let Some((room, interior)) = room.and_then(|room| Some((room, room.interior.as_ref()?))) else {
        return;
    };
    let size = session.map().size();
    let chosen = ui.horizontal_wrapped(|ui| {
        ui.weak("Entrance");
        let sides = Bearing::VARIANTS
            .iter()
            .copied()
            .filter(|&side| side == Bearing::Link || room.exit(side).is_some());
        let button = |side: &Bearing| {
            let button = Button::new(side.label()).selected(interior.entrance(*side, size) == cell);
            ui.add(button)
                .accessible_name(format!("Put the {} entrance here", side.word()))
                .clicked()
        };
        sides.filter(button).last()
    });
    if let Some(side) = chosen.inner {
        adjust(session, "Move an entrance", id, |room| {
            room.interior
                .iter_mut()
                .for_each(|interior| interior.entrances[side as usize] = Some(cell))
        });
    }
}
