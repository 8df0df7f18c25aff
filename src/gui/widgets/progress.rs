//! A bar for work that is slow enough to notice.

use std::time::Duration;

use eframe::egui::{ProgressBar, Ui};

use crate::document::Job;

pub const NOTICEABLE: Duration = Duration::from_millis(100);

/// Shows nothing, and returns false, until the job has run for long enough.
pub fn progress_bar<T: Send + 'static>(ui: &mut Ui, job: &Job<T>, width: f32) -> bool {
    ui.ctx().request_repaint_after(NOTICEABLE / 2);
    let (share, stage) = (job.progress.share(), job.progress.stage());
    let text = match (share, stage.as_str()) {
        (Some(share), _) => format!("{stage} {:.0}%", 100.0 * share),
        (None, "") => "Working…".into(),
        (None, _) => format!("{stage}…"),
    };
    let bar = ProgressBar::new(share.unwrap_or(0.0))
        .desired_width(width)
        .desired_height(18.0)
        .text(text.trim());
    (job.age() >= NOTICEABLE).then(|| ui.add(bar)).is_some()
}

/// Returns whether Cancel was pressed.
pub fn progress_with_cancel<T: Send + 'static>(ui: &mut Ui, job: &Job<T>, width: f32) -> bool {
    progress_bar(ui, job, width) && ui.button("Cancel").clicked()
}
