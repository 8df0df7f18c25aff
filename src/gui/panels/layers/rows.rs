//! A row for each layer, from the top: hiding, locking, fading, folding and dragging.

use std::cmp::Reverse;

use eframe::egui::{Id, Response, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::gui::panels::PanelContext;
use crate::gui::{theme, widgets};
use crate::world::{Layer, LayerId, LayerPlace, Layers, MapKey};

const INDENT: f32 = 10.0;
const MAX_INDENT: f32 = 50.0;
const ARROW_WIDTH: f32 = 25.0;
const ROW_HEIGHT: f32 = 22.0;

/// With each group before what is in it.
fn from_the_top(layers: &Layers) -> Vec<&Layer> {
    let mut groups = Vec::new();
    let mut keyed = Vec::from_iter(layers.iter().enumerate().map(|(index, layer)| {
        groups.truncate(layer.depth);
        groups.push(Reverse(index));
        (groups.clone(), layer)
    }));
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    keyed.into_iter().map(|(_, layer)| layer).collect()
}

/// What is in a group starts further in than the group's name, which follows its arrow.
fn indent(layer: &Layer) -> f32 {
    let has_no_arrow = layer.depth > 0 && !layer.id.is_group();
    (INDENT * layer.depth as f32).min(MAX_INDENT) + if has_no_arrow { ARROW_WIDTH } else { 0.0 }
}

fn fold_key(map: MapKey, group: LayerId) -> Id {
    Id::unique(("folded group", map, group))
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, active: LayerId) {
    let (layers, map) = (panel.session.map().layers.clone(), panel.session.map().key);
    let holds_the_active = |group| {
        let branch = layers.index_of(group).map_or(0..0, |index| layers.branch(index));
        active != group && layers.index_of(active).is_some_and(|index| branch.contains(&index))
    };
    let mut folded_at = None;
    for layer in from_the_top(&layers) {
        if folded_at.is_some_and(|depth| layer.depth > depth) {
            continue;
        }
        let key = fold_key(map, layer.id);
        // The raw materials are many, and are unfolded while one of them is painted.
        let usual = layer.id == LayerId::Materials && !holds_the_active(layer.id);
        let is_folded = layer.id.is_group() && ui.data(|data| data.get_temp(key)).unwrap_or(usual);
        folded_at = is_folded.then_some(layer.depth);
        ui.push_id(layer.id, |ui| {
            ui.horizontal(|ui| {
                if show_row(ui, panel, layer, layer.id == active, is_folded) {
                    ui.data_mut(|data| data.insert_temp(key, !is_folded));
                }
            })
        });
    }
}

/// Returns whether its group was folded or unfolded.
fn show_row(
    ui: &mut Ui,
    PanelContext { session, toolbox, .. }: &mut PanelContext,
    layer: &Layer,
    is_active: bool,
    is_folded: bool,
) -> bool {
    let (id, name) = (layer.id, layer.title(session.catalog()).to_owned());
    let mut state = layer.state;
    ui.spacing_mut().button_padding.x = 4.0;
    let (eye, verb) = if state.hidden { ("eye-off", "Show") } else { ("eye", "Hide") };
    state.hidden ^=
        widgets::icon_button(ui, eye, &format!("{verb} {name}"), state.hidden).clicked();
    let (lock, verb) = if state.locked { ("lock", "Unlock") } else { ("unlock", "Lock") };
    ui.add_enabled_ui(id != LayerId::Underlay, |ui| {
        state.locked ^=
            widgets::icon_button(ui, lock, &format!("{verb} {name}"), state.locked).clicked();
    });
    ui.add_space(indent(layer));
    let (arrow, verb) = if is_folded { ("folded", "Unfold") } else { ("unfolded", "Fold") };
    let is_toggled = id.is_group()
        && widgets::icon_button(ui, arrow, &format!("{verb} {name}"), false).clicked();

    let note = match id {
        _ if layer.is_collision => "collision",
        _ if layer.upright && !matches!(id, LayerId::Objects(_)) => "upright",
        LayerId::Objects(_) => "objects",
        LayerId::Image(_) => "image",
        _ => "",
    };
    let room = vec2(ui.available_width() - 54.0, ROW_HEIGHT);
    let row = ui
        .allocate_ui(room, |ui| widgets::list_row(ui, &name, note, is_active))
        .inner
        .interact(Sense::drag());
    if row.clicked() || row.drag_started() {
        toolbox.settings.activate(id);
    }
    row.dnd_set_drag_payload(id);
    if let Some((dragged, place)) = dropped_on(ui, &row, id) {
        session.try_change("Move a layer", |draft| draft.move_layer(dragged, place));
    }

    let before = (100.0 * state.opacity).round() as u8;
    let mut percent = before;
    widgets::number(ui, &format!("Opacity of {name}"), &mut percent, 0..=100, "%")
        .on_hover_text("Opacity");
    if percent != before {
        state.opacity = f64::from(percent) / 100.0;
    }
    if state != layer.state {
        session.adjust(format!("Change the {name} layer"), |draft| {
            draft.change_layer(id, |layer| layer.state = state)
        });
    }
    is_toggled
}

/// Marks where a layer that is dragged over this row would go. Returns it once it is let go.
fn dropped_on(ui: &Ui, row: &Response, id: LayerId) -> Option<(LayerId, LayerPlace)> {
    let dragged = *row.dnd_hover_payload::<LayerId>().filter(|dragged| **dragged != id)?;
    let share = (ui.ctx().pointer_latest_pos()?.y - row.rect.top()) / row.rect.height();
    let place = match share {
        0.25..0.75 if id.is_group() => LayerPlace::Inside(id),
        ..0.5 => LayerPlace::Above(id),
        _ => LayerPlace::Below(id),
    };
    let (painter, stroke) = (ui.painter(), Stroke::new(2.0, theme::colours(ui).accent));
    match place {
        LayerPlace::Above(_) => painter.hline(row.rect.x_range(), row.rect.top(), stroke),
        LayerPlace::Below(_) => painter.hline(row.rect.x_range(), row.rect.bottom(), stroke),
        LayerPlace::Inside(_) => painter.rect_stroke(row.rect, 5.0, stroke, StrokeKind::Inside),
    };
    row.dnd_release_payload::<LayerId>().map(|_| (dragged, place))
}
