//! The system's Open and Save dialogs, behind a trait so that tests can answer them.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rfd::AsyncFileDialog;

/// A dialog that is over sooner has never been seen.
const QUICKEST_CANCEL: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileQuestion {
    pub title: &'static str,
    /// Names and extensions; the first is the default.
    pub filters: Vec<(&'static str, Vec<String>)>,
    pub folder: Option<PathBuf>,
    /// `Some` asks where to save, and suggests this name.
    pub save_as: Option<String>,
    pub is_for_a_folder: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum FileAnswer {
    Chosen(PathBuf),
    #[default]
    Cancelled,
    /// The system could not show one, as on Linux with no portal and no zenity.
    NoDialog,
}

pub trait FileDialogs {
    /// Opens the dialog. The result is called on another thread, and waits there for the answer.
    fn ask(&self, question: FileQuestion) -> Box<dyn FnOnce() -> FileAnswer + Send>;
}

/// With the window as its parent.
pub(super) struct Native(AsyncFileDialog);

impl Native {
    pub fn new(window: &eframe::CreationContext) -> Self {
        if log::set_logger(&FAILURES).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        Self(AsyncFileDialog::new().set_parent(window))
    }
}

impl FileDialogs for Native {
    fn ask(&self, question: FileQuestion) -> Box<dyn FnOnce() -> FileAnswer + Send> {
        let mut dialog = self.0.clone().set_title(question.title);
        for (name, extensions) in question.filters {
            dialog = dialog.add_filter(name, &extensions);
        }
        if let Some(folder) = question.folder.filter(|folder| folder.is_dir()) {
            dialog = dialog.set_directory(folder);
        }
        // macOS wants the dialog made on the main thread, so only the waiting moves off it.
        match question.save_as {
            Some(name) => waiting_for(dialog.set_file_name(name).save_file()),
            None if question.is_for_a_folder => waiting_for(dialog.pick_folder()),
            None => waiting_for(dialog.pick_file()),
        }
    }
}

fn waiting_for(
    answer: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
) -> Box<dyn FnOnce() -> FileAnswer + Send> {
    let asked = Instant::now();
    Box::new(move || {
        let answer = pollster::block_on(answer);
        let has_failed = FAILURES.0.swap(false, Ordering::Relaxed);
        match answer {
            Some(file) => FileAnswer::Chosen(file.into()),
            None if has_failed || asked.elapsed() < QUICKEST_CANCEL => FileAnswer::NoDialog,
            None => FileAnswer::Cancelled,
        }
    })
}

/// `rfd` answers a failure as it does Cancel, and tells them apart only in its log.
struct FailureLog(AtomicBool);

static FAILURES: FailureLog = FailureLog(AtomicBool::new(false));

impl log::Log for FailureLog {
    fn enabled(&self, source: &log::Metadata) -> bool {
        source.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record) {
        // A portal that fails is no failure while zenity, which is tried last, works.
        if self.enabled(record.metadata()) && record.args().to_string().contains("zenity") {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    fn flush(&self) {}
}
