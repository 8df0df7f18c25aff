//! The inspector's fields for links and barriers.

use eframe::egui::Ui;

use super::FIELD_WIDTH;
use crate::document::Session;
use crate::grid::{Cell, MAX_SIDE};
use crate::gui::panels::{PanelContext, maps};
use crate::gui::widgets::{self, row};
use crate::world::{BarrierKind, Bearing, Catalog, Entity, EntityId, Link, Slope, Sort};

/// Rows of a form.
pub fn link_rows(ui: &mut Ui, panel: &mut PanelContext, id: EntityId) {
    let world = panel.session.world();
    let Some((entity, link)) =
        panel.session.map().entities.get(id).and_then(|entity| Some((entity, entity.link()?)))
    else {
        return;
    };
    let before = (link.clone(), world.link_back(panel.session.map_index(), entity).is_some());
    let (Link { mut to, mut slope }, mut both_ways) = before.clone();
    let far = world.find_map(&to.map);
    if let Some(map) = row(ui, "Leads to", |ui| {
        maps::chooser(ui, "Map that the link leads to", &to.map, world, far)
    })
    .map(|map| world.map(map))
    {
        // Somewhere that exists, to be changed from.
        let Cell { x, y } = to.position.cell;
        let cell = Cell::new(x.min(map.size().width() - 1), y.min(map.size().height() - 1));
        (to.map, to.position) = (
            map.name.clone(),
            map.entities.all(Sort::Rooms).next().map_or(cell.into(), |room| room.position),
        );
    }
    row(ui, "", |ui| {
        let sides = far.map_or([MAX_SIDE; 2], |map| {
            [world.map(map).size().width(), world.map(map).size().height()]
        });
        widgets::number(
            ui,
            "x that the link leads to",
            &mut to.position.cell.x,
            0..=sides[0] - 1,
            "",
        );
        widgets::number(
            ui,
            "y that the link leads to",
            &mut to.position.cell.y,
            0..=sides[1] - 1,
            "",
        );
        if far.is_some_and(|map| world.map(map).is_of_rooms()) {
            widgets::number(
                ui,
                "Floor that the link leads to",
                &mut to.position.floor,
                i16::MIN..=i16::MAX,
                "",
            )
            .on_hover_text("Floor");
        }
    });
    let slopes = [(Slope::Level, "Link"), (Slope::Up, "Stairs up"), (Slope::Down, "Stairs down")];
    row(ui, "Kind", |ui| {
        widgets::drop_down(ui, "Kind of the link", FIELD_WIDTH, &mut slope, &slopes)
    });
    let end = world.spot(&to);
    let followed = row(ui, "", |ui| {
        ui.checkbox(&mut both_ways, "Both ways").accessible_name("This link goes both ways");
        ui.add_enabled(end.is_some(), eframe::egui::Button::new("Follow")).clicked()
    });
    end.filter(|_| followed).into_iter().for_each(|end| panel.jump_to(end));
    if (&to, slope, both_ways) != (&before.0.to, before.0.slope, before.1) {
        let mut ids = panel.toolbox.ids();
        panel.session.try_adjust("Change the link", |draft| {
            draft.change_link(id, to, slope, both_ways, &mut ids)
        });
    }
}

fn kinds(catalog: &Catalog, now: Option<BarrierKind>) -> Vec<(BarrierKind, String)> {
    let doors = widgets::door_choices(catalog, now.and_then(BarrierKind::door)).into_iter();
    let plain = [BarrierKind::Wall, BarrierKind::OneWay].map(|kind| (kind, kind.name().into()));
    plain
        .into_iter()
        .chain(doors.filter_map(|(door, name)| Some((BarrierKind::Door(door?), name))))
        .collect()
}

/// Those round a `lone` cell each get a row. Any others are changed together.
pub fn show_barriers(ui: &mut Ui, session: &mut Session, ids: &[EntityId], lone: Option<Cell>) {
    if ids.is_empty() {
        return;
    }
    widgets::caption(ui, &widgets::counted(ids.len() as u64, "barrier"));
    widgets::form("barriers").show(ui, |ui| {
        for ids in ids.chunks(if lone.is_some() { 1 } else { ids.len() }) {
            barrier_row(ui, session, ids, lone);
        }
    });
}

fn barrier_row(ui: &mut Ui, session: &mut Session, ids: &[EntityId], lone: Option<Cell>) {
    let map = session.map();
    let Some((from, barrier)) = map
        .entities
        .get(ids[0])
        .and_then(|entity| Some((entity.position.cell, *entity.barrier()?)))
    else {
        return;
    };
    let far = if lone == Some(from) { barrier.to } else { from };
    let side = map
        .projection
        .directions()
        .iter()
        .find(|&&way| lone.and_then(|cell| map.grid().neighbour(cell, way)) == Some(far));
    let label = match side {
        _ if lone.is_none() => "All".into(),
        Some(&way) if barrier.side(from, map.grid()).is_some() => Bearing::from(way).label(),
        _ => format!("To {far}"),
    };
    let (now, choices) = (
        Some(barrier.kind).filter(|_| ids.len() == 1),
        kinds(session.catalog(), Some(barrier.kind)),
    );
    let mut change = |label: &str, change: &dyn Fn(&mut Entity)| {
        session.try_change(label, |draft| draft.change_entities(ids, change))
    };
    let deleted = row(ui, &label, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let is_one_way = now == Some(BarrierKind::OneWay);
        if let Some(kind) = widgets::mixed_drop_down(
            ui,
            &format!("Barrier: {label}"),
            if is_one_way { 114.0 } else { 145.0 },
            now,
            &choices,
        ) {
            change("Change a barrier", &|entity| {
                entity.barrier_mut().into_iter().for_each(|barrier| barrier.kind = kind)
            });
        }
        if is_one_way
            && widgets::icon_button(
                ui,
                "flip-horizontal",
                &format!("Turn the barrier round: {label}"),
                false,
            )
            .clicked()
        {
            change("Turn a barrier round", &|entity| {
                entity.position.cell = barrier.to;
                entity.barrier_mut().into_iter().for_each(|barrier| barrier.to = from);
            });
        }
        widgets::icon_button(ui, "trash", &format!("Delete the barrier: {label}"), false).clicked()
    });
    if deleted {
        session.try_change("Delete a barrier", |draft| draft.delete_entities(ids));
    }
}
