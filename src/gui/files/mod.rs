//! Choosing, opening and saving files, all in the background.

mod art;
mod leaving;
mod purpose;
mod safety;
mod waiting;
mod writing;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Context;

pub use leaving::Intent;
pub use purpose::Purpose;
pub use safety::Safety;

use super::background::waker;
use super::dialogs::{ArtTarget, FileBrowser, Notice, Picture, Slicer};
use super::dialogs::{HeightChoice, ImportHeights};
use super::{App, Editor, FileAnswer, FileDialogs, FileQuestion};
use crate::document::{Document, Job, Overwrite, Request, Sample};
use crate::edit::Focus;
use crate::format::{self, Cause, FileError};
use crate::generate::{Ground, new_world};
use crate::grid::Grid;
use crate::ram::Preset;
use crate::world::Tileset;
use crate::world::{ArtSource, Catalog, GameMemory, Map};

const RECENT_FILES: usize = 8;

#[derive(Clone)]
pub enum WorldSource {
    File(PathBuf),
    Sample(Sample),
    New(Box<NewWorld>),
}

#[derive(Clone)]
pub struct NewWorld {
    pub catalog: Arc<Catalog>,
    /// The tilesets that draw its kinds.
    pub looks: Vec<Arc<Tileset>>,
    pub grid: Grid,
    pub ground: Ground,
    pub game_memory: GameMemory,
}

type Failure = Box<dyn Error + Send + Sync>;

/// What is to be done with something that has been read.
type Loaded = Box<dyn FnOnce(&mut App) + Send>;

pub struct Files {
    dialogs: Box<dyn FileDialogs>,
    /// Stands in for the system's dialog.
    pub browser: Option<FileBrowser>,
    choosing: Option<Job<(Purpose, FileQuestion, FileAnswer)>>,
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
            browser: None,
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
            (self.after_writing.is_some() && self.browser.is_none(), "Saving…"),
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
        self.browser = None;
        (self.choosing, self.loading, self.after_writing) = (None, None, None);
    }
}

impl WorldSource {
    fn open(self, context: &Context) -> Result<Editor, Failure> {
        let document = match self {
            Self::File(path) => Document::open(&path, waker(context))?,
            Self::Sample(sample) => {
                let name = sample.file_name().file_stem().unwrap_or_default().to_string_lossy();
                Document::untitled(sample.load()?, &name, waker(context))
            }
            Self::New(new) => {
                let mut world = new_world(new.catalog, new.grid, &new.ground)?;
                world.draw_with(&new.looks);
                let mut game_memory = new.game_memory;
                // A layout of the designer's own stays as the dialog showed it.
                if Preset::matching(&game_memory.layout, &world.catalog).is_some() {
                    game_memory.add_optional_fields(&world.catalog, world.map(0));
                }
                world.game_memory = game_memory.into();
                let mut editor =
                    Editor::new(context, Document::untitled(world, "Untitled", waker(context)));
                editor.offer_labelling();
                return Ok(editor);
            }
        };
        Ok(Editor::new(context, document))
    }
}

