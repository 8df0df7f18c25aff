//! Wires the panels, the dialogs and the open map together.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{CentralPanel, Context, Popup, Ui, ViewportCommand};
use serde::{Deserialize, Serialize};

use super::canvas::Guides;
use super::command::{self, Command};
use super::dialogs::{NewMap, Notice};
use super::files::{Files, Intent, Source};
use super::panels::{menu_bar, toolbar};
use super::welcome::Welcome;
use super::{Editor, FileDialogs, theme};
use crate::document::Waker;

/// What is remembered from one run to the next.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    pub recent_files: Vec<PathBuf>,
    pub guides: Guides,
}

pub struct App {
    pub(super) context: Context,
    pub(super) waker: Waker,
    pub(super) preferences: Preferences,
    pub(super) editor: Option<Editor>,
    pub(super) files: Files,
    pub(super) new_map: Option<NewMap>,
    pub(super) notice: Option<Notice>,
    pub(super) panels_hidden: bool,
    welcome: Option<Welcome>,
    title: String,
}

impl App {
    pub fn new(
        context: &Context,
        storage: Option<&dyn eframe::Storage>,
        dialogs: Box<dyn FileDialogs>,
    ) -> Self {
        let context = context.clone();
        theme::install(&context);
        // Ctrl and + zooms the map, not the interface.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        let repaint = context.clone();
        Self {
            context,
            waker: Arc::new(move || repaint.request_repaint()),
            preferences: storage
                .and_then(|storage| eframe::get_value(storage, eframe::APP_KEY))
                .unwrap_or_default(),
            editor: None,
            files: Files::new(dialogs),
            new_map: None,
            notice: None,
            panels_hidden: false,
            welcome: None,
            title: String::new(),
        }
    }

    /// Starts opening a file, after asking about unsaved work.
    pub fn open(&mut self, path: PathBuf) {
        self.request(Intent::Load(Source::File(path)));
    }

    pub fn is_opening(&self) -> bool {
        self.files.is_loading()
    }

    /// The open map, if there is one.
    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref()
    }

    pub fn editor_mut(&mut self) -> Option<&mut Editor> {
        self.editor.as_mut()
    }

    /// True while work that will change the window is running in the background.
    pub fn is_working(&self) -> bool {
        self.files.is_busy()
            || self.editor.as_ref().is_some_and(Editor::is_working)
            || self.welcome.as_ref().is_some_and(Welcome::is_loading)
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.notice.is_some() || self.new_map.is_some() || self.files.is_busy()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        // Settled first: the click that closes a menu or a dialog must not paint too.
        let undisturbed = !self.has_dialog() && !Popup::is_any_open(ui.ctx());
        if !self.has_dialog() {
            for command in command::take_shortcuts(ui.ctx(), self) {
                command.run(self);
            }
        }
        self.accept_dropped_file();

        let mut issued = Vec::new();
        if let Some(path) = menu_bar::show(ui, self, &mut issued) {
            self.open(path);
        }
        if self.editor.is_some() {
            toolbar::show(ui, self, &mut issued);
        }
        match &mut self.editor {
            Some(editor) => {
                editor.show(ui, self.preferences.guides, !self.panels_hidden, undisturbed)
            }
            None if self.files.is_loading() && self.welcome.is_none() => {
                drop(CentralPanel::default().show(ui, |_| ()))
            }
            None => self.show_welcome(ui, &mut issued),
        }
        self.show_dialogs();
        for command in issued {
            command.run(self);
        }
        self.update_title();
    }

    fn update_title(&mut self) {
        let title = self.editor.as_ref().map_or("Tilewright".into(), |editor| {
            let unsaved = if editor.document.has_unsaved_changes() { "*" } else { "" };
            format!("{}{unsaved} - Tilewright", editor.document.name())
        });
        if title != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn show_welcome(&mut self, ui: &mut Ui, issued: &mut Vec<&'static Command>) {
        let mut welcome =
            self.welcome.take().unwrap_or_else(|| Welcome::new(&self.context, &self.waker));
        let chosen = CentralPanel::default().show(ui, |ui| welcome.show(ui, self, issued)).inner;
        self.welcome = Some(welcome);
        if let Some(source) = chosen {
            self.request(Intent::Load(source));
        }
    }
}

impl eframe::App for App {
    // Here and not in `ui`, which a minimised window never reaches.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if context.input(|input| input.viewport().close_requested()) {
            self.close_requested();
        }
        self.take_up_finished_work();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.preferences);
    }
}
