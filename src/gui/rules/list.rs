//! The list of a layer's rules, and the buttons that add, order and bake them.

use eframe::egui::{Button, Frame, Margin, Panel, Popup, Rect, Ui, Vec2, vec2};

use super::{EditedRules, RulesWindow};
use crate::auto_tile::{MAX_SURVEYED_CELLS, RuleBook};
use crate::edit::rule_from_example;
use crate::gui::{theme, widgets};
use crate::world::{LayerId, TileRule, unused_name};

const IDLE: &str = "It matches nowhere on this map.";
const TOO_FAR: &str = "It is not applied: it reads too long a chain of rules.";

impl EditedRules<'_> {
    fn blank_rule(&self) -> TileRule {
        let name = unused_name("Rule", |name| self.layer.rules.iter().any(|own| own.name == name));
        TileRule::new(name, fastrand::u32(..1 << 16))
    }
}

impl RulesWindow {
    /// Why a rule does nothing, if it is known not to.
    pub(super) fn fault_of(&self, rule: usize) -> Option<String> {
        self.faults.latest()?.iter().find(|(own, _)| *own == rule).map(|(_, fault)| fault.clone())
    }

    pub(super) fn show_list(&mut self, ui: &mut Ui, subject: &mut EditedRules) {
        let rules = subject.layer.rules.clone();
        self.chosen = self.chosen.min(rules.len().saturating_sub(1));
        ui.horizontal(|ui| {
            ui.weak("Layer");
            let layers = subject.session.map().tile_layers().rev();
            let layers = Vec::from_iter(layers.map(|(_, own)| (own.id, &own.name)));
            if let Some(id) = widgets::mixed_drop_down(
                ui,
                "Layer with the rules",
                140.0,
                Some(subject.layer.id),
                &layers,
            ) {
                subject.orders.on_map(move |editor| editor.toolbox.settings.activate(id));
            }
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 4.0;
            let add =
                ui.add(widgets::labelled_button(ui, "plus", "Add")).accessible_name("Add a rule");
            Popup::menu(&add).show(|ui| self.show_ways_to_add(ui, subject));
            ui.add_enabled_ui(!rules.is_empty(), |ui| self.show_controls(ui, subject));
        });
        Panel::bottom("baking")
            .resizable(false)
            .frame(Frame::new().inner_margin(Margin::symmetric(0, 6)))
            .show(ui, |ui| {
                self.follow_faults(ui, subject);
                let (bake, layer) = (
                    ui.add_enabled(!rules.is_empty(), Button::new("Bake into the layer")),
                    subject.layer.id,
                );
                if bake
                    .on_hover_text(
                        "Paints what the rules draw as ordinary tiles, and drops the rules",
                    )
                    .clicked()
                {
                    subject.orders.later(move |app| {
                        app.change_in_background("Bake the rules", move |draft| {
                            draft.bake_rules(layer)
                        })
                    });
                }
            });
        widgets::long_list(ui, rules.len(), |ui, index| {
            let (rule, fault) = (&rules[index], self.fault_of(index));
            let note = if rule.is_on { "" } else { "off" };
            let row = widgets::indented_row(ui, 22.0, &rule.name, note, index == self.chosen);
            let corner = row.rect.left_center() + vec2(14.0, 0.0);
            let room = Rect::from_center_size(corner, Vec2::splat(18.0));
            match (fault, rule.tiles.first()) {
                (Some(_), _) => {
                    widgets::icon(ui, "warning").tint(theme::colours(ui).warning).paint_at(ui, room)
                }
                (None, Some((_, tile))) => subject.paint_tile(ui, *tile, room),
                (None, None) => {}
            }
            if row.clicked() {
                self.chosen = index;
            }
        });
    }

