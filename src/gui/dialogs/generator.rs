//! The part of the New Map dialog in which a map is grown from a seed.

use eframe::egui::Ui;

use crate::generate::{Ground, Population, Recipe};
use crate::gui::widgets::{self, row};
use crate::world::MAX_ENTITIES;

/// Short enough to read out to someone.
const ROLLED_SEEDS: std::ops::Range<u64> = 1..1_000_000;

pub struct Generator {
    recipe: Recipe,
    population: Population,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            recipe: Recipe { relief: 50, rivers: 50, ..Recipe::default() },
            population: Population::default(),
        }
    }
}

impl Generator {
    pub fn ground(&self) -> Ground {
        Ground::Generated(self.recipe, self.population)
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let Recipe { seed, land, landmass, warmth, moisture, richness, relief, rivers } =
            &mut self.recipe;
        ui.spacing_mut().slider_width = 140.0;
        widgets::form("recipe").show(ui, |ui| {
            row(ui, "Seed", |ui| {
                widgets::text(ui, "Seed", Some(&seed.to_string()), 132.0, |typed| {
                    *seed = typed
                        .trim()
                        .parse()
                        .map_err(|_| "A seed is a whole number of up to 19 digits")?;
                    Ok(())
                });
                if widgets::icon_button(ui, "dice", "Try another seed", false).clicked() {
                    *seed = fastrand::u64(ROLLED_SEEDS);
                }
            });
            for (name, value) in [
                ("Land", land),
                ("Landmasses", landmass),
                ("Relief", relief),
                ("Rivers", rivers),
                ("Warmth", warmth),
                ("Moisture", moisture),
                ("Richness", richness),
            ] {
                row(ui, name, |ui| widgets::percent(ui, name, value));
            }
            for (name, count) in [
                ("Structures", &mut self.population.structures),
                ("Units", &mut self.population.units),
            ] {
                row(ui, name, |ui| {
                    widgets::number(ui, &format!("{name} to place"), count, 0..=MAX_ENTITIES, "")
                });
            }
        });
    }
}
