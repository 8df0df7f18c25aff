//! Routes the pointer to the active tool, and holds the gesture in progress.

use super::barrier_tool::BarrierTool;
use super::fill::Fill;
use super::gesture::{Gesture, GestureInputs};
use super::link_tool::LinkTool;
use super::marker_tool::{Marker, Marking};
use super::move_tool::MoveTool;
use super::object_draw_tool::ObjectDrawTool;
use super::object_handle_tool::ObjectHandleTool;
use super::object_select_tool::{ObjectEraser, ObjectSelectTool, ReferenceTool};
use super::place_tool::PlaceTool;
use super::room_tool::RoomTool;
use super::select::Select;
use super::shape_tool::ShapeTool;
use super::stamp_tool::StampTool;
use super::stroke::Stroke;
use super::{
    Basis, Context, Ghost, GhostStyle, Marks, ObjectPicker, PaletteTab, Pointer, Settings, Tool,
};
use crate::edit::{Draft, EditError};
use crate::grid::{Form, LatticePoint};
use crate::storage::ReadError;
use crate::world::{Catalog, IdSource, Refusal, Sort};

/// A larger ghost is shown by its outline alone, as trying it out would hold up the pointer.
const MAX_PREVIEW_CELLS: u64 = 10_000;
/// A ghost of more runs than this is not worth copying to be shown for a moment.
const MAX_FROZEN_SPANS: usize = 20_000;

/// A gesture that is under way, or one that is only being shown.
struct Active {
    gesture: Box<dyn Gesture>,
    /// As they were at the start; changing them does not disturb a gesture.
    settings: Settings,
    /// What it was begun on.
    basis: Basis,
    /// The world with the gesture so far, once the button is down.
    draft: Option<Draft>,
    /// What applying it now gave.
    trial: Option<Result<Draft, Refusal>>,
    last: Option<Pointer>,
}

/// Stands in for a gesture that is away on another thread.
struct Frozen(Ghost);

impl Gesture for Frozen {
    fn follow(&mut self, _: Context, _: &Settings, _: Pointer) -> Result<(), ReadError> {
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.0
    }
}

pub struct Toolbox {
    pub settings: Settings,
    pub marks: Marks,
    /// Without it, objects cannot be taken hold of.
    pub picker: Option<ObjectPicker>,
    active: Option<Active>,
    ids: IdSource,
    /// Where the last gesture ended, for Shift+click.
    last_release: Option<Pointer>,
    /// The pointer has not left the cell where the last gesture ended.
    is_resting: bool,
    as_lent: Option<(Settings, Marks)>,
}

impl Toolbox {
    pub fn new(catalog: &Catalog, ids: IdSource) -> Self {
        Self {
            settings: Settings::new(catalog),
            marks: Marks::default(),
            picker: None,
            active: None,
            ids,
            last_release: None,
            is_resting: false,
            as_lent: None,
        }
    }

    /// For the changes that commands and panels make.
    pub fn ids(&mut self) -> IdSource {
        IdSource::seeded(self.ids.next_id().0)
    }

    pub fn is_pressed(&self) -> bool {
        self.draft().is_some()
    }

    /// What letting go would do, with the settings that it would do it with.
    pub fn ghost(&self) -> Option<(&Ghost, &Settings)> {
        self.active.as_ref().map(|active| (active.gesture.ghost(), &active.settings))
    }

    /// Why letting go would do nothing.
    pub fn refusal(&self) -> Option<&Refusal> {
        let active = self.active.as_ref()?;
        active.gesture.ghost().refusal.as_ref().or_else(|| active.trial.as_ref()?.as_ref().err())
    }

    /// The world with the gesture so far.
    pub fn draft(&self) -> Option<&Draft> {
        self.active.as_ref()?.draft.as_ref()
    }

    /// The world as letting go would leave it, for a ghost that is shown so.
    pub fn preview(&self) -> Option<&Draft> {
        self.active.as_ref()?.trial.as_ref()?.as_ref().ok()
    }

