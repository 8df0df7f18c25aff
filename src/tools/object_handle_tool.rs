//! Dragging a handle of the chosen object: resizing it, turning it, and moving its points.

use kurbo::{Affine, Point};

use super::gesture::{Gesture, GestureInputs};
use super::snapping::{SnapTarget, whole_pixels};
use super::{Context, Ghost, GhostStyle, Marks, ObjectPicker, Pointer, Settings, Snap};
use crate::edit::EditError;
use crate::grid::{CellShape, WorldPos};
use crate::render::{Handle, ObjectFrame, TileLayerRenderer};
use crate::storage::ReadError;
use crate::world::{EntityId, LayerId, ObjectData, Refusal, Shape};

/// In degrees, while snapping.
const TURN_STEP: f64 = 15.0;

pub(super) struct ObjectHandleTool {
    picker: ObjectPicker,
    id: EntityId,
    handle: Handle,
    start: Pointer,
    /// The point is removed, and not moved.
    removes: bool,
    has_dragged: bool,
    /// What the object becomes, and how far its anchor moves.
    outcome: Option<(ObjectData, [f64; 2])>,
    ghost: Ghost,
}

fn tidy(length: f64) -> f64 {
    (length * 1e4).round() / 1e4 + 0.0
}

impl ObjectHandleTool {
    /// `None` unless one object is chosen, and the pointer is on a handle of it.
    pub fn new(
        context: Context,
        picker: &ObjectPicker,
        marks: &Marks,
        start: Pointer,
        removes: bool,
    ) -> Option<Self> {
        let &[id] = &marks.objects[..] else { return None };
        let frame = picker.renderer(context, start)?.frame_of(id, start.unwrapped())?;
        let (handle, _) = frame
            .handles(picker.reach)
            .into_iter()
            .find(|&(_, at)| picker.is_near(at, start.world()))?;
        let ghost = Ghost { style: GhostStyle::Bare, ..Ghost::default() };
        (!removes || matches!(handle, Handle::Point(_))).then(|| Self {
            picker: picker.clone(),
            id,
            handle,
            start,
            removes,
            has_dragged: false,
            outcome: None,
            ghost,
        })
    }

    /// Where the grid, as its layer is drawn, takes a place in the world. In the object's own coordinates.
    fn snapped(tiles: &TileLayerRenderer, frame: &ObjectFrame, at: WorldPos, snap: Snap) -> Point {
        let instance = frame.instance;
        // An upright box does not follow the edges of diamonds.
        let is_upright = matches!(instance.shape(), Shape::Tile(_) | Shape::Text(_));
        let is_askew = is_upright && tiles.tiling.made_for.cell_shape() == CellShape::Diamond;
        if snap == Snap::Pixels || is_askew {
            let Point { x, y } = frame.local(at);
            let [x, y] = if is_upright {
                [x.round(), y.round()]
            } else {
                whole_pixels(tiles.tiling, [x, y])
            };
            return Point::new(x, y);
        }
        let [x, y] = tiles.map.layer_shift(LayerId::of(instance.entity), tiles.grid.projection);
        let on_the_layer = tiles.coordinates_at(WorldPos { x: at.x - x, y: at.y - y });
        let snapped = tiles.world_at(snap.point(
            tiles.tiling,
            on_the_layer,
            SnapTarget::of(instance.shape()),
        ));
        frame.local(WorldPos { x: snapped.x + x, y: snapped.y + y })
    }

