//! Gives the pointer's events to the tools on another thread, so that neither a slow read nor a vast
//! fill holds up the window. Nearly always they are done within the same frame.

use std::collections::VecDeque;

use std::time::{Duration, Instant};

use eframe::egui::Context;

use super::background::spawn_job;
use super::canvas::ToolEvent;

use crate::document::{Job, Session};
use crate::edit::{Draft, EditError};

use crate::tools::{self, Basis, Toolbox};

/// How long a frame waits for the tools.
const PATIENCE: Duration = Duration::from_micros(700);

pub struct Handled {
    toolbox: Toolbox,
    /// What the events were applied to.
    basis: Basis,
    finished: Result<Option<Draft>, EditError>,
}

#[derive(Default)]
pub struct ToolRunner {
    /// Each with whether it is part of a gesture, and not just a hover.
    waiting: VecDeque<(ToolEvent, bool)>,
    job: Option<Job<Handled>>,
    job_is_a_gesture: bool,
    /// As of the last event that was queued.
    pressed: bool,
}

impl ToolRunner {
    /// True while something that the designer has done is still to take effect.
    pub fn is_busy(&self) -> bool {
        self.gesture_job().is_some() || self.waiting.iter().any(|(_, in_gesture)| *in_gesture)
    }

    pub fn is_idle(&self) -> bool {
        self.job.is_none() && self.waiting.is_empty()
    }

    pub fn gesture_job(&self) -> Option<&Job<Handled>> {
        self.job.as_ref().filter(|_| self.job_is_a_gesture)
    }

    /// Drops the gesture in progress, and all that waits behind it.
    pub fn cancel(&mut self, toolbox: &mut Toolbox) {
        *self = Self::default();
        toolbox.cancel();
    }

    pub fn queue(&mut self, event: ToolEvent) {
        let starts = matches!(event, ToolEvent::Press(_) | ToolEvent::Pick(_));
        let in_gesture = starts || self.pressed;
        self.pressed = starts || self.pressed && matches!(event, ToolEvent::Move(_));
        // Anything newer makes a hover pointless.
        self.waiting.pop_back_if(|(_, in_gesture)| !*in_gesture);
        if starts && !self.job_is_a_gesture {
            self.job = None;
        }
        self.waiting.push_back((event, in_gesture));
    }

    pub fn run(&mut self, context: &Context, toolbox: &mut Toolbox, session: &mut Session) {
        let until = Instant::now() + PATIENCE;
        // A job that an earlier frame gave up on is not waited for again.
        let mut patience = Duration::ZERO;
        loop {
            match Job::finished_within(&mut self.job, patience) {
                Some(Ok(handled)) => take_up(handled, toolbox, session),
                Some(Err(crashed)) => {
                    toolbox.cancel();
                    session.messages.warn(crashed.to_string());
                }
                None if self.job.is_some() => return,
                None => {}
            }
            if !self.start_next(context, toolbox, session) {
                return;
            }
            patience = until.saturating_duration_since(Instant::now());
        }
    }

    /// Returns whether there was anything to start. A job ends with its gesture, as the next builds on it.
    fn start_next(
        &mut self,
        context: &Context,
        toolbox: &mut Toolbox,
        session: &mut Session,
    ) -> bool {
        while let Some(&(event, _)) = self.waiting.front() {
            match event {
                ToolEvent::Cancel => toolbox.cancel(),
                ToolEvent::Move(pointer)
                    if toolbox.is_at(tools::Context::new(&session.document.history), pointer) => {}
                _ => break,
            }
            self.waiting.pop_front();
        }
        let Some(&(_, in_gesture)) = self.waiting.front() else { return false };
        if in_gesture {
            session.settle();
        }
        let last =
            self.waiting.iter().position(|(event, _)| matches!(event, ToolEvent::Release(_)));
        let events =
            Vec::from_iter(self.waiting.drain(..last.map_or(self.waiting.len(), |last| last + 1)));
        let (history, mut toolbox) = (&session.document.history, toolbox.lend());
        let (world, basis) = (history.world().clone(), session.basis());
        self.job_is_a_gesture = in_gesture;
        self.job = Some(spawn_job(context, move || {
            let context = tools::Context {
                world: &world,
                selection: &basis.1,
                focus: basis.2,
                revision: basis.0,
            };
            let finished = events
                .into_iter()
                .try_fold(None, |_, (event, _)| event.send_to(&mut toolbox, context));
            Handled {
                toolbox,
                finished: finished.or_else(|error| if in_gesture { Err(error) } else { Ok(None) }),
                basis,
            }
        }));
        true
    }
}

fn take_up(handled: Handled, toolbox: &mut Toolbox, session: &mut Session) {
    toolbox.take_back(handled.toolbox);
    if let Some(finished) = handled.finished.transpose() {
        session.finish(&handled.basis, finished);
    }
}
