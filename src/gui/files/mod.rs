//! Choosing, opening and saving files, all in the background.

mod leaving;
mod purpose;
mod safety;
mod waiting;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Context;

pub use leaving::Intent;
pub use purpose::Purpose;
pub use safety::Safety;

use super::background::waker;
use super::dialogs::{ArtTarget, NewTileset, Notice, Picture, Slicer};
use super::{App, Editor, FileDialogs};
use crate::document::{Document, Export, Job, Sample, WriteError, Written, size_warning};
use crate::edit::Focus;
use crate::format::{self, Cause, FileError, Format};
use crate::generate::{Ground, new_world};
use crate::grid::Grid;
use crate::world::{ArtSource, Catalog, GameMemory, LayerId, LayerState, Map};
use purpose::PICTURE_EXTENSIONS;

const RECENT_FILES: usize = 8;

/// Lets the map show through a new underlay.
const UNDERLAY_OPACITY: u8 = 50;

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    Sample(Sample),
    New(Arc<Catalog>, Grid, Ground, GameMemory),
}

type Failure = Box<dyn Error + Send + Sync>;

/// What is to be done with something that has been read.
type Loaded = Box<dyn FnOnce(&mut App) + Send>;

pub struct Files {
    dialogs: Box<dyn FileDialogs>,
    choosing: Option<Job<(Purpose, Option<PathBuf>)>>,
    loading: Option<Job<Result<Loaded, Failure>>>,
    loading_title: &'static str,
    /// Goes ahead once every write has succeeded, and is forgotten if one fails or is called off.
    after_writing: Option<Intent>,
    quitting: bool,
    recovery_folder: Option<PathBuf>,
}

impl Files {
    pub fn new(dialogs: Box<dyn FileDialogs>) -> Self {
        Self {
            dialogs,
            choosing: None,
            loading: None,
            loading_title: "",
            after_writing: None,
            quitting: false,
            recovery_folder: None,
        }
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// What the window is waiting for, if it cannot be used meanwhile.
    pub fn waiting_for(&self) -> Option<&'static str> {
        let waits = [
            (self.choosing.is_some(), "Choose a file…"),
            (self.is_loading(), self.loading_title),
            (self.after_writing.is_some(), "Saving…"),
        ];
        waits.into_iter().find_map(|(waiting, text)| waiting.then_some(text))
    }

    pub fn job(&self) -> Option<&Job<Result<Loaded, Failure>>> {
        self.loading.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.waiting_for().is_some()
    }

    pub fn stop_waiting(&mut self) {
        (self.choosing, self.loading, self.after_writing) = (None, None, None);
    }
}

impl Source {
    fn open(self, context: &Context) -> Result<Editor, Failure> {
        let document = match self {
            Self::File(path) => Document::open(&path, waker(context))?,
            Self::Sample(sample) => {
                let name = sample.file_name().file_stem().unwrap_or_default().to_string_lossy();
                Document::untitled(sample.load()?, &name, waker(context))
            }
            Self::New(catalog, grid, ground, game_memory) => {
                let mut world = new_world(catalog, grid, &ground)?;
                world.game_memory = game_memory.into();
                Document::untitled(world, "Untitled", waker(context))
            }
        };
        Ok(Editor::new(context, document))
    }
}

impl App {
    pub(super) fn save_world(&mut self) {
        let Some(document) = self.editor_mut().map(|editor| &mut editor.session.document) else {
            return;
        };
        match document.path().filter(|path| Format::of(path).is_some()) {
            Some(path) => document.save(path.into()),
            None => self.ask_for_file(Purpose::SaveAs),
        }
    }

    pub(super) fn export_again(&mut self) {
        // Maps may have been added or deleted since.
        let repeated = self.editor().and_then(|editor| {
            let (path, mut export, key) = editor.last_export.clone()?;
            if let Some(map) = export.map_mut() {
                *map = editor.session.world().maps().position(|map| map.key == key)?;
            }
            Some((path, export))
        });
        match repeated {
            Some((path, export)) => self.use_file(Purpose::Export(export), path),
            None => self.ask_for_file(Purpose::Export(Export::World(Format::Json))),
        }
    }

