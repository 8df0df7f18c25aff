//! Offering back the work that an earlier run left unsaved.

use std::sync::Arc;
use std::time::SystemTime;

use eframe::egui::{Context, ScrollArea, Sense, TextureHandle, Ui, vec2};

use super::{Dialog, buttons, modal};
use crate::art::{ArtSet, TileArt};
use crate::document::{Abandoned, Recovered};
use crate::gui::background::Derived;
use crate::gui::{App, sprites, theme, widgets};
use crate::render::{Scene, picture};

const THUMBNAIL: [f32; 2] = [168.0, 112.0];

/// The work with its picture, or why it cannot be had.
type RecoveredPreview = Result<(Recovered, Option<TextureHandle>), String>;

struct Offer {
    work: Arc<Abandoned>,
    read: Derived<(), RecoveredPreview>,
    /// Discarding cannot be undone, so it takes a second click.
    is_doomed: bool,
}

#[derive(Clone, Copy)]
enum RescueAnswer {
    Recover,
    Discard,
}

pub struct Rescue(Vec<Offer>);

impl Rescue {
    pub fn new(abandoned: Vec<Abandoned>) -> Self {
        Self(
            abandoned
                .into_iter()
                .map(|work| Offer { work: work.into(), read: Derived::default(), is_doomed: false })
                .collect(),
        )
    }
}

fn read(context: &Context, work: &Abandoned) -> RecoveredPreview {
    let recovered = work.read().map_err(|error| error.to_string())?;
    let (base, last) = (&recovered.base.world, &recovered.last);
    let changed = last
        .maps()
        .zip(base.maps())
        .find(|(map, old)| map.key != old.key || !map.changes_since(old).is_empty());
    let map = changed.map_or(last.map(0), |(map, _)| map);
    let (art, tiles) = (ArtSet::shared(&last.catalog), TileArt::of(map));
    let drawn =
        picture(&Scene { tiles: tiles.as_ref(), ..Scene::new(map, &art) }, 2 * THUMBNAIL[0] as u32);
    let thumbnail = drawn.ok().map(|drawn| sprites::picture_texture(context, &drawn));
    Ok((recovered, thumbnail))
}

fn age(then: SystemTime) -> String {
    let minutes = then.elapsed().map_or(0, |age| age.as_secs() / 60);
    let units = [(24 * 60, "day"), (60, "hour"), (1, "minute")];
    units
        .into_iter()
        .find(|(length, _)| minutes >= *length)
        .map_or("a moment".into(), |(length, unit)| widgets::counted(minutes / length, unit))
}

impl Offer {
    fn show(&mut self, ui: &mut Ui) -> Option<RescueAnswer> {
        let (context, work) = (ui.ctx().clone(), self.work.clone());
        let found = self.read.follow(ui.ctx(), (), |()| move || read(&context, &work));
        let (room, _) = ui.allocate_exact_size(THUMBNAIL.into(), Sense::hover());
        ui.painter().rect_filled(room, 6.0, theme::colours(ui).canvas);
        if let Some(Ok((_, Some(thumbnail)))) = found {
            sprites::paint_fitted(ui.painter(), thumbnail, room.shrink2(vec2(4.0, 4.0)));
        }
        let label = &self.work.label;
        let details = ui.vertical(|ui| {
            ui.strong(&label.name);
            ui.weak(label.origin().map_or("Never saved".into(), |path| path.display().to_string()));
            ui.weak(format!("Last changed {} ago", age(self.work.last_changed)));
            if let Some(Err(fault) | Ok((Recovered { warning: Some(fault), .. }, _))) = found {
                ui.colored_label(theme::colours(ui).warning, fault);
            }
            let answers = ui.horizontal(|ui| {
                let recovers = ui
                    .add_enabled_ui(matches!(found, Some(Ok(_))), |ui| {
                        widgets::primary_button(ui, "Recover")
                    })
                    .inner
                    .clicked();
                let discards = ui
                    .add_enabled_ui(found.is_some(), |ui| {
                        widgets::plain_button(
                            ui,
                            if self.is_doomed { "Discard for good" } else { "Discard" },
                        )
                    })
                    .inner
                    .clicked();
                recovers
                    .then_some(RescueAnswer::Recover)
                    .or((discards && std::mem::replace(&mut self.is_doomed, true))
                        .then_some(RescueAnswer::Discard))
            });
            answers.inner
        });
        details.inner
    }
}

impl Dialog for Rescue {
    fn show(&mut self, app: &mut App) -> bool {
        let ((answer, later), dismissed) = modal(
            &app.context,
            "Recover unsaved work?",
            520.0,
            |ui| {
                ui.label("Tilewright ended before this was saved. Recovering it changes no file until you save.");
                ui.add_space(6.0);
                let offers = ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
                    self.0
                        .iter_mut()
                        .enumerate()
                        .filter_map(|(index, offer)| {
                            Some((index, ui.horizontal_top(|ui| offer.show(ui)).inner?))
                        })
                        .last()
                });
                (
                    offers.inner,
                    buttons(ui, |ui| widgets::plain_button(ui, "Ask me next time").clicked()),
                )
            },
        );
        if let Some((index, answer)) = answer {
            let Offer { work, read, .. } = self.0.remove(index);
            match (answer, Arc::into_inner(work), read.latest()) {
                (RescueAnswer::Recover, Some(work), Some(Ok((recovered, _)))) => {
                    app.recover(work, recovered.clone())
                }
                (RescueAnswer::Discard, Some(work), _) => work.discard(),
                _ => {}
            }
        }
        !(self.0.is_empty() || later || dismissed)
    }
}
