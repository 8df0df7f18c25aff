//! Saves and exports, and what the designer is asked when one cannot go ahead.

use std::path::PathBuf;

use super::Purpose;
use crate::document::{Export, MissingArt, Outcome, Overwrite, Request, size_warning};
use crate::format::tiled::Surplus;
use crate::format::{self, Cause, FileError, FileType, Format, twm};
use crate::gui::dialogs::{Notice, OpenUrl};
use crate::gui::{App, Editor, widgets};
use crate::storage::ReadError;

/// How many missing pictures are named.
const FAULTS_SHOWN: usize = 6;

impl App {
    pub(in crate::gui) fn save_world(&mut self) {
        let Some(editor) = self.editor() else { return };
        match editor
            .document()
            .path()
            .filter(|path| editor.document().is_tiled() || Format::of(path).is_some())
        {
            Some(path) => self.write(Request::new(path.into(), None)),
            None => self.ask_for_file(Purpose::SaveAs),
        }
    }

    pub(in crate::gui) fn export_again(&mut self) {
        match self.editor().and_then(last_export_again) {
            Some(request) => self.write_unless_vast(request),
            None => self
                .ask_for_file(Purpose::Export(Export::File { file_type: FileType::Json, map: 0 })),
        }
    }

    pub(super) fn write_unless_vast(&mut self, request: Request) {
        let is_a_world = request.export.as_ref().is_none_or(|export| matches!(export, Export::File { file_type, .. } if file_type.format().is_some()));
        let format = Format::of(&request.path).filter(|_| is_a_world);
        let warning = self
            .editor()
            .zip(format)
            .and_then(|(editor, format)| size_warning(editor.session.world(), format));
        match warning {
            Some(warning) => {
                let question = Notice::ask("Write such a large file?", warning).cancel("Cancel");
                self.notice = Some(question.answer("Write it", |app| app.write(request)));
            }
            None => self.write(request),
        }
    }

    fn write(&mut self, request: Request) {
        let Some(editor) = self.editor_mut() else { return };
        if let Some(mut export) = request.export.clone() {
            let index = export.map_mut().map_or(0, |map| *map);
            // It may have been deleted while an earlier try was under way.
            let Some(map) = editor.session.world().maps().nth(index) else { return };
            editor.last_export = Some((request.path.clone(), export, map.key));
        }
        editor.session.document.write(request);
    }

    pub(in crate::gui) fn ask_to_replace(&mut self, purpose: Purpose, path: PathBuf) {
        let question =
            Notice::ask("Replace the file?", format!("{} exists already.", path.display()));
        self.notice = Some(
            question.cancel("Cancel").answer("Replace", move |app| app.use_file(purpose, path)),
        );
    }

    pub(super) fn take_up_writes(&mut self) {
        let editors = self.tabs.editors.iter_mut().enumerate();
        let finished = editors.filter_map(|(tab, editor)| Some((tab, editor.poll()?)));
        for (tab, (request, outcome)) in Vec::from_iter(finished) {
            match outcome {
                Outcome::Written(remarks) if request.export.is_none() => {
                    let editor = &mut self.tabs.editors[tab];
                    if let Some(export) = last_export_again(editor)
                        .filter(|export| editor.exports_on_save && export.path != request.path)
                    {
                        editor.session.document.write(export);
                    }
                    self.remember(request.path);
                    if !remarks.is_empty() {
                        self.notice = Some(Notice::tell("Saved", remarks.join("\n\n")));
                    }
                }
                Outcome::Written(remarks) if remarks.is_empty() => {}
                Outcome::Written(remarks) => {
                    self.notice = Some(Notice::tell("Exported", remarks.join("\n\n")))
                }
                Outcome::Cancelled => self.files.after_writing = None,
                Outcome::Crashed(crashed) => self.fail(crashed),
                Outcome::Failed(error) => {
                    self.tabs.switch_to(tab);
                    self.files.after_writing = None;
                    self.notice = Some(match request.export {
                        Some(_) => not_exported(request, error),
                        None => self.not_saved(request, error),
                    });
                }
            }
        }
    }

