//! The RAM panel: what will this map cost my game?

mod editor_memory;
mod layout;
mod plot;
mod records;
mod rooms;

use eframe::egui::{Align, CollapsingHeader, Grid, Layout, RichText, Ui};
use strum::VariantArray;

pub use editor_memory::EditorMemory;

use super::widgets::figure;
use super::{theme, widgets};
use crate::grid::Size;
use crate::ram::{Bytes, COMMON_SIZES, Contents, Estimate, Load, Preset};
use crate::world::{Catalog, Field, GameMemory};

/// The what-if figures. Each follows the map until it is changed.
#[derive(Default)]
pub struct RamPanel {
    size: Option<Size>,
    structures: Option<u64>,
    units: Option<u64>,
    /// With their exits.
    rooms: Option<[u64; 2]>,
    /// The New Map dialog has size fields of its own.
    size_is_fixed: bool,
}

impl RamPanel {
    pub fn for_new_map() -> Self {
        Self { size_is_fixed: true, ..Self::default() }
    }

    fn load(&self, actual: Load) -> Load {
        Load {
            size: self.size.unwrap_or(actual.size),
            structures: self.structures.unwrap_or(actual.structures),
            units: self.units.unwrap_or(actual.units),
            rooms: self.rooms.map_or(actual.rooms, |[rooms, _]| rooms),
            exits: self.rooms.map_or(actual.exits, |[_, exits]| exits),
        }
    }

    fn suppose(&mut self, load: Load, actual: Load) {
        self.size = Some(load.size).filter(|&size| size != actual.size);
        self.structures = Some(load.structures).filter(|&count| count != actual.structures);
        self.units = Some(load.units).filter(|&count| count != actual.units);
        self.rooms =
            Some([load.rooms, load.exits]).filter(|&counts| counts != [actual.rooms, actual.exits]);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        catalog: &Catalog,
        contents: &Contents,
        game: &mut GameMemory,
    ) {
        let (actual, before) = (contents.load, self.load(contents.load));
        let mut load = before;
        let estimate = Estimate::new(game, contents, load);
        headline(ui, &estimate, game, load != actual);
        if !contents.has_cells {
            rooms::show(ui, &estimate, &mut load, game);
            if load != actual
                && ui.button("This map").on_hover_text("Back to the map's own counts").clicked()
            {
                load = actual;
            }
            return self.suppose(load, actual);
        }

        ui.horizontal(|ui| {
            if !self.size_is_fixed {
                ui.weak("What if");
                load.size = widgets::size_fields(ui, "What-if", load.size);
            }
            if load != actual
                && ui
                    .button("This map")
                    .on_hover_text("Back to the map's own size and counts")
                    .clicked()
            {
                load = actual;
            }
            if load == actual {
                ui.weak(format!("{} a cell", estimate.cell.describe()));
            }
        });
        for overflow in contents.overflows(game, before) {
            let text = format!(
                "“{}” needs {}, and has {}.",
                overflow.field,
                widgets::counted(overflow.needed.into(), "bit"),
                overflow.bits
            );
            ui.colored_label(theme::colours(ui).warning, text);
        }
        let left_out = contents.left_out_of(&contents.layout(game, before));
        if !left_out.is_empty() {
            ui.horizontal_wrapped(|ui| {
                let names: Vec<_> =
                    left_out.iter().map(|&plane| catalog.plane_name(plane)).collect();
                ui.weak(format!("Not counted: {}", names.join(", ")));
                if ui.small_button("Add").on_hover_text("Give each a field in the cell").clicked() {
                    for &plane in &left_out {
                        game.add_field(Field::for_plane(catalog, plane));
                    }
                }
            });
        }
        common_sizes(ui, &estimate);
        plot::show(
            ui,
            &estimate,
            before.size,
            &Estimate::new(game, contents, actual),
            actual.size,
            game,
        );

        ui.add_space(2.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        let fold = |title| CollapsingHeader::new(title);
        fold("Cell layout").show_unindented(ui, |ui| {
            presets(ui, catalog, contents, game);
            layout::show(ui, catalog, contents.layout(game, before), game)
        });
        fold("Cells, structures and units")
            .show_unindented(ui, |ui| records::lines(ui, &estimate, &mut load, game));
        fold("Dense, sparse or paged")
            .show_unindented(ui, |ui| records::holdings(ui, &estimate, game));
        fold("Direction table")
            .show_unindented(ui, |ui| rooms::show(ui, &estimate, &mut load, game));
        if load != before {
            self.suppose(load, actual);
        }
    }
}

fn presets(ui: &mut Ui, catalog: &Catalog, contents: &Contents, game: &mut GameMemory) {
    let matching = Preset::matching(&game.layout, catalog);
    let presets = Vec::from_iter(Preset::VARIANTS.iter().map(|&own| (Some(own), own.label())));
    let mut preset = matching;
    widgets::drop_down(ui, "Cell layout preset", 166.0, &mut preset, &presets);
    if let Some(preset) = preset.filter(|_| preset != matching) {
        game.layout = preset.layout(catalog);
        game.layout.hold_optional(catalog, contents.painted_planes());
    }
}

fn headline(ui: &mut Ui, estimate: &Estimate, game: &GameMemory, what_if: bool) {
    let (total, colours) = (Bytes(estimate.dense()), theme::colours(ui));
    let colour = if total.0 > game.budget_bytes { colours.error } else { colours.strong_text };
    ui.horizontal(|ui| {
        ui.label(RichText::new(total.decimal()).size(30.0).color(colour));
        ui.with_layout(Layout::top_down(Align::RIGHT), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add_space(3.0);
            ui.label(
                RichText::new(format!(
                    "{}{}",
                    if what_if { "what if · " } else { "" },
                    total.binary()
                ))
                .small()
                .weak(),
            );
            ui.label(RichText::new(total.exact()).small().weak());
        });
    });
}

/// A grid of equal columns across the whole panel.
fn table(ui: &Ui, name: &str, columns: usize) -> Grid {
    let width = (ui.available_width() - 8.0) / columns as f32 - 4.0;
    Grid::new(name)
        .num_columns(columns)
        .spacing([4.0, 2.0])
        .min_row_height(16.0)
        .min_col_width(width)
        .max_col_width(width)
}

/// Side by side, each with its name, its bytes and what it means.
fn alternatives(ui: &mut Ui, ways: &[(&str, u64, &str)]) {
    ui.columns(ways.len(), |columns| {
        for (ui, &(name, bytes, meaning)) in columns.iter_mut().zip(ways) {
            ui.label(RichText::new(name).small().weak()).on_hover_text(meaning);
            ui.label(RichText::new(Bytes(bytes).decimal()).size(17.0).strong())
                .on_hover_text(meaning);
        }
    });
}

fn common_sizes(ui: &mut Ui, estimate: &Estimate) {
    widgets::caption(ui, "Maps of other sizes");
    table(ui, "common sizes", 3).striped(true).show(ui, |ui| {
        for size in COMMON_SIZES.map(|[width, height]| Size::clamped(width, height)) {
            let bytes = Bytes(estimate.cell.array_bytes(size.cells()));
            ui.add(eframe::egui::Label::new(size.to_string()).extend())
                .on_hover_text(bytes.exact());
            figure(ui, bytes.decimal());
            figure(ui, RichText::new(bytes.binary()).weak());
            ui.end_row();
        }
    });
}
