//! The ruler's answers, which are worked out in the background.

use eframe::egui::Context;

use crate::document::{Session, Version};
use crate::grid::{Cell, CellSet};
use crate::gui::background::Derived;
use crate::storage::ReadError;
use crate::tools::{Tool, Toolbox};
use crate::walk::{Travel, Walking, Way};
use crate::world::{Code, Cost};

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Way([Cell; 2]),
    Range(Cell, u32),
}

pub enum Measurement {
    /// With its cost, if it has one.
    Way(Way, Option<Cost>),
    Range(CellSet),
}

type Key = (Version, Question, Option<Code>);

#[derive(Default)]
pub struct Ruler(Derived<Key, Result<Measurement, ReadError>>);

fn key(session: &Session, Toolbox { marks, settings, .. }: &Toolbox) -> Option<Key> {
    let range =
        marks.range_from.filter(|_| settings.tool() == Tool::Ruler && !session.map().is_of_rooms());
    let question = marks
        .ruler
        .map(Question::Way)
        .or(range.map(|cell| Question::Range(cell, settings.range)))?;
    Some((session.version(), question, settings.movement))
}

impl Ruler {
    pub fn keep_current(&mut self, context: &Context, session: &Session, toolbox: &Toolbox) {
        let Some(key) = key(session, toolbox) else { return *self = Self::default() };
        self.0.follow(context, key, |&(_, question, movement)| {
            let ((catalog, map), focus) = (session.snapshot(), session.focus());
            move || {
                let mut walking = Walking::by(&catalog, &map, catalog.movement(movement));
                Ok(match question {
                    Question::Way(ends) if map.is_of_rooms() => Measurement::Way(
                        Way::between_rooms(&map, ends.map(|cell| focus.spot(cell).position)),
                        None,
                    ),
                    Question::Way([from, to]) => {
                        let way = walking.shortest(from, to)?;
                        let cost =
                            if let Way::Path(path) = &way { walking.cost_of(path)? } else { None };
                        Measurement::Way(way, cost)
                    }
                    Question::Range(from, budget) => Measurement::Range(
                        Travel::new(walking).range(from, Cost::of_steps(budget))?,
                    ),
                })
            }
        });
    }

    /// `None` until it is known for what is asked now.
    pub fn measurement(&self, session: &Session, toolbox: &Toolbox) -> Option<&Measurement> {
        self.0.current(&key(session, toolbox)?)?.as_ref().ok()
    }
}
