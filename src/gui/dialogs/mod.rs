//! The modal dialogs.

mod auto_tile_template;
mod command_palette;
mod delete_kind;
mod delete_map;
mod export;
mod file_browser;
mod generator;
mod go_to;
mod heights;
mod level_tiles;
mod new_map;
mod new_tileset;
mod notice;
mod open_url;
mod picture;
mod preferences;
pub mod preview;
mod replace_tile;
mod rescue;
mod reshape;
mod shortcuts;
mod slicer;
mod tileset_choice;

use eframe::egui::{Align, Context, Frame, Id, Key, Layout, Modal, Popup, Ui};

pub use auto_tile_template::{AutoTileTemplate, TemplateDialog};
pub use command_palette::CommandPalette;
pub use export::{ExportDialog, ExportFormat, NO_ROOMS, NOT_PAINTED};
pub use file_browser::FileBrowser;
pub use go_to::GoTo;
pub use heights::{HeightChoice, ImportHeights};
pub use new_map::NewMap;
pub use new_tileset::NewTileset;
pub use notice::Notice;
pub use open_url::OpenUrl;
pub use picture::Picture;
pub use preferences::PreferencesDialog;
pub use replace_tile::ReplaceTile;
pub use rescue::Rescue;
pub use reshape::{OwnProjection, Plan, Remaking, Reshape};
pub use slicer::{ArtTarget, Slicer};
pub use tileset_choice::TilesetChoice;

use super::{App, widgets};

/// Seconds before a wait is worth a dialog; most are over sooner.
const PATIENCE: f64 = widgets::NOTICEABLE.as_secs_f64();

pub trait Dialog {
    /// Acts on the answer, if there is one. Returns whether it stays open.
    fn show(&mut self, app: &mut App) -> bool;
}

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

/// Cancel, and a button that goes ahead. Returns whether to go ahead, once either is pressed.
fn confirm(ui: &mut Ui, verb: &str, possible: bool) -> Option<bool> {
    buttons(ui, |ui| {
        let agreed =
            ui.add_enabled_ui(possible, |ui| widgets::primary_button(ui, verb)).inner.clicked();
        (widgets::plain_button(ui, "Cancel").clicked() || agreed).then_some(agreed)
    })
}

impl App {
    pub(super) fn open_dialog(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    pub(super) fn show_dialogs(&mut self) {
        let context = self.context.clone();
        let is_covered = self.notice.is_some()
            || self.dialog.is_some()
            || self.files.browser.is_some()
            || self.files.is_busy();
        let takes_enter = !is_covered
            && !self.keys_were_taken
            && context.memory(|memory| memory.focused().is_none());
        match self.new_map.as_mut().and_then(|dialog| dialog.show(&context, takes_enter)) {
            Some(new_map::Answer::Create(source)) => self.load(vec![source]),
            Some(new_map::Answer::Add(name, grid, ground)) => self.add_map(name, grid, ground),
            Some(new_map::Answer::Choose(purpose)) => self.ask_for_file(purpose),
            Some(new_map::Answer::Cancel) => self.new_map = None,
            None => {}
        }
        if let Some(mut dialog) = self.dialog.take() {
            if dialog.show(self) {
                self.dialog = Some(dialog);
            } else {
                context.request_repaint();
            }
        }
        if let Some(mut browser) = self.files.browser.take()
            && browser.show(self)
        {
            self.files.browser = Some(browser);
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
        let (cancelled, dismissed) = modal(context, text, 280.0, |ui| {
            self.files.job().inspect(|job| _ = widgets::progress_bar(ui, job, 280.0));
            buttons(ui, |ui| widgets::plain_button(ui, "Cancel").clicked())
        });
        if cancelled || dismissed {
            self.files.stop_waiting();
        }
    }
}
