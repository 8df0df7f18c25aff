//! The plans that remake what is on a map and keep its grid: symmetry, new land and new deposits.

use eframe::egui::Ui;
use strum::VariantArray;

use super::plan::{corner_terrain, filler, new_problems};
use crate::analysis::{BalanceOptions, HomeBase, balance, homes, problems};
use crate::edit::{Draft, EditError, Symmetrising};
use crate::generate::{Players, Recipe};
use crate::grid::{Pattern, Symmetry};
use crate::gui::Editor;
use crate::gui::dialogs::generator::{rolled_seed, seed_row, sliders};
use crate::gui::widgets::{self, row};
use crate::world::{Catalog, IdSource, Refusal, Sort};

/// A larger map is not measured for the preview.
const MAX_MEASURED_CELLS: u64 = 1 << 20;

#[derive(Clone, PartialEq)]
pub enum Remaking {
    /// One for each pattern that suits the map, and the index of the chosen one.
    Symmetric(Vec<Symmetrising>, usize),
    Land {
        recipe: Recipe,
        symmetry: Option<Symmetry>,
        has_relief: bool,
    },
    Deposits {
        recipe: Recipe,
        symmetry: Option<Symmetry>,
        /// `None` unless the map has players, and all of it is meant.
        is_fair: Option<bool>,
    },
}

impl Remaking {
    pub fn symmetric(editor: &Editor) -> Self {
        let (catalog, map, mut settings) =
            (editor.session.catalog(), editor.map(), editor.toolbox.settings.clone());
        let in_hand = settings.pattern;
        let impassable =
            catalog.terrains.iter().filter(|kind| !kind.passable).map(|kind| kind.code);
        let fill = impassable
            .min_by_key(|&code| code != corner_terrain(&editor.session))
            .unwrap_or_default();
        let all = Vec::from_iter(Pattern::VARIANTS.iter().filter_map(|&pattern| {
            settings.pattern = Some(pattern);
            Some(Symmetrising::new(settings.symmetry(map.grid())?, catalog, map, fill))
        }));
        let players = crate::analysis::starts(catalog, map).count().max(2);
        let wanted = |own: &Symmetrising| {
            let pattern = own.symmetry.pattern;
            (Some(pattern) != in_hand, pattern.copies() != players, !pattern.mirrors().is_empty())
        };
        let chosen = (0..all.len()).min_by_key(|&index| wanted(&all[index])).unwrap_or(0);
        Self::Symmetric(all, chosen)
    }

    pub fn land(editor: &Editor) -> Self {
        let recipe =
            Recipe { seed: rolled_seed(), land: 90, landmass: 85, relief: 30, ..Recipe::default() };
        Self::Land {
            recipe,
            symmetry: editor.toolbox.settings.symmetry(editor.map().grid()),
            has_relief: editor.map().has_relief(),
        }
    }

    pub fn deposits(editor: &Editor) -> Self {
        let players = homes(editor.session.catalog(), editor.map(), HomeBase::Starts).len();
        let has_players = u8::try_from(players).is_ok_and(|count| Players::COUNTS.contains(&count))
            && !editor.has_selection();
        Self::Deposits {
            recipe: Recipe { seed: rolled_seed(), ..Recipe::default() },
            symmetry: editor.toolbox.settings.symmetry(editor.map().grid()),
            is_fair: has_players.then_some(editor.map().entities.count(Sort::Things) > 0),
        }
    }

    pub(super) fn words(&self) -> [&'static str; 2] {
        match self {
            Self::Symmetric(..) => ["Make the map symmetric", "Make symmetric"],
            Self::Land { .. } => ["Reroll the selection", "Reroll"],
            Self::Deposits { .. } => ["Scatter deposits", "Scatter them"],
        }
    }

