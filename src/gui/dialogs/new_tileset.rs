//! Adding a tileset to the shown map.

use eframe::egui::Key;

use super::{Dialog, NewMap, TilesetChoice, buttons, modal};
use crate::gui::{App, Editor, widgets};
use crate::tools::PaletteTab;
use crate::world::Slicing;

pub struct NewTileset {
    choice: TilesetChoice,
    is_first_shown: bool,
}

impl NewTileset {
    pub fn new(choice: TilesetChoice) -> Self {
        Self { choice, is_first_shown: true }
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
        let Some(Editor { session, toolbox, .. }) = app.tabs.current_mut() else { return false };
        let own = session
            .map()
            .tiling
            .as_ref()
            .filter(|tiling| !tiling.tilesets.is_empty())
            .map(|tiling| tiling.tile_size);
        // The map's own cells are a better guess than a sheet that gives nothing away.
        if let Some(cell) = own
            .filter(|_| std::mem::take(&mut self.is_first_shown) && !self.choice.opened.is_evident)
        {
            self.choice.slice(Slicing::plain(cell));
        }
        let (answer, dismissed) = modal(&app.context, "Add a tileset", 480.0, |ui| {
            self.choice.show(ui, 260.0);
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
        let (opened, cell) =
            (&self.choice.opened, self.choice.opened.cell(session.map().projection));
        if answer == Some(Answer::Add)
            && let Some(first) = session.try_change("Add a tileset", |draft| {
                draft.add_tileset(&opened.tileset, cell, &mut toolbox.ids())
            })
        {
            if toolbox.settings.tab != PaletteTab::Objects {
                toolbox.settings.turn_to(PaletteTab::Tiles);
            }
            toolbox.settings.brush_size = 1;
            toolbox.settings.choose_tiles(vec![first], 1);
        }
        if answer == Some(Answer::NewMap) {
            app.new_map.insert(NewMap::default()).use_tileset(self.choice.clone());
        }
        answer.is_none() && !dismissed
    }
}
