//! The form of a way of moving, and the switches for what units have.

use eframe::egui::{Checkbox, DragValue, Grid, Ui};

use super::EditedKind;
use crate::gui::widgets::{self, row};
use crate::world::{Cost, Medium, Movement, Unit, UnitKind};

/// A tick, and a number while that is on. Returns the new cost or bar, if it was changed.
fn cost_field(ui: &mut Ui, name: &str, cost: Option<Cost>) -> Option<Option<Cost>> {
    let (mut is_allowed, mut steps) = (cost.is_some(), cost.unwrap_or(Cost::STEP).steps());
    ui.add(Checkbox::new(&mut is_allowed, name));
    if is_allowed {
        let field = DragValue::new(&mut steps)
            .range(0.0..=Cost::MAX.steps())
            .speed(0.02)
            .min_decimals(0)
            .max_decimals(2);
        ui.add_sized([42.0, 20.0], field.update_while_editing(false))
            .accessible_name(format!("Cost of {name}"));
    } else {
        ui.weak("barred");
    }
    Some(Cost::rounded(steps).filter(|_| is_allowed)).filter(|new| *new != cost)
}

/// `field` shows each item, two to a row.
fn in_two_columns<T>(
    ui: &mut Ui,
    name: &str,
    items: impl Iterator<Item = T>,
    mut field: impl FnMut(&mut Ui, T),
) {
    Grid::new(name).spacing([6.0, 1.0]).min_row_height(21.0).max_col_width(122.0).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
        for (index, item) in items.enumerate() {
            field(ui, item);
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
}

pub fn medium(ui: &mut Ui, _: &mut EditedKind, movement: &mut Movement) {
    let before = movement.medium;
    row(ui, "Goes on", |ui| {
        widgets::segments(
            ui,
            &mut movement.medium,
            [(Medium::Land, "Land"), (Medium::Water, "Water")],
        )
    });
    if movement.medium != before {
        *movement = Movement::plain(movement.medium).clone();
    }
}

pub fn costs(ui: &mut Ui, subject: &mut EditedKind, movement: &mut Movement) {
    let catalog = &subject.catalog;
    widgets::caption(ui, "Cost of a step on");
    let (crossed, followed): (Vec<_>, Vec<_>) =
        catalog.routes.iter().partition(|route| movement.crosses(route));
    in_two_columns(ui, "terrains", catalog.terrains.iter(), |ui, kind| {
        if let Some(cost) =
            cost_field(ui, &kind.name, movement.ground_cost(catalog, kind.code, false))
        {
            movement.terrains.insert(kind.code, cost);
        }
    });
    for (title, routes) in [
        ("In place of that, along a", followed),
        ("Added to cross, where there is no bridge", crossed),
    ] {
        if !routes.is_empty() {
            widgets::caption(ui, title);
        }
        in_two_columns(ui, title, routes.into_iter(), |ui, route| {
            if let Some(cost) = cost_field(ui, &route.name, movement.route_cost(route)) {
                movement.routes.insert(route.code, cost);
            }
        });
    }
    widgets::caption(ui, "Added for each level");
    ui.horizontal(|ui| {
        movement.climb = cost_field(ui, "Climbing", movement.climb).unwrap_or(movement.climb)
    });
}

pub fn of_a_unit(ui: &mut Ui, subject: &mut EditedKind, unit: &mut UnitKind) {
    let catalog = subject.catalog.clone();
    let listed = catalog
        .movements
        .iter()
        .map(|own| ((Some(own.code), own.medium == Medium::Water), own.name.as_str()));
    let choices = Vec::from_iter(
        listed.chain([((None, false), "Any passable terrain"), ((None, true), "Any water")]),
    );
    let shown = (unit.movement, catalog.movement_of(subject.code).medium == Medium::Water);
    if let Some(chosen) = row(ui, "Moves by", |ui| {
        widgets::mixed_drop_down(ui, "Movement of the unit", 200.0, Some(shown), &choices)
    }) {
        (unit.movement, unit.naval) = chosen;
    }
    let mut is_used = catalog.unused_qualities.map(|is_unused| !is_unused);
    for (index, (name, is_used)) in Unit::QUALITIES.into_iter().zip(&mut is_used).enumerate() {
        row(ui, if index == 0 { "All units have" } else { "" }, |ui| ui.checkbox(is_used, name));
    }
    let unused = is_used.map(|is_used| !is_used);
    if unused != catalog.unused_qualities {
        subject
            .session
            .change("Change what units have", |draft| draft.set_unused_qualities(unused));
    }
}

/// For a catalog that has none.
pub fn offer_the_usual(ui: &mut Ui, subject: &mut EditedKind) {
    ui.weak("There are no ways of moving, so each step costs 1.");
    if ui.button("Add foot, horse and ship").clicked() {
        subject.session.try_change("Add ways of moving", |draft| {
            draft.adopt_movements(&crate::format::starter_catalog())
        });
    }
}