    /// Returns what there is to say of the result.
    pub(super) fn carry_out(&self, draft: &mut Draft) -> Result<Vec<String>, EditError> {
        let (before, mut remarks) = (draft.clone(), Vec::new());
        match self {
            Self::Symmetric(all, chosen) => {
                let how = all
                    .get(*chosen)
                    .ok_or(Refusal::Invalid("this map's wrap allows no symmetry".into()))?;
                if let count @ 1.. = draft.make_symmetric(how, &mut IdSource::random())? {
                    remarks.push(format!(
                        "Leaves out {} for which not every copy has room.",
                        widgets::counted(count, "thing")
                    ));
                }
                if before.map().entities.count(Sort::Links)
                    + before.map().entities.count(Sort::Objects)
                    > 0
                {
                    remarks.push("Links and objects stay where they are.".into());
                }
            }
            Self::Land { recipe, symmetry, .. } => draft.reroll_land(*recipe, symmetry.as_ref())?,
            Self::Deposits { recipe, is_fair: Some(true), .. } => {
                draft.lay_fair_deposits(*recipe)?
            }
            Self::Deposits { recipe, symmetry, .. } => {
                draft.scatter_deposits(*recipe, symmetry.as_ref())?
            }
        }
        let (catalog, map) = (draft.catalog(), draft.map());
        if map.size().cells() <= MAX_MEASURED_CELLS {
            let found = balance(catalog, map, BalanceOptions::default())?;
            remarks.extend((found.standings.len() > 1).then(|| found.verdict(catalog).text));
            remarks.extend(new_problems(
                problems(catalog, map)?
                    .len()
                    .saturating_sub(problems(before.catalog(), before.map())?.len())
                    as u64,
            ));
        }
        Ok(remarks)
    }

    pub(super) fn form(&mut self, ui: &mut Ui, catalog: &Catalog) {
        ui.spacing_mut().slider_width = 140.0;
        match self {
            Self::Symmetric(all, chosen) => {
                ui.weak("Keeps one part of the map and copies it over the others, each for another owner.");
                let patterns =
                    Vec::from_iter(all.iter().map(|own| own.symmetry.pattern.label()).enumerate());
                widgets::caption(ui, "Symmetry");
                widgets::drop_down(ui, "Symmetry to give it", 260.0, chosen, &patterns);
                let Some(how) = all.get_mut(*chosen) else { return };
                widgets::caption(ui, "Keep the part to the");
                let directions = Symmetrising::directions(&how.symmetry)
                    .into_iter()
                    .map(|way| (way, way.label()));
                ui.scope(|ui| {
                    ui.spacing_mut().button_padding.x = 6.0;
                    widgets::segments(ui, &mut how.toward, directions);
                });
                widgets::caption(ui, "Seams");
                widgets::form("seams").show(ui, |ui| seed_row(ui, &mut how.seed));
                filler(ui, catalog, &mut how.fill);
                ui.weak("That is for the corners that have no partner, if there are any.");
            }
            Self::Land { recipe, has_relief, .. } => {
                ui.weak(
                    "New terrain and deposits. Roads, rivers and all that stands there are kept.",
                );
                let Recipe {
                    seed,
                    land,
                    landmass,
                    mountains,
                    warmth,
                    moisture,
                    richness,
                    relief,
                    ..
                } = recipe;
                widgets::form("recipe").show(ui, |ui| {
                    seed_row(ui, seed);
                    sliders(
                        ui,
                        [("Land", land), ("Landmasses", landmass), ("Mountains", mountains)],
                    );
                    sliders(ui, has_relief.then_some(("Relief", relief)));
                    sliders(
                        ui,
                        [("Warmth", warmth), ("Moisture", moisture), ("Richness", richness)],
                    );
                });
            }
            Self::Deposits { recipe, is_fair, .. } => {
                ui.weak("Replaces the deposits with new ones that suit the terrain, in the selection if there is one.");
                widgets::form("recipe").show(ui, |ui| {
                    seed_row(ui, &mut recipe.seed);
                    sliders(ui, [("Richness", &mut recipe.richness)]);
                    if let Some(is_fair) = is_fair {
                        row(ui, "", |ui| ui.checkbox(is_fair, "The same for each player"));
                    }
                });
            }
        }
    }
}
