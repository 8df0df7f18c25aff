//! The frames of a tile's animation.
//!
//! With several tiles chosen, each gets the first one's frames, as far along the sheet as it is itself.

use std::time::Duration;

use eframe::egui::{Button, Sense, Ui, Vec2};

use super::window::EditedTiles;
use crate::gui::widgets;
use crate::world::{AnimationFrame, Gid};

const USUAL_MILLISECONDS: u32 = 200;
const LABEL: &str = "Change an animation";

fn frames_of(subject: &EditedTiles) -> Vec<AnimationFrame> {
    subject.first().map(|tile| tile.animation.clone()).unwrap_or_default()
}

fn set_frames(subject: &mut EditedTiles, frames: &[AnimationFrame]) {
    let (first, tileset) = (subject.number(), subject.set.tileset.clone());
    subject.adjust(LABEL, |number, tile| {
        let moved = frames.iter().filter_map(|frame| {
            Some(AnimationFrame { tile: (frame.tile + number).checked_sub(first)?, ..*frame })
        });
        tile.animation = moved.filter(|frame| tileset.has_tile(frame.tile)).collect();
    });
}

/// An animation that has no frames yet starts with its own tile.
pub(super) fn add_frames(subject: &mut EditedTiles, tiles: &[Gid]) {
    let mut frames = frames_of(subject);
    let milliseconds = frames.last().map_or(USUAL_MILLISECONDS, |last| last.milliseconds);
    let own = Some(subject.chosen[0]).filter(|own| frames.is_empty() && tiles.first() != Some(own));
    let of_this_set = own.iter().chain(tiles).filter(|&&gid| {
        subject.tiling.tileset_of(gid).is_some_and(|own| own.id == subject.set.tileset.id)
    });
    frames.extend(
        of_this_set
            .map(|gid| AnimationFrame { tile: gid.number() - subject.set.first, milliseconds }),
    );
    set_frames(subject, &frames);
}

pub(super) fn show(ui: &mut Ui, subject: &mut EditedTiles, adds_frames: &mut bool) {
    widgets::caption(ui, "Animation");
    let mut frames = frames_of(subject);
    ui.horizontal(|ui| {
        let label = if *adds_frames { "Click tiles, then here" } else { "Add frames" };
        *adds_frames ^= ui
            .add(Button::new(label).selected(*adds_frames))
            .accessible_name("Add frames")
            .clicked();
        if !*adds_frames
            && frames.is_empty()
            && subject.chosen.len() > 1
            && ui
                .button("Play these in turn")
                .on_hover_text("The first tile gets them all as its frames")
                .clicked()
        {
            let all = subject.chosen;
            subject.chosen = &all[..1];
            add_frames(subject, all);
            subject.chosen = all;
        }
        if !frames.is_empty() {
            let (room, _) = ui.allocate_exact_size(Vec2::new(64.0, 40.0), Sense::hover());
            let sprite = subject
                .sheets
                .art
                .sprite_at(subject.chosen[0], Some((ui.ctx().time() * 1e3) as u64));
            subject.sheets.paint_sprite(ui.painter(), sprite, [false; 3], room);
            if let Some(lasts) = sprite.lasts.filter(|_| ui.is_rect_visible(room)) {
                ui.ctx().request_repaint_after(Duration::from_millis(
                    u64::from(lasts.get()) + crate::gui::canvas::FRAME_MILLISECONDS,
                ));
            }
        }
    });
    let before = frames.clone();
    for (index, frame) in before.iter().enumerate() {
        ui.horizontal(|ui| {
            let (room, _) = ui.allocate_exact_size(Vec2::new(36.0, 24.0), Sense::hover());
            subject.sheets.paint_sprite(
                ui.painter(),
                subject.sheets.art.still(Gid(subject.set.first.saturating_add(frame.tile))),
                [false; 3],
                room,
            );
            let (name, length) = (format!("frame {}", index + 1), frames.len());
            if let Some(given) = widgets::mixed_number(
                ui,
                &format!("Length of {name}"),
                Some(frame.milliseconds),
                1..=600_000,
                " ms",
            )
            .1
            {
                // While they are all as long as each other, the first one stands for them all.
                let is_even = index == 0
                    && before.iter().all(|other| other.milliseconds == frame.milliseconds);
                for own in frames.iter_mut().skip(index).take(if is_even { length } else { 1 }) {
                    own.milliseconds = given;
                }
            }
            if ui
                .add_enabled_ui(index > 0, |ui| {
                    widgets::icon_button(ui, "up", &format!("Move {name} earlier"), false)
                })
                .inner
                .clicked()
            {
                frames.swap(index - 1, index);
            }
            if widgets::icon_button(ui, "trash", &format!("Delete {name}"), false).clicked() {
                frames.remove(index);
            }
        });
    }
    if frames != before {
        set_frames(subject, &frames);
    }
}
