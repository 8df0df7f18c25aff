//! Deleting a kind, and asking what replaces it if it is in use.

use super::{Dialog, confirm, modal};
use crate::edit::CatalogEntry;
use crate::gui::{App, widgets};
use crate::world::{Code, List};

struct DeleteKind {
    entry: CatalogEntry,
    uses: u64,
    replacement: Option<Code>,
}

impl App {
    pub(in crate::gui) fn delete_kind(&mut self, entry: CatalogEntry) {
        let Some(world) = self.editor().map(|editor| editor.session.world().clone()) else {
            return;
        };
        let replacement = entry.likeliest_replacement(&world.catalog);
        self.work(
            "Counting its uses…",
            move || entry.uses(&world),
            move |app, uses| match uses {
                Ok(0) => app.replace_kind(entry, None),
                Ok(uses) => app.open_dialog(DeleteKind { entry, uses, replacement }),
                Err(error) => {
                    app.editor_mut().map_or((), |editor| editor.session.refuse(&error.into()))
                }
            },
        );
    }

    fn replace_kind(&mut self, entry: CatalogEntry, replacement: Option<Code>) {
        let name = self.editor().map_or("", |editor| entry.name(editor.session.catalog()));
        self.change_in_background(format!("Delete {name}"), move |draft| {
            draft.delete_kind(entry, replacement)
        });
    }
}

impl Dialog for DeleteKind {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(session) = app.tabs.current_mut().map(|editor| &mut editor.session) else {
            return false;
        };
        let (users, without) = match self.entry {
            CatalogEntry::Kind(List::Structures, _) => {
                (widgets::counted(self.uses, "structure"), "Nothing: remove them")
            }
            CatalogEntry::Kind(List::Units, _) => {
                (widgets::counted(self.uses, "unit"), "Nothing: remove them")
            }
            CatalogEntry::Kind(List::Things, _) => (
                format!("{} of the things, locks and containers", crate::ram::grouped(self.uses)),
                "Nothing: remove it",
            ),
            CatalogEntry::Kind(List::Owners, _) => (
                format!(
                    "{} of the cells and of what stands on them",
                    crate::ram::grouped(self.uses)
                ),
                "No owner",
            ),
            CatalogEntry::Kind(List::Movements, _) => {
                (format!("{} of the kinds of unit", self.uses), "Nothing: each step costs 1")
            }
            _ => (widgets::counted(self.uses, "cell"), "Nothing: clear them"),
        };
        let (answer, dismissed) = modal(&app.context, "What replaces it?", 380.0, |ui| {
            ui.label(format!("“{}” is used by {users}.", self.entry.name(session.catalog())));
            ui.horizontal(|ui| {
                ui.label("Replace it with");
                let choices = widgets::or_none(without, self.entry.replacements(session.catalog()));
                widgets::drop_down(ui, "Replacement", 200.0, &mut self.replacement, &choices);
            });
            confirm(ui, "Delete", true)
        });
        if answer == Some(true) {
            app.replace_kind(self.entry, self.replacement);
        }
        answer.is_none() && !dismissed
    }
}
