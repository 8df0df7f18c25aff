//! Keeping unsaved work for recovery, noticing that a file has changed on disk, and salvaging one.

use std::path::PathBuf;

use super::Purpose;
use crate::art::FileStates;
use crate::document::{Abandoned, Disk, Document, Recovered, Recovery};
use crate::gui::background::waker;
use crate::gui::dialogs::{Notice, Rescue};
use crate::gui::editor::shown_world;
use crate::gui::file_watch::FileWatch;
use crate::gui::{App, Editor};
use crate::world::ArtSource;

/// What one open world has of these.
#[derive(Default)]
pub struct Safety {
    recovery: Option<Recovery>,
    /// Each has unsaved work that a reload replaced, and that undo can still bring back.
    before_reloads: Vec<Recovery>,
    /// With the path that it is on.
    watch: Option<(PathBuf, FileWatch)>,
}

impl Safety {
    /// For work that the designer has saved, or chosen to lose.
    pub fn discard(&mut self) {
        self.before_reloads.drain(..).chain(self.recovery.take()).for_each(Recovery::discard);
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
    pub(in crate::gui) fn recover(&mut self, work: Abandoned, recovered: Recovered) {
        let document = Document::recovered(recovered, waker(&self.context));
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
            let is_unsaved =
                document.has_unsaved_changes() || !shown.is_a_clone_of(document.world());
            // Undo may have brought back what a reload replaced.
            let is_kept = safety.before_reloads.iter().any(|kept| kept.holds(shown));
            let recovery = safety
                .recovery
                .get_or_insert_with(|| Recovery::start(folder.clone(), None, waker(&self.context)));
            recovery.follow(document.base(), (is_unsaved && !is_kept).then_some(shown));
            if self.notice.is_none()
                && let Some(error) = recovery.take_trouble()
            {
                self.notice = Some(Notice::error(format!(
                    "Unsaved work cannot be kept for recovery just now, so save often. {error}"
                )));
            }
        }
    }

    /// For an end that cannot be asked about, such as Quit in the macOS Dock. It waits until all
    /// unsaved work is in its folder, and any save under way is over.
    pub(in crate::gui) fn leave_work_recoverable(&mut self) {
        self.keep_work_safe();
        for editor in &mut self.tabs.editors {
            editor.safety = Safety::default();
        }
        for editor in &mut self.tabs.editors {
            while editor.document().is_writing() {
                editor.poll();
                std::thread::sleep(std::time::Duration::from_millis(5));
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
        let Some(path) = editor.document().file().map(PathBuf::from) else { return };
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
        match document.disk() {
            // A checkout takes the file away for a moment, which is no work of the designer's.
            Disk::AsItWas => document.rejoin_disk(),
            Disk::Gone => {
                document.part_from_disk();
                editor.session.messages.warn(format!(
                    "{} is no longer there. Save to keep this world.",
                    path.display()
                ));
            }
            Disk::Changed if !document.is_edited() => self.reload(),
            Disk::Changed => {
                document.part_from_disk();
                let text = format!(
                    "Another program has changed “{}”, and you have unsaved changes here. \
                     If you reload, Undo brings yours back.",
                    document.name()
                );
                let question = Notice::ask("The file has changed on disk", text)
                    .cancel("Keep mine")
                    .answer("Save mine as…", |app| app.ask_for_file(Purpose::SaveAs))
                    .answer("Reload", Self::reload);
                self.notice = Some(question);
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
                count => format!(
                    "The cells that lost something are marked in the field “Lost”. \
                     {} could not be read, such as:\n\n{}",
                    crate::gui::widgets::counted(count as u64, "part"),
                    losses[..count.min(5)].join("\n")
                ),
            };
            app.notice = Some(Notice::tell("Salvaged", text));
        });
    }

    fn reload(&mut self) {
        let Some(path) =
            self.editor().and_then(|editor| editor.document().file()).map(PathBuf::from)
        else {
            return;
        };
        let waker = waker(&self.context);
        self.work("Reloading…", move || Document::open(&path, waker), |app, opened| {
            app.keep_work_safe();
            let Some(editor) = app.editor_mut() else { return };
            match opened {
                Ok(newer) => {
                    editor.stop_walking();
                    if editor.document().is_edited() {
                        editor.safety.before_reloads.extend(editor.safety.recovery.take());
                    }
                    editor.session.document.reload(&newer);
                    let text = "Reloaded, as the file changed on disk. Undo brings back what was here.";
                    editor.session.messages.say(text.into());
                }
                Err(error) => {
                    editor.session.document.part_from_disk();
                    app.fail(format!(
                        "The file has changed on disk, and what you see is as it was before. {error}"
                    ));
                }
            }
        });
    }
}