    /// A toolbox that goes on with the gesture on another thread. This one shows it as it was, and is to
    /// be given no event until [`Self::take_back`].
    pub fn lend(&mut self) -> Self {
        let frozen = self.active.as_ref().map(
            |Active { gesture, settings, basis, draft, trial, .. }| {
                let ghost = Some(gesture.ghost())
                    .filter(|ghost| ghost.cells.spans().len() <= MAX_FROZEN_SPANS);
                let gesture = Box::new(Frozen(ghost.cloned().unwrap_or_default()));
                Active {
                    gesture,
                    settings: settings.clone(),
                    basis: basis.clone(),
                    draft: draft.clone(),
                    trial: trial.clone(),
                    last: None,
                }
            },
        );
        self.as_lent = Some((self.settings.clone(), self.marks.clone()));
        let (settings, marks, ids) = (self.settings.clone(), self.marks.clone(), self.ids());
        Self {
            settings,
            marks,
            ids,
            picker: self.picker.clone(),
            active: std::mem::replace(&mut self.active, frozen),
            last_release: self.last_release,
            is_resting: self.is_resting,
            as_lent: None,
        }
    }

    /// Settings and marks that the gesture left alone stay as the designer has made them since.
    pub fn take_back(&mut self, mut lent: Self) {
        if let Some((settings, marks)) = self.as_lent.take() {
            if lent.settings == settings {
                std::mem::swap(&mut lent.settings, &mut self.settings);
            }
            if lent.marks == marks {
                std::mem::swap(&mut lent.marks, &mut self.marks);
            }
        }
        // Commands may have drawn ids meanwhile, which must not come round again.
        *self = Self { ids: self.ids.clone(), ..lent };
    }

    /// True if moving the pointer here would change nothing.
    pub fn is_at(&self, context: Context, pointer: Pointer) -> bool {
        self.active.as_ref().is_some_and(|active| {
            active.basis == context.basis()
                && active.last == Some(snapped(pointer, active.gesture.ghost()))
                && (active.draft.is_some() || active.settings == self.settings)
        })
    }

    /// The ghost is refused only because of what has just been placed, which would look like a failure.
    pub fn is_over_its_own_work(&self) -> bool {
        self.is_resting && self.refusal().is_some()
    }

    /// Drops the gesture in progress, or the ghost.
    pub fn cancel(&mut self) {
        self.active = None;
    }

    pub fn press(&mut self, context: Context, pointer: Pointer) -> Result<(), EditError> {
        self.settings.keep_within(&context.world.catalog);
        let needs_kind = self.settings.tool().paints() || self.settings.tool() == Tool::Eraser;
        if !needs_kind || !self.settings.lacks_a_kind() || self.marks.referring.is_some() {
            self.begin(context, self.gesture(context, pointer, true), true);
        }
        self.move_to(context, pointer)
    }

    /// The right button.
    pub fn press_to_pick(&mut self, context: Context, pointer: Pointer) -> Result<(), EditError> {
        let gesture: Box<dyn Gesture> = match &self.picker {
            Some(picker) if !self.marks.path.is_empty() => {
                Box::new(ObjectDrawTool::new(picker, &self.marks, Some(pointer), true))
            }
            Some(picker)
                if self.settings.tool() == Tool::Move
                    && let Some(removal) =
                        ObjectHandleTool::new(context, picker, &self.marks, pointer, true) =>
            {
                Box::new(removal)
            }
            _ => Box::new(Marking::new(Marker::Capture, pointer)),
        };
        self.begin(context, gesture, true);
        self.move_to(context, pointer)
    }

