//! Opening, saving, exporting and closing, and never losing unsaved work on the way.

use std::error::Error;
use std::path::{Path, PathBuf};

use eframe::egui::ViewportCommand;

use super::dialogs::{NewMap, Notice, Picture};
use super::sprites::Sprites;
use super::{App, Editor, FileDialogs, FileQuestion};
use crate::document::{Document, Export, Job, Sample, Written};
use crate::format::{self, Format};
use crate::generate::{Ground, new_world};
use crate::grid::Grid;
use crate::world::GameMemory;

const RECENT_FILES: usize = 8;

const PICTURE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "webp"];

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    Sample(Sample),
    New(Grid, Ground, GameMemory),
}

/// Something that ends the editing of the open map.
#[derive(Clone)]
pub enum Intent {
    Load(Source),
    Close,
    Quit,
}

/// Why a file is being chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    SaveAs,
    Export(Export),
    Picture,
    OpenLegend,
    SaveLegend,
}

enum Loaded {
    World(Box<Editor>),
    Picture(Picture),
}

type LoadError = Box<dyn Error + Send + Sync>;

pub struct Files {
    dialogs: Box<dyn FileDialogs>,
    choosing: Option<Job<(Purpose, Option<PathBuf>)>>,
    loading: Option<Job<Result<Loaded, LoadError>>>,
    /// Goes ahead once every write has succeeded, and is forgotten if one fails or is called off.
    after_writing: Option<Intent>,
    quitting: bool,
}

impl Files {
    pub fn new(dialogs: Box<dyn FileDialogs>) -> Self {
        Self { dialogs, choosing: None, loading: None, after_writing: None, quitting: false }
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// What the window is waiting for, if it cannot be used meanwhile.
    pub fn waiting_for(&self) -> Option<&'static str> {
        let waits = [
            (self.choosing.is_some(), "Choose a file…"),
            (self.is_loading(), "Opening…"),
            (self.after_writing.is_some(), "Saving…"),
        ];
        waits.into_iter().find_map(|(waiting, text)| waiting.then_some(text))
    }

    pub fn is_busy(&self) -> bool {
        self.waiting_for().is_some()
    }

    pub fn stop_waiting(&mut self) {
        (self.choosing, self.loading, self.after_writing) = (None, None, None);
    }
}

impl Purpose {
    fn question(self, folder: Option<PathBuf>, stem: &str) -> FileQuestion {
        let (title, filters): (_, &[(_, &[_])]) = match self {
            Self::Open => (
                "Open a map",
                &[("Tilewright worlds", &["twm", "json", "TWM", "JSON"]), ("All files", &["*"])],
            ),
            Self::SaveAs => {
                ("Save the map as", &[("Binary world", &["twm"]), ("JSON world", &["json"])])
            }
            Self::Export(Export::World(Format::Json)) => {
                ("Export JSON", &[("JSON world", &["json"])])
            }
            Self::Export(Export::World(Format::Binary)) => {
                ("Export binary", &[("Binary world", &["twm"])])
            }
            Self::Export(Export::Picture { .. }) => ("Export PNG", &[("PNG picture", &["png"])]),
            Self::Picture => {
                ("Choose a picture", &[("Pictures", PICTURE_EXTENSIONS), ("All files", &["*"])])
            }
            Self::OpenLegend => ("Open a legend", &[("Legend", &["json"])]),
            Self::SaveLegend => ("Save the legend as", &[("Legend", &["json"])]),
        };
        let stem = if self == Self::SaveLegend { "legend" } else { stem };
        FileQuestion {
            title,
            filters,
            folder,
            save_as: self.extensions().first().map(|extension| format!("{stem}.{extension}")),
        }
    }

    /// What a file written for this purpose may end in; the first is the default.
    fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::SaveAs => vec![Format::Binary.extension(), Format::Json.extension()],
            Self::Export(export) => vec![export.extension()],
            Self::SaveLegend => vec!["json"],
            Self::Open | Self::Picture | Self::OpenLegend => Vec::new(),
        }
    }
}

impl App {
    /// Does what is intended, after asking about unsaved work.
    pub(super) fn request(&mut self, intent: Intent) {
        if let Some(editor) = &mut self.editor {
            editor.commit_ram_settings();
        }
        match &self.editor {
            Some(editor) if editor.document.would_lose_changes() => {
                self.notice = Some(Notice::Unsaved(intent))
            }
            _ => self.go_ahead(intent),
        }
    }

    /// Does what is intended as soon as nothing is being written.
    pub(super) fn go_ahead(&mut self, intent: Intent) {
        self.files.after_writing = Some(intent);
        self.take_up_finished_work();
        self.context.request_repaint();
    }

    pub(super) fn save_then(&mut self, intent: Intent) {
        self.save_world();
        self.files.after_writing = Some(intent);
    }

    pub(super) fn close_requested(&mut self) {
        if !self.files.quitting {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.files.stop_waiting();
            self.request(Intent::Quit);
        }
    }

    pub(super) fn save_world(&mut self) {
        let Some(document) = self.editor.as_mut().map(|editor| &mut editor.document) else {
            return;
        };
        match document.path().filter(|path| Format::of(path).is_some()) {
            Some(path) => document.save(path.into()),
            None => self.ask_for_file(Purpose::SaveAs),
        }
    }

    pub(super) fn export_again(&mut self) {
        match self.editor.as_ref().and_then(|editor| editor.last_export.clone()) {
            Some((path, export)) => self.use_file(Purpose::Export(export), path),
            None => self.ask_for_file(Purpose::Export(Export::World(Format::Json))),
        }
    }

