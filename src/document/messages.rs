//! What the designer is told for a moment, about what has just happened.

use std::time::{Duration, Instant};

const SHOWN_FOR: Duration = Duration::from_secs(5);

pub struct Message {
    pub text: String,
    pub is_warning: bool,
    pub until: Instant,
}

/// Each takes the place of the one before.
#[derive(Default)]
pub struct Messages(Option<Message>);

impl Messages {
    pub fn say(&mut self, text: String) {
        self.0 = Some(Message { text, is_warning: false, until: Instant::now() + SHOWN_FOR });
    }

    pub fn warn(&mut self, text: String) {
        self.0 = Some(Message { text, is_warning: true, until: Instant::now() + SHOWN_FOR });
    }

    pub fn current(&self) -> Option<&Message> {
        self.0.as_ref().filter(|message| Instant::now() < message.until)
    }
}
