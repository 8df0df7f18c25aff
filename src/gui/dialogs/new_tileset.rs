//! Adding a tileset to the shown map.

use eframe::egui::Key;

use super::{Dialog, NewMap, TilesetChoice, buttons, modal};
use crate::gui::tilesets::TestIsland;
use crate::gui::{App, Editor, widgets};
use crate::tools::PaletteTab;
use crate::world::Slicing;

pub struct NewTileset {
    choice: TilesetChoice,
    island: TestIsland,
    is_first_shown: bool,
}

impl NewTileset {
    pub fn new(choice: TilesetChoice) -> Self {
        Self { choice, island: TestIsland::default(), is_first_shown: true }
    }
}

#[derive(PartialEq)]
enum Answer {
    Add,
    NewMap,
    Cancel,
}

impl Dialog for NewTileset {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(editor) = app.tabs.current_mut() else { return false };
        let Editor { session, toolbox, .. } = editor;
        let own = session
            .map()
            .tiling
            .as_ref()
            .filter(|tiling| !tiling.tilesets.is_empty())
            .map(|tiling| tiling.tile_size);
        // Terrain would make a Tiled map more than that.
        self.choice.draws &= !(self.is_first_shown && session.document.is_tiled());
        let is_first_shown = std::mem::take(&mut self.is_first_shown);
        if let Some(cell) = own.filter(|&cell| is_first_shown && self.choice.is_likelier_of(cell)) {
            self.choice.slice(Slicing::plain(cell));
        }
        let (answer, dismissed) = modal(&app.context, "Add a tileset", 540.0, |ui| {
            self.choice.show(ui, 220.0, &mut self.island, Some(session.catalog()));
            if own.is_none() {
                ui.weak("One tile will be as wide as a cell, here and in exports for Tiled.");
            }
            let is_entered =
                !app.keys_were_taken && ui.input(|input| input.key_pressed(Key::Enter));
            buttons(ui, |ui| {
                let is_possible = self.choice.count() > 0;
                let add = ui
                    .add_enabled_ui(is_possible, |ui| widgets::primary_button(ui, "Add"))
                    .inner
                    .clicked()
                    || is_entered && is_possible;
                let cancel = widgets::plain_button(ui, "Cancel").clicked();
                let new_map = widgets::plain_button(ui, "Start a new map with it…").clicked();
                [(add, Answer::Add), (cancel, Answer::Cancel), (new_map, Answer::NewMap)]
                    .into_iter()
                    .find_map(|(is_given, answer)| is_given.then_some(answer))
            })
        });
        if answer == Some(Answer::Add)
            && let opened = self.choice.outcome()
            && let cell = opened.cell(session.map().projection)
            && let Some(first) = session.try_change("Add a tileset", |draft| {
                draft.add_tileset(&opened.tileset, cell, &mut toolbox.ids())
            })
        {
            if toolbox.settings.tab != PaletteTab::Objects {
                toolbox.settings.turn_to(PaletteTab::Tiles);
            }
            toolbox.settings.choose_tiles(vec![first], 1);
            if !toolbox.settings.take_up_what_is_drawn_by(&opened.tileset, session.catalog()) {
                toolbox.settings.brush_size = 1;
            }
            editor.offer_labelling();
        }
        if answer == Some(Answer::NewMap) {
            app.new_map.insert(NewMap::default()).use_tileset(self.choice.clone());
        }
        answer.is_none() && !dismissed
    }
}
