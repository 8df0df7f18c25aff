//! The problems that a click decides: the conflicts of a merge, and sheets whose width has changed.

use eframe::egui::{Button, Label, RichText, Ui};

use super::PanelContext;
use crate::analysis::{describe_conflict, describe_resized_sheet};
use crate::edit::{Draft, EditError};
use crate::format::json;
use crate::gui::{theme, widgets};
use crate::world::{Branch, Spot};

/// The rest appear as these are decided.
const MAX_SHOWN: usize = 20;

/// Returns the answer, if one was given. `None` within it keeps what is there now.
fn answers(ui: &mut Ui, number: usize) -> Option<Option<Branch>> {
    let choices =
        [("Ours", Some(Branch::Ours)), ("Theirs", Some(Branch::Theirs)), ("As it is now", None)];
    let mut answer = None;
    ui.horizontal(|ui| {
        for (label, branch) in choices {
            if ui.button(label).accessible_name(format!("{label} for conflict {number}")).clicked()
            {
                answer = Some(branch);
            }
        }
    });
    ui.add_space(4.0);
    answer
}

fn resolve_all(draft: &mut Draft, branch: Branch) -> Result<(), EditError> {
    let (shown, count) = (draft.focus.map, draft.world().maps().len());
    for index in 0..count {
        let conflicts = draft.world().map(index).conflicts.to_vec();
        for conflict in &conflicts {
            draft.turn_to_map(index);
            draft.resolve_cells(conflict, Some(branch))?;
        }
    }
    draft.turn_to_map(shown);
    // Deciding one can change what the others are called.
    while let Some(conflict) = draft.world().conflicts.last().cloned() {
        json::resolve(draft, &conflict, Some(branch))?;
    }
    Ok(())
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let world = panel.session.world().clone();
    for tileset in world.tilesets().iter() {
        let Some(message) = describe_resized_sheet(tileset) else { continue };
        ui.colored_label(theme::colours(ui).warning, message);
        ui.horizontal_wrapped(|ui| {
            for (label, keeps_pictures) in
                [("Keep each tile's picture", true), ("Leave it as it is", false)]
            {
                if ui.button(label).clicked() {
                    panel
                        .session
                        .try_change(label, |draft| draft.settle_sheet(tileset.id, keeps_pictures));
                }
            }
        });
    }

    let of_cells = world
        .maps()
        .enumerate()
        .flat_map(|(index, map)| map.conflicts.iter().map(move |conflict| (index, conflict)));
    let count = world.conflicts.len() + of_cells.clone().count();
    if count == 0 {
        return;
    }
    widgets::caption(ui, &format!("{} from a merge", widgets::counted(count as u64, "conflict")));
    ui.horizontal(|ui| {
        for branch in [Branch::Ours, Branch::Theirs].into_iter().filter(|_| count > 1) {
            if ui.button(format!("All {branch}")).clicked() {
                panel
                    .session
                    .try_change(format!("Take all {branch}"), |draft| resolve_all(draft, branch));
            }
        }
    });
    for (conflict, number) in world.conflicts.iter().take(MAX_SHOWN).zip(1..) {
        ui.add(Label::new(RichText::new(&conflict.description).size(13.0)).wrap());
        if let Some(branch) = answers(ui, number) {
            panel
                .session
                .try_change("Decide a conflict", |draft| json::resolve(draft, conflict, branch));
        }
    }
    for ((index, conflict), number) in of_cells.take(MAX_SHOWN).zip(world.conflicts.len() + 1..) {
        let (map, Some(&(cell, _))) = (world.map(index), conflict.cells.first()) else { continue };
        let text =
            format!("{} · {} {cell}", describe_conflict(conflict, &world.catalog, map), map.name);
        if ui.add(Button::selectable(false, RichText::new(text).size(13.0)).wrap()).clicked() {
            panel.jump_to(Spot { map: index, position: cell.into() });
        }
        if let Some(branch) = answers(ui, number) {
            panel.session.try_change("Decide a conflict", |draft| {
                draft.turn_to_map(index);
                draft.resolve_cells(conflict, branch)
            });
        }
    }
    ui.separator();
}
