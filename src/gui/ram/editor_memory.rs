//! What the editor itself holds, which has nothing to do with the game's figures.

use eframe::egui::{Button, Ui};

use crate::edit::{History, Revision};
use crate::gui::background::Derived;
use crate::gui::command::Orders;
use crate::gui::commands::view::CHUNKS;
use crate::gui::widgets;
use crate::ram::Bytes;
use crate::storage::Cache;

const MEGABYTE: u64 = 1_000_000;
/// Less could not hold what one frame asks for.
const BUDGETS: std::ops::RangeInclusive<u64> = 32..=65_536;

/// Counted once for each step, and again as more of the map's index is read.
#[derive(Default)]
pub struct EditorMemory {
    map: Derived<(Revision, u64), u64>,
    undo: Derived<(Revision, usize), u64>,
}

impl EditorMemory {
    pub fn show(&mut self, ui: &mut Ui, history: &History, orders: &mut Orders) {
        let (world, cache) = (history.world(), Cache::figures());
        let fetched = world.source.as_ref().map(|source| source.fetched());
        let map = self.map.follow_gently(
            ui.ctx(),
            (history.revision(), (fetched.unwrap_or(0) / MEGABYTE).next_power_of_two()),
            |_| {
                let world = world.clone();
                move || world.bytes_not_in(None)
            },
        );
        let undo =
            self.undo.follow_at_once((history.revision(), history.position()), |_| history.bytes());
        let [map, undo] =
            [map, undo].map(|bytes| bytes.map_or("…".into(), |&bytes| Bytes(bytes).decimal()));
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(format!("Map {map}  ·  Undo {undo}"));
        ui.horizontal(|ui| {
            ui.label(format!(
                "Cache {} of",
                Bytes(cache.unpacked_bytes + cache.edited_bytes).decimal()
            ))
            .on_hover_text(format!(
                "{} unpacked, for all open maps",
                widgets::counted(cache.unpacked_chunks, "chunk")
            ));
            if let (_, Some(megabytes)) = widgets::mixed_number(
                ui,
                "Cache budget",
                Some(cache.budget / MEGABYTE),
                BUDGETS,
                " MB",
            ) {
                Cache::set_budget(megabytes * MEGABYTE);
            }
            let hits = 100.0 * cache.hits as f64 / (cache.hits + cache.misses).max(1) as f64;
            ui.label(format!("{:.0}% hits", hits.floor()));
        });
        if let Some(fetched) = fetched {
            ui.horizontal(|ui| {
                ui.label(format!(
                    "{} {}",
                    if world.is_remote() { "Fetched" } else { "Read from disk" },
                    Bytes(fetched).decimal()
                ));
                CHUNKS.button(ui, Button::new("Show chunks").small(), true, orders);
            });
        }
    }
}