impl App {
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
        let folder = near.and_then(Path::parent);
        let is_used = |question: &FileQuestion| {
            let proposed =
                folder.zip(question.save_as.as_ref()).map(|(folder, name)| folder.join(name));
            document.zip(proposed).is_some_and(|(document, path)| {
                document.origin() != Some(&path) && format::is_used_by(document.world(), &path)
            })
        };
        // A map and its tileset often have one name.
        let stems = [stem.to_string(), format!("{stem}-map")].into_iter();
        let stems = stems.chain((2..10).map(|number| format!("{stem}-map-{number}")));
        let mut questions = stems.map(|stem| purpose.question(folder.map(Into::into), &stem));
        let question = questions.find(|question| !is_used(question));
        let question = question.unwrap_or_else(|| purpose.question(folder.map(Into::into), &stem));
        let answer = self.files.dialogs.ask(question.clone());
        let wait = move || (purpose, question, answer());
        self.files.choosing = Some(Job::spawn(&waker(&self.context), wait));
    }

    /// Not every system's dialog adds the extension.
    pub(super) fn file_chosen(&mut self, purpose: Purpose, mut path: PathBuf) {
        let extensions = purpose.extensions();
        if let Some(default) = extensions.first()
            && !extensions.iter().any(|extension| format::has_extension(&path, extension))
        {
            path.add_extension(default);
            // The dialog asked about replacing another name, not this one.
            if path.exists() {
                return self.ask_to_replace(purpose, path);
            }
        }
        self.use_file(purpose, path);
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        let outcome = match (purpose.clone(), self.tabs.current_mut(), &mut self.new_map) {
            (Purpose::Open, ..) => return self.open(path),
            (Purpose::Art(target), ..) => return self.slice(format::art_source(&path), target),
            (
                Purpose::Tileset
                | Purpose::TilesetFolder
                | Purpose::Sheet(_)
                | Purpose::TilePicture(..)
                | Purpose::ImageLayer(_)
                | Purpose::Template
                | Purpose::Classes
                | Purpose::OpenStamps
                | Purpose::SaveStamps,
                ..,
            ) => return self.use_art_file(purpose, path),
            (Purpose::Picture, ..) => {
                return self.in_background(
                    "Opening…",
                    move |_| Ok(Picture::open(&path)?),
                    |app, picture| app.new_map.get_or_insert_default().trace(picture),
                );
            }
            (Purpose::Heights, ..) => {
                return self.in_background(
                    "Opening…",
                    move |_| Ok(HeightChoice::open(&path)?),
                    |app, choice| match &mut app.new_map {
                        Some(dialog) => dialog.use_heights(choice),
                        None => app.open_dialog(ImportHeights::new(choice, app)),
                    },
                );
            }
            (Purpose::OpenCatalog, ..) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                return self.in_background(
                    "Opening…",
                    move |_| Ok(format::open_catalog_with_looks(&path)?),
                    |app, (catalog, looks)| {
                        app.new_map.get_or_insert_default().use_catalog(Some(name), catalog, looks)
                    },
                );
            }
            (Purpose::SaveAs, ..) => {
                return self
                    .write_unless_vast(Request::new(path, None).overwriting(Overwrite::Target));
            }
            (Purpose::Export(export), ..) => {
                let request = Request::new(path, Some(export));
                return self.write_unless_vast(request.overwriting(Overwrite::Target));
            }
            (Purpose::Underlay, Some(editor), _) => {
                return editor.session.change("Set the underlay", |draft| {
                    draft.set_underlay(Some(format::art_source(&path)))
                });
            }
            (Purpose::SaveCatalog, Some(editor), _) => {
                format::refuse_to_replace_what_it_uses(editor.session.world(), &path)
                    .and_then(|()| format::save_catalog(editor.session.catalog(), &path))
                    .map(|()| editor.session.messages.say(format!("Saved {}", path.display())))
            }
            (Purpose::AutoTileTemplate(template), editor, _) => editor
                .map_or(Ok(()), |editor| {
                    format::refuse_to_replace_what_it_uses(editor.session.world(), &path)
                })
                .and_then(|()| {
                    format::save_png(&template.picture(), format::PictureContent::Other, &path)
                }),
            (Purpose::OpenLegend, _, Some(dialog)) => dialog.open_legend(&path),
            (Purpose::SaveLegend, _, Some(dialog)) => dialog.save_legend(&path),
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            self.fail(error);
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
        match &dropped[..] {
            _ if self.notice.is_some() || self.dialog.is_some() || self.files.is_busy() => {}
            [path] => self.open(path.clone()),
            _ => self.open_all(dropped),
        }
    }

    pub(super) fn open_all(&mut self, files: Vec<PathBuf>) {
        let unopened = files.into_iter().filter(|path| self.tabs.showing(path).is_none());
        self.load(unopened.map(WorldSource::File).collect());
    }

    /// Each gets a tab. One that fails does not stop the others.
    pub(super) fn load(&mut self, sources: Vec<WorldSource>) {
        if sources.is_empty() {
            return;
        }
        let title = if matches!(sources[..], [WorldSource::New(..)]) {
            "Making the map…"
        } else {
            "Opening…"
        };
        let open = |context: &Context| {
            Ok(Vec::from_iter(
                sources.into_iter().map(|source| (source.clone().open(context), source)),
            ))
        };
        self.in_background(title, open, |app, opened| {
            for (editor, source) in opened {
                match editor {
                    Ok(editor) => app.add_tab(editor),
                    Err(error) => app.not_opened(source, error),
                }
            }
        });
    }

    fn not_opened(&mut self, source: WorldSource, error: Failure) {
        let cause = error.downcast_ref::<FileError>().map(|error| &error.cause);
        let question = match (cause, source) {
            (Some(Cause::Read(unread)), WorldSource::File(path)) if unread.can_retry => {
                Notice::ask("That did not work", &error).answer("Try again", |app| app.open(path))
            }
            (Some(Cause::Read(_)), WorldSource::File(path)) if format::url_of(&path).is_none() => {
                Notice::ask("The file is damaged", &error)
                    .answer("Salvage the rest", |app| app.salvage(path))
            }
            _ => return self.fail(error),
        };
        self.notice = Some(question.cancel("Cancel"));
    }

    /// Adds a map to the world that is shown.
    pub(super) fn add_map(&mut self, name: String, grid: Grid, ground: Ground) {
        let Some(catalog) = self.editor().map(|editor| editor.session.catalog().clone()) else {
            return;
        };
        let players = ground.players();
        self.in_background(
            "Making the map…",
            move |_| Ok(new_world(catalog, grid, &ground)?.map(0).clone()),
            move |app, mut map| {
                (map.name, app.new_map) = (name, None);
                if let Some(editor) = app.editor_mut() {
                    editor.session.change(format!("Add {}", map.name), |draft| {
                        draft.ensure_owners(players);
                        draft.add_map(map)
                    });
                    editor.offer_labelling();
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
        // Whoever makes a level of tiles wants its layers at hand.
        if editor.session.catalog().terrains.is_empty() && editor.map().tiling.is_some() {
            self.preferences.dock.give_room_to(super::panels::dock::Side::Layers);
        }
        let remarks = std::mem::take(&mut editor.session.document.remarks);
        if !remarks.is_empty() {
            self.notice = Some(Notice::tell("The map is open", remarks.join("\n\n")));
        }
        self.tabs.add(editor);
        self.new_map = None;
    }

    fn fail(&mut self, error: impl std::fmt::Display) {
        self.files.after_writing = None;
        self.notice = Some(Notice::error(error));
    }

    fn remember(&mut self, path: PathBuf) {
        let recent = &mut self.preferences.recent_files;
        recent.retain(|known| *known != path);
        recent.insert(0, path);
        recent.truncate(RECENT_FILES);
    }

    pub fn take_up_finished_work(&mut self) {
        match Job::finished(&mut self.files.choosing) {
            Some(Ok((purpose, _, FileAnswer::Chosen(path)))) => self.file_chosen(purpose, path),
            Some(Ok((_, _, FileAnswer::Cancelled))) => self.files.after_writing = None,
            Some(Ok((purpose, question, FileAnswer::NoDialog))) => {
                self.files.browser = Some(FileBrowser::new(purpose, question));
            }
            Some(Err(crashed)) => self.fail(crashed),
            None => {}
        }
        self.take_up_loaded(Default::default());
        self.take_up_writes();
        let writing = self.tabs.editors.iter().any(|editor| editor.document().is_writing());
        let is_choosing = self.files.choosing.is_some() || self.files.browser.is_some();
        let clear = !writing && !is_choosing && self.notice.is_none();
        if let Some(intent) = self.files.after_writing.take_if(|_| clear) {
            self.leave(intent);
        }
    }
}