    fn not_saved(&self, request: Request, error: FileError) -> Notice {
        const TITLE: &str = "The world is not saved";
        let source = self.editor().and_then(|editor| editor.document().world().source.as_ref());
        let save_as = Notice::ask(TITLE, &error)
            .answer("Save as…", |app| app.ask_for_file(Purpose::SaveAs))
            .cancel("Cancel");
        match (&error.cause, source) {
            (Cause::ChangedOnDisk, _) => save_as.answer("Replace the file", |app| {
                app.write(request.overwriting(Overwrite::Target))
            }),
            (Cause::LinkedFileChanged(_), _) => save_as
                .answer("Replace it", |app| app.write(request.overwriting(Overwrite::Everything))),
            (Cause::MoreThanTiled(more), _) => {
                let has_one_map = self
                    .editor()
                    .is_some_and(|editor| !editor.session.world().has_several_levels());
                let text = format!(
                    "A plain Tiled map cannot hold {}. A world holds everything, and leaves the Tiled file as it is.",
                    more.join(", ")
                );
                let rest = "\n\nOr it stays a Tiled map, and from now on is written as an export, with pictures beside it.";
                let question =
                    Notice::ask("Save it as a world?", text + if has_one_map { rest } else { "" })
                        .answer("Save as a world…", |app| app.ask_for_file(Purpose::SaveAs))
                        .cancel("Cancel");
                if !has_one_map {
                    return question;
                }
                question.answer("Keep it a Tiled map", move |app| {
                    app.write(Request { surplus: Surplus::Export, ..request })
                })
            }
            (Cause::Read(unread), Some(source)) => {
                let text = format!(
                    "Cannot save {}, as some of the map cannot be read: {unread}.\n\n\
                     You can save all the rest, with your changes. The cells that are missing are \
                     then marked in a field called “Lost”.",
                    error.path.display()
                );
                let [again, rest] = [request.clone(), request.clone()];
                let question = Notice::ask(TITLE, text)
                    .answer("Try again", |app| app.write(again))
                    .cancel("Cancel")
                    .answer("Save the rest", |app| app.save_the_rest(rest));
                if !source.is_remote() {
                    return question;
                }
                question.answer("Another address…", |app| {
                    app.open_dialog(OpenUrl::to_reconnect(Some(request)))
                })
            }
            _ => save_as,
        }
    }

    fn save_the_rest(&mut self, request: Request) {
        let Some(mut world) = self.editor().map(|editor| editor.document().world().clone()) else {
            return;
        };
        let rescue = move || -> Result<_, ReadError> {
            let lost = twm::drop_the_unreadable(&mut world)?.mark(&mut world)?;
            Ok((world, lost))
        };
        self.in_background(
            "Reading what is left…",
            |_| Ok(rescue()?),
            |app, (world, lost)| {
                let Some(editor) = app.editor_mut() else { return };
                editor.stop_walking();
                editor.session.document.keep_what_is_left(world);
                // Its own file may hold more than this, and become readable again.
                if editor.document().path() == Some(&request.path) {
                    return app.ask_for_file(Purpose::SaveAs);
                }
                app.write(request);
                if lost > 0 {
                    let text = format!(
                        "{} could not be read in full. The field “Lost” marks them.",
                        widgets::counted(lost, "cell")
                    );
                    app.notice = Some(Notice::tell("Some of the map is lost", text));
                }
            },
        );
    }

    /// Has the open world read on from another address of its file, and then does the save that was waiting.
    pub(in crate::gui) fn reconnect(&mut self, url: String, then: Option<Request>) {
        let Some(source) =
            self.editor().and_then(|editor| editor.document().world().source.clone())
        else {
            return;
        };
        self.in_background(
            "Connecting…",
            move |_| Ok(format::reconnect(&source, &url)?),
            |app, ()| {
                if let Some(editor) = app.editor_mut() {
                    editor.read_again();
                }
                if let Some(request) = then {
                    app.write(request);
                }
            },
        );
    }
}

fn last_export_again(editor: &Editor) -> Option<Request> {
    let (path, mut export, key) = editor.last_export.clone()?;
    // Maps may have been added or deleted since.
    if let Some(map) = export.map_mut() {
        *map = editor.session.world().maps().position(|map| map.key == key)?;
    }
    Some(Request::new(path, Some(export)))
}

fn not_exported(request: Request, error: FileError) -> Notice {
    match (&error.cause, request.export.clone()) {
        (Cause::ChangedSinceExport(file), Some(export)) => {
            let text = format!(
                "Another program has changed {} since you exported it. Exporting again would lose those changes.",
                file.display()
            );
            Notice::ask("Replace the changed file?", text)
                .cancel("Cancel")
                .answer("Export as…", move |app| app.ask_for_file(Purpose::Export(export)))
                .answer("Replace", |app| app.write(request.overwriting(Overwrite::Everything)))
        }
        (Cause::MissingArt(faults), _) => {
            let mut lines = Vec::from_iter(faults.iter().take(FAULTS_SHOWN).cloned());
            if let more @ 1.. = faults.len() - lines.len() {
                lines.push(format!("… and {more} more, which Problems lists."));
            }
            let known = faults.clone();
            let request = Request { missing_art: MissingArt::DrawPlaceholders, ..request };
            Notice::ask("Export with art missing?", lines.join("\n\n")).cancel("Cancel").answer(
                "Export with placeholders",
                |app| {
                    if let Some(editor) = app.editor_mut() {
                        editor.remarks_made.extend(known);
                    }
                    app.write(request);
                },
            )
        }
        _ => Notice::error(error),
    }
}
