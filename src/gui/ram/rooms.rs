//! The direction table, beside the lists that hold only the exits that exist.

use eframe::egui::Ui;

use crate::gui::widgets::{self, row};
use crate::ram::{Estimate, Load};
use crate::world::GameMemory;

const MAX_ROOMS: u64 = 100_000_000;
const MAX_EXITS: u64 = 10 * MAX_ROOMS;
/// What a room is taken to have while the map has none to go by.
const USUAL_EXITS: u64 = 3;

pub fn show(ui: &mut Ui, estimate: &Estimate, load: &mut Load, game: &mut GameMemory) {
    let forms = [
        (
            "Direction table",
            estimate.direction_table,
            "An entry for every room and direction: one array index",
        ),
        (
            "Sparse",
            estimate.exit_lists,
            "For each room a mask and an offset, 6 bytes, and an entry for each exit that exists",
        ),
    ];
    super::alternatives(ui, &forms);
    widgets::form("direction table").show(ui, |ui| {
        let before = *load;
        row(ui, "Rooms", |ui| {
            widgets::number(ui, "Rooms: what-if count", &mut load.rooms, 0..=MAX_ROOMS, "")
        });
        if load.rooms != before.rooms {
            load.exits = before
                .exits
                .saturating_mul(load.rooms)
                .checked_div(before.rooms)
                .unwrap_or(USUAL_EXITS * load.rooms)
                .min(MAX_EXITS);
        }
        row(ui, "Exits", |ui| {
            widgets::number(ui, "Exits: what-if count", &mut load.exits, 0..=MAX_EXITS, "")
        });
        row(ui, "Directions", |ui| {
            widgets::number(ui, "Directions", &mut game.directions, 1..=32, "")
        });
        row(ui, "Each entry", |ui| {
            widgets::number(ui, "Bytes of each entry", &mut game.entry_bytes, 1..=64, " B")
        });
    });
}
