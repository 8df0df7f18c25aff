//! Choosing a file where the system has no dialog for it.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use eframe::egui::{Button, Key, ScrollArea, TextEdit, Ui};

use super::{Dialog, confirm, modal};
use crate::format::has_extension;
use crate::gui::background::Derived;
use crate::gui::files::Purpose;
use crate::gui::{App, FileQuestion, theme, widgets};

const LIST_HEIGHT: f32 = 260.0;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum FolderEntry {
    Folder(String),
    File(String),
}

pub struct FileBrowser {
    purpose: Purpose,
    question: FileQuestion,
    folder: String,
    name: String,
    listing: Derived<String, Result<Vec<FolderEntry>, String>>,
}

impl FileBrowser {
    pub fn new(purpose: Purpose, question: FileQuestion) -> Self {
        let folder = question.folder.clone().filter(|folder| folder.is_dir());
        let folder = folder.or_else(std::env::home_dir).unwrap_or_default().display().to_string();
        let name = question.save_as.clone().unwrap_or_default();
        Self { purpose, question, folder, name, listing: Derived::default() }
    }

    /// A name that is a whole path wins over the folder.
    fn path(&self) -> PathBuf {
        Path::new(&self.folder).join(self.name.trim())
    }

    fn show_folder(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, "up", "The folder above", false).clicked()
                && let Some(parent) = Path::new(&self.folder).parent()
            {
                self.folder = parent.display().to_string();
            }
            let field = TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY);
            ui.add(field).accessible_name("Folder");
        });
        let extensions = self.question.filters.iter().take_while(|(_, own)| *own != ["*"]);
        let extensions = Vec::from_iter(extensions.flat_map(|(_, own)| own.iter().cloned()));
        let listing = self.listing.follow(ui.ctx(), self.folder.clone(), |folder| {
            let folder = PathBuf::from(folder);
            move || list(&folder, &extensions).map_err(|error| error.to_string())
        });
        let entries = listing.and_then(|listing| listing.as_deref().ok()).unwrap_or_default();
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(LIST_HEIGHT);
        let row_height = ui.spacing().interact_size.y;
        area.max_height(LIST_HEIGHT).show_rows(ui, row_height, entries.len(), |ui, rows| {
            if let Some(Err(error)) = listing {
                ui.colored_label(theme::colours(ui).error, error);
            }
            for entry in &entries[rows] {
                let (icon, name) = match entry {
                    FolderEntry::Folder(name) => ("open", name),
                    FolderEntry::File(name) => ("", name),
                };
                let row = Button::selectable(*name == self.name, (widgets::icon(ui, icon), name));
                match (ui.add(row.image_tint_follows_text_color(true)).clicked(), entry) {
                    (false, _) => {}
                    (true, FolderEntry::File(name)) => self.name.clone_from(name),
                    (true, FolderEntry::Folder(name)) => {
                        let outer = self.folder.trim_end_matches(is_separator);
                        self.folder = format!("{outer}{MAIN_SEPARATOR}{name}");
                    }
                }
            }
        });
    }
}

/// Its folders, and then its files that have one of these extensions.
fn list(folder: &Path, extensions: &[String]) -> std::io::Result<Vec<FolderEntry>> {
    let entries = folder.read_dir()?.flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
        let is_wanted = extensions.iter().any(|wanted| has_extension(name.as_ref(), wanted));
        if entry.path().is_dir() {
            Some(FolderEntry::Folder(name))
        } else {
            is_wanted.then_some(FolderEntry::File(name))
        }
    });
    let mut entries = Vec::from_iter(entries);
    entries.sort();
    Ok(entries)
}

impl Dialog for FileBrowser {
    fn show(&mut self, app: &mut App) -> bool {
        let is_saving = self.question.save_as.is_some();
        let (answer, dismissed) = modal(&app.context, self.question.title, 520.0, |ui| {
            self.show_folder(ui);
            ui.separator();
            ui.horizontal(|ui| {
                ui.weak("Name");
                let field = TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY);
                let field = ui.add(field).accessible_name("File name");
                if ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
            });
            let is_named = self.question.is_for_a_folder || !self.name.trim().is_empty();
            let entered =
                is_named && ui.input_mut(|input| input.consume_key(Default::default(), Key::Enter));
            confirm(ui, if is_saving { "Save" } else { "Open" }, is_named)
                .or(entered.then_some(true))
        });
        match answer {
            Some(true) if self.path().is_dir() && !self.question.is_for_a_folder => {
                self.folder = self.path().display().to_string();
                self.name = self.question.save_as.clone().unwrap_or_default();
                return true;
            }
            Some(true) if is_saving && self.path().exists() => {
                app.ask_to_replace(self.purpose.clone(), self.path())
            }
            Some(true) => app.file_chosen(self.purpose.clone(), self.path()),
            None if !dismissed => return true,
            _ => app.files.stop_waiting(),
        }
        false
    }
}
