//! Finding a tile, and putting another in its place.

use eframe::egui::{Rect, Ui, vec2};

use super::{Dialog, buttons, modal};
use crate::document::Version;
use crate::edit::{SearchScope, TileUses, find_tile};
use crate::grid::CellSet;
use crate::gui::background::Derived;
use crate::gui::tile_sheets::TileSheets;
use crate::gui::tilesets::{SheetView, ShownSheet, tabs};
use crate::gui::{App, Editor, widgets};
use crate::storage::ReadError;
use crate::world::{Gid, LayerId};

const WIDTH: f32 = 560.0;

pub struct ReplaceTile {
    /// The one to find, and the one to put in its place.
    tiles: [Gid; 2],
    /// Which of those a click on the sheet sets.
    chosen: usize,
    scope: SearchScope,
    view: SheetView,
    found: Derived<(Version, Gid, SearchScope), Result<Vec<TileUses>, ReadError>>,
}

impl ReplaceTile {
    /// It finds the tile in hand.
    pub fn new(editor: &Editor) -> Self {
        let scope = if editor.has_selection() { SearchScope::Selection } else { SearchScope::Map };
        Self {
            tiles: [Gid(editor.toolbox.settings.tile.number()); 2],
            chosen: 1,
            scope,
            view: SheetView::default(),
            found: Derived::default(),
        }
    }

    fn show_tiles(&mut self, ui: &mut Ui, sheets: &TileSheets) {
        for (index, label) in ["Find", "Replace with"].into_iter().enumerate() {
            let (response, room): (_, Rect) =
                widgets::tile(ui, vec2(96.0, 76.0), label, self.chosen == index);
            sheets.paint_tile(ui.painter(), self.tiles[index], room);
            if response.clicked() {
                self.chosen = index;
            }
        }
    }
}

impl Dialog for ReplaceTile {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(Editor { session, toolbox, pictures, .. }) = app.tabs.current_mut() else {
            return false;
        };
        let (Some(tiling), Some(sheets)) = (session.map().tiling.clone(), pictures.tiles()) else {
            return false;
        };
        let key = (session.version(), self.tiles[0], self.scope);
        self.found.follow(&app.context, key, |&(_, gid, scope)| {
            let (world, map, selection) =
                (session.world().clone(), session.map_index(), session.selection().clone());
            move || find_tile(&world, map, &selection, gid, scope)
        });
        let count = self.found.current(&key).map(|found| {
            found
                .as_ref()
                .map(|found| found.iter().map(TileUses::count).sum::<u64>())
                .map_err(Clone::clone)
        });
        let layer = toolbox.settings.active_layer();
        let scopes = [
            (!session.selection().is_empty()).then_some((SearchScope::Selection, "The selection")),
            (layer.is_tiles() || matches!(layer, LayerId::Objects(_)))
                .then_some((SearchScope::Layer(layer), "This layer")),
            Some((SearchScope::Map, "This map")),
            (session.world().maps().len() > 1).then_some((SearchScope::World, "The world")),
        ];
        let height = (app.context.content_rect().height() - 330.0).clamp(120.0, 360.0);
        let ([replaces, selects, closes], dismissed) =
            modal(&app.context, "Find and replace a tile", WIDTH, |ui| {
                ui.horizontal(|ui| {
                    self.show_tiles(ui, sheets);
                    ui.vertical(|ui| {
                        widgets::segments(ui, &mut self.scope, scopes.into_iter().flatten());
                        ui.label(match &count {
                            Some(Ok(count)) => {
                                format!("Found {}.", widgets::counted(*count, "time"))
                            }
                            Some(Err(error)) => error.to_string(),
                            None => "Searching…".into(),
                        });
                        ui.weak("Each keeps its flips.");
                    });
                });
                let tileset = tiling.tileset_of(self.tiles[self.chosen]).map(|own| own.id);
                let first = ui.horizontal_wrapped(|ui| tabs::show(ui, session, tileset)).inner;
                let shown = ShownSheet {
                    name: "Tiles to find and replace",
                    tiling: &tiling,
                    sheets,
                    tileset: tileset.unwrap_or_default(),
                    chosen: &[self.tiles[self.chosen]],
                };
                let clicked = ui.allocate_ui(vec2(WIDTH, height), |ui| {
                    ui.set_height(height);
                    self.view.show(ui, shown)
                });
                let clicked = clicked
                    .inner
                    .and_then(|choice| choice.tiles.last().copied())
                    .filter(|gid| gid.0 != 0);
                self.tiles[self.chosen] = first.or(clicked).unwrap_or(self.tiles[self.chosen]);
                let is_found = matches!(count, Some(Ok(1..)));
                buttons(ui, |ui| {
                    [
                        ui.add_enabled_ui(is_found && self.tiles[0] != self.tiles[1], |ui| {
                            widgets::primary_button(ui, "Replace")
                        })
                        .inner
                        .clicked(),
                        ui.add_enabled_ui(is_found, |ui| widgets::plain_button(ui, "Select them"))
                            .inner
                            .clicked(),
                        widgets::plain_button(ui, "Cancel").clicked(),
                    ]
                })
            });
        if let Some(Ok(found)) = self.found.current(&key).filter(|_| selects)
            && let Some(uses) = found.iter().find(|uses| uses.map == session.map_index())
        {
            session.select(
                "Select a tile's cells",
                uses.cells.iter().fold(CellSet::default(), |all, (_, cells)| all.union(cells)),
            );
            toolbox.marks.choose_objects(uses.objects.clone());
        }
        if replaces {
            let (tiles, scope) = (self.tiles, self.scope);
            app.change_in_background("Replace a tile", move |draft| {
                draft.replace_tile(tiles, scope).map(drop)
            });
        }
        !(replaces || selects || closes || dismissed)
    }
}
