//! What the editor itself holds, which has nothing to do with the game's figures.

use eframe::egui::Ui;

use crate::edit::{History, Revision};
use crate::gui::widgets;
use crate::ram::Bytes;

/// Counted once for each step.
#[derive(Default)]
pub struct EditorMemory(Option<((Revision, usize), String)>);

impl EditorMemory {
    pub fn show(&mut self, ui: &mut Ui, history: &History) {
        self.0.take_if(|(counted, _)| *counted != (history.revision(), history.position()));
        let (_, text) = self.0.get_or_insert_with(|| {
            let [world, undo] = [history.world().bytes_not_in(None), history.bytes()]
                .map(|bytes| Bytes(bytes).decimal());
            ((history.revision(), history.position()), format!("Map {world}  ·  Undo {undo}"))
        });
        ui.add_space(2.0);
        widgets::caption(ui, "Held by this editor, not your game");
        ui.label(text.as_str());
    }
}
