//! The designer's own keys, and what the mouse wheel does.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{Context, Event, Id, KeyboardShortcut, MouseWheelSource, MouseWheelUnit};
use serde::{Deserialize, Serialize};

use super::command::Command;

/// A scroll that has begun on a trackpad is taken to go on for so many seconds after each event.
const SCROLL_PAUSE: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scrolling {
    /// A wheel zooms, and a trackpad pans.
    #[default]
    ByDevice,
    Zooms,
    Pans,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    pub scrolling: Scrolling,
    /// By a command's label, where they are not its usual ones.
    keys: BTreeMap<String, Vec<KeyboardShortcut>>,
}

impl Controls {
    /// Any button may name its keys, so they are kept where all can find them.
    pub fn current(context: &Context) -> Arc<Self> {
        context.data(|data| data.get_temp(Id::unique("controls"))).unwrap_or_default()
    }

    pub fn install(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::unique("controls"), Arc::new(self)));
    }

    pub fn keys_of<'a>(&'a self, command: &'a Command) -> &'a [KeyboardShortcut] {
        self.keys.get(command.label).map_or(command.keys, Vec::as_slice)
    }

    /// Returns the command that had those keys, and has lost them.
    pub fn assign(
        &mut self,
        command: &Command,
        keys: Option<KeyboardShortcut>,
    ) -> Option<&'static Command> {
        let has_them =
            |other: &&Command| keys.is_some_and(|keys| self.keys_of(other).contains(&keys));
        let loser = Command::all().filter(|other| other.label != command.label).find(has_them);
        if let Some(loser) = loser {
            let left = self.keys_of(loser).iter().copied().filter(|own| Some(*own) != keys);
            self.keys.insert(loser.label.into(), left.collect());
        }
        self.keys.insert(command.label.into(), Vec::from_iter(keys));
        loser
    }

    pub fn has_own_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    pub fn reset_keys(&mut self) {
        self.keys.clear();
    }
}

/// Tells a mouse wheel from a trackpad. Only macOS says which it is.
#[derive(Default)]
pub struct ScrollDevice {
    is_a_wheel: bool,
    fingers_until: f64,
}

impl ScrollDevice {
    /// Whether what is being scrolled now is to zoom.
    pub fn zooms(&mut self, context: &Context) -> bool {
        context.input(|input| {
            for event in &input.events {
                let &Event::MouseWheel { unit, delta, source, .. } = event else { continue };
                self.is_a_wheel = match source {
                    MouseWheelSource::Wheel => true,
                    MouseWheelSource::Trackpad | MouseWheelSource::Momentum => false,
                    // A wheel moves by whole notches, and only up and down.
                    MouseWheelSource::Unknown => {
                        unit != MouseWheelUnit::Point
                            && delta.x == 0.0
                            && delta.y.fract() == 0.0
                            && input.time >= self.fingers_until
                    }
                };
                if !self.is_a_wheel {
                    self.fingers_until = input.time + SCROLL_PAUSE;
                }
            }
        });
        match Controls::current(context).scrolling {
            Scrolling::ByDevice => self.is_a_wheel,
            choice => choice == Scrolling::Zooms,
        }
    }
}