    /// An error cancels the gesture.
    pub fn move_to(&mut self, context: Context, pointer: Pointer) -> Result<(), EditError> {
        self.drop_if_outdated(context);
        self.is_resting &= !self.is_pressed()
            && self.last_release.is_some_and(|last| last.unwrapped() == pointer.unwrapped());
        let current = self
            .active
            .as_ref()
            .filter(|active| active.draft.is_some() || active.settings == self.settings);
        if self.is_at(context, pointer) {
            return Ok(());
        }
        // Only a stretch is worth keeping from one hover to the next, as it has been searched for.
        if !current.is_some_and(|active| {
            active.draft.is_some() || matches!(active.settings.tool(), Tool::Fill | Tool::Wand)
        }) {
            self.settings.keep_within(&context.world.catalog);
            self.begin(context, self.gesture(context, pointer, false), false);
        }
        self.follow(context, pointer).inspect_err(|_| self.cancel())
    }

    fn follow(&mut self, context: Context, pointer: Pointer) -> Result<(), EditError> {
        let Some(Active { gesture, settings, draft, trial, last, .. }) = &mut self.active else {
            return Ok(());
        };

        gesture.follow(context, settings, pointer)?;
        *last = Some(snapped(pointer, gesture.ghost()));
        if draft.is_some() {
            gesture.mark(context, &mut self.settings, &mut self.marks, false)?;
        }
        let ghost = gesture.ghost();
        *trial = None;
        if let Some(draft) = draft.as_mut().filter(|_| gesture.paints_as_it_goes()) {
            gesture.apply(GestureInputs { context, settings, draft, ids: &mut self.ids })?;
        } else if matches!(ghost.style, GhostStyle::Preview | GhostStyle::Bare)
            && ghost.cells.len() <= MAX_PREVIEW_CELLS
        {
            let mut draft = context.draft("");
            *trial = match gesture.apply(GestureInputs {
                context,
                settings,
                draft: &mut draft,
                ids: &mut self.ids.clone(),
            }) {
                Ok(()) => Some(Ok(draft)),
                Err(EditError::Refused(refusal)) => Some(Err(refusal)),
                Err(error) => return Err(error),
            };
        }
        Ok(())
    }

    /// Ends the gesture, and returns its draft to be committed as one step.
    pub fn release(
        &mut self,
        context: Context,
        pointer: Pointer,
    ) -> Result<Option<Draft>, EditError> {
        self.drop_if_outdated(context);
        let Some(Active { mut gesture, settings, draft: Some(mut draft), .. }) = self.active.take()
        else {
            return Ok(None);
        };
        gesture.follow(context, &settings, pointer)?;
        gesture.apply(GestureInputs {
            context,
            settings: &settings,
            draft: &mut draft,
            ids: &mut self.ids,
        })?;
        gesture.mark(context, &mut self.settings, &mut self.marks, true)?;
        (self.last_release, self.is_resting) = (Some(pointer), true);
        self.settings.scatter.seed = self.ids.next_id().0;
        self.settings.roll_variant();
        Ok(Some(draft))
    }

    /// A draft of an older world would undo whatever has been done since.
    fn drop_if_outdated(&mut self, context: Context) {
        self.active.take_if(|active| active.basis != context.basis());
    }

    fn begin(&mut self, context: Context, gesture: Box<dyn Gesture>, pressed: bool) {
        let label = || self.settings.step_label(&context.world.catalog);
        self.active = Some(Active {
            gesture,
            settings: self.settings.clone(),
            basis: context.basis(),
            draft: pressed.then(|| context.draft(label())),
            trial: None,
            last: None,
        });
    }

