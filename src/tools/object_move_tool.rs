//! The move tool on one of Tiled's objects, which goes by pixels, or with Shift by whole cells.

use std::sync::Arc;

use super::gesture::{Gesture, GestureInputs};
use super::{Context, Ghost, GhostStyle, Marks, Pointer, Settings};
use crate::art::TileArt;
use crate::edit::EditError;
use crate::grid::{CellSet, WorldPos};
use crate::render::TileLayerRenderer;
use crate::storage::ReadError;
use crate::world::EntityId;

/// What it takes to tell which object is under the pointer.
#[derive(Clone)]
pub struct ObjectPicker {
    pub art: Arc<TileArt>,
    /// How near, in world pixels, is near enough. A shorter drag is a click.
    pub reach: f64,
}

pub(super) struct ObjectMoveTool {
    id: EntityId,
    picker: ObjectPicker,
    start: Pointer,
    /// In Tiled's units for objects.
    by: Option<[f64; 2]>,
    ghost: Ghost,
}

impl ObjectMoveTool {
    /// `None` if there is no object to take hold of.
    pub fn new(context: Context, picker: &ObjectPicker, start: Pointer) -> Option<Self> {
        let tiles = TileLayerRenderer::new(context.rules().map, &picker.art, context.grid(start))?;
        let id = tiles.object_at(start.projection.lattice_to_world(start.at), picker.reach)?.id;
        Some(Self { id, picker: picker.clone(), start, by: None, ghost: Ghost::default() })
    }
}

impl Gesture for ObjectMoveTool {
    fn follow(
        &mut self,
        context: Context,
        _: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let projection = self.start.projection;
        let Some(tiles) =
            TileLayerRenderer::new(context.rules().map, &self.picker.art, context.grid(self.start))
        else {
            return Ok(());
        };
        let ends = [self.start.at, pointer.seen_in(projection)]
            .map(|at| if pointer.shift { at.cell().centre() } else { at });
        let [from, to]: [WorldPos; 2] = ends.map(|at| projection.lattice_to_world(at));
        if self.by.is_some() || (to.x - from.x).hypot(to.y - from.y) > self.picker.reach {
            self.by = Some(
                tiles
                    .tiling
                    .in_object_units(
                        tiles.tiling.made_for,
                        tiles.pixels_for([to.x - from.x, to.y - from.y]),
                    )
                    .map(f64::round),
            );
            self.ghost = Ghost::new(GhostStyle::Bare, CellSet::default());
        }
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(&mut self, GestureInputs { draft, .. }: GestureInputs) -> Result<(), EditError> {
        if let Some([x, y]) = self.by.filter(|&by| by != [0.0; 2]) {
            draft.label = "Move an object".into();
            draft.change_object(self.id, |_, at| *at = [at[0] + x, at[1] + y]);
        }
        Ok(())
    }

    fn mark(
        &self,
        _: Context,
        _: &mut Settings,
        marks: &mut Marks,
        released: bool,
    ) -> Result<(), ReadError> {
        if released {
            (marks.object, marks.inspected) = (Some(self.id), Arc::default());
        }
        Ok(())
    }
}
