//! Choosing one of a world's tilesets.

use eframe::egui::{Button, RichText, Ui};

use crate::document::Session;
use crate::gui::widgets;
use crate::world::{Gid, IdSource, TilesetId};

/// More tilesets than this are a list, and not a row of tabs.
const MAX_TABS: usize = 8;

/// Returns the first tile of the one that was clicked. One that the map has not used before is numbered on it.
pub fn show(ui: &mut Ui, session: &mut Session, shown: Option<TilesetId>) -> Option<Gid> {
    let all = Vec::from_iter(session.world().tilesets().iter().map(|set| (set.id, set.title())));
    let id = if all.len() > MAX_TABS {
        widgets::mixed_drop_down(ui, "Tileset", 150.0, Some(shown.unwrap_or_default()), &all)?
    } else {
        let tab = |(id, title): &&(TilesetId, String)| {
            let button = Button::new(RichText::new(title).size(12.5))
                .selected(Some(*id) == shown)
                .truncate();
            ui.add(button).accessible_name(format!("Tileset {title}")).clicked()
        };
        all.iter().filter(tab).last()?.0
    };
    let tiling = session.map().tiling.as_ref();
    match tiling.and_then(|tiling| tiling.own_tilesets().find(|set| set.tileset.id == id)) {
        Some(set) => Some(set.lowest_gid()),
        None => session
            .try_change("Use a tileset", |draft| draft.use_tileset(id, &mut IdSource::random())),
    }
}
