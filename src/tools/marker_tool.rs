//! Gestures that leave the world alone: the ruler, the centre of symmetry, and the right button.

use super::gesture::Gesture;
use super::select::box_between;
use super::{Context, Ghost, GhostStyle, Marks, Pointer, Settings};
use crate::edit::Stamp;
use crate::grid::{Cell, CellRect};
use crate::storage::ReadError;
use crate::world::{Gid, LayerId, PlaneId};

/// A larger capture is only a stamp.
const MAX_BLOCK_CELLS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    Ruler,
    Centre,
    /// A click picks, and a drag captures a stamp.
    Capture,
}

pub(super) struct Marking {
    purpose: Marker,
    ends: [Pointer; 2],
    ghost: Ghost,
}

impl Marking {
    pub fn new(purpose: Marker, start: Pointer) -> Self {
        Self { purpose, ends: [start; 2], ghost: Ghost::default() }
    }
}

impl Gesture for Marking {
    fn follow(
        &mut self,
        context: Context,
        _: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        self.ends[1] = pointer;
        if self.purpose == Marker::Capture {
            let [from, to] = self.ends.map(Pointer::unwrapped);
            self.ghost =
                Ghost::new(GhostStyle::Outline, box_between(context.grid(pointer), from, to));
        }
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn mark(
        &self,
        context: Context,
        settings: &mut Settings,
        marks: &mut Marks,
        released: bool,
    ) -> Result<(), ReadError> {
        let ([from, to], end) = (self.ends.map(|end| context.cell(end)), self.ends[1]);
        match (self.purpose, released) {
            (Marker::Ruler, _) => {
                marks.ruler = from.zip(to).filter(|(from, to)| from != to).map(Into::into);
                marks.range_from = from.filter(|_| marks.ruler.is_none());
                let rules = context.rules();
                let unit = from.and_then(|cell| rules.units_at(context.position(cell)).last());
                if let Some(kind) = unit.and_then(|unit| rules.catalog.units.by_code(unit.kind)) {
                    settings.movement = kind.movement;
                }
            }
            (Marker::Centre, _) => {
                let [x, y] =
                    end.projection.world_to_smooth_array(end.projection.lattice_to_world(end.at));
                let lap =
                    |at: f64, wraps, side: u32| if wraps { at.rem_euclid(side.into()) } else { at };
                let grid = context.own_grid();
                settings.centre = Some([
                    lap(x, grid.wraps_x(), grid.size.width()),
                    lap(y, grid.wraps_y(), grid.size.height()),
                ]);
                if released {
                    settings.resume_painting();
                }
            }
            (Marker::Capture, false) => {}
            (Marker::Capture, true) if from == to => {
                to.map_or(Ok(()), |cell| settings.pick(context, cell))?
            }
            (Marker::Capture, true) => {
                let stamp = Stamp::copy(context.world, context.focus, &self.ghost.cells);
                // Its tiles can then be filled with, as those from a sheet can.
                let bounds = self
                    .ghost
                    .cells
                    .bounds()
                    .filter(|own| own.x.len() * own.y.len() <= MAX_BLOCK_CELLS);
                if let (LayerId::Plane(plane @ PlaneId::Tiles(_)), Some(CellRect { x, y })) =
                    (settings.layer_id(), bounds)
                {
                    let cells = y.flat_map(|y| x.clone().map(move |x| Cell::new(x, y)));
                    let tiles =
                        cells.map(|cell| context.rules().map.plane(plane).get(cell).map(Gid));
                    settings.choose_tiles(tiles.collect::<Result<_, _>>()?, x.len() as u32);
                }
                if let Some(stamp) = stamp {
                    settings.take_up(stamp);
                }
            }
        }
        Ok(())
    }
}
