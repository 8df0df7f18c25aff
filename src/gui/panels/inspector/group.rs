//! The inspector's fields for some entities of one sort.

use std::sync::Arc;

use eframe::egui::{Checkbox, Ui, vec2};

use super::{FIELD_WIDTH, passages, room};
use crate::analysis::Group;
use crate::document::Session;
use crate::grid::{Cell, CellSet};
use crate::gui::panels::PanelContext;
use crate::gui::properties::PropertyForm;
use crate::gui::widgets::{self, row};
use crate::world::{Body, Entity, EntityId, List, Position, Sort, Unit};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, sort: Sort, group: &Group) {
    let noun = sort.noun();
    match group.ids.len() {
        0 => return,
        1 => widgets::caption(ui, noun),
        many => widgets::caption(ui, &widgets::counted(many as u64, noun)),
    }
    let lone = group.ids.first().copied().filter(|_| group.ids.len() == 1);
    widgets::form(noun).show(ui, |ui| {
        fields(ui, panel, sort, group);
        match (sort, lone) {
            (Sort::Rooms, _) => room::rows(ui, panel, group),
            (Sort::Links, Some(id)) => passages::link_rows(ui, panel, id),
            _ => {}
        }
        lone.into_iter().for_each(|id| position(ui, panel, noun, id));
        let (catalog, map) = panel.session.snapshot();
        let references = Some((&map, &mut panel.toolbox.marks.referring));
        if let Some(change) =
            (PropertyForm { noun, types: &catalog.types, references, orders: panel.orders })
                .rows(ui, &group.properties)
        {
            panel.session.try_adjust(change.label(), |draft| {
                draft.change_entities(&group.ids, |entity| change.apply(&mut entity.properties))
            });
        }
    });
    lone.filter(|_| sort == Sort::Rooms).into_iter().for_each(|id| room::show(ui, panel, id));
}

fn fields(
    ui: &mut Ui,
    PanelContext { session, orders, .. }: &mut PanelContext,
    sort: Sort,
    group: &Group,
) {
    let (catalog, noun) = (session.catalog().clone(), sort.noun());
    let name = |what: &str| format!("{what} of the {noun}");
    let mut set = |what: &str, change: &dyn Fn(&mut Entity)| {
        session.try_adjust(format!("Set the {}", name(what).to_lowercase()), |draft| {
            draft.change_entities(&group.ids, change)
        });
    };
    if let Some(text) = row(ui, "Name", |ui| {
        widgets::free_text(ui, &name("Name"), group.name.as_deref(), FIELD_WIDTH)
    }) {
        set("Name", &|entity| entity.name.clone_from(&text));
    }
    let Some(list) = sort.list() else { return };
    let kinds = catalog.list(list).names();
    if let Some(kind) = row(ui, "Kind", |ui| {
        widgets::mixed_drop_down(ui, &name("Kind"), FIELD_WIDTH, group.kind, &kinds)
    }) {
        // The ground under each structure must be read, and may be in a file or on a server.
        let (label, ids) = (format!("Set the kind of the {noun}"), group.ids.clone());
        orders.later(move |app| {
            app.change_in_background(label, move |draft| {
                draft.change_entities(&ids, |entity| entity.kind = kind)
            });
        });
    }
    let owners = widgets::or_none("No owner", catalog.list(List::Owners).names());
    if let Some(owner) = row(ui, "Owner", |ui| {
        widgets::mixed_drop_down(ui, &name("Owner"), FIELD_WIDTH, group.owner, &owners)
    }) {
        set("Owner", &|entity| entity.owner = owner);
    }
    if list == List::Things {
        let given = row(ui, "Height", |ui| {
            let mut has_one = group.height != Some(None);
            let toggled = ui
                .add(Checkbox::without_text(&mut has_one))
                .accessible_name("It has a height")
                .changed();
            let typed = has_one
                .then(|| {
                    widgets::mixed_number(
                        ui,
                        &name("Height"),
                        group.height.flatten(),
                        i32::MIN..=i32::MAX,
                        "",
                    )
                    .1
                })
                .flatten();
            if toggled { Some(has_one.then_some(0)) } else { typed.map(Some) }
        });
        given
            .into_iter()
            .for_each(|height| set("Height", &|entity| entity.body = Body::Thing { height }));
    }
    if list != List::Units {
        return;
    }
    if let Some(count) = row(ui, "Count", |ui| {
        widgets::mixed_number(ui, &name("Count"), group.count, 0..=u32::MAX, "").1
    }) {
        set("Count", &|entity| entity.unit_mut().into_iter().for_each(|unit| unit.count = count));
    }
    for (index, (quality, value)) in Unit::QUALITIES.into_iter().zip(group.qualities).enumerate() {
        if catalog.unused_qualities[index] {
            continue;
        }
        if let Some(value) = row(ui, quality, |ui| {
            widgets::mixed_number(ui, &name(quality), value, 0..=u8::MAX, "").1
        }) {
            set(quality, &|entity| {
                entity.unit_mut().into_iter().for_each(|unit| *unit.qualities_mut()[index] = value)
            });
        }
    }
}

