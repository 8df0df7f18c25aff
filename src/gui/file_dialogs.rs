//! The system's Open and Save dialogs, behind a trait so that tests can answer them.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileQuestion {
    pub title: &'static str,
    /// Names and extensions; the first is the default.
    pub filters: &'static [(&'static str, &'static [&'static str])],
    pub folder: Option<PathBuf>,
    /// `Some` asks where to save, and suggests this name.
    pub save_as: Option<String>,
}

pub trait FileDialogs {
    /// Opens the dialog. The result is called on another thread, and waits there for the answer.
    fn ask(&self, question: FileQuestion) -> Box<dyn FnOnce() -> Option<PathBuf> + Send>;
}

pub(super) struct Native;

impl FileDialogs for Native {
    fn ask(&self, question: FileQuestion) -> Box<dyn FnOnce() -> Option<PathBuf> + Send> {
        let mut dialog = rfd::AsyncFileDialog::new().set_title(question.title);
        for (name, extensions) in question.filters {
            dialog = dialog.add_filter(*name, extensions);
        }
        if let Some(folder) = question.folder {
            dialog = dialog.set_directory(folder);
        }
        // macOS wants the dialog made on the main thread, so only the waiting moves off it.
        match question.save_as {
            Some(name) => waiting_for(dialog.set_file_name(name).save_file()),
            None => waiting_for(dialog.pick_file()),
        }
    }
}

fn waiting_for(
    answer: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
) -> Box<dyn FnOnce() -> Option<PathBuf> + Send> {
    Box::new(|| pollster::block_on(answer).map(PathBuf::from))
}
