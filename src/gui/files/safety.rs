//! Keeping unsaved work for recovery, noticing that a file has changed on disk, and salvaging one.

use std::path::PathBuf;

use crate::art::FileStates;
use crate::document::{Abandoned, Disk, Document, Recovery};
use crate::gui::background::{FileWatch, waker};
use crate::gui::dialogs::{Notice, Rescue};
use crate::gui::editor::shown_world;
use crate::gui::{App, Editor};
use crate::world::{ArtSource, World};

/// What one open world has of these.
#[derive(Default)]
pub struct Safety {
    recovery: Option<Recovery>,
    /// With the path that it is on.
    watch: Option<(PathBuf, FileWatch)>,
}

impl Safety {
    /// For work that the designer has saved, or chosen to lose.
    pub fn discard(&mut self) {
        self.recovery.take().into_iter().for_each(Recovery::discard);
    }
}

impl App {
    /// Turns recovery on. What an earlier run left in this folder is offered back.
    pub fn keep_recovery_in(&mut self, folder: PathBuf) {
        let abandoned = Abandoned::all_in(&folder);
        self.files.recovery_folder = Some(folder);
        if !abandoned.is_empty() {
            self.open_dialog(Rescue::new(abandoned));
        }
    }

    /// It takes the place of a tab that has the same file and no changes.
    pub(in crate::gui) fn recover(&mut self, work: Abandoned, worlds: [World; 2]) {
        let document = Document::recovered(worlds, work.label.clone(), waker(&self.context));
        self.tabs.editors.retain(|open| {
            open.document().has_unsaved_changes()
                || document.origin().is_none_or(|origin| open.document().origin() != Some(origin))
        });
        let mut editor = Editor::new(&self.context, document);
        editor.safety.recovery = self
            .files
            .recovery_folder
            .clone()
            .map(|folder| Recovery::start(folder, Some(work), waker(&self.context)));
        self.add_tab(editor);
    }

    /// A gesture counts before it ends, as one may go on for minutes.
    pub(in crate::gui) fn keep_work_safe(&mut self) {
        let Some(folder) = self.files.recovery_folder.as_ref().filter(|_| !self.files.quitting)
        else {
            return;
        };
        for Editor { session, toolbox, safety, .. } in &mut self.tabs.editors {
            let (document, shown) = (&session.document, shown_world(session, toolbox));
            let recovery = safety
                .recovery
                .get_or_insert_with(|| Recovery::start(folder.clone(), None, waker(&self.context)));
            recovery.follow(
                document.base(),
                (document.has_unsaved_changes() || !shown.is_a_clone_of(document.world()))
                    .then_some(shown),
            );
            if self.notice.is_none()
                && let Some(error) = recovery.take_trouble()
            {
                self.notice = Some(Notice::Error(format!(
                    "Unsaved work cannot be kept for recovery just now, so save often. {error}"
                )));
            }
        }
    }

    /// Of the tab that is shown, once nothing else is going on.
    pub(in crate::gui) fn notice_changes_on_disk(&mut self) {
        let is_free = !self.has_dialog();
        let Some(editor) = self.tabs.current_mut().filter(|editor| {
            is_free && !editor.is_in_a_gesture() && !editor.document().is_writing()
        }) else {
            return;
        };
        let Some(path) = editor.document().path().map(PathBuf::from) else { return };
        if editor
            .safety
            .watch
            .as_ref()
            .is_some_and(|(watched, watch)| *watched == path && !watch.has_fired())
        {
            return;
        }
        editor.safety.watch = Some((
            path.clone(),
            FileWatch::new(&self.context, &FileStates::of([&ArtSource::File(path.clone())])),
        ));
        editor.session.settle();
        let document = &mut editor.session.document;
        // A checkout takes the file away for a moment, which is no work of the designer's.
        let is_untouched = document.world().is_a_clone_of(&document.base().world);
        match document.disk() {
            Disk::AsItWas if document.base().is_orphaned && is_untouched => self.reload(),
            Disk::AsItWas => {}
            Disk::Gone => {
                document.part_from_disk();
                editor.session.flash.warn(format!(
                    "{} is no longer there. Save to keep this world.",
                    path.display()
                ));
            }
            Disk::Changed if is_untouched => self.reload(),
            Disk::Changed => {
                document.part_from_disk();
                self.notice = Some(Notice::ChangedOnDisk);
            }
        }
    }

    /// Into a tab that has no file, so the damaged one stays as it is.
    pub(in crate::gui) fn salvage(&mut self, path: PathBuf) {
        let open = move |context: &eframe::egui::Context| {
            let (world, losses) = crate::format::twm::salvage(&path)?;
            let name = format!("{} salvaged", path.file_stem().unwrap_or_default().display());
            Ok((Editor::new(context, Document::untitled(world, &name, waker(context))), losses))
        };
        self.in_background("Salvaging…", open, |app, (editor, losses)| {
            app.add_tab(editor);
            let text = match losses.len() {
                0 => "No cell or entity was lost. Save this as a new file.".into(),
                count => format!("The cells that lost something are marked in the field “Lost”. {} could not be read, such as:\n\n{}", crate::gui::widgets::counted(count as u64, "part"), losses[..count.min(5)].join("\n")),
            };
            app.notice = Some(Notice::Remarks("Salvaged", text));
        });
    }

    pub(in crate::gui) fn reload(&mut self) {
        let Some(path) =
            self.editor().and_then(|editor| editor.document().path()).map(PathBuf::from)
        else {
            return;
        };
        let waker = waker(&self.context);
        self.work("Reloading…", move || Document::open(&path, waker), |app, opened| {
            let Some(editor) = app.editor_mut() else { return };
            match opened {
                Ok(newer) => {
                    editor.stop_walking();
                    editor.session.document.reload(&newer);
                    editor.session.flash.say("Reloaded, as the file changed on disk. Undo brings back what was here.".into());
                }
                Err(error) => {
                    editor.session.document.part_from_disk();
                    app.fail(format!("The file has changed on disk, and what you see is as it was before. {error}"));
                }
            }
        });
    }
}
