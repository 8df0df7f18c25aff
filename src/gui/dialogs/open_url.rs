//! Asking for the address of a map on a server.

use eframe::egui::{Key, TextEdit};

use super::{Dialog, confirm, modal};
use crate::format::url_of;
use crate::gui::App;

#[derive(Default)]
pub struct OpenUrl(String);

impl Dialog for OpenUrl {
    fn show(&mut self, app: &mut App) -> bool {
        let (answer, dismissed) = modal(&app.context, "Open from a server", 480.0, |ui| {
            let field = TextEdit::singleline(&mut self.0)
                .hint_text("https://example.com/world.twm")
                .desired_width(f32::INFINITY);
            ui.add(field).accessible_name("Address").request_focus();
            ui.weak("The http:// or https:// address of a .twm on any static host. Only what you look at is fetched, and your changes go to a file of your own.");
            let is_address = url_of(self.0.trim().as_ref()).is_some();
            let entered = is_address
                && ui.input_mut(|input| input.consume_key(Default::default(), Key::Enter));
            confirm(ui, "Open", is_address).or(entered.then_some(true))
        });
        if answer == Some(true) {
            app.open(self.0.trim().into());
        }
        answer.is_none() && !dismissed
    }
}
