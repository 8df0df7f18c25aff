//! Routes the pointer to the active tool, and holds the gesture in progress.

use super::figure::{Figure, Outline};
use super::fill::Fill;
use super::gesture::Gesture;
use super::place::Place;
use super::stroke::Stroke;
use super::{Context, Ghost, Layer, Pointer, Settings, Tool};
use crate::edit::{Draft, Revision};
use crate::grid::Form;
use crate::storage::ReadError;
use crate::world::{Catalog, IdSource};

enum State {
    Idle,
    Hovering {
        gesture: Box<dyn Gesture>,
        settings: Settings,
        revision: Revision,
    },
    /// The settings are those at the press; changing them does not disturb the gesture.
    Pressed {
        gesture: Box<dyn Gesture>,
        settings: Settings,
        draft: Draft,
    },
}

pub struct Toolbox {
    pub settings: Settings,
    state: State,
    ids: IdSource,
    /// Where the last gesture ended, for Shift+click.
    last_release: Option<Pointer>,
}

impl Toolbox {
    pub fn new(catalog: &Catalog, ids: IdSource) -> Self {
        Self { settings: Settings::new(catalog), state: State::Idle, ids, last_release: None }
    }

    pub fn is_pressed(&self) -> bool {
        matches!(self.state, State::Pressed { .. })
    }

    /// What letting go would do, with the settings that it would do it with.
    pub fn ghost(&self) -> Option<(&Ghost, &Settings)> {
        match &self.state {
            State::Idle => None,
            State::Hovering { gesture, settings, .. }
            | State::Pressed { gesture, settings, .. } => Some((gesture.ghost(), settings)),
        }
    }

    /// The world with the gesture so far.
    pub fn draft(&self) -> Option<&Draft> {
        match &self.state {
            State::Pressed { draft, .. } => Some(draft),
            _ => None,
        }
    }

    /// Drops the gesture in progress, or the ghost.
    pub fn cancel(&mut self) {
        self.state = State::Idle;
    }

    pub fn press(&mut self, context: Context, pointer: Pointer) -> Result<(), ReadError> {
        let catalog = &context.world.catalog;
        if self.settings.has_kind(catalog) {
            let draft = Draft::new(self.settings.step_label(catalog), context.world, context.map);
            let gesture = self.begin(context, pointer, true);
            self.state = State::Pressed { gesture, settings: self.settings.clone(), draft };
        }
        self.move_to(context, pointer)
    }

    /// An error cancels the gesture.
    pub fn move_to(&mut self, context: Context, pointer: Pointer) -> Result<(), ReadError> {
        // Only a fill is worth keeping from one hover to the next: it has searched for its region.
        let keep = match &self.state {
            State::Pressed { .. } => true,
            State::Hovering { settings, revision, .. } => {
                settings.tool() == Tool::Fill
                    && *settings == self.settings
                    && *revision == context.revision
            }
            State::Idle => false,
        };
        if !keep {
            let gesture = self.begin(context, pointer, false);
            self.state = State::Hovering {
                gesture,
                settings: self.settings.clone(),
                revision: context.revision,
            };
        }
        let followed = match &mut self.state {
            State::Idle => Ok(()),
            State::Hovering { gesture, settings, .. } => gesture.follow(context, settings, pointer),
            State::Pressed { gesture, settings, draft } => {
                gesture.follow(context, settings, pointer).and_then(|()| {
                    if gesture.paints_as_it_goes() {
                        gesture.apply(draft, settings, &mut self.ids)
                    } else {
                        Ok(())
                    }
                })
            }
        };
        followed.inspect_err(|_| self.cancel())
    }

    /// Ends the gesture, and returns its draft to be committed as one step.
    pub fn release(
        &mut self,
        context: Context,
        pointer: Pointer,
    ) -> Result<Option<Draft>, ReadError> {
        let State::Pressed { mut gesture, settings, mut draft } =
            std::mem::replace(&mut self.state, State::Idle)
        else {
            return Ok(None);
        };
        gesture.follow(context, &settings, pointer)?;
        gesture.apply(&mut draft, &settings, &mut self.ids)?;
        self.last_release = Some(pointer);
        Ok(Some(draft))
    }

    pub fn pick(&mut self, context: Context, pointer: Pointer) -> Result<(), ReadError> {
        context
            .grid(pointer)
            .cell(pointer.unwrapped())
            .map_or(Ok(()), |cell| self.settings.pick(context, cell))
    }

    fn begin(&self, context: Context, pointer: Pointer, pressed: bool) -> Box<dyn Gesture> {
        match (self.settings.tool(), self.settings.layer) {
            (Tool::Brush, Layer::Structures | Layer::Units) => Box::new(Place::default()),
            (Tool::Brush | Tool::Eraser, _) => {
                Box::new(Stroke::new(self.line_start(context, pointer)))
            }
            (Tool::Line, _) => Box::new(Figure::new(Outline::Line, pointer)),
            (Tool::Rectangle, _) => Box::new(Figure::new(Outline::Filled(Form::Square), pointer)),
            (Tool::Ellipse, _) => Box::new(Figure::new(Outline::Filled(Form::Round), pointer)),
            (Tool::Fill, _) => Box::new(Fill::new(pressed)),
        }
    }

    /// With Shift held, the copy of the last point that is nearest to the pointer, in its pane.
    fn line_start(&self, context: Context, pointer: Pointer) -> Option<Pointer> {
        let last = self.last_release.filter(|_| pointer.shift)?;
        let start = context.grid(pointer).nearest_copy(last.unwrapped(), pointer.unwrapped());
        let within = last.at.cell();
        let at = pointer
            .projection
            .array_to_lattice(start)
            .point(last.at.u - within.u as f64, last.at.v - within.v as f64);
        Some(Pointer { at, ..pointer })
    }
}
