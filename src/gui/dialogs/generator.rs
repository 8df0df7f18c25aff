//! The part of the New Map dialog in which a map is grown from a seed.

use eframe::egui::{Button, Ui};
use strum::VariantArray;

use crate::generate::{Climate, Fairness, Ground, Players, Population, Preset, Recipe};
use crate::gui::widgets::{self, row};
use crate::world::MAX_ENTITIES;

pub struct Generator {
    recipe: Recipe,
    population: Population,
    preset: Preset,
    /// Kept while there are no players.
    fairness: Fairness,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            recipe: Recipe { relief: 50, rivers: 50, ..Recipe::default() },
            population: Population::default(),
            preset: Preset::default(),
            fairness: Fairness::default(),
        }
    }
}

/// Short enough to read out to someone.
pub(super) fn rolled_seed() -> u64 {
    fastrand::u64(1..1_000_000)
}

pub(super) fn seed_row(ui: &mut Ui, seed: &mut u64) {
    row(ui, "Seed", |ui| {
        widgets::text(ui, "Seed", Some(&seed.to_string()), 132.0, |typed| {
            *seed =
                typed.trim().parse().map_err(|_| "A seed is a whole number of up to 19 digits")?;
            Ok(())
        });
        if widgets::icon_button(ui, "dice", "Try another seed", false).clicked() {
            *seed = rolled_seed();
        }
    });
}

pub(super) fn sliders<'a>(ui: &mut Ui, values: impl IntoIterator<Item = (&'a str, &'a mut u8)>) {
    for (name, value) in values {
        row(ui, name, |ui| widgets::percent(ui, name, value));
    }
}

impl Generator {
    pub fn ground(&self) -> Ground {
        Ground::Generated(
            self.recipe,
            if self.recipe.players.is_some() { Population::default() } else { self.population },
        )
    }

    /// The choices that matter most.
    pub fn show_sort(&mut self, ui: &mut Ui) {
        let (before, mut count) = (self.recipe, self.recipe.players.map(|players| players.count));
        widgets::caption(ui, "Players");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for choice in std::iter::once(None).chain(Players::COUNTS.map(Some)) {
                let button = Button::new(choice.map_or("None".into(), |count| count.to_string()))
                    .selected(choice == count);
                if ui
                    .add(button.min_size([30.0, 0.0].into()))
                    .accessible_name(
                        choice.map_or("No players".into(), |count| format!("{count} players")),
                    )
                    .clicked()
                {
                    count = choice;
                }
            }
        });
        if count.is_some() {
            widgets::segments(
                ui,
                &mut self.fairness,
                [(Fairness::Natural, "Natural, and fair"), (Fairness::Symmetric, "Exact symmetry")],
            );
        }
        self.recipe.players = count.map(|count| Players { count, fairness: self.fairness });
        if before.players.is_some() != count.is_some() {
            // Polar ice would favour those who start far from it.
            self.recipe.climate = if count.is_some() { Climate::One } else { Climate::Planet };
            if self.preset.applied_to(before) == before {
                self.recipe = self.preset.applied_to(self.recipe);
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        for presets in Preset::VARIANTS.chunks(3) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for &preset in presets {
                    let button = Button::new(preset.label()).selected(preset == self.preset);
                    if ui.add_sized([96.0, 22.0], button).clicked() {
                        let climate =
                            if preset == Preset::Continents && self.recipe.players.is_none() {
                                Climate::Planet
                            } else {
                                Climate::One
                            };
                        (self.preset, self.recipe) =
                            (preset, Recipe { climate, ..preset.applied_to(self.recipe) });
                    }
                }
            });
        }
        let Recipe {
            seed,
            land,
            landmass,
            mountains,
            warmth,
            moisture,
            richness,
            relief,
            rivers,
            climate,
            players,
            ..
        } = &mut self.recipe;
        ui.spacing_mut().slider_width = 140.0;
        widgets::form("recipe").spacing([8.0, 2.0]).show(ui, |ui| {
            seed_row(ui, seed);
            row(ui, "Climate", |ui| {
                widgets::segments(
                    ui,
                    climate,
                    [(Climate::One, "One"), (Climate::Planet, "A planet's")],
                )
            });
            sliders(
                ui,
                [
                    ("Land", land),
                    ("Landmasses", landmass),
                    ("Mountains", mountains),
                    ("Relief", relief),
                    ("Rivers", rivers),
                    ("Warmth", warmth),
                    ("Moisture", moisture),
                    ("Richness", richness),
                ],
            );
            let counts = [
                ("Structures", &mut self.population.structures),
                ("Units", &mut self.population.units),
            ];
            for (name, count) in counts.into_iter().filter(|_| players.is_none()) {
                row(ui, name, |ui| {
                    widgets::number(ui, &format!("{name} to place"), count, 0..=MAX_ENTITIES, "")
                });
            }
        });
    }
}
