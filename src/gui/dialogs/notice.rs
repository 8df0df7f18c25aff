//! Short messages and questions.

use std::path::PathBuf;

use eframe::egui::{Key, Label, Ui};

use super::{buttons, modal, shortcuts};
use crate::document::Export;
use crate::gui::files::{Intent, Purpose};
use crate::gui::widgets::{plain_button, primary_button};
use crate::gui::{App, widgets};
use crate::render::MAX_PICTURE_SIDE;

pub enum Notice {
    Error(String),
    /// Some of this file cannot be read.
    Damaged(String, PathBuf),
    /// About something that succeeded, under a title.
    Remarks(&'static str, String),
    /// Opening this address failed for a reason that may pass.
    TryAgain(String, PathBuf),
    /// With what there is to say of the size of what would be written.
    Vast(String, Purpose, PathBuf),
    Unsaved(Intent),
    /// With why not, and whether that is because another program has changed the file.
    NotSaved(String, bool),
    ChangedOnDisk,
    Replace(Purpose, PathBuf),
    /// The longest side of a PNG export.
    PictureSize(u32),
    Shortcuts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
    Cancel,
}

impl Notice {
    /// Acts on the answer, or puts the notice back if there is none yet.
    pub fn show(mut self, app: &mut App) {
        let name = app.editor().map(|editor| editor.document().name()).unwrap_or_default();
        let (title, width, choices): (_, _, &[_]) = match self {
            Self::Error(_) => ("That did not work", 460.0, &[(Answer::Cancel, "OK")]),
            Self::Damaged(..) => (
                "The file is damaged",
                460.0,
                &[(Answer::Yes, "Salvage the rest"), (Answer::Cancel, "Cancel")],
            ),
            Self::Remarks(title, _) => (title, 460.0, &[(Answer::Cancel, "OK")]),
            Self::TryAgain(..) => (
                "That did not work",
                460.0,
                &[(Answer::Yes, "Try again"), (Answer::Cancel, "Cancel")],
            ),
            Self::Vast(..) => (
                "Write such a large file?",
                420.0,
                &[(Answer::Cancel, "Cancel"), (Answer::Yes, "Write it")],
            ),
            Self::Unsaved(_) => (
                "Save your changes?",
                380.0,
                &[(Answer::Yes, "Save"), (Answer::Cancel, "Cancel"), (Answer::No, "Don't save")],
            ),
            Self::NotSaved(_, false) => (
                "The world is not saved",
                460.0,
                &[(Answer::Yes, "Save as…"), (Answer::Cancel, "Cancel")],
            ),
            Self::NotSaved(_, true) => (
                "The world is not saved",
                460.0,
                &[
                    (Answer::Yes, "Save as…"),
                    (Answer::Cancel, "Cancel"),
                    (Answer::No, "Replace the file"),
                ],
            ),
            Self::ChangedOnDisk => (
                "The file has changed on disk",
                460.0,
                &[
                    (Answer::Cancel, "Keep mine"),
                    (Answer::Yes, "Save mine as…"),
                    (Answer::No, "Reload"),
                ],
            ),
            Self::Replace(..) => (
                "Replace the file?",
                420.0,
                &[(Answer::Cancel, "Cancel"), (Answer::Yes, "Replace")],
            ),
            Self::PictureSize(_) => {
                ("Export PNG", 380.0, &[(Answer::Yes, "Export…"), (Answer::Cancel, "Cancel")])
            }
            Self::Shortcuts => ("Keyboard shortcuts", 900.0, &[(Answer::Cancel, "Close")]),
        };
        let (answer, dismissed) = modal(&app.context, title, width, |ui| {
            self.body(ui, &name);
            buttons(ui, |ui| answer_buttons(ui, choices))
        });
        match (answer.or(dismissed.then_some(Answer::Cancel)), self) {
            (None, unanswered) => app.notice = Some(unanswered),
            (Some(Answer::Yes), Self::NotSaved(..) | Self::ChangedOnDisk) => {
                app.ask_for_file(Purpose::SaveAs)
            }
            (Some(Answer::Yes), Self::Damaged(_, path)) => app.salvage(path),
            (Some(Answer::No), Self::ChangedOnDisk) => app.reload(),
            (Some(Answer::No), Self::NotSaved(..)) => {
                if let Some(path) =
                    app.editor().and_then(|editor| editor.document().path()).map(PathBuf::from)
                {
                    app.write_world(Purpose::SaveAs, path);
                }
            }
            (Some(Answer::Yes), Self::Unsaved(intent)) => app.save_then(intent),
            (Some(Answer::No), Self::Unsaved(intent)) => app.go_ahead(intent),
            (Some(Answer::Yes), Self::Replace(purpose, path)) => app.use_file(purpose, path),
            (Some(Answer::Yes), Self::TryAgain(_, address)) => app.open(address),
            (Some(Answer::Yes), Self::Vast(_, purpose, path)) => app.write_world(purpose, path),
            (Some(Answer::Yes), Self::PictureSize(max_side)) => {
                let focus = app.editor().map(|editor| editor.session.focus()).unwrap_or_default();
                app.ask_for_file(Purpose::Export(Export::Picture { focus, max_side }));
            }
            (Some(_), _) => app.files.stop_waiting(),
        }
    }

    fn body(&mut self, ui: &mut Ui, document: &str) {
        match self {
            Self::Error(message) | Self::NotSaved(message, _) | Self::Remarks(_, message) | Self::Damaged(message, _)
            | Self::TryAgain(message, _)
            | Self::Vast(message, ..) => {
                drop(ui.add(Label::new(message.as_str()).selectable(true)))
            }
            Self::Unsaved(_) => drop(ui.label(format!(
                "“{document}” has changes that will be lost unless you save them."
            ))),
            Self::ChangedOnDisk => drop(ui.label(format!("Another program has changed “{document}”, and you have unsaved changes here. If you reload, Undo brings yours back."))),
Self::Replace(_, path) => drop(ui.label(format!("{} exists already.", path.display()))),
            Self::PictureSize(side) => {
                ui.label("The whole map in its projection, at 100% zoom if that fits.");
                ui.horizontal(|ui| {
                    ui.label("Longest side at most");
                    widgets::number(ui, "Longest side", side, 16..=MAX_PICTURE_SIDE, " pixels");
                });
            }
            Self::Shortcuts => shortcuts::show(ui),
        }
    }
}

/// Enter presses the first.
fn answer_buttons(ui: &mut Ui, choices: &[(Answer, &str)]) -> Option<Answer> {
    let entered = ui.input(|input| input.key_pressed(Key::Enter)) && !ui.is_sizing_pass();
    let pressed = choices.iter().enumerate().filter(|&(index, (_, label))| {
        let button = if index == 0 { primary_button } else { plain_button };
        button(ui, label).clicked()
    });
    pressed
        .last()
        .map(|(_, choice)| choice)
        .or(choices.first().filter(|_| entered))
        .map(|(answer, _)| *answer)
}
