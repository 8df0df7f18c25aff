//! The fields of one rule.

use eframe::egui::Ui;

use super::{EditedRules, RulesWindow};
use crate::gui::widgets::{self, row};
use crate::world::{Patches, TileRule};

const INTRODUCTION: &str = "A rule puts tiles on this layer wherever a pattern of cells occurs: flowers on \
    some of the grass, or a shadow beside each wall. What it draws follows as you paint.";

impl RulesWindow {
    pub(super) fn show_rule(&mut self, ui: &mut Ui, subject: &mut EditedRules) {
        let Some(before) = subject.layer.rules.get(self.chosen) else {
            ui.label(INTRODUCTION);
            widgets::caption(ui, "Add");
            return self.show_ways_to_add(ui, subject);
        };
        let mut rule = before.clone();
        ui.horizontal(|ui| {
            if let Some(name) = widgets::free_text(ui, "Name of the rule", Some(&rule.name), 250.0)
            {
                rule.name = name;
            }
            ui.checkbox(&mut rule.is_on, "On").accessible_name("The rule is on");
        });
        let fault = self.fault_of(self.chosen);
        self.pen.show(ui, subject, &mut rule, fault.as_deref());
        widgets::form("rule").show(ui, |ui| {
            row(ui, "Size", |ui| self.pen.show_sizes(ui, &rule));
            frequency(ui, &mut rule);
        });
        if rule != *before {
            subject.adjust("Change a rule", |rules| {
                if let Some(own) = rules.get_mut(self.chosen) {
                    *own = rule;
                }
            });
        }
    }
}

/// Rows of a form.
fn frequency(ui: &mut Ui, rule: &mut TileRule) {
    row(ui, "Chance", |ui| {
        widgets::percent(ui, "Chance of the rule", &mut rule.chance);
        ui.weak("%");
        if widgets::icon_button(ui, "dice", "Roll the rule's chances again", false).clicked() {
            rule.seed = rule.seed.wrapping_add(1);
        }
    });
    row(ui, "In patches", |ui| {
        let mut has_patches = rule.patches.is_some();
        if ui.checkbox(&mut has_patches, "").accessible_name("The rule keeps to patches").changed()
        {
            rule.patches = has_patches.then_some(Patches { size: 6, cover: 40 });
        }
        if let Some(Patches { size, cover }) = &mut rule.patches {
            widgets::number(ui, "Size of the patches", size, 2..=200, " cells wide");
            widgets::number(ui, "Cover of the patches", cover, 1..=99, "% of the map");
        }
    });
    row(ui, "Every", |ui| {
        for (axis, (name, suffix)) in
            [("across", " across"), ("down", " down")].into_iter().enumerate()
        {
            widgets::number(ui, &format!("Period {name}"), &mut rule.period[axis], 1..=100, suffix);
            if rule.period[axis] > 1 {
                ui.weak("from");
                widgets::number(
                    ui,
                    &format!("Phase {name}"),
                    &mut rule.phase[axis],
                    0..=rule.period[axis] - 1,
                    "",
                );
            }
        }
    });
    row(ui, "Mirrored", |ui| {
        ui.checkbox(&mut rule.mirrors[0], "Left to right");
        ui.checkbox(&mut rule.mirrors[1], "Top to bottom");
    });
}
