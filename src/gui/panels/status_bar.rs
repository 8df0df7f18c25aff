//! What is under the pointer, what the tool does, and what has just happened.

use std::time::Instant;

use eframe::egui::{Align, Button, Label, Layout, RichText, Ui};

use super::dock::Side;
use crate::auto_tile::RuleBook;
use crate::document::{Message, Messages};

use crate::gui::command::Orders;
use crate::gui::commands::view::SIDES;
use crate::gui::{theme, widgets};
use crate::ram::{Bytes, grouped};
use crate::storage::NonBlocking;
use crate::world::{Catalog, Gid, Map, Placement, PlaneId, Position, Scale, Sort};

fn current_message(ui: &Ui, messages: &Messages) -> Option<RichText> {
    let (Message { text, is_warning, until }, colours) = (messages.current()?, theme::colours(ui));
    ui.ctx().request_repaint_after(until.saturating_duration_since(Instant::now()));
    Some(RichText::new(text).color(if *is_warning { colours.warning } else { colours.accent }))
}

pub struct Status<'a> {
    pub catalog: &'a Catalog,
    pub map: &'a Map,
    pub position: Option<Position>,
    pub selected: u64,
    pub zoom: f64,
    /// What the map costs the game, in bytes.
    pub ram: u64,
    pub problems: usize,
    pub hint: &'a str,
}

/// `work` adds a progress bar, if there is any to show.
pub fn show(
    ui: &mut Ui,
    state: &Status,
    messages: &Messages,
    orders: &mut Orders,
    work: impl FnOnce(&mut Ui),
) {
    let from_the_right = |ui: &mut Ui| {
        let percent = state.zoom * 100.0;
        ui.weak(format!(
            "{percent:.0$}%",
            usize::from(percent < 10.0) + usize::from(percent < 1.0)
        ));
        shortcuts_to_panels(ui, state, orders);
        ui.separator();
        work(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let subject = state
                .position
                .map_or_else(|| describe_map(state.map), |position| describe_cell(state, position));
            ui.add(Label::new(subject).truncate());
            ui.add_space(12.0);
            let note =
                current_message(ui, messages).unwrap_or_else(|| RichText::new(state.hint).weak());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(note).truncate())
            });
        });
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), from_the_right));
}

fn shortcuts_to_panels(ui: &mut Ui, state: &Status, orders: &mut Orders) {
    let mut button = |ui: &mut Ui, side: Side, text: RichText| {
        if ui.add(Button::new(text).frame_when_inactive(false)).clicked() {
            orders.issue(SIDES[side as usize]);
        }
    };
    button(ui, Side::Ram, format!("{} in your game", Bytes(state.ram).decimal()).into());
    if state.selected > 0 {
        button(
            ui,
            Side::Totals,
            RichText::new(format!("{} selected", grouped(state.selected)))
                .color(theme::colours(ui).accent),
        );
    }
    if state.problems > 0 {
        button(
            ui,
            Side::Problems,
            RichText::new(widgets::counted(state.problems as u64, "problem"))
                .color(theme::colours(ui).warning),
        );
    }
}

fn describe_map(map: &Map) -> String {
    let wrap = match (map.grid().wraps_x(), map.grid().wraps_y()) {
        (false, false) => "",
        (true, false) => ", wraps east to west",
        (false, true) => ", wraps north to south",
        (true, true) => ", wraps both ways",
    };
    format!("{} {}{wrap}", map.size(), map.projection)
}

fn describe_cell(&Status { catalog, map, .. }: &Status, position: Position) -> String {
    let cell = position.cell;
    let value = |id| {
        map.plane(id)
            .sample::<NonBlocking>(&[Some(cell.x)], &[Some(cell.y)], 1)
            .ok()
            .map(|values| values[0])
    };
    let mut parts = vec![
        format!("x {}  y {}", cell.x, cell.y),
        format!("location {}", map.size().location(cell)),
    ];
    for (plane, value) in catalog
        .planes()
        .filter(|_| !map.is_of_rooms())
        .filter_map(|plane| Some((plane, value(plane)?)))
    {
        let (name, scale) = (catalog.plane_name(plane), catalog.scale(plane));
        parts.push(match (plane, value, &scale) {
            (PlaneId::Terrain, 0, _) if map.tiling.is_some() => continue,
            (PlaneId::Terrain, ..) => scale.name_of(value).unwrap_or("No terrain").into(),
            (PlaneId::Height, 0, _) if map.has_relief() => format!("{name} 0"),
            (_, 0, _) => continue,
            (.., Scale::Flag) => name.into(),
            (.., Scale::Amount | Scale::Height) => format!("{name} {}", grouped(value.into())),
            (.., Scale::Named(_)) => {
                format!("{name}: {}", scale.name_of(value).unwrap_or_default())
            }
        });
    }
    let book = map.has_rules().then(|| RuleBook::new(map, catalog, map.grid()));
    parts.extend(map.tile_layers().rev().find_map(|(code, layer)| {
        let what = match value(PlaneId::Tiles(code))? {
            0 => format!(
                "rule “{}”",
                book.as_ref()?.drawn_by::<NonBlocking>(layer.id, cell).ok()??.name
            ),
            gid => map.tiling.as_ref()?.describe(Gid(gid)),
        };
        Some(format!("{}: {what}", layer.name))
    }));
    let rules = Placement { catalog, map };
    parts.extend(rules.structure_at(cell.into()).map(|structure| structure.describe(catalog)));
    let others = map
        .entities
        .at(position)
        .filter(|entity| matches!(entity.sort(), Sort::Rooms | Sort::Links | Sort::Things));
    parts.extend(others.take(4).map(|entity| entity.describe(catalog)));
    let stack: Vec<_> = rules.units_at(cell.into()).collect();
    parts.extend(stack.split_last().map(|(top, below)| match below.len() {
        0 => top.describe(catalog),
        more => format!("{} and {more} more", top.describe(catalog)),
    }));
    parts.join("  ·  ")
}
