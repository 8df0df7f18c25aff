//! The catalog's window, which stays open beside the map so that each change shows at once.

mod art;
mod forms;
mod movement;

use std::sync::Arc;

use eframe::egui::{Align2, Button, Context, ScrollArea, Ui, vec2};
use strum::VariantArray;

use super::command::Orders;
use super::commands::map::SAVE_CATALOG;
use super::sprites::Sprites;
use super::widgets;
use crate::document::Session;
use crate::edit::CatalogEntry;
use crate::grid::Projection;
use crate::render::Swatch;
use crate::tools::{PaletteTab, Settings};
use crate::world::{Catalog, Code, List};

const LIST_WIDTH: f32 = 240.0;
const FORM_WIDTH: f32 = 380.0;
const HEIGHT: f32 = 400.0;

#[derive(Default)]
pub struct CatalogWindow {
    open: bool,
    list: List,
    code: Code,
    /// The kind has just been added, so it is wanted in view and in hand, and its name is to be typed.
    is_new: bool,
}

/// The kind whose form is shown, and what the form needs.
struct EditedKind<'a> {
    list: List,
    code: Code,
    /// As it was when the frame began.
    catalog: Arc<Catalog>,
    session: &'a mut Session,
    sprites: &'a Sprites,
    orders: &'a mut Orders,
}

impl EditedKind<'_> {
    /// Changes in a row to one kind make one step.
    fn adjust<T>(&mut self, verb: &str, change: impl FnOnce(&mut Catalog) -> T) -> Option<T> {
        let (list, code) = (self.list, self.code);
        let name = self.session.document.world().catalog.name_of(list, code).unwrap_or_default();
        self.session
            .try_adjust(format!("{verb} {name}"), |draft| Ok(draft.change_kind(list, code, change)))
    }
}

impl CatalogWindow {
    pub fn toggle(&mut self, settings: &Settings) {
        (self.open, self.list, self.code) =
            (!self.open, settings.tab.list().unwrap_or(List::Things), settings.kind());
    }

    pub fn open_at(&mut self, list: List, code: Code) {
        (self.open, self.list, self.code) = (true, list, code);
    }

    pub fn add(&mut self, session: &mut Session, list: List) {
        let label = format!("Add to the {}", list.to_string().to_lowercase());
        if let Some(code) = session.try_change(label, |draft| draft.add_kind(list)) {
            *self = Self { open: true, list, code, is_new: true };
        }
    }

    pub fn show(
        &mut self,
        context: &Context,
        session: &mut Session,
        settings: &mut Settings,
        sprites: &Sprites,
        orders: &mut Orders,
    ) {
        let mut open = self.open;
        widgets::tool_window(context, "Catalog", &mut open).resizable(false).show(context, |ui| {
            let shown = self.list;
            ui.scope(|ui| {
                ui.spacing_mut().button_padding.x = 5.0;
                widgets::segments(
                    ui,
                    &mut self.list,
                    List::VARIANTS.iter().map(|&list| (list, list.to_string())),
                );
            });
            ui.add_space(4.0);
            let catalog = session.catalog().clone();
            if self.list != shown || catalog.name_of(self.list, self.code).is_none() {
                self.code =
                    catalog.list(self.list).names().first().map_or(Code::NONE, |(first, _)| *first);
            }
            let is_new = std::mem::take(&mut self.is_new);
            if let Some(&layer) =
                PaletteTab::VARIANTS.iter().find(|layer| is_new && layer.list() == Some(self.list))
            {
                settings.choose(layer, self.code);
            }
            let mut subject =
                EditedKind { list: self.list, code: self.code, catalog, session, sprites, orders };
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| self.show_list(ui, &mut subject, is_new));
                ui.add_space(6.0);
                ui.vertical(|ui| {
                    ui.set_width(FORM_WIDTH);
                    let scroll = ScrollArea::vertical()
                        .id_salt((subject.list as u8, subject.code))
                        .auto_shrink(false);
                    scroll
                        .min_scrolled_height(HEIGHT)
                        .max_height(HEIGHT)
                        .show(ui, |ui| forms::show(ui, &mut subject, is_new));
                    widgets::ends(
                        ui,
                        |_| (),
                        |ui| {
                            SAVE_CATALOG.button(
                                ui,
                                Button::new("Save for new worlds…"),
                                true,
                                subject.orders,
                            )
                        },
                    );
                });
            });
        });
        self.open = open;
    }

    fn show_list(&mut self, ui: &mut Ui, subject: &mut EditedKind, is_new: bool) {
        ui.set_width(LIST_WIDTH);
        let (catalog, list, code) = (subject.catalog.clone(), subject.list, subject.code);
        let names = catalog.list(list).names();
        ScrollArea::vertical()
            .id_salt(list as u8)
            .auto_shrink(false)
            .min_scrolled_height(HEIGHT)
            .max_height(HEIGHT)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for &(own, name) in &names {
                    let row = widgets::indented_row(ui, 31.0, name, "", own == code);
                    if ui.is_rect_visible(row.rect) {
                        let picture = Align2::LEFT_CENTER.align_size_within_rect(
                            vec2(24.0, 23.0),
                            row.rect.translate(vec2(5.0, 0.0)),
                        );
                        subject.sprites.paint_swatch(
                            ui.painter(),
                            Swatch::of_kind(&catalog, list, own, None),
                            Projection::Overhead,
                            picture,
                        );
                    }
                    if row.clicked() {
                        self.code = own;
                    } else if is_new && own == code {
                        row.scroll_to_me(None);
                    }
                }
            });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if ui
                .add(
                    Button::new((widgets::sized_icon(ui, "plus", 14.0), "Add"))
                        .image_tint_follows_text_color(true),
                )
                .accessible_name("Add a kind")
                .clicked()
            {
                subject
                    .orders
                    .on_map(move |editor| editor.catalog_window.add(&mut editor.session, list));
            }
            let Some(index) = names.iter().position(|(own, _)| *own == code) else { return };
            let above = index.checked_sub(1).map(|above| names[above].0);
            for (icon, label, demoted) in [
                ("up", "Move it up", above),
                ("down", "Move it down", (index + 1 < names.len()).then_some(code)),
            ] {
                let button = ui
                    .add_enabled_ui(demoted.is_some(), |ui| {
                        widgets::icon_button(ui, icon, label, false)
                    })
                    .inner;
                if let Some(demoted) = demoted.filter(|_| button.clicked()) {
                    subject.adjust("Move", |catalog| catalog.list_mut(list).demote(demoted));
                }
            }
            if widgets::icon_button(ui, "trash", "Delete this kind", false).clicked() {
                subject.orders.later(move |app| app.delete_kind(CatalogEntry::Kind(list, code)));
            }
        });
    }
}