    /// A large map is gone through only when that is asked for.
    fn follow_faults(&mut self, ui: &mut Ui, subject: &EditedRules) {
        let (session, layer) = (&*subject.session, subject.layer.id);
        let is_read = session.map().size().cells() <= MAX_SURVEYED_CELLS
            || self.checked == Some(session.version());
        if !is_read && ui.button("Find unused rules").clicked() {
            (self.checked, self.faults) = (Some(session.version()), Default::default());
            return ui.ctx().request_repaint();
        }
        self.faults.follow_gently(ui.ctx(), (session.version(), layer), |_| {
            let (catalog, map) = session.snapshot();
            move || {
                let book = RuleBook::new(&map, &catalog, map.grid());
                let idle = if is_read { book.idle(layer).unwrap_or_default() } else { Vec::new() };
                let far = book
                    .too_far
                    .iter()
                    .filter(|(own, _)| *own == layer)
                    .map(|&(_, rule)| (rule, TOO_FAR.into()));
                let dangling = book.dangling.iter().filter(|(own, ..)| *own == layer);
                let dangling = dangling
                    .map(|(_, rule, gone)| (*rule, format!("It names {gone}, which is gone.")));
                dangling
                    .chain(far)
                    .chain(idle.into_iter().map(|rule| (rule, IDLE.into())))
                    .collect()
            }
        });
        if let Some(job) = self.faults.job().filter(|job| job.age() > widgets::NOTICEABLE) {
            widgets::progress_bar(ui, job, 170.0);
        }
    }

    fn add(&mut self, subject: &mut EditedRules, label: &str, new: Vec<TileRule>) {
        if subject.adjust(label, |rules| rules.extend(new)) {
            self.chosen = subject.layer.rules.len();
        }
    }

    pub(super) fn show_ways_to_add(&mut self, ui: &mut Ui, subject: &mut EditedRules) {
        let (catalog, map) = subject.session.snapshot();
        if ui.button("A blank rule").clicked() {
            self.add(subject, "Add a rule", vec![subject.blank_rule()]);
        }
        let selection = subject.session.selection().clone();
        let example =
            ui.add_enabled(!selection.is_empty(), Button::new("A rule like the selected cells"));
        let example = example.on_disabled_hover_text("Paint an example on the map, and select it");
        if let (true, LayerId::Plane(plane)) = (example.clicked(), subject.layer.id) {
            match rule_from_example(&map, &catalog, plane, &selection, subject.blank_rule()) {
                Ok(rule) => self.add(subject, "Add a rule", vec![rule]),
                Err(error) => subject.session.refuse(&error),
            }
        }
        let world = subject.session.world().clone();
        for other in world.maps() {
            let others = other
                .layers
                .iter()
                .filter(|own| (other.key, own.id) != (map.key, subject.layer.id));
            for layer in others.filter(|own| !own.rules.is_empty()) {
                if ui.button(format!("Those of {} on {}", layer.name, other.name)).clicked() {
                    self.add(subject, "Copy rules", layer.rules.to_vec());
                }
            }
        }
    }

    fn show_controls(&mut self, ui: &mut Ui, subject: &mut EditedRules) {
        let (index, count) = (self.chosen, subject.layer.rules.len());
        for (icon, label, other) in [
            ("up", "Apply the rule earlier", index.checked_sub(1)),
            ("down", "Apply the rule later", Some(index + 1).filter(|&next| next < count)),
        ] {
            let button = ui
                .add_enabled_ui(other.is_some(), |ui| widgets::icon_button(ui, icon, label, false));
            if let Some(other) = other.filter(|_| button.inner.clicked())
                && subject.adjust("Reorder rules", |rules| rules.swap(index, other))
            {
                self.chosen = other;
            }
        }
        if widgets::icon_button(ui, "duplicate", "Duplicate the rule", false).clicked() {
            let (TileRule { name, seed, .. }, original) =
                (subject.blank_rule(), subject.layer.rules[index].clone());
            self.add(subject, "Duplicate a rule", vec![TileRule { name, seed, ..original }]);
        }
        if widgets::icon_button(ui, "trash", "Delete the rule", false).clicked() {
            subject.adjust("Delete a rule", |rules| _ = rules.remove(index));
        }
    }
}
