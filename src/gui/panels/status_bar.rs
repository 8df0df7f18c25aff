//! What is under the pointer, what the tool does, and what has just happened.

use std::time::{Duration, Instant};

use eframe::egui::{Align, Label, Layout, RichText, Ui};

use super::problems::Problems;
use crate::grid::Cell;
use crate::gui::theme;
use crate::ram::grouped;
use crate::storage::NonBlocking;
use crate::world::{Catalog, Code, Map, Placement, PlaneId};

const FLASH_TIME: Duration = Duration::from_secs(5);

/// A message that takes the hint's place for a moment.
#[derive(Default)]
pub struct Flash(Option<(String, Instant)>);

impl Flash {
    pub fn say(&mut self, message: String) {
        self.0 = Some((message, Instant::now() + FLASH_TIME));
    }

    fn current(&mut self, ui: &Ui) -> Option<&str> {
        self.0.take_if(|(_, until)| *until <= Instant::now());
        let (message, until) = self.0.as_ref()?;
        ui.ctx().request_repaint_after(until.saturating_duration_since(Instant::now()));
        Some(message)
    }
}

pub struct State<'a> {
    pub catalog: &'a Catalog,
    pub map: &'a Map,
    pub cell: Option<Cell>,
    pub zoom: f64,
    pub hint: &'a str,
}

/// Returns the cell of a problem that was clicked.
pub fn show(ui: &mut Ui, state: &State, flash: &mut Flash, problems: &Problems) -> Option<Cell> {
    let from_the_right = |ui: &mut Ui| {
        let percent = state.zoom * 100.0;
        ui.weak(format!(
            "{percent:.0$}%",
            usize::from(percent < 10.0) + usize::from(percent < 1.0)
        ));
        let problem = problems.show(ui);
        ui.separator();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(
                Label::new(
                    state
                        .cell
                        .map_or_else(|| describe_map(state.map), |cell| describe_cell(state, cell)),
                )
                .truncate(),
            );
            ui.add_space(12.0);
            let note = match flash.current(ui) {
                Some(message) => RichText::new(message).color(theme::colours(ui).accent),
                None => RichText::new(state.hint).weak(),
            };
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(note).truncate())
            });
        });
        problem
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), from_the_right).inner)
        .inner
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

fn describe_cell(&State { catalog, map, .. }: &State, cell: Cell) -> String {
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
    parts.extend(value(PlaneId::Terrain).map(|code| match Code(code) {
        Code::NONE => "No terrain".into(),
        terrain => catalog.terrains.name_of(terrain).into(),
    }));
    for material in catalog.materials.iter() {
        let amount = value(PlaneId::Material(material.code)).filter(|&amount| amount > 0);
        parts.extend(amount.map(|amount| format!("{} {}", material.name, grouped(amount.into()))));
    }
    let rules = Placement { catalog, map };
    parts.extend(rules.structure_at(cell.into()).map(|structure| structure.describe(catalog)));
    let stack: Vec<_> = rules.units_at(cell.into()).collect();
    parts.extend(stack.split_last().map(|(top, below)| match below.len() {
        0 => top.describe(catalog),
        more => format!("{} and {more} more", top.describe(catalog)),
    }));
    parts.join("  ·  ")
}