    fn gesture(&self, context: Context, pointer: Pointer, pressed: bool) -> Box<dyn Gesture> {
        let settings = &self.settings;
        if let Some(gesture) = self.gesture_on_objects(context, pointer, pressed) {
            return gesture;
        }
        match settings.tool() {
            // The tiles' pictures are still being read.
            tool if settings.tab == PaletteTab::Objects
                && (tool.paints() || tool == Tool::Eraser) =>
            {
                Box::new(Select::new(pointer, false))
            }
            tool if tool.paints() && settings.lacks_a_kind() => {
                Box::new(Select::new(pointer, false))
            }
            tool if settings.tab == PaletteTab::Barriers
                && (tool.paints() || tool == Tool::Eraser) =>
            {
                Box::new(BarrierTool::new(pointer, pressed))
            }
            Tool::Brush if settings.tab == PaletteTab::Links => {
                Box::new(LinkTool::new(context, &self.marks, pointer, pressed))
            }
            Tool::Brush if settings.tab == PaletteTab::Rooms => {
                Box::new(RoomTool::new(pointer, pressed))
            }
            Tool::Brush if settings.tab.holds_entities() && !settings.scatters() => {
                Box::new(PlaceTool::default())
            }
            Tool::Brush if settings.draws_a_ramp() => Box::new(ShapeTool::new(None, pointer)),
            Tool::Brush | Tool::Eraser => Box::new(Stroke::new(self.line_start(context, pointer))),
            Tool::Line => Box::new(ShapeTool::new(None, pointer)),
            Tool::Rectangle => Box::new(ShapeTool::new(Some(Form::Square), pointer)),
            Tool::Ellipse => Box::new(ShapeTool::new(Some(Form::Round), pointer)),
            Tool::Fill => Box::new(Fill::new(pressed)),
            Tool::Stamp => Box::new(StampTool::default()),
            Tool::Move => Box::new(MoveTool::new(context, settings, pointer, pressed)),
            Tool::Select | Tool::Lasso | Tool::Wand | Tool::SelectSame => {
                Box::new(Select::new(pointer, pressed))
            }
            Tool::Ruler => Box::new(Marking::new(Marker::Ruler, pointer)),
            Tool::Centre => Box::new(Marking::new(Marker::Centre, pointer)),
        }
    }

    fn gesture_on_objects(
        &self,
        context: Context,
        pointer: Pointer,
        pressed: bool,
    ) -> Option<Box<dyn Gesture>> {
        let (Self { settings, marks, .. }, picker) = (self, self.picker.as_ref()?);
        let is_among_objects = settings.tab == PaletteTab::Objects;
        Some(match settings.tool() {
            _ if marks.referring.is_some() => Box::new(ReferenceTool::new(picker)),
            Tool::Eraser if is_among_objects => Box::new(ObjectEraser::new(picker)),
            tool if tool.paints() && is_among_objects => {
                Box::new(ObjectDrawTool::new(picker, marks, pressed.then_some(pointer), false))
            }
            Tool::Move
                if let Some(handle) =
                    ObjectHandleTool::new(context, picker, marks, pointer, false) =>
            {
                Box::new(handle)
            }
            Tool::Move if context.rules().map.entities.count(Sort::Objects) > 0 => {
                let on_the_ground = MoveTool::new(context, settings, pointer, pressed);
                let comes_first = is_among_objects && picker.object_at(context, pointer).is_some();
                if !comes_first && !on_the_ground.is_empty_handed(context) {
                    return None;
                }
                Box::new(ObjectSelectTool::new(context, picker, marks, pointer, on_the_ground))
            }
            _ => return None,
        })
    }

    /// With Shift held, the copy of the last point that is nearest to the pointer, in its pane.
    fn line_start(&self, context: Context, pointer: Pointer) -> Option<Pointer> {
        let last = self.last_release.filter(|_| pointer.shift)?;
        let start = context.grid(pointer).nearest_copy(last.unwrapped(), pointer.unwrapped());
        let within = last.cell();
        let at = pointer
            .projection
            .array_to_lattice(start)
            .point(last.at.u - within.u as f64, last.at.v - within.v as f64);
        Some(Pointer { at, ..pointer })
    }
}

/// No tool that works on cells does anything else for a move of less than a quarter of one.
fn snapped(pointer: Pointer, ghost: &Ghost) -> Pointer {
    // The outlines of hexagons do not follow the quarters.
    let is_fine =
        ghost.cells.is_empty() && ghost.edges.is_empty() || pointer.projection.hexagon().is_some();
    let steps = if is_fine { 256.0 } else { 4.0 };
    let [u, v] = [pointer.at.u, pointer.at.v].map(|at| (steps * at).floor());
    Pointer { at: LatticePoint { u, v }, ..pointer }
}
