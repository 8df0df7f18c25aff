//! The tileset editor, which stays open beside the map so that each change shows at once.

use eframe::egui::{Context, Frame, Panel, ScrollArea, Ui};

use super::auto_tile_page::AutoTilePage;
use super::{SheetView, ShownSheet, animation, collision, regions, sheet_form, tabs, tile_form};
use crate::document::Session;
use crate::gui::command::Orders;
use crate::gui::tile_sheets::TileSheets;
use crate::gui::widgets;
use crate::world::{Gid, MapTileset, Tile, Tiling};

const FORM_WIDTH: f32 = 290.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Tiles,
    Tileset,
    AutoTiling,
    Regions,
}

#[derive(Default)]
pub struct TilesetWindow {
    open: bool,
    page: Page,
    /// All of one tileset, and never empty once it has been shown.
    chosen: Vec<Gid>,
    view: SheetView,
    /// A click on the sheet adds a frame to the animation.
    adds_frames: bool,
    collision: collision::CollisionEditor,
    auto_tiling: AutoTilePage,
}

/// The tiles whose form is shown, and what the form needs.
pub(super) struct EditedTiles<'a> {
    pub set: &'a MapTileset,
    pub tiling: &'a Tiling,
    pub chosen: &'a [Gid],
    pub sheets: &'a TileSheets,
    pub session: &'a mut Session,
    pub orders: &'a mut Orders,
}

impl<'a> EditedTiles<'a> {
    /// The number in its set of the first one, which stands for them all.
    pub fn number(&self) -> u32 {
        self.chosen[0].number() - self.set.first
    }

    pub fn first(&self) -> Option<&'a Tile> {
        self.tiling.tile(self.chosen[0])
    }

    /// Changes in a row with one label make one step. `change` is given each tile's number.
    pub fn adjust(&mut self, label: &str, change: impl Fn(u32, &mut Tile)) {
        self.session.try_adjust(label, |draft| draft.change_tiles(self.chosen, change));
    }
}

impl TilesetWindow {
    pub fn open_at(&mut self, tiles: Vec<Gid>) {
        (self.open, self.adds_frames) = (true, false);
        self.chosen =
            tiles.into_iter().map(|gid| Gid(gid.number())).filter(|gid| gid.0 != 0).collect();
    }

    /// `set` is an index into the sets of the tileset that has the tiles.
    pub fn open_for_auto_tiling(&mut self, tiles: Vec<Gid>, set: usize) {
        self.open_at(tiles);
        (self.page, self.auto_tiling.set, self.auto_tiling.chooses_tiles) =
            (Page::AutoTiling, set, false);
    }

    pub fn show(
        &mut self,
        context: &Context,
        session: &mut Session,
        sheets: Option<&TileSheets>,
        orders: &mut Orders,
    ) {
        let (true, Some(sheets), Some(tiling)) = (self.open, sheets, session.map().tiling.clone())
        else {
            return;
        };
        let known = self
            .chosen
            .first()
            .and_then(|&gid| tiling.find_tile(gid))
            .map(|(set, _)| &tiling.tilesets[set]);
        let Some(set) = known.or(tiling.own_tilesets().next()) else { return self.open = false };
        self.chosen.retain(|&gid| {
            tiling.has_tile(gid)
                && tiling.tileset_of(gid).is_some_and(|own| own.id == set.tileset.id)
        });
        if self.chosen.is_empty() {
            self.chosen.push(set.lowest_gid());
        }
        let mut open = true;
        let window = widgets::tool_window(context, "Tileset", &mut open)
            .default_size([820.0, (context.content_rect().height() - 170.0).min(600.0)])
            .min_size([740.0, 300.0]);
        window.show(context, |ui| {
            let turned_to =
                ui.horizontal_wrapped(|ui| tabs::show(ui, session, Some(set.tileset.id))).inner;
            self.show_pages(ui, set);
            let chosen = self.chosen.clone();
            let mut subject =
                EditedTiles { set, tiling: &tiling, chosen: &chosen, sheets, session, orders };
            let margin = eframe::egui::Margin { left: 10, ..Default::default() };
            let form = Panel::right("tileset form")
                .resizable(false)
                .exact_size(FORM_WIDTH)
                .frame(Frame::new().inner_margin(margin));
            form.show(ui, |ui| self.form(ui, &mut subject));
            let margin = eframe::egui::Margin { right: 8, ..Default::default() };
            eframe::egui::CentralPanel::default()
                .frame(Frame::new().inner_margin(margin))
                .show(ui, |ui| self.sheet(ui, &mut subject));
            if let Some(first) = turned_to {
                self.open_at(vec![first]);
            }
        });
        self.open = open;
    }

    fn show_pages(&mut self, ui: &mut Ui, set: &MapTileset) {
        let mut pages = vec![
            (Page::Tiles, "Chosen tiles"),
            (Page::Tileset, "Whole tileset"),
            (Page::AutoTiling, "Auto-tiling"),
            (Page::Regions, "Regions"),
        ];
        pages.truncate(if set.tileset.sheet.is_some() { 4 } else { 3 });
        if pages.iter().all(|(page, _)| *page != self.page) {
            self.page = Page::Tiles;
        }
        widgets::segments(ui, &mut self.page, pages);
        ui.separator();
    }

    fn form(&mut self, ui: &mut Ui, subject: &mut EditedTiles) {
        ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(
            ui,
            |ui| match self.page {
                Page::Tiles => {
                    tile_form::show(ui, subject);
                    animation::show(ui, subject, &mut self.adds_frames);
                    self.collision.show(ui, subject);
                }
                Page::Tileset => sheet_form::show(ui, subject),
                Page::AutoTiling => self.auto_tiling.show_form(ui, subject),
                Page::Regions => regions::explain(ui),
            },
        );
    }

    fn sheet(&mut self, ui: &mut Ui, subject: &mut EditedTiles) {
        if self.page == Page::Regions {
            return regions::show(ui, subject);
        }
        if self.page == Page::AutoTiling {
            if let Some(tiles) = self.auto_tiling.show_sheet(ui, subject, &mut self.view) {
                self.open_at(tiles);
            }
            return;
        }
        let EditedTiles { set, tiling, sheets, chosen, .. } = *subject;
        let shown =
            ShownSheet { name: "Tiles to edit", tiling, sheets, tileset: set.tileset.id, chosen };
        let Some(choice) = self.view.show(ui, shown) else { return };
        if !self.adds_frames || self.page != Page::Tiles {
            self.open_at(choice.tiles);
        } else if ui.input(|input| input.pointer.any_released()) {
            animation::add_frames(subject, &choice.tiles);
        }
    }
}
