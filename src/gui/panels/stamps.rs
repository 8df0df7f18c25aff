//! The library of stamps that a world keeps.

use std::sync::Arc;

use eframe::egui::{Align2, Button, FontId, Rect, Sense, TextureHandle, Ui, Vec2, vec2};
use rustc_hash::FxHashMap;

use super::PanelContext;
use crate::art::{ArtSet, TileArt, TileBasis};
use crate::edit::Draft;
use crate::gui::background::Derived;
use crate::gui::commands::edit::KEEP_STAMP;
use crate::gui::files::Purpose;
use crate::gui::pictures::Pictures;
use crate::gui::{sprites, theme, widgets};
use crate::render::{Scene, thumbnail};
use crate::tools::Tool;
use crate::world::{Catalog, Map, MapKey, StampEntry};

const THUMBNAIL_SIDE: u32 = 128;
const TILE: Vec2 = Vec2::new(88.0, 80.0);

/// All that a stamp's picture can change with.
type ThumbnailBasis = (Option<TileBasis>, Arc<Catalog>);

#[derive(Default)]
pub struct StampsPanel {
    /// The name of the one whose details are shown.
    chosen: String,
    /// It has just been kept, and its name is to be typed.
    is_new: bool,
    thumbnails: FxHashMap<MapKey, Derived<ThumbnailBasis, Option<TextureHandle>>>,
}

