//! Wires the panels, the dialogs and the open maps together.

use std::path::PathBuf;

use eframe::egui::{
    CentralPanel, Context, Frame, Popup, Rect, SurrenderFocusOn, Ui, UiBuilder, Vec2,
    ViewportCommand,
};
use serde::{Deserialize, Serialize};

use super::actions::Clipboard;
use super::canvas::{Guides, View};
use super::command::Orders;
use super::controls::Controls;
use super::dialogs::{Dialog, NewMap, Notice, OpenUrl};
use super::files::{Files, WorldSource};
use super::keyboard::TypeAhead;
use super::panels::dock::{Dock, Side};
use super::panels::{menu_bar, toolbar};
use super::tabs::Tabs;
use super::tutorials::Tutorials;
use super::welcome::Welcome;
use super::{Editor, FileDialogs, Walk, background, theme};
use crate::format::{address, is_a_picture, is_a_tileset_file};
use crate::storage::Cache;

pub(super) const NAME: &str = "Tilewright";
/// How many maps' views are remembered.
const VIEWS: usize = 64;
/// A tiling window manager ignores the least size that a window asks for. Below this, it is cut off instead.
const LEAST_ROOM: Vec2 = Vec2::new(680.0, 400.0);

/// What is remembered from one run to the next, beside the window's place and the theme.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    pub recent_files: Vec<PathBuf>,
    pub guides: Guides,
    pub dock: Dock,
    cache_bytes: Option<u64>,
    controls: Controls,
    /// The last is the one that was shown.
    open_files: Vec<PathBuf>,
    /// The newest first.
    pub views: Vec<(PathBuf, View)>,
    #[serde(skip)]
    pub panels_hidden: bool,
}

impl Preferences {
    /// Version 1 stored addresses whole.
    fn drop_secrets(&mut self) {
        let viewed = self.views.iter_mut().map(|(path, _)| path);
        for path in self.recent_files.iter_mut().chain(&mut self.open_files).chain(viewed) {
            *path = address::redacted(path);
        }
    }
}

pub struct App {
    pub(super) context: Context,
    pub(super) preferences: Preferences,
    pub(super) tabs: Tabs,
    pub(super) clipboard: Clipboard,
    pub(super) files: Files,
    pub(super) new_map: Option<NewMap>,
    pub(super) dialog: Option<Box<dyn Dialog>>,
    pub(super) notice: Option<Notice>,
    /// A field or a menu had the keys when the last frame ended.
    pub(super) keys_were_taken: bool,
    /// Given while the tools were still working out a gesture, which must come first.
    pub(super) deferred: Orders,
    pub(super) tutorials: Tutorials,
    type_ahead: TypeAhead,
    welcome: Option<Welcome>,
    title: String,
}

impl App {
    pub fn new(
        context: &Context,
        storage: Option<&dyn eframe::Storage>,
        dialogs: Box<dyn FileDialogs>,
    ) -> Self {
        theme::install(context);
        context.options_mut(|options| {
            // Ctrl and + zooms the map, not the interface.
            options.zoom_with_keyboard = false;
            // What was typed in a field must be taken before a press on the map starts a gesture.
            options.input_options.surrender_focus_on = SurrenderFocusOn::Presses;
        });
        let mut preferences: Preferences = storage
            .and_then(|storage| eframe::get_value(storage, eframe::APP_KEY))
            .unwrap_or_default();
        preferences.drop_secrets();
        preferences.controls.clone().install(context);
        preferences.cache_bytes.into_iter().for_each(Cache::set_budget);
        Self {
            context: context.clone(),
            preferences,
            deferred: Orders::default(),
            tabs: Tabs::default(),
            clipboard: Clipboard::default(),
            files: Files::new(dialogs),
            new_map: None,
            dialog: None,
            notice: None,
            keys_were_taken: false,
            tutorials: Tutorials::default(),
            type_ahead: TypeAhead::default(),
            welcome: None,
            title: NAME.into(),
        }
    }

    /// Starts opening a file in a tab of its own, or shows the tab that has it. Art is offered for a map.
    pub fn open(&mut self, path: PathBuf) {
        match self.tabs.showing(&path) {
            Some(index) => self.tabs.switch_to(index),
            None if is_a_tileset_file(&path) || is_a_picture(&path) || path.is_dir() => {
                self.offer_dropped_art(path)
            }
            None if address::lacks_its_secret(&path) => self.open_dialog(OpenUrl::again(path)),
            None => self.load(vec![WorldSource::File(path)]),
        }
    }

    /// Opens the maps that were open last time, as far as they still exist.
    pub fn resume(&mut self) {
        let files = self.preferences.open_files.iter().filter(|path| path.exists());
        self.load(files.cloned().map(WorldSource::File).collect());
    }

