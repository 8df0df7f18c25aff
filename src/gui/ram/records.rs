//! The total split into cells, structures and units, and three ways of holding it.

use eframe::egui::{RichText, Ui};

use super::{figure, table};
use crate::gui::widgets;
use crate::ram::{Bytes, Estimate, Load, grouped};
use crate::world::GameMemory;

const MAX_COUNT: u64 = 100_000_000;
const MAX_RECORD_BYTES: u32 = 1 << 20;

pub fn lines(ui: &mut Ui, estimate: &Estimate, load: &mut Load, game: &mut GameMemory) {
    table(ui, "records", 4).show(ui, |ui| {
        for heading in ["", "count", "each"] {
            ui.label(RichText::new(heading).small().weak());
        }
        ui.end_row();
        ui.label("Cells");
        ui.add(eframe::egui::Label::new(grouped(load.size.cells())).truncate());
        ui.add(eframe::egui::Label::new(estimate.cell.describe()).truncate());
        figure(ui, Bytes(estimate.cell_array).decimal());
        ui.end_row();
        for (name, count, each, total) in [
            ("Structures", &mut load.structures, &mut game.structure_bytes, estimate.structures),
            ("Units", &mut load.units, &mut game.unit_bytes, estimate.units),
        ] {
            ui.add(eframe::egui::Label::new(name).extend());
            widgets::number(ui, &format!("{name}: what-if count"), count, 0..=MAX_COUNT, "");
            widgets::number(ui, &format!("{name}: bytes each"), each, 0..=MAX_RECORD_BYTES, " B");
            figure(ui, Bytes(total).decimal());
            ui.end_row();
        }
    });
    let preset = ui.button("What if it were an empire?");
    if preset
        .on_hover_text("35,000 facilities, 1,000 cities and 10,000 troops of 48 bytes on 800×400")
        .clicked()
    {
        (*load, game.structure_bytes, game.unit_bytes) = (Load::empire(), 48, 48);
    }
    ui.add_space(6.0);
}

pub fn holdings(ui: &mut Ui, estimate: &Estimate, game: &mut GameMemory) {
    let ways = [
        ("Dense", estimate.dense(), "Every cell in one array"),
        (
            "Sparse",
            estimate.sparse(),
            "Terrain in an array; all else in lists with a hash, only where there is some",
        ),
        ("Paged", estimate.paged(), "Only the cached chunks of the array"),
    ];
    super::alternatives(ui, &ways);
    ui.horizontal(|ui| {
        ui.weak("Paged as");
        widgets::number(ui, "Chunks cached", &mut game.chunks_cached, 1..=1_000_000, "");
        ui.weak("chunks of");
        widgets::number(ui, "Chunk side", &mut game.chunk_edge, 1..=4096, "²");
    });
}