    fn outcome_at(
        &self,
        tiles: &TileLayerRenderer,
        snap: Snap,
        pointer: Pointer,
    ) -> Option<(ObjectData, [f64; 2])> {
        let frame = tiles.frame_of(self.id, self.start.unwrapped())?;
        let (instance, anchor) = (frame.instance, frame.world(Point::ZERO));
        let (from, to) = (
            self.start.world(),
            self.start.projection.lattice_to_world(pointer.seen_in(self.start.projection)),
        );
        let (mut data, mut shape) = (instance.object.data.clone(), instance.shape().clone());
        let points = if let Shape::Polygon(points) | Shape::Polyline(points) = &mut shape {
            Some(points)
        } else {
            None
        };
        let mut by = [0.0; 2];
        match (self.handle, points) {
            (Handle::Point(index), Some(points)) if self.removes => _ = points.remove(index),
            (Handle::Point(index) | Handle::NewPoint(index), Some(points)) => {
                let Point { x, y } = Self::snapped(tiles, &frame, to, snap);
                match self.handle {
                    Handle::Point(_) => points[index] = [x, y].map(tidy),
                    _ => points.insert(index + 1, [x, y].map(tidy)),
                }
            }
            (Handle::Point(_) | Handle::NewPoint(_), None) => return None,
            (Handle::Rotate, _) => {
                let middle = frame.world(frame.extent.center());
                let arm = |at: WorldPos| {
                    Point::from(<(f64, f64)>::from(
                        tiles.pixels_for([at.x - middle.x, at.y - middle.y]),
                    ))
                };
                let turned = (arm(to).to_vec2().atan2() - arm(from).to_vec2().atan2()).to_degrees();
                let step = if snap == Snap::Pixels { 1.0 } else { TURN_STEP };
                let rotation = ((instance.rotation() + turned) / step).round() * step;
                let Point { x, y } =
                    Affine::rotate((rotation - instance.rotation()).to_radians()) * arm(anchor);
                data.rotation = Some(rotation.rem_euclid(360.0));
                by = tiles.units_between(anchor, tiles.stepped(middle, [x, y]));
            }
            (Handle::Resize(sides), points) => {
                let [held, fixed] = [sides, sides.map(|side| -side)].map(|sides| frame.side(sides));
                // The handles of a polygon stand off from its box.
                let side = frame.world(held);
                let moved = Self::snapped(
                    tiles,
                    &frame,
                    WorldPos { x: side.x + to.x - from.x, y: side.y + to.y - from.y },
                    snap,
                );
                let factor = |old: f64, new: f64| {
                    if old.abs() < 1e-6 { 1.0 } else { (new / old).max(1.0 / old.abs()) }
                };
                let mut scale = [
                    factor(held.x - fixed.x, moved.x - fixed.x),
                    factor(held.y - fixed.y, moved.y - fixed.y),
                ];
                if pointer.shift && !sides.contains(&0) {
                    scale = [scale[0].max(scale[1]); 2];
                }
                by = tiles.units_between(
                    anchor,
                    frame.world((fixed.x * (1.0 - scale[0]), fixed.y * (1.0 - scale[1]))),
                );
                let scaled = |[x, y]: [f64; 2]| [x * scale[0], y * scale[1]].map(tidy);
                match points {
                    Some(points) => points.iter_mut().for_each(|point| *point = scaled(*point)),
                    None => data.size = Some(scaled(tiles.size_of(instance))),
                }
            }
        }
        if shape != *instance.shape() {
            data.shape = Some(shape);
        }
        Some((data, by))
    }
}

impl Gesture for ObjectHandleTool {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        self.has_dragged |= !self.picker.is_near(self.start.world(), pointer.world());
        let tiles =
            self.picker.renderer(context, self.start).filter(|_| self.has_dragged || self.removes);
        self.outcome =
            tiles.and_then(|tiles| self.outcome_at(&tiles, settings.snap.under(pointer), pointer));
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(&mut self, GestureInputs { draft, .. }: GestureInputs) -> Result<(), EditError> {
        let Some((data, by)) = self.outcome.clone() else { return Ok(()) };
        let (least, name) = if matches!(data.shape, Some(Shape::Polygon(_))) {
            (3, "polygon")
        } else {
            (2, "polyline")
        };
        if matches!(&data.shape, Some(Shape::Polygon(points) | Shape::Polyline(points)) if self.removes && points.len() < least)
        {
            return Err(Refusal::Invalid(format!("A {name} needs {least} points")).into());
        }
        draft.label = match self.handle {
            Handle::Resize(_) => "Resize an object",
            Handle::Rotate => "Rotate an object",
            Handle::Point(_) if self.removes => "Remove a point",
            Handle::Point(_) => "Move a point",
            Handle::NewPoint(_) => "Add a point",
        }
        .into();
        draft.change_object(self.id, |object, at| {
            (object.data, *at) = (data, [at[0] + by[0], at[1] + by[1]])
        })
    }
}