    pub(super) fn ask_for_file(&mut self, purpose: Purpose) {
        let document = self.editor().map(Editor::document);
        let near =
            document.and_then(Document::origin).filter(|path| format::url_of(path).is_none()).or(
                self.preferences
                    .recent_files
                    .iter()
                    .map(PathBuf::as_path)
                    .find(|path| format::url_of(path).is_none()),
            );
        let name = PathBuf::from(document.map(Document::name).unwrap_or_default());
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        let answer = self
            .files
            .dialogs
            .ask(purpose.question(near.and_then(Path::parent).map(Into::into), &stem));
        self.files.choosing = Some(Job::spawn(&waker(&self.context), move || (purpose, answer())));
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
        let outcome = match (purpose, self.tabs.current_mut(), &mut self.new_map) {
            (Purpose::Open, ..) => return self.open(path),
            (Purpose::Art(target), ..) => return self.slice(format::art_source(&path), target),
            (Purpose::Tileset, ..) => {
                return self.in_background(
                    "Opening…",
                    move |context| Ok(NewTileset::open(context, &path)?),
                    Self::open_dialog,
                );
            }
            (Purpose::Picture, ..) => {
                return self.in_background(
                    "Opening…",
                    move |_| Ok(Picture::open(&path)?),
                    |app, picture| app.new_map.get_or_insert_default().trace(picture),
                );
            }
            (Purpose::OpenCatalog, ..) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                return self.in_background(
                    "Opening…",
                    move |_| Ok(format::open_catalog(&path)?),
                    |app, catalog| {
                        app.new_map.get_or_insert_default().use_catalog(Some(name), catalog)
                    },
                );
            }
            (Purpose::SaveAs | Purpose::Export(_), Some(editor), _) => {
                return match Format::of(&path)
                    .filter(|_| {
                        matches!(purpose, Purpose::SaveAs | Purpose::Export(Export::World(_)))
                    })
                    .and_then(|format| size_warning(editor.session.world(), format))
                {
                    Some(warning) => self.notice = Some(Notice::Vast(warning, purpose, path)),
                    None => self.write_world(purpose, path),
                };
            }
            (Purpose::Underlay, Some(editor), _) => {
                return editor.session.change("Set the underlay", |draft| {
                    draft.map_mut().underlay = Some(format::art_source(&path));
                    draft.map_mut().set_layer(
                        LayerId::Underlay,
                        LayerState { opacity: UNDERLAY_OPACITY, ..Default::default() },
                    );
                });
            }
            (Purpose::SaveCatalog, Some(editor), _) => {
                format::save_catalog(editor.session.catalog(), &path)
                    .map(|()| editor.session.flash.say(format!("Saved {}", path.display())))
            }
            (Purpose::OpenLegend, _, Some(dialog)) => dialog.open_legend(&path),
            (Purpose::SaveLegend, _, Some(dialog)) => dialog.save_legend(&path),
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            self.fail(error);
        }
    }

    pub(super) fn write_world(&mut self, purpose: Purpose, path: PathBuf) {
        let Some(editor) = self.editor_mut() else { return };
        if let Purpose::Export(mut export) = purpose {
            let map = editor.session.world().map(export.map_mut().map_or(0, |map| *map));
            editor.last_export = Some((path.clone(), export, map.key));
            editor.session.document.export(path, export);
        } else {
            editor.session.document.save_over(path);
        }
    }

    pub(super) fn slice(&mut self, source: ArtSource, target: ArtTarget) {
        self.in_background(
            "Opening…",
            move |context| Ok(Slicer::open(context, source, target)?),
            Self::open_dialog,
        );
    }

    pub(super) fn accept_dropped_files(&mut self) {
        let dropped = self.context.input(|input| {
            Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned()))
        });
        let is_picture = |path: &Path| {
            PICTURE_EXTENSIONS.iter().any(|extension| format::has_extension(path, extension))
        };
        match &dropped[..] {
            _ if self.notice.is_some() || self.dialog.is_some() || self.files.is_busy() => {}
            [path] => self.use_file(
                if is_picture(path) { Purpose::Picture } else { Purpose::Open },
                path.clone(),
            ),
            _ => {
                let unopened = dropped.into_iter().filter(|path| self.tabs.showing(path).is_none());
                self.load(unopened.map(Source::File).collect());
            }
        }
    }

    /// Each gets a tab. One that fails does not stop the others.
    pub(super) fn load(&mut self, sources: Vec<Source>) {
        if sources.is_empty() {
            return;
        }
        let title = if matches!(sources[..], [Source::New(..)]) {
            "Making the map…"
        } else {
            "Opening…"
        };
        self.in_background(title, |context| Ok(Vec::from_iter(sources.into_iter().map(|source| source.open(context)))), |app, opened| {
            for editor in opened {
                match editor.map_err(|error| error.downcast::<FileError>()) {
                    Ok(editor) => app.add_tab(editor),
                    Err(Ok(error)) if matches!(&error.cause, Cause::Read(unread) if unread.can_retry) => {
                        app.notice = Some(Notice::TryAgain(error.to_string(), error.path));
                    }
                    Err(Ok(error)) if matches!(error.cause, Cause::Read(_)) && format::url_of(&error.path).is_none() => {
                        app.notice = Some(Notice::Damaged(error.to_string(), error.path));
                    }
                    Err(Ok(error)) => app.fail(error),
                    Err(Err(error)) => app.fail(error),
                }
            }
        });
    }

    /// Adds a map to the world that is shown.
    pub(super) fn add_map(&mut self, name: String, grid: Grid, ground: Ground) {
        let Some(catalog) = self.editor().map(|editor| editor.session.catalog().clone()) else {
            return;
        };
        self.in_background(
            "Making the map…",
            move |_| Ok(new_world(catalog, grid, &ground)?.map(0).clone()),
            |app, mut map| {
                (map.name, app.new_map) = (name, None);
                if let Some(editor) = app.editor_mut() {
                    editor.session.change(format!("Add {}", map.name), |draft| draft.add_map(map));
                }
            },
        );
    }

    fn add_tab(&mut self, mut editor: Editor) {
        if let Some(path) = editor.document().origin().map(Path::to_owned) {
            if let Some((_, view)) = self.preferences.views.iter().find(|(known, _)| *known == path)
            {
                let has_floors = editor.session.world().maps().nth(view.map).map(Map::is_of_rooms);
                if let Some(has_floors) = has_floors {
                    editor.turn_to(Focus {
                        map: view.map,
                        floor: if has_floors { view.floor } else { 0 },
                    });
                    editor.canvas.restore(*view, editor.session.map().grid());
                }
            }
            self.remember(path);
        }
        self.tabs.add(editor);
        self.new_map = None;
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
        self.take_up_loaded(Default::default());
        let polled =
            self.tabs.editors.iter_mut().enumerate().filter_map(|(tab, editor)| {
                Some((tab, editor.document().is_saving(), editor.poll()?))
            });
        for (tab, was_a_save, outcome) in Vec::from_iter(polled) {
            match outcome {
                Ok(Written::Saved(path)) => self.remember(path),
                Ok(Written::Exported(_, remarks)) if remarks.is_empty() => {}
                Ok(Written::Exported(_, remarks)) => {
                    self.notice = Some(Notice::Remarks("Exported", remarks.join("\n\n")))
                }
                Ok(Written::Cancelled) => self.files.after_writing = None,
                Err(WriteError::File(error)) if was_a_save => {
                    self.tabs.switch_to(tab);
                    (self.files.after_writing, self.notice) = (
                        None,
                        Some(Notice::NotSaved(
                            error.to_string(),
                            matches!(error.cause, Cause::ChangedOnDisk),
                        )),
                    );
                }
                Err(error) => self.fail(error),
            }
        }

        let writing = self.tabs.editors.iter().any(|editor| editor.document().is_writing());
        let clear = !writing && self.files.choosing.is_none() && self.notice.is_none();
        if let Some(intent) = self.files.after_writing.take_if(|_| clear) {
            self.leave(intent);
        }
    }
}
