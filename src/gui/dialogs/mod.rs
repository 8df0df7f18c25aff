//! The modal dialogs.

mod new_map;
mod notice;
mod picture;
mod shortcuts;

use eframe::egui::{Align, Context, Frame, Id, Key, Layout, Modal, Popup, Ui};

pub use new_map::NewMap;
pub use notice::Notice;
pub use picture::Picture;

use super::files::Intent;
use super::{App, widgets};

/// Seconds before a wait is worth a dialog; most are over sooner.
const PATIENCE: f64 = 0.25;

/// Shows a dialog, and returns what its contents return and whether Esc dismissed it. A click
/// outside does nothing, as it would throw away what was entered.
fn modal<T>(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> (T, bool) {
    let list_open = Popup::is_any_open(context);
    let frame = Frame::window(&context.global_style()).inner_margin(18.0);
    let shown = Modal::new(Id::unique(title)).frame(frame).show(context, |ui| {
        ui.set_width(width);
        ui.heading(title);
        ui.add_space(6.0);
        contents(ui)
    });
    let dismissed = shown.is_top_modal
        && !list_open
        && context.input_mut(|input| input.consume_key(Default::default(), Key::Escape));
    (shown.inner, dismissed)
}

/// A dialog's buttons, from the right.
fn buttons<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(10.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}

impl App {
    pub(super) fn show_dialogs(&mut self) {
        let context = self.context.clone();
        match self.new_map.as_mut().and_then(|dialog| dialog.show(&context)) {
            Some(new_map::Answer::Create(source)) => self.request(Intent::Load(source)),
            Some(new_map::Answer::Choose(purpose)) => self.ask_for_file(purpose),
            Some(new_map::Answer::Cancel) => self.new_map = None,
            None => {}
        }
        match self.notice.take() {
            Some(notice) => notice.show(self),
            None => self.show_wait(&context),
        }
    }

    fn show_wait(&mut self, context: &Context) {
        let (key, now) = (Id::unique("waiting since"), context.time());
        let Some(text) = self.files.waiting_for() else {
            return context.data_mut(|data| data.remove::<f64>(key));
        };
        if now - context.data_mut(|data| *data.get_temp_mut_or(key, now)) < PATIENCE {
            return context.request_repaint_after_secs(PATIENCE as f32);
        }
        let (cancelled, dismissed) = modal(context, text, 220.0, |ui| {
            buttons(ui, |ui| widgets::plain_button(ui, "Cancel").clicked())
        });
        if cancelled || dismissed {
            self.files.stop_waiting();
        }
    }
}