    pub fn is_opening(&self) -> bool {
        self.files.is_loading()
    }

    /// The map that is shown, if there is one.
    pub fn editor(&self) -> Option<&Editor> {
        self.tabs.current()
    }

    pub fn editor_mut(&mut self) -> Option<&mut Editor> {
        self.tabs.current_mut()
    }

    /// Shows as many of the side panels as the window has room for.
    pub fn open_every_panel(&mut self) {
        <Side as strum::VariantArray>::VARIANTS
            .iter()
            .for_each(|&side| self.preferences.dock.reveal(side));
    }

    /// True while work that will change the window is running in the background.
    pub fn is_working(&self) -> bool {
        self.files.is_busy()
            || background::is_running(&self.context)
            || self.tabs.editors.iter().any(|editor| editor.document().is_writing())
            || self.editor().is_some_and(|editor| {
                editor.canvas.is_sharpening()
                    || !editor.runner.is_idle()
                    || editor.walk().is_some_and(Walk::is_under_way)
            })
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.notice.is_some()
            || self.new_map.is_some()
            || self.dialog.is_some()
            || self.files.browser.is_some()
            || self.files.is_busy()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        // Settled first: the click that closes a menu or a dialog must not paint too.
        let undisturbed = !self.has_dialog() && !Popup::is_any_open(ui.ctx());
        if !self.has_dialog() {
            let orders = super::keyboard::take_shortcuts(ui.ctx(), self);
            self.carry_out(orders);
        }
        self.accept_dropped_files();

        let mut orders = Orders::default();
        menu_bar::show(ui, self, &mut orders);
        if self.editor().is_some() {
            toolbar::show(ui, self, &mut orders);
        }
        match self.tabs.current_mut() {
            Some(editor) => editor.show(ui, &mut self.preferences, undisturbed, &mut orders),
            None if self.files.is_loading() && self.welcome.is_none() => {}
            None => {
                let mut welcome = self.welcome.take().unwrap_or_default();
                CentralPanel::default()
                    .frame(Frame::new().inner_margin(8))
                    .show(ui, |ui| welcome.show(ui, self, &mut orders));
                self.welcome = Some(welcome);
            }
        }
        self.tutorials.show(ui.ctx());
        // A wait has no dialog to block the window for its first moments.
        let waiting = self.files.is_busy();
        self.show_dialogs();
        if !waiting {
            self.carry_out(orders);
        }
        self.notice_changes_on_disk();
        self.keep_work_safe();
        self.update_title();
        self.keys_were_taken = ui.ctx().text_edit_focused() || Popup::is_any_open(ui.ctx());
    }

    fn update_title(&mut self) {
        let title = self.editor().map(Editor::document).map_or(NAME.into(), |document| {
            format!(
                "{}{} - {NAME}",
                document.name(),
                if document.has_unsaved_changes() { "*" } else { "" }
            )
        });
        if title != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    pub(super) fn remember_views(&mut self) {
        let Preferences { open_files, views, .. } = &mut self.preferences;
        open_files.clear();
        for editor in self.tabs.editors.iter().chain(self.tabs.current()) {
            let Some(path) = editor.document().origin() else { continue };
            open_files.retain(|open| open != path);
            open_files.push(path.into());
            views.retain(|(known, _)| known != path);
            views.insert(0, (path.into(), editor.canvas.view(editor.session.focus())));
        }
        views.truncate(VIEWS);
    }
}

impl eframe::App for App {
    // Here and not in `ui`, which a minimised window never reaches.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if context.input(|input| input.viewport().close_requested()) {
            self.close_requested();
        }
        self.take_up_finished_work();
        #[cfg(target_os = "macos")]
        if !self.files.is_busy() {
            self.open_all(super::finder::take(context));
        }
    }

    fn raw_input_hook(&mut self, context: &Context, input: &mut eframe::egui::RawInput) {
        let of_rooms = self.tabs.current().filter(|editor| editor.map().is_of_rooms());
        let is_busy =
            |editor: &Editor| editor.runner.is_busy() || editor.toolbox.marks.wants_a_description;
        if self.type_ahead.pace(&mut input.events, of_rooms.map(is_busy)) {
            context.request_repaint();
        }
    }

    /// Panels are not filled, which spares a weak graphics card a layer of every frame.
    fn clear_color(&self, visuals: &eframe::egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.leave_work_recoverable();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let room = Rect::from_min_size(ui.max_rect().min, ui.max_rect().size().max(LEAST_ROOM));
        ui.scope_builder(UiBuilder::new().max_rect(room), |ui| self.show(ui));
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.remember_views();
        self.preferences.cache_bytes = Some(Cache::figures().budget);
        self.preferences.controls = Controls::clone(&Controls::current(&self.context));
        eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
    }
}
