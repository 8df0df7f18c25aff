//! Choosing objects by a click or a box, moving them, erasing them, and pointing a reference at one.

use super::gesture::{Gesture, GestureInputs, Referring};
use super::move_tool::MoveTool;
use super::snapping::{SnapTarget, whole_cells};
use super::{Context, Ghost, GhostStyle, Marks, ObjectPicker, Pointer, Settings};
use crate::edit::EditError;
use crate::grid::{WorldPos, WorldRect};
use crate::storage::ReadError;
use crate::world::{Entity, EntityId, bounds};

impl ObjectPicker {
    pub(super) fn object_at<'a>(
        &'a self,
        context: Context<'a>,
        pointer: Pointer,
    ) -> Option<&'a Entity> {
        self.renderer(context, pointer)?.object_at(pointer.world(), self.reach)
    }
}

pub(super) struct ObjectSelectTool {
    picker: ObjectPicker,
    start: Pointer,
    /// The object that was pressed on.
    hit: Option<EntityId>,
    /// Those that a drag moves. With none, a drag draws a box.
    moved: Vec<EntityId>,
    has_dragged: bool,
    /// In the units of objects.
    by: [f64; 2],
    /// Inspects the cell of a click on no object.
    on_the_ground: MoveTool,
    ghost: Ghost,
}

impl ObjectSelectTool {
    pub fn new(
        context: Context,
        picker: &ObjectPicker,
        marks: &Marks,
        start: Pointer,
        on_the_ground: MoveTool,
    ) -> Self {
        let hit = picker.object_at(context, start).map(|entity| entity.id);
        let moved = match hit.filter(|_| !start.shift) {
            Some(id) if marks.objects.contains(&id) => marks.objects.clone(),
            other => Vec::from_iter(other),
        };
        Self {
            picker: picker.clone(),
            start,
            hit,
            moved,
            has_dragged: false,
            by: [0.0; 2],
            on_the_ground,
            ghost: Ghost::default(),
        }
    }
}

impl Gesture for ObjectSelectTool {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let Some(tiles) = self.picker.renderer(context, self.start) else { return Ok(()) };
        let projection = self.start.projection;
        let [from, to] =
            [self.start.world(), projection.lattice_to_world(pointer.seen_in(projection))];
        self.has_dragged |= !self.picker.is_near(from, to);
        let held =
            self.hit.filter(|_| !self.moved.is_empty()).and_then(|id| tiles.map.entities.get(id));
        self.ghost = match held.and_then(|entity| {
            Some((tiles.map.coordinates_of(entity)?, tiles.tiling.instance(entity)?))
        }) {
            _ if !self.has_dragged => {
                Ghost { objects: Vec::from_iter(self.hit), ..Ghost::default() }
            }
            Some((at, instance)) => {
                let (by, snap) = (tiles.units_between(from, to), settings.snap.under(pointer));
                self.by = if pointer.shift {
                    whole_cells(tiles.tiling, by)
                } else {
                    snap.step(tiles.tiling, at, by, SnapTarget::of(instance.shape()))
                };
                Ghost { style: GhostStyle::Bare, objects: self.moved.clone(), ..Ghost::default() }
            }
            None => {
                let [[left, top], [right, bottom]] = bounds([from, to].map(|at| [at.x, at.y]));
                let is_inside = |at: &WorldPos| {
                    (left..=right).contains(&at.x) && (top..=bottom).contains(&at.y)
                };
                let near =
                    tiles.movable_objects(&WorldRect::new(left..right, top..bottom)).into_iter();
                // A corner is enough, or the middle. So a box inside a large zone leaves the zone alone.
                let caught = near.filter(|(_, contour)| {
                    let [least, most] = bounds(contour.points.iter().map(|at| [at.x, at.y]));
                    let is_small = most[0] - least[0] <= 2.0 * (right - left)
                        && most[1] - least[1] <= 2.0 * (bottom - top);
                    let middle =
                        WorldPos { x: least[0].midpoint(most[0]), y: least[1].midpoint(most[1]) };
                    contour.points.iter().any(is_inside) || is_small && is_inside(&middle)
                });
                Ghost {
                    band: Some((projection, [from, to])),
                    objects: caught.map(|(entity, _)| entity.id).collect(),
                    ..Ghost::default()
                }
            }
        };
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(&mut self, GestureInputs { draft, .. }: GestureInputs) -> Result<(), EditError> {
        if self.by == [0.0; 2] {
            return Ok(());
        }
        draft.label = if self.moved.len() == 1 { "Move an object" } else { "Move objects" }.into();
        draft.move_objects(&self.moved, self.by)
    }

    fn mark(
        &self,
        context: Context,
        settings: &mut Settings,
        marks: &mut Marks,
        released: bool,
    ) -> Result<(), ReadError> {
        if !released {
            return Ok(());
        }
        let mut chosen = if self.start.shift { marks.objects.clone() } else { Vec::new() };
        match (self.hit, self.has_dragged) {
            (None, false) => return self.on_the_ground.mark(context, settings, marks, released),
            (Some(id), false) if chosen.contains(&id) => chosen.retain(|&own| own != id),
            _ => chosen.extend(&self.ghost.objects),
        }
        // One object may show on several copies of a map that wraps.
        let mut seen = rustc_hash::FxHashSet::default();
        chosen.retain(|&id| seen.insert(id));
        marks.choose_objects(chosen);
        Ok(())
    }
}

/// Deletes each object that it is dragged over.
pub(super) struct ObjectEraser {
    picker: ObjectPicker,
    ghost: Ghost,
}

impl ObjectEraser {
    pub fn new(picker: &ObjectPicker) -> Self {
        Self { picker: picker.clone(), ghost: Ghost::default() }
    }
}

impl Gesture for ObjectEraser {
    fn follow(
        &mut self,
        context: Context,
        _: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        self.ghost.objects =
            Vec::from_iter(self.picker.object_at(context, pointer).map(|entity| entity.id));
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn paints_as_it_goes(&self) -> bool {
        true
    }

    fn apply(&mut self, GestureInputs { draft, .. }: GestureInputs) -> Result<(), EditError> {
        draft.delete_entities(&self.ghost.objects)
    }
}

/// Answers a property that is waiting for an object to refer to.
pub(super) struct ReferenceTool {
    picker: ObjectPicker,
    number: Option<u32>,
    ghost: Ghost,
}

impl ReferenceTool {
    pub fn new(picker: &ObjectPicker) -> Self {
        Self { picker: picker.clone(), number: None, ghost: Ghost::default() }
    }
}

impl Gesture for ReferenceTool {
    fn follow(
        &mut self,
        context: Context,
        _: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let hit = self.picker.object_at(context, pointer);
        self.number = hit.and_then(Entity::object).map(|object| object.data.number);
        self.ghost.objects = Vec::from_iter(hit.map(|entity| entity.id));
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn mark(
        &self,
        _: Context,
        _: &mut Settings,
        marks: &mut Marks,
        released: bool,
    ) -> Result<(), ReadError> {
        if let Some(number) = self.number.filter(|_| released) {
            marks.referring = Some(Referring::To(number));
        }
        Ok(())
    }
}
