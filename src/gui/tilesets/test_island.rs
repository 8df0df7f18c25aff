//! A picture of an auto-tile set at work, which follows each change to it.

use std::sync::Arc;

use eframe::egui::{Rect, Role, Sense, TextureHandle, Ui, WidgetInfo};

use crate::generate::test_island;
use crate::grid::CellShape;
use crate::gui::background::Derived;
use crate::gui::dialogs::preview;
use crate::gui::{sprites, theme};
use crate::world::Tileset;

/// A tileset, the index of its set, a terrain of that, and the shape of its tiles.
pub type IslandSubject = (Arc<Tileset>, usize, u8, CellShape);

#[derive(Default)]
pub struct TestIsland(Derived<IslandSubject, Option<TextureHandle>>);

impl TestIsland {
    pub fn show(&mut self, ui: &mut Ui, room: Rect, subject: IslandSubject) {
        let context = ui.ctx().clone();
        let drawn = self.0.follow(ui.ctx(), subject, |subject| {
            let (tileset, set, terrain, shape) = subject.clone();
            move || {
                let world = test_island(&tileset, set, terrain, shape)?;
                preview::draw(&context, &world.catalog, world.map(0))
            }
        });
        ui.painter().rect_filled(room, 4.0, theme::colours(ui).canvas);
        if let Some(Some(texture)) = drawn {
            sprites::paint_fitted(ui.painter(), texture, room.shrink(3.0));
        }
        let response = ui.interact(room, ui.scope_id().with("test island"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Test island"));
        response.on_hover_text("A test island, drawn with these labels");
    }
}
