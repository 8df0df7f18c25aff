//! A progress bar on a terminal, and Ctrl+C that leaves nothing behind.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::storage::Progress;

const TICK: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;
/// How long a command has to clean up after Ctrl+C.
const GRACE: Duration = Duration::from_secs(2);
const INTERRUPTED: i32 = 130;

/// The bar shows only while a long loop runs.
pub fn watched<T>(command: impl FnOnce() -> T) -> T {
    let progress = Progress::default();
    let interrupted = progress.clone();
    // Without a handler, Ctrl+C still ends the program.
    _ = ctrlc::set_handler(move || {
        interrupted.cancel();
        std::thread::sleep(GRACE);
        std::process::exit(INTERRUPTED);
    });
    std::thread::scope(|scope| {
        let ((running, ended), watched) = (channel::<()>(), &progress);
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg:22} {wide_bar} {percent:>3}%")
                .expect("the template is valid");
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                match watched.share() {
                    Some(share) => {
                        let mut bar = shown();
                        let bar = bar.get_or_insert_with(|| {
                            ProgressBar::new(STEPS).with_style(style.clone())
                        });
                        bar.set_message(watched.stage());
                        bar.set_position((share * STEPS as f32) as u64);
                    }
                    None => clear(),
                }
            }
            clear();
        });
        let _running = running;
        progress.run(command)
    })
}

fn shown() -> std::sync::MutexGuard<'static, Option<ProgressBar>> {
    static BAR: std::sync::Mutex<Option<ProgressBar>> = std::sync::Mutex::new(None);
    BAR.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// Takes the bar away, so that something can be printed.
pub fn clear() {
    shown().take().inspect(|bar| bar.finish_and_clear());
}
