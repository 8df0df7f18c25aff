//! Asking for the address of a map on a server.

use std::path::PathBuf;

use eframe::egui::{Key, TextEdit};

use super::{Dialog, confirm, modal};
use crate::document::Request;
use crate::format::{address, url_of};
use crate::gui::App;

#[derive(Default)]
enum Reason {
    #[default]
    Open,
    /// With what was kept of its address.
    Reopen(PathBuf),
    /// The open world can no longer read its file. With the save that is waiting for it.
    Reconnect(Option<Request>),
}

#[derive(Default)]
pub struct OpenUrl {
    reason: Reason,
    typed: String,
}

impl OpenUrl {
    pub fn again(redacted: PathBuf) -> Self {
        Self { reason: Reason::Reopen(redacted), ..Self::default() }
    }

    pub fn to_reconnect(then: Option<Request>) -> Self {
        Self { reason: Reason::Reconnect(then), ..Self::default() }
    }
}

impl Dialog for OpenUrl {
    fn show(&mut self, app: &mut App) -> bool {
        let (title, verb, hint) = match &self.reason {
            Reason::Open => (
                "Open from a server",
                "Open",
                "The http:// or https:// address of a .twm on any static host. Only what you look \
                 at is fetched, and your changes go to a file of your own."
                    .into(),
            ),
            Reason::Reopen(kept) => (
                "Give the address again",
                "Open",
                format!(
                    "Tilewright never keeps a password or a signature. All that it has is {}",
                    kept.display()
                ),
            ),
            Reason::Reconnect(_) => (
                "Give the address again",
                "Connect",
                "A link that works, to the very same file. Your changes stay as they are.".into(),
            ),
        };
        let (answer, dismissed) = modal(&app.context, title, 480.0, |ui| {
            let field = TextEdit::singleline(&mut self.typed)
                .hint_text("https://example.com/world.twm")
                .desired_width(f32::INFINITY);
            ui.add(field).accessible_name("Address").request_focus();
            ui.weak(hint);
            let typed = self.typed.trim().as_ref();
            let is_address = url_of(typed).is_some() && !address::lacks_its_secret(typed);
            let entered = is_address
                && ui.input_mut(|input| input.consume_key(Default::default(), Key::Enter));
            confirm(ui, verb, is_address).or(entered.then_some(true))
        });
        match (answer, &mut self.reason) {
            (Some(true), Reason::Reconnect(then)) => {
                app.reconnect(self.typed.trim().into(), then.take())
            }
            (Some(true), _) => app.open(self.typed.trim().into()),
            _ => {}
        }
        answer.is_none() && !dismissed
    }
}
