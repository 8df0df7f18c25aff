//! Is the map fair? What each player has within reach, and how far it is to the others.

use eframe::egui::{Grid, RichText, ScrollArea, Ui};

use super::PanelContext;
use super::survey::Survey;
use crate::analysis::{Balance, BalanceOptions, HomeBase, PlayerStanding, balance};
use crate::document::Version;
use crate::gui::{theme, widgets};
use crate::ram::grouped;
use crate::world::{Catalog, Code, Cost, List};

/// With more players than this, the table gives only the nearest rival of each, and a material gets no bars.
const MOST_COLUMNS: usize = 8;

pub struct BalancePanel {
    options: BalanceOptions,
    shows_on_the_map: bool,
    found: Survey<(Version, BalanceOptions), Balance>,
}

impl Default for BalancePanel {
    fn default() -> Self {
        Self {
            options: BalanceOptions::default(),
            shows_on_the_map: true,
            found: Survey::default(),
        }
    }
}

impl BalancePanel {
    pub fn on_the_map(&self) -> Option<&Balance> {
        self.found.latest().filter(|_| self.shows_on_the_map)
    }

    fn show_options(&mut self, ui: &mut Ui, catalog: &Catalog) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.weak("Within");
            widgets::number(
                ui,
                "Reach",
                &mut self.options.reach,
                0..=BalanceOptions::MAX_REACH,
                "",
            )
            .on_hover_text("The cost of travel");
            ui.weak("of");
            widgets::drop_down(
                ui,
                "Measure from",
                66.0,
                &mut self.options.base,
                &[(HomeBase::Starts, "starts"), (HomeBase::Cities, "cities")],
            );
            if let Some(mut movement) = self
                .options
                .movement
                .filter(|&own| catalog.movements.by_code(own).is_some())
                .or(catalog.usual_movement())
            {
                ui.weak("by");
                widgets::drop_down(
                    ui,
                    "Movement to measure by",
                    72.0,
                    &mut movement,
                    &catalog.list(List::Movements).names(),
                );
                self.options.movement = Some(movement);
            }
        });
        ui.checkbox(&mut self.shows_on_the_map, "Show reach and chokepoints");
    }

    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let (catalog, map) = panel.session.snapshot();
        if map.is_of_rooms() {
            return drop(ui.weak("Balance compares the players on a painted map."));
        }
        self.show_options(ui, &catalog);
        let (key, is_costly) =
            ((panel.session.version(), self.options), panel.session.is_costly(map.size().cells()));
        let found = self.found.show(ui, key, is_costly, "Work it out", |&(_, options)| {
            let catalog = catalog.clone();
            move || balance(&catalog, &map, options)
        });
        let Some(found) = found else { return };
        let (verdict, colours, standings) =
            (found.verdict(&catalog), theme::colours(ui), &found.standings);
        ui.label(RichText::new(verdict.text).color(if verdict.is_fair || standings.len() < 2 {
            colours.strong_text
        } else {
            colours.warning
        }));
        if found.ownerless_starts > 0
            && ui
                .button(format!(
                    "Give {} an owner",
                    widgets::counted(found.ownerless_starts, "start")
                ))
                .clicked()
        {
            panel.session.try_change("Give the starts owners", |draft| draft.give_starts_owners());
        }
        if standings.is_empty() {
            return drop(ui.weak("Place a Player start from the Things for each owner."));
        }
        widgets::caption(ui, "Cost of travel");
        ScrollArea::horizontal().show(ui, |ui| show_distances(ui, &catalog, standings));
        widgets::caption(ui, "Within reach");
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, material) in catalog.materials.iter().enumerate() {
            compare(ui, &catalog, standings, &material.name, |standing| {
                standing.materials.get(index).copied().unwrap_or(0)
            });
        }
        for (title, amount) in [
            ("Cells", (|own| own.cells) as fn(&PlayerStanding) -> u64),
            ("Cities", |own| own.cities),
        ] {
            let (least, most) = (
                standings.iter().map(amount).min().unwrap_or(0),
                standings.iter().map(amount).max().unwrap_or(0),
            );
            let range = if least == most {
                format!("{} each", grouped(most))
            } else {
                format!("{} to {}", grouped(least), grouped(most))
            };
            widgets::ends(ui, |ui| ui.label(title), |ui| ui.label(range));
        }
        widgets::ends(
            ui,
            |ui| ui.label("Chokepoints"),
            |ui| ui.label(grouped(found.chokepoints.len() as u64)),
        );
    }
}

/// A row for each player, and a column for each player and each region.
fn show_distances(ui: &mut Ui, catalog: &Catalog, standings: &[PlayerStanding]) {
    let columns = if standings.len() <= MOST_COLUMNS { standings } else { &[] };
    let chip = |ui: &mut Ui, owner: Code| {
        widgets::chip(ui, catalog.owner_colour(Some(owner)))
            .on_hover_text(catalog.owners.name_of(owner))
    };
    let figure = |ui: &mut Ui, cost: Option<Cost>| match cost {
        Some(cost) => ui.label(((cost.steps() * 10.0).round() / 10.0).to_string()),
        None => ui.colored_label(theme::colours(ui).warning, "×").on_hover_text("There is no way"),
    };
    Grid::new("distances").spacing([8.0, 2.0]).min_col_width(18.0).min_row_height(18.0).show(
        ui,
        |ui| {
            ui.weak("from, to");
            for other in columns {
                chip(ui, other.owner);
            }
            let regions =
                standings[0].regions.iter().map(|(code, _)| catalog.regions.name_of(*code));
            for heading in columns.is_empty().then_some("Nearest rival").into_iter().chain(regions)
            {
                ui.weak(heading);
            }
            ui.end_row();
            for own in standings {
                ui.horizontal(|ui| {
                    (chip(ui, own.owner), ui.label(catalog.owners.name_of(own.owner)))
                });
                for other in columns {
                    match own.distances.iter().find(|(owner, _)| *owner == other.owner) {
                        Some(&(_, cost)) => figure(ui, cost),
                        None => ui.label(""),
                    };
                }
                let nearest = columns.is_empty().then(|| own.nearest_rival().map(|(_, cost)| cost));
                for cost in nearest.into_iter().chain(own.regions.iter().map(|(_, cost)| *cost)) {
                    figure(ui, cost);
                }
                ui.end_row();
            }
        },
    );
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
    for (standing, amount) in
        standings.iter().zip(amounts()).filter(|_| standings.len() <= MOST_COLUMNS)
    {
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
