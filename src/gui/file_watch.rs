//! Noticing that files have changed on disk.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use eframe::egui::Context;
use notify::{RecursiveMode, Watcher};

use crate::art::FileStates;

/// A program that saves a file writes it in several steps, which are waited for.
const QUIET: Duration = Duration::from_millis(150);
/// Shared drives, and folders that do not exist yet, send no events.
const UNPROMPTED_LOOK: Duration = Duration::from_secs(2);

enum Signal {
    Touched,
    Stop,
}

/// Wakes the window once, when any of some files changes. Until then no frame is needed.
#[derive(Default)]
pub struct FileWatch {
    has_fired: Arc<AtomicBool>,
    signals: Option<Sender<Signal>>,
}

impl FileWatch {
    pub fn new(context: &Context, files: &FileStates) -> Self {
        if files.is_empty() {
            return Self::default();
        }
        let (signals, received) = mpsc::channel();
        let watch = Self { has_fired: Arc::default(), signals: Some(signals.clone()) };
        let (has_fired, context, files) = (watch.has_fired.clone(), context.clone(), files.clone());
        std::thread::spawn(move || {
            let mut watcher =
                notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                    if event.is_ok_and(|event| !event.kind.is_access()) {
                        _ = signals.send(Signal::Touched);
                    }
                });
            // A save often replaces the file, which only its folder sees.
            for folder in BTreeSet::from_iter(files.paths().filter_map(Path::parent)) {
                _ = watcher
                    .as_mut()
                    .map(|watcher| watcher.watch(folder, RecursiveMode::NonRecursive));
            }
            while !files.have_changed() {
                let first = received.recv_timeout(UNPROMPTED_LOOK);
                std::thread::sleep(QUIET);
                if first
                    .into_iter()
                    .chain(received.try_iter())
                    .any(|signal| matches!(signal, Signal::Stop))
                {
                    return;
                }
            }
            has_fired.store(true, Ordering::Relaxed);
            context.request_repaint();
        });
        watch
    }

    /// True the first time that it is asked after a change.
    pub fn has_fired(&self) -> bool {
        self.has_fired.swap(false, Ordering::Relaxed)
    }
}

impl Drop for FileWatch {
    fn drop(&mut self) {
        if let Some(signals) = &self.signals {
            _ = signals.send(Signal::Stop);
        }
    }
}
