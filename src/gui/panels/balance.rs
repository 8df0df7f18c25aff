//! Is the map fair? What each owner has near their cities, and whom they can walk to.

use eframe::egui::Ui;

use super::survey::Survey;
use crate::analysis::{Balance, PlayerStanding, balance};
use crate::document::{Session, Version};

use crate::gui::{theme, widgets};
use crate::ram::grouped;
use crate::storage::Plane;
use crate::world::Catalog;

const MAX_STEPS: u32 = 1000;

pub struct BalancePanel {
    steps: u32,
    shades_the_map: bool,
    found: Survey<(Version, u32), Balance>,
}

impl Default for BalancePanel {
    fn default() -> Self {
        Self { steps: 6, shades_the_map: true, found: Survey::default() }
    }
}

impl BalancePanel {
    pub fn zones(&self) -> Option<&Plane> {
        Some(&self.found.latest().filter(|_| self.shades_the_map)?.zones)
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        ui.horizontal(|ui| {
            ui.label("Within");
            widgets::number(ui, "Steps from a city", &mut self.steps, 0..=MAX_STEPS, "");
            ui.label("steps of each owner's cities");
        });
        ui.checkbox(&mut self.shades_the_map, "Shade that land on the map");
        let is_costly = session.is_costly(session.map().size().cells());
        let found = self.found.show(
            ui,
            (session.version(), self.steps),
            is_costly,
            "Work it out",
            |&(_, steps)| {
                let (catalog, map) = session.snapshot();
                move || balance(&catalog, &map, steps)
            },
        );
        match found {
            None => {}
            Some(Balance { standings, .. }) if standings.is_empty() => {
                ui.weak("Nobody owns a city yet. The catalog says which structures are cities.");
            }
            Some(Balance { standings, .. }) => {
                ui.spacing_mut().item_spacing.y = 1.0;
                show_reach(ui, session.catalog(), standings);
                for (index, material) in session.catalog().materials.iter().enumerate() {
                    compare(ui, session.catalog(), standings, &material.name, |standing| {
                        standing.materials.get(index).copied().unwrap_or(0)
                    });
                }
                compare(ui, session.catalog(), standings, "Cells", |standing| standing.cells);
                compare(ui, session.catalog(), standings, "Cities", |standing| standing.cities);
            }
        }
    }
}

fn show_reach(ui: &mut Ui, catalog: &Catalog, standings: &[PlayerStanding]) {
    if standings.iter().all(|standing| standing.can_reach.len() + 1 == standings.len()) {
        ui.label(if standings.len() > 1 {
            "Everyone can walk to everyone else."
        } else {
            "Only one owner has a city."
        });
        return;
    }
    for PlayerStanding { owner, can_reach, .. } in standings {
        let others =
            Vec::from_iter(can_reach.iter().map(|&other| catalog.owners.name_of(other))).join(", ");
        let others = if others.is_empty() { "nobody" } else { &others };
        ui.colored_label(
            theme::colours(ui).warning,
            format!("{} can walk to {others}", catalog.owners.name_of(*owner)),
        );
    }
}

/// One line if all have the same, and otherwise a bar for each owner.
fn compare(
    ui: &mut Ui,
    catalog: &Catalog,
    standings: &[PlayerStanding],
    title: &str,
    amount: impl Fn(&PlayerStanding) -> u64,
) {
    let amounts = || standings.iter().map(&amount);
    let (least, most) = (amounts().min().unwrap_or(0), amounts().max().unwrap_or(0));
    if least == most {
        widgets::ends(ui, |ui| ui.label(title), |ui| ui.label(format!("{} each", grouped(most))));
        return;
    }
    let gap = match least {
        0 => "some have none".into(),
        _ => format!(
            "the poorest has {}% less",
            (100.0 * (most - least) as f64 / most as f64).ceil()
        ),
    };
    widgets::ends(ui, |ui| ui.label(title), |ui| ui.colored_label(theme::colours(ui).warning, gap));
    for (standing, amount) in standings.iter().zip(amounts()) {
        let colour = catalog.owner_colour(Some(standing.owner));
        widgets::bar_row(
            ui,
            colour,
            catalog.owners.name_of(standing.owner),
            amount as f32 / most as f32,
            grouped(amount),
        );
    }
}