    pub(super) fn ask_for_file(&mut self, purpose: Purpose) {
        let document = self.editor.as_ref().map(|editor| &editor.document);
        let near = document.and_then(Document::path).or(self
            .preferences
            .recent_files
            .first()
            .map(PathBuf::as_path));
        let name = PathBuf::from(document.map(Document::name).unwrap_or_default());
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        let answer = self
            .files
            .dialogs
            .ask(purpose.question(near.and_then(Path::parent).map(Into::into), &stem));
        self.files.choosing = Some(Job::spawn(&self.waker, move || (purpose, answer())));
    }

    /// Not every system's dialog adds the extension.
    fn file_chosen(&mut self, purpose: Purpose, mut path: PathBuf) {
        let extensions = purpose.extensions();
        if let Some(default) = extensions.first()
            && !extensions.iter().any(|extension| format::has_extension(&path, extension))
        {
            path.add_extension(default);
            // The dialog asked about replacing another name, not this one.
            if path.exists() {
                self.notice = Some(Notice::Replace(purpose, path));
                return;
            }
        }
        self.use_file(purpose, path);
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        let outcome = match (purpose, &mut self.editor, &mut self.new_map) {
            (Purpose::Open, ..) => return self.open(path),
            (Purpose::Picture, ..) => {
                return self.start_loading(move || Ok(Loaded::Picture(Picture::open(&path)?)));
            }
            (Purpose::SaveAs, Some(editor), _) => return editor.document.save(path),
            (Purpose::Export(export), Some(editor), _) => {
                editor.last_export = Some((path.clone(), export));
                return editor.document.export(path, export);
            }
            (Purpose::OpenLegend, _, Some(dialog)) => dialog.open_legend(&path),
            (Purpose::SaveLegend, _, Some(dialog)) => dialog.save_legend(&path),
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            self.fail(error);
        }
    }

    pub(super) fn accept_dropped_file(&mut self) {
        let dropped = self
            .context
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped.filter(|_| self.notice.is_none() && !self.files.is_busy()) {
            let picture =
                PICTURE_EXTENSIONS.iter().any(|extension| format::has_extension(&path, extension));
            self.use_file(if picture { Purpose::Picture } else { Purpose::Open }, path);
        }
    }

    fn start_loading(&mut self, load: impl FnOnce() -> Result<Loaded, LoadError> + Send + 'static) {
        self.files.loading = Some(Job::spawn(&self.waker, load));
    }

    fn load(&mut self, source: Source) {
        let (context, waker) = (self.context.clone(), self.waker.clone());
        self.start_loading(move || {
            let document = match source {
                Source::File(path) => Document::from_file(
                    format::load(&path)?,
                    std::path::absolute(path)?,
                    waker.clone(),
                ),
                Source::Sample(sample) => {
                    let name = sample.file_name().file_stem().unwrap_or_default().to_string_lossy();
                    Document::untitled(sample.load()?, &name, waker.clone())
                }
                Source::New(grid, ground, game_memory) => {
                    let mut world = new_world(format::starter_catalog(), grid, &ground)?;
                    world.game_memory = game_memory.into();
                    Document::untitled(world, "Untitled", waker.clone())
                }
            };
            let sprites = Sprites::shared(&context, &document.world().catalog);
            Ok(Loaded::World(Box::new(Editor::new(document, sprites, waker))))
        });
    }

    fn fail(&mut self, error: impl std::fmt::Display) {
        self.files.after_writing = None;
        self.notice = Some(Notice::Error(error.to_string()));
    }

    fn remember(&mut self, path: PathBuf) {
        let recent = &mut self.preferences.recent_files;
        recent.retain(|known| *known != path);
        recent.insert(0, path);
        recent.truncate(RECENT_FILES);
    }

    pub fn take_up_finished_work(&mut self) {
        match Job::finished(&mut self.files.choosing) {
            Some(Ok((purpose, Some(path)))) => self.file_chosen(purpose, path),
            Some(Ok((_, None))) => self.files.after_writing = None,
            Some(Err(crashed)) => self.fail(crashed),
            None => {}
        }
        match Job::finished(&mut self.files.loading).map(|outcome| outcome?) {
            Some(Ok(Loaded::World(editor))) => {
                if let Some(path) = editor.document.path() {
                    self.remember(path.into());
                }
                (self.editor, self.new_map) = (Some(*editor), None);
            }
            Some(Ok(Loaded::Picture(picture))) => {
                self.new_map.get_or_insert_with(NewMap::default).trace(picture)
            }
            Some(Err(error)) => self.fail(error),
            None => {}
        }
        match self.editor.as_mut().and_then(Editor::poll) {
            Some(Ok(Written::Saved(path))) => self.remember(path),
            Some(Err(error)) => self.fail(error),
            Some(Ok(Written::Exported(_))) | None => {}
        }

        let writing = self.editor.as_ref().is_some_and(|editor| editor.document.is_writing());
        if !writing && self.files.choosing.is_none() && self.notice.is_none() {
            match self.files.after_writing.take() {
                Some(Intent::Load(source)) => self.load(source),
                Some(Intent::Close) => self.editor = None,
                Some(Intent::Quit) => {
                    self.files.quitting = true;
                    self.context.send_viewport_cmd(ViewportCommand::Close);
                }
                None => {}
            }
        }
    }
}
