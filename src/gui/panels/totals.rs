//! What the selection holds, added up; with nothing selected, what the whole map does.

use std::cmp::Reverse;
use std::sync::Arc;

use eframe::egui::Ui;

use super::survey::Survey;
use crate::analysis::{Totals, totals};
use crate::document::{Session, Version};
use crate::grid::CellSet;

use crate::gui::widgets::{self, tally_row};
use crate::ram::grouped;

use crate::world::{Catalog, PlaneId};

#[derive(Default)]
pub struct TotalsPanel(Survey<(Version, Arc<CellSet>), Totals>);

impl TotalsPanel {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let (subject, cells) = match session.selection().len() {
            0 => ("The whole map", session.map().size().cells()),
            selected => ("Selected", selected),
        };
        ui.strong(format!("{subject}: {}", widgets::counted(cells, "cell")));
        let counted = self.0.show(
            ui,
            (session.version(), session.selection().clone()),
            session.is_costly(cells),
            "Add them up",
            |(_, cells)| {
                let ((catalog, map), cells) = (session.snapshot(), cells.clone());
                move || {
                    let cells = if cells.is_empty() { Arc::new(map.all_cells()) } else { cells };
                    totals(&catalog, &map, &cells)
                }
            },
        );
        if let Some(totals) = counted {
            show_totals(ui, session.catalog(), totals);
        }
    }
}

fn show_totals(ui: &mut Ui, catalog: &Catalog, totals: &Totals) {
    ui.spacing_mut().item_spacing.y = 1.0;
    widgets::caption(ui, "Cells by terrain");
    let mut terrains = Vec::from_iter(&totals.terrains);
    terrains.sort_by_key(|(_, count)| Reverse(**count));
    for (&code, &count) in terrains {
        let name = if code == 0 {
            "No terrain"
        } else {
            catalog.terrains.name_of(crate::world::Code(code))
        };
        let share = format!("{:.1}%", 100.0 * count as f64 / totals.cells as f64);
        tally_row(ui, catalog.colour(PlaneId::Terrain, code), name, &[grouped(count), share]);
    }
    widgets::caption(ui, "Materials and routes");
    for &(plane, sum) in &totals.sums {
        let unit = if matches!(plane, PlaneId::Route(_)) { "cells" } else { "" };
        tally_row(
            ui,
            catalog.colour(plane, 1),
            catalog.plane_name(plane),
            &[grouped(sum), unit.into()],
        );
    }
    if !totals.owners.is_empty() {
        widgets::caption(ui, "By owner");
        tally_row(ui, None, "", &["structures".into(), "units".into()]);
    }
    for (&owner, holdings) in &totals.owners {
        let name = owner.map_or("No owner", |owner| catalog.owners.name_of(owner));
        tally_row(
            ui,
            Some(catalog.owner_colour(owner)),
            name,
            &[holdings.structures, holdings.units].map(grouped),
        );
    }
}