impl StampsPanel {
    pub fn choose(&mut self, name: String, is_new: bool) {
        (self.chosen, self.is_new) = (name, is_new);
    }

    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let world = panel.session.world().clone();
        let can_keep = panel.toolbox.settings.tool() == Tool::Stamp
            || !panel.session.selection().is_empty()
            || !panel.toolbox.marks.objects.is_empty();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            KEEP_STAMP.button(
                ui,
                widgets::labelled_button(ui, "plus", "Keep"),
                can_keep,
                panel.orders,
            );
            if ui.button("Import…").accessible_name("Import stamps").clicked() {
                panel.orders.later(|app| app.ask_for_file(Purpose::OpenStamps));
            }
            if ui
                .add_enabled(world.stamps().next().is_some(), Button::new("Share…"))
                .accessible_name("Share the stamps")
                .clicked()
            {
                panel.orders.later(|app| app.ask_for_file(Purpose::SaveStamps));
            }
        });
        if world.stamps().next().is_none() {
            return drop(ui.weak("Select a house or a grove, with all its layers and objects, and keep it. Stamps are saved with the world."));
        }
        let mut groups = Vec::<Vec<(usize, &Map, &StampEntry)>>::new();
        for stamp in world.stamps() {
            match groups.iter_mut().find(|group| group[0].2.name == stamp.2.name) {
                Some(group) => group.push(stamp),
                None => groups.push(vec![stamp]),
            }
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            for variants in &groups {
                let (_, map, StampEntry { name, .. }) = variants[0];
                let (response, room) = widgets::tile(ui, TILE, name, *name == self.chosen);
                self.paint_thumbnail(ui, map, panel.pictures, room);
                let key =
                    variants.iter().find_map(|(.., entry)| entry.key).map(|key| key.to_string());
                let count = (variants.len() > 1).then(|| format!("×{}", variants.len()));
                for (note, corner) in [(key, Align2::LEFT_TOP), (count, Align2::RIGHT_TOP)] {
                    ui.painter().text(
                        corner.pos_in_rect(&room),
                        corner,
                        note.unwrap_or_default(),
                        FontId::proportional(11.5),
                        theme::colours(ui).strong_text,
                    );
                }
                if response.accessible_name(format!("Stamp {name}")).clicked() {
                    let name = name.clone();
                    self.choose(name.clone(), false);
                    panel.orders.later(|app| app.take_up_stamp(name));
                }
            }
        });
        if let Some(variants) = groups.iter().find(|group| group[0].2.name == self.chosen) {
            ui.separator();
            widgets::form("stamp").show(ui, |ui| self.details(ui, panel, variants, can_keep));
        }
    }

    fn paint_thumbnail(&mut self, ui: &Ui, map: &Map, pictures: &Pictures, room: Rect) {
        if !ui.is_rect_visible(room) {
            return;
        }
        let basis = (TileBasis::of(map), pictures.sprites.art.catalog.clone());
        let texture = self.thumbnails.entry(map.key).or_default().follow_gently(
            ui.ctx(),
            basis,
            |(basis, _)| {
                let (context, map, basis, art): (_, _, _, Arc<ArtSet>) =
                    (ui.ctx().clone(), map.clone(), basis.clone(), pictures.sprites.art.clone());
                let known = pictures.tiles().map(|tiles| tiles.art.clone());
                move || {
                    let tiles = basis.map(|basis| TileArt::load(&basis, known.as_deref()));
                    let drawn = thumbnail(
                        &Scene { tiles: tiles.as_ref(), ..Scene::new(&map, &art) },
                        THUMBNAIL_SIDE,
                    )
                    .ok()?;
                    Some(sprites::picture_texture(&context, &drawn))
                }
            },
        );
        if let Some(Some(texture)) = texture {
            sprites::paint_fitted(ui.painter(), texture, room);
        }
    }

    fn details(
        &mut self,
        ui: &mut Ui,
        panel: &mut PanelContext,
        variants: &[(usize, &Map, &StampEntry)],
        can_keep: bool,
    ) {
        let (name, session) = (self.chosen.clone(), &mut *panel.session);
        let change_all = |draft: &mut Draft, change: &dyn Fn(&mut StampEntry)| {
            variants.iter().for_each(|(index, ..)| draft.change_stamp(*index, change))
        };
        let (field, entered) = widgets::row(ui, "Name", |ui| {
            widgets::entered_text(ui, "Name of the stamp", &name, 176.0)
        });
        if std::mem::take(&mut self.is_new) {
            widgets::select_text(ui, &field, &name);
        }
        if let Some(new) = entered.map(|new| new.trim().to_owned()).filter(|new| !new.is_empty()) {
            session.change("Rename a stamp", |draft| {
                change_all(draft, &|entry| entry.name.clone_from(&new))
            });
            self.chosen = new;
        }
        let keys = Vec::from_iter(
            [(None, "None".into())]
                .into_iter()
                .chain((1..=9).map(|key| (Some(key), key.to_string()))),
        );
        let key = variants.iter().find_map(|(.., entry)| entry.key);
        if let Some(key) = widgets::row(ui, "Key", |ui| {
            widgets::mixed_drop_down(ui, "Key of the stamp", 80.0, Some(key), &keys)
        }) {
            session.change("Set a stamp's key", |draft| {
                draft.free_stamp_key(key);
                change_all(draft, &|entry| entry.key = key);
            });
        }
        for (number, &(index, map, entry)) in (1..).zip(variants) {
            widgets::row(ui, if number == 1 { "Variants" } else { "" }, |ui| {
                self.paint_thumbnail(
                    ui,
                    map,
                    panel.pictures,
                    ui.cursor()
                        .with_max_x(ui.cursor().left() + 48.0)
                        .with_max_y(ui.cursor().top() + 32.0),
                );
                ui.allocate_exact_size(vec2(48.0, 32.0), Sense::hover());
                let (field, weight) = widgets::mixed_number(
                    ui,
                    &format!("Weight of variant {number}"),
                    Some(entry.weight),
                    0..=1000,
                    "×",
                );
                field.on_hover_text("Its chance among the variants");
                if let Some(weight) = weight {
                    session.adjust("Set a variant's weight", |draft| {
                        draft.change_stamp(index, |entry| entry.weight = weight)
                    });
                }
                if widgets::icon_button(ui, "trash", &format!("Delete variant {number}"), false)
                    .clicked()
                {
                    session.change("Delete a stamp", |draft| draft.delete_map(index));
                }
            });
        }
        let add = widgets::row(ui, "", |ui| {
            ui.add_enabled(can_keep, Button::new("Add the selection as a variant"))
        });
        if add.clicked() {
            panel.orders.later(|app| app.store_stamp(Some(name), None));
        }
    }
}