fn position(ui: &mut Ui, panel: &mut PanelContext, noun: &str, id: EntityId) {
    let map = panel.session.map();
    let Some(from) = map.entities.get(id).map(|entity| entity.position) else { return };
    let Position { cell: Cell { mut x, mut y }, mut floor } = from;
    row(ui, "Position", |ui| {
        widgets::number(ui, &format!("x of the {noun}"), &mut x, 0..=map.size().width() - 1, "");
        widgets::number(ui, &format!("y of the {noun}"), &mut y, 0..=map.size().height() - 1, "");
        if map.is_of_rooms() {
            widgets::number(
                ui,
                &format!("Floor of the {noun}"),
                &mut floor,
                i16::MIN..=i16::MAX,
                "",
            )
            .on_hover_text("Floor");
        }
    });
    let to = Position { cell: Cell::new(x, y), floor };
    if to != from
        && panel
            .session
            .try_adjust(format!("Move the {noun}"), |draft| {
                draft.focus.floor = floor;
                draft.move_entity(id, to)
            })
            .is_some()
    {
        panel.toolbox.marks.inspected = Arc::new(CellSet::from_iter([to.cell]));
    }
}

/// `stack` runs from the bottom, and is shown from the top.
pub fn show_stack(
    ui: &mut Ui,
    session: &mut Session,
    sort: Sort,
    stack: &[EntityId],
    singled_out: &mut Option<EntityId>,
) {
    if stack.len() < 2 {
        return;
    }
    widgets::caption(ui, "Stack · click one to edit it alone");

    for (index, &id) in stack.iter().enumerate().rev() {
        let Some(text) =
            session.map().entities.get(id).map(|unit| unit.describe(session.catalog()))
        else {
            continue;
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 4.0;
            let row = ui.allocate_ui(vec2(ui.available_width() - 76.0, 22.0), |ui| {
                widgets::list_row(ui, &text, "", *singled_out == Some(id))
            });
            if row.inner.clicked() {
                *singled_out = Some(id).filter(|_| *singled_out != Some(id));
            }
            let button = |ui: &mut Ui, icon, verb: &str, possible: bool| {
                ui.add_enabled_ui(possible, |ui| {
                    widgets::icon_button(ui, icon, &format!("{verb} {text}"), false)
                })
                .inner
                .clicked()
            };
            for (icon, verb, other) in
                [("up", "Raise", index + 1), ("down", "Lower", index.wrapping_sub(1))]
            {
                if button(ui, icon, verb, sort == Sort::Units && other < stack.len()) {
                    let mut order = stack.to_vec();
                    order.swap(index, other);
                    session.change("Reorder the stack", |draft| draft.restack(&order));
                }
            }
            if button(ui, "trash", "Delete", true) {
                session.try_change(format!("Delete a {}", sort.noun()), |draft| {
                    draft.delete_entities(&[id])
                });
            }
        });
    }
}
